//! Turns and clocks: observations and the time go in, and the next step comes out.
//!
//! The engine does no I/O and has no clock of its own. Times are measured from the start of the run.
//! No ending rests on a watch event or an old poll: each is confirmed by a *look*, a direct read
//! of every item that begins after the ending fell due.

mod ending;
mod freshness;
#[cfg(test)]
mod simulation;
mod stale_results;
#[cfg(test)]
mod tests;

use std::{
    collections::{BTreeMap, BTreeSet},
    time::Duration,
};

pub use self::ending::Ending;
use self::{freshness::Freshness, stale_results::ResultHistory};
use crate::model::{Role, State, TestsView};

/// To replace an object, a deployer deletes it first. This is how long it gets to create the new one.
const REPLACEMENT_GRACE: Duration = Duration::from_secs(5);

pub type ItemId = usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Timing {
    pub initial_wait: Duration,
    /// From the start of the run.
    pub overall: Option<Duration>,
    pub stable_for: Duration,
    /// How long a cause that will not heal must stand before it ends the run.
    pub fail_fast: Option<Duration>,
    /// How long a look may go unanswered.
    pub read_grace: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Call again at this time, or as soon as anything is observed.
    Wait(Duration),
    /// Read every item afresh, and call again.
    Look,
    Done(Ending),
}

struct Item {
    role: Role,
    timeout: Duration,
    state: State,
    /// When it entered that state.
    since: Duration,
    /// The start of its one more timeout, once it has fallen back.
    second_turn: Option<Duration>,
}

#[derive(Clone, Copy)]
struct Turn {
    id: ItemId,
    started: Duration,
    has_waited: bool,
}

/// Sorts items into the order of their turns.
type Place = (Role, ItemId);

pub struct Engine {
    timing: Timing,
    items: Vec<Item>,
    /// Items that have yet to pass their first turn.
    queue: BTreeSet<Place>,
    unready: BTreeSet<Place>,
    /// Workloads whose failure needs no turn.
    failed: BTreeSet<ItemId>,
    doomed_since: BTreeMap<ItemId, Duration>,
    turn: Option<Turn>,
    /// When the last turn ended, as long as everything has stayed ready since.
    settled: Option<Duration>,
    /// No success before this time.
    held_until: Duration,
    has_opened: bool,
    freshness: Freshness,
    tests: Option<(ItemId, ResultHistory)>,
}

impl Engine {
    pub fn new(timing: Timing) -> Self {
        Self {
            timing,
            items: Vec::new(),
            queue: BTreeSet::new(),
            unready: BTreeSet::new(),
            failed: BTreeSet::new(),
            doomed_since: BTreeMap::new(),
            turn: None,
            settled: None,
            held_until: Duration::ZERO,
            has_opened: false,
            freshness: Freshness::default(),
            tests: None,
        }
    }

    /// Ids count up from 0. An item can be added at any time.
    pub fn add(&mut self, role: Role, timeout: Duration) -> ItemId {
        let id = self.items.len();
        self.items.push(Item {
            role,
            timeout,
            state: State::Pending,
            since: Duration::ZERO,
            second_turn: None,
        });
        self.queue.insert(self.place(id));
        self.unready.insert(self.place(id));
        self.freshness.add(id);
        self.settled = None;
        if role == Role::Tests {
            self.tests = Some((id, ResultHistory::default()));
        }
        id
    }

    /// For an item that no longer belongs to the release.
    pub fn remove(&mut self, id: ItemId, now: Duration) {
        self.observe(id, State::Ready, now);
        self.queue.remove(&self.place(id));
        self.freshness.remove(id);
        self.turn.take_if(|turn| turn.id == id);
        self.held_until = now + REPLACEMENT_GRACE;
    }

    pub fn observe(&mut self, id: ItemId, state: State, now: Duration) {
        let place = self.place(id);
        let item = &mut self.items[id];
        if item.state == state {
            return;
        }
        (item.state, item.since) = (state, now);
        if state == State::Failed && item.role == Role::Workload {
            self.failed.insert(id);
        } else {
            self.failed.remove(&id);
        }
        if state == State::Ready {
            self.unready.remove(&place);
            self.doomed_since.remove(&id);
        } else {
            self.unready.insert(place);
            self.settled = None;
        }
    }

    /// Takes the place of [`Self::observe`] for the tests. There is no view of what we may not read.
    pub fn observe_tests(&mut self, state: State, view: Option<TestsView>, now: Duration) {
        if let Some((id, history)) = &mut self.tests {
            let opens = self.timing.initial_wait;
            let saw_it_happen = now >= opens && self.freshness.is_current(*id, opens);
            match view {
                Some(view) => history.record(state, view, saw_it_happen, now),
                None => history.lose_sight(),
            }
        }
        self.review_tests(now);
    }

    /// What was observed of this item reflects a direct read that began at `read_at`.
    pub fn confirm(&mut self, id: ItemId, read_at: Duration) {
        self.freshness.confirm(id, read_at);
    }

    pub fn set_watched(&mut self, id: ItemId, is_watched: bool) {
        self.freshness.set_watched(id, is_watched);
    }

    /// Whether the item's pods now show a cause that will not heal.
    pub fn set_doomed(&mut self, id: ItemId, is_doomed: bool, now: Duration) {
        if is_doomed && self.items[id].state != State::Ready {
            self.doomed_since.entry(id).or_insert(now);
        } else {
            self.doomed_since.remove(&id);
        }
    }

    /// As observed, except that a test result which may be stale counts as pending.
    pub fn state(&self, id: ItemId) -> State {
        self.items[id].state
    }

    pub fn turn(&self) -> Option<ItemId> {
        self.turn.map(|turn| turn.id)
    }

    /// Whether every item has been read since the latest look began.
    pub fn has_looked(&self) -> bool {
        self.freshness.first_unread().is_none()
    }

    pub fn step(&mut self, now: Duration) -> Step {
        self.review_tests(now);
        if now < self.timing.initial_wait {
            return Step::Wait(self.timing.initial_wait);
        }
        // The first reads are look enough, unless a wait has come after them.
        if !std::mem::replace(&mut self.has_opened, true) && !self.timing.initial_wait.is_zero() {
            self.freshness.open(now);
            return self.look(now);
        }
        self.take_turns(now);
        let (due, ending) = self.next_ending(now);
        let step = if now < due {
            Step::Wait(due)
        } else if ending == Ending::NotStable {
            Step::Done(ending)
        } else {
            match self.freshness.look_since(due) {
                Some(look) => self.conclude(ending, look, now),
                None => self.look(now),
            }
        };
        let trusted = self.tests.as_ref().and_then(|(_, history)| history.trusted_from());
        match (step, trusted.filter(|trusted| *trusted > now)) {
            (Step::Wait(until), Some(trusted)) => Step::Wait(until.min(trusted)),
            _ => step,
        }
    }

    fn look(&mut self, now: Duration) -> Step {
        self.freshness.begin_look(now);
        Step::Look
    }

    fn place(&self, id: ItemId) -> Place {
        // A selector comes after the listed workloads and before those that it finds, as ids do.
        (self.items[id].role.max(Role::Workload), id)
    }

    fn review_tests(&mut self, now: Duration) {
        if let Some((id, history)) = &self.tests {
            self.observe(*id, history.state(now), now);
        }
    }

    fn take_turns(&mut self, now: Duration) {
        while let Some(mut turn) = self.turn.take().or_else(|| self.next_turn(now)) {
            let is_ready = self.items[turn.id].state == State::Ready;
            let is_current = self.freshness.is_trusted(turn.id);
            if !(is_ready && is_current) {
                turn.has_waited |= is_current;
                self.turn = Some(turn);
                return;
            }
            self.queue.remove(&self.place(turn.id));
            if turn.has_waited {
                // What this item did in the meantime may have set off the next one.
                self.freshness.distrust_before(now);
            }
        }
        self.settled.get_or_insert(now);
    }

    fn next_turn(&mut self, now: Duration) -> Option<Turn> {
        if let Some(&(_, id)) = self.queue.first() {
            return Some(Turn { id, started: now, has_waited: false });
        }
        let &(_, id) = self.unready.first()?;
        Some(Turn { id, started: *self.items[id].second_turn.get_or_insert(now), has_waited: false })
    }
}
