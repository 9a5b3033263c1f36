//! The state of every item. Each change goes through here, to the engine and to the log.

use std::time::Duration;

use tokio::time::Instant;

use super::entry::Entry;
use crate::{
    cluster::Fault,
    engine::{Ending, Engine, ItemId, Step, Timing},
    model::{Cause, Object, Role, State, TestsView, Verdict},
    report::{Findings, ItemReport, sentences},
    text::{seconds, shorten},
};

/// Reasons quote the cluster's own messages, which have no limit.
const MAX_REASON: usize = 2048;

pub struct Board {
    pub entries: Vec<Entry>,
    pub engine: Engine,
    pub namespace: String,
    pub logs_changes: bool,
    timing: Timing,
    started: Instant,
    tests: Option<ItemId>,
    /// How many entries have a fault, so that an outage is one log line and not a thousand.
    faults: usize,
    /// The item that ended the run keeps the state that it ended it with.
    frozen: Option<ItemId>,
}

impl Board {
    pub fn new(timing: Timing, namespace: String, started: Instant) -> Self {
        let engine = Engine::new(timing);
        Self {
            entries: Vec::new(),
            engine,
            namespace,
            logs_changes: true,
            timing,
            started,
            tests: None,
            faults: 0,
            frozen: None,
        }
    }

    pub fn add(&mut self, entry: Entry) -> ItemId {
        let id = self.engine.add(entry.role, entry.timeout);
        if entry.role == Role::Tests {
            self.tests = Some(id);
        }
        self.entries.push(entry);
        id
    }

    pub fn remove(&mut self, id: ItemId, at: Instant) {
        if self.frozen != Some(id) {
            self.set_fault(id, None);
            self.entries[id].is_removed = true;
            self.engine.remove(id, at - self.started);
            if self.logs_changes {
                tracing::info!(
                    "{} no longer matches the selector",
                    self.entries[id].report().title(&self.namespace)
                );
            }
        }
    }

    /// Notes who the object is. Returns false if it needs no judging.
    pub fn meet(&mut self, id: ItemId, object: &Object, at: Instant) -> bool {
        let is_same = self.entries[id].uid == object.uid();
        if self.frozen == Some(id)
            || (is_same && object.is_being_deleted() && self.entries[id].outlives_its_object())
        {
            return false;
        }
        let entry = &mut self.entries[id];
        entry.kind = object.group_kind();
        entry.is_complete_job = entry.kind.group == "batch" && object.true_condition("Complete").is_some();
        if !is_same {
            object.namespace().clone_into(&mut entry.namespace);
            let is_replacement = !std::mem::replace(&mut entry.uid, object.uid().to_owned()).is_empty();
            if is_replacement && entry.state != State::Pending {
                self.record(id, Verdict::pending("replaced by a new object"), at);
            }
        }
        true
    }

    pub fn record(&mut self, id: ItemId, verdict: Verdict, at: Instant) {
        self.record_with_view(id, verdict, None, at);
    }

    /// The view matters only for the tests.
    pub fn record_with_view(
        &mut self,
        id: ItemId,
        mut verdict: Verdict,
        view: Option<TestsView>,
        at: Instant,
    ) {
        if self.frozen == Some(id) {
            return;
        }
        if self.tests == Some(id) {
            self.engine.observe_tests(verdict.state, view, at - self.started);
        } else {
            self.engine.observe(id, verdict.state, at - self.started);
        }
        verdict.reason = shorten(&verdict.reason, MAX_REASON).into_owned();
        let old = std::mem::replace(&mut self.entries[id].verdict, verdict);
        self.show(id, old.reason != self.entries[id].verdict.reason, at);
    }

    /// Brings the entry into line with the engine, and logs it if it has changed.
    fn show(&mut self, id: ItemId, has_new_reason: bool, at: Instant) {
        let (entry, state) = (&mut self.entries[id], self.engine.state(id));
        if entry.state != state {
            entry.state = state;
            entry.ready_after = (state == State::Ready).then(|| at - self.started);
            entry.failed_during_run = state == State::Failed && entry.read_at.is_some();
            entry.causes.clear();
        } else if !has_new_reason {
            return;
        }
        if self.logs_changes {
            let item = ItemReport { reason: entry.known_reason().to_owned(), ..entry.report() };
            let line = format!("{} is {state}: {}", item.title(&self.namespace), item.attributed_reason());
            let (kind, name, reason) = (item.kind.as_str(), item.name.as_str(), item.reason.as_str());
            if state == State::Failed || reason.starts_with("warning") {
                tracing::warn!(kind, name, %state, reason, "{line}");
            } else {
                tracing::info!(kind, name, %state, reason, "{line}");
            }
        }
    }

    /// The entry's verdict reflects reads that began at `read_at` or later.
    pub fn confirm(&mut self, id: ItemId, read_at: Instant) {
        self.engine.confirm(id, read_at - self.started);
    }

    pub fn set_fault(&mut self, id: ItemId, fault: Option<&Fault>) {
        let had_fault = std::mem::replace(&mut self.entries[id].fault, fault.map(Fault::to_string)).is_some();
        match fault {
            Some(fault) if !had_fault => {
                self.faults += 1;
                if self.faults == 1 {
                    tracing::warn!("{fault}; trying again");
                }
            }
            None if had_fault => {
                self.faults -= 1;
                if self.faults == 0 {
                    tracing::info!("the API server is answering again");
                }
            }
            _ => {}
        }
    }

    pub fn set_causes(&mut self, id: ItemId, causes: Vec<Cause>) {
        if self.entries[id].state != State::Ready {
            self.engine.set_doomed(id, causes.iter().any(|cause| cause.lasting), self.started.elapsed());
            self.entries[id].causes = causes;
        }
    }

    pub fn step(&mut self) -> Step {
        let now = Instant::now();
        let step = self.engine.step(now - self.started);
        if let Some(tests) = self.tests {
            self.show(tests, false, now);
        }
        if let Step::Done(ending) = step {
            self.frozen = ending.culprit();
        }
        step
    }

    pub fn instant(&self, since_start: Duration) -> Instant {
        self.started + since_start
    }

    /// The ids of the items to show, in the order of their turns.
    pub fn shown(&self) -> Vec<ItemId> {
        let mut ids: Vec<_> = (0..self.entries.len()).filter(|&id| self.entries[id].is_shown()).collect();
        ids.sort_by_key(|&id| self.entries[id].role.max(Role::Workload));
        ids
    }

    pub fn findings(&mut self, ending: Ending, mut notes: Vec<String>) -> Findings {
        let blamed = match ending {
            Ending::TimedOut(id, timeout) => Some((id, timeout)),
            Ending::Unreadable(id) => {
                let entry = &mut self.entries[id];
                entry.fault.get_or_insert_with(|| "no answer came in time".into());
                (entry.state, entry.verdict.state, entry.ready_after) =
                    (State::Pending, State::Pending, None);
                Some((id, entry.timeout))
            }
            Ending::Doomed(id) => {
                let grace = self.timing.fail_fast.unwrap_or_default();
                let title = self.entries[id].report().title(&self.namespace);
                notes.insert(
                    0,
                    format!("The wait ended early: the cause for {title} stood for {} s.", seconds(grace)),
                );
                Some((id, grace))
            }
            Ending::Ready | Ending::Failed(_) | Ending::NotStable => None,
        };
        let is_out_of_time =
            matches!(ending, Ending::TimedOut(_, timeout) if Some(timeout) == self.timing.overall);
        let (mut items, mut failure) = (Vec::new(), Vec::new());
        for id in self.shown() {
            let blamed = blamed.filter(|(culprit, _)| *culprit == id).map(|(_, timeout)| timeout);
            let timed_out = (blamed.is_some() && !matches!(ending, Ending::Doomed(_)))
                || (is_out_of_time && self.entries[id].state == State::Pending);
            items.push(ItemReport { timed_out, ..self.entries[id].report() });
            failure.extend(self.entries[id].sentence(blamed));
        }
        if ending == Ending::NotStable {
            failure.push(sentences::not_stable(self.timing.stable_for));
        }
        let failure = (ending != Ending::Ready).then_some(failure);
        Findings { namespace: self.namespace.clone(), elapsed: self.started.elapsed(), items, failure, notes }
    }
}
