//! The built-in kinds, so that naming one needs no discovery request and no cluster.

use super::{GroupKind, Resource};

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct KnownKind {
    pub group: &'static str,
    pub version: &'static str,
    pub kind: &'static str,
    pub plural: &'static str,
    pub short_names: &'static [&'static str],
    pub namespaced: bool,
}

impl KnownKind {
    pub fn resource(&self) -> Resource {
        Resource {
            group: self.group.into(),
            version: self.version.into(),
            plural: self.plural.into(),
            namespaced: self.namespaced,
        }
    }

    pub fn group_kind(&self) -> GroupKind {
        GroupKind::new(self.group, self.kind)
    }

    /// Whether it has pods that diagnosis can follow.
    pub fn runs_pods(&self) -> bool {
        ["Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "Job", "Pod"].contains(&self.kind)
    }

    fn answers_to(&self, word: &str) -> bool {
        let names = [self.kind, self.plural];
        names.iter().chain(self.short_names).any(|name| name.eq_ignore_ascii_case(word))
    }
}

/// Finds a kind as kubectl would: by kind, plural or short name, in any letter case.
pub fn find(word: &str, group: Option<&str>) -> Option<&'static KnownKind> {
    KNOWN.iter().find(|known| group.is_none_or(|group| group == known.group) && known.answers_to(word))
}

pub fn of(kind: &GroupKind) -> Option<&'static KnownKind> {
    KNOWN.iter().find(|known| known.kind == kind.kind && known.group == kind.group)
}

/// The plural that a CRD most likely has, for when there is no cluster to ask.
pub fn guess_plural(kind: &str) -> String {
    let lower = kind.to_lowercase();
    match lower.strip_suffix('y') {
        Some(stem) if !stem.ends_with(['a', 'e', 'o', 'u']) => format!("{stem}ies"),
        _ if ["s", "x", "z", "ch", "sh"].iter().any(|end| lower.ends_with(end)) => format!("{lower}es"),
        _ => format!("{lower}s"),
    }
}

const fn namespaced(
    group: &'static str,
    kind: &'static str,
    plural: &'static str,
    short_names: &'static [&'static str],
) -> KnownKind {
    KnownKind { group, version: "v1", kind, plural, short_names, namespaced: true }
}

const fn cluster(
    group: &'static str,
    kind: &'static str,
    plural: &'static str,
    short_names: &'static [&'static str],
) -> KnownKind {
    KnownKind { namespaced: false, ..namespaced(group, kind, plural, short_names) }
}

const ADMISSION: &str = "admissionregistration.k8s.io";
const NETWORKING: &str = "networking.k8s.io";
const RBAC: &str = "rbac.authorization.k8s.io";

#[rustfmt::skip]
pub static KNOWN: &[KnownKind] = &[
    namespaced("apps", "Deployment", "deployments", &["deploy"]),
    namespaced("apps", "StatefulSet", "statefulsets", &["sts"]),
    namespaced("apps", "DaemonSet", "daemonsets", &["ds"]),
    namespaced("apps", "ReplicaSet", "replicasets", &["rs"]),
    namespaced("batch", "Job", "jobs", &[]),
    namespaced("batch", "CronJob", "cronjobs", &["cj"]),
    namespaced("", "Pod", "pods", &["po"]),
    namespaced("", "Service", "services", &["svc"]),
    namespaced("", "PersistentVolumeClaim", "persistentvolumeclaims", &["pvc"]),
    namespaced("", "ConfigMap", "configmaps", &["cm"]),
    namespaced("", "Secret", "secrets", &[]),
    namespaced("", "ServiceAccount", "serviceaccounts", &["sa"]),
    namespaced("", "Endpoints", "endpoints", &["ep"]),
    namespaced("", "Event", "events", &["ev"]),
    namespaced("", "LimitRange", "limitranges", &["limits"]),
    namespaced("", "ResourceQuota", "resourcequotas", &["quota"]),
    namespaced("", "PodTemplate", "podtemplates", &[]),
    namespaced("", "ReplicationController", "replicationcontrollers", &["rc"]),
    namespaced("policy", "PodDisruptionBudget", "poddisruptionbudgets", &["pdb"]),
    namespaced("discovery.k8s.io", "EndpointSlice", "endpointslices", &[]),
    namespaced("coordination.k8s.io", "Lease", "leases", &[]),
    namespaced(NETWORKING, "Ingress", "ingresses", &["ing"]),
    namespaced(NETWORKING, "NetworkPolicy", "networkpolicies", &["netpol"]),
    namespaced(RBAC, "Role", "roles", &[]),
    namespaced(RBAC, "RoleBinding", "rolebindings", &[]),
    KnownKind { version: "v2", ..namespaced("autoscaling", "HorizontalPodAutoscaler", "horizontalpodautoscalers", &["hpa"]) },
    cluster("", "Namespace", "namespaces", &["ns"]),
    cluster("", "Node", "nodes", &["no"]),
    cluster("", "PersistentVolume", "persistentvolumes", &["pv"]),
    cluster("apiextensions.k8s.io", "CustomResourceDefinition", "customresourcedefinitions", &["crd", "crds"]),
    cluster("apiregistration.k8s.io", "APIService", "apiservices", &[]),
    cluster("storage.k8s.io", "StorageClass", "storageclasses", &["sc"]),
    cluster("storage.k8s.io", "CSIDriver", "csidrivers", &[]),
    cluster("scheduling.k8s.io", "PriorityClass", "priorityclasses", &["pc"]),
    cluster("node.k8s.io", "RuntimeClass", "runtimeclasses", &[]),
    cluster(NETWORKING, "IngressClass", "ingressclasses", &[]),
    cluster(RBAC, "ClusterRole", "clusterroles", &[]),
    cluster(RBAC, "ClusterRoleBinding", "clusterrolebindings", &[]),
    cluster(ADMISSION, "MutatingWebhookConfiguration", "mutatingwebhookconfigurations", &[]),
    cluster(ADMISSION, "ValidatingWebhookConfiguration", "validatingwebhookconfigurations", &[]),
    cluster(ADMISSION, "ValidatingAdmissionPolicy", "validatingadmissionpolicies", &[]),
    cluster(ADMISSION, "ValidatingAdmissionPolicyBinding", "validatingadmissionpolicybindings", &[]),
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kinds_are_found_as_kubectl_users_write_them() {
        for word in ["Deployment", "DEPLOYMENT", "deployments", "deploy"] {
            assert_eq!(find(word, None).unwrap().kind, "Deployment", "{word}");
        }
        assert_eq!(find("Service", Some("serving.knative.dev")), None);
    }

    #[test]
    fn guessed_plurals_match_the_built_in_ones() {
        for known in KNOWN.iter().filter(|known| known.kind != "Endpoints") {
            assert_eq!(guess_plural(known.kind), known.plural);
        }
        assert_eq!(guess_plural("Gateway"), "gateways");
    }
}
