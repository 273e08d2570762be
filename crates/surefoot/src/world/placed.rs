//! A part as the world holds it, and its pieces in the world's coordinates.

use super::PartId;
use super::part::Definition;
use std::ops::ControlFlow;
use std::sync::Arc;

use fearless_simd::Simd;

use super::mesh::{Tags, unit_normal};
use super::motion::{Motion, Passage};
use super::pose::{TRANSFORM_ROUNDING, Transform};
use super::{MAX_COORDINATE, MeshData, Pose, Triangles};
use crate::Error;
use crate::error::check_range;
use crate::hash::Hasher;
use crate::math::Vec3;
use crate::spatial::lanes::{self, LANES, Vectors, apart};
use crate::spatial::{Aabb, Boxes};

/// The sizes that a scale factor may have, so that its inverse is of use too.
const SCALES: std::ops::RangeInclusive<f32> = 1e-8..=1e8;

/// Whether a part carries, a piece's tag, and the part's key with its order reversed.
pub(crate) type Rank = (bool, u32, u64);

/// A part as the world holds it.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub id: PartId,
    pub key: u64,
    /// 0 while it is disabled, so that no filter admits it. Its own layers then wait in the other.
    pub layers: u32,
    pub parked_layers: Option<u32>,
    pub one_way: bool,
    pub moving: bool,
    pub trigger: bool,
    pub carrier: bool,
    pub flat: bool,
    pub mesh: Arc<MeshData>,
    pub tags: Tags,
    pub pose: Pose,
    pub scale: Vec3,
    pub transform: Transform,
    pub bounds: Aabb,
    pub motion: Motion,
    /// Its loose box all through its last move.
    pub swept: Aabb,
    /// If it is solid and moving, the world's [`moves`](super::Geometry::moves) after it last changed.
    pub stamp: u64,
    /// No coordinate that went into placing it is larger: the measure of its rounding.
    pub magnitude: f32,
    /// Its pose and surface velocity when it was added, if that was as a fixed part: a rollback may have to put it back.
    pub home: Option<(Pose, Vec3)>,
}

impl Placed {
    pub(super) fn new(definition: Definition, id: PartId, flat: bool) -> Result<Self, Error> {
        let Definition {
            mesh,
            tags,
            pose,
            scale,
            layers,
            one_way,
            moving,
            trigger,
            carrier,
            surface_velocity,
            key,
        } = definition;
        check_surface_velocity(surface_velocity)?;
        for factor in scale.abs().to_array() {
            check_range("the size of a part's scale", factor, SCALES)?;
        }
        let (transform, bounds) = place(&mesh, pose, scale)?;
        let home = (!moving).then_some((pose, surface_velocity));
        let mut part = Self {
            id,
            key: 0,
            layers,
            parked_layers: None,
            one_way,
            moving,
            trigger,
            carrier,
            flat,
            mesh,
            tags,
            pose,
            scale,
            transform,
            bounds,
            motion: Motion {
                from: pose,
                surface_velocity,
                ..Motion::default()
            },
            swept: bounds,
            stamp: 0,
            magnitude: magnitude(bounds, pose),
            home,
        };
        part.swept = part.loose_bounds();
        part.key = key.unwrap_or(part.hash());
        Ok(part)
    }

    /// The same part somewhere else.
    pub fn with_pose(&self, pose: Pose) -> Result<Self, Error> {
        let (transform, bounds) = place(&self.mesh, pose, self.scale)?;
        Ok(Self {
            pose,
            transform,
            bounds,
            magnitude: magnitude(bounds, pose),
            ..self.clone()
        })
    }

    /// The same part, come to `pose` by this motion.
    pub fn with_motion(&self, pose: Pose, motion: Motion) -> Result<Self, Error> {
        check_surface_velocity(motion.surface_velocity)?;
        let start = if motion.from == self.pose {
            self.loose_bounds()
        } else {
            self.with_pose(motion.from)?.loose_bounds()
        };
        let mut part = self.with_pose(pose)?;
        let (from, to) = (motion.from, pose);
        (part.motion, part.swept) = (
            motion,
            Passage { from, to }.swept(start, part.loose_bounds()),
        );
        Ok(part)
    }

    /// The same part, fixed where it is and with a surface that stays put.
    pub fn held_still(&self) -> Self {
        let motion = Motion {
            from: self.pose,
            ..Motion::default()
        };
        Self {
            moving: false,
            motion,
            swept: self.loose_bounds(),
            ..self.clone()
        }
    }

    /// The velocity of its surface, in the world's axes.
    pub fn surface_velocity(&self) -> Vec3 {
        if !self.is_belt() {
            return Vec3::ZERO;
        }
        self.pose.rotation.try_normalize().unwrap_or_default() * self.motion.surface_velocity
    }

    /// Whether its surface moves.
    #[inline]
    pub fn is_belt(&self) -> bool {
        self.motion.surface_velocity != Vec3::ZERO
    }

    /// Of surfaces that lie flush, the one of the highest rank is the ground.
    #[inline]
    pub fn rank(&self, piece: u32) -> Rank {
        (
            self.moving || self.is_belt(),
            self.tags.get(piece),
            !self.key,
        )
    }

    /// Of all that it is now. Default keys come from this and are in saved states, so it must never change for a part that could be made before.
    pub fn hash(&self) -> u64 {
        let flags = [self.one_way, self.moving, self.trigger, self.carrier];
        let flags = (0..)
            .zip(flags)
            .fold(0, |bits, (k, flag)| bits | u64::from(flag) << k);
        let content = Hasher::new()
            .word(self.key)
            .word(self.mesh.hash)
            .word(self.tags.hash);
        let content = content
            .word(flags << 32 | u64::from(self.layers))
            .vector(self.scale);
        let content = if self.is_belt() {
            content.vector(self.motion.surface_velocity)
        } else {
            content
        };
        content
            .vector(self.pose.position)
            .rotation(self.pose.rotation)
            .finish()
    }

    pub fn is_enabled(&self) -> bool {
        self.parked_layers.is_none()
    }

    /// A hash of all in it that never changes.
    pub fn identity(&self) -> u64 {
        let flags = [
            self.one_way,
            self.trigger,
            self.carrier,
            self.home.is_some(),
        ];
        let layers = u64::from(self.parked_layers.unwrap_or(self.layers));
        let flags = flags
            .iter()
            .fold(layers, |bits, &on| bits << 1 | u64::from(on));
        let (pose, surface_velocity) = self.home.unwrap_or_default();
        let words = [self.key, self.mesh.hash, self.tags.hash, flags];
        [self.scale, pose.position, surface_velocity]
            .into_iter()
            .fold(
                words.into_iter().fold(Hasher::new(), Hasher::word),
                Hasher::vector,
            )
            .rotation(pose.rotation)
            .finish()
    }

    /// 1 if the part is closed and the normals of its placed triangles point out, -1 if in, else 0.
    pub fn outward(&self) -> f32 {
        self.mesh.outward * (self.scale.x * self.scale.y * self.scale.z).signum()
    }

    /// Its box, with room for the rounding of any query.
    pub fn loose_bounds(&self) -> Aabb {
        self.bounds.grown(TRANSFORM_ROUNDING * self.magnitude)
    }

    /// The corners and the normal of one piece, in the world's coordinates.
    #[inline]
    pub fn piece(&self, index: u32) -> Option<([Vec3; 3], Vec3)> {
        let place = *self.mesh.places.get(index as usize)? as usize;
        let (packet, lane) = (self.mesh.packets.get(place / LANES)?, place % LANES);
        if self.transform.is_identity {
            return Some((packet.get(lane), lanes::get_lane(&packet.normals, lane)));
        }
        let corners = packet
            .get(lane)
            .map(|corner| self.transform.to_world(corner));
        Some((corners, unit_normal(corners, self.flat)))
    }

    /// All pieces in the world's coordinates, in the order in which they were given.
    pub fn placed_pieces(&self) -> Vec<[Vec3; 3]> {
        (0..self.mesh.len as u32)
            .filter_map(|index| Some(self.piece(index)?.0))
            .collect()
    }

    /// Visits the pieces whose boxes overlap `region`, in the world's coordinates and in a fixed
    /// order: a packet, its boxes, and a bit for each of its lanes that counts.
    #[inline(always)]
    pub fn pieces_in<S: Simd>(
        &self,
        simd: S,
        region: &Aabb,
        mut visit: impl FnMut(&Triangles, &Boxes, u8) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.mesh.tree.walk(
            #[inline(always)]
            |boxes| {
                if self.transform.is_identity {
                    boxes.overlapping(simd, region)
                } else {
                    self.placed_overlapping(simd, boxes, region)
                }
            },
            #[inline(always)]
            |leaf| {
                let mut moved;
                let mut packet = &self.mesh.packets[leaf];
                let (boxes, picked);
                if self.transform.is_identity {
                    boxes = boxes_of(simd, packet);
                    picked = boxes.overlapping(simd, region);
                } else {
                    moved = self.corners_to_world(simd, packet);
                    boxes = boxes_of(simd, &moved);
                    picked = boxes.overlapping(simd, region);
                    for lane in lanes::set_lanes(picked) {
                        let normal = unit_normal(moved.get(lane), self.flat);
                        lanes::set_lane(&mut moved.normals, lane, normal);
                    }
                    packet = &moved;
                }
                if picked == 0 {
                    ControlFlow::Continue(())
                } else {
                    visit(packet, &boxes, picked)
                }
            },
        )
    }

    /// A bit for each of the mesh's boxes whose box in the world overlaps `region`. Taking the
    /// region into the mesh's axes instead would pass over pieces whose boxes it does overlap.
    #[inline]
    fn placed_overlapping<S: Simd>(&self, simd: S, boxes: &Boxes, region: &Aabb) -> u8 {
        apart!(simd, {
            let (low, high) = (
                Vectors::load(simd, &boxes.min),
                Vectors::load(simd, &boxes.max),
            );
            let ([x, y, z], one_half) = (self.transform.columns, lanes::splat(simd, 0.5));
            let centre = ((low + high) * one_half).combine(simd, [x, y, z])
                + Vectors::splat(simd, self.transform.position);
            let half = ((high - low) * one_half).combine(simd, [x.abs(), y.abs(), z.abs()]);
            let region = region.grown(TRANSFORM_ROUNDING * self.magnitude);
            let (min, max) = (
                Vectors::splat(simd, region.min),
                Vectors::splat(simd, region.max),
            );
            lanes::bits((centre - half).all_le(max) & min.all_le(centre + half))
        })
    }

    /// Shows a packet with its corners in the world. Its normals are not.
    #[inline(always)]
    pub fn with_packet<S: Simd, R>(
        &self,
        simd: S,
        leaf: usize,
        show: impl FnOnce(&Triangles) -> R,
    ) -> R {
        let moved;
        let mut packet = &self.mesh.packets[leaf];
        if !self.transform.is_identity {
            moved = self.corners_to_world(simd, packet);
            packet = &moved;
        }
        show(packet)
    }

    /// [`Transform::to_world`] on every corner. The normals are left as they were.
    #[inline]
    pub fn corners_to_world<S: Simd>(&self, simd: S, packet: &Triangles) -> Triangles {
        apart!(simd, {
            let position = Vectors::splat(simd, self.transform.position);
            let mut moved = *packet;
            for rows in &mut moved.corners {
                *rows = (Vectors::load(simd, rows).combine(simd, self.transform.columns)
                    + position)
                    .to_rows();
            }
            moved
        })
    }
}

#[inline(always)]
pub(crate) fn boxes_of<S: Simd>(simd: S, packet: &Triangles) -> Boxes {
    let [a, b, c] = &packet.corners;
    let (a, b, c) = (
        Vectors::load(simd, a),
        Vectors::load(simd, b),
        Vectors::load(simd, c),
    );
    Boxes {
        min: a.min(b).min(c).to_rows(),
        max: a.max(b).max(c).to_rows(),
    }
}

fn check_surface_velocity(velocity: Vec3) -> Result<(), Error> {
    let name = "each coordinate of a part's surface velocity";
    let check = |speed| check_range(name, speed, -MAX_COORDINATE..=MAX_COORDINATE);
    velocity.to_array().into_iter().try_for_each(check)
}

fn magnitude(bounds: Aabb, pose: Pose) -> f32 {
    bounds.min.abs().max(bounds.max.abs()).max_abs() + pose.position.max_abs()
}

fn place(mesh: &MeshData, pose: Pose, scale: Vec3) -> Result<(Transform, Aabb), Error> {
    for coordinate in pose.position.to_array() {
        check_range(
            "each coordinate of a part's position",
            coordinate,
            -MAX_COORDINATE..=MAX_COORDINATE,
        )?;
    }
    if pose.rotation.try_normalize().is_none() {
        return Err(Error::invalid(format!(
            "a part's rotation must be finite and not zero, but is {:?}",
            pose.rotation
        )));
    }
    let transform = Transform::new(pose, scale);
    let own = if mesh.len == 0 {
        Aabb::of([Vec3::ZERO])
    } else {
        mesh.bounds
    };
    let bounds = if transform.is_identity {
        own
    } else {
        transform.bounds_to_world(own)
    };
    let reach = bounds.min.abs().max(bounds.max.abs()).max_abs();
    check_range(
        "the largest coordinate of a placed part",
        reach,
        0.0..=MAX_COORDINATE,
    )?;
    Ok((transform, bounds))
}
