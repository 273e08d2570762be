//! What a game can ask of a map.

use std::ops::ControlFlow;

use super::graph::{Graph, Node};
use super::locate::End;
use super::plan::{apart, cross};
use super::{Costs, Map, NoWay, Route};
use crate::hash::Hasher;
use crate::math::scalar::{max, min};
use crate::math::{Vec3, Vector};
use crate::sight::{Eye, Sight};
use crate::spatial::Aabb;
use crate::world::World;

/// Places to hide are tried this many spacings apart.
const HIDING_SPACING: f32 = 1.0;
/// The heights at which a body must be out of sight, as shares of its own.
const SEEN_AT: [f32; 3] = [0.1, 0.5, 0.95];

impl<V: Vector> Map<V> {
    /// The way between two places for the feet. Each may be up to the body's height above its ground,
    /// and the goal so near to a wall that the body only touches it, just over a brink, or too high up a steep face.
    /// The route [ends](Route::end) as near as the body can stay.
    ///
    /// # Errors
    /// If there is no way.
    #[doc(alias("find path", "find_path", "pathfinding", "A*"))]
    pub fn route(&mut self, from: impl Into<V>, to: impl Into<V>) -> Result<Route<V>, NoWay> {
        self.route_with(from, to, &Costs::default())
    }

    /// The same for a traveller who minds some ground.
    ///
    /// # Errors
    /// If there is no way.
    pub fn route_with(
        &mut self,
        from: impl Into<V>,
        to: impl Into<V>,
        costs: &Costs,
    ) -> Result<Route<V>, NoWay> {
        self.find_route([self.on_plan(from), self.on_plan(to)], costs, false)
    }

    /// The way to `to`, or else to the nearest place to it that can be reached: its [`end`](Route::end).
    ///
    /// # Errors
    /// If the start is off the map, or the goal is not finite.
    pub fn route_toward(
        &mut self,
        from: impl Into<V>,
        to: impl Into<V>,
        costs: &Costs,
    ) -> Result<Route<V>, NoWay> {
        self.find_route([self.on_plan(from), self.on_plan(to)], costs, true)
    }

    fn find_route(
        &mut self,
        ends: [Vec3; 2],
        costs: &Costs,
        or_nearest: bool,
    ) -> Result<Route<V>, NoWay> {
        let mut way = Vec::new();
        self.atlas.find_way(ends, costs, or_nearest, &mut way)?;
        Ok(Route::new(&self.atlas, way, costs))
    }

    /// Whether there is a way, over any ground. This needs no search of the map.
    pub fn can_reach(&mut self, from: impl Into<V>, to: impl Into<V>) -> bool {
        let (start, to) = (
            self.atlas.locate(self.on_plan(from), End::Start),
            self.on_plan(to),
        );
        start.is_some_and(|start| self.atlas.find_ends(start, to).is_ok())
    }

    /// Whether a noise carries to an ear along a way of no more than `range`. It goes where the body could,
    /// and not through walls. Places that are off the map hear nothing.
    pub fn is_heard(&mut self, noise: impl Into<V>, ear: impl Into<V>, range: f32) -> bool {
        let (noise, ear): (V, V) = (noise.into(), ear.into());
        let is_near = (noise - ear).to_vec3().length() <= range;
        is_near
            && self
                .route_with(noise, ear, &Costs::default().margin(0.0))
                .is_ok_and(|route| route.length() <= range)
    }

    /// A place that can be reached by a way of about `within` or less, the same for the same `seed`.
    /// All ground is about as likely. `None` if the start is off the map.
    pub fn random_place(&mut self, from: impl Into<V>, within: f32, seed: u64) -> Option<V> {
        let mut rolls = Hasher::new().word(seed);
        let mut roll = move || {
            rolls = rolls.word(seed);
            (rolls.finish() >> 40) as f32 / (1 << 24) as f32
        };
        let start = self.atlas.locate(self.on_plan(from), End::Start)?;
        let (mut chosen, mut total, spacing) =
            ((start.node, start.entry), 0.0, self.atlas.plan.spacing);
        self.atlas
            .explore(&Costs::default(), start, None, |graph, node, visit| {
                if visit.cost > within || within.is_nan() {
                    return ControlFlow::Break(());
                }
                let outline = graph.tile(node).outline(graph.cell(node));
                for (a, b) in outline.clone().zip(outline.cycle().skip(1)) {
                    // The triangle from the entry to this edge, shrunk to what is within reach.
                    let (a, b) = (a - visit.entry, b - visit.entry);
                    let (share, out) = (roll(), roll().sqrt());
                    let way = a.lerp(b, share);
                    let scale = min(
                        (within - visit.cost) / max(apart(way, Vec3::ZERO), spacing),
                        1.0,
                    );
                    let area = (cross(a, b).abs() + spacing * apart(a, b)) * scale * scale;
                    total += area;
                    if roll() * total < area {
                        chosen = (node, visit.entry + way * (scale * out));
                    }
                }
                ControlFlow::Continue(())
            });
        let ground = self.atlas.ground_at(chosen.0, chosen.1);
        Some(self.in_world(ground))
    }

    /// The nearest place, by a way of about `within` or less, at which `suits` holds. It is shown places for the feet about a radius apart.
    pub fn nearest_place(
        &mut self,
        from: impl Into<V>,
        within: f32,
        mut suits: impl FnMut(V) -> bool,
    ) -> Option<V> {
        let start = self.atlas.locate(self.on_plan(from), End::Start)?;
        let (spacing, mut places) = (HIDING_SPACING * self.atlas.plan.spacing, Vec::new());
        let mut cells = Vec::new();
        self.atlas
            .explore(&Costs::default(), start, None, |_, node, visit| {
                let is_within = visit.cost <= within;
                cells.extend(is_within.then_some((node, visit.cost, visit.entry)));
                if is_within {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            });
        let mut best = (within, None);
        for (node, cost, entry) in cells {
            if cost > best.0 {
                break;
            }
            places.clear();
            places.extend(
                scatter(&self.atlas.graph, node, spacing)
                    .chain([entry])
                    .map(|at| (cost + apart(entry, at), at)),
            );
            places.sort_by(|a, b| a.0.total_cmp(&b.0));
            let near = places.iter().take_while(|place| place.0 <= best.0);
            let mut grounded = near.map(|&(cost, at)| {
                let ground = self.atlas.ground_at(node, at);
                (cost, self.in_world(ground))
            });
            if let Some((cost, at)) = grounded.find(|&(_, at)| suits(at)) {
                best = (cost, Some(at));
            }
        }
        best.1
    }

    /// The [nearest place](Self::nearest_place) at which this sight cannot see the body from `eye`.
    pub fn hiding_place(
        &mut self,
        from: impl Into<V>,
        within: f32,
        world: &World<V>,
        sight: &Sight,
        eye: Eye<V>,
    ) -> Option<V> {
        let config = self.atlas.settings.config;
        let up = if config.top_down {
            V::default()
        } else {
            self.in_world(Vec3::Y * config.height)
        };
        let side = self.in_world(Vec3::X * config.radius);
        let other = self.in_world(Vec3::Z * config.radius);
        self.nearest_place(from, within, |feet| {
            let [low, middle, high] = SEEN_AT.map(|share| feet + up * share);
            let points = [
                middle,
                high,
                low,
                middle + side,
                middle - side,
                middle + other,
                middle - other,
            ];
            !sight.look(world, eye, &points).is_visible()
        })
    }
}

/// Points all over a cell, about `spacing` apart.
fn scatter(graph: &Graph, node: Node, spacing: f32) -> impl Iterator<Item = Vec3> {
    let (tile, cell) = (graph.tile(node), graph.cell(node));
    let Aabb { min, max } = Aabb::of(tile.outline(cell));
    let along = move |low: f32, high: f32| {
        (0..=((high - low) / spacing) as u8).map(move |k| low + f32::from(k) * spacing)
    };
    let points = along(min.x, max.x)
        .flat_map(move |x| along(min.z, max.z).map(move |z| Vec3::new(x, 0.0, z)));
    points.filter_map(move |point| {
        Some(tile.nearest(cell, point)).filter(|&nearest| apart(nearest, point) < spacing)
    })
}
