//! Rails: paths that keep something on them, as near as it can be to a target.
//!
//! A place on a rail is named by `along`, its distance from the start measured on the rail.

mod build;
mod chords;
mod follower;
mod frames;
mod index;
mod lines;
mod path;
mod roots;
mod segment;
mod span;

use std::marker::PhantomData;

pub use follower::{Follower, Progress};

use crate::Error;
use crate::math::wide::{Wide, narrow};
use crate::math::{Axes, Quat, Vec2, Vec3, Vector};
use crate::spatial::lanes::Parcel;
use frames::Frames;
use index::Index;
use path::{Path, Place};
use segment::Segment;

/// Whether a rail's end joins its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ends {
    /// Two ends; distances past them stop there.
    Open,
    /// A loop; distances wrap round.
    Closed,
}

/// A point on a rail.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RailPoint<V: Vector = Vec3> {
    /// Where it is.
    pub position: V,
    /// The unit direction of the rail there; zero if the rail has no length.
    pub tangent: V,
    /// The distance from the start, measured on the rail.
    pub along: f32,
    /// `along` as a share of the rail's length, 0 to 1.
    pub share: f32,
}

/// A [`RailPoint`] in 2D.
pub type RailPoint2 = RailPoint<Vec2>;

/// A path of straight or curved pieces, measured and indexed once. Queries allocate nothing.
///
/// Every constructor refuses a point that is not finite or is beyond [`crate::MAX_COORDINATE`].
/// Repeated points are fine, and so is a rail of one point.
///
/// ```
/// use surefoot::rail::Rail2;
///
/// let rail = Rail2::segment([300.0, 100.0], [600.0, 250.0])?;
/// assert_eq!(rail.nearest([400.0, 400.0]).position, [500.0, 200.0].into());
/// # Ok::<(), surefoot::Error>(())
/// ```
#[doc(alias("spline", "curve"))]
#[derive(Clone, Debug)]
pub struct Rail<V: Vector = Vec3> {
    path: Path,
    index: Index,
    segment: Option<Segment>,
    frames: Frames,
    dimension: PhantomData<V>,
}

/// A [`Rail`] in 2D.
pub type Rail2 = Rail<Vec2>;

impl<V: Vector> Rail<V> {
    /// A straight rail.
    ///
    /// # Errors
    /// If a point is out of range.
    pub fn segment(from: impl Into<V>, to: impl Into<V>) -> Result<Self, Error> {
        Self::polyline([from.into(), to.into()], Ends::Open)
    }

    /// Straight pieces from point to point.
    ///
    /// # Errors
    /// If there is no point, or one is out of range.
    pub fn polyline(
        points: impl IntoIterator<Item = impl Into<V>>,
        ends: Ends,
    ) -> Result<Self, Error> {
        Ok(Self::new(build::polyline(Self::lift(points)?, ends)))
    }

    /// A smooth curve through the points: a centripetal Catmull-Rom spline, which makes no loops
    /// or cusps between them however unevenly they are spaced.
    ///
    /// # Errors
    /// If there is no point, or one is out of range.
    pub fn smooth(
        points: impl IntoIterator<Item = impl Into<V>>,
        ends: Ends,
    ) -> Result<Self, Error> {
        Ok(Self::new(build::smooth(Self::lift(points)?, ends)))
    }

    /// Cubic Bézier curves: a start, then two handles and an end for each curve.
    /// A closed rail may leave out its last end, which is the start; if its last end is
    /// elsewhere, a straight piece closes it.
    ///
    /// # Errors
    /// If the points do not make whole curves, or one is out of range.
    pub fn bezier(
        points: impl IntoIterator<Item = impl Into<V>>,
        ends: Ends,
    ) -> Result<Self, Error> {
        Ok(Self::new(build::bezier(Self::lift(points)?, ends)?))
    }

    fn lift(points: impl IntoIterator<Item = impl Into<V>>) -> Result<Vec<Wide>, Error> {
        build::checked(
            points
                .into_iter()
                .map(|point| point.into().to_vec3())
                .collect(),
        )
    }

    fn new(path: Path) -> Self {
        let frames = if V::DIMENSIONS == 3 {
            Frames::new(&path, Axes::Y_UP)
        } else {
            Frames::default()
        };
        Self {
            index: Index::new(&path),
            segment: Segment::new(&path),
            frames,
            path,
            dimension: PhantomData,
        }
    }

    /// The whole length; of a closed rail, once round.
    pub fn length(&self) -> f32 {
        narrow(self.path.length())
    }

    /// Whether it is a loop.
    pub fn is_closed(&self) -> bool {
        self.path.ends == Ends::Closed
    }

    /// The point at a distance from the start. NaN counts as 0.
    pub fn at(&self, along: f32) -> RailPoint<V> {
        self.point_at(self.widen(along))
    }

    /// The point of the whole rail that is nearest to `target`; of several, the first.
    /// A target that is not finite counts as zero.
    #[inline(always)]
    pub fn nearest(&self, target: impl Into<V>) -> RailPoint<V> {
        let target = target.into().to_vec3();
        let target = match V::DIMENSIONS {
            3 => Parcel::new(target).widen(),
            _ => target.into(),
        };
        match &self.segment {
            Some(segment) if index::is_near(target) => segment.nearest(target),
            _ => self.point(self.index.nearest(&self.path, target)),
        }
    }

    /// The point nearest to `target` on the same branch as `along`: the stretch around there that
    /// stays within twice that place's distance from the target. So it rounds corners of 60
    /// degrees or wider, but does not leap across a hairpin or a crossing.
    /// It costs in proportion to the pieces in that stretch.
    pub fn nearest_on_branch(&self, along: f32, target: impl Into<V>) -> RailPoint<V> {
        self.point(
            self.path
                .nearest_on_branch(self.widen(along), Wide::of(target.into())),
        )
    }

    /// How far to travel from one place to another: negative for backward, and on a closed rail
    /// the short way round.
    pub fn shortest_way(&self, from: f32, to: f32) -> f32 {
        narrow(self.path.shortest_way(self.widen(from), self.widen(to)))
    }

    /// A caller's distance brought on to the rail, with the rounded length taken as the true one.
    fn widen(&self, along: f32) -> f64 {
        self.path.confine(if along == self.length() {
            self.path.length()
        } else {
            along.into()
        })
    }

    fn point_at(&self, along: f64) -> RailPoint<V> {
        self.point(self.path.place_at(along))
    }

    #[inline(always)]
    fn point(&self, place: Place) -> RailPoint<V> {
        self.path.point(place)
    }
}

impl Rail<Vec3> {
    /// The axes that [`Self::rotation`] is for; [`Axes::Y_UP`] by default.
    #[must_use]
    pub fn axes(self, axes: Axes) -> Self {
        Self {
            frames: Frames::new(&self.path, axes),
            ..self
        }
    }

    /// The rotation that takes forward along the rail at this distance.
    ///
    /// It starts upright and does not roll on slopes of up to 48 degrees. On steeper parts it
    /// twists as little as it can, so it goes over a loop-the-loop without a flip. On a closed
    /// rail, any twist left at the seam is spread over the whole length. At a sharp corner it
    /// turns at once, as the rail does.
    pub fn rotation(&self, along: f32) -> Quat {
        self.frames.rotation(&self.path, self.widen(along))
    }
}

impl Rail<Vec2> {
    /// The rotation that takes +x along the rail at this distance, in degrees from +x toward +y.
    pub fn rotation(&self, along: f32) -> f32 {
        Vec2::X.signed_angle_to(self.at(along).tangent)
    }
}
