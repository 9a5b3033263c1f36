//! Carries a plan out: feeds what the cluster shows to the rules and the engine, until it ends.

mod board;
mod entry;
mod explain;
pub mod job;
mod judging;
mod related;
mod selection;
mod updates;
mod waiter;

pub use waiter::{Conclusion, Progress, Waiter};

/// Runs on this thread alone: at a twentieth of a core, more threads would only add memory.
pub fn block_on<T>(future: impl Future<Output = T>) -> std::io::Result<T> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let output = tokio::task::LocalSet::new().block_on(&runtime, future);
    // A plugin may still be compiling, and nobody needs it now.
    runtime.shutdown_background();
    Ok(output)
}
