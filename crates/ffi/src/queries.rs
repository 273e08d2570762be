//! Questions to a world.

use surefoot::{Capsule, Hit};

use crate::*;

/// All points within `radius` of the segment from `a` to `b`. With equal ends it is a ball.
#[export]
#[derive(Default)]
struct Capsule<V> {
    /// The centre of one end.
    a: V,
    /// The centre of the other.
    b: V,
    /// A length, 0 or more.
    radius: f32,
}

/// Where a query met the world.
#[export]
#[derive(Default)]
struct Hit<V> {
    size: u32,
    /// How far the ray or shape went, or how far away the nearest point is.
    distance: f32,
    /// The part that was met.
    part: PartId,
    /// The point on its surface.
    point: V,
    /// A unit vector from the surface toward the ray, shape or point.
    normal: V,
    /// The triangle's or segment's place in its mesh.
    piece: usize,
    /// The surface's tag.
    tag: u32,
}

in_both! { SurefootCapsule, SurefootCapsule2;
    impl Input for C {
        type Rust = Capsule<V>;

        fn check(self) -> Outcome<Capsule<V>> {
            Ok(Capsule::new(self.a, self.b, self.radius))
        }
    }

    impl From<Capsule<V>> for C {
        fn from(Capsule { ends: [a, b], radius, .. }: Capsule<V>) -> Self {
            Self { a: a.into(), b: b.into(), radius }
        }
    }
}

in_both! { SurefootHit, SurefootHit2;
    impl From<Option<Hit<V>>> for C {
        fn from(hit: Option<Hit<V>>) -> Self {
            hit.map_or_else(Self::default, |hit| Self {
                size: 0,
                distance: hit.distance,
                part: hit.part.to_bits(),
                point: hit.point.into(),
                normal: hit.normal.into(),
                piece: hit.piece,
                tag: hit.tag,
            })
        }
    }
}

/// Where a moving circle meets a segment, and what is left of its move.
#[export(from = surefoot::Impact)]
#[derive(Default)]
struct Impact {
    size: u32,
    /// The share of the move that is made before they touch, from 0 to 1.
    share: f32,
    /// The circle's centre then.
    centre: Vec2,
    /// The point of the segment that it touches.
    point: Vec2,
    /// A unit vector from that point toward the circle.
    normal: Vec2,
    /// The rest of the move, without its part into the segment.
    slide: Vec2,
    /// The rest of the move, mirrored in the segment.
    bounce: Vec2,
}

#[export]
impl Circle {
    /// Moves a circle by `travel` against the segment from `a` to `b`, and tells where they meet. It cannot pass through at any speed.
    fn sweep(centre: Vec2, radius: f32, travel: Vec2, a: Vec2, b: Vec2) -> Option<Impact> {
        surefoot::sweep_circle(centre, radius, travel, [a, b])
    }
}

#[export]
impl Capsule<V> {
    /// A sphere, or in 2D a circle.
    fn ball(centre: V, radius: f32) -> Capsule<V>;

    /// A body with its lowest point at `feet` and its highest `height` along `up`.
    /// It is a ball if it is lower than it is wide.
    fn standing(feet: V, up: V, height: f32, radius: f32) -> Capsule<V>;
}

#[export]
impl World<V> {
    /// Whether no surface lies between two points.
    fn is_clear(&self, from: V, to: V, filter: Filter) -> bool;

    /// For each point, whether no surface lies between it and the eye. It is faster than asking for each.
    fn are_clear(&self, eye: V, points: &[V], filter: Filter) -> Vec<bool> {
        let mut clear = Vec::new();
        self.are_clear(eye, points, filter, &mut clear);
        clear
    }

    /// The first surface along a ray. `direction` may have any length, and `max_distance` may be infinite.
    fn cast_ray(
        &self,
        origin: V,
        direction: V,
        max_distance: f32,
        filter: Filter,
    ) -> OrZero<Hit<V>>;

    /// The first surface that a moving capsule meets. One that starts in a surface hits it at distance 0.
    fn cast_capsule(
        &self,
        capsule: Capsule<V>,
        direction: V,
        max_distance: f32,
        filter: Filter,
    ) -> OrZero<Hit<V>>;

    /// The nearest point of any surface, at most `max_distance` away.
    fn nearest_point(&self, point: V, max_distance: f32, filter: Filter) -> OrZero<Hit<V>>;

    /// Whether no surface cuts into a capsule; touching is fine. Parts are hollow.
    fn fits(&self, capsule: Capsule<V>, filter: Filter) -> bool;

    /// Whether a point is in or on a closed part, which may be a trigger.
    fn is_inside(&self, point: V, part: PartId) -> bool;

    /// Whether a part would run into a character on its way to `pose`: to hold a door back instead of pushing.
    fn would_hit(&self, part: PartId, pose: Pose<V>, character: &Character<V>) -> bool {
        self.would_hit(part, pose, [character])?.is_some()
    }

    /// The index of the first of a crowd that a part would run into on its way to `pose`.
    fn would_hit_crowd(&self, part: PartId, pose: Pose<V>, crowd: &Crowd<V>) -> Option<usize> {
        self.would_hit(part, pose, &crowd.characters)?
    }
}
