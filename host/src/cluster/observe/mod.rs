//! Keeps up with sets of objects: by watching where the Role allows it, else by polling.

mod feed;
mod pace;
mod scope;
mod source;

use std::{cell::Cell, collections::HashMap, rc::Rc};

use tokio::{
    sync::{Notify, Semaphore, mpsc, watch},
    task::{AbortHandle, spawn_local},
    time::Instant,
};

pub use self::source::Source;
use self::{feed::Feed, pace::SlowLane, scope::Scope};
use super::{Api, Fault, RawObject};
use crate::model::KindRef;

/// Up to this many objects of a kind are watched one by one, so that their neighbours cost
/// nothing. More share one watch.
pub const FEW: usize = 16;
/// Each watch holds a connection. Whatever finds none free is polled.
const MAX_WATCHES: usize = 64;
/// Short, because an update can keep a whole page of a list in memory.
const QUEUE_LENGTH: usize = 64;

pub type SubjectId = usize;

/// What to keep up with.
#[derive(Clone, Debug)]
pub struct Subject {
    pub place: Place,
    pub select: Select,
}

/// Where objects are, and how to go about reading them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Place {
    pub kind: KindRef,
    pub namespace: String,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Access {
    /// The Role most likely grants `get` on `/status`.
    StatusFirst,
    /// The Role most likely grants `get` on the object.
    ObjectFirst,
    /// On a plugin's behalf: nothing outside the namespace, and no Secret.
    Confined,
}

#[derive(Clone, Debug)]
pub enum Select {
    Name(String),
    /// With no selector, every object.
    Labels(Option<String>),
}

#[derive(Debug)]
pub struct Update {
    pub subject: SubjectId,
    pub at: Instant,
    pub event: Event,
}

#[derive(Clone, Debug)]
pub enum Event {
    /// New or changed.
    Seen(RawObject),
    Gone(String),
    /// The updates so far reflect a direct read that began at this time, or something newer.
    Read(Instant),
    /// Whether changes now arrive as they happen.
    Watching(bool),
    /// A definite fault takes the place of all that was seen before, and a `Read` follows it.
    /// Any other fault leaves what was seen as the last thing known.
    Failed(Fault),
}

/// Compares resource versions. Only an aggregated API has any that are not numbers.
pub fn is_older(version: &str, than: &str) -> bool {
    matches!((version.parse::<u64>(), than.parse()), (Ok(version), Ok(than)) if version < than)
}

/// What all feeds have in common.
struct Shared {
    updates: mpsc::Sender<Update>,
    /// The time of the latest request for a look.
    look: watch::Sender<Instant>,
    /// Each read that is under way holds a receiver.
    reads: watch::Sender<()>,
    turn: Cell<Option<SubjectId>>,
    slow_lane: SlowLane,
    watches: Semaphore,
}

struct Handle {
    task: AbortHandle,
    turn_came: Rc<Notify>,
}

/// Dropping it stops every request.
pub struct Observer {
    api: Api,
    shared: Rc<Shared>,
    updates: mpsc::Receiver<Update>,
    sources: HashMap<Place, Rc<Source>>,
    feeds: HashMap<SubjectId, Handle>,
    next_id: SubjectId,
}

impl Observer {
    pub fn new(api: Api) -> Self {
        let (sender, updates) = mpsc::channel(QUEUE_LENGTH);
        let shared = Shared {
            updates: sender,
            look: watch::Sender::new(Instant::now()),
            reads: watch::Sender::new(()),
            turn: Cell::new(None),
            slow_lane: SlowLane::default(),
            watches: Semaphore::new(MAX_WATCHES),
        };
        Self {
            api,
            shared: Rc::new(shared),
            updates,
            sources: HashMap::new(),
            feeds: HashMap::new(),
            next_id: 0,
        }
    }

    /// Starts with a direct read of each subject. Ids count up from 0, in the order given.
    pub fn follow(&mut self, subjects: Vec<Subject>) -> std::ops::Range<SubjectId> {
        let ids = self.next_id..self.next_id + subjects.len();
        self.next_id = ids.end;
        let mut named: HashMap<Place, Vec<(String, SubjectId)>> = HashMap::new();
        for (id, Subject { place, select }) in ids.clone().zip(subjects) {
            match select {
                Select::Name(name) => named.entry(place).or_default().push((name, id)),
                Select::Labels(labels) => {
                    self.spawn(&place, vec![(id, Scope::Labelled { id, labels })], None)
                }
            }
        }
        for (place, names) in named {
            let together = (names.len() > FEW).then(|| Scope::many(&names));
            let each = names.into_iter().map(|(name, id)| (id, Scope::One { id, name })).collect();
            self.spawn(&place, each, together);
        }
        ids
    }

    /// Runs a feed for `each` scope, unless the Role allows one feed for all of them `together`.
    fn spawn(&mut self, place: &Place, each: Vec<(SubjectId, Scope)>, together: Option<Scope>) {
        let source = self.source(place);
        let shared = self.shared.clone();
        let feed = move |scope, turn_came| Feed::new(shared.clone(), source.clone(), scope, turn_came);
        let each: Vec<_> = each.into_iter().map(|(id, scope)| (id, scope, Rc::new(Notify::new()))).collect();
        let Some(together) = together else {
            for (id, scope, turn_came) in each {
                let task = spawn_local(feed(scope, turn_came.clone()).run()).abort_handle();
                self.feeds.insert(id, Handle { task, turn_came });
            }
            return;
        };
        let signals: Vec<_> = each.iter().map(|(id, _, turn_came)| (*id, turn_came.clone())).collect();
        let task = spawn_local(async move {
            feed(together, Rc::default()).run().await;
            // Dropping the set, as an abort of this task does, stops these too.
            let mut tasks = tokio::task::JoinSet::new();
            for (_, scope, turn_came) in each {
                tasks.spawn_local(feed(scope, turn_came).run());
            }
            tasks.join_all().await;
        });
        let handles =
            signals.into_iter().map(|(id, turn_came)| (id, Handle { task: task.abort_handle(), turn_came }));
        self.feeds.extend(handles);
    }

    /// For a subject that was followed on its own.
    pub fn unfollow(&mut self, subject: SubjectId) {
        if let Some(handle) = self.feeds.remove(&subject) {
            handle.task.abort();
        }
    }

    /// Reads single objects by whichever route has been found to work.
    pub fn source(&mut self, place: &Place) -> Rc<Source> {
        let source = self.sources.entry(place.clone());
        source.or_insert_with(|| Rc::new(Source::new(self.api.clone(), place.clone()))).clone()
    }

    /// If this subject is polled, it is read now, and then often.
    pub fn set_turn(&self, subject: Option<SubjectId>) {
        if self.shared.turn.replace(subject) != subject
            && let Some(handle) = subject.and_then(|subject| self.feeds.get(&subject))
        {
            handle.turn_came.notify_waiters();
        }
    }

    /// Reads every subject afresh, retrying until there is an answer.
    pub fn look(&self) {
        self.shared.look.send_replace(Instant::now());
    }

    pub async fn next(&mut self) -> Update {
        self.updates.recv().await.expect("the observer holds a sender itself")
    }

    pub fn stop(&mut self) {
        self.feeds.drain().for_each(|(_, handle)| handle.task.abort());
    }
}

impl Drop for Observer {
    fn drop(&mut self) {
        self.stop();
    }
}
