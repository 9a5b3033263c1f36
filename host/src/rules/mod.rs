//! Readiness rules: pure functions from an object to a verdict. `docs/rules.md` has them as tables.
//!
//! In a run, a built-in rule gets its workload without `spec.template`; see `RawObject::parse_outline`.

mod built_in;
mod common;
mod conventions;
mod integration_tests;
mod jobs;
mod other_kinds;
mod path;
mod rulebook;
#[cfg(test)]
mod tests;
mod workloads;

pub use integration_tests::{TestsReading, TestsRule};
pub use path::PathRule;
pub use rulebook::{
    Context, Judgement, MAX_QUERIES, MAX_RELATED_OBJECTS, Mode, Outcome, Related, Rule, Rulebook,
};
