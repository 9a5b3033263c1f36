//! Checks that come before the rule of any kind, plugins included.

use serde_json::Value;

use crate::model::{Object, Verdict, kinds};

/// Pending, if the object is going away or its status describes an older spec.
pub fn held_back(object: &Object, check_generation: bool) -> Option<Verdict> {
    if object.is_being_deleted() {
        return Some(Verdict::pending("being deleted"));
    }
    let lag = lag(object, object.at("status.observedGeneration")).filter(|_| check_generation)?;
    Some(Verdict::pending(lag))
}

/// Says how far `observed` is behind the object's generation, if it is.
pub fn lag(object: &Object, observed: &Value) -> Option<String> {
    let generation = generation_number(object.at("metadata.generation"))?;
    let observed = generation_number(observed).filter(|observed| *observed < generation)?;
    let hint = match kinds::of(&object.group_kind()) {
        Some(_) => "",
        None => "; if its operator never updates observedGeneration, set CHECK_OBSERVED_GENERATION=false",
    };
    Some(format!("the status is older than the spec (generation {generation}, observed {observed}){hint}"))
}

/// For kinds whose controller always records the generation that it has seen.
pub fn unobserved(object: &Object) -> Option<Verdict> {
    let seen = object.count("status.observedGeneration");
    (seen < object.count("metadata.generation").max(1))
        .then(|| Verdict::pending("not yet observed by its controller"))
}

/// Some operators store a number as text, and some store a hash, which says nothing about age.
fn generation_number(value: &Value) -> Option<i64> {
    match value {
        Value::String(text) if text.bytes().all(|byte| byte.is_ascii_digit()) => text.parse().ok(),
        _ => value.as_i64().or_else(|| value.as_f64().filter(|it| it.fract() == 0.0).map(|it| it as i64)),
    }
}
