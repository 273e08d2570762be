//! One node's parts in the world.

use std::collections::BTreeMap;

use godot::classes::Engine;
use surefoot::{Part, Pose};

use super::physics_body::Shapes;
use super::*;
use crate::complaints::{Complaints, complain};

/// Metadata that gives a node's key, in place of its path.
const KEY: &str = "surefoot_key";

/// Metadata that gives the tag of a node's surface. An area is copied only if it has one, as a trigger.
pub const TAG: &str = "surefoot_tag";

/// Godot does not tell a move from a jump, such as a respawn. What seems faster than this has jumped, and sweeps nobody.
const JUMP: f32 = 200.0 * METRE;

/// Where a part comes from.
#[derive(Clone, Copy)]
pub struct Origin {
    pub node: InstanceId,
    pub slot: Slot,
    pub layers: u32,
}

pub struct Collider {
    node: Gd<Spatial>,
    /// The same node, if it is one.
    rigid: Option<Gd<RigidBody>>,
    source: Box<dyn Source>,
    key: u64,
    tag: u32,
    is_trigger: bool,
    /// Whether its moves sweep and carry. A static body's do not, as in Godot.
    sweeps: bool,
    pub is_moving: bool,
    transform: Transform,
    /// The transform before its last move, and the round of that move.
    last_move: (Transform, u64),
    /// Whether the parts may be elsewhere than at `transform`.
    is_astray: bool,
    /// A box around every piece that it has ever had, in its own axes.
    extent: Option<[Vector; 2]>,
    /// Where it is among the level's places.
    pub filed: Span,
    /// Whether it has moved or been edited since that was looked at.
    pub has_changed: bool,
    slots: BTreeMap<Slot, Vec<Placed>>,
    complaints: Complaints,
}

struct Placed {
    piece: Piece,
    /// With its scale, unless it is sheared.
    part: Option<(PartId, Option<Vector>)>,
}

impl Collider {
    pub fn new(node: Gd<Spatial>, round: u64) -> Self {
        let is = |class: fn(Gd<Spatial>) -> bool| class(node.clone());
        let (source, sweeps): (Box<dyn Source>, _) = match node.clone().try_cast() {
            Ok(body) => (
                Box::new(Shapes::new(body)),
                is(|node| node.try_cast::<StaticBody>().is_err())
                    || is(|node| node.try_cast::<AnimatableBody>().is_ok()),
            ),
            Err(node) => (
                scenery(node.clone()),
                node.get("use_kinematic_bodies").booleanize(),
            ),
        };
        let transform = node.get_global_transform();
        Self {
            key: key_of(&node),
            tag: tag_of(&node),
            is_trigger: node.is_class(AREA),
            rigid: node.clone().try_cast().ok(),
            node,
            source,
            sweeps,
            is_moving: sweeps,
            transform,
            last_move: (transform, round),
            is_astray: false,
            extent: None,
            filed: None,
            has_changed: false,
            slots: BTreeMap::new(),
            complaints: Complaints::default(),
        }
    }

    pub fn cost(&self) -> usize {
        self.source.cost()
    }

    pub fn parts(&self) -> impl Iterator<Item = PartId> {
        self.slots
            .values()
            .flatten()
            .filter_map(|placed| Some(placed.part?.0))
    }

    /// Those in these layers, unless it has been far from a ball all through its last move.
    pub fn parts_near(&self, mask: u32, ball: Option<Ball>) -> impl Iterator<Item = PartId> {
        let swept = self.ball_from(&self.last_move.0);
        let is_near = swept.zip(ball).is_none_or(|(a, b)| touch(a, b));
        let pieces = self.slots.values().flatten();
        pieces
            .filter(move |placed| is_near && placed.piece.layers & mask != 0)
            .filter_map(|placed| Some(placed.part?.0))
    }

    /// The pose that a part would have with the node at another place.
    pub fn pose_at(&self, part: PartId, place: Vector) -> Option<Pose<V>> {
        let mut pieces = self.slots.values().flatten();
        let placed = pieces.find(|placed| placed.part.is_some_and(|own| own.0 == part))?;
        let mut transform = self.transform;
        transform.origin = place;
        Some(decompose(&(transform * placed.piece.local))?.0)
    }

    /// Around its pieces, both where they are and with another transform.
    fn ball_from(&self, other: &Transform) -> Option<Ball> {
        let (centre, radius) = ball_around(self.extent?, &self.transform);
        if *other == self.transform || !self.sweeps {
            return Some((centre, radius));
        }
        let there = ball_around(self.extent?, other);
        Some((centre, radius.max(centre.distance_to(there.0) + there.1)))
    }

    /// Where it belongs among the level's places. What moves, or may gain pieces anywhere, is everywhere.
    pub fn span(&self) -> Span {
        let is_fixed = !self.is_moving && !self.source.is_grid();
        span_of(self.ball_from(&self.transform).filter(|_| is_fixed)?)
    }

    pub fn is_boundless(&self) -> bool {
        let mut pieces = self.slots.values().flatten();
        !self.is_trigger && pieces.any(|placed| placed.piece.is_boundless)
    }

    /// A box around each solid piece that has an end.
    pub fn bounds(&self) -> impl Iterator<Item = [Vector; 2]> {
        let pieces = self.slots.values().flatten().map(|placed| &placed.piece);
        pieces
            .filter(|piece| !piece.is_boundless && !self.is_trigger)
            .filter_map(|piece| piece.bounds(&self.transform))
    }

    /// Its transforms before and after this round.
    pub fn passage(&self, round: u64) -> [Transform; 2] {
        let has_moved = self.sweeps && self.last_move.1 == round;
        [
            if has_moved {
                self.last_move.0
            } else {
                self.transform
            },
            self.transform,
        ]
    }

    /// The velocity of its surface, beyond that of the node.
    pub fn belt(&self, slot: Slot) -> Vector {
        let first = self.slots.get(&slot).and_then(|pieces| pieces.first());
        first.map_or(Vector::ZERO, |placed| placed.piece.belt)
    }

    pub fn remove(self, parts: &mut Parts) {
        self.parts().for_each(|part| parts.remove(part));
    }

    pub fn lose_track(&mut self) {
        self.is_astray = self.is_moving;
    }

    /// Takes the parts to where the node is.
    pub fn follow(&mut self, parts: &mut Parts, roster: &Roster, round: u64) {
        // A node that is freed together with the tree is not announced.
        let Some(node) = Live::new(&self.node) else {
            return;
        };
        let transform = node.global_transform();
        if transform == self.transform && !self.is_astray {
            return;
        }
        let (before, stoppers) = (self.transform, self.stoppers(&transform, roster));
        self.last_move = (before, round);
        if !self.would_hit(&transform, &stoppers, &parts.world) {
            return self.go_to(transform, self.sweeps, parts);
        }
        self.go_to(transform, false, parts);
        if self.would_hit(&transform, &stoppers, &parts.world) {
            self.go_to(before, false, parts);
        }
    }

    /// The bodies that a rigid body bounces off, of those near its way. It sinks into them for a tick or two first.
    /// Its parts wait outside meanwhile: a body that gave way would not stop it, and a ball could shove it any distance.
    fn stoppers(&self, to: &Transform, roster: &Roster) -> Vec<Rc<RefCell<Walker>>> {
        let Some(rigid) = self
            .rigid
            .as_ref()
            .filter(|rigid| !rigid.is_freeze_enabled())
        else {
            return Vec::new();
        };
        let near = |(centre, radius)| roster.near(centre, radius, rigid.get_collision_mask(), None);
        self.ball_from(to).map(near).unwrap_or_default()
    }

    fn would_hit(&self, to: &Transform, walkers: &[Rc<RefCell<Walker>>], world: &World<V>) -> bool {
        let hits = |walker: &Walker, placed: &Placed| {
            let (pose, _) = decompose(&(*to * placed.piece.local))?;
            world
                .would_hit(placed.part?.0, pose, [&walker.character])
                .ok()?
        };
        let id = self.node.instance_id_unchecked();
        let mut walkers = walkers
            .iter()
            .map(|walker| walker.borrow())
            .filter(|walker| !walker.exceptions.contains(&id));
        walkers.any(|walker| {
            self.slots
                .values()
                .flatten()
                .any(|placed| hits(&walker, placed).is_some())
        })
    }

    pub fn teleport(&mut self, parts: &mut Parts) {
        self.last_move.0 = self.node.get_global_transform();
        self.go_to(self.last_move.0, false, parts);
    }

    fn go_to(&mut self, transform: Transform, sweeps: bool, parts: &mut Parts) {
        (self.transform, self.is_moving, self.is_astray) = (transform, true, false);
        self.has_changed = true;
        let mut result = Ok(());
        let mut slots = std::mem::take(&mut self.slots);
        for (&slot, pieces) in &mut slots {
            for (index, placed) in pieces.iter_mut().enumerate() {
                if !placed.move_to(&transform, sweeps, &mut parts.world) {
                    placed.part.take().inspect(|&(part, _)| parts.remove(part));
                    result = result.and(self.add(placed, slot, index, parts));
                }
            }
        }
        self.slots = slots;
        self.complaints.review(&self.node, result);
    }

    /// Reads its shapes: all, or at least those that a body can reach.
    pub fn poll(&mut self, parts: &mut Parts, meshes: &mut Meshes, near: Option<&Reaches>) {
        let is_far = |near: &Reaches| {
            let ball = self.ball_from(&self.last_move.0);
            ball.is_some_and(|ball| !near.touch(ball))
        };
        let is_skipped = !self.source.is_grid() && near.is_some_and(is_far);
        if is_skipped || !self.node.is_instance_valid() {
            return;
        }
        let mut edits = Vec::new();
        let mut result =
            match near.filter(|_| self.source.is_wide() && !is_flattened(&self.transform)) {
                Some(near) => {
                    self.source
                        .poll_near(&near.in_axes_of(&self.transform), meshes, &mut edits)
                }
                None => self.source.poll(meshes, &mut edits),
            };
        if edits.is_empty() && result.is_ok() {
            return;
        }
        self.has_changed = true;
        for Edit { slot, pieces } in edits {
            let old = self.slots.remove(&slot).into_iter().flatten();
            old.filter_map(|placed| placed.part)
                .for_each(|(part, _)| parts.remove(part));
            let mut pieces: Vec<_> = pieces
                .into_iter()
                .map(|piece| Placed { piece, part: None })
                .collect();
            for (index, placed) in pieces.iter_mut().enumerate() {
                if let Some([low, high]) = placed.piece.bounds(&Transform::IDENTITY) {
                    let [least, most] = self.extent.unwrap_or([low, high]);
                    self.extent = Some([least.coord_min(low), most.coord_max(high)]);
                }
                result = result.and(self.add(placed, slot, index, parts));
            }
            if !pieces.is_empty() {
                self.slots.insert(slot, pieces);
            }
        }
        self.complaints.review(&self.node, result);
    }

    fn add(&self, placed: &mut Placed, slot: Slot, index: usize, parts: &mut Parts) -> Result {
        let (piece, whole) = (&placed.piece, self.transform * placed.piece.local);
        if !whole.is_finite() {
            return Err("its transform is not finite".into());
        }
        if piece.layers == 0 || piece.mesh.is_empty() || is_flattened(&whole) {
            return Ok(());
        }
        let (mesh, pose, scale) = match decompose(&whole) {
            Some((pose, scale)) => (piece.mesh.clone(), pose, Some(scale)),
            None => (
                baked(&piece.mesh, &whole)?,
                Pose::at(sf(whole.origin)),
                None,
            ),
        };
        let mut key = piece_key(self.key, slot, index);
        while parts.world.find(key).is_some() {
            key = mix(key, [1]);
        }
        // Even a tag of 0 would count in the world's hash.
        let mesh = match self.tag {
            0 => mesh,
            tag => mesh.with_tag(tag),
        };
        let mut part = Part::new(mesh)
            .pose(pose)
            .scale(sf(scale.unwrap_or(Vector::ONE)))
            .layers(piece.layers)
            .key(key);
        if piece.belt != Vector::ZERO {
            part = part.surface_velocity(in_axes_of(pose, piece.belt));
        }
        if piece.one_way {
            part = part.one_way();
        }
        if self.is_trigger {
            part = part.trigger();
        }
        if self.is_moving {
            part = part.moving();
        }
        let part = parts.world.add(part)?;
        let (node, layers) = (self.node.instance_id(), piece.layers);
        parts.origins.insert(part, Origin { node, slot, layers });
        placed.part = Some((part, scale));
        Ok(())
    }
}

impl Placed {
    /// Gives whether a move was enough. For a new scale it is not.
    fn move_to(&self, node: &Transform, sweeps: bool, world: &mut World<V>) -> bool {
        let (Some((part, Some(old))), Some((pose, scale))) =
            (self.part, decompose(&(*node * self.piece.local)))
        else {
            return false;
        };
        if (scale / old - Vector::ONE).length() > ROUNDING {
            return false;
        }
        if self.piece.belt != Vector::ZERO {
            world
                .set_surface_velocity(part, in_axes_of(pose, self.piece.belt))
                .ok();
        }
        let Some(before) = world.pose(part) else {
            return false;
        };
        let ticks = Engine::singleton().get_physics_ticks_per_second() as f32;
        if sweeps && before.position().distance(pose.position()) * ticks < JUMP {
            before == pose || world.move_part(part, pose).is_ok()
        } else {
            world.teleport_part(part, pose).is_ok()
        }
    }
}

impl Parts {
    fn remove(&mut self, part: PartId) {
        self.origins.remove(&part);
        self.world.remove(part).ok();
    }
}

/// As at the end of an animation that shrinks a node away.
fn is_flattened(transform: &Transform) -> bool {
    axes().any(|axis| turn(transform, axis).length() < ROUNDING)
}

fn in_axes_of(pose: Pose<V>, vector: Vector) -> V {
    let back = Pose::at(-pose.position()).with_child(pose);
    sf(axes()
        .map(|axis| axis * gd(back.transform_point(sf(axis))).dot(vector))
        .sum())
}

/// The same on every machine that has the node at the same path.
fn key_of(node: &Gd<Spatial>) -> u64 {
    if node.has_meta(KEY) {
        match node.get_meta(KEY).try_to::<i64>() {
            Ok(key) => return key as u64,
            Err(_) => complain(node, &format!("its metadata {KEY} must be an int").into()),
        }
    }
    mix(0, node.get_path().to_string().bytes().map(i32::from))
}

fn tag_of(node: &Gd<Spatial>) -> u32 {
    if !node.has_meta(TAG) {
        return 0;
    }
    node.get_meta(TAG).try_to().unwrap_or_else(|_| {
        let fault = format!("its metadata {TAG} must be an int from 0 to {}", u32::MAX);
        complain(node, &fault.into());
        0
    })
}

fn piece_key(node: u64, slot: Slot, index: usize) -> u64 {
    match slot {
        Slot::Shape(0) => node,
        Slot::Shape(shape) => mix(node, [shape]),
        Slot::Cell(cell) => mix(node, cell.to_array().into_iter().chain([index as i32])),
    }
}

/// Each round is a bijection, whose multiplier is 2⁶⁴ over the golden ratio.
fn mix(seed: u64, words: impl IntoIterator<Item = i32>) -> u64 {
    words.into_iter().fold(seed, |key, word| {
        let product = (!key ^ u64::from(word as u32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        product ^ product >> 32
    })
}
