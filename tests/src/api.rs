//! A small blocking client of the API server, with an administrator's rights.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader},
    sync::{Arc, Mutex},
};

use serde_json::{Value, json};
use ureq::{
    Agent, Body,
    http::{Request, Response},
    tls::{Certificate, RootCerts, TlsConfig},
};

use crate::{elements, poll, text};

#[derive(Clone)]
pub struct Api {
    pub url: String,
    pub token: String,
    pub(crate) agent: Agent,
    /// Entries of discovery, by `apiVersion/kind`.
    kinds: Arc<Mutex<HashMap<String, Value>>>,
}

/// A request that did not succeed.
#[derive(Debug)]
pub struct Refusal {
    /// The HTTP status, or 0 if there was no answer.
    pub code: u16,
    pub message: String,
}

impl From<ureq::Error> for Refusal {
    fn from(error: ureq::Error) -> Self {
        Self { code: 0, message: error.to_string() }
    }
}

impl Api {
    pub(crate) fn new(url: String, authority: &str, token: String) -> Self {
        let authority = Certificate::from_pem(authority.as_bytes()).expect("our own PEM");
        let tls = TlsConfig::builder()
            .unversioned_rustls_crypto_provider(crate::tls::provider())
            .root_certs(RootCerts::new_with_certs(&[authority]));
        let config = Agent::config_builder()
            .tls_config(tls.build())
            .http_status_as_error(false)
            .proxy(None)
            .max_idle_connections(32)
            .max_idle_connections_per_host(32)
            .build();
        Self { url, token, agent: config.into(), kinds: Arc::default() }
    }

    fn send(&self, method: &str, path: &str, body: Option<&Value>) -> Result<Response<Body>, Refusal> {
        let format = if method == "PATCH" { "application/merge-patch+json" } else { "application/json" };
        let request = Request::builder()
            .method(method)
            .uri(format!("{}{path}", self.url))
            .header("Authorization", format!("Bearer {}", self.token))
            .header("Content-Type", format)
            .body(body.map(Value::to_string).unwrap_or_default());
        let mut response = self.agent.run(request.map_err(ureq::Error::from)?)?;
        if response.status().is_success() {
            return Ok(response);
        }
        Err(Refusal { code: response.status().as_u16(), message: response.body_mut().read_to_string()? })
    }

    /// `PATCH` sends a merge patch. An answer that is not JSON comes back as a string.
    pub fn try_call(&self, method: &str, path: &str, body: Option<&Value>) -> Result<Value, Refusal> {
        let answer = self.send(method, path, body)?.body_mut().with_config().read_to_string()?;
        Ok(serde_json::from_str(&answer).unwrap_or(Value::String(answer)))
    }

    #[track_caller]
    pub fn call(&self, method: &str, path: &str, body: Option<&Value>) -> Value {
        match self.try_call(method, path, body) {
            Ok(answer) => answer,
            Err(Refusal { code, message }) => panic!("{method} {path}: {code} {message}"),
        }
    }

    /// The events of a collection, beginning with what it holds now, until the server ends the watch.
    pub fn watch(&self, collection: &str) -> Result<impl Iterator<Item = Value> + use<>, Refusal> {
        // On an old etcd, a new API server refuses a watch that names no version.
        let list = self.try_call("GET", collection, None)?;
        let path =
            format!("{collection}?watch=true&resourceVersion={}", text(&list["metadata"]["resourceVersion"]));
        let present: Vec<_> =
            elements(&list["items"]).iter().map(|it| json!({"type": "ADDED", "object": it})).collect();
        let body = self.send("GET", &path, None)?.into_body();
        let lines = BufReader::new(body.into_reader()).lines();
        Ok(present.into_iter().chain(lines.map_while(|line| serde_json::from_str(&line.ok()?).ok())))
    }

    /// The path under which objects of this kind are kept. Waits for a new CRD to be served.
    pub fn collection(&self, api_version: &str, kind: &str, namespace: &str) -> String {
        let root = format!("/{}/{api_version}", if api_version == "v1" { "api" } else { "apis" });
        let key = format!("{api_version}/{kind}");
        let known = self.kinds.lock().unwrap().get(&key).cloned();
        let is_wanted = |entry: &&Value| entry["kind"] == kind && !text(&entry["name"]).contains('/');
        let discover = || {
            elements(&self.try_call("GET", &root, None).ok()?["resources"]).iter().find(is_wanted).cloned()
        };
        let entry = known.or_else(|| poll(discover)).unwrap_or_else(|| panic!("{key} is not served"));
        self.kinds.lock().unwrap().insert(key, entry.clone());
        let scope = if entry["namespaced"] == true { format!("/namespaces/{namespace}") } else { "".into() };
        format!("{root}{scope}/{}", text(&entry["name"]))
    }
}
