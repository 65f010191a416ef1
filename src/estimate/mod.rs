//! Hive's own arithmetic for sizes and reducer counts, oddities included. Nothing here is our opinion.

mod by_key;
mod quirks;
mod reducers;
mod scan;
mod scan_columns;
mod stats;
pub mod widths;

pub use by_key::{ByKey, HasKey, Keyed};
pub use reducers::{Reason, Reducers, divide, reducers, shrunk, tied_reducers};
pub use scan::{Basis, Believed, ScanColumn, ScanRequest, believed_scan, bytes_on_disk, figures_used, weighed_scan};
pub use stats::{ColumnEstimate, ColumnKey, Distinct, State, Stats, at_least_one, bytes_of_columns};
