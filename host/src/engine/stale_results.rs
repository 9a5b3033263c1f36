//! Decides when a test result can be believed.
//!
//! The tests' condition survives a rollout of their runner, so until the new pod overwrites it, it
//! is the last release's result.

use std::time::Duration;

use crate::model::{State, TestsView};

/// The time that a new runner pod gets to overwrite the old result.
const OVERWRITE_GRACE: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Rollout {
    #[default]
    NotSeen,
    Underway,
    Ended(Duration),
}

#[derive(Default)]
pub struct ResultHistory {
    last: Option<(State, TestsView)>,
    /// Since the run began, or since the runner last got a new spec.
    has_changed: bool,
    rollout: Rollout,
    failed_before_our_eyes: Option<Duration>,
}

impl ResultHistory {
    /// `saw_it_happen` says that any change since the last call came after the initial wait.
    pub fn record(&mut self, state: State, view: TestsView, saw_it_happen: bool, now: Duration) {
        let last = self.last.replace((state, view)).map(|(_, last)| last);
        let specs = last.and_then(|last| last.runner).zip(view.runner);
        if specs.is_some_and(|(old, new)| old.spec != new.spec) {
            // Whatever came before this spec was the old pod's work.
            (self.has_changed, self.rollout) = (false, Rollout::Underway);
        }
        self.has_changed |= last.is_some_and(|last| last.result != view.result);
        if view.runner.is_some_and(|runner| runner.rolling_out) {
            self.rollout = Rollout::Underway;
        } else if self.rollout == Rollout::Underway {
            self.rollout = Rollout::Ended(now);
        }
        let only_new_pods = view.runner.is_some_and(|runner| !runner.has_old_pods);
        if state != State::Failed || !only_new_pods {
            self.failed_before_our_eyes = None;
        } else if saw_it_happen && last.is_some_and(|last| last.in_progress) {
            self.failed_before_our_eyes = Some(now);
        }
    }

    /// Being refused a read is no change to the result, and neither is being let in again.
    pub fn lose_sight(&mut self) {
        if let Some((state, _)) = &mut self.last {
            *state = State::Pending;
        }
    }

    /// `None` while that cannot be told yet.
    pub fn trusted_from(&self) -> Option<Duration> {
        match self.rollout {
            Rollout::Underway if !self.has_changed => None,
            Rollout::Ended(ended) if !self.has_changed => Some(ended + OVERWRITE_GRACE),
            _ => Some(Duration::ZERO),
        }
    }

    pub fn state(&self, now: Duration) -> State {
        match self.last {
            Some((state, _)) if self.trusted_from().is_some_and(|trusted| trusted <= now) => state,
            _ => State::Pending,
        }
    }

    /// Our own caution must not time out a result that is there.
    pub fn extend(&self, deadline: Duration) -> Duration {
        let has_result = self.last.is_some_and(|(state, _)| state != State::Pending);
        let trusted = self.trusted_from().filter(|_| has_result);
        trusted.map_or(deadline, |trusted| trusted.clamp(deadline, deadline + OVERWRITE_GRACE))
    }

    /// When the current runner's tests went from in progress to failed, if we saw that.
    pub fn failed_before_our_eyes(&self) -> Option<Duration> {
        self.failed_before_our_eyes
    }
}
