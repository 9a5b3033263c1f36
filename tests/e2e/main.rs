//! The binary, as a black box, against a real API server. See docs/testing.md.

use testbed::{Cluster, Role, objects, relay::Relay};

#[test]
fn the_cluster_runs_a_job_and_counts_an_accounts_requests() {
    let cluster = Cluster::with_controllers();
    let namespace = cluster.namespace("smoke");
    namespace.create(&objects::job("migrate")).wait_until(|job| job["status"]["succeeded"] == 1);
    let account = namespace.account("reader", Role::Watching);
    let relay = Relay::start(&cluster);
    let config = testbed::process::scratch_file("config", relay.reroute(account.config()).to_string());
    let jobs =
        testbed::process::output(cluster.client("kubectl").env("KUBECONFIG", config).args(["get", "jobs"]));
    assert!(jobs.contains("migrate"), "{jobs}");
    assert_eq!(account.requests().len(), relay.requests().len());
}
