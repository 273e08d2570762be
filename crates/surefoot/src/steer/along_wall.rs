//! The way along a wall, as a pure function of a facing and a normal.

use crate::math::{Axes, Axes2, Vec2, Vec3};

/// A surface that is tilted by no more than this many degrees is a floor or a ceiling.
const FLOOR_TILT: f32 = 45.0;

/// The hand on which a wall is kept.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// The left: it turns right when it meets a wall.
    Left,
    /// The right: it turns left when it meets a wall.
    Right,
    /// Whichever takes the smaller turn at the first wall; head-on, the left.
    #[default]
    Nearer,
}

impl Side {
    /// Settles on a hand, and gives 1 for the left or -1 for the right. `agreement` is the dot
    /// product of the facing and the way that has the wall on the left.
    pub(super) fn choose(&mut self, agreement: f32) -> f32 {
        if *self == Self::Nearer {
            *self = if agreement < 0.0 {
                Self::Right
            } else {
                Self::Left
            };
        }
        if *self == Self::Left { 1.0 } else { -1.0 }
    }
}

impl Axes {
    /// The level unit direction along a wall, whose `normal` points out of it, with the wall on
    /// `side`. Ease toward it with [`smooth_toward`](Self::smooth_toward).
    ///
    /// [`Side::Nearer`] is replaced by the side chosen, so keep `side` from tick to tick.
    /// A surface within 45 degrees of level is no wall, and nor is a zero normal: `facing` is
    /// then kept. To follow such a slope anyway, pass the level part of its normal.
    pub fn along_wall(
        &self,
        facing: impl Into<Vec3>,
        normal: impl Into<Vec3>,
        side: &mut Side,
    ) -> Vec3 {
        let (facing, normal) = (facing.into().slide(self.up()), normal.into());
        let facing = facing.normalize_or_zero();
        if self
            .elevation(normal)
            .is_none_or(|rise| rise.abs() >= 90.0 - FLOOR_TILT)
        {
            return facing;
        }
        let way = self.right_of(Vec3::ZERO - normal);
        Vec3::ZERO + way * side.choose(way.dot(facing))
    }
}

impl Axes2 {
    /// [`Axes::along_wall`] in a view from above, where every surface is a wall.
    pub fn along_wall(
        &self,
        facing: impl Into<Vec2>,
        normal: impl Into<Vec2>,
        side: &mut Side,
    ) -> Vec2 {
        let facing = facing.into().normalize_or_zero();
        normal.into().try_normalize().map_or(facing, |normal| {
            let way = self.right_of(Vec2::ZERO - normal);
            Vec2::ZERO + way * side.choose(way.dot(facing))
        })
    }
}
