//! Which objects a label selector has brought into the run.

use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
    sync::Arc,
    time::Duration,
};

use tokio::time::Instant;

use super::{board::Board, entry::Entry};
use crate::{
    cluster::{
        Fault,
        observe::{Access, Event, Observer, Place, Select, Source, Subject, SubjectId},
    },
    config::{Check, Item, Selection, items::MAX_ITEMS},
    engine::ItemId,
    model::{GroupKind, KindRef, Object, Role, Verdict},
};

/// The API server cuts a generated name's prefix to this length.
const MAX_POD_PREFIX: usize = 58;

/// The objects of one kind.
struct Group {
    kind: KindRef,
    source: Rc<Source>,
    members: HashMap<String, ItemId>,
    /// Matches that are listed by name too, and are waited for there.
    listed_matches: HashSet<String>,
    read_at: Option<Instant>,
    is_watched: bool,
    refusal: Option<Fault>,
    next_refusal: Option<Fault>,
}

pub struct Members {
    /// The entry that stands for the selector itself.
    id: ItemId,
    first_subject: SubjectId,
    groups: Vec<Group>,
    listed: HashSet<(KindRef, String)>,
    check: Arc<Check>,
    timeout: Duration,
    own_job: Option<String>,
    own_pod: Option<String>,
    is_overfull: bool,
}

impl Members {
    pub fn new(selection: &Selection, listed: &[Item], board: &mut Board, observer: &mut Observer) -> Self {
        let (labels, check) = (selection.labels.to_string(), Arc::new(Check::Rules));
        let entry = Entry::new(
            GroupKind::new("", "Selector"),
            &board.namespace,
            &labels,
            check.clone(),
            selection.timeout,
        );
        let id = board.add(Entry { role: Role::Selector, ..entry });
        let (mut groups, mut subjects) = (Vec::new(), Vec::new());
        for kind in &selection.kinds {
            let place =
                Place { kind: kind.clone(), namespace: board.namespace.clone(), access: Access::ObjectFirst };
            groups.push(Group {
                kind: kind.clone(),
                source: observer.source(&place),
                members: HashMap::new(),
                listed_matches: HashSet::new(),
                read_at: None,
                is_watched: false,
                refusal: None,
                next_refusal: None,
            });
            subjects.push(Subject { place, select: Select::Labels(Some(labels.clone())) });
        }
        let is_here =
            |item: &&Item| item.namespace.as_ref().is_none_or(|namespace| *namespace == board.namespace);
        let listed = listed.iter().filter(is_here).filter(|item| matches!(item.check, Check::Rules));
        Self {
            id,
            first_subject: observer.follow(subjects).start,
            groups,
            listed: listed.map(|item| (item.kind.clone(), item.name.clone())).collect(),
            check,
            timeout: selection.timeout,
            own_job: selection.own_job.clone(),
            own_pod: std::env::var("HOSTNAME").ok(),
            is_overfull: false,
        }
    }

    /// The index of the kind that this subject lists, if it is one of ours.
    pub fn group_of(&self, subject: SubjectId) -> Option<usize> {
        subject.checked_sub(self.first_subject).filter(|group| *group < self.groups.len())
    }

    pub fn kind_of(&self, group: usize) -> GroupKind {
        self.groups[group].kind.group_kind()
    }

    /// The item for an object that matches, which is new if need be. `None` if it is not waited for.
    pub fn admit(
        &mut self,
        group: usize,
        name: &str,
        object: Option<&Object>,
        board: &mut Board,
    ) -> Option<ItemId> {
        if object.is_some_and(|object| self.is_outside_the_release(object)) {
            return None;
        }
        let group = &mut self.groups[group];
        if let Some(&id) = group.members.get(name) {
            return Some(id);
        }
        if self.listed.contains(&(group.kind.clone(), name.to_owned())) {
            group.listed_matches.insert(name.to_owned());
            return None;
        }
        if board.entries.len() > MAX_ITEMS {
            self.is_overfull = true;
            return None;
        }
        let entry =
            Entry::new(group.kind.group_kind(), &board.namespace, name, self.check.clone(), self.timeout);
        let id = board.add(Entry {
            source: Some(group.source.clone()),
            read_at: group.read_at,
            is_selected: true,
            ..entry
        });
        board.engine.set_watched(id, group.is_watched);
        group.members.insert(name.to_owned(), id);
        Some(id)
    }

    /// We cannot outlast ourselves, and last night's run of a CronJob is no part of this release.
    fn is_outside_the_release(&self, object: &Object) -> bool {
        let is_owned_by =
            |kind| object.list("metadata.ownerReferences").iter().any(|owner| owner["kind"] == kind);
        let kind = object.group_kind();
        match (kind.group.as_str(), kind.kind.as_str()) {
            ("batch", "Job") => {
                self.own_job.as_deref() == Some(object.name())
                    || self.own_pod.as_ref().is_some_and(|pod| is_pod_of(pod, object.name()))
                    || is_owned_by("CronJob")
            }
            ("", "Pod") => self.own_pod.as_deref() == Some(object.name()),
            _ => false,
        }
    }

    /// Lets an object go, unless its verdict outlives it. Returns its item if it went.
    pub fn dismiss(&mut self, group: usize, name: &str, at: Instant, board: &mut Board) -> Option<ItemId> {
        let group = &mut self.groups[group];
        group.listed_matches.remove(name);
        let id = *group.members.get(name).filter(|id| !board.entries[**id].outlives_its_object())?;
        group.members.remove(name);
        board.remove(id, at);
        Some(id)
    }

    /// Notes an event about the list as a whole, and returns the items that it concerns.
    pub fn note(&mut self, group: usize, event: &Event, board: &mut Board) -> Vec<ItemId> {
        let group = &mut self.groups[group];
        match event {
            Event::Read(at) => {
                (group.read_at, group.refusal) = (Some(*at), group.next_refusal.take());
                board.set_fault(self.id, None);
            }
            Event::Watching(is_watched) => group.is_watched = *is_watched,
            Event::Failed(fault) if fault.is_definite() => {
                (group.refusal, group.next_refusal) = (Some(fault.clone()), Some(fault.clone()));
            }
            Event::Failed(fault) => board.set_fault(self.id, Some(fault)),
            Event::Seen(_) | Event::Gone(_) => {}
        }
        group.members.values().copied().collect()
    }

    pub fn names(&self, group: usize) -> Vec<String> {
        self.groups[group].members.keys().chain(&self.groups[group].listed_matches).cloned().collect()
    }

    /// Judges the selector itself, once every kind has been listed.
    pub fn review(&self, at: Instant, board: &mut Board) {
        let Some(read_at) = self.groups.iter().map(|group| group.read_at).min().flatten() else { return };
        let refusals: Vec<_> =
            self.groups.iter().filter_map(|group| Some(group.refusal.as_ref()?.to_string())).collect();
        let verdict = if !refusals.is_empty() {
            Verdict::pending(refusals.join("; "))
        } else if self.is_overfull {
            Verdict::failed(format!("more than {MAX_ITEMS} objects match; narrow the selector"))
        } else if self.groups.iter().all(|group| group.members.is_empty() && group.listed_matches.is_empty())
        {
            let kinds: Vec<_> = self.groups.iter().map(|group| group.kind.to_string()).collect();
            Verdict::pending(format!("the selector matches nothing (kinds: {})", kinds.join(", ")))
        } else {
            Verdict::ready("it has matches")
        };
        board.record(self.id, verdict, at);
        board.entries[self.id].read_at = Some(read_at);
        board.confirm(self.id, read_at);
        board.engine.set_watched(self.id, self.groups.iter().all(|group| group.is_watched));
    }
}

/// A Job's pods are named after it: the name, a hyphen, and five random characters.
fn is_pod_of(pod: &str, job: &str) -> bool {
    let prefix = format!("{job}-");
    let suffix = pod.strip_prefix(&prefix[..prefix.floor_char_boundary(MAX_POD_PREFIX)]);
    suffix.is_some_and(|suffix| suffix.len() == 5 && !suffix.contains('-'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pod_is_traced_to_its_job_and_no_other() {
        assert!(is_pod_of("shop-status-x7k2p", "shop-status"));
        assert!(!is_pod_of("shop-status-x7k2p", "shop"));
        assert!(is_pod_of(&format!("{}x7k2p", "j".repeat(58)), &"j".repeat(63)));
    }
}
