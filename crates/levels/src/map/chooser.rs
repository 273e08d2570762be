//! Applies a selection to a map's layers, and knows the choices when a name is wrong.

use std::collections::BTreeSet;

use super::selection::Selection;
use crate::error::{Fault, quote};
use crate::limits::{self, Budget};

/// The most choices that an error lists.
const MOST_LISTED: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Solid,
    OneWay,
}

pub struct Chooser<'a> {
    rules: Vec<Rule<'a>>,
    /// The rules that name the current layer, each with the label that it asks for.
    active: Vec<(usize, Option<&'a str>)>,
    layers: BTreeSet<String>,
    handled: Budget,
}

struct Rule<'a> {
    name: &'a str,
    role: Role,
    leaves_out: bool,
    found_layer: bool,
    found: bool,
    labels_seen: BTreeSet<String>,
}

impl<'a> Chooser<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        let rule = |name: &'a String, role| Rule {
            name: name.strip_prefix('!').unwrap_or(name),
            role,
            leaves_out: name.starts_with('!'),
            found_layer: false,
            found: false,
            labels_seen: BTreeSet::new(),
        };
        let solid = selection.solid.iter().map(|name| rule(name, Role::Solid));
        let one_way = selection
            .one_way
            .iter()
            .map(|name| rule(name, Role::OneWay));
        Self {
            rules: solid.chain(one_way).collect(),
            active: Vec::new(),
            layers: BTreeSet::new(),
            handled: Budget::new(limits::LABEL_BYTES),
        }
    }

    /// Counts names or labels that are copied or compared, which a small file can have done very often.
    pub fn count(&mut self, lists: &[&[String]]) -> Result<(), Fault> {
        let texts = lists.iter().copied().flatten();
        self.handled
            .spend(texts.map(|text| size_of::<String>() + text.len()).sum())
    }

    /// Moves on to the layer that goes by any of `names`, the first of which is its own. False if nothing in it is asked for.
    pub fn enter(&mut self, names: &[String]) -> bool {
        self.layers.extend(names.first().cloned());
        self.active.clear();
        for (index, rule) in self.rules.iter_mut().enumerate() {
            let name: &'a str = rule.name;
            for layer in names.iter().map(String::as_str).chain(["*"]) {
                // Layers and labels may both have colons in them, so the name is not split beforehand.
                let label = match name.strip_prefix(layer) {
                    Some("") => None,
                    Some(rest) if rest.starts_with(':') => Some(&rest[1..]),
                    _ => continue,
                };
                rule.found_layer = true;
                rule.found |= label.is_none();
                self.active.push((index, label));
            }
        }
        !self.active.is_empty()
    }

    /// What becomes of a thing in the current layer that has `labels`: its classes, properties or IntGrid names.
    pub fn role(&mut self, labels: &[&[String]]) -> Result<Option<Role>, Fault> {
        self.count(labels)?;
        let labels = labels.iter().copied().flatten();
        let mut matches = Vec::new();
        for &(index, wanted) in &self.active {
            let rule = &mut self.rules[index];
            if wanted.is_none_or(|wanted| labels.clone().any(|label| label == wanted)) {
                rule.found = true;
                matches.push((rule.leaves_out, wanted.is_some(), rule.role));
            } else if !rule.found {
                rule.labels_seen.extend(labels.clone().cloned());
            }
        }
        let is_left_out = |role| {
            matches
                .iter()
                .any(|&(leaves_out, _, from)| leaves_out && from == role)
        };
        let taken = matches.iter().filter(|&&(_, _, role)| !is_left_out(role));
        Ok(taken.max().map(|&(_, _, role)| role))
    }

    /// After all layers: fails if nothing was named, or a name matched nothing.
    pub fn check_names(&self) -> Result<(), Fault> {
        let layers = || format!("its layers are {}", list(&self.layers));
        if self.rules.iter().all(|rule| rule.leaves_out) {
            return Err(format!("name the layers that are solid or one-way; {}", layers()).into());
        }
        let Some(rule) = self.rules.iter().find(|rule| !rule.found) else {
            return Ok(());
        };
        let name = quote(rule.name);
        Err(match rule.found_layer {
            false => format!("there is no layer {name}; {}", layers()),
            true => format!(
                "nothing matches {name}; the choices after the colon are {}",
                list(&rule.labels_seen)
            ),
        }
        .into())
    }
}

fn list(names: &BTreeSet<String>) -> String {
    let mut quoted: Vec<String> = names
        .iter()
        .take(MOST_LISTED)
        .map(|name| quote(name))
        .collect();
    if names.len() > MOST_LISTED {
        quoted.push(format!("and {} more", names.len() - MOST_LISTED));
    }
    if quoted.is_empty() {
        "none".to_owned()
    } else {
        quoted.join(", ")
    }
}
