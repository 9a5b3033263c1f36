//! `make demo`: an install, a broken upgrade and two plugins, on a real control plane.

use std::{process::exit, thread::sleep, time::Duration};

use serde_json::{Value, json};
use testbed::{
    Account, Cluster, Namespace, Provisioner, Resource, Role, Run,
    kubelet::Behaviour,
    objects::{TARGET, merged, tests_condition},
    process, project_path,
    provisioner::REASON,
    rbac::rule,
    text, wait_until,
};

const WORKLOADS: &str = "Deployment web, StatefulSet db, DaemonSet agent, Job migrate";
/// For the runs that are meant to time out.
const SHORT_TIMEOUT: &str = "3";

fn main() {
    println!("Starting etcd, kube-apiserver, the controllers, the scheduler and a stand-in kubelet...");
    let shop = Cluster::with_controllers().namespace("shop");
    let get_only = shop.account("get-only", Role::GetOnly);
    install(&shop, &get_only);
    break_the_upgrade(&shop, &get_only);
    mount_plugins(&shop);
    println!("\nEvery verdict was the expected one.");
}

fn install(shop: &Namespace, get_only: &Account) {
    println!("\n1. Install tests/demo/release.yaml. The Role allows no list and no watch.");
    kubectl(shop, &["create", "-f", &project_path("tests/demo/release.yaml").to_string_lossy()]);
    let mut run = job(get_only).start();
    run.wait_until("a condition was written", |_| target(shop).condition(REASON).is_some());
    show(&condition(shop));

    // The demo plays the parts of the operator and the test runner.
    let runner = shop.resource("apps/v1", "Deployment", "test-runner");
    runner.wait_until(|runner| runner["status"]["availableReplicas"] == 1);
    runner.set_condition(tests_condition("In Progress", ""));
    shop.resource("example.com/v1", "Widget", "cache").set_status(json!({"phase": "Running"}));
    sleep(Duration::from_secs(1));
    runner.set_condition(tests_condition("Ready", "12 tests passed"));
    expect(shop, run, "Successful", "Integration tests are successfully completed.");
}

fn break_the_upgrade(shop: &Namespace, get_only: &Account) {
    println!("\n2. Upgrade web to an image that does not exist. Its three old pods still serve.");
    let image =
        json!({"spec": {"template": {"spec": {"containers": [{"name": "app", "image": "shop/web:2.O"}]}}}});
    shop.resource("apps/v1", "Deployment", "web").patch(merged(image, Behaviour::ImagePull.patch()));
    wait_until("the new pod is stuck", || {
        json!(shop.list("v1", "Pod")).to_string().contains("ImagePullBackOff")
    });
    let run = job(get_only).env("POD_READINESS_TIMEOUT", SHORT_TIMEOUT).start();
    expect(shop, run, "Failed", "[web] component is not ready.");

    println!("\n3. The same, with a Role that may also read pods and events.");
    let run = job(&shop.account("diagnosing", Role::Diagnosing))
        .env("POD_READINESS_TIMEOUT", SHORT_TIMEOUT)
        .start();
    expect(shop, run, "Failed", "shop/web:2.O");
}

fn mount_plugins(shop: &Namespace) {
    println!("\n4. Roll back, and mistype the Service's selector. The built-in rules pass it.");
    kubectl(shop, &["rollout", "undo", "deployment/web"]);
    shop.resource("v1", "Service", "web").patch(json!({"spec": {"selector": {"app": "wbe"}}}));
    let account = shop.account("plugins", Role::Watching);
    account.grant(&[rule("", "services", "get"), rule("discovery.k8s.io", "endpointslices", "list watch")]);
    let with_service = || job(&account).env("MONITORED_RESOURCES", format!("{WORKLOADS}, Service web"));
    expect(shop, with_service().start(), "Successful", "All components are in ready status.");

    println!(
        "\n5. Mount tests/demo/plugins: `endpoints` holds the release back, and `template` words the message."
    );
    let run = with_service()
        .env("PLUGINS_DIR", project_path("tests/demo/plugins"))
        .env("BUNDLED_PLUGINS_DIR", project_path("target/plugins"))
        .env("POD_READINESS_TIMEOUT", SHORT_TIMEOUT)
        .start();
    expect(shop, run, "Failed", "6 of 7 ready. Service web has 0 ready endpoints");
}

fn job(account: &Account) -> Provisioner {
    Provisioner::job(account)
        .env("MONITORED_RESOURCES", WORKLOADS)
        .env("MONITORED_CUSTOM_RESOURCES", "example.com v1 widgets cache $.status.phase Running Failed")
        .env("INTEGRATION_TESTS_RESOURCE", "apps v1 deployments test-runner")
}

fn kubectl(shop: &Namespace, args: &[&str]) {
    process::output(shop.cluster.client("kubectl").args(["--namespace", &shop.name]).args(args));
}

fn target(shop: &Namespace) -> Resource {
    shop.resource("batch/v1", "Job", TARGET)
}

/// As read back from the server.
fn condition(shop: &Namespace) -> Value {
    target(shop).condition(REASON).unwrap_or_default()
}

fn show(condition: &Value) {
    println!(
        "   {}={}: {}",
        text(&condition["type"]),
        text(&condition["status"]),
        text(&condition["message"])
    );
}

fn expect(shop: &Namespace, run: Run, kind: &str, words: &str) {
    let (outcome, condition) = (run.finish(), condition(shop));
    show(&condition);
    if outcome.code != Some(0) || condition["type"] != kind || !text(&condition["message"]).contains(words) {
        eprintln!("\nExpected a {kind} condition with {words:?}. The run ended with {outcome}");
        exit(1);
    }
}
