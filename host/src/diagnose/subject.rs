//! An object to explain: which pods are its current ones, and what it says about itself.

use serde_json::Value;

use super::{
    event::{Listener, Topic},
    finding::MAX_MESSAGE,
    text, time,
};
use crate::model::{Cause, CauseCode, Object, kinds};

/// How a pod names the one that made it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    Uid(String),
    ReplicaSetNamed(String),
    DeploymentNamed(String),
}

impl Owner {
    pub fn all_of(pod: &Object) -> Vec<Self> {
        let Some(controller) = controller(pod) else { return Vec::new() };
        let mut owners = vec![Self::Uid(text(&controller["uid"]).into())];
        if controller["kind"] == "ReplicaSet" {
            let name = text(&controller["name"]);
            let suffix = format!("-{}", text(&pod.at("metadata.labels")["pod-template-hash"]));
            owners.push(Self::ReplicaSetNamed(name.into()));
            owners.extend(name.strip_suffix(&suffix).map(|name| Self::DeploymentNamed(name.into())));
        }
        owners
    }
}

pub fn controller(object: &Object) -> Option<&Value> {
    object.list("metadata.ownerReferences").iter().find(|owner| owner["controller"] == true)
}

pub struct Subject<'a> {
    pub object: &'a Object,
    pub kind: &'static str,
    /// The UIDs of its suspects.
    pub pods: Vec<String>,
    /// For events about the object itself.
    pub listener: Option<Listener>,
}

impl<'a> Subject<'a> {
    /// `None` if there is nothing to follow.
    pub fn of(object: &'a Object) -> Option<Self> {
        let known = kinds::of(&object.group_kind())?;
        let is_claim = known.kind == "PersistentVolumeClaim";
        // Until the controller has seen the new spec, the "current" pods are those of the last release.
        let is_unobserved = !matches!(known.kind, "Job" | "Pod")
            && !is_claim
            && object.count("status.observedGeneration") < object.count("metadata.generation");
        if !(known.runs_pods() || is_claim) || is_unobserved || object.is_being_deleted() {
            return None;
        }
        let topic = match is_claim {
            true => is_unbound(object).then_some(Topic::Provisioning),
            false => lacks_pods(known.kind, object).then_some(Topic::Creation { since: None }),
        };
        Some(Self { object, kind: known.kind, pods: Vec::new(), listener: topic.map(Listener::new) })
    }

    pub fn owns_pods(&self) -> bool {
        !matches!(self.kind, "Pod" | "PersistentVolumeClaim")
    }

    /// A label selector for at least all of its pods and ReplicaSets.
    pub fn labels(&self) -> String {
        let labels = self.object.at("spec.selector.matchLabels").as_object().into_iter().flatten();
        labels.map(|(key, value)| format!("{key}={}", text(value))).collect::<Vec<_>>().join(",")
    }

    /// The Deployment controller's own test: equal templates, but for the label that it adds.
    pub fn is_current_replica_set(&self, set: &Object) -> bool {
        let mut template = set.at("spec.template").clone();
        if let Some(labels) = template.pointer_mut("/metadata/labels").and_then(Value::as_object_mut) {
            labels.shift_remove("pod-template-hash");
        }
        template == *self.object.at("spec.template")
    }

    /// The owner of a Deployment's current pods, as far as the Deployment alone can tell.
    pub fn owner_without_replica_sets(&self) -> Option<Owner> {
        let updated = self.object.count("status.updatedReplicas");
        if updated == 0 {
            None
        } else if updated == self.object.count("status.replicas") {
            Some(Owner::DeploymentNamed(self.object.name().into()))
        } else {
            // Such as: ReplicaSet "web-7d4b9" is progressing.
            let name = self.object.condition("Progressing")?.text("message").split('"').nth(1)?;
            Some(Owner::ReplicaSetNamed(name.into()))
        }
    }

    /// Takes note of one of its pods, and says whether that is of the current revision.
    pub fn adopt(&mut self, pod: &Object) -> bool {
        if let Some(Listener { topic: Topic::Creation { since }, .. }) = &mut self.listener {
            *since = time(pod.at("metadata.creationTimestamp")).max(*since);
        }
        let labels = pod.at("metadata.labels");
        match self.kind {
            "StatefulSet" => labels["controller-revision-hash"] == *self.object.at("status.updateRevision"),
            "DaemonSet" => {
                let annotations = self.object.at("metadata.annotations");
                labels["pod-template-generation"] == annotations["deprecated.daemonset.template.generation"]
            }
            _ => true,
        }
    }

    /// What is wrong with the object itself, rather than with one of its pods.
    pub fn own_cause(&self) -> Option<Cause> {
        let Some(failure) = self.object.true_condition("ReplicaFailure") else {
            return Some(self.listener.as_ref()?.finding()?.clone().into_cause());
        };
        // Word for word the rule's reason, or a prefix of it, so that the report sees the repetition.
        let mut message = format!("pods cannot be created: {}", failure.text("message"));
        message.truncate(message.floor_char_boundary(MAX_MESSAGE));
        Some(Cause { code: CauseCode::Refused, message, pods: Vec::new(), pod_count: 0, lasting: false })
    }
}

pub fn is_unbound(claim: &Object) -> bool {
    claim.text("status.phase") != "Bound"
}

/// For the kinds that report a refused pod only in an event.
fn lacks_pods(kind: &str, object: &Object) -> bool {
    let or_one = |path| object.at(path).as_i64().unwrap_or(1);
    match kind {
        "StatefulSet" => object.count("status.replicas") < or_one("spec.replicas"),
        "DaemonSet" => {
            object.count("status.updatedNumberScheduled") < object.count("status.desiredNumberScheduled")
        }
        "Job" => {
            let is_over = ["Complete", "SuccessCriteriaMet", "Failed", "FailureTarget", "Suspended"];
            let left = or_one("spec.completions").saturating_sub(object.count("status.succeeded"));
            object.count("status.active") < left.min(or_one("spec.parallelism"))
                && !is_over.iter().any(|type_| object.true_condition(type_).is_some())
        }
        _ => false,
    }
}
