//! From nothing to a plugin, in a folder outside the repository.

use std::{env, fs, path::Path};

use regex::Regex;

use crate::support::*;

/// Runs a script as a user would, except that all projects share their compiled dependencies.
fn shell(folder: &Folder, script: &str) -> Ran {
    let mut path = vec![Path::new(BINARY).parent().unwrap().to_owned()];
    // `make unit` names a kubectl, for machines that have none on the PATH.
    path.extend(env::var_os("KUBECTL").and_then(|kubectl| Some(Path::new(&kubectl).parent()?.to_owned())));
    path.extend(env::split_paths(&env::var_os("PATH").unwrap()));
    let mut bash = folder.command("bash");
    bash.args(["-euo", "pipefail", "-c", script])
        .env("PATH", env::join_paths(path).unwrap())
        .env("KUBECONFIG", folder.join("no-cluster"))
        .env("CARGO_BUILD_BUILD_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("authoring"))
        .env_remove("CARGO_TARGET_DIR");
    Ran::of(&mut bash, "")
}

#[test]
fn the_tutorial_works_and_prints_what_it_shows() {
    let page = fs::read_to_string(repository().join("docs/plugins/tutorial.md")).unwrap();
    let blocks = |language: &str| -> Vec<_> {
        let fenced = Regex::new(&format!("(?ms)^```{language}\n(.*?)^```$")).unwrap();
        fenced.captures_iter(&page).map(|block| block[1].to_owned()).collect()
    };
    let folder = Folder::new();
    let ran = shell(&folder, &blocks("sh").concat()).exits(0);
    let shown = blocks("text");
    assert!(!shown.is_empty());
    assert_has(&ran.stdout, &shown.iter().map(String::as_str).collect::<Vec<_>>());
    let config_map = fs::read_to_string(folder.join("approval/configmap.yaml")).unwrap();
    assert_has(&config_map, &["approval.wasm: AGFzbQ", "approval.yaml:"]);
    assert!(config_map.len() < 256 << 10, "too large for kubectl apply");
}

#[test]
fn a_new_formatter_passes_its_own_tests_even_inside_another_workspace() {
    let script = "status-provisioner plugin new my-words --formatter
        status-provisioner plugin test my-words
        cd my-words && cargo test";
    let ran = shell(&Folder::new().with("Cargo.toml", "[workspace]"), script).exits(0);
    assert_has(&ran.stdout, &["my_words.wasm", "2 passed, 0 failed", "test result: ok. 1 passed"]);
}

#[test]
fn a_new_project_overwrites_nothing_and_needs_a_usable_name() {
    let folder = Folder::new().with("mine/src/lib.rs", "my work");
    assert_has(&folder.run("plugin new mine", "").exits(2).stderr, &["already exists"]);
    assert_eq!(fs::read_to_string(folder.join("mine/src/lib.rs")).unwrap(), "my work");
    for name in ["1st", "My.Rule", "a\"b", "..", "serde", "built-in"] {
        assert_has(&folder.run(&format!("plugin new {name}"), "").exits(2).stderr, &["name"]);
    }
    assert_has(&folder.run("plugin test mine", "").exits(2).stderr, &["has no Cargo.toml"]);
}
