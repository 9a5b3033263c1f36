//! The Job: announce, wait, and write the verdict wherever it should go.

use std::{
    convert::Infallible,
    fs::{self, OpenOptions},
    io::Write,
    path::Path,
    time::Duration,
};

use tokio::{
    select,
    task::spawn_blocking,
    time::{Instant, sleep, timeout},
};

use super::{Conclusion, Progress, Waiter};
use crate::{
    cluster::{Api, Credentials, Publisher, Stage},
    config::{JobSettings, Outlet, Rejected},
    engine::Ending,
    model::Target,
    plugin::Plugins,
    report::{MAX_MESSAGE, Report, junit, sentences},
    text::{printable_lines, seconds, shorten},
};

const FINAL_WRITE_PATIENCE: Duration = Duration::from_secs(65);
/// The Job's next pod reports the same problems, so this one need not try for long.
const REJECTION_PATIENCE: Duration = Duration::from_secs(4);
/// The last release's verdict should be gone before we look, but a slow target must not delay that.
const HEAD_START: Duration = Duration::from_secs(1);
const PROGRESS_INTERVAL: Duration = Duration::from_secs(10);
const EVENT_PATIENCE: Duration = Duration::from_secs(5);
/// The kubelet reads no more.
const MAX_TERMINATION_LOG: usize = 4096;

pub enum JobEnd {
    /// A verdict was written, or there was nothing to wait for.
    Done,
    /// A failure was written, and `FAIL_ON_UNREADY` is set.
    NotReady,
    BadSettings,
    NotWritten,
}

pub async fn run(JobSettings { plan, target, outlet }: JobSettings, credentials: Credentials) -> JobEnd {
    let started = Instant::now();
    if plan.is_empty() {
        tracing::warn!("there is nothing to wait for, so no condition is written; see MONITORED_RESOURCES");
        return JobEnd::Done;
    }
    let api = match Api::new(credentials).await {
        Ok(api) => api,
        Err(problem) => return refuse(&[problem], None, &outlet).await,
    };
    let namespace = outlet.namespace.clone().unwrap_or_else(|| api.default_namespace());
    let initial_wait = seconds(plan.timing.initial_wait);
    tracing::info!(
        "waiting in namespace {namespace}; nothing is decided in the first {initial_wait} seconds"
    );
    let mut publisher = Publisher::new(&api, target.clone(), &namespace);
    let first_write =
        timeout(HEAD_START, publisher.write(Stage::InProgress, sentences::IN_PROGRESS, Duration::ZERO)).await;
    let waiter = Waiter::start(&api, plan, &namespace, started);
    let progress = (outlet.details && !target.status_is_field).then(|| waiter.progress());
    let is_announced = matches!(first_write, Ok(Ok(())));
    let finished = select! {
        finished = waiter.finish(outlet.details) => finished,
        never = keep_informed(&mut publisher, is_announced, progress, &namespace) => match never {},
    };
    match finished {
        Ok(conclusion) => deliver(conclusion, &mut publisher, &target, &outlet).await,
        Err(problems) => refuse(&problems, Some(publisher), &outlet).await,
    }
}

/// Reports bad settings, together with whatever is wrong with the plugins.
pub async fn reject(
    Rejected { mut problems, target, outlet, plugins }: Rejected,
    credentials: Credentials,
) -> JobEnd {
    if let Ok(Err(more)) = spawn_blocking(move || Plugins::load(&plugins)).await {
        problems.extend(more);
    }
    let mut publisher = None;
    if let Some(target) = target {
        match Api::new(credentials).await {
            Ok(api) => {
                let namespace = outlet.namespace.clone().unwrap_or_else(|| api.default_namespace());
                publisher = Some(Publisher::new(&api, target, &namespace));
            }
            Err(problem) => problems.push(problem),
        }
    }
    refuse(&problems, publisher, &outlet).await
}

async fn refuse(problems: &[String], publisher: Option<Publisher>, outlet: &Outlet) -> JobEnd {
    for problem in problems {
        tracing::error!("{problem}");
    }
    let message = sentences::bad_settings(problems);
    write_termination_log(outlet, &message);
    if let Some(mut publisher) = publisher {
        if let Err(fault) =
            publisher.write(Stage::Failed, &shorten(&message, MAX_MESSAGE), REJECTION_PATIENCE).await
        {
            tracing::error!("cannot write the condition: {}", publisher.explain(&fault));
        }
        tracing::error!("{}", sentences::last_words(&["Bad settings.".to_owned()]));
    }
    JobEnd::BadSettings
}

async fn keep_informed(
    publisher: &mut Publisher,
    is_announced: bool,
    progress: Option<Progress>,
    namespace: &str,
) -> Infallible {
    let mut written = is_announced.then(|| sentences::IN_PROGRESS.to_owned());
    let mut message = sentences::IN_PROGRESS.to_owned();
    loop {
        if written.as_ref() != Some(&message) {
            written = publisher
                .write(Stage::InProgress, &message, PROGRESS_INTERVAL * 6)
                .await
                .ok()
                .map(|()| message.clone());
        }
        sleep(PROGRESS_INTERVAL).await;
        if let Some(progress) = &progress {
            message = sentences::progress(&progress.items(), namespace);
        }
    }
}

async fn deliver(
    Conclusion { ending, report, .. }: Conclusion,
    publisher: &mut Publisher,
    target: &Target,
    outlet: &Outlet,
) -> JobEnd {
    let (stage, type_) = match report.is_ready() {
        true => (Stage::Successful, &target.successful_type),
        false => (Stage::Failed, &target.failed_type),
    };
    // First, because the Job's controller can overwrite the condition, or the write can fail.
    write_termination_log(outlet, &format!("{type_}: {}", report.message));
    write_reports(outlet, &report);
    if let Some(details) = report.details() {
        tracing::warn!("Details: {}", shorten(&details, MAX_MESSAGE));
    }
    // We have just spent a minute failing to read. If the server came back during another minute of
    // writing, we would fail a release that we never saw; better that the next pod looks again.
    let patience =
        if matches!(ending, Ending::Unreadable(_)) { Duration::ZERO } else { FINAL_WRITE_PATIENCE };
    let written = publisher.write(stage, &report.message, patience).await;
    match &written {
        Ok(()) => tracing::info!("wrote the condition {type_} to {target}"),
        Err(fault) => tracing::error!("the verdict could not be written to {}", publisher.explain(fault)),
    }
    if outlet.emit_event && written.is_ok() {
        match timeout(EVENT_PATIENCE, publisher.announce(stage, &report.message)).await {
            Ok(Ok(())) => {}
            Ok(Err(fault)) => tracing::warn!("no Event was recorded: {fault}"),
            Err(_) => tracing::warn!("no Event was recorded: the API server did not answer in time"),
        }
    }
    tracing::info!("{}", sentences::last_words(&report.sentences));
    match written {
        Err(_) => JobEnd::NotWritten,
        Ok(()) if outlet.fail_on_unready && !report.is_ready() => JobEnd::NotReady,
        Ok(()) => JobEnd::Done,
    }
}

fn write_termination_log(outlet: &Outlet, text: &str) {
    let named = outlet.termination_log.as_deref();
    let path = named.unwrap_or(Path::new("/dev/termination-log"));
    // Outside a pod the default file does not exist, and is not ours to create.
    let file = OpenOptions::new().write(true).create(named.is_some()).truncate(true).open(path);
    let written = file
        .and_then(|mut file| file.write_all(shorten(&printable_lines(text), MAX_TERMINATION_LOG).as_bytes()));
    if let (Some(path), Err(error)) = (named, written) {
        tracing::warn!("cannot write TERMINATION_LOG {}: {error}", path.display());
    }
}

fn write_reports(outlet: &Outlet, report: &Report) {
    let json = outlet.report_json.as_ref().map(|path| ("REPORT_JSON", path, report.to_json()));
    let junit = outlet.report_junit.as_ref().map(|path| ("REPORT_JUNIT", path, junit::render(report)));
    for (setting, path, text) in json.into_iter().chain(junit) {
        let written = if path == Path::new("-") {
            std::io::stdout().write_all(text.as_bytes())
        } else {
            fs::write(path, text)
        };
        if let Err(error) = written {
            tracing::error!("cannot write {setting} {}: {error}; it needs a writable volume", path.display());
        }
    }
}
