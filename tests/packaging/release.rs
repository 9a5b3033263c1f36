//! A release that is ready only if a bundled plugin was found and run.

use std::{fs, os::unix::fs::symlink, path::PathBuf};

use serde_json::Value;
use testbed::{
    Account, Cluster, Resource, Role, elements, objects, process, project_path, provisioner::REASON,
};

pub struct Release {
    pub account: Account,
    pub target: Resource,
}

impl Release {
    /// Two of the three pods of the StatefulSet `db` are up.
    pub fn start() -> Self {
        let namespace = Cluster::start().namespace("shop");
        let db = namespace.create(&objects::stateful_set("db", 3));
        db.set_status(objects::workload_status(&db.get(), 2));
        let target = namespace.create(&objects::target());
        Self { account: namespace.account("provisioner", Role::GetOnly), target }
    }

    pub fn variables(timeout: &str) -> [(&'static str, String); 4] {
        [
            ("MONITORED_RESOURCES", "StatefulSet db".into()),
            ("RESOURCE_TO_SET_STATUS", format!("batch v1 jobs {}", objects::TARGET)),
            ("INITIAL_WAIT", "0".into()),
            ("POD_READINESS_TIMEOUT", timeout.into()),
        ]
    }

    /// The provisioner's condition, or null.
    pub fn condition(&self) -> Value {
        let target = self.target.get();
        let ours = elements(&target["status"]["conditions"]).iter().find(|each| each["reason"] == REASON);
        ours.cloned().unwrap_or_default()
    }
}

/// A plugin folder that names the bundled `quorum`.
pub fn quorum_volume() -> PathBuf {
    volume(&[("quorum.yaml", &process::read(&project_path("examples/plugin-settings/quorum.yaml")))])
}

/// A folder laid out as a kubelet lays out a ConfigMap or a token.
pub fn volume(files: &[(&str, &str)]) -> PathBuf {
    const SNAPSHOT: &str = "..2026_01_01_00_00_00.0000000001";
    let dir = process::scratch_dir().keep();
    fs::create_dir(dir.join(SNAPSHOT)).unwrap();
    symlink(SNAPSHOT, dir.join("..data")).unwrap();
    for (name, content) in files {
        process::write(&dir.join(SNAPSHOT).join(name), content);
        symlink(format!("..data/{name}"), dir.join(name)).unwrap();
    }
    dir
}
