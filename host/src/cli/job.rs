//! The Job: what runs when there is no subcommand.

use std::{path::Path, process::ExitCode};

use tokio::{
    select,
    signal::unix::{SignalKind, signal},
};

use super::{
    exit,
    options::{ClusterFlags, Output},
    setting_flags::SettingFlags,
};
use crate::{
    config::JobSettings,
    log,
    run::{self, job::JobEnd},
};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    cluster: ClusterFlags,
    /// With json, print the report and log to standard error, as REPORT_JSON=- does
    #[arg(short, long, value_enum, default_value = "text")]
    output: Output,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn run(
    Args { cluster, output, settings: SettingFlags(mut variables) }: Args,
) -> anyhow::Result<ExitCode> {
    if output == Output::Json {
        let file = variables.get("REPORT_JSON").filter(|path| *path != "-");
        anyhow::ensure!(
            file.is_none(),
            "--output json and REPORT_JSON both say where the report goes; give one"
        );
        variables.set("REPORT_JSON", "-");
    }
    let settings = JobSettings::read(&variables);
    let outlet = settings.as_ref().map_or_else(|rejected| &rejected.outlet, |settings| &settings.outlet);
    let prints_report = [&outlet.report_json, &outlet.report_junit]
        .iter()
        .any(|path| path.as_deref() == Some(Path::new("-")));
    log::init(outlet.log_format, if prints_report { log::Sink::Stderr } else { log::Sink::Stdout });
    run::block_on(async {
        // Process 1 gets no default action for a signal, so it has to ask for them.
        let (mut terminate, mut interrupt) =
            (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
        let job = async {
            match settings {
                Ok(settings) => run::job::run(settings, cluster.into()).await,
                Err(rejected) => run::job::reject(*rejected, cluster.into()).await,
            }
        };
        let stopped = |code| {
            tracing::warn!(
                "stopped by a signal; the condition stays as it is, for the Job's next pod to finish"
            );
            code
        };
        let code = select! {
            _ = terminate.recv() => stopped(exit::TERMINATED),
            _ = interrupt.recv() => stopped(exit::INTERRUPTED),
            end = job => match end {
                JobEnd::Done => 0,
                JobEnd::NotReady => exit::NOT_READY,
                JobEnd::BadSettings => exit::BAD_SETTINGS,
                JobEnd::NotWritten => exit::NOT_WRITTEN,
            },
        };
        Ok(code.into())
    })?
}
