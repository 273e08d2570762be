//! All that changes from tick to tick, as bytes.
//!
//! They are [`HEADER`], a row of fields, and a checksum. Each field is its length in four bytes,
//! then its content; an empty one stands for a component that is not there. The first three are
//! the library's poses, triggers and senses, and the rest are seven for each entity. Version 1 had six: no agent.

use std::collections::BTreeMap;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_math::{Quat, Vec3};
use bevy_transform::components::Transform;
use surefoot::sight::SensesState;
use surefoot::steer::{self, AgentState, WallState};
use surefoot::{CharacterState, MotorState, Poses, Report, TriggersState};

use crate::agent::Agent;
use crate::character::{Character, Motor, WallFollower, translation};
use crate::complaints::Complaints;
use crate::dimension::Dimension;
use crate::follow::Stale;
use crate::ids::{self, StableId};
use crate::interpolate::Interpolated;
use crate::level::Level;
use crate::senses::Senses;

/// A name, and the version of the format.
const HEADER: &[u8] = b"SFBEVY\x02\x00";
const FIRST_HEADER: &[u8] = b"SFBEVY\x01\x00";
const NO_PLUGIN: &str = "the app has no SurefootPlugin of this dimension";
const MALFORMED: &str = "cannot read a saved level: its fields are malformed";

impl<V: Dimension> Level<V> {
    /// The state of all characters, motors, wall followers, agents, moving parts, triggers and senses, and
    /// the [`Transform`] of each character and of each entity that has a [`StableId`].
    ///
    /// If all who walk, see, are seen or move have ids, equal games give equal bytes on every
    /// machine. Settings, wishes and inputs are not saved, and nor is which entities exist.
    ///
    /// # Errors
    /// If the app lacks the plugin.
    pub fn save(world: &mut World) -> Result<Vec<u8>> {
        let entities = saved_entities::<V>(world);
        let level = world.get_resource::<Self>().ok_or(NO_PLUGIN)?;
        let senses = world.get_resource::<Senses<V>>().ok_or(NO_PLUGIN)?;
        let mut bytes = HEADER.to_vec();
        let mut put = |field: Vec<u8>| {
            bytes.extend((field.len() as u32).to_le_bytes());
            bytes.extend(field);
        };
        put(level.world.poses().to_bytes());
        put(level.triggers.state().to_bytes());
        put(senses.senses.state().to_bytes());
        for (id, entity) in entities {
            write_entity::<V>(id, world.entity(entity))
                .into_iter()
                .for_each(&mut put);
        }
        bytes.extend(checksum(&bytes));
        Ok(bytes)
    }

    /// Goes back to a [saved](Self::save) state. The same inputs then give the same bits.
    /// Entities that have come or gone since are passed over, and the characters' reports are emptied.
    ///
    /// # Errors
    /// If the bytes are damaged, or of another dimension or version, or the app lacks the plugin.
    /// Then nothing changes.
    pub fn restore(world: &mut World, bytes: &[u8]) -> Result {
        let fields = fields(bytes)?;
        let ([poses, triggers, senses], rest) = fields.split_first_chunk().ok_or(MALFORMED)?;
        let poses = Poses::from_bytes(poses)?;
        let triggers = TriggersState::from_bytes(triggers)?;
        let state = SensesState::from_bytes(senses)?;
        let width = if bytes.starts_with(FIRST_HEADER) {
            6
        } else {
            7
        };
        if !rest.len().is_multiple_of(width) {
            return Err(MALFORMED.into());
        }
        let rows = rest
            .chunks(width)
            .map(Row::<V>::read)
            .collect::<Result<Vec<_>>>()?;

        let mut level = world.get_resource_mut::<Self>().ok_or(NO_PLUGIN)?;
        let moved = level.restore_poses(&poses)?;
        level.early_poses = level.records.is_empty().then_some(poses);
        level.triggers.restore(&triggers);
        // A part whose transform is not restored with it goes back to that at the next tick.
        world.get_resource_or_init::<Stale<V>>().0.extend(moved);
        let mut senses = world.get_resource_mut::<Senses<V>>().ok_or(NO_PLUGIN)?;
        senses.senses.restore(&state);
        senses.noises.clear();
        let entities = saved_entities::<V>(world);
        for row in rows {
            if let Some(&entity) = entities.get(&row.id) {
                row.apply(world.entity_mut(entity));
            }
        }
        Ok(())
    }

    /// One hash of all that was [saved](Self::save). Peers whose hashes differ have parted, if all who walk, see, are seen or move have ids.
    pub fn hash_of(saved: &[u8]) -> u64 {
        u64::from_le_bytes(checksum(saved))
    }

    /// Gives the entities whose parts it moved.
    fn restore_poses(&mut self, poses: &Poses<V>) -> Result<Vec<Entity>> {
        let pose_of = |(&part, &entity)| (part, entity, self.world.pose(part));
        let mut before: Vec<_> = self.owners.iter().map(pose_of).collect();
        self.world.restore_poses(poses)?;
        before.retain(|&(part, _, pose)| self.world.pose(part) != pose);
        Ok(before.into_iter().map(|(_, entity, _)| entity).collect())
    }
}

fn saved_entities<V: Dimension>(world: &mut World) -> BTreeMap<u64, Entity> {
    type Saved<V> = (
        With<Transform>,
        Or<(With<StableId>, With<Character<V>>)>,
        Allow<Disabled>,
    );
    let mut query = world.query_filtered::<(Entity, Option<&StableId>), Saved<V>>();
    let list = world.try_resource_scope(|world, mut complaints: Mut<Complaints>| {
        let entities = query.iter(world).map(|(entity, id)| (entity, id, ()));
        ids::list(entities, &mut complaints)
    });
    list.iter()
        .flatten()
        .map(|one| (one.id, one.entity))
        .collect()
}

fn write_entity<V: Dimension>(id: u64, entity: EntityRef) -> [Vec<u8>; 7] {
    let mut transform = entity.get::<Transform>().copied().unwrap_or_default();
    if let Some(interpolated) = entity.get::<Interpolated>() {
        transform = interpolated.settled(&transform);
    }
    let numbers = [
        &transform.translation.to_array()[..],
        &transform.rotation.to_array(),
        &transform.scale.to_array(),
    ];
    let character = entity.get::<Character<V>>();
    let agent = entity
        .get::<Agent<V>>()
        .map(|one| &one.agent)
        .or_else(|| character?.bystander.as_deref());
    let teleports = character.is_some_and(|character| character.must_follow(&transform));
    let (motor, follower) = (entity.get::<Motor<V>>(), entity.get::<WallFollower<V>>());
    [
        id.to_le_bytes().to_vec(),
        numbers
            .concat()
            .into_iter()
            .flat_map(f32::to_le_bytes)
            .collect(),
        vec![teleports.into()],
        character.map_or_else(Vec::new, |one| one.state().to_bytes()),
        motor.map_or_else(Vec::new, |one| one.state().to_bytes()),
        follower.map_or_else(Vec::new, |one| one.state.to_bytes()),
        agent.map_or_else(Vec::new, |one| one.state().to_bytes()),
    ]
}

/// One entity's share.
struct Row<V: Dimension> {
    id: u64,
    transform: Transform,
    /// The game had moved the transform, and the character had not followed yet.
    teleports: bool,
    character: Option<CharacterState<V>>,
    motor: Option<MotorState<V>>,
    wall: Option<WallState<V>>,
    agent: Option<AgentState<V>>,
}

impl<V: Dimension> Row<V> {
    fn read(fields: &[&[u8]]) -> Result<Self> {
        fn optional(field: &[u8]) -> Option<&[u8]> {
            (!field.is_empty()).then_some(field)
        }
        let (&[id, transform, teleports, character, motor, wall], rest) =
            fields.split_first_chunk().ok_or(MALFORMED)?;
        let agent = rest.first().copied().unwrap_or_default();
        let numbers: [[u8; 4]; 10] = transform.as_chunks().0.try_into().or(Err(MALFORMED))?;
        let numbers = numbers.map(f32::from_le_bytes);
        Ok(Self {
            id: u64::from_le_bytes(id.try_into().or(Err(MALFORMED))?),
            transform: Transform {
                translation: Vec3::from_slice(&numbers),
                rotation: Quat::from_slice(&numbers[3..]),
                scale: Vec3::from_slice(&numbers[7..]),
            },
            teleports: teleports == [1],
            character: optional(character)
                .map(CharacterState::from_bytes)
                .transpose()?,
            motor: optional(motor).map(MotorState::from_bytes).transpose()?,
            wall: optional(wall).map(WallState::from_bytes).transpose()?,
            agent: optional(agent).map(AgentState::from_bytes).transpose()?,
        })
    }

    fn apply(self, mut entity: EntityWorldMut) {
        if let Some(mut transform) = entity.get_mut::<Transform>() {
            transform.set_if_neq(self.transform);
        }
        if let Some(mut interpolated) = entity.get_mut::<Interpolated>() {
            *interpolated = Interpolated::default();
        }
        let has_agent = entity.contains::<Agent<V>>();
        if let Some((mut character, state)) = entity.get_mut::<Character<V>>().zip(self.character) {
            character.restore(state);
            character.report = Report::default();
            character.left_at = state.position();
            character.bystander = self.agent.as_ref().filter(|_| !has_agent).map(|state| {
                let mut agent = Box::<steer::Agent<V>>::default();
                agent.restore(state);
                agent
            });
            character.translation = (!self.teleports).then(|| translation(&self.transform));
        }
        if let Some((mut motor, state)) = entity.get_mut::<Motor<V>>().zip(self.motor) {
            motor.restore(state);
        }
        if let Some((mut follower, state)) = entity.get_mut::<WallFollower<V>>().zip(self.wall) {
            follower.state = state;
        }
        if let Some((mut agent, state)) = entity.get_mut::<Agent<V>>().zip(self.agent) {
            agent.restore(&state);
        }
    }
}

fn fields(bytes: &[u8]) -> Result<Vec<&[u8]>, &'static str> {
    let foreign = "the bytes are not a saved level, or are of another version";
    let (content, sum) = bytes.split_last_chunk().ok_or(foreign)?;
    let mut rest = content
        .strip_prefix(HEADER)
        .or(content.strip_prefix(FIRST_HEADER))
        .ok_or(foreign)?;
    if checksum(content) != *sum {
        return Err("cannot read a saved level: it is damaged or cut short");
    }
    let mut fields = Vec::new();
    while !rest.is_empty() {
        let length;
        (length, rest) = rest.split_first_chunk().ok_or(MALFORMED)?;
        let length = u32::from_le_bytes(*length) as usize;
        fields.push(rest.split_off(..length).ok_or(MALFORMED)?);
    }
    Ok(fields)
}

/// FNV-1a.
fn checksum(bytes: &[u8]) -> [u8; 8] {
    let add = |sum: u64, &byte: &u8| (sum ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    bytes.iter().fold(0xcbf2_9ce4_8422_2325, add).to_le_bytes()
}
