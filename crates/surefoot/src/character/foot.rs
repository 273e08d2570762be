//! Where an animated foot meets the ground.

use super::surroundings::Surroundings;
use crate::math::scalar::{max, min};
use crate::math::wide::Wide;
use crate::math::{Vec2, Vec3, Vector};
use crate::{Character, Hit, PartId, World};

/// Where a sole rests: see [`Character::place_foot`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Foot<V: Vector = Vec3> {
    /// How far above the character's position the middle of the sole rests, as a length; negative below it.
    pub lift: f32,
    /// The unit normal to tilt the foot to.
    pub normal: V,
    /// The part that bears it.
    pub part: PartId,
    /// That surface's tag, for the sound of a footstep; 0 if it has none.
    pub tag: u32,
}

/// A [`Foot`] in 2D.
pub type Foot2 = Foot<Vec2>;

impl<V: Vector> Character<V> {
    /// Where to put a foot on stairs and slopes. `heel` and `toe` are the ends of its sole as the animation has them:
    /// offsets from the character's position in the world's axes, whose parts along up are ignored.
    ///
    /// The sole lies along a slope, and across two stairs on the higher. `None` if it is off the ground or top-down, or if
    /// the foot is over a drop or in a wall: then leave it as it is animated. It casts six rays at most.
    #[doc(alias("foot IK", "foot_ik", "foot placement"))]
    pub fn place_foot(
        &self,
        world: &World<V>,
        heel: impl Into<V>,
        toe: impl Into<V>,
    ) -> Option<Foot<V>> {
        let ends = [heel.into(), toe.into()].map(V::to_vec3);
        if !(self.is_grounded() && ends[0].is_finite() && ends[1].is_finite()) {
            return None;
        }
        let found = Surroundings::of(self, world, 0.0).foot(ends)?;
        Some(Foot {
            lift: found.lift,
            normal: V::from_vec3(found.normal),
            part: found.part,
            tag: found.tag,
        })
    }
}

impl Surroundings<'_> {
    fn foot(&self, ends: [Vec3; 2]) -> Option<Foot> {
        let [heel, toe] = ends.map(|end| Wide::of(end).across(self.up.into()).narrow::<Vec3>());
        let middle = heel.lerp(toe, 0.5);
        let under = [middle, heel, toe].map(|offset| Some((offset, self.ground_under(offset)?)));
        // Lowered at one tilt, the sole comes to rest on one of the three points.
        let rest = |normal: Vec3| {
            let touches = under.iter().flatten().map(|(offset, (height, hit))| Foot {
                lift: height + (*offset - middle).dot(normal) / normal.dot(self.up),
                normal,
                part: hit.part,
                tag: hit.tag,
            });
            touches.reduce(|a, b| if b.lift > a.lift { b } else { a })
        };
        let tilts = under.iter().flatten().map(|(_, (_, hit))| hit.normal);
        let is_gentle = |normal: &Vec3| normal.dot(self.up) >= self.gentle;
        let rests = tilts.filter(is_gentle).filter_map(rest);
        let lowest = rests.reduce(|a, b| if b.lift < a.lift { b } else { a });
        lowest.or_else(|| rest(self.up))
    }

    /// The height above the feet of what a leg can reach at a level offset.
    fn ground_under(&self, offset: Vec3) -> Option<(f32, Hit)> {
        // A round foot on a slope or an edge is above the ground at its axis.
        let reach = self.step + max(offset.length(), self.radius) * self.gradient;
        let (hip, below) = (min(reach, self.height / 2.0), min(reach, self.height));
        if self.ray(self.axis(hip), offset, offset.length()).is_some() {
            return None;
        }
        let hit = self.ray(self.axis(hip) + offset, -self.up, hip + below)?;
        Some((hip - hit.distance, hit))
    }
}
