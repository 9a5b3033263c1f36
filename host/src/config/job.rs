//! Reads the Job's settings.

use std::{path::PathBuf, time::Duration};

use super::{
    Check, Item, Plan, Selection, Variables, items,
    values::{boolean, duration},
    variables::Reader,
};
use crate::{
    engine::Timing,
    log,
    model::{KindRef, LabelSelector, Target, names::check_label},
    plugin::Sources,
    rules::TestsRule,
};

/// Long enough for an API server to restart.
const READ_GRACE: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct JobSettings {
    pub plan: Plan,
    pub target: Target,
    pub outlet: Outlet,
}

/// Where a verdict goes, and in what form.
#[derive(Clone, Debug)]
pub struct Outlet {
    /// `None` for the pod's or the kubeconfig's.
    pub namespace: Option<String>,
    pub details: bool,
    pub fail_on_unready: bool,
    pub emit_event: bool,
    pub log_format: log::Format,
    pub termination_log: Option<PathBuf>,
    pub report_json: Option<PathBuf>,
    pub report_junit: Option<PathBuf>,
}

/// Bad settings, with as much as could be read about where to say so.
#[derive(Debug)]
pub struct Rejected {
    pub problems: Vec<String>,
    pub target: Option<Target>,
    pub outlet: Outlet,
    pub plugins: Sources,
}

impl JobSettings {
    pub fn read(variables: &Variables) -> Result<Self, Box<Rejected>> {
        let mut reader = Reader::new(variables);
        let target = reader.target();
        let outlet = reader.outlet();
        let plan = reader.plan(target.as_ref());
        // With a bad namespace, writing to the default one could hit somebody else's object.
        let knows_namespace = outlet.namespace.is_some() || variables.get("NAMESPACE").is_none();
        match target.filter(|_| knows_namespace) {
            Some(target) if reader.problems.is_empty() => Ok(Self { plan, target, outlet }),
            target => {
                Err(Box::new(Rejected { problems: reader.problems, target, outlet, plugins: plan.plugins }))
            }
        }
    }
}

impl Reader<'_> {
    fn switch(&mut self, name: &str) -> bool {
        self.parse(name, boolean).unwrap_or_default()
    }

    fn duration(&mut self, name: &str) -> Duration {
        self.parse(name, duration).unwrap_or_default()
    }

    fn list<T>(&mut self, name: &str, parse: impl Fn(&[&str]) -> Result<T, String>) -> Vec<T> {
        let parsed = items::list(self.raw(name).unwrap_or_default(), parse);
        parsed
            .into_iter()
            .filter_map(|item| item.map_err(|problem| self.refuse(name, &problem)).ok())
            .collect()
    }

    fn target(&mut self) -> Option<Target> {
        const NAME: &str = "RESOURCE_TO_SET_STATUS";
        if self.raw(NAME).is_none() {
            self.refuse(
                NAME,
                "not set; it names the object that receives the condition (at a terminal, try `wait`)",
            );
        }
        let reference = self.parse(NAME, items::reference);
        let status_is_field = self.switch("TREAT_STATUS_AS_FIELD");
        reference.map(|(resource, name)| Target {
            resource,
            name,
            reason: self.text("CONDITION_REASON"),
            successful_type: self.text("SUCCESSFUL_CONDITION_TYPE"),
            failed_type: self.text("FAILED_CONDITION_TYPE"),
            status_is_field,
        })
    }

    fn outlet(&mut self) -> Outlet {
        let log_format = self.parse("LOG_FORMAT", |text| match text.to_ascii_lowercase().as_str() {
            "text" => Ok(log::Format::Text),
            "json" => Ok(log::Format::Json),
            _ => Err(format!("{text:?} is not a log format")),
        });
        Outlet {
            namespace: self
                .parse("NAMESPACE", |text| check_label("namespace", text).map(|()| text.to_owned())),
            details: self.switch("STATUS_DETAILS"),
            fail_on_unready: self.switch("FAIL_ON_UNREADY"),
            emit_event: self.switch("EMIT_EVENT"),
            log_format: log_format.unwrap_or_default(),
            termination_log: self.raw("TERMINATION_LOG").map(PathBuf::from),
            report_json: self.raw("REPORT_JSON").map(PathBuf::from),
            report_junit: self.raw("REPORT_JUNIT").map(PathBuf::from),
        }
    }

    fn plan(&mut self, target: Option<&Target>) -> Plan {
        let workload_timeout = self.duration("POD_READINESS_TIMEOUT");
        let own_job = target.filter(|target| target.is_job()).map(|target| target.name.clone());
        let count = |text: &str| text.parse().map_err(|_| format!("{text:?} is not a number of lines"));
        Plan {
            items: self.items(workload_timeout),
            selection: self.selection(workload_timeout, own_job),
            timing: self.timing(),
            check_generation: self.switch("CHECK_OBSERVED_GENERATION"),
            log_lines: self.parse("LOG_TAIL_LINES", count).unwrap_or_default(),
            plugins: Sources::new(self.raw("PLUGINS_DIR"), self.raw("BUNDLED_PLUGINS_DIR")),
        }
    }

    fn items(&mut self, workload_timeout: Duration) -> Vec<Item> {
        let item = |kind, name, check, timeout| Item { kind, namespace: None, name, check, timeout };
        let mut found = Vec::new();
        for (kind, name) in self.list("MONITORED_RESOURCES", items::workload) {
            found.push(item(kind, name, Check::Rules, workload_timeout));
        }
        let timeout = self.duration("CR_PROCESSING_TIMEOUT");
        for (resource, name, rule) in self.list("MONITORED_CUSTOM_RESOURCES", items::custom_resource) {
            found.push(item(
                KindRef::of_resource(resource.clone()),
                name,
                Check::Path(resource, rule),
                timeout,
            ));
        }
        let timeout = self.duration("INTEGRATION_TESTS_TIMEOUT");
        if let Some((resource, name)) = self.parse("INTEGRATION_TESTS_RESOURCE", items::reference) {
            let rule = TestsRule {
                reason: self.text("INTEGRATION_TESTS_CONDITION_REASON"),
                successful_type: self.text("INTEGRATION_TESTS_SUCCESSFUL_CONDITION_TYPE"),
            };
            found.push(item(KindRef::of_resource(resource), name, Check::Tests(rule), timeout));
        }
        if found.len() > items::MAX_ITEMS {
            self.refuse("MONITORED_RESOURCES", &format!("more than {} items in all", items::MAX_ITEMS));
        }
        found
    }

    fn selection(&mut self, timeout: Duration, own_job: Option<String>) -> Option<Selection> {
        let labels = self.parse("MONITORED_SELECTOR", LabelSelector::parse);
        let kinds = self.parse("MONITORED_SELECTOR_KINDS", items::kind_list);
        Some(Selection { labels: labels?, kinds: kinds?, timeout, own_job })
    }

    fn timing(&mut self) -> Timing {
        let grace = self.duration("FAIL_FAST_GRACE");
        let timing = Timing {
            initial_wait: self.duration("INITIAL_WAIT"),
            // Charts switch a number off by setting it to 0.
            overall: self.parse("OVERALL_TIMEOUT", duration).filter(|overall| !overall.is_zero()),
            stable_for: self.duration("STABLE_FOR"),
            fail_fast: self.switch("FAIL_FAST").then_some(grace),
            read_grace: READ_GRACE,
        };
        let shortest_run = timing.initial_wait + timing.stable_for;
        if timing.overall.is_some_and(|overall| overall <= shortest_run) {
            let shortest_run = crate::text::seconds(shortest_run);
            let problem =
                format!("must be more than INITIAL_WAIT and STABLE_FOR together ({shortest_run} seconds)");
            self.refuse("OVERALL_TIMEOUT", &problem);
        }
        timing
    }
}
