//! Which objects a plugin may see.

use serde::Deserialize;

use crate::model::{GroupKind, LabelSelector, Query, kinds, names};

/// A kind that a plugin has declared it may ask for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Readable {
    #[serde(flatten)]
    pub kind: GroupKind,
    pub plural: Option<String>,
}

const NO_SECRETS: &str = "plugins are never given Secrets";

impl Readable {
    /// Accepts only exact names, so that no later look-up can turn one kind into another.
    pub(super) fn check(&self) -> Result<(), String> {
        let GroupKind { group, kind } = &self.kind;
        let words = || [kind].into_iter().chain(&self.plural);
        if words().any(|word| is_secret(group, word)) {
            return Err(NO_SECRETS.into());
        }
        let is_word =
            |word: &String| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
        if !words().all(is_word) || !(group.is_empty() || names::check_subdomain("group", group).is_ok()) {
            return Err("expected an exact group and kind, with no wildcard or version".into());
        }
        match words().find_map(|word| kinds::find(word, Some(group))) {
            Some(known) if !known.namespaced => {
                Err("it is cluster-scoped, and plugins see only the namespace of the object they judge"
                    .into())
            }
            Some(known)
                if known.kind != kind || self.plural.as_ref().is_some_and(|word| word != known.plural) =>
            {
                Err(format!("expected the kind {} with the plural {}", known.kind, known.plural))
            }
            None if group.is_empty() => Err("the core group has no such kind; give its group".into()),
            _ => Ok(()),
        }
    }
}

/// A custom resource may be called Secret too, but its group has a dot.
fn is_secret(group: &str, word: &str) -> bool {
    !group.contains('.') && kinds::find(word, Some("")).is_some_and(|known| known.kind == "Secret")
}

pub(super) fn check_query(query: &Query, reads: &[Readable]) -> Result<(), String> {
    if is_secret(&query.target.group, &query.target.kind) {
        return Err(NO_SECRETS.into());
    }
    if !reads.iter().any(|read| read.kind == query.target) {
        return Err("it did not declare that kind in `reads`".into());
    }
    match (&query.name, &query.labels) {
        (Some(_), Some(_)) => Err("a query takes a name or labels, not both".into()),
        (Some(name), _) => names::check_object(&query.target.group, name),
        (_, Some(labels)) => LabelSelector::parse(labels)
            .map(drop)
            .map_err(|why| format!("{labels:?} is not a valid selector: {why}")),
        _ => Ok(()),
    }
}

/// Refuses a pattern that asks for Secrets by name. A wildcard merely leaves them out.
pub(super) fn check_pattern(pattern: &GroupKind) -> Result<(), String> {
    if is_secret(&pattern.group, &pattern.kind) { Err(NO_SECRETS.into()) } else { Ok(()) }
}

pub(super) fn covers(patterns: &[GroupKind], kind: &GroupKind) -> bool {
    patterns.iter().any(|pattern| matches(&pattern.kind, &kind.kind) && matches(&pattern.group, &kind.group))
        && !is_secret(&kind.group, &kind.kind)
}

/// `*` stands for any text.
fn matches(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else { return pattern == text };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let between = text.strip_prefix(first).and_then(|text| text.strip_suffix(last));
    between
        .and_then(|text| middle.split('*').try_fold(text, |text, part| Some(text.split_once(part)?.1)))
        .is_some()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_matches_any_text() {
        for (pattern, text) in
            [("*", ""), ("*.io", "a.b.io"), ("a*b*c", "abc"), ("a**c", "abbc"), ("*b*", "abc")]
        {
            assert!(matches(pattern, text), "{pattern} {text}");
        }
        for (pattern, text) in [("", "a"), ("a*a", "a"), ("*.io", "io"), ("a*b*c", "ac"), ("*b*a*", "ab")] {
            assert!(!matches(pattern, text), "{pattern} {text}");
        }
    }

    fn check(group: &str, kind: &str, plural: Option<&str>) -> Result<(), String> {
        Readable { kind: GroupKind::new(group, kind), plural: plural.map(String::from) }.check()
    }

    #[test]
    fn no_spelling_reaches_secrets_or_the_cluster_scope() {
        for (group, kind, plural) in [
            ("", "Secret", None),
            ("", "SECRETS", None),
            ("core", "secret", None),
            ("*", "Secret", None),
            ("", "Secre*", None),
            ("", "Secre", Some("secrets")),
            ("", "ConfigMap", Some("secrets")),
            ("", "ConfigMap", Some("*")),
            ("", "Pod", Some("pods/log")),
            ("", "Pod", Some("nodes")),
            ("", "Node", None),
            ("../../api", "Widget", None),
            ("storage.k8s.io", "Widget", Some("storageclasses")),
        ] {
            assert!(check(group, kind, plural).is_err(), "{group} {kind} {plural:?}");
        }
    }

    #[test]
    fn exact_namespaced_kinds_are_readable() {
        assert_eq!(check("", "Endpoints", Some("endpoints")), Ok(()));
        assert_eq!(check("discovery.k8s.io", "EndpointSlice", None), Ok(()));
        assert_eq!(check("vault.example.com", "Secret", Some("secrets")), Ok(()));
    }
}
