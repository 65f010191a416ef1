//! What has been fetched of one table so far.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use super::memo::{Once, Slots};
use super::summaries::Summaries;
use crate::catalog::{Columns, Lake, List, Part, PartitionIndex};

#[derive(Default)]
pub struct Contents {
    pub(super) outline: Once<Arc<Outline>>,
    /// By whether they have their parameters, and by what was listed.
    pub(super) parts: Slots<(bool, List), Mutex<Parts>>,
    /// By the positions of the partitions that they sum up.
    pub(super) summaries: Slots<Vec<usize>, Mutex<Summaries>>,
    /// By the filter, and the columns that were measured.
    pub lakes: Slots<(String, Columns), Once<Arc<Lake>>>,
}

pub struct Outline {
    pub(super) index: PartitionIndex,
    pub(super) gaps: Vec<String>,
}

#[derive(Default)]
pub struct Parts {
    /// By the position of its name. None for a partition that was dropped after it was named.
    pub(super) known: HashMap<usize, Option<Part>>,
    pub(super) dropped: usize,
}
