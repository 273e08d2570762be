//! Angles, placements, fields of view and sectors: what facing needs in both dimensions.

use surefoot::Fov;
use surefoot::math::{Placement, Sectors, Winding, angle};

use crate::call::{Outcome, SUREFOOT_NO_INDEX, SurefootResult};
use crate::memory::Input;

/// An angle that may not exist, such as the direction of standing still.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootAngle {
    /// Over -180 and up to 180, positive to the right; 0 if there is none.
    pub degrees: f32,
    /// Flag: there is one.
    pub is_defined: u32,
}

/// Where a target is, as a character sees it. A distance that is only rounding is exactly 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootPlacement {
    /// Negative behind.
    pub ahead: f32,
    /// Negative to the left.
    pub right: f32,
    /// Negative below.
    pub above: f32,
}

/// The shape of a field of view, as full angles in degrees.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootFov {
    /// From side to side, 0 to 360.
    pub width: f32,
    /// From top to bottom, 0 to 180. It does not count in 2D.
    pub height: f32,
    /// Flag: `height` counts. Otherwise the view is a round cone.
    pub has_height: u32,
}

layouts!(SurefootAngle, SurefootPlacement, SurefootFov);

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

impl From<Placement> for SurefootPlacement {
    fn from(
        Placement {
            ahead,
            right,
            above,
            ..
        }: Placement,
    ) -> Self {
        Self {
            ahead,
            right,
            above,
        }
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

/// The turn from one angle to another the short way round; +180 if they are opposite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_angle_shortest_turn(
    from: f32,
    to: f32,
    degrees: *mut f32,
) -> SurefootResult {
    give!(degrees, angle::shortest_turn(from, to))
}

/// `current` after turning toward `target` for `dt` seconds at `speed` degrees a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_angle_turn_toward(
    current: f32,
    target: f32,
    speed: f32,
    dt: f32,
    degrees: *mut f32,
) -> SurefootResult {
    give!(degrees, angle::turn_toward(current, target, speed, dt))
}

/// `current` after easing toward `target` for `dt` seconds at `rate` a second, the same at every frame rate.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_angle_smooth_toward(
    current: f32,
    target: f32,
    rate: f32,
    dt: f32,
    degrees: *mut f32,
) -> SurefootResult {
    give!(degrees, angle::smooth_toward(current, target, rate, dt))
}

/// Which of `count` equal sectors holds a direction. Sector 0 is centred on forward, and they count to the right.
/// The `last` answer, or `SUREFOOT_NO_INDEX`, still holds `margin` degrees past its border.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_sectors_pick(
    count: u32,
    margin: f32,
    direction: f32,
    last: u32,
    sector: *mut u32,
) -> SurefootResult {
    let last = (last != SUREFOOT_NO_INDEX).then_some(last);
    give!(
        sector,
        Sectors::new(count)?.margin(margin).pick(direction, last)
    )
}

/// The direction of the middle of one of `count` sectors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_sectors_centre(
    count: u32,
    sector: u32,
    degrees: *mut f32,
) -> SurefootResult {
    give!(degrees, Sectors::new(count)?.centre(sector))
}
