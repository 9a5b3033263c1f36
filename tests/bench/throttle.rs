//! The Job with the `lua` plugin, held to 5% of a core as a limit of `50m` does.

use std::{fs, path::PathBuf, thread::sleep, time::Duration};

use rustix::process::{Pid, Signal, kill_process};
use testbed::{Cluster, Role};

use crate::{
    fleet::Fleet,
    meter::{Metered, Usage},
    plugins::Mount,
    table::{Table, memory, target, time},
};

const ITEMS: usize = 10;
const QUOTA: Duration = Duration::from_millis(5);
const PERIOD: Duration = Duration::from_millis(100);

pub fn measure(cluster: &Cluster) -> Table {
    let (fleet, lua) = (Fleet::new(cluster, "StatefulSet", ITEMS), Mount::lua(250));
    let job = fleet.job(&fleet.account(Role::Watching), ITEMS).env("PLUGINS_DIR", &lua.dir);
    let group = ControlGroup::create();
    let mut run = fleet.start(&group.as_ref().map(ControlGroup::wrapper).unwrap_or_default(), &job);
    if group.is_none() {
        stutter(&mut run);
    }
    let ended = fleet.finish(run, ITEMS);
    lua.check(&ended.log, ITEMS);

    // A request or a plugin call that ran out of time leaves a warning, or a pending item.
    let tripped = ended.log.lines().filter(|line| line.contains("WARN") || line.contains(" is pending"));
    let tripped = tripped.inspect(|line| eprintln!("{line}")).count();
    let Usage { cpu, elapsed, peak_mib } = ended.usage;
    let share = format!("{:.1}%", 100.0 * cpu / elapsed);
    let columns = &["Held by", "CPU", "Elapsed", "Share of a core", "Peak RSS", "Target"];
    let mut table = Table::new("At 5% of a core", columns);
    table.row(
        if group.is_some() { "a cgroup" } else { "SIGSTOP and SIGCONT" },
        [time(cpu), time(elapsed), share, memory(peak_mib), target("no deadline trips", tripped == 0)],
    );
    table
}

/// Lets the process run for one quota in each period, until it ends.
fn stutter(run: &mut Metered) {
    let id = Pid::from_raw(run.id()).expect("a process id");
    while run.is_running() {
        for (signal, pause) in [(Signal::STOP, PERIOD - QUOTA), (Signal::CONT, QUOTA)] {
            // It may have just ended.
            let _ = kill_process(id, signal);
            sleep(pause);
        }
    }
}

/// A child of our own cgroup, so that every limit on us still holds.
struct ControlGroup(PathBuf);

impl ControlGroup {
    /// `None` without the right to make one.
    fn create() -> Option<Self> {
        let (quota, period) = (QUOTA.as_micros(), PERIOD.as_micros());
        fs::read_to_string("/proc/self/cgroup").ok()?.lines().find_map(|line| {
            let (controllers, own) = line.split_once(':')?.1.split_once(':')?;
            let (root, file, limit) = match controllers {
                "" => ("", "cpu.max", format!("{quota} {period}")),
                // Version 1, whose default period is ours.
                "cpu" | "cpu,cpuacct" => ("/cpu", "cpu.cfs_quota_us", quota.to_string()),
                _ => return None,
            };
            let group = Self(format!("/sys/fs/cgroup{root}{own}/status-provisioner-bench").into());
            fs::create_dir_all(&group.0).ok()?;
            let file = Some(group.0.join(file)).filter(|file| file.exists())?;
            fs::write(file, limit).ok().map(|()| group)
        })
    }

    fn wrapper(&self) -> Vec<String> {
        let members = self.0.join("cgroup.procs").display().to_string();
        ["/bin/sh", "-c", r#"echo $$ > "$0" && exec "$@""#, &members].map(String::from).into()
    }
}

impl Drop for ControlGroup {
    fn drop(&mut self) {
        let _ = fs::remove_dir(&self.0);
    }
}
