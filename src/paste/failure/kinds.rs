//! The ways in which a run can fail, and the figures that come with each.

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    pub line: usize,
    pub cause: Cause,
    pub process: Process,
    /// Tez's name for it.
    pub vertex: Option<String>,
    pub physical: Option<Usage>,
    pub virtual_memory: Option<Usage>,
    /// In MiB, from the command line that YARN prints when it kills.
    pub heap: Option<i64>,
    /// The partitions or files against their limit, or a hot reducer's rows against those of its stage.
    pub counts: Option<Usage>,
}

/// Memory is in MiB, as YARN has rounded it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Usage {
    pub used: i64,
    pub limit: i64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// YARN killed the container for its physical memory.
    PhysicalLimit,
    /// YARN killed the container for its virtual memory.
    VirtualLimit,
    /// Java's heap was full.
    Heap,
    /// The hash table of a map join filled the heap.
    HashTable,
    /// The heap had no room for the sort buffer.
    Sorter,
    /// The sort buffer was refused, as it is larger than the heap or than 2,047 MB.
    Buffer,
    /// Java lacked something else: threads, direct buffers or room for classes.
    OffHeap,
    /// Exit code 137, with no reason given.
    Killed,
    /// Exit code 143, with no reason given.
    Stopped,
    /// Exit code 255, with no reason given.
    Exited,
    /// One task wrote to more than `hive.exec.max.dynamic.partitions.pernode`.
    PartitionsOfTask,
    /// The statement made more than `hive.exec.max.dynamic.partitions`.
    Partitions,
    /// The job made more than `hive.exec.max.created.files`.
    Files,
    /// Tez's sorter fell to sorting a record at a time.
    SorterStall,
    /// One reducer got most of the rows, or ran on long after the others.
    HotReducer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Process {
    Mapper,
    Reducer,
    /// The log does not say which kind.
    Task,
    /// The application master.
    Master,
    /// Hive's command line, HiveServer2, or their child that builds MapReduce's hash tables.
    Client,
}

impl Cause {
    /// Whether it came from outside the JVM.
    pub fn is_kill(self) -> bool {
        matches!(self, Self::PhysicalLimit | Self::VirtualLimit | Self::Killed)
    }

    pub fn is_of_memory(self) -> bool {
        !matches!(self, Self::PartitionsOfTask | Self::Partitions | Self::Files | Self::SorterStall | Self::HotReducer)
    }
}

impl Failure {
    pub(super) fn new(cause: Cause, process: Process, vertex: Option<String>) -> Self {
        Self { line: 0, cause, process, vertex, physical: None, virtual_memory: None, heap: None, counts: None }
    }
}
