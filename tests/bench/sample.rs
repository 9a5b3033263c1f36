//! A workload as a chart renders it, and a Lua script as an Argo CD user writes it.

use serde_json::{Value, json};
use testbed::objects;

pub const SELECTOR: &str = "app.kubernetes.io/instance=shop";
pub const REPLICAS: i64 = 3;

pub fn workload(kind: &str, name: &str) -> Value {
    let selector = json!({"app.kubernetes.io/name": name, "app.kubernetes.io/instance": "shop"});
    let more = json!({"app.kubernetes.io/version": "2.14.1", "helm.sh/chart": "shop-2.14.1"});
    let labels = objects::merged(selector.clone(), more);
    let annotations = json!({"checksum/config": "9f86d081".repeat(8), "prometheus.io/scrape": "true"});
    let template = json!({"metadata": {"labels": labels, "annotations": annotations}, "spec": pod(name)});
    let spec = json!({"replicas": REPLICAS, "selector": {"matchLabels": selector}, "template": template});
    objects::object("apps/v1", kind, name, json!({"metadata": {"labels": labels}, "spec": spec}))
}

fn pod(name: &str) -> Value {
    let probe = |path| json!({"httpGet": {"path": path, "port": "http"}, "initialDelaySeconds": 5});
    let plain = (0..10).map(|n| json!({"name": format!("SHOP_SETTING_{n}"), "value": "a plain value"}));
    let secret = ["username", "password"].map(|key| {
        json!({"name": key.to_uppercase(), "valueFrom": {"secretKeyRef": {"name": "database", "key": key}}})
    });
    let container = json!({
        "name": "app",
        "image": format!("registry.example.com/shop/{name}:2.14.1"),
        "env": plain.chain(secret).collect::<Vec<_>>(),
        "ports": [{"name": "http", "containerPort": 8080}, {"name": "metrics", "containerPort": 9090}],
        "resources": {"requests": {"cpu": "100m", "memory": "128Mi"}, "limits": {"memory": "256Mi"}},
        "livenessProbe": probe("/health/live"),
        "readinessProbe": probe("/health/ready"),
        "securityContext": {"readOnlyRootFilesystem": true, "capabilities": {"drop": ["ALL"]}},
        "volumeMounts": [{"name": "config", "mountPath": "/etc/shop"}, {"name": "tmp", "mountPath": "/tmp"}],
    });
    json!({
        "containers": [container],
        "serviceAccountName": "shop",
        "securityContext": {"runAsNonRoot": true, "seccompProfile": {"type": "RuntimeDefault"}},
        "volumes": [{"name": "config", "configMap": {"name": name}}, {"name": "tmp", "emptyDir": {}}],
    })
}

/// With the conditions that Helm looks for.
pub fn status(workload: &Value, available: i64) -> Value {
    let is_available = if available == REPLICAS { "True" } else { "False" };
    let conditions = [
        objects::condition(
            "Available",
            is_available,
            "MinimumReplicasAvailable",
            "It has minimum availability.",
        ),
        objects::condition(
            "Progressing",
            "True",
            "NewReplicaSetAvailable",
            "It has successfully progressed.",
        ),
    ];
    objects::merged(objects::workload_status(workload, available), json!({"conditions": conditions}))
}

/// What the script says of a healthy object.
pub const SCRIPT_REASON: &str = "replicas are serving";

/// About 1.6 KB, and different for each `number`.
pub fn health_script(number: usize) -> String {
    let check = |trouble| {
        format!(
            r#"  if condition.type == "{trouble}{number}" and condition.status == "True" then
    health.status = "Degraded"
    health.message = condition.reason .. ": " .. (condition.message or "{trouble}")
    return health
  end
"#
        )
    };
    let checks = ["Stalled", "Invalid", "Denied", "Expired", "Lost", "Orphaned"].map(check).concat();
    format!(
        r#"local health = {{status = "Progressing", message = "waiting for the controller"}}
if obj.status == nil or obj.status.observedGeneration ~= obj.metadata.generation then
  return health
end
for _, condition in ipairs(obj.status.conditions or {{}}) do
{checks}end
if obj.status.readyReplicas == obj.spec.replicas then
  health.status = "Healthy"
  health.message = string.format("%d {SCRIPT_REASON}", obj.spec.replicas)
end
return health
"#
    )
}
