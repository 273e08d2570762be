//! TOML text into a tree of values, within bounds on time and memory.

use std::borrow::Cow;

use toml::Spanned;
use toml::de::{DeTable, DeValue};
use toml_parser::Source;
use toml_parser::lexer::TokenKind;
use toml_parser::parser::{Event, EventKind, RecursionGuard, parse_document};

use super::limits;
use crate::Error;

/// As deep as the TOML parser goes.
const NESTING: u32 = 80;

/// Refuses a text whose tree would take too much memory. The parser has no such limit of its own.
pub(super) fn check_size(text: &str) -> Result<(), Error> {
    let too_many = |most: usize, what: &str| {
        Error::new(format_args!(
            "a scenario may have at most {most} {what}; large geometry belongs in a `level` file"
        ))
    };
    // The end of the text is a token too.
    let tokens: Vec<_> = Source::new(text).lex().take(limits::TOKENS + 2).collect();
    if tokens.len() > limits::TOKENS + 1 {
        return Err(too_many(limits::TOKENS, "words, signs and gaps"));
    }
    let mut containers = 0;
    let mut count = |event: Event| {
        use EventKind::{ArrayOpen, ArrayTableOpen, InlineTableOpen, KeySep, StdTableOpen};
        containers += usize::from(matches!(
            event.kind(),
            ArrayOpen | ArrayTableOpen | InlineTableOpen | KeySep | StdTableOpen
        ));
    };
    parse_document(
        &tokens,
        &mut RecursionGuard::new(&mut count, NESTING),
        &mut (),
    );
    if containers > limits::CONTAINERS {
        return Err(too_many(limits::CONTAINERS, "tables and lists"));
    }
    Ok(())
}

/// In `level = "maps\town.obj"` the backslash is a Windows separator, not half of a tab.
/// It becomes a slash, which leaves every byte in its place.
pub(super) fn mend_paths(text: &str) -> Cow<'_, str> {
    if !text.contains('\\') {
        return text.into();
    }
    let (mut mended, mut copied) = (String::new(), 0);
    let mut before = [""; 2];
    let tokens = Source::new(text).lex();
    for token in tokens.filter(|token| token.kind() != TokenKind::Whitespace) {
        let (start, end) = (token.span().start(), token.span().end());
        let typed = &text[start..end];
        let key = before[0].trim_matches(['"', '\'']);
        if matches!((key, before[1]), ("level" | "mesh", "=")) && has_false_escapes(typed) {
            mended.extend([&text[copied..start], &typed.replace('\\', "/")]);
            copied = end;
        }
        before = [before[1], typed];
    }
    (mended + &text[copied..]).into()
}

fn has_false_escapes(typed: &str) -> bool {
    let is_sound = |value: Spanned<DeValue>| {
        let path = value.get_ref().as_str();
        path.is_some_and(|path| !path.contains(char::is_control))
    };
    typed.starts_with('"') && typed.contains('\\') && !DeValue::parse(typed).is_ok_and(is_sound)
}

/// `text` has passed [`check_size`].
pub(super) fn document(text: &str) -> Result<Spanned<DeValue<'_>>, Error> {
    let table = DeTable::parse(text).map_err(|fault| syntax_error(&fault, text))?;
    Ok(Spanned::new(
        table.span(),
        DeValue::Table(table.into_inner()),
    ))
}

fn syntax_error(fault: &toml::de::Error, text: &str) -> Error {
    let stray = fault.span().and_then(|span| stray_letter(text, span.start));
    let mut error = match stray {
        Some((_, letter)) => Error::new(format_args!(
            "`{letter}` (U+{:04X}) is not a plain space, quote or sign; type it again",
            u32::from(letter)
        )),
        None if fault.message().contains("recursion") => Error::new(format_args!(
            "tables and lists may nest at most {NESTING} deep"
        )),
        None => Error::new(fault.message()),
    };
    error.span = (stray.map(|(at, letter)| at..at + letter.len_utf8())).or(fault.span());
    error
}

/// The first curly quote, no-break space or the like outside texts and comments, up to the end of the line of `fault`.
/// On the screen it looks just like the right thing, and the parser may only stumble some way after it.
fn stray_letter(text: &str, fault: usize) -> Option<(usize, char)> {
    let tokens = Source::new(text).lex();
    tokens
        .take_while(|token| token.kind() != TokenKind::Newline || token.span().start() < fault)
        .filter(|token| token.kind() == TokenKind::Atom)
        .flat_map(|token| {
            let (start, end) = (token.span().start(), token.span().end());
            let letters = text[start..end].char_indices();
            letters.map(move |(at, letter)| (start + at, letter))
        })
        .find(|(_, letter)| !letter.is_ascii() && !letter.is_alphabetic())
}
