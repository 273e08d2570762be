//! A static, animatable, rigid or character body, as a source.

use super::*;
use crate::watch::Edition;

pub struct Shapes {
    node: Gd<PhysicsBody>,
    /// The same node, if it can have a surface velocity.
    belt: Option<Gd<StaticBody>>,
    /// By the shapes' indices in the body.
    seen: Vec<Option<Seen>>,
}

#[derive(Clone, Copy, PartialEq)]
struct Seen {
    shape: Edition,
    local: Transform,
    layers: u32,
    one_way: bool,
    belt: Vector,
}

impl Shapes {
    pub fn new(node: Gd<PhysicsBody>) -> Self {
        Self {
            belt: node.clone().try_cast().ok(),
            node,
            seen: Vec::new(),
        }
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
        let node = &mut self.node;
        let layers = layers_of(node);
        let belt = self
            .belt
            .as_ref()
            .map_or(Vector::ZERO, |body| body.get_constant_linear_velocity());
        let (mut count, mut result) = (0, Ok(()));
        for &owner in node.get_shape_owners().as_slice() {
            let owner = owner as u32;
            let layers = if node.is_shape_owner_disabled(owner) {
                0
            } else {
                layers
            };
            let (local, one_way) = (
                node.shape_owner_get_transform(owner),
                is_one_way(node, owner),
            );
            for k in 0..node.shape_owner_get_shape_count(owner) {
                let Some(shape) = node.shape_owner_get_shape(owner, k) else {
                    continue;
                };
                let index = node.shape_owner_get_shape_index(owner, k);
                let now = Some(Seen {
                    shape: meshes.watch.edition(&shape),
                    local,
                    layers,
                    one_way,
                    belt,
                });
                count += 1;
                self.seen
                    .resize(self.seen.len().max(index as usize + 1), None);
                if std::mem::replace(&mut self.seen[index as usize], now) != now {
                    let piece =
                        Piece::of(&shape, local, layers, one_way, meshes).unwrap_or_else(|fault| {
                            result = Err(fault);
                            None
                        });
                    edits.push(Edit::shape(
                        index,
                        piece
                            .map(|piece| Piece { belt, ..piece })
                            .into_iter()
                            .collect(),
                    ));
                }
            }
        }
        edits.extend((count..self.seen.len()).map(|index| Edit::shape(index as i32, Vec::new())));
        self.seen.truncate(count);
        result
    }

    fn cost(&self) -> usize {
        self.seen.len().max(1)
    }
}
