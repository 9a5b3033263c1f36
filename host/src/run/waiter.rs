//! The loop at the heart of a run: take an update, judge it, ask the engine what comes next.

use std::{cell::RefCell, pin::pin, rc::Rc, sync::Arc, time::Duration};

use jiff::Timestamp;
use tokio::{
    select,
    task::spawn_blocking,
    time::{Instant, sleep_until, timeout},
};

use super::{
    board::Board,
    entry::Entry,
    explain::{explain, survey},
    judging::{Judge, Judging},
    selection::Members,
    updates::Items,
};
use crate::{
    cluster::{
        Api,
        observe::{Access, Observer, Place, Select, Subject, Update},
    },
    config::{Item, Plan},
    engine::{Ending, Step},
    model::Role,
    plugin::Plugins,
    report::{ItemReport, Report},
};

/// After a failure is certain, the other items get this long to be read for the message.
const COURTESY: Duration = Duration::from_secs(2);
const FIRST_SURVEY: Duration = Duration::from_secs(1);

/// A view of the items while the run goes on.
pub struct Progress(Rc<RefCell<Board>>);

impl Progress {
    pub fn items(&self) -> Vec<ItemReport> {
        let board = self.0.borrow();
        board.shown().into_iter().map(|id| board.entries[id].report()).collect()
    }
}

pub struct Conclusion {
    pub ending: Ending,
    pub report: Report,
    /// Whether a plugin wrote the report's message.
    pub is_formatted: bool,
}

pub struct Waiter {
    api: Api,
    plan: Plan,
    board: Rc<RefCell<Board>>,
    observer: Observer,
    /// Listed items come first, both on the board and among the subjects, so their ids agree.
    listed: usize,
    members: Option<Members>,
    started: Timestamp,
    surveys: bool,
}

impl Waiter {
    /// Begins to observe at once. `started` is when the run's clocks began.
    pub fn start(api: &Api, mut plan: Plan, namespace: &str, started: Instant) -> Self {
        let mut board = Board::new(plan.timing, namespace.to_owned(), started);
        let mut observer = Observer::new(api.clone());
        let items = std::mem::take(&mut plan.items);
        let subjects = items.iter().map(|item| enlist(item, &mut board, &mut observer)).collect();
        observer.follow(subjects);
        let members = plan
            .selection
            .as_ref()
            .map(|selection| Members::new(selection, &items, &mut board, &mut observer));
        Self {
            api: api.own_lane(),
            surveys: plan.timing.fail_fast.is_some(),
            plan,
            board: Rc::new(RefCell::new(board)),
            observer,
            listed: items.len(),
            members,
            started: Timestamp::now().checked_sub(started.elapsed()).unwrap_or_else(|_| Timestamp::now()),
        }
    }

    pub fn progress(&self) -> Progress {
        Progress(self.board.clone())
    }

    /// For a caller that shows the items itself: no log line for each change, and causes as they appear.
    pub fn show_live(&mut self) {
        self.board.borrow_mut().logs_changes = false;
        self.surveys = true;
    }

    /// Fails, with every problem, only if a plugin cannot be used.
    pub async fn finish(mut self, with_details: bool) -> Result<Conclusion, Vec<String>> {
        let sources = self.plan.plugins.clone();
        let plugins = spawn_blocking(move || Plugins::load(&sources))
            .await
            .map_err(|error| vec![error.to_string()])??;
        for plugin in plugins.iter() {
            tracing::info!("loaded plugin {}", plugin.name);
        }
        let judge = Judge {
            rulebook: plugins.rulebook(),
            started: self.started,
            check_generation: self.plan.check_generation,
        };
        let mut judging = Judging::new(judge);
        let ending = self.wait(&mut judging).await;
        let mut notes = Vec::new();
        if ending.culprit().is_some() && !matches!(ending, Ending::Unreadable(_)) {
            let _ = timeout(COURTESY, self.finish_the_look(&mut judging)).await;
            self.observer.stop();
            notes = explain(&self.api, &self.board, self.plan.log_lines).await.notes();
        }
        self.observer.stop();
        if ending == Ending::Ready {
            notes = self.warn_of_unasked(&plugins);
        }
        let mut report = Report::new(self.board.borrow_mut().findings(ending, notes), with_details);
        let mut is_formatted = false;
        if plugins.iter().any(|plugin| plugin.is_formatter())
            && let Ok(json) = serde_json::to_value(&report)
            && let Ok(Some(message)) = spawn_blocking(move || plugins.format(json)).await
        {
            report.set_message(&message);
            is_formatted = true;
        }
        Ok(Conclusion { ending, report, is_formatted })
    }

    fn warn_of_unasked(&self, plugins: &Plugins) -> Vec<String> {
        let board = self.board.borrow();
        let judged = board.entries.iter().filter(|entry| entry.is_shown() && entry.role != Role::Tests);
        plugins.warn_of_unasked(judged.map(|entry| entry.kind.clone()))
    }

    async fn wait(&mut self, judging: &mut Judging) -> Ending {
        let (api, board) = (self.api.clone(), self.board.clone());
        let mut surveying = pin!(survey(&api, &board, FIRST_SURVEY));
        let mut warns = self.plan.timing.fail_fast.is_some();
        let mut alarm = pin!(sleep_until(Instant::now()));
        loop {
            let step = board.borrow_mut().step();
            match step {
                Step::Done(ending) => return ending,
                Step::Look => self.observer.look(),
                Step::Wait(until) => {
                    self.observer.set_turn(board.borrow().engine.turn().filter(|id| *id < self.listed));
                    alarm.as_mut().reset(board.borrow().instant(until));
                    select! {
                        () = self.take_next(judging) => {}
                        () = &mut alarm => {}
                        (pause, refusal) = &mut surveying, if self.surveys => {
                            if let Some(refusal) = refusal.filter(|_| warns) {
                                tracing::warn!("failing fast may miss a cause that it cannot see. {refusal}");
                                warns = false;
                            }
                            surveying.set(survey(&api, &board, pause));
                        }
                    }
                }
            }
        }
    }

    async fn finish_the_look(&mut self, judging: &mut Judging) {
        while !self.board.borrow().engine.has_looked() {
            self.take_next(judging).await;
        }
    }

    /// Safe to cancel: once something has arrived, it is applied without a further wait.
    async fn take_next(&mut self, judging: &mut Judging) {
        select! {
            update = self.observer.next() => self.route(update, judging),
            due = judging.next() => judging.apply(due, &mut self.board.borrow_mut(), &mut self.observer),
        }
    }

    fn route(&mut self, Update { subject, at, event }: Update, judging: &mut Judging) {
        let board = &mut *self.board.borrow_mut();
        let mut items = Items { board, judging, observer: &mut self.observer, at };
        if subject < self.listed {
            items.apply(subject, event);
        } else if let Some(members) = &mut self.members
            && let Some(group) = members.group_of(subject)
        {
            items.apply_to_group(members, group, event);
        } else {
            judging.apply_related(subject, &event, board);
        }
    }
}

fn enlist(item: &Item, board: &mut Board, observer: &mut Observer) -> Subject {
    let access = if item.is_read_by_status() { Access::StatusFirst } else { Access::ObjectFirst };
    let namespace = item.namespace.clone().unwrap_or_else(|| board.namespace.clone());
    let shown_namespace =
        if item.kind.resource().is_none_or(|resource| resource.namespaced) { &namespace } else { "" };
    let entry = Entry::new(
        item.kind.group_kind(),
        shown_namespace,
        &item.name,
        Arc::new(item.check.clone()),
        item.timeout,
    );
    let place = Place { kind: item.kind.clone(), namespace, access };
    board.add(Entry { source: Some(observer.source(&place)), ..entry });
    Subject { place, select: Select::Name(item.name.clone()) }
}
