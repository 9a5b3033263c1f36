//! The task that follows one scope: read it, watch it or wait, and read it again.
//!
//! A look drops the watch and starts over with a read. So no event can overtake a read, and a watch
//! that has gone silent is replaced whenever it matters.

use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
    time::Duration,
};

use tokio::{
    select,
    sync::Notify,
    time::{Instant, sleep, sleep_until, timeout},
};

use super::{Event, Shared, Source, SubjectId, Update, is_older, pace::TURN_INTERVAL, scope::Scope};
use crate::cluster::{Fault, RawObject, watch::WatchEvent};

/// Time for the run to act on a read, which often makes the next watch or poll needless.
const AFTER_READ: Duration = Duration::from_millis(40);
/// How long a watch gives way to other feeds' reads.
const LONGEST_YIELD: Duration = Duration::from_millis(500);
/// A watch that ends sooner than this did not work, whatever its status code.
const SHORTEST_WATCH: Duration = Duration::from_secs(1);
/// An API server that has just started refuses everyone until it has loaded the Roles.
const WARM_UP: Duration = Duration::from_secs(15);

pub struct Feed {
    shared: Rc<Shared>,
    source: Rc<Source>,
    scope: Scope,
    turn_came: Rc<Notify>,
    /// The version last reported for each name; `None` for a named object reported as missing.
    reported: HashMap<String, Option<String>>,
    is_watching: bool,
    /// Made since the last pause, which is longer in proportion.
    requests: u32,
    /// When a request last went unanswered.
    last_outage: Option<Instant>,
}

impl Feed {
    pub(super) fn new(shared: Rc<Shared>, source: Rc<Source>, scope: Scope, turn_came: Rc<Notify>) -> Self {
        Self {
            shared,
            source,
            scope,
            turn_came,
            reported: HashMap::new(),
            is_watching: false,
            requests: 0,
            last_outage: None,
        }
    }

    /// Returns only if the scope is `Many` and the Role wants its objects read one by one.
    pub async fn run(mut self) {
        let mut looks = self.shared.look.subscribe();
        let mut failures = 0;
        while self.source.may_watch.get() || !matches!(self.scope, Scope::Many(_)) {
            looks.mark_unchanged();
            let began = Instant::now();
            let read = self.read().await.map_err(|fault| self.weigh(fault));
            let is_answered = read.as_ref().err().is_none_or(Fault::is_definite);
            self.source
                .failing
                .send_if_modified(|failing| std::mem::replace(failing, !is_answered) == is_answered);
            if let Err(fault) = &read {
                if matches!(fault, Fault::Forbidden(_)) && self.may_only_get().await {
                    self.source.may_watch.set(false);
                    continue;
                }
                self.set_watching(false).await;
                self.tell_all(Event::Failed(fault.clone())).await;
                if !is_answered {
                    self.back_off(fault, failures).await;
                    failures += 1;
                    continue;
                }
                self.reported.clear();
            }
            failures = 0;
            self.tell_all(Event::Read(began)).await;
            select! {
                biased;
                _ = looks.changed() => {}
                () = self.watch_or_pause(read.ok(), began) => {}
            }
        }
    }

    /// A refusal just after an outage is not yet an answer, so no verdict may rest on it.
    fn weigh(&mut self, fault: Fault) -> Fault {
        match fault {
            Fault::Forbidden(refusal) if self.last_outage.is_some_and(|at| at.elapsed() < WARM_UP) => {
                Fault::passing(refusal)
            }
            Fault::Passing { .. } => {
                self.last_outage = Some(Instant::now());
                fault
            }
            _ => fault,
        }
    }

    /// Tells a Role without `list` from a RoleBinding that has yet to apply.
    async fn may_only_get(&mut self) -> bool {
        let Scope::Many(ids) = &self.scope else { return false };
        let Some(name) = ids.keys().next() else { return false };
        !matches!(self.source.read_counting(name, &mut self.requests).await, Err(Fault::Forbidden(_)))
    }

    /// Reports what has changed, and returns the version to watch from.
    async fn read(&mut self) -> Result<String, Fault> {
        let (source, _under_way) = (self.source.clone(), self.shared.reads.subscribe());
        self.requests = 0;
        if let Scope::One { name, .. } = &self.scope {
            let name = name.clone();
            let object = source.read_counting(&name, &mut self.requests).await?;
            self.report(name, object).await;
            // An object's own version may be too old to watch from.
            return Ok(String::new());
        }
        Box::pin(self.list()).await
    }

    async fn list(&mut self) -> Result<String, Fault> {
        let source = self.source.clone();
        self.requests += 1;
        let mut unseen: HashSet<String> = self.reported.keys().chain(self.scope.names()).cloned().collect();
        let filter = self.scope.filter();
        let each = async |object: RawObject| {
            unseen.remove(&object.name);
            self.report(object.name.clone(), Some(object)).await;
        };
        let version = source.api.list(source.collection().await?, &filter, each).await?;
        for name in unseen {
            self.report(name, None).await;
        }
        Ok(version)
    }

    async fn watch_or_pause(&mut self, version: Option<String>, read_began: Instant) {
        let shared = self.shared.clone();
        if let Some(version) = version.filter(|_| self.source.may_watch.get())
            && let Ok(_slot) = shared.watches.try_acquire()
        {
            // A look usually ends the run, and a watch's handshake would only hold it up.
            let _ = timeout(LONGEST_YIELD, shared.reads.closed()).await;
            sleep(AFTER_READ).await;
            let Err(fault) = Box::pin(self.watch(version)).await;
            self.set_watching(false).await;
            match self.weigh(fault) {
                Fault::Forbidden(_) | Fault::Invalid(_) => self.source.may_watch.set(false),
                fault => sleep(fault.pause(0)).await,
            }
            // What the watch missed is worth a prompt read, unless watches keep failing at once.
            if read_began.elapsed() > SHORTEST_WATCH {
                return;
            }
        }
        self.set_watching(false).await;
        self.pause(read_began).await;
    }

    async fn watch(&mut self, mut version: String) -> Result<std::convert::Infallible, Fault> {
        let (source, filter) = (self.source.clone(), self.scope.filter());
        if version.is_empty() {
            // A new API server on an old etcd refuses a watch that names no version.
            version = match self.list().await {
                Err(Fault::Forbidden(_)) => String::new(),
                listed => listed?,
            };
        }
        self.requests += 1;
        loop {
            let opened = Instant::now();
            let mut watch = source.api.watch(source.collection().await?, &filter, &version).await?;
            self.set_watching(true).await;
            while let Some(event) = watch.next().await? {
                let (WatchEvent::Changed(object)
                | WatchEvent::Deleted(object)
                | WatchEvent::Bookmark(object)) = &event;
                // A watch without a version opens with the object's state, whose version may be ancient.
                if !version.is_empty() || matches!(event, WatchEvent::Bookmark(_)) {
                    version.clone_from(&object.version);
                }
                match event {
                    WatchEvent::Changed(object) if !self.is_outdated(&object) => {
                        self.report(object.name.clone(), Some(object)).await;
                    }
                    WatchEvent::Deleted(object) if !self.is_outdated(&object) => {
                        self.report(object.name, None).await
                    }
                    _ => {}
                }
            }
            if opened.elapsed() < SHORTEST_WATCH {
                return Err(Fault::passing("the watch ended at once"));
            }
        }
    }

    /// A watch can open on a cache that lags behind our read.
    fn is_outdated(&self, object: &RawObject) -> bool {
        matches!(self.reported.get(&object.name), Some(Some(reported)) if is_older(&object.version, reported))
    }

    fn has_the_turn(&self) -> bool {
        matches!(self.scope, Scope::One { id, .. } if self.shared.turn.get() == Some(id))
    }

    async fn pause(&self, read_began: Instant) {
        if self.has_the_turn() {
            sleep(AFTER_READ).await;
        }
        if self.has_the_turn() {
            return sleep_until(read_began + TURN_INTERVAL * self.requests).await;
        }
        select! {
            () = self.turn_came.notified() => {}
            () = self.shared.slow_lane.wait(self.requests) => {}
        }
    }

    /// In an outage, retries share the slow lane. The first that gets through lets the rest go.
    async fn back_off(&self, fault: &Fault, failures: u32) {
        sleep(fault.pause(failures)).await;
        if failures > 0 && !self.has_the_turn() {
            let mut failing = self.source.failing.subscribe();
            select! {
                _ = failing.wait_for(|failing| !failing) => {}
                () = self.shared.slow_lane.wait(self.requests) => {}
            }
        }
    }

    async fn report(&mut self, name: String, object: Option<RawObject>) {
        let version = object.as_ref().map(|object| object.version.clone());
        // Aggregated APIs may give no version, and then nothing can be taken as unchanged.
        let is_news =
            self.reported.get(&name) != Some(&version) || version.as_ref().is_some_and(String::is_empty);
        let subjects = self.scope.subjects_of(&name);
        if subjects.is_empty() || !is_news {
            return;
        }
        // Told before it is recorded: if a look cancels this, its read tells it again.
        let event = object.map_or_else(|| Event::Gone(name.clone()), Event::Seen);
        self.tell(subjects, event).await;
        if version.is_none() && matches!(self.scope, Scope::Labelled { .. }) {
            self.reported.remove(&name);
        } else {
            self.reported.insert(name, version);
        }
    }

    async fn set_watching(&mut self, is_watching: bool) {
        if self.is_watching != is_watching {
            self.tell_all(Event::Watching(is_watching)).await;
            self.is_watching = is_watching;
        }
    }

    async fn tell_all(&self, event: Event) {
        self.tell(&self.scope.subjects(), event).await;
    }

    async fn tell(&self, subjects: &[SubjectId], event: Event) {
        for &subject in subjects {
            let _ =
                self.shared.updates.send(Update { subject, at: Instant::now(), event: event.clone() }).await;
        }
    }
}
