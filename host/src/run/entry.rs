//! What we keep about one item: its verdict, never its object.

use std::{rc::Rc, sync::Arc, time::Duration};

use tokio::time::Instant;

use crate::{
    cluster::observe::Source,
    config::Check,
    model::{Cause, GroupKind, Role, State, Verdict},
    report::{ItemReport, in_seconds, sentences},
};

const MAY_BE_STALE: &str =
    "the result is from before the runner's rollout, and the new pod has yet to overwrite it";

pub struct Entry {
    pub role: Role,
    pub kind: GroupKind,
    pub namespace: String,
    pub name: String,
    pub check: Arc<Check>,
    pub timeout: Duration,
    /// Where to read it again for a diagnosis. A selector has no object.
    pub source: Option<Rc<Source>>,
    pub uid: String,
    pub verdict: Verdict,
    /// The verdict's state as the engine counts it.
    pub state: State,
    pub ready_after: Option<Duration>,
    /// When its latest direct read began.
    pub read_at: Option<Instant>,
    /// Why reads of it go unanswered, while they do.
    pub fault: Option<String>,
    /// A Job that completed stays complete when it is cleaned up.
    pub is_complete_job: bool,
    /// Found by the selector rather than listed.
    pub is_selected: bool,
    /// Its failure was not there at the first read, so it is this release's.
    pub failed_during_run: bool,
    pub is_removed: bool,
    pub tests_message: String,
    pub causes: Vec<Cause>,
}

impl Entry {
    pub fn new(kind: GroupKind, namespace: &str, name: &str, check: Arc<Check>, timeout: Duration) -> Self {
        Self {
            role: check.role(),
            kind,
            namespace: namespace.to_owned(),
            name: name.to_owned(),
            check,
            timeout,
            source: None,
            uid: String::new(),
            verdict: Verdict::pending("not read yet"),
            state: State::Pending,
            ready_after: None,
            read_at: None,
            fault: None,
            is_complete_job: false,
            is_selected: false,
            failed_during_run: false,
            is_removed: false,
            tests_message: String::new(),
            causes: Vec::new(),
        }
    }

    /// Whether its verdict stands once the object is deleted. A selected Job that we saw fail must
    /// not pass by being cleaned up; a listed one then counts as missing, which is no pass either.
    pub fn outlives_its_object(&self) -> bool {
        match self.state {
            State::Ready => self.is_complete_job && self.role == Role::Workload,
            State::Failed => self.is_selected && self.failed_during_run,
            State::Pending => false,
        }
    }

    /// A selector that has found something is represented by what it found.
    pub fn is_shown(&self) -> bool {
        !self.is_removed && (self.role != Role::Selector || self.state != State::Ready)
    }

    pub fn known_reason(&self) -> &str {
        if self.state == self.verdict.state { &self.verdict.reason } else { MAY_BE_STALE }
    }

    pub fn report(&self) -> ItemReport {
        let known = self.known_reason();
        ItemReport {
            role: self.role,
            group: self.kind.group.clone(),
            kind: self.kind.kind.clone(),
            namespace: self.namespace.clone(),
            name: self.name.clone(),
            state: self.state,
            reason: match &self.fault {
                Some(fault) if self.read_at.is_none() => format!("cannot be read: {fault}"),
                Some(fault) => format!("cannot be read: {fault} (last seen: {known})"),
                None => known.to_owned(),
            },
            rule: self.verdict.rule().to_owned(),
            timed_out: false,
            seconds_to_ready: self.ready_after.map(in_seconds),
            causes: self.causes.clone(),
        }
    }

    /// Its part of a failure message. `blamed` is the timeout that it ended the run with, if it did.
    pub fn sentence(&self, blamed: Option<Duration>) -> Option<String> {
        match (&*self.check, self.state) {
            (_, State::Ready) => None,
            (Check::Rules, _) => Some(sentences::workload_not_ready(&self.name)),
            (Check::Path(resource, rule), State::Failed) => {
                let value = rule.failure.as_deref().filter(|_| self.verdict.plugin.is_none());
                Some(sentences::custom_resource_failed(resource, &self.name, value.unwrap_or("failed")))
            }
            (Check::Path(resource, _), State::Pending) => {
                Some(sentences::custom_resource_timed_out(resource, &self.name, blamed?))
            }
            (Check::Tests(_), State::Failed) => Some(sentences::tests_failed(&self.tests_message)),
            (Check::Tests(_), State::Pending) => Some(sentences::tests_timed_out(blamed?)),
        }
    }
}
