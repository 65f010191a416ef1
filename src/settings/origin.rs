//! The origin that each value carries, for messages and reports.

use std::fmt;
use std::sync::Arc;

/// Where a value came from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Default,
    /// Nothing set the key, and Hive's default is unlikely to be in use.
    Assumed,
    Metastore,
    File {
        name: Arc<str>,
        line: usize,
    },
    Flag(&'static str),
    /// A value of our own, while we try it.
    Advised,
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Origin::Default => f.write_str("default"),
            Origin::Assumed => f.write_str("assumed"),
            Origin::Metastore => f.write_str("metastore"),
            Origin::File { name, line } => write!(f, "{name} line {line}"),
            Origin::Flag(flag) => f.write_str(flag),
            Origin::Advised => f.write_str("advised"),
        }
    }
}
