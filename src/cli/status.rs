//! How a command comes out, also where only some of its tables could be read.

use super::output;
use crate::session::{self, Error};
use crate::source;

/// How a command that ran came out.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Done = 0,
    Findings = 1,
    /// Some of what was asked for could not be read.
    Incomplete = 2,
}

impl Status {
    /// What was not read is never called clean.
    pub(super) fn unless_unread(self, unread: &[String]) -> Self {
        unread.iter().for_each(|it| output::remark(&format!("error: not read: {it}")));
        if unread.is_empty() { self } else { Status::Incomplete }
    }
}

/// Asks about each table. One that is missing does not stop the others, but a failure of the source does.
pub fn each<T>(
    tables: &[String],
    mut ask: impl FnMut(&str) -> session::Result<T>,
) -> session::Result<Vec<session::Result<T>>> {
    let outcome = |table: &String| match ask(table) {
        Err(error @ (Error::Source(source::Error::Metastore(_)) | Error::Settings(_))) => Err(error),
        outcome => Ok(outcome),
    };
    tables.iter().map(outcome).collect()
}

/// Reports what succeeded, if anything did, and then the errors.
pub fn report_all<T>(
    outcomes: Vec<session::Result<T>>,
    report: impl FnOnce(Vec<T>) -> anyhow::Result<()>,
) -> anyhow::Result<Status> {
    let (mut done, mut errors) = (Vec::new(), Vec::new());
    outcomes.into_iter().for_each(|outcome| outcome.map_or_else(|error| errors.push(error), |it| done.push(it)));
    if !done.is_empty() || errors.is_empty() {
        report(done)?;
    }
    let status = if errors.is_empty() { Status::Done } else { Status::Incomplete };
    errors.into_iter().for_each(|error| output::complain(&error.into()));
    Ok(status)
}
