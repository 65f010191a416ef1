//! The settings that make map tasks, and those that keep containers busy.
//!
//! Fewer mappers save their starts, so that is advised wherever each has next to nothing to do. More mappers always cost
//! more memory, and save time only on idle cores, so that is advised only where the user has said that slots are free.

use crate::advice::change::{Change, Proposal};
use crate::advice::mappers::{FIXED_GROUPS, INPUT_FORMAT, LARGEST_GROUP, LEAST_GROUP, Mappers, STRIPE, WAVES};
use crate::advice::reducers::BAND;
use crate::advice::{Case, Remark};
use crate::base::Engine;
use crate::base::number::{counted, grouped, size};
use crate::catalog::FileFormat;
use crate::plan::{Stage, Work};
use crate::settings::keys;

const REUSE: &str = "tez.am.container.reuse.enabled";
/// The older name, as neither is on the stock whitelist and this is the one that people know.
const LARGEST_SPLIT: &str = "mapred.max.split.size";
const LEAST_SPLITS: [&str; 3] =
    ["mapred.min.split.size", "mapred.min.split.size.per.node", "mapred.min.split.size.per.rack"];
const ORC_STRATEGY: &str = "hive.exec.orc.split.strategy";
const COMBINING_FORMAT: &str = "org.apache.hadoop.hive.ql.io.CombineHiveInputFormat";
/// Below this, starting a task costs more than its work.
const SMALLEST_SPLIT: i64 = 16 << 20;
/// And below this, starting a JVM does, which MapReduce does for each task.
const WORTH_A_JVM: i64 = 128 << 20;
/// Opening this many files counts as one task's work. An arbitrary allowance.
const FILES_FOR_TASK: i64 = 1000;
/// The starts of fewer mappers than this are not worth a line. Only MapReduce starts a JVM for each.
const FEW_JVMS: i64 = 8;
const FEW_TASKS: i64 = 50;

/// A stage that reads a table of known size.
#[derive(Clone, Copy)]
struct Scan<'a> {
    stage: &'a Stage,
    mappers: Mappers,
    /// The most bytes that its mappers handle at any point: in the files, unpacked, or sent on.
    work: i64,
}

impl<'a> Scan<'a> {
    fn all(case: &Case<'a>) -> Vec<Self> {
        let (forecast, flows) = (case.forecast, &case.forecast.flows);
        let scan = |(stage, mappers): (&'a Stage, &Option<Mappers>)| {
            let (Work::Map(Some(input)), Some(mappers)) = (&stage.work, *mappers) else { return None };
            let sent = stage.operators.iter().filter_map(|op| Some(flows.of(op.id)?.bytes.mid)).max();
            let bytes = mappers.bytes.max(*flows.scanned.get(&input.read)?).max(sent.unwrap_or(0));
            let openings = mappers.files.saturating_mul(case.goal.target / FILES_FOR_TASK);
            Some(Self { stage, mappers, work: bytes.saturating_add(openings) })
        };
        forecast.stages.iter().zip(&forecast.mappers).filter_map(scan).collect()
    }

    /// The bytes of its files that give one mapper about its aim to handle, as a power of two.
    fn fitting_split(&self, case: &Case) -> i64 {
        let bytes = self.mappers.bytes as f64 * aim(case) as f64 / self.work.max(1) as f64;
        1 << (bytes.log2().round() as u32).min(62)
    }

    fn has_surplus(&self, count: i64, case: &Case) -> bool {
        let few = if case.tuning.engine == Engine::MapReduce { FEW_JVMS } else { FEW_TASKS };
        count >= few && ((self.work / count) as f64) < aim(case) as f64 * BAND.0
    }

    fn is_starved(&self, case: &Case) -> bool {
        (self.work / self.mappers.high) as f64 > aim(case) as f64 * BAND.1
    }

    fn surplus_in_words(&self, count: i64) -> String {
        let (mappers, each) = (counted(count, "mapper"), size(self.mappers.bytes / count));
        format!("{mappers} read about {each} each, and starting them takes longer than that.")
    }

    fn file_bytes(&self) -> i64 {
        self.mappers.bytes / self.mappers.files
    }
}

/// The bytes for a mapper to handle: as many as for a reducer, and enough to be worth its start.
fn aim(case: &Case) -> i64 {
    case.goal.target.max(if case.tuning.engine == Engine::MapReduce { WORTH_A_JVM } else { SMALLEST_SPLIT })
}

pub fn proposals(case: &Case) -> Vec<Proposal> {
    let (settings, is_tez, scans) = (case.settings, case.tuning.engine == Engine::Tez, Scan::all(case));
    let Some(largest) = scans.iter().max_by_key(|it| it.work) else { return Vec::new() };
    let sizes = settings.value::<i64>(LEAST_GROUP).zip(settings.value::<i64>(LARGEST_GROUP));
    let crossed = sizes.filter(|(least, most)| is_tez && least > most && *most > 0).map(|(least, most)| {
        Change::new(LEAST_GROUP, most, format!("{} is above {LARGEST_GROUP}, which fails the map stage.", size(least)))
    });
    let reuse = (is_tez && largest.mappers.mid > 1 && settings.value::<bool>(REUSE) == Some(false))
        .then(|| Change::new(REUSE, true, "Without it, every task starts a JVM of its own."));
    let fewer = if is_tez { larger_groups(case, &scans) } else { larger_splits(case, &scans) };
    vec![Proposal::cure(crossed), Proposal::of(fewer), Proposal::of(smaller_splits(case, largest)), Proposal::of(reuse)]
}

/// A size up to Hive's own that suits every table with real work in it.
fn size_for_all(key: &str, case: &Case, scans: &[Scan]) -> Option<i64> {
    let working = scans.iter().filter(|it| it.work > aim(case));
    Some(working.map(|it| it.fitting_split(case)).fold(stock(key, case)?, i64::min))
}

fn stock<T: std::str::FromStr>(key: &str, case: &Case) -> Option<T> {
    keys::declared(case.tuning.release, keys::canonical(key))?.default?.parse().ok()
}

/// With its stock bounds, Tez goes by the free slots, and so fits any size of data.
fn larger_groups(case: &Case, scans: &[Scan]) -> Vec<Change> {
    let has_many_waves = case.settings.value::<f32>(WAVES) > stock::<f32>(WAVES, case).map(|it| it * 2.0);
    let count = |it: &Scan| if has_many_waves { it.mappers.mid } else { it.mappers.low };
    let worst = scans.iter().filter(|it| it.has_surplus(count(it), case)).max_by_key(|it| count(it));
    let Some(worst) = worst.filter(|_| !has_fixed_groups(case)) else { return Vec::new() };
    let why = worst.surplus_in_words(count(worst));
    let raise = |key, to: Option<i64>| {
        to.filter(|&to| case.settings.value::<i64>(key) < Some(to)).map(|to| Change::new(key, to, &why))
    };
    let waves = stock::<f32>(WAVES, case).filter(|_| has_many_waves).map(|it| Change::new(WAVES, it, &why));
    let largest = raise(LARGEST_GROUP, stock(LARGEST_GROUP, case));
    [largest, raise(LEAST_GROUP, size_for_all(LEAST_GROUP, case, scans)), waves].into_iter().flatten().collect()
}

fn has_fixed_groups(case: &Case) -> bool {
    case.tuning.engine == Engine::Tez && case.settings.value::<i32>(FIXED_GROUPS) > Some(0)
}

fn larger_splits(case: &Case, scans: &[Scan]) -> Vec<Change> {
    let worst = scans.iter().filter(|it| it.has_surplus(it.mappers.mid, case)).max_by_key(|it| it.mappers.mid);
    let Some((worst, each)) = worst.zip(size_for_all(LARGEST_SPLIT, case, scans)) else { return Vec::new() };
    let combines = case.settings.value::<String>(INPUT_FORMAT).is_none_or(|class| class.contains("Combine"));
    let combining = (!combines && worst.file_bytes() < each / 2).then(|| {
        let why = format!("Each of {} small files gets a mapper now.", grouped(worst.mappers.files));
        Change::new(INPUT_FORMAT, COMBINING_FORMAT, why)
    });
    let larger = (case.tuning.max_split_bytes <= each / 2)
        .then(|| Change::new(LARGEST_SPLIT, each, worst.surplus_in_words(worst.mappers.mid)));
    combining.into_iter().chain(larger).collect()
}

/// Files that are small on disk and large in memory get few mappers with much to do.
fn smaller_splits(case: &Case, scan: &Scan) -> Vec<Change> {
    let (Mappers { bytes, high, format, .. }, is_tez) = (scan.mappers, case.tuning.engine == Engine::Tez);
    let is_wanted = !case.goal.is_for_table && !has_fixed_groups(case) && scan.is_starved(case);
    let Some(slots) = case.goal.slots.map(i64::from).filter(|slots| is_wanted && high < slots / 2) else {
        return Vec::new();
    };
    let each: i64 = 1 << (bytes / slots).max(SMALLEST_SPLIT.min(scan.fitting_split(case))).ilog2();
    let is_above = |key: &str, times: i64| case.settings.value::<i64>(key) > Some(times * each);
    let why = format!("At most {} read {} and leave slots idle.", counted(high, "mapper"), size(bytes));
    let mut changes =
        Vec::from_iter((is_tez && is_above(LEAST_GROUP, 2)).then(|| Change::new(LEAST_GROUP, each, &why)));
    // Tez only groups the splits that it is given, and ORC makes those no smaller than a block unless it is told to.
    let has_stripes = format == FileFormat::Orc && scan.file_bytes() as f64 > 2.0 * STRIPE;
    if (!is_tez || has_stripes) && is_above(LARGEST_SPLIT, 2) {
        changes.push(Change::new(LARGEST_SPLIT, each, &why));
        // A largest split below one of the minimums fails the job.
        let above = LEAST_SPLITS.into_iter().filter(|key| is_above(key, 1));
        changes.extend(above.map(|key| Change::new(key, each, format!("It must not be above {LARGEST_SPLIT}."))));
    }
    if is_tez
        && has_stripes
        && case.settings.value::<String>(ORC_STRATEGY).is_some_and(|it| it.eq_ignore_ascii_case("BI"))
    {
        changes.push(Change::new(ORC_STRATEGY, "HYBRID", "BI does not cut a file at its stripes."));
    }
    changes
}

pub fn remarks(case: &Case) -> Vec<Remark> {
    let scans = Scan::all(case);
    let fixed = scans.iter().find(|it| has_fixed_groups(case) && it.has_surplus(it.mappers.mid, case)).map(|it| {
        let (name, surplus) = (&it.stage.name, it.surplus_in_words(it.mappers.mid));
        Remark::trouble(format!("{name}: {surplus} {FIXED_GROUPS} fixes that number, so it is left alone."))
    });
    let idle = scans.iter().max_by_key(|it| it.work).and_then(|it| idle_slots(case, it));
    fixed.into_iter().chain(idle.map(Remark::note)).collect()
}

fn idle_slots(case: &Case, scan: &Scan) -> Option<String> {
    let (name, Mappers { low, mid, high, bytes, .. }) = (&scan.stage.name, scan.mappers);
    let Some(slots) = case.goal.slots else {
        return (!case.goal.is_for_table && high < FEW_JVMS && scan.is_starved(case)).then(|| {
            format!(
                "{name}: about {} will handle {}. More would finish sooner on idle cores, and take more memory; give \
                 --slots for the settings.",
                counted(mid, "mapper"),
                size(scan.work)
            )
        });
    };
    let keys = match case.tuning.engine {
        Engine::Tez => format!("{LEAST_GROUP} and {LARGEST_GROUP} set that number"),
        _ => format!("{LARGEST_SPLIT} sets that number"),
    };
    (low < i64::from(slots) / 2 && bytes > 2 * SMALLEST_SPLIT * low).then(|| {
        format!(
            "{name}: about {} read {}, for {}; {keys}. An ORC file is cut at its stripes only if {ORC_STRATEGY} is ETL, \
             or HYBRID and the files are few or large.",
            counted(mid, "mapper"),
            size(bytes),
            counted(slots, "slot")
        )
    })
}
