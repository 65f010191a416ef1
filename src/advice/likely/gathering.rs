//! The grouping that gathers column statistics after a write: one record for each writing task and partition.

use super::computed::of_expression;
use super::grouping::drawn;
use super::{Flow, Guess};
use crate::plan::descriptors::Write;
use crate::settings::Tuning;

/// The bytes of one column in a record. A sketch of the distinct values is most of them, and grows with those.
pub const SKETCH_WITH_FIGURES: Guess = Guess::new(380.0, 560.0, 800.0);
pub const SKETCH: Guess = Guess::new(15.0, 520.0, 800.0);
pub const BOOLEAN_FIGURES: Guess = Guess::within(20.0, 1.3);

#[derive(Clone, Copy, Debug)]
pub struct Filled {
    pub partitions: Guess,
    /// The partitions if they are known, or else the most that Hive allows.
    pub keys: f64,
    /// The most partitions that one task may write to.
    most_of_task: f64,
}

impl Filled {
    /// With `is_sorted`, other tasks write the rows than gather their statistics.
    pub fn by(write: &Write, is_sorted: bool, flow: &Flow, tuning: &Tuning) -> Self {
        let most = f64::from(tuning.most_partitions.max(1));
        let dynamic = write.dynamic_values();
        let known = dynamic
            .iter()
            .try_fold(Guess::exactly(1.0), |all, key| Some(all.zip(of_expression(key, flow).keys()?, |a, b| a * b)));
        let partitions = known.unwrap_or(Guess::new(1.0, most.sqrt(), most));
        Self {
            partitions: partitions.zip(flow.rows, |count, rows| count.min(most).min(rows).max(1.0)),
            keys: known.map_or(most, |count| count.mid.min(most)),
            most_of_task: if is_sorted { most } else { f64::from(tuning.most_partitions_of_task.max(1)) },
        }
    }

    /// Where the rows are in the order of their partitions, each of those is met by about one task.
    pub fn records(&self, flow: &Flow) -> Guess {
        let scattered = |partitions: f64, rows: f64, tasks: f64| {
            (tasks * drawn(partitions, rows / tasks).min(self.most_of_task)).max(partitions)
        };
        let (partitions, rows, tasks) = (self.partitions, flow.rows, flow.tasks);
        let mid = scattered(partitions.mid, rows.mid, tasks.mid);
        Guess::new(partitions.low, mid, scattered(partitions.high, rows.high, tasks.high).max(mid))
    }
}
