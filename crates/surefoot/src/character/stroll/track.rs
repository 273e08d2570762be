//! What is kept between strolls.

use super::clearing::Clearing;
use super::floor::Floor;
use super::wall::Wall;
use crate::character::Core;
use crate::character::state::State;
use crate::math::Vec3;
use crate::world::{Geometry, Placed};

/// The floor and the wall that the state names, made ready for strolling.
#[derive(Clone, Debug, Default)]
pub(in crate::character) struct Track {
    /// What the rest was worked out from.
    source: Option<TrackSource>,
    pub(super) floor: Option<Floor>,
    pub(super) wall: Option<Wall>,
    pub(super) clearing: Clearing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct TrackSource {
    stamp: u64,
    floor: (u64, u32),
    wall: Option<(u64, u32, Vec3)>,
    height: f32,
}

impl Track {
    /// For when the body's settings or its up change.
    pub fn forget(&mut self) {
        self.source = None;
    }

    /// Makes it the track of the same floor with no wall.
    pub(super) fn leave_wall(&mut self) {
        self.wall = None;
        if let Some(source) = &mut self.source {
            source.wall = None;
        }
    }
}

impl Core {
    /// Whether the body stands on the face that the state names, and overlaps nothing fixed.
    /// Unlike the walker's search for ground, this keeps it on its own of two flush floors.
    #[cold]
    pub(super) fn is_on_track(&mut self, world: &Geometry) -> bool {
        let (feet, support) = (self.state.feet, self.state.support);
        let stands = self.lay_track(world).is_some()
            && self.track.floor.as_ref().is_some_and(|floor| {
                (floor.support.tag, floor.support.normal) == (support.tag, support.normal)
                    && floor
                        .rise(&self.frame, feet, Vec3::ZERO, 2.0 * self.body.epsilon)
                        .is_some()
            });
        let wall = self.track.wall.as_ref();
        let is_outside = wall.is_none_or(|wall| wall.place(&self.frame, feet).0 >= -self.body.slop);
        stands && is_outside && self.is_clear(world, feet, true, Vec3::ZERO)
    }

    /// Makes the track that of the state; `None` if that names no floor.
    #[inline(always)]
    pub(super) fn lay_track(&mut self, world: &Geometry) -> Option<()> {
        let State {
            support,
            lean,
            height,
            ..
        } = &self.state;
        let source = TrackSource {
            stamp: world.changes.stamp(),
            floor: (support.part?, support.face?),
            wall: lean.map(|lean| (lean.part, lean.piece, lean.normal)),
            height: *height,
        };
        if self.track.source != Some(source) {
            self.lay_new_track(world, source);
        }
        Some(())
    }

    #[inline(never)]
    fn lay_new_track(&mut self, world: &Geometry, source: TrackSource) {
        let (body, frame, track) = (&self.body, &self.frame, &mut self.track);
        let shape = body.shape(source.height);
        let is_fixed_and_solid = |part: &&Placed| {
            !(part.moving || part.one_way || part.trigger) && body.config.filter.admits(part)
        };
        let find = |key| self.log.find(world, key).filter(is_fixed_and_solid);
        let is_new_floor = track.source.is_none_or(|old| {
            TrackSource {
                wall: source.wall,
                ..old
            } != source
        });
        if is_new_floor {
            let (key, piece) = source.floor;
            track.floor = find(key).and_then(|part| Floor::new(body, frame, shape, part, piece));
        }
        track.wall = source.wall.and_then(|(key, piece, normal)| {
            let floor = track.floor.as_ref()?;
            Wall::new(body, frame, shape, floor, find(key)?, piece, normal)
        });
        (track.source, track.clearing) = (Some(source), Clearing::default());
    }
}
