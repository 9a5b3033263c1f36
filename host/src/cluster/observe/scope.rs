//! The objects that one feed covers, and the subjects that want to hear of them.

use std::collections::HashMap;

use super::SubjectId;
use crate::cluster::Filter;

pub enum Scope {
    One {
        id: SubjectId,
        name: String,
    },
    /// Named objects, picked out of the whole collection.
    Many(HashMap<String, Vec<SubjectId>>),
    Labelled {
        id: SubjectId,
        labels: Option<String>,
    },
}

impl Scope {
    pub fn many(names: &[(String, SubjectId)]) -> Self {
        let mut ids: HashMap<_, Vec<_>> = HashMap::new();
        for (name, id) in names {
            ids.entry(name.clone()).or_default().push(*id);
        }
        Self::Many(ids)
    }

    pub fn filter(&self) -> Filter {
        match self {
            Self::One { name, .. } => Filter::named(name),
            Self::Many(_) => Filter::default(),
            Self::Labelled { labels, .. } => Filter { labels: labels.clone(), fields: None },
        }
    }

    pub fn subjects_of(&self, name: &str) -> &[SubjectId] {
        match self {
            Self::One { name: own, .. } if own != name => &[],
            Self::One { id, .. } | Self::Labelled { id, .. } => std::slice::from_ref(id),
            Self::Many(ids) => ids.get(name).map_or(&[], Vec::as_slice),
        }
    }

    pub fn subjects(&self) -> Vec<SubjectId> {
        match self {
            Self::One { id, .. } | Self::Labelled { id, .. } => vec![*id],
            Self::Many(ids) => ids.values().flatten().copied().collect(),
        }
    }

    pub fn names(&self) -> Vec<&String> {
        match self {
            Self::One { name, .. } => vec![name],
            Self::Many(ids) => ids.keys().collect(),
            Self::Labelled { .. } => Vec::new(),
        }
    }
}
