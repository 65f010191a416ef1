//! Work on all cores.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{LazyLock, Mutex, PoisonError};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::lock;
use super::stack::STACK_BYTES;

/// More items than this for each worker would only hold memory.
const WAITING_FOR_WORKER: usize = 2;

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

/// For work that waits for a server, or that is done while a lock is held: a worker of the pool would take up other
/// work meanwhile, which may want that lock. The results are in the order of the items, and each thread stops at its
/// first failure.
pub fn side_by_side<T: Sync, R: Send, E: Send>(
    threads: usize,
    items: &[T],
    work: impl Fn(&T) -> Result<R, E> + Sync,
) -> Result<Vec<R>, E> {
    let work_off = |share: &[T]| share.iter().map(&work).collect::<Result<Vec<R>, E>>();
    let mut shares = items.chunks(items.len().div_ceil(threads.max(1)).max(1));
    std::thread::scope(|scope| {
        let first = shares.next().unwrap_or_default();
        let others: Vec<_> = shares.map(|share| scope.spawn(|| work_off(share))).collect();
        let mut results = work_off(first)?;
        for thread in others {
            results.extend(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?);
        }
        Ok(results)
    })
}

/// Works on the items that `produce` hands over, while it makes more. The results are in the order of the items.
/// When the workers are behind, the caller takes the item on itself, so only a few are held at a time.
pub fn map_meanwhile<T: Send, R: Send, P>(
    produce: impl FnOnce(&mut dyn FnMut(T)) -> P,
    work: impl Fn(T) -> R + Sync,
) -> (P, Vec<R>) {
    let (results, waiting) = (Mutex::new(Vec::new()), AtomicUsize::new(0));
    let work_off = &|at: usize, item: T| {
        let result = work(item);
        lock(&results).push((at, result));
        waiting.fetch_sub(1, Relaxed);
    };
    let mut count = 0;
    let mut admit = || {
        count += 1;
        (count, waiting.fetch_add(1, Relaxed))
    };
    let produced = match WORKERS.as_ref() {
        Some(workers) => workers.in_place_scope(|scope| {
            produce(&mut |item| match admit() {
                (at, ahead) if ahead < workers.current_num_threads() * WAITING_FOR_WORKER => {
                    scope.spawn(move |_| work_off(at, item))
                }
                (at, _) => work_off(at, item),
            })
        }),
        None => produce(&mut |item| work_off(admit().0, item)),
    };
    let mut results = results.into_inner().unwrap_or_else(PoisonError::into_inner);
    results.sort_by_key(|&(at, _)| at);
    (produced, results.into_iter().map(|(_, result)| result).collect())
}
