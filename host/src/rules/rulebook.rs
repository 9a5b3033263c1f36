//! Where built-in rules and plugins meet: who is asked about an object, and how answers add up.

use std::{collections::BTreeMap, sync::Arc};

use jiff::Timestamp;
use serde::Deserialize;

use super::{built_in::BuiltIn, common::held_back, conventions};
use crate::model::{GroupKind, Object, Query, State, Verdict};

/// How many different queries the rules may ask about one object. Every round adds at least one,
/// so this caps the rounds too.
pub const MAX_QUERIES: usize = 16;
/// How many objects one query may match.
pub const MAX_RELATED_OBJECTS: usize = 500;

/// Answers to queries: objects as JSON text, or why they could not be read.
pub type Related = BTreeMap<Query, Result<Vec<Arc<str>>, String>>;

pub struct Context<'a> {
    pub now: Timestamp,
    /// When the run began.
    pub started: Timestamp,
    pub related: &'a Related,
    /// Whether a custom resource's `observedGeneration` can be trusted.
    pub check_generation: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    Decided(Verdict),
    /// Queries that are not yet answered in the context.
    Needs(Vec<Query>),
    Abstain,
}

/// How a rule stands to the built-in one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    #[default]
    Add,
    Replace,
}

pub trait Rule: Send + Sync {
    fn covers(&self, kind: &GroupKind) -> bool;

    fn mode(&self) -> Mode {
        Mode::Add
    }

    /// May block. A rule that breaks answers pending, with the fault as its reason.
    fn evaluate(&self, object: &Object, context: &Context<'_>) -> Outcome;
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    Decided(Verdict),
    /// Answer these in the context, and judge again.
    Needs(Vec<Query>),
}

#[derive(Clone, Default)]
pub struct Rulebook {
    plugins: Vec<Arc<dyn Rule>>,
}

impl Rulebook {
    pub fn new(plugins: Vec<Arc<dyn Rule>>) -> Self {
        Self { plugins }
    }

    /// Whether judging this kind calls a plugin, and so may block.
    pub fn has_plugin_for(&self, kind: &GroupKind) -> bool {
        self.plugins.iter().any(|plugin| plugin.covers(kind))
    }

    /// Judges an object by the rule for its kind and by the plugins.
    pub fn judge(&self, object: &Object, context: &Context<'_>) -> Judgement {
        let kind = object.group_kind();
        let built_in = BuiltIn.covers(&kind);
        if let Some(verdict) = held_back(object, built_in || context.check_generation) {
            return Judgement::Decided(verdict);
        }
        let mut answers = match self.ask_plugins(object, context) {
            Ok(answers) => answers,
            Err(judgement) => return judgement,
        };
        // The conventions for custom resources are a guess, so any plugin's answer outranks them.
        if !answers.iter().any(|(mode, _)| *mode == Mode::Replace || !built_in) {
            let verdict = match BuiltIn.evaluate(object, context) {
                Outcome::Decided(verdict) => verdict,
                _ => conventions::judge(object, context.check_generation),
            };
            answers.insert(0, (Mode::Add, verdict));
        }
        Judgement::Decided(worst(answers))
    }

    /// Adds the plugins' answers to the verdict of a user's own rule, which no plugin replaces.
    pub fn add_to(&self, verdict: Verdict, object: &Object, context: &Context<'_>) -> Judgement {
        if let Some(verdict) = held_back(object, context.check_generation) {
            return Judgement::Decided(verdict);
        }
        match self.ask_plugins(object, context) {
            Ok(mut answers) => {
                answers.insert(0, (Mode::Add, verdict));
                Judgement::Decided(worst(answers))
            }
            Err(judgement) => judgement,
        }
    }

    fn ask_plugins(&self, object: &Object, context: &Context<'_>) -> Result<Vec<(Mode, Verdict)>, Judgement> {
        let kind = object.group_kind();
        let (mut answers, mut needs) = (Vec::new(), Vec::new());
        for plugin in self.plugins.iter().filter(|plugin| plugin.covers(&kind)) {
            match plugin.evaluate(object, context) {
                Outcome::Decided(verdict) => answers.push((plugin.mode(), verdict)),
                Outcome::Needs(queries) => needs.push(queries),
                Outcome::Abstain => {}
            }
        }
        if needs.is_empty() {
            return Ok(answers);
        }
        let mut queries = needs.concat();
        queries.retain(|query| !context.related.contains_key(query));
        queries.sort();
        queries.dedup();
        let refuse = |reason: String| Err(Judgement::Decided(Verdict::pending(reason)));
        if queries.is_empty() {
            refuse("a plugin keeps asking for related objects that it was already given".into())
        } else if context.related.len() + queries.len() > MAX_QUERIES {
            refuse(format!("plugins asked more than {MAX_QUERIES} queries about this object"))
        } else {
            Err(Judgement::Needs(queries))
        }
    }
}

/// The most severe answer. Among equals the first objection counts, or else the last approval,
/// which is a plugin's where there is one.
fn worst(answers: Vec<(Mode, Verdict)>) -> Verdict {
    let recheck = answers.iter().filter_map(|(_, verdict)| verdict.recheck).min();
    let worst = answers
        .into_iter()
        .map(|(_, verdict)| verdict)
        .reduce(|kept, next| if next.state > kept.state || kept.state == State::Ready { next } else { kept });
    Verdict { recheck, ..worst.unwrap_or_else(|| Verdict::pending("no rule answered")) }
}
