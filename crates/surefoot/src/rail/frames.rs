//! An up direction carried along a path, so that an orientation on it never flips.

use super::Ends;
use super::path::Path;
use crate::math::wide::Wide;
use crate::math::{Axes, Quat, Vec3, angle, scalar};

/// The sine of the steepest slope (48.6 degrees) on which the roll is held against the world's up.
/// A gentle span with both ends under it cannot reach the vertical, where roll has no meaning.
const STEEP: f64 = 0.75;

#[derive(Clone, Copy, Debug)]
struct Frame {
    forward: Wide,
    up: Wide,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Frames {
    axes: Axes,
    /// At the start of each span.
    ups: Vec<Vec3>,
    /// The degrees of roll over the whole length that make a loop's end meet its start.
    twist: f32,
}

impl Frame {
    /// The frame turned to a new forward; with `world_up`, by yaw and pitch alone.
    fn carried(self, forward: Wide, world_up: Option<Wide>) -> Self {
        let unrolled = |forward| world_up?.unit_across(forward);
        let up = match (unrolled(self.forward), unrolled(forward)) {
            (Some(old), Some(new)) => {
                new * self.up.dot(old) + forward.cross(new) * self.up.dot(self.forward.cross(old))
            }
            _ => Wide::of(Quat::arc(self.forward, forward, self.up) * self.up.narrow::<Vec3>()),
        };
        Self {
            forward,
            up: up
                .unit_across(forward)
                .unwrap_or_else(|| forward.any_across()),
        }
    }
}

impl Frames {
    pub fn new(path: &Path, axes: Axes) -> Self {
        let mut frames = Self {
            axes,
            ups: Vec::with_capacity(path.span_count()),
            twist: 0.0,
        };
        let forward = path.span(0).tangent(0.0);
        let first = Frame {
            forward,
            up: Wide::of(axes.look_rotation(forward.narrow::<Vec3>()) * axes.up()),
        };
        let mut frame = first;
        for span in (0..path.span_count()).map(|index| path.span(index)) {
            frame = frames.carry(frame, span.tangent(0.0));
            frames.ups.push(frame.up.narrow());
            frame = frames.carry(frame, span.tangent(1.0));
        }
        if path.ends == Ends::Closed {
            frames.twist =
                angle::about(frames.carry(frame, forward).up, first.up, forward).unwrap_or(0.0);
        }
        frames
    }

    /// At a confined distance.
    pub fn rotation(&self, path: &Path, along: f64) -> Quat {
        let place = path.place_at(along);
        let span = path.span(place.span);
        let start = Frame {
            forward: span.tangent(0.0),
            up: Wide::of(self.ups[place.span]),
        };
        let Some(forward) = span.tangent(place.t).unit() else {
            return Quat::IDENTITY;
        };
        let up = start
            .carried(
                forward,
                self.level_between(start.forward, span.tangent(1.0)),
            )
            .up;
        let (sin, cos) = scalar::sin_cos(self.twist * (along / path.length()) as f32);
        self.axes
            .rotation_to(forward, up * cos.into() + forward.cross(up) * sin.into())
    }

    fn carry(&self, frame: Frame, forward: Wide) -> Frame {
        frame.carried(forward, self.level_between(frame.forward, forward))
    }

    /// The world's up, unless either tangent is steep.
    fn level_between(&self, from: Wide, to: Wide) -> Option<Wide> {
        let up = Wide::of(self.axes.up());
        (from.dot(up).abs() < STEEP && to.dot(up).abs() < STEEP).then_some(up)
    }
}
