//! glam, in each version that an engine uses. Any of them may be on at once.

use super::convert;
use crate::math::{Quat, Vec2, Vec3};

macro_rules! glam {
    ($glam:ident) => {
        convert!(Vec2, $glam::Vec2, 2, Self::from_array);
        convert!(Vec3, $glam::Vec3, 3, Self::from_array);
        convert!(Vec3, $glam::Vec3A, 3, Self::from_array);
        convert!(Quat, $glam::Quat, 4, Self::from_array);
    };
}

#[cfg(feature = "glam027")]
glam!(glam027);
#[cfg(feature = "glam032")]
glam!(glam032);
#[cfg(feature = "glam033")]
glam!(glam033);
