//! What can be told of an OBJ file without parsing its numbers, which takes many times as long.

use crate::error::Fault;
use crate::limits::{self, Budget};

/// Whether any statement has this one-letter keyword.
pub fn has(text: &str, keyword: u8) -> bool {
    statements(text).any(|(letter, _)| letter == keyword)
}

/// Refuses a file that is plainly past a limit. Continued lines are left to the parser's own count.
pub fn check_size(text: &str, is_map: bool) -> Result<(), Fault> {
    let (keyword, spare_corners, limit) = match is_map {
        true => (b'l', 1, limits::SEGMENTS),
        false => (b'f', 2, limits::TRIANGLES),
    };
    let (mut vertices, mut elements) = (Budget::new(limits::VERTICES), Budget::new(limit));
    for (letter, rest) in statements(text) {
        if letter == b'v' {
            vertices.spend(1)?;
        } else if letter == keyword {
            // One with too few corners gives nothing, but may be held until the end of the file.
            elements.spend(count_numbers(rest).saturating_sub(spare_corners).max(1))?;
        }
    }
    Ok(())
}

/// The lines that start with a one-letter keyword: that letter, and what follows the blank after it.
fn statements(text: &str) -> impl Iterator<Item = (u8, &[u8])> {
    let mut rest = text.as_bytes();
    // Patterns rather than iterators, which are ten times slower in a debug build.
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            while let [b' ' | b'\t' | b'\n' | b'\r', after @ ..] = rest {
                rest = after;
            }
            let mut end = 0;
            while end < rest.len() && !matches!(rest[end], b'\n' | b'\r') {
                end += 1;
            }
            let line = &rest[..end];
            rest = &rest[end..];
            if let [letter, b' ' | b'\t', words @ ..] = line {
                return Some((*letter, words));
            }
        }
        None
    })
}

fn count_numbers(mut words: &[u8]) -> usize {
    let (mut count, mut before) = (0, b' ');
    while let [byte, after @ ..] = words
        && *byte != b'#'
    {
        count += usize::from(before <= b' ' && matches!(byte, b'0'..=b'9' | b'-'));
        (before, words) = (*byte, after);
    }
    count
}
