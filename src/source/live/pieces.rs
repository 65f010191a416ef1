//! Fetches the pieces of one table from a metastore.

use std::sync::Arc;

use super::job::{Answer, Job};
use super::survey::Survey;
use crate::catalog::{ColumnSummary, Depth, Part, PartReader, Predicate, Table, TableName};
use crate::metastore;
use crate::source::{Captured, Chosen, Error, Live, Pieces, Reason, Result};

fn unreadable(table: &Table, reason: &Reason) -> Error {
    Error::Unreadable { table: table.name.clone(), reason: reason.to_string() }
}

/// It costs just this table, unless the server itself is out of reach.
fn failure(table: &Table, error: metastore::Error) -> Error {
    if error.fault.is_fatal() { error.into() } else { unreadable(table, &Reason::Failed(error.fault.to_string())) }
}

impl Live {
    fn run(&self, table: &Table, mut job: Job) -> Result<Answer> {
        match self.pool.with(|link| job.run(link, &Depth::FIGURES, &self.files)) {
            Ok(Answer::Missing(reason)) => Err(unreadable(table, &reason)),
            Ok(answer) => Ok(answer),
            Err(error) => Err(failure(table, error)),
        }
    }
}

impl Pieces for Live {
    fn connections(&self) -> usize {
        self.pool.size
    }

    fn tables(&self, names: &[TableName]) -> Result<Vec<Arc<Table>>> {
        let Some(TableName { database, .. }) = names.first() else { return Ok(Vec::new()) };
        let names: Vec<String> = names.iter().map(|it| it.name.clone()).collect();
        let definitions = self.pool.with(|link| link.tables(database, &names))?;
        // Whoever needs a table with damaged metadata asks for it again, and gets the error.
        Ok(definitions.into_iter().filter_map(|definition| self.open(definition).ok()).collect())
    }

    fn gaps(&self, table: &Table) -> Result<Vec<String>> {
        Ok(self.gaps_of(&table.name))
    }

    fn partition_names(&self, table: &Arc<Table>) -> Result<Vec<Box<str>>> {
        let Answer::PartitionNames(mut names) = self.run(table, Job::PartitionNames(table.clone()))? else {
            unreachable!("each job has its own kind of answer")
        };
        names.sort();
        names.dedup();
        Ok(names.into_iter().map(String::into_boxed_str).collect())
    }

    fn some_partition_names(&self, table: &Table, filter: &Predicate) -> Result<Option<Vec<Box<str>>>> {
        let names = self.pool.with(|link| link.some_partition_names(table, filter));
        let names = names.map_err(|error| failure(table, error))?;
        Ok(names.map(|names| names.into_iter().map(String::into_boxed_str).collect()))
    }

    fn parts(&self, table: &Arc<Table>, chosen: Chosen, depth: &Depth) -> Result<Vec<Part>> {
        if !table.keeps_partitions() {
            let whole = PartReader::default().whole(table);
            if !depth.lists(table, &whole) {
                return Ok(vec![whole]);
            }
        }
        let limit = if chosen.positions.len() > 1 { self.partition_limit()? } else { None };
        let mut outcome = None;
        let mut sink = |table| {
            outcome = Some(table);
            Ok(())
        };
        Survey::new(self, depth, limit, &mut sink).read_one(table.clone(), chosen)?;
        match outcome {
            Some(Ok(Captured { selection, .. })) => Ok(selection.parts),
            Some(Err(failure)) => Err(unreadable(table, &failure.reason)),
            None => Err(unreadable(table, &Reason::Dropped)),
        }
    }

    fn summary(
        &self,
        table: &Arc<Table>,
        chosen: Chosen,
        columns: &[String],
        singles_out: bool,
    ) -> Result<ColumnSummary> {
        let job = Job::Summary { table: table.clone(), names: chosen.names(), columns: columns.to_vec(), singles_out };
        let Answer::Summary(summary) = self.run(table, job)? else {
            unreachable!("each job has its own kind of answer")
        };
        Ok(summary)
    }
}
