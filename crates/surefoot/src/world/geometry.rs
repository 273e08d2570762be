//! The parts of a world and their indexes, for either dimension.

use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::sync::Arc;

use super::changes::Changes;
use super::motion::Motion;
use super::part::Definition;
use super::{Filter, PartId, Placed, Pose};
use crate::Error;
use crate::hash::Hasher;
use crate::math::Vec3;
use crate::spatial::lanes::{best_level, dispatch};
use crate::spatial::{Aabb, DynamicTree};

#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    /// Whether the pieces are segments.
    pub flat: bool,
    slots: Vec<Option<Placed>>,
    /// The handles of removed parts, whose slots are free.
    freed: Vec<PartId>,
    slots_by_key: BTreeMap<u64, u32>,
    /// The leaves of these three trees are slots. Their boxes hold the whole of each part's last move.
    pub fixed: DynamicTree,
    pub moving: DynamicTree,
    pub triggers: DynamicTree,
    /// The slot of a fixed part that had more pieces than any before it: as a rule, the level itself.
    largest: Option<u32>,
    /// How many of the triggers are carriers.
    pub carriers: usize,
    /// Counts the moves of parts.
    pub clock: u64,
    /// Where fixed parts came and went.
    pub changes: Changes,
    /// The boxes that the tree of moving parts has gained.
    pub moving_changes: Changes,
    /// A hash of all that has happened to the solid moving parts.
    pub moves: u64,
    /// For each solid moving part, by slot: a world of that part alone, fixed at its own origin.
    decks: Vec<Option<Arc<Geometry>>>,
    is_deck: bool,
    pub roster: Roster,
}

/// Hashes of which parts a world has, wherever they are: one the same on every machine, and one with their handles.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Roster {
    pub parts: u64,
    handles: u64,
}

impl Roster {
    /// Takes a part in, or out again.
    fn toggle(&mut self, part: &Placed) {
        let identity = part.identity();
        self.parts ^= identity;
        self.handles ^= Hasher::new()
            .word(identity)
            .word(part.id.to_bits())
            .finish();
    }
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
            largest: None,
            carriers: 0,
            clock: 0,
            changes: Changes::default(),
            moving_changes: Changes::default(),
            moves: 0,
            decks: Vec::new(),
            is_deck: false,
            roster: Roster::default(),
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

    /// The world as those aboard this moving part see it.
    #[inline]
    pub fn deck(&self, part: &Placed) -> Option<&Self> {
        self.decks.get(part.id.slot as usize)?.as_deref()
    }

    /// Whether a step must note where it went, for triggers. A deck cannot know of those in its world.
    #[inline]
    pub fn wants_paths(&self) -> bool {
        !self.triggers.is_empty() | self.is_deck
    }

    /// The largest fixed part, if a point is in its box. All lines from there meet that box, so they need
    /// no tree to find it. Which part this is depends on the world's history, so no result may depend on it.
    #[inline(always)]
    pub fn level_around(&self, point: Vec3) -> Option<&Placed> {
        let (min, max) = (point, point);
        let part = self.in_slot(self.largest? as usize)?;
        part.bounds.contains(&Aabb { min, max }).then_some(part)
    }

    /// How many parts there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.slots_by_key.len()
    }

    pub(super) fn slot_count(&self) -> usize {
        self.slots.len()
    }

    /// In the order of their keys.
    pub fn parts(&self) -> impl Iterator<Item = &Placed> {
        self.slots_by_key
            .values()
            .filter_map(|&slot| self.in_slot(slot as usize))
    }

    /// Visits the parts of one of the trees that are in `region`, or passed through it in their last move.
    pub fn visit<'a>(
        &'a self,
        parts: &DynamicTree,
        region: &Aabb,
        filter: &Filter,
        mut visit: impl FnMut(&'a Placed),
    ) {
        let visit = |slot| {
            let part = self.in_slot(slot);
            if let Some(part) =
                part.filter(|part| part.swept.overlaps(region) && filter.admits(part))
            {
                visit(part);
            }
            ControlFlow::Continue(())
        };
        if !parts.is_empty() {
            let _ = dispatch!(best_level(), simd => parts.tree.overlapping(simd, region, visit));
        }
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
        let id = self.next_id();
        let mut part = Placed::new(definition, id, self.flat)?;
        // Only exact twins share a default key, and those may take each other's.
        while self.slots_by_key.contains_key(&part.key) {
            part.key = part.key.wrapping_add(1);
        }
        self.insert(part);
        Ok(id)
    }

    /// Replaces the part with this key, if any, by a copy of a part from another world, if any.
    pub fn put(&mut self, key: u64, part: Option<Placed>) {
        if let Some(old) = self.find(key).map(|part| part.id) {
            let _ = self.remove(old);
        }
        if let Some(part) = part {
            self.insert(Placed {
                id: self.next_id(),
                key,
                ..part
            });
        }
    }

    fn next_id(&self) -> PartId {
        match self.freed.last() {
            Some(old) => PartId {
                generation: old.generation + 1,
                ..*old
            },
            None => PartId {
                slot: self.slots.len() as u32,
                generation: 1,
            },
        }
    }

    fn insert(&mut self, part: Placed) {
        if self.freed.pop().is_none() {
            self.slots.push(None);
            self.decks.push(None);
        }
        self.slots_by_key.insert(part.key, part.id.slot);
        self.roster.toggle(&part);
        self.link(part);
    }

    pub(super) fn remove(&mut self, id: PartId) -> Result<(), Error> {
        let part = self.get(id).ok_or_else(|| Error::stale("part"))?.clone();
        self.roster.toggle(&part);
        self.unlink(id.slot);
        self.decks[id.slot as usize] = None;
        self.slots_by_key.remove(&part.key);
        if id.generation < u32::MAX {
            self.freed.push(id);
        }
        Ok(())
    }

    pub(super) fn set_enabled(&mut self, id: PartId, enabled: bool) -> Result<(), Error> {
        let part = self.get(id).ok_or_else(|| Error::stale("part"))?;
        if part.is_enabled() != enabled {
            let part = Placed {
                layers: part.parked_layers.unwrap_or(0),
                parked_layers: (!enabled).then_some(part.layers),
                ..part.clone()
            };
            self.unlink(id.slot);
            self.link(part);
        }
        Ok(())
    }

    pub(super) fn move_part(&mut self, id: PartId, pose: Pose) -> Result<(), Error> {
        self.set_in_motion(id, |part, moved_at| {
            let from = part.pose;
            (
                pose,
                Motion {
                    from,
                    moved_at,
                    ..part.motion
                },
            )
        })
    }

    pub(super) fn teleport_part(&mut self, id: PartId, pose: Pose) -> Result<(), Error> {
        self.set_in_motion(id, |part, teleported_at| {
            (
                pose,
                Motion {
                    from: pose,
                    teleported_at,
                    ..part.motion
                },
            )
        })
    }

    pub(super) fn set_surface_velocity(&mut self, id: PartId, velocity: Vec3) -> Result<(), Error> {
        self.set_in_motion(id, |part, _| {
            (
                part.pose,
                Motion {
                    surface_velocity: velocity,
                    ..part.motion
                },
            )
        })
    }

    /// Makes a part a moving one, with the pose and the motion that `change` gives for it and the next time on the clock.
    fn set_in_motion(
        &mut self,
        id: PartId,
        change: impl FnOnce(&Placed, u64) -> (Pose, Motion),
    ) -> Result<(), Error> {
        let part = self.get(id).ok_or_else(|| Error::stale("part"))?;
        let now = self.clock.saturating_add(1);
        let (pose, motion) = change(part, now);
        // A move to where it is changes no state, so games need not agree on whether to make it.
        let is_idle = pose == part.pose && motion.teleported_at != now;
        let idle = Motion {
            surface_velocity: motion.surface_velocity,
            ..part.motion
        };
        if is_idle && part.moving && idle == part.motion {
            return Ok(());
        }
        let part = part.with_motion(pose, if is_idle { idle } else { motion })?;
        self.clock = if is_idle { self.clock } else { now };
        self.replace(Placed {
            moving: true,
            ..part
        });
        Ok(())
    }

    /// Puts a changed copy of a part in its place.
    pub fn replace(&mut self, mut part: Placed) {
        let slot = part.id.slot;
        if part.moving && self.in_slot(slot as usize).is_some_and(|old| old.moving) {
            if let Some(room) = self.tree_of(&part).update(slot, part.swept) {
                self.note_room(&part, room);
            }
            self.note_move(&mut part);
            self.slots[slot as usize] = Some(part);
        } else {
            self.unlink(slot);
            self.link(part);
        }
    }

    fn link(&mut self, mut part: Placed) {
        self.tree_of(&part).insert(part.id.slot, part.swept);
        self.carriers += usize::from(part.carrier);
        self.note_room(&part, part.swept);
        self.note_change(&part);
        self.note_move(&mut part);
        let largest = self.largest.and_then(|slot| self.in_slot(slot as usize));
        if !part.moving && !part.trigger && largest.is_none_or(|old| old.mesh.len < part.mesh.len) {
            self.largest = Some(part.id.slot);
        }
        let slot = part.id.slot as usize;
        if part.moving && !part.trigger && self.decks[slot].is_none() {
            self.decks[slot] = self.new_deck(&part);
        }
        self.slots[slot] = Some(part);
    }

    /// It serves the part for life: whether a body meets that at all is asked of the real one.
    fn new_deck(&self, part: &Placed) -> Option<Arc<Self>> {
        let mut deck = Self {
            is_deck: true,
            slots: Vec::with_capacity(1),
            ..Self::new(self.flat)
        };
        deck.insert(Placed {
            // No part of a real world has this, so no filter ignores it.
            id: PartId {
                slot: 0,
                generation: 0,
            },
            layers: u32::MAX,
            ..part.with_pose(Pose::default()).ok()?.held_still()
        });
        Some(Arc::new(deck))
    }

    fn unlink(&mut self, slot: u32) {
        if let Some(part) = self.slots[slot as usize].take() {
            self.tree_of(&part).remove(slot);
            self.largest.take_if(|largest| *largest == slot);
            self.carriers -= usize::from(part.carrier);
            self.note_change(&part);
        }
    }

    fn note_change(&mut self, part: &Placed) {
        if part.trigger {
            return;
        }
        let what = Hasher::new().word(part.hash()).word(part.id.to_bits());
        if part.moving {
            self.moves = what.word(self.moves).finish();
        } else {
            self.changes.record(what.finish(), part.bounds);
        }
    }

    fn note_move(&mut self, part: &mut Placed) {
        part.stamp = 0;
        if part.moving && !part.trigger {
            let (pose, motion) = (part.pose, part.motion);
            let hasher = [self.moves, part.key, motion.moved_at, motion.teleported_at]
                .into_iter()
                .fold(Hasher::new(), Hasher::word);
            let hasher = hasher.vector(pose.position).rotation(pose.rotation);
            self.moves = hasher.vector(motion.surface_velocity).finish();
            part.stamp = self.moves;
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
