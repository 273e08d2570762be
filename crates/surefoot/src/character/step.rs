//! Chooses how a step is taken: repeated if it changed nothing last time, as a stroll, or by the walker.

use std::any::Any;

use super::body::Body;
use super::cache::Cache;
use super::frame::Frame;
use super::report::{Bump, Report};
use super::state::State;
use super::stroll::Track;
use super::walker::{self, Limit, Scratch};
use super::wish::Wish;
use crate::math::scalar::clamp;
use crate::math::{Vec3, Vector};
use crate::world::{Geometry, PartId, Placed};

/// Steps are no shorter or longer than this, in seconds, so that speeds stay finite.
const STEP_SECONDS: (f32, f32) = (1e-9, 1e6);

/// A character in either dimension. The fields that a stroll reads are side by side.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Core {
    last: LastStep,
    pub(super) frame: Frame,
    pub(super) log: Log,
    pub body: Body,
    pub state: State,
    pub(super) track: Track,
    pub(super) cache: Cache,
    standstill: Standstill,
}

/// What the last step met.
#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    pub bumps: Vec<Bump>,
    /// Where it went, if the world has triggers.
    pub path: Vec<Vec3>,
    /// A guess at the ground's handle, which saves looking up its key.
    pub ground: Option<PartId>,
}

/// What is known of the last step, while nothing else has touched the character.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct LastStep {
    kind: Kind,
    /// The stamp of the world's fixed parts then.
    stamp: u64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Kind {
    #[default]
    Other,
    Stroll,
    /// It left the feet where they were.
    Halt,
    /// It left the whole state as it was.
    Standstill,
}

/// A step that changed nothing, as when a body rests or presses into a corner, need not be worked
/// out again while all that went into it stays the same.
#[derive(Clone, Debug, Default)]
struct Standstill {
    input: (Wish, Option<f32>),
    report: Report,
}

/// All that goes into one character's step, but for the character.
pub(super) struct Step<'a> {
    pub world: &'a Geometry,
    pub wish: Wish,
    /// See [`seconds`].
    pub seconds: Option<f32>,
    pub limits: &'a [Limit],
}

/// How long a step of `dt` lasts; `None` if no time passes.
#[inline]
pub(super) fn seconds(dt: f32) -> Option<f32> {
    (dt > 0.0 && dt.is_finite()).then(|| clamp(dt, STEP_SECONDS.0, STEP_SECONDS.1))
}

impl Log {
    pub fn heap_size(&self) -> usize {
        self.bumps.capacity() * size_of::<Bump>() + self.path.capacity() * size_of::<Vec3>()
    }

    /// The part with this key, which is most often the ground.
    #[inline]
    pub fn find<'a>(&self, world: &'a Geometry, key: u64) -> Option<&'a Placed> {
        let guess = self.ground.and_then(|id| world.get(id));
        guess
            .filter(|part| part.key == key)
            .or_else(|| world.find(key))
    }
}

impl Core {
    pub(super) fn new(body: Body) -> Self {
        let height = body.config.height;
        Self {
            state: State {
                up: Vec3::Y,
                height,
                wanted_height: height,
                ..State::default()
            },
            body,
            frame: Frame::new(Vec3::Y),
            track: Track::default(),
            log: Log::default(),
            cache: Cache::new(),
            standstill: Standstill::default(),
            last: LastStep::default(),
        }
    }

    /// Must follow whatever changes the state or the settings between steps.
    pub(super) fn disturb(&mut self) {
        self.last.kind = Kind::Other;
    }

    /// Takes one step, and writes its log and its report.
    #[inline]
    pub(super) fn step<V: Vector>(
        &mut self,
        scratch: &mut Scratch,
        step: &Step,
        report: &mut Report<V>,
    ) {
        if !self.step_quickly(step, report) {
            self.step_fully(scratch, step, report);
        }
    }

    /// Takes the step if it needs no walker. If it does, [`step_fully`](Self::step_fully) must follow.
    #[inline]
    pub(super) fn step_quickly<V: Vector>(&mut self, step: &Step, report: &mut Report<V>) -> bool {
        lifted(report, |report| self.repeat_or_stroll(step, report))
    }

    #[inline]
    pub(super) fn step_fully<V: Vector>(
        &mut self,
        scratch: &mut Scratch,
        step: &Step,
        report: &mut Report<V>,
    ) {
        lifted(report, |report| self.walk(scratch, step, report));
    }

    fn repeat_or_stroll(&mut self, step: &Step, report: &mut Report) -> bool {
        let (world, stamp) = (step.world, step.world.changes.stamp());
        let goes_on = self.last
            == LastStep {
                kind: Kind::Stroll,
                stamp,
            };
        let (body, state) = (&self.body, &self.state);
        if !goes_on || !world.moving.is_empty() {
            self.cache.begin_step(world, || body.surroundings(state));
        }
        if !goes_on && self.last.kind == Kind::Standstill && self.repeats(step) {
            *report = self.standstill.report;
            return true;
        }
        let Some(dt) = step.seconds else {
            return false;
        };
        if !goes_on && !self.is_ready_to_stroll(world) {
            return false;
        }
        let strolled = self.stroll(step, dt, report).is_some();
        if strolled {
            self.last = LastStep {
                kind: Kind::Stroll,
                stamp,
            };
        }
        strolled
    }

    fn walk(&mut self, scratch: &mut Scratch, step: &Step, report: &mut Report) {
        let (world, body, state) = (step.world, &self.body, &self.state);
        if world.moving.is_empty() {
            self.cache.begin_step(world, || body.surroundings(state));
        }
        let is_stale = state
            .settled_in
            .is_some_and(|hash| hash != world.fixed_hash);
        if is_stale
            && step.seconds.is_some()
            && self.is_undisturbed(scratch, step, report)
            && self.repeat_or_stroll(step, report)
        {
            return;
        }
        let state = &self.state;

        let halted = matches!(self.last.kind, Kind::Halt | Kind::Standstill);
        let feet = state.feet;
        let before = if halted && self.repeats(step) {
            Some(*state)
        } else {
            None
        };
        walker::step(self, scratch, step, report);
        let kind = if self.state.feet != feet {
            Kind::Other
        } else if self.cache.stayed_calm() && before.is_some_and(|old| old == self.state) {
            self.standstill.report = *report;
            Kind::Standstill
        } else {
            self.standstill.input = (step.wish, step.seconds);
            Kind::Halt
        };
        self.last = LastStep {
            kind,
            stamp: world.changes.stamp(),
        };
    }

    /// Whether the fixed parts that came or went leave a standing body as it is. If so it is settled
    /// again, and its step can go just as it would have. This asks the walker, for bodies that the
    /// track cannot vouch for.
    #[cold]
    fn is_undisturbed(&mut self, scratch: &mut Scratch, step: &Step, report: &mut Report) -> bool {
        let before = self.state;
        if before.support.face.is_none() || !before.is_grounded() {
            return false;
        }
        let settled = State {
            settled_in: Some(step.world.fixed_hash),
            ..before
        };
        walker::settle(self, scratch, step.world, report);
        let is_undisturbed = self.state == settled;
        self.state = if is_undisturbed { settled } else { before };
        is_undisturbed
    }

    /// Whether all that goes into this step, the state apart, went into the last halt.
    #[inline]
    fn repeats(&self, step: &Step) -> bool {
        // A ledge guard looks further down than the cache watches for moving parts.
        let may_see_afar = self.body.config.max_drop.is_some() && !step.world.moving.is_empty();
        step.limits.is_empty()
            && !may_see_afar
            && self.cache.stayed_calm()
            && self.last.stamp == step.world.changes.stamp()
            && self.standstill.input == (step.wish, step.seconds)
    }
}

/// Has a report written in 3D. Copying it would add a tenth to a stroll, so where it can be it is written in place.
#[inline(always)]
fn lifted<V: Vector, T>(report: &mut Report<V>, write: impl FnOnce(&mut Report) -> T) -> T {
    if let Some(report) = (report as &mut dyn Any).downcast_mut() {
        return write(report);
    }
    let mut lifted = Report::default();
    let result = write(&mut lifted);
    *report = lifted.cast();
    result
}
