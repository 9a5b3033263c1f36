//! One evaluation: the bridge to `jsonpath-rust`, and a bound on the work.

use std::cell::{Cell, RefCell};

use jsonpath_rust::{
    parser::model::Selector,
    query::{
        JsonPathEvalContext, Query,
        state::{Data, Pointer, State},
    },
};
use serde_json::Value;

/// Several passes over the largest object that Kubernetes stores. A short path can ask for exponentially many.
const MAX_VISITS: usize = if cfg!(fuzzing) { 2_000 } else { 1_000_000 };

pub struct Walk<'a> {
    pub root: &'a Value,
    visits: Cell<usize>,
    context: RefCell<JsonPathEvalContext>,
}

impl<'a> Walk<'a> {
    pub fn new(root: &'a Value) -> Self {
        Self { root, visits: Cell::new(0), context: RefCell::default() }
    }

    /// Counts a visit to a node, and says whether to go on.
    pub fn visit(&self) -> bool {
        self.visits.set(self.visits.get() + 1);
        !self.gave_up()
    }

    pub fn gave_up(&self) -> bool {
        self.visits.get() > MAX_VISITS
    }

    pub fn select<'v>(&'v self, selector: &Selector, node: &'v Value) -> Vec<&'v Value> {
        self.run(selector, node).ok_ref().unwrap_or_default().into_iter().map(|found| found.inner).collect()
    }

    pub fn holds(&self, test: &impl Query, node: &Value) -> bool {
        self.run(test, node).ok_val() == Some(Value::Bool(true))
    }

    fn run<'v>(&'v self, query: &impl Query, node: &'v Value) -> State<'v, Value> {
        // The crate gives an empty path a meaning of its own.
        let state = State::data(self.root, Data::Ref(Pointer::new(node, "$".into())));
        query.process_with_context(state, &mut self.context.borrow_mut())
    }
}

/// The items of a list or the values of a map.
pub fn children(node: &Value) -> impl Iterator<Item = &Value> {
    node.as_array().into_iter().flatten().chain(node.as_object().into_iter().flat_map(|map| map.values()))
}
