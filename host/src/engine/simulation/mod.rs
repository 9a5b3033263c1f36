//! Runs the engine through random histories, and holds it to the two promises of `docs/rules.md`.
//!
//! `SIMULATED_HISTORIES` sets how many; `make simulate` runs a million.

mod history;

use std::time::Duration;

use fastrand::Rng;

use self::history::{History, READ_GRACE, TICKS_A_SECOND, Tick};
use super::{Ending, Engine, ItemId, Step, Timing};
use crate::{
    cluster::observe::is_older,
    model::{Role, State, TestsView},
};

const SLOWEST_READ: Tick = 3;

fn time(tick: Tick) -> Duration {
    Duration::from_secs(tick.into()) / TICKS_A_SECOND
}

/// Stands in for the observer: reads that take time, watches that lag, and outages.
struct Run<'a> {
    history: &'a History,
    rng: Rng,
    engine: Engine,
    /// When each item's next direct read happens.
    read_due: Vec<Option<Tick>>,
    last_read: Vec<Option<Tick>>,
    last_look: Option<Tick>,
    /// The resource version last told for each item, which here is the tick that it is from.
    versions: Vec<String>,
}

impl<'a> Run<'a> {
    fn new(history: &'a History, rng: Rng) -> Self {
        let timing = Timing {
            initial_wait: time(history.initial_wait),
            read_grace: time(READ_GRACE),
            ..Timing::default()
        };
        let mut engine = Engine::new(timing);
        for life in &history.lives {
            engine.add(life.role, time(life.timeout));
        }
        let count = history.lives.len();
        Self {
            history,
            rng,
            engine,
            read_due: vec![Some(0); count],
            last_read: vec![None; count],
            last_look: None,
            versions: vec![String::new(); count],
        }
    }

    fn until_done(&mut self, limit: Tick) -> Option<(Tick, Ending)> {
        let mut ids: Vec<_> = (0..self.history.lives.len()).collect();
        for now in 0..=limit {
            self.rng.shuffle(&mut ids);
            for &id in &ids {
                self.deliver(id, now);
                loop {
                    match self.engine.step(time(now)) {
                        Step::Done(ending) => return Some((now, ending)),
                        Step::Wait(_) => break,
                        Step::Look => {
                            self.last_look = Some(now);
                            self.read_due.fill_with(|| Some(now + self.rng.u32(0..SLOWEST_READ)));
                        }
                    }
                }
            }
        }
        None
    }

    fn deliver(&mut self, id: ItemId, now: Tick) {
        let life = &self.history.lives[id];
        let is_polled = life.lag.is_none() && (self.engine.turn() == Some(id) || self.rng.u8(..12) == 0);
        if self.history.is_down(now) {
            self.engine.set_watched(id, false);
            self.read_due[id].get_or_insert(now);
        } else if self.read_due[id].map_or(is_polled, |due| due <= now) {
            (self.read_due[id], self.last_read[id]) = (None, Some(now));
            self.tell(id, now, now);
            self.engine.confirm(id, time(now));
            self.engine.set_watched(id, life.lag.is_some());
        } else if let (Some(lag), None) = (life.lag, self.read_due[id]) {
            let is_replay = self.history.replays && self.rng.u8(..10) == 0;
            let as_of = if is_replay { self.rng.u32(0..=now) } else { now.saturating_sub(lag) };
            if !is_older(&as_of.to_string(), &self.versions[id]) {
                self.tell(id, as_of, now);
            }
        }
    }

    fn tell(&mut self, id: ItemId, as_of: Tick, now: Tick) {
        let state = self.history.lives[id].at(as_of);
        self.versions[id] = as_of.to_string();
        if self.history.lives[id].role == Role::Tests {
            let view =
                TestsView { result: Some(state as u64), in_progress: state == State::Pending, runner: None };
            self.engine.observe_tests(state, Some(view), time(now));
        } else {
            self.engine.observe(id, state, time(now));
        }
    }

    fn was_all_ready_at_the_last_look(&self) -> bool {
        let look = self.last_look.filter(|look| *look >= self.history.initial_wait);
        self.history.lives.iter().zip(&self.last_read).all(|(life, read)| {
            read.zip(look).is_some_and(|(read, look)| read >= look && life.at(read) == State::Ready)
        })
    }
}

#[test]
fn random_histories_keep_the_promises() {
    let count: u64 = std::env::var("SIMULATED_HISTORIES").map_or(5_000, |count| count.parse().unwrap());
    let (mut healthy, mut failed) = (0, 0);
    for seed in 0..count {
        let mut rng = Rng::with_seed(seed);
        let history = History::random(&mut rng);
        let mut run = Run::new(&history, rng);
        let Some((end, ending)) = run.until_done(history.latest_end(SLOWEST_READ)) else {
            panic!("seed {seed} outlasted its timeouts: {history:?}");
        };
        let context = || format!("seed {seed} ended at tick {end} with {ending:?}: {history:?}");
        assert!(end >= history.initial_wait, "too early; {}", context());
        assert!(
            ending != Ending::Ready || run.was_all_ready_at_the_last_look(),
            "false success; {}",
            context()
        );
        assert!(ending == Ending::Ready || !history.is_healthy(), "false failure; {}", context());
        healthy += u64::from(history.is_healthy());
        failed += u64::from(ending != Ending::Ready);
    }
    assert!(
        healthy > count / 20 && failed > count / 20,
        "too few to prove anything: {healthy} healthy, {failed} failed"
    );
}
