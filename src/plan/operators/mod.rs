//! Hive's own part: the graph of operators, their statistics, and the passes that no engine has a say in.

pub mod constants;
pub mod count_distinct;
pub mod deduplication;
mod display;
pub mod distinct_unions;
pub mod dynamic_partitions;
mod from_stats;
mod graph;
mod kind;
pub mod limits;
mod lower;
pub mod merge_selects;
pub mod partition_terms;
pub mod prune;
pub mod pushdown;
pub mod sorted_groups;
pub mod stats;
pub mod top_n;
pub mod transitive;

pub use from_stats::is_answered_from_stats;
pub use graph::{Graph, Op};
pub use kind::{Event, GroupBy, Id, Join, Kind, Method, Mode, Naming, ReduceSink};
pub use lower::lower;
