//! Whether a number of reducers suits a shuffle.

use serde::Serialize;

use crate::advice::{Forecast, Goal, Likely};
use crate::base::Engine;
use crate::estimate::{Reason, Reducers, reducers, shrunk, tied_reducers};
use crate::plan::Reduce;
use crate::settings::Tuning;

/// The band of real bytes for a reducer, as multiples of the target.
const BAND: (f64, f64) = (0.25, 2.0);
/// Tez never adds reducers, so too few cost more than too many.
const STARVING_WEIGHT: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Fit {
    Fine,
    TooFew,
    TooMany,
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

/// One shuffle, as far as the choice of settings goes.
#[derive(Clone, Debug)]
pub struct Load {
    pub stage: usize,
    pub believed: Option<i64>,
    pub likely: Option<Likely>,
    /// A count that no reducer setting changes.
    pub designed: Option<Reducers>,
    /// Whether Tez can merge its reducers at run time.
    pub adapts: bool,
    /// Whether it gets the count of its neighbours, which auto parallelism does not multiply.
    pub is_tied: bool,
}

impl Load {
    pub fn all(forecast: &Forecast, goal: Goal) -> Vec<Load> {
        let load = |stage: usize, reduce: &Reduce| Load {
            stage,
            believed: reduce.tied_bytes.or(reduce.believed_bytes),
            is_tied: reduce.tied_bytes.is_some(),
            likely: forecast.likely[stage].clone(),
            designed: reduce.reducers.filter(|it| {
                it.reason == Reason::Design || reduce.believed_bytes.is_none() && it.reason != Reason::Fixed
            }),
            adapts: reduce.is_sorted && reduce.tied_bytes.is_none() || goal.is_for_table,
        };
        forecast.stages.iter().enumerate().filter_map(|(at, stage)| Some(load(at, stage.reduce()?))).collect()
    }

    pub fn outcome(&self, tuning: &Tuning, goal: Goal) -> Option<Outcome> {
        let reducers =
            self.designed.or_else(|| if self.is_tied { tied_reducers } else { reducers }(self.believed, tuning))?;
        let adapts = self.adapts && tuning.engine == Engine::Tez;
        let likely_to_run = match &self.likely {
            Some(likely) if adapts => Some(shrunk(reducers, likely.bytes.mid, tuning)),
            None if adapts && reducers.lowest < reducers.start => None,
            _ => Some(reducers.start),
        };
        let fit = likely_to_run.and_then(|count| self.misfit(count, goal)).map(|(fit, _)| fit);
        let fewest = if adapts { reducers.lowest } else { reducers.start };
        let band = |count: i32, multiple: f64| (f64::from(count) * multiple * goal.target as f64) as i64;
        let suits = (if fewest == 1 { 0 } else { band(fewest, BAND.0) }, band(reducers.start, BAND.1));
        Some(Outcome { reducers, likely_to_run, fit, suits })
    }

    /// 0 inside the band. Outside, 1 for being there and more by the factor that it is missed by.
    pub fn cost(&self, tuning: &Tuning, goal: Goal) -> Option<f64> {
        Some(match self.misfit(self.outcome(tuning, goal)?.likely_to_run?, goal)? {
            (Fit::Fine, _) => 0.0,
            (Fit::TooFew, factor) => STARVING_WEIGHT * (1.0 + factor.ln()),
            (Fit::TooMany, factor) => 1.0 + factor.ln(),
        })
    }

    fn misfit(&self, count: i32, goal: Goal) -> Option<(Fit, f64)> {
        let likely = self.likely.as_ref()?;
        let multiple = |count: i32| likely.bytes.mid.max(1) as f64 / f64::from(count.max(1)) / goal.target as f64;
        // Reducers beyond the number of keys get nothing.
        let busy = likely.keys.map_or(count, |keys| count.min(keys.min(i32::MAX.into()) as i32));
        // Auto parallelism doubles even a count of 1. That is no reason to change what every query on a table gets.
        let fewest = if goal.is_for_table { 2 } else { 1 };
        Some(match count {
            ..=0 => (Fit::TooFew, f64::from(u16::MAX)),
            _ if multiple(busy) > BAND.1 => (Fit::TooFew, multiple(busy) / BAND.1),
            _ if multiple(count) < BAND.0 && count > fewest => {
                (Fit::TooMany, (BAND.0 / multiple(count)).min(count.into()))
            }
            _ => (Fit::Fine, 1.0),
        })
    }
}
