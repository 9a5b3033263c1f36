//! Real controllers, through install, rolling upgrade and failure.

use serde_json::{Value, json};
use testbed::{
    Resource, Role,
    kubelet::Behaviour,
    objects::{self, merged},
    text,
};

use crate::scene::*;

under_both_roles!(
    an_install_succeeds_only_once_its_pods_run,
    a_rolling_upgrade_succeeds_only_once_every_pod_is_new,
    a_broken_upgrade_fails_though_the_old_pods_serve,
    a_job_that_fails_ends_the_run,
    a_partition_and_on_delete_are_respected,
);

const RELEASE: &str = "Deployment web, StatefulSet db, DaemonSet agent";
const NONE_READY: &str =
    "[web] component is not ready. [db] component is not ready. [agent] component is not ready.";

fn install(scene: &Scene, behaviour: Behaviour) -> [Resource; 3] {
    [objects::deployment("web", 3), objects::stateful_set("db", 2), objects::daemon_set("agent")]
        .map(|workload| scene.create(&merged(workload, behaviour.patch())))
}

fn version_2(behaviour: Behaviour) -> Value {
    merged(behaviour.patch(), json!({"spec": {"template": {"metadata": {"labels": {"version": "2"}}}}}))
}

fn release_pods(scene: &Scene) -> Vec<Value> {
    let mut pods = scene.list("v1", "Pod");
    pods.retain(|pod| {
        pod["metadata"]["labels"]["app"] != objects::TARGET && pod["metadata"]["deletionTimestamp"].is_null()
    });
    pods
}

/// Lets the pods that are starting come up. One may be replaced meanwhile.
fn start_pods(scene: &Scene) {
    for pod in release_pods(scene).iter().filter(|pod| pod["status"]["phase"] == "Pending") {
        let path = scene.resource("v1", "Pod", text(&pod["metadata"]["name"])).path;
        let _ = scene.cluster.api.try_call("PATCH", &path, Some(&Behaviour::Ready.pod_patch()));
    }
}

/// Runs beside a rollout that is held up at first, and returns the pods as they are at its success.
fn follow_rollout(scene: &Scene) -> Vec<Value> {
    let mut run = scene.monitor(RELEASE).start();
    scene.await_start(&mut run);
    run.keeps_waiting(2.0);
    run.wait_until("there was a verdict", |run| {
        let has_ended = run.log().contains("Failed components statuses");
        if !has_ended {
            start_pods(scene);
        }
        has_ended
    });
    scene.expect_success(&run.finish());
    let pods = release_pods(scene);
    assert_eq!(pods.len(), 6);
    assert!(pods.iter().all(|pod| pod["status"]["containerStatuses"][0]["ready"] == true), "{pods:#?}");
    pods
}

fn an_install_succeeds_only_once_its_pods_run(role: Role) {
    let scene = Scene::with_controllers(role);
    install(&scene, Behaviour::Starting);
    follow_rollout(&scene);
    scene.create(&objects::job("migrate"));
    scene.expect_success(&scene.monitor("Job migrate").run());
}

fn upgraded(role: Role, behaviour: Behaviour) -> Scene {
    let scene = Scene::with_controllers(role);
    let workloads = install(&scene, Behaviour::Ready);
    scene.expect_success(&scene.monitor(RELEASE).run());
    for workload in workloads {
        workload.patch(version_2(behaviour));
    }
    scene
}

fn a_rolling_upgrade_succeeds_only_once_every_pod_is_new(role: Role) {
    let pods = follow_rollout(&upgraded(role, Behaviour::Starting));
    assert!(pods.iter().all(|pod| pod["metadata"]["labels"]["version"] == "2"), "{pods:#?}");
}

fn a_broken_upgrade_fails_though_the_old_pods_serve(role: Role) {
    let scene = upgraded(role, Behaviour::ImagePull);
    let web = scene.resource("apps/v1", "Deployment", "web");
    web.wait_until(|web| web["status"]["replicas"] == 4 && web["status"]["availableReplicas"] == 3);
    scene.expect_failure(&scene.monitor_briefly(RELEASE).run(), NONE_READY, &["1 of 3 replicas updated"]);
}

fn a_job_that_fails_ends_the_run(role: Role) {
    let scene = Scene::with_controllers(role);
    scene.create(&merged(objects::job("migrate"), Behaviour::Fails.patch()));
    let outcome = scene.monitor("Job migrate").run();
    scene.expect_failure(&outcome, "[migrate] component is not ready.", &["backoff limit"]);
}

fn a_partition_and_on_delete_are_respected(role: Role) {
    let scene = Scene::with_controllers(role);
    let strategies =
        [("canary", json!({"rollingUpdate": {"partition": 1}})), ("manual", json!({"type": "OnDelete"}))];
    let sets = strategies.map(|(name, strategy)| {
        scene.create(&merged(objects::stateful_set(name, 2), json!({"spec": {"updateStrategy": strategy}})))
    });
    let both = || scene.monitor("StatefulSet canary, StatefulSet manual");
    scene.expect_success(&both().run());
    for set in &sets {
        set.patch(version_2(Behaviour::Ready));
    }
    scene.expect_success(&scene.monitor("StatefulSet canary").run());

    let mut run = both().start();
    run.wait_for_log(&["manual", "OnDelete"]);
    for pod in ["manual-0", "manual-1"] {
        run.keeps_waiting(1.0);
        scene.resource("v1", "Pod", pod).delete();
    }
    scene.expect_success(&run.finish());
}
