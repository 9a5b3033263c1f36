//! What is asked of the cluster, and what happens when it refuses or falls silent.

use serde_json::json;

use super::{Cluster, object};
use crate::model::Object;

fn like(template: &str) -> Object {
    object(json!({"like": template}))
}

fn crashing() -> Cluster {
    Cluster { objects: vec![like("replicaSet"), like("crashingPod")], ..Cluster::default() }
}

fn deployments(count: usize) -> Vec<Object> {
    let one = |n| json!({"like": "deployment", "name": format!("d{n}"), "spec": {"selector": {"matchLabels": {"app": format!("d{n}")}}}});
    (0..count).map(|n| object(one(n))).collect()
}

#[test]
fn other_kinds_cost_no_request() {
    let cluster = crashing();
    let objects = [
        object(json!({"like": "deployment", "apiVersion": "example.org/v1"})),
        object(json!({"like": "pod", "kind": "Service"})),
    ];
    assert_eq!(cluster.diagnose(&objects, 5).causes, [[], []]);
    assert!(cluster.requests.take().is_empty());
}

#[test]
fn a_few_workloads_are_read_by_label_and_many_in_one_pass() {
    let cluster = crashing();
    cluster.diagnose(&[like("deployment")], 0);
    assert_eq!(cluster.requests.take(), ["replicasets app=web", "pods app=web", "events type=Warning"]);

    let objects =
        [deployments(500), vec![like("deployment"), like("replicaSet"), like("deployment")]].concat();
    let causes = cluster.diagnose(&objects, 0).causes;
    assert_eq!(cluster.requests.take(), ["replicasets", "pods", "events type=Warning"]);
    assert_eq!(causes.iter().map(Vec::len).collect::<Vec<_>>(), [vec![0; 500], vec![1; 3]].concat());
}

#[test]
fn namespaces_are_kept_apart() {
    let elsewhere = object(json!({"like": "deployment", "metadata": {"namespace": "other"}}));
    let causes = crashing().diagnose(&[elsewhere, like("deployment")], 0).causes;
    assert_eq!((causes[0].len(), causes[1].len()), (0, 1));
}

#[test]
fn thousands_of_pods_are_one_cause() {
    let mut cluster = crashing();
    cluster
        .objects
        .extend((1..3000).map(|n| object(json!({"like": "crashingPod", "name": format!("web-{n}")}))));
    let [cause] = &cluster.diagnose(&[like("deployment")], 0).causes[0][..] else { panic!("not one cause") };
    assert_eq!((cause.pod_count, cause.pods.len()), (3000, 5));
}

#[test]
fn a_refusal_is_not_repeated_and_all_are_named() {
    let mut cluster = crashing();
    assert_eq!(cluster.diagnose(&[like("deployment")], 1).missing_permissions, None);

    cluster.forbidden = vec!["events".into(), "pods/log".into()];
    let advice = cluster.diagnose(&[like("deployment")], 1).missing_permissions;
    assert_eq!(advice.unwrap(), "Grant list on events, and get on pods/log to see why.");

    let cluster = Cluster { forbidden: vec!["pods".into(), "replicasets".into()], ..crashing() };
    let advice = cluster.diagnose(&deployments(5), 1).missing_permissions;
    assert_eq!(advice.unwrap(), "Grant list on pods and replicasets to see why.");
    assert_eq!(cluster.requests.take(), ["replicasets app=d0", "pods app=d0"]);
}

#[test]
fn what_was_found_survives_a_silent_server() {
    for silent in ["pods", "events"] {
        let causes = Cluster { silent, ..crashing() }.diagnose(&[like("deployment")], 0).causes;
        assert_eq!(causes[0][0].message, "container app keeps crashing with exit code 3, 4 restarts");
    }
}

#[test]
fn container_logs_go_to_our_log_and_nowhere_else() {
    let cluster = Cluster { log: "password=hunter2\nbye\x07\n", ..crashing() };
    assert!(!format!("{:?}", cluster.diagnose(&[like("deployment")], 2)).contains("hunter2"));
    let request = cluster.requests.take().pop().unwrap();
    assert_eq!(request, "pods/log web-a container=app previous=true tailLines=2 limitBytes=262144");
    let label = "log of pod web-a, container app";
    assert_eq!(
        cluster.logged.take(),
        [format!("{label}: password=hunter2"), format!(r"{label}: bye\u{{7}}")]
    );
}
