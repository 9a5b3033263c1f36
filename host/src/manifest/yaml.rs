//! Writes YAML that every reader takes the same way.
//!
//! kubectl reads YAML 1.1, where `y`, `off` and `1_0` are not text, so whatever is not plainly a
//! word is quoted as in JSON.

use serde_json::Value;

use crate::text::{printable, printable_json};

const NOT_TEXT: [&str; 9] = ["y", "n", "yes", "no", "on", "off", "true", "false", "null"];
const BYTE_ORDER_MARK: char = '\u{feff}';
/// A longer list gets a line for each entry.
const MAX_INLINE: usize = 80;

pub fn documents(objects: &[Value]) -> String {
    objects.iter().map(document).collect::<Vec<_>>().join("---\n")
}

pub fn document(value: &Value) -> String {
    inline(value).map_or_else(|| block(value), |line| vec![line]).join("\n") + "\n"
}

fn inline(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => (!suits_a_block(text)).then(|| scalar(text)),
        Value::Object(fields) => fields.is_empty().then(|| "{}".into()),
        Value::Array(entries) => {
            let entries: Option<Vec<_>> = entries.iter().map(inline).collect();
            Some(format!("[{}]", entries?.join(", "))).filter(|line| line.len() <= MAX_INLINE)
        }
        other => Some(other.to_string()),
    }
}

fn block(value: &Value) -> Vec<String> {
    let entries: Vec<_> = match value {
        Value::Object(fields) => fields.iter().map(|(key, value)| (scalar(key) + ":", value)).collect(),
        Value::Array(entries) => entries.iter().map(|entry| ("-".to_owned(), entry)).collect(),
        other => return other.as_str().unwrap_or_default().lines().map(String::from).collect(),
    };
    let mut lines = Vec::new();
    for (label, value) in entries {
        if let Some(line) = inline(value) {
            lines.push(format!("{label} {line}"));
            continue;
        }
        let mut nested = block(value).into_iter();
        lines.push(match value {
            Value::String(_) => format!("{label} |"),
            _ if label == "-" => format!("- {}", nested.next().unwrap_or_default()),
            _ => label,
        });
        lines.extend(nested.map(|line| if line.is_empty() { line } else { format!("  {line}") }));
    }
    lines
}

/// Whether a `|` block gives back exactly this text.
fn suits_a_block(text: &str) -> bool {
    text.strip_suffix('\n').is_some_and(|body| {
        !body.is_empty()
            && body.trim() == body
            && body.split('\n').all(|line| printable(line) == line && !line.contains(BYTE_ORDER_MARK))
    })
}

fn scalar(text: &str) -> String {
    let is_word = text.starts_with(|first: char| first.is_ascii_alphabetic())
        && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_./".contains(&byte))
        && !NOT_TEXT.iter().any(|word| word.eq_ignore_ascii_case(text));
    if is_word {
        return text.into();
    }
    printable_json(&Value::from(text).to_string()).replace(BYTE_ORDER_MARK, "\\ufeff")
}
