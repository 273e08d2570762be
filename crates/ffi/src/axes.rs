//! Facing in 3D.

use surefoot::Axes;

use crate::call::{Failure, Outcome, SUREFOOT_ERROR_WRONG_KIND, SurefootResult};
use crate::facing::*;
use crate::handles::{Kind, Object, insert, read};
use crate::vectors::{SurefootQuat, SurefootVec3};

/// An engine's names for its directions: a `SUREFOOT_AXES_...`, in 2D a `SUREFOOT_AXES2_...`, or a handle to axes of your own.
/// Angles are degrees, positive to the right whatever the handedness. Directions may have any length.
pub type SurefootAxes = u64;

/// Up +Y, forward -Z, right +X: Godot, Bevy and three.js.
pub const SUREFOOT_AXES_Y_UP: u64 = 1;
/// Up +Y, forward +Z, right +X.
pub const SUREFOOT_AXES_UNITY: u64 = 2;
/// Up +Z, forward +X, right +Y.
pub const SUREFOOT_AXES_UNREAL: u64 = 3;
/// Up +Y, forward +Z, right -X.
pub const SUREFOOT_AXES_GLTF: u64 = 4;
/// Up +Z, forward +Y, right +X.
pub const SUREFOOT_AXES_BLENDER: u64 = 5;
/// x to the right and y up the screen. An unturned character faces +x.
pub const SUREFOOT_AXES2_Y_UP: u64 = 101;
/// x to the right and y down the screen: Godot, and most tile maps.
pub const SUREFOOT_AXES2_SCREEN: u64 = 102;

impl Object for Axes {
    fn kind() -> Kind {
        Kind("set of axes", 3)
    }
}

pub(crate) fn axes_of(axes: SurefootAxes) -> Outcome<Axes> {
    Ok(match axes {
        SUREFOOT_AXES_Y_UP => Axes::Y_UP,
        SUREFOOT_AXES_UNITY => Axes::UNITY,
        SUREFOOT_AXES_UNREAL => Axes::UNREAL,
        SUREFOOT_AXES_GLTF => Axes::GLTF,
        SUREFOOT_AXES_BLENDER => Axes::BLENDER,
        SUREFOOT_AXES2_Y_UP | SUREFOOT_AXES2_SCREEN => {
            let message = "the axes must be 3D, but are 2D".into();
            return Err(Failure::new(SUREFOOT_ERROR_WRONG_KIND, message));
        }
        handle => *read(handle)?,
    })
}

/// Axes of either handedness, from three directions that are square to each other. Free them when done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_new(
    up: *const SurefootVec3,
    forward: *const SurefootVec3,
    right: *const SurefootVec3,
    axes: *mut SurefootAxes,
) -> SurefootResult {
    give!(
        axes,
        insert(Axes::new(get!(up), get!(forward), get!(right))?)?
    )
}

/// New axes: these, tilted the shortest way to another up. Free them when done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_with_up(
    axes: SurefootAxes,
    up: *const SurefootVec3,
    tilted: *mut SurefootAxes,
) -> SurefootResult {
    give!(tilted, insert(axes_of(axes)?.with_up(get!(up))?)?)
}

/// The direction against gravity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_up(
    axes: SurefootAxes,
    up: *mut SurefootVec3,
) -> SurefootResult {
    give!(up, axes_of(axes)?.up())
}

/// The direction that an unturned character faces.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_forward(
    axes: SurefootAxes,
    forward: *mut SurefootVec3,
) -> SurefootResult {
    give!(forward, axes_of(axes)?.forward())
}

/// The direction of `velocity` against `facing`: forward 0, right 90, left -90, backward 180. None if either has no level part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_direction(
    axes: SurefootAxes,
    velocity: *const SurefootVec3,
    facing: *const SurefootVec3,
    direction: *mut SurefootAngle,
) -> SurefootResult {
    give!(
        direction,
        axes_of(axes)?.direction(get!(velocity), get!(facing))
    )
}

/// The direction of `vector` against forward. None if it has no level part.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_heading(
    axes: SurefootAxes,
    vector: *const SurefootVec3,
    heading: *mut SurefootAngle,
) -> SurefootResult {
    give!(heading, axes_of(axes)?.heading(get!(vector)))
}

/// The level unit vector with this heading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_facing(
    axes: SurefootAxes,
    heading: f32,
    facing: *mut SurefootVec3,
) -> SurefootResult {
    give!(facing, axes_of(axes)?.facing(heading))
}

/// How far `vector` points above the level, -90 to 90. None if it is zero.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_elevation(
    axes: SurefootAxes,
    vector: *const SurefootVec3,
    elevation: *mut SurefootAngle,
) -> SurefootResult {
    give!(elevation, axes_of(axes)?.elevation(get!(vector)))
}

/// The level unit vector to the right of `facing`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_right_of(
    axes: SurefootAxes,
    facing: *const SurefootVec3,
    right: *mut SurefootVec3,
) -> SurefootResult {
    give!(right, axes_of(axes)?.right_of(get!(facing)))
}

/// Where `target` is for a character at `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_locate(
    axes: SurefootAxes,
    position: *const SurefootVec3,
    facing: *const SurefootVec3,
    target: *const SurefootVec3,
    placement: *mut SurefootPlacement,
) -> SurefootResult {
    give!(
        placement,
        axes_of(axes)?.locate(get!(position), get!(facing), get!(target))
    )
}

/// Which way the shorter turn between two directions goes, seen from above: 1 clockwise, -1 counter-clockwise, 0 in line.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_winding(
    axes: SurefootAxes,
    from: *const SurefootVec3,
    to: *const SurefootVec3,
    winding: *mut i32,
) -> SurefootResult {
    give!(
        winding,
        sign_of(axes_of(axes)?.winding(get!(from), get!(to)))
    )
}

/// `vector` turned about up by `degrees` to the right.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_turn(
    axes: SurefootAxes,
    vector: *const SurefootVec3,
    degrees: f32,
    turned: *mut SurefootVec3,
) -> SurefootResult {
    give!(turned, axes_of(axes)?.turn(get!(vector), degrees))
}

/// The level unit facing after turning toward `wanted` for `dt` seconds at `speed` degrees a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_turn_toward(
    axes: SurefootAxes,
    facing: *const SurefootVec3,
    wanted: *const SurefootVec3,
    speed: f32,
    dt: f32,
    turned: *mut SurefootVec3,
) -> SurefootResult {
    give!(
        turned,
        axes_of(axes)?.turn_toward(get!(facing), get!(wanted), speed, dt)
    )
}

/// The level unit facing after easing toward `wanted` for `dt` seconds at `rate` a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_smooth_toward(
    axes: SurefootAxes,
    facing: *const SurefootVec3,
    wanted: *const SurefootVec3,
    rate: f32,
    dt: f32,
    turned: *mut SurefootVec3,
) -> SurefootResult {
    give!(
        turned,
        axes_of(axes)?.smooth_toward(get!(facing), get!(wanted), rate, dt)
    )
}

/// The rotation that takes forward to `direction`, without roll.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_look_rotation(
    axes: SurefootAxes,
    direction: *const SurefootVec3,
    rotation: *mut SurefootQuat,
) -> SurefootResult {
    give!(rotation, axes_of(axes)?.look_rotation(get!(direction)))
}

/// The rotation that takes up to the ground's `normal`, and forward to `facing` along the slope.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_slope_rotation(
    axes: SurefootAxes,
    facing: *const SurefootVec3,
    normal: *const SurefootVec3,
    rotation: *mut SurefootQuat,
) -> SurefootResult {
    give!(
        rotation,
        axes_of(axes)?.slope_rotation(get!(facing), get!(normal))
    )
}

/// Whether a target at `offset` from the eye is in a field of view that points along `facing`, at any distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_axes_view_cone_contains(
    axes: SurefootAxes,
    fov: *const SurefootFov,
    facing: *const SurefootVec3,
    offset: *const SurefootVec3,
    inside: *mut u32,
) -> SurefootResult {
    give!(
        inside,
        axes_of(axes)?
            .view_cone(get!(fov), get!(facing))
            .contains(get!(offset))
    )
}
