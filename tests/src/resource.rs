//! One object on the server.

use serde_json::{Value, json};

use crate::{api::Api, elements, now, objects, poll, text};

#[derive(Clone)]
pub struct Resource {
    api: Api,
    pub path: String,
}

impl Resource {
    pub fn new(api: &Api, path: String) -> Self {
        Self { api: api.clone(), path }
    }

    #[track_caller]
    pub fn create(api: &Api, namespace: &str, object: &Value) -> Self {
        let collection = api.collection(text(&object["apiVersion"]), text(&object["kind"]), namespace);
        let created = api.call("POST", &collection, Some(object));
        Self::new(api, format!("{collection}/{}", text(&created["metadata"]["name"])))
    }

    #[track_caller]
    pub fn get(&self) -> Value {
        self.api.call("GET", &self.path, None)
    }

    /// Waits until the object exists and looks like this.
    #[track_caller]
    pub fn wait_until(&self, holds: impl Fn(&Value) -> bool) -> Value {
        match poll(|| self.api.try_call("GET", &self.path, None).ok().filter(&holds)) {
            Some(object) => object,
            None => panic!("gave up waiting for a change to {:#}", self.get()),
        }
    }

    /// Sends a merge patch.
    #[track_caller]
    pub fn patch(&self, patch: Value) -> &Self {
        self.api.call("PATCH", &self.path, Some(&patch));
        self
    }

    /// Merges these fields into the status.
    #[track_caller]
    pub fn set_status(&self, status: Value) -> &Self {
        self.api.call("PATCH", &format!("{}/status", self.path), Some(&json!({"status": status})));
        self
    }

    #[track_caller]
    pub fn delete(&self) {
        self.api.call("DELETE", &self.path, Some(&json!({"propagationPolicy": "Background"})));
    }

    /// Gives a workload the status of a finished rollout, or a Job that of success.
    #[track_caller]
    pub fn make_ready(&self) -> &Self {
        let object = self.get();
        self.set_status(match text(&object["kind"]) {
            "Job" => objects::completed_job_status(),
            _ => objects::workload_status(&object, objects::desired_pods(&object)),
        })
    }

    /// Gives a workload a current status in which only this many pods are available.
    #[track_caller]
    pub fn make_available(&self, pods: i64) -> &Self {
        self.set_status(objects::workload_status(&self.get(), pods))
    }

    pub fn conditions(&self) -> Vec<Value> {
        elements(&self.get()["status"]["conditions"]).to_vec()
    }

    pub fn condition(&self, reason: &str) -> Option<Value> {
        self.conditions().into_iter().find(|condition| condition["reason"] == reason)
    }

    /// Replaces the condition with the same reason, or appends it, and loses no other writer's.
    #[track_caller]
    pub fn set_condition(&self, mut condition: Value) -> &Self {
        condition["lastTransitionTime"] = now().into();
        loop {
            let object = self.get();
            let mut conditions = elements(&object["status"]["conditions"]).to_vec();
            match conditions.iter_mut().find(|old| old["reason"] == condition["reason"]) {
                Some(old) => *old = condition.clone(),
                None => conditions.push(condition.clone()),
            }
            let patch = json!({
                "metadata": {"resourceVersion": object["metadata"]["resourceVersion"]},
                "status": {"conditions": conditions},
            });
            match self.api.try_call("PATCH", &format!("{}/status", self.path), Some(&patch)) {
                Ok(_) => return self,
                Err(refusal) => assert_eq!(refusal.code, 409, "{}: {}", self.path, refusal.message),
            }
        }
    }
}
