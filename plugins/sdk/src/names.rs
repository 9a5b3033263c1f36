use serde::Deserialize;

use crate::Object;

/// A setting that limits a rule to the objects it names. Left out, it includes every object.
///
/// It refuses an empty list, and a name that no object could have: either would switch the rule
/// off without a word.
///
/// ```
/// # use status_provisioner_sdk::{Names, json};
/// #[derive(serde::Deserialize)]
/// struct Settings {
///     #[serde(default)]
///     names: Names,
/// }
///
/// let read = |settings| serde_json::from_value::<Settings>(settings);
/// assert!(read(json!({"names": ["web", "api"]})).is_ok());
/// assert!(read(json!({"names": ["web, api"]})).is_err());
/// ```
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(try_from = "Option<Vec<String>>")]
pub struct Names(Option<Vec<String>>);

impl Names {
    /// Whether the rule applies to this object. If not, abstain.
    pub fn includes(&self, object: &Object) -> bool {
        self.0.as_ref().is_none_or(|names| names.iter().any(|name| name == object.name()))
    }
}

impl TryFrom<Option<Vec<String>>> for Names {
    type Error = String;

    fn try_from(names: Option<Vec<String>>) -> Result<Self, String> {
        let is_name = |name: &&String| {
            !name.is_empty()
                && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.'))
        };
        if names.as_ref().is_some_and(Vec::is_empty) {
            return Err("the list is empty; leave it out to judge every object".into());
        }
        match names.iter().flatten().find(|name| !is_name(name)) {
            Some(name) => {
                Err(format!("`{name}` cannot be an object's name; write a list such as [web, api]"))
            }
            None => Ok(Self(names)),
        }
    }
}
