//! The column statistics of one table, or of one set of its partitions.
//!
//! What the metastore says of several partitions depends on the columns that are asked for together: one that some
//! partitions lack makes the answer partial, and one that it cannot combine fails the whole call. So an answer stands
//! for fewer columns only where neither happened, or where none of those columns has statistics at all.

use crate::base::hashed::Set;
use crate::catalog::{ColumnSummary, Table};
use crate::source::Result;

/// Columns that nobody has asked for yet are fetched only if that makes the metastore read no more rows than this.
const MOST_ROWS_ON_SPEC: usize = 5000;
/// The same for a table without partitions, whose statistics come with their sketches.
pub const MOST_COLUMNS_ON_SPEC: usize = 200;

/// Takes the columns, and whether to ask for each by itself if they are refused together.
pub type Fetch<'a> = &'a dyn Fn(&[String], bool) -> Result<ColumnSummary>;

#[derive(Default)]
pub struct Summaries {
    answers: Vec<Answer>,
    has_widened: bool,
}

#[derive(Default)]
struct Answer {
    columns: Vec<String>,
    singles_out: bool,
    summary: ColumnSummary,
}

impl Summaries {
    /// In a table without partitions each column stands alone, so only new ones are fetched: the first time
    /// those that are asked for, and then all the others.
    pub fn of_table(&mut self, table: &Table, columns: &[String], fetch: Fetch) -> Result<ColumnSummary> {
        self.answers.resize_with(1, Answer::default);
        let known = &mut self.answers[0];
        let asked: Set<&String> = known.columns.iter().collect();
        if columns.iter().any(|it| !asked.contains(it)) {
            let widens = !known.columns.is_empty() && table.columns.len() <= MOST_COLUMNS_ON_SPEC;
            let others = table.measurable_columns().map(|it| &it.name).filter(|it| widens && !columns.contains(it));
            let new: Vec<String> = columns.iter().chain(others).filter(|it| !asked.contains(it)).cloned().collect();
            known.summary.columns.extend(fetch(&new, false)?.columns);
            known.columns.extend(new);
        }
        Ok(known.narrowed(columns))
    }

    /// Partitions that are asked about a second time will be again, so then all their columns are fetched.
    pub fn combined(
        &mut self,
        table: &Table,
        partitions: usize,
        columns: &[String],
        singles_out: bool,
        fetch: Fetch,
    ) -> Result<ColumnSummary> {
        let is_cheap = partitions * table.columns.len() <= MOST_ROWS_ON_SPEC;
        if let Some(summary) = self.known(columns, singles_out) {
            return Ok(summary);
        }
        if is_cheap && !self.answers.is_empty() && !std::mem::replace(&mut self.has_widened, true) {
            let all: Vec<String> = table.measurable_columns().map(|column| column.name.clone()).collect();
            let measured: Vec<String> = self.ask(&all, false, fetch)?.columns.into_keys().collect();
            if columns.iter().all(|column| measured.contains(column)) {
                self.ask(&measured, false, fetch)?;
            }
        }
        self.ask(columns, singles_out, fetch)
    }

    fn known(&self, columns: &[String], singles_out: bool) -> Option<ColumnSummary> {
        self.answers.iter().find_map(|answer| answer.stands_for(columns, singles_out))
    }

    pub fn ask(&mut self, columns: &[String], singles_out: bool, fetch: Fetch) -> Result<ColumnSummary> {
        if let Some(summary) = self.known(columns, singles_out) {
            return Ok(summary);
        }
        let summary = fetch(columns, singles_out)?;
        self.answers.push(Answer { columns: columns.to_vec(), singles_out, summary: summary.clone() });
        Ok(summary)
    }
}

impl Answer {
    /// What the metastore would say to this question, if this answer shows it.
    fn stands_for(&self, columns: &[String], singles_out: bool) -> Option<ColumnSummary> {
        let ColumnSummary { columns: found, is_partial, refused } = &self.summary;
        if self.columns == columns && self.singles_out == singles_out {
            return Some(self.summary.clone());
        }
        let is_within = !columns.is_empty() && columns.iter().all(|column| self.columns.contains(column));
        let is_alike = !is_partial || columns.iter().all(|column| !found.contains_key(column));
        (is_within && is_alike && refused.is_empty() && !self.singles_out).then(|| self.narrowed(columns))
    }

    fn narrowed(&self, columns: &[String]) -> ColumnSummary {
        let stats = |name: &String| Some((name.clone(), self.summary.columns.get(name)?.clone()));
        let columns = columns.iter().filter_map(stats).collect();
        ColumnSummary { columns, is_partial: self.summary.is_partial, refused: Vec::new() }
    }
}
