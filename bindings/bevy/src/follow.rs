//! Keeps the level in step with the entities that have parts, at a cost that follows the changes.

use std::collections::{BTreeMap, BTreeSet};
use std::marker::PhantomData;
use std::mem::take;

use bevy_asset::{AssetEvent, AssetId, AssetServer, Assets, LoadState};
use bevy_ecs::entity::EntityHashSet;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_ecs::system::SystemParam;
use bevy_mesh::Mesh;
use bevy_transform::components::Transform;
use surefoot::{Error, PartId, Pose};

use crate::complaints::Complaints;
use crate::dimension::{Dimension, Space};
use crate::family::{All, Family};
use crate::ids::StableId;
use crate::interpolate::Interpolated;
use crate::level::{Level, Record};
use crate::meshes::{self, Built};
use crate::part::{Part, Shape};
use crate::placement::{Hierarchy, Placement, Stretch};

const MISPLACED: &str = "its part is not moved";
const LEFT_OUT: &str = "its part is left out";

/// Parts that share an asset share its conversion.
#[derive(Resource, Default)]
pub(crate) struct Converted<V: Dimension>(BTreeMap<AssetId<Mesh>, Built<V>>);

/// Entities to look at in the next tick, with all below them. It is apart from the [`Level`],
/// which a game may have taken out of the world while it despawns something.
#[derive(Resource, Default)]
pub(crate) struct Stale<V: Dimension>(pub BTreeSet<Entity>, PhantomData<V>);

/// Has a part, or may have one below it.
type Concerned<V> = Or<(With<Part<V>>, With<Children>)>;
type Altered<V> = Or<(
    Changed<Transform>,
    Changed<ChildOf>,
    Changed<Part<V>>,
    Changed<StableId>,
    Changed<<V as Space>::Drawn>,
)>;
pub(crate) type Needed<V> = (
    Part<V>,
    Transform,
    ChildOf,
    StableId,
    Disabled,
    <V as Space>::Drawn,
);

/// An observer, since `RemovedComponents` forgets in frames that have no tick.
pub(crate) fn note<V: Dimension, E: EntityEvent, B: Bundle>(
    event: On<E, B>,
    concerned: All<(), Concerned<V>>,
    mut stale: ResMut<Stale<V>>,
) {
    let entity = event.event().event_target();
    if concerned.contains(entity) {
        stale.0.insert(entity);
    }
}

pub(crate) fn note_changed_assets<V: Dimension>(
    mut events: MessageReader<AssetEvent<Mesh>>,
    mut converted: ResMut<Converted<V>>,
    mut stale: ResMut<Stale<V>>,
    mut level: ResMut<Level<V>>,
) {
    for event in events.read() {
        if let AssetEvent::Modified { id } | AssetEvent::Removed { id } = *event
            && converted.0.remove(&id).is_some()
        {
            for (&entity, record) in &mut level.records {
                if record.asset == Some(id) {
                    record.outdated = true;
                    stale.0.insert(entity);
                }
            }
        }
    }
}

#[derive(SystemParam)]
pub(crate) struct Sources<'w, V: Dimension> {
    assets: Option<Res<'w, Assets<Mesh>>>,
    server: Option<Res<'w, AssetServer>>,
    converted: ResMut<'w, Converted<V>>,
}

impl<V: Dimension> Sources<'_, V> {
    /// `None` while it loads.
    fn get(&mut self, id: AssetId<Mesh>) -> Option<Built<V>> {
        if let Some(mesh) = self.assets.as_ref().and_then(|assets| assets.get(id)) {
            let entry = self.converted.0.entry(id);
            return Some(entry.or_insert_with(|| meshes::convert(mesh)).clone());
        }
        match self.server.as_ref()?.get_load_state(id)? {
            LoadState::Failed(error) => Some(Err(error.to_string())),
            _ => None,
        }
    }
}

type Described<V> = (
    Ref<'static, Part<V>>,
    Option<&'static StableId>,
    Option<&'static <V as Space>::Drawn>,
);

/// A part that is to be added.
struct Order<V: Dimension> {
    entity: Entity,
    id: Option<u64>,
    /// The key of the part that it replaces, by which riders know it.
    old_key: Option<u64>,
    asset: Option<AssetId<Mesh>>,
    pose: Pose<V>,
    stretch: Stretch,
}

/// A part that is to be moved, and whether it jumps.
type Shift<V> = (Entity, PartId, Pose<V>, bool);

pub(crate) fn follow_parts<V: Dimension>(
    (mut level, mut stale): (ResMut<Level<V>>, ResMut<Stale<V>>),
    altered: All<Entity, (Altered<V>, Concerned<V>)>,
    (parts, drawn_between): (Query<Described<V>>, All<&Interpolated>),
    (hierarchy, family): (Hierarchy, Family),
    mut sources: Sources<V>,
    (mut seen, mut broken): (Local<EntityHashSet>, Local<Vec<Entity>>),
    mut complaints: ResMut<Complaints>,
) {
    let level = &mut *level;
    let mut due: Vec<_> = altered.iter().chain(broken.drain(..)).collect();
    due.extend(take(&mut stale.0));
    due.extend(take(&mut level.waiting));
    seen.clear();

    // All removals come before all additions, so that a key can pass from one entity to another.
    let (mut orders, mut shifts) = (Vec::new(), Vec::new());
    while let Some(entity) = due.pop() {
        if !seen.insert(entity) {
            continue;
        }
        due.extend(family.children(entity));
        let (Ok(described), Some(placement)) =
            (parts.get(entity), Placement::of(entity, &hierarchy))
        else {
            level.remove(entity);
            continue;
        };
        let jumps = family
            .up_from(entity)
            .any(|one| drawn_between.get(one).is_ok_and(Interpolated::skips));
        match review(level, entity, described, placement, jumps, &mut shifts) {
            Ok(order) => orders.extend(order),
            Err(cause) => complaints.once(entity, MISPLACED, cause),
        }
    }

    orders.sort_by_key(|order| (order.id.is_none(), order.old_key.is_none(), order.entity));
    for order in orders {
        let Ok((part, ..)) = parts.get(order.entity) else {
            continue;
        };
        let built = match (&part.shape, order.asset) {
            (Shape::Built(built), _) => Some(built.clone()),
            (_, Some(asset)) => sources.get(asset),
            (_, None) => Some(Err("it is to be as drawn, but has no mesh".to_owned())),
        };
        match built {
            None => _ = level.waiting.insert(order.entity),
            Some(Ok(mesh)) => {
                if let Err(error) = add(level, &order, &part, mesh, &mut complaints) {
                    complaints.once(order.entity, LEFT_OUT, error);
                }
            }
            Some(Err(cause)) => {
                complaints.once(order.entity, LEFT_OUT, cause);
                // The asset may be mended.
                broken.extend(order.asset.map(|_| order.entity));
            }
        }
    }
    make_shifts(level, shifts, &mut complaints);
}

/// In the order of the keys, since the world's state records the order of moves.
fn make_shifts<V: Dimension>(
    level: &mut Level<V>,
    mut shifts: Vec<Shift<V>>,
    complaints: &mut Complaints,
) {
    let world = &mut level.world;
    if let Some(poses) = level.early_poses.take() {
        let here = |(&part, &entity)| Some((entity, part, world.pose(part)?, false));
        shifts.extend(level.owners.iter().filter_map(here));
        if world.restore_poses(&poses).is_err() {
            return;
        }
        shifts.retain(|&(_, part, pose, _)| world.pose(part) != Some(pose));
    }
    shifts.sort_by_key(|&(_, part, ..)| world.key(part));
    for (entity, part, pose, jumps) in shifts {
        let moved = if jumps {
            world.teleport_part(part, pose)
        } else {
            world.move_part(part, pose)
        };
        if let Err(error) = moved {
            complaints.once(entity, MISPLACED, error);
        }
    }
}

/// Has the entity's part moved if that is enough. If not, removes it and orders another.
fn review<V: Dimension>(
    level: &mut Level<V>,
    entity: Entity,
    (part, id, drawn): (Ref<Part<V>>, Option<&StableId>, Option<&V::Drawn>),
    placement: Placement,
    jumps: bool,
    shifts: &mut Vec<Shift<V>>,
) -> Result<Option<Order<V>>, String> {
    if let Some(record) = level.records.get_mut(&entity) {
        record.outdated |= part.is_changed();
    }
    let Placement {
        position,
        rotation,
        stretch,
    } = placement.check()?;
    let (pose, stretch) = match V::pose(position, rotation) {
        Some(pose) => (pose, stretch),
        None => (
            Pose::at(V::from_vec3(position)),
            placement.unturned().stretch,
        ),
    };
    let id = id.map(|id| id.0);
    let asset = match &part.shape {
        Shape::Built(_) => None,
        Shape::Asset(handle) => Some(handle.id()),
        Shape::Drawn => drawn.map(V::asset),
    };
    let old = level.records.get(&entity).copied();
    if let Some(old) = old
        && !old.outdated
        && (old.id, old.asset, old.stretch) == (id, asset, stretch)
    {
        if level.world.pose(old.part) != Some(pose) {
            shifts.push((entity, old.part, pose, jumps));
        }
        return Ok(None);
    }
    let same_id = old.is_some_and(|old| old.id == id);
    Ok(Some(Order {
        entity,
        id,
        old_key: level.remove(entity).filter(|_| same_id),
        asset,
        pose,
        stretch,
    }))
}

fn add<V: Dimension>(
    level: &mut Level<V>,
    order: &Order<V>,
    part: &Part<V>,
    mesh: surefoot::Mesh<V>,
    complaints: &mut Complaints,
) -> Result<(), Error> {
    let mut part = match order.stretch.as_scale() {
        Some(scale) => part.define(mesh).scale(V::from_vec3(scale)),
        None => part.define(meshes::stretched(mesh, order.stretch)?),
    };
    match order.id.or(order.old_key) {
        Some(key) if level.world.find(key).is_none() => part = part.key(key),
        Some(key) if order.id.is_some() => {
            let cause = format_args!("another part has {key} too");
            complaints.once(order.entity, "its StableId is not used", cause);
        }
        _ => {}
    }
    let record = Record {
        part: level.world.add(part.pose(order.pose))?,
        id: order.id,
        asset: order.asset,
        stretch: order.stretch,
        outdated: false,
    };
    level.owners.insert(record.part, order.entity);
    level.records.insert(order.entity, record);
    Ok(())
}
