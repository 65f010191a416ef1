//! The container and the heap that a failed run calls for. All sizes are in MiB.
//!
//! A log shows that there was too little, and not how much would do. So each cure is one bounded step.

use super::memory::{STOCK_SORT_BUFFER, Yarn, is_cramped, largest_buffer};
use crate::advice::change::Change;
use crate::advice::failure::subject;
use crate::base::Engine;
use crate::paste::failure::{Cause, Failure, Process};
use crate::settings::Settings;
use crate::settings::memory::*;

/// How much a container grows for a heap that was full, and for one that had too little beside it.
const GROWTH_FOR_HEAP: f64 = 1.5;
const GROWTH_BESIDE_HEAP: f64 = 1.25;
/// The heap's share of a container that was killed and cannot grow.
const CAUTIOUS_HEAP_SHARE: f64 = 0.7;
/// YARN prints its sizes to a tenth of a GB.
const ROUNDING: f64 = 1.1;

#[derive(Default)]
pub struct Cure {
    pub changes: Vec<Change>,
    pub remarks: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
struct Sizes {
    container: i64,
    heap: i64,
}

/// `settings` are taken to be those of the run, where its log does not say otherwise.
pub fn cure(failures: &[Failure], settings: &Settings, engine: Engine) -> Cure {
    let mut cure = Cure::default();
    // Each cure starts from the one before it, as a run may have failed in two ways.
    let mut cured: Vec<(Container, Sizes, Sizes, Vec<String>)> = Vec::new();
    for failure in failures.iter().filter(|it| it.cause.is_of_memory()) {
        cure.remarks.extend(other_remedy(failure, engine));
        for container in containers(failure, settings, engine) {
            if let Some(change) = smaller_buffer(failure, container, settings) {
                cure.changes.push(change);
                continue;
            }
            let earlier = cured.iter().position(|it| it.0 == container).map(|at| cured.remove(at));
            let (ran, from, mut reasons) = match (earlier, sizes_of_run(failure, container, settings)) {
                (Some((_, ran, so_far, reasons)), _) => (ran, so_far, reasons),
                (None, Ok(ran)) => (ran, ran, Vec::new()),
                (None, Err(remark)) => {
                    cure.remarks.push(remark);
                    continue;
                }
            };
            let next = step(failure, ran, from, Yarn::of(settings));
            match &next {
                Ok((_, why)) => reasons.push(why.clone()),
                Err(remark) => cure.remarks.push(remark.clone()),
            }
            cured.push((container, ran, next.map_or(from, |(sizes, _)| sizes), reasons));
        }
    }
    for (container, _, sizes, reasons) in cured.into_iter().filter(|(_, ran, sizes, _)| ran != sizes) {
        cure.changes.extend(changes(container, sizes, &reasons.join(" "), settings, engine));
    }
    cure.remarks.dedup();
    cure
}

/// Those whose sizes may cure the failure.
fn containers(failure: &Failure, settings: &Settings, engine: Engine) -> Vec<Container> {
    if matches!(failure.cause, Cause::OffHeap | Cause::Killed | Cause::Stopped | Cause::Exited) {
        return Vec::new();
    }
    match (engine, failure.process) {
        (Engine::Spark, _) | (_, Process::Client) => Vec::new(),
        (Engine::Tez, Process::Master) => vec![TEZ_MASTER],
        (Engine::Tez, _) => Container::all(engine, settings).into_iter().take(1).collect(),
        (Engine::MapReduce, Process::Master) => vec![MAPREDUCE_MASTER],
        (Engine::MapReduce, Process::Mapper) => vec![MAPPER],
        (Engine::MapReduce, Process::Reducer) => vec![REDUCER],
        (Engine::MapReduce, Process::Task) => {
            let limit = failure.physical.map(|it| it.limit);
            let fitting =
                [MAPPER, REDUCER].into_iter().filter(|it| limit.is_some() && it.chosen_size(settings) == limit);
            Some(fitting.collect::<Vec<_>>()).filter(|it| !it.is_empty()).unwrap_or(vec![MAPPER, REDUCER])
        }
    }
}

/// Where the sort buffer is the cause, a smaller one costs less than a larger container. MapReduce's log does not say so.
fn smaller_buffer(failure: &Failure, container: Container, settings: &Settings) -> Option<Change> {
    let (key, size) = (container.sort_buffer?, container.chosen_size(settings).unwrap_or(DEFAULT_CONTAINER));
    let (now, heap) = (settings.value::<i64>(key)?, container.heap(size, settings));
    let smaller = STOCK_SORT_BUFFER.min(heap / 4);
    let is_cause = match failure.cause {
        Cause::Sorter | Cause::Buffer => now > smaller,
        Cause::Heap => now > largest_buffer(heap),
        _ => false,
    };
    is_cause
        .then(|| Change::new(key, smaller, format!("The run had no room in its heap for a sort buffer of {now} MB.")))
}

/// The error is a remark.
fn sizes_of_run(failure: &Failure, container: Container, settings: &Settings) -> Result<Sizes, String> {
    let (chosen, limit) = (container.chosen_size(settings), failure.physical.map(|it| it.limit));
    let is_above = |size: i64, other: i64| size as f64 > other as f64 * ROUNDING;
    let size = match (chosen, limit) {
        (Some(chosen), Some(limit)) if is_above(chosen, limit) => {
            let key = container.size;
            return Err(format!(
                "The run had a container of {limit} MB, and {key} is {chosen} now. Run it again with that."
            ));
        }
        (Some(chosen), Some(limit)) if !is_above(limit, chosen) => chosen,
        (_, Some(size)) | (Some(size), None) => size,
        (None, None) => {
            let remedy = match failure.cause.is_kill() {
                true => {
                    "Keep -Xmx at 80% of the container or less; if it is, raise the container and leave -Xmx as it is"
                }
                false => "Raise the container by half, and -Xmx to 80% of it",
            };
            return Err(format!(
                "{remedy}. For the figures, give the settings of the run with --conf: its container is unknown."
            ));
        }
    };
    let heap = container.heap(size, settings);
    match failure.heap {
        Some(logged) if container.stated_heap(settings).is_some() && is_above(logged, heap) => Err(format!(
            "The run had a heap of {logged} MB, and {} gives {heap} MB now. Run it again with that.",
            container.options
        )),
        logged => Ok(Sizes { container: size, heap: logged.unwrap_or(heap) }),
    }
}

/// The sizes to try after `now`, with the reason. The error is a remark.
fn step(failure: &Failure, ran: Sizes, now: Sizes, yarn: Yarn) -> Result<(Sizes, String), String> {
    let times = |size: i64, factor: f64| (size as f64 * factor) as i64;
    let grown = |factor: f64| Some(yarn.round_up(times(now.container, factor))).filter(|&it| it > now.container);
    let share = now.heap as f64 / now.container as f64;
    let had = format!(
        "In the run, {} had a heap of {} MB in a container of {} MB",
        subject(failure),
        ran.heap,
        ran.container
    );
    let at_limit = format!("{had}, and {YARN_MOST} is not known to allow enough more");
    let fitting = Container::fitting_heap(now.container);
    let cautious = |container: i64| times(container, CAUTIOUS_HEAP_SHARE).min(Container::fitting_heap(container));
    Ok(match failure.cause {
        Cause::PhysicalLimit | Cause::VirtualLimit if is_cramped(now.heap, now.container) => {
            (Sizes { heap: fitting, ..now }, format!("{had}, which got it killed; {fitting} MB is safe."))
        }
        Cause::PhysicalLimit => match grown(GROWTH_BESIDE_HEAP) {
            Some(container) => (
                Sizes { container, ..now },
                format!("{had}, and YARN killed it. The same heap in a larger container leaves more beside it."),
            ),
            None if now.heap > cautious(now.container) => (
                Sizes { heap: cautious(now.container), ..now },
                format!("{at_limit}. A smaller heap leaves more beside it."),
            ),
            None => {
                return Err(format!(
                    "{at_limit}. Look for what takes memory beside the heap, such as a script or a native library."
                ));
            }
        },
        Cause::VirtualLimit => {
            let factor =
                failure.virtual_memory.map_or(GROWTH_FOR_HEAP, |it| ROUNDING * it.used as f64 / it.limit as f64);
            let container = grown(factor).filter(|&it| it >= times(now.container, factor));
            let container = container.ok_or_else(|| format!("{at_limit} for its virtual memory."))?;
            (
                Sizes { container, ..now },
                format!("{had}. YARN's limit on virtual memory grows with the container, so the heap stays."),
            )
        }
        // A container that was also killed keeps the room that it has just got.
        _ if now == ran && fitting >= times(now.heap, GROWTH_BESIDE_HEAP) => (
            Sizes { heap: fitting, ..now },
            format!("{had}. The heap was full, and the container has room for a larger one."),
        ),
        _ => {
            let remedy = "Give each task less to hold: more reducers, or a lower threshold for map joins";
            // A heap that was too large for its container needs one that holds more than all of it.
            let container = grown(GROWTH_FOR_HEAP * (share / USUAL_HEAP_SHARE).max(1.0));
            let container = container
                .filter(|&it| Container::fitting_heap(it) > now.heap)
                .ok_or_else(|| format!("{at_limit}. {remedy}."))?;
            let heap = if now == ran { Container::fitting_heap(container) } else { cautious(container) };
            (Sizes { container, heap }, format!("{had}. The heap was full, so both grow."))
        }
    })
}

/// Both keys, since either may follow the other where it is unset.
fn changes(container: Container, sizes: Sizes, why: &str, settings: &Settings, engine: Engine) -> [Change; 2] {
    // Tez's tasks go by a mapper's keys only while they have none of their own.
    let own = if engine == Engine::Tez && container != TEZ_MASTER { TEZ_TASK } else { container };
    let written = |it: Container| settings.written(it.options_in_use(settings)).filter(|it| !it.trim().is_empty());
    let options = with_heap(&written(own).or_else(|| written(container)).unwrap_or_default(), sizes.heap);
    [Change::new(own.size, sizes.container, why), Change::new(own.options, options, why)]
}

/// What no container of the session's own can cure, or not at least cost.
fn other_remedy(failure: &Failure, engine: Engine) -> Option<String> {
    let remedy = match (failure.cause, failure.process, engine) {
        (Cause::VirtualLimit, ..) => {
            "The cheaper cure for a kill over virtual memory is an administrator's: a higher \
             yarn.nodemanager.vmem-pmem-ratio, or yarn.nodemanager.vmem-check-enabled=false."
        }
        (Cause::HashTable, Process::Client, _) => {
            "The hash table is built beside Hive's own process, which no container governs. Lower \
             hive.auto.convert.join.noconditionaltask.size, or set hive.auto.convert.join=false."
        }
        (Cause::Heap, Process::Client, _) => {
            "No container governs the heap of Hive's own process. Raise HADOOP_HEAPSIZE where it starts, or read fewer partitions."
        }
        (Cause::HashTable, ..) => {
            "If the hash table does not fit a larger heap either, lower hive.auto.convert.join.noconditionaltask.size."
        }
        (Cause::OffHeap, ..) => {
            "Raise the limit that the error names: -XX:MaxDirectMemorySize, -XX:MaxMetaspaceSize or the user's limit on processes."
        }
        (Cause::Killed, ..) => {
            "Check the node's log for the kernel's kill. If it was for memory, raise the container and leave the heap as it is."
        }
        (Cause::Stopped | Cause::Exited, ..) => {
            "For the reason of that exit code, give the lines above it too, or the output of `yarn logs`."
        }
        (Cause::PhysicalLimit, _, Engine::Spark) => {
            "On Spark, raise spark.executor.memoryOverhead (spark.yarn.executor.memoryOverhead before Spark 2.3), and not the heap."
        }
        (Cause::Heap, _, Engine::Spark) => {
            "On Spark, spark.executor.memory is the heap; raise it, or lower spark.executor.cores."
        }
        _ => return None,
    };
    Some(remedy.to_owned())
}
