//! The grouping that gathers column statistics after a write: one record for each writing task and partition.

use super::computed::of_expression;
use super::flow::Filled;
use super::{Flow, Guess};
use crate::plan::descriptors::Write;
use crate::settings::Tuning;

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
}
