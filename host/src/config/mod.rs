//! Turns variables and flags into one validated plan.

pub mod items;
mod job;
mod lists;
mod plan;
#[cfg(test)]
mod tests;
pub mod values;
mod variables;

pub use job::{JobSettings, Outlet, Rejected};
pub use plan::{Check, Item, Plan, Selection};
pub use variables::{SETTINGS, Setting, Variables};
