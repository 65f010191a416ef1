//! Reads tables over a few connections at once.
//!
//! One coordinator hands jobs to blocking workers, one for each connection. It finishes the tables that it has
//! opened before it opens more, so memory follows the largest table and not the database.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Runtime;
use tokio::task::JoinSet;

use super::batch_size::BatchSize;
use super::job::{Answer, Job};
use super::stalls::Stalls;
use crate::base::number::counted;
use crate::base::text::first_few;
use crate::catalog::{Columns, Depth, List, Part, PartReader, Selection, Table, TableName};
use crate::metastore::{self, Fault};
use crate::source::{Captured, Chosen, Error, Live, Reason, Result, Sink, Unreadable};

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
    /// The partitions that the metastore names and does not return.
    withheld: Vec<String>,
}

impl Open {
    fn new(table: Arc<Table>, partition_count: usize, unasked: Vec<String>) -> Self {
        let parts = Vec::with_capacity(unasked.len());
        Self { table, partition_count, unasked, in_flight: 0, largest_batch: usize::MAX, parts, withheld: Vec::new() }
    }
}

pub struct Survey<'a, 's> {
    live: &'a Live,
    depth: Arc<Depth>,
    sink: &'a mut Sink<'s, Captured>,
    unopened: VecDeque<TableName>,
    ready: VecDeque<Job>,
    open: BTreeMap<TableName, Open>,
    /// What the sink is still to get.
    finished: Vec<std::result::Result<Captured, Unreadable>>,
    table_batch: BatchSize,
    partition_batch: BatchSize,
    slim: bool,
    stalls: Stalls,
}

impl<'a, 's> Survey<'a, 's> {
    pub fn new(
        live: &'a Live,
        depth: &Depth,
        partition_limit: Option<usize>,
        sink: &'a mut Sink<'s, Captured>,
    ) -> Self {
        let with_columns = depth.columns == Columns::OfEachPartition;
        let (first, ceiling) = if with_columns { PARTITION_BATCH_WITH_COLUMNS } else { PARTITION_BATCH };
        Self {
            partition_batch: BatchSize::new(first, partition_limit.map_or(ceiling, |limit| limit.min(ceiling))),
            table_batch: BatchSize::new(TABLE_BATCH.0, TABLE_BATCH.1),
            slim: !depth.parameters && depth.list == List::None,
            stalls: Stalls::new(live.pool.size),
            depth: Arc::new(depth.clone()),
            unopened: VecDeque::new(),
            ready: VecDeque::new(),
            open: BTreeMap::new(),
            finished: Vec::new(),
            live,
            sink,
        }
    }

    pub fn read_one(mut self, table: Arc<Table>, chosen: Chosen) -> Result<()> {
        match table.keeps_partitions() {
            true => self.advance(Open::new(table, chosen.all.len(), chosen.names())),
            false => self.begin(table),
        }
        self.run()
    }

    pub fn read_all(mut self, tables: Vec<TableName>) -> Result<()> {
        self.unopened = tables.into();
        self.run()
    }

    fn run(mut self) -> Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .max_blocking_threads(self.live.pool.size)
            .build()
            .map_err(Error::io("starting workers"))?;
        let outcome = self.coordinate(&runtime);
        // After a failure, other workers may still be waiting for replies that nobody needs.
        runtime.shutdown_background();
        outcome
    }

    fn coordinate(&mut self, runtime: &Runtime) -> Result<()> {
        let mut workers = JoinSet::new();
        loop {
            while workers.len() < self.live.pool.size {
                let Some(mut job) = self.next_job() else { break };
                if let Some(verdict) = self.stalls.verdict() {
                    self.give_up(&job, &Reason::Failed(verdict));
                    continue;
                }
                let (pool, depth, files) = (self.live.pool.clone(), self.depth.clone(), self.live.files.clone());
                let work = move || pool.with(|link| (job.run(link, &depth, &files), job, link.last_wait()));
                workers.spawn_blocking_on(work, runtime.handle());
            }
            // The sink takes its time, so it gets its turn when the server has work again.
            self.finished.drain(..).try_for_each(&mut self.sink)?;
            let Some(done) = runtime.block_on(workers.join_next()) else { return Ok(()) };
            let (outcome, job, took) = done.unwrap_or_else(|error| std::panic::resume_unwind(error.into_panic()));
            self.adapt(&job, took);
            match outcome {
                Err(metastore::Error { fault: Fault::TimedOut { .. }, .. }) => self.stalls.timed_out(&job),
                _ => self.stalls.answered(&job),
            }
            match outcome {
                Ok(answer) => self.accept(job, answer),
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
            let share = self.unopened.len().div_ceil(self.live.pool.size).max(LAST_TABLE_BATCH);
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
            Job::PartitionNames(_) | Job::Finish { .. } | Job::Summary { .. } => {}
        }
    }

    fn accept(&mut self, job: Job, answer: Answer) {
        match (job, answer) {
            (job, Answer::Missing(reason)) => self.give_up(&job, &reason),
            (Job::Tables { .. }, Answer::Tables(tables)) => {
                for table in tables {
                    match table.map(|definition| self.live.admit(definition)) {
                        Ok(table) => self.begin(table.into()),
                        Err(unreadable) => self.finished.push(Err(unreadable)),
                    }
                }
            }
            (Job::PartitionNames(table), Answer::PartitionNames(names)) => {
                self.advance(Open::new(table, names.len(), names));
            }
            (Job::Partitions { table, .. }, Answer::Partitions(batch)) => {
                // Another batch of this table may have failed for good.
                let Some(mut open) = self.open.remove(&table.name) else { return };
                open.parts.extend(batch.parts);
                open.withheld.extend(batch.withheld);
                open.partition_count -= batch.dropped;
                open.in_flight -= 1;
                self.advance(open);
            }
            (Job::Finish { table, .. }, Answer::Finished(outcome)) => {
                self.open.remove(&table.name);
                match *outcome {
                    Ok(captured) => self.finish(captured),
                    Err(unreadable) => self.finished.push(Err(unreadable)),
                }
            }
            _ => unreachable!("each job has its own kind of answer"),
        }
    }

    fn begin(&mut self, table: Arc<Table>) {
        if table.keeps_partitions() {
            return self.ready.push_back(Job::PartitionNames(table));
        }
        let parts = vec![PartReader::default().whole(&table)];
        self.advance(Open { parts, ..Open::new(table, 0, Vec::new()) });
    }

    /// Moves a table on once all its partitions are in.
    fn advance(&mut self, mut open: Open) {
        if open.unasked.is_empty() && open.in_flight == 0 {
            if !open.withheld.is_empty() {
                open.withheld.sort_unstable();
                let reason = Reason::Failed(format!(
                    "the metastore names {} and does not return {} of them ({}); check your rights to them, and its log",
                    counted(open.partition_count, "partition"),
                    open.withheld.len(),
                    first_few(&open.withheld, 3)
                ));
                return self.finished.push(Err(Unreadable { table: open.table.name.clone(), reason }));
            }
            let (table, mut parts) = (open.table.clone(), std::mem::take(&mut open.parts));
            open.unasked = Vec::new();
            parts.sort_unstable_by(|a, b| a.name.cmp(&b.name));
            let lists = table.is_iceberg() || parts.iter().any(|part| self.depth.lists(&table, part));
            if !lists && self.depth.column_names(&table, &parts).is_none() {
                return self.finish(Selection::new(table, parts, open.partition_count, None).into());
            }
            self.ready.push_front(Job::Finish { table, parts, partition_count: open.partition_count });
        }
        self.open.insert(open.table.name.clone(), open);
    }

    fn finish(&mut self, mut captured: Captured) {
        let gaps = self.live.gaps_of(&captured.selection.table.name);
        captured.selection.gaps.extend(gaps);
        self.finished.push(Ok(captured));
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
            _ => self.give_up(&job, &Reason::Failed(error.fault.to_string())),
        }
    }

    fn give_up(&mut self, job: &Job, reason: &Reason) {
        let is_opened = matches!(job, Job::Partitions { .. } | Job::Finish { .. });
        for table in job.tables() {
            // Another batch of an opened table may have failed before this one.
            if !is_opened || self.open.remove(&table).is_some() {
                self.finished.push(Err(Unreadable { table, reason: reason.clone() }));
            }
        }
    }
}
