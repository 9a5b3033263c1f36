//! Builds a Rust project into a component.

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Context, ensure};
use serde::Deserialize;

const TARGET: &str = "wasm32-wasip2";

/// A line of Cargo's JSON output.
#[derive(Deserialize)]
struct Artifact {
    manifest_path: PathBuf,
    filenames: Vec<PathBuf>,
}

/// Returns the path of the module.
pub fn build(project: &Path) -> anyhow::Result<PathBuf> {
    let manifest = project.join("Cargo.toml").canonicalize().ok().with_context(|| {
        format!(
            "{} has no Cargo.toml; name a compiled FILE.wasm, or start a project with `plugin new NAME`",
            project.display()
        )
    })?;
    let output = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
        .args(["build", "--release", "--target", TARGET, "--message-format=json-render-diagnostics"])
        .current_dir(project)
        .stderr(Stdio::inherit())
        .output()
        .context("cannot run cargo; install Rust, or name a compiled FILE.wasm")?;
    ensure!(
        output.status.success(),
        "the build failed (if the target is missing, run `rustup target add {TARGET}`)"
    );
    String::from_utf8_lossy(&output.stdout)
        .lines()
        .filter_map(|line| serde_json::from_str::<Artifact>(line).ok())
        .filter(|artifact| artifact.manifest_path.canonicalize().is_ok_and(|path| path == manifest))
        .flat_map(|artifact| artifact.filenames)
        .find(|file| file.extension().is_some_and(|extension| extension == "wasm"))
        .with_context(|| {
            format!(
                "{} builds no .wasm file; it needs `crate-type = [\"cdylib\"]` under [lib]",
                manifest.display()
            )
        })
}
