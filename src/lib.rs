//! hivetune says how many reducers Apache Hive will start and why, and recommends better settings.
//!
//! `docs/architecture.md` has the map of the code.

mod advice;
mod base;
mod catalog;
mod cli;
mod estimate;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod hql;
mod lint;
mod metastore;
mod paste;
mod plan;
mod report;
mod rules;
mod session;
mod settings;
mod source;
mod thrift;
mod transport;

pub use cli::main;
