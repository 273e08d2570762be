//! Vectors and rotations.

use surefoot::{Quat, Vec2, Vec3};

use crate::call::Outcome;
use crate::memory::Input;

/// A point or direction, in any one unit of length.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A point or direction in 2D.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootVec2 {
    pub x: f32,
    pub y: f32,
}

/// A rotation. No rotation is (0, 0, 0, 1).
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

layouts!(SurefootVec3, SurefootVec2, SurefootQuat);

/// The C form of the vector `V`.
pub(crate) trait Point<V>: Input<Rust = V> + From<V> + Into<V> {}

impl Point<Vec3> for SurefootVec3 {}
impl Point<Vec2> for SurefootVec2 {}

macro_rules! mirror {
    ($C:ty, $Rust:ty, $($field:ident)+) => {
        impl From<$Rust> for $C {
            #[inline]
            fn from(value: $Rust) -> Self {
                Self { $($field: value.$field),+ }
            }
        }

        impl From<$C> for $Rust {
            #[inline]
            fn from(value: $C) -> Self {
                Self::new($(value.$field),+)
            }
        }

        impl Input for $C {
            type Rust = $Rust;

            fn check(self) -> Outcome<$Rust> {
                Ok(self.into())
            }
        }
    };
}

mirror!(SurefootVec3, Vec3, x y z);
mirror!(SurefootVec2, Vec2, x y);
mirror!(SurefootQuat, Quat, x y z w);
