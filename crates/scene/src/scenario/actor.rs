//! A scenario's characters: their bodies, senses and scripts.

use surefoot::Vec3;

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
    /// Whether it keeps its height as it rounds an edge.
    pub flat_foot: bool,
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
    /// Steers it along walls, in place of the moves' velocity.
    pub follow_wall: Option<FollowWall>,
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
            flat_foot: false,
            corner_radius: None,
            corner_nudge: 0.0,
            speed_along_slope: false,
            facing: None,
            sight: None,
            clips: Vec::new(),
            follow_wall: None,
            moves: Vec::new(),
        }
    }

    /// Whether something other than its moves decides its velocity.
    pub(crate) fn is_steered(&self) -> bool {
        self.follow_wall.is_some()
    }
}

impl Default for Actor {
    fn default() -> Self {
        Self::new("", Vec3::ZERO)
    }
}

/// What a character wants from a time on, until its next move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Move {
    /// When it starts, in seconds.
    pub at: f64,
    /// Lengths a second, relative to the ground. The part along up is ignored.
    pub velocity: Vec3,
    /// An upward speed to take off with on the first step, if grounded; 0 for none.
    pub jump: f32,
    /// A new height, which holds until a move gives another.
    pub height: Option<f32>,
    /// Whether to fall through the one-way platform stood on at the first step.
    pub drop: bool,
    /// A new facing, which holds until a move gives another.
    pub facing: Option<Vec3>,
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

    /// Whether the move's first step differs from its later ones.
    pub(crate) fn acts_once(&self) -> bool {
        self.jump != 0.0 || self.drop || self.height.is_some() || self.facing.is_some()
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

/// The side that a wall is kept on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// On the left hand.
    Left,
    /// On the right hand.
    Right,
    /// Whichever takes the smaller turn at the first wall.
    Nearer,
}
