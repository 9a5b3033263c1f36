//! Entries of `status.conditions`.

use std::time::SystemTime;

use crate::{Object, Result, Value, object::timestamp};

/// One entry of an object's `status.conditions`. Absent text reads as empty.
#[derive(Clone, Copy, Debug)]
pub struct Condition<'a> {
    owner: &'a Object,
    json: &'a Value,
}

impl<'a> Condition<'a> {
    pub(crate) fn new(owner: &'a Object, json: &'a Value) -> Self {
        Self { owner, json }
    }

    /// The whole entry.
    pub fn json(&self) -> &'a Value {
        self.json
    }

    /// Its `type`.
    pub fn condition_type(&self) -> &'a str {
        self.text("type")
    }

    /// Its `reason`.
    pub fn reason(&self) -> &'a str {
        self.text("reason")
    }

    /// Its `message`.
    pub fn message(&self) -> &'a str {
        self.text("message")
    }

    /// Whether its `status` is `"True"`, or the boolean that some operators write.
    pub fn is_true(&self) -> bool {
        self.json["status"] == "True" || self.json["status"] == true
    }

    /// Whether its `status` is `"False"`, or that boolean. `"Unknown"` is neither true nor false.
    pub fn is_false(&self) -> bool {
        self.json["status"] == "False" || self.json["status"] == false
    }

    /// Whether its `observedGeneration`, or without one that of the status, is behind the spec.
    pub fn is_stale(&self) -> bool {
        match &self.json["observedGeneration"] {
            Value::Null => self.owner.is_stale(),
            observed => self.owner.is_newer_than(observed),
        }
    }

    /// Its `lastTransitionTime`.
    pub fn last_transition_time(&self) -> Result<Option<SystemTime>> {
        timestamp(&self.json["lastTransitionTime"], "lastTransitionTime")
    }

    fn text(&self, key: &str) -> &'a str {
        self.json[key].as_str().unwrap_or_default()
    }
}
