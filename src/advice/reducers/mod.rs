//! The reducer settings: how well a count fits a shuffle, and the sets that would fit better.

mod candidates;
mod engine_keys;
mod fit;
mod ranking;
mod reasons;

pub use fit::{BAND, Fit, LARGEST_CUT, Load, Outcome};
pub use ranking::ranked;
pub use reasons::explain;

use super::change::Change;
use crate::settings::Tuning;
use engine_keys::keys;

/// Their reasons come from `explain`, once the search has ended.
pub fn changes(from: &Tuning, to: &Tuning) -> Vec<Change> {
    let changed = keys(from).into_iter().filter(|key| from.text(key) != to.text(key));
    changed.filter_map(|key| Some(Change::new(key, to.text(key)?, ""))).collect()
}

#[cfg(test)]
mod tests;
