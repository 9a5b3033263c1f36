//! When a run is due to end, and whether a look bears that out.

use std::time::Duration;

use super::{Engine, ItemId, REPLACEMENT_GRACE, Step, Turn};
use crate::model::{Role, State};

/// A failure value must stand this long. The original's slow polling gave operators as much.
const FAILURE_GRACE: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Ready,
    Failed(ItemId),
    /// With the timeout that ran out.
    TimedOut(ItemId, Duration),
    /// Its pods show a cause that will not heal.
    Doomed(ItemId),
    /// No read of it was answered, so its state is unknown.
    Unreadable(ItemId),
    /// Everything is ready, but the overall timeout came before it had stayed so for long enough.
    NotStable,
}

impl Ending {
    pub fn culprit(self) -> Option<ItemId> {
        match self {
            Self::Failed(id) | Self::TimedOut(id, _) | Self::Doomed(id) | Self::Unreadable(id) => Some(id),
            Self::Ready | Self::NotStable => None,
        }
    }
}

impl Engine {
    /// How and when the run ends if nothing changes. Of endings already due, the most telling.
    pub(super) fn next_ending(&self, now: Duration) -> (Duration, Ending) {
        let opened = |since: Duration| since.max(self.timing.initial_wait);
        let failed = self.failed.first().map(|&id| (opened(self.items[id].since), Ending::Failed(id)));
        let failed_tests = self.tests.as_ref().and_then(|(id, history)| {
            let since =
                history.failed_before_our_eyes().filter(|_| self.items[*id].state == State::Failed)?;
            Some((since, Ending::Failed(*id)))
        });
        let doomed = self.timing.fail_fast.and_then(|grace| {
            let (&id, &since) = self.doomed_since.iter().min_by_key(|(_, since)| **since)?;
            Some((opened(since) + grace, Ending::Doomed(id)))
        });
        let own = self.turn.map_or_else(|| self.success(now), |turn| self.end_of_turn(turn));
        [failed, failed_tests, doomed]
            .into_iter()
            .flatten()
            .rfold(own, |later, earlier| if earlier.0.max(now) <= later.0.max(now) { earlier } else { later })
    }

    fn success(&self, now: Duration) -> (Duration, Ending) {
        let stable = self.settled.unwrap_or(now) + self.timing.stable_for;
        match self.timing.overall {
            Some(overall) if overall < stable && !self.timing.stable_for.is_zero() => {
                (overall, Ending::NotStable)
            }
            Some(overall) => (stable.max(self.held_until.min(overall + REPLACEMENT_GRACE)), Ending::Ready),
            None => (stable.max(self.held_until), Ending::Ready),
        }
    }

    fn end_of_turn(&self, Turn { id, started, .. }: Turn) -> (Duration, Ending) {
        let item = &self.items[id];
        let mut own = started + item.timeout;
        if let Some((_, history)) = self.tests.as_ref().filter(|(tests, _)| *tests == id) {
            own = history.extend(own);
        }
        let (deadline, timeout) = match self.timing.overall {
            Some(overall) if overall < own => (overall, overall),
            _ => (own, item.timeout),
        };
        if item.state != State::Failed {
            return (deadline, Ending::TimedOut(id, timeout));
        }
        let grace = if item.role == Role::CustomResource { FAILURE_GRACE } else { Duration::ZERO };
        ((item.since.max(started) + grace).min(deadline), Ending::Failed(id))
    }

    /// Ends the run once the look that began at `look` bears the ending out.
    pub(super) fn conclude(&self, ending: Ending, look: Duration, now: Duration) -> Step {
        let (unread, patience) = match ending.culprit() {
            // A ready item can have the turn too, while it waits to be read again.
            Some(id) if !self.freshness.is_read(id) || self.items[id].state == State::Ready => {
                (id, Duration::ZERO)
            }
            Some(_) => return Step::Done(ending),
            None => match self.freshness.first_unread() {
                Some(id) => (id, self.items[id].timeout),
                None => return Step::Done(ending),
            },
        };
        let patient_until = (look + patience).min(self.timing.overall.unwrap_or(Duration::MAX));
        let give_up = patient_until.max(look + self.timing.read_grace);
        if now < give_up { Step::Wait(give_up) } else { Step::Done(Ending::Unreadable(unread)) }
    }
}
