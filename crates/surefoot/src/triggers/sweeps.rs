//! The room that moving triggers have swept since the last update.

use std::ops::ControlFlow;

use crate::math::Vec3;
use crate::spatial::lanes::LANES;
use crate::spatial::{Aabb, Boxes, DynamicTree};
use crate::world::{Geometry, Placed, Pose};

#[derive(Clone, Debug, Default)]
pub(super) struct Sweeps {
    /// The slot and the earlier pose of each trigger that has moved. These are the tree's leaves.
    moved: Vec<(usize, Pose)>,
    tree: DynamicTree,
    spare: Vec<(u64, Pose)>,
}

impl Sweeps {
    /// Finds the triggers that have left their `poses`, and brings those up to date.
    pub fn update(&mut self, world: &Geometry, poses: &mut Vec<(u64, Pose)>) {
        let leaves = self.moved.len();
        self.moved.clear();
        self.spare.clear();
        let everywhere = Aabb::around(Vec3::ZERO, Vec3::splat(f32::MAX));
        leaves_in(&world.triggers, everywhere, |slot| {
            let Some(part) = world.in_slot(slot).filter(|part| part.moving) else {
                return;
            };
            self.spare.push((part.key, part.pose));
            let known = poses.binary_search_by_key(&part.key, |&(key, _)| key);
            let before = known.map_or(part.pose, |index| poses[index].1);
            // Of a trigger that teleports, only the last move is sure to be one.
            let teleports = before != part.pose && part.motion.teleported_at > 0;
            let before = if teleports { part.motion.from } else { before };
            if before != part.pose {
                let (leaf, bounds) = (self.moved.len(), swept(part, before));
                if leaf < leaves {
                    self.tree.update(leaf as u32, bounds);
                } else {
                    self.tree.insert(leaf as u32, bounds);
                }
                self.moved.push((slot, before));
            }
        });
        (self.moved.len()..leaves).for_each(|leaf| self.tree.remove(leaf as u32));
        self.spare.sort_unstable_by_key(|&(key, _)| key);
        std::mem::swap(poses, &mut self.spare);
    }

    /// Visits each trigger that is in `region` or has passed through it, with its earlier pose if
    /// it has moved. One that has moved may also be visited without.
    pub fn near(&self, world: &Geometry, region: Aabb, mut visit: impl FnMut(usize, Option<Pose>)) {
        leaves_in(&world.triggers, region, |slot| visit(slot, None));
        leaves_in(&self.tree, region, |leaf| {
            let (slot, before) = self.moved[leaf];
            visit(slot, Some(before));
        });
    }
}

/// A box around the part all the way from `before`.
fn swept(part: &Placed, before: Pose) -> Aabb {
    let (bounds, origin) = (part.loose_bounds(), part.pose.position);
    let [low, high] = [bounds.min - origin, bounds.max - origin];
    let [low, high] = if before.rotation == part.pose.rotation {
        [low, high]
    } else {
        let reach = Vec3::splat(low.abs().max(high.abs()).length());
        [-reach, reach]
    };
    let start = before.position;
    Aabb::of([start + low, start + high, origin + low, origin + high]).union(bounds)
}

fn leaves_in(tree: &DynamicTree, region: Aabb, mut visit: impl FnMut(usize)) {
    let overlapping = |boxes: &Boxes| {
        let bit = |lane| u8::from(boxes.get(lane).overlaps(&region)) << lane;
        (0..LANES).map(bit).sum()
    };
    if !tree.is_empty() {
        let _ = tree.tree.walk(overlapping, |leaf| {
            visit(leaf);
            ControlFlow::Continue(())
        });
    }
}
