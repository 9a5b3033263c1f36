//! `puppet-1.0.wasm.gz` is the puppet as it was compiled for release 1.0. Never rebuild it: it
//! stands for the plugins that users have built and cannot build again.

use serde_json::json;

use crate::support::*;

#[test]
fn a_plugin_compiled_for_1_0_still_works() {
    let cases = json!([
        {"name": "settings", "settings": {"doAtStart": "error", "with": "no"}, "expect": {"settingsError": "no"}},
        {"name": "kinds", "settings": {"kinds": []}, "object": widget(), "expect": {"state": "abstain"}},
        {"name": "abstain", "settings": {"state": "abstain"}, "object": widget(), "expect": {"state": "abstain"}},
        {"name": "failed", "settings": {"state": "failed"}, "object": widget(), "expect": {"state": "failed"}},
        {"name": "error", "object": trick("error", "oh"), "expect": {"error": "returned an error: oh"}},
        {
            "name": "time", "now": "1970-01-01T00:00:07Z", "object": widget(),
            "settings": {"state": "pending", "reason": "at {now}", "recheckMs": 1500},
            "expect": {"state": "pending", "reason": "at 7000", "recheckSeconds": 1.5},
        },
        {
            "name": "needs", "object": widget(), "related": [deployment(3)], "forbidden": ["Pod"],
            "settings": {
                "reads": [{"group": "apps", "kind": "Deployment"}, {"kind": "Pod"}],
                "needs": [{"group": "apps", "kind": "Deployment", "name": "web"}, {"kind": "Pod", "labels": "a=b"}],
            },
            "expect": {"state": "ready", "reason": "Pod forbidden: the Role does not allow reading Pod; Deployment [web]"},
        },
        {"name": "format", "settings": {"message": "<{}>"}, "report": {"message": "m"}, "expect": {"message": "<m>"}},
    ]);
    let folder = Folder::new()
        .with("old.wasm.gz", include_bytes!("puppet-1.0.wasm.gz"))
        .with("cases.yaml", cases.to_string());
    assert_has(&folder.run("plugin test old.wasm.gz", "").exits(0).stdout, &["8 passed, 0 failed"]);
}
