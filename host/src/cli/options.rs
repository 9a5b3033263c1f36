//! Options that several commands share.

use std::path::PathBuf;

use anyhow::anyhow;
use clap::ValueEnum;

use crate::{
    cluster::Credentials,
    config::{Variables, values},
    plugin::Sources,
};

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum Output {
    #[default]
    Text,
    Json,
}

#[derive(clap::Args)]
pub struct ClusterFlags {
    /// The kubeconfig to use [default: $KUBECONFIG, ~/.kube/config, or the pod's service account]
    #[arg(long, value_name = "FILE")]
    kubeconfig: Option<PathBuf>,
    /// The kubeconfig's context to use
    #[arg(long, value_name = "NAME")]
    context: Option<String>,
}

impl From<ClusterFlags> for Credentials {
    fn from(ClusterFlags { kubeconfig, context }: ClusterFlags) -> Self {
        Self { kubeconfig, context }
    }
}

/// What decides how an object is judged.
#[derive(clap::Args)]
pub struct RuleFlags {
    /// A folder of plugins; repeat the flag, or separate several with ':' [default: $PLUGINS_DIR, or /plugins]
    #[arg(long, visible_alias = "plugins-dir", value_name = "DIR")]
    plugins: Vec<String>,
    /// Hold a custom resource while its observedGeneration is behind [default: $CHECK_OBSERVED_GENERATION, or true]
    #[arg(long, value_name = "BOOL", value_parser = values::boolean)]
    check_observed_generation: Option<bool>,
}

impl RuleFlags {
    pub fn sources(&self) -> Sources {
        let (variables, given) = (Variables::from_environment(), self.plugins.join(":"));
        let folders = if given.is_empty() { variables.get("PLUGINS_DIR") } else { Some(given.as_str()) };
        Sources::new(folders, variables.get("BUNDLED_PLUGINS_DIR"))
    }

    pub fn check_generation(&self) -> anyhow::Result<bool> {
        const NAME: &str = "CHECK_OBSERVED_GENERATION";
        let from_environment = || Variables::from_environment().get(NAME).map_or(Ok(true), values::boolean);
        self.check_observed_generation
            .map_or_else(from_environment, Ok)
            .map_err(|problem| anyhow!("{NAME}: {problem}"))
    }
}
