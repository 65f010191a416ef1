//! Hash tables for the planner's inner loops, where the standard hasher is most of the cost.

use foldhash::fast::RandomState;

pub type Map<K, V> = std::collections::HashMap<K, V, RandomState>;
pub type Set<T> = std::collections::HashSet<T, RandomState>;
