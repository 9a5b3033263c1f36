//! Built-in kinds that run no pods.

use super::common::unobserved;
use crate::model::{Object, Verdict};

pub fn claim(object: &Object) -> Verdict {
    let annotations = object.at("metadata.annotations");
    // The volume controller names the provisioner once the claim is no longer waiting for a pod.
    let provisioning = annotations.get("volume.kubernetes.io/storage-provisioner").is_some()
        || annotations.get("volume.kubernetes.io/selected-node").is_some();
    match object.text("status.phase") {
        "Bound" => Verdict::ready("bound"),
        "Lost" => Verdict::failed("its volume is lost"),
        _ if provisioning => Verdict::pending("not bound: its volume is being provisioned"),
        _ if object.text("spec.storageClassName").is_empty() => {
            Verdict::pending("not bound: it has no storage class, and no volume matches")
        }
        _ => Verdict::pending("not bound: waiting for its first consumer, or for a volume of its class"),
    }
}

pub fn volume(object: &Object) -> Verdict {
    match object.text("status.phase") {
        "Failed" => Verdict::failed("it could not be reclaimed"),
        _ => Verdict::ready("exists"),
    }
}

pub fn service(object: &Object) -> Verdict {
    match object.text("spec.type") {
        "LoadBalancer" => address(object),
        _ => Verdict::ready("exists"),
    }
}

pub fn address(object: &Object) -> Verdict {
    let entries = object.list("status.loadBalancer.ingress").iter();
    let mut addresses =
        entries.flat_map(|entry| [&entry["ip"], &entry["hostname"]]).filter_map(|a| a.as_str());
    match addresses.find(|address| !address.is_empty()) {
        Some(address) => Verdict::ready(format!("has address {address}")),
        None => Verdict::pending("has no address yet"),
    }
}

pub fn disruption_budget(object: &Object) -> Verdict {
    unobserved(object).unwrap_or_else(|| Verdict::ready("observed"))
}

pub fn definition(object: &Object) -> Verdict {
    match object.condition("NamesAccepted").filter(|names| names.status() == Some(false)) {
        Some(names) => Verdict::failed(names.explain("its names were not accepted")),
        None => by_condition(object, "Established"),
    }
}

pub fn by_condition(object: &Object, type_: &str) -> Verdict {
    let adjective = type_.to_lowercase();
    match object.condition(type_) {
        Some(condition) if condition.status() == Some(true) => Verdict::ready(adjective),
        Some(condition) => Verdict::pending(condition.explain(&format!("not {adjective}"))),
        None => Verdict::pending(format!("not {adjective} yet")),
    }
}
