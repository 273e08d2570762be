//! One tick of all characters: from their transforms, through a step as one crowd, and back.

use std::mem::{replace, swap};

use bevy_ecs::prelude::*;
use bevy_time::Time;
use bevy_transform::components::Transform;
use surefoot::steer::{self, Traffic};
use surefoot::{Crowd, Report, Vec3, Wish};

use crate::agent::{Agent, Maps};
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
    /// Whether a motor runs in this tick.
    by_motor: Vec<bool>,
    traffic: Traffic<V>,
    /// Empty if no character has an agent. Otherwise one for each.
    agents: Vec<steer::Agent<V>>,
}

impl<V: Dimension> Workspace<V> {
    fn step(&mut self, level: &Level<V>, maps: &mut Maps<V>, dt: f32) {
        let Self {
            crowd,
            bodies,
            wishes,
            traffic,
            agents,
            ..
        } = self;
        agents
            .iter_mut()
            .zip(&*wishes)
            .for_each(|(agent, &wish)| agent.set_wish(wish));
        match (agents.is_empty(), level.is_parallel) {
            #[cfg(feature = "rayon")]
            (true, true) => crowd.par_step(&level.world, bodies, wishes, dt),
            #[cfg(feature = "rayon")]
            (false, true) => traffic.par_step(&level.world, maps, bodies, agents, dt),
            (true, _) => crowd.step(&level.world, bodies, wishes, dt),
            (false, _) => traffic.step(&level.world, maps, bodies, agents, dt),
        };
    }

    fn report(&self, index: usize) -> Report<V> {
        if self.agents.is_empty() {
            self.crowd.reports()[index]
        } else {
            self.traffic.reports()[index]
        }
    }
}

type Driven<V> = (
    &'static mut Character<V>,
    Option<&'static mut Motor<V>>,
    Option<&'static mut WallFollower<V>>,
    Option<&'static mut Agent<V>>,
);

pub(crate) fn step<V: Dimension>(
    (mut level, mut maps): (ResMut<Level<V>>, ResMut<Maps<V>>),
    time: Res<Time>,
    mut characters: Query<(Entity, Option<&StableId>, Driven<V>)>,
    (mut workspace, mut complaints): (Local<Workspace<V>>, ResMut<Complaints>),
    mut landed: MessageWriter<Landed>,
    mut crushed: MessageWriter<Crushed>,
    mut triggered: MessageWriter<Triggered>,
) {
    let (level, dt) = (&mut *level, time.delta_secs());
    let workspace = &mut *workspace;
    let placed = characters
        .iter_mut()
        .filter(|(.., (character, ..))| character.translation.is_some());
    let mut members = ids::list(placed, &mut complaints);

    let has_agents = members.iter().any(|member| member.item.3.is_some());
    let Workspace {
        bodies,
        wishes,
        by_motor,
        agents,
        ..
    } = workspace;
    bodies.resize_with(members.len(), || Character::default().body);
    agents.resize_with(if has_agents { members.len() } else { 0 }, Default::default);
    wishes.clear();
    by_motor.clear();
    for (index, (member, body)) in members.iter_mut().zip(&mut *bodies).enumerate() {
        let (character, motor, follower, agent) = &mut member.item;
        swap(body, &mut character.body);
        let has_errand = agent.as_ref().is_some_and(|agent| agent.has_errand());
        by_motor.push(!has_errand && follower.is_none() && motor.is_some());
        let wish = match (follower.as_deref_mut(), motor.as_deref_mut()) {
            _ if has_errand => character.wish,
            (Some(WallFollower { follower, state }), _) => {
                follower.wish(state, &level.world, body, dt)
            }
            (None, Some(motor)) => {
                let input = motor.input;
                motor.wish_in(body, &level.world, input, dt)
            }
            (None, None) => character.wish,
        };
        let told = agent.as_mut().and_then(|agent| agent.wish.take());
        wishes.push(told.unwrap_or(wish));
        if let Some(Err(error)) = agent
            .as_mut()
            .map(|agent| agent.choose_map(body, &mut maps, level))
        {
            complaints.once(member.entity, "its agent has no map", error);
        }
        if let Some(spare) = agents.get_mut(index) {
            swap(spare, agent_of(character, agent));
        }
    }

    workspace.step(level, &mut maps, dt);
    tell_of_triggers(level, &members, &workspace.bodies, &mut triggered);

    for (index, member) in members.iter_mut().enumerate() {
        let (character, motor, _, agent) = &mut member.item;
        let (report, body) = (workspace.report(index), &mut workspace.bodies[index]);
        swap(body, &mut character.body);
        character.report = report;
        if let Some(spare) = workspace.agents.get_mut(index) {
            swap(spare, agent_of(character, agent));
        }
        match motor {
            Some(motor) if workspace.by_motor[index] => motor.take_report(character, &report),
            Some(motor) if dt > 0.0 => {
                let input = motor.input;
                motor.rest(input);
                if let Some(agent) = agent.as_ref().filter(|agent| agent.has_errand()) {
                    // That is zero until it has set off.
                    let _ = motor.set_facing(agent.facing());
                }
            }
            _ => {}
        }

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

fn agent_of<'a, V: Dimension>(
    character: &'a mut Character<V>,
    agent: &'a mut Option<Mut<Agent<V>>>,
) -> &'a mut steer::Agent<V> {
    match agent {
        Some(agent) => agent,
        None => character.bystander.get_or_insert_default(),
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
