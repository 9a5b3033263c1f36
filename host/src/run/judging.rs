//! Judges objects: built-in rules on the spot, plugins off this thread so that other items go on.

use std::{
    collections::{BTreeSet, HashMap},
    future::pending,
    rc::Rc,
    sync::Arc,
};

use jiff::Timestamp;
use tokio::{
    select,
    sync::Mutex,
    task::{JoinSet, spawn_blocking},
    time::{Instant, sleep_until},
};

use super::{
    board::Board,
    related::{Key, RelatedObjects},
};
use crate::{
    cluster::{
        RawObject,
        observe::{Event, Observer, SubjectId},
    },
    config::{Check, values::LONGEST},
    engine::ItemId,
    model::{GroupKind, Object, Verdict},
    rules::{Context, Judgement, Related, Rulebook},
};

/// The rules, with what they need to know about the run.
pub struct Judge {
    pub rulebook: Rulebook,
    pub started: Timestamp,
    pub check_generation: bool,
}

impl Judge {
    fn judge(&self, check: &Check, object: &Object, related: &Related) -> Judgement {
        let Self { started, check_generation, .. } = *self;
        let context = Context { now: Timestamp::now(), started, related, check_generation };
        match check {
            Check::Path(_, rule) => self.rulebook.add_to(rule.judge(object), object, &context),
            _ => self.rulebook.judge(object, &context),
        }
    }
}

/// An object that a plugin is judging, or will be asked about again.
struct Case {
    object: RawObject,
    /// Asked about this version of the object.
    queries: BTreeSet<Key>,
    /// Those, and earlier ones that it will probably ask again.
    followed: BTreeSet<Key>,
    has_news: bool,
    /// The ticket of the call that is under way.
    running: Option<u64>,
    recheck_at: Option<Instant>,
}

pub enum Due {
    Judged { id: ItemId, ticket: u64, read_at: Option<Instant>, judgement: Judgement },
    Recheck(ItemId),
}

pub struct Judging {
    judge: Arc<Judge>,
    cases: HashMap<ItemId, Case>,
    related: RelatedObjects,
    /// One call at a time for each kind, so that a stuck plugin holds one thread and not all.
    lanes: HashMap<GroupKind, Rc<Mutex<()>>>,
    calls: JoinSet<Due>,
    rechecks: BTreeSet<(Instant, ItemId)>,
    tickets: u64,
}

impl Judging {
    pub fn new(judge: Judge) -> Self {
        Self {
            judge: Arc::new(judge),
            cases: HashMap::new(),
            related: RelatedObjects::default(),
            lanes: HashMap::new(),
            calls: JoinSet::new(),
            rechecks: BTreeSet::new(),
            tickets: 0,
        }
    }

    pub fn submit(&mut self, id: ItemId, raw: RawObject, object: &Object, at: Instant, board: &mut Board) {
        if !board.meet(id, object, at) {
            return;
        }
        let entry = &mut board.entries[id];
        if let Check::Tests(rule) = &*entry.check {
            let reading = rule.judge(object, self.judge.check_generation);
            entry.tests_message = reading.message;
            board.record_with_view(id, reading.verdict, Some(reading.view), at);
        } else if !self.judge.rulebook.has_plugin_for(&entry.kind)
            && let Judgement::Decided(verdict) = self.judge.judge(&entry.check, object, &Related::new())
        {
            board.record(id, verdict, at);
        } else {
            let (followed, running, recheck_at) = self
                .cases
                .remove(&id)
                .map(|old| (old.followed, old.running, old.recheck_at))
                .unwrap_or_default();
            let case =
                Case { object: raw, queries: BTreeSet::new(), followed, has_news: true, running, recheck_at };
            self.cases.insert(id, case);
            self.advance(id, board);
        }
    }

    /// For an object that is gone, or that we may no longer read.
    pub fn forget(&mut self, id: ItemId, observer: &mut Observer) {
        self.set_recheck(id, None);
        for key in self.cases.remove(&id).into_iter().flat_map(|case| case.followed) {
            self.related.release(id, &key, observer);
        }
    }

    pub fn apply_related(&mut self, subject: SubjectId, event: &Event, board: &mut Board) {
        let (askers, has_changed) = self.related.apply(subject, event);
        for id in askers {
            match event {
                Event::Failed(fault) if !fault.is_definite() => board.set_fault(id, Some(fault)),
                Event::Read(_) => board.set_fault(id, None),
                _ => {}
            }
            if let Some(case) = self.cases.get_mut(&id) {
                case.has_news |= has_changed;
            }
            self.advance(id, board);
        }
    }

    /// Calls the plugins if they have something new to see. If not, the item's verdict is as fresh
    /// as the oldest of the reads behind it, and the engine is told so.
    pub fn advance(&mut self, id: ItemId, board: &mut Board) {
        let mut read_at = board.entries[id].read_at;
        if let Some(case) = self.cases.get(&id) {
            let related_reads = case.queries.iter().map(|key| self.related.read_at(key));
            let oldest = related_reads.min();
            if case.running.is_some() || oldest == Some(None) {
                return;
            }
            read_at = oldest.map_or(read_at, |oldest| oldest.min(read_at));
            if case.has_news {
                return self.call(id, read_at, board);
            }
        }
        if let Some(read_at) = read_at {
            board.confirm(id, read_at);
        }
    }

    fn call(&mut self, id: ItemId, read_at: Option<Instant>, board: &Board) {
        let Some(case) = self.cases.get_mut(&id) else { return };
        self.tickets += 1;
        let ticket = self.tickets;
        (case.has_news, case.running) = (false, Some(ticket));
        let answers = case.queries.iter().filter_map(|key| Some((key.1.clone(), self.related.answer(key)?)));
        let related: Related = answers.collect();
        let (judge, check, raw) = (self.judge.clone(), board.entries[id].check.clone(), case.object.clone());
        let lane = self.lanes.entry(board.entries[id].kind.clone()).or_default().clone();
        self.calls.spawn_local(async move {
            let _turn = lane.lock().await;
            let judged =
                spawn_blocking(move || raw.parse().map(|object| judge.judge(&check, &object, &related)))
                    .await;
            let judged = judged.unwrap_or_else(|error| Err(error.to_string()));
            let judgement = judged.unwrap_or_else(|reason| Judgement::Decided(Verdict::pending(reason)));
            Due::Judged { id, ticket, read_at, judgement }
        });
    }

    pub async fn next(&mut self) -> Due {
        let recheck = async {
            let Some(&(at, id)) = self.rechecks.first() else { return pending().await };
            sleep_until(at).await;
            id
        };
        select! {
            Some(Ok(due)) = self.calls.join_next() => due,
            id = recheck => Due::Recheck(id),
        }
    }

    pub fn apply(&mut self, due: Due, board: &mut Board, observer: &mut Observer) {
        let (Due::Judged { id, .. } | Due::Recheck(id)) = due;
        let Some(case) = self.cases.get_mut(&id) else { return };
        match due {
            Due::Recheck(_) => {
                case.has_news = true;
                self.set_recheck(id, None);
            }
            Due::Judged { ticket, .. } if case.running != Some(ticket) => return,
            Due::Judged { judgement: Judgement::Needs(queries), .. } => {
                (case.running, case.has_news) = (None, true);
                let namespace = &board.entries[id].namespace;
                let namespace = if namespace.is_empty() { &board.namespace } else { namespace };
                for key in queries.into_iter().map(|query| (namespace.clone(), query)) {
                    case.queries.insert(key.clone());
                    case.followed.insert(key.clone());
                    self.related.ask(id, key, observer);
                }
            }
            Due::Judged { judgement: Judgement::Decided(verdict), read_at, .. } => {
                case.running = None;
                if !case.has_news {
                    for key in case.followed.extract_if(.., |key| !case.queries.contains(key)) {
                        self.related.release(id, &key, observer);
                    }
                }
                if case.has_news || !case.followed.is_empty() || verdict.recheck.is_some() {
                    self.set_recheck(id, verdict.recheck.map(|after| Instant::now() + after.min(LONGEST)));
                } else {
                    self.forget(id, observer);
                }
                board.record(id, verdict, Instant::now());
                read_at.inspect(|read_at| board.confirm(id, *read_at));
            }
        }
        self.advance(id, board);
    }

    fn set_recheck(&mut self, id: ItemId, at: Option<Instant>) {
        let Some(case) = self.cases.get_mut(&id) else { return };
        if let Some(old) = std::mem::replace(&mut case.recheck_at, at) {
            self.rechecks.remove(&(old, id));
        }
        self.rechecks.extend(at.map(|at| (at, id)));
    }
}
