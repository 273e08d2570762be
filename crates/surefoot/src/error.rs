//! The library's one error type.

use std::fmt;

/// Why a call was refused. A refused call changes nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The kind of an [`Error`], for code that reacts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An argument is out of range, not finite, or at odds with another.
    Invalid,
    /// A handle names something that has been removed.
    Stale,
    /// A level has more ground than one [map](crate::route::Map) can hold.
    TooLarge,
}

impl Error {
    /// `message` names the argument, its place and what is wrong with it.
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        let message = message.into();
        Self {
            kind: ErrorKind::Invalid,
            message,
        }
    }

    pub(crate) fn too_large(message: String) -> Self {
        Self {
            kind: ErrorKind::TooLarge,
            message,
        }
    }

    pub(crate) fn stale(what: &str) -> Self {
        let message = format!("the {what} has been removed");
        Self {
            kind: ErrorKind::Stale,
            message,
        }
    }

    /// What kind of mistake it was.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Refuses a number outside `range`, which NaN always is.
pub(crate) fn check_range(
    name: &str,
    value: f32,
    range: std::ops::RangeInclusive<f32>,
) -> Result<(), Error> {
    if range.contains(&value) {
        return Ok(());
    }
    let (low, high) = range.into_inner();
    Err(Error::invalid(format!(
        "{name} must be from {low} to {high}, but is {value}"
    )))
}
