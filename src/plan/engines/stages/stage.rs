//! A stage of a finished plan: what it reads or is sent, and how many reducers it has.

use crate::base::Purpose;
use crate::catalog::{StandIn, TableName};
use crate::estimate::{Basis, Reducers};

#[derive(Clone, Debug, PartialEq)]
pub struct Stage {
    pub name: String,
    /// The positions of the stages that feed it.
    pub inputs: Vec<usize>,
    /// And of those that tell its scan at run time which partitions they need.
    pub pruned_by: Vec<usize>,
    pub work: Work,
    /// What its map joins hold in memory.
    pub hash_tables: Vec<HashTable>,
    pub operators: Vec<Operator>,
    /// Why the figures of this stage may differ from Hive's.
    pub doubts: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Work {
    /// None where the rows are constants.
    Map(Option<TableInput>),
    Reduce(Reduce),
}

#[derive(Clone, Debug, PartialEq)]
pub struct TableInput {
    /// Its position among the statement's reads.
    pub read: usize,
    pub table: TableName,
    /// Those selected and, if they were counted, all, for a table that has partitions.
    pub partitions: Option<(usize, Option<usize>)>,
    /// Those that the filter leaves and all, for an Iceberg table whose manifests were read.
    pub files: Option<(i64, Option<i64>)>,
    pub believed_bytes: Option<i64>,
    pub basis: Basis,
    pub stand_in: Option<StandIn>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reduce {
    /// The positions of the stages that shuffle to it, and the ids of the operators that do so.
    pub senders: Vec<usize>,
    pub shuffles: Vec<usize>,
    pub distinct_calls: usize,
    pub purpose: Purpose,
    pub key_names: Vec<String>,
    /// What Hive divides.
    pub believed_bytes: Option<i64>,
    pub reducers: Option<Reducers>,
    /// Where neighbouring stages have the same keys and get one fixed count: the largest size among them.
    pub tied_bytes: Option<i64>,
    /// Tez can merge the reducers of a sorted shuffle only.
    pub is_sorted: bool,
    /// A MapReduce job that reads an earlier job's files, which Hive measures when they exist.
    pub is_sized_at_run_time: bool,
    /// Whether it has one reducer because the stage that gathers column statistics was merged into it.
    pub is_held_by_statistics: bool,
    /// Whether its statement updates or deletes, and so has no query that the user could add a clause to.
    pub changes_rows: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Operator {
    pub id: usize,
    pub name: &'static str,
    /// Rows and bytes.
    pub size: Option<(i64, i64)>,
}

impl Stage {
    pub fn new(name: String, work: Work) -> Self {
        Self {
            name,
            work,
            inputs: Vec::new(),
            pruned_by: Vec::new(),
            hash_tables: Vec::new(),
            operators: Vec::new(),
            doubts: Vec::new(),
        }
    }

    pub fn reduce(&self) -> Option<&Reduce> {
        if let Work::Reduce(reduce) = &self.work { Some(reduce) } else { None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct HashTable {
    /// The position of a stage that sends it, and the id of the operator that does so.
    pub sender: usize,
    pub shuffle: usize,
}
