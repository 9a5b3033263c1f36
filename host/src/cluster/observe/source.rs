//! One kind in one namespace, and what has been learnt about reading it under our Role.

use std::cell::Cell;

use tokio::sync::{OnceCell, watch};

use super::{Access, Place};
use crate::cluster::{Api, Collection, Fault, Filter, RawObject};

/// Each returns the whole object, and each takes a different permission.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Route {
    Status,
    Object,
    List,
}

pub struct Source {
    pub(super) api: Api,
    place: Place,
    collection: OnceCell<Collection>,
    /// The route that last produced an object.
    proven: Cell<Option<Route>>,
    pub(super) may_watch: Cell<bool>,
    /// Whether the latest read got no answer.
    pub(super) failing: watch::Sender<bool>,
}

impl Source {
    pub(super) fn new(api: Api, place: Place) -> Self {
        Self {
            api,
            place,
            collection: OnceCell::new(),
            proven: Cell::new(None),
            may_watch: Cell::new(true),
            failing: watch::Sender::new(false),
        }
    }

    pub(super) async fn collection(&self) -> Result<&Collection, Fault> {
        let Place { kind, namespace, access } = &self.place;
        let resolve = async || {
            let resource = Box::pin(self.api.resolve(kind)).await?;
            let is_secret = resource.group.is_empty() && resource.plural == "secrets";
            if *access == Access::Confined && (is_secret || !resource.namespaced) {
                return Err(Fault::Invalid(format!("plugins may not read {kind}")));
            }
            Ok(Collection::new(resource, namespace))
        };
        self.collection.get_or_try_init(resolve).await
    }

    /// `None` if there is no such object.
    pub async fn read(&self, name: &str) -> Result<Option<RawObject>, Fault> {
        self.read_counting(name, &mut 0).await
    }

    pub(super) async fn read_counting(
        &self,
        name: &str,
        requests: &mut u32,
    ) -> Result<Option<RawObject>, Fault> {
        let from = self.collection().await.inspect_err(|_| *requests += 2)?;
        let mut routes = match self.place.access {
            Access::StatusFirst => [Route::Status, Route::Object, Route::List],
            Access::ObjectFirst | Access::Confined => [Route::Object, Route::Status, Route::List],
        };
        routes.sort_by_key(|route| Some(*route) != self.proven.get());
        let (mut refusal, mut is_missing) = (None, false);
        for route in routes {
            *requests += 1;
            match self.read_by(route, from, name).await {
                Ok(object) => {
                    self.proven.set(Some(route));
                    return Ok(Some(object));
                }
                // Where the kind has no status subresource, this 404 says nothing about the object.
                Err(Fault::NotFound) if route == Route::Status && !self.surely_has_status() => {
                    is_missing = true
                }
                Err(Fault::NotFound) => return Ok(None),
                Err(fault @ Fault::Forbidden(_)) => drop(refusal.get_or_insert(fault)),
                Err(fault) => return Err(fault),
            }
        }
        refusal.filter(|_| !is_missing).map_or(Ok(None), Err)
    }

    fn surely_has_status(&self) -> bool {
        self.proven.get() == Some(Route::Status) || self.place.kind.runs_pods()
    }

    async fn read_by(&self, route: Route, from: &Collection, name: &str) -> Result<RawObject, Fault> {
        match route {
            Route::Status => self.api.get(from, name, Some("status")).await,
            Route::Object => self.api.get(from, name, None).await,
            Route::List => {
                let mut found = None;
                Box::pin(self.api.list(from, &Filter::named(name), async |object| found = Some(object)))
                    .await?;
                found.filter(|object| object.name == name).ok_or(Fault::NotFound)
            }
        }
    }
}
