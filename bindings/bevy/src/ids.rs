//! Names for entities that are the same on every machine.

use bevy_ecs::prelude::*;

use crate::complaints::Complaints;

/// The game's own number for an entity: unique, below 2⁶³, and the same on every machine.
///
/// It is a part's [key](surefoot::Part::key), it orders characters, viewers and messages, and
/// [saved states](crate::generic::Level::save) name entities by it. Without one the [`Entity`]
/// stands in, which is good only within one run of one app.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StableId(pub u64);

pub(crate) fn id_of(entity: Entity, id: Option<&StableId>) -> u64 {
    id.map_or(entity.to_bits() | 1 << 63, |id| id.0)
}

/// Something of an entity, under the entity's id.
pub(crate) struct Listed<T> {
    pub id: u64,
    pub entity: Entity,
    pub item: T,
}

/// Sorted by id. All but one of those that share an id are treated as having none.
pub(crate) fn list<'a, T>(
    items: impl IntoIterator<Item = (Entity, Option<&'a StableId>, T)>,
    complaints: &mut Complaints,
) -> Vec<Listed<T>> {
    let listed = |(entity, id, item)| Listed {
        id: id_of(entity, id),
        entity,
        item,
    };
    let mut list: Vec<_> = items.into_iter().map(listed).collect();
    list.sort_unstable_by_key(|one| (one.id, one.entity));
    let mut last = None;
    for one in &mut list {
        if last.replace(one.id) == Some(one.id) {
            let cause = format_args!("another entity has {} too", one.id);
            complaints.once(one.entity, "its StableId is not used", cause);
            one.id = id_of(one.entity, None);
        }
    }
    list.sort_unstable_by_key(|one| one.id);
    list
}
