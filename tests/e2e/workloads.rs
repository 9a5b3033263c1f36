//! The four kinds of the original, with statuses set by hand.

use serde_json::json;
use testbed::{Role, objects};

use crate::scene::*;

under_both_roles!(
    waits_for_each_of_the_four_kinds,
    names_every_unready_workload_in_order,
    an_upgrade_that_has_not_started_is_not_ready,
    one_ready_pod_of_three_is_not_ready,
    waits_for_an_item_that_does_not_exist_yet,
    a_failed_job_ends_the_run,
    an_old_failed_hook_may_be_replaced,
    a_complete_job_stays_complete_when_deleted,
    a_deleted_deployment_is_not_ready,
);

fn waits_for_each_of_the_four_kinds(role: Role) {
    let scene = Scene::new(role);
    let workloads = [
        objects::deployment("web", 2),
        objects::stateful_set("db", 2),
        objects::daemon_set("agent"),
        objects::job("migrate"),
    ]
    .map(|object| scene.create(&object));
    let mut run = scene.monitor("Deployment web, statefulset db, DAEMONSET agent, Job migrate").start();
    scene.await_start(&mut run);
    for workload in &workloads {
        run.keeps_waiting(0.7);
        workload.make_ready();
    }
    let outcome = run.finish();
    scene.expect_success(&outcome);
    assert_has(&outcome.stdout, &["Failed components statuses are []"]);
}

fn names_every_unready_workload_in_order(role: Role) {
    let scene = Scene::new(role);
    scene.deployment("web", 1);
    scene.deployment("api", 3);
    scene.stateful_set("db", 2);
    let outcome = scene.monitor_briefly("Deployment web, Deployment api, StatefulSet db, Job absent").run();
    scene.expect_failure(
        &outcome,
        "[web] component is not ready. [db] component is not ready. [absent] component is not ready.",
        &["1 of 3 replicas available", "2 of 3 replicas available", "not found"],
    );
    let line = "Failed components statuses are ['[web] component is not ready.', \
        '[db] component is not ready.', '[absent] component is not ready.']";
    assert_has(&outcome.stdout, &[line]);
}

fn an_upgrade_that_has_not_started_is_not_ready(role: Role) {
    let scene = Scene::new(role);
    scene.deployment("web", 3).patch(json!({"spec": {"minReadySeconds": 1}}));
    scene.expect_failure(&scene.monitor_briefly("Deployment web").run(), WEB_NOT_READY, &["generation 2"]);
}

fn one_ready_pod_of_three_is_not_ready(role: Role) {
    let scene = Scene::new(role);
    scene.deployment("web", 1).set_status(json!({"replicas": 1, "updatedReplicas": 1}));
    scene.expect_failure(&scene.monitor_briefly("Deployment web").run(), WEB_NOT_READY, &["1 of 3"]);
}

fn waits_for_an_item_that_does_not_exist_yet(role: Role) {
    let scene = Scene::new(role);
    let mut run = scene.monitor("Deployment web").start();
    run.wait_for_log(&["web", "not found"]);
    scene.deployment("web", 3);
    scene.expect_success(&run.finish());
}

fn a_failed_job_ends_the_run(role: Role) {
    let scene = Scene::new(role);
    let job = scene.create(&objects::job("migrate"));
    let mut run = scene.monitor("Job migrate").start();
    run.wait_for_log(&["migrate", "0 of 1"]);
    job.set_status(objects::failed_job_status());
    scene.expect_failure(&run.finish(), "[migrate] component is not ready.", &["backoff limit"]);
}

fn an_old_failed_hook_may_be_replaced(role: Role) {
    let scene = Scene::new(role);
    let annotation = json!({"metadata": {"annotations": {"helm.sh/hook": "post-upgrade"}}});
    let hook = objects::merged(objects::job("migrate"), annotation);
    let old = scene.create(&hook).set_status(objects::failed_job_status()).clone();
    let mut run = scene.monitor("Job migrate").start();
    run.wait_for_log(&["migrate", "backoff limit"]);
    run.keeps_waiting(1.0);
    old.delete();
    scene.create(&hook).make_ready();
    scene.expect_success(&run.finish());
}

fn a_complete_job_stays_complete_when_deleted(role: Role) {
    let scene = Scene::new(role);
    let job = scene.create(&objects::job("migrate")).make_ready().clone();
    let web = scene.deployment("web", 1);
    let mut run = scene.monitor("Job migrate, Deployment web").start();
    run.wait_for_log(&["migrate", "complete"]);
    job.delete();
    web.make_ready();
    scene.expect_success(&run.finish());
}

fn a_deleted_deployment_is_not_ready(role: Role) {
    let scene = Scene::new(role);
    let (web, db) = (scene.deployment("web", 3), scene.stateful_set("db", 1));
    let mut run = scene.monitor("Deployment web, StatefulSet db").start();
    run.wait_for_log(&["web", "3 of 3"]);
    web.delete();
    db.make_ready();
    run.wait_for_log(&["web", "not found"]);
    run.keeps_waiting(1.0);
    scene.deployment("web", 3);
    scene.expect_success(&run.finish());
}
