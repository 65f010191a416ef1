//! The metastore's client: connections, timeouts, limits, and the choice between old and new calls.

mod calls;
mod client;
mod connection;
mod diagnosis;
mod error;
mod keys;
mod mismatch;
mod traffic;

pub use calls::{ANY_3, BEFORE_2, EARLY_2};
pub use client::{Client, Options, Server};
#[cfg(any(fuzzing, test))]
pub use connection::read as read_reply;
pub use error::{Error, Fault};
pub use mismatch::Mismatch;
pub use traffic::Traffic;
