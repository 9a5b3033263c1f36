//! The order of items, and their clocks. Times are checked from below only, so load cannot fail them.

use std::time::{Duration, Instant};

use serde_json::json;
use testbed::{
    Role,
    relay::{Fault, Relay},
};

use crate::scene::*;

under_both_roles!(
    decides_nothing_during_the_initial_wait,
    a_timeout_starts_at_the_items_turn,
    the_first_timeout_ends_the_run,
    the_last_look_finds_an_item_that_fell_back,
    flapping_does_not_renew_a_timeout,
    reads_again_before_a_timeout_verdict,
);

fn decides_nothing_during_the_initial_wait(role: Role) {
    let scene = Scene::new(role);
    let web = scene.deployment("web", 3);
    let mut run = scene.monitor_briefly("Deployment web").env("INITIAL_WAIT", "8").start();
    assert_eq!(scene.await_start(&mut run)["message"], IN_PROGRESS);
    run.wait_for_log(&["web", "3 of 3"]);
    web.make_available(1);
    let outcome = run.finish();
    scene.expect_failure(&outcome, WEB_NOT_READY, &["1 of 3"]);
    assert!(outcome.elapsed >= Duration::from_secs(9), "{outcome}");
}

fn a_timeout_starts_at_the_items_turn(role: Role) {
    let scene = Scene::new(role);
    let db = scene.stateful_set("db", 1);
    scene.deployment("web", 1);
    let mut run = scene.monitor("StatefulSet db, Deployment web").env("POD_READINESS_TIMEOUT", "8").start();
    run.wait_for_log(&["db", "1 of 3"]);
    run.keeps_waiting(2.0);
    let turn = Instant::now();
    db.make_ready();
    let outcome = run.finish();
    scene.expect_failure(&outcome, WEB_NOT_READY, &[]);
    assert!(turn.elapsed() >= Duration::from_secs(8), "{outcome}");
}

fn the_first_timeout_ends_the_run(role: Role) {
    let scene = Scene::new(role);
    scene.deployment("web", 1);
    scene.widget("cache", json!({"phase": "Starting"}));
    scene.deployment("runner", 3);
    let outcome = scene
        .monitor_briefly("Deployment web")
        .env("MONITORED_CUSTOM_RESOURCES", "example.com v1 widgets cache $.status.phase Running")
        .env("INTEGRATION_TESTS_RESOURCE", "apps v1 deployments runner")
        .run();
    // Those whose turn never came appear only in the details.
    scene.expect_failure(&outcome, WEB_NOT_READY, &["cache", "runner"]);
}

fn the_last_look_finds_an_item_that_fell_back(role: Role) {
    let scene = Scene::new(role);
    let (web, db) = (scene.deployment("web", 3), scene.stateful_set("db", 1));
    let relay = Relay::start(&scene.cluster);
    relay.inject(Fault::Silence, Relay::ALWAYS, |request| {
        request.is_watch() && request.path.contains("/deployments")
    });
    let mut run = scene.monitor_through(&relay, "Deployment web, StatefulSet db").start();
    run.wait_for_log(&["web", "3 of 3"]);
    run.wait_for_log(&["db", "1 of 3"]);
    web.make_available(2);
    db.make_ready();
    run.wait_for_log(&["web", "2 of 3"]);
    run.keeps_waiting(1.0);
    relay.heal();
    web.make_ready();
    scene.expect_success(&run.finish());
}

fn flapping_does_not_renew_a_timeout(role: Role) {
    let scene = Scene::new(role);
    let mut pair = [scene.deployment("web", 3), scene.deployment("api", 1)];
    let mut run = scene.monitor("Deployment web, Deployment api").env("POD_READINESS_TIMEOUT", "4").start();
    // Each is ready every other second, and never are both.
    run.wait_until("it gave up", |run| {
        pair[0].make_available(1);
        std::thread::sleep(Duration::from_millis(300));
        pair[1].make_ready();
        pair.reverse();
        std::thread::sleep(Duration::from_millis(700));
        run.log().contains("Failed components statuses")
    });
    assert_has(&scene.verdict(&run.finish(), 0, "Failed"), &["component is not ready."]);
}

fn reads_again_before_a_timeout_verdict(role: Role) {
    let scene = Scene::new(role);
    let web = scene.deployment("web", 1);
    let relay = Relay::start(&scene.cluster);
    let mut run = scene.monitor_through(&relay, "Deployment web").env("POD_READINESS_TIMEOUT", "6").start();
    run.wait_for_log(&["web", "1 of 3"]);
    run.keeps_waiting(1.5);
    relay.silence_connections();
    web.make_ready();
    scene.expect_success(&run.finish());
}
