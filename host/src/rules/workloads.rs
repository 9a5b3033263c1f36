//! Kinds that keep a number of pods running.

use super::{common::if_intended, generation::unobserved};
use crate::model::{Object, State, Verdict};

pub fn desired_replicas(object: &Object) -> i64 {
    object.at("spec.replicas").as_i64().unwrap_or(1)
}

/// How far a workload has come, in the terms that all of these kinds share.
struct Counts {
    noun: &'static str,
    desired: i64,
    /// Fewer than `desired` only under a partition.
    to_update: i64,
    existing: i64,
    updated: i64,
    ready: i64,
    available: i64,
    has_min_ready_seconds: bool,
}

impl Counts {
    fn of_replicas(object: &Object) -> Self {
        let desired = desired_replicas(object);
        Self {
            noun: "replicas",
            desired,
            to_update: desired,
            existing: object.count("status.replicas"),
            updated: object.count("status.updatedReplicas"),
            ready: object.count("status.readyReplicas"),
            available: object.count("status.availableReplicas"),
            has_min_ready_seconds: object.count("spec.minReadySeconds") > 0,
        }
    }

    /// What is still missing, or `None` once the counts are complete.
    fn shortfall(&self) -> Option<String> {
        let Self { noun, desired, to_update, existing, updated, ready, available, has_min_ready_seconds } =
            *self;
        let has_old_pods = existing > updated;
        if updated < to_update && (has_old_pods || available >= desired) {
            Some(format!("{updated} of {to_update} {noun} updated"))
        } else if existing > desired && has_old_pods {
            let old = existing.saturating_sub(updated);
            let pods = if old == 1 { "pod" } else { "pods" };
            Some(format!(
                "rollout unfinished, with {available} of {existing} pods available and {old} old {pods} still running"
            ))
        } else if available < desired && ready >= desired && has_min_ready_seconds {
            Some(format!("{available} of {desired} {noun} available; waiting for minReadySeconds"))
        } else if available < desired {
            Some(format!("{available} of {desired} {noun} available"))
        } else if existing != desired || available != desired {
            Some(format!("{existing} {noun} exist, {desired} wanted"))
        } else {
            None
        }
    }

    fn verdict(&self, remarks: impl IntoIterator<Item = String>) -> Verdict {
        match self.shortfall() {
            Some(shortfall) => {
                Verdict::pending(std::iter::once(shortfall).chain(remarks).collect::<Vec<_>>().join(", "))
            }
            None if self.desired == 0 => Verdict::ready("scaled to zero"),
            None => Verdict::ready(format!("{0} of {0} {1} available", self.desired, self.noun)),
        }
    }
}

fn replica_failure(object: &Object) -> Option<String> {
    let failure = object.true_condition("ReplicaFailure")?;
    let verb = if failure.text("reason") == "FailedDelete" { "deleted" } else { "created" };
    Some(format!("pods cannot be {verb}: {}", failure.text("message")))
}

pub fn deployment(object: &Object) -> Verdict {
    let paused = (object.at("spec.paused") == true)
        .then(|| format!("and its rollout is paused until someone resumes it; {}", if_intended("exists")));
    // Not a failure: the rollout goes on, and can still finish.
    let overdue = object
        .condition("Progressing")
        .filter(|condition| condition.text("reason") == "ProgressDeadlineExceeded")
        .map(|_| "past its progress deadline (ProgressDeadlineExceeded)".to_owned());
    let remarks = [overdue, replica_failure(object), paused].into_iter().flatten();
    unobserved(object).unwrap_or_else(|| Counts::of_replicas(object).verdict(remarks))
}

pub fn stateful_set(object: &Object) -> Verdict {
    let mut counts = Counts::of_replicas(object);
    counts.available = counts.available.min(counts.ready);
    if !updates_on_delete(object) {
        let partition = object.count("spec.updateStrategy.rollingUpdate.partition");
        counts.to_update = counts.desired.saturating_sub(partition.max(0));
    }
    let held = (counts.updated < counts.desired)
        .then(|| format!("only {} updated, because of its partition", counts.updated));
    unobserved(object).unwrap_or_else(|| warned(counts.verdict(on_delete_remark(object, &counts)), held))
}

pub fn daemon_set(object: &Object) -> Verdict {
    if let Some(verdict) = unobserved(object) {
        return verdict;
    }
    let desired = object.count("status.desiredNumberScheduled");
    if desired == 0 {
        return Verdict::ready_with_warning("no node matches, so no pod runs");
    }
    let counts = Counts {
        noun: "pods",
        desired,
        to_update: desired,
        existing: desired,
        updated: object.count("status.updatedNumberScheduled"),
        ready: object.count("status.numberReady"),
        available: object.count("status.numberAvailable"),
        has_min_ready_seconds: object.count("spec.minReadySeconds") > 0,
    };
    counts.verdict(on_delete_remark(object, &counts))
}

pub fn replica_set(object: &Object) -> Verdict {
    let mut counts = Counts::of_replicas(object);
    counts.updated = counts.existing;
    // Its status cannot tell a new template from a new scale. An owner, such as a Deployment, only scales it.
    let is_changed =
        object.count("metadata.generation") > 1 && object.list("metadata.ownerReferences").is_empty();
    let doubt = (is_changed && counts.desired > 0).then(|| {
        "its spec has changed, and this kind leaves its pods on the template that they began with".into()
    });
    unobserved(object).unwrap_or_else(|| warned(counts.verdict(replica_failure(object)), doubt))
}

fn warned(verdict: Verdict, warning: Option<String>) -> Verdict {
    match warning.filter(|_| verdict.state == State::Ready) {
        Some(warning) => {
            Verdict { reason: format!("{}; warning: {warning}", verdict.reason), is_warning: true, ..verdict }
        }
        None => verdict,
    }
}

/// Holds a workload that is otherwise `ready` while pods of it are still shutting down.
pub fn terminating(object: &Object, ready: Verdict) -> Verdict {
    match object.at("status.terminatingReplicas").as_i64() {
        Some(..=0) => ready,
        Some(1) => Verdict::pending(format!("{}, but 1 old pod is still terminating", ready.reason)),
        Some(pods) => {
            Verdict::pending(format!("{}, but {pods} old pods are still terminating", ready.reason))
        }
        None => Verdict::ready(format!(
            "{}; warning: this cluster does not count terminating pods (status.terminatingReplicas)",
            ready.reason
        )),
    }
}

fn updates_on_delete(object: &Object) -> bool {
    object.text("spec.updateStrategy.type") == "OnDelete"
}

fn on_delete_remark(object: &Object, counts: &Counts) -> Option<String> {
    (updates_on_delete(object) && counts.updated < counts.existing)
        .then(|| format!("old pods are replaced only when deleted (OnDelete); {}", if_intended("exists")))
}
