//! Rewrites of conditions, which both Calcite and Hive's own passes use.

mod cases;
pub mod casts;
pub mod comparisons;
pub mod inlining;
pub mod simplify;
