//! Getting past bodies that stand in the way and will not move: round the end of them, or by another route.

use std::ops::ControlFlow;

use super::aim::Aim;
use super::decide::{Scene, Workspace};
use super::rank::Role;
use crate::Character;
use crate::math::scalar::max;
use crate::math::{Vec2, Vec3, Vector};
use crate::route::Map;
use crate::steer::agent::{Agent, Errand};
use crate::steer::floor::Floor;

/// A larger cluster is taken to end there.
const MOST_BODIES: usize = 32;
/// It passes the end of a cluster with a gap of this many of its radii.
const BERTH: f32 = 1.0;
/// The place that a body bars is this share of the one that it takes, so that one who touches it is outside.
const BARRED: f32 = 0.95;

impl Scene<'_> {
    /// In turn: round the nearer end, by another route, and round the further end. After that it waits.
    pub(super) fn get_round<V: Vector>(
        self,
        index: usize,
        character: &mut Character<V>,
        agent: &mut Agent<V>,
        aim: &Aim,
        maps: &[Map<V>],
        workspace: &mut Workspace,
    ) {
        let Workspace {
            cluster, rehearsal, ..
        } = workspace;
        let (bodies, floor, manoeuvre) = (
            &self.solids.bodies,
            Floor::of(character),
            &mut agent.manoeuvre,
        );
        let (own, feet) = (&bodies[index], character.position().to_vec3());
        cluster.clear();
        cluster.extend(aim.blocker.map(|blocker| blocker as usize));
        self.grow(cluster, index);

        let ahead = floor.flatten(aim.controls.velocity).normalize_or_zero();
        let mut ends = [1.0, -1.0].map(|side| {
            let aside = Vec2::new(-ahead.y, ahead.x) * side;
            let beside = cluster.iter().map(|&other| {
                let radii = bodies[other].width() + (1.0 + BERTH) * own.width();
                floor.flatten(bodies[other].offset_from(own)) + aside * radii
            });
            beside
                .max_by(|a, b| a.dot(aside).total_cmp(&b.dot(aside)))
                .unwrap_or_default()
        });
        if (ends[1].length() < ends[0].length()) == (manoeuvre.setbacks == 0) {
            ends.reverse();
        }
        let errand = &mut agent.errand;
        let mut is_open = |way: &_| {
            rehearsal
                .walk(&mut character.core, self.world, *way, |tag| {
                    errand.bars(tag)
                })
                .is_none()
        };
        let tries_ends =
            matches!(manoeuvre.setbacks, 0 | 2) && !floor.is_line && aim.leap.is_none();
        let end = ends
            .into_iter()
            .map(|end| floor.lift(end))
            .find(|way| tries_ends && is_open(way));
        manoeuvre.detour = end.map(|way| feet + way);
        (manoeuvre.setbacks, manoeuvre.stalled) =
            (manoeuvre.setbacks.saturating_add(1), f32::MIN_POSITIVE);
        if let (None, Errand::Route(journey), Some(map)) = (end, errand, maps.get(agent.map)) {
            for other in cluster.iter().map(|&other| &bodies[other]) {
                let place =
                    feet + other.offset_from(own) + own.up * (own.half_height - other.half_height);
                journey.inner.avoid(
                    map.atlas.plan.of(place),
                    BARRED * (own.width() + other.width()),
                );
            }
        }
    }

    /// Whether a body is on the line of a leap, or where it lands. One that will not move is the blocker.
    pub(super) fn is_leap_barred<V: Vector>(
        self,
        index: usize,
        character: &Character<V>,
        leap: [Vec3; 2],
        aim: &mut Aim,
    ) -> bool {
        let (own, floor, feet) = (
            &self.solids.bodies[index],
            Floor::of(character),
            character.position().to_vec3(),
        );
        let ([from, to], mut is_barred) = (leap.map(|end| end - feet), false);
        let (ahead, up) = (floor.flatten(to - from), own.up);
        let _ = self
            .solids
            .near(index, to.length() + own.width(), |other, body| {
                let (offset, radii) = (body.offset_from(own), own.width() + body.width());
                let beyond = floor.flatten(offset - from);
                let along = beyond.dot(ahead) / max(ahead.length_squared(), f32::MIN_POSITIVE);
                let is_level = [from, to]
                    .iter()
                    .any(|&end| (offset - end).dot(up).abs() < own.reach() + body.reach());
                let is_at_landing = floor.flatten(offset - to).length() < radii
                    && (offset - to).dot(up).abs() < own.reach();
                if is_at_landing
                    || is_level
                        && (0.0..1.0).contains(&along)
                        && beyond.distance(ahead * along) < radii - own.skin
                        && beyond.length() > radii
                {
                    let presence = &self.presences[other];
                    let stands = presence.role == Role::Unyielding && !presence.is_walking;
                    (is_barred, aim.blocker) =
                        (true, aim.blocker.or(stands.then_some(other as u32)));
                }
                ControlFlow::Continue(())
            });
        is_barred
    }

    /// Adds the standing bodies that leave too little room for this one between them and those in the list.
    fn grow(self, cluster: &mut Vec<usize>, index: usize) {
        let (own, mut next) = (&self.solids.bodies[index], 0);
        while let Some(&member) = cluster.get(next) {
            let (body, room) = (&self.solids.bodies[member], 2.0 * own.width());
            let _ = self.solids.near(member, room, |index, other| {
                let presence = &self.presences[index];
                let stands =
                    presence.role == Role::Unyielding && !presence.is_walking && own.meets(other);
                if cluster.len() == MOST_BODIES {
                    return ControlFlow::Break(());
                } else if stands
                    && body.spacing(other, body.offset_from(other)).gap < room
                    && !cluster.contains(&index)
                {
                    cluster.push(index);
                }
                ControlFlow::Continue(())
            });
            next += 1;
        }
    }
}
