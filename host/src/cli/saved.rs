//! Saved objects standing in for a cluster, for `judge` and `plugin test`.

use std::{collections::BTreeMap, sync::Arc};

use jiff::Timestamp;

use crate::{
    model::{GroupKind, LabelSelector, Object, Query},
    rules::{Context, MAX_RELATED_OBJECTS, Related},
};

pub struct Saved<'a> {
    by_kind: BTreeMap<GroupKind, Vec<&'a Object>>,
    now: Timestamp,
    pub check_generation: bool,
    /// Kinds, as `Kind` or `Kind.group`, that a Role is imagined to deny.
    pub forbidden: &'a [String],
}

pub enum Step<T> {
    Done(T),
    Needs(Vec<Query>),
}

impl<'a> Saved<'a> {
    pub fn new(objects: impl IntoIterator<Item = &'a Object>, now: Option<Timestamp>) -> Self {
        let mut by_kind = BTreeMap::<_, Vec<_>>::new();
        for object in objects {
            by_kind.entry(object.group_kind()).or_default().push(object);
        }
        Self { by_kind, now: now.unwrap_or_else(Timestamp::now), check_generation: true, forbidden: &[] }
    }

    /// Repeats `judge` with its queries answered. The rules cap the number of rounds.
    pub fn settle<T>(&self, object: &Object, judge: impl Fn(&Context<'_>) -> Step<T>) -> T {
        let (mut related, now, check_generation) = (Related::new(), self.now, self.check_generation);
        loop {
            match judge(&Context { now, started: now, related: &related, check_generation }) {
                Step::Done(result) => return result,
                Step::Needs(queries) => related.extend(
                    queries.iter().map(|query| (query.clone(), self.answer(query, object.namespace()))),
                ),
            }
        }
    }

    fn answer(&self, query: &Query, namespace: &str) -> Result<Vec<Arc<str>>, String> {
        let target = &query.target;
        if self.forbidden.iter().any(|kind| *kind == target.kind || *kind == target.to_string()) {
            return Err(format!("forbidden: the Role does not allow reading {target}"));
        }
        let selector = query.labels.as_deref().map(LabelSelector::parse).transpose()?;
        let matching: Vec<_> = (self.by_kind.get(target).into_iter().flatten())
            // A manifest often leaves the namespace to whoever applies it.
            .filter(|other| namespace.is_empty() || [namespace, ""].contains(&other.namespace()))
            .filter(|other| query.name.as_ref().is_none_or(|name| name == other.name()))
            .filter(|other| {
                selector.as_ref().is_none_or(|selector| selector.matches(other.at("metadata.labels")))
            })
            .collect();
        if matching.len() > MAX_RELATED_OBJECTS {
            return Err(format!("more than {MAX_RELATED_OBJECTS} objects match"));
        }
        Ok(matching.iter().map(|other| other.value().to_string().into()).collect())
    }
}
