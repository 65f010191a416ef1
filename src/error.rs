//! The library's errors.

use std::fmt;

use crate::{lint, session, source};

/// Why a call failed. It prints in the words that the command would use.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The metastore cannot be reached, or turns the login down. Nothing can be read from it now.
    #[error(transparent)]
    Connection(Cause),
    /// One request to the metastore has failed. Another may work.
    #[error(transparent)]
    Metastore(Cause),
    #[error("{cause}")]
    NoSuchTable { database: String, table: String, cause: Cause },
    #[error("{cause}")]
    NoSuchDatabase { database: String, cause: Cause },
    /// Hive would refuse a statement, or it has a placeholder that it cannot be planned without.
    #[error("{cause}")]
    Statement { file: String, line: usize, column: usize, cause: Cause },
    /// A setting has a value that cannot be used.
    #[error(transparent)]
    Setting(Cause),
    /// A file, a snapshot or a paste cannot be read.
    #[error(transparent)]
    Input(Cause),
    /// An option or an argument is wrong.
    #[error(transparent)]
    Request(Cause),
}

/// What went wrong, and what to do next.
#[derive(Debug)]
pub struct Cause(anyhow::Error);

impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for Cause {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source()
    }
}

impl Error {
    pub(crate) fn of(error: anyhow::Error) -> Self {
        let of_source = match error.downcast_ref() {
            Some(session::Error::Source(cause)) => Some(cause),
            Some(session::Error::Statement(at)) => {
                let (file, line, column) = (at.file.clone(), at.position.line, at.position.column);
                return Self::Statement { file, line, column, cause: Cause(error) };
            }
            Some(session::Error::Settings(_)) => return Self::Setting(Cause(error)),
            Some(_) => return Self::Request(Cause(error)),
            None if error.is::<lint::UnknownRule>() => return Self::Request(Cause(error)),
            None => error.downcast_ref(),
        };
        match of_source {
            Some(source::Error::Metastore(it)) if it.fault.is_fatal() => Self::Connection(Cause(error)),
            Some(source::Error::Metastore(_) | source::Error::Unreadable { .. }) => Self::Metastore(Cause(error)),
            Some(source::Error::NoSuchTable { table, .. }) => {
                Self::NoSuchTable { database: table.database.clone(), table: table.name.clone(), cause: Cause(error) }
            }
            Some(source::Error::NoSuchDatabase { database, .. }) => {
                Self::NoSuchDatabase { database: database.clone(), cause: Cause(error) }
            }
            _ => Self::Input(Cause(error)),
        }
    }
}
