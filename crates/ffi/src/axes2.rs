//! Facing in 2D.

use surefoot::Axes2;

use crate::axes::*;
use crate::call::{Failure, Outcome, SUREFOOT_ERROR_WRONG_KIND, SurefootResult};
use crate::facing::*;
use crate::handles::{Kind, Object, insert, read};
use crate::vectors::SurefootVec2;

impl Object for Axes2 {
    fn kind() -> Kind {
        Kind("set of axes", 2)
    }
}

pub(crate) fn axes2_of(axes: SurefootAxes) -> Outcome<Axes2> {
    Ok(match axes {
        SUREFOOT_AXES2_Y_UP => Axes2::Y_UP,
        SUREFOOT_AXES2_SCREEN => Axes2::SCREEN,
        SUREFOOT_AXES_Y_UP..=SUREFOOT_AXES_BLENDER => {
            let message = "the axes must be 2D, but are 3D".into();
            return Err(Failure::new(SUREFOOT_ERROR_WRONG_KIND, message));
        }
        handle => *read(handle)?,
    })
}

/// `surefoot_axes_with_up` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_with_up(
    axes: SurefootAxes,
    up: *const SurefootVec2,
    turned: *mut SurefootAxes,
) -> SurefootResult {
    give!(turned, insert(axes2_of(axes)?.with_up(get!(up))?)?)
}

/// Up the screen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_up(
    axes: SurefootAxes,
    up: *mut SurefootVec2,
) -> SurefootResult {
    give!(up, axes2_of(axes)?.up())
}

/// `surefoot_axes_forward` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_forward(
    axes: SurefootAxes,
    forward: *mut SurefootVec2,
) -> SurefootResult {
    give!(forward, axes2_of(axes)?.forward())
}

/// The direction of `velocity` against `facing` in a view from above, clockwise on the screen. None if either is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_direction(
    axes: SurefootAxes,
    velocity: *const SurefootVec2,
    facing: *const SurefootVec2,
    direction: *mut SurefootAngle,
) -> SurefootResult {
    give!(
        direction,
        axes2_of(axes)?.direction(get!(velocity), get!(facing))
    )
}

/// The same in a side view: forward 0 or backward 180. None if either has no level part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_side_view_direction(
    axes: SurefootAxes,
    velocity: *const SurefootVec2,
    facing: *const SurefootVec2,
    direction: *mut SurefootAngle,
) -> SurefootResult {
    give!(
        direction,
        axes2_of(axes)?.side_view_direction(get!(velocity), get!(facing))
    )
}

/// `surefoot_axes_heading` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_heading(
    axes: SurefootAxes,
    vector: *const SurefootVec2,
    heading: *mut SurefootAngle,
) -> SurefootResult {
    give!(heading, axes2_of(axes)?.heading(get!(vector)))
}

/// `surefoot_axes_facing` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_facing(
    axes: SurefootAxes,
    heading: f32,
    facing: *mut SurefootVec2,
) -> SurefootResult {
    give!(facing, axes2_of(axes)?.facing(heading))
}

/// `surefoot_axes_right_of` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_right_of(
    axes: SurefootAxes,
    facing: *const SurefootVec2,
    right: *mut SurefootVec2,
) -> SurefootResult {
    give!(right, axes2_of(axes)?.right_of(get!(facing)))
}

/// `surefoot_axes_locate` in 2D. Above is higher on the screen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_locate(
    axes: SurefootAxes,
    position: *const SurefootVec2,
    facing: *const SurefootVec2,
    target: *const SurefootVec2,
    placement: *mut SurefootPlacement,
) -> SurefootResult {
    give!(
        placement,
        axes2_of(axes)?.locate(get!(position), get!(facing), get!(target))
    )
}

/// `surefoot_axes_winding` on the screen.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_winding(
    axes: SurefootAxes,
    from: *const SurefootVec2,
    to: *const SurefootVec2,
    winding: *mut i32,
) -> SurefootResult {
    give!(
        winding,
        sign_of(axes2_of(axes)?.winding(get!(from), get!(to)))
    )
}

/// `vector` turned clockwise by `degrees`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_turn(
    axes: SurefootAxes,
    vector: *const SurefootVec2,
    degrees: f32,
    turned: *mut SurefootVec2,
) -> SurefootResult {
    give!(turned, axes2_of(axes)?.turn(get!(vector), degrees))
}

/// `surefoot_axes_turn_toward` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_turn_toward(
    axes: SurefootAxes,
    facing: *const SurefootVec2,
    wanted: *const SurefootVec2,
    speed: f32,
    dt: f32,
    turned: *mut SurefootVec2,
) -> SurefootResult {
    give!(
        turned,
        axes2_of(axes)?.turn_toward(get!(facing), get!(wanted), speed, dt)
    )
}

/// `surefoot_axes_smooth_toward` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_smooth_toward(
    axes: SurefootAxes,
    facing: *const SurefootVec2,
    wanted: *const SurefootVec2,
    rate: f32,
    dt: f32,
    turned: *mut SurefootVec2,
) -> SurefootResult {
    give!(
        turned,
        axes2_of(axes)?.smooth_toward(get!(facing), get!(wanted), rate, dt)
    )
}

/// The rotation that takes forward to `direction`, in degrees from +x toward +y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_look_rotation(
    axes: SurefootAxes,
    direction: *const SurefootVec2,
    degrees: *mut f32,
) -> SurefootResult {
    give!(degrees, axes2_of(axes)?.look_rotation(get!(direction)))
}

/// The rotation that takes up to the ground's `normal`, in degrees from +x toward +y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_slope_rotation(
    axes: SurefootAxes,
    normal: *const SurefootVec2,
    degrees: *mut f32,
) -> SurefootResult {
    give!(degrees, axes2_of(axes)?.slope_rotation(get!(normal)))
}

/// `surefoot_axes_view_cone_contains` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes2_view_cone_contains(
    axes: SurefootAxes,
    fov: *const SurefootFov,
    facing: *const SurefootVec2,
    offset: *const SurefootVec2,
    inside: *mut u32,
) -> SurefootResult {
    give!(
        inside,
        axes2_of(axes)?
            .view_cone(get!(fov), get!(facing))
            .contains(get!(offset))
    )
}
