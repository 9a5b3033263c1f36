//! Which Warning events bear on an object's present state. Events outlive their cause by an hour.

use super::{finding::Finding, time};
use crate::model::{CauseCode, Object};

/// Seconds. Times are rounded, and an event can be sent just before the status that it goes with.
const SLACK: i64 = 2;

#[derive(Clone, Debug)]
pub enum Topic {
    Pull {
        image: String,
    },
    /// A running container is not ready.
    Probe {
        container: String,
        since: Option<i64>,
        started: bool,
    },
    /// A container ended, perhaps at the hands of a probe.
    Kill {
        container: String,
        since: Option<i64>,
    },
    /// The pod has a node, but not yet its volumes or its network.
    Setup,
    /// A claim is not bound.
    Provisioning,
    /// A controller is short of pods, and made the last one at this time.
    Creation {
        since: Option<i64>,
    },
}

/// The newest event on a topic.
#[derive(Clone, Debug)]
pub struct Listener {
    pub topic: Topic,
    newest: Option<(Option<i64>, Finding)>,
}

impl Listener {
    pub fn new(topic: Topic) -> Self {
        Self { topic, newest: None }
    }

    pub fn hear(&mut self, event: &Object) {
        let fields = ["series.lastObservedTime", "lastTimestamp", "eventTime", "metadata.creationTimestamp"];
        let at = fields.into_iter().find_map(|field| time(event.at(field)));
        let Some(finding) = self.topic.read(event, at) else { return };
        // The kubelet follows the reason for a failed mount with a time-out that gives none.
        let rank = |at: Option<i64>, finding: &Finding| (!finding.detail.starts_with("Unable to attach"), at);
        if self.newest.as_ref().is_none_or(|(then, old)| rank(at, &finding) >= rank(*then, old)) {
            self.newest = Some((at, finding));
        }
    }

    pub fn finding(&self) -> Option<&Finding> {
        self.newest.as_ref().map(|(_, finding)| finding)
    }

    /// What the event adds to a finding that the object's status gave.
    pub fn detail(&self) -> &str {
        self.finding().map_or("", |finding| &finding.detail)
    }
}

impl Topic {
    fn read(&self, event: &Object, at: Option<i64>) -> Option<Finding> {
        let message = event.text("message");
        let is_current = |since: &Option<i64>| since.zip(at).is_none_or(|(since, at)| at + SLACK >= since);
        let path = event.text("involvedObject.fieldPath");
        let is_about = |container: &str| path.is_empty() || path.ends_with(&format!("{{{container}}}"));
        let remark = |detail: &str| Finding::new(CauseCode::Other, "").saying(detail);
        match (self, event.text("reason")) {
            (Self::Pull { image }, "Failed")
                if message.starts_with(&format!("Failed to pull image \"{image}\"")) =>
            {
                Some(remark(pull_error(message, image)))
            }
            (Self::Probe { container, since, started }, "Unhealthy")
                if is_about(container) && is_current(since) =>
            {
                probe_failure(message, if *started { "Readiness" } else { "Startup" })
                    .map(|text| remark(&text))
            }
            (Self::Kill { container, since }, "Unhealthy") if is_about(container) && is_current(since) => {
                ["Liveness", "Startup"]
                    .iter()
                    .find_map(|probe| probe_failure(message, probe))
                    .map(|text| remark(&text))
            }
            (Self::Setup, "FailedMount") if names_missing_reference(message) => {
                let detail = message.trim_start_matches("MountVolume.SetUp failed for ").replace(" : ", ": ");
                Some(
                    Finding::new(CauseCode::MissingReference, "cannot mount a volume")
                        .saying(&detail)
                        .lasting(),
                )
            }
            (Self::Setup, "FailedMount" | "FailedAttachVolume" | "FailedMapVolume") => {
                Some(Finding::new(CauseCode::Volume, "cannot mount a volume").saying(message))
            }
            (Self::Setup, "FailedCreatePodSandBox" | "NetworkNotReady") => {
                Some(Finding::new(CauseCode::Other, "cannot be set up on its node").saying(message))
            }
            (Self::Provisioning, _) => {
                Some(Finding::new(CauseCode::UnboundClaim, "no volume was provided").saying(message))
            }
            (Self::Creation { since }, "FailedCreate") if is_current(since) => {
                let detail = message.trim_start_matches("(combined from similar events): ");
                let detail = detail.trim_start_matches("Error creating: ");
                Some(Finding::new(CauseCode::Refused, "pods cannot be created").saying(detail))
            }
            _ => None,
        }
    }
}

/// A probe's command can print secrets, so only messages that are the kubelet's own are passed on.
fn probe_failure(message: &str, probe: &str) -> Option<String> {
    let (_, output) = message.strip_prefix(probe)?.strip_prefix(" probe ")?.split_once(':')?;
    let line = output.trim().lines().next().unwrap_or_default();
    let openings =
        ["HTTP probe failed with statuscode", "Get \"http", "dial tcp ", "service unhealthy", "timeout: "];
    let is_kubelets = openings.iter().any(|opening| line.starts_with(opening));
    let failed = format!("{} probe failed", probe.to_lowercase());
    Some(if is_kubelets { format!("{failed}: {line}") } else { failed })
}

pub fn names_missing_reference(message: &str) -> bool {
    let is_absent = message.ends_with("\" not found")
        && (message.contains("secret \"") || message.contains("configmap \""));
    is_absent || message.contains("couldn't find key ") || message.contains("references non-existent ")
}

/// The registry's answer, without the layers of wrapping that repeat the image's name.
pub fn pull_error<'a>(message: &'a str, image: &str) -> &'a str {
    let wrappers =
        ["Back-off pulling image", "Failed to pull", "failed to pull and unpack", "failed to resolve"];
    let mut rest = message;
    loop {
        let (layer, inner) = rest.split_once(": ").unwrap_or((rest, ""));
        let is_wrapper = wrappers.iter().any(|wrapper| layer.starts_with(wrapper) && layer.ends_with('"'))
            || matches!(layer, "ErrImagePull" | "rpc error")
            || (!image.is_empty() && !layer.contains(' ') && layer.contains(image));
        rest = match layer.split_once(" desc = ") {
            Some((code, _)) if code.starts_with("code = ") => &rest[code.len() + " desc = ".len()..],
            _ if is_wrapper => inner,
            _ => return rest,
        };
    }
}
