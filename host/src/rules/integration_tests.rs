//! Reads the integration tests' condition, and the state of the runner that holds it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::{common::held_back, workloads};
use crate::model::{Object, Runner, State, TestsView, Verdict, kinds};

#[derive(Clone, Debug)]
pub struct TestsRule {
    pub reason: String,
    pub successful_type: String,
}

#[derive(Debug)]
pub struct TestsReading {
    pub verdict: Verdict,
    pub view: TestsView,
    /// The condition's message, which becomes ours if the tests failed.
    pub message: String,
}

impl TestsRule {
    pub fn judge(&self, object: &Object, check_generation: bool) -> TestsReading {
        let condition = object.conditions().find(|condition| condition.text("reason") == self.reason);
        let type_ = condition.map(|condition| condition.text("type"));
        // A CRD with the standard schema allows the runner no space either.
        let in_progress = matches!(type_, Some("In Progress" | "InProgress"));
        let verdict = match type_ {
            None => Verdict::pending(format!("no condition has the reason {}", self.reason)),
            Some(_) if in_progress => Verdict::pending("the tests are in progress"),
            Some(type_) if type_ == self.successful_type => Verdict::ready("the tests passed"),
            Some(type_) => Verdict::failed(format!("the tests ended with the condition type {type_:?}")),
        };
        let built_in = kinds::of(&object.group_kind()).is_some();
        TestsReading {
            verdict: held_back(object, built_in || check_generation).unwrap_or(verdict),
            view: TestsView {
                result: condition.map(|condition| fingerprint((object.uid(), condition.0))),
                in_progress,
                runner: runner(object),
            },
            message: condition.map(|condition| condition.text("message").to_owned()).unwrap_or_default(),
        }
    }
}

fn runner(object: &Object) -> Option<Runner> {
    let (verdict, existing, updated) = match kinds::of(&object.group_kind())?.kind {
        "Deployment" => (workloads::deployment(object), "status.replicas", "status.updatedReplicas"),
        "StatefulSet" => (workloads::stateful_set(object), "status.replicas", "status.updatedReplicas"),
        "DaemonSet" => {
            (workloads::daemon_set(object), "status.currentNumberScheduled", "status.updatedNumberScheduled")
        }
        _ => return None,
    };
    let (generation, observed) =
        (object.count("metadata.generation"), object.count("status.observedGeneration"));
    // A runner that no controller has ever seen has had no pod that could leave a result behind.
    let has_history = observed > 0;
    Some(Runner {
        spec: fingerprint((object.uid(), generation)),
        rolling_out: has_history && verdict.state != State::Ready,
        has_old_pods: has_history
            && (observed < generation || object.count(existing) > object.count(updated)),
    })
}

fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}
