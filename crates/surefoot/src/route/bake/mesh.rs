//! The ground between straight walks, as triangles, and thinning those out by collapsing their edges.
//!
//! A half-edge is an index into `origins`; each three make a triangle that runs round to the left.

use super::places::{GRAIN, Places};
use super::web::{NONE, Strand, Web, beside};
use crate::math::Vec3;
use crate::math::scalar::max;
use crate::route::plan::{TILE, apart, nearest_in, nearest_on_edge};
use crate::route::stride::Walker;

/// The rim may move in by this share of the spacing, which gives up ground...
const CUT: f32 = 0.5;
/// ...and out by this share, where a body slides along the wall. So may a border between tags, either way.
const BULGE: f32 = 0.1;
/// The share of a tile's slack that thinning may use. The rest is for merging.
pub(super) const THINNING_SLACK: f32 = 0.6;
/// Later passes find little.
const PASSES: u32 = 3;

#[derive(Clone, Copy, Debug)]
struct Vertex {
    /// A half-edge that starts here; `NONE` if no triangle has this place.
    edge: u32,
    is_pinned: bool,
    /// How much of what the rim may move, and of what heights may be off, has been used up beside it.
    wear: f32,
    error: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Mesh {
    /// `NONE` in a triangle that is gone.
    pub origins: Vec<u32>,
    pub twins: Vec<u32>,
    /// For each triangle.
    pub tags: Vec<[u32; 3]>,
    vertices: Vec<Vertex>,
    /// For each place, whether cells meet there that share no edge.
    pub is_junction: Vec<bool>,
    /// For each place and heading, the half-edge that left it before any thinning.
    leaving: Vec<[u32; 8]>,
}

pub(super) fn next(edge: u32) -> u32 {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

pub(super) fn previous(edge: u32) -> u32 {
    next(next(edge))
}

/// Twice the area, which is positive for a turn to the left.
#[inline]
pub(super) fn turn(places: &Places, corners: [u32; 3]) -> i32 {
    let [a, b, c] = corners.map(|corner| places[corner].grains);
    (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])
}

pub(super) fn tags_of(places: &Places, corners: [u32; 3]) -> [u32; 3] {
    let mut tags = corners.map(|corner| places[corner].state.support.tag);
    tags.sort_unstable();
    // Two tags make the same set, whichever has two corners.
    if tags[0] == tags[1] {
        [tags[0], tags[2], tags[2]]
    } else {
        tags
    }
}

/// A mesh while triangles are added.
struct Builder<'a> {
    mesh: Mesh,
    places: &'a Places,
}

impl Builder<'_> {
    /// Adds a triangle unless it is folded over or overlaps one. Each corner comes with its heading to the next.
    fn add(&mut self, corners: [(u32, usize); 3]) {
        let (mesh, ends) = (&mut self.mesh, corners.map(|(place, _)| place));
        let is_taken =
            |&(place, heading): &(u32, usize)| mesh.leaving[place as usize][heading] != NONE;
        if turn(self.places, ends) <= 0 || corners.iter().any(is_taken) {
            return;
        }
        mesh.tags.push(tags_of(self.places, ends));
        for (k, (place, heading)) in corners.into_iter().enumerate() {
            let edge = mesh.origins.len() as u32;
            let twin = mesh.leaving[ends[(k + 1) % 3] as usize][heading ^ 4];
            let is_twin = twin != NONE && mesh.origins[next(twin) as usize] == place;
            mesh.origins.push(place);
            mesh.twins.push(if is_twin { twin } else { NONE });
            if is_twin {
                mesh.twins[twin as usize] = edge;
            }
            (
                mesh.leaving[place as usize][heading],
                mesh.vertices[place as usize].edge,
            ) = (edge, edge);
        }
    }

    /// Nothing can hide within four straight walks, so they need no diagonal.
    fn add_square(&mut self, web: &Web, a: u32) -> Option<[u32; 4]> {
        let (b, d) = (web.straight_on(a, 0)?, web.straight_on(a, 2)?);
        let c = web
            .straight_on(b, 2)
            .filter(|&c| web.straight_on(d, 0) == Some(c))?;
        let is_left = |corners| turn(self.places, corners) > 0;
        if is_left([a, b, c]) && is_left([a, c, d]) {
            self.add([(a, 0), (b, 2), (c, 5)]);
            self.add([(a, 1), (c, 4), (d, 6)]);
        } else if is_left([a, b, d]) && is_left([b, c, d]) {
            self.add([(a, 0), (b, 3), (d, 6)]);
            self.add([(b, 2), (c, 4), (d, 7)]);
        }
        Some([a, b, c, d])
    }

    /// The triangle on the left of a diagonal, if the two walks round it are straight.
    fn add_beside_diagonal(&mut self, web: &Web, from: u32, heading: usize) -> Option<()> {
        let (onward, home) = ((heading + 3) % 8, (heading + 5) % 8);
        let to = web.straight_on(from, heading)?;
        let third = web
            .straight_on(to, onward)
            .filter(|&third| web.straight_on(third, home) == Some(from))?;
        self.add([(from, heading), (to, onward), (third, home)]);
        Some(())
    }
}

impl Mesh {
    /// Walks the diagonals that are needed.
    pub fn new(walker: &mut Walker, places: &Places, web: &mut Web) -> Self {
        let count = places.all.len();
        let vertex = Vertex {
            edge: NONE,
            is_pinned: false,
            wear: 0.0,
            error: 0.0,
        };
        let mut builder = Builder {
            mesh: Self {
                origins: Vec::with_capacity(6 * count),
                twins: Vec::with_capacity(6 * count),
                tags: Vec::with_capacity(2 * count),
                vertices: vec![vertex; count],
                is_junction: vec![false; count],
                leaving: vec![[NONE; 8]; count],
            },
            places,
        };
        let mut squares = Vec::new();
        for column in (0..places.rows - 1).flat_map(|j| (0..TILE).map(move |i| [i, j])) {
            squares.clear();
            squares.extend(
                places
                    .in_column(column)
                    .filter_map(|a| builder.add_square(web, a)),
            );
            for (start, heading) in [(column, 1), (beside(column, 0), 3)] {
                let others = places.in_column(beside(start, heading));
                for from in places.in_column(start) {
                    for to in others.clone() {
                        if !squares
                            .iter()
                            .any(|square| square.contains(&from) && square.contains(&to))
                        {
                            web.try_walk(walker, places, [from, to], heading);
                            if web.straight_on(from, heading) == Some(to) {
                                builder.add_beside_diagonal(web, from, heading);
                                builder.add_beside_diagonal(web, to, heading ^ 4);
                            }
                        }
                    }
                }
            }
        }
        builder.mesh
    }

    /// Tells the web which of its strands are loose.
    pub fn find_loose(&mut self, walker: &mut Walker, places: &Places, web: &mut Web) {
        let leaving = &self.leaving;
        let is_bound = |strand: &Strand| {
            let [a, b] = strand.ends.map(|end| &leaving[end as usize]);
            strand.is_straight && (a[strand.heading] != NONE || b[strand.heading ^ 4] != NONE)
        };
        web.drop_flukes(walker, places, is_bound);
        let bridges = super::bridges::bridges(walker, places, web);
        web.keep_loose(is_bound);
        web.loose.extend(bridges);
        self.pin(web);
    }

    fn pin(&mut self, web: &Web) {
        let mut is_rim = vec![false; self.vertices.len()];
        for (&origin, _) in self
            .origins
            .iter()
            .zip(&self.twins)
            .filter(|(_, twin)| **twin == NONE)
        {
            self.is_junction[origin as usize] |=
                std::mem::replace(&mut is_rim[origin as usize], true);
        }
        for &end in web.loose.iter().flatten() {
            self.is_junction[end as usize] = true;
        }
        for (vertex, &is_junction) in self.vertices.iter_mut().zip(&self.is_junction) {
            vertex.is_pinned = is_junction;
        }
        for end in web.one_way_ends() {
            self.vertices[end as usize].is_pinned = true;
        }
    }

    /// Whether a place was in a triangle at first.
    pub fn covers(&self, place: u32) -> bool {
        self.vertices[place as usize].edge != NONE
    }

    /// Shows each place on the rim that may move, with those around it from one side of the rim to the other.
    pub fn visit_rim(&self, mut visit: impl FnMut(u32, &[u32])) {
        let mut fan = Fan::default();
        for (&place, &twin) in self.origins.iter().zip(&self.twins) {
            if twin == NONE && !self.vertices[place as usize].is_pinned {
                self.gather(place, &mut fan);
                visit(place, &fan.ring);
            }
        }
    }

    /// Removes the places that the ground's shape does not need. Every other one goes first, which keeps triangles plump.
    pub fn thin_out(&mut self, places: &Places, slack: f32) {
        let mut left: Vec<u32> = (0..places.all.len() as u32).collect();
        left.retain(|&place| self.covers(place) && !self.vertices[place as usize].is_pinned);
        left.sort_by_cached_key(|&place| {
            let [i, j] = places[place].column;
            (
                (i | j | TILE).trailing_zeros(),
                (i & j).trailing_zeros().min(TILE.trailing_zeros()),
            )
        });
        let mut fan = Fan::default();
        for _ in 0..PASSES {
            left.retain(|&place| !self.remove(places, place, THINNING_SLACK * slack, &mut fan));
        }
    }

    fn gather(&self, place: u32, fan: &mut Fan) {
        let start = self.vertices[place as usize].edge;
        let mut first = start;
        while self.twins[first as usize] != NONE {
            first = next(self.twins[first as usize]);
            if first == start {
                break;
            }
        }
        fan.is_open = self.twins[first as usize] == NONE;
        fan.spokes.clear();
        fan.ring.clear();
        let mut spoke = first;
        loop {
            fan.spokes.push(spoke);
            fan.ring.push(self.origins[next(spoke) as usize]);
            let onward = self.twins[previous(spoke) as usize];
            if onward == NONE || onward == first {
                return fan.ring.push(self.origins[previous(spoke) as usize]);
            }
            spoke = onward;
        }
    }

    fn remove(&mut self, places: &Places, place: u32, slack: f32, fan: &mut Fan) -> bool {
        self.gather(place, fan);
        // The spokes along the rim or a border between tags. It may only go along those.
        let tags = |k: usize| self.tags[fan.spokes[k % fan.spokes.len()] as usize / 3];
        let last = fan.spokes.len();
        let is_border = |&k: &usize| {
            fan.is_open && (k == 0 || k == last) || k < last && tags(k) != tags(k + last - 1)
        };
        let mut borders = (0..=last).filter(is_border).map(|k| fan.ring[k]);
        let (at, mut wear) = (places[place].at, 0.0);
        let along = match (borders.next(), borders.next(), borders.next()) {
            (None, ..) => None,
            (Some(a), Some(b), None) => Some([a, b]),
            _ => return false,
        };
        fan.targets.clear();
        if let Some(ends @ [a, b]) = along {
            let sides = places[place].sides(places.rows);
            let bend = turn(places, [b, place, a]);
            let off = apart(nearest_on_edge(places[a].at, places[b].at, at), at);
            let off = max(off / places.spacing - 1.0 / GRAIN as f32, 0.0);
            if sides != 0 {
                // The neighbour's cells meet the side where the places are, so it must stay where it is.
                let is_along = |end: u32| places[end].sides(places.rows) & sides == sides;

                if !(is_along(a) && is_along(b) && off == 0.0 && sides.is_power_of_two()) {
                    return false;
                }
            } else {
                let allowed = if fan.is_open && bend > 0 { CUT } else { BULGE };

                wear = self.vertices[place as usize].wear + off / allowed;
            }
            let is_alone = last == 1 && self.twins[next(fan.spokes[0]) as usize] == NONE;
            if wear > 1.0 || is_alone {
                return false;
            }
            fan.targets.extend(ends);
        } else {
            fan.targets.extend(&fan.ring[..last]);
        }

        let [x, z] = places[place].grains;
        fan.targets.sort_by_key(|&target| {
            let [target_x, target_z] = places[target].grains;
            (target_x - x).abs() + (target_z - z).abs()
        });
        for &target in &fan.targets {
            let Some(error) = fan.error_after(places, at, target) else {
                continue;
            };
            let error = error + self.vertices[place as usize].error;
            if error <= slack {
                self.collapse(fan, target);
                for &other in &fan.ring {
                    let other = &mut self.vertices[other as usize];
                    other.error = max(other.error, error);
                }
                for end in along.into_iter().flatten() {
                    let end = &mut self.vertices[end as usize];
                    end.wear = max(end.wear, wear);
                }
                return true;
            }
        }
        false
    }

    /// Moves the fan's middle on to `target`, which flattens the triangles between them.
    fn collapse(&mut self, fan: &Fan, target: u32) {
        for &spoke in &fan.spokes {
            self.origins[spoke as usize] = target;
        }
        for (&spoke, ends) in fan.spokes.iter().zip(fan.ring.windows(2)) {
            let other = match ends {
                [first, _] if *first == target => previous(spoke),
                [_, second] if *second == target => spoke,
                _ => continue,
            };
            let twins @ [a, b] = [next(spoke), other].map(|edge| self.twins[edge as usize]);
            for (edge, twin) in [(a, b), (b, a)]
                .into_iter()
                .filter(|&(edge, _)| edge != NONE)
            {
                self.twins[edge as usize] = twin;
            }
            for edge in twins
                .into_iter()
                .filter(|&edge| edge != NONE)
                .flat_map(|edge| [edge, next(edge)])
            {
                self.vertices[self.origins[edge as usize] as usize].edge = edge;
            }
            self.origins[spoke as usize / 3 * 3..][..3].fill(NONE);
        }
    }
}

/// The triangles round one place, to the left in turn.
#[derive(Default)]
struct Fan {
    spokes: Vec<u32>,
    /// Triangle `k` has corners `k` and `k + 1` of these.
    ring: Vec<u32>,
    /// Whether the place is on the rim.
    is_open: bool,
    targets: Vec<u32>,
}

impl Fan {
    /// How far the middle would be off the ground if it went to `target`; `None` if a triangle would fold over.
    fn error_after(&self, places: &Places, middle: Vec3, target: u32) -> Option<f32> {
        let kept = || self.ring.windows(2).filter(|ends| !ends.contains(&target));
        if kept().any(|ends| turn(places, [target, ends[0], ends[1]]) <= 0) {
            return None;
        }
        if self
            .ring
            .iter()
            .all(|&other| places[other].at.y == middle.y)
        {
            return Some(0.0);
        }
        let rim = [self.ring[0], self.ring[self.ring.len() - 1]].map(|end| places[end].at);
        let on_rim = self
            .is_open
            .then(|| nearest_on_edge(rim[0], rim[1], middle));
        let within = kept().map(|ends| {
            nearest_in(
                [target, ends[0], ends[1]]
                    .map(|corner| places[corner].at)
                    .into_iter(),
                middle,
            )
        });
        let nearest = on_rim
            .or_else(|| within.min_by(|a, b| apart(*a, middle).total_cmp(&apart(*b, middle))))?;
        Some((nearest.y - middle.y).abs())
    }
}
