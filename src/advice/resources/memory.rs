//! Containers, heaps and buffers, as one set within YARN's limits. All sizes are in MiB.
//!
//! A container that nobody chose is not judged until YARN's limits are seen, since the cluster's files may well set it.

use super::hash_tables::{self, HELD_SHARE};
use crate::advice::Case;
use crate::advice::change::{Change, Proposal};
use crate::base::Engine;
use crate::base::number::grouped;
use crate::lint;
use crate::rules::Severity;
use crate::settings::Settings;
use crate::settings::memory::*;

/// A heap below this share wastes its container.
const SMALLEST_HEAP_SHARE: f64 = 0.4;
/// The share of the container that Ambari gives each buffer.
const USUAL_SORT_SHARE: f64 = 0.264;
const USUAL_UNSORTED_SHARE: f64 = 0.075;
/// The threshold's upper limit as a share of the container, and the share that Ambari gives it.
pub const MAP_JOIN_SHARES: (f64, f64) = (1.0 / 3.0, USUAL_HEAP_SHARE / 3.0);
/// A container that must grow for its hash tables gets room for this many times their likely size.
const HEADROOM: f64 = 1.25;
pub const STOCK_SORT_BUFFER: i64 = 100;
const LARGEST_SORT_BUFFER: i64 = 2047;
/// The master keeps every split in memory. An arbitrary allowance.
const FILES_PER_MASTER_GB: i64 = 50_000;

/// What the plan asks of memory.
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// Whether there is enough work for memory to matter.
    pub is_large: bool,
    /// Those of the fullest task, and whether it sorts too.
    pub hash_tables: i64,
    pub sorts: bool,
    /// Whether there may be map joins that we know nothing of.
    pub has_unknown_joins: bool,
    pub files: i64,
    /// Whether YARN killed a container in a real run. What lies beside a small heap is then not unused.
    pub was_killed: bool,
}

impl Needs {
    pub fn of(case: &Case) -> Self {
        let (stages, likely, mappers) = (&case.forecast.stages, &case.forecast.likely, &case.forecast.mappers);
        let held = stages.iter().map(|stage| hash_tables::of_stage(stage, case) >> 20).zip(0..).max();
        let (hash_tables, fullest) = held.unwrap_or_default();
        let mut shuffles = stages.iter().flat_map(|stage| &stage.hash_tables).map(|it| it.shuffle);
        Self {
            is_large: likely.iter().flatten().any(|it| it.bytes.mid > case.goal.target),
            hash_tables,
            sorts: hash_tables > 0 && hash_tables::sorts(fullest, case),
            has_unknown_joins: case.goal.is_for_table || shuffles.any(|it| case.forecast.flows.of(it).is_none()),
            was_killed: case.forecast.failures.iter().any(|it| it.cause.is_kill()),
            files: mappers.iter().flatten().map(|it| it.files).fold(0, i64::saturating_add),
        }
    }

    /// The least heap for the hash tables, if they turn out `times` as large.
    fn heap(&self, times: f64) -> i64 {
        let sort = if self.sorts { STOCK_SORT_BUFFER } else { 0 };
        ((self.hash_tables as f64 * times + sort as f64) / HELD_SHARE) as i64
    }
}

/// YARN's limits, where the settings show them.
#[derive(Clone, Copy)]
pub struct Yarn {
    pub least: Option<i64>,
    pub most: Option<i64>,
}

impl Yarn {
    pub fn of(settings: &Settings) -> Self {
        let [least, most] =
            [YARN_LEAST, YARN_MOST].map(|key| settings.chosen::<i32>(key).filter(|&it| it > 0).map(i64::from));
        Self { least: least.map(|least| least.min(most.unwrap_or(least))), most }
    }

    /// What a container may grow to. Unseen, it is YARN's own default.
    pub fn ceiling(self) -> i64 {
        self.most.unwrap_or(8192.max(self.least.unwrap_or(0)))
    }

    /// YARN hands out whole multiples of its minimum.
    pub fn round_up(self, size: i64) -> i64 {
        let step = self.least.unwrap_or(DEFAULT_CONTAINER);
        ((size - 1) / step + 1).saturating_mul(step).min(self.ceiling())
    }
}

/// A buffer is one array, which must fit the old two thirds of the heap beside about 32 MB of Hive's own objects.
pub fn largest_buffer(heap: i64) -> i64 {
    (heap / 3 * 2 - 32).max(heap / 4)
}

/// Whether a heap, once it is full, leaves the rest of the JVM too little of its container.
pub fn is_cramped(heap: i64, size: i64) -> bool {
    heap as f64 > size as f64 * LARGEST_HEAP_SHARE
        || size - heap < LEAST_BESIDE_HEAP && heap > Container::fitting_heap(size)
}

/// The whole set, and else the set without the threshold for map joins, which alone changes the plan.
pub fn proposals(case: &Case) -> Vec<Proposal> {
    if is_llap(case.settings) {
        return Vec::new();
    }
    let needs = Needs::of(case);
    let all = changes(case.settings, case.tuning.engine, &needs);
    let some: Vec<Change> = all.iter().filter(|it| it.key != MAP_JOIN_BYTES).cloned().collect();
    let is_tight = |it: &Container| {
        it.chosen_size(case.settings).is_some_and(|size| needs.heap(1.0) > it.heap(size, case.settings))
    };
    let is_cure = !some.is_empty()
        && (Container::all(case.tuning.engine, case.settings).first().is_some_and(is_tight)
            || lint::conflicts(case.settings).iter().any(|(_, severity)| *severity == Severity::Error));
    vec![Proposal::of(all), Proposal { changes: some, is_cure }]
}

pub fn changes(settings: &Settings, engine: Engine, needs: &Needs) -> Vec<Change> {
    let mut set = Set { settings, yarn: Yarn::of(settings), needs, changes: Vec::new() };
    for (at, container) in Container::all(engine, settings).into_iter().enumerate() {
        let is_tez_task = engine == Engine::Tez && at == 0;
        let Some((size, is_resized)) = set.size(container, is_tez_task) else { continue };
        let container = if is_tez_task && is_resized { TEZ_TASK } else { container };
        let heap = set.heap(container, size, is_resized, at == 0);
        set.buffers(container, size, heap, is_tez_task);
    }
    set.changes
}

struct Set<'a> {
    settings: &'a Settings,
    yarn: Yarn,
    needs: &'a Needs,
    changes: Vec<Change>,
}

impl Set<'_> {
    fn change(&mut self, key: &'static str, value: impl ToString, why: String) {
        self.changes.push(Change { is_final: true, ..Change::new(key, value, why) });
    }

    /// None if the container is unknown. The flag says whether its size is ours.
    fn size(&mut self, container: Container, is_tez_task: bool) -> Option<(i64, bool)> {
        let (yarn, needs, chosen) = (self.yarn, self.needs, container.chosen_size(self.settings));
        let (needed, wanted, purpose) = match container {
            TEZ_MASTER => {
                let needed = needs.files / FILES_PER_MASTER_GB * 1024;
                (needed, needed, format!("The master holds the splits of {} files", grouped(needs.files)))
            }
            _ if is_tez_task && needs.hash_tables > 0 => {
                let purpose = format!("Hash tables are likely to take {} MB", grouped(needs.hash_tables));
                (Container::size_for_heap(needs.heap(1.0)), Container::size_for_heap(needs.heap(HEADROOM)), purpose)
            }
            _ => (0, 0, String::new()),
        };
        let current = chosen.unwrap_or(DEFAULT_CONTAINER);
        let is_seen = chosen.is_some() || yarn.least.is_some() && needs.is_large;
        // Hash tables that no container can hold are for the join's threshold to mend.
        let can_grow = (needed <= yarn.ceiling() || container == TEZ_MASTER) && yarn.round_up(needed) > current;
        let (size, why) = match (yarn.least, yarn.most) {
            (_, Some(most)) if current > most => (most, format!("YARN refuses a container above {most} MB.")),
            _ if needed > current && can_grow && (is_seen || container == TEZ_MASTER) => {
                (yarn.round_up(wanted), format!("{purpose}."))
            }
            _ if !is_seen => return None,
            (Some(least), _) if current < least => {
                (least, format!("YARN gives {least} MB anyway, and a smaller size leaves that unused."))
            }
            _ if is_tez_task && container != TEZ_TASK && self.settings.chosen::<String>(TEZ_TASK.options).is_some() => {
                (current, format!("Without this, Hive ignores {}.", TEZ_TASK.options))
            }
            _ => return Some((current, false)),
        };
        self.change(if is_tez_task { TEZ_TASK.size } else { container.size }, size, why);
        Some((size, true))
    }

    /// `holds_tables` is for the container in which map joins run.
    fn heap(&mut self, container: Container, size: i64, is_resized: bool, holds_tables: bool) -> i64 {
        let (heap, fitting) = (container.heap(size, self.settings), Container::fitting_heap(size));
        let (share, needs) = (heap as f64 / size as f64, self.needs);
        // The usual share is too much for a small container, once there is enough work to fill the heap.
        let may_fill = container != TEZ_MASTER && (needs.is_large || needs.heap(2.0) > heap);
        let is_too_small = holds_tables && (heap..=fitting).contains(&(needs.heap(1.0) - 1));
        let why = match () {
            () if share > LARGEST_HEAP_SHARE || may_fill && is_cramped(heap, size) => {
                format!("A heap of {heap} MB in a container of {size} MB gets the task killed once it fills.")
            }
            () if needs.was_killed => return heap,
            () if is_too_small => {
                format!("Hash tables are likely to take {} MB of a heap of {heap} MB.", grouped(needs.hash_tables))
            }
            () if share < SMALLEST_HEAP_SHARE
                || is_resized && heap < fitting && container.stated_heap(self.settings).is_some() =>
            {
                format!("A heap of {heap} MB leaves much of a container of {size} MB unused.")
            }
            () => return heap,
        };
        if heap != fitting {
            let options = self.settings.written(container.options_in_use(self.settings)).unwrap_or_default();
            self.change(container.options, with_heap(&options, fitting), why);
        }
        fitting
    }

    /// Tez scales its buffers down to fit the heap together, but knows nothing of a hash table that Hive misjudges.
    fn buffers(&mut self, container: Container, size: i64, heap: i64, is_tez_task: bool) {
        let Some(sort) = container.sort_buffer else { return };
        let (needs, largest) = (*self.needs, largest_buffer(heap));
        let usual = |share: f64| ((size.min((heap as f64 / USUAL_HEAP_SHARE) as i64) as f64 * share) as i64).max(1);
        let of_heap = format!("a heap of {heap} MB");
        let beside_tables = ((heap as f64 * HELD_SHARE) as i64 - needs.hash_tables).max(STOCK_SORT_BUFFER);
        let limit = largest.min(LARGEST_SORT_BUFFER).min(if needs.sorts { beside_tables } else { i64::MAX });
        self.limit(sort, 0, limit, usual(USUAL_SORT_SHARE).min(limit), &of_heap);
        if !is_tez_task {
            return;
        }
        self.limit(UNSORTED_BUFFER, 0, largest, usual(USUAL_UNSORTED_SHARE), &of_heap);
        // Hash tables that fit need no second cure.
        if needs.has_unknown_joins || needs.heap(1.0) > heap {
            let limit = (size as f64 * MAP_JOIN_SHARES.0) as i64;
            self.limit(MAP_JOIN_BYTES, 20, limit, usual(MAP_JOIN_SHARES.1), &format!("a container of {size} MB"));
        }
    }

    /// Lowers a key that is above `limit` to `usual`. Its value is MiB shifted left by `shift`.
    fn limit(&mut self, key: &'static str, shift: u32, limit: i64, usual: i64, whole: &str) {
        let now = self.settings.value::<i64>(key).unwrap_or(0) >> shift;
        if now > limit.max(usual) {
            self.change(key, usual << shift, format!("{now} MB is more than {whole} can spare, which is {limit} MB."));
        }
    }
}
