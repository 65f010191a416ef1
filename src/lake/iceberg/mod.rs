//! Iceberg's files, formats 1 and 2. A table's metadata names a list of manifests, and each manifest names files.

mod avro;
mod manifest;
mod metadata;
mod schema;

pub use manifest::Manifest;
pub use metadata::{Manifests, Metadata};

/// Iceberg aims at manifests of 8 MB.
pub const LARGEST_FILE: u64 = 128 << 20;
/// What one file may unpack to.
const LARGEST_UNPACKED: u64 = 512 << 20;

/// What is wrong with a file, to follow its name. The file may be anything, so none of it is quoted.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("is damaged ({0}); check it with the engine that wrote it, or roll the table back")]
    Damaged(&'static str),
    #[error("is larger than hivetune reads ({0}); rewrite the table's manifests, and expire its old snapshots")]
    TooLarge(&'static str),
    #[error("is packed in a way that hivetune cannot read; have it written with gzip, snappy or zstd")]
    Codec,
    #[error("has format {0}, and hivetune reads formats 1 and 2")]
    Newer(u32),
}

type Result<T> = std::result::Result<T, Problem>;
