//! What the API server saw a ServiceAccount ask for.

use std::path::Path;

use jiff::Timestamp;
use serde_json::{Value, json};

use crate::{process, text};

#[derive(Clone, Debug)]
pub struct AuditedRequest {
    /// `get`, `list`, `watch`, `patch` and so on.
    pub verb: String,
    pub uri: String,
    pub received: Timestamp,
    /// Its `apiGroup`, `resource`, `subresource`, `namespace` and `name`; null for discovery.
    pub object: Value,
}

/// One line for each request of a ServiceAccount, as it arrives.
pub(crate) fn policy() -> Value {
    json!({
        "apiVersion": "audit.k8s.io/v1",
        "kind": "Policy",
        "omitStages": ["ResponseStarted", "ResponseComplete"],
        "rules": [{"level": "Metadata", "userGroups": ["system:serviceaccounts"]}, {"level": "None"}],
    })
}

pub(crate) fn requests(log: &Path, user: &str) -> Vec<AuditedRequest> {
    let quoted = format!("\"{user}\"");
    process::read(log)
        .lines()
        .filter(|line| line.contains(&quoted))
        // The last line may be half written.
        .filter_map(|line| serde_json::from_str::<Value>(line).ok())
        .map(|event| AuditedRequest {
            verb: text(&event["verb"]).into(),
            uri: text(&event["requestURI"]).into(),
            received: text(&event["requestReceivedTimestamp"]).parse().expect("an RFC 3339 time"),
            object: event["objectRef"].clone(),
        })
        .collect()
}
