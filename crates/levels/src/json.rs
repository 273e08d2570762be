//! What the JSON formats share.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};

use crate::error::Fault;
use crate::limits;

/// Parses `text`, whose nesting the parser limits.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    limits::ELEMENTS.check(text.bytes().filter(|&byte| byte == b'{').count())?;
    // Some GLB writers pad with zeros instead of spaces.
    let text = text.trim_end_matches('\0');
    serde_json::from_str(text).map_err(|error| {
        let place = format!("line {} column {}", error.line(), error.column());
        let message = error
            .to_string()
            .replace("expected f64", "expected a number");
        let cause = message.trim_end_matches(&format!(" at {place}"));
        Fault::from(format!("bad JSON: {cause}")).at(place)
    })
}

/// A count, an index or an id. JSON has one kind of number, so `3.0` and `3e0` are as good as `3`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Whole(pub u32);

impl Whole {
    pub(crate) fn get(self) -> usize {
        self.0 as usize
    }
}

impl<'de> Deserialize<'de> for Whole {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        let whole = number as u32;
        if f64::from(whole) != number {
            return Err(D::Error::custom(format!(
                "{number:?} is not a whole number from 0 to {}",
                u32::MAX
            )));
        }
        Ok(Self(whole))
    }
}
