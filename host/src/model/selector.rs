//! Label selectors, as kubectl's `-l` takes them.

use std::fmt;

use serde_json::Value;

use super::names::check_subdomain;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LabelSelector {
    text: String,
    requirements: Vec<Requirement>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Requirement {
    key: String,
    /// `None` asks only whether the label exists.
    values: Option<Vec<String>>,
    negated: bool,
}

impl LabelSelector {
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut in_set = false;
        let parts = text.split(|character| {
            in_set = (in_set || character == '(') && character != ')';
            character == ',' && !in_set
        });
        let parts: Vec<String> = parts
            .map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "))
            .filter(|part| !part.is_empty())
            .collect();
        if parts.is_empty() {
            return Err("the selector is empty".into());
        }
        let requirements = parts.iter().map(|part| Requirement::parse(part)).collect::<Result<_, _>>()?;
        Ok(Self { text: parts.join(","), requirements })
    }

    /// `labels` is an object's `metadata.labels`, which may be null.
    pub fn matches(&self, labels: &Value) -> bool {
        self.requirements.iter().all(|Requirement { key, values, negated }| {
            let label = labels[key].as_str();
            let holds =
                label.is_some_and(|label| values.as_ref().is_none_or(|set| set.iter().any(|v| v == label)));
            holds != *negated
        })
    }
}

impl fmt::Display for LabelSelector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Requirement {
    fn parse(text: &str) -> Result<Self, String> {
        let (key, values, negated) = if let Some((head, set)) = text.split_once('(') {
            let set = set.strip_suffix(')').ok_or_else(|| format!("{text:?} does not end with ')'"))?;
            let (key, negated) = match head.trim().split_once(' ') {
                Some((key, "in")) => (key, false),
                Some((key, "notin")) => (key, true),
                _ => return Err(format!("{text:?} needs 'in' or 'notin' before its list")),
            };
            (key, Some(set.split(',').collect()), negated)
        } else if let Some((key, value)) = text.split_once("!=") {
            (key, Some(vec![value]), true)
        } else if let Some((key, value)) = text.split_once("==").or(text.split_once('=')) {
            (key, Some(vec![value]), false)
        } else {
            (text.strip_prefix('!').unwrap_or(text), None, text.starts_with('!'))
        };
        let key = key.trim();
        let name = match key.split_once('/') {
            Some((prefix, name)) => check_subdomain("label prefix", prefix).map(|()| name)?,
            None => key,
        };
        if !is_label_word(name) {
            return Err(format!("{key:?} is not a valid label key"));
        }
        let values: Option<Vec<String>> = values.map(|set| set.iter().map(|v| v.trim().to_owned()).collect());
        match values.iter().flatten().find(|value| !value.is_empty() && !is_label_word(value)) {
            Some(value) => Err(format!("{value:?} is not a valid label value")),
            None => Ok(Self { key: key.to_owned(), values, negated }),
        }
    }
}

fn is_label_word(word: &str) -> bool {
    let alphanumeric = |character: char| character.is_ascii_alphanumeric();
    word.len() <= 63
        && word.starts_with(alphanumeric)
        && word.ends_with(alphanumeric)
        && word.chars().all(|character| alphanumeric(character) || "-_.".contains(character))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_as_the_api_server_does() {
        let labels = serde_json::json!({"example.org/app": "shop", "tier": "web"});
        for (selector, expected) in [
            ("example.org/app=shop", true),
            ("example.org/app == shop,\n tier", true),
            ("tier in (db, web), !canary", true),
            ("tier notin (db,web)", false),
            ("canary!=yes", true),
            ("canary", false),
            ("tier=", false),
        ] {
            assert_eq!(LabelSelector::parse(selector).unwrap().matches(&labels), expected, "{selector}");
        }
    }

    #[test]
    fn refuses_what_the_api_server_would() {
        for selector in ["", " , ", "app: web", "a=b c", "a in (b", "a on (b)", "=b", "A_/b=c", "a=b&x=1"] {
            assert!(LabelSelector::parse(selector).is_err(), "{selector}");
        }
    }
}
