//! What happened in a step.

use std::any::Any;

use super::Character;
use crate::math::{Vec2, Vec3, Vector};
use crate::world::PartId;

/// What happened in one step. Speeds are in lengths per second.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Report<V: Vector = Vec3> {
    /// What is under it at the end of the step.
    pub ground: Ground<V>,
    /// How it really moved, without being carried or pushed by a part, rise and fall included.
    /// To blend a walk, take its [level part](Self::level_velocity).
    pub velocity: V,
    /// The velocity that it has from a platform or a belt: the one that it rides, or the one that it left.
    /// When up changes in mid-air, what is then sideways of its fall counts as this too.
    pub carried: V,
    /// The speed at which it came down on its new ground, 0 or more, if it landed in this step.
    pub landed: Option<f32>,
    /// How far its platform turned it about up, in degrees by the right-hand rule: its new facing is
    /// `Quat::from_axis_angle(up, spin) * facing`. Always 0 in 2D, where nothing turns about up.
    pub spin: f32,
    /// The height gained on steps and edges, negative going down, beyond what slopes account for.
    /// A camera that takes this off its own height, and eases back, is smooth on stairs.
    pub climbed: f32,
    /// The normal of the last wall that stopped or turned it, for wall jumps.
    pub wall: Option<V>,
    /// Whether a ceiling ended its rise.
    pub hit_ceiling: bool,
    /// The moving part that squeezes it with no way out. It stays outside the fixed level.
    pub crushed: Option<PartId>,
    /// The closed part that it is wholly inside, and cannot walk out of: a solid that it was put
    /// down in, or a room made of one closed mesh.
    pub enclosed: Option<PartId>,
}

/// A [`Report`] in 2D.
pub type Report2 = Report<Vec2>;

/// What is under a character.
#[doc(alias("ground state", "floor"))]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Ground<V: Vector = Vec3> {
    /// It stands on ground within its slope limit, or on the edge of a step.
    Walkable(Contact<V>),
    /// It is held up between steep faces, or by another character. It can jump.
    Wedged(Contact<V>),
    /// It slides down a face that is too steep.
    Steep(Contact<V>),
    /// Nothing holds it up. A free or top-down move always ends so.
    #[default]
    Air,
}

/// A [`Ground`] in 2D.
pub type Ground2 = Ground<Vec2>;

/// A place where a character touches something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact<V: Vector = Vec3> {
    /// The point touched.
    pub point: V,
    /// The surface's unit normal, toward the character. On the edge of a step it is that of the tread.
    pub normal: V,
    /// The part touched; `None` for another character.
    pub part: Option<PartId>,
    /// The surface's tag; 0 if it has none.
    pub tag: u32,
}

/// A [`Contact`] in 2D.
pub type Contact2 = Contact<Vec2>;

/// Something that a character ran into, or landed on.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Bump<V: Vector = Vec3> {
    /// Where, and with what.
    pub contact: Contact<V>,
    /// How hard: the speed at which it wanted to go into the surface, 0 or more.
    pub speed: f32,
    /// The index in the crowd of the character that it ran into, if it was one.
    pub character: Option<usize>,
}

/// A [`Bump`] in 2D.
pub type Bump2 = Bump<Vec2>;

impl<V: Vector> Report<V> {
    /// The [`velocity`](Self::velocity) without its part along this character's up: what to blend a walk cycle by,
    /// which would otherwise run fast on slopes and jerk on stairs. For a top-down body it is the whole velocity.
    #[doc(alias("horizontal_velocity", "planar_velocity", "ground_speed"))]
    pub fn level_velocity(&self, character: &Character<V>) -> V {
        if character.config().top_down {
            return self.velocity;
        }
        V::from_vec3(self.velocity.to_vec3().slide(character.up().to_vec3()))
    }
}

impl<V: Vector> Ground<V> {
    /// Whether it is held up and may jump: walkable or wedged.
    pub fn is_grounded(&self) -> bool {
        matches!(self, Self::Walkable(_) | Self::Wedged(_))
    }

    /// Where it touches, unless it is in the air.
    pub fn contact(&self) -> Option<Contact<V>> {
        match *self {
            Self::Walkable(contact) | Self::Wedged(contact) | Self::Steep(contact) => Some(contact),
            Self::Air => None,
        }
    }
}

impl Contact {
    #[inline]
    fn cast<V: Vector>(self) -> Contact<V> {
        Contact {
            point: V::from_vec3(self.point),
            normal: V::from_vec3(self.normal),
            part: self.part,
            tag: self.tag,
        }
    }
}

impl Bump {
    pub(super) fn cast<V: Vector>(self) -> Bump<V> {
        Bump {
            contact: self.contact.cast(),
            speed: self.speed,
            character: self.character,
        }
    }
}

impl<V: Vector> Report<V> {
    /// Has it written in 3D. Copying it would add a tenth to a planar move, so where it can be it is written in place.
    #[inline(always)]
    pub(super) fn write_lifted(&mut self, write: impl FnOnce(&mut Report)) {
        if let Some(report) = (self as &mut dyn Any).downcast_mut() {
            return write(report);
        }
        let mut lifted = Report::default();
        write(&mut lifted);
        *self = lifted.cast();
    }
}

impl Report {
    #[inline]
    pub(super) fn cast<V: Vector>(self) -> Report<V> {
        Report {
            ground: match self.ground {
                Ground::Walkable(contact) => Ground::Walkable(contact.cast()),
                Ground::Wedged(contact) => Ground::Wedged(contact.cast()),
                Ground::Steep(contact) => Ground::Steep(contact.cast()),
                Ground::Air => Ground::Air,
            },
            velocity: V::from_vec3(self.velocity),
            carried: V::from_vec3(self.carried),
            landed: self.landed,
            spin: self.spin,
            climbed: self.climbed,
            wall: self.wall.map(V::from_vec3),
            hit_ceiling: self.hit_ceiling,
            crushed: self.crushed,
            enclosed: self.enclosed,
        }
    }
}
