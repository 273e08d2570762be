//! The list of items that are bound under other names, or not at all.

use crate::Result;
use crate::text::regex;

pub const LIST: &str = "bindings/parity.txt";

pub struct Line {
    section: String,
    pub number: usize,
    pub items: Vec<String>,
    /// Empty if it gives a reason instead.
    pub bound_as: Vec<String>,
}

pub struct List(Vec<Line>);

/// `A::{b c} D::e` as three names.
fn names(text: &str) -> Vec<String> {
    let expand = |found: regex_lite::Captures| match (found.get(1), found.get(2)) {
        (Some(owner), Some(members)) => members
            .as_str()
            .split(' ')
            .map(|one| format!("{}::{one}", owner.as_str()))
            .collect(),
        _ => vec![found[0].to_owned()],
    };
    regex(r"(\w+)::\{([^}]+)\}|[\w:]+")
        .captures_iter(text)
        .flat_map(expand)
        .collect()
}

impl List {
    pub fn read() -> Result<Self> {
        Self::parse(&std::fs::read_to_string(LIST)?)
    }

    pub fn parse(text: &str) -> Result<Self> {
        let (mut lines, mut section) = (Vec::new(), "");
        for (line, number) in text
            .lines()
            .zip(1..)
            .filter(|(line, _)| !line.is_empty() && !line.starts_with('#'))
        {
            if let Some(name) = line.strip_prefix('[') {
                section = name.trim_end_matches(']');
                continue;
            }
            let (items, bound_as) = match (line.split_once(": "), line.split_once(" = ")) {
                (Some((items, _reason)), _) => (names(items), Vec::new()),
                (_, Some((items, others))) => (names(items), names(others)),
                _ => {
                    return Err(format!(
                        "{LIST}:{number}: expected `ITEMS = NAMES` or `ITEMS: reason`"
                    )
                    .into());
                }
            };
            lines.push(Line {
                section: section.into(),
                number,
                items,
                bound_as,
            });
        }
        Ok(Self(lines))
    }

    pub fn section(&self, name: &str) -> impl Iterator<Item = &Line> {
        self.0.iter().filter(move |line| line.section == name)
    }
}
