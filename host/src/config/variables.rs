//! The Job's settings by name, and their raw values.

use std::collections::BTreeMap;

use super::Selection;

pub struct Setting {
    pub name: &'static str,
    pub default: Option<&'static str>,
    /// Shown when a value is refused.
    pub example: &'static str,
    pub help: &'static str,
}

const fn unset(name: &'static str, example: &'static str, help: &'static str) -> Setting {
    Setting { name, default: None, example, help }
}

const fn text(name: &'static str, default: &'static str, help: &'static str) -> Setting {
    Setting { name, default: Some(default), example: default, help }
}

const fn seconds(name: &'static str, default: &'static str, help: &'static str) -> Setting {
    Setting { example: "300 or 5m", ..text(name, default, help) }
}

const fn switch(name: &'static str, default: &'static str, help: &'static str) -> Setting {
    Setting { example: "true or false", ..text(name, default, help) }
}

#[rustfmt::skip]
pub static SETTINGS: &[Setting] = &[
    unset("NAMESPACE", "shop", "Where everything lives; by default the pod's or the kubeconfig's"),
    unset("RESOURCE_TO_SET_STATUS", "batch v1 jobs my-status-provisioner", "The object that receives the condition: group version plural name"),
    unset("MONITORED_RESOURCES", "Deployment web, StatefulSet db, Kafka.example.org main", "Comma-separated: Kind name"),
    unset("MONITORED_CUSTOM_RESOURCES", "example.org v1 widgets demo $.status.phase Running Failed", "Comma-separated: group version plural name jsonpath success-value [failure-value]"),
    unset("MONITORED_SELECTOR", "app.kubernetes.io/instance=shop", "Wait for every workload with these labels"),
    text("MONITORED_SELECTOR_KINDS", Selection::DEFAULT_KINDS, "The kinds that the selector covers"),
    unset("INTEGRATION_TESTS_RESOURCE", "apps v1 deployments my-tests-runner", "The object that holds the tests' condition: group version plural name"),
    seconds("INITIAL_WAIT", "30", "Time before anything is decided"),
    seconds("POD_READINESS_TIMEOUT", "300", "Time for each workload, from its turn"),
    seconds("CR_PROCESSING_TIMEOUT", "300", "Time for each custom resource, from its turn"),
    seconds("INTEGRATION_TESTS_TIMEOUT", "300", "Time for the tests, from their turn"),
    unset("OVERALL_TIMEOUT", "900 or 15m", "Time for the whole run, the initial wait included"),
    seconds("STABLE_FOR", "0", "Everything must stay ready this long"),
    switch("FAIL_FAST", "false", "End the wait on a cause that will not heal, such as a missing image"),
    seconds("FAIL_FAST_GRACE", "30", "How long such a cause must stand"),
    switch("CHECK_OBSERVED_GENERATION", "true", "Hold a custom resource while its observedGeneration is behind"),
    text("CONDITION_REASON", "ServiceReadinessStatus", "The reason of our condition"),
    text("SUCCESSFUL_CONDITION_TYPE", "Successful", "Its type on success"),
    text("FAILED_CONDITION_TYPE", "Failed", "Its type on failure"),
    text("INTEGRATION_TESTS_CONDITION_REASON", "IntegrationTestsExecutionStatus", "The reason of the tests' condition"),
    text("INTEGRATION_TESTS_SUCCESSFUL_CONDITION_TYPE", "Ready", "Its type when the tests pass"),
    switch("TREAT_STATUS_AS_FIELD", "false", "The target has no status subresource"),
    switch("STATUS_DETAILS", "true", "Add progress and details to the condition's message"),
    switch("FAIL_ON_UNREADY", "false", "Exit with 1 on a failure verdict"),
    switch("EMIT_EVENT", "false", "Also record the verdict as an Event on the target"),
    Setting { example: "text or json", ..text("LOG_FORMAT", "text", "text or json") },
    Setting { example: "20", ..text("LOG_TAIL_LINES", "0", "Copy this many of a failing container's last log lines to our log") },
    unset("TERMINATION_LOG", "/dev/termination-log", "Where to write the verdict for the kubelet, if not /dev/termination-log"),
    unset("REPORT_JSON", "/reports/release.json", "Write the report as JSON to this file; - is standard output"),
    unset("REPORT_JUNIT", "/reports/release.xml", "Write the report as JUnit XML to this file"),
    unset("PLUGINS_DIR", "/plugins:/more-plugins", "Folders that hold plugins, separated by ':', if not /plugins"),
    unset("BUNDLED_PLUGINS_DIR", "/usr/share/status-provisioner/plugins", "The folder of the bundled plugins"),
];

/// The settings that were given a value. Templates render an unset one as empty text.
#[derive(Clone, Debug, Default)]
pub struct Variables(BTreeMap<&'static str, String>);

impl Variables {
    pub fn from_environment() -> Self {
        let mut variables = Self::default();
        for Setting { name, .. } in SETTINGS {
            variables.set(name, &std::env::var_os(name).unwrap_or_default().to_string_lossy());
        }
        variables
    }

    pub fn set(&mut self, name: &'static str, value: &str) {
        match value.trim() {
            "" => self.0.remove(name),
            value => self.0.insert(name, value.to_owned()),
        };
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// In the order of [`SETTINGS`].
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &str)> {
        SETTINGS.iter().filter_map(|setting| Some((setting.name, self.get(setting.name)?)))
    }
}

/// Parses values and collects every problem, so that one run reports them all.
pub(super) struct Reader<'a> {
    variables: &'a Variables,
    pub problems: Vec<String>,
}

impl<'a> Reader<'a> {
    pub fn new(variables: &'a Variables) -> Self {
        Self { variables, problems: Vec::new() }
    }

    /// The given value, or the default.
    pub fn raw(&self, name: &str) -> Option<&'a str> {
        self.variables.get(name).or(setting(name).default)
    }

    pub fn text(&self, name: &str) -> String {
        self.raw(name).unwrap_or_default().to_owned()
    }

    /// `None` if the setting has no value, or a bad one.
    pub fn parse<T>(&mut self, name: &str, parse: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        parse(self.raw(name)?).map_err(|problem| self.refuse(name, &problem)).ok()
    }

    pub fn refuse(&mut self, name: &str, problem: &str) {
        let stop = if problem.ends_with('?') { "" } else { "." };
        self.problems.push(format!("{name}: {problem}{stop} Example: {}", setting(name).example));
    }
}

fn setting(name: &str) -> &'static Setting {
    SETTINGS.iter().find(|setting| setting.name == name).expect("only names from SETTINGS are read")
}
