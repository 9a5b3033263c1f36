//! ServiceAccounts with exactly the rights under test.

use serde_json::{Value, json};

use crate::{
    Namespace,
    audit::{self, AuditedRequest},
    objects::{self, GROUP, TARGET},
    text, wait_until,
};

const RBAC: &str = "rbac.authorization.k8s.io";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Nothing,
    /// What charts grant the original: `get` on the workloads' `/status` and on a custom resource
    /// itself, and `patch` on the target's `/status`.
    GetOnly,
    /// Also `get`, `list` and `watch` on workloads and the example custom resources.
    Watching,
    /// Also what it takes to explain a failure.
    Diagnosing,
}

impl Role {
    pub fn rules(self) -> Vec<Value> {
        let read = "get list watch";
        match self {
            Self::Nothing => vec![],
            Self::GetOnly => vec![
                rule("apps", "deployments/status statefulsets/status daemonsets/status", "get"),
                rule("batch", "jobs/status", "get"),
                rule(GROUP, "widgets", "get"),
                objects::merged(rule("batch", "jobs/status", "patch"), json!({"resourceNames": [TARGET]})),
            ],
            Self::Watching => Self::GetOnly.and([
                rule("apps", "deployments statefulsets daemonsets", read),
                rule("batch", "jobs", read),
                rule(GROUP, "widgets", read),
            ]),
            Self::Diagnosing => Self::Watching.and([
                rule("", "pods persistentvolumeclaims events", "get list"),
                rule("apps", "replicasets controllerrevisions", "get list"),
            ]),
        }
    }

    fn and(self, more: impl IntoIterator<Item = Value>) -> Vec<Value> {
        self.rules().into_iter().chain(more).collect()
    }
}

/// Resources and verbs are separated by spaces.
pub fn rule(group: &str, resources: &str, verbs: &str) -> Value {
    let [resources, verbs] = [resources, verbs].map(|list| list.split(' ').collect::<Vec<_>>());
    json!({"apiGroups": [group], "resources": resources, "verbs": verbs})
}

#[derive(Clone)]
pub struct Account {
    pub namespace: Namespace,
    pub name: String,
}

impl Account {
    pub fn create(namespace: &Namespace, name: &str) -> Self {
        namespace.create(&objects::object("v1", "ServiceAccount", name, json!({})));
        Self { namespace: namespace.clone(), name: name.into() }
    }

    /// Binds one more Role, and waits until it applies.
    pub fn grant(&self, rules: &[Value]) {
        self.bind("Role", rules);
    }

    /// Like `grant`, for every namespace and for objects that have none.
    pub fn grant_cluster_wide(&self, rules: &[Value]) {
        self.bind("ClusterRole", rules);
    }

    fn bind(&self, kind: &str, rules: &[Value]) {
        let Some(last) = rules.last() else { return };
        let version = format!("{RBAC}/v1");
        let role = json!({"metadata": {"generateName": format!("{}-", self.name)}, "rules": rules});
        let role = self.namespace.create(&objects::object(&version, kind, "", role)).get();
        let name = text(&role["metadata"]["name"]);
        let binding = json!({
            "roleRef": {"apiGroup": RBAC, "kind": kind, "name": name},
            "subjects": [{"kind": "ServiceAccount", "name": self.name, "namespace": self.namespace.name}],
        });
        self.namespace.create(&objects::object(&version, &format!("{kind}Binding"), name, binding));
        wait_until("the binding applies", || self.is_allowed(last));
    }

    fn is_allowed(&self, rule: &Value) -> bool {
        let resource = text(&rule["resources"][0]);
        let (resource, subresource) = resource.split_once('/').unwrap_or((resource, ""));
        let attributes = json!({
            "namespace": self.namespace.name, "group": rule["apiGroups"][0], "verb": rule["verbs"][0],
            "resource": resource, "subresource": subresource, "name": rule["resourceNames"][0],
        });
        let review = json!({"spec": {"user": self.user(), "resourceAttributes": attributes}});
        let path = "/apis/authorization.k8s.io/v1/subjectaccessreviews";
        self.namespace.cluster.api.call("POST", path, Some(&review))["status"]["allowed"] == true
    }

    fn user(&self) -> String {
        format!("system:serviceaccount:{}:{}", self.namespace.name, self.name)
    }

    /// A new token, good for an hour.
    pub fn token(&self) -> String {
        let path = format!("{}/token", self.namespace.resource("v1", "ServiceAccount", &self.name).path);
        let answer = self.namespace.cluster.api.call("POST", &path, Some(&json!({"spec": {}})));
        text(&answer["status"]["token"]).into()
    }

    /// A kubeconfig for this account and its namespace, as JSON.
    pub fn config(&self) -> Value {
        self.namespace.cluster.config(&self.namespace.name, json!({"token": self.token()}))
    }

    /// Every request so far, from the server's audit log.
    pub fn requests(&self) -> Vec<AuditedRequest> {
        audit::requests(&self.namespace.cluster.file("audit.log"), &self.user())
    }
}
