//! One character's step, and the shortcuts that spare the [mover](super::mover) work.
//!
//! Each shortcut gives the mover's own bits, and none keeps anything in the state. All hang on one
//! token, [`Core::valid_for`], so a character that has just been restored takes none.
//!
//! - A body that no part has come to since its last step overlaps none: depenetration is skipped.
//! - If its wish is a plain walk, only its [planar move](super::planar) is left to do.
//! - If it flies through [open air](super::open_air), one query shows that.
//! - If its last step changed nothing, as when it presses into a corner, that is repeated.

use super::aboard::Berth;
use super::body::Body;
use super::cache::Cache;
use super::frame::Frame;
use super::mover::{self, Limit, Nudge, SAME_WAY, Scratch};
use super::planar::{Planar, Track};
use super::report::{Bump, Contact, Ground, Report};
use super::state::{Stance, State, level, narrow, shifted};
use super::wish::{Manner, Wish};
use crate::math::Vec3;
use crate::math::scalar::clamp;
use crate::world::{Geometry, PartId, Placed};

/// Steps are no shorter or longer than this, in seconds, so that speeds stay finite.
const STEP_SECONDS: (f32, f32) = (1e-9, 1e6);

/// Bounds the log in a dense crowd.
const MAX_BUMPS: usize = 32;

/// A character in either dimension. The fields that a planar move reads are side by side.
#[derive(Clone, Debug)]
#[repr(C)]
pub(crate) struct Core {
    /// The stamp of the fixed parts among which the last step left it. `None` if anything else has touched it since.
    valid_for: Option<u64>,
    pub(super) known: Known,
    last: LastStep,
    pub frame: Frame,
    pub(super) log: Log,
    pub body: Body,
    pub state: State,
    pub(super) track: Track,
    pub(super) cache: Cache,
    pub(super) berth: Berth,
    /// What went into the last halt, with the cache's count then, and what came out of the last standstill.
    input: (Wish, Option<f32>, u64),
    report: Report,
}

/// What the shortcuts have found out about the step in hand, which the mover need not find out again.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Known {
    /// The fixed parts are as the last step left them, and no moving part that touches the body has changed.
    pub is_settled: bool,
    pub is_not_planar: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum LastStep {
    Moved,
    /// It left the feet where they were.
    Halt,
    /// It left the whole state as it was.
    Standstill,
}

/// What the last step met.
#[derive(Clone, Debug, Default)]
pub(super) struct Log {
    pub bumps: Vec<Bump>,
    /// Where it went, if the world has triggers.
    pub path: Vec<Vec3>,
    /// A guess at the ground's handle, which saves looking up its key.
    pub ground: Option<PartId>,
    pub enclosure: Option<PartId>,
    /// How far the mover last found it carried and pushed. A crowd takes this.
    pub forced: Vec3,
}

/// All that goes into one character's step, but for the character.
pub(super) struct Step<'a> {
    pub world: &'a Geometry,
    pub wish: &'a Wish,
    /// See [`seconds`]. A trial move lasts 0.
    pub seconds: Option<f32>,
    pub limits: &'a [Limit],
}

/// How long a step of `dt` lasts; `None` if no time passes.
#[inline]
pub(super) fn seconds(dt: f32) -> Option<f32> {
    (dt > 0.0 && dt.is_finite()).then(|| clamp(dt, STEP_SECONDS.0, STEP_SECONDS.1))
}

impl Log {
    /// Makes it that of one straight move.
    #[inline(always)]
    pub fn restart(&mut self, world: &Geometry, ends: [Vec3; 2]) {
        self.bumps.clear();
        self.path.clear();
        if world.wants_paths() {
            self.path.extend(ends);
        }
    }

    pub fn add_bump(&mut self, bump: Bump) {
        let same = |old: &Bump| {
            (old.contact.part, old.character) == (bump.contact.part, bump.character)
                && old.contact.normal.dot(bump.contact.normal) > SAME_WAY
        };
        if self.bumps.len() < MAX_BUMPS && !self.bumps.iter().any(same) {
            self.bumps.push(bump);
        }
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
            valid_for: None,
            known: Known::default(),
            last: LastStep::Moved,
            frame: Frame::new(Vec3::Y),
            log: Log::default(),
            body,
            state: State {
                up: Vec3::Y,
                height,
                wanted_height: height,
                ..State::default()
            },
            track: Track::default(),
            cache: Cache::new(),
            berth: Berth::default(),
            input: Default::default(),
            report: Report::default(),
        }
    }

    /// Must follow whatever changes the state or the settings between steps.
    pub(super) fn invalidate(&mut self) {
        self.valid_for = None;
    }

    /// Takes a state that may have been saved under other settings.
    pub(super) fn restore(&mut self, state: State) {
        let heights = self.body.heights();
        let fit = |height: f32| clamp(height, *heights.start(), *heights.end());
        if state.up.to_array().map(f32::to_bits) != self.state.up.to_array().map(f32::to_bits) {
            self.frame = Frame::new(state.up);
        }
        self.state = State {
            height: fit(state.height),
            wanted_height: fit(state.wanted_height),
            ..state
        };
        self.log.path.clear();
        self.invalidate();
    }

    /// Takes a state with the same up and height that overlaps nothing in this world, where nothing moves.
    #[inline]
    pub(super) fn resume(&mut self, world: &Geometry, state: &State) {
        if self.valid_for != Some(world.changes.stamp()) {
            self.begin(world);
            self.valid_for = Some(world.changes.stamp());
        }
        (self.state, self.last) = (*state, LastStep::Moved);
    }

    /// Takes steps in one world, and then is as it was, but for its log's bumps and path.
    pub(super) fn aside<T>(&mut self, world: &Geometry, steps: impl FnOnce(&mut Self) -> T) -> T {
        self.begin(world);
        // Having seen the world's moves, it would not look for a part to be aboard.
        if self.state.inherited != Vec3::ZERO {
            self.invalidate();
        }
        let before = (self.state, self.valid_for, self.log.enclosure);
        let result = steps(self);
        (self.state, self.valid_for, self.log.enclosure) = before;
        self.last = LastStep::Moved;
        self.keep_watch();
        result
    }

    /// Goes back to a state that it had earlier in this step.
    pub(super) fn restore_in_step(&mut self, state: State) {
        self.state = state;
        self.invalidate();
    }

    /// Moves it after its step, and mends that step's report.
    pub(super) fn nudge(
        &mut self,
        scratch: &mut Scratch,
        world: &Geometry,
        nudge: Nudge,
        report: &mut Report,
    ) {
        self.begin(world);
        let after = mover::nudge(self, scratch, world, nudge);
        self.keep_watch();
        report.ground = after.ground;
        report.crushed = after.crushed.or(report.crushed);
        self.last = LastStep::Moved;
        if self.state.crush.is_some() {
            self.invalidate();
        }
    }

    /// The bytes that it holds on the heap.
    pub(super) fn heap_size(&self) -> usize {
        self.cache.heap_size()
            + self.berth.heap_size()
            + self.log.bumps.capacity() * size_of::<Bump>()
            + self.log.path.capacity() * size_of::<Vec3>()
    }

    /// Takes one step, and writes its log and its report.
    #[inline]
    pub(super) fn step(&mut self, scratch: &mut Scratch, step: &Step, report: &mut Report) {
        if !self.step_quickly(scratch, step, report) {
            self.step_fully(scratch, step, report);
        }
    }

    #[inline]
    pub(super) fn step_fully(&mut self, scratch: &mut Scratch, step: &Step, report: &mut Report) {
        match self.fly_in_the_open(scratch, step, report) {
            Some(()) => self.last = LastStep::Moved,
            None => self.run_mover(scratch, step, report),
        }
    }

    /// Finds out what still holds.
    pub(super) fn begin(&mut self, world: &Geometry) {
        let is_settled = self.is_current(world) || self.catch_up(world);
        self.know(is_settled);
    }

    #[inline(always)]
    fn know(&mut self, is_settled: bool) {
        self.known = Known {
            is_settled,
            is_not_planar: false,
        };
    }

    /// Whether nothing at all has changed since the last step.
    #[inline(always)]
    fn is_current(&self, world: &Geometry) -> bool {
        (self.valid_for == Some(world.changes.stamp())) & self.cache.watch.is_current(world)
    }

    /// Forgets what no longer holds, and tells whether the body is [settled](Known::is_settled).
    #[inline(always)]
    fn catch_up(&mut self, world: &Geometry) -> bool {
        let is_spared = (self.valid_for == Some(world.changes.stamp()))
            & self.cache.watch.is_undisturbed(world)
            & (self.track.fills == self.cache.fills);
        is_spared || self.look_at_changes(world)
    }

    #[inline(never)]
    fn look_at_changes(&mut self, world: &Geometry) -> bool {
        let (body, state) = (&self.body, &self.state);
        let is_met = self.cache.catch_up(world, || body.bounds(state));
        let is_settled = !is_met && self.valid_for == Some(world.changes.stamp());
        if !is_settled {
            (self.valid_for, self.last) = (None, LastStep::Moved);
        }
        if !is_settled || self.track.fills != self.cache.fills {
            self.track.forget();
            self.track.fills = self.cache.fills;
        }
        is_settled
    }

    /// Must follow a move whose last query may have been elsewhere.
    #[inline]
    fn keep_watch(&mut self) {
        if !self.cache.watch.holds(&self.body.bounds(&self.state)) {
            self.cache.forget();
        }
    }

    /// For when its state has changed, though it overlaps nothing new.
    pub(super) fn end_standstill(&mut self) {
        self.last = LastStep::Moved;
    }

    /// The same for its frame.
    pub(super) fn turn(&mut self, keeps_up: bool) {
        self.end_standstill();
        if keeps_up {
            self.track.turn();
        } else {
            self.track.forget();
        }
    }

    /// Takes the step if a shortcut can, or if it is [aboard](super::aboard) a part.
    /// If not, [`step_fully`](Self::step_fully) must follow.
    pub(super) fn step_quickly(
        &mut self,
        scratch: &mut Scratch,
        step: &Step,
        report: &mut Report,
    ) -> bool {
        let mut is_settled = self.is_current(step.world);
        if !is_settled {
            if self.may_be_aboard() && self.step_aboard(scratch, step, report).is_some() {
                return true;
            }
            is_settled = self.catch_up(step.world);
        }
        self.know(is_settled);
        let Some(dt) = step.seconds.filter(|_| is_settled) else {
            return false;
        };
        if self.stands_still() && self.repeats(step) {
            *report = self.report;
        } else {
            let (wish, state) = (step.wish, &self.state);
            let is_plain = (wish.manner == Manner::Walk)
                & (wish.jump <= 0.0)
                & !wish.drop_through
                & (state.stance == Stance::Walkable)
                & !self.body.config.top_down
                & (state.wanted_height == state.height);
            if !is_plain || self.walk_planar(step, dt, report).is_none() {
                return false;
            }
            self.last = LastStep::Moved;
        }
        self.state.clock = Some(step.world.clock);
        true
    }

    /// The same code three times: without its rare branches, the compiler keeps all in registers.
    #[inline(always)]
    fn walk_planar(&mut self, step: &Step, dt: f32, report: &mut Report) -> Option<()> {
        if !self.frame.is_identity || self.body.config.speed_along_slope {
            self.walk_planar_anyhow(step, dt, report)
        } else if self.state.wall.is_some() {
            self.walk_planar_by_wall(step, dt, report)
        } else {
            self.walk_planar_as::<false, false>(step, dt, report)
        }
    }

    #[inline(never)]
    fn walk_planar_by_wall(&mut self, step: &Step, dt: f32, report: &mut Report) -> Option<()> {
        self.walk_planar_as::<true, false>(step, dt, report)
    }

    #[inline(never)]
    fn walk_planar_anyhow(&mut self, step: &Step, dt: f32, report: &mut Report) -> Option<()> {
        self.walk_planar_as::<true, true>(step, dt, report)
    }

    /// The state names a wall only if `WALL`. Only if `RARE` is up not +y, or the speed measured along the slope.
    #[inline(always)]
    fn walk_planar_as<const WALL: bool, const RARE: bool>(
        &mut self,
        step: &Step,
        dt: f32,
        report: &mut Report,
    ) -> Option<()> {
        let before = self.state.feet;
        let mut planar = self.planar(step.world);
        if !RARE {
            planar.frame = &Frame::IDENTITY;
        }
        let frame = planar.frame;
        let (intent, wanted) = step.wish.in_frame(frame, dt);
        let (intent, mut wanted) = (level(intent), level(wanted));
        // To stand still is cheaper as a standstill.
        let squared = wanted.length_squared();
        if (squared == 0.0) | (squared > planar.body.substep * planar.body.substep) {
            return None;
        }
        if RARE && planar.body.config.speed_along_slope {
            wanted = mover::along_slope(wanted, planar.state.support.base.slope);
        }
        let Some(stride) = planar.advance::<WALL>(wanted, intent, step.limits, Vec3::ZERO) else {
            self.known.is_not_planar = true;
            return None;
        };
        let velocity = frame.to_world((Vec3::ZERO + stride.moved) / dt);

        let (feet, ground) = (self.state.feet, self.track.floor_contact()?);
        self.state.inherited = Vec3::ZERO;
        self.log.restart(step.world, [narrow(before), narrow(feet)]);
        if let Some(bump) = stride.bump {
            self.log.bumps.push(bump);
        }
        *report = Report {
            ground: Ground::Walkable(Contact {
                point: narrow(shifted(feet, ground.point)),
                ..*ground
            }),
            velocity,
            wall: stride.wall,
            enclosed: self.log.enclosure,
            ..Report::default()
        };
        Some(())
    }

    #[inline(always)]
    fn planar<'a>(&'a mut self, world: &'a Geometry) -> Planar<'a> {
        Planar {
            world,
            body: &self.body,
            frame: &self.frame,
            log: &self.log,
            state: &mut self.state,
            track: &mut self.track,
            cache: &mut self.cache,
        }
    }

    /// [`begin`](Self::begin) must have run.
    #[inline(never)]
    pub(super) fn run_mover(&mut self, scratch: &mut Scratch, step: &Step, report: &mut Report) {
        let feet = self.state.feet;
        let may_stand_still = self.last != LastStep::Moved && self.repeats(step);
        let before = may_stand_still.then_some(&self.state).copied();
        mover::step(self, scratch, step, report);
        self.keep_watch();
        let (state, fills) = (&self.state, self.cache.fills);
        self.last = if state.feet != feet {
            LastStep::Moved
        } else if self.input.2 == fills && before.is_some_and(|old| old.is_like(state)) {
            self.report = *report;
            LastStep::Standstill
        } else {
            self.input = (*step.wish, step.seconds, fills);
            LastStep::Halt
        };
        let has_moved = step.seconds.is_some() && step.wish.manner != Manner::Placed;
        let has_room = state.squeeze == 0.0 && state.crush.is_none();
        self.valid_for = (has_moved && has_room).then(|| step.world.changes.stamp());
    }

    /// Whether the last step left the whole state as it was.
    #[inline(always)]
    pub(super) fn stands_still(&self) -> bool {
        self.last == LastStep::Standstill
    }

    /// Whether all that goes into this step, the state apart, went into the last halt.
    #[inline]
    fn repeats(&self, step: &Step) -> bool {
        // These look at parts that the cache does not watch.
        let world = step.world;
        let may_see_afar = step.wish.max_drop(&self.body).is_some() && !world.moving.is_empty();
        let may_ride = step.wish.hold.is_some() || world.carriers > 0;
        step.limits.is_empty()
            && !(may_see_afar || may_ride)
            && self.input == (*step.wish, step.seconds, self.cache.fills)
    }
}
