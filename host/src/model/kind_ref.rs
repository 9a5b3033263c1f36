//! A kind of object, as far as it can be known without a cluster.

use std::fmt;

use super::{
    GroupKind, Resource,
    kinds::{self, KnownKind},
};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum KindRef {
    Known(&'static KnownKind),
    /// Given as `group version plural`. Taken to be namespaced unless discovery says otherwise.
    Plural(Resource),
    /// A kind, plural or short name that only discovery can resolve.
    Discover {
        word: String,
        group: Option<String>,
        version: Option<String>,
    },
}

impl KindRef {
    pub fn of(kind: &GroupKind) -> Self {
        match kinds::of(kind) {
            Some(known) => Self::Known(known),
            None => {
                Self::Discover { word: kind.kind.clone(), group: Some(kind.group.clone()), version: None }
            }
        }
    }

    pub fn of_resource(resource: Resource) -> Self {
        let known = kinds::find(&resource.plural, Some(&resource.group));
        match known.filter(|known| known.plural == resource.plural && known.version == resource.version) {
            Some(known) => Self::Known(known),
            None => Self::Plural(resource),
        }
    }

    pub fn runs_pods(&self) -> bool {
        matches!(self, Self::Known(known) if known.runs_pods())
    }

    pub fn resource(&self) -> Option<Resource> {
        match self {
            Self::Known(known) => Some(known.resource()),
            Self::Plural(resource) => Some(resource.clone()),
            Self::Discover { .. } => None,
        }
    }

    /// The best name for the kind until an object of it has been seen.
    pub fn group_kind(&self) -> GroupKind {
        match self {
            Self::Known(known) => known.group_kind(),
            Self::Plural(resource) => GroupKind::new(&resource.group, &resource.plural),
            Self::Discover { word, group, .. } => GroupKind::new(group.clone().unwrap_or_default(), word),
        }
    }

    pub fn is_job(&self) -> bool {
        matches!(self, Self::Known(known) if known.kind == "Job")
    }
}

impl fmt::Display for KindRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.group_kind().fmt(f)
    }
}
