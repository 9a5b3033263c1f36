//! Picks the rule for a built-in kind.

use super::{Context, Outcome, Rule, jobs, other_kinds, workloads};
use crate::model::{GroupKind, Object, Verdict, kinds};

/// Built-in kinds with nothing to wait for that are too rare, or too new, to have a fixed version.
const RARE: [(&str, &str); 9] = [
    ("admissionregistration.k8s.io", "MutatingAdmissionPolicy"),
    ("admissionregistration.k8s.io", "MutatingAdmissionPolicyBinding"),
    ("apps", "ControllerRevision"),
    ("flowcontrol.apiserver.k8s.io", "FlowSchema"),
    ("flowcontrol.apiserver.k8s.io", "PriorityLevelConfiguration"),
    ("resource.k8s.io", "DeviceClass"),
    ("resource.k8s.io", "ResourceClaimTemplate"),
    ("storage.k8s.io", "CSIStorageCapacity"),
    ("storage.k8s.io", "VolumeAttributesClass"),
];

pub struct BuiltIn;

impl Rule for BuiltIn {
    fn covers(&self, kind: &GroupKind) -> bool {
        kinds::of(kind).is_some() || RARE.contains(&(&kind.group, &kind.kind))
    }

    fn evaluate(&self, object: &Object, context: &Context<'_>) -> Outcome {
        let kind = object.group_kind();
        if !self.covers(&kind) {
            return Outcome::Abstain;
        }
        if let Some(verdict) = mistyped_count(object) {
            return Outcome::Decided(verdict);
        }
        Outcome::Decided(match kind.kind.as_str() {
            "Deployment" => workloads::deployment(object),
            "StatefulSet" => workloads::stateful_set(object),
            "DaemonSet" => workloads::daemon_set(object),
            "ReplicaSet" | "ReplicationController" => workloads::replica_set(object),
            "Job" => jobs::job(object, context.started),
            "Pod" => jobs::pod(object, context.started),
            "PersistentVolumeClaim" => other_kinds::claim(object),
            "PersistentVolume" => other_kinds::volume(object),
            "Service" => other_kinds::service(object),
            "Ingress" => other_kinds::address(object),
            "PodDisruptionBudget" => other_kinds::disruption_budget(object),
            "CustomResourceDefinition" => other_kinds::definition(object),
            "APIService" => other_kinds::by_condition(object, "Available"),
            "Node" => other_kinds::by_condition(object, "Ready"),
            _ => Verdict::ready("exists"),
        })
    }
}

/// A hand-written `replicas: "3"` must not be taken for the default of one.
fn mistyped_count(object: &Object) -> Option<Verdict> {
    let is_mistyped = |path: &&str| !object.at(path).is_null() && !object.at(path).is_i64();
    let path = ["spec.replicas", "spec.completions"].into_iter().find(is_mistyped)?;
    Some(Verdict::pending(format!("{path} is not a whole number; write it without quotes or a point")))
}
