//! The settings that make map tasks, and those that keep containers busy.

use super::{Case, Change};
use crate::advice::mappers::{INPUT_FORMAT, LARGEST_GROUP, LEAST_GROUP};
use crate::base::Engine;
use crate::base::number::{counted, grouped, size};

const REUSE: &str = "tez.am.container.reuse.enabled";
/// The older name, as neither is on the stock whitelist and this is the one that people know.
const LARGEST_SPLIT: &str = "mapred.max.split.size";
const COMBINING_FORMAT: &str = "org.apache.hadoop.hive.ql.io.CombineHiveInputFormat";
/// Below this, starting a task costs more than its work.
const SMALLEST_SPLIT: i64 = 16 << 20;
const MANY_FILES: i64 = 1000;

pub fn changes(case: &Case) -> Vec<Change> {
    let (settings, is_tez) = (case.settings, case.tuning.engine == Engine::Tez);
    let mut changes = Vec::new();
    let Some(largest) = case.forecast.mappers.iter().flatten().max_by_key(|it| it.bytes) else { return changes };
    let sizes = settings.value::<i64>(LEAST_GROUP).zip(settings.value::<i64>(LARGEST_GROUP));
    if let Some((least, most)) = sizes.filter(|(least, most)| is_tez && least > most && *most > 0) {
        changes.push(Change::new(
            LEAST_GROUP,
            most,
            format!("{} is above {LARGEST_GROUP}, which fails the map stage.", size(least)),
        ));
    } else if let Some(each) = size_for_idle_slots(case, largest.bytes, largest.high) {
        let key = if is_tez { LEAST_GROUP } else { LARGEST_SPLIT };
        let why =
            format!("At most {} read {} and leave slots idle.", counted(largest.high, "mapper"), size(largest.bytes));
        changes.extend((settings.value::<i64>(key) > Some(2 * each)).then(|| Change::new(key, each, why)));
    }
    if is_tez && largest.mid > 1 && settings.value::<bool>(REUSE) == Some(false) {
        changes.push(Change::new(REUSE, true, "Without it, every task starts a JVM of its own."));
    }
    let combines = settings.value::<String>(INPUT_FORMAT).is_none_or(|class| class.contains("Combine"));
    if !is_tez && !combines && largest.files >= MANY_FILES && largest.bytes / largest.files < SMALLEST_SPLIT {
        changes.push(Change::new(
            INPUT_FORMAT,
            COMBINING_FORMAT,
            format!("Each of {} small files gets a mapper now.", grouped(largest.files)),
        ));
    }
    changes
}

/// Files that are small on disk and large in the shuffle get few mappers with much to do.
fn size_for_idle_slots(case: &Case, bytes: i64, mappers: i64) -> Option<i64> {
    let slots = i64::from(case.goal.slots?);
    let shuffled = case.forecast.likely.iter().flatten().map(|it| it.bytes.mid).max()?;
    (!case.goal.is_for_table && mappers < slots / 2 && shuffled / mappers > case.goal.target)
        .then(|| (bytes / slots).max(SMALLEST_SPLIT))
}
