//! From triangles and loose strands to a tile's cells, portals and seams.

use super::mesh::{self, Mesh, THINNING_SLACK, tags_of, turn};
use super::places::Places;
use super::web::{NONE, Web};
use crate::math::Vec3;
use crate::route::groups::Sets;
use crate::route::plan::{TILE, apart, nearest_on_edge};
use crate::route::tile::{Cell, Corner, Portal, Seam, Tile};

/// Cells with more corners slow each look into them.
const MOST_CORNERS: usize = 12;
/// A run of loose strands is one cell while it strays by less than this share of the spacing.
const IN_LINE: f32 = 0.02;

/// A tile's cells, whose corners are still places.
struct Draft<'a> {
    places: &'a Places,
    /// For each corner: its place and its cell.
    corners: Vec<(u32, u32)>,
    /// Each with the cell that it leads from.
    portals: Vec<(u32, Portal)>,
    /// For each side and each place on it, the name of its chain.
    chains: [Vec<u32>; 4],
}

pub(super) fn fill(tile: &mut Tile, mesh: &Mesh, places: &Places, web: &Web) {
    let mut draft = Draft {
        places,
        corners: Vec::new(),
        portals: Vec::new(),
        chains: [0, 1, 2, 3].map(|side| chains(places, web, side)),
    };
    let mut is_rim = mesh.is_junction.clone();
    let (onward, mut corner_of) = (
        merge(mesh, places, tile.slack),
        vec![NONE; mesh.origins.len()],
    );
    let edges = || (0..onward.len() as u32).filter(|&edge| onward[edge as usize] != NONE);
    for first in edges() {
        if corner_of[first as usize] == NONE {
            let outline = outline(&onward, first);
            for (edge, corner) in outline.clone().zip(draft.corners.len() as u32..) {
                corner_of[edge as usize] = corner;
            }
            let outline = outline.map(|edge| mesh.origins[edge as usize]);
            draft.add(tile, outline, mesh.tags[first as usize / 3]);
        }
    }
    for edge in edges() {
        let ends = [onward[edge as usize], edge].map(|edge| corner_of[edge as usize]);
        let [(left, from), (right, _)] = ends.map(|end| draft.corners[end as usize]);
        match mesh.twins[edge as usize] {
            NONE if draft.add_seam(tile, ends) => {}
            NONE => (is_rim[left as usize], is_rim[right as usize]) = (true, true),
            twin => {
                let to = draft.corners[corner_of[twin as usize] as usize].1;
                draft.portals.push((from, Portal { to, ends }));
            }
        }
    }

    for [a, b] in join_strands(mesh, places, web, tile.slack) {
        let first = draft.corners.len() as u32;
        draft.add(tile, [a, b].into_iter(), tags_of(places, [a, b, b]));
        draft.add_seam(tile, [first, first + 1]);
    }
    for spot in 0..places.all.len() as u32 {
        // A spot that nothing leads to or from would only take memory.
        let is_needed = places[spot].sides(places.rows) != 0
            || tile.hops.iter().any(|hop| {
                [hop.from, hop.to]
                    .iter()
                    .any(|end| end.distance(places[spot].at) < places.spacing)
            });
        if !(mesh.covers(spot) || mesh.is_junction[spot as usize]) && is_needed {
            draft.add(tile, [spot].into_iter(), tags_of(places, [spot; 3]));
        }
    }
    draft.join_at_corners(tile, mesh);
    tile.corners
        .extend(draft.corners.iter().map(|&(place, _)| Corner {
            at: places[place].at,
            is_rim: is_rim[place as usize],
        }));
    draft.portals.sort_unstable();
    tile.portals
        .extend(draft.portals.iter().map(|&(_, portal)| portal));
    tile.seams.sort_unstable();
}

impl Draft<'_> {
    fn add(&mut self, tile: &mut Tile, outline: impl Iterator<Item = u32>, tags: [u32; 3]) {
        let (first, cell) = (self.corners.len() as u32, tile.cells.len() as u32);
        self.corners.extend(outline.map(|place| (place, cell)));
        tile.cells.push(Cell {
            corners: first..self.corners.len() as u32,
            tags,
            ..Cell::default()
        });
    }

    /// Adds a seam for each side that both corners are on, and gives whether there is one.
    fn add_seam(&self, tile: &mut Tile, ends: [u32; 2]) -> bool {
        let count = tile.seams.len();
        (0..4).for_each(|side| self.add_seam_on(tile, side, ends));
        tile.seams.len() > count
    }

    fn add_seam_on(&self, tile: &mut Tile, side: usize, mut ends: [u32; 2]) {
        let place = |end: u32| self.corners[end as usize].0;
        let [chain, other] = ends.map(|end| self.chains[side][place(end) as usize]);
        if chain != NONE && chain == other {
            let along = |end: u32| self.places[place(end)].column[usize::from(side < 2)] as u32;
            ends.sort_by_key(|&end| along(end));
            let (side, cell) = (side as u32, self.corners[ends[0] as usize].1);
            tile.seams.push(Seam {
                side,
                chain,
                span: ends.map(along),
                ends,
                cell,
            });
        }
    }

    /// Joins the cells that share only a corner, and those that touch a side only with one.
    fn join_at_corners(&mut self, tile: &mut Tile, mesh: &Mesh) {
        let mut corners: Vec<_> = (0..)
            .zip(&self.corners)
            .map(|(corner, &(place, cell))| (place, cell, corner))
            .collect();
        corners.sort_unstable();
        self.portals.sort_unstable();
        let (by_edge, seams) = (self.portals.len(), tile.seams.len());
        for meeting in corners.chunk_by(|a, b| a.0 == b.0) {
            let place = meeting[0].0;
            for side in (0..4).filter(|&side| self.chains[side][place as usize] != NONE) {
                let ends_here = |seam: &Seam| {
                    seam.side == side as u32
                        && seam
                            .ends
                            .iter()
                            .any(|&end| self.corners[end as usize].0 == place)
                };
                if !tile.seams[..seams].iter().any(ends_here) {
                    meeting
                        .iter()
                        .for_each(|&(_, _, corner)| self.add_seam_on(tile, side, [corner; 2]));
                }
            }
            for &(_, from, corner) in meeting.iter().filter(|_| mesh.is_junction[place as usize]) {
                for &(_, to, _) in meeting {
                    let known = self.portals[..by_edge]
                        .binary_search_by_key(&(from, to), |(from, portal)| (*from, portal.to));
                    if from != to && known.is_err() {
                        let ends = [corner; 2];
                        self.portals.push((from, Portal { to, ends }));
                    }
                }
            }
        }
    }
}

/// For each place on a side, the rank along it of the first that strands on the side join it to.
fn chains(places: &Places, web: &Web, side: usize) -> Vec<u32> {
    let is_on = |place: &u32| places[*place].sides(places.rows) >> side & 1 != 0;
    let mut names = vec![NONE; places.all.len()];
    let column = |along| {
        if side < 2 {
            [side as i32 * TILE, along]
        } else {
            [along, (side as i32 - 2) * TILE]
        }
    };
    let members: Vec<_> = (0..=TILE)
        .flat_map(|along| places.in_column(column(along)))
        .filter(is_on)
        .collect();
    (0..)
        .zip(&members)
        .for_each(|(rank, &place)| names[place as usize] = rank);
    let mut sets = Sets::new(members.len());
    for strand in &web.strands {
        let [a, b] = strand.ends.map(|end| names[end as usize]);
        if a != NONE && b != NONE {
            sets.join(a, b);
        }
    }
    (0..)
        .zip(&members)
        .for_each(|(rank, &place)| names[place as usize] = sets.root(rank));
    names
}

fn outline(onward: &[u32], first: u32) -> impl Iterator<Item = u32> + Clone {
    std::iter::successors(Some(first), move |&edge| {
        Some(onward[edge as usize]).filter(|&edge| edge != first)
    })
}

/// Takes out the edges whose two sides make a convex and flat cell, the longest first. Gives each half-edge's next, or `NONE` if it is gone.
fn merge(mesh: &Mesh, places: &Places, slack: f32) -> Vec<u32> {
    let origin = |edge: u32| mesh.origins[edge as usize];
    let all = 0..mesh.origins.len() as u32;
    let mut onward: Vec<_> = all
        .clone()
        .map(|edge| {
            if origin(edge) == NONE {
                NONE
            } else {
                mesh::next(edge)
            }
        })
        .collect();
    let mut inner: Vec<_> = all
        .filter(|&edge| origin(edge) != NONE && mesh.twins[edge as usize] < edge)
        .collect();
    let length = |edge: u32| apart(places[origin(edge)].at, places[origin(mesh::next(edge))].at);
    inner.sort_by(|&a, &b| length(b).total_cmp(&length(a)));
    let mut both = Vec::new();
    for edge in inner {
        let twin = mesh.twins[edge as usize];
        both.clear();
        both.extend(
            outline(&onward, edge)
                .skip(1)
                .chain(outline(&onward, twin).skip(1)),
        );
        let corner = |k: usize| origin(both[k % both.len()]);
        let is_convex = |k| {
            let corners @ [a, b, c] = [corner(k), corner(k + 1), corner(k + 2)];
            let [from, at, to] = [a, b, c].map(|corner| places[corner].at);
            let bend = turn(places, corners);
            bend > 0 || bend == 0 && crate::route::plan::dot(at - from, to - at) > 0.0
        };
        if mesh.tags[edge as usize / 3] == mesh.tags[twin as usize / 3]
            && both.len() <= MOST_CORNERS
            && !both.contains(&twin)
            && (0..both.len()).all(is_convex)
            && unevenness((0..both.len()).map(|k| places[corner(k)].at))
                <= (1.0 - THINNING_SLACK) * slack
        {
            for k in 0..both.len() {
                onward[both[k] as usize] = both[(k + 1) % both.len()];
            }
            (onward[edge as usize], onward[twin as usize]) = (NONE, NONE);
        }
    }
    onward
}

/// How far apart in height the two planes are that hold an outline between them.
fn unevenness(corners: impl Iterator<Item = Vec3> + Clone) -> f32 {
    let first = corners.clone().next().unwrap_or_default();
    let corners = corners.map(|corner| corner - first);
    let pairs = corners.clone().zip(corners.clone().skip(1));
    let normal = pairs.fold(Vec3::ZERO, |sum, (a, b)| sum + a.cross(b));
    let heights = corners.map(|corner| normal.dot(corner) / normal.y);
    let (low, high) = heights.fold((0.0_f32, 0.0_f32), |(low, high), height| {
        (
            crate::math::scalar::min(low, height),
            crate::math::scalar::max(high, height),
        )
    });
    high - low
}

/// The loose strands, with each run that is in line and has nothing to branch off as one.
fn join_strands(mesh: &Mesh, places: &Places, web: &Web, slack: f32) -> Vec<[u32; 2]> {
    let mut degrees = vec![0_u32; places.all.len()];
    for end in web.loose.iter().flatten().copied() {
        degrees[end as usize] += 1;
    }
    let mut strands = web.loose.clone();
    strands.sort_unstable();
    let (mut runs, mut passed) = (Vec::<[u32; 2]>::new(), Vec::new());
    let mut is_taken = vec![false; strands.len()];
    for first in 0..strands.len() {
        if is_taken[first] {
            continue;
        }
        let [start, mut end] = strands[first];
        passed.clear();
        loop {
            let index = strands.partition_point(|strand| strand[0] < end);
            let is_plain = degrees[end as usize] == 2 && !mesh.covers(end);
            let Some(&[_, onward]) = strands
                .get(index)
                .filter(|strand| strand[0] == end && is_plain && !is_taken[index] && index > first)
            else {
                break;
            };
            passed.push(end);
            let tag = |place: u32| places[place].state.support.tag;
            let sides = |place: u32| places[place].sides(places.rows);
            let is_in_line = |&place: &u32| {
                let at = places[place].at;
                let nearest = nearest_on_edge(places[start].at, places[onward].at, at);
                apart(nearest, at) <= IN_LINE * places.spacing
                    && (nearest.y - at.y).abs() <= THINNING_SLACK * slack
                    && [tag(start), tag(onward)] == [tag(place); 2]
                    && [start, onward]
                        .iter()
                        .all(|&end| sides(place) & !sides(end) == 0)
            };
            if !passed.iter().all(is_in_line) {
                break;
            }
            (end, is_taken[index]) = (onward, true);
        }
        runs.push([start, end]);
    }
    runs
}
