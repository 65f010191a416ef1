//! Whether a number of reducers suits a shuffle.

use serde::Serialize;

use crate::advice::{Forecast, Goal, Likely};
use crate::base::Engine;
use crate::estimate::{Reason, Reducers, reducers, shrunk, tied_reducers};
use crate::plan::Reduce;
use crate::settings::Tuning;

/// The most that one step may raise `bytes.per.reducer` above the target, where nothing adapts.
pub const LARGEST_CUT: i64 = 4;
/// The band of real bytes for a reducer, as multiples of the target.
pub const BAND: (f64, f64) = (0.25, 2.0);
/// Tez never adds reducers, so too few cost more than too many.
const STARVING_WEIGHT: f64 = 4.0;
/// A start allows for the high end of a range, up to this many times its middle.
const HEADROOM: i64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
pub enum Fit {
    Fine,
    TooFew,
    TooMany,
    /// One key holds too much for a reducer, however many there are.
    Skewed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    pub reducers: Reducers,
    /// After Tez has merged what it can. None if the real size is unknown.
    pub likely_to_run: Option<i32>,
    /// The real bytes of the fullest of those.
    pub fullest: Option<i64>,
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
    /// Whether its edge lets Tez merge reducers at run time.
    pub is_mergeable: bool,
    /// Whether it gets the count of its neighbours, which auto parallelism does not multiply.
    pub is_tied: bool,
    /// Whether its size rests on no data, so that no count can be judged.
    pub is_blind: bool,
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
            is_mergeable: reduce.is_sorted && reduce.tied_bytes.is_none() || goal.is_for_table,
            is_blind: !forecast.blind_spots.is_empty(),
        };
        forecast.stages.iter().enumerate().filter_map(|(at, stage)| Some(load(at, stage.reduce()?))).collect()
    }

    pub fn reducers(&self, tuning: &Tuning) -> Option<Reducers> {
        self.designed.or_else(|| if self.is_tied { tied_reducers } else { reducers }(self.believed, tuning))
    }

    pub fn adapts(&self, tuning: &Tuning) -> bool {
        self.is_mergeable && tuning.engine == Engine::Tez
    }

    /// The counts that the middle and the high end of its size ask for. Reducers beyond the keys get nothing.
    pub fn wanted(&self, goal: Goal) -> Option<(i32, i32)> {
        let likely = self.likely.as_ref()?;
        let count = |bytes: i64| count_for(bytes, goal).min(self.keys());
        Some((count(likely.bytes.mid), count(likely.bytes.high.min(likely.bytes.mid.saturating_mul(HEADROOM)))))
    }

    /// The count that the low end of its size asks for.
    pub fn fewest_wanted(&self, goal: Goal) -> Option<i32> {
        Some(count_for(self.likely.as_ref()?.bytes.low, goal))
    }

    pub fn outcome(&self, tuning: &Tuning, goal: Goal) -> Option<Outcome> {
        let (reducers, adapts) = (self.reducers(tuning)?, self.adapts(tuning));
        let likely_to_run = match &self.likely {
            Some(likely) if adapts => Some(shrunk(reducers, likely.bytes.mid, tuning)),
            None if adapts && reducers.lowest < reducers.start => None,
            _ => Some(reducers.start),
        };
        let judged = self.likely.as_ref().zip(likely_to_run);
        let even = judged.map(|(likely, count)| likely.bytes.mid / i64::from(count.clamp(1, self.keys())));
        let hot = self.likely.as_ref().map(Likely::largest_key_bytes);
        let fit = match judged.and_then(|(_, count)| self.misfit(reducers, count, goal)) {
            Some(_) if hot >= even && hot.is_some_and(|it| it as f64 > goal.target as f64 * BAND.1) => {
                Some(Fit::Skewed)
            }
            // What we cannot see can only add to a shuffle.
            Some((fit, _)) if fit == Fit::TooFew || !self.is_blind => Some(fit),
            _ => None,
        };
        let fewest = if adapts { reducers.lowest } else { reducers.start };
        let band = |count: i32, multiple: f64| (f64::from(count) * multiple * goal.target as f64) as i64;
        let suits = (if fewest == 1 { 0 } else { band(fewest, BAND.0) }, band(reducers.start, BAND.1));
        Some(Outcome { reducers, likely_to_run, fullest: even.map(|even| even.max(hot.unwrap_or(0))), fit, suits })
    }

    /// 0 inside the band. Outside, 1 for being there and more by the factor that it is missed by.
    pub fn cost(&self, tuning: &Tuning, goal: Goal) -> Option<f64> {
        let outcome = self.outcome(tuning, goal)?;
        Some(match (outcome.fit?, self.misfit(outcome.reducers, outcome.likely_to_run?, goal)?) {
            (Fit::Skewed, (Fit::TooFew, _)) if outcome.likely_to_run >= Some(self.keys()) => 0.0,
            (Fit::Skewed, (Fit::TooMany, _)) | (_, (Fit::Fine | Fit::Skewed, _)) => 0.0,
            (_, (Fit::TooFew, factor)) => STARVING_WEIGHT * (1.0 + factor.ln()),
            (_, (Fit::TooMany, factor)) => 1.0 + factor.ln(),
        })
    }

    /// A small cost, which tells apart settings that fit today alike: for too few reducers if the size is at the high
    /// end, for a floor that is too high at the low end, for many that start only to be merged, and for merging that
    /// stops once Hive's estimate falls a little.
    pub fn cost_of_being_wrong(&self, tuning: &Tuning, goal: Goal) -> Option<f64> {
        let (Outcome { reducers, likely_to_run, .. }, (_, high)) = (self.outcome(tuning, goal)?, self.wanted(goal)?);
        let short = (f64::from(high) / f64::from(reducers.start.max(1))).ln().max(0.0);
        let spare = (f64::from(reducers.start.max(1)) / f64::from(likely_to_run?.max(1))).ln();
        let floor = if self.adapts(tuning) { reducers.lowest } else { 1 };
        let stuck = (f64::from(floor) / f64::from(self.fewest_wanted(goal)?)).ln().max(0.0);
        let smaller = Load { believed: self.believed.map(|it| it / 2), ..self.clone() }.reducers(tuning)?;
        let stops = likely_to_run < Some(reducers.start) && smaller.lowest == smaller.start && smaller.start > 1;
        // Tez merges to `bytes.per.reducer`, so a lower one would leave reducers short of the target.
        let is_off_target = self.adapts(tuning) && tuning.bytes_per_reducer < goal.target / 2;
        Some(0.3 * short + 0.2 * stuck + 0.08 * spare + 0.1 * f64::from(u8::from(stops) + u8::from(is_off_target)))
    }

    fn keys(&self) -> i32 {
        self.likely.as_ref().and_then(|it| it.keys).map_or(i32::MAX, |keys| keys.clamp(1, i32::MAX.into()) as i32)
    }

    /// Of an even spread over `count` reducers, with the factor by which it misses the band.
    fn misfit(&self, reducers: Reducers, count: i32, goal: Goal) -> Option<(Fit, f64)> {
        let likely = self.likely.as_ref()?;
        let multiple = |count: i32| likely.bytes.mid.max(1) as f64 / f64::from(count.max(1)) / goal.target as f64;
        let busy = count.min(self.keys());
        // Auto parallelism doubles even an estimate of 1, and that is no reason to change anything.
        let fewest = if reducers.estimate == 1 || goal.is_for_table { 2 } else { 1 };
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

/// The reducers that bring `bytes` within the target.
fn count_for(bytes: i64, goal: Goal) -> i32 {
    ((bytes as f64 / goal.target as f64).ceil() as i32).max(1)
}
