//! `make playground`: a shell with a cluster of its own.

use testbed::{Cluster, playground};

const WELCOME: &str = "\
This shell has status-provisioner, kubectl and helm, aimed at a new cluster on this machine.
No container runs: every pod seems to start and every Job to succeed, a provisioner's too, unless
the image's tag is no-such-tag or something that it needs is missing. docs/testing.md has the
other limits. `exit` removes it all. Try:

  helm install shop examples/shop --set tag=no-such-tag
  status-provisioner wait --release shop --timeout 10s
";

fn main() {
    println!("Starting etcd, kube-apiserver, the controllers, the scheduler and a stand-in kubelet...");
    let shop = Cluster::with_controllers().namespace("shop");
    println!("{WELCOME}");
    // A start-up file could aim the shell at a real cluster again.
    let mut bash = playground::shell(&shop, "bash");
    bash.arg("--norc").env("PS1", "playground$ ").status().expect("cannot start bash");
}
