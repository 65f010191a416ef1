//! The statement that each rule looks at.

use std::cell::LazyCell;

use crate::advice::{Advice, Case};
use crate::catalog::Selection;
use crate::plan::{Prepared, Work};

/// A table counts as large from this many times the target for one reducer.
pub const LARGE: i64 = 4;

pub struct Reviewed<'a> {
    pub prepared: &'a Prepared,
    pub selections: &'a [Selection],
    pub case: Case<'a>,
    /// The search for it costs more than all the rest, and only a fault needs it.
    pub advice: LazyCell<Advice, &'a dyn Fn() -> Advice>,
}

impl Reviewed<'_> {
    /// The reads whose rows reach a stage.
    pub fn reads_before(&self, stage: usize) -> Vec<usize> {
        let stages = &self.case.forecast.stages;
        let (mut pending, mut is_seen, mut reads) = (vec![stage], vec![false; stages.len()], Vec::new());
        while let Some(at) = pending.pop() {
            if !std::mem::replace(&mut is_seen[at], true) {
                pending.extend(&stages[at].inputs);
                if let Work::Map(Some(input)) = &stages[at].work {
                    reads.push(input.read);
                }
            }
        }
        reads
    }

    /// The advised values of the keys that `is_wanted`, as statements. None if there are none.
    pub fn set_lines(&self, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        let changes = self.advice.settings.iter().chain(&self.advice.others).filter(|it| is_wanted(it.key));
        let lines: Vec<_> =
            changes.filter_map(|it| Some(format!("SET {}={};", it.key, it.recommended.as_ref()?))).collect();
        (!lines.is_empty()).then(|| lines.join(" "))
    }
}
