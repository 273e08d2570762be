//! Which way is up, forward and right.

use super::Vec3;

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

    const fn preset(up: Vec3, forward: Vec3, right: Vec3) -> Self {
        Self { up, forward, right }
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
