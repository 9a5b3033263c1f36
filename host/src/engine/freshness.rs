//! How recent our knowledge of each item is.

use std::{collections::BTreeSet, time::Duration};

use super::ItemId;

#[derive(Clone, Copy, Default)]
struct Knowledge {
    /// When the latest direct read began.
    read_at: Option<Duration>,
    is_watched: bool,
    is_removed: bool,
}

#[derive(Default)]
pub struct Freshness {
    items: Vec<Knowledge>,
    /// No item passes its turn on a read from before this time, whatever its watch says.
    opened: Duration,
    /// A polled item passes its turn only on a read that began at this time or later.
    trusted_from: Duration,
    look: Option<Duration>,
    /// Items not read since the latest look began.
    unread: BTreeSet<ItemId>,
}

impl Freshness {
    pub fn add(&mut self, id: ItemId) {
        self.items.push(Knowledge::default());
        self.unread.insert(id);
    }

    pub fn remove(&mut self, id: ItemId) {
        self.items[id].is_removed = true;
        self.unread.remove(&id);
    }

    pub fn confirm(&mut self, id: ItemId, read_at: Duration) {
        let known = &mut self.items[id].read_at;
        *known = Some(read_at).max(*known);
        if *known >= self.look {
            self.unread.remove(&id);
        }
    }

    pub fn set_watched(&mut self, id: ItemId, is_watched: bool) {
        self.items[id].is_watched = is_watched;
    }

    pub fn open(&mut self, now: Duration) {
        self.opened = now;
    }

    pub fn distrust_before(&mut self, time: Duration) {
        self.trusted_from = time;
    }

    /// Whether what we know of the item held at `time` or later.
    pub fn is_current(&self, id: ItemId, time: Duration) -> bool {
        let Knowledge { read_at, is_watched, .. } = self.items[id];
        read_at.is_some_and(|read_at| is_watched || read_at >= time)
    }

    pub fn is_trusted(&self, id: ItemId) -> bool {
        self.items[id].read_at >= Some(self.opened) && self.is_current(id, self.trusted_from)
    }

    pub fn begin_look(&mut self, now: Duration) {
        self.look = Some(now);
        self.unread = (0..self.items.len()).filter(|&id| !self.items[id].is_removed).collect();
    }

    /// The start of the latest look, if it began at `time` or later.
    pub fn look_since(&self, time: Duration) -> Option<Duration> {
        self.look.filter(|look| *look >= time)
    }

    pub fn is_read(&self, id: ItemId) -> bool {
        !self.unread.contains(&id)
    }

    pub fn first_unread(&self) -> Option<ItemId> {
        self.unread.first().copied()
    }
}
