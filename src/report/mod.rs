//! The reports, and their renderings. The types here are the JSON format, so renaming a field breaks users' scripts.

pub mod advise;
pub mod audit;
pub mod describe;
mod hql;
pub mod lint;
mod page;
pub mod settings;
mod shared;

use std::io::{self, Write};

pub use page::{Page, Style};
use serde::Serialize;
pub use shared::{AlsoMended, Context, FindingView, Foreign, Iceberg, TableTotals};

const FORMAT: u32 = 1;

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
struct Versioned<T> {
    /// It rises when a field is removed or changes its meaning.
    format: u32,
    #[serde(flatten)]
    report: T,
}

pub fn write_json(report: &impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer_pretty(&mut *out, &Versioned { format: FORMAT, report })?;
    out.write_all(b"\n")
}

#[cfg(test)]
mod tests;
