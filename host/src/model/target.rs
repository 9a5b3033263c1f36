//! The object that receives our condition, and how that condition is worded.

use std::fmt;

use super::Resource;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Target {
    pub resource: Resource,
    pub name: String,
    pub reason: String,
    pub successful_type: String,
    pub failed_type: String,
    /// The target has no status subresource.
    pub status_is_field: bool,
}

impl Target {
    pub fn is_job(&self) -> bool {
        self.resource.group == "batch" && self.resource.plural == "jobs"
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.resource, self.name)
    }
}
