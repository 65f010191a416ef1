//! The heap that a map join's hash table takes. `lab/yarn hash-tables` measures it in real containers.

use crate::advice::Case;
use crate::base::Engine;
use crate::plan::Stage;
use crate::settings::Settings;
use crate::settings::memory::Container;

const OPTIMIZED: &str = "hive.mapjoin.optimized.hashtable";
const FAST: &str = "hive.vectorized.execution.mapjoin.native.fast.hashtable.enabled";
/// Hash tables and the sort buffer may take this much of a heap. The collector keeps a tenth, and the rest is for Hive's
/// own objects and the piece of the broadcast that is being read.
pub const HELD_SHARE: f64 = 0.7;
/// A table has a power of two of slots, and doubles when this share of them is taken.
const LOAD: f64 = 0.75;
/// A fast table doubles at any collision until it has this many, and from a million rows on two threads fill one each.
const LEAST_FAST_SLOTS: f64 = (2 << 20) as f64;
/// In the shuffle: a byte that says whether it is NULL, and eight more.
const INTEGER_KEY: f64 = 9.0;
/// The hash code and the lengths that are stored with each row.
const BESIDE_ROW: f64 = 9.0;
const OBJECTS_OF_ROW: f64 = 45.0;
const OBJECTS_OF_KEY: f64 = 130.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Implementation {
    /// `BytesBytesMultiHashMap`: the rows' bytes, and a slot that points to each key.
    Optimized,
    /// `VectorMapJoinFastLongHashMap`, which has the key in the slot. With other keys it takes what `Optimized` does.
    FastByInteger,
    /// `HashMapWrapper`: Java objects for each key, row and value.
    Objects,
}

impl Implementation {
    fn of(settings: &Settings, engine: Engine, has_integer_key: bool) -> Self {
        match () {
            () if engine == Engine::MapReduce || settings.value(OPTIMIZED) == Some(false) => Self::Objects,
            () if has_integer_key && settings.value(FAST) == Some(true) => Self::FastByInteger,
            () => Self::Optimized,
        }
    }

    /// Hive makes slots for all rows before it knows how many share a key.
    fn bytes(self, rows: f64, keys: f64, shuffled: f64) -> f64 {
        let slots = (rows / LOAD).max(1.0).log2().ceil().exp2();
        match self {
            Self::Optimized => 8.0 * slots + shuffled + BESIDE_ROW * rows,
            Self::FastByInteger => {
                let least = LEAST_FAST_SLOTS * if rows < LEAST_FAST_SLOTS / 2.0 { 1.0 } else { 2.0 };
                16.0 * slots.max(least) + (shuffled - INTEGER_KEY * rows).max(0.0)
            }
            Self::Objects => 4.0 * slots + shuffled + OBJECTS_OF_ROW * rows + OBJECTS_OF_KEY * keys,
        }
    }
}

/// Of the hash table that is made from a shuffle: at the middle of its range, and at the high end.
pub fn bytes(shuffle: usize, case: &Case) -> Option<(i64, i64)> {
    let likely = case.forecast.flows.of(shuffle)?;
    let implementation = Implementation::of(case.settings, case.tuning.engine, likely.has_integer_key);
    let of = |bytes: i64| {
        let rows = likely.records * bytes as f64 / likely.bytes.mid.max(1) as f64;
        implementation.bytes(rows, likely.keys.map_or(rows, |keys| rows.min(keys as f64)), bytes as f64) as i64
    };
    Some((of(likely.bytes.mid), of(likely.bytes.high)))
}

/// The likely bytes of all that a task of the stage holds.
pub fn of_stage(stage: &Stage, case: &Case) -> i64 {
    stage.hash_tables.iter().filter_map(|it| Some(bytes(it.shuffle, case)?.0)).fold(0, i64::saturating_add)
}

/// Whether the stage at `at` has a sort buffer beside its hash tables.
pub fn sorts(at: usize, case: &Case) -> bool {
    let mut reducers = case.forecast.stages.iter().filter_map(Stage::reduce);
    reducers.any(|it| it.senders.contains(&at) && (it.is_sorted || case.tuning.engine != Engine::Tez))
}

/// The bytes that a task in a container of `size` MiB has for hash tables.
pub fn room(size: i64, has_sort_buffer: bool, case: &Case) -> i64 {
    let container = Container::all(case.tuning.engine, case.settings).first().copied();
    let chosen = container.filter(|it| it.chosen_size(case.settings).is_some());
    let heap = chosen.map_or(Container::fitting_heap(size), |it| it.heap(size, case.settings));
    let sort = container.and_then(|it| case.settings.value(it.sort_buffer?)).filter(|_| has_sort_buffer);
    // The sort buffer is cut to make room, but not to nothing.
    ((heap as f64 * HELD_SHARE) as i64 - sort.unwrap_or(0).clamp(0, heap / 4)) << 20
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_model_is_near_what_real_containers_held() {
        for line in include_str!("../../../tests/recorded/hash-tables.tsv").lines().skip(1) {
            let cells: Vec<&str> = line.split('\t').collect();
            let [rows, keys, shuffled, live] = [3, 4, 5, 6].map(|at| cells[at].parse::<f64>().unwrap());
            let implementation = match (cells[1], cells[2]) {
                ("objects", _) => Implementation::Objects,
                ("fast", "integer") => Implementation::FastByInteger,
                _ => Implementation::Optimized,
            };
            // Tez keeps a broadcast in memory if it is below about a seventh of the heap, with two lengths for each row.
            let broadcast = Some(shuffled + 2.0 * rows).filter(|&it| it < 160e6).unwrap_or(0.0);
            let ratio = (implementation.bytes(rows, keys, shuffled) + broadcast) / live;
            assert!((0.8..1.3).contains(&ratio), "{line}: {ratio}");
        }
    }
}
