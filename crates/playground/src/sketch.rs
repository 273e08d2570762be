//! All that one frame shows besides the level, as plain data in the scenario's coordinates.

use surefoot::draw::Drawing;
use surefoot::{Vec3, Vector};

use crate::gait::Gait;
use crate::palette::{self, Color};

#[derive(Default)]
pub struct Sketch {
    /// Lit, and hidden by what is in front of them.
    pub solids: Vec<Solid>,
    /// Lines that walls hide.
    pub traces: Vec<([Vec3; 2], Color)>,
    /// Drawn over everything, in order.
    pub marks: Vec<Mark>,
    pub labels: Vec<Label>,
    pub numbers: Vec<Number>,
    /// Whose blend space to plot.
    pub plot: Option<Gait>,
}

/// A unit shape, placed by an origin and the images of its three axes.
pub struct Solid {
    pub shape: Shape,
    pub origin: Vec3,
    pub axes: [Vec3; 3],
    pub color: Color,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// Of radius 1.
    Ball,
    /// Of radius 1, from y = 0 to 1.
    Rod,
    /// A body with few triangles, of radius 1, from y = 0 to 1.
    Pawn,
    /// A see-through triangle between the origin, x and z.
    Patch,
}

/// Widths and radii are in points on the screen.
pub enum Mark {
    Line([Vec3; 2], f32, Color),
    Dashes([Vec3; 2], Color),
    Arrow([Vec3; 2], Color),
    Dot(Vec3, f32, Color),
    /// A convex polygon.
    Area(Vec<Vec3>, Color),
    /// A bar that is filled by a share from 0 to 1.
    Meter(Vec3, f32, Color),
}

pub struct Label {
    pub at: Vec3,
    /// It keeps to the side of `at` that is away from this.
    pub away_from: Vec3,
    pub text: String,
    pub color: Color,
}

pub struct Number {
    pub name: String,
    pub value: String,
    pub color: Option<Color>,
}

impl Sketch {
    pub fn arrow(&mut self, from: Vec3, vector: Vec3, color: Color, text: &str) {
        self.marks.push(Mark::Arrow([from, from + vector], color));
        if !text.is_empty() && vector != Vec3::ZERO {
            self.label_beyond(from, from + vector, color, text);
        }
    }

    pub fn dashes(&mut self, from: Vec3, to: Vec3, color: Color) {
        self.marks.push(Mark::Dashes([from, to], color));
    }

    pub fn line(&mut self, from: Vec3, to: Vec3, width: f32, color: Color) {
        self.marks.push(Mark::Line([from, to], width, color));
    }

    pub fn dot(&mut self, at: Vec3, color: Color) {
        self.marks.push(Mark::Dot(at, 5.0, color));
    }

    pub fn label(&mut self, at: Vec3, color: Color, text: impl Into<String>) {
        self.label_beyond(at, at, color, text);
    }

    pub fn label_beyond(
        &mut self,
        away_from: Vec3,
        at: Vec3,
        color: Color,
        text: impl Into<String>,
    ) {
        let text = text.into();
        self.labels.push(Label {
            at,
            away_from,
            text,
            color,
        });
    }

    /// The filled turn from `start` to `end`, less than half a circle, at the length of `start`.
    pub fn wedge(&mut self, centre: Vec3, start: Vec3, end: Vec3, color: Color) {
        const CHORDS: u8 = 16;
        let side = end.slide(start).normalize_or_zero() * start.length();
        let corner = |chord: u8| {
            let degrees = start.angle_to(end) * f32::from(chord) / f32::from(CHORDS);
            let (sin, cos) = degrees.to_radians().sin_cos();
            centre + start * cos + side * sin
        };
        let corners = (0..=CHORDS).map(corner).chain([centre]).collect();
        self.marks
            .push(Mark::Area(corners, color.gamma_multiply(0.35)));
    }

    /// What the library draws, over everything.
    pub fn drawing<V: Vector>(&mut self, drawing: &Drawing<V>, width: f32) {
        for line in drawing.lines() {
            let color = palette::of_library(line.color);
            self.line(line.from.to_vec3(), line.to.to_vec3(), width, color);
        }
        for point in drawing.points() {
            self.dot(point.position.to_vec3(), palette::of_library(point.color));
        }
    }

    pub fn solid(&mut self, shape: Shape, origin: Vec3, axes: [Vec3; 3], color: Color) {
        self.solids.push(Solid {
            shape,
            origin,
            axes,
            color,
        });
    }

    pub fn ball(&mut self, centre: Vec3, radius: f32, color: Color) {
        let axes = [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| axis * radius);
        self.solid(Shape::Ball, centre, axes, color);
    }

    /// Capsules from joint to joint.
    pub fn limb(&mut self, joints: &[Vec3], radius: f32, color: Color) {
        for &joint in joints {
            self.ball(joint, radius, color);
        }
        for pair in joints.windows(2) {
            self.upright(Shape::Rod, pair[0], pair[1] - pair[0], radius, color);
        }
    }

    /// A round shape about the line from `foot` along `axis`.
    pub fn upright(&mut self, shape: Shape, foot: Vec3, axis: Vec3, radius: f32, color: Color) {
        let along = axis.normalize_or(Vec3::Y);
        let aslant = if along.x.abs() < 0.5 {
            Vec3::X
        } else {
            Vec3::Y
        };
        let side = along.cross(aslant).normalize_or_zero() * radius;
        self.solid(shape, foot, [side, axis, side.cross(along)], color);
    }

    pub fn number(&mut self, name: &str, value: impl ToString, color: impl Into<Option<Color>>) {
        self.numbers.push(Number {
            name: name.into(),
            value: value.to_string(),
            color: color.into(),
        });
    }
}

/// A vector's coordinates, without the sign of a zero.
pub fn coordinates<V: Vector>(vector: V, decimals: usize) -> String {
    let scale = 10_f32.powi(decimals as i32);
    let show = |value: f32| format!("{:.decimals$}", (value * scale).round() / scale + 0.0);
    vector.to_vec3().to_array().map(show)[..V::DIMENSIONS].join(", ")
}
