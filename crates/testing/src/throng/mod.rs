//! Solid travellers in each other's way: set pieces, random crowds, and the judge of both.

mod cases;
mod soak;

use surefoot::Vec3;
use surefoot::steer::Status;
use surefoot_scene::referee::GlitchCounter;
use surefoot_scene::scenario::{Actor, Go};
use surefoot_scene::{Error, Runner, Scenario, Space};

pub use cases::cases;
pub use soak::{SETTINGS, soak};

/// Metres a second.
const SPEED: f32 = 3.0;
/// They must stay at rest for these seconds, and may take this many more to come to it.
const REST: f64 = 0.5;
const SETTLING: f64 = 3.0;
/// At rest a body moves less than this in all, in metres.
const STILL: f32 = 0.01;
/// A step that turns back, and is longer than this in metres, is a shake if so many come in a row.
const SHAKE: (f32, u32) = (0.001, 4);

/// A scenario whose travellers must all be there when its time is up.
#[derive(Clone, Debug)]
pub struct Throng {
    /// One word.
    pub name: String,
    /// In metres.
    pub scenario: Scenario,
    /// How far from its goal a body may rest, in metres.
    pub near: f32,
}

/// How a throng went.
#[derive(Clone, Debug, Default)]
pub struct Verdict {
    /// When the last body came to its goal for the first time.
    pub seconds: f64,
    /// What went wrong.
    pub faults: Vec<String>,
}

/// One body's run so far.
#[derive(Clone, Copy, Default)]
struct Trail {
    feet: Vec3,
    step: Vec3,
    reversals: u32,
    has_arrived: bool,
}

impl Throng {
    /// Runs it until all have come to rest at their goals. The referee, which takes most of the time, looks on if `is_refereed`.
    ///
    /// # Errors
    /// If the scenario cannot be run.
    pub fn judge<V: Space>(&self, is_refereed: bool) -> Result<Verdict, Error> {
        let (scenario, mut verdict) = (&self.scenario, Verdict::default());
        let mut runner = Runner::<V>::new(scenario.clone())?;
        let mut referee = is_refereed.then(|| GlitchCounter::new(&runner));
        let start = |actor: &Actor| Trail {
            feet: actor.position,
            ..Trail::default()
        };
        let mut trails: Vec<_> = scenario.characters.iter().map(start).collect();
        let (mut rested, mut late) = (0.0, Vec::new());
        while rested < REST && scenario.time_of(runner.tick()) < scenario.seconds + SETTLING {
            runner.step()?;
            referee
                .iter_mut()
                .for_each(|referee| referee.watch(&runner));
            let (time, mut is_still) = (scenario.time_of(runner.tick()), true);
            late.clear();
            for (index, (trail, actor)) in trails.iter_mut().zip(&scenario.characters).enumerate() {
                let Some(go) = &actor.go else { continue };
                let feet = runner.characters()[index].position().to_vec3();
                let pace =
                    (runner.reports()[index].velocity.to_vec3()).slide(runner.up(index).to_vec3());
                if trail.follow(feet) || runner.is_grounded(index) && pace.length() > 1.1 * go.speed
                {
                    verdict.faults.push(format!(
                        "body {index} shakes or outruns its speed at {time:.2} s"
                    ));
                }
                let goal = go.to.or(go.waypoints.last().copied()).unwrap_or(feet);
                let is_there =
                    runner.trip(index) == Some(Status::Arrived) && feet.distance(goal) <= self.near;
                if is_there && !std::mem::replace(&mut trail.has_arrived, true) {
                    verdict.seconds = time;
                }
                late.extend((!is_there).then_some(index));
                is_still &=
                    is_there && trail.step.length() * scenario.rate as f32 <= STILL / REST as f32;
            }
            rested = if is_still {
                rested + scenario.rate.recip()
            } else {
                0.0
            };
        }
        let never = late
            .iter()
            .filter(|&&index| !trails[index].has_arrived)
            .count();
        if never > 0 || verdict.seconds > scenario.seconds {
            verdict.faults.push(format!(
                "not all are there in time; {never} never are, of {late:?}"
            ));
        } else if rested < REST {
            verdict
                .faults
                .push(format!("they do not come to rest; away are {late:?}"));
        }
        let glitches = referee.iter().flat_map(GlitchCounter::glitches);
        verdict.faults.extend(glitches.map(ToString::to_string));
        Ok(verdict)
    }
}

impl Trail {
    /// Gives whether it has now begun to shake.
    fn follow(&mut self, feet: Vec3) -> bool {
        let step = feet - self.feet;
        let reverses = step.dot(self.step) < -0.5 * step.length() * self.step.length();
        self.reversals = if reverses && step.length() > SHAKE.0 {
            self.reversals + 1
        } else {
            0
        };
        (self.feet, self.step) = (feet, step);
        self.reversals == SHAKE.1
    }
}

/// A solid body; without a goal it stands still.
fn person(index: usize, start: Vec3, goal: Option<Vec3>) -> Actor {
    let mut actor = Actor::new(format!("c{index}"), start);
    (actor.solid, actor.go) = (true, goal.map(|goal| Go::to(goal, SPEED)));
    actor
}
