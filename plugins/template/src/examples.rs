//! Tests of the templates in examples/plugin-settings.

use status_provisioner_sdk::{Plugin, Report, json, testing};

use crate::Template;

const ONE_LINE: &str = include_str!("../../../examples/plugin-settings/one-line/template.yaml");
const MARKDOWN: &str = include_str!("../../../examples/plugin-settings/markdown/template.yaml");

pub fn documented_report() -> Report {
    let page = include_str!("../../../docs/report.md");
    page.split("```").find_map(|block| block.strip_prefix("json")).unwrap().parse().unwrap()
}

fn render(settings_file: &str, report: &Report) -> String {
    let (_, block) = settings_file.split_once("template: |").unwrap();
    let plugin: Template = testing::configure(json!({"template": block.replace("\n    ", "\n")})).unwrap();
    plugin.format(report).unwrap()
}

#[test]
fn the_manual_shows_what_the_examples_give() {
    let manual = include_str!("../../../docs/plugins/template.md");
    for example in [ONE_LINE, MARKDOWN] {
        let message = render(example, &documented_report());
        assert!(manual.contains(&format!("\n{message}\n```")), "not in the manual:\n{message}");
    }
    let (_, settings) = ONE_LINE.split_once('\n').unwrap();
    assert!(
        manual.replace("\n    ", "\n").contains(settings),
        "the manual's ConfigMap differs from the example"
    );
}

#[test]
fn a_ready_report_names_no_item() {
    let report =
        json!({"elapsedSeconds": 11.6, "counts": {"ready": 1, "total": 1}, "items": [{"state": "ready"}]});
    assert_eq!(render(ONE_LINE, &report.try_into().unwrap()), "1/1 ready after 12s");
}

#[test]
fn text_from_the_cluster_cannot_break_the_layout() {
    let mut report = documented_report().json().clone();
    report["items"][1]["reason"] = "a | b\n`<img>`".into();
    report["items"][1]["causes"] = json!([]);
    let report = report.try_into().unwrap();
    assert_eq!(render(ONE_LINE, &report), "1/2 ready after 330s; web: a | b `<img>`");
    let markdown = render(MARKDOWN, &report);
    assert!(markdown.ends_with("| timed out | ` a ¦ b '<img>' ` |"), "{markdown}");
}
