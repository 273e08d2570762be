//! Coming to rest at a goal that other bodies are on, and passing such a waypoint.

use std::ops::ControlFlow;

use super::Manoeuvre;
use super::aim::Aim;
use super::decide::{Decision, INTERVAL, Scene};
use super::neighbours::{COMFORT, Near};
use super::rank::Role;
use crate::math::scalar::{max, min};
use crate::math::{Vec2, Vec3};

/// A goal is in sight if the way to it is at most this many times the straight line.
const IN_SIGHT: f32 = 1.5;
/// Within this many of its radii a body is next to it; it may then move off to twice as far.
const NEXT_TO: f32 = 0.6;
/// It rests after getting nowhere for these seconds: on its way in, and on its way round.
const GATHER_AFTER: [f32; 2] = [0.2, 1.0];
/// Within this many of its radii of a gathering it looks for the best side.
const GATHERING: f32 = 3.0;
/// The cosines and sines of the sides that it looks at, 30 degrees apart.
const ROUND: [[f32; 2]; 6] = [
    [1.0, 0.0],
    [0.866, 0.5],
    [0.5, 0.866],
    [0.0, 1.0],
    [-0.5, 0.866],
    [-0.866, 0.5],
];
/// It walks round to rest this many of its radii nearer to the goal, and this share of its distance more for each 30 degrees.
const WORTH_IT: f32 = 0.5;
const WALKING_ROUND: f32 = 0.07;
/// It goes round for no more seconds than these, since others keep changing the best side.
const LONGEST_ROUND: f32 = 4.0;
/// A gathering of more than this many of its radii in radius is too far to walk round, and too dear to look over.
const WIDEST: f32 = 20.0;
/// A path bends where its directions differ by more than this: 30 degrees.
const BEND: f32 = 0.5;
/// On its way round it bears in by this slope, so that it keeps in touch.
const INWARD: f32 = 0.2;

impl Decision<'_> {
    /// Whether a neighbour leaves no room for this body on a point of its floor.
    fn covers(&self, near: &Near, point: Vec3) -> bool {
        self.way_to(point).distance(near.offset) < near.radii && self.is_on_its_floor(point)
    }

    /// Whether the two have goals at which they cannot both stand.
    pub fn shares_goal(&self, near: &Near) -> bool {
        let goals = self.scene.presences[self.index]
            .goal
            .zip(self.presence(near).goal);
        goals.is_some_and(|(own, theirs)| {
            own.distance(theirs) < near.radii + 2.0 * COMFORT * self.radius
        })
    }

    /// Whether a neighbour never makes way, and is what this body makes for.
    pub fn is_quarry(&self, near: &Near) -> bool {
        let goal = self.scene.presences[self.index].goal;
        self.presence(near).role == Role::Unyielding
            && goal.is_some_and(|goal| self.covers(near, goal))
    }

    /// The body on a waypoint, if it is about as near to that as this one can come.
    pub fn taker_of<'a>(&self, point: Vec3, near: &'a [Near]) -> Option<&'a Near> {
        let distance = self.way_to(point).length();
        near.iter()
            .find(|near| self.covers(near, point) && distance < near.radii + 2.0 * self.radius)
    }

    /// The way to the outer side of a body that stands on a bend. The inner side is where the wall is likely to be.
    pub fn round_bend(&self, near: &Near, bend: [Vec3; 2]) -> Option<Vec3> {
        let [point, next] = bend.map(|point| self.way_to(point));
        let outward = point.normalize_or_zero() - (next - point).normalize_or_zero();
        let is_round = !self.presence(near).is_walking && outward.length() > BEND;
        let place = near.offset + outward.normalize_or_zero() * (near.radii + self.radius);
        is_round.then(|| self.floor.lift(place))
    }

    fn is_on_its_floor(&self, point: Vec3) -> bool {
        let above = point - self.feet - self.floor.lift(self.way_to(point));
        above.length() <= 2.0 * self.scene.solids.bodies[self.index].reach()
    }

    /// It rests next to a body that stands on its goal, or next to one that rests nearer to the same goal.
    pub fn gather(
        &mut self,
        manoeuvre: &mut Manoeuvre,
        aim: &Aim,
        near: &[Near],
        is_open: impl FnOnce(&Vec3) -> bool,
    ) {
        let Some(goal) = self.scene.presences[self.index].goal else {
            return;
        };
        let (way, had) = (self.way_to(goal), manoeuvre.has_gathered);
        // The goal may be near as the crow flies, and behind a wall or on another floor.
        let is_in_sight = aim.passing.is_none()
            && self.is_on_its_floor(goal)
            && aim.left <= IN_SIGHT * way.length() + self.radius;
        if !(had || is_in_sight && aim.role == Role::Going) {
            return;
        }
        let rests_nearer = |near: &Near| {
            let nearer = max(way.length(), near.radii + 2.0 * COMFORT * self.radius);
            self.presence(near).role == Role::Resting
                && self.shares_goal(near)
                && way.distance(near.offset) < nearer
        };
        let radius = self.radius;
        let within = |radii: f32| {
            near.iter()
                .take_while(move |near| near.gap < radii * radius)
        };
        if !had && within(GATHERING).any(rests_nearer) {
            let round = (manoeuvre.circled < LONGEST_ROUND)
                .then(|| self.way_round(goal))
                .flatten();
            let round = round.map(|way| self.floor.lift(way)).filter(is_open);
            manoeuvre.detour = round.map(|way| self.feet + way);
            manoeuvre.circled += f32::from(round.is_some()) * max(INTERVAL, self.scene.dt);
        }
        let patience = if manoeuvre.detour.is_some() {
            GATHER_AFTER[1]
        } else {
            GATHER_AFTER[0]
        };
        let is_anchor = |near: &Near| {
            self.is_quarry(near) && !self.presence(near).is_walking
                || rests_nearer(near) && (had || manoeuvre.stalled >= patience)
        };
        manoeuvre.has_gathered = within(if had { 2.0 * NEXT_TO } else { NEXT_TO }).any(is_anchor);
        if manoeuvre.has_gathered {
            (manoeuvre.reached, manoeuvre.circled, self.preferred) = (Some(goal), 0.0, Vec2::ZERO);
        }
    }

    /// If there is room much nearer to its goal on another side of those who rest there, a stretch of the way round them.
    fn way_round(&self, goal: Vec3) -> Option<Vec2> {
        let (
            Scene {
                solids,
                presences,
                world,
                ..
            },
            way,
        ) = (self.scene, self.way_to(goal));
        let (own, distance) = (&solids.bodies[self.index], way.length());
        let outward = (-way)
            .try_normalize()
            .filter(|_| !self.floor.is_line && distance < WIDEST * self.radius)?;
        let left = Vec2::new(-outward.y, outward.x);
        // Rays from the goal, by how far round they are, and how far out each is taken.
        let rays: [Vec2; 2 * ROUND.len()] = std::array::from_fn(|k| {
            outward * ROUND[k / 2][0] + left * ROUND[k / 2][1] * [1.0, -1.0][k % 2]
        });
        let mut taken = rays.map(|_| 0.0);
        let _ = solids.near(self.index, 2.0 * distance, |index, other| {
            let (from_goal, radii) = (
                self.floor.flatten(other.offset_from(own)) - way,
                own.width() + other.width(),
            );
            if (presences[index].role == Role::Resting || !presences[index].is_walking)
                && from_goal.length() < distance + radii
            {
                for (ray, taken) in rays.iter().zip(&mut taken) {
                    let squared = radii * radii - ray.cross(from_goal) * ray.cross(from_goal);
                    *taken = if squared > 0.0 {
                        max(ray.dot(from_goal) + squared.sqrt(), *taken)
                    } else {
                        *taken
                    };
                }
            }
            ControlFlow::Continue(())
        });
        let waist = goal + own.up * own.half_height + (own.point() - self.feet) / 2.0;
        let mut best = (min(distance, taken[0]) - WORTH_IT * self.radius, None);
        for k in 2..rays.len() {
            let cost = taken[k] + WALKING_ROUND * (k / 2) as f32 * distance;
            if cost < best.0
                && world
                    .ray_length(waist, self.floor.lift(rays[k]), taken[k] + self.radius)
                    .is_none()
            {
                best = (cost, Some(k % 2));
            }
        }
        let side = left * [1.0, -1.0][best.1?];
        Some((side - outward * INWARD) * (2.0 * self.radius))
    }
}
