//! How a selection differs from what is stored, because it shows a table as the job will find it.

use std::sync::Arc;

use super::period::narrow;
use super::selection::Stored;
use super::{ColumnSummary, Part, Selection, StandIn, Table, Tracked, aggregate_columns};

impl Selection {
    /// The parts as the metastore has them, which are all that a repair of statistics may name.
    pub fn stored(&self) -> Option<&Selection> {
        match &self.outlook.stored {
            Stored::Own => Some(self),
            Stored::Others(others) => Some(others),
            Stored::None => None,
        }
    }

    /// For statistics that the script itself repairs.
    pub fn forget_stored(&mut self) {
        self.outlook.stored = Stored::None;
    }

    pub fn has_part(&self, name: &str) -> bool {
        self.parts.binary_search_by(|part| (*part.name).cmp(name)).is_ok()
    }

    pub fn with_stand_in(mut self, stand_in: StandIn) -> Self {
        self.outlook.stand_in = Some(stand_in);
        self
    }

    /// Whether it has no parts only because nobody can tell which the job will read.
    pub fn is_unforeseen(&self) -> bool {
        self.outlook.unknown.is_some() && self.parts.is_empty()
    }

    pub fn with_unknown(mut self, why: String) -> Self {
        self.outlook.unknown = Some(why);
        self
    }

    /// Other parts with rows of the same kind.
    pub fn with_parts(self, parts: Vec<Part>) -> Self {
        let columns = self.columns.as_ref().map(|summary| narrow(summary, &self.parts, &parts));
        let (table, gaps, outlook) = (self.table.clone(), self.gaps.clone(), self.outlook.clone());
        let mut changed = Self { table, parts, columns, gaps, outlook, lake: None, ..self };
        changed.outlook.stored = self.into_stored();
        changed
    }

    /// The same parts, of a table that has another name or other columns now.
    pub fn redefined(self, table: Arc<Table>) -> Self {
        let mut changed = Self { table, ..self.clone() };
        changed.outlook.stored = self.into_stored();
        changed
    }

    fn into_stored(self) -> Stored {
        match &self.outlook.stored {
            Stored::Own if self.parts.is_empty() => Stored::None,
            Stored::Own => Stored::Others(Arc::new(self)),
            other => other.clone(),
        }
    }

    /// Adds the parts that a script has `written`, with the statistics of `columns`, and `blank` ones.
    pub fn add_own(&mut self, written: &[(String, Tracked)], blank: impl Iterator<Item = Part>, columns: &[String]) {
        if !written.is_empty() {
            let stored = self.columns.take().unwrap_or_default();
            let own = written.iter().map(|(_, tracked)| tracked.columns());
            let all: Vec<_> = (!self.parts.is_empty()).then_some(&stored.columns).into_iter().chain(own).collect();
            let combined = aggregate_columns(&all, columns);
            let is_partial = combined.is_partial || stored.is_partial && !self.parts.is_empty();
            self.columns = Some(ColumnSummary { is_partial, refused: stored.refused.clone(), ..combined });
        }
        self.parts.extend(written.iter().map(|(name, tracked)| tracked.part(name)).chain(blank));
        self.parts.sort_by(|a, b| a.name.cmp(&b.name));
    }
}
