//! RFC 9535.
//!
//! `jsonpath-rust` parses it and evaluates each selector, comparison and function. We apply them one node
//! at a time, because version 1.0 misorders the matches of `[*][0,1]`, misreads `[?@[?...]]`, and has no
//! `count()` of zero.

use jsonpath_rust::parser::{
    model::{
        Comparable, Comparison, Filter, FilterAtom, FnArg, JpQuery, Literal, Segment, Selector, Test,
        TestFunction,
    },
    parse_json_path,
};
use serde_json::Value;

use super::walk::{Walk, children, pick};

pub fn parse(text: &str) -> Option<JpQuery> {
    // The crate would read `$.a where b` as one name with spaces in it.
    let bare: String = super::outside_quotes(text).collect();
    let in_name = |c: char| c.is_ascii_alphanumeric() || c == '_' || !c.is_ascii();
    let words: Vec<_> = bare.split_ascii_whitespace().collect();
    if words.windows(2).any(|pair| pair[0].ends_with(in_name) && pair[1].starts_with(in_name)) {
        return None;
    }
    parse_json_path(text).ok()
}

pub fn select<'a>(segments: &[Segment], start: &'a Value, walk: &'a Walk) -> Vec<&'a Value> {
    segments.iter().fold(vec![start], |nodes, segment| {
        let mut found = Vec::new();
        nodes.into_iter().for_each(|node| apply(segment, node, walk, &mut found));
        found
    })
}

fn apply<'a>(segment: &Segment, node: &'a Value, walk: &'a Walk, found: &mut Vec<&'a Value>) {
    if !walk.visit() {
        return;
    }
    let selectors = match segment {
        Segment::Selector(selector) => std::slice::from_ref(selector),
        Segment::Selectors(selectors) => selectors,
        Segment::Descendant(inner) => {
            apply(inner, node, walk, found);
            return children(node).for_each(|child| apply(segment, child, walk, found));
        }
    };
    for selector in selectors {
        match selector {
            Selector::Filter(filter) => {
                found.extend(children(node).filter(|child| walk.visit() && holds(filter, child, walk)));
            }
            _ => found.extend(pick(selector, node).filter(|_| walk.visit())),
        }
    }
}

fn holds(filter: &Filter, node: &Value, walk: &Walk) -> bool {
    match filter {
        Filter::Or(filters) => filters.iter().any(|filter| holds(filter, node, walk)),
        Filter::And(filters) => filters.iter().all(|filter| holds(filter, node, walk)),
        Filter::Atom(FilterAtom::Filter { expr, not }) => holds(expr, node, walk) != *not,
        Filter::Atom(atom @ FilterAtom::Test { expr, not }) => {
            count(expr, node, walk).map_or_else(|| walk.holds(atom, node), |count| (count > 0) != *not)
        }
        Filter::Atom(FilterAtom::Comparison(comparison)) => {
            let mut comparison = Comparison::clone(comparison);
            let (Comparison::Eq(left, right)
            | Comparison::Ne(left, right)
            | Comparison::Gt(left, right)
            | Comparison::Gte(left, right)
            | Comparison::Lt(left, right)
            | Comparison::Lte(left, right)) = &mut comparison;
            for side in [left, right] {
                if let Comparable::Function(TestFunction::Count(FnArg::Test(query))) = side
                    && let Some(count) = count(query, node, walk)
                {
                    *side = Comparable::Literal(Literal::Int(count as i64));
                }
            }
            walk.holds(&comparison, node)
        }
    }
}

/// How many nodes a query finds; `None` for a function.
fn count(test: &Test, node: &Value, walk: &Walk) -> Option<usize> {
    match test {
        Test::RelQuery(segments) => Some(select(segments, node, walk).len()),
        Test::AbsQuery(query) => Some(select(&query.segments, walk.root, walk).len()),
        Test::Function(_) => None,
    }
}
