//! Moving along a rail: at a set speed, or after a target.

use super::index::Index;
use super::path::Path;
use super::{Rail, RailPoint};
use crate::math::wide::{Wide, narrow};
use crate::math::{Vec3, Vector, angle};

/// Where something is on a rail: all that a game must save or roll back. The default is the start.
///
/// It counts in double precision, so small steps far along a long rail are not lost.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    pub(crate) along: f64,
    /// Where a [`Follower`] is heading. Its branch is judged from here, as judging from a place
    /// that moves could send it to and fro.
    pub(crate) goal: f64,
}

impl Progress {
    /// At this distance from the start. NaN counts as 0.
    pub fn at(along: f32) -> Self {
        Self::resting(narrow(along.into()).into())
    }

    fn resting(along: f64) -> Self {
        Self { along, goal: along }
    }

    /// The distance from the start.
    pub fn along(&self) -> f32 {
        narrow(self.along)
    }
}

impl<V: Vector> Rail<V> {
    /// Moves `progress` by `distance`, backward if that is negative, and returns where it then is.
    /// For a constant speed, pass speed × dt. A distance that is not finite moves nothing.
    pub fn advance(&self, progress: &mut Progress, distance: f32) -> RailPoint<V> {
        let distance = if distance.is_finite() {
            distance.into()
        } else {
            0.0
        };
        *progress = Progress::resting(
            self.path
                .confine(self.path.confine(progress.along) + distance),
        );
        self.point_at(progress.along)
    }
}

/// How to follow a target along a rail. By default: at once, to the nearest point of the whole rail.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Follower {
    speed: Option<f32>,
    keep_branch: bool,
    hold_past_ends: bool,
}

impl Follower {
    /// The top speed along the rail, in length a second; none by default.
    /// At 0, less, or NaN it stays where it is.
    #[must_use]
    pub fn speed(self, speed: f32) -> Self {
        Self {
            speed: Some(speed),
            ..self
        }
    }

    /// Whether to keep to its branch at hairpins and crossings: see [`Rail::nearest_on_branch`].
    #[must_use]
    pub fn keep_branch(self, keep_branch: bool) -> Self {
        Self {
            keep_branch,
            ..self
        }
    }

    /// Whether to hold the last position while the target is past an end, and not go to that end.
    #[must_use]
    pub fn hold_past_ends(self, hold_past_ends: bool) -> Self {
        Self {
            hold_past_ends,
            ..self
        }
    }

    /// Moves `progress` along the rail toward the point nearest to `target` for `dt` seconds, the
    /// short way round a loop, and returns where it then is. Nothing moves if `dt` is not
    /// positive or the target is not finite.
    pub fn step<V: Vector>(
        &self,
        rail: &Rail<V>,
        progress: &mut Progress,
        target: impl Into<V>,
        dt: f32,
    ) -> RailPoint<V> {
        *progress = self.moved(
            &rail.path,
            &rail.index,
            *progress,
            target.into().to_vec3(),
            dt,
        );
        rail.point_at(progress.along)
    }

    fn moved(
        &self,
        path: &Path,
        index: &Index,
        progress: Progress,
        target: Vec3,
        dt: f32,
    ) -> Progress {
        let (along, mut goal) = (path.confine(progress.along), path.confine(progress.goal));
        if !(dt > 0.0 && target.is_finite()) {
            return Progress { along, goal };
        }
        let target = Wide::of(target);
        let nearest = if self.keep_branch {
            path.nearest_on_branch(goal, target)
        } else {
            index.nearest(path, target)
        };
        if !(self.hold_past_ends && path.is_past_end(nearest, target)) {
            goal = path.confine(path.along(nearest));
        }
        let way = path.shortest_way(along, goal);
        let most = angle::travel(self.speed.unwrap_or(f32::INFINITY), dt);
        let along = if way.abs() <= most {
            goal
        } else {
            path.confine(along + most.copysign(way))
        };
        Progress { along, goal }
    }
}
