//! A rail's spans end to end, and distances along them.

use super::span::{Curve, Span};
use super::{Ends, RailPoint};
use crate::math::wide::Wide;
use crate::math::{Vec3, Vector};

/// A branch ends where the rail gets this many times farther from the target than it is now.
/// Getting round the inside of a corner of angle a takes 1 / sin(a / 2).
const BRANCH_REACH: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub span: usize,
    pub t: f64,
}

#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Joint {
    position: Wide,
    along: f64,
}

impl Joint {
    /// The distance at a share `t` of the line to the next joint.
    #[inline(always)]
    fn toward(self, next: Self, t: f64) -> f64 {
        self.along + (next.along - self.along) * t
    }

    /// Keeps rounding from taking a distance past this joint.
    #[inline(always)]
    fn limit(self, along: f64) -> f64 {
        if along < self.along {
            along
        } else {
            self.along
        }
    }
}

/// At least one span. Only a path that is a single point has one of no length.
#[derive(Clone, Debug)]
pub(super) struct Path {
    joints: Vec<Joint>,
    /// The inner control points of each span; empty if all are lines.
    handles: Vec<[Wide; 2]>,
    /// The direction of each span; empty if they are curves.
    tangents: Vec<Vec3>,
    /// One over the length; 0 for a point.
    share_of_unit: f64,
    pub ends: Ends,
}

impl Path {
    pub fn straight(points: &[Wide], ends: Ends) -> Self {
        let mut path = Self::start(points[0], ends);
        for pair in points.windows(2) {
            path.push(pair[1], (pair[1] - pair[0]).length());
        }
        path.finish()
    }

    pub fn curved(start: Wide, curves: impl Iterator<Item = Curve>, ends: Ends) -> Self {
        let mut path = Self::start(start, ends);
        for curve in curves {
            curve.for_each_gentle(&mut |gentle| {
                let (Curve([_, leaving, arriving, end]), length) = (gentle, gentle.length_to(1.0));
                if length > 0.0 {
                    path.push(end, length);
                    path.handles.push([leaving, arriving]);
                }
            });
        }
        path.finish()
    }

    fn start(position: Wide, ends: Ends) -> Self {
        Self {
            joints: vec![Joint {
                position,
                along: 0.0,
            }],
            handles: Vec::new(),
            tangents: Vec::new(),
            share_of_unit: 0.0,
            ends,
        }
    }

    fn push(&mut self, position: Wide, length: f64) {
        self.joints.push(Joint {
            position,
            along: self.length() + length,
        });
    }

    fn finish(mut self) -> Self {
        if let [only] = self.joints[..] {
            self.joints.push(only);
        }
        if self.length() > 0.0 {
            self.share_of_unit = 1.0 / self.length();
        }
        if self.handles.is_empty() {
            let tangent = |span| self.span(span).tangent(0.0).narrow_finite();
            self.tangents = (0..self.span_count()).map(tangent).collect();
        }
        self
    }

    #[inline]
    pub fn span_count(&self) -> usize {
        self.joints.len() - 1
    }

    #[inline]
    pub fn length(&self) -> f64 {
        self.joints[self.span_count()].along
    }

    #[inline(always)]
    pub fn span(&self, index: usize) -> Span {
        let (start, end) = (self.joints[index].position, self.joints[index + 1].position);
        match self.handles.get(index) {
            Some(&[leaving, arriving]) => Span::Curve(Curve([start, leaving, arriving, end])),
            None => Span::Line(start, end),
        }
    }

    /// Any distance as one from 0 to the length: wrapped on a loop, and else held within.
    pub fn confine(&self, along: f64) -> f64 {
        let length = self.length();
        let along = match self.ends {
            Ends::Closed if !(0.0..length).contains(&along) => {
                let rest = libm::fmod(along, length);
                if rest < 0.0 { rest + length } else { rest }
            }
            _ => along,
        };
        if along > 0.0 {
            along.clamp(0.0, length)
        } else {
            0.0
        }
    }

    /// Between two confined distances.
    pub fn shortest_way(&self, from: f64, to: f64) -> f64 {
        let (way, length) = (to - from, self.length());
        if self.ends == Ends::Closed && way.abs() > 0.5 * length {
            way - length.copysign(way)
        } else {
            way
        }
    }

    /// The place at a confined distance.
    pub fn place_at(&self, along: f64) -> Place {
        let span = self.joints[1..self.span_count()].partition_point(|joint| joint.along <= along);
        let (start, end) = (self.joints[span].along, self.joints[span + 1].along);
        let t = match self.span(span) {
            _ if along >= end => 1.0,
            _ if along <= start => 0.0,
            Span::Line(..) => (along - start) / (end - start),
            Span::Curve(curve) => curve.t_at(along - start, end - start),
        };
        Place { span, t }
    }

    #[inline(always)]
    pub fn along(&self, Place { span, t }: Place) -> f64 {
        let (start, end) = (self.joints[span], self.joints[span + 1]);
        end.limit(match self.span(span) {
            Span::Line(..) => start.toward(end, t),
            Span::Curve(curve) => start.along + curve.length_to(t),
        })
    }

    #[inline(always)]
    pub fn point<V: Vector>(&self, place: Place) -> RailPoint<V> {
        // With curves kept out of line, the code for lines stays in registers.
        let (position, tangent, along) = match self.tangents.get(place.span) {
            Some(&tangent) => {
                let (start, end) = (self.joints[place.span], self.joints[place.span + 1]);
                let position = Span::Line(start.position, end.position).position(place.t);
                (
                    position,
                    V::from_vec3(tangent),
                    end.limit(start.toward(end, place.t)),
                )
            }
            None => {
                let (position, tangent, along) = self.on_curve(place);
                (position, V::from_vec3(tangent.narrow_finite()), along)
            }
        };
        RailPoint {
            position: V::from_vec3(position.narrow_finite()),
            tangent,
            along: along as f32,
            share: (along * self.share_of_unit) as f32,
        }
    }

    /// The position, the tangent and the distance along.
    #[inline(never)]
    fn on_curve(&self, place: Place) -> (Wide, Wide, f64) {
        let span = self.span(place.span);
        (
            span.position(place.t),
            span.tangent(place.t),
            self.along(place),
        )
    }

    /// Walks both ways from a confined distance, for as long as the joints are within reach.
    pub fn nearest_on_branch(&self, along: f64, target: Wide) -> Place {
        let (from, count) = (self.place_at(along), self.span_count());
        let square_to = |position: Wide| (position - target).length_squared();
        let mut best = (from, square_to(self.span(from.span).position(from.t)));
        let reach = BRANCH_REACH * BRANCH_REACH * best.1;
        let mut visit = |span: usize| {
            let (t, square) = self.span(span).nearest(target);
            if square < best.1 {
                best = (Place { span, t }, square);
            }
        };
        visit(from.span);
        let mut unvisited = count - 1;
        for (exit, stride, last) in [(1, 1, count - 1), (0, count - 1, 0)] {
            let mut span = from.span;
            while unvisited > 0
                && (span != last || self.ends == Ends::Closed)
                && square_to(self.joints[span + exit].position) <= reach
            {
                span = (span + stride) % count;
                unvisited -= 1;
                visit(span);
            }
        }
        best.0
    }

    /// Whether `target` lies out beyond an open end, given the place that is nearest to it.
    pub fn is_past_end(&self, nearest: Place, target: Wide) -> bool {
        let span = self.span(nearest.span);
        let ahead = (target - span.position(nearest.t)).dot(span.tangent(nearest.t));
        let at_start = nearest.span == 0 && nearest.t == 0.0;
        let at_end = nearest.span + 1 == self.span_count() && nearest.t == 1.0;
        self.ends == Ends::Open && (at_start && ahead < 0.0 || at_end && ahead > 0.0)
    }
}
