//! A character's place in Avian's world. This file is compiled once for each dimension.

use bevy_ecs::prelude::*;
use bevy_time::Time;

use super::engine::math::Vector;
use super::engine::prelude::*;
use super::{V, body_shape, upright};
use crate::avian::{Body, BodyOf, Size, Strength};
use crate::character::Character;
use crate::level::Level;

/// What the body's collider was made from.
#[derive(Component, PartialEq)]
pub(super) struct MadeFrom(Size);

type Walker = (
    Entity,
    &'static Character<V>,
    Option<&'static CollisionLayers>,
    Option<&'static Body>,
);
type Kinematic = (
    &'static mut Position,
    &'static mut Rotation,
    &'static MadeFrom,
    &'static CollisionLayers,
);

/// The body is put in place and given no velocity, with which it would push with unlimited force.
pub(super) fn follow(
    mut commands: Commands,
    characters: Query<Walker>,
    mut bodies: Query<Kinematic>,
) {
    for (entity, character, layers, body) in &characters {
        if character.translation.is_none() {
            continue;
        }
        let config = character.config();
        let lift = if config.top_down {
            0.0
        } else {
            character.height() / 2.0
        };
        let position = Position((character.position() + character.up() * lift).into());
        let rotation = upright(character.up());
        let (size, layers) = (Size::of(character), layers.copied().unwrap_or_default());
        let build = || (body_shape(size), MadeFrom(size), layers);

        let Some(body) = body.map(Body::entity) else {
            // Friction would hold back the crate that it stands on.
            let slippery = Friction::ZERO.with_combine_rule(CoefficientCombine::Min);
            let kinematic = (RigidBody::Kinematic, position, rotation, slippery);
            commands.spawn((BodyOf(entity), kinematic, build()));
            continue;
        };
        if let Ok((mut old_position, mut old_rotation, made_from, &old_layers)) =
            bodies.get_mut(body)
        {
            old_position.set_if_neq(position);
            old_rotation.set_if_neq(rotation);
            if (made_from.0, old_layers) != (size, layers) {
                commands.entity(body).try_insert(build());
            }
        }
    }
}

pub(super) fn remove(
    mut commands: Commands,
    bodies: Query<(Entity, &BodyOf), With<MadeFrom>>,
    characters: Query<(), With<Character<V>>>,
) {
    for (body, of) in &bodies {
        if !characters.contains(of.character()) {
            commands.entity(body).try_despawn();
        }
    }
}

pub(super) fn push(
    (level, time): (Res<Level<V>>, Res<Time>),
    characters: Query<(&Character<V>, Option<&Strength>)>,
    colliders: Query<&ColliderOf>,
    mut bodies: Query<(Forces, &RigidBody, &ComputedMass)>,
) {
    let in_order = level.crowd.iter().map(|&(_, entity)| entity);
    for (character, strength) in characters.iter_many(in_order) {
        let most = strength.copied().unwrap_or_default().0 * time.delta_secs();
        for bump in character.bumps() {
            let collider = bump.contact.part.and_then(|part| level.entity(part));
            let of = collider.and_then(|collider| colliders.get(collider).ok());
            let Some((mut forces, RigidBody::Dynamic, mass)) =
                of.and_then(|of| bodies.get_mut(of.body).ok())
            else {
                continue;
            };
            // Enough to bring it up to the character's speed, and through its centre, so that it slides and does not topple.
            let way = Vector::from(-bump.contact.normal);
            let lacking = bump.speed - forces.linear_velocity().dot(way);
            if lacking > 0.0 && most > 0.0 {
                forces.apply_linear_impulse(way * most.min(lacking * mass.value()));
            }
        }
    }
}
