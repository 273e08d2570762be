//! Rails, and moving along them.

use surefoot::rail::{Ends, Follower, Progress, Rail, Rail2, RailPoint};
use surefoot::{Vec2, Vec3, Vector};

use crate::axes::{SurefootAxes, axes_of};
use crate::call::{Failure, Outcome, SurefootResult};
use crate::handles::{insert, read, write};
use crate::memory::Input;
use crate::vectors::{Point, SurefootQuat, SurefootVec2, SurefootVec3};

/// A path of straight or curved pieces, measured and indexed once.
pub type SurefootRail = u64;
/// Where something is on a rail, in 3D or 2D: all that a game must save or roll back.
pub type SurefootProgress = u64;

/// Straight pieces from point to point.
pub const SUREFOOT_RAIL_POLYLINE: u32 = 0;
/// A smooth curve through the points.
pub const SUREFOOT_RAIL_SMOOTH: u32 = 1;
/// Cubic Bezier curves: a start, then two handles and an end for each curve.
pub const SUREFOOT_RAIL_BEZIER: u32 = 2;

/// A point on a rail.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootRailPoint {
    pub size: u32,
    pub position: SurefootVec3,
    /// The unit direction of the rail there; zero if the rail has no length.
    pub tangent: SurefootVec3,
    /// The distance from the start, measured on the rail.
    pub along: f32,
    /// `along` as a share of the rail's length, 0 to 1.
    pub share: f32,
}

/// A `SurefootRailPoint` in 2D.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootRailPoint2 {
    pub size: u32,
    pub position: SurefootVec2,
    pub tangent: SurefootVec2,
    pub along: f32,
    pub share: f32,
}

/// How to follow a target along a rail. With all but `size` at 0: at once, to the nearest point of the whole rail.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootFollower {
    pub size: u32,
    /// The top speed along the rail, in lengths a second.
    pub speed: f32,
    /// Flag: `speed` counts.
    pub has_speed: u32,
    /// Flag: keep to its branch at hairpins and crossings.
    pub keep_branch: u32,
    /// Flag: hold the last position while the target is past an end.
    pub hold_past_ends: u32,
}

objects!(Rail<V> where V => "rail", Progress => "progress");
layouts!(growing SurefootRailPoint, SurefootRailPoint2, SurefootFollower);

in_both! { SurefootRailPoint, SurefootRailPoint2;
    impl From<RailPoint<V>> for C {
        fn from(point: RailPoint<V>) -> Self {
            Self {
                size: 0,
                position: point.position.into(),
                tangent: point.tangent.into(),
                along: point.along,
                share: point.share,
            }
        }
    }
}

impl Input for SurefootFollower {
    type Rust = Follower;

    fn check(self) -> Outcome<Follower> {
        let follower = Follower::default()
            .keep_branch(self.keep_branch != 0)
            .hold_past_ends(self.hold_past_ends != 0);
        Ok(if self.has_speed != 0 {
            follower.speed(self.speed)
        } else {
            follower
        })
    }
}

fn build<V: Vector>(kind: u32, points: &[impl Point<V>], closed: u32) -> Outcome<Rail<V>> {
    let ends = if closed != 0 {
        Ends::Closed
    } else {
        Ends::Open
    };
    let points = points.iter().copied();
    Ok(match kind {
        SUREFOOT_RAIL_POLYLINE => Rail::polyline(points, ends)?,
        SUREFOOT_RAIL_SMOOTH => Rail::smooth(points, ends)?,
        SUREFOOT_RAIL_BEZIER => Rail::bezier(points, ends)?,
        kind => return Err(Failure::unknown("kind", kind, "SUREFOOT_RAIL_")),
    })
}

fn advance<V: Vector>(
    rail: SurefootRail,
    progress: SurefootProgress,
    distance: f32,
) -> Outcome<RailPoint<V>> {
    Ok(read::<Rail<V>>(rail)?.advance(&mut *write(progress)?, distance))
}

fn follow<V: Vector>(
    follower: Follower,
    rail: SurefootRail,
    progress: SurefootProgress,
    target: V,
    dt: f32,
) -> Outcome<RailPoint<V>> {
    let rail = read::<Rail<V>>(rail)?;
    Ok(follower.step(&rail, &mut *write(progress)?, target, dt))
}

/// A rail of a `SUREFOOT_RAIL_...` kind, which with the flag `closed` is a loop. Its rotations are for these `axes`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail_new(
    kind: u32,
    points: *const SurefootVec3,
    count: u32,
    closed: u32,
    axes: SurefootAxes,
    rail: *mut SurefootRail,
) -> SurefootResult {
    give!(
        rail,
        insert(build(kind, slice!(points, count), closed)?.axes(axes_of(axes)?))?
    )
}

/// `surefoot_rail_new` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail2_new(
    kind: u32,
    points: *const SurefootVec2,
    count: u32,
    closed: u32,
    rail: *mut SurefootRail,
) -> SurefootResult {
    give!(rail, insert(build(kind, slice!(points, count), closed)?)?)
}

/// Its whole length; of a loop, once round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail_length(
    rail: SurefootRail,
    length: *mut f32,
) -> SurefootResult {
    fn length_of<V: Vector>(rail: SurefootRail) -> Outcome<f32> {
        Ok(read::<Rail<V>>(rail)?.length())
    }
    give!(length, either!(length_of(rail)))
}

/// How far to travel from one place to another: negative for backward, and on a loop the short way round.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail_shortest_way(
    rail: SurefootRail,
    from: f32,
    to: f32,
    distance: *mut f32,
) -> SurefootResult {
    fn way<V: Vector>(rail: SurefootRail, from: f32, to: f32) -> Outcome<f32> {
        Ok(read::<Rail<V>>(rail)?.shortest_way(from, to))
    }
    give!(distance, either!(way(rail, from, to)))
}

/// The point at a distance from the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail_at(
    rail: SurefootRail,
    along: f32,
    point: *mut SurefootRailPoint,
) -> SurefootResult {
    give!(point, read::<Rail>(rail)?.at(along))
}

/// `surefoot_rail_at` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail2_at(
    rail: SurefootRail,
    along: f32,
    point: *mut SurefootRailPoint2,
) -> SurefootResult {
    give!(point, read::<Rail2>(rail)?.at(along))
}

/// The point of the whole rail that is nearest to `target`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail_nearest(
    rail: SurefootRail,
    target: *const SurefootVec3,
    point: *mut SurefootRailPoint,
) -> SurefootResult {
    give!(point, read::<Rail>(rail)?.nearest(get!(target)))
}

/// `surefoot_rail_nearest` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail2_nearest(
    rail: SurefootRail,
    target: *const SurefootVec2,
    point: *mut SurefootRailPoint2,
) -> SurefootResult {
    give!(point, read::<Rail2>(rail)?.nearest(get!(target)))
}

/// The point nearest to `target` on the same branch as `along`: it does not leap across a hairpin or a crossing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail_nearest_on_branch(
    rail: SurefootRail,
    along: f32,
    target: *const SurefootVec3,
    point: *mut SurefootRailPoint,
) -> SurefootResult {
    give!(
        point,
        read::<Rail>(rail)?.nearest_on_branch(along, get!(target))
    )
}

/// `surefoot_rail_nearest_on_branch` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail2_nearest_on_branch(
    rail: SurefootRail,
    along: f32,
    target: *const SurefootVec2,
    point: *mut SurefootRailPoint2,
) -> SurefootResult {
    give!(
        point,
        read::<Rail2>(rail)?.nearest_on_branch(along, get!(target))
    )
}

/// The rotation that takes forward along the rail at this distance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail_rotation(
    rail: SurefootRail,
    along: f32,
    rotation: *mut SurefootQuat,
) -> SurefootResult {
    give!(rotation, read::<Rail>(rail)?.rotation(along))
}

/// The rotation that takes +x along the rail at this distance, in degrees from +x toward +y.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail2_rotation(
    rail: SurefootRail,
    along: f32,
    degrees: *mut f32,
) -> SurefootResult {
    give!(degrees, read::<Rail2>(rail)?.rotation(along))
}

/// Progress at this distance from the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_progress_new(
    along: f32,
    progress: *mut SurefootProgress,
) -> SurefootResult {
    give!(progress, insert(Progress::at(along))?)
}

/// Its distance from the start.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_progress_along(
    progress: SurefootProgress,
    along: *mut f32,
) -> SurefootResult {
    give!(along, read::<Progress>(progress)?.along())
}

/// Moves `progress` by `distance`, backward if that is negative, and tells where it then is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail_advance(
    rail: SurefootRail,
    progress: SurefootProgress,
    distance: f32,
    point: *mut SurefootRailPoint,
) -> SurefootResult {
    give!(point, advance::<Vec3>(rail, progress, distance)?)
}

/// `surefoot_rail_advance` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_rail2_advance(
    rail: SurefootRail,
    progress: SurefootProgress,
    distance: f32,
    point: *mut SurefootRailPoint2,
) -> SurefootResult {
    give!(point, advance::<Vec2>(rail, progress, distance)?)
}

/// Moves `progress` for `dt` seconds toward the point nearest to `target`, and tells where it then is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_follower_step(
    follower: *const SurefootFollower,
    rail: SurefootRail,
    progress: SurefootProgress,
    target: *const SurefootVec3,
    dt: f32,
    point: *mut SurefootRailPoint,
) -> SurefootResult {
    give!(
        point,
        follow(get!(follower), rail, progress, get!(target), dt)?
    )
}

/// `surefoot_follower_step` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_follower_step2(
    follower: *const SurefootFollower,
    rail: SurefootRail,
    progress: SurefootProgress,
    target: *const SurefootVec2,
    dt: f32,
    point: *mut SurefootRailPoint2,
) -> SurefootResult {
    give!(
        point,
        follow(get!(follower), rail, progress, get!(target), dt)?
    )
}
