//! Reads tables over a few connections at once.
//!
//! One coordinator hands jobs to blocking workers, one for each connection. It finishes the tables that it has
//! opened before it opens more, so memory follows the largest table and not the database.

use std::collections::{BTreeMap, HashSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use tokio::task::JoinSet;

use super::Live;
use super::batch_size::BatchSize;
use super::job::{Answer, Job};
use crate::catalog::{Part, PartReader, Selection, Table, TableKind, TableName};
use crate::metastore::{self, Client};
use crate::source::{Columns, DROPPED, Depth, Error, List, Result, Sink, Unreadable};

/// The first size of a batch, and its ceiling.
const TABLE_BATCH: (usize, usize) = (50, 100);
const LAST_TABLE_BATCH: usize = 10;
const PARTITION_BATCH: (usize, usize) = (1000, 4000);
/// Each partition brings a statistic for every column.
const PARTITION_BATCH_WITH_COLUMNS: (usize, usize) = (300, 1000);
/// A metastore on PostgreSQL sends a slim partition in a twentieth of this. One on Derby needs longer than this,
/// and is several times quicker with the full call.
const SLOW_SLIM_PARTITION: Duration = Duration::from_micros(700);

/// A table whose partitions are being read.
struct Open {
    table: Arc<Table>,
    partition_count: usize,
    unasked: Vec<String>,
    in_flight: usize,
    /// Lowered when a batch fails.
    largest_batch: usize,
    parts: Vec<Part>,
}

pub struct Survey<'a, 's> {
    live: &'a mut Live,
    depth: Arc<Depth>,
    keep: &'a dyn Fn(&str) -> bool,
    sink: &'a mut Sink<'s>,
    unopened: VecDeque<TableName>,
    ready: VecDeque<Job>,
    open: BTreeMap<TableName, Open>,
    /// What the sink is still to get.
    finished: Vec<std::result::Result<Selection, Unreadable>>,
    table_batch: BatchSize,
    partition_batch: BatchSize,
    slim: bool,
}

impl<'a, 's> Survey<'a, 's> {
    pub fn new(live: &'a mut Live, depth: &Depth, keep: &'a dyn Fn(&str) -> bool, sink: &'a mut Sink<'s>) -> Self {
        let with_columns = depth.columns == Columns::OfEachPartition;
        let (first, ceiling) = if with_columns { PARTITION_BATCH_WITH_COLUMNS } else { PARTITION_BATCH };
        Self {
            partition_batch: BatchSize::new(first, live.partition_limit.map_or(ceiling, |limit| limit.min(ceiling))),
            table_batch: BatchSize::new(TABLE_BATCH.0, TABLE_BATCH.1),
            slim: !depth.parameters && depth.list == List::None,
            depth: Arc::new(depth.clone()),
            unopened: VecDeque::new(),
            ready: VecDeque::new(),
            open: BTreeMap::new(),
            finished: Vec::new(),
            live,
            keep,
            sink,
        }
    }

    pub fn read_one(mut self, table: Arc<Table>) -> Result<()> {
        self.begin(table);
        self.run()
    }

    pub fn read_all(mut self, tables: Vec<TableName>) -> Result<()> {
        self.unopened = tables.into();
        self.run()
    }

    fn run(mut self) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(self.live.options().connections)
            .build()
            .map_err(Error::io("starting workers"))?;
        let outcome = runtime.block_on(self.coordinate());
        // After a failure, other workers may still be waiting for replies that nobody needs.
        runtime.shutdown_background();
        outcome
    }

    async fn coordinate(&mut self) -> Result<()> {
        let mut workers = JoinSet::new();
        loop {
            while workers.len() < self.live.options().connections {
                let Some(mut job) = self.next_job() else { break };
                let mut client = self.live.idle.pop().unwrap_or_else(|| Client::new(self.live.server.clone()));
                let (depth, files) = (self.depth.clone(), self.live.files.clone());
                workers.spawn_blocking(move || (job.run(&mut client, &depth, &files), job, client));
            }
            // The sink takes its time, so it gets its turn when the server has work again.
            self.finished.drain(..).try_for_each(&mut self.sink)?;
            let Some(done) = workers.join_next().await else { return Ok(()) };
            let (outcome, job, client) = done.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()));
            self.adapt(&job, client.last_wait);
            self.live.idle.push(client);
            match outcome {
                Ok(Some(answer)) => self.accept(job, answer),
                Ok(None) => self.give_up(&job, DROPPED),
                Err(error) if error.fault.is_fatal() => return Err(error.into()),
                Err(error) => self.retry(job, &error),
            }
        }
    }

    fn next_job(&mut self) -> Option<Job> {
        if let Some(open) = self.open.values_mut().find(|open| !open.unasked.is_empty()) {
            let count = self.partition_batch.get().min(open.largest_batch).min(open.unasked.len());
            let names = open.unasked.split_off(open.unasked.len() - count);
            open.in_flight += 1;
            return Some(Job::Partitions { table: open.table.clone(), names, slim: self.slim });
        }
        self.ready.pop_front().or_else(|| {
            let database = self.unopened.front()?.database.clone();
            // Towards the end batches get smaller, so that the connections finish together.
            let share = self.unopened.len().div_ceil(self.live.options().connections).max(LAST_TABLE_BATCH);
            let count = self
                .unopened
                .iter()
                .take(self.table_batch.get().min(share))
                .take_while(|it| it.database == database)
                .count();
            Some(Job::Tables { names: self.unopened.drain(..count).map(|it| it.name).collect(), database })
        })
    }

    fn adapt(&mut self, job: &Job, took: Duration) {
        match job {
            Job::Tables { names, .. } => self.table_batch.observe(names.len(), took),
            Job::Partitions { names, slim, .. } => {
                self.partition_batch.observe(names.len(), took);
                let is_telling = names.len() >= PARTITION_BATCH.0 / 2;
                self.slim &= !(*slim && is_telling && took > SLOW_SLIM_PARTITION * names.len() as u32);
            }
            Job::PartitionNames(_) | Job::Finish { .. } => {}
        }
    }

    fn accept(&mut self, job: Job, answer: Answer) {
        match (job, answer) {
            (Job::Tables { database, names }, Answer::Tables(tables)) => {
                let mut missing: HashSet<TableName> =
                    names.iter().map(|name| TableName::new(&database, name)).collect();
                tables
                    .into_iter()
                    .filter(|table| missing.remove(&table.name))
                    .for_each(|table| self.begin(table.into()));
                self.finished
                    .extend(missing.into_iter().map(|table| Err(Unreadable { table, reason: DROPPED.into() })));
            }
            (Job::PartitionNames(table), Answer::PartitionNames(mut names)) => {
                let partition_count = names.len();
                names.retain(|name| (self.keep)(name));
                let parts = Vec::with_capacity(names.len());
                self.advance(Open {
                    table,
                    partition_count,
                    unasked: names,
                    in_flight: 0,
                    largest_batch: usize::MAX,
                    parts,
                });
            }
            (Job::Partitions { table, .. }, Answer::Partitions(parts)) => {
                // Another batch of this table may have failed for good.
                let Some(mut open) = self.open.remove(&table.name) else { return };
                open.parts.extend(parts);
                open.in_flight -= 1;
                self.advance(open);
            }
            (Job::Finish { table, parts }, Answer::Finished(columns)) => {
                let partition_count = self.open.remove(&table.name).map_or(0, |open| open.partition_count);
                self.finished.push(Ok(Selection::new(table, parts, partition_count, columns)));
            }
            _ => unreachable!("each job has its own kind of answer"),
        }
    }

    fn begin(&mut self, table: Arc<Table>) {
        if table.is_partitioned() && table.kind() != TableKind::View {
            return self.ready.push_back(Job::PartitionNames(table));
        }
        let parts = vec![PartReader::default().whole(&table)];
        self.advance(Open { table, partition_count: 0, unasked: Vec::new(), in_flight: 0, largest_batch: 0, parts });
    }

    /// Moves a table on once all its partitions are in.
    fn advance(&mut self, mut open: Open) {
        if open.unasked.is_empty() && open.in_flight == 0 {
            let (table, mut parts) = (open.table.clone(), std::mem::take(&mut open.parts));
            open.unasked = Vec::new();
            parts.sort_unstable_by(|a, b| a.name.cmp(&b.name));
            if self.depth.list == List::None && self.depth.column_names(&table, &parts).is_none() {
                return self.finished.push(Ok(Selection::new(table, parts, open.partition_count, None)));
            }
            self.ready.push_front(Job::Finish { table, parts });
        }
        self.open.insert(open.table.name.clone(), open);
    }

    /// A batch that failed is asked for again in smaller ones, which gets under a limit and singles out a bad table.
    fn retry(&mut self, job: Job, error: &metastore::Error) {
        let can_be_split = job.can_be_split();
        match job {
            Job::Tables { database, names } if can_be_split => {
                let pieces = names.chunks(names.len().div_ceil(4));
                self.ready.extend(pieces.map(|names| Job::Tables { database: database.clone(), names: names.into() }));
            }
            Job::Partitions { table, names, .. } if can_be_split => {
                if let Some(open) = self.open.get_mut(&table.name) {
                    open.largest_batch = open.largest_batch.min(names.len() / 4);
                    open.in_flight -= 1;
                    open.unasked.extend(names);
                }
            }
            _ => self.give_up(&job, &error.fault.to_string()),
        }
    }

    fn give_up(&mut self, job: &Job, reason: &str) {
        let table = match job {
            Job::Tables { database, names } => TableName::new(database, &names[0]),
            Job::PartitionNames(table) => table.name.clone(),
            Job::Partitions { table, .. } | Job::Finish { table, .. } => match self.open.remove(&table.name) {
                Some(_) => table.name.clone(),
                None => return,
            },
        };
        self.finished.push(Err(Unreadable { table, reason: reason.to_owned() }));
    }
}
