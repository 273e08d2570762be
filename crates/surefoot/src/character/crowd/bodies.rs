//! Rays and overlaps that hit the solid characters of a crowd.

use super::Crowd;
use super::index::Solids;
use crate::character::figure::Figure;
use crate::math::scalar::{max, min};
use crate::math::wide::Wide;
use crate::math::{Vec2, Vec3, Vector};
use crate::spatial::Aabb;
use crate::world::query::{Gap, sweep};
use crate::{Capsule, Character};

/// A cast asks the grid about stretches this many bodies' reaches long: a cell or two.
const STRETCH: f32 = 4.0;
/// Rounding moves a point by less than this share of the numbers that it came from.
const ROUNDING: f32 = 8.0 * f32::EPSILON;

/// Where a ray or a capsule met a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyHit<V: Vector = Vec3> {
    /// The character's index.
    pub character: usize,
    /// How far the ray or capsule went: a length, 0 or more.
    pub distance: f32,
    /// The point of the body that was touched.
    pub point: V,
    /// A unit vector out of the body there.
    pub normal: V,
}

/// A [`BodyHit`] in 2D.
pub type BodyHit2 = BodyHit<Vec2>;

/// The [solid](crate::Config::solid()) characters of a crowd, indexed for rays and overlaps.
///
/// These know nothing of the level: cast at the [`World`](crate::World) first, and pass its hit's
/// distance as the limit. Numbers that the world's queries refuse hit nothing here too.
#[derive(Clone, Copy, Debug)]
pub struct Bodies<'a, V: Vector = Vec3> {
    characters: &'a [Character<V>],
    solids: &'a Solids,
    /// Around their centres.
    bounds: Aabb,
    ignored: Option<usize>,
}

/// [`Bodies`] in 2D.
pub type Bodies2<'a> = Bodies<'a, Vec2>;

impl<V: Vector> Crowd<V> {
    /// Indexes the characters where they are now, in a time in step with their number.
    /// Do it once a tick, and ask the result as often as needed.
    pub fn bodies<'a>(&'a mut self, characters: &'a [Character<V>]) -> Bodies<'a, V> {
        let solids = self.index(characters);
        let solid = characters.iter().filter(|one| one.is_solid());
        Bodies {
            characters,
            solids,
            bounds: Aabb::of(solid.map(|one| Figure::of(one, 0.0).centre)),
            ignored: None,
        }
    }
}

impl<V: Vector> Bodies<'_, V> {
    /// The same without one character, such as the one who shoots. A second call replaces the first.
    #[must_use]
    pub fn ignoring(self, character: usize) -> Self {
        Self {
            ignored: Some(character),
            ..self
        }
    }

    /// The first body along a ray, at most `max_distance` away, which may be infinite.
    /// A ray that starts in a body hits it at distance 0. On a tie the lower index wins.
    pub fn cast_ray(
        &self,
        origin: impl Into<V>,
        direction: impl Into<V>,
        max_distance: f32,
    ) -> Option<BodyHit<V>> {
        self.cast_capsule(Capsule::ball(origin, 0.0), direction, max_distance)
    }

    /// The first body that a capsule meets when it moves up to `max_distance` along `direction`.
    pub fn cast_capsule(
        &self,
        capsule: Capsule<V>,
        direction: impl Into<V>,
        max_distance: f32,
    ) -> Option<BodyHit<V>> {
        let (capsule, way) = (capsule.lift(), Wide::of(direction.into()).unit()?);
        if !(capsule.is_valid() && max_distance >= 0.0) || self.bounds.is_empty() {
            return None;
        }
        let (middle, reach) = self.ball_around(capsule);
        // Only the stretch of the way that passes the crowd matters.
        let passing = (Wide::from(self.bounds.centre()) - middle.into()).dot(way) as f32;
        let furthest = reach + self.solids.reach;
        let within = self.bounds.size().length() / 2.0 + furthest + ROUNDING * passing.abs();
        let (first, last) = (
            max(passing - within, 0.0),
            min(passing + within, max_distance),
        );
        let count = ((last - first) / (STRETCH * furthest)) as usize;
        let count = count.clamp(1, self.characters.len());
        let stretch = max(last - first, 0.0) / count as f32;

        let mut best: Option<BodyHit<V>> = None;
        for k in 0..count {
            let start = first + stretch * k as f32;
            if best.is_some_and(|hit| hit.distance < start) {
                break;
            }
            let centre = Wide::from(middle) + way * f64::from(start + stretch / 2.0);
            let radius = reach + stretch / 2.0 + ROUNDING * last;
            self.near(centre.narrow(), radius, |character, figure| {
                let found = meet(capsule, way, max_distance, figure).map(|found| BodyHit {
                    character,
                    distance: found.0,
                    point: V::from_vec3(found.1),
                    normal: V::from_vec3(found.2),
                });
                let order = |hit: BodyHit<V>| (hit.distance, hit.character);
                if found.is_some_and(|new| best.is_none_or(|old| order(new) < order(old))) {
                    best = found;
                }
            });
        }
        best
    }

    /// Replaces `found` by the indices of the bodies that touch a capsule, in rising order.
    pub fn overlapping(&self, capsule: Capsule<V>, found: &mut Vec<usize>) {
        found.clear();
        let capsule = capsule.lift();
        if !capsule.is_valid() {
            return;
        }
        let ((middle, reach), axis) = (self.ball_around(capsule), capsule.ends.map(Wide::from));
        self.near(middle, reach, |index, figure| {
            let radius = f64::from(capsule.radius + figure.rounding) + slack(figure);
            let touches = |half| Gap::new(axis, half).offset().length() <= radius;
            if figure.core().any(touches) {
                found.push(index);
            }
        });
        found.sort_unstable();
    }

    /// The capsule's middle, and how far it reaches from that.
    fn ball_around(&self, Capsule { ends, radius }: Capsule) -> (Vec3, f32) {
        let middle = ends[0].lerp(ends[1], 0.5);
        let reach = ends[0].distance(middle) + radius;
        (
            middle,
            reach + ROUNDING * (middle.max_abs() + reach + self.solids.reach),
        )
    }

    fn near(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(usize, &Figure)) {
        self.solids.around(centre, radius, |index| {
            if self.ignored != Some(index) {
                visit(index, &Figure::of(&self.characters[index], 0.0));
            }
        });
    }
}

/// What is nearer to a body than this touches it.
fn slack(figure: &Figure) -> f64 {
    f64::from(f32::EPSILON * figure.bounds().size().max_abs())
}

/// The distance, the point and the normal.
fn meet(capsule: Capsule, way: Wide, reach: f32, figure: &Figure) -> Option<(f32, Vec3, Vec3)> {
    let (axis, slack) = (capsule.ends.map(Wide::from), slack(figure));
    let radius = f64::from(capsule.radius + figure.rounding);
    let meetings = figure
        .core()
        .filter_map(|half| sweep(axis, radius, way, reach.into(), half, slack));
    let (distance, gap) = meetings.min_by(|a, b| a.0.total_cmp(&b.0))?;
    let normal = gap.offset().unit().unwrap_or(-way);
    let point = gap.on_piece + normal * figure.rounding.into();
    Some((distance as f32, point.narrow(), normal.narrow()))
}
