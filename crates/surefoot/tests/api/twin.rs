//! Slow, plain geometry in f64, and cluttered worlds to try it on.

use surefoot::{Mesh, Mesh2, Part, Pose, Pose2, Vec2, Vec3, Vector, World, World2};

use crate::dice::Dice;

type Point = [f64; 3];

fn wide(point: impl Vector) -> Point {
    point.to_vec3().to_array().map(f64::from)
}

fn minus(a: Point, b: Point) -> Point {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

fn dot(a: Point, b: Point) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn mix(a: Point, b: Point, t: f64) -> Point {
    [
        a[0] + (b[0] - a[0]) * t,
        a[1] + (b[1] - a[1]) * t,
        a[2] + (b[2] - a[2]) * t,
    ]
}

fn to_segment(point: Point, a: Point, b: Point) -> f64 {
    let edge = minus(b, a);
    let t = dot(minus(point, a), edge) / (dot(edge, edge) + 1e-300);
    let offset = minus(point, mix(a, b, t.clamp(0.0, 1.0)));
    dot(offset, offset).sqrt()
}

fn to_triangle(point: Point, [a, b, c]: [Point; 3]) -> f64 {
    let (u, v, w) = (minus(b, a), minus(c, a), minus(point, a));
    let whole = dot(u, u) * dot(v, v) - dot(u, v) * dot(u, v);
    let s = (dot(v, v) * dot(w, u) - dot(u, v) * dot(w, v)) / whole;
    let t = (dot(u, u) * dot(w, v) - dot(u, v) * dot(w, u)) / whole;
    if s >= 0.0 && t >= 0.0 && s + t <= 1.0 {
        let offset = [0, 1, 2].map(|k| w[k] - s * u[k] - t * v[k]);
        return dot(offset, offset).sqrt();
    }
    to_segment(point, a, b)
        .min(to_segment(point, b, c))
        .min(to_segment(point, c, a))
}

/// A world, and all its pieces in one list.
pub struct Twin<V: Vector> {
    pub world: World<V>,
    pieces: Vec<[Point; 3]>,
}

impl<V: Vector> Twin<V> {
    /// From a segment to the nearest piece, if that is under 2; otherwise 2.
    pub fn distance(&self, from: V, to: V) -> f32 {
        let (from, to) = (wide(from), wide(to));
        let half = dot(minus(to, from), minus(to, from)).sqrt() / 2.0;
        let mut least = 2.0_f64;
        for &piece in &self.pieces {
            let at = |t| to_triangle(mix(from, to, t), piece);
            if at(0.5) - half < least {
                // The distance is convex along the segment.
                let (mut low, mut high) = (0.0, 1.0);
                while (high - low) * half > 1e-7 {
                    let third = (high - low) / 3.0;
                    if at(low + third) < at(high - third) {
                        high -= third;
                    } else {
                        low += third;
                    }
                }
                least = least.min(at(low));
            }
        }
        least as f32
    }
}

/// Turned, stretched and mirrored parts within ±8, some of them moving, and a trigger.
pub fn clutter(dice: &mut Dice) -> Twin<Vec3> {
    let mut world = World::new();
    let corners: Vec<_> = (0..30)
        .flat_map(|_| {
            let centre = dice.point(7.0);
            [(); 3].map(|()| centre + dice.point(2.0))
        })
        .collect();
    let soup: Vec<_> = (0..30).map(|k| [3 * k, 3 * k + 1, 3 * k + 2]).collect();
    world
        .add(Part::new(Mesh::from_triangles(&corners, &soup).unwrap()))
        .unwrap();
    for k in 0..12 {
        let mesh = [Mesh::cuboid([2.0, 1.0, 3.0]), Mesh::sphere(1.0, 5)][k % 2].clone();
        let part = Part::new(mesh.unwrap())
            .scale([dice.between(0.3, 2.0), -1.0, dice.between(0.3, 2.0)])
            .pose(Pose::new(dice.point(6.0), dice.rotation()));
        world
            .add(if k % 3 == 0 { part.moving() } else { part })
            .unwrap();
    }
    let pieces = world.parts().flat_map(|part| world.triangles(part));
    let pieces = pieces.map(|corners| corners.map(wide)).collect();
    world
        .add(Part::new(Mesh::sphere(4.0, 8).unwrap()).trigger())
        .unwrap();
    Twin { world, pieces }
}

/// [`clutter`] in 2D.
pub fn clutter2(dice: &mut Dice) -> Twin<Vec2> {
    let segments: Vec<_> = (0..12)
        .map(|_| {
            let centre = dice.point(7.0);
            [(); 2].map(|()| Vec2::from_vec3(centre + dice.point(2.0)))
        })
        .collect();
    let mut world = World2::from_segments(&segments).unwrap();
    for k in 0..10 {
        let mesh = [Mesh2::rectangle([1.0, 2.0]), Mesh2::circle(0.6, 12)][k % 2].clone();
        let pose = Pose2::at(Vec2::from_vec3(dice.point(7.0))).turned(dice.between(0.0, 360.0));
        let part = Part::new(mesh.unwrap())
            .scale([dice.between(0.3, 2.0), -1.0])
            .pose(pose);
        world
            .add(if k % 3 == 0 { part.moving() } else { part })
            .unwrap();
    }
    let pieces = world.parts().flat_map(|part| world.segments(part));
    let pieces = pieces.map(|[a, b]| [a, b, b].map(wide)).collect();
    world
        .add(Part::new(Mesh2::circle(4.0, 8).unwrap()).trigger())
        .unwrap();
    Twin { world, pieces }
}
