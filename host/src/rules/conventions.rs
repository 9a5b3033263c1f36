//! Custom resources that follow the usual conditions.

use super::common::lag;
use crate::model::{Condition, Object, Verdict};

const NO_SIGNAL: &str = "it has no Ready condition; if it never will, add a rule: \
    a JSONPath in MONITORED_CUSTOM_RESOURCES, or a plugin";

pub fn judge(object: &Object, check_generation: bool) -> Verdict {
    let stale = |condition: Condition<'_>| {
        lag(object, &condition.0["observedGeneration"]).filter(|_| check_generation).map(Verdict::pending)
    };
    if let Some(stalled) = object.true_condition("Stalled") {
        return stale(stalled).unwrap_or_else(|| Verdict::failed(stalled.explain("stalled")));
    }
    if let Some(reconciling) = object.true_condition("Reconciling") {
        return Verdict::pending(reconciling.explain("reconciling"));
    }
    match object.condition("Ready") {
        Some(ready) if ready.status() == Some(true) => {
            stale(ready).unwrap_or_else(|| Verdict::ready("ready"))
        }
        Some(ready) => Verdict::pending(ready.explain("not ready")),
        None => Verdict::pending(NO_SIGNAL),
    }
}
