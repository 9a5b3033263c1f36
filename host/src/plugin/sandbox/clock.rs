//! The two time limits of a call. Neither counts time in which the pod was throttled while the
//! plugin had work to do.

use std::{
    future::poll_fn,
    io,
    pin::pin,
    sync::{
        LazyLock, Mutex,
        atomic::{AtomicUsize, Ordering},
    },
    task::Poll,
    thread::{self, JoinHandle},
    time::Duration,
};

use rustix::time::{ClockId, clock_gettime};
use tokio::{
    runtime::Builder,
    time::{Instant, sleep},
};
use wasmtime::Engine;

use super::{Fault, lock};

/// How often running code stops to compare its CPU time with its limit.
const TICK: Duration = Duration::from_millis(20);

static ENGINES: Mutex<Vec<Engine>> = Mutex::new(Vec::new());
static RUNNING_CALLS: AtomicUsize = AtomicUsize::new(0);
static TICKER: LazyLock<io::Result<JoinHandle<()>>> =
    LazyLock::new(|| thread::Builder::new().name("plugin-ticker".into()).spawn(tick));

fn tick() {
    loop {
        while RUNNING_CALLS.load(Ordering::SeqCst) == 0 {
            thread::park();
        }
        thread::sleep(TICK);
        lock(&ENGINES).iter().for_each(Engine::increment_epoch);
    }
}

pub fn register(engine: Engine) {
    lock(&ENGINES).push(engine);
}

/// The CPU time that this thread has used.
pub fn cpu_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap_or_default()
}

/// Runs a call on this thread with the ticker on, and gives up once it has slept for `limit`.
pub fn run<T>(limit: Duration, call: impl Future<Output = wasmtime::Result<T>>) -> Result<T, Fault> {
    let no_timer = |error: &io::Error| Fault::Crash(format!("no timer could start: {error}"));
    let ticker = TICKER.as_ref().map_err(no_timer)?;
    // Serves WASI's sleeps. If calls shared one, a busy plugin would keep another from waking.
    let runtime = Builder::new_current_thread().enable_time().build().map_err(|error| no_timer(&error))?;
    RUNNING_CALLS.fetch_add(1, Ordering::SeqCst);
    ticker.thread().unpark();
    let result = runtime.block_on(limit_sleep(limit, call));
    RUNNING_CALLS.fetch_sub(1, Ordering::SeqCst);
    result.ok_or(Fault::Sleep(limit))?.map_err(Fault::from)
}

/// Unlike a timeout, counts only the time between polls, in which `call` waits for something.
async fn limit_sleep<T>(limit: Duration, call: impl Future<Output = T>) -> Option<T> {
    let (mut call, mut alarm) = (pin!(call), pin!(sleep(limit)));
    let (mut left, mut asleep_since) = (limit, None::<Instant>);
    poll_fn(|context| {
        left = left.saturating_sub(asleep_since.map_or(Duration::ZERO, |since| since.elapsed()));
        if let Poll::Ready(result) = call.as_mut().poll(context) {
            return Poll::Ready(Some(result));
        }
        if left.is_zero() {
            return Poll::Ready(None);
        }
        let now = *asleep_since.insert(Instant::now());
        alarm.as_mut().reset(now + left);
        alarm.as_mut().poll(context).map(|()| None)
    })
    .await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_off_the_cpu_counts_against_neither_limit() {
        let limit = Duration::from_millis(100);
        let before = cpu_time();
        // To the call, a thread that the kernel holds back looks just like this.
        let throttled = async {
            thread::sleep(limit * 3);
            Ok(())
        };
        assert_eq!(run(limit, throttled), Ok(()));
        assert!(cpu_time() - before < limit);
    }

    #[test]
    fn short_sleeps_add_up() {
        let limit = Duration::from_millis(20);
        let naps = async {
            for _ in 0..10_000 {
                sleep(Duration::from_millis(2)).await;
            }
            Ok(())
        };
        assert_eq!(run(limit, naps), Err(Fault::Sleep(limit)));
    }
}
