//! Which keys have a say in the reducer counts, on each engine and release.

use crate::base::Engine;
use crate::settings::keys::declared;
use crate::settings::{Tuning, key};

/// The name of `mapreduce.job.reduces` that HiveServer2's stock whitelist allows.
pub const FIXED_COUNT: &str = "mapred.reduce.tasks";

/// The keys that decide an engine's reducer counts.
pub fn keys(tuning: &Tuning) -> Vec<&'static str> {
    let mut keys = vec![FIXED_COUNT, key::MAX_REDUCERS, key::BYTES_PER_REDUCER];
    if tuning.engine == Engine::Tez {
        keys.extend([key::AUTO_PARALLELISM, key::MIN_FACTOR, key::MAX_FACTOR]);
        if has_threshold(tuning) {
            keys.push(key::AUTO_THRESHOLD);
        }
    }
    keys
}

/// Whether a floor below one reducer can be allowed, which keeps merging on however small Hive's estimate gets.
pub fn has_threshold(tuning: &Tuning) -> bool {
    declared(tuning.release, key::AUTO_THRESHOLD).is_some()
}
