//! `doctor`: whether the Job would work with these settings and permissions. It changes nothing.

use std::{collections::BTreeMap, process::ExitCode};

use futures_util::future::try_join_all;
use serde_json::{Value, json};

use super::{
    exit,
    manifest::{default_target, load},
    options::ClusterFlags,
    print,
    setting_flags::SettingFlags,
};
use crate::{
    cluster::{Api, Collection, Credentials, Fault},
    config::JobSettings,
    manifest::{self, Catalog, Endpoint, Grant, Need, Scope, yaml},
    model::{KindRef, Resource, Target, names::check_subdomain},
    plugin::Plugins,
    run,
    text::{printable, printable_lines},
};

const AFTER_HELP: &str = "It takes the Job's variables and flags, which --help lists.

Exit codes: 0 the Job can work, 1 a required permission is missing, 2 bad settings or plugins,
3 the cluster could not be asked.";

/// How many objects a line names. The rules to add name them all.
const MAX_NAMES: usize = 4;

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Check this ServiceAccount of the namespace, instead of your own credentials
    #[arg(long, value_name = "NAME", value_parser = account)]
    service_account: Option<String>,
    #[command(flatten)]
    cluster: ClusterFlags,
    #[command(flatten)]
    settings: SettingFlags,
}

fn account(text: &str) -> Result<String, String> {
    check_subdomain("name", text).map(|()| text.into())
}

pub fn run(Args { service_account, cluster, mut settings }: Args) -> anyhow::Result<ExitCode> {
    if let Some(account) = &service_account {
        // `manifest` gives the Job and its account one name.
        default_target(&mut settings.0, account);
    }
    let (settings, plugins) = load(&settings.0)?;
    let names: Vec<_> = plugins.iter().map(|plugin| plugin.name.as_str()).collect();
    let loaded = if names.is_empty() { "none".into() } else { format!("ok ({})", names.join(", ")) };
    print(&format!("Settings: ok\nPlugins: {loaded}\n"))?;
    if settings.plan.items.is_empty() && settings.plan.selection.is_none() {
        warn("there is nothing to wait for, so the Job would write nothing; see MONITORED_RESOURCES");
    }
    match run::block_on(examine(cluster.into(), service_account, &settings, &plugins))? {
        Ok(findings) => {
            print(&(printable_lines(&findings.render()) + "\n"))?;
            Ok(if findings.missing(true).is_empty() { ExitCode::SUCCESS } else { exit::NOT_READY.into() })
        }
        Err(problem) => {
            eprintln!("error: cannot check the permissions: {}", printable(&problem));
            Ok(exit::NOT_WRITTEN.into())
        }
    }
}

fn warn(text: &str) {
    eprintln!("warning: {}", printable(text));
}

async fn examine(
    credentials: Credentials,
    account: Option<String>,
    settings: &JobSettings,
    plugins: &Plugins,
) -> Result<Findings, String> {
    let api = Api::new(credentials).await?;
    let namespace = settings.outlet.namespace.clone().unwrap_or_else(|| api.default_namespace());
    let reviewer = Reviewer { api, namespace, account };
    reviewer.review(settings, plugins).await.map_err(|fault| fault.to_string())
}

struct Reviewer {
    api: Api,
    namespace: String,
    account: Option<String>,
}

impl Reviewer {
    async fn review(&self, settings: &JobSettings, plugins: &Plugins) -> Result<Findings, Fault> {
        let mut catalog = Catalog::new();
        for (kind, assumed) in manifest::kinds_read(settings, plugins) {
            let endpoint = self.discover(&kind, assumed).await?;
            catalog.insert(kind, endpoint);
        }
        self.check_target(&settings.target).await?;
        let needs = manifest::needs(settings, plugins, &catalog);
        let granted = try_join_all(needs.iter().map(|need| self.first_allowed(need))).await?;
        let who = match &self.account {
            Some(name) => {
                let accounts = Self::collection("", "serviceaccounts", Some(&self.namespace));
                if matches!(self.api.get(&accounts, name, None).await, Err(Fault::NotFound)) {
                    warn(&format!("namespace {} has no ServiceAccount {name}", self.namespace));
                }
                format!("ServiceAccount {name}")
            }
            None => "your own credentials (for the Job's, use --service-account)".into(),
        };
        let heading = format!("Permissions in namespace {}, of {who}:", self.namespace);
        Ok(Findings { heading, needs: needs.into_iter().zip(granted).collect() })
    }

    async fn discover(&self, kind: &KindRef, assumed: Endpoint) -> Result<Endpoint, Fault> {
        let found = async {
            let resource = self.api.resolve(kind).await?;
            Ok(Endpoint { has_status: self.api.has_status(&resource).await?, resource, is_guess: false })
        };
        match found.await {
            Err(fault @ (Fault::NoSuchKind(_) | Fault::Forbidden(_))) => {
                warn(&format!("{fault} (checking {kind} as the resource {})", assumed.resource.plural));
                Ok(assumed)
            }
            found => found,
        }
    }

    /// Only warns, because the release may bring another version of the target's CRD.
    async fn check_target(&self, Target { resource, status_is_field, .. }: &Target) -> Result<(), Fault> {
        let assumed = Endpoint { resource: resource.clone(), has_status: !status_is_field, is_guess: false };
        let found = self.discover(&KindRef::of_resource(resource.clone()), assumed).await?;
        match (found.has_status, status_is_field) {
            (false, false) => {
                warn(&format!("{resource} has no status subresource; set TREAT_STATUS_AS_FIELD=true"))
            }
            (true, true) => {
                warn(&format!("{resource} has a status subresource; unset TREAT_STATUS_AS_FIELD"))
            }
            _ => {}
        }
        Ok(())
    }

    async fn first_allowed(&self, need: &Need) -> Result<Option<Grant>, Fault> {
        for grant in [&need.grant].into_iter().chain(&need.alternatives) {
            if self.allows(grant).await? {
                return Ok(Some(grant.clone()));
            }
        }
        Ok(None)
    }

    async fn allows(&self, Grant { scope, group, resource, verb, name }: &Grant) -> Result<bool, Fault> {
        let namespace = match scope {
            Scope::Own => Some(self.namespace.as_str()),
            Scope::DefaultNamespace => Some("default"),
            Scope::Cluster => None,
        };
        let (resource, subresource) = resource.split_once('/').unwrap_or((resource, ""));
        let mut spec = json!({"resourceAttributes": {
            "namespace": namespace, "group": group, "resource": resource, "subresource": subresource,
            "verb": verb, "name": name,
        }});
        let (plural, home) = match &self.account {
            None => ("selfsubjectaccessreviews", None),
            Some(account) => {
                let own = &self.namespace;
                spec["user"] = format!("system:serviceaccount:{own}:{account}").into();
                spec["groups"] = json!([
                    "system:authenticated",
                    "system:serviceaccounts",
                    format!("system:serviceaccounts:{own}")
                ]);
                // The local kind is open to a namespace's administrator.
                (
                    if namespace.is_some() { "localsubjectaccessreviews" } else { "subjectaccessreviews" },
                    namespace,
                )
            }
        };
        let reviews = Self::collection("authorization.k8s.io", plural, home);
        Ok(self.api.create(&reviews, &json!({"spec": spec})).await?["status"]["allowed"] == true)
    }

    fn collection(group: &str, plural: &str, namespace: Option<&str>) -> Collection {
        let namespaced = namespace.is_some();
        let resource =
            Resource { group: group.into(), version: "v1".into(), plural: plural.into(), namespaced };
        Collection::new(resource, namespace.unwrap_or_default())
    }
}

struct Findings {
    heading: String,
    /// Each with the grant that meets it, if any does.
    needs: Vec<(Need, Option<Grant>)>,
}

impl Findings {
    fn missing(&self, required: bool) -> Vec<&Grant> {
        let missing = self.needs.iter().filter(|(need, met)| met.is_none() && need.required == required);
        missing.map(|(need, _)| &need.grant).collect()
    }

    fn render(&self) -> String {
        let mut text = format!("{}\n{}", self.heading, self.table());
        let (required, optional) = (self.missing(true), self.missing(false));
        text += match (required.is_empty(), optional.is_empty()) {
            (true, true) => "\nNothing is missing.\n",
            (true, false) => "\nThe Job can work. Rules to add, for it to do better:\n",
            (false, _) => "\nThe Job lacks permissions that it requires. Rules to add:\n",
        };
        for (label, grants) in [("Required", required), ("Optional", optional)] {
            for (scope, rules) in manifest::rules(grants) {
                let home = match scope {
                    Scope::Own => "the Job's Role",
                    Scope::DefaultNamespace => "a Role in namespace default",
                    Scope::Cluster => "a ClusterRole",
                };
                text += &format!("\n# {label}, in {home}\n{}", yaml::document(&Value::Array(rules)));
            }
        }
        text
    }

    /// A line for each verb and resource.
    fn table(&self) -> String {
        let mut names: BTreeMap<_, Vec<&str>> = BTreeMap::new();
        for (need, met) in &self.needs {
            let grant = met.as_ref().unwrap_or(&need.grant);
            let state = match (met, need.required) {
                (Some(_), _) => "ok",
                (None, true) => "MISSING",
                (None, false) => "optional",
            };
            names.entry((&need.purpose, grant.unnamed(), state)).or_default().extend(grant.name.as_deref());
        }
        let line = |((purpose, Grant { verb, resource, .. }, state), names): ((_, _, &str), Vec<&str>)| {
            let named = match names.len() {
                0 => String::new(),
                1..=MAX_NAMES => format!(" ({})", names.join(", ")),
                count => {
                    format!(" ({} and {} more)", names[..MAX_NAMES - 1].join(", "), count + 1 - MAX_NAMES)
                }
            };
            format!("  {state:<9} {:<48} {purpose}\n", format!("{verb} {resource}{named}"))
        };
        names.into_iter().map(line).collect()
    }
}
