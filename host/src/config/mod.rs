//! Turns variables and flags into one validated plan.

pub mod lists;
pub mod values;
