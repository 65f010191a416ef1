//! The reducer settings: how well a count fits a shuffle, and the search for a better set.

mod candidates;
mod fit;
mod reasons;
mod search;

pub use fit::{Fit, Load, Outcome};
pub use reasons::explain;
pub use search::best;

use crate::base::Engine;
use crate::settings::key;

/// The name of `mapreduce.job.reduces` that HiveServer2's stock whitelist allows.
const FIXED_COUNT: &str = "mapred.reduce.tasks";

/// The keys that decide an engine's reducer counts.
pub fn keys(engine: Engine) -> &'static [&'static str] {
    let all = &[
        FIXED_COUNT,
        key::MAX_REDUCERS,
        key::BYTES_PER_REDUCER,
        key::AUTO_PARALLELISM,
        key::MIN_FACTOR,
        key::MAX_FACTOR,
    ];
    if engine == Engine::Tez { all } else { &all[..3] }
}

#[cfg(test)]
mod tests;
