//! Asks for the root causes of the items that are not ready.

use std::{cell::RefCell, time::Duration};

use futures_util::future::join_all;
use tokio::time::{Instant, sleep, timeout_at};

use super::board::Board;
use crate::{
    cluster::Api,
    diagnose::{Options, diagnose},
    model::{State, kinds},
};

/// The longest that an explanation may hold up a verdict.
const PATIENCE: Duration = Duration::from_secs(3);
/// More than this are rarely broken in different ways, and each costs a few requests.
const MAX_DIAGNOSED: usize = 30;
/// Surveys are this far apart for each item that they cover, which bounds their request rate.
const SURVEY_SPACING: Duration = Duration::from_secs(2);
/// A refused permission seldom arrives later.
const REFUSED_SPACING: Duration = Duration::from_secs(15);

#[derive(Default)]
pub struct Explained {
    items: u32,
    left_out: usize,
    refusal: Option<String>,
}

impl Explained {
    pub fn notes(self) -> Vec<String> {
        let cut = (self.left_out > 0)
            .then(|| format!("Causes were sought for the first {MAX_DIAGNOSED} workloads only."));
        self.refusal.into_iter().chain(cut).collect()
    }
}

/// Puts the causes on the board.
pub async fn explain(api: &Api, board: &RefCell<Board>, log_lines: u32) -> Explained {
    let deadline = Instant::now() + PATIENCE;
    let (reads, left_out) = {
        let board = board.borrow();
        let mut suspects = board.shown().into_iter().filter_map(|id| {
            let entry = &board.entries[id];
            let has_causes = kinds::of(&entry.kind)
                .is_some_and(|known| known.runs_pods() || known.kind == "PersistentVolumeClaim");
            let source = entry
                .source
                .clone()
                .filter(|_| has_causes && entry.state != State::Ready && !entry.uid.is_empty())?;
            let name = entry.name.clone();
            Some(async move {
                let raw = timeout_at(deadline, source.read(&name)).await.ok()?.ok()??;
                Some((id, raw.parse().ok()?))
            })
        });
        (suspects.by_ref().take(MAX_DIAGNOSED).collect::<Vec<_>>(), suspects.count())
    };
    let (ids, objects): (Vec<_>, Vec<_>) = join_all(reads).await.into_iter().flatten().unzip();
    let options = Options { log_lines, patience: deadline.saturating_duration_since(Instant::now()) };
    let diagnosis = diagnose(api, &objects, options).await;
    for (&id, causes) in ids.iter().zip(diagnosis.causes) {
        board.borrow_mut().set_causes(id, causes);
    }
    Explained { items: ids.len() as u32, left_out, refusal: diagnosis.missing_permissions }
}

/// One round of the diagnosis that goes on during the wait. Returns when the causes are on the
/// board, with the pause to take before the next, and the permissions that it lacked.
pub async fn survey(api: &Api, board: &RefCell<Board>, pause: Duration) -> (Duration, Option<String>) {
    sleep(pause).await;
    let Explained { items, refusal, .. } = explain(api, board, 0).await;
    let spacing = SURVEY_SPACING * items.max(1);
    (if refusal.is_some() { spacing.max(REFUSED_SPACING) } else { spacing }, refusal)
}
