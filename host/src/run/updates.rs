//! What an update from the cluster means for an item.

use tokio::time::Instant;

use super::{board::Board, judging::Judging, selection::Members};
use crate::{
    cluster::{
        Fault, RawObject,
        observe::{Event, Observer},
    },
    config::Check,
    engine::ItemId,
    model::{Object, TestsView, Verdict},
};

/// All that one update can touch.
pub struct Items<'a> {
    pub board: &'a mut Board,
    pub judging: &'a mut Judging,
    pub observer: &'a mut Observer,
    /// When the update happened, which can be well before now if plugins were compiling.
    pub at: Instant,
}

impl Items<'_> {
    pub fn apply(&mut self, id: ItemId, event: Event) {
        match event {
            Event::Seen(raw) => {
                let entry = &self.board.entries[id];
                // A path can point anywhere. Plugins parse the whole object for themselves.
                let is_path = matches!(*entry.check, Check::Path(..));
                let object = if is_path { raw.parse() } else { raw.parse_outline(&entry.kind) };
                self.judge(id, raw, object);
            }
            Event::Gone(_) | Event::Failed(Fault::NotFound)
                if self.board.entries[id].outlives_its_object() =>
            {
                self.judging.forget(id, self.observer);
            }
            Event::Gone(_) | Event::Failed(Fault::NotFound) => {
                self.hold(id, Fault::NotFound.to_string(), Some(TestsView::default()));
            }
            Event::Failed(fault) if fault.is_definite() => self.hold(id, fault.to_string(), None),
            Event::Failed(fault) => self.board.set_fault(id, Some(&fault)),
            Event::Watching(is_watched) => self.board.engine.set_watched(id, is_watched),
            Event::Read(began) => {
                self.board.set_fault(id, None);
                self.board.entries[id].read_at = Some(began);
                self.judging.advance(id, self.board);
            }
        }
    }

    /// For an event about the objects of one kind that a selector matches.
    pub fn apply_to_group(&mut self, members: &mut Members, group: usize, event: Event) {
        match event {
            Event::Seen(raw) => {
                let object = raw.parse_outline(&members.kind_of(group));
                if let Some(id) = members.admit(group, &raw.name, object.as_ref().ok(), self.board) {
                    self.judge(id, raw, object);
                    self.judging.advance(id, self.board);
                }
            }
            Event::Gone(name) => self.dismiss(members, group, &name),
            event => {
                if matches!(&event, Event::Failed(fault) if fault.is_definite()) {
                    // The selector's own entry says why; the next list that works starts afresh.
                    members.names(group).iter().for_each(|name| self.dismiss(members, group, name));
                }
                for id in members.note(group, &event, self.board) {
                    if !matches!(event, Event::Failed(_)) {
                        self.apply(id, event.clone());
                    }
                }
            }
        }
        members.review(self.at, self.board);
    }

    fn dismiss(&mut self, members: &mut Members, group: usize, name: &str) {
        if let Some(id) = members.dismiss(group, name, self.at, self.board) {
            self.judging.forget(id, self.observer);
        }
    }

    fn judge(&mut self, id: ItemId, raw: RawObject, object: Result<Object, String>) {
        match object {
            Ok(object) => self.judging.submit(id, raw, &object, self.at, self.board),
            Err(reason) => self.hold(id, reason, None),
        }
    }

    fn hold(&mut self, id: ItemId, reason: String, view: Option<TestsView>) {
        self.judging.forget(id, self.observer);
        self.board.record_with_view(id, Verdict::pending(reason), view, self.at);
    }
}
