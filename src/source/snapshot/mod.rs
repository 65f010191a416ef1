//! Snapshots: all that the commands need of a metastore, in one file. `docs/snapshots.md` describes the format.

mod index;
mod keys;
mod lake;
mod lake_files;
mod pieces;
mod read;
mod records;
mod source;
mod write;

pub use read::Snapshot;
pub use write::Writer;

/// The newest format. Every earlier one must stay readable. A snapshot without Iceberg files is written in the first.
pub const FORMAT: u32 = 2;

#[derive(Debug, thiserror::Error)]
pub enum Problem {
    #[error("this is not a hivetune snapshot; make one with `hivetune snapshot DATABASE -o FILE`")]
    Foreign,
    #[error("this file is compressed; unpack it, or pipe it in: `zcat FILE | hivetune ... --snapshot -`")]
    Compressed,
    #[error("this snapshot has format {0}, and this hivetune reads up to format {FORMAT}; upgrade hivetune")]
    Newer(u32),
    #[error("this snapshot is cut off at line {0}; copy it again or take a new one")]
    CutOff(usize),
    #[error("this snapshot is damaged at line {line} ({what}); copy it again or take a new one")]
    Damaged { line: usize, what: String },
}
