//! The ways in which a request fails, sorted by what the caller should do next.

use std::{error::Error, fmt, time::Duration};

use serde_json::Value;

use crate::text::shorten;

const MAX_MESSAGE: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fault {
    NotFound,
    /// Discovery does not know this kind, perhaps because its CRD has yet to be created.
    NoSuchKind(String),
    /// The whole explanation, such as "forbidden: needs get on pods".
    Forbidden(String),
    /// Someone else wrote first.
    Conflict,
    /// A resource version is too old to go on from.
    Expired,
    /// The server understood the request and will not have it.
    Invalid(String),
    /// No answer that says anything about the object: worth another try.
    Passing {
        message: String,
        retry_after: Option<Duration>,
    },
}

impl Fault {
    pub(super) fn passing(message: impl Into<String>) -> Self {
        Self::Passing { message: message.into(), retry_after: None }
    }

    /// The innermost error says what happened; the outer ones only name library layers.
    pub(super) fn of_transport(error: &(dyn Error + 'static)) -> Self {
        let cause = std::iter::successors(Some(error), |&error| error.source()).last().unwrap_or(error);
        Self::passing(format!("cannot reach the API server: {cause}"))
    }

    /// `permission` is what the request needed, such as "get on pods".
    pub(super) fn of_status(code: u16, body: &[u8], permission: &str, retry_after: Option<Duration>) -> Self {
        let status: Value = serde_json::from_slice(body).unwrap_or_default();
        let text = String::from_utf8_lossy(body);
        let said = shorten(status["message"].as_str().unwrap_or(text.trim()), MAX_MESSAGE);
        match code {
            404 => Self::NotFound,
            // Admission and quota answer 403 too, and no Role would help there.
            403 if said.contains("denied") => Self::Forbidden(format!("forbidden: {said}")),
            403 => Self::Forbidden(format!("forbidden: needs {permission}")),
            409 => Self::Conflict,
            410 => Self::Expired,
            400 | 405 | 413 | 415 | 422 => Self::Invalid(format!("rejected ({code}): {said}")),
            _ => Self::Passing { message: format!("the API server answered {code}: {said}"), retry_after },
        }
    }

    /// Whether this is the server's real answer, rather than the lack of one.
    pub fn is_definite(&self) -> bool {
        !matches!(self, Self::Passing { .. } | Self::Expired | Self::Conflict)
    }

    /// How long to wait after this fault was the `attempts`th in a row.
    pub fn pause(&self, attempts: u32) -> Duration {
        let backoff = (Duration::from_millis(125) * 2u32.pow(attempts.min(4))).min(Duration::from_secs(2));
        match self {
            Self::Passing { retry_after: Some(asked), .. } => {
                backoff.max(*asked.min(&Duration::from_secs(30)))
            }
            _ => backoff,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotFound => f.write_str("not found"),
            Self::NoSuchKind(kind) => {
                write!(f, "not found: the cluster has no kind {kind}; is its CRD installed?")
            }
            Self::Conflict => f.write_str("another writer keeps changing the object"),
            Self::Expired => f.write_str("the resource version has expired"),
            Self::Forbidden(message) | Self::Invalid(message) | Self::Passing { message, .. } => {
                f.write_str(message)
            }
        }
    }
}

impl Error for Fault {}
