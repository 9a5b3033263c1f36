//! etcd and kube-apiserver on loopback, with or without the controllers.

use std::{
    hash::{BuildHasher, RandomState},
    net::TcpListener,
    path::PathBuf,
    process::Command,
    sync::{Arc, Mutex},
};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{
    Namespace, Resource,
    api::Api,
    audit, kubelet, objects, poll,
    process::{self, Process},
    tls::{self, Identity},
    tools,
};

/// Only those that the tests rely on. The node controllers would evict the stand-in kubelet's pods.
const CONTROLLERS: &str = "deployment,replicaset,statefulset,daemonset,job,garbagecollector,\
    endpointslice,resourcequota,persistentvolume-binder,pvc-protection,disruption";

/// The servers stop when the last clone is dropped.
#[derive(Clone)]
pub struct Cluster {
    pub api: Api,
    pub identity: Identity,
    servers: Arc<Servers>,
}

struct Servers {
    api_server: Mutex<Option<Process>>,
    others: Mutex<Vec<Process>>,
    port: u16,
    etcd_url: String,
    has_real_node: bool,
    dir: TempDir,
}

impl Cluster {
    /// An API server alone: statuses stay as a test sets them.
    pub fn start() -> Self {
        Self::start_servers(false)
    }

    fn start_servers(has_real_node: bool) -> Self {
        let (dir, identity, port) = (process::scratch_dir(), Identity::generate(), free_port());
        let token = format!("admin-{:x}", random());
        let signing_key = tls::generate_key().expect("cannot make a key");
        for (name, content) in [
            ("ca.crt", &identity.authority),
            ("server.crt", &identity.certificate),
            ("server.key", &identity.key),
            ("signing.key", &signing_key.serialize_pem()),
            ("signing.pub", &signing_key.public_key_pem()),
            ("tokens.csv", &format!("{token},admin,admin,system:masters\n")),
            ("audit-policy.json", &audit::policy().to_string()),
            ("audit.log", &String::new()),
        ] {
            process::write(&dir.path().join(name), content);
        }
        let [etcd_url, peer_url] = [(); 2].map(|()| format!("http://127.0.0.1:{}", free_port()));
        let etcd_flags = format!(
            "--data-dir=etcd --unsafe-no-fsync --listen-client-urls={etcd_url} \
             --advertise-client-urls={etcd_url} --listen-peer-urls={peer_url} \
             --initial-advertise-peer-urls={peer_url} --initial-cluster=default={peer_url}"
        );
        let others = Mutex::new(vec![launch("etcd", &etcd_flags, &dir)]);
        let cluster = Self {
            api: Api::new(format!("https://127.0.0.1:{port}"), &identity.authority, token),
            identity,
            servers: Arc::new(Servers {
                api_server: Mutex::default(),
                others,
                port,
                etcd_url,
                has_real_node,
                dir,
            }),
        };
        cluster.start_api_server();
        for definition in objects::example_definitions() {
            cluster.define(&definition);
        }
        cluster
    }

    /// Also the controller manager, the scheduler and one node with a stand-in kubelet.
    pub fn with_controllers() -> Self {
        let cluster = Self::start();
        cluster.start_controllers("");
        kubelet::start(&cluster.api);

        // Once a workload has come up, every part is at work.
        let canary = cluster.namespace("canary").create(&objects::deployment("canary", 1));
        cluster.await_servers("the controllers", || canary.get()["status"]["availableReplicas"] == 1);
        cluster
    }

    /// With the controllers and what real pods need, but no node yet: a kubelet named `localhost` can join.
    pub fn for_real_node() -> Self {
        let cluster = Self::start_servers(true);
        cluster.start_controllers(",serviceaccount,root-ca-cert-publisher --root-ca-file=ca.crt");
        cluster
    }

    /// `more` goes on from the list of controllers.
    fn start_controllers(&self, more: &str) {
        let common = "--kubeconfig=admin.json --leader-elect=false --secure-port=0";
        let manager =
            format!("{common} --kube-api-qps=200 --kube-api-burst=200 --controllers={CONTROLLERS}{more}");
        let dir = &self.servers.dir;
        process::write(&dir.path().join("admin.json"), self.admin_config().to_string());
        let servers =
            [launch("kube-controller-manager", &manager, dir), launch("kube-scheduler", common, dir)];
        self.servers.others.lock().unwrap().extend(servers);
    }

    /// Kills the API server. Its data and its port are kept for `start_api_server`.
    pub fn stop_api_server(&self) {
        *self.servers.api_server.lock().unwrap() = None;
    }

    pub fn start_api_server(&self) {
        let Servers { port, etcd_url, dir, api_server, has_real_node, .. } = &*self.servers;
        let for_pods = match has_real_node {
            // By its name, the kubelet is dialled on loopback and nowhere else.
            true => "--kubelet-preferred-address-types=Hostname --feature-gates=ImageVolume=true",
            false => "--disable-admission-plugins=ServiceAccount",
        };
        let flags = format!(
            "--etcd-servers={etcd_url} --secure-port={port} --bind-address=127.0.0.1 \
             --advertise-address=127.0.0.1 --endpoint-reconciler-type=none --cert-dir=. \
             --tls-cert-file=server.crt --tls-private-key-file=server.key --token-auth-file=tokens.csv \
             --client-ca-file=ca.crt --authorization-mode=RBAC --service-cluster-ip-range=10.0.0.0/16 \
             --service-account-issuer=https://kubernetes.default.svc --service-account-key-file=signing.pub \
             --service-account-signing-key-file=signing.key --enable-priority-and-fairness=false \
             --disable-admission-plugins=TaintNodesByCondition {for_pods} \
             --audit-policy-file=audit-policy.json --audit-log-path=audit.log --audit-log-maxsize=4096"
        );
        *api_server.lock().unwrap() = Some(launch("kube-apiserver", &flags, dir));
        self.await_servers("the API server", || self.api.try_call("GET", "/readyz", None).is_ok());
    }

    fn await_servers(&self, what: &str, mut ready: impl FnMut() -> bool) {
        let came_up = poll(|| {
            let mut api_server = self.servers.api_server.lock().unwrap();
            for server in api_server.iter_mut().chain(self.servers.others.lock().unwrap().iter_mut()) {
                assert!(server.status().is_none(), "a server has ended:\n{}", server.stderr());
            }
            ready().then_some(())
        });
        assert!(came_up.is_some(), "{what} did not come up");
    }

    /// Whether the API server is from before Kubernetes `1.minor`.
    pub fn is_before(&self, minor: u32) -> bool {
        let version = self.api.call("GET", "/version", None);
        crate::text(&version["minor"]).trim_end_matches('+').parse::<u32>().expect("no minor version") < minor
    }

    /// Creates a CustomResourceDefinition, and waits until its kind is served.
    pub fn define(&self, definition: &Value) -> Resource {
        let created = Resource::create(&self.api, "", definition);
        let spec = &definition["spec"];
        let version =
            format!("{}/{}", crate::text(&spec["group"]), crate::text(&spec["versions"][0]["name"]));
        self.api.collection(&version, crate::text(&spec["names"]["kind"]), "");
        created
    }

    /// Creates a namespace of exactly this name.
    pub fn namespace(&self, name: &str) -> Namespace {
        Resource::create(&self.api, "", &objects::object("v1", "Namespace", name, json!({})));
        Namespace { cluster: self.clone(), name: name.into() }
    }

    /// A kubeconfig for this cluster, as JSON. `user` holds a `token` or a `tokenFile`.
    pub fn config(&self, namespace: &str, user: Value) -> Value {
        let cluster = json!({"server": self.api.url, "certificate-authority": self.file("ca.crt")});
        json!({
            "apiVersion": "v1",
            "kind": "Config",
            "current-context": "testbed",
            "clusters": [{"name": "testbed", "cluster": cluster}],
            "users": [{"name": "testbed", "user": user}],
            "contexts": [
                {"name": "testbed", "context": {"cluster": "testbed", "user": "testbed", "namespace": namespace}},
            ],
        })
    }

    pub fn admin_config(&self) -> Value {
        self.config("default", json!({"token": self.api.token}))
    }

    /// `kubectl` or `helm`, as the administrator, with its caches in a temporary folder.
    pub fn client(&self, program: &str) -> Command {
        let mut command = Command::new(tools::find(program));
        command.env("KUBECONFIG", process::scratch_file("kubeconfig", self.admin_config().to_string()));
        command.env("HOME", self.servers.dir.path());
        command
    }

    pub(crate) fn address(&self) -> (&'static str, u16) {
        ("127.0.0.1", self.servers.port)
    }

    pub fn etcd_url(&self) -> &str {
        &self.servers.etcd_url
    }

    pub(crate) fn file(&self, name: &str) -> PathBuf {
        self.servers.dir.path().join(name)
    }
}

fn launch(program: &str, flags: &str, dir: &TempDir) -> Process {
    Process::spawn(Command::new(tools::find(program)).args(flags.split_whitespace()).current_dir(dir), b"")
}

fn random() -> u64 {
    RandomState::new().hash_one(())
}

/// Below the range of outgoing connections, so that none of those takes it before the server does.
pub fn free_port() -> u16 {
    (0..1000)
        .map(|_| 12_000 + (random() % 20_000) as u16)
        .find(|port| TcpListener::bind(("127.0.0.1", *port)).is_ok())
        .expect("cannot listen on loopback")
}
