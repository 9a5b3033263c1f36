//! The manifests in examples/, as they stand.

use super::*;

fn deploy(example: &str) -> (Deployed, Resource) {
    let scene = restricted();
    let db = release(&scene);
    kubectl(&scene, &["apply"], &process::read(&project_path("examples").join(example)));
    (Deployed::find(&scene, "shop-status"), db)
}

#[test]
fn every_example_has_a_test_here() {
    let entries = project_path("examples").read_dir().unwrap().map(|entry| entry.unwrap().file_name());
    let mut manifests: Vec<_> = entries.filter(|name| name.to_string_lossy().ends_with(".yaml")).collect();
    manifests.sort();
    assert_eq!(manifests, ["job-with-plugins.yaml", "job.yaml"]);
}

#[test]
fn the_plain_job_comes_to_a_verdict_under_its_role() {
    let (deployed, _) = deploy("job.yaml");
    assert_eq!(deployed.succeed(), format!("{ALL_READY} Integration tests are successfully completed."));
}

#[test]
fn the_job_with_plugins_uses_them() {
    let (deployed, db) = deploy("job-with-plugins.yaml");
    db.make_available(2);
    assert_eq!(deployed.succeed(), "2 of 2 ready");
    assert!(deployed.has_asked_for("endpointslices"));
}
