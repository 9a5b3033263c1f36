//! Variables as Helm renders them, and exit codes.

use testbed::{Role, process::Signal, provisioner::REASON};

use crate::scene::*;

#[test]
fn accepts_what_templates_render() {
    let scene = Scene::new(Role::GetOnly);
    scene.deployment("web", 3);
    scene.stateful_set("db", 3);
    let job = scene
        .monitor("\r\n\tDeployment   web ,\r\n ,, StatefulSet\tdb,\n")
        .env("RESOURCE_TO_SET_STATUS", " batch  v1\tjobs provisioner\n")
        .env("MONITORED_CUSTOM_RESOURCES", "")
        .env("INTEGRATION_TESTS_RESOURCE", " ")
        .env("CONDITION_REASON", "")
        .env("POD_READINESS_TIMEOUT", "1e+06")
        .env("CR_PROCESSING_TIMEOUT", "5m")
        .env("TREAT_STATUS_AS_FIELD", "NO")
        .env("TEMP", "/tmp")
        .env("POD_NAME", "provisioner-x2x8q");
    scene.expect_success(&job.run());
}

#[test]
fn the_namespace_defaults_to_the_kubeconfigs() {
    let scene = Scene::new(Role::GetOnly);
    scene.deployment("web", 3);
    scene.expect_success(&scene.monitor("Deployment web").without("NAMESPACE").run());
}

#[test]
fn a_flag_outranks_its_variable() {
    let scene = Scene::new(Role::GetOnly);
    scene.deployment("web", 3);
    let job = scene.monitor("Deployment absent").env("INITIAL_WAIT", FOREVER);
    scene.expect_success(&job.args(["--monitored-resources", "Deployment web", "--initial-wait", "0"]).run());
}

#[test]
fn with_nothing_to_wait_for_it_warns_and_writes_nothing() {
    let scene = Scene::new(Role::GetOnly);
    let outcome = scene.monitor(" , ").run();
    assert_eq!(outcome.code, Some(0), "{outcome}");
    assert_has(&outcome.stdout, &["WARN"]);
    assert_eq!(scene.target.condition(REASON), None);
}

#[test]
fn fail_on_unready_exits_1_on_failure_only() {
    let scene = Scene::new(Role::GetOnly);
    let web = scene.deployment("web", 1);
    let run = || scene.monitor_briefly("Deployment web").env("FAIL_ON_UNREADY", "true").run();
    assert_has(&scene.verdict(&run(), 1, "Failed"), &[WEB_NOT_READY]);
    web.make_ready();
    scene.expect_success(&run());
}

#[test]
fn every_bad_setting_is_reported_at_once() {
    let scene = Scene::new(Role::GetOnly);
    let outcome = scene
        .monitor("Deployment web, Deployment, Job ../secrets")
        .env("MONITORED_CUSTOM_RESOURCES", "example.com v1 widgets cache $.status.a+$.status.b 3")
        .env("INTEGRATION_TESTS_RESOURCE", "deployments runner")
        .env("POD_READINESS_TIMEOUT", "soon")
        .env("FAIL_ON_UNREADY", "maybe")
        .run();
    let facts = [
        "MONITORED_RESOURCES",
        "../secrets",
        "MONITORED_CUSTOM_RESOURCES",
        "arithmetic",
        "INTEGRATION_TESTS_RESOURCE",
        "deployments runner",
        "POD_READINESS_TIMEOUT",
        "soon",
        "FAIL_ON_UNREADY",
        "maybe",
    ];
    scene.expect_bad_settings(&outcome, &facts);
    assert_has(&outcome.termination_log, &["MONITORED_RESOURCES"]);
    let requests = scene.account.requests();
    assert!(requests.iter().all(|request| !request.uri.contains("secrets")), "{requests:?}");
}

#[test]
fn a_missing_target_variable_is_an_error() {
    let scene = Scene::new(Role::GetOnly);
    let outcome = scene.monitor("Deployment web").without("RESOURCE_TO_SET_STATUS").run();
    assert_eq!(outcome.code, Some(2), "{outcome}");
    assert_has(&outcome.to_string(), &["RESOURCE_TO_SET_STATUS"]);
}

#[test]
fn sigterm_exits_143_and_leaves_in_progress() {
    let scene = Scene::new(Role::Watching);
    scene.deployment("web", 1);
    for initial_wait in ["0", FOREVER] {
        let mut run = scene.monitor("Deployment web").env("INITIAL_WAIT", initial_wait).start();
        scene.await_start(&mut run);
        run.wait_for_log(&["web", "1 of 3"]);
        run.signal(Signal::TERM);
        assert_has(&scene.verdict(&run.finish(), 143, "In Progress"), &[IN_PROGRESS]);
    }
}
