//! Names of Kubernetes kinds.

use std::{borrow::Cow, fmt};

/// A kind and its API group. The core group is the empty string.
///
/// ```
/// use status_provisioner_sdk::Kind;
///
/// const POD: Kind = Kind::new("", "Pod");
/// const EVERY_EXAMPLE: Kind = Kind::new("*.example.com", "*");
/// assert_eq!(POD.to_string(), "Pod");
/// assert_eq!(Kind::new("apps", "StatefulSet").to_string(), "StatefulSet.apps");
/// ```
#[derive(Clone, Debug)]
pub struct Kind {
    group: Cow<'static, str>,
    kind: Cow<'static, str>,
    plural: Option<Cow<'static, str>>,
}

impl Kind {
    /// Among the kinds that a rule judges, `*` in either part matches any text.
    pub const fn new(group: &'static str, kind: &'static str) -> Self {
        Self { group: Cow::Borrowed(group), kind: Cow::Borrowed(kind), plural: None }
    }

    /// Also gives the resource's plural, by which a Role names a kind that the rule reads.
    pub const fn with_plural(group: &'static str, kind: &'static str, plural: &'static str) -> Self {
        Self { group: Cow::Borrowed(group), kind: Cow::Borrowed(kind), plural: Some(Cow::Borrowed(plural)) }
    }

    /// Like [`new`](Self::new), for names that come from the settings.
    pub fn owned(group: impl Into<String>, kind: impl Into<String>) -> Self {
        Self { group: Cow::Owned(group.into()), kind: Cow::Owned(kind.into()), plural: None }
    }

    /// The API group, such as `apps`.
    pub fn group(&self) -> &str {
        &self.group
    }

    /// The kind, such as `StatefulSet`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// The plural, if one was given.
    pub fn plural(&self) -> Option<&str> {
        self.plural.as_deref()
    }
}

/// The plural does not count.
impl PartialEq for Kind {
    fn eq(&self, other: &Self) -> bool {
        self.group == other.group && self.kind == other.kind
    }
}

impl Eq for Kind {}

impl fmt::Display for Kind {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.group() {
            "" => out.write_str(&self.kind),
            group => write!(out, "{}.{group}", self.kind),
        }
    }
}
