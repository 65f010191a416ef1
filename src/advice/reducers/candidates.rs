//! The sets of reducer settings worth trying. Their values are round ones, which a reviewer accepts and which do not
//! hang on one day's estimate.

use super::engine_keys::has_threshold;
use super::fit::{LARGEST_CUT, Load};
use crate::advice::Goal;
use crate::base::Engine;
use crate::settings::Tuning;

/// An arbitrary bound. More tasks than this in one stage strain the application master.
const HIGHEST_CAP: i32 = 20_000;
/// Candidates are made for this many of the largest shuffles.
const MOST_SHUFFLES_FITTED: usize = 6;
/// The bounds on the max factor, and on how far `bytes.per.reducer` goes below the target: for a statement, and for a
/// table, whose queries are unknown.
const FOR_STATEMENT: (f32, i64) = (1000.0, 128);
const FOR_TABLE: (f32, i64) = (4.0, 16);
const ROUND_DIGITS: [f64; 7] = [1.0, 1.5, 2.0, 2.5, 3.0, 5.0, 8.0];

pub fn all(loads: &[Load], current: &Tuning, goal: Goal) -> Vec<Tuning> {
    let mut fitted: Vec<&Load> =
        loads.iter().filter(|it| it.designed.is_none() && it.likely.is_some() && it.believed.is_some()).collect();
    fitted.sort_by_key(|it| std::cmp::Reverse(it.likely.as_ref().map(|it| it.bytes.mid)));
    fitted.truncate(MOST_SHUFFLES_FITTED);
    let mut candidates = Vec::new();
    for max_reducers in caps(&fitted, current, goal) {
        for bytes_per_reducer in sizes(&fitted, &Tuning { max_reducers, ..*current }, goal) {
            let base = Tuning { max_reducers, bytes_per_reducer, ..*current };
            // For a table on Tez, only auto parallelism is safe before an unknown query.
            if current.engine != Engine::Tez || !current.auto_parallelism && !goal.is_for_table {
                candidates.push(base);
            }
            if current.engine == Engine::Tez && bytes_per_reducer <= goal.target {
                candidates.extend(factors(&fitted, Tuning { auto_parallelism: true, ..base }, goal));
            }
        }
    }
    candidates
}

/// Ascending, from 0.001 to 80,000.
fn round_values() -> impl DoubleEndedIterator<Item = f32> {
    (-3..5).flat_map(|power| ROUND_DIGITS.map(|digits| (digits * 10_f64.powi(power)) as f32))
}

fn distinct<T: PartialOrd>(mut values: Vec<T>) -> Vec<T> {
    values.sort_by(|a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal));
    values.dedup();
    values
}

/// The cap rises only where it starves a shuffle, and one that the user chose only within the slots.
fn caps(loads: &[&Load], current: &Tuning, goal: Goal) -> Vec<i32> {
    let needed = loads.iter().filter_map(|load| Some(load.wanted(goal)?.0)).max().unwrap_or(0);
    let round = round_values().map(|it| it as i32).find(|&cap| cap >= needed).unwrap_or(HIGHEST_CAP).min(HIGHEST_CAP);
    let raised = if goal.is_cap_chosen { round.min(goal.slots.unwrap_or(0)) } else { round };
    let is_starved = needed / 2 >= current.max_reducers && raised > current.max_reducers;
    [current.max_reducers].into_iter().chain(is_starved.then_some(raised)).collect()
}

/// Values of `bytes.per.reducer`: the target, doubled or halved some times.
fn sizes(loads: &[&Load], current: &Tuning, goal: Goal) -> Vec<i64> {
    // Spark divides by half of it.
    let neutral = goal.target.saturating_mul(if current.engine == Engine::Spark { 2 } else { 1 });
    let least = (goal.target / if goal.is_for_table { FOR_TABLE.1 } else { FOR_STATEMENT.1 }).max(1);
    let most = if current.engine == Engine::Tez { goal.target } else { neutral.saturating_mul(LARGEST_CUT) };
    let steps = || std::iter::successors(Some(most), |size| Some(size / 2)).take_while(|&size| size >= least);
    let mut sizes = vec![current.bytes_per_reducer, neutral];
    if current.engine != Engine::Tez {
        sizes.extend(steps().filter(|&size| size > neutral));
    }
    // Where no factor reaches a shuffle, this is the only way to more reducers.
    for load in loads.iter().filter(|it| current.engine != Engine::Tez || !it.is_mergeable) {
        let gives = |size: i64| load.reducers(&Tuning { bytes_per_reducer: size, ..*current }).map(|it| it.estimate);
        let wanted = load.wanted(goal).map(|(middle, _)| middle.min(current.max_reducers));
        sizes.extend(steps().find(|&size| gives(size) >= wanted).or(steps().last()));
    }
    distinct(sizes)
}

/// Surplus goes by the floor, and the start only rises: the max factor is at least 1.
fn factors(loads: &[&Load], base: Tuning, goal: Goal) -> Vec<Tuning> {
    let highest = if goal.is_for_table { FOR_TABLE.0 } else { FOR_STATEMENT.0 };
    let auto_threshold = if has_threshold(&base) { 0.0 } else { base.auto_threshold };
    let (mut lows, mut highs) =
        (vec![base.min_factor], vec![1.0, base.max_factor.clamp(1.0, highest.max(base.max_factor))]);
    for load in loads {
        let (Some(reducers), Some((middle, high))) = (load.reducers(&base), load.wanted(goal)) else { continue };
        let estimate = reducers.estimate as f32;
        let reaching =
            |count: i32| round_values().find(|it| *it >= 1.0 && estimate * it >= count as f32).unwrap_or(highest);
        highs.extend([middle, high].map(|count| reaching(count.min(base.max_reducers)).min(highest)));
        // The largest factor with a floor that is low enough, since it is the last to turn merging off.
        for floor in [middle, load.fewest_wanted(goal).unwrap_or(1)] {
            let keeps = |factor: f32| (estimate * factor) as i32 <= floor && estimate * factor >= auto_threshold;
            lows.extend(round_values().rev().filter(|&it| it <= 1.0).find(|&it| keeps(it)));
        }
        lows.extend([0.1, 0.01, 0.001].into_iter().filter(|it| estimate * it >= auto_threshold));
    }
    let (lows, thresholds) = (distinct(lows), distinct(vec![base.auto_threshold, auto_threshold]));
    let mut sets = Vec::new();
    for max_factor in distinct(highs) {
        // Tez merges only where that at least halves the count.
        for &min_factor in lows.iter().filter(|&&low| low * 2.0 <= max_factor) {
            sets.extend(thresholds.iter().map(|&auto_threshold| Tuning {
                min_factor,
                max_factor,
                auto_threshold,
                ..base
            }));
        }
    }
    sets
}
