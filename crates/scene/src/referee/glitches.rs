//! Counts what a player would call a glitch. Lengths are for a body of radius 0.4, and scale with the radius.

use std::fmt;

use surefoot::Vec3;

use super::gauge::{Company, Gauge, Tow};
use super::neighbours::nearest_gaps;
use super::place::Motion;
use super::stops::{has_room, is_open};
use super::{Build, Point};
use crate::scenario::Actor;
use crate::{Runner, Scenario, Space, Stage};

/// The deepest that a body may be in anything.
const DEEPEST: f64 = 0.01;
/// The farthest that a grounded body may be from everything.
const HOVER: f64 = 0.05;
/// The most that a grounded body may outrun its input by in a tick.
const LURCH: f64 = 0.025;
/// A step shorter than this is standing still.
const STILL: f64 = 0.0005;
/// Whatever is nearer than this may be what stops, pushes or carries a body.
pub(super) const NEAR: f64 = 0.06;
/// Pieces whose movements in a tick differ by less than this move as one: too little to pass for creeping.
const ALIKE: f64 = STILL / 4.0;
/// Creeping and shaking count once they have lasted this many ticks.
const LASTING: u32 = 4;
/// A body is jostled if it loses the ground this often, and does not get further than the spot's radius.
const SLIPS: u32 = 3;
const SPOT: f64 = 0.1;
/// Seconds in which bodies that were put into each other must part.
const PARTING: f64 = 3.0;
/// Seconds that a body may be motionless in the air.
const HANG: f64 = 0.5;

const KINDS: usize = 11;

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum GlitchKind {
    /// More than 1 cm inside something solid.
    Sunk,
    /// Passed through the level, or through a platform without being crushed.
    Through,
    /// Grounded with nothing within 5 cm.
    Floating,
    /// Motionless in the air for half a second.
    Hanging,
    /// Moves while asked to rest.
    Creeping,
    /// Reverses tick after tick under the same input.
    Shaking,
    /// Slips off its ground and gets back on, again and again on one spot.
    Jostling,
    /// Nearly stops with nothing in the way.
    Snagged,
    /// Outruns its input.
    Lurching,
    /// Is said to be crushed, with no two things to be between.
    Crushed,
    /// More than 2 cm inside another solid character.
    Merged,
}

/// The start of a glitch. One that lasts counts once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glitch {
    /// What went wrong.
    pub kind: GlitchKind,
    /// The character's index.
    pub character: usize,
    /// The tick that first showed it.
    pub tick: u32,
    /// Where the character was then.
    pub position: Vec3,
}

impl fmt::Display for Glitch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            kind,
            character,
            tick,
            position,
        } = self;
        let (kind, position) = (format!("{kind:?}").to_lowercase(), position.to_array());
        write!(
            f,
            "character {character} is {kind} on tick {tick} at {position:?}"
        )
    }
}

/// What a character did in a tick.
#[derive(Clone, Copy, Default)]
struct Sample {
    feet: Point,
    up: Point,
    height: f32,
    grounded: bool,
    crushed: bool,
    jumps: bool,
    free: bool,
    /// The index of the platform that it holds.
    held: Option<usize>,
    /// The move that it asked for, unless something else steers it.
    wanted: Option<Point>,
    /// The gap to the nearest solid character that it meets, if that is near.
    neighbour: Option<f64>,
}

/// What solid characters may have done to one in a tick.
#[derive(Clone, Copy)]
struct Crowding {
    /// One was near enough to stop it, or to bear it.
    is_near: bool,
    /// That one may have pushed it too.
    may_push: bool,
    is_parting: bool,
}

impl Sample {
    /// Its own movement since `last`, without that of its frame.
    fn step_from(&self, last: Sample, frame: Motion) -> Point {
        let step = self.feet - frame.carry(last.feet);
        // A belt sets the way on the ground plan, and the height follows the ground.
        match frame.flow != Point::default() && last.grounded && self.grounded {
            true => (step - frame.flow).across(self.up),
            false => step,
        }
    }

    fn build(&self, scenario: &Scenario, actor: &Actor) -> Build {
        let mut build = Build::new(scenario, actor, self.height);
        build.up = self.up;
        build
    }
}

#[derive(Clone, Default)]
struct Track {
    last: Sample,
    last_step: Point,
    /// A place that it has stayed near under the same input, and how often it has lost the ground since.
    spot: Point,
    slips: u32,
    /// Whether it ended the last tick between two things. That crush may last into this one.
    was_between: bool,
    /// For each kind, the ticks in a row that have shown its sign.
    streaks: [u32; KINDS],
}

/// Watches a run, in 2D or 3D, for glitches.
///
/// Where all that is near a body moves as one, the body is judged as a passenger sees it.
pub struct GlitchCounter {
    gauge: Gauge,
    tracks: Vec<Track>,
    /// The tick by which those that started in each other must have parted.
    parted_by: u32,
    /// The greatest strength of any character.
    strongest: f32,
    glitches: Vec<Glitch>,
}

impl GlitchCounter {
    /// Starts watching from where the run is now.
    pub fn new<V: Space>(runner: &Runner<V>) -> Self {
        let samples = samples(runner).into_iter();
        Self::starting(runner.scenario(), runner.stage(), runner.tick(), samples)
    }

    fn starting(
        scenario: &Scenario,
        stage: &Stage,
        tick: u32,
        samples: impl Iterator<Item = Sample>,
    ) -> Self {
        let tracks: Vec<_> = samples
            .map(|last| Track {
                last,
                ..Track::default()
            })
            .collect();
        let overlaps = tracks
            .iter()
            .any(|track| track.last.neighbour.is_some_and(|gap| gap < 0.0));
        let strengths = scenario.characters.iter().map(|actor| actor.strength);
        Self {
            gauge: Gauge::new(scenario, stage, tick),
            tracks,
            parted_by: if overlaps {
                tick.saturating_add(scenario.tick_at(PARTING))
            } else {
                0
            },
            strongest: strengths.fold(0.0, f32::max),
            glitches: Vec::new(),
        }
    }

    /// Judges the step that the run has just taken. Call it after every one.
    pub fn watch<V: Space>(&mut self, runner: &Runner<V>) {
        self.gauge.go_to(runner.scenario(), runner.tick());
        for (index, sample) in samples(runner).into_iter().enumerate() {
            self.judge(runner.scenario(), runner.tick(), index, sample);
        }
    }

    /// All glitches so far, in the order of time.
    pub fn glitches(&self) -> &[Glitch] {
        &self.glitches
    }

    fn judge(&mut self, scenario: &Scenario, tick: u32, character: usize, now: Sample) {
        let (track, actor) = (&mut self.tracks[character], &scenario.characters[character]);
        let build = now.build(scenario, actor);
        let (metre, path) = (build.metre, [track.last.feet, now.feet]);
        let tow = Tow {
            by_carriers: now.free || scenario.is_top_down(),
            held: now.held,
        };
        // It may have been pushed by something, and walked away from it within the tick.
        let near = NEAR * metre + now.wanted.map_or(0.0, Point::length);
        let mut company = self.gauge.company(build, path, tow, [near, ALIKE * metre]);
        if now.crushed {
            // What has passed it may have taken it that far, to something else and back.
            let far = near + company.passed;
            company.count = self
                .gauge
                .company(build, path, tow, [far, ALIKE * metre])
                .count;
        }
        let frame = company.motion.unwrap_or_default();
        track.spot = frame.carry(track.spot);
        // A part that lifts and drops it again and again is not jostling it.
        if !now.jumps
            && company.motion.is_some()
            && now.wanted == track.last.wanted
            && (now.feet - track.spot).length() < SPOT * metre
        {
            track.slips += u32::from(track.last.grounded && !now.grounded);
        } else {
            (track.spot, track.slips) = (now.feet, 0);
        }
        // A body may use half of a gap, and the skins on both sides of it.
        let reach = 2.0 * (near + (now.feet - frame.carry(track.last.feet)).length());
        let is_near = [track.last, now]
            .iter()
            .any(|at| at.neighbour.is_some_and(|gap| gap < reach));
        let is_parting = tick <= self.parted_by;
        let is_forced =
            is_parting || actor.strength < self.strongest || !scenario.platforms.is_empty();
        let crowding = Crowding {
            is_near,
            may_push: is_near && is_forced,
            is_parting,
        };
        let signs = signs(&self.gauge, scenario, actor, track, now, company, crowding);
        for ((kind, shows), streak) in signs.into_iter().zip(&mut track.streaks) {
            *streak = if shows { *streak + 1 } else { 0 };
            let needed = match kind {
                GlitchKind::Creeping | GlitchKind::Shaking => LASTING,
                GlitchKind::Hanging => scenario.tick_at(HANG).max(LASTING),
                _ => 1,
            };
            if *streak == needed {
                let position = now.feet.narrow();
                self.glitches.push(Glitch {
                    kind,
                    character,
                    tick,
                    position,
                });
            }
        }
        track.was_between = company.count > 1 || crowding.is_near;
        (track.last_step, track.last) = (now.step_from(track.last, frame), now);
    }
}

fn samples<V: Space>(runner: &Runner<V>) -> Vec<Sample> {
    let (scenario, count) = (runner.scenario(), runner.characters().len());
    let mut samples: Vec<_> = (0..count).map(|index| sample(runner, index)).collect();
    let bodies = samples.iter().zip(&scenario.characters);
    let bodies: Vec<_> = bodies
        .map(|(sample, actor)| (sample.build(scenario, actor), sample.feet))
        .collect();
    for (sample, gap) in samples
        .iter_mut()
        .zip(nearest_gaps(&scenario.characters, &bodies))
    {
        sample.neighbour = gap;
    }
    samples
}

fn sample<V: Space>(runner: &Runner<V>, index: usize) -> Sample {
    let (character, scenario) = (&runner.characters()[index], runner.scenario());
    let wanted = Point::from(runner.input(index).velocity) * scenario.rate.recip();
    Sample {
        feet: Point(character.position_f64()),
        up: runner.up(index).to_vec3().into(),
        height: character.height(),
        grounded: runner.is_grounded(index),
        crushed: runner.is_crushed(index),
        free: runner.input(index).free,
        held: runner.held(index),
        jumps: runner.input(index).jump > 0.0,
        wanted: Some(wanted).filter(|_| !scenario.characters[index].is_steered()),
        neighbour: None,
    }
}

fn signs(
    gauge: &Gauge,
    scenario: &Scenario,
    actor: &Actor,
    track: &Track,
    now: Sample,
    company: Company,
    crowding: Crowding,
) -> [(GlitchKind, bool); KINDS] {
    let (build, last) = (now.build(scenario, actor), track.last);
    let frame = company.motion.unwrap_or_default();
    let (metre, step) = (build.metre, now.step_from(last, frame));
    // An upright body rolls on ground that tilts, and a wall that tilts with it moves its head.
    let tilt = frame.tilt(build.up);
    let sway = match tilt > 0.0 && has_room(gauge, build, now.feet) {
        true => tilt * build.radius,
        false => tilt * build.height,
    };
    let (length, across) = (step.length(), step.across(build.up).length());
    let gaps = gauge.gaps(build.at(now.feet), NEAR * metre);
    let can_be_crushed =
        company.count > 1 || tilt > 0.0 || crowding.is_near && !scenario.platforms.is_empty();
    let crushed = now.crushed && can_be_crushed;
    let depth = -if crushed { gaps.fixed } else { gaps.solid };
    // Every body is flat-footed on one-way platforms, so that it does not slip through at their edges.
    let is_off_the_level = now.grounded
        && !scenario.is_top_down()
        && gaps.any > HOVER * metre
        && !(actor.flat_foot && gauge.is_under_sole(build, now.feet, HOVER * metre));
    let floats = is_off_the_level && now.neighbour.is_none_or(|gap| gap > HOVER * metre);

    // Between things that move against each other, a body cannot be held to its input.
    // Nor can one whose feet swing round to a new up.
    let left_alone = company.motion.is_some() && !crushed && !last.crushed && now.up == last.up;
    // Nor one that another may push or carry.
    let left_alone = left_alone && !(crowding.may_push || crowding.is_near && is_off_the_level);
    // Nor one that a belt takes into something.
    let flows_freely = || {
        is_open(
            gauge,
            actor,
            build,
            [now.feet, now.feet, now.feet + frame.flow],
        )
    };
    let left_alone = left_alone && (frame.flow == Point::default() || flows_freely());
    let wanted = now
        .wanted
        .filter(|_| left_alone)
        .map(|wanted| wanted.across(build.up));
    let walked = wanted.filter(|_| last.grounded && now.grounded);
    let reverses = step.dot(track.last_step) < -0.5 * length * track.last_step.length();
    let same_input = wanted.is_some() && now.wanted == last.wanted;
    let may_stop = crowding.is_near || actor.max_drop.is_some();
    let snagged = |wanted: Point| {
        // No farther ahead than half a radius, or a fast body would look past a thin wall.
        let ahead = now.feet + wanted.unit() * wanted.length().min(build.radius / 2.0);
        !may_stop
            && across + sway < 0.3 * wanted.length()
            && is_open(
                gauge,
                actor,
                build,
                [frame.carry(last.feet), now.feet, ahead],
            )
    };
    let centres = [last, now].map(|at| at.build(scenario, actor).centre(at.feet));
    let wished = now.wanted.map_or(f64::INFINITY, Point::length);
    let through = gauge.is_passed_through(centres, build.radius, wished, crushed || last.crushed);
    [
        (GlitchKind::Sunk, depth > DEEPEST * metre),
        (GlitchKind::Through, through),
        (GlitchKind::Floating, floats),
        (
            GlitchKind::Hanging,
            !now.grounded && !now.free && scenario.gravity > 0.0 && length < STILL * metre,
        ),
        (
            GlitchKind::Creeping,
            walked.is_some_and(|wanted| wanted.length() == 0.0) && length > STILL * metre + sway,
        ),
        (
            GlitchKind::Shaking,
            same_input && reverses && length > 2.0 * STILL * metre + sway,
        ),
        (
            GlitchKind::Jostling,
            same_input && !crowding.is_near && track.slips >= SLIPS,
        ),
        (GlitchKind::Snagged, walked.is_some_and(snagged)),
        (
            GlitchKind::Lurching,
            walked.is_some_and(|wanted| across > 1.05 * wanted.length() + LURCH * metre + sway),
        ),
        (
            GlitchKind::Crushed,
            now.crushed && !can_be_crushed && !(last.crushed && track.was_between),
        ),
        (
            GlitchKind::Merged,
            !crowding.is_parting
                && now
                    .neighbour
                    .is_some_and(|gap| gap < -2.0 * DEEPEST * metre),
        ),
    ]
}

#[cfg(test)]
mod tests;
