//! Loads what a statement reads.

use super::{Result, Session};
use crate::base::Engine;
use crate::catalog::Selection;
use crate::plan::{Prepared, Shortcut};
use crate::settings::Tuning;
use crate::source::{Columns, Depth, List};

/// The most partitions whose files are listed to see whether a count is out of date.
const MOST_LISTED: usize = 100;

/// A statement that is bound, with what it reads.
pub(super) struct Loaded {
    pub prepared: Prepared,
    pub selections: Vec<Selection>,
    /// With its name, where a daily table is asked about as a whole.
    pub usual_period: Option<(String, Selection)>,
}

/// The error says why there is no plan.
pub(super) type Work = std::result::Result<Loaded, String>;

impl Session {
    pub(super) fn load(&mut self, prepared: std::result::Result<Prepared, String>, tuning: &Tuning) -> Result<Work> {
        let prepared = match prepared {
            Ok(prepared) => prepared,
            Err(reason) => return Ok(Err(reason)),
        };
        let list = if tuning.engine == Engine::MapReduce { List::All } else { List::Unsized };
        let mut selections = self.select(&prepared, list, tuning)?;
        // Only the files can show that an answer from the statistics is out of date.
        let is_cheap = matches!(&selections[..], [table] if table.parts.len() <= MOST_LISTED) && list != List::All;
        if is_cheap
            && prepared.may_be_answered_from_stats()
            && prepared.plan(&selections, tuning).shortcut == Some(Shortcut::Statistics)
        {
            selections = self.select(&prepared, List::All, tuning)?;
        }
        Ok(Ok(Loaded { prepared, selections, usual_period: None }))
    }

    fn select(&mut self, prepared: &Prepared, list: List, tuning: &Tuning) -> Result<Vec<Selection>> {
        let wants_columns = tuning.fetch_column_stats && tuning.engine != Engine::MapReduce || prepared.orders_joins;
        // Our own estimate wants column statistics even where Hive does not fetch them.
        let columns = if wants_columns { Columns::Named } else { Columns::NamedIfMarked };
        let mut selections = Vec::new();
        for read in &prepared.reads {
            let depth = Depth { parameters: false, list, columns: columns(read.columns.clone()) };
            selections.push(self.select_as_left(read, &depth, tuning)?);
        }
        Ok(selections)
    }
}
