//! The errors for a connection that is not even tried.

use crate::session::{Error, Result};

pub fn refuse<T>(message: impl Into<String>) -> Result<T> {
    Err(Error::Request(message.into()))
}

pub fn withhold<T>(what: &str) -> Result<T> {
    refuse(format!(
        "a hivetune.toml that was only found may not say where {what} goes; if you trust it, name it with --config"
    ))
}
