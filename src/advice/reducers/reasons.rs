//! Says, for each reducer setting, why it should change or stay.

use super::engine_keys::{FIXED_COUNT, keys};
use super::fit::Load;
use crate::advice::{Fit, Goal, Outcome, SettingAdvice};
use crate::base::number::{counted, grouped, size};
use crate::estimate::Reason;
use crate::settings::{Tuning, key};

/// `loads` are those of the plan that `advised` gives.
pub fn explain(loads: &[Load], current: &Tuning, advised: &Tuning, goal: Goal) -> Vec<SettingAdvice> {
    let tunable: Vec<_> =
        loads.iter().filter(|load| load.designed.is_none()).map(|load| (load.outcome(advised, goal), load)).collect();
    let largest = tunable
        .iter()
        .filter(|(outcome, _)| outcome.is_some())
        .max_by_key(|(_, load)| load.likely.as_ref().map(|it| it.bytes.mid));
    let case = Case {
        largest: largest.and_then(|(outcome, load)| Some((outcome.as_ref()?, *load))),
        is_capped: tunable.iter().flat_map(|(outcome, _)| outcome).any(|it| it.reducers.reason == Reason::Cap),
        is_all_fine: tunable.iter().all(|(outcome, _)| outcome.as_ref().is_some_and(|it| it.fit == Some(Fit::Fine))),
        advised,
        goal,
    };
    let advice = |key: &'static str| {
        let (now, then) = (current.text(key).unwrap_or_default(), advised.text(key).unwrap_or_default());
        let recommended = (then != now).then_some(then);
        let why = recommended.as_ref().and_then(|_| case.why_change(key)).unwrap_or_else(|| case.why_keep(key));
        SettingAdvice { key, current: now, recommended, why, obstacle: None }
    };
    keys(current).into_iter().map(advice).collect()
}

struct Case<'a> {
    /// The largest shuffle that settings can change, with the advice applied.
    largest: Option<(&'a Outcome, &'a Load)>,
    is_capped: bool,
    is_all_fine: bool,
    advised: &'a Tuning,
    goal: Goal,
}

impl Case<'_> {
    fn why_change(&self, key: &str) -> Option<String> {
        let ((outcome, load), target) = (self.largest?, size(self.goal.target));
        let (real, believed, reducers) =
            (size(load.likely.as_ref()?.bytes.mid), size(load.believed?), outcome.reducers);
        let is_merged = self.advised.auto_parallelism && load.adapts(self.advised);
        Some(match key {
            key::MAX_REDUCERS => {
                format!("The cap, not the data, sets the count: about {real} needs more reducers at {target} each.")
            }
            key::BYTES_PER_REDUCER if is_merged && self.advised.bytes_per_reducer == self.goal.target => {
                format!("At run time Tez divides the real bytes by this, so it should be the target of {target}.")
            }
            key::BYTES_PER_REDUCER => format!(
                "Hive divides {believed} where about {real} will move; this gives {}.",
                counted(reducers.start, "reducer")
            ),
            key::AUTO_PARALLELISM if is_merged => "Lets Tez merge reducers once it sees the real size.".into(),
            key::AUTO_PARALLELISM => "Lets the max factor raise the count. Tez cannot merge this shuffle.".into(),
            key::MIN_FACTOR => format!(
                "Lets Tez merge down to this share of the estimate, which today is {} of {}.",
                grouped(reducers.lowest),
                grouped(reducers.estimate)
            ),
            key::AUTO_THRESHOLD => "Keeps merging on when the estimate times the min factor is below 1.".into(),
            _ if self.advised.max_factor == 1.0 => "Starts no more reducers than Hive estimates, and no fewer.".into(),
            _ => format!(
                "Tez never adds reducers, so this starts enough: today {} from an estimate of {}.",
                grouped(reducers.start),
                grouped(reducers.estimate)
            ),
        })
    }

    fn why_keep(&self, key: &str) -> String {
        let is_auto = self.advised.auto_parallelism;
        match key {
            _ if self.largest.is_none() => "No stage here has a count that can be judged and changed.",
            FIXED_COUNT if self.advised.fixed_reducers <= 0 => "No fixed count is set.",
            FIXED_COUNT if self.is_all_fine => "This fixed count overrides every other setting, and it fits.",
            FIXED_COUNT => "This fixed count overrides every other setting. It is your choice, so it is left alone.",
            _ if self.advised.fixed_reducers > 0 => "Has no effect beside a fixed count.",
            key::MAX_REDUCERS if !self.is_capped => "The estimate is within the cap, so raising it changes nothing.",
            key::MAX_REDUCERS if self.is_all_fine => "Hive's estimate hits the cap, but the data needs no more.",
            key::MAX_REDUCERS if self.goal.is_cap_chosen => {
                "This cap may protect a queue. Give --slots to let it rise that far."
            }
            key::MIN_FACTOR | key::MAX_FACTOR | key::AUTO_THRESHOLD if !is_auto => {
                "Has no effect without auto parallelism."
            }
            key::BYTES_PER_REDUCER if is_auto && self.advised.bytes_per_reducer == self.goal.target => {
                "Equals the target, which Tez needs in order to merge well."
            }
            _ if self.is_all_fine => "The reducers that are likely to run suit the data.",
            _ => "No value that is safe here would do better.",
        }
        .to_owned()
    }
}
