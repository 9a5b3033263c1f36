//! One evaluation: the bridge to `jsonpath-rust`, and a bound on the work.

use std::cell::{Cell, RefCell};

use jsonpath_rust::{
    parser::model::{JpQuery, Segment, Selector},
    query::{JsonPathEvalContext, Query, js_path_process, state::State},
};
use serde_json::Value;

/// Several passes over the largest object that Kubernetes stores. A short path can ask for exponentially many.
const MAX_VISITS: usize = 1_000_000;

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

    /// Whether a comparison or a function is true of a node.
    pub fn holds(&self, test: &impl Query, node: &Value) -> bool {
        let state = State { root: self.root, ..State::root(node) };
        test.process_with_context(state, &mut self.context.borrow_mut()).ok_val() == Some(Value::Bool(true))
    }
}

/// What a name, an index, a slice or a wildcard finds in a node.
pub fn pick<'a>(selector: &Selector, node: &'a Value) -> impl Iterator<Item = &'a Value> + use<'a> {
    let query = JpQuery { segments: vec![Segment::Selector(selector.clone())] };
    js_path_process(&query, node).unwrap_or_default().into_iter().map(|found| found.val)
}

/// The items of a list or the values of a map.
pub fn children(node: &Value) -> impl Iterator<Item = &Value> {
    node.as_array().into_iter().flatten().chain(node.as_object().into_iter().flat_map(|map| map.values()))
}
