//! Finding a ledge that a body can pull itself on to.

use super::surroundings::Surroundings;
use crate::math::scalar::{clamp, max};
use crate::math::wide::Wide;
use crate::math::{Vec2, Vec3, Vector};
use crate::{Character, Hit, MAX_COORDINATE, PartId, World};

/// How far past the body's front the top is looked for, in radii and in order: where it stands
/// firmly, on a fence or a sill, and beyond a bevel.
const INSETS: [f32; 3] = [1.0, 0.25, 2.0];
/// No more surfaces above each other are tried.
const MOST_LAYERS: u32 = 8;
/// If the straight way is barred, it may lean out or lift its feet by this many radii: round a cornice, or over a rim.
const LEEWAY: f32 = 0.5;

/// A ledge that a character can pull itself on to: see [`Character::find_mantle`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mantle<V: Vector = Vec3> {
    /// Where its feet would end, just above the top.
    pub landing: V,
    /// From its feet up to the top, as a length.
    pub height: f32,
    /// The top's unit normal.
    pub normal: V,
    /// The part that the top belongs to.
    pub part: PartId,
    /// The top's tag; 0 if it has none.
    pub tag: u32,
}

/// A [`Mantle`] in 2D.
pub type Mantle2 = Mantle<Vec2>;

impl<V: Vector> Character<V> {
    /// The lowest ledge right in front of it that is higher than a step, at most `highest` (a length) above its feet,
    /// walkable, and has room for its whole way up and over. Only the level part of `direction` counts.
    ///
    /// A [motor](crate::MotorConfig::mantle_height()) mantles by itself. Ask this to show a prompt, or to mantle by root motion.
    #[doc(alias("ledge grab", "vault", "climb up"))]
    pub fn find_mantle(
        &self,
        world: &World<V>,
        direction: impl Into<V>,
        highest: f32,
    ) -> Option<Mantle<V>> {
        let around = Surroundings::of(self, world, 0.0);
        let way = Wide::of(direction.into()).unit_across(around.up.into());
        let way = way.filter(|_| !self.config().top_down)?.narrow();
        let found = around.mantle(way, around.step, clamp(highest, 0.0, MAX_COORDINATE))?;
        Some(Mantle {
            landing: V::from_vec3(found.landing),
            height: found.height,
            normal: V::from_vec3(found.normal),
            part: found.part,
            tag: found.tag,
        })
    }
}

impl Surroundings<'_> {
    /// `way` is level and of length 1.
    pub fn mantle(&self, way: Vec3, lowest: f32, highest: f32) -> Option<Mantle> {
        INSETS.into_iter().find_map(|inset| {
            let ahead = self.shifted(way * ((1.0 + inset) * self.radius));
            // Going up inside the wall meets a window's sill before its lintel and its roof.
            let mut height = lowest;
            for _ in 0..MOST_LAYERS {
                let top = self.ray(ahead.axis(height), self.up, highest + self.skin - height)?;
                height += top.distance;
                if let Some(found) = self.mantle_on(&top, height, way, &ahead) {
                    return Some(found);
                }
                height += self.skin;
            }
            None
        })
    }

    /// `ahead` is the body moved level to under `top`, which has been met from below.
    fn mantle_on(&self, top: &Hit, height: f32, way: Vec3, ahead: &Self) -> Option<Mantle> {
        let normal = Vec3::ZERO - top.normal;
        let flatness = Some(normal.dot(self.up)).filter(|&up| up >= self.gentle)?;
        let rise = max((self.skin - ahead.gap(top.point, normal)) / flatness, 0.0);
        let leeway = LEEWAY * self.radius;
        let tries = [(0.0, 0.0), (0.0, leeway), (leeway, 0.0), (leeway, leeway)];
        tries.into_iter().find_map(|(back, lift)| {
            let (start, landing) = (self.feet - way * back, ahead.axis(rise + lift));
            let path = [start, start + self.up * (rise + lift), landing];
            self.can_pass(path).then_some(Mantle {
                landing,
                height,
                normal,
                part: top.part,
                tag: top.tag,
            })
        })
    }
}
