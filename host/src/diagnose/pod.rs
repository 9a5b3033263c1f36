//! A pod that may be holding its workload up, reduced to what explains that.

use std::collections::HashMap;

use super::{
    container::Container,
    event::{Listener, Topic},
    finding::Finding,
    text,
};
use crate::model::{CauseCode, Object};

pub struct Suspect {
    pub name: String,
    /// It has ended, and a controller that keeps pods running has moved on to another.
    pub has_failed: bool,
    /// The claims that may be keeping it from being scheduled.
    pub claims: Vec<String>,
    findings: Vec<(Finding, Option<Listener>)>,
    setup: Option<Listener>,
}

impl Suspect {
    /// `None` for a pod that is fine or on its way out.
    pub fn of(pod: &Object, now: i64) -> Option<Self> {
        let phase = pod.text("status.phase");
        if pod.is_being_deleted() || phase == "Succeeded" {
            return None;
        }
        let mut suspect = Self {
            name: pod.name().into(),
            has_failed: phase == "Failed",
            claims: Vec::new(),
            findings: Vec::new(),
            setup: None,
        };
        if suspect.has_failed && !pod.text("status.reason").is_empty() {
            let headline = format!("was stopped ({})", pod.text("status.reason"));
            suspect.add(Finding::new(CauseCode::Other, headline).saying(pod.text("status.message")));
        } else {
            suspect.examine_containers(pod, now);
        }
        if suspect.findings.is_empty() {
            match phase {
                "" | "Pending" => suspect.examine_start(pod),
                _ => suspect.examine_gates(pod),
            }
        }
        (!suspect.findings.is_empty() || suspect.setup.is_some() || !suspect.claims.is_empty())
            .then_some(suspect)
    }

    fn add(&mut self, finding: Finding) {
        self.findings.push((finding, None));
    }

    fn examine_containers(&mut self, pod: &Object, now: i64) {
        let always = matches!(pod.text("spec.restartPolicy"), "" | "Always");
        let in_job = pod.list("metadata.ownerReferences").iter().any(|owner| owner["kind"] == "Job");
        let lists = [
            ("spec.initContainers", "status.initContainerStatuses", true),
            ("spec.containers", "status.containerStatuses", false),
        ];
        for (specs, statuses, comes_first) in lists {
            for status in pod.list(statuses) {
                let spec =
                    pod.list(specs).iter().find(|spec| spec["name"] == status["name"]).unwrap_or_default();
                let is_sidecar = comes_first && spec["restartPolicy"] == "Always";
                // Sidecars are killed when their pod ends.
                if is_sidecar && self.has_failed {
                    continue;
                }
                let is_init = comes_first && !is_sidecar;
                let container =
                    Container { spec, status, is_init, keeps_running: is_sidecar || (always && !is_init) };
                let Some((mut finding, topic)) = container.examine(now) else { continue };
                // A Job retries, and says itself when it has given up.
                let is_attempt =
                    in_job && !matches!(finding.code, CauseCode::ImagePull | CauseCode::MissingReference);
                finding.lasting &= !is_attempt && !self.has_failed;
                self.findings.push((finding, topic.map(Listener::new)));
            }
        }
    }

    fn examine_start(&mut self, pod: &Object) {
        let scheduled = pod.condition("PodScheduled");
        if !pod.text("spec.nodeName").is_empty() || scheduled.is_some_and(|c| c.status() == Some(true)) {
            if pod.true_condition("PodReadyToStartContainers").is_none() {
                self.setup = Some(Listener::new(Topic::Setup));
            }
            return;
        }
        let message = scheduled.map_or("", |condition| condition.text("message"));
        // What preemption could not do doubles the length, and is never the cause.
        let message = message.split(" preemption: ").next().unwrap_or_default();
        let message = message.trim_end_matches(" no new claims to deallocate,");
        let lower = message.to_lowercase();
        let blames_claim = ["persistentvolumeclaim", "persistent volumes", "volumebinding"]
            .iter()
            .any(|word| lower.contains(word));
        if blames_claim || message.is_empty() {
            self.claims = claim_names(pod);
        }
        if !message.is_empty() {
            let code = if blames_claim { CauseCode::UnboundClaim } else { CauseCode::Unschedulable };
            self.add(Finding::new(code, "cannot be scheduled").saying(message));
        }
    }

    fn examine_gates(&mut self, pod: &Object) {
        if let Some(ready) =
            pod.condition("Ready").filter(|ready| ready.text("reason") == "ReadinessGatesNotReady")
        {
            self.add(
                Finding::new(CauseCode::Other, "waits for a readiness gate").saying(ready.text("message")),
            );
        }
    }

    pub fn is_being_set_up(&self) -> bool {
        self.setup.is_some()
    }

    pub fn forget_setup(&mut self) {
        self.setup = None;
    }

    pub fn wants_events(&self) -> bool {
        self.is_being_set_up() || self.findings.iter().any(|(_, listener)| listener.is_some())
    }

    pub fn hear(&mut self, event: &Object) {
        // Images are pulled once the volumes and the network are there; the status may not show it yet.
        if event.text("reason") == "Pulling" {
            self.forget_setup();
        }
        let listeners = self.findings.iter_mut().filter_map(|(_, listener)| listener.as_mut());
        listeners.chain(&mut self.setup).for_each(|listener| listener.hear(event));
    }

    /// `unbound` has the namespace's unbound claims, by name.
    pub fn findings(&self, unbound: &HashMap<String, Listener>) -> Vec<Finding> {
        if let Some((name, claim)) = self.claims.iter().find_map(|name| unbound.get_key_value(name)) {
            let detail = [name.as_str(), claim.detail()].join(": ");
            let finding = Finding::new(CauseCode::UnboundClaim, "waits for an unbound claim");
            return vec![finding.saying(detail.trim_end_matches(": "))];
        }
        let from_status = self.findings.iter().map(|(finding, listener)| match listener {
            Some(listener) => finding.clone().saying(listener.detail()),
            None => finding.clone(),
        });
        from_status.chain(self.setup.as_ref().and_then(Listener::finding).cloned()).collect()
    }
}

fn claim_names(pod: &Object) -> Vec<String> {
    let names = pod.list("spec.volumes").iter().filter_map(|volume| match volume.get("ephemeral") {
        Some(_) => Some(format!("{}-{}", pod.name(), text(&volume["name"]))),
        None => volume["persistentVolumeClaim"]["claimName"].as_str().map(str::to_owned),
    });
    names.collect()
}
