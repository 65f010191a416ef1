//! Our opinion: how large each shuffle really is, and which settings would fit it.

mod candidates;
mod fit;
pub mod likely;
mod reasons;
mod remarks;
mod search;

pub use fit::Fit;
pub use likely::Likely;
pub use reasons::SettingAdvice;

use crate::catalog::Selection;
use crate::estimate::Reducers;
use crate::plan::{Plan, Prepared};
use crate::settings::Tuning;
use fit::Load;

/// Hive's own default, taken as real bytes.
pub const DEFAULT_TARGET: i64 = 256_000_000;

/// What the advice is for.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    /// Real bytes for a reducer.
    pub target: i64,
    /// How many tasks the user's queue runs at once.
    pub slots: Option<i32>,
    /// The query is unknown, so the settings must be safe before any query on the table.
    pub is_for_table: bool,
    /// A cap that someone chose may protect a queue.
    pub is_cap_chosen: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub reducers: Reducers,
    /// After Tez has merged what it can. None if the real size is unknown.
    pub likely_to_run: Option<i32>,
    pub fit: Option<Fit>,
    /// The real sizes that these reducers suit.
    pub suits: (i64, i64),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ShuffleAdvice {
    /// Its position among the plan's stages.
    pub stage: usize,
    pub likely: Option<Likely>,
    pub now: Option<Outcome>,
    pub advised: Option<Outcome>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub shuffles: Vec<ShuffleAdvice>,
    /// Every reducer key of the engine, changed or not.
    pub settings: Vec<SettingAdvice>,
    /// What no setting changes, and what would.
    pub remarks: Vec<String>,
}

/// `plan` is that of `prepared` under `tuning`.
pub fn advise(prepared: &Prepared, plan: &Plan, selections: &[Selection], tuning: &Tuning, goal: Goal) -> Advice {
    let likely = likely::of_plan(plan, selections, tuning);
    let loads = Load::of_plan(plan, &likely, goal);
    let mut advised = search::best(&loads, tuning, goal);
    let mut loads_after = loads.clone();
    if advised != *tuning {
        // The search is arithmetic on the sizes. Planning again shows what Hive will really do.
        let replanned = prepared.plan(selections, &advised);
        match replanned.stages.len() == plan.stages.len() {
            true => loads_after = Load::of_plan(&replanned, &likely, goal),
            false => advised = *tuning,
        }
    }
    let shuffles: Vec<ShuffleAdvice> = (loads.iter().zip(&loads_after))
        .map(|(before, after)| ShuffleAdvice {
            stage: before.stage,
            likely: before.likely.clone(),
            now: before.outcome(tuning, goal),
            advised: after.outcome(&advised, goal),
        })
        .collect();
    let settings = reasons::explain(&shuffles, &loads, tuning, &advised, goal);
    Advice { remarks: remarks::collect(plan, &shuffles, &advised, goal), shuffles, settings }
}

#[cfg(test)]
mod tests;
