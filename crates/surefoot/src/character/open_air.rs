//! The shortcut for a step that is one substep of flight, with nothing in the way.

use super::cache::Source;
use super::kernel::{self, Among, PenetrationQuery, Placement, Scope};
use super::moment::Moment;
use super::mover::Scratch;
use super::report::Report;
use super::state::{Stance, beyond, level, narrow, shifted};
use super::step::{Core, Step};
use super::wish::Manner;
use crate::math::Vec3;
use crate::world::{Geometry, MAX_COORDINATE};

impl Core {
    /// Takes the step if it is such a one; if not, nothing changes but the cache.
    #[inline]
    pub(super) fn fly_in_the_open(
        &mut self,
        scratch: &mut Scratch,
        step: &Step,
        report: &mut Report,
    ) -> Option<()> {
        let (body, state, frame, world) = (&self.body, &self.state, &self.frame, step.world);
        let (config, dt) = (&body.config, step.seconds?);
        let is_plain = self.known.is_settled
            & (state.stance == Stance::Air)
            & matches!(step.wish.manner, Manner::Walk | Manner::Launch)
            & (step.wish.displacement == Vec3::ZERO)
            & ((state.inherited == Vec3::ZERO) | world.moving.is_empty())
            & (state.wanted_height == state.height)
            & state.fall_left.is_none()
            & step.limits.is_empty()
            & !(config.top_down | config.flat_foot);
        if !is_plain {
            return None;
        }
        let (velocity, loss) = (frame.to_local(step.wish.velocity), config.gravity * dt);
        let is_launch = step.wish.manner == Manner::Launch;
        let rise = if is_launch { velocity.y } else { state.rise };
        let coast = frame.to_local(state.inherited);
        let way = level(velocity * dt) + (coast + Vec3::Y * (rise - 0.5 * loss)) * dt;
        // Short of a substep by more than rounding, so that the mover would not divide it.
        let fastest = way.y.abs() + 0.5 * loss * dt;
        let (coarse, travel) = (narrow(state.feet), frame.to_world(way));
        if level(way).length_squared() + fastest * fastest > 0.99 * body.substep * body.substep
            || coarse.max_abs() > MAX_COORDINATE
        {
            return None;
        }

        if !self.is_open(scratch, world, way, body.slop) {
            return None;
        }

        let (state, own) = (
            &mut self.state,
            Vec3::ZERO + way - (Vec3::ZERO + coast * dt),
        );
        (state.feet, state.rise) = (shifted(state.feet, travel), rise - loss);
        (state.ride, state.clock) = (None, Some(world.clock));
        self.log.restart(world, [coarse, narrow(state.feet)]);
        *report = Report {
            velocity: self.frame.to_world(own / dt),
            carried: state.inherited,
            enclosed: self.log.enclosure,
            ..Report::default()
        };
        Some(())
    }

    /// Whether the body, moved by `way`, is near nothing one-way and overlaps nothing. It may overlap
    /// by `tolerated_depth` what it does not move into.
    #[inline]
    pub(super) fn is_open(
        &mut self,
        scratch: &mut Scratch,
        world: &Geometry,
        way: Vec3,
        tolerated_depth: f32,
    ) -> bool {
        let (body, state, frame) = (&self.body, &self.state, &self.frame);
        let (coarse, travel) = (narrow(state.feet), frame.to_world(way));
        let placement = Placement {
            coarse,
            fine: beyond(coarse, state.feet) + travel,
            frame,
            shape: body.shape(state.height),
            flat: world.flat,
        };
        let query = PenetrationQuery {
            placement,
            bounds: placement.bounds(0.0, 0.0),
            least_depth: body.epsilon,
            tolerated_depth,
            motion: way,
        };
        if !self.cache.region().contains(&query.bounds) {
            let source = Source {
                world,
                filter: &body.config.filter,
                radius: body.config.radius,
                travel,
                moment: &Moment::END,
            };
            self.cache.refill(&source, &query.bounds, &query.bounds);
        }
        let scope = Scope {
            world,
            cache: &self.cache,
            among: Among::All,
        };
        let found = kernel::deepest_penetration(scope, &query, &mut scratch.shortlist);
        matches!(found, (None, false))
    }
}
