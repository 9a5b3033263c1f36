//! What each Role costs the API server, and what happens without one.

use serde_json::json;
use testbed::{
    Role, Run, audit::AuditedRequest, objects, process, provisioner::REASON, rbac::rule, tls::Identity,
};

use crate::scene::*;

/// The requests that arrive during some seconds of steady waiting, and how long those really were.
fn steady_requests(scene: &Scene, run: &mut Run, seconds: f64) -> (Vec<AuditedRequest>, f64) {
    run.keeps_waiting(3.0);
    let from = jiff::Timestamp::now();
    run.keeps_waiting(seconds);
    let mut requests = scene.account.requests();
    requests.retain(|request| request.received >= from && request.verb != "patch");
    (requests, jiff::Timestamp::now().duration_since(from).as_secs_f64())
}

/// Starts a wait for this many unready Deployments, and lets it see them all.
fn wait_for_many(scene: &Scene, count: usize) -> Run {
    let names: Vec<_> = (0..count).map(|index| format!("web-{index}.shop")).collect();
    for name in &names {
        scene.create(&objects::deployment(name, 3));
    }
    let list: Vec<_> = names.iter().map(|name| format!("Deployment {name}")).collect();
    let mut run = scene.monitor(&list.join(",")).start();
    run.wait_until("all were read", |run| run.log().matches("not yet observed").count() >= count);
    run
}

#[test]
fn polling_costs_at_most_ten_requests_a_second_and_favours_the_turn() {
    let scene = Scene::new(Role::GetOnly);
    let mut run = wait_for_many(&scene, 60);
    let (requests, seconds) = steady_requests(&scene, &mut run, 10.0);
    assert!(requests.len() as f64 <= 10.0 * seconds, "{} requests in {seconds} s", requests.len());
    assert!(requests.iter().all(|request| request.verb == "get" && request.uri.ends_with("/status")));
    let reads_of = |name: &str| requests.iter().filter(|request| request.uri.contains(name)).count();
    assert!(reads_of("/web-0.") > 3 * reads_of("/web-1.").max(1), "{requests:#?}");
}

#[test]
fn watching_costs_no_requests_but_renewals() {
    for count in [1, 60] {
        let scene = Scene::new(Role::Watching);
        let mut run = wait_for_many(&scene, count);
        let (requests, _) = steady_requests(&scene, &mut run, 4.0);
        assert!(
            requests.len() <= 1 && requests.iter().all(|request| request.verb == "watch"),
            "{requests:#?}"
        );
        let watches = scene.account.requests().iter().filter(|request| request.verb == "watch").count();
        assert!((1..10).contains(&watches), "{watches} watches for {count} items");
    }
}

#[test]
fn falls_back_to_polling_kind_by_kind() {
    let scene = Scene::new(Role::GetOnly);
    scene.account.grant(&[rule("apps", "deployments", "get list watch")]);
    let (db, web) = (scene.stateful_set("db", 1), scene.deployment("web", 1));
    let mut run = scene.monitor("StatefulSet db, Deployment web").start();
    run.wait_for_log(&["web", "1 of 3"]);
    let (mut requests, _) = steady_requests(&scene, &mut run, 3.0);
    requests.retain(|request| request.verb != "watch");
    assert!(!requests.is_empty());
    assert!(requests.iter().all(|request| request.uri.ends_with("/statefulsets/db/status")), "{requests:#?}");
    web.make_ready();
    db.make_ready();
    scene.expect_success(&run.finish());
}

#[test]
fn list_without_watch_is_enough() {
    let scene = Scene::new(Role::GetOnly);
    scene.account.grant(&[rule("apps", "deployments", "get list")]);
    let web = scene.deployment("web", 1);
    let mut run = scene.monitor("Deployment web").start();
    run.wait_for_log(&["web", "1 of 3"]);
    run.keeps_waiting(1.0);
    web.make_ready();
    scene.expect_success(&run.finish());
}

under_both_roles!(waits_for_a_late_role_binding);

fn waits_for_a_late_role_binding(role: Role) {
    let scene = Scene::new(Role::Nothing);
    scene.deployment("web", 3);
    let mut run = scene.monitor("Deployment web").start();
    run.wait_for_log(&["web", "forbidden"]);
    run.keeps_waiting(1.0);
    scene.account.grant(&role.rules());
    scene.expect_success(&run.finish());
}

#[test]
fn a_missing_permission_is_named() {
    let scene = Scene::new(Role::Nothing);
    scene.account.grant(&[rule("batch", "jobs/status", "get patch")]);
    scene.deployment("web", 3);
    let outcome = scene.monitor_briefly("Deployment web").run();
    scene.expect_failure(&outcome, WEB_NOT_READY, &["forbidden: needs get on deployments/status"]);
}

#[test]
fn a_server_with_an_unknown_certificate_gets_no_request() {
    let scene = Scene::new(Role::GetOnly);
    scene.deployment("web", 3);
    let stranger = process::scratch_file("ca.crt", Identity::generate().authority);
    for trust in [json!({"certificate-authority": stranger}), json!({"insecure-skip-tls-verify": true})] {
        let mut config = scene.account.config();
        config["clusters"][0]["cluster"] = objects::merged(trust, json!({"server": scene.cluster.api.url}));
        let mut run = scene.monitor("Deployment web").config(&config).start();
        run.wait_for_log(&["invalid peer certificate"]);
    }
    assert!(scene.account.requests().is_empty());
    assert_eq!(scene.target.condition(REASON), None);
}
