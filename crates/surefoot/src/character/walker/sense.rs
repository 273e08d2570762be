//! The walker's calls to the kernels.

use super::Walker;
use crate::character::cache::Source;
use crate::character::kernel::{
    self, Among, Gap, GapQuery, Piece, Placement, RestQuery, Scope, Shape,
};
use crate::math::Vec3;
use crate::math::scalar::max;
use crate::spatial::Aabb;

impl<'a> Walker<'a> {
    #[inline(always)]
    pub(super) fn placement(&self, shape: Shape, at: Vec3) -> Placement<'a> {
        let fine = self.fine + self.frame.to_world(at);
        Placement {
            coarse: self.coarse,
            fine,
            frame: self.frame,
            shape,
            flat: self.world.flat,
        }
    }

    #[inline(always)]
    pub(super) fn source(&self) -> Source<'a> {
        let config = &self.body.config;
        Source {
            world: self.world,
            filter: &config.filter,
            radius: config.radius,
            travel: self.frame.to_world(self.intent),
        }
    }

    #[inline(always)]
    fn cover(&mut self, bounds: &Aabb) {
        if !self.cache.covers(bounds) {
            self.cache.refill(&self.source(), bounds);
        }
    }

    /// Fills the scratch's rests, between two heights, for `shape` moved by `at`. Results are around `at`.
    #[inline(always)]
    pub(super) fn find_rests(
        &mut self,
        shape: Shape,
        at: Vec3,
        [low, high]: [f32; 2],
        among: Among,
        flat_foot: bool,
    ) {
        self.find_rests_under(shape, at, [low, high, high], among, flat_foot);
    }

    /// The same, but blind to what is over the shape's head when it is at the third height.
    #[inline(always)]
    pub(super) fn find_rests_under(
        &mut self,
        shape: Shape,
        at: Vec3,
        [low, high, headroom]: [f32; 3],
        among: Among,
        flat_foot: bool,
    ) {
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
                among,
            },
            &query,
            &mut self.scratch.shortlist,
            &mut self.scratch.rests,
        );
    }

    /// What stands in the way of the move to `at`, and whether one-way pieces are near there.
    #[inline(always)]
    pub(super) fn obstacle(&mut self, at: Vec3, among: Among) -> (Option<Gap>, bool) {
        let placement = self.placement(self.shape, at);
        let query = GapQuery {
            placement,
            bounds: placement.bounds(0.0, 0.0),
            least_depth: self.body.epsilon,
            tolerated_depth: self.body.slop + self.state.squeeze,
            motion: at,
        };
        self.gap(query, at, among)
    }

    /// The deepest overlap of `shape` at `at` that is beyond `least_depth`, however it came about.
    pub(super) fn overlap(
        &mut self,
        shape: Shape,
        at: Vec3,
        among: Among,
        least_depth: f32,
    ) -> Option<Gap> {
        let placement = self.placement(shape, at);
        let bounds = placement.bounds(0.0, 0.0);

        let query = GapQuery {
            placement,
            bounds,
            least_depth,
            tolerated_depth: least_depth,
            motion: Vec3::ZERO,
        };
        self.gap(query, at, among).0
    }

    /// The gap from where the body is to a piece that it met at `at`. Its depth is negative if they are apart.
    pub(super) fn gap_before(&mut self, piece: Piece, at: Vec3) -> Option<Gap> {
        let margin = at.length() + self.body.slop;
        let query = GapQuery {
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
        let gap = self.gap(query, Vec3::ZERO, Among::One(piece)).0?;
        Some(Gap {
            depth: gap.depth - margin,
            ..gap
        })
    }

    #[inline(always)]
    fn gap(&mut self, query: GapQuery, at: Vec3, among: Among) -> (Option<Gap>, bool) {
        self.cover(&query.bounds);
        let (gap, one_way) = kernel::deepest_gap(
            Scope {
                world: self.world,
                cache: self.cache,
                among,
            },
            &query,
            &mut self.scratch.shortlist,
        );
        (
            gap.map(|gap| Gap {
                point: gap.point + at,
                ..gap
            }),
            one_way,
        )
    }

    /// Whether moving pieces of this kind are close enough to touch the body or to be its ground.
    #[inline(always)]
    pub(super) fn has_near(&mut self, among: Among) -> bool {
        !self.world.moving.is_empty()
            && !self.cache.is_calm(&self.body.surroundings(self.state))
            && self.look_for_near(among)
    }

    fn look_for_near(&mut self, among: Among) -> bool {
        let bounds = self
            .placement(self.shape, Vec3::ZERO)
            .bounds(-self.body.size, 0.0);
        self.cover(&bounds);
        self.cache.has_moving()
            && kernel::any_piece_in(
                Scope {
                    world: self.world,
                    cache: self.cache,
                    among,
                },
                &bounds,
            )
    }
}
