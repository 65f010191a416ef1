//! The failure of a real run, in words.

use crate::base::number::grouped;
use crate::paste::failure::{Cause, Failure, Process, Usage};

/// Such as `a task of Map 1`.
pub fn subject(failure: &Failure) -> String {
    match (&failure.vertex, failure.process) {
        (Some(vertex), _) => format!("a task of {vertex}"),
        (None, Process::Mapper) => "a mapper".to_owned(),
        (None, Process::Reducer) => "a reducer".to_owned(),
        (None, Process::Task) => "a task".to_owned(),
        (None, Process::Master) => "the application master".to_owned(),
        (None, Process::Client) => "Hive's own process".to_owned(),
    }
}

pub fn explain(failure: &Failure) -> String {
    let subject = subject(failure);
    let figures = |usage: Option<Usage>| {
        usage.map(|it| format!(" ({} MB of {} MB)", grouped(it.used), grouped(it.limit))).unwrap_or_default()
    };
    let count = |things: &str| match failure.counts {
        Some(Usage { used, limit }) => format!("{} {things}, where the limit is {}", grouped(used), grouped(limit)),
        None => format!("too many {things}"),
    };
    let what = match failure.cause {
        Cause::PhysicalLimit => format!(
            "YARN killed {subject} for going over its container's physical memory{}. The heap did not run out: the \
             heap and the rest of the JVM together outgrew the container, so a larger heap alone makes it worse.",
            figures(failure.physical)
        ),
        Cause::VirtualLimit => format!(
            "YARN killed {subject} for going over its container's virtual memory{}. That counts address space which \
             the JVM has only reserved, so neither the heap nor real memory ran out.",
            figures(failure.virtual_memory)
        ),
        Cause::Heap => format!(
            "Java ran out of heap in {subject} (OutOfMemoryError). The limit that it met is -Xmx, so a larger container \
             helps only if the heap grows with it."
        ),
        Cause::HashTable => {
            format!("The hash table of a map join filled the Java heap of {subject}.")
        }
        Cause::Sorter => format!("The Java heap of {subject} had no room for its sort buffer."),
        Cause::Buffer => format!("The sort buffer is larger than {subject} can have, so it failed as it started."),
        Cause::Exited => format!(
            "The JVM of {subject} ended itself (exit code 255), and the log gives no reason. Tez and MapReduce do that \
             when the heap runs out, and on other grave errors."
        ),
        Cause::PartitionsOfTask => format!("Hive stopped {subject} for writing to {}.", count("dynamic partitions")),
        Cause::Partitions => format!("Hive refused to load {}.", count("dynamic partitions")),
        Cause::Files => format!("Hive stopped the job for making {}.", count("files")),
        Cause::SorterStall => format!(
            "Tez's sorter has stalled in {subject}: after a spill it sorts a few records at a time, and may take days. \
             This is a fault of its PipelinedSorter (TEZ-4577), and no lack of memory."
        ),
        Cause::HotReducer => {
            let stage = failure.vertex.as_deref().unwrap_or("the job");
            match failure.counts {
                Some(Usage { used, limit }) => {
                    format!("One task of {stage} got {} of its {} rows.", grouped(used), grouped(limit))
                }
                None => format!(
                    "The last reducer of {stage} runs on after all the others. Most often it has a key with most of the \
                     rows; a slow node looks the same."
                ),
            }
        }
        Cause::OffHeap => format!(
            "Java ran out of threads, direct buffers or room for classes in {subject} (OutOfMemoryError). These lie \
             outside the heap, so a larger heap does not help."
        ),
        Cause::Killed => format!(
            "A signal killed {subject} (exit code 137), and the log gives no reason. Most often the node's kernel does \
             that when memory runs short."
        ),
        Cause::Stopped => format!(
            "A signal stopped {subject} (exit code 143), and the log gives no reason. YARN does that for memory, but \
             also for preemption and time-outs."
        ),
    };
    format!("{what} See line {} of the log.", failure.line)
}
