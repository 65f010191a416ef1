//! Loads what a statement reads.

use super::{Result, Session};
use crate::base::Engine;
use crate::catalog::{ColumnSummary, Selection};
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
            let depth = |names: Vec<String>| Depth { parameters: false, list, columns: columns(names) };
            let mut selection = self.select_as_left(read, &depth(read.columns.clone()), tuning)?;
            let is_refused = selection.columns.as_ref().is_some_and(|it| !it.refused.is_empty());
            if is_refused && prepared.caches_column_stats() {
                let mut summary = cached_summary(&selection, &read.columns, &selections);
                let is_new = |name: &&String| !summary.columns.contains_key(*name) && !summary.refused.contains(name);
                let new: Vec<String> = read.columns.iter().filter(is_new).cloned().collect();
                if new.len() < read.columns.len() {
                    let fetched = self.select_as_left(read, &depth(new), tuning)?.columns;
                    fetched.iter().for_each(|it| summary.add(it, &read.columns));
                    selection.columns = Some(summary);
                }
            }
            selections.push(selection);
        }
        Ok(selections)
    }
}

/// What earlier scans of the same partitions have learnt of these columns. Calcite does not ask for that again
/// (`RelOptHiveTable.updateColStats`), so a column that the metastore refuses spoils only the first request for it.
fn cached_summary(selection: &Selection, columns: &[String], earlier: &[Selection]) -> ColumnSummary {
    let is_alike = |other: &&Selection| {
        other.table.name == selection.table.name
            && other.parts.iter().map(|it| &it.name).eq(selection.parts.iter().map(|it| &it.name))
    };
    let mut summary = ColumnSummary::default();
    earlier.iter().filter(is_alike).filter_map(|it| it.columns.as_ref()).for_each(|it| summary.add(it, columns));
    summary
}
