//! One repair for all the findings on a table.

use std::collections::BTreeMap;

use super::action::Action;
use super::repair::{self, Repair};

/// Its steps are in the order in which they must run, and none does the work of another again.
pub struct TableRepair {
    pub steps: Vec<Repair>,
}

impl TableRepair {
    /// `budget` is the most bytes that it may read. A repair beyond that will run only in part, so its cheap steps do
    /// not rely on its costly ones.
    pub fn new<'a>(repairs: impl IntoIterator<Item = &'a Repair>, budget: Option<i64>) -> Self {
        let mut steps: BTreeMap<Action, Repair> = BTreeMap::new();
        for repair in repairs {
            let joined = match steps.remove(&repair.action) {
                Some(earlier) => earlier.join(repair.clone()),
                None => repair.clone(),
            };
            steps.insert(repair.action, joined);
        }
        let bytes = repair::total(steps.values().map(Repair::bytes_read));
        let runs_whole = budget.is_none_or(|most| bytes.is_some_and(|bytes| bytes <= most));
        if runs_whole
            && let Some(analyze) = steps.remove(&Action::Analyze)
            && let Some(rest) = steps.values().try_fold(analyze, Repair::leave_to)
        {
            steps.insert(Action::Analyze, rest);
        }
        Self { steps: steps.into_values().collect() }
    }

    pub fn describe(&self) -> String {
        repair::describe(&self.steps)
    }
}
