//! One tick of all characters: from their transforms, through a step as one crowd, and back.

use std::mem::{replace, swap};

use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;
use surefoot::{Crowd, Vec3, Wish};

use crate::character::{Character, Motor, WallFollower, translation};
use crate::complaints::Complaints;
use crate::dimension::Dimension;
use crate::family::All;
use crate::ids::{self, Listed, StableId};
use crate::interpolate::Interpolated;
use crate::level::Level;
use crate::messages::{Crushed, Landed, Triggered};
use crate::placement::{Hierarchy, Placement};

type Placed<V> = (
    Entity,
    &'static mut Character<V>,
    &'static Transform,
    Option<&'static mut Interpolated>,
);

pub(crate) fn notice_teleports<V: Dimension>(
    mut characters: Query<Placed<V>>,
    hierarchy: Hierarchy,
    mut complaints: ResMut<Complaints>,
) {
    for (entity, mut character, transform, interpolated) in &mut characters {
        if character.must_follow(transform) {
            let Some(placement) = Placement::of(entity, &hierarchy) else {
                continue;
            };
            match character.teleport(V::from_vec3(placement.position)) {
                Ok(()) => character.translation = Some(translation(transform)),
                Err(error) => complaints.once(entity, "its character is not teleported", error),
            }
        } else if character.position() == character.left_at {
            continue;
        } else {
            character.translation = Some(translation(transform));
        }
        if let Some(mut interpolated) = interpolated {
            interpolated.skip();
        }
    }
}

/// A crowd steps a slice, so for that time the bodies change places with spares.
#[derive(Default)]
pub(crate) struct Workspace<V: Dimension> {
    crowd: Crowd<V>,
    bodies: Vec<surefoot::Character<V>>,
    wishes: Vec<Wish<V>>,
}

type Driven<V> = (
    &'static mut Character<V>,
    Option<&'static mut Motor<V>>,
    Option<&'static mut WallFollower<V>>,
);

pub(crate) fn step<V: Dimension>(
    mut level: ResMut<Level<V>>,
    time: Res<Time>,
    mut characters: Query<(Entity, Option<&StableId>, Driven<V>)>,
    (mut workspace, mut complaints): (Local<Workspace<V>>, ResMut<Complaints>),
    mut landed: MessageWriter<Landed>,
    mut crushed: MessageWriter<Crushed>,
    mut triggered: MessageWriter<Triggered>,
) {
    let (level, dt) = (&mut *level, time.delta_secs());
    let Workspace {
        crowd,
        bodies,
        wishes,
    } = &mut *workspace;
    let placed = characters
        .iter_mut()
        .filter(|(.., (character, ..))| character.translation.is_some());
    let mut members = ids::list(placed, &mut complaints);

    bodies.resize_with(members.len(), || Character::default().body);
    wishes.clear();
    for (member, body) in members.iter_mut().zip(&mut *bodies) {
        let (character, motor, follower) = &mut member.item;
        swap(body, &mut character.body);
        wishes.push(match (follower.as_deref_mut(), motor.as_deref_mut()) {
            (Some(WallFollower { follower, state }), _) => {
                follower.wish(state, &level.world, body, dt)
            }
            (None, Some(motor)) => {
                let input = motor.input;
                motor.wish(body, input, dt)
            }
            (None, None) => character.wish,
        });
    }

    let reports = match level.is_parallel {
        #[cfg(feature = "rayon")]
        true => crowd.par_step(&level.world, bodies, wishes, dt),
        _ => crowd.step(&level.world, bodies, wishes, dt),
    };
    tell_of_triggers(level, &members, bodies, &mut triggered);

    for ((member, body), report) in members.iter_mut().zip(bodies).zip(reports) {
        let (character, motor, follower) = &mut member.item;
        if let (Some(motor), None) = (motor, follower) {
            motor.take_report(body, report);
        }
        swap(body, &mut character.body);
        character.report = *report;

        let character = member.entity;
        if let Some(speed) = report.landed {
            let part = report.ground.contact().and_then(|contact| contact.part);
            landed.write(Landed {
                character,
                on: part.and_then(|part| level.entity(part)),
                speed,
            });
        }
        if let Some(part) = report.crushed {
            let by = level.entity(part);
            crushed.write(Crushed { character, by });
        }
    }
}

fn tell_of_triggers<V: Dimension, T>(
    level: &mut Level<V>,
    members: &[Listed<T>],
    bodies: &[surefoot::Character<V>],
    triggered: &mut MessageWriter<Triggered>,
) {
    let crowd = members.iter().map(|one| (one.id, one.entity)).collect();
    let before = replace(&mut level.crowd, crowd);
    let visitors = members.iter().map(|one| one.id).zip(bodies);
    for event in level.triggers.update(&level.world, visitors) {
        let character = [&level.crowd, &before].into_iter().find_map(|crowd| {
            let index = crowd.binary_search_by_key(&event.character, |&(id, _)| id);
            Some(crowd[index.ok()?].1)
        });
        let trigger = match event.part {
            Some(part) => level.owners.get(&part),
            None => level.departed.get(&event.key),
        };
        if let (Some(character), Some(&trigger)) = (character, trigger) {
            triggered.write(Triggered {
                character,
                trigger,
                entered: event.entered,
            });
        }
    }
    level.departed.clear();
}

pub(crate) fn write_transforms<V: Dimension>(
    mut characters: Query<(Entity, &mut Character<V>, Option<&ChildOf>)>,
    mut hierarchy: All<(&'static mut Transform, Option<&'static ChildOf>)>,
    mut complaints: ResMut<Complaints>,
) {
    for (entity, mut character, child_of) in &mut characters {
        if character.translation.is_none() {
            continue;
        }
        character.left_at = character.position();
        let parent = child_of.and_then(|of| Placement::of(of.parent(), &hierarchy.as_readonly()));
        let Ok((mut transform, _)) = hierarchy.get_mut(entity) else {
            continue;
        };
        let mut place = character.left_at.to_vec3();
        if let Some(parent) = parent {
            place = parent.to_local(Vec3 {
                z: if V::DIMENSIONS == 2 {
                    parent.position.z
                } else {
                    place.z
                },
                ..place
            });
        }
        if !place.is_finite() {
            let cause = "an ancestor's is not finite, or has a scale of zero";
            complaints.once(entity, "its Transform is not written", cause);
            continue;
        }
        if V::DIMENSIONS == 2 {
            place.z = transform.translation.z;
        }
        if transform.translation != place.into() {
            transform.translation = place.into();
        }
        character.translation = Some(V::from_vec3(place));
    }
}
