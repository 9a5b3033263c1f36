//! Passes a StatefulSet or DaemonSet when enough of its pods are both updated and ready.

mod minimum;
mod pods;

use minimum::Minimum;
use pods::Pods;
use serde::Deserialize;
use status_provisioner_sdk::{Context, Kind, Names, Object, Plugin, Result, Verdict, export};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "the keys `min` and `names`")]
struct Quorum {
    #[serde(default)]
    min: Minimum,
    #[serde(default)]
    names: Names,
}

impl Plugin for Quorum {
    type Settings = Self;
    const KINDS: &[Kind] = &[Kind::new("apps", "StatefulSet"), Kind::new("apps", "DaemonSet")];

    fn new(settings: Self) -> Result<Self> {
        Ok(settings)
    }

    fn evaluate(&self, workload: &Object, _: &Context) -> Result<Verdict> {
        if !self.names.includes(workload) {
            return Ok(Verdict::abstain());
        }
        if !workload.is_observed() {
            return Ok(Verdict::pending("not yet observed by its controller"));
        }
        let pods = Pods::of(workload)?;
        if pods.desired == 0 {
            let reason = format!("no pods wanted, {} running", pods.existing);
            return Ok(Verdict::ready_if(pods.existing == 0, reason));
        }
        let (good, needed) = (pods.updated_and_ready(), self.min.of(pods.desired));
        let mut reason =
            format!("{good} of {} pods known to be updated and ready, {needed} needed", pods.desired);
        let updatable = pods.desired.saturating_sub(pods.partition);
        if good < needed && updatable < needed {
            reason += &format!("; the partition lets only {updatable} update");
        }
        Ok(Verdict::ready_if(good >= needed, reason))
    }
}

export!(Quorum: rules);
