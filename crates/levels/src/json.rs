//! What the JSON formats share.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::error::Fault;
use crate::limits;

/// Parses `text`, whose nesting the parser limits.
pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Fault> {
    limits::ELEMENTS.check(count_objects(text))?;
    // Some GLB writers pad with zeros instead of spaces.
    let text = text.trim_end_matches('\0');
    let parsed = serde_json::from_str(text).or_else(|error| {
        // glTF has the last of two equal keys hold, which a `Value` knows and a derived struct does not.
        let values = || text.bytes().filter(|byte| b"{[,".contains(byte)).count();
        match error.to_string().starts_with("duplicate field") && values() <= limits::LOOSE_VALUES {
            true => T::deserialize(serde_json::from_str::<Value>(text)?),
            false => Err(error),
        }
    });
    parsed.map_err(|error| {
        let place = format!("line {} column {}", error.line(), error.column());
        let message = error
            .to_string()
            .replace("expected f64", "expected a number");
        let cause = message.trim_end_matches(&format!(" at {place}"));
        let fault = Fault::from(format!("bad JSON: {cause}"));
        // A `Value` has no lines.
        if error.line() == 0 {
            fault
        } else {
            fault.at(place)
        }
    })
}

/// A list within a list counts too, since serde would make a struct of it.
fn count_objects(text: &str) -> usize {
    let (mut count, mut before) = (0, b' ');
    for &byte in text.as_bytes() {
        count += usize::from(byte == b'{' || byte == b'[' && matches!(before, b'[' | b','));
        if byte > b' ' {
            before = byte;
        }
    }
    count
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
