//! Hive's settings in layers, each value with its origin.

mod error;
pub mod keys;
mod layers;
mod site_file;
mod tuning;
mod value;

pub use error::Error;
pub use layers::{Origin, Setting, Settings};
pub use site_file::{SITE_FILES, read_site_file};
pub use tuning::{Tuning, key};

#[cfg(test)]
mod tests;
