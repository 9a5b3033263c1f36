//! Waits for a Kubernetes release and says whether it came up, and if not, why.
//!
//! This library exists for the binary and its tests; it is not a stable API.
//! `docs/architecture.md` shows how the modules fit together.

pub mod cli;
pub mod config;
pub mod input;
pub mod jsonpath;
pub mod log;
pub mod model;
pub mod plugin;
pub mod rules;
pub mod text;
