//! Goes through a map's layers with a selection, and notes what becomes of each.

use std::collections::{BTreeMap, BTreeSet};

use crate::chooser::{Chooser, Match};
use crate::contents::{Item, Reason, Role};
use crate::error::Fault;
use crate::selection::Selection;

pub struct Layers<'a> {
    chooser: Chooser<'a>,
    /// The rules that name the current layer.
    matches: Vec<Match<'a>>,
    current: usize,
    /// By name, since LDtk has the same layers in every level.
    indices: BTreeMap<String, usize>,
    outcomes: Vec<BTreeSet<Option<Role>>>,
}

impl<'a> Layers<'a> {
    pub fn new(selection: &'a Selection) -> Self {
        Self {
            chooser: Chooser::of_layers(selection),
            matches: Vec::new(),
            current: 0,
            indices: BTreeMap::new(),
            outcomes: Vec::new(),
        }
    }

    /// See [`Chooser::count`].
    pub fn count(&mut self, lists: &[&[String]]) -> Result<(), Fault> {
        self.chooser.count(lists)
    }

    /// Moves on to the layer that goes by any of `names`, the first of which is its own. False if nothing in it is asked for.
    pub fn enter(&mut self, names: &[String]) -> bool {
        self.matches = self.chooser.matches(names, false);
        let next = self.indices.len();
        self.current = *self.indices.entry(names[0].clone()).or_insert(next);
        self.outcomes.resize(self.indices.len(), BTreeSet::new());
        if self.matches.is_empty() {
            self.outcomes[self.current].insert(None);
        }
        !self.matches.is_empty()
    }

    /// What becomes of a thing in the current layer that has `labels`.
    pub fn role(&mut self, labels: &[&[String]]) -> Result<Option<Role>, Fault> {
        let choice = self.chooser.choose(&self.matches, labels, false)?;
        let role = choice.map(|choice| choice.role);
        self.outcomes[self.current].insert(role);
        Ok(role)
    }

    /// Lets these labels be named, although the current layer has nothing with them.
    pub fn offer(&mut self, labels: &[&[String]]) -> Result<(), Fault> {
        self.chooser.choose(&self.matches, labels, false).map(drop)
    }

    /// Fails if nothing was named, or a name matched nothing.
    pub fn finish(self) -> Result<Vec<Item>, Fault> {
        self.chooser.check_names()?;
        let items = self.indices.iter().flat_map(|(name, &index)| {
            self.outcomes[index].iter().map(|&role| Item {
                name: name.clone(),
                role,
                reason: role.map_or(Reason::NotChosen, |_| Reason::Named),
            })
        });
        Ok(items.collect())
    }
}
