//! All that a character carries from one step to the next.

use std::marker::PhantomData;

use crate::hash::Hasher;
use crate::math::{Vec2, Vec3, Vector};
use crate::world::Pose;

/// All that a character carries from one step to the next: copy it to save, and
/// [`restore`](super::Character::restore) it to roll back. It holds no handles, so it can go to another machine.
#[derive(Clone, Copy, Debug)]
pub struct CharacterState<V: Vector = Vec3> {
    pub(crate) inner: State,
    pub(crate) dimension: PhantomData<V>,
}

/// A [`CharacterState`] in 2D.
pub type CharacterState2 = CharacterState<Vec2>;

/// Compares what [`hash`](Self::hash) covers.
impl<V: Vector> PartialEq for CharacterState<V> {
    fn eq(&self, other: &Self) -> bool {
        self.inner.is_like(&other.inner)
    }
}

impl<V: Vector> CharacterState<V> {
    /// Where the feet are.
    pub fn position(&self) -> V {
        V::from_vec3(self.inner.position())
    }

    /// A hash that is the same on every machine, to compare runs by.
    pub fn hash(&self) -> u64 {
        self.inner.hash()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Stance {
    Air,
    Steep,
    Wedged,
    Walkable,
    /// Put here by the caller, and not stepped since.
    #[default]
    Placed,
}

/// The plane from which the height of the next step is measured, around the feet and with y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct GroundPlane {
    pub height: f32,
    /// The rise per unit along x and along z; y is 0.
    pub slope: Vec3,
}

impl GroundPlane {
    #[inline]
    pub fn through(point: Vec3, normal: Vec3) -> Self {
        let slope = slope_of(normal);
        Self {
            height: point.y - slope.dot(point),
            slope,
        }
    }

    #[inline]
    pub fn height_at(&self, point: Vec3) -> f32 {
        self.height + self.slope.dot(point)
    }

    /// The same plane around another origin.
    #[inline]
    pub fn around(self, origin: Vec3) -> Self {
        Self {
            height: self.height_at(origin) - origin.y,
            ..self
        }
    }
}

/// The part of a vector that is across up.
#[inline]
pub(super) fn level(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

/// The rise per unit along x and z of a plane whose normal points up.
#[inline]
pub(super) fn slope_of(normal: Vec3) -> Vec3 {
    Vec3::new(normal.x, 0.0, normal.z) * (-1.0 / normal.y)
}

#[inline(always)]
pub(super) fn narrow([x, y, z]: [f64; 3]) -> Vec3 {
    Vec3::new(x as f32, y as f32, z as f32)
}

/// From a point of the world to the feet.
#[inline(always)]
pub(super) fn beyond(origin: Vec3, [x, y, z]: [f64; 3]) -> Vec3 {
    narrow([
        x - f64::from(origin.x),
        y - f64::from(origin.y),
        z - f64::from(origin.z),
    ])
}

#[inline(always)]
pub(super) fn shifted([x, y, z]: [f64; 3], by: Vec3) -> [f64; 3] {
    [
        x + f64::from(by.x),
        y + f64::from(by.y),
        z + f64::from(by.z),
    ]
}

/// What the body last touched below it. Vectors are around the feet, with y up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Support {
    pub point: Vec3,
    pub normal: Vec3,
    pub base: GroundPlane,
    pub tag: u32,
    pub one_way: bool,
    /// The part's key; `None` on another character.
    pub part: Option<u64>,
    /// The piece of that part, if the body stands on its face.
    pub face: Option<u32>,
    /// Whether the body is on the edge of a step, and not on a face or a seam between two.
    pub on_step: bool,
}

/// The one piece that turned the last move on the ground aside.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct WallContact {
    pub part: u64,
    pub piece: u32,
    /// Toward the body, with y up.
    pub normal: Vec3,
}

/// A part that carries the body, and the pose that it had at the body's last step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ride {
    pub key: u64,
    pub pose: Pose,
}

/// A part that squeezes the body with no way out.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Crush {
    pub key: u64,
    /// The way that it pushed, in the world's axes.
    pub normal: Vec3,
}

/// Parts are named by their keys.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct State {
    pub feet: [f64; 3],
    pub up: Vec3,
    pub height: f32,
    pub wanted_height: f32,
    /// Its own speed along up while in the air, on top of the inherited velocity.
    pub rise: f32,
    /// The velocity of the platform that it rides, or that it left; in the world's axes.
    pub inherited: Vec3,
    pub stance: Stance,
    pub support: Support,
    pub wall: Option<WallContact>,
    pub ride: Option<Ride>,
    /// The world's clock at its last step; `None` if it has just been put down.
    pub clock: Option<u64>,
    /// The last move that something turned aside, and the direction wanted then.
    pub last_slide: Vec3,
    pub last_heading: Vec3,
    /// How much further the ledge guard lets it fall, after it has walked off a ledge.
    pub fall_left: Option<f32>,
    /// The overlap that depenetration had to leave.
    pub squeeze: f32,
    pub crush: Option<Crush>,
    pub enclosure: Option<u64>,
}

impl State {
    #[inline]
    pub fn position(&self) -> Vec3 {
        narrow(self.feet)
    }

    #[inline]
    pub fn is_grounded(&self) -> bool {
        matches!(self.stance, Stance::Walkable | Stance::Wedged)
    }

    /// Whether it is held up, and not by a part: most likely by another body.
    #[inline]
    pub fn is_perched(&self) -> bool {
        self.is_grounded() && self.support.part.is_none()
    }

    /// Whether all is equal but the clock, which differs between peers that have moved other far-away parts.
    pub fn is_like(&self, other: &Self) -> bool {
        Self {
            clock: other.clock,
            ..*self
        } == *other
    }

    /// Leaves out the clock, as [`is_like`](Self::is_like) does.
    fn hash(&self) -> u64 {
        let Support {
            point,
            normal,
            base,
            tag,
            one_way,
            part,
            face,
            on_step,
        } = self.support;
        let (wall, ride) = (self.wall.unwrap_or_default(), self.ride.unwrap_or_default());
        let pieces = u64::from(face.map_or(0, |face| !face)) << 32 | u64::from(wall.piece);
        let flags = (self.stance as u64) << 2 | u64::from(on_step) << 1 | u64::from(one_way);
        let flags = u64::from(tag) << 32 | flags;
        let [x, y, z] = self.feet.map(f64::to_bits);
        let [part, enclosure, crusher] = [part, self.enclosure, self.crush.map(|crush| crush.key)]
            .map(|key| key.map_or(0, |key| !key));
        let vectors = [
            self.up,
            self.inherited,
            point,
            normal,
            base.slope,
            ride.pose.position,
            self.last_slide,
            self.last_heading,
            wall.normal,
            self.crush.unwrap_or_default().normal,
        ];
        let hasher = [
            x, y, z, flags, part, enclosure, crusher, wall.part, ride.key, pieces,
        ]
        .into_iter()
        .fold(Hasher::new(), Hasher::word);
        let hasher = vectors
            .into_iter()
            .fold(hasher, Hasher::vector)
            .rotation(ride.pose.rotation);
        hasher
            .pair(self.height, self.wanted_height)
            .pair(self.rise, self.squeeze)
            .pair(base.height, self.fall_left.unwrap_or(-1.0))
            .finish()
    }
}
