//! Whether something is within a field of view.

use std::marker::PhantomData;

use super::wide::Wide;
use super::{Axes, Axes2, Vec2, Vec3, Vector, scalar};
use crate::Error;
use crate::error::check_range;

/// Degrees beyond the edge of a view that still count as inside, so that rounding never shuts
/// out a target that is exactly on it.
const EDGE: f32 = 0.001;

/// Half of an opening angle.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Limit {
    sin: f32,
    cos: f32,
}

impl Limit {
    const NONE: Self = Self {
        sin: 0.0,
        cos: -1.0,
    };

    fn new(full_angle: f32) -> Self {
        let (sin, cos) = scalar::sin_cos(scalar::min(full_angle * 0.5 + EDGE, 180.0));
        Self { sin, cos }
    }

    /// Takes the sign of sin(limit - angle), which unlike a cosine is sharp at every angle.
    #[inline]
    fn admits(self, along: f64, across: f64) -> bool {
        along * f64::from(self.sin) >= across * f64::from(self.cos)
    }
}

/// The shape of a field of view. Angles are full angles in degrees, and edges count as inside
/// (to within 0.001 degrees). Making one takes trigonometry; testing against it takes none.
///
/// ```
/// use surefoot::{Axes, Fov};
///
/// let (fov, facing) = (Fov::round(90.0)?, [1.0, 0.0, 0.0]);
/// let cone = Axes::Y_UP.view_cone(fov, facing);
/// assert!(cone.contains([1.0, 0.0, 0.9]));
/// assert!(!cone.contains([1.0, 0.0, 1.1]));
/// # Ok::<(), surefoot::Error>(())
/// ```
#[doc(alias = "field of view")]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fov {
    width: f32,
    height: Option<f32>,
    side: Limit,
    top: Limit,
}

impl Fov {
    /// A view in every direction.
    pub const ALL_ROUND: Self = Self {
        width: 360.0,
        height: None,
        side: Limit::NONE,
        top: Limit::NONE,
    };

    /// A round cone about the facing.
    ///
    /// # Errors
    /// If `degrees` is not from 0 to 360.
    pub fn round(degrees: f32) -> Result<Self, Error> {
        check_range("the field of view", degrees, 0.0..=360.0)?;
        Ok(Self {
            width: degrees,
            side: Limit::new(degrees),
            ..Self::ALL_ROUND
        })
    }

    /// A view that limits bearing and elevation apart, both measured from the viewer's head,
    /// which pitches with its facing. In 2D only the width counts.
    ///
    /// # Errors
    /// If `width` is not from 0 to 360, or `height` not from 0 to 180.
    pub fn new(width: f32, height: f32) -> Result<Self, Error> {
        check_range("the field of view's width", width, 0.0..=360.0)?;
        check_range("the field of view's height", height, 0.0..=180.0)?;
        Ok(Self {
            width,
            height: Some(height),
            side: Limit::new(width),
            top: Limit::new(height),
        })
    }

    /// The full angle from side to side, in degrees.
    pub fn width(&self) -> f32 {
        self.width
    }

    /// The full angle from top to bottom, in degrees; `None` for a round view.
    pub fn height(&self) -> Option<f32> {
        self.height
    }
}

/// A field of view that points somewhere: made once for a viewer, then asked about each target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ViewCone<V: Vector = Vec3> {
    fov: Fov,
    ahead: Wide,
    side: Wide,
    above: Wide,
    dimension: PhantomData<V>,
}

/// A [`ViewCone`] in 2D.
pub type ViewCone2 = ViewCone<Vec2>;

impl<V: Vector> ViewCone<V> {
    /// `axes` give the head's up, and its forward if `facing` is zero.
    pub(crate) fn new(fov: Fov, facing: Vec3, axes: &Axes) -> Self {
        let ahead = Wide::of(facing).unit().unwrap_or(Wide::of(axes.forward()));
        let above = Wide::of(axes.up()).unit_across(ahead);
        let above = above.unwrap_or_else(|| ahead.cross(Wide::of(axes.right())));
        Self {
            fov,
            ahead,
            side: ahead.cross(above),
            above,
            dimension: PhantomData,
        }
    }

    /// Another field of view, pointed the same way.
    #[inline]
    pub(crate) fn with_fov(&self, fov: Fov) -> Self {
        Self { fov, ..*self }
    }

    /// The head's unit axes: ahead, to the side, and above.
    #[inline]
    pub(crate) fn frame(&self) -> [Wide; 3] {
        [self.ahead, self.side, self.above]
    }

    /// Whether a target at `offset` (the target minus the eye) is in view, at any distance.
    /// A zero offset is; one that is not finite is not.
    #[inline]
    pub fn contains(&self, offset: impl Into<V>) -> bool {
        let offset = offset.into().to_vec3();
        let [x, y, z] = [self.ahead, self.side, self.above].map(|axis| Wide::of(offset).dot(axis));
        let Fov { side, top, .. } = self.fov;
        offset.is_finite()
            && match self.fov.height {
                None => side.admits(x, (y * y + z * z).sqrt()),
                Some(_) => side.admits(x, y.abs()) && top.admits((x * x + y * y).sqrt(), z.abs()),
            }
    }
}

impl Axes {
    /// `fov` pointed along `facing`, which may pitch up or down; along forward if that is zero.
    pub fn view_cone(&self, fov: Fov, facing: impl Into<Vec3>) -> ViewCone {
        ViewCone::new(fov, facing.into(), self)
    }
}

impl Axes2 {
    /// `fov` pointed along `facing`; along forward if that is zero.
    pub fn view_cone(&self, fov: Fov, facing: impl Into<Vec2>) -> ViewCone2 {
        ViewCone::new(fov, facing.into().to_vec3(), &self.plane)
    }
}
