//! Writes our condition to the target, and leaves everyone else's as it is.

use std::time::Duration;

use jiff::Timestamp;
use serde_json::{Value, json};
use tokio::time::{Instant, sleep};

use super::{Api, Collection, Fault, RawObject};
use crate::{
    model::{Object, Target, kinds},
    text::shorten,
};

/// A conflict is settled by reading again, so the first few need no pause.
const PROMPT_RETRIES: u32 = 5;
const MAX_EVENT_MESSAGE: usize = 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    InProgress,
    Successful,
    Failed,
}

pub struct Publisher {
    api: Api,
    target: Target,
    collection: Collection,
    /// The target as our last write left it. If nobody has written since, that saves a read.
    known: Option<Object>,
    in_progress_type: &'static str,
    stage_since: Option<(Stage, Timestamp)>,
}

impl Publisher {
    pub fn new(api: &Api, target: Target, namespace: &str) -> Self {
        Self {
            api: api.own_lane(),
            collection: Collection::new(target.resource.clone(), namespace),
            target,
            known: None,
            in_progress_type: "In Progress",
            stage_since: None,
        }
    }

    /// Keeps trying for at least `patience`. Each new kind of fault is logged once.
    pub async fn write(&mut self, stage: Stage, message: &str, patience: Duration) -> Result<(), Fault> {
        let deadline = Instant::now() + patience;
        let mut logged = None;
        for attempts in 0.. {
            let is_last = Instant::now() >= deadline;
            let Err(fault) = self.attempt(stage, message).await else { break };
            if matches!(fault, Fault::Invalid(_))
                && stage == Stage::InProgress
                && self.in_progress_type.contains(' ')
            {
                // The standard condition schema allows no space in a type.
                self.in_progress_type = "InProgress";
            } else if fault == Fault::Conflict && attempts < PROMPT_RETRIES {
            } else if is_last {
                return Err(fault);
            } else {
                // A rival that writes all the time is beaten by trying often, not by waiting long.
                let pause = fault.pause(if fault == Fault::Conflict { 0 } else { attempts.min(3) });
                if logged.as_ref() != Some(&fault) {
                    tracing::warn!("cannot write the condition yet: {}", self.explain(&fault));
                    logged = Some(fault);
                }
                sleep(pause).await;
            }
        }
        Ok(())
    }

    /// Names the target and the fault, with the cure where it is not plain.
    pub fn explain(&self, fault: &Fault) -> String {
        let hint = match fault {
            Fault::NotFound if !self.target.status_is_field => {
                " (if it exists but has no status subresource, set TREAT_STATUS_AS_FIELD=true)"
            }
            _ => "",
        };
        format!("{}: {fault}{hint}", self.target)
    }

    async fn attempt(&mut self, stage: Stage, message: &str) -> Result<(), Fault> {
        let subresource = (!self.target.status_is_field).then_some("status");
        let current = match self.known.take() {
            Some(known) => known,
            None => parse(self.api.get(&self.collection, &self.target.name, subresource).await?)?,
        };
        let condition = self.condition(stage, message);
        let conditions = merge(current.list("status.conditions"), condition.clone(), &self.target.reason);
        // A merge patch replaces the whole list; the version makes it fail rather than lose a write.
        let patch = json!({
            "metadata": {"resourceVersion": current.text("metadata.resourceVersion")},
            "status": {"conditions": conditions},
        });
        let written = parse(self.api.patch(&self.collection, &self.target.name, subresource, &patch).await?)?;
        let was_kept =
            written.list("status.conditions").iter().any(|stored| stored["type"] == condition["type"]);
        self.known = Some(written);
        if was_kept {
            return Ok(());
        }
        Err(Fault::Invalid(if self.target.status_is_field {
            "the server dropped the condition; if the target has a status subresource, unset TREAT_STATUS_AS_FIELD".into()
        } else {
            "the server dropped the condition; the target's schema needs status.conditions".into()
        }))
    }

    fn type_of(&self, stage: Stage) -> &str {
        match stage {
            Stage::InProgress => self.in_progress_type,
            Stage::Successful => &self.target.successful_type,
            Stage::Failed => &self.target.failed_type,
        }
    }

    fn condition(&mut self, stage: Stage, message: &str) -> Value {
        let since = self
            .stage_since
            .filter(|(last, _)| *last == stage)
            .map_or_else(Timestamp::now, |(_, since)| since);
        self.stage_since = Some((stage, since));
        let (type_, reason) = (self.type_of(stage), &self.target.reason);
        let status = if stage == Stage::Successful { "True" } else { "False" };
        if self.target.status_is_field {
            return json!({"type": type_, "status": status, "message": reason});
        }
        let time = format!("{since:.0}");
        json!({"type": type_, "status": status, "reason": reason, "message": message, "lastTransitionTime": time})
    }

    /// Records the verdict as an Event on the target.
    pub async fn announce(&self, stage: Stage, message: &str) -> Result<(), Fault> {
        let target = self.known.as_ref().ok_or(Fault::NotFound)?;
        let events = kinds::find("events", Some("")).ok_or(Fault::NotFound)?.resource();
        let now = format!("{:.0}", Timestamp::now());
        let event = json!({
            "apiVersion": "v1",
            "kind": "Event",
            "metadata": {"generateName": "status-provisioner-"},
            "involvedObject": {
                "apiVersion": target.text("apiVersion"),
                "kind": target.text("kind"),
                "namespace": target.namespace(),
                "name": target.name(),
                "uid": target.uid(),
            },
            "type": if stage == Stage::Successful { "Normal" } else { "Warning" },
            "reason": self.type_of(stage),
            "message": shorten(message, MAX_EVENT_MESSAGE),
            "source": {"component": "status-provisioner"},
            "firstTimestamp": now,
            "lastTimestamp": now,
            "count": 1,
        });
        // Events about a cluster-scoped object must live in `default`.
        let namespace =
            if self.collection.resource.namespaced { &self.collection.namespace } else { "default" };
        self.api.create(&Collection::new(events, namespace), &event).await.map(drop)
    }
}

fn parse(object: RawObject) -> Result<Object, Fault> {
    object.parse().map_err(Fault::Invalid)
}

/// Ours takes the place of the first that was ours. Any further one would be a stale verdict.
fn merge(conditions: &[Value], ours: Value, reason: &str) -> Vec<Value> {
    let was_ours = |condition: &Value| match condition["reason"].as_str().unwrap_or_default() {
        "" => condition["message"] == reason,
        other => other == reason,
    };
    let mut merged: Vec<_> = conditions.iter().filter(|condition| !was_ours(condition)).cloned().collect();
    merged.insert(conditions.iter().position(was_ours).unwrap_or(merged.len()), ours);
    merged
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ours_replaces_either_form_in_place_or_is_appended() {
        let (ours, other) = (json!({"type": "New"}), json!({"reason": "Other", "message": "Ours"}));
        for old in [json!({"reason": "Ours"}), json!({"message": "Ours"})] {
            let merged = merge(&[old.clone(), other.clone(), old], ours.clone(), "Ours");
            assert_eq!(merged, [ours.clone(), other.clone()]);
        }
        assert_eq!(merge(&[other.clone(), json!(7)], ours.clone(), "Ours"), [other, json!(7), ours]);
    }
}
