//! Feeling the level around a body, between two of its steps.

use super::Character;
use super::figure::Figure;
use super::moment::Moment;
use crate::math::{Vec3, Vector};
use crate::spatial::Aabb;
use crate::spatial::lanes::best_level;
use crate::world::query::Among;
use crate::world::{Geometry, Placed};
use crate::{Capsule, Filter, Hit, World};

/// Volumes that are stacked on each other count as one, up to this many.
const MOST_STACKED: u32 = 16;

/// A body in either dimension, where it will be once its platform has carried it.
#[derive(Clone, Copy)]
pub(crate) struct Surroundings<'a> {
    pub world: &'a Geometry,
    filter: Filter,
    moment: Moment,
    /// Where the feet were at the end of the last step.
    start: Vec3,
    pub feet: Vec3,
    pub up: Vec3,
    /// Without its skin.
    figure: Figure,
    pub radius: f32,
    pub height: f32,
    pub skin: f32,
    pub step: f32,
    /// The least up part of a walkable normal, and the rise over the run of that slope.
    pub gentle: f32,
    pub gradient: f32,
}

impl<'a> Surroundings<'a> {
    /// Ahead of a step of `dt` seconds, which is finite and may be 0.
    pub fn of<V: Vector>(character: &Character<V>, world: &'a World<V>, dt: f32) -> Self {
        let (state, body) = (&character.core.state, &character.core.body);
        let own = Self {
            world: &world.geometry,
            filter: body.config.filter,
            moment: Moment {
                clock: state.clock,
                ride: state.ride,
                time: 1.0,
            },
            start: state.position(),
            feet: state.position(),
            up: state.up,
            figure: Figure::of(character, 0.0),
            radius: body.config.radius,
            height: state.height,
            skin: body.skin,
            step: body.step,
            gentle: body.gentle,
            gradient: body.gradient,
        };
        match state.ride.and_then(|ride| own.world.find(ride.key)) {
            Some(part) => own.holding(part),
            None if state.is_grounded() => own,
            None => own.shifted(state.inherited * dt),
        }
    }

    /// Where this part would carry it instead.
    pub fn holding(&self, part: &Placed) -> Self {
        let start = self.start.to_array().map(f64::from);
        let passage = self.moment.passage(part);
        let way = passage.map_or(Vec3::ZERO, |passage| passage.displacement(start));
        self.shifted(self.start - self.feet + way)
    }

    pub fn shifted(&self, by: Vec3) -> Self {
        Self {
            feet: self.feet + by,
            figure: self.figure.shifted(by),
            ..*self
        }
    }

    /// The part with this key, unless it has gone or jumped away.
    pub fn part(&self, key: u64) -> Option<&'a Placed> {
        let is_there =
            |part: &&Placed| self.filter.admits(part) && !self.moment.has_teleported(part);
        self.world.find(key).filter(is_there)
    }

    /// The point of its axis at this height above the feet.
    pub fn axis(&self, height: f32) -> Vec3 {
        self.feet + self.up * height
    }

    pub fn ray(&self, from: Vec3, way: Vec3, reach: f32) -> Option<Hit> {
        Among::Solid(self.world, self.filter).cast(
            best_level(),
            Capsule::ball(from, 0.0),
            way,
            reach,
        )
    }

    /// From its skin to the plane with this point and normal.
    pub fn gap(&self, point: Vec3, normal: Vec3) -> f32 {
        (self.figure.centre - point).dot(normal) - self.figure.reach_along(normal) - self.skin
    }

    /// Whether the feet can go straight from each of these places to the next. One-way parts are not in the way.
    pub fn can_pass(&self, path: [Vec3; 3]) -> bool {
        let at = |feet: Vec3| self.figure.shifted(feet - self.feet);
        let bounds = path.map(|feet| at(feet).bounds());
        let region = bounds.into_iter().fold(Aabb::EMPTY, Aabb::union);
        let mut is_free = true;
        for parts in [&self.world.fixed, &self.world.moving] {
            self.world.visit(parts, &region, &self.filter, |part| {
                is_free = is_free && (part.one_way || !at(path[2]).passes(&path, part, part.pose));
            });
        }
        is_free
    }

    /// The closed trigger with this tag that holds a point of its axis, and how far above the feet such triggers end.
    pub fn volume(&self, tag: u32, mut height: f32) -> Option<(&'a Placed, f32)> {
        let mut found = None;
        for _ in 0..MOST_STACKED {
            let point = self.axis(height);
            let Some(part) = self.trigger_at(tag, point) else {
                break;
            };
            let ray = Capsule::ball(point, 0.0);
            let top = Among::Only(part).cast(best_level(), ray, self.up, f32::INFINITY);
            height += top.map_or(0.0, |top| top.distance);
            found = Some((found.map_or(part, |(first, _)| first), height));
            height += self.skin;
        }
        found
    }

    /// Of several, the one with the lowest key.
    fn trigger_at(&self, tag: u32, point: Vec3) -> Option<&'a Placed> {
        let (world, mut found) = (self.world, None::<&Placed>);
        world.visit(&world.triggers, &Aabb::of([point]), &self.filter, |part| {
            let is_first = found.is_none_or(|old| part.key < old.key);
            if is_first && part.tags.get(0) == tag && part.encloses(best_level(), point) {
                found = Some(part);
            }
        });
        found
    }
}
