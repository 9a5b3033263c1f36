//! Picks the rule for a built-in kind.

use super::{Context, Outcome, Rule, jobs, other_kinds, workloads};
use crate::model::{GroupKind, Object, Verdict, kinds};

/// API groups of Kubernetes itself. A suffix is no guide: `gateway.networking.k8s.io` holds CRDs.
fn is_built_in_group(group: &str) -> bool {
    const RARE: [&str; 3] = ["certificates.k8s.io", "flowcontrol.apiserver.k8s.io", "resource.k8s.io"];
    RARE.contains(&group) || kinds::KNOWN.iter().any(|known| known.group == group)
}

pub struct BuiltIn;

impl Rule for BuiltIn {
    fn covers(&self, kind: &GroupKind) -> bool {
        // A signing request waits for its approver, and no rule here knows about that.
        is_built_in_group(&kind.group)
            && kind.kind != "CertificateSigningRequest"
            && (kinds::of(kind).is_some() || kind.group.ends_with(".k8s.io"))
    }

    fn evaluate(&self, object: &Object, context: &Context<'_>) -> Outcome {
        let kind = object.group_kind();
        if !self.covers(&kind) {
            return Outcome::Abstain;
        }
        Outcome::Decided(match kind.kind.as_str() {
            "Deployment" => workloads::deployment(object),
            "StatefulSet" => workloads::stateful_set(object),
            "DaemonSet" => workloads::daemon_set(object),
            "ReplicaSet" | "ReplicationController" => workloads::replica_set(object),
            "Job" => jobs::job(object, context.started),
            "Pod" => jobs::pod(object, context.started),
            "PersistentVolumeClaim" => other_kinds::claim(object),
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
