//! The demo, and so the test cluster, leaves nothing behind.

use std::{fs, net::TcpStream, path::Path, process::Command};

use testbed::{
    poll,
    process::{self, Process, Signal},
    text, wait_until,
};

use crate::scene::parse_json;

fn entries(dir: impl AsRef<Path>) -> impl Iterator<Item = std::path::PathBuf> {
    fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path())
}

#[test]
fn a_killed_demo_takes_its_servers_and_files_with_it() {
    let temporary = process::scratch_dir();
    let mut demo =
        Process::spawn(Command::new(env!("CARGO_BIN_EXE_demo")).env("TMPDIR", temporary.path()), b"");
    let config = poll(|| {
        assert!(demo.status().is_none(), "{}", demo.stderr());
        let files = entries(&temporary).flat_map(entries).map(|dir| dir.join("admin.json"));
        files.filter_map(|file| fs::read_to_string(file).ok()).find(|config| !config.is_empty())
    });
    let config = parse_json(&config.expect("the demo started no cluster"));
    let address = text(&config["clusters"][0]["cluster"]["server"]).trim_start_matches("https://");
    assert!(TcpStream::connect(address).is_ok());

    demo.signal(Signal::KILL);
    wait_until("the API server is gone", || TcpStream::connect(address).is_err());
    wait_until("its files are gone", || entries(&temporary).count() == 0);
}
