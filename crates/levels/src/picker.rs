//! Decides which nodes of a 3D level collide, from the file's marks and the selection's names.

use std::rc::Rc;

use crate::chooser::{Choice, Chooser, Match};
use crate::contents::{Item, Reason, Role};
use crate::error::Fault;
use crate::marks::Mark;
use crate::mesh::Level;
use crate::selection::Selection;

/// What a selection can ask for after the colon, besides a material.
const COLLIDER_LABEL: &str = "collider";

/// A node in a list that has parents before their children.
pub(crate) struct Node {
    pub name: String,
    pub parent: Option<usize>,
    pub mark: Mark,
}

pub(crate) struct Picker<'a> {
    pub nodes: Vec<Node>,
    chooser: Chooser<'a>,
    /// For each node, the rules that name it or one above it.
    matches: Vec<Rc<[Match<'a>]>>,
    marks_colliders: bool,
    outcomes: Vec<(usize, Option<Role>, Reason)>,
}

impl<'a> Picker<'a> {
    pub fn new(selection: &'a Selection, mut nodes: Vec<Node>) -> Result<Self, Fault> {
        for index in 0..nodes.len() {
            let parent = nodes[index].parent;
            if selection.ignores_marks {
                nodes[index].mark = Mark::None;
            } else if parent.is_some_and(|parent| nodes[parent].mark == Mark::REMOVED) {
                nodes[index].mark = Mark::REMOVED;
            }
        }
        let mut has_colliders = vec![false; nodes.len()];
        for (index, node) in nodes.iter().enumerate().rev() {
            has_colliders[index] |= matches!(node.mark, Mark::Collider(it) if it.is_exclusive);
            if let Some(parent) = node.parent {
                has_colliders[parent] |= has_colliders[index];
            }
        }
        let mut chooser = Chooser::of_nodes(selection);
        let mut matches: Vec<Rc<[Match]>> = Vec::with_capacity(nodes.len());
        for (node, &has_colliders) in nodes.iter().zip(&has_colliders) {
            let path = (node.parent).map(|parent| format!("{}/{}", nodes[parent].name, node.name));
            let names = Vec::from_iter([node.name.clone()].into_iter().chain(path));
            chooser.count(&[&names])?;
            let mut own = chooser.matches(&names, !has_colliders);
            own.extend(node.parent.iter().flat_map(|&parent| &*matches[parent]));
            own.sort_unstable();
            own.dedup();
            matches.push(match matches.last() {
                Some(last) if **last == own => last.clone(),
                _ => own.into(),
            });
        }
        Ok(Self {
            nodes,
            chooser,
            matches,
            marks_colliders: has_colliders.contains(&true),
            outcomes: Vec::new(),
        })
    }

    /// What becomes of a node's faces that have these materials.
    pub fn choose(&mut self, node: usize, materials: &[String]) -> Result<Option<Choice>, Fault> {
        let mark = self.nodes[node].mark;
        let is_unmarked = self.marks_colliders && mark == Mark::None;
        let label = matches!(mark, Mark::Collider(_)).then(|| COLLIDER_LABEL.to_owned());
        let labels = [materials, label.as_slice()];
        let choice = (self.chooser).choose(&self.matches[node], &labels, is_unmarked)?;
        let (choice, reason) = match (mark, choice) {
            (Mark::Helper(by), _) => (None, Reason::Helper(by)),
            (Mark::Trigger, _) => (None, Reason::Trigger),
            (_, None) if is_unmarked => (None, Reason::Unmarked),
            (_, None) => (None, Reason::NotChosen),
            (Mark::Collider(collider), _) => (choice, Reason::Collider(collider.by)),
            _ if is_unmarked => (choice, Reason::Named),
            _ => (choice, Reason::Drawn),
        };
        let outcome = (node, choice.map(|choice| choice.role), reason);
        if self.outcomes.last() != Some(&outcome) {
            self.outcomes.push(outcome);
        }
        Ok(choice)
    }

    /// A level that has only its list of contents so far. Fails if a name matched nothing.
    pub fn finish(mut self) -> Result<Level, Fault> {
        self.chooser.check_names()?;
        self.outcomes.sort_unstable();
        self.outcomes.dedup();
        let item = |(node, role, reason): (usize, _, _)| Item {
            name: self.nodes[node].name.clone(),
            role,
            reason,
        };
        Ok(Level {
            contents: self.outcomes.into_iter().map(item).collect(),
            ..Level::default()
        })
    }
}
