//! Hive's settings in layers, each value with its origin.

mod bounds;
mod checks;
mod error;
mod given;
pub mod keys;
mod layers;
pub mod meanings;
pub mod memory;
mod origin;
mod shown;
mod site_file;
mod sourced;
mod statements;
mod tuning;
mod value;
mod whitelist;

pub use bounds::Bounds;
pub use error::Error;
pub use layers::{Setting, Settings};
pub use origin::Origin;
pub use shown::{excerpt_of, shown_value, unknown_in_statement, unknown_in_value};
pub use site_file::{Property, SITE_FILES, read_site_file};
pub use sourced::{Load, Sourced};
pub use statements::Earlier;
pub use tuning::{Tuning, key};
pub use value::Backticks;
pub use whitelist::Whitelist;

#[cfg(test)]
mod tests;
