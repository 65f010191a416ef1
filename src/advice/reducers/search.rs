//! Picks one set of reducer settings for all the shuffles of a statement.

use super::candidates;
use super::fit::Load;
use crate::advice::Goal;
use crate::settings::Tuning;

/// A smaller gain is not worth a change: it is about 10 % on one shuffle.
const LEAST_GAIN: f64 = 0.1;

/// `current` if nothing is clearly better. The search goes on from its own result, as it would for a user who
/// applied that and asked again, so applied advice asks for nothing more.
pub fn best(loads: &[Load], current: &Tuning, mut goal: Goal) -> Tuning {
    let mut best = *current;
    while let Some(better) = improve(loads, &best, goal) {
        best = better;
        goal.is_cap_chosen = true;
    }
    best
}

fn improve(loads: &[Load], current: &Tuning, goal: Goal) -> Option<Tuning> {
    let before: Vec<Option<f64>> = loads.iter().map(|load| load.cost(current, goal)).collect();
    let total_before: f64 = before.iter().flatten().sum();
    if total_before == 0.0 {
        return None;
    }
    let total = |candidate: &Tuning| {
        let mut total = 0.0;
        for (load, before) in loads.iter().zip(&before) {
            match (before, load.cost(candidate, goal)) {
                // No fine shuffle may leave the band, and none of unknown size may be tied to a fixed count.
                (Some(0.0), Some(after)) if after > 0.0 => return None,
                (None, _) if candidate.fixed_reducers > 0 && load.designed.is_none() => return None,
                (Some(before), after) => total += after.unwrap_or(*before),
                (None, _) => {}
            }
        }
        Some(total)
    };
    let scored =
        candidates::all(loads, current, goal).into_iter().filter_map(|candidate| Some((total(&candidate)?, candidate)));
    let (cost, best) = scored.min_by(|a, b| a.0.total_cmp(&b.0))?;
    (cost < total_before - LEAST_GAIN).then_some(best)
}
