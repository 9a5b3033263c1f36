//! What it takes to tell a fresh test result from one that the last release left behind.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TestsView {
    /// A fingerprint of the tests' condition, if there is one.
    pub result: Option<u64>,
    pub in_progress: bool,
    /// Known when the condition is on the runner's own workload.
    pub runner: Option<Runner>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Runner {
    /// A fingerprint that changes with each new spec.
    pub spec: u64,
    pub rolling_out: bool,
    pub has_old_pods: bool,
}
