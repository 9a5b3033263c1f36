//! `wait`: the Job's engine at a terminal or in CI, with no target and one timeout.

mod items;
mod screen;

use std::{fs, path::PathBuf, process::ExitCode, time::Duration};

use anyhow::{Context, anyhow, bail, ensure};
use tokio::{select, time::Instant};

use self::screen::Screen;
use super::{
    all_of, exit,
    options::{ClusterFlags, Output, RuleFlags},
    print,
};
use crate::{
    cluster::{Api, Credentials, Fault},
    config::{Plan, Selection, items::kind_list, values::duration},
    engine::Timing,
    log,
    model::{KindRef, LabelSelector, names::check_label},
    report::junit,
    run::{self, Conclusion, Waiter},
};

/// Someone is watching, so an API server that is down gets less patience than the Job gives it.
const READ_GRACE: Duration = Duration::from_secs(12);

const AFTER_HELP: &str =
    "Exits 0 if everything is ready, 1 if not, and 2 if the arguments or a plugin are unusable.

Examples:
  status-provisioner wait deploy/web sts/db --timeout 2m
  status-provisioner wait -n shop -l app.kubernetes.io/instance=shop --fail-fast
  helm get manifest -n shop shop | status-provisioner wait -n shop -f - --junit release.xml";

#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// KIND/NAME, or a KIND followed by names, as kubectl takes them
    #[arg(value_name = "OBJECT", required_unless_present_any = ["selector", "files"])]
    objects: Vec<String>,
    /// Wait for every workload with these labels, those that appear later included
    #[arg(short = 'l', long, value_parser = LabelSelector::parse)]
    selector: Option<LabelSelector>,
    /// The kinds that the selector covers [default: Deployment,StatefulSet,DaemonSet,Job]
    #[arg(long, requires = "selector")]
    kinds: Option<String>,
    /// Wait for every object in this YAML or JSON file; - is standard input
    #[arg(short, long = "filename", visible_alias = "file", value_name = "FILE")]
    files: Vec<PathBuf>,
    /// For objects that name none [default: the kubeconfig's]
    #[arg(short, long)]
    namespace: Option<String>,
    /// For the whole wait; 0 looks once
    #[arg(long, default_value = "5m", value_parser = duration, value_name = "TIME")]
    timeout: Duration,
    /// Everything must stay ready this long
    #[arg(long, default_value = "0", value_parser = duration, value_name = "TIME")]
    stable_for: Duration,
    /// End the wait on a cause that will not heal, such as a missing image
    #[arg(long)]
    fail_fast: bool,
    /// How long such a cause must stand
    #[arg(long, default_value = "30s", value_parser = duration, value_name = "TIME", requires = "fail_fast")]
    fail_fast_grace: Duration,
    /// Show this many of a failing container's last log lines
    #[arg(long, default_value = "0", value_name = "COUNT")]
    log_tail_lines: u32,
    /// With json, print the report and log to standard error
    #[arg(short, long, value_enum, default_value = "text")]
    output: Output,
    /// Also write the report as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    #[command(flatten)]
    rules: RuleFlags,
    #[command(flatten)]
    cluster: ClusterFlags,
}

pub fn run(args: Args) -> anyhow::Result<ExitCode> {
    let plan = args.plan()?;
    // Found out now, rather than after the wait. It also clears away the last run's result.
    let write_junit = |text: &str| match &args.junit {
        Some(path) => {
            fs::write(path, text).with_context(|| format!("cannot write --junit {}", path.display()))
        }
        None => Ok(()),
    };
    write_junit("")?;
    let mut screen = Screen::new(args.output);
    log::init(log::Format::Text, screen.log_sink());
    let conclusion = run::block_on(wait(plan, args.namespace, args.cluster.into(), &mut screen))?;
    screen.clear()?;
    let conclusion = conclusion?;
    match args.output {
        Output::Json => print(&conclusion.report.to_json())?,
        Output::Text => screen.conclude(&conclusion)?,
    }
    if args.junit.is_some() {
        write_junit(&junit::render(&conclusion.report))?;
    }
    Ok(if conclusion.report.is_ready() { ExitCode::SUCCESS } else { exit::NOT_READY.into() })
}

impl Args {
    fn plan(&self) -> anyhow::Result<Plan> {
        let timeout = self.timeout;
        ensure!(
            self.stable_for.is_zero() || self.stable_for < timeout,
            "--timeout must be longer than --stable-for"
        );
        if let Some(namespace) = &self.namespace {
            check_label("namespace", namespace).map_err(|problem| anyhow!("--namespace: {problem}"))?;
        }
        let kinds = kind_list(self.kinds.as_deref().unwrap_or(Selection::DEFAULT_KINDS));
        let kinds = kinds.map_err(|problem| anyhow!("--kinds: {problem}"))?;
        Ok(Plan {
            items: items::gather(&self.objects, &self.files, timeout).map_err(all_of)?,
            selection: self.selector.clone().map(|labels| Selection {
                labels,
                kinds,
                timeout,
                own_job: None,
            }),
            timing: Timing {
                initial_wait: Duration::ZERO,
                overall: Some(timeout),
                stable_for: self.stable_for,
                fail_fast: self.fail_fast.then_some(self.fail_fast_grace),
                read_grace: READ_GRACE,
            },
            check_generation: self.rules.check_generation()?,
            log_lines: self.log_tail_lines,
            plugins: self.rules.sources(),
        })
    }
}

async fn wait(
    plan: Plan,
    namespace: Option<String>,
    credentials: Credentials,
    screen: &mut Screen,
) -> anyhow::Result<Conclusion> {
    let started = Instant::now();
    let api = Api::new(credentials).await.map_err(|problem| anyhow!(problem))?;
    for item in &plan.items {
        // With no group to go by, an unknown kind is more likely a slip than a CRD on its way.
        if let KindRef::Discover { word, group: None, .. } = &item.kind
            && let Err(Fault::NoSuchKind(_)) = api.resolve(&item.kind).await
        {
            bail!(
                "the cluster has no kind {word:?}; to wait for a CRD that is still to come, write Kind.group"
            );
        }
    }
    let namespace = namespace.unwrap_or_else(|| api.default_namespace());
    let mut waiter = Waiter::start(&api, plan, &namespace, started);
    let progress = waiter.progress();
    if screen.is_live() {
        waiter.show_live();
    }
    select! {
        finished = waiter.finish(true) => finished.map_err(all_of),
        error = screen.follow(&progress, &namespace, started), if screen.is_live() => Err(error.into()),
    }
}
