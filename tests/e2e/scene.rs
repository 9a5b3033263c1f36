//! What every test starts from, and the verdicts that it can expect.

use std::{
    ops::Deref,
    sync::{
        LazyLock,
        atomic::{AtomicU32, Ordering},
    },
};

use serde_json::Value;
use testbed::{
    Account, Cluster, Namespace, Outcome, Provisioner, Resource, Role, Run, objects, provisioner::REASON,
    relay::Relay, text,
};

pub const IN_PROGRESS: &str = "Computing of cluster state is in progress";
pub const ALL_READY: &str = "All components are in ready status.";
pub const WEB_NOT_READY: &str = "[web] component is not ready.";

/// Longer than any test is patient, so that a run which waits out its timeout fails the test.
pub const FOREVER: &str = "3600";

/// Turns functions of a `Role` into one test for polling and one for watching.
macro_rules! under_both_roles {
    ($($test:ident),+ $(,)?) => {
        mod get_only {
            $(#[test] fn $test() { super::$test(testbed::Role::GetOnly) })+
        }
        mod watching {
            $(#[test] fn $test() { super::$test(testbed::Role::Watching) })+
        }
    };
}

/// A namespace of its own, with a target Job and an account.
pub struct Scene {
    pub account: Account,
    pub target: Resource,
}

impl Deref for Scene {
    type Target = Namespace;

    fn deref(&self) -> &Namespace {
        &self.account.namespace
    }
}

impl Scene {
    /// On the shared server without controllers.
    pub fn new(role: Role) -> Self {
        static CLUSTER: LazyLock<Cluster> = LazyLock::new(Cluster::start);
        Self::on(&CLUSTER, role)
    }

    pub fn with_controllers(role: Role) -> Self {
        static CLUSTER: LazyLock<Cluster> = LazyLock::new(Cluster::with_controllers);
        Self::on(&CLUSTER, role)
    }

    pub fn on(cluster: &Cluster, role: Role) -> Self {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let namespace = cluster.namespace(&format!("scene-{}", COUNT.fetch_add(1, Ordering::Relaxed)));
        Self { target: namespace.create(&objects::target()), account: namespace.account("provisioner", role) }
    }

    /// The Job, with nothing to wait for yet and timeouts that never come.
    pub fn job(&self) -> Provisioner {
        Provisioner::job(&self.account)
            .env("POD_READINESS_TIMEOUT", FOREVER)
            .env("CR_PROCESSING_TIMEOUT", FOREVER)
            .env("INTEGRATION_TESTS_TIMEOUT", FOREVER)
    }

    pub fn monitor(&self, resources: &str) -> Provisioner {
        self.job().env("MONITORED_RESOURCES", resources)
    }

    /// For resources that will not come up.
    pub fn monitor_briefly(&self, resources: &str) -> Provisioner {
        self.monitor(resources).env("POD_READINESS_TIMEOUT", "1")
    }

    pub fn monitor_through(&self, relay: &Relay, resources: &str) -> Provisioner {
        self.monitor(resources).config(&relay.reroute(self.account.config()))
    }

    /// A Deployment with this many of its 3 replicas available.
    pub fn deployment(&self, name: &str, available: i64) -> Resource {
        self.create(&objects::deployment(name, 3)).make_available(available).clone()
    }

    /// A StatefulSet with this many of its 3 replicas available.
    pub fn stateful_set(&self, name: &str, available: i64) -> Resource {
        self.create(&objects::stateful_set(name, 3)).make_available(available).clone()
    }

    pub fn widget(&self, name: &str, status: Value) -> Resource {
        self.create(&objects::custom("Widget", name)).set_status(status).clone()
    }

    /// Waits until the target says `In Progress`.
    #[track_caller]
    pub fn await_start(&self, run: &mut Run) -> Value {
        let written = || self.target.condition(REASON).filter(|condition| condition["type"] == "In Progress");
        run.wait_until("In Progress was written", |_| written().is_some());
        written().expect("the run ended at once")
    }

    /// Checks the exit code and the condition's type and status, and returns its message.
    #[track_caller]
    pub fn verdict(&self, outcome: &Outcome, code: i32, kind: &str) -> String {
        assert_eq!(outcome.code, Some(code), "{outcome}");
        let mut ours = self.target.conditions();
        ours.retain(|condition| condition["reason"] == REASON);
        let [condition] = &ours[..] else { panic!("expected one condition, found {ours:?}\n{outcome}") };
        let status = if kind == "Successful" { "True" } else { "False" };
        assert_eq!((text(&condition["type"]), text(&condition["status"])), (kind, status), "{outcome}");
        text(&condition["message"]).into()
    }

    #[track_caller]
    pub fn expect_success(&self, outcome: &Outcome) {
        assert_eq!(self.verdict(outcome, 0, "Successful"), ALL_READY, "{outcome}");
    }

    /// The sentences must be exact; the details must have these facts, and are returned.
    #[track_caller]
    pub fn expect_failure(&self, outcome: &Outcome, sentences: &str, facts: &[&str]) -> String {
        let message = self.verdict(outcome, 0, "Failed");
        let (found, details) = message.split_once(" Details: ").unwrap_or((&message, ""));
        assert_eq!(found, sentences, "{outcome}");
        assert_has(details, facts);
        details.into()
    }

    /// Both the log and the condition must have these facts.
    #[track_caller]
    pub fn expect_bad_settings(&self, outcome: &Outcome, facts: &[&str]) {
        assert_has(&self.verdict(outcome, 2, "Failed"), facts);
        assert_has(&outcome.to_string(), facts);
    }
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is missing from:\n{text}");
    }
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} should not be in:\n{text}");
}

#[track_caller]
pub fn parse_json(text: &str) -> Value {
    serde_json::from_str(text).unwrap_or_else(|error| panic!("not JSON ({error}):\n{text}"))
}
