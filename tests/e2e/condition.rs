//! The condition, in both forms and on each kind of target.

use jiff::Timestamp;
use serde_json::{Value, json};
use testbed::{
    Provisioner, Resource, Role,
    objects::{self, GROUP},
    provisioner::REASON,
    rbac::rule,
    text,
};

use crate::scene::*;

under_both_roles!(goes_from_in_progress_to_the_verdict, the_target_may_itself_be_monitored);

fn without_time(mut condition: Value) -> Value {
    let fields = condition.as_object_mut().unwrap();
    // The server adds an empty `lastProbeTime` to a Job's conditions.
    fields.retain(|_, value| !value.is_null());
    let time = fields.remove("lastTransitionTime").expect("a time");
    assert!(text(&time).ends_with('Z'), "{time}");
    let age = Timestamp::now().duration_since(text(&time).parse().unwrap());
    assert!((0..600).contains(&age.as_secs()), "{time}");
    condition
}

/// Makes `shop`, of one of the example kinds, the target.
fn aim_at(scene: &Scene, plural: &str) -> Provisioner {
    scene.monitor("Deployment web").env("RESOURCE_TO_SET_STATUS", format!("{GROUP} v1 {plural} shop"))
}

fn gadget(scene: &Scene, status: Value) -> Resource {
    scene.account.grant(&[rule(GROUP, "gadgets", "get patch")]);
    scene.create(&objects::merged(objects::custom("Gadget", "shop"), json!({"status": status})))
}

fn goes_from_in_progress_to_the_verdict(role: Role) {
    let scene = Scene::new(role);
    let web = scene.deployment("web", 1);
    let mut run = scene.monitor("Deployment web").start();
    assert_eq!(
        without_time(scene.await_start(&mut run)),
        json!({"type": "In Progress", "status": "False", "reason": REASON, "message": IN_PROGRESS})
    );
    web.make_ready();
    scene.expect_success(&run.finish());
    assert_eq!(
        scene.target.conditions().into_iter().map(without_time).collect::<Vec<_>>(),
        [json!({"type": "Successful", "status": "True", "reason": REASON, "message": ALL_READY})]
    );
}

fn the_target_may_itself_be_monitored(role: Role) {
    let mut scene = Scene::new(role);
    scene.account.grant(&[rule("apps", "deployments/status", "patch")]);
    scene.target = scene.deployment("web", 1);
    let mut run =
        scene.monitor("Deployment web").env("RESOURCE_TO_SET_STATUS", "apps v1 deployments web").start();
    scene.await_start(&mut run);
    scene.target.make_ready();
    scene.expect_success(&run.finish());
    assert_eq!(scene.target.get()["status"]["availableReplicas"], 3);
}

#[test]
fn replaces_its_own_in_place_and_leaves_the_rest() {
    let mut scene = Scene::new(Role::GetOnly);
    scene.account.grant(&[rule(GROUP, "widgets/status", "get patch")]);
    scene.deployment("web", 3);
    let (before, after) = (
        json!({"type": "Successful", "status": true, "extra": [1]}),
        json!({"type": "Failed", "reason": "Backup"}),
    );
    for old in [json!({"type": "Failed", "reason": REASON}), json!({"type": "Failed", "message": REASON})] {
        scene.target = scene.widget("shop", json!({"phase": "Up", "conditions": [before, old, after]}));
        scene.expect_success(&aim_at(&scene, "widgets").run());
        let ours = scene.target.condition(REASON);
        assert_eq!(scene.target.get()["status"], json!({"phase": "Up", "conditions": [before, ours, after]}));
        scene.target.delete();
    }
}

#[test]
fn its_reason_and_types_can_be_renamed() {
    let scene = Scene::new(Role::GetOnly);
    let web = scene.deployment("web", 1);
    let run = || {
        let job = scene
            .monitor_briefly("Deployment web")
            .env("CONDITION_REASON", "Rollout")
            .env("SUCCESSFUL_CONDITION_TYPE", "Up")
            .env("FAILED_CONDITION_TYPE", "Down")
            .env("STATUS_DETAILS", "false");
        assert_eq!(job.run().code, Some(0));
        scene.target.conditions().into_iter().map(without_time).collect::<Vec<_>>()
    };
    assert_eq!(
        run(),
        [json!({"type": "Down", "status": "False", "reason": "Rollout", "message": WEB_NOT_READY})]
    );
    web.make_ready();
    assert_eq!(run(), [json!({"type": "Up", "status": "True", "reason": "Rollout", "message": ALL_READY})]);
}

#[test]
fn as_a_field_it_has_the_reason_as_its_message() {
    let scene = Scene::new(Role::GetOnly);
    let other = json!({"type": "Backup", "status": "True", "message": "nightly"});
    let shop = gadget(&scene, json!({"phase": "Up", "conditions": [other]}));
    let status = |kind, status| json!({"phase": "Up", "conditions": [other, {"type": kind, "status": status, "message": REASON}]});
    let web = scene.deployment("web", 1);
    let job = || aim_at(&scene, "gadgets").env("TREAT_STATUS_AS_FIELD", "True");

    assert_eq!(job().env("POD_READINESS_TIMEOUT", "1").run().code, Some(0));
    assert_eq!(shop.get()["status"], status("Failed", "False"));

    let mut run = job().start();
    run.wait_until("In Progress was written", |_| shop.get()["status"] == status("In Progress", "False"));
    web.make_ready();
    assert_eq!(run.finish().code, Some(0));
    assert_eq!(shop.get()["status"], status("Successful", "True"));
}

#[test]
fn treat_status_as_field_false_means_false() {
    let scene = Scene::new(Role::GetOnly);
    scene.deployment("web", 3);
    scene.expect_success(&scene.monitor("Deployment web").env("TREAT_STATUS_AS_FIELD", "False").run());
}

#[test]
fn a_schema_that_allows_no_space_gets_in_progress_as_one_word() {
    let mut scene = Scene::new(Role::GetOnly);
    scene.account.grant(&[rule(GROUP, "gizmos/status", "get patch")]);
    scene.target = scene.create(&objects::custom("Gizmo", "shop"));
    let web = scene.deployment("web", 1);
    let mut run = aim_at(&scene, "gizmos").start();
    run.wait_until("a condition was written", |_| scene.target.condition(REASON).is_some());
    assert_eq!(scene.target.condition(REASON).unwrap()["type"], "InProgress");
    web.make_ready();
    scene.expect_success(&run.finish());
}

#[test]
fn waits_for_a_target_that_does_not_exist_yet() {
    let mut scene = Scene::new(Role::GetOnly);
    scene.account.grant(&[rule(GROUP, "widgets/status", "get patch")]);
    scene.deployment("web", 3);
    let mut run = aim_at(&scene, "widgets").start();
    run.wait_for_log(&["shop", "not found"]);
    run.keeps_waiting(1.0);
    scene.target = scene.create(&objects::custom("Widget", "shop"));
    scene.expect_success(&run.finish());
}

#[test]
fn in_progress_gains_progress_after_its_fixed_text() {
    let scene = Scene::new(Role::Watching);
    scene.deployment("web", 3);
    let db = scene.stateful_set("db", 0);
    let mut run = scene.monitor("Deployment web, StatefulSet db").start();
    scene.await_start(&mut run);
    let message = || text(&scene.target.condition(REASON).unwrap()["message"]).to_owned();
    let mut available = (0..3).cycle();
    run.wait_until("progress was written", |_| {
        db.make_available(available.next().unwrap());
        std::thread::sleep(std::time::Duration::from_millis(500));
        message().contains("1 of 2 ready")
    });
    assert!(message().starts_with(IN_PROGRESS), "{}", message());
    assert_has(&message(), &["waiting for", "db"]);
    let writes = scene.account.requests().iter().filter(|request| request.verb == "patch").count() as u64;
    assert!(writes <= 2 + run.started.elapsed().as_secs() / 10, "{writes} writes");
    db.make_ready();
    scene.expect_success(&run.finish());
}
