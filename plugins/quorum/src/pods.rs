//! What a workload's status proves about its pods.

use status_provisioner_sdk::{Object, Result};

pub struct Pods {
    pub desired: u32,
    pub existing: u32,
    /// Pods that a rolling update leaves at the old revision.
    pub partition: u32,
    updated: u32,
    ready: u32,
}

impl Pods {
    pub fn of(workload: &Object) -> Result<Self> {
        let count = |path| workload.field::<u32>(path).map(Option::unwrap_or_default);
        let (desired, [existing, updated, ready, available]) = match workload.text("kind") {
            "DaemonSet" => (count("status.desiredNumberScheduled")?, DAEMON_SET),
            _ => (workload.field("spec.replicas")?.unwrap_or(1), STATEFUL_SET),
        };
        let ready = match count("spec.minReadySeconds")? {
            0 => count(ready)?,
            _ => count(ready)?.min(count(available)?),
        };
        Ok(Self {
            desired,
            // Taken as 0, an absent total would hide the old pods.
            existing: workload.field(existing)?.unwrap_or(desired),
            partition: count("spec.updateStrategy.rollingUpdate.partition")?,
            updated: count(updated)?,
            ready,
        })
    }

    /// A lower bound. The status does not say which pods are the ready ones, so assume the worst: all
    /// the old ones, and all that a scale-down is about to remove.
    pub fn updated_and_ready(&self) -> u32 {
        let old = self.existing.saturating_sub(self.updated);
        let surplus = self.existing.saturating_sub(self.desired);
        self.ready.min(self.existing).saturating_sub(old).saturating_sub(surplus)
    }
}

const STATEFUL_SET: [&str; 4] =
    ["status.replicas", "status.updatedReplicas", "status.readyReplicas", "status.availableReplicas"];

const DAEMON_SET: [&str; 4] = [
    "status.currentNumberScheduled",
    "status.updatedNumberScheduled",
    "status.numberReady",
    "status.numberAvailable",
];

#[cfg(test)]
mod tests {
    use super::Pods;

    /// Every way for up to six pods to be old or new and ready or not; pod `n` is bit `n` of each set.
    #[test]
    fn never_exceeds_the_true_count_and_is_exact_once_all_pods_are_new() {
        for (existing, desired) in
            (0..=6).flat_map(|existing| (0..=6).map(move |desired| (existing, desired)))
        {
            let sets = 0..1u32 << existing;
            for (new, up) in sets.clone().flat_map(|new| sets.clone().map(move |up| (new, up))) {
                let truth = (new & up & ((1 << desired) - 1)).count_ones();
                let (updated, ready) = (new.count_ones(), up.count_ones());
                let bound = Pods { desired, existing, partition: 0, updated, ready }.updated_and_ready();
                assert!(bound <= truth, "{desired} wanted of {existing}: new {new:b}, ready {up:b}");
                if updated == existing && existing <= desired {
                    assert_eq!(bound, truth);
                }
            }
        }
    }
}
