//! `plugin`: the commands for a plugin's author.

mod build;
mod cases;
mod expect;
mod inspect;
mod new;
mod test;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use super::all_of;
use crate::{
    log,
    plugin::{SettingsFile, module_name},
};

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Start a plugin project in Rust
    New(new::Args),
    /// Build a plugin and run its cases in the sandbox
    Test(test::Args),
    /// Show what a compiled plugin does, and how it can be mounted
    Inspect(inspect::Args),
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    log::init(log::Format::Text, log::Sink::Stderr);
    match args.command {
        Command::New(args) => new::run(&args),
        Command::Test(args) => test::run(&args),
        Command::Inspect(args) => inspect::run(&args),
    }
}

/// The name that a module would have once mounted.
fn name_of(module: &Path) -> String {
    module_name(module).unwrap_or_else(|| module.file_stem().unwrap_or_default().to_string_lossy().into())
}

/// The module's `NAME.yaml` in this folder, if there is one.
fn settings_path(folder: &Path, module: &Path) -> Option<PathBuf> {
    Some(folder.join(name_of(module) + ".yaml")).filter(|path| path.exists())
}

fn read_settings(path: Option<&Path>) -> anyhow::Result<SettingsFile> {
    let file = path.map(SettingsFile::read).transpose();
    Ok(file.map_err(all_of)?.unwrap_or_default())
}
