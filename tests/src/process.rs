//! Child processes and temporary files that cannot outlive this process, however it ends.

use std::{
    fs::{self, File},
    os::unix::process::CommandExt,
    path::{Path, PathBuf},
    process::{Child, Command, ExitStatus, Stdio},
    sync::LazyLock,
};

use rustix::process::Pid;
pub use rustix::process::Signal;
use tempfile::TempDir;

/// Two shells that wait on a pipe from us. The kernel closes it when we end, even by SIGKILL; the
/// first shell then kills its process group, which holds all our children, and the second removes
/// our files. Neither is in our own group, so Ctrl-C does not reach them.
struct Janitor {
    killer: Child,
    _sweeper: Child,
    root: PathBuf,
}

static JANITOR: LazyLock<Janitor> = LazyLock::new(|| {
    let shell = |script: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", script, "testbed-janitor"]).process_group(0).stderr(Stdio::null());
        shell
    };
    let root = TempDir::with_prefix("testbed-").expect("cannot create a temporary folder").keep();
    let mut killer = shell("read -r _; kill -s KILL 0")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("cannot start sh");
    // A dying server may still write a file, hence the second try.
    let sweeper = shell(r#"read -r _; rm -rf "$1" || { sleep 1; rm -rf "$1"; }"#)
        .arg(&root)
        .stdin(killer.stdout.take().expect("piped above"))
        .stdout(Stdio::null())
        .spawn()
        .expect("cannot start sh");
    Janitor { killer, _sweeper: sweeper, root }
});

/// A new folder, removed when dropped or when this process ends.
pub fn scratch_dir() -> TempDir {
    TempDir::new_in(&JANITOR.root).expect("cannot create a temporary folder")
}

/// A new file, removed when this process ends.
pub fn scratch_file(name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = scratch_dir().keep().join(name);
    write(&path, content);
    path
}

pub fn write(path: &Path, content: impl AsRef<[u8]>) {
    fs::write(path, content).unwrap_or_else(|error| panic!("cannot write {}: {error}", path.display()));
}

pub fn read(path: &Path) -> String {
    let bytes = fs::read(path).unwrap_or_else(|error| panic!("cannot read {}: {error}", path.display()));
    String::from_utf8_lossy(&bytes).into_owned()
}

/// Has whatever `command` starts killed when this process ends.
pub fn supervise(command: &mut Command) -> &mut Command {
    command.process_group(JANITOR.killer.id().cast_signed())
}

/// A supervised child whose output is kept. It is killed when dropped.
pub struct Process {
    child: Child,
    dir: TempDir,
}

impl Process {
    pub fn spawn(command: &mut Command, input: &[u8]) -> Self {
        let dir = scratch_dir();
        let create = |name| File::create(dir.path().join(name)).expect("cannot create a log file");
        write(&dir.path().join("stdin"), input);
        let child = supervise(command)
            .stdin(File::open(dir.path().join("stdin")).expect("written above"))
            .stdout(create("stdout"))
            .stderr(create("stderr"))
            .spawn()
            .unwrap_or_else(|error| panic!("cannot start {}: {error}", command.get_program().display()));
        Self { child, dir }
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn stdout(&self) -> String {
        read(&self.dir.path().join("stdout"))
    }

    pub fn stderr(&self) -> String {
        read(&self.dir.path().join("stderr"))
    }

    /// `None` while it runs.
    pub fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().expect("cannot ask after a child process")
    }

    pub fn signal(&mut self, signal: Signal) {
        assert!(self.status().is_none(), "the process has already ended:\n{}", self.stdout());
        rustix::process::kill_process(Pid::from_child(&self.child), signal).expect("cannot send a signal");
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Runs a command that must succeed, and returns what it printed.
#[track_caller]
pub fn output(command: &mut Command) -> String {
    let mut process = Process::spawn(command, b"");
    let status = process.child.wait().expect("cannot wait for a child process");
    assert!(status.success(), "{command:?} failed ({status}):\n{}{}", process.stdout(), process.stderr());
    process.stdout()
}
