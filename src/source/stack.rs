//! Room for the recursion of parsing and lowering, whichever thread asks.

use super::refusal::{Reading, Refusal};

/// Pages that are not reached cost nothing.
const STACK_BYTES: usize = 256 << 20;

/// A thread of its own also frees syn's table of spans, which only grows while a thread lives.
pub(super) fn with_deep_stack<T: Send>(work: impl FnOnce() -> Reading<T> + Send) -> Reading<T> {
    std::thread::scope(|scope| {
        let working = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let working = working.map_err(|error| Refusal::of_all(format!("cannot read: {error}")))?;
        working.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
