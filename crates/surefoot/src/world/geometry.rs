//! The parts of a world and their indexes, for either dimension.

use std::collections::BTreeMap;

use super::changes::Changes;
use super::part::Definition;
use super::{PartId, Placed, Pose};
use crate::Error;
use crate::hash::Hasher;
use crate::spatial::{Aabb, DynamicTree};

#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    /// Whether the pieces are segments.
    pub flat: bool,
    slots: Vec<Option<Placed>>,
    /// The handles of removed parts, whose slots are free.
    freed: Vec<PartId>,
    slots_by_key: BTreeMap<u64, u32>,
    /// The leaves of these three trees are slots.
    pub fixed: DynamicTree,
    pub moving: DynamicTree,
    pub triggers: DynamicTree,
    /// A hash of the fixed parts that does not depend on their order.
    pub fixed_hash: u64,
    /// Where fixed parts came and went.
    pub changes: Changes,
    /// The boxes that the tree of moving parts has gained.
    pub moving_changes: Changes,
}

impl Geometry {
    pub fn new(flat: bool) -> Self {
        Self {
            flat,
            slots: Vec::new(),
            freed: Vec::new(),
            slots_by_key: BTreeMap::new(),
            fixed: DynamicTree::default(),
            moving: DynamicTree::default(),
            triggers: DynamicTree::default(),
            fixed_hash: 0,
            changes: Changes::default(),
            moving_changes: Changes::default(),
        }
    }

    #[inline]
    pub fn in_slot(&self, slot: usize) -> Option<&Placed> {
        self.slots.get(slot)?.as_ref()
    }

    #[inline]
    pub fn get(&self, id: PartId) -> Option<&Placed> {
        self.in_slot(id.slot as usize).filter(|part| part.id == id)
    }

    pub fn find(&self, key: u64) -> Option<&Placed> {
        self.in_slot(*self.slots_by_key.get(&key)? as usize)
    }

    /// In the order of their keys.
    pub fn parts(&self) -> impl Iterator<Item = &Placed> {
        self.slots_by_key
            .values()
            .filter_map(|&slot| self.in_slot(slot as usize))
    }

    /// A box around all parts but triggers.
    pub fn solid_bounds(&self) -> Aabb {
        let around = |parts: &DynamicTree| parts.tree.nodes[0].boxes.union();
        around(&self.fixed).union(around(&self.moving))
    }

    pub(super) fn add(&mut self, definition: Definition) -> Result<PartId, Error> {
        if let Some(key) = definition
            .key
            .filter(|key| self.slots_by_key.contains_key(key))
        {
            return Err(Error::invalid(format!(
                "another part has the key {key} already"
            )));
        }
        let id = match self.freed.last() {
            Some(old) => PartId {
                generation: old.generation + 1,
                ..*old
            },
            None => PartId {
                slot: self.slots.len() as u32,
                generation: 1,
            },
        };
        let mut part = Placed::new(definition, id, self.flat)?;
        // Only exact twins share a default key, and those may take each other's.
        while self.slots_by_key.contains_key(&part.key) {
            part.key = part.key.wrapping_add(1);
        }
        if self.freed.pop().is_none() {
            self.slots.push(None);
        }
        self.slots_by_key.insert(part.key, id.slot);
        self.link(part);
        Ok(id)
    }

    pub(super) fn remove(&mut self, id: PartId) -> Result<(), Error> {
        let key = self.get(id).ok_or_else(|| Error::stale("part"))?.key;
        self.unlink(id.slot);
        self.slots_by_key.remove(&key);
        if id.generation < u32::MAX {
            self.freed.push(id);
        }
        Ok(())
    }

    pub(super) fn move_part(&mut self, id: PartId, pose: Pose) -> Result<(), Error> {
        let part = self
            .get(id)
            .ok_or_else(|| Error::stale("part"))?
            .with_pose(pose)?;
        self.replace(Placed {
            moving: true,
            ..part
        });
        Ok(())
    }

    /// Puts a changed copy of a part in its place.
    pub(super) fn replace(&mut self, part: Placed) {
        let slot = part.id.slot;
        if part.moving && self.in_slot(slot as usize).is_some_and(|old| old.moving) {
            if let Some(room) = self.tree_of(&part).update(slot, part.loose_bounds()) {
                self.note_room(&part, room);
            }
            self.slots[slot as usize] = Some(part);
        } else {
            self.unlink(slot);
            self.link(part);
        }
    }

    fn link(&mut self, part: Placed) {
        self.tree_of(&part)
            .insert(part.id.slot, part.loose_bounds());
        self.note_room(&part, part.loose_bounds());
        self.note_change(&part);
        let slot = part.id.slot as usize;
        self.slots[slot] = Some(part);
    }

    fn unlink(&mut self, slot: u32) {
        if let Some(part) = self.slots[slot as usize].take() {
            self.tree_of(&part).remove(slot);
            self.note_change(&part);
        }
    }

    fn note_change(&mut self, part: &Placed) {
        if !part.moving && !part.trigger {
            self.fixed_hash ^= part.hash();
            self.changes.record(
                Hasher::new()
                    .word(part.hash())
                    .word(part.id.to_bits())
                    .finish(),
                part.bounds,
            );
        }
    }

    fn note_room(&mut self, part: &Placed, room: Aabb) {
        if part.moving && !part.trigger {
            self.moving_changes.record(
                Hasher::new().vector(room.min).vector(room.max).finish(),
                room,
            );
        }
    }

    fn tree_of(&mut self, part: &Placed) -> &mut DynamicTree {
        match (part.trigger, part.moving) {
            (true, _) => &mut self.triggers,
            (false, true) => &mut self.moving,
            (false, false) => &mut self.fixed,
        }
    }
}
