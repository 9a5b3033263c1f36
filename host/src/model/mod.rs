//! The plain types that every other module speaks.

mod cause;
mod kind_ref;
pub mod kinds;
pub mod names;
mod object;
mod resource;
mod selector;
mod target;
mod tests_view;
mod verdict;

pub use cause::{Cause, CauseCode};
pub use kind_ref::KindRef;
pub use object::{Condition, Object};
pub use resource::{GroupKind, Query, Resource};
pub use selector::LabelSelector;
pub use target::Target;
pub use tests_view::{Runner, TestsView};
pub use verdict::{BUILT_IN, Role, State, Verdict};
