//! The matching that the host and the API server do in production.

use crate::{Kind, Object};

pub fn kind(pattern: &Kind, kind: &Kind) -> bool {
    wildcard(pattern.group(), kind.group()) && wildcard(pattern.kind(), kind.kind())
}

fn wildcard(pattern: &str, text: &str) -> bool {
    let Some((prefix, pattern)) = pattern.split_once('*') else { return pattern == text };
    text.strip_prefix(prefix).is_some_and(|rest| {
        (0..=rest.len()).filter_map(|skipped| rest.get(skipped..)).any(|tail| wildcard(pattern, tail))
    })
}

/// A label selector.
pub struct Selector<'a>(Vec<Requirement<'a>>);

struct Requirement<'a> {
    key: &'a str,
    /// `None` for any value.
    values: Option<Vec<&'a str>>,
    negated: bool,
}

impl<'a> Selector<'a> {
    pub fn parse(text: &'a str) -> Result<Self, String> {
        if text.trim().is_empty() {
            return Ok(Self(Vec::new()));
        }
        let mut in_set = false;
        let terms = text.split(|letter| {
            in_set = letter == '(' || (in_set && letter != ')');
            letter == ',' && !in_set
        });
        let requirements = terms.map(|term| Requirement::parse(term.trim())).collect::<Option<_>>();
        requirements.map(Self).ok_or_else(|| format!("{text:?} is not a label selector"))
    }

    pub fn matches(&self, object: &Object) -> bool {
        self.0.iter().all(|Requirement { key, values, negated }| {
            let is_listed = |value| values.as_ref().is_none_or(|values| values.contains(&value));
            object.label(key).is_some_and(is_listed) != *negated
        })
    }
}

impl<'a> Requirement<'a> {
    fn parse(term: &'a str) -> Option<Self> {
        let (key, values, negated) = if let Some((head, set)) = term.split_once('(') {
            let (key, operator) = head.trim_end().rsplit_once(' ')?;
            let values = set.strip_suffix(')')?.split(',').map(str::trim).collect();
            ["in", "notin"].contains(&operator).then_some((key, Some(values), operator == "notin"))?
        } else if let Some((key, value)) = term.split_once("!=") {
            (key, Some(vec![value.trim()]), true)
        } else if let Some((key, value)) = term.split_once("==").or_else(|| term.split_once('=')) {
            (key, Some(vec![value.trim()]), false)
        } else {
            (term.strip_prefix('!').unwrap_or(term), None, term.starts_with('!'))
        };
        let key = key.trim();
        let is_word = |word: &&str| word.chars().all(|c| c.is_ascii_alphanumeric() || "-_./".contains(c));
        (!key.is_empty() && is_word(&key) && values.iter().flatten().all(is_word)).then_some(Self {
            key,
            values,
            negated,
        })
    }
}
