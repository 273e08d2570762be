//! What is wrong with a scenario, and where.

use std::fmt;
use std::ops::Range;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

/// A fault in longer lines than this is told by its line and column alone.
const MOST_EXCERPT_BYTES: usize = 1 << 16;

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
    /// A fault with no place.
    pub fn new(message: impl fmt::Display) -> Self {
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
        // Drawing takes long for each byte, so it gets only the lines at fault and the one before.
        let line_start = |at: usize| {
            text.as_bytes()[..at]
                .iter()
                .rposition(|&byte| byte == b'\n')
                .map_or(0, |end| end + 1)
        };
        let own_line = line_start(span.start.min(text.len()));
        let start = line_start(own_line.saturating_sub(1));
        let rest = text.bytes().skip(span.end).position(|byte| byte == b'\n');
        let end = rest.map_or(text.len(), |length| span.end + length + 1);
        let line_of = |at: usize| text[..at].matches('\n').count() + 1;
        if end - start > MOST_EXCERPT_BYTES {
            let letters = text[own_line..].char_indices();
            let column = letters
                .take_while(|(at, _)| own_line + at < span.start)
                .count()
                + 1;
            let (path, line) = (path.display(), line_of(own_line));
            return Self::new(format_args!("{path}:{line}:{column}: {self}"));
        }
        let snippet = Snippet::source(&text[start..end])
            .line_start(line_of(start))
            .path(path.to_string_lossy())
            .annotation(AnnotationKind::Primary.span(span.start - start..span.end - start));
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

/// Says that `word` is no known `kind`. It names the one that was mistyped, or else the choices, nearest first.
pub(crate) fn unknown<'a>(
    kind: &str,
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Error {
    const MOST_LISTED: usize = 24;
    /// Comparing takes the square of the length.
    const MOST_LETTERS: usize = 64;
    /// A slip of the hand leaves at least this share of a word.
    const MISTYPED: f64 = 0.65;
    let plain = |text: &str| -> String {
        let letters = text.chars().flat_map(char::to_lowercase);
        letters.take(MOST_LETTERS).collect()
    };
    let typed = plain(word);
    // This ranks by how words begin, and so would call `speed` as good as `speed_along_slope`.
    let likeness = |name| strsim::jaro_winkler(&typed, &plain(name));
    let is_slip = |name| strsim::normalized_damerau_levenshtein(&typed, &plain(name)) >= MISTYPED;
    let mut known: Vec<_> = known
        .into_iter()
        .map(|name| (likeness(name), name))
        .collect();
    known.sort_by(|a, b| b.0.total_cmp(&a.0));
    let advice = match known.iter().take(MOST_LISTED).find(|pair| is_slip(pair.1)) {
        Some((_, name)) => format!("the nearest is `{name}`"),
        None if known.is_empty() => "there is none at all".into(),
        None => {
            let listed: Vec<_> = known.iter().take(MOST_LISTED).map(|pair| pair.1).collect();
            let more = if known.len() > MOST_LISTED {
                " and more"
            } else {
                ""
            };
            format!("the choices are `{}`{more}", listed.join("`, `"))
        }
    };
    Error::new(format!("unknown {kind} `{word:.MOST_LETTERS$}`; {advice}"))
}
