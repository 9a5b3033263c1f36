//! Which script judges which kind.

use std::collections::BTreeMap;

use status_provisioner_sdk::Kind;

/// Glob syntax other than `*`, which is all that the host knows.
const RICH_GLOB: [char; 7] = ['?', '[', ']', '{', '}', ',', '\\'];

pub struct Script {
    /// Where the settings have it, for messages.
    pub key: String,
    pub source: String,
}

/// By Argo CD's name for a kind: `GROUP/KIND`, `KIND` for the core group, or a glob over those.
#[derive(Default)]
pub struct Scripts(BTreeMap<String, Script>);

impl Scripts {
    /// Replaces an earlier script. As in Argo CD, an empty one removes it.
    pub fn set(&mut self, pattern: &str, key: String, source: &str) -> Result<(), String> {
        if source.is_empty() {
            self.0.remove(pattern);
            return Ok(());
        }
        fast_glob::validate(pattern).map_err(|error| format!("{key}: not a valid pattern: {error}"))?;
        self.0.insert(pattern.into(), Script { key, source: source.into() });
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Script> {
        self.0.values()
    }

    /// Among several wildcards Argo CD picks at random; here the one with the most plain text wins.
    pub fn find(&self, kind: &Kind) -> Option<&Script> {
        let name = match kind.group() {
            "" => kind.kind().into(),
            group => format!("{group}/{}", kind.kind()),
        };
        self.0.get(&name).or_else(|| {
            let matching = self.0.iter().filter(|(pattern, _)| is_glob(pattern) && matches(pattern, &name));
            matching.max_by_key(|(pattern, _)| plain_length(pattern)).map(|(_, script)| script)
        })
    }

    /// At least every kind that [`find`](Self::find) has a script for.
    pub fn kinds(&self) -> Vec<Kind> {
        let mut kinds = Vec::new();
        for kind in self.0.keys().map(|pattern| claim(pattern)) {
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
        kinds
    }
}

fn is_glob(pattern: &str) -> bool {
    pattern.contains('*') || pattern.contains(RICH_GLOB)
}

fn plain_length(pattern: &str) -> usize {
    pattern.matches(|letter| letter != '*' && !RICH_GLOB.contains(&letter)).count()
}

/// To Argo CD a slash is a letter like any other, and so is a leading `!`.
fn matches(pattern: &str, name: &str) -> bool {
    let plain = |text: &str| format!(" {}", text.replace('/', " "));
    fast_glob::glob_match(plain(pattern), plain(name))
}

fn claim(pattern: &str) -> Kind {
    let widen = |part: &str| if part.contains(RICH_GLOB) { "*" } else { part }.to_owned();
    match pattern.split_once('/') {
        Some((group, kind)) if !group.contains(['{', '[']) => Kind::owned(widen(group), widen(kind)),
        None if !is_glob(pattern) => Kind::owned("", pattern),
        _ => Kind::new("*", "*"),
    }
}
