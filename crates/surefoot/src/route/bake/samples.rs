//! The points of the level's pieces at which the body might stand, for each column of a tile's lattice.

use std::ops::ControlFlow;

use super::crests::{Crest, Crests};
use super::places::REACH;
use crate::math::Vec3;
use crate::math::scalar::{max, min};
use crate::route::plan::{
    Plan, TILE, TileKey, View, cross, floor, level, nearest_in, nearest_on_edge,
};
use crate::route::stride::Walker;
use crate::spatial::Aabb;
use crate::spatial::lanes::{best_level, dispatch, set_lanes};

/// A surface whose normal points up by less is a wall, and neither floor nor ceiling.
const UPRIGHT: f32 = 0.1;

/// In the order in which they are tried.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Floor,
    /// The nearest point of a floor that misses the lattice point.
    Edge,
    /// A steep piece near its edge, where it may make a crease.
    Bank,
    /// The nearest point of the top edge of a steep piece: a ridge, or a wall with no thickness.
    Crest,
    /// Only a ceiling.
    Steep,
}

/// A point of a piece, in or near a column.
#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub column: u32,
    pub kind: Kind,
    /// From the lattice point, but for its height.
    pub offset: Vec3,
    pub normal: Vec3,
    pub one_way: bool,
}

impl Sample {
    /// The normal of the ground that a body has there.
    pub fn tread(&self) -> Vec3 {
        if self.kind == Kind::Crest {
            Vec3::Y
        } else {
            self.normal
        }
    }
}

/// All of a tile's samples, in an order that depends on nothing but themselves.
pub(super) fn samples(walker: &Walker, key: TileKey, rows: i32) -> Vec<Sample> {
    let (plan, world, mut samples) = (walker.plan, walker.world, Vec::new());
    if plan.view == View::Above || world.fixed.is_empty() {
        return samples;
    }
    let heights = plan.box_of(world.solid_bounds());
    let tile = plan.box_of_tiles(key, key, [heights.min.y, heights.max.y]);
    let region = plan.box_in_world(tile.grown(plan.spacing));
    let mut crests = Crests::default();
    world.visit(&world.fixed, &region, &crate::Filter::ALL, |part| {
        let _ = dispatch!(best_level(), simd => part.pieces_in(simd, &region, |pieces, _, picked| {
            for lane in set_lanes(picked) {
                let normal = crate::spatial::lanes::get_lane(&pieces.normals, lane);
                let piece = (pieces.get(lane).map(|corner| plan.of(corner)), plan.of(normal));
                sample_piece(walker, key, rows, piece, part.one_way, &mut samples);
                // From the side a crest is a point, which leads nowhere.
                if !part.one_way && plan.view != View::Side {
                    crests.add(&walker.probe.core().body, piece);
                }
            }
            ControlFlow::Continue(())
        }));
    });
    for crest in crests.finish() {
        sample_crest(plan, key, rows, crest, &mut samples);
    }
    samples.sort_unstable_by(|a, b| {
        let rest = |Sample {
                        offset,
                        normal,
                        one_way,
                        ..
                    }: &Sample| {
            let bits = [offset.x, offset.z, normal.x, normal.y, normal.z].map(f32::to_bits);
            (bits, *one_way)
        };
        let distance = |sample: &Sample| level(sample.offset).length_squared();
        (a.column, a.kind)
            .cmp(&(b.column, b.kind))
            .then_with(|| distance(a).total_cmp(&distance(b)))
            .then_with(|| b.offset.y.total_cmp(&a.offset.y))
            .then_with(|| rest(a).cmp(&rest(b)))
    });
    samples
}

fn sample_piece(
    walker: &Walker,
    key: TileKey,
    rows: i32,
    ([a, b, c], normal): ([Vec3; 3], Vec3),
    one_way: bool,
    samples: &mut Vec<Sample>,
) {
    let (plan, normal) = (walker.plan, normal * normal.y.signum());

    if normal.y < UPRIGHT {
        return;
    }
    let (spacing, is_gentle) = (plan.spacing, normal.y >= walker.probe.core().body.gentle);
    // From the side, a segment stands for a strip of ground across the view.
    let (across, is_side) = (Vec3::Z * (4.0 * spacing), plan.view == View::Side);
    let [a, b, c] = if is_side {
        [a - across, b, a + across]
    } else {
        [a, b, c]
    };
    let corners = if cross(b - a, c - a) < 0.0 {
        [a, c, b]
    } else {
        [a, b, c]
    };
    let edges = [0, 1, 2].map(|k| {
        let along = level(corners[(k + 1) % 3] - corners[k]);
        (corners[k], along.normalize_or_zero())
    });
    let bounds = Aabb::of(corners).grown(if is_gentle { spacing / 2.0 } else { 0.0 });
    for (column, point) in columns_in(plan, key, rows, bounds) {
        let inside = if is_side {
            min(point.x - min(a.x, b.x), max(a.x, b.x) - point.x)
        } else {
            let [x, y, z] = edges.map(|(from, along)| cross(along, point - from));
            min(min(x, y), z)
        };
        let mut offset = Vec3::ZERO;
        let kind = match (inside >= 0.0, is_gentle) {
            (true, true) => Kind::Floor,
            (true, false) if inside <= spacing && !one_way => Kind::Bank,
            (true, false) => Kind::Steep,
            (false, true) if inside >= -REACH * spacing => {
                let around = corners.map(|corner| corner - point);
                offset = level(nearest_in(around.into_iter(), Vec3::ZERO));
                if offset.max_abs() > spacing / 2.0 {
                    continue;
                }
                Kind::Edge
            }
            (false, _) => continue,
        };
        let run = level(point - b) + offset;
        offset.y = b.y - normal.dot(run) / normal.y;

        samples.push(Sample {
            column,
            kind,
            offset,
            normal,
            one_way,
        });
    }
}

fn sample_crest(plan: &Plan, key: TileKey, rows: i32, crest: Crest, samples: &mut Vec<Sample>) {
    let Crest {
        ends: ends @ [a, b],
        normal,
    } = crest;
    for (column, point) in columns_in(plan, key, rows, Aabb::of(ends)) {
        let offset = nearest_on_edge(a - point, b - point, Vec3::ZERO);
        if level(offset).max_abs() <= plan.spacing / 2.0 {
            samples.push(Sample {
                column,
                kind: Kind::Crest,
                offset,
                normal,
                one_way: false,
            });
        }
    }
}

/// The index and the lattice point of each of a tile's columns that is in or beside a box.
fn columns_in(
    plan: &Plan,
    key: TileKey,
    rows: i32,
    bounds: Aabb,
) -> impl Iterator<Item = (u32, Vec3)> {
    let range = |low: f32, high: f32, tile: i32, last: i32| {
        let number = |along: f32| floor(along / plan.spacing).saturating_sub(tile * TILE);
        number(low).max(0)..=number(high).saturating_add(1).min(last)
    };
    let along = range(bounds.min.x, bounds.max.x, key[0], TILE);
    range(bounds.min.z, bounds.max.z, key[1], rows - 1).flat_map(move |j| {
        along.clone().map(move |i| {
            let point = plan.lattice_point([key[0] * TILE + i, key[1] * TILE + j]);
            ((j * (TILE + 1) + i) as u32, point)
        })
    })
}
