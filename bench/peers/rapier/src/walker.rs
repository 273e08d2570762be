//! Gravity, jumps and ground state, which Rapier leaves to its caller. For 3D and 2D alike.

use driver::{Character, Input, Mode, Scenario, State};

use crate::engine::control::CharacterLength::Absolute;
use crate::engine::control::{CharacterAutostep, CharacterCollision, KinematicCharacterController};
use crate::engine::prelude::*;
use crate::{array, vector};

/// The gap that is kept around the capsule.
const OFFSET: f32 = 0.01;
/// How far each hit pushes the capsule back. More snags less, but bumps and jitters.
const NUDGE: f32 = 1e-5;
/// The room that a stair must offer, in radii.
const STAIR_DEPTH: f32 = 0.5;
/// A surface whose normal points up less than this is a wall, not a slope.
const LEAST_SLOPE_Y: f32 = 0.05;
/// Losing height this fast on a steep slope is sliding off it, in m/s.
const SLIDE_SPEED: f32 = 0.05;

pub struct Walker {
    controller: KinematicCharacterController,
    shape: SharedShape,
    /// From the feet to the shape's origin.
    lift: Vector,
    mode: Mode,
    gravity: f32,
    dt: f32,
    pub feet: Vector,
    /// Upward speed.
    rise: f32,
    pub grounded: bool,
    /// The last walkable collider hit.
    pub floor: Option<ColliderHandle>,
}

/// What one move ran into.
#[derive(Default)]
struct Hits {
    floor: Option<ColliderHandle>,
    /// Level, and away from the last steep slope or stair edge.
    downhill: Option<Vector>,
    /// Two steep slopes face each other.
    wedged: bool,
}

impl Hits {
    fn record(&mut self, collision: &CharacterCollision, least_floor_y: f32) {
        let normal = collision.hit.normal1;
        if normal.y >= least_floor_y {
            self.floor = Some(collision.handle);
        } else if normal.y > LEAST_SLOPE_Y {
            let downhill = normal.with_y(0.0).normalize_or_zero();
            self.wedged |= self.downhill.is_some_and(|other| other.dot(downhill) < 0.0);
            self.downhill = Some(downhill);
        }
    }
}

/// A character's capsule, with its origin at the feet.
pub fn capsule(&Character { radius, height, .. }: &Character) -> (SharedShape, Vector) {
    let shape = SharedShape::capsule(Vector::Y * radius, Vector::Y * (height - radius), radius);
    (shape, Vector::ZERO)
}

impl Walker {
    pub fn new(
        scenario: &Scenario,
        character: &Character,
        (shape, lift): (SharedShape, Vector),
        mode: Mode,
        queries: &QueryPipeline,
    ) -> Self {
        let Character {
            radius,
            step_height,
            ..
        } = *character;
        let controller = KinematicCharacterController {
            offset: Absolute(OFFSET),
            autostep: (step_height > 0.0).then_some(CharacterAutostep {
                max_height: Absolute(step_height),
                min_width: Absolute(STAIR_DEPTH * radius),
                include_dynamic_bodies: true,
            }),
            max_slope_climb_angle: character.max_slope.to_radians(),
            min_slope_slide_angle: character.max_slope.to_radians(),
            normal_nudge_factor: NUDGE,
            ..Default::default()
        };
        let mut walker = Self {
            controller,
            shape,
            lift,
            mode,
            gravity: scenario.gravity,
            dt: scenario.dt(),
            feet: vector(character.position),
            rise: 0.0,
            grounded: false,
            floor: None,
        };
        // Only a move of zero length pushes a character out of what it overlaps.
        walker.shift(queries, Vector::ZERO, false);
        walker
    }

    pub fn step(&mut self, queries: &QueryPipeline, input: Input) -> State {
        let mut velocity = vector(input.velocity);
        if self.grounded {
            self.rise = input.jump;
        }
        // No gravity on the ground, where pressing into the floor makes the sweep snag.
        let airborne = !self.grounded || input.jump > 0.0;
        if airborne {
            self.rise -= self.gravity * self.dt;
            velocity.y = self.rise;
        }

        let start = self.feet.y;
        let (mut touches, hits) = self.shift(queries, velocity * self.dt, !airborne);
        // Rapier does not snap to the ground after a move that gained height, however little.
        // Snap for it, except against an edge, where that would undo the climb.
        let hovers = self.feet.y > start && (hits.downhill.is_none() || !touches);
        if self.mode == Mode::Careful && !airborne && hovers {
            (touches, _) = self.shift(queries, Vector::ZERO, true);
        }

        // Rapier calls any touch from below grounded, even on a cliff.
        let rose = (self.feet.y - start) / self.dt;
        let slides = hits.downhill.is_some() && rose < -SLIDE_SPEED;
        let held = hits.floor.is_some() || if airborne { hits.wedged } else { !slides };
        self.grounded = touches && held && self.rise <= 0.0;
        self.floor = hits.floor.or(self.floor);
        if self.rise > 0.0 {
            // A ceiling ends a jump.
            self.rise = rose.clamp(0.0, self.rise);
        }
        State {
            feet: array(self.feet),
            grounded: self.grounded,
        }
    }

    /// One `move_shape`. Returns Rapier's own `grounded`, and what was hit.
    fn shift(&mut self, queries: &QueryPipeline, by: Vector, snap: bool) -> (bool, Hits) {
        let mut controller = self.controller;
        controller.snap_to_ground = controller.snap_to_ground.filter(|_| snap);
        let least_floor_y = controller.max_slope_climb_angle.cos();
        let (from, mut hits) = (
            Pose::from_translation(self.feet + self.lift),
            Hits::default(),
        );
        let record = |collision| hits.record(&collision, least_floor_y);
        let moved = controller.move_shape(self.dt, queries, &*self.shape, &from, by, record);
        self.feet += moved.translation;
        (moved.grounded, hits)
    }
}
