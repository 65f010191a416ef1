//! Work on all cores.

use std::sync::LazyLock;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::stack::STACK_BYTES;

static WORKERS: LazyLock<Option<ThreadPool>> =
    LazyLock::new(|| ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().ok());

/// Runs `work` where rayon's workers have room for deep syntax trees.
pub fn in_parallel<T: Send>(work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    Ok(WORKERS.as_ref().ok_or_else(|| std::io::Error::other("no threads could be started"))?.install(work))
}

/// The results are in the order of the items. A single item needs no workers, and none are started for it.
pub fn map_in_parallel<T: Send, R: Send>(items: impl IntoIterator<Item = T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    let items: Vec<T> = items.into_iter().collect();
    match (items.len() > 1).then(|| WORKERS.as_ref()).flatten() {
        // Items differ a hundredfold in their work, so each is handed out by itself.
        Some(workers) => workers.install(|| items.into_par_iter().with_max_len(1).map(&work).collect()),
        None => items.into_iter().map(work).collect(),
    }
}
