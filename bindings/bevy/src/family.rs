//! Walks up and down a hierarchy. Unlike Bevy's own, they end where it is a loop.

use std::iter::{from_fn, successors};

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;

/// Ends the climb through a hierarchy that is a loop.
const MAX_DEPTH: usize = 256;

/// A query that sees disabled entities too. Their children stay enabled, and still depend on them.
pub(crate) type All<'w, 's, D, F = ()> = Query<'w, 's, D, (F, Allow<Disabled>)>;

/// The first, its parent, and so on.
pub(crate) fn climb<T>(
    first: Option<T>,
    parent: impl FnMut(&T) -> Option<T>,
) -> impl Iterator<Item = T> {
    successors(first, parent).take(1 + MAX_DEPTH)
}

#[derive(SystemParam)]
pub(crate) struct Family<'w, 's> {
    parents: All<'w, 's, &'static ChildOf>,
    children: All<'w, 's, &'static Children>,
}

impl Family<'_, '_> {
    /// The entity and its ancestors, nearest first.
    pub fn up_from(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        climb(Some(entity), |&one| {
            self.parents.get(one).ok().map(ChildOf::parent)
        })
    }

    /// The entity and all below it.
    pub fn down_from(&self, top: Entity) -> impl Iterator<Item = Entity> {
        let mut due = vec![top];
        from_fn(move || {
            let entity = due.pop()?;
            // Each has one parent, so a loop can only lead back to the top.
            due.extend(self.children(entity).filter(|&child| child != top));
            Some(entity)
        })
    }

    pub fn children(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.children.get(entity).into_iter().flatten().copied()
    }
}
