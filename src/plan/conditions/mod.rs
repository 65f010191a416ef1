//! Rewrites of conditions, which both Calcite and Hive's own passes use.

mod cases;
pub mod casts;
pub mod comparisons;
pub mod inlining;
pub mod simplify;

/// The searches for repeated terms take quadratic time, and a list this long is past guessing anyway.
pub const MOST_TERMS_COMPARED: usize = 300;
