//! What a run waits for, and for how long. The Job and `wait` both come down to this.

use std::time::Duration;

use crate::{
    engine::Timing,
    model::{KindRef, LabelSelector, Resource, Role},
    plugin::Sources,
    rules::{PathRule, TestsRule},
};

#[derive(Clone)]
pub struct Plan {
    /// In the order of their turns.
    pub items: Vec<Item>,
    pub selection: Option<Selection>,
    pub timing: Timing,
    /// Whether a custom resource's `observedGeneration` can be trusted.
    pub check_generation: bool,
    /// How many of a failing container's last log lines to show.
    pub log_lines: u32,
    pub plugins: Sources,
}

impl Plan {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty() && self.selection.is_none()
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub kind: KindRef,
    /// `None` for the run's own.
    pub namespace: Option<String>,
    pub name: String,
    pub check: Check,
    pub timeout: Duration,
}

impl Item {
    /// Real charts grant get on the `/status` of workloads and of the tests' object, but on a custom resource itself.
    pub fn is_read_by_status(&self) -> bool {
        match self.check {
            Check::Rules => self.kind.runs_pods(),
            Check::Path(..) => false,
            Check::Tests(_) => true,
        }
    }
}

#[derive(Clone, Debug)]
pub enum Check {
    /// The rule for its kind, and the plugins.
    Rules,
    Path(Resource, PathRule),
    Tests(TestsRule),
}

impl Check {
    pub fn role(&self) -> Role {
        match self {
            Self::Rules => Role::Workload,
            Self::Path(..) => Role::CustomResource,
            Self::Tests(_) => Role::Tests,
        }
    }
}

/// Every object of these kinds that has these labels.
#[derive(Clone, Debug)]
pub struct Selection {
    pub labels: LabelSelector,
    pub kinds: Vec<KindRef>,
    /// For each object, and for the first to appear.
    pub timeout: Duration,
    /// The target's name, if it is a Job. That Job cannot end before we do.
    pub own_job: Option<String>,
}

impl Selection {
    pub const DEFAULT_KINDS: &str = "Deployment,StatefulSet,DaemonSet,Job";
}
