//! The objects that plugins have asked for. Items that ask the same query share one subject.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    sync::Arc,
};

use tokio::time::Instant;

use crate::{
    cluster::observe::{Access, Event, Observer, Place, Select, Subject, SubjectId},
    engine::ItemId,
    model::{KindRef, LabelSelector, Query},
    rules::MAX_RELATED_OBJECTS,
};

/// A query, and the namespace that it is asked in.
pub type Key = (String, Query);

struct Answer {
    key: Key,
    askers: BTreeSet<ItemId>,
    /// As JSON text, by name.
    objects: BTreeMap<String, Result<Arc<str>, String>>,
    refusal: Option<String>,
    /// Becomes the refusal at the next `Read`.
    next_refusal: Option<String>,
    read_at: Option<Instant>,
}

#[derive(Default)]
pub struct RelatedObjects {
    subjects: HashMap<Key, SubjectId>,
    answers: HashMap<SubjectId, Answer>,
}

impl RelatedObjects {
    pub fn ask(&mut self, asker: ItemId, key: Key, observer: &mut Observer) {
        let subject = *self.subjects.entry(key.clone()).or_insert_with(|| {
            let (namespace, Query { target, name, labels }) = key.clone();
            let place = Place { kind: KindRef::of(&target), namespace, access: Access::Confined };
            observer
                .follow(vec![Subject { place, select: name.map_or(Select::Labels(labels), Select::Name) }])
                .start
        });
        let answer = self.answers.entry(subject).or_insert_with(|| Answer {
            key,
            askers: BTreeSet::new(),
            objects: BTreeMap::new(),
            refusal: None,
            next_refusal: None,
            read_at: None,
        });
        answer.askers.insert(asker);
    }

    pub fn release(&mut self, asker: ItemId, key: &Key, observer: &mut Observer) {
        let Some(&subject) = self.subjects.get(key) else { return };
        let is_unwanted = |answer: &mut Answer| answer.askers.remove(&asker) && answer.askers.is_empty();
        if self.answers.get_mut(&subject).is_some_and(is_unwanted) {
            self.subjects.remove(key);
            self.answers.remove(&subject);
            observer.unfollow(subject);
        }
    }

    /// When the answer was last read directly. `None` while there is no answer yet.
    pub fn read_at(&self, key: &Key) -> Option<Instant> {
        self.answers.get(self.subjects.get(key)?)?.read_at
    }

    pub fn answer(&self, key: &Key) -> Option<Result<Vec<Arc<str>>, String>> {
        let answer = self.answers.get(self.subjects.get(key)?)?;
        Some(answer.refusal.clone().map_or_else(|| answer.objects.values().cloned().collect(), Err))
    }

    /// Returns the items that asked, and whether their answer has changed.
    pub fn apply(&mut self, subject: SubjectId, event: &Event) -> (Vec<ItemId>, bool) {
        let Some(answer) = self.answers.get_mut(&subject) else { return (Vec::new(), false) };
        (answer.askers.iter().copied().collect(), answer.apply(event))
    }
}

impl Answer {
    fn apply(&mut self, event: &Event) -> bool {
        match event {
            Event::Seen(raw)
                if self.objects.len() >= MAX_RELATED_OBJECTS && !self.objects.contains_key(&raw.name) =>
            {
                let refusal = format!("more than {MAX_RELATED_OBJECTS} objects match; narrow the query");
                self.objects.insert(raw.name.clone(), Err(refusal));
            }
            Event::Seen(raw) => match raw.parse() {
                // The server is asked for the name or the labels; a query can have both.
                Ok(object) if !self.has_labels(object.at("metadata.labels")) => {
                    drop(self.objects.remove(&raw.name))
                }
                parsed => drop(
                    self.objects
                        .insert(raw.name.clone(), parsed.map(|object| object.value().to_string().into())),
                ),
            },
            Event::Gone(name) => drop(self.objects.remove(name)),
            Event::Failed(fault) if fault.is_definite() => {
                self.objects.clear();
                self.next_refusal = Some(fault.to_string());
                return self.refusal.replace(fault.to_string()) != self.refusal;
            }
            Event::Read(at) => {
                self.read_at = Some(*at);
                return std::mem::replace(&mut self.refusal, self.next_refusal.take()) != self.refusal;
            }
            Event::Failed(_) | Event::Watching(_) => return false,
        }
        true
    }

    fn has_labels(&self, labels: &serde_json::Value) -> bool {
        let Query { name: Some(_), labels: Some(selector), .. } = &self.key.1 else { return true };
        LabelSelector::parse(selector).is_ok_and(|selector| selector.matches(labels))
    }
}
