//! The mover's calls to the kernels.

use super::Mover;
use super::slide::Freedom;
use crate::character::cache::Source;
use crate::character::kernel::{
    self, Among, Penetration, PenetrationQuery, Piece, Placement, RestQuery, Scope, Shape,
};
use crate::character::moment::Moment;
use crate::character::state::Crush;
use crate::math::Vec3;
use crate::math::scalar::max;
use crate::spatial::{Aabb, DynamicTree};

/// From this many substeps on, asking the world whether the whole way is empty is cheaper than going it.
const LONG_MOVE: f32 = 3.0;

impl<'a> Mover<'a> {
    #[inline(always)]
    pub(super) fn placement(&self, shape: Shape, at: Vec3) -> Placement<'a> {
        let fine = self.place.fine + self.frame.to_world(at);
        Placement {
            coarse: self.place.coarse,
            fine,
            frame: self.frame,
            shape,
            flat: self.world.flat,
        }
    }

    #[inline(always)]
    pub(super) fn source<'b>(&self, moment: &'b Moment) -> Source<'b>
    where
        'a: 'b,
    {
        let config = &self.body.config;
        Source {
            world: self.world,
            filter: &config.filter,
            radius: config.radius,
            travel: self.frame.to_world(self.intent),
            moment,
        }
    }

    #[inline(always)]
    fn cover(&mut self, bounds: &Aabb) {
        if !self.cache.region().contains(bounds) {
            let moment = self.moment;
            self.cache.refill(&self.source(&moment), bounds, bounds);
        }
    }

    /// Fills the scratch's rests, between two heights, for `shape` moved by `at`. Results are around `at`.
    #[inline(always)]
    pub(super) fn find_rests(
        &mut self,
        shape: Shape,
        at: Vec3,
        [low, high]: [f32; 2],
        flat_foot: bool,
    ) {
        self.find_rests_under(shape, at, [low, high, high], flat_foot);
    }

    /// The same, but blind to what is over the shape's head when it is at the third height.
    #[inline(always)]
    pub(super) fn find_rests_under(
        &mut self,
        shape: Shape,
        at: Vec3,
        [low, high, headroom]: [f32; 3],
        flat_foot: bool,
    ) {
        let press = self.state.crush.and_then(|crush| self.press_slot(crush));
        let headroom = max(headroom, high + shape.bottom - shape.top);
        let placement = self.placement(shape, at);
        let bounds = placement.bounds(low, headroom);
        self.cover(&bounds);
        let (gentle, epsilon) = (self.body.gentle, self.body.epsilon);
        let query = RestQuery {
            placement,
            bounds,
            low,
            high,
            headroom,
            gentle,
            epsilon,
            flat_foot,
        };
        kernel::rests(
            Scope {
                world: self.world,
                cache: self.cache,
                among: press.map_or(Among::All, Among::AllBut),
            },
            &query,
            &mut self.scratch.shortlist,
            &mut self.scratch.rests,
        );
        self.scratch.rests.obstructed |= press.is_some();
    }

    /// A crusher that has not come from below is no ground, or the body would stand on its inner faces.
    #[cold]
    fn press_slot(&self, crush: Crush) -> Option<u32> {
        let part = self.world.find(crush.key)?;
        (crush.normal.dot(self.state.up) < self.body.gentle).then_some(part.id.slot)
    }

    /// What stands in the way of the move to `at`, and whether one-way pieces are near there.
    #[inline(always)]
    pub(super) fn obstacle(&mut self, at: Vec3, among: Among) -> (Option<Penetration>, bool) {
        if self.state.crush.is_some() {
            return self.obstacle_when_crushed(at, among);
        }
        self.obstacle_beyond(at, among, self.state.squeeze)
    }

    /// Only the crusher may be overlapped deeply.
    #[cold]
    fn obstacle_when_crushed(&mut self, at: Vec3, among: Among) -> (Option<Penetration>, bool) {
        let crusher = self
            .state
            .crush
            .and_then(|crush| self.world.find(crush.key));
        let others = match (among, crusher) {
            (Among::All, Some(part)) => Among::AllBut(part.id.slot),
            _ => among,
        };
        match self.obstacle_beyond(at, others, self.body.skin) {
            (None, _) => self.obstacle_beyond(at, among, self.state.squeeze),
            found => found,
        }
    }

    #[inline(always)]
    fn obstacle_beyond(
        &mut self,
        at: Vec3,
        among: Among,
        squeeze: f32,
    ) -> (Option<Penetration>, bool) {
        let placement = self.placement(self.shape, at);
        let query = PenetrationQuery {
            placement,
            bounds: placement.bounds(0.0, 0.0),
            least_depth: self.body.epsilon,
            tolerated_depth: self.body.slop + squeeze,
            motion: at,
        };
        self.penetration(query, at, among)
    }

    /// The deepest overlap of `shape` at `at` that is beyond `least_depth`, however it came about.
    pub(super) fn overlap(
        &mut self,
        shape: Shape,
        at: Vec3,
        among: Among,
        least_depth: f32,
    ) -> Option<Penetration> {
        let placement = self.placement(shape, at);
        let bounds = placement.bounds(0.0, 0.0);

        let query = PenetrationQuery {
            placement,
            bounds,
            least_depth,
            tolerated_depth: least_depth,
            motion: Vec3::ZERO,
        };
        self.penetration(query, at, among).0
    }

    /// How the body, where it is, stands to a piece that it met at `at`. Its depth is negative if they are apart.
    pub(super) fn penetration_before(&mut self, piece: Piece, at: Vec3) -> Option<Penetration> {
        let margin = at.length() + self.body.slop;
        let query = PenetrationQuery {
            placement: self.placement(
                Shape {
                    reach: self.shape.reach + margin,
                    ..self.shape
                },
                Vec3::ZERO,
            ),
            bounds: self.placement(self.shape, at).bounds(0.0, 0.0),
            least_depth: 0.0,
            tolerated_depth: 0.0,
            motion: Vec3::ZERO,
        };
        let hit = self.penetration(query, Vec3::ZERO, Among::One(piece)).0?;
        Some(Penetration {
            depth: hit.depth - margin,
            ..hit
        })
    }

    #[inline(always)]
    fn penetration(
        &mut self,
        query: PenetrationQuery,
        at: Vec3,
        among: Among,
    ) -> (Option<Penetration>, bool) {
        self.cover(&query.bounds);
        let (hit, one_way) = kernel::deepest_penetration(
            Scope {
                world: self.world,
                cache: self.cache,
                among,
            },
            &query,
            &mut self.scratch.shortlist,
        );
        (
            hit.map(|hit| Penetration {
                point: hit.point + at,
                ..hit
            }),
            one_way,
        )
    }

    /// Whether the body may be at `at`, for the world and for its crowd.
    pub(super) fn has_room(&mut self, at: Vec3) -> bool {
        self.broken_limit(at, Freedom::Any, at).is_none()
            && self.obstacle(at, Among::All).0.is_none()
    }

    /// Whether nothing at all is near a long move, which may stray from its line by `bulge`. That saves taking its substeps.
    pub(super) fn is_void(&self, whole: Vec3, bulge: f32) -> bool {
        let [start, end] =
            [Vec3::ZERO, whole].map(|at| self.placement(self.shape, at).bounds(0.0, bulge));
        let (source, region) = (self.source(&self.moment), start.union(end));
        let is_empty =
            |parts: &DynamicTree| !self.cache.has_pieces_in(&source, &parts.tree, &region);
        whole.length() >= LONG_MOVE * self.body.substep
            && self.limits.is_empty()
            && is_empty(&self.world.fixed)
            && is_empty(&self.world.moving)
            && !self.world.wants_paths()
    }
}
