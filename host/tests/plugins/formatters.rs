//! Formatters word the message, and the default text stands if one fails.

use serde_json::json;
use status_provisioner::plugin::Plugins;

use crate::support::*;

/// The message after a sound formatter `a`, and then `b` with these settings.
fn message_after(settings: &str) -> Option<String> {
    let folder = Folder::new()
        .with_puppet("b", &format!("settings: {settings}"))
        .with_puppet("a", "settings: {message: 'a({})'}");
    folder.load().unwrap().format(json!({"verdict": "ready", "message": "default"}))
}

#[test]
fn formatters_run_in_name_order_each_on_the_text_before() {
    assert_eq!(message_after("{message: 'b({})'}").as_deref(), Some("b(a(default))"));
}

#[test]
fn a_failure_or_a_blank_message_leaves_the_default() {
    assert_eq!(message_after("{do: panic}"), None);
    assert_eq!(message_after("{message: ' '}"), None);
    assert_eq!(Plugins::default().format(json!({"message": "default"})), None);
}
