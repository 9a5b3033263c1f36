//! The plain types that every other module speaks.

mod cause;
pub mod kinds;
pub mod names;
mod object;
mod resource;
mod selector;
mod verdict;

pub use cause::{Cause, CauseCode};
pub use object::{Condition, Object};
pub use resource::{GroupKind, Query, Resource};
pub use selector::LabelSelector;
pub use verdict::{BUILT_IN, State, Verdict};
