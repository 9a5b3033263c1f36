//! `plugin new`: a project that carries its own copy of the SDK, and so builds anywhere.

use std::{fs, path::PathBuf, process::ExitCode};

use anyhow::{Context, ensure};

use crate::{cli::print, text::printable};

#[derive(clap::Args)]
pub struct Args {
    /// The plugin's name, and the folder to create
    name: PathBuf,
    /// Start from a message formatter instead of a readiness rule
    #[arg(long)]
    formatter: bool,
}

/// A file's path in the new project, and its text.
type File = (&'static str, &'static str);

/// Reads `host/scaffold`, where links lead to the SDK and the interface.
macro_rules! scaffold {
    ($($path:expr),+) => { include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/scaffold/", $($path),+)) };
}

macro_rules! sdk_sources {
    ($($path:literal),+ $(,)?) => { &[$((concat!("sdk/src/", $path), scaffold!("sdk-src/", $path))),+] };
}

const PROJECT: &[File] = &[
    ("Cargo.toml", scaffold!("project.toml")),
    ("README.md", scaffold!("project.md")),
    (".gitignore", "/target\n"),
];
const RULE: &[File] =
    &[("src/lib.rs", scaffold!("rule/lib.rs")), ("cases.yaml", scaffold!("rule/cases.yaml"))];
const FORMATTER: &[File] =
    &[("src/lib.rs", scaffold!("formatter/lib.rs")), ("cases.yaml", scaffold!("formatter/cases.yaml"))];
const SDK: &[File] = &[
    ("sdk/Cargo.toml", scaffold!("sdk.toml")),
    ("sdk/LICENSE", scaffold!("sdk-LICENSE")),
    ("sdk/wit/plugin.wit", scaffold!("plugin.wit")),
];
const SDK_SOURCES: &[File] = sdk_sources![
    "component.rs",
    "condition.rs",
    "context.rs",
    "export.rs",
    "kind.rs",
    "lib.rs",
    "names.rs",
    "object.rs",
    "plugin.rs",
    "report.rs",
    "testing/matching.rs",
    "testing/mod.rs",
    "verdict.rs",
];

/// Names that would clash with a crate that the project uses, or with the host's own rules.
const TAKEN: &[&str] =
    &["alloc", "built-in", "core", "serde", "serde-json", "status-provisioner-sdk", "std", "test"];

pub fn run(args: &Args) -> anyhow::Result<ExitCode> {
    let folder = &args.name;
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    ensure!(
        name.starts_with(|first: char| first.is_ascii_lowercase())
            && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_')),
        "{folder:?} cannot name a plugin; start with a letter, and use lowercase letters, digits, `-` and `_`"
    );
    ensure!(!TAKEN.contains(&name.replace('_', "-").as_str()), "the name {name} is taken; choose another");
    let is_free = !folder.exists() || fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none());
    ensure!(is_free, "{} already exists; choose another name, or remove it", folder.display());

    let own = PROJECT.iter().chain(if args.formatter { FORMATTER } else { RULE });
    let filled = own.map(|(path, text)| {
        (path, text.replace("PLUGIN_NAME", &name).replace("PLUGIN_CRATE", &name.replace('-', "_")))
    });
    for (path, text) in
        filled.chain(SDK.iter().chain(SDK_SOURCES).map(|(path, text)| (path, text.to_string())))
    {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    let folder = folder.to_string_lossy();
    print(&format!(
        "Created {0}. Edit src/lib.rs and cases.yaml there, then:\n\n  cd {0}\n  status-provisioner plugin test\n",
        printable(&folder)
    ))?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(test)]
mod tests {
    use std::path::Path;

    use super::*;

    #[test]
    fn every_source_file_of_the_sdk_is_embedded() {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("scaffold/sdk-src");
        let (mut unvisited, mut files) = (vec![root.clone()], Vec::new());
        while let Some(path) = unvisited.pop() {
            match fs::read_dir(&path) {
                Ok(entries) => unvisited.extend(entries.map(|entry| entry.unwrap().path())),
                Err(_) => files.push(format!("sdk/src/{}", path.strip_prefix(&root).unwrap().display())),
            }
        }
        files.sort();
        assert_eq!(files, SDK_SOURCES.iter().map(|(path, _)| *path).collect::<Vec<_>>());
    }
}
