//! Angles, placements, fields of view and sectors: what facing needs in both dimensions.

use surefoot::Fov;
use surefoot::math::{Placement, Sectors, Winding, angle};

use crate::*;

/// An angle that may not exist, such as the direction of standing still.
#[export]
#[derive(Default)]
struct Angle {
    /// Over -180 and up to 180, positive to the right; 0 if there is none.
    degrees: f32,
    /// There is one.
    is_defined: bool,
}

/// Where a target is, as a character sees it. A distance that is only rounding is exactly 0.
#[export(from = Placement)]
#[derive(Default)]
struct Placement {
    /// Negative behind.
    ahead: f32,
    /// Negative to the left.
    right: f32,
    /// Negative below.
    above: f32,
}

/// The shape of a field of view, as full angles in degrees.
#[export]
#[derive(Default)]
struct Fov {
    /// From side to side, 0 to 360.
    width: f32,
    /// From top to bottom, 0 to 180. It does not count in 2D.
    height: f32,
    /// `height` counts. Otherwise the view is a round cone.
    has_height: bool,
}

impl From<Option<f32>> for SurefootAngle {
    fn from(degrees: Option<f32>) -> Self {
        Self {
            degrees: degrees.unwrap_or_default(),
            is_defined: degrees.is_some().into(),
        }
    }
}

impl Input for SurefootAngle {
    type Rust = Option<f32>;

    fn check(self) -> Outcome<Option<f32>> {
        Ok((self.is_defined != 0).then_some(self.degrees))
    }
}

impl Input for SurefootFov {
    type Rust = Fov;

    fn check(self) -> Outcome<Fov> {
        Ok(match self.has_height {
            0 => Fov::round(self.width)?,
            _ => Fov::new(self.width, self.height)?,
        })
    }
}

pub(crate) fn sign_of(winding: Winding) -> i32 {
    match winding {
        Winding::Clockwise => 1,
        Winding::CounterClockwise => -1,
        Winding::InLine => 0,
    }
}

/// A named direction, as the one who faces forward sees it.
#[export(from = surefoot::math::Way)]
enum Way {
    /// 0 degrees.
    Forward = 1,
    /// 45 degrees.
    ForwardRight = 2,
    /// 90 degrees.
    Right = 3,
    /// 135 degrees.
    BackRight = 4,
    /// 180 degrees.
    Back = 5,
    /// -135 degrees.
    BackLeft = 6,
    /// -90 degrees.
    Left = 7,
    /// -45 degrees.
    ForwardLeft = 8,
}

#[export]
impl Angle {
    /// The same angle, over -180 and up to 180.
    fn wrap(degrees: f32) -> f32 {
        angle::wrap(degrees)
    }

    /// The degrees of a named direction.
    fn of_way(way: Enum<Way>) -> f32 {
        way.degrees()
    }

    /// The turn from one angle to another the short way round; +180 if they are opposite.
    fn shortest_turn(from: f32, to: f32) -> f32 {
        angle::shortest_turn(from, to)
    }

    /// `current` after turning toward `target` for `dt` seconds at `speed` degrees a second.
    fn turn_toward(current: f32, target: f32, speed: f32, dt: f32) -> f32 {
        angle::turn_toward(current, target, speed, dt)
    }

    /// `current` after easing toward `target` for `dt` seconds at `rate` a second, the same at every frame rate.
    fn smooth_toward(current: f32, target: f32, rate: f32, dt: f32) -> f32 {
        angle::smooth_toward(current, target, rate, dt)
    }
}

#[export]
impl Sectors {
    /// Which of `count` equal sectors holds a direction. Sector 0 is centred on forward, and they count to the right.
    /// The `last` answer, if any, still holds `margin` degrees past its border.
    fn pick(count: u32, margin: f32, direction: f32, last: Option<usize>) -> usize {
        Sectors::new(count)?
            .margin(margin)
            .pick(direction, last.map(|last| last as u32))
    }

    /// The same by name, for 4 or 8 sectors.
    fn way(count: u32, margin: f32, direction: f32, last: Option<Enum<Way>>) -> Enum<Way> {
        Sectors::new(count)?.margin(margin).way(direction, last)
    }

    /// The direction of the middle of one of `count` sectors.
    fn centre(count: u32, sector: u32) -> f32 {
        Sectors::new(count)?.centre(sector)
    }
}
