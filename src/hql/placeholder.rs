//! A value that the caller of a script fills in, and that we were not given.
//!
//! Whatever the user's file calls it, the HiveQL that we plan has it in Hive's own form, `${NAME}`. A date that is
//! known to lie some days from the day of the run is `${NAME@DAYS}`, such as `${ds@-7}`.

use std::fmt;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placeholder {
    /// As `--var` takes it. It holds no blank, brace, quote or `@`.
    pub name: String,
    /// For a date, how many days it lies after the day for which the job runs.
    pub days: Option<i32>,
}

impl fmt::Display for Placeholder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.days {
            Some(days) => write!(f, "${{{}@{days}}}", self.name),
            None => write!(f, "${{{}}}", self.name),
        }
    }
}
