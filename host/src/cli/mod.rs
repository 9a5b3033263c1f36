//! The command line. With no subcommand, the program is the Job.

pub mod exit;
mod judge;
mod plugin;
mod saved;

use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use crate::text::printable_lines;

#[derive(Parser)]
#[command(name = "status-provisioner", about, version = concat!(env!("CARGO_PKG_VERSION"), " (plugin interface provisioner:plugin@1.0.0)"))]
#[command(args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Judge saved objects, with no cluster
    Judge(judge::Args),
    /// Create, test or inspect a plugin
    Plugin(plugin::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

pub fn main() -> ExitCode {
    let result: anyhow::Result<ExitCode> = match Cli::parse().command {
        Command::Judge(args) => judge::run(args),
        Command::Plugin(args) => plugin::run(args),
        Command::Completions { shell } => completions(shell),
    };
    result.unwrap_or_else(|error| {
        eprintln!("error: {}", printable_lines(&format!("{error:#}")));
        ExitCode::from(exit::BAD_SETTINGS)
    })
}

fn completions(shell: clap_complete::Shell) -> anyhow::Result<ExitCode> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "status-provisioner", &mut script);
    print(&String::from_utf8_lossy(&script))?;
    Ok(ExitCode::SUCCESS)
}

/// Writes to standard output. Unlike `print!`, it lets a reader such as `head` stop early.
fn print(text: &str) -> std::io::Result<()> {
    use std::io::{ErrorKind, Write};
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}
