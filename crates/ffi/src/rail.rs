//! Rails, and moving along them.

use surefoot::rail::{Follower, RailPoint};

use crate::*;

/// A path of straight or curved pieces, measured and indexed once.
#[export]
type Rail<V> = surefoot::rail::Rail<V>;

/// Where something is on a rail, in 3D or 2D: all that a game must save or roll back.
#[export]
type Progress = surefoot::rail::Progress;

/// The shape of a rail.
#[export]
enum RailKind {
    /// Straight pieces from point to point.
    Polyline = 0,
    /// A smooth curve through the points.
    Smooth = 1,
    /// Cubic Bezier curves: a start, then two handles and an end for each curve.
    Bezier = 2,
}

/// A point on a rail.
#[export(from = RailPoint<V>)]
#[derive(Default)]
struct RailPoint<V> {
    size: u32,
    /// Where it is.
    position: V,
    /// The unit direction of the rail there; zero if the rail has no length.
    tangent: V,
    /// The distance from the start, measured on the rail.
    along: f32,
    /// `along` as a share of the rail's length, 0 to 1.
    share: f32,
}

/// How to follow a target along a rail.
#[export(settings)]
#[derive(Default)]
struct Follower {
    size: u32,
    /// The top speed along the rail, in lengths a second.
    speed: f32,
    /// `speed` counts.
    has_speed: bool,
    /// Keep to its branch at hairpins and crossings.
    keep_branch: bool,
    /// Hold the last position while the target is past an end.
    hold_past_ends: bool,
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

fn build<V: Vector>(kind: u32, points: &[impl Point<V>], closed: bool) -> Outcome<Rail<V>> {
    let ends = if closed { Ends::Closed } else { Ends::Open };
    let points = points.iter().copied();
    Ok(match kind {
        SUREFOOT_RAIL_POLYLINE => Rail::polyline(points, ends)?,
        SUREFOOT_RAIL_SMOOTH => Rail::smooth(points, ends)?,
        SUREFOOT_RAIL_BEZIER => Rail::bezier(points, ends)?,
        kind => return Err(Failure::unknown("kind", kind, "SUREFOOT_RAIL_")),
    })
}

/// Whether a rail or a path is a loop.
#[export(from = surefoot::rail::Ends)]
enum Ends {
    /// Two ends; distances past them stop there.
    Open = 0,
    /// A loop; distances wrap round.
    Closed = 1,
}

#[export]
impl Rail<Vec3> {
    /// A rail of a `SUREFOOT_RAIL_...` kind, which with the flag `closed` is a loop. Its rotations are for these `axes`.
    fn new(kind: u32, points: &[Vec3], closed: bool, axes: &Axes<Vec3>) -> Self {
        build(kind, points, closed)?.axes(*axes)
    }
}

#[export]
impl Rail<Vec2> {
    /// A rail of a `SUREFOOT_RAIL_...` kind, which with the flag `closed` is a loop.
    fn new(kind: u32, points: &[Vec2], closed: bool) -> Self {
        build(kind, points, closed)?
    }
}

#[export]
impl Rail<V> {
    /// Its whole length; of a loop, once round.
    fn length(&self) -> f32;

    /// Whether it is a loop.
    fn is_closed(&self) -> bool;

    /// How far to travel from one place to another: negative for backward, and on a loop the short way round.
    fn shortest_way(&self, from: f32, to: f32) -> f32;

    /// The point at a distance from the start.
    fn at(&self, along: f32) -> RailPoint<V>;

    /// The point of the whole rail that is nearest to `target`.
    fn nearest(&self, target: V) -> RailPoint<V>;

    /// The point nearest to `target` on the same branch as `along`: it does not leap across a hairpin or a crossing.
    fn nearest_on_branch(&self, along: f32, target: V) -> RailPoint<V>;

    /// The rotation that takes forward along the rail at this distance. In 2D it is degrees from +x toward +y.
    fn rotation(&self, along: f32) -> Rotation<V>;

    /// Moves `progress` by `distance`, backward if that is negative, and tells where it then is.
    fn advance(&self, progress: &mut Progress, distance: f32) -> RailPoint<V>;
}

#[export]
impl Progress {
    /// Progress at this distance from the start.
    fn new(along: f32) -> Self {
        Progress::at(along)
    }

    /// Its distance from the start.
    fn along(&self) -> f32;

    /// Its state.
    fn save(&self) -> Vec<u8> {
        self.to_bytes()
    }

    /// Goes back to a saved state.
    fn restore(&mut self, bytes: &[u8]) {
        *self = Progress::from_bytes(bytes)?;
    }
}

#[export]
impl Follower {
    /// Moves `progress` for `dt` seconds toward the point nearest to `target`, and tells where it then is.
    fn step(self, rail: &Rail<V>, progress: &mut Progress, target: V, dt: f32) -> RailPoint<V>;
}
