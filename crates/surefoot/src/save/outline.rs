//! The bytes of a map in a snapshot.

use super::pass::{Done, Pass};
use super::routes::FURTHEST_KEY;
use crate::MAX_COORDINATE;
use crate::math::Vector;
use crate::route::Map;
use crate::route::outline::{Outline, Standing};
use crate::route::plan::TileKey;
use crate::world::Pose;

pub(super) fn outline_fields<V: Vector>(outline: &mut Outline, pass: &mut Pass) -> Done {
    pass.u32(&mut outline.simulation_version)?;
    pass.u64(&mut outline.stamp)?;
    pass.u32(&mut outline.budget.steps)?;
    pass.u32(&mut outline.budget.cells)?;
    outline.work_left = i64::from_le_bytes(pass.bytes(outline.work_left.to_le_bytes())?);
    pass.require("budget", outline.work_left > i64::MIN / 2)?;
    pass.list(&mut outline.switches, |pass, on| pass.flag("link", on))?;
    pass.list(&mut outline.starts, |pass, start| {
        pass.vector("start", start, MAX_COORDINATE)
    })?;

    for keys in [&mut outline.tiles, &mut outline.due] {
        pass.sorted_list(keys, |&key| key, tile_key)?;
    }
    pass.list(&mut outline.done, tile_key)?;
    let most = outline
        .tiles
        .len()
        .max(outline.done.len() + outline.due.len());
    pass.require("number of tiles", most <= <Map>::MAX_TILES)?;
    pass.option(&mut outline.unfinished, |pass, (key, stages)| {
        tile_key(pass, key)?;
        [*stages] = pass.bytes([*stages])?;
        pass.require("unfinished tile", outline.due.contains(key))
    })?;

    pass.list(&mut outline.scenery, standing::<V>)?;
    pass.list(&mut outline.former, |pass, (key, part)| {
        pass.u64(key)?;
        pass.option(part, standing::<V>)
    })?;
    pass.list(&mut outline.fixed, |pass, (key, hash)| {
        pass.u64(key)?;
        pass.option(hash, Pass::u64)
    })?;
    pass.list(&mut outline.moving, |pass, (key, hash, is_in_motion)| {
        pass.u64(key)?;
        pass.u64(hash)?;
        pass.flag("mark of motion", is_in_motion)
    })?;
    pass.list(&mut outline.stale, |pass, (key, is_still)| {
        pass.u64(key)?;
        pass.flag("mark of rest", is_still)
    })?;
    pass.list(&mut outline.lifts, pose::<V>)
}

fn tile_key(pass: &mut Pass, key: &mut TileKey) -> Done {
    for number in key {
        *number = i32::from_le_bytes(pass.bytes(number.to_le_bytes())?);
        pass.require("tile", number.unsigned_abs() <= FURTHEST_KEY)?;
    }
    Ok(())
}

fn standing<V: Vector>(pass: &mut Pass, (identity, place): &mut Standing) -> Done {
    pass.u64(identity)?;
    pose::<V>(pass, place)
}

fn pose<V: Vector>(pass: &mut Pass, pose: &mut Option<Pose>) -> Done {
    pass.option(pose, |pass, pose| pass.pose(pose, V::DIMENSIONS == 2))
}
