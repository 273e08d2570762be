//! The ground plan that a map is drawn on, and geometry in it.

use crate::math::Vec3;
use crate::math::scalar::{clamp, max, min};
use crate::spatial::Aabb;

/// The spacing of the places that are tried, in radii. Its diagonal is under two, so no wall fits between them unnoticed.
const SPACING: f32 = 1.25;
/// A tile is this many spacings wide.
pub(crate) const TILE: i32 = 32;
/// Tiles further out than this are not baked, so that the numbers of their places fit.
const FURTHEST_TILE: f32 = 1e6;

/// A tile's numbers along x and z.
pub(crate) type TileKey = [i32; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum View {
    Solid,
    /// The plan is a line, on which z is 0.
    Side,
    /// All heights are 0.
    Above,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    axes: [Vec3; 3],
    pub view: View,
    pub spacing: f32,
}

impl Plan {
    /// `axes` are those of the body's frame.
    pub fn new(axes: [Vec3; 3], view: View, radius: f32) -> Self {
        Self {
            axes: if view == View::Above {
                [Vec3::X, Vec3::Z, Vec3::Y]
            } else {
                axes
            },
            view,
            spacing: SPACING * radius,
        }
    }

    #[inline]
    pub fn of(&self, world: Vec3) -> Vec3 {
        self.axes.map(|axis| axis.dot(world)).into()
    }

    #[inline]
    pub fn in_world(&self, plan: Vec3) -> Vec3 {
        self.axes[0] * plan.x + self.axes[1] * plan.y + self.axes[2] * plan.z
    }

    pub fn box_of(&self, world: Aabb) -> Aabb {
        let half = self.axes.map(|axis| axis.abs().dot(world.size()) / 2.0);
        Aabb::around(self.of(world.centre()), half.into())
    }

    pub fn box_in_world(&self, plan: Aabb) -> Aabb {
        let ([x, y, z], half) = (self.axes.map(Vec3::abs), plan.size() / 2.0);
        Aabb::around(
            self.in_world(plan.centre()),
            x * half.x + y * half.y + z * half.z,
        )
    }

    pub fn tile_width(&self) -> f32 {
        TILE as f32 * self.spacing
    }

    #[inline]
    pub fn tile_at(&self, point: Vec3) -> TileKey {
        let number = |along: f32| {
            floor(clamp(
                along / self.tile_width(),
                -FURTHEST_TILE,
                FURTHEST_TILE,
            ))
        };
        [
            number(point.x),
            if self.view == View::Side {
                0
            } else {
                number(point.z)
            },
        ]
    }

    /// The keys of the tiles that a box overlaps, in order.
    pub fn tiles_in(&self, bounds: Aabb) -> impl Iterator<Item = TileKey> + use<> {
        let ([x0, z0], [x1, z1]) = (self.tile_at(bounds.min), self.tile_at(bounds.max));
        (x0..=x1).flat_map(move |x| (z0..=z1).map(move |z| [x, z]))
    }

    /// The box of the tiles from one key to another, between two heights.
    pub fn box_of_tiles(&self, first: TileKey, last: TileKey, [low, high]: [f32; 2]) -> Aabb {
        let corner = |[x, z]: TileKey, y| self.lattice_point([x * TILE, z * TILE]) + Vec3::Y * y;
        Aabb {
            min: corner(first, low),
            max: corner(last.map(|number| number + 1), high),
        }
    }

    #[inline]
    pub fn lattice_point(&self, [i, j]: [i32; 2]) -> Vec3 {
        Vec3::new(i as f32 * self.spacing, 0.0, j as f32 * self.spacing)
    }
}

#[inline]
pub(super) fn floor(value: f32) -> i32 {
    (value as i32).saturating_sub(i32::from((value as i32 as f32) > value))
}

#[inline]
pub(crate) fn level(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

/// Positive if `b` points to the left of `a`. Cells run round to the left.
#[inline]
pub(super) fn cross(a: Vec3, b: Vec3) -> f32 {
    a.x * b.z - a.z * b.x
}

#[inline]
pub(super) fn dot(a: Vec3, b: Vec3) -> f32 {
    a.x * b.x + a.z * b.z
}

/// The distance on the level.
#[inline]
pub(crate) fn apart(a: Vec3, b: Vec3) -> f32 {
    dot(a - b, a - b).sqrt()
}

/// The point from `a` to `b` that is nearest on the level.
#[inline]
pub(crate) fn nearest_on_edge(a: Vec3, b: Vec3, point: Vec3) -> Vec3 {
    let share = dot(point - a, b - a) / max(dot(b - a, b - a), f32::MIN_POSITIVE);
    a + (b - a) * clamp(share, 0.0, 1.0)
}

/// The point of a convex outline's area that is nearest on the level. It may have one corner or two.
pub(super) fn nearest_in(
    mut corners: impl ExactSizeIterator<Item = Vec3> + DoubleEndedIterator + Clone,
    point: Vec3,
) -> Vec3 {
    let (is_area, mut a) = (
        corners.len() > 2,
        corners.clone().next_back().unwrap_or(point),
    );
    let (mut nearest, mut least) = (point, f32::INFINITY);
    for b in corners.clone() {
        if !is_area || cross(b - a, point - a) < 0.0 {
            let on_edge = nearest_on_edge(a, b, point);
            let distance = dot(on_edge - point, on_edge - point);
            if distance < least {
                (nearest, least) = (on_edge, distance);
            }
        }
        a = b;
    }
    if least < f32::INFINITY {
        return nearest;
    }
    // Of the fan's triangles, the one that the point is best inside.
    let (first, mut best) = (corners.next().unwrap_or(point), f32::MIN);
    let (inner, mut a) = (point - first, corners.next().unwrap_or(point) - first);
    for b in corners.map(|corner| corner - first) {
        let area = cross(a, b);
        let (to_a, to_b) = (cross(inner, b) / area, cross(a, inner) / area);
        let inside = min(min(to_a, to_b), 1.0 - to_a - to_b);
        if area > 0.0 && inside > best {
            let share = |share| clamp(share, 0.0, 1.0);
            (best, nearest.y) = (inside, first.y + a.y * share(to_a) + b.y * share(to_b));
        }
        a = b;
    }
    nearest
}
