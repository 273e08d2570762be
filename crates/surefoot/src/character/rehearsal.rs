//! Walking a character a short way and back again, to learn what would stop it. Its own cache is warm, as a scout's is not.

use super::mover::Scratch;
use super::probe::INSTANT;
use super::state::level;
use super::step::{Core, Step};
use super::{Report, Wish};
use crate::math::Vec3;
use crate::world::Geometry;

/// A pace that misses its aim by less than this share of it has met nothing.
const GRAZE: f32 = 0.05;
/// A pace is this share of the mover's longest substep, so that rounding does not divide it again.
const PACE: f32 = 0.98;
/// A longer walk is cut short.
const MOST_PACES: u32 = 256;

/// A wall, a drop or barred ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Barrier {
    /// Level, of length 1, and into it.
    pub normal: Vec3,
    /// How far the body can go along that.
    pub distance: f32,
}

/// Lists that are kept only so that a rehearsal need not allocate.
#[derive(Clone, Debug, Default)]
pub(crate) struct Rehearsal(Scratch);

impl Rehearsal {
    /// The first barrier on a straight, level way. The body ends as it began, but for its bumps.
    pub fn walk(
        &mut self,
        core: &mut Core,
        world: &Geometry,
        way: Vec3,
        is_barred: impl Fn(u32) -> bool,
    ) -> Option<Barrier> {
        let count = ((way.length() / (PACE * core.body.substep)) as u32).min(MOST_PACES) + 1;
        let pace = way / count as f32;
        let wish = Wish::<Vec3>::walk(pace / INSTANT).guarded(true).cleaned();
        let step = Step {
            world,
            wish: &wish,
            seconds: Some(INSTANT),
            limits: &[],
        };
        let was_barred = is_barred(core.state.support.tag);
        core.aside(world, |core| {
            (0..count).find_map(|taken| {
                let mut report: Report = Report::default();
                core.step(&mut self.0, &step, &mut report);
                let (top_down, mut made) = (core.body.config.top_down, report.velocity * INSTANT);
                if !(top_down || core.state.is_grounded())
                    || !was_barred && is_barred(core.state.support.tag)
                {
                    made = Vec3::ZERO;
                } else if core.body.config.speed_along_slope
                    && core.log.bumps.is_empty()
                    && made.dot(pace) > 0.0
                {
                    made *= pace.length()
                        / core
                            .frame
                            .to_world(level(core.frame.to_local(made)))
                            .length();
                }
                let short = core.frame.to_local(pace - made);
                let short = core
                    .frame
                    .to_world(if top_down { short } else { level(short) });
                (short.length() > GRAZE * pace.length()).then(|| {
                    let normal = short.normalize_or_zero();
                    Barrier {
                        normal,
                        distance: normal.dot(pace * (taken + 1) as f32 - short),
                    }
                })
            })
        })
    }
}
