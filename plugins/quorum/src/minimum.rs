//! The `min` setting.

use serde::Deserialize;
use status_provisioner_sdk::Value;

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Value")]
pub enum Minimum {
    #[default]
    Majority,
    Pods(u32),
    Percent(u32),
}

impl Minimum {
    /// Shares round up. Never more than `desired`: a complete rollout always passes.
    pub fn of(self, desired: u32) -> u32 {
        let needed = match self {
            Self::Majority => desired / 2 + 1,
            Self::Pods(pods) => pods,
            Self::Percent(percent) => desired / 100 * percent + (desired % 100 * percent).div_ceil(100),
        };
        needed.min(desired)
    }
}

impl TryFrom<Value> for Minimum {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        // A chart may quote a number.
        let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        match (text.strip_suffix('%').map(str::parse), text.parse()) {
            _ if text == "majority" => Ok(Self::Majority),
            (Some(Ok(percent @ 1..=100)), _) => Ok(Self::Percent(percent)),
            (_, Ok(pods @ 1..)) => Ok(Self::Pods(pods)),
            _ => Err(format!(
                "expected a whole number from 1, a share from 1% to 100%, or majority; found {value}"
            )),
        }
    }
}
