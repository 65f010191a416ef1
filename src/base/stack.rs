//! Room to walk deep syntax trees.

/// The parser's limit on nesting fits in this many times over, even in a debug build. Untouched pages cost nothing.
pub(super) const STACK_BYTES: usize = 128 << 20;

/// Runs `work` on a stack of known size, whatever the caller's is.
pub fn with_deep_stack<T: Send>(work: impl FnOnce() -> T + Send) -> std::io::Result<T> {
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work)?;
        Ok(worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    })
}
