//! How a selection differs from what is stored, because it shows a table as the job will find it.

use std::sync::Arc;

use super::period::narrow;
use super::{Part, Selection, StandIn};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outlook {
    pub stand_in: Option<StandIn>,
    /// Why the size of some of it cannot be known, as a sentence.
    pub unknown: Option<String>,
    /// The stored parts that it rests on, if they are not its own.
    stored: Option<Arc<Selection>>,
}

impl Selection {
    /// The parts that the metastore really has, which are all that a repair of statistics may name.
    pub fn stored(&self) -> &Selection {
        self.outlook.stored.as_deref().unwrap_or(self)
    }

    pub fn has_stored_parts(&self) -> bool {
        !self.stored().parts.is_empty()
    }

    pub fn with_stand_in(mut self, stand_in: StandIn) -> Self {
        self.outlook.stand_in = Some(stand_in);
        self
    }

    pub fn with_unknown(mut self, why: String) -> Self {
        self.outlook.unknown = Some(why);
        self
    }

    /// Other parts with rows of the same kind.
    pub fn with_parts(self, parts: Vec<Part>) -> Self {
        let columns = self.columns.as_ref().map(|summary| narrow(summary, &self.parts, &parts));
        let (table, gaps, outlook) = (self.table.clone(), self.gaps.clone(), self.outlook.clone());
        let mut changed = Self { table, parts, columns, gaps, outlook, ..self };
        changed.outlook.stored.get_or_insert_with(|| Arc::new(self));
        changed
    }
}
