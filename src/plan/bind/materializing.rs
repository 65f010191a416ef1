//! What is known so far about the CTEs that Hive writes to temporary tables. `ctes.rs` fills it in.

use std::sync::Arc;

use crate::base::hashed::Map;
use crate::catalog::Table;
use crate::plan::logical::{Node, Op};
use crate::plan::optimizer::Route;

#[derive(Default)]
pub struct Materializing {
    /// How often each has been named.
    pub(super) counts: Map<String, i32>,
    /// While a CTE is bound for a second time. Hive counts the names in it once.
    pub(super) is_repeat: bool,
    /// Those that were named often enough.
    pub due: Vec<String>,
    /// Those that this binding writes.
    pub(super) chosen: Vec<String>,
    /// Each table with the query that fills it, in the order in which they run.
    pub(super) written: Vec<(Arc<Table>, Route, Node)>,
}

impl Materializing {
    pub fn of(chosen: Vec<String>) -> Self {
        Self { chosen, ..Self::default() }
    }

    pub fn chosen(self) -> Vec<String> {
        self.chosen
    }

    /// The statement's own query, after those that fill the tables.
    pub fn before(self, rest: Node) -> Node {
        let each = self.written.into_iter().rev();
        each.fold(rest, |rest, (_, route, query)| Node::new(Op::Materialized(route), vec![query, rest]))
    }
}
