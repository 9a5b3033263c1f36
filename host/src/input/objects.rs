//! From a manifest to its Kubernetes objects.

use serde_json::Value;

use super::stream;
use crate::model::Object;

/// The objects of a manifest, in order, with lists of any form replaced by their items.
pub fn objects(text: &str) -> Vec<Result<Object, String>> {
    let mut found = Vec::new();
    for document in stream::located(text) {
        match document {
            Ok((line, value)) => flatten(value, &format!("line {line}"), &mut found),
            Err(error) => found.push(Err(error)),
        }
        if found.len() > MAX_OBJECTS {
            found.truncate(MAX_OBJECTS);
            found.push(Err(format!("a file may hold {MAX_OBJECTS} objects")));
            break;
        }
    }
    found
}

const MAX_OBJECTS: usize = super::limits::MAX_DOCUMENTS;

fn flatten(mut value: Value, place: &str, found: &mut Vec<Result<Object, String>>) {
    let Some(items) = take_items(&mut value) else {
        found.push(check(value).map_err(|problem| format!("{place}: not a Kubernetes object: {problem}")));
        return;
    };
    for (item, number) in items.into_iter().zip(1..) {
        if found.len() <= MAX_OBJECTS && !item.is_null() {
            flatten(item, &format!("{place}, item {number}"), found);
        }
    }
}

fn take_items(value: &mut Value) -> Option<Vec<Value>> {
    if let Value::Array(items) = value {
        return Some(std::mem::take(items));
    }
    let item_kind = value["kind"].as_str()?.strip_suffix("List")?.to_owned();
    // A custom kind may end in "List" too, but unlike a list it has a name.
    if !item_kind.is_empty() && value["metadata"]["name"].as_str().is_some_and(|name| !name.is_empty()) {
        return None;
    }
    let api_version = value["apiVersion"].clone();
    let mut items = match value.get_mut("items") {
        Some(Value::Array(items)) => std::mem::take(items),
        Some(Value::Null) => Vec::new(),
        None if item_kind.is_empty() => Vec::new(),
        _ => return None,
    };
    // The API server leaves the type out of the items of a typed list.
    for item in items.iter_mut().filter_map(Value::as_object_mut).filter(|_| !item_kind.is_empty()) {
        item.entry("apiVersion").or_insert_with(|| api_version.clone());
        item.entry("kind").or_insert_with(|| item_kind.as_str().into());
    }
    Some(items)
}

fn check(value: Value) -> Result<Object, String> {
    if !value.is_object() {
        return Err("expected a map with apiVersion and kind".into());
    }
    if value["kind"] == "List" {
        return Err("the items of a List must be a list".into());
    }
    let is_missing = |key: &&str| value[*key].as_str().is_none_or(str::is_empty);
    let missing: Vec<_> = ["apiVersion", "kind"].into_iter().filter(is_missing).collect();
    if missing.is_empty() {
        Ok(Object::new(value))
    } else {
        Err(format!("it has no {}", missing.join(" and no ")))
    }
}
