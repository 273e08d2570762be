//! What is wrong with a scenario, and where.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// Why a scenario was refused. Printed, it shows the line of the file, or else the path of keys.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    message: String,
    /// From the top of the scenario down to the value at fault.
    pub(crate) place: Vec<Step>,
    /// Bytes of the text, once they are known.
    pub(crate) span: Option<Range<usize>>,
    excerpt: Option<String>,
}

/// One level of the way to a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Key(&'static str),
    Index(usize),
}

impl Error {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self {
            message: message.to_string(),
            place: Vec::new(),
            span: None,
            excerpt: None,
        }
    }

    pub(crate) fn at(mut self, span: Range<usize>) -> Self {
        self.span = Some(span);
        self
    }

    /// The same fault, seen from the table that holds `key`.
    pub(crate) fn under(mut self, key: &'static str) -> Self {
        self.place.insert(0, Step::Key(key));
        self
    }

    /// The same fault, seen from the list that holds it.
    pub(crate) fn item(mut self, index: usize) -> Self {
        self.place.insert(0, Step::Index(index));
        self
    }

    pub(crate) fn with_excerpt(mut self, path: &Path, text: &str) -> Self {
        let Some(span) = self.span.take() else {
            return Self::new(format_args!("{}: {self}", path.display()));
        };
        let snippet = Snippet::source(text)
            .path(path.to_string_lossy())
            .annotation(AnnotationKind::Primary.span(span));
        let title = Level::ERROR.no_name().primary_title(self.to_string());
        self.excerpt = Some(Renderer::plain().render(&[title.element(snippet)]));
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(excerpt) = &self.excerpt {
            return f.write_str(excerpt);
        }
        for (depth, step) in self.place.iter().enumerate() {
            match step {
                Step::Key(key) if depth == 0 => f.write_str(key)?,
                Step::Key(key) => write!(f, ".{key}")?,
                Step::Index(index) => write!(f, "[{index}]")?,
            }
        }
        let gap = if self.place.is_empty() { "" } else { ": " };
        write!(f, "{gap}{}", self.message)
    }
}

impl std::error::Error for Error {}

impl From<surefoot::Error> for Error {
    fn from(error: surefoot::Error) -> Self {
        Self::new(error)
    }
}

/// Maps the items of the list under `key`; a fault says which item it was.
pub(crate) fn each<'a, T, U>(
    key: &'static str,
    items: &'a [T],
    mut map: impl FnMut(&'a T) -> Result<U, Error>,
) -> Result<Vec<U>, Error> {
    let items = items.iter().enumerate();
    items
        .map(|(index, item)| map(item).map_err(|error| error.item(index).under(key)))
        .collect()
}

/// Refuses the value under `key` unless `holds`.
pub(crate) fn require(
    holds: bool,
    key: &'static str,
    message: impl fmt::Display,
) -> Result<(), Error> {
    match holds {
        true => Ok(()),
        false => Err(Error::new(message).under(key)),
    }
}

/// Says that `word` is no known `kind`, and names the nearest that is.
pub(crate) fn unknown<'a>(
    kind: &str,
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Error {
    let typed = word.to_lowercase();
    let likeness = |name: &str| strsim::jaro_winkler(&typed, &name.to_lowercase());
    let nearest = known.into_iter().map(|name| (likeness(name), name));
    Error::new(match nearest.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((_, name)) => format!("unknown {kind} `{word}`; the nearest is `{name}`"),
        None => format!("unknown {kind} `{word}`; there is none at all"),
    })
}
