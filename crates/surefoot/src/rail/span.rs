//! One stretch of a rail: a line, or a cubic curve, with a parameter t from 0 to 1.

use super::roots;
use crate::math::wide::{IN_LINE, Wide};

/// How far a gentle curve's velocity may differ from its mean, as a share of that. It then turns
/// by at most 41 degrees, and its speed is even enough for [`GAUSS`] to give its length.
const GENTLE: f64 = 0.35;

/// Where a curve comes to a stop it is never gentle. This many halvings leave about a millionth of it.
const MOST_HALVINGS: u32 = 10;

/// The places on 0 to 1 and the weights of four-point Gauss-Legendre quadrature.
const GAUSS: [(f64, f64); 4] = [
    (0.069_431_844_202_973_71, 0.173_927_422_568_726_93),
    (0.330_009_478_207_571_87, 0.326_072_577_431_273_07),
    (0.669_990_521_792_428_1, 0.326_072_577_431_273_07),
    (0.930_568_155_797_026_3, 0.173_927_422_568_726_93),
];

/// The control points of a cubic Bézier curve.
#[derive(Clone, Copy, Debug)]
pub(super) struct Curve(pub [Wide; 4]);

#[derive(Clone, Copy, Debug)]
pub(super) enum Span {
    Line(Wide, Wide),
    Curve(Curve),
}

impl Span {
    #[inline(always)]
    pub fn position(&self, t: f64) -> Wide {
        match *self {
            Self::Line(a, b) => a * (1.0 - t) + b * t,
            Self::Curve(curve) => curve.position(t),
        }
    }

    /// Of length 1, or zero if the span is a point.
    #[inline(always)]
    pub fn tangent(&self, t: f64) -> Wide {
        match *self {
            Self::Line(a, b) => (b - a).unit().unwrap_or_default(),
            Self::Curve(curve) => curve.tangent(t),
        }
    }

    /// The t of the nearest point, and its squared distance.
    #[inline(always)]
    pub fn nearest(&self, target: Wide) -> (f64, f64) {
        match *self {
            Self::Line(a, b) => {
                let t = (target - a).share_of(b - a).clamp(0.0, 1.0);
                (t, (self.position(t) - target).length_squared())
            }
            Self::Curve(curve) => curve.nearest(target),
        }
    }

    /// Points whose convex hull holds the span, from its start to its end.
    pub fn hull(&self) -> [Wide; 4] {
        match *self {
            Self::Line(a, b) => [a, a, b, b],
            Self::Curve(Curve(points)) => points,
        }
    }
}

impl Curve {
    /// Cuts the curve into gentle ones, which together are the very same curve.
    pub fn for_each_gentle(self, visit: &mut impl FnMut(Self)) {
        self.cut(MOST_HALVINGS, visit);
    }

    fn cut(self, halvings: u32, visit: &mut impl FnMut(Self)) {
        let mean = (self.0[3] - self.0[0]) * (1.0 / 3.0);
        let is_gentle = self
            .legs()
            .iter()
            .all(|&leg| (leg - mean).length() <= GENTLE * mean.length());
        if is_gentle || halvings == 0 {
            return visit(self);
        }
        for half in roots::halves(self.0) {
            Self(half).cut(halvings - 1, visit);
        }
    }

    /// The control points of a third of the velocity.
    #[inline(always)]
    fn legs(&self) -> [Wide; 3] {
        let [a, b, c, d] = self.0;
        [b - a, c - b, d - c]
    }

    #[inline(always)]
    fn position(&self, t: f64) -> Wide {
        let ([a, b, c, d], s) = (self.0, 1.0 - t);
        (a * s + b * (3.0 * t)) * (s * s) + (c * (3.0 * s) + d * t) * (t * t)
    }

    #[inline(always)]
    fn velocity(&self, t: f64) -> Wide {
        let ([a, b, c], s) = (self.legs(), 1.0 - t);
        a * (3.0 * s * s) + b * (6.0 * s * t) + c * (3.0 * t * t)
    }

    #[inline(always)]
    fn tangent(&self, t: f64) -> Wide {
        match self.velocity(t).unit() {
            Some(tangent) => tangent,
            None => self.tangent_at_stop(t),
        }
    }

    /// Where the curve stops, as at a handle of no length, its direction is that of just beside.
    #[cold]
    fn tangent_at_stop(self, t: f64) -> Wide {
        let beside = || {
            self.velocity(if t < 0.5 { t + IN_LINE } else { t - IN_LINE })
                .unit()
        };
        let chord = || (self.0[3] - self.0[0]).unit();
        beside().or_else(chord).unwrap_or_default()
    }

    /// The length from the start to `t` of a gentle curve.
    #[inline]
    pub fn length_to(&self, t: f64) -> f64 {
        let mut mean_speed = 0.0;
        for (place, weight) in GAUSS {
            mean_speed += self.velocity(place * t).length() * weight;
        }
        mean_speed * t
    }

    /// The t at `length` from the start of a gentle curve that is `whole` long.
    pub fn t_at(&self, length: f64, whole: f64) -> f64 {
        roots::rising_root(0.0, 1.0, length / whole, |t| {
            (self.length_to(t) - length, self.velocity(t).length())
        })
    }

    /// The distance is least at an end, or where (position - target) · velocity rises through zero.
    fn nearest(&self, target: Wide) -> (f64, f64) {
        let ([a, b, c, d], [u, v, w]) = (self.0.map(|point| point - target), self.legs());
        let slope = [
            a.dot(u),
            0.6 * b.dot(u) + 0.4 * a.dot(v),
            0.3 * c.dot(u) + 0.6 * b.dot(v) + 0.1 * a.dot(w),
            0.1 * d.dot(u) + 0.6 * c.dot(v) + 0.3 * b.dot(w),
            0.4 * d.dot(v) + 0.6 * c.dot(w),
            d.dot(w),
        ];
        let (start, end) = (a.length_squared(), d.length_squared());
        let mut best = if start <= end {
            (0.0, start)
        } else {
            (1.0, end)
        };
        roots::for_each_rise(slope, &mut |t| {
            let square = (self.position(t) - target).length_squared();
            if square < best.1 {
                best = (t, square);
            }
        });
        best
    }
}
