//! What a log says of a run that died or hangs.

mod hangs;
mod limits;
mod memory;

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
    fn new(cause: Cause, process: Process, vertex: Option<String>) -> Self {
        Self { line: 0, cause, process, vertex, physical: None, virtual_memory: None, heap: None, counts: None }
    }
}

/// The first failure of each cause in the log of one run, which begins at `first_line`.
pub fn read(log: &str, first_line: usize) -> Vec<Failure> {
    // A terminal wraps these long lines at any blank. Offsets stay as they are.
    let flat = log.to_ascii_lowercase().replace(['\n', '\r', '\t'], " ");
    let mut found = [memory::read(&flat), limits::read(&flat), hangs::read(log)].concat();
    // Whatever ends a job ends its other tasks too.
    let is_effect = |it: &Failure| matches!(it.cause, Cause::Stopped | Cause::Exited);
    if !found.iter().all(|(_, it)| is_effect(it)) {
        found.retain(|(_, it)| !is_effect(it));
    }
    let line = |at: usize| first_line + log[..at].matches('\n').count();
    found.into_iter().map(|(at, failure)| Failure { line: line(at), ..failure }).collect()
}

/// Where `words` stand, with any run of blanks between them.
fn find(text: &str, words: &str) -> Option<usize> {
    let (first, rest) = words.split_once(' ').unwrap_or((words, ""));
    let goes_on = |at: &usize| {
        let mut text = &text[at + first.len()..];
        rest.split_whitespace().all(|word| text.trim_start().strip_prefix(word).map(|after| text = after).is_some())
    };
    text.match_indices(first).map(|(at, _)| at).find(goes_on)
}

fn after(text: &str, at: usize, length: usize) -> &str {
    &text[at..text.floor_char_boundary(at + length)]
}
