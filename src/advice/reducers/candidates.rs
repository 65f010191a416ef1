//! The sets of reducer settings worth trying. Each comes from the sizes, not from the values that it replaces.

use super::fit::Load;
use crate::advice::Goal;
use crate::base::Engine;
use crate::estimate::reducers;
use crate::settings::Tuning;

/// An arbitrary bound. More tasks than this in one stage strain the application master.
const HIGHEST_CAP: i32 = 20_000;
/// Candidates are made for this many of the largest shuffles.
const MOST_SHUFFLES_FITTED: usize = 8;
/// What a table's advice keeps the max factor within.
const SAFE_MAX_FACTOR: (f32, f32) = (1.0, 4.0);

/// The counts that the data of one shuffle asks for.
struct Wanted {
    believed: i64,
    real: i64,
    adapts: bool,
    floor: i32,
    middle: i32,
    start: i32,
}

impl Wanted {
    fn of(load: &Load, tuning: &Tuning, goal: Goal) -> Option<Self> {
        let likely = load.likely.as_ref().filter(|_| load.designed.is_none())?;
        let keys = likely.keys.unwrap_or(i64::MAX).clamp(1, HIGHEST_CAP.into()) as i32;
        let count =
            |bytes: i64| in_waves(((bytes as f64 / goal.target as f64).ceil() as i32).clamp(1, keys), goal.slots);
        let adapts = load.adapts && tuning.engine == Engine::Tez;
        let floor = (likely.bytes.low / goal.target).clamp(1, keys.into()) as i32;
        let middle = count(likely.bytes.mid);
        let start = if adapts {
            in_waves(count(likely.bytes.high).max(2 * floor), goal.slots).min(HIGHEST_CAP)
        } else {
            middle
        };
        Some(Self { believed: load.believed?, real: likely.bytes.mid, adapts, floor, middle, start })
    }
}

/// A count above the slots is rounded up to fill its last wave.
fn in_waves(count: i32, slots: Option<i32>) -> i32 {
    slots.filter(|&slots| count > slots).map_or(count, |slots| ((count - 1) / slots + 1).saturating_mul(slots))
}

/// The likeliest first.
pub fn all(loads: &[Load], current: &Tuning, goal: Goal) -> Vec<Tuning> {
    let mut wanted: Vec<Wanted> = loads.iter().filter_map(|load| Wanted::of(load, current, goal)).collect();
    wanted.sort_by_key(|it| std::cmp::Reverse(it.real));
    wanted.truncate(MOST_SHUFFLES_FITTED);
    let base = Tuning { fixed_reducers: -1, max_reducers: cap(&wanted, current, goal), ..*current };
    let mut candidates = Vec::new();
    if wanted.iter().any(|it| it.adapts) {
        candidates.extend(adaptive(&wanted, base, goal));
    }
    // For a table on Tez, only auto parallelism is safe before an unknown query.
    if !(goal.is_for_table && current.engine == Engine::Tez) {
        candidates.extend(wanted.iter().flat_map(|it| unadaptive(it, base, goal)));
    }
    candidates.push(base);
    candidates
}

fn cap(wanted: &[Wanted], current: &Tuning, goal: Goal) -> i32 {
    let over_cap = wanted.iter().filter(|it| it.middle > current.max_reducers);
    match (over_cap.map(|it| it.start).max(), goal.is_cap_chosen && current.max_reducers > 0) {
        (None, _) => current.max_reducers,
        (Some(needed), false) => needed,
        (Some(needed), true) => needed.min(goal.slots.unwrap_or(0)).max(current.max_reducers),
    }
}

/// Tez divides the real bytes by `bytes.per.reducer`, so that is the target, and the factors undo Hive's error.
fn adaptive(wanted: &[Wanted], base: Tuning, goal: Goal) -> Vec<Tuning> {
    let base = Tuning { bytes_per_reducer: goal.target, auto_parallelism: true, ..base };
    let (mut lows, mut highs) = (Vec::new(), Vec::new());
    for it in wanted {
        let Some(estimate) = reducers(Some(it.believed), &base).map(|planned| planned.estimate.max(1)) else {
            continue;
        };
        let start = if estimate == 1 && it.middle == 1 && it.start <= 2 { 1 } else { it.start.min(base.max_reducers) };
        let mut high = factor(start, estimate);
        if goal.is_for_table {
            high = high.clamp(SAFE_MAX_FACTOR.0, SAFE_MAX_FACTOR.1);
        }
        // Tez merges only if that at least halves the count.
        let half_of_start = ((estimate as f32 * high) as i32).min(base.max_reducers) / 2;
        lows.push(factor(it.floor.min(half_of_start).max(1), estimate).min(high));
        highs.push(high);
    }
    let pairs =
        highs.iter().flat_map(|&high| lows.iter().filter(move |&&low| low <= high).map(move |&low| (low, high)));
    pairs.map(|(min_factor, max_factor)| Tuning { min_factor, max_factor, ..base }).collect()
}

/// The shortest decimal near `(count + 0.5) / estimate` that gives `count` in Hive's 32-bit arithmetic.
fn factor(count: i32, estimate: i32) -> f32 {
    let middle = (f64::from(count) + 0.5) / f64::from(estimate);
    let mut rounded = (1..7).map(|digits| to_digits(middle, digits) as f32);
    rounded.find(|factor| (estimate as f32 * factor) as i32 == count).unwrap_or(middle as f32)
}

/// With `digits` after the first.
fn to_digits(value: f64, digits: usize) -> f64 {
    format!("{value:.digits$e}").parse().unwrap_or(value)
}

/// Where the count cannot adapt, `bytes.per.reducer` is scaled by Hive's error.
fn unadaptive(wanted: &Wanted, base: Tuning, goal: Goal) -> Vec<Tuning> {
    let base = Tuning { auto_parallelism: false, ..base };
    let (target, halved) = (goal.target as f64, if base.engine == Engine::Spark { 2.0 } else { 1.0 });
    let (least, most) =
        if goal.is_for_table { (target / 16.0, target * halved) } else { (target / 100.0, target * 100.0) };
    let is_by_count = goal.slots.is_some_and(|slots| wanted.middle > slots)
        || f64::from(wanted.middle + 1) * target < wanted.real as f64;
    let (exact, digits) = match is_by_count {
        true => (halved * wanted.believed as f64 / (f64::from(wanted.middle) - 0.5), 5),
        false => (halved * target * wanted.believed as f64 / wanted.real.max(1) as f64, 2),
    };
    let scaled = Tuning { bytes_per_reducer: to_digits(exact, digits).clamp(least, most).ceil() as i64, ..base };
    let fixed = Tuning { fixed_reducers: wanted.middle.min(base.max_reducers), ..base };
    if goal.is_for_table || (least..=most).contains(&exact) { vec![scaled] } else { vec![scaled, fixed] }
}
