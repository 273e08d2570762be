//! A scenario's characters: their bodies, senses and scripts.

use surefoot::steer::Side;
use surefoot::{MotorConfig, Vec3};

/// A `[[character]]`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Actor {
    /// Unlike that of any other character or marker.
    pub name: String,
    /// Where the feet start; seen from above, the centre.
    pub position: Vec3,
    /// Half the body's width.
    pub radius: f32,
    /// The whole body's, at least twice the radius.
    pub height: f32,
    /// The steepest ground that it can walk up, in degrees.
    pub max_slope: f32,
    /// The highest step that it can walk up.
    pub step_height: f32,
    /// It will not walk off a ledge higher than this.
    pub max_drop: Option<f32>,
    /// Whether it is a wall to other solid characters.
    pub solid: bool,
    /// It shoves solid characters that have less.
    pub strength: f32,
    /// The layers that it is in for other solid characters, one bit each.
    pub body_layers: u32,
    /// The layers of those that it meets.
    pub body_mask: u32,
    /// Whether it keeps its height as it rounds an edge.
    pub flat_foot: bool,
    /// Whether a change of height in the air keeps its head in place, and moves its feet.
    pub keep_head: bool,
    /// In 2D, the rounding of the body: 0 is a box, and `radius` a capsule.
    pub corner_radius: Option<f32>,
    /// How far it may be shifted sideways to jump past a ceiling's corner.
    pub corner_nudge: f32,
    /// Whether speed is measured along the ground, not across its plan.
    pub speed_along_slope: bool,
    /// Where it looks, if not forward. Any length but zero.
    pub facing: Option<Vec3>,
    /// What it can see.
    pub sight: Option<Sight>,
    /// Its blend space.
    pub clips: Vec<Clip>,
    /// Makes it speed up, brake, turn and jump by a button.
    pub motor: Option<Motor>,
    /// Steers it along walls, in place of the moves' velocity.
    pub follow_wall: Option<FollowWall>,
    /// It steers itself to a place.
    pub go: Option<Go>,
    /// What it does, in any order.
    pub moves: Vec<Move>,
}

impl Actor {
    /// A character with the default body, standing still.
    pub fn new(name: impl Into<String>, position: impl Into<Vec3>) -> Self {
        Self {
            name: name.into(),
            position: position.into(),
            radius: 0.4,
            height: 1.8,
            max_slope: 45.0,
            step_height: 0.35,
            max_drop: None,
            solid: false,
            strength: 0.0,
            body_layers: 1,
            body_mask: u32::MAX,
            flat_foot: false,
            keep_head: false,
            corner_radius: None,
            corner_nudge: 0.0,
            speed_along_slope: false,
            facing: None,
            sight: None,
            clips: Vec::new(),
            motor: None,
            follow_wall: None,
            go: None,
            moves: Vec::new(),
        }
    }

    /// Whether something other than its moves decides its velocity.
    pub(crate) fn is_steered(&self) -> bool {
        self.motor.is_some() || self.follow_wall.is_some() || self.go.is_some()
    }
}

impl Default for Actor {
    fn default() -> Self {
        Self::new("", Vec3::ZERO)
    }
}

/// What a character wants from a time on, until its next move.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// When it starts, in seconds.
    pub at: f64,
    /// Lengths a second, relative to the ground. The part along up is ignored, unless it is `free`.
    pub velocity: Vec3,
    /// Whether it climbs, swims or flies: in any direction, and without gravity.
    pub free: bool,
    /// In a free move or a view from above: the name of a platform that it stays with.
    pub hold: Option<String>,
    /// An upward speed to take off with on the first step, if grounded; 0 for none.
    pub jump: f32,
    /// A new height, which holds until a move gives another.
    pub height: Option<f32>,
    /// Whether to fall through the one-way platform stood on at the first step.
    pub drop: bool,
    /// A new facing, which holds until a move gives another.
    pub facing: Option<Vec3>,
    /// A new direction against gravity for this character, which holds until a move gives another.
    pub up: Option<Vec3>,
    /// With a motor: whether the jump button is down while the move lasts.
    pub hold_jump: bool,
    /// With a motor: a velocity that replaces its own at the first step.
    pub knock_back: Option<Vec3>,
    /// The seconds without control after `knock_back`.
    pub stun: f32,
}

impl Move {
    /// Walking at `velocity` from `at` seconds on.
    pub fn new(at: f64, velocity: impl Into<Vec3>) -> Self {
        let velocity = velocity.into();
        Self {
            at,
            velocity,
            ..Self::default()
        }
    }

    /// The same move, starting with a jump at this upward speed.
    pub fn jumping(self, jump: f32) -> Self {
        Self { jump, ..self }
    }

    /// What is left of the move after its first step.
    pub(crate) fn lasting(&self) -> Self {
        Self {
            free: self.free,
            hold: self.hold.clone(),
            hold_jump: self.hold_jump,
            ..Self::new(self.at, self.velocity)
        }
    }
}

/// How a character's [motor](surefoot::MotorConfig) feels. Its speed is that of each move.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Motor {
    /// Lengths a second squared; infinity is at once.
    pub acceleration: f32,
    /// Lengths a second squared; infinity is at once.
    pub braking: f32,
    /// The share of those two that it has off the ground.
    pub air_control: f32,
    /// How high a jump gets with the button held.
    pub jump_height: f32,
    /// How much higher it still gets once the button is let go.
    pub short_jump_height: f32,
    /// Seconds after leaving a ledge in which it can still jump.
    pub grace_time: f32,
    /// Seconds that a press waits for the ground.
    pub buffer_time: f32,
    /// Degrees a second; infinity is at once.
    pub turn_speed: f32,
}

impl Default for Motor {
    fn default() -> Self {
        Self {
            acceleration: 40.0,
            braking: 60.0,
            air_control: 0.5,
            jump_height: 1.25,
            short_jump_height: 0.25,
            grace_time: 0.1,
            buffer_time: 0.12,
            turn_speed: 720.0,
        }
    }
}

impl Motor {
    /// The library's settings.
    pub fn config(&self) -> MotorConfig {
        MotorConfig::default()
            .acceleration(self.acceleration)
            .braking(self.braking)
            .air_control(self.air_control)
            .jump_height(self.jump_height)
            .short_jump_height(self.short_jump_height)
            .grace_time(self.grace_time)
            .buffer_time(self.buffer_time)
            .turn_speed(self.turn_speed)
    }
}

/// A round cone of view about the facing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sight {
    /// The farthest that it sees, from the eye.
    pub range: f32,
    /// The cone's full angle, from 0 to 360 degrees.
    pub fov: f32,
    /// Above the feet; if `None`, nine tenths of the body's height at the time.
    pub eye_height: Option<f32>,
    /// Where it looks at another, as shares of that one's height.
    pub points: Vec<f32>,
}

impl Default for Sight {
    fn default() -> Self {
        Self {
            range: 20.0,
            fov: 120.0,
            eye_height: None,
            points: vec![0.9, 0.5, 0.15],
        }
    }
}

/// An animation in a blend space.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// Unlike that of the character's other clips.
    pub name: String,
    /// Degrees right of the facing that it moves in; `None` for the idle clip.
    pub direction: Option<f32>,
    /// Lengths a second that it moves at.
    pub speed: f32,
}

/// Walks ahead until it meets a wall, then follows it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct FollowWall {
    /// Lengths a second.
    pub speed: f32,
    /// The gap between the wall and the body.
    pub distance: f32,
    /// Where it keeps the wall.
    pub side: Side,
}

impl Default for FollowWall {
    fn default() -> Self {
        Self {
            speed: 2.0,
            distance: 0.3,
            side: Side::Nearer,
        }
    }
}

/// Going somewhere: by a route to one place, or straight to each of some waypoints.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Go {
    /// A place for the feet.
    pub to: Option<Vec3>,
    /// In place of `to`.
    pub waypoints: Vec<Vec3>,
    /// Lengths a second, on the ground plan.
    pub speed: f32,
    /// The upward speed of the jumps that a route may use; 0 for none.
    pub jump: f32,
    /// How far below its take-off a route may land.
    pub drop: f32,
    /// Solid characters with less make way for it.
    pub priority: i16,
}

impl Go {
    /// By a route that keeps to the ground.
    pub fn to(place: impl Into<Vec3>, speed: f32) -> Self {
        Self {
            to: Some(place.into()),
            speed,
            ..Self::default()
        }
    }
}
