//! Run a plugin in a plain `cargo test`, with no WebAssembly and no cluster.
//!
//! A formatter needs only [`configure`] and a [`Report`](crate::Report). The sandbox's limits do not
//! apply here; `status-provisioner plugin test` runs the compiled plugin under them.

mod matching;

use std::time::{SystemTime, UNIX_EPOCH};

use crate::{
    Context, Kind, Object, Plugin, Result, Value, Verdict,
    context::{Answer, Outcome, Query},
    object::timestamp,
    plugin,
};

/// The host's cap on different lookups about one object.
const MAX_LOOKUPS: usize = 16;

/// Builds a plugin from its `settings:`, as the host would.
pub fn configure<P: Plugin>(settings: Value) -> Result<P> {
    plugin::configure(&settings)
}

/// The surroundings of a rule: other objects, what the Role forbids, and the time.
///
/// [`Context`] has an example.
#[derive(Clone, Debug)]
#[must_use]
pub struct Cluster {
    objects: Vec<Object>,
    forbidden: Vec<Kind>,
    now: SystemTime,
}

impl Cluster {
    /// No objects, nothing forbidden, and the clock at the Unix epoch.
    pub fn new() -> Self {
        Self { objects: Vec::new(), forbidden: Vec::new(), now: UNIX_EPOCH }
    }

    /// Adds an object that a rule can look up. Without a namespace, it is found from any.
    ///
    /// # Panics
    ///
    /// If it is not a JSON object with an `apiVersion` and a `kind`.
    #[track_caller]
    pub fn with(mut self, object: Value) -> Self {
        self.objects.push(identified(object).expect("a related object"));
        self
    }

    /// Answers lookups of this kind as the host does when the Role does not allow them.
    pub fn forbid(mut self, kind: &Kind) -> Self {
        self.forbidden.push(kind.clone());
        self
    }

    /// Sets the time, such as `2026-01-01T00:00:00Z`.
    ///
    /// # Panics
    ///
    /// If the text is not such a time.
    #[track_caller]
    pub fn at(mut self, time: &str) -> Self {
        self.now = timestamp(&time.into(), "now").expect("a time").unwrap_or(UNIX_EPOCH);
        self
    }

    /// Judges an object, answering the rule's lookups until it decides.
    ///
    /// As in the host, the rule abstains on kinds that it does not name, can read neither Secrets nor
    /// kinds that it has not declared, and may make 16 different lookups.
    pub fn evaluate(&self, plugin: &impl Plugin, object: Value) -> Result<Verdict> {
        let object = identified(object)?;
        if !plugin.kinds().iter().any(|pattern| matching::kind(pattern, &object.kind())) {
            return Ok(Verdict::abstain());
        }
        let mut context = Context::new(self.now, Vec::new());
        let mut lookups = 0;
        loop {
            let queries = match context.run(plugin, &object)? {
                Outcome::Answered(verdict) => return Ok(verdict),
                Outcome::Needs(queries) => queries,
            };
            lookups += queries.len();
            if lookups > MAX_LOOKUPS {
                return Err(format!("the rule makes more than {MAX_LOOKUPS} lookups; use `list`").into());
            }
            for query in queries {
                check_allowed(&query.kind, &plugin.reads())?;
                context.add(Answer { objects: self.find(&query, object.namespace()), query });
            }
        }
    }

    fn find(&self, query: &Query, namespace: &str) -> Result<Vec<Object>, String> {
        if self.forbidden.contains(&query.kind) {
            return Err("forbidden: the Role does not allow it".into());
        }
        let selector = matching::Selector::parse(query.labels.as_deref().unwrap_or_default())?;
        let is_wanted = |object: &&Object| {
            object.kind() == query.kind
                && ["", namespace].contains(&object.namespace())
                && query.name.as_ref().is_none_or(|name| name == object.name())
                && selector.matches(object)
        };
        Ok(self.objects.iter().filter(is_wanted).cloned().collect())
    }
}

impl Default for Cluster {
    fn default() -> Self {
        Self::new()
    }
}

fn identified(json: Value) -> Result<Object> {
    let object = Object::try_from(json)?;
    if object.text("apiVersion").is_empty() || object.text("kind").is_empty() {
        return Err("the object needs an `apiVersion` and a `kind`".into());
    }
    Ok(object)
}

fn check_allowed(kind: &Kind, reads: &[Kind]) -> Result<()> {
    if *kind == Kind::new("", "Secret") {
        Err("a plugin cannot read Secrets".into())
    } else if !reads.contains(kind) {
        Err(format!("the rule looks up {kind}; add that kind to `Plugin::READS`").into())
    } else {
        Ok(())
    }
}
