//! The YAML document that `resource.customizations` holds as a string.

use saphyr::{ScanError, Yaml, YamlLoader};
use saphyr_parser::Parser;
use status_provisioner_sdk::{Value, json};

/// Like Argo CD, follows merge keys and lets the last of two equal keys win.
pub fn parse(text: &str) -> Result<Value, ScanError> {
    let mut loader = YamlLoader::<Yaml>::default();
    loader.allow_duplicate_keys(true);
    Parser::new_from_str(text).load(&mut loader, false)?;
    match loader.error() {
        Some(error) => Err(error.clone()),
        None => Ok(loader.into_documents().first().map_or(Value::Null, convert)),
    }
}

fn convert(node: &Yaml) -> Value {
    match node {
        Yaml::Mapping(entries) => {
            let mut map = json!({});
            for (key, value) in entries {
                match key.as_str() {
                    Some("<<") => merge(&mut map, &convert(value)),
                    Some(key) => map[key] = convert(value),
                    None => {}
                }
            }
            map
        }
        Yaml::Sequence(items) => items.iter().map(convert).collect(),
        Yaml::Tagged(_, inner) => convert(inner),
        _ if node.is_null() || node.is_badvalue() => Value::Null,
        // Of any other scalar it only matters that it is not text.
        _ => node.as_str().map_or(Value::Bool(true), Value::from),
    }
}

fn merge(map: &mut Value, defaults: &Value) {
    for one in defaults.as_array().into_iter().flatten() {
        merge(map, one);
    }
    for (key, value) in defaults.as_object().into_iter().flatten() {
        if map.get(key).is_none() {
            map[key] = value.clone();
        }
    }
}
