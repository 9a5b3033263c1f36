//! A random release: what truly happens to each item, and what the contract promises about it.
//!
//! Times are whole ticks. Nothing here knows how the engine works.

use std::ops::Range;

use fastrand::Rng;

use crate::model::{Role, State};

pub type Tick = u32;
pub const TICKS_A_SECOND: Tick = 2;
pub const READ_GRACE: Tick = 60 * TICKS_A_SECOND;
const FAILURE_GRACE: Tick = 5 * TICKS_A_SECOND;

#[derive(Debug)]
pub struct Life {
    pub role: Role,
    pub timeout: Tick,
    /// Deleted, or re-created and not yet up, is pending.
    changes: Vec<(Tick, State)>,
    /// After its last change it goes up and down for ever, this often.
    flaps: Option<Tick>,
    /// How late its watch events are. `None` if it is polled.
    pub lag: Option<Tick>,
}

#[derive(Debug)]
pub struct History {
    pub initial_wait: Tick,
    /// In the order of their turns.
    pub lives: Vec<Life>,
    pub outages: Vec<Range<Tick>>,
    /// Whether watches also send events out of order.
    pub replays: bool,
}

impl Life {
    fn random(rng: &mut Rng, role: Role, clock: &mut Tick) -> Self {
        let timeout = rng.u32(0..60);
        let mut changes = vec![(0, [State::Ready, State::Pending, State::Failed][rng.usize(..3)])];
        // Mostly the shape of a real upgrade, with its end close to the deadline; sometimes noise.
        changes.push((rng.u32(0..=(*clock).min(10)), State::Pending));
        *clock += rng.u32(0..=timeout + 3);
        changes.push((*clock, State::Ready));
        for _ in 0..[0, 0, 0, 1, 4][rng.usize(..5)] {
            let (at, state) = (rng.u32(0..*clock + 40), [State::Pending, State::Failed][rng.usize(..2)]);
            changes.push((at, state));
            changes.extend((rng.u8(..4) > 0).then(|| (at + rng.u32(1..14), State::Ready)));
        }
        changes.sort_by_key(|(at, _)| *at);
        let flaps = (rng.u8(..12) == 0).then(|| rng.u32(1..8));
        Self { role, timeout, changes, flaps, lag: rng.bool().then(|| rng.u32(0..10)) }
    }

    fn last_change(&self) -> Tick {
        self.changes[self.changes.len() - 1].0
    }

    pub fn at(&self, tick: Tick) -> State {
        match self.flaps.zip(tick.checked_sub(self.last_change())) {
            Some((period, since)) if (since / period) % 2 == 1 => State::Pending,
            _ => self.changes.iter().rfind(|(at, _)| *at <= tick).map_or(State::Pending, |(_, state)| *state),
        }
    }

    /// The first tick from `opens` at which it is ready, if it then stays so.
    fn comes_up_for_good(&self, opens: Tick) -> Option<Tick> {
        let end = self.last_change().max(opens);
        let up = (opens..=end).find(|tick| self.at(*tick) == State::Ready)?;
        (self.flaps.is_none() && (up..=end).all(|tick| self.at(tick) == State::Ready)).then_some(up)
    }
}

impl History {
    pub fn random(rng: &mut Rng) -> Self {
        let initial_wait = [0, rng.u32(1..30)][rng.usize(..2)];
        let mut roles = vec![Role::Workload; rng.usize(1..4)];
        roles.extend(vec![Role::CustomResource; rng.usize(0..3)]);
        roles.extend(rng.bool().then_some(Role::Tests));
        let mut clock = initial_wait;
        let lives = roles.into_iter().map(|role| Life::random(rng, role, &mut clock)).collect();
        let outages = (0..rng.u8(..3)).map(|_| {
            let start = rng.u32(0..clock + 10);
            start..start + if rng.u8(..20) == 0 { 10_000 } else { rng.u32(1..READ_GRACE / 3) }
        });
        Self { initial_wait, lives, outages: outages.collect(), replays: rng.u8(..4) == 0 }
    }

    pub fn is_down(&self, tick: Tick) -> bool {
        self.outages.iter().any(|outage| outage.contains(&tick))
    }

    /// Whether every item came up within its turn and stayed up, with no failure that counts.
    pub fn is_healthy(&self) -> bool {
        let mut turn = self.initial_wait;
        for life in &self.lives {
            let Some(up) = life.comes_up_for_good(self.initial_wait) else { return false };
            let counts_from = if life.role == Role::Workload { self.initial_wait } else { turn };
            let failures: Vec<_> = (counts_from..up).filter(|tick| life.at(*tick) == State::Failed).collect();
            let allowed = if life.role == Role::CustomResource { FAILURE_GRACE } else { 0 };
            if up > turn + life.timeout || failures.last().is_some_and(|last| last - failures[0] >= allowed) {
                return false;
            }
            turn = turn.max(up);
        }
        self.outages.iter().all(|outage| outage.len() < READ_GRACE as usize)
    }

    /// Each item's timeout, once more for any that can fall back, and the time that reads take.
    pub fn latest_end(&self, slowest_read: Tick) -> Tick {
        let turns = |life: &Life| {
            let never_falls_back = life.comes_up_for_good(0).is_some();
            (life.timeout + 3 * slowest_read) * if never_falls_back { 1 } else { 2 }
        };
        let outages = self.outages.iter().map(|outage| (outage.len() as Tick).min(READ_GRACE));
        self.initial_wait + self.lives.iter().map(turns).chain(outages).sum::<Tick>() + slowest_read
    }
}
