//! Which way is up, forward and right.

use super::wide::Wide;
use super::{Quat, Vec3};
use crate::Error;

/// The largest cosine between two axes that are meant to be square: enough for three typed digits.
const SQUARE: f64 = 2e-3;

/// A caller's direction at length 1.
pub(super) fn unit(name: &str, direction: Vec3) -> Result<Wide, Error> {
    Wide::of(direction).unit().ok_or_else(|| {
        let parts = direction.to_array();
        Error::invalid(format!(
            "{name} must be finite and not zero, but is {parts:?}"
        ))
    })
}

/// An engine's names for its directions: three unit vectors, square to each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes {
    up: Vec3,
    forward: Vec3,
    right: Vec3,
}

impl Axes {
    /// Up +Y, forward -Z, right +X: Godot, Bevy and three.js.
    pub const Y_UP: Self = Self::preset(Vec3::Y, Vec3::new(0.0, 0.0, -1.0), Vec3::X);
    /// Up +Y, forward +Z, right +X; left-handed.
    pub const UNITY: Self = Self::preset(Vec3::Y, Vec3::Z, Vec3::X);
    /// Up +Z, forward +X, right +Y; left-handed.
    pub const UNREAL: Self = Self::preset(Vec3::Z, Vec3::X, Vec3::Y);
    /// Up +Y, forward +Z, right -X.
    pub const GLTF: Self = Self::preset(Vec3::Y, Vec3::Z, Vec3::new(-1.0, 0.0, 0.0));
    /// Up +Z, forward +Y, right +X.
    pub const BLENDER: Self = Self::preset(Vec3::Z, Vec3::Y, Vec3::X);

    pub(super) const fn preset(up: Vec3, forward: Vec3, right: Vec3) -> Self {
        Self { up, forward, right }
    }

    /// Axes of either handedness from three directions of any length.
    ///
    /// # Errors
    /// If one is zero or not finite, or two are not square to each other within 0.1 degrees.
    pub fn new(
        up: impl Into<Vec3>,
        forward: impl Into<Vec3>,
        right: impl Into<Vec3>,
    ) -> Result<Self, Error> {
        let up = unit("up", up.into())?;
        let forward = unit("forward", forward.into())?;
        let right = unit("right", right.into())?;
        for (names, a, b) in [
            ("up and forward", up, forward),
            ("up and right", up, right),
            ("forward and right", forward, right),
        ] {
            if a.dot(b).abs() > SQUARE {
                let degrees = a.narrow::<Vec3>().angle_to(b.narrow());
                return Err(Error::invalid(format!(
                    "{names} must be 90 degrees apart, but are {degrees}"
                )));
            }
        }
        Ok(Self::squared(
            up,
            forward,
            forward.cross(up).dot(right) > 0.0,
        ))
    }

    /// These axes tilted the shortest way to another `up`, with their handedness kept.
    /// Turned upside down, they keep their forward.
    ///
    /// # Errors
    /// If `up` is zero or not finite.
    pub fn with_up(&self, up: impl Into<Vec3>) -> Result<Self, Error> {
        let up = unit("up", up.into())?;
        let tilt = Quat::arc(Wide::of(self.up), up, Wide::of(self.forward));
        Ok(Self::squared(
            up,
            Wide::of(tilt * self.forward),
            self.is_right_handed(),
        ))
    }

    fn squared(up: Wide, forward: Wide, right_handed: bool) -> Self {
        let forward = forward.unit_across(up).unwrap_or_else(|| up.any_across());
        let right = if right_handed {
            forward.cross(up)
        } else {
            up.cross(forward)
        };
        Self::preset(up.narrow(), forward.narrow(), right.narrow())
    }

    /// Whether forward × up is right, as in Godot and Blender; in Unity and Unreal it is left.
    pub fn is_right_handed(&self) -> bool {
        self.forward.cross(self.up).dot(self.right) > 0.0
    }

    /// The direction against gravity.
    pub fn up(&self) -> Vec3 {
        self.up
    }

    /// The direction that an unturned character faces.
    pub fn forward(&self) -> Vec3 {
        self.forward
    }

    /// The direction of an unturned character's right hand.
    pub fn right(&self) -> Vec3 {
        self.right
    }
}

impl Default for Axes {
    fn default() -> Self {
        Self::Y_UP
    }
}
