//! Questions to a world.

use surefoot::{Capsule, Hit, PartId, Vec2, Vec3, World, World2};

use crate::call::{Outcome, SurefootResult};
use crate::handles::read;
use crate::memory::Input;
use crate::part::{SurefootFilter, SurefootPartId, filter_or_all};
use crate::vectors::{SurefootVec2, SurefootVec3};
use crate::world::SurefootWorld;

/// All points within `radius` of the segment from `a` to `b`. With equal ends it is a ball.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootCapsule {
    pub a: SurefootVec3,
    pub b: SurefootVec3,
    pub radius: f32,
}

/// A `SurefootCapsule` in 2D.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootCapsule2 {
    pub a: SurefootVec2,
    pub b: SurefootVec2,
    pub radius: f32,
}

/// Where a query met the world.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootHit {
    pub size: u32,
    /// How far the ray or shape went, or how far away the nearest point is.
    pub distance: f32,
    /// The part that was met. If nothing was, this and all below are 0.
    pub part: SurefootPartId,
    pub point: SurefootVec3,
    /// A unit vector from the surface toward the ray, shape or point.
    pub normal: SurefootVec3,
    /// The triangle's or segment's place in its mesh.
    pub piece: u32,
    /// The surface's tag.
    pub tag: u32,
}

/// A `SurefootHit` in 2D.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootHit2 {
    pub size: u32,
    pub distance: f32,
    pub part: SurefootPartId,
    pub point: SurefootVec2,
    pub normal: SurefootVec2,
    pub piece: u32,
    pub tag: u32,
}

layouts!(SurefootCapsule, SurefootCapsule2);
layouts!(growing SurefootHit, SurefootHit2);

in_both! { SurefootCapsule, SurefootCapsule2;
    impl Input for C {
        type Rust = Capsule<V>;

        fn check(self) -> Outcome<Capsule<V>> {
            Ok(Capsule::new(self.a, self.b, self.radius))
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

/// Whether no surface lies between two points.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_is_clear(
    world: SurefootWorld,
    from: *const SurefootVec3,
    to: *const SurefootVec3,
    filter: *const SurefootFilter,
    clear: *mut u32,
) -> SurefootResult {
    give!(
        clear,
        read::<World>(world)?.is_clear(get!(from), get!(to), filter_or_all(filter)?)
    )
}

/// `surefoot_world_is_clear` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world2_is_clear(
    world: SurefootWorld,
    from: *const SurefootVec2,
    to: *const SurefootVec2,
    filter: *const SurefootFilter,
    clear: *mut u32,
) -> SurefootResult {
    give!(
        clear,
        read::<World2>(world)?.is_clear(get!(from), get!(to), filter_or_all(filter)?)
    )
}

/// The first surface along a ray. `direction` may have any length, and `max_distance` may be infinite.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_cast_ray(
    world: SurefootWorld,
    origin: *const SurefootVec3,
    direction: *const SurefootVec3,
    max_distance: f32,
    filter: *const SurefootFilter,
    hit: *mut SurefootHit,
) -> SurefootResult {
    give!(
        hit,
        read::<World>(world)?.cast_ray(
            get!(origin),
            get!(direction),
            max_distance,
            filter_or_all(filter)?
        )
    )
}

/// `surefoot_world_cast_ray` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world2_cast_ray(
    world: SurefootWorld,
    origin: *const SurefootVec2,
    direction: *const SurefootVec2,
    max_distance: f32,
    filter: *const SurefootFilter,
    hit: *mut SurefootHit2,
) -> SurefootResult {
    give!(
        hit,
        read::<World2>(world)?.cast_ray(
            get!(origin),
            get!(direction),
            max_distance,
            filter_or_all(filter)?
        )
    )
}

/// The first surface that a moving capsule meets. One that starts in a surface hits it at distance 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_cast_capsule(
    world: SurefootWorld,
    capsule: *const SurefootCapsule,
    direction: *const SurefootVec3,
    max_distance: f32,
    filter: *const SurefootFilter,
    hit: *mut SurefootHit,
) -> SurefootResult {
    give!(
        hit,
        read::<World>(world)?.cast_capsule(
            get!(capsule),
            get!(direction),
            max_distance,
            filter_or_all(filter)?
        )
    )
}

/// `surefoot_world_cast_capsule` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world2_cast_capsule(
    world: SurefootWorld,
    capsule: *const SurefootCapsule2,
    direction: *const SurefootVec2,
    max_distance: f32,
    filter: *const SurefootFilter,
    hit: *mut SurefootHit2,
) -> SurefootResult {
    give!(
        hit,
        read::<World2>(world)?.cast_capsule(
            get!(capsule),
            get!(direction),
            max_distance,
            filter_or_all(filter)?
        )
    )
}

/// The nearest point of any surface, at most `max_distance` away.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_nearest_point(
    world: SurefootWorld,
    point: *const SurefootVec3,
    max_distance: f32,
    filter: *const SurefootFilter,
    hit: *mut SurefootHit,
) -> SurefootResult {
    give!(
        hit,
        read::<World>(world)?.nearest_point(get!(point), max_distance, filter_or_all(filter)?)
    )
}

/// `surefoot_world_nearest_point` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world2_nearest_point(
    world: SurefootWorld,
    point: *const SurefootVec2,
    max_distance: f32,
    filter: *const SurefootFilter,
    hit: *mut SurefootHit2,
) -> SurefootResult {
    give!(
        hit,
        read::<World2>(world)?.nearest_point(get!(point), max_distance, filter_or_all(filter)?)
    )
}

/// Whether no surface cuts into a capsule; touching is fine. Parts are hollow.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_fits(
    world: SurefootWorld,
    capsule: *const SurefootCapsule,
    filter: *const SurefootFilter,
    fits: *mut u32,
) -> SurefootResult {
    give!(
        fits,
        read::<World>(world)?.fits(get!(capsule), filter_or_all(filter)?)
    )
}

/// `surefoot_world_fits` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world2_fits(
    world: SurefootWorld,
    capsule: *const SurefootCapsule2,
    filter: *const SurefootFilter,
    fits: *mut u32,
) -> SurefootResult {
    give!(
        fits,
        read::<World2>(world)?.fits(get!(capsule), filter_or_all(filter)?)
    )
}

/// Whether a point is in or on a closed part, which may be a trigger.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_is_inside(
    world: SurefootWorld,
    point: *const SurefootVec3,
    part: SurefootPartId,
    inside: *mut u32,
) -> SurefootResult {
    give!(
        inside,
        read::<World<Vec3>>(world)?.is_inside(get!(point), PartId::from_bits(part))
    )
}

/// `surefoot_world_is_inside` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world2_is_inside(
    world: SurefootWorld,
    point: *const SurefootVec2,
    part: SurefootPartId,
    inside: *mut u32,
) -> SurefootResult {
    give!(
        inside,
        read::<World<Vec2>>(world)?.is_inside(get!(point), PartId::from_bits(part))
    )
}
