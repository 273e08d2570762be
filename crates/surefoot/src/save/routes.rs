//! The fields of a saved journey and of a saved map.

use std::marker::PhantomData;

use super::pass::{Done, Pass};
use super::states::FURTHEST;
use super::{Kind, Saved};
use crate::math::{Vec3, Vector};
use crate::route::atlas::Stored;
use crate::route::graph::Action;
use crate::route::leap::Leap;
use crate::route::plan::TILE;
use crate::route::tile::Tile;
use crate::route::{LinkId, NoWay};
use crate::steer::Journey;
use crate::steer::journey::{Progress, Stage};
use crate::{Error, MAX_COORDINATE};

/// On a plan that is turned, a coordinate can be larger than in the world.
const ON_PLAN: f32 = 2.0 * FURTHEST;
/// Far more than the cells that can meet one chain. Stitching takes the square of their number.
const MOST_SEAMS: usize = 64 * TILE as usize;

/// No tile has a number beyond this, so those of its places cannot overflow.
pub(super) const FURTHEST_KEY: u32 = 1 << 20;

impl<V: Vector> Saved for Journey<V> {
    const KIND: Kind = Kind::Journey;
    const DIMENSIONS: usize = V::DIMENSIONS;

    fn blank() -> Self {
        Self::default()
    }

    fn fields(&mut self, pass: &mut Pass) -> Done {
        let Progress {
            goal,
            costs,
            or_nearest,
            asked,
            no_way,
            way,
            next,
            stage,
            trip,
            idle,
            nearest,
            facing,
        } = &mut self.inner;
        pass.option(goal, |pass, goal| pass.vector("goal", goal, MAX_COORDINATE))?;
        pass.sorted_list(
            &mut costs.tags,
            |&(tag, _)| tag,
            |pass, (tag, factor)| {
                pass.u32(tag)?;
                pass.f32("cost", factor, 1.0..=f32::INFINITY)
            },
        )?;
        pass.option(&mut costs.margin, |pass, margin| {
            pass.f32("margin", margin, 0.0..=MAX_COORDINATE)
        })?;
        pass.list(&mut costs.blocked, |pass, (place, radius)| {
            pass.vector("blocked place", place, ON_PLAN)?;
            pass.f32("blocked place", radius, 0.0..=MAX_COORDINATE)
        })?;
        pass.list(&mut costs.snags, |pass, snag| {
            pass.vector("snag", &mut snag.place, ON_PLAN)?;
            pass.f32("snag", &mut snag.radius, 0.0..=MAX_COORDINATE)?;
            pass.u32(&mut snag.setbacks)
        })?;
        pass.flag("choice of the nearest place", or_nearest)?;
        pass.option(asked, |pass, (stamp, goal)| {
            pass.u64(stamp)?;
            pass.vector("goal", goal, ON_PLAN)
        })?;
        let reasons = [
            None,
            Some(NoWay::StartOffMap),
            Some(NoWay::GoalOffMap),
            Some(NoWay::Unreachable),
        ];
        pass.choice("reason for having no way", no_way, &reasons)?;
        pass.list(way, |pass, point| {
            pass.vector("route", &mut point.at, ON_PLAN)?;
            pass.u64(&mut point.seal)?;
            action(pass, &mut point.by)
        })?;
        pass.u32(next)?;
        pass.require(
            "place on its route",
            if way.is_empty() {
                *next == 0
            } else {
                (1..=way.len() as u32).contains(next)
            },
        )?;
        let mut link = if let Stage::Asking(link) = stage {
            link.0
        } else {
            0
        };
        pass.u32(&mut link)?;
        pass.choice(
            "stage",
            stage,
            &[
                Stage::Before,
                Stage::Begun,
                Stage::Asking(LinkId(link)),
                Stage::Done,
            ],
        )?;
        trip.fields(pass)?;
        pass.f32("time idle", idle, 0.0..=f32::MAX)?;
        pass.f32("distance", nearest, 0.0..=f32::MAX)?;
        pass.vector("facing", facing, 2.0)
    }
}

fn action(pass: &mut Pass, action: &mut Action) -> Done {
    let (mut run_up, mut link) = match *action {
        Action::Leap(Leap::Jump(run_up)) => (run_up, 0),
        Action::Link(link) => (0.0, link),
        _ => (0.0, 0),
    };
    pass.f32("run-up", &mut run_up, 0.0..=ON_PLAN)?;
    pass.u32(&mut link)?;
    let [drop, through, jump] = [Leap::Drop, Leap::Through, Leap::Jump(run_up)].map(Action::Leap);
    pass.choice(
        "way of moving",
        action,
        &[Action::Walk, drop, through, jump, Action::Link(link)],
    )
}

#[derive(Clone)]
struct SavedMap<V>(Stored, PhantomData<V>);

pub(crate) fn write_map<V: Vector>(map: Stored) -> Vec<u8> {
    super::write(&SavedMap::<V>(map, PhantomData))
}

pub(crate) fn read_map<V: Vector>(bytes: &[u8]) -> Result<Stored, Error> {
    Ok(super::read::<SavedMap<V>>(bytes)?.0)
}

impl<V: Vector> Saved for SavedMap<V> {
    const KIND: Kind = Kind::Map;
    const DIMENSIONS: usize = V::DIMENSIONS;

    fn blank() -> Self {
        Self(Stored::default(), PhantomData)
    }

    fn fields(&mut self, pass: &mut Pass) -> Done {
        let Stored {
            simulation_version,
            settings,
            fixed,
            moving,
            tiles,
        } = &mut self.0;
        pass.u32(simulation_version)?;
        pass.u64(settings)?;
        pass.u64(fixed)?;
        pass.list(moving, |pass, (hash, corners)| {
            pass.u64(hash)?;
            corners
                .iter_mut()
                .try_for_each(|corner| pass.vector("part's box", corner, FURTHEST))
        })?;
        pass.sorted_list(tiles, |tile| tile.key, tile)
    }
}

fn tile(pass: &mut Pass, tile: &mut Tile) -> Done {
    let Tile {
        key,
        corners,
        cells,
        portals,
        seams,
        hops,
        slack,
        ..
    } = tile;
    for number in key {
        let mut bits = *number as u32;
        pass.u32(&mut bits)?;
        *number = bits as i32;
        pass.require("tile's key", number.unsigned_abs() <= FURTHEST_KEY)?;
    }
    let point = |pass: &mut Pass, point: &mut Vec3| pass.vector("cell's corner", point, ON_PLAN);
    let indices = |pass: &mut Pass, indices: &mut [&mut u32], count: usize| {
        indices.iter_mut().try_for_each(|index| {
            pass.u32(index)?;
            pass.require("index", (**index as usize) < count)
        })
    };
    pass.f32("slack", slack, 0.0..=f32::MAX)?;
    pass.list(corners, |pass, corner| {
        let mut at = corner.at;
        point(pass, &mut at)?;
        corner.at = at;
        pass.flag("rim", &mut corner.is_rim)
    })?;
    let mut start = 0;
    pass.list(cells, |pass, cell| {
        indices(pass, &mut [&mut cell.corners.end], corners.len() + 1)?;
        cell.corners.start = std::mem::replace(&mut start, cell.corners.end);
        pass.require("cell", !cell.corners.is_empty())?;
        cell.tags.iter_mut().try_for_each(|tag| pass.u32(tag))
    })?;
    pass.list(portals, |pass, portal| {
        indices(pass, &mut [&mut portal.to], cells.len())?;
        indices(pass, &mut portal.ends.each_mut(), corners.len())
    })?;
    pass.list(seams, |pass, seam| {
        indices(pass, &mut [&mut seam.side], 4)?;
        indices(pass, &mut [&mut seam.cell], cells.len())?;
        indices(pass, &mut seam.ends.each_mut(), corners.len())?;
        pass.u32(&mut seam.chain)?;
        indices(pass, &mut seam.span.each_mut(), TILE as usize + 1)
    })?;
    let mut chains = seams.chunk_by(|a, b| (a.side, a.chain) == (b.side, b.chain));
    pass.require(
        "seams",
        seams.is_sorted() && chains.all(|chain| chain.len() <= MOST_SEAMS),
    )?;
    pass.list(hops, |pass, hop| {
        point(pass, &mut hop.from)?;
        point(pass, &mut hop.to)?;
        let mut by = hop.leap.map_or(Action::Walk, Action::Leap);
        action(pass, &mut by)?;
        hop.leap = if let Action::Leap(leap) = by {
            Some(leap)
        } else {
            None
        };
        Ok(())
    })?;
    tile.finish();
    Ok(())
}
