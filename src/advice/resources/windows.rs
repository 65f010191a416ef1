//! Windows that Hive's vectorized operator would write to disk in crumbs.
//!
//! From 4.0 that operator holds a whole partition of the window, as one batch for each value of the ORDER BY. After
//! every 25 batches it writes them to a new temporary file (`VectorPTFGroupBatches.bufferGroupBatch`). Where few rows
//! share a value, making and deleting those files takes most of the job's time, and more reducers only share the disk.

use crate::advice::Case;
use crate::advice::change::{Change, Proposal};
use crate::advice::likely::Peers;
use crate::base::number::counted;
use crate::base::{Engine, Release};

const VECTORIZED: &str = "hive.vectorized.execution.ptf.enabled";
const SWITCHES: [&str; 3] =
    ["hive.vectorized.execution.enabled", "hive.vectorized.execution.reduce.enabled", VECTORIZED];
const BATCHES_HELD: &str = "hive.vectorized.ptf.max.memory.buffering.batch.count";
/// A file costs about half a millisecond, so fewer are not worth a line.
const MANY_FILES: f64 = 10_000.0;
/// In a file with fewer rows than this, the file costs more than vectors can save.
const FEW_ROWS: f64 = 1000.0;

pub fn proposals(case: &Case) -> Vec<Proposal> {
    if case.tuning.engine != Engine::Tez
        || case.tuning.release < Release::V4_0
        || case.forecast.flows.windows.is_empty()
    {
        return Vec::new();
    }
    let held = case.settings.value::<i32>(BATCHES_HELD).map_or(f64::MAX, |count| count.max(1).into());
    let files_of = |it: &Peers| {
        // Partitions are uneven, so near the limit it is unknown how many pass it.
        Some(it.groups / held).filter(|files| it.groups / it.partitions > 2.0 * held && it.rows / files < FEW_ROWS)
    };
    let files: f64 = case.forecast.flows.windows.iter().filter_map(files_of).sum();
    let is_on = SWITCHES.iter().all(|key| case.settings.value(key) == Some(true));
    let why = || {
        format!(
            "With vectors, Hive may write the rows of a window to about {}: one for every {held} values of its ORDER BY.",
            counted(files as i64, "temporary file")
        )
    };
    vec![Proposal::of((is_on && files >= MANY_FILES).then(|| Change::new(VECTORIZED, false, why())))]
}
