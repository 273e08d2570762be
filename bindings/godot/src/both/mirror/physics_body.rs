//! A static, animatable, rigid or character body, or an area, as a source.

use super::*;
use crate::watch::Edition;

/// Of a body with more shapes, only those that a character can reach are read at every tick.
const FEW: usize = 16;

pub struct Shapes {
    node: Gd<CollisionObject>,
    /// The same node, unless it is an area.
    body: Option<Gd<PhysicsBody>>,
    /// The same node, if it can have a surface velocity.
    belt: Option<Gd<StaticBody>>,
    /// A ragdoll's bone at rest is in no layer, whatever its property says.
    is_bone: bool,
    owners: PackedInt32Array,
    /// By the shapes' indices in the body, each with a ball around its piece in the body's axes.
    seen: Vec<Option<(Seen, Option<Ball>)>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Seen {
    /// Its owner, its place among that one's shapes, and its index in the body.
    address: (u32, i32, i32),
    shape: Edition,
    local: Transform,
    layers: u32,
    one_way: bool,
    belt: Vector,
}

impl Shapes {
    pub fn new(node: Gd<CollisionObject>) -> Self {
        Self {
            body: node.clone().try_cast().ok(),
            belt: node.clone().try_cast().ok(),
            is_bone: node.get_class().begins_with("PhysicalBone"),
            node,
            owners: PackedInt32Array::new(),
            seen: Vec::new(),
        }
    }

    /// The layers and the belt's velocity, which all its shapes share.
    fn surface(&self) -> (u32, Vector) {
        // An area that only looks for bodies is often in no layer.
        let mut layers = self.body.as_deref().map_or(u32::MAX, layers_of);
        if self.is_bone {
            layers &= PhysicsServer::singleton().body_get_collision_layer(self.node.get_rid());
        }
        let belt = self.belt.as_ref();
        (
            layers,
            belt.map_or(Vector::ZERO, |body| body.get_constant_linear_velocity()),
        )
    }

    fn read(
        &self,
        owner: u32,
        k: i32,
        (layers, belt): (u32, Vector),
        watch: &Watch,
    ) -> Option<(Gd<Shape>, Seen)> {
        let node = &self.node;
        let shape = node.shape_owner_get_shape(owner, k)?;
        let seen = Seen {
            address: (owner, k, node.shape_owner_get_shape_index(owner, k)),
            shape: watch.edition(&shape),
            local: node.shape_owner_get_transform(owner),
            layers: if node.is_shape_owner_disabled(owner) {
                0
            } else {
                layers
            },
            one_way: is_one_way(node, owner),
            belt,
        };
        Some((shape, seen))
    }
}

/// None while its `process_mode` has taken it out of the physics.
pub fn layers_of(body: &PhysicsBody) -> u32 {
    let is_removed = !body.can_process()
        && !PhysicsServer::singleton()
            .body_get_space(body.get_rid())
            .is_valid();
    if is_removed {
        0
    } else {
        body.get_collision_layer()
    }
}

impl Source for Shapes {
    fn poll(&mut self, meshes: &mut Meshes, edits: &mut Vec<Edit>) -> Result {
        let (surface, owners) = (self.surface(), self.node.get_shape_owners());
        let (mut count, mut result) = (0, Ok(()));
        for owner in owners.as_slice().iter().map(|&owner| owner as u32) {
            for k in 0..self.node.shape_owner_get_shape_count(owner) {
                let Some((shape, now)) = self.read(owner, k, surface, &meshes.watch) else {
                    continue;
                };
                let index = now.address.2;
                count += 1;
                self.seen
                    .resize(self.seen.len().max(index as usize + 1), None);
                if self.seen[index as usize].is_some_and(|seen| seen.0 == now) {
                    continue;
                }
                let piece = Piece::of(&shape, now.local, now.layers, now.one_way, meshes);
                let piece = piece.unwrap_or_else(|fault| {
                    result = Err(fault);
                    None
                });
                let bounds = piece.as_ref().and_then(|piece| piece.mesh.bounds());
                let ball = bounds.map(|bounds| ball_around(bounds.map(gd), &now.local));
                self.seen[index as usize] = Some((now, ball));
                let piece = piece.map(|piece| Piece {
                    belt: now.belt,
                    ..piece
                });
                edits.push(Edit::shape(index, piece.into_iter().collect()));
            }
        }
        edits.extend((count..self.seen.len()).map(|index| Edit::shape(index as i32, Vec::new())));
        self.seen.truncate(count);
        self.owners = owners;
        result
    }

    /// One change can shift the indices of all its shapes, so then all are read.
    fn poll_near(&mut self, balls: &[Ball], meshes: &mut Meshes, edits: &mut Vec<Edit>) -> Result {
        let count = PhysicsServer::singleton().body_get_shape_count(self.node.get_rid());
        let owners = self.node.get_shape_owners();
        let surface = self.surface();
        let holds = |&(seen, ball): &(Seen, Option<Ball>)| {
            let (owner, k, _) = seen.address;
            ball.is_some_and(|ball| !balls.iter().any(|&near| touch(ball, near)))
                || k < self.node.shape_owner_get_shape_count(owner)
                    && self
                        .read(owner, k, surface, &meshes.watch)
                        .is_some_and(|now| now.1 == seen)
        };
        if count as usize == self.seen.len()
            && owners.as_slice() == self.owners.as_slice()
            && self.seen.iter().flatten().all(holds)
        {
            return Ok(());
        }
        self.poll(meshes, edits)
    }

    fn is_wide(&self) -> bool {
        self.seen.len() > FEW && self.body.is_some()
    }

    fn cost(&self) -> usize {
        self.seen.len().max(1)
    }
}
