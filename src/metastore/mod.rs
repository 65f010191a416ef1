//! The metastore's client: connections, timeouts, limits, and the choice between old and new calls.

mod calls;
mod client;
mod error;
mod traffic;

pub use client::{Client, Options, Server};
pub use error::{Error, Fault};
