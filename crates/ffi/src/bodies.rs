//! Rays and overlaps at a crowd's solid characters.

use surefoot::{Bodies, BodyHit};

use crate::*;

/// Where a ray or a capsule met a character.
#[export(from = BodyHit<V>)]
#[derive(Default)]
struct BodyHit<V> {
    size: u32,
    /// The character's index in its crowd.
    character: usize,
    /// How far the ray or capsule went.
    distance: f32,
    /// The point of the body that was touched.
    point: V,
    /// A unit vector out of the body there.
    normal: V,
}

/// Keeps a crowd's `Bodies` from call to call, so that a ray need not index every character again.
#[derive(Default)]
pub(crate) struct BodyIndex<V: Vector> {
    bodies: Option<Bodies<'static, V>>,
    /// One crowd, on the heap, where a borrow of the members does not reach it.
    lender: Vec<surefoot::Crowd<V>>,
}

impl<V: Vector> BodyIndex<V> {
    /// Must precede any change to the characters.
    pub(crate) fn forget(&mut self) {
        self.bodies = None;
    }
}

fn ask<V: Vector, T>(
    crowd: u64,
    ignoring: Option<usize>,
    ask: impl FnOnce(Bodies<V>) -> T,
) -> Outcome<T> {
    let Members {
        index, characters, ..
    } = &mut *write::<Members<V>>(crowd)?;
    let bodies = *index.bodies.get_or_insert_with(|| {
        index.lender.resize_with(1, Default::default);
        // SAFETY: it borrows the heap of two vectors. Only this closure changes the lender, and the
        // characters change only behind `Members::get_mut`, which first calls `forget`.
        unsafe {
            std::mem::transmute::<Bodies<'_, V>, Bodies<'static, V>>(
                index.lender[0].bodies(characters),
            )
        }
    });
    Ok(ask(ignoring.map_or(bodies, |one| bodies.ignoring(one))))
}

#[export]
impl Crowd<V> {
    /// The first solid body along a ray, without the one at the index `ignoring`. It knows nothing of the level: cast at the world
    /// first, and pass that hit's distance. The first query after a step indexes all the bodies, so each needs the crowd alone, as a step does.
    fn cast_ray(
        self: Handle<Crowd<V>>,
        origin: V,
        direction: V,
        max_distance: f32,
        ignoring: Option<usize>,
    ) -> Option<BodyHit<V>> {
        ask::<V, _>(self, ignoring, |bodies| {
            bodies.cast_ray(origin, direction, max_distance)
        })?
    }

    /// The first solid body that a moving capsule meets.
    fn cast_capsule(
        self: Handle<Crowd<V>>,
        capsule: Capsule<V>,
        direction: V,
        max_distance: f32,
        ignoring: Option<usize>,
    ) -> Option<BodyHit<V>> {
        ask::<V, _>(self, ignoring, |bodies| {
            bodies.cast_capsule(capsule, direction, max_distance)
        })?
    }

    /// The indices of the solid bodies that touch a capsule, in rising order.
    fn overlapping(
        self: Handle<Crowd<V>>,
        capsule: Capsule<V>,
        ignoring: Option<usize>,
    ) -> Vec<usize> {
        let mut found = Vec::new();
        ask::<V, _>(self, ignoring, |bodies| {
            bodies.overlapping(capsule, &mut found)
        })?;
        found
    }
}
