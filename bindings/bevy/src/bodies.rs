//! Rays and overlaps at characters.

use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use surefoot::{Capsule, Crowd};

use crate::character::Character;
use crate::dimension::Dimension;
use crate::ids::{StableId, id_of};

/// The library indexes a slice, and components lie in none.
#[derive(Default)]
struct Copies<V: Dimension> {
    crowd: Crowd<V>,
    bodies: Vec<surefoot::Character<V>>,
    entities: Vec<Entity>,
}

/// A system's parameter, for rays and overlaps at the [solid](surefoot::Config::solid()) characters.
#[derive(SystemParam)]
pub struct Bodies<'w, 's, V: Dimension> {
    characters: Query<'w, 's, (Entity, Option<&'static StableId>, &'static Character<V>)>,
    copies: Local<'s, Copies<V>>,
}

/// The characters where they were when they were [indexed](Bodies::index). It knows nothing of the level.
#[derive(Clone, Copy, Debug)]
pub struct BodyIndex<'a, V: Dimension> {
    bodies: surefoot::Bodies<'a, V>,
    entities: &'a [Entity],
}

/// Where a ray or a capsule met a character.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BodyHit<V: Dimension> {
    /// Who was hit.
    pub character: Entity,
    /// How far the ray or capsule went: a length, 0 or more.
    pub distance: f32,
    /// The point of the body that was touched.
    pub point: V::Bevy,
    /// A unit vector out of the body there.
    pub normal: V::Bevy,
}

impl<V: Dimension> Bodies<'_, '_, V> {
    /// Indexes all characters, in a time in step with their number. Do it once, and ask the result as often as needed.
    pub fn index(&mut self) -> BodyIndex<'_, V> {
        let mut all: Vec<_> = self
            .characters
            .iter()
            .filter(|(.., one)| one.translation.is_some())
            .collect();
        all.sort_unstable_by_key(|&(entity, id, _)| id_of(entity, id));
        let Copies {
            crowd,
            bodies,
            entities,
        } = &mut *self.copies;
        bodies.resize_with(all.len(), || Character::default().body);
        entities.clear();
        for (copy, (entity, _, character)) in bodies.iter_mut().zip(all) {
            copy.set_config(character.config())
                .expect("a character has these settings");
            copy.restore(character.state());
            entities.push(entity);
        }
        BodyIndex {
            bodies: crowd.bodies(bodies),
            entities,
        }
    }
}

impl<V: Dimension> BodyIndex<'_, V> {
    /// The same without one character, such as the one who shoots. A second call replaces the first.
    #[must_use]
    pub fn ignoring(self, character: Entity) -> Self {
        let index = self.entities.iter().position(|&one| one == character);
        Self {
            bodies: self.bodies.ignoring(index.unwrap_or(usize::MAX)),
            ..self
        }
    }

    /// The first body along a ray, at most `max_distance` away. `direction` may have any length.
    pub fn cast_ray(
        &self,
        origin: impl Into<V>,
        direction: impl Into<V>,
        max_distance: f32,
    ) -> Option<BodyHit<V>> {
        self.named(self.bodies.cast_ray(origin, direction, max_distance))
    }

    /// The first body that a capsule meets when it moves up to `max_distance`.
    pub fn cast_capsule(
        &self,
        capsule: Capsule<V>,
        direction: impl Into<V>,
        max_distance: f32,
    ) -> Option<BodyHit<V>> {
        self.named(self.bodies.cast_capsule(capsule, direction, max_distance))
    }

    /// The characters that touch a capsule, in the order of their ids.
    pub fn overlapping(&self, capsule: Capsule<V>) -> Vec<Entity> {
        let mut found = Vec::new();
        self.bodies.overlapping(capsule, &mut found);
        found
            .into_iter()
            .map(|index| self.entities[index])
            .collect()
    }

    fn named(&self, hit: Option<surefoot::BodyHit<V>>) -> Option<BodyHit<V>> {
        hit.map(|hit| BodyHit {
            character: self.entities[hit.character],
            distance: hit.distance,
            point: hit.point.into(),
            normal: hit.normal.into(),
        })
    }
}
