//! Hive's own arithmetic for sizes and reducer counts, oddities included. Nothing here is our opinion.

mod by_key;
mod quirks;
mod reducers;
mod scan;
mod scan_columns;
mod scan_request;
mod stats;
pub mod widths;

pub use by_key::{ByKey, ColumnKey, HasKey, Keyed};
pub use reducers::{Reason, Reducers, divide, reducers, shrunk, tied_reducers};
pub use scan::{Believed, believed_scan, bytes_on_disk, figures_used, weighed_scan};
pub use scan_request::{Basis, ScanColumn, ScanRequest};
pub use stats::{ColumnEstimate, Distinct, State, Stats, at_least_one, bytes_of_columns};
