//! Worlds and their parts.

use surefoot::{Mesh, PartId, Pose, Vec2, Vec3, Vector, World, World2};

use crate::call::{Failure, Outcome, SUREFOOT_ERROR_STALE, SurefootResult};
use crate::handles::{insert, read, write};
use crate::mesh::SurefootMesh;
use crate::part::*;

/// Everything that characters walk on and that blocks sight. Steps and queries only read it.
pub type SurefootWorld = u64;

objects!(World<V> where V => "world");

fn add<V: Vector>(
    world: SurefootWorld,
    mesh: SurefootMesh,
    place: Placing<V>,
) -> Outcome<SurefootPartId> {
    let part = place(read::<Mesh<V>>(mesh)?.clone());
    Ok(write::<World<V>>(world)?.add(part)?.to_bits())
}

fn move_part<V: Vector>(world: SurefootWorld, part: SurefootPartId, pose: Pose<V>) -> Outcome {
    Ok(write::<World<V>>(world)?.move_part(PartId::from_bits(part), pose)?)
}

fn teleport_part<V: Vector>(world: SurefootWorld, part: SurefootPartId, pose: Pose<V>) -> Outcome {
    Ok(write::<World<V>>(world)?.teleport_part(PartId::from_bits(part), pose)?)
}

fn ask_part<V: Vector, T>(
    world: SurefootWorld,
    part: SurefootPartId,
    ask: fn(&World<V>, PartId) -> Option<T>,
) -> Outcome<T> {
    let removed = || Failure::new(SUREFOOT_ERROR_STALE, "the part has been removed".into());
    ask(&*read(world)?, PartId::from_bits(part)).ok_or_else(removed)
}

/// An empty world.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_new(world: *mut SurefootWorld) -> SurefootResult {
    give!(world, insert(World::<Vec3>::new())?)
}

/// `surefoot_world_new` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world2_new(world: *mut SurefootWorld) -> SurefootResult {
    give!(world, insert(World2::new())?)
}

/// Adds a part, in a time that does not depend on the size of its mesh.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_add(
    world: SurefootWorld,
    mesh: SurefootMesh,
    part: *const SurefootPart,
    id: *mut SurefootPartId,
) -> SurefootResult {
    give!(id, add(world, mesh, get!(part))?)
}

/// `surefoot_world_add` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world2_add(
    world: SurefootWorld,
    mesh: SurefootMesh,
    part: *const SurefootPart2,
    id: *mut SurefootPartId,
) -> SurefootResult {
    give!(id, add(world, mesh, get!(part))?)
}

/// Removes a part. Whoever stood on it falls.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_world_remove(
    world: SurefootWorld,
    part: SurefootPartId,
) -> SurefootResult {
    fn remove<V: Vector>(world: SurefootWorld, part: PartId) -> Outcome {
        Ok(write::<World<V>>(world)?.remove(part)?)
    }
    run!(either!(remove(world, PartId::from_bits(part))))
}

/// Moves a part to a new pose. At their next step, characters on it are carried and those anywhere in its way are pushed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_move_part(
    world: SurefootWorld,
    part: SurefootPartId,
    pose: *const SurefootPose,
) -> SurefootResult {
    run!(move_part(world, part, get!(pose))?)
}

/// `surefoot_world_move_part` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world2_move_part(
    world: SurefootWorld,
    part: SurefootPartId,
    pose: *const SurefootPose2,
) -> SurefootResult {
    run!(move_part(world, part, get!(pose))?)
}

/// Makes a part jump to a new pose. It leaves its riders behind and meets nobody on the way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_teleport_part(
    world: SurefootWorld,
    part: SurefootPartId,
    pose: *const SurefootPose,
) -> SurefootResult {
    run!(teleport_part(world, part, get!(pose))?)
}

/// `surefoot_world_teleport_part` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world2_teleport_part(
    world: SurefootWorld,
    part: SurefootPartId,
    pose: *const SurefootPose2,
) -> SurefootResult {
    run!(teleport_part(world, part, get!(pose))?)
}

/// Where a part is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_pose(
    world: SurefootWorld,
    part: SurefootPartId,
    pose: *mut SurefootPose,
) -> SurefootResult {
    give!(pose, ask_part(world, part, World::<Vec3>::pose)?)
}

/// `surefoot_world_pose` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world2_pose(
    world: SurefootWorld,
    part: SurefootPartId,
    pose: *mut SurefootPose2,
) -> SurefootResult {
    give!(pose, ask_part(world, part, World::<Vec2>::pose)?)
}

/// A part's key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_key(
    world: SurefootWorld,
    part: SurefootPartId,
    key: *mut u64,
) -> SurefootResult {
    fn key_of<V: Vector>(world: SurefootWorld, part: SurefootPartId) -> Outcome<u64> {
        ask_part(world, part, World::<V>::key)
    }
    give!(key, either!(key_of(world, part)))
}

/// The part with this key, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_find(
    world: SurefootWorld,
    key: u64,
    part: *mut SurefootPartId,
) -> SurefootResult {
    fn find<V: Vector>(world: SurefootWorld, key: u64) -> Outcome<SurefootPartId> {
        Ok(id_or_zero(read::<World<V>>(world)?.find(key)))
    }
    give!(part, either!(find(world, key)))
}

/// A hash of every part as it is now, and of the simulation's version.
/// Peers whose hashes are equal get the same bits from the same steps, if they use the same release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_world_hash(
    world: SurefootWorld,
    hash: *mut u64,
) -> SurefootResult {
    fn hash_of<V: Vector>(world: SurefootWorld) -> Outcome<u64> {
        Ok(read::<World<V>>(world)?.hash())
    }
    give!(hash, either!(hash_of(world)))
}
