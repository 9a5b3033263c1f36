//! What plugins add to the Job: loading them, and each call.

use std::{fs, path::PathBuf};

use serde_json::{Map, Value, json};
use testbed::{Cluster, Role, process, project_path};

use crate::{
    fleet::Fleet,
    meter::Usage,
    sample::{SCRIPT_REASON, health_script},
    table::{Table, memory, target, time},
};

const FEW: usize = 10;
const MANY: usize = 1000;
const RUNS: usize = 3;
const QUORUM_REASON: &str = "pods known to be updated and ready";

/// A folder of plugins.
pub struct Mount {
    pub dir: PathBuf,
    copies: usize,
    /// What its rule says of a ready StatefulSet, if it judges those.
    reason: Option<&'static str>,
}

impl Mount {
    fn new(module: &str, copies: usize, file: &Value, reason: Option<&'static str>) -> Self {
        let (dir, module) = (process::scratch_dir().keep(), project_path(&format!("target/{module}.wasm")));
        for copy in (0..copies).map(|number| dir.join(format!("copy-{number}"))) {
            fs::copy(&module, copy.with_extension("wasm"))
                .unwrap_or_else(|_| panic!("{} is missing: run `make plugins js-plugin`", module.display()));
            process::write(&copy.with_extension("yaml"), format!("{file:#}"));
        }
        Self { dir, copies, reason }
    }

    fn quorum(copies: usize) -> Self {
        Self::new("plugins/quorum", copies, &json!({"mode": "replace"}), Some(QUORUM_REASON))
    }

    pub fn lua(scripts: usize) -> Self {
        let kind = |number| {
            if number == 0 { "apps_StatefulSet".into() } else { format!("example.com_Kind{number}") }
        };
        let entry = |number| {
            (format!("resource.customizations.health.{}", kind(number)), health_script(number).into())
        };
        let settings: Map<_, _> = (0..scripts).map(entry).collect();
        Self::new("plugins/lua", 1, &json!({"mode": "replace", "settings": settings}), Some(SCRIPT_REASON))
    }

    /// Checks that the plugins were loaded, and judged every item.
    pub fn check(&self, log: &str, items: usize) {
        assert_eq!(log.matches("loaded plugin").count(), self.copies, "{log}");
        if let Some(reason) = self.reason {
            assert_eq!(log.lines().filter(|line| line.contains(reason)).count(), items, "{log}");
        }
    }
}

/// The most that a row may cost.
struct Goal {
    text: &'static str,
    load: f64,
    peak_mib: f64,
    call: f64,
}

const ANY: f64 = f64::INFINITY;
const SMALL: Goal = Goal { text: "0.25 s to load, 0.3 ms a call", load: 0.25, peak_mib: ANY, call: 0.0003 };
const TEN: Goal = Goal { text: "35 MiB, 0.5 ms a call", load: ANY, peak_mib: 35.0, call: 0.0005 };
const LUA: Goal = Goal { text: "50 MiB, 3 ms a call", load: ANY, peak_mib: 50.0, call: 0.003 };

pub fn measure(cluster: &Cluster) -> Table {
    let [few, many] = [FEW, MANY].map(|count| (Fleet::new(cluster, "StatefulSet", count), count));
    let run = |(fleet, count): &(Fleet, usize), mount: &Mount| {
        let job = fleet.job(&fleet.account(Role::Watching), *count).env("PLUGINS_DIR", &mount.dir);
        let runs = [(); RUNS].map(|()| fleet.run(&job, *count));
        runs.iter().for_each(|ended| mount.check(&ended.log, *count));
        Usage::median(&runs.map(|ended| ended.usage))
    };
    let [bare_few, bare_many] = [&few, &many].map(|(fleet, count)| {
        fleet.median_of(RUNS, &fleet.job(&fleet.account(Role::Watching), *count), *count)
    });

    let template = json!({"settings": {"template": "{{ counts.ready }} of {{ counts.total }} are ready"}});
    let mut table = Table::new("Plugins", &["Plugins", "CPU to load", "Peak RSS", "CPU a call", "Target"]);
    table.row("none", [String::new(), memory(bare_few.peak_mib)]);
    for (name, mount, goal) in [
        ("`quorum` (Rust)", Mount::quorum(1), Some(SMALL)),
        ("ten copies of `quorum`", Mount::quorum(10), Some(TEN)),
        ("`endpoints` (Rust)", Mount::new("plugins/endpoints", 1, &json!({}), None), None),
        ("`template` (Rust)", Mount::new("plugins/template", 1, &template, None), None),
        ("`lua`, 1 script", Mount::lua(1), None),
        ("`lua`, 250 scripts", Mount::lua(250), Some(LUA)),
        ("`warm-up` (JavaScript)", Mount::new("example-plugins/warm-up", 1, &json!({}), None), None),
    ] {
        let Usage { cpu, peak_mib, .. } = run(&few, &mount);
        let load = cpu - bare_few.cpu;
        let calls = ((MANY - FEW) * mount.copies) as f64;
        let call = mount.reason.map(|_| (run(&many, &mount).cpu - bare_many.cpu - load) / calls);
        let goal = goal.map(|goal| {
            target(goal.text, load <= goal.load && peak_mib <= goal.peak_mib && call <= Some(goal.call))
        });
        table.row(
            name,
            [time(load), memory(peak_mib), call.map(time).unwrap_or_default(), goal.unwrap_or_default()],
        );
    }
    table
}
