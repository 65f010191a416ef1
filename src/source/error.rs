//! Why a source could not give what was asked.

use crate::base::text::did_you_mean;
use crate::catalog::TableName;
use crate::metastore;

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Metastore(#[from] metastore::Error),
    #[error("there is no table `{table}`{}", or_else(.near, "check the name, and the database (--database)"))]
    NoSuchTable { table: TableName, near: Vec<String> },
    #[error("there is no database `{database}`{}", or_else(.near, "check the name and the source, or give --database"))]
    NoSuchDatabase { database: String, near: Vec<String> },
    #[error("cannot read `{table}`: {reason}")]
    Unreadable { table: TableName, reason: String },
    #[error("{file}: {problem}")]
    Snapshot { file: String, problem: super::snapshot::Problem },
    #[error("{file} {problem}")]
    Paste { file: String, problem: crate::paste::Problem },
    #[error("{action}: {cause}")]
    Io { action: String, cause: std::io::Error },
}

fn or_else(near: &[String], hint: &str) -> String {
    if near.is_empty() { format!("; {hint}") } else { did_you_mean(near) }
}

impl Error {
    pub(super) fn io(action: impl Into<String>) -> impl FnOnce(std::io::Error) -> Self {
        |cause| Error::Io { action: action.into(), cause }
    }
}
