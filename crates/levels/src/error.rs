//! The error of every loader.

use std::fmt;
use std::path::{Path, PathBuf};

/// Why a level or a map could not be read. It prints as `file: place: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LevelError {
    file: PathBuf,
    place: Option<String>,
    cause: String,
}

impl LevelError {
    pub(crate) fn new(file: &Path, fault: impl Into<Fault>) -> Self {
        let Fault {
            side_file,
            place,
            cause,
        } = fault.into();
        Self {
            file: side_file.unwrap_or_else(|| file.to_owned()),
            place,
            cause,
        }
    }

    /// The file at fault, which may be a side file such as a tileset.
    pub fn file(&self) -> &Path {
        &self.file
    }

    /// Where in the file, such as `line 12` or `mesh 3, accessor 7`; `None` if the fault is the whole file's.
    pub fn place(&self) -> Option<&str> {
        self.place.as_deref()
    }

    /// What is wrong.
    pub fn cause(&self) -> &str {
        &self.cause
    }
}

impl fmt::Display for LevelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: ", self.file.display())?;
        if let Some(place) = &self.place {
            write!(f, "{place}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for LevelError {}

/// A cause that gathers its place on the way up to the code that knows the file.
#[derive(Debug)]
pub(crate) struct Fault {
    /// Set once the fault is known to lie in a side file; its place is then complete.
    side_file: Option<PathBuf>,
    place: Option<String>,
    pub cause: String,
}

impl From<String> for Fault {
    fn from(cause: String) -> Self {
        Self {
            side_file: None,
            place: None,
            cause,
        }
    }
}

impl From<&str> for Fault {
    fn from(cause: &str) -> Self {
        cause.to_owned().into()
    }
}

impl From<LevelError> for Fault {
    fn from(error: LevelError) -> Self {
        Self {
            side_file: Some(error.file),
            place: error.place,
            cause: error.cause,
        }
    }
}

impl Fault {
    /// Puts a wider place in front of the one so far.
    pub(crate) fn at(mut self, outer: impl fmt::Display) -> Self {
        if self.side_file.is_some() {
            return self;
        }
        self.place = Some(match self.place {
            Some(inner) => format!("{outer}, {inner}"),
            None => outer.to_string(),
        });
        self
    }
}

/// The most letters of a file's text in a message.
const LONGEST: usize = 200;

/// A parser's message, which may hold any amount of the file, as one short line.
#[cfg(feature = "tiled")]
pub(crate) fn shorten(message: &str) -> String {
    let mut letters = message
        .chars()
        .map(|c| if c.is_control() { ' ' } else { c });
    let start: String = letters.by_ref().take(LONGEST).collect();
    start + letters.next().map_or("", |_| "...")
}

/// A piece of the file for a message: quoted, escaped and short.
pub(crate) fn quote(text: &str) -> String {
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The most choices that a message lists.
const MOST_LISTED: usize = 40;

/// Names for a message: quoted, and not too many. Empty ones cannot be chosen, and are left out.
pub(crate) fn list<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let mut names = names.into_iter().filter(|name| !name.is_empty());
    let mut quoted = Vec::from_iter(names.by_ref().take(MOST_LISTED).map(|name| quote(name)));
    match names.count() {
        0 if quoted.is_empty() => return "none".to_owned(),
        0 => {}
        more => quoted.push(format!("and {more} more")),
    }
    quoted.join(", ")
}
