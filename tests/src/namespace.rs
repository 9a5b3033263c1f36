//! One test's corner of a cluster.

use serde_json::Value;

use crate::{Account, Cluster, Resource, Role, elements};

#[derive(Clone)]
pub struct Namespace {
    pub cluster: Cluster,
    pub name: String,
}

impl Namespace {
    /// Creates an object here, or in the cluster if its kind has no namespace.
    #[track_caller]
    pub fn create(&self, object: &Value) -> Resource {
        Resource::create(&self.cluster.api, &self.name, object)
    }

    /// Refers to an object, which need not exist.
    pub fn resource(&self, api_version: &str, kind: &str, name: &str) -> Resource {
        Resource::new(&self.cluster.api, format!("{}/{name}", self.collection(api_version, kind)))
    }

    pub fn list(&self, api_version: &str, kind: &str) -> Vec<Value> {
        elements(&self.cluster.api.call("GET", &self.collection(api_version, kind), None)["items"]).to_vec()
    }

    /// A new ServiceAccount, bound to this Role.
    pub fn account(&self, name: &str, role: Role) -> Account {
        let account = Account::create(self, name);
        account.grant(&role.rules());
        account
    }

    fn collection(&self, api_version: &str, kind: &str) -> String {
        self.cluster.api.collection(api_version, kind, &self.name)
    }
}
