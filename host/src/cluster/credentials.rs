//! Finds the API server and the identity to use: a kubeconfig, or the pod's service account.

use std::{env, path::PathBuf};

use kube::{
    Config,
    config::{KubeConfigOptions, Kubeconfig},
};

#[derive(Clone, Debug, Default)]
pub struct Credentials {
    pub kubeconfig: Option<PathBuf>,
    pub context: Option<String>,
}

impl Credentials {
    pub(super) async fn load(&self) -> Result<Config, String> {
        let mut config = if self.uses_kubeconfig() {
            self.load_kubeconfig().await.map_err(|error| format!("cannot use the kubeconfig: {error}"))?
        } else {
            Config::incluster().map_err(|error| {
                format!(
                    "no cluster to talk to: set KUBECONFIG, or run in a pod with its service account token \
                     mounted ({error})"
                )
            })?
        };
        // Retries are ours to pace; kube's own would hold a request for minutes.
        config.default_retry = false;
        // kubectl trims a token file, but kube would send the line break.
        if let Some(text) =
            config.auth_info.token_file.as_ref().and_then(|path| std::fs::read_to_string(path).ok())
            && text.trim() != text
        {
            config.auth_info.token = Some(text.trim().into());
        }
        Ok(config)
    }

    fn uses_kubeconfig(&self) -> bool {
        self.kubeconfig.is_some()
            || self.context.is_some()
            || env::var_os("KUBECONFIG").is_some_and(|paths| !paths.is_empty())
            || env::home_dir().is_some_and(|home| home.join(".kube/config").exists())
    }

    async fn load_kubeconfig(&self) -> Result<Config, kube::config::KubeconfigError> {
        let kubeconfig = self.kubeconfig.as_ref().map_or_else(default_kubeconfig, Kubeconfig::read_from)?;
        let options = KubeConfigOptions { context: self.context.clone(), ..KubeConfigOptions::default() };
        Config::from_custom_kubeconfig(kubeconfig, &options).await
    }
}

/// Like kubectl, passes over the files in `KUBECONFIG` that do not exist, unless none does.
fn default_kubeconfig() -> Result<Kubeconfig, kube::config::KubeconfigError> {
    let listed = env::var_os("KUBECONFIG").unwrap_or_default();
    let mut files = env::split_paths(&listed).filter(|path| path.exists()).map(Kubeconfig::read_from);
    let first = files.next().unwrap_or_else(Kubeconfig::read)?;
    files.try_fold(first, |merged, next| merged.merge(next?))
}
