//! mint, which most maths libraries convert to.

use super::convert;
use crate::math::{Quat, Vec2, Vec3};

convert!(Vec2, mint::Vector2<f32>, 2, Self::from);
convert!(Vec2, mint::Point2<f32>, 2, Self::from);
convert!(Vec3, mint::Vector3<f32>, 3, Self::from);
convert!(Vec3, mint::Point3<f32>, 3, Self::from);
convert!(Quat, mint::Quaternion<f32>, 4, Self::from);

impl mint::IntoMint for Vec2 {
    type MintType = mint::Vector2<f32>;
}

impl mint::IntoMint for Vec3 {
    type MintType = mint::Vector3<f32>;
}

impl mint::IntoMint for Quat {
    type MintType = mint::Quaternion<f32>;
}
