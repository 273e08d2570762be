//! Matches a selection's names against layers or nodes, and knows the choices when a name is wrong.

use std::collections::BTreeSet;

use crate::contents::Role;
use crate::error::{Fault, list, quote};
use crate::limits::{self, Budget};
use crate::selection::Selection;

const EVERYTHING: &str = "*";

pub struct Chooser<'a> {
    rules: Vec<Rule<'a>>,
    /// What the file's parts are called in messages: `layer` or `node`.
    noun: &'static str,
    names_seen: BTreeSet<String>,
    handled: Budget,
}

struct Rule<'a> {
    name: &'a str,
    effect: Effect,
    found_holder: bool,
    found: bool,
    labels_seen: BTreeSet<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Take(Role),
    Leave(Role),
    Tag(u32),
}

/// A rule that names a layer or a node.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Match<'a> {
    rule: usize,
    /// What it asks for after the colon.
    label: Option<&'a str>,
    /// Whether it also takes what the file's marks would leave.
    insists: bool,
}

/// What becomes of something that is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub role: Role,
    pub tag: u32,
}

impl<'a> Chooser<'a> {
    pub fn of_layers(selection: &'a Selection) -> Self {
        let mut chooser = Self {
            rules: Vec::new(),
            noun: "layer",
            names_seen: BTreeSet::new(),
            handled: Budget::new(limits::LABEL_BYTES),
        };
        for (names, role) in [
            (&selection.solid, Role::Solid),
            (&selection.one_way, Role::OneWay),
        ] {
            for name in names {
                match name.strip_prefix('!') {
                    Some(name) => chooser.add_rule(name, Effect::Leave(role)),
                    None => chooser.add_rule(name, Effect::Take(role)),
                }
            }
        }
        for (name, tag) in &selection.tags {
            chooser.add_rule(name, Effect::Tag(*tag));
        }
        chooser
    }

    /// Unlike layers, all nodes are solid unless some are named.
    pub fn of_nodes(selection: &'a Selection) -> Self {
        let mut chooser = Self::of_layers(selection);
        chooser.noun = "node";
        if selection.solid.iter().all(|name| name.starts_with('!')) {
            chooser.add_rule(EVERYTHING, Effect::Take(Role::Solid));
        }
        chooser
    }

    fn add_rule(&mut self, name: &'a str, effect: Effect) {
        self.rules.push(Rule {
            name,
            effect,
            found_holder: false,
            found: name == EVERYTHING,
            labels_seen: BTreeSet::new(),
        });
    }

    /// Counts names or labels that are copied or compared, which a small file can have done very often.
    pub fn count(&mut self, lists: &[&[String]]) -> Result<(), Fault> {
        let texts = lists.iter().copied().flatten();
        self.handled
            .spend(texts.map(|text| size_of::<String>() + text.len()).sum())
    }

    /// The rules for what goes by any of `names`, the first of which is its own.
    /// Those that spell out a name insist, if `may_insist`.
    pub fn matches(&mut self, names: &[String], may_insist: bool) -> Vec<Match<'a>> {
        self.names_seen.extend(names.first().cloned());
        let mut matches = Vec::new();
        for (index, rule) in self.rules.iter_mut().enumerate() {
            let name: &'a str = rule.name;
            for holder in names.iter().map(String::as_str).chain([EVERYTHING]) {
                // Names and labels may both have colons in them, so the rule is not split beforehand.
                let label = match name.strip_prefix(holder) {
                    Some("") => None,
                    Some(rest) if rest.starts_with(':') => Some(&rest[1..]),
                    _ => continue,
                };
                rule.found_holder = true;
                rule.found |= label.is_none();
                matches.push(Match {
                    rule: index,
                    label,
                    insists: may_insist && holder != EVERYTHING,
                });
            }
        }
        matches
    }

    /// What becomes of a thing under `matches` that has `labels`: its classes, properties, values or materials.
    /// If it `needs_insisting`, only a rule that insists takes it.
    pub fn choose(
        &mut self,
        matches: &[Match],
        labels: &[&[String]],
        needs_insisting: bool,
    ) -> Result<Option<Choice>, Fault> {
        self.count(labels)?;
        let labels = labels.iter().copied().flatten();
        let (mut taken, mut left, mut last_tag) = (Vec::new(), Vec::new(), None);
        for found in matches {
            let rule = &mut self.rules[found.rule];
            if (found.label).is_none_or(|wanted| labels.clone().any(|label| label == wanted)) {
                rule.found = true;
                match rule.effect {
                    Effect::Take(_) if needs_insisting && !found.insists => {}
                    Effect::Take(role) => taken.push((found.label.is_some(), role)),
                    Effect::Leave(role) => left.push(role),
                    Effect::Tag(tag) => last_tag = last_tag.max(Some((found.rule, tag))),
                }
            } else if !rule.found {
                rule.labels_seen.extend(labels.clone().cloned());
            }
        }
        let tag = last_tag.map_or(0, |(_, tag)| tag);
        let taken = taken.into_iter().filter(|(_, role)| !left.contains(role));
        Ok(taken.max().map(|(_, role)| Choice { role, tag }))
    }

    /// After the whole file: fails if nothing was named, or a name matched nothing.
    pub fn check_names(&self) -> Result<(), Fault> {
        let noun = self.noun;
        let choices = || format!("its {noun}s are {}", list(&self.names_seen));
        if !(self.rules.iter()).any(|rule| matches!(rule.effect, Effect::Take(_))) {
            return Err(
                format!("name the {noun}s that are solid or one-way; {}", choices()).into(),
            );
        }
        let Some(rule) = self.rules.iter().find(|rule| !rule.found) else {
            return Ok(());
        };
        let name = quote(rule.name);
        Err(match rule.found_holder {
            false => format!("there is no {noun} {name}; {}", choices()),
            true => format!(
                "nothing matches {name}; the choices after the colon are {}",
                list(&rule.labels_seen)
            ),
        }
        .into())
    }
}
