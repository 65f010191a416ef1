//! From a size to a number of reducers.
//!
//! 10,000,000,000 bytes at 256,000,000 a reducer is 39.06, so Hive estimates 40, unless `hive.exec.reducers.max`
//! is lower. MapReduce runs that many. Spark divides by half as much, and runs 79. Tez with auto parallelism starts
//! 40 x 2.0 = 80, and may merge them down to 40 x 0.25 = 10 once it sees how much data there really is.

use crate::base::Engine;
use crate::settings::Tuning;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reducers {
    pub start: i32,
    /// Below `start` only with auto parallelism.
    pub lowest: i32,
    /// The count before the partition factors.
    pub estimate: i32,
    pub reason: Reason,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The size divided by the bytes for a reducer.
    Size,
    /// `hive.exec.reducers.max`
    Cap,
    /// `mapreduce.job.reduces`
    Fixed,
    /// The plan needs exactly this many.
    Design,
    /// Spark without dynamic allocation uses all of its cores.
    Cores,
}

impl Reducers {
    pub fn exactly(count: i32, reason: Reason) -> Self {
        Self { start: count, lowest: count, estimate: count, reason }
    }
}

/// What an engine divides the size by.
pub fn divide(bytes: i64, tuning: &Tuning) -> (i64, f64) {
    let each = if tuning.engine == Engine::Spark { tuning.bytes_per_reducer / 2 } else { tuning.bytes_per_reducer };
    (each, bytes as f64 / each as f64)
}

/// The reducers for a shuffle that the plan does not fix. None if they depend on a size that is unknown.
/// (`Utilities.estimateReducers`, `GenTezUtils.createReduceWork`, `SetSparkReducerParallelism`)
pub fn reducers(bytes: Option<i64>, tuning: &Tuning) -> Option<Reducers> {
    if tuning.fixed_reducers > 0 {
        return Some(Reducers::exactly(tuning.fixed_reducers, Reason::Fixed));
    }
    let (cap, by_size) = (tuning.max_reducers, (divide(bytes?, tuning).1.ceil() as i32).max(1));
    let cores = tuning.spark_executors.saturating_mul(tuning.spark_executor_cores);
    let is_raised = tuning.engine == Engine::Spark && !tuning.spark_dynamic_allocation && cores > by_size;
    let (wanted, reason) = if is_raised { (cores, Reason::Cores) } else { (by_size, Reason::Size) };
    let planned = Reducers::exactly(wanted.min(cap), if wanted > cap { Reason::Cap } else { reason });
    if tuning.engine != Engine::Tez || !tuning.auto_parallelism {
        return Some(planned);
    }
    // In 32-bit floating point, as in Hive: 100 x 0.01 is enough for a floor, and 99 x 0.01 is not.
    let times = |factor: f32| planned.estimate as f32 * factor;
    let [lowest, start] = [tuning.min_factor, tuning.max_factor].map(|factor| (times(factor) as i32).max(1).min(cap));
    Some(match lowest < start && times(tuning.min_factor) >= tuning.auto_threshold {
        true => Reducers { start, lowest, ..planned },
        false => Reducers { start: start.max(planned.start), lowest: start.max(planned.start), ..planned },
    })
}

/// The count of stages that are tied to each other, which auto parallelism leaves alone.
pub fn tied_reducers(bytes: Option<i64>, tuning: &Tuning) -> Option<Reducers> {
    reducers(bytes, &Tuning { auto_parallelism: false, ..*tuning })
}

/// The tasks that Tez runs once a sorted shuffle turns out to hold `real_bytes` (`ShuffleVertexManager`).
/// It merges whole numbers of neighbours, so nothing changes unless the count at least halves.
pub fn shrunk(reducers: Reducers, real_bytes: i64, tuning: &Tuning) -> i32 {
    let wanted = ((real_bytes as f64 / tuning.bytes_per_reducer as f64).ceil() as i32).max(reducers.lowest).max(1);
    match reducers.start / wanted {
        merged @ 2.. => (reducers.start - 1) / merged + 1,
        _ => reducers.start,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::Release;
    use crate::base::testing::seeded;
    use crate::settings::Settings;

    fn auto(bytes_per_reducer: i64, (min_factor, max_factor): (f32, f32), max_reducers: i32) -> Tuning {
        let stock = Tuning::read(&Settings::new(Release::V3_1.into(), [])).unwrap();
        Tuning { auto_parallelism: true, bytes_per_reducer, min_factor, max_factor, max_reducers, ..stock }
    }

    /// Each row is a query that ran on real Tez.
    #[test]
    fn tez_shrinks_as_it_did_in_real_runs() {
        for (estimate, factors, cap, real_bytes, each, tasks) in [
            (100, (0.01, 1.0), 1009, 800_000, 200_000, 4),
            (5, (0.25, 2.0), 1009, 800_000, 200_000, 5),
            (7, (0.25, 1.0), 1009, 800_000, 200_000, 7),
            (6, (0.01, 1.0), 1009, 1, 200_000, 6),
            (3, (0.25, 2.0), 1009, 1, 200_000, 6),
            (500, (0.25, 2.0), 21, 1, 200_000, 6),
            (90, (0.02, 0.35), 1009, 13_410_000, 1_000_000, 16),
            (3, (0.5, 20.0), 1009, 23_070_023, 1_000_000, 30),
        ] {
            let tuning = auto(each, factors, cap);
            assert_eq!(shrunk(reducers(Some(estimate * each), &tuning).unwrap(), real_bytes, &tuning), tasks);
        }
    }

    proptest! {
        #![proptest_config(seeded(1024))]

        #[test]
        fn counts_stay_in_order_for_any_setting(bytes: i64, each: i64, factors in (-1.0..30.0_f32, -1.0..30.0_f32), cap in 1..i32::MAX, real: i64) {
            let tuning = auto(each, factors, cap);
            let planned = reducers(Some(bytes), &tuning).unwrap();
            prop_assert!(1 <= planned.lowest && planned.lowest <= planned.start && planned.start <= cap);
            prop_assert!((planned.lowest..=planned.start).contains(&shrunk(planned, real, &tuning)));
        }
    }
}
