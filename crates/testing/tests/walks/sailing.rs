//! With the whole level moving steadily, all turns out as it does at rest. `SUREFOOT_SEED` gives other runs.

use surefoot::Vec3;
use surefoot_scene::referee::GlitchCounter;
use surefoot_scene::{RandomCrowd, Runner, Scenario};
use surefoot_testing::course::{self, Frame, Placement};

use crate::course::seed;

/// Metres a second: a drift, a train, lifts each way, and a dive.
const VOYAGES: [[f32; 3]; 5] = [
    [0.4, 0.0, -0.3],
    [-32.0, 0.0, 24.0],
    [0.0, 25.0, 0.0],
    [0.0, -25.0, 0.0],
    [12.0, -7.0, -15.0],
];
const RATES: [f64; 3] = [30.0, 60.0, 144.0];
/// Seconds by which a crowd has landed, and has not yet set off.
const LANDED: f64 = 0.2;
/// Seconds of a run in which rounding has no time to grow into another way round an obstacle.
const STRETCH: f64 = 0.9;
/// Metres. Rounding chooses between two triangles that meet at an edge, which at 10 Hz can shift a slide by half of this.
const SAME_PLACE: f32 = 0.02;

fn voyage(run: u64) -> Vec3 {
    VOYAGES[run as usize % VOYAGES.len()].into()
}

fn sail_the_course(frame: Frame) {
    let (mut cases, mut failures) = (course::cases(), Vec::new());
    cases.retain(|case| case.fits(frame));
    assert!(cases.len() >= 60, "only {} cases", cases.len());
    let twice = cases.iter().flat_map(|case| [case; 2]);
    for (case, run) in twice.zip(seed() << 16..) {
        let placement = Placement::random(frame, RATES[run as usize % RATES.len()], 30.0, run);
        let faults = case.faults_sailing(&placement, voyage(run)).unwrap();
        if !faults.is_empty() {
            let (name, faults) = (case.name(), faults.join("; "));
            failures.push(format!(
                "{name} at {:?}, {placement:?}: {faults}",
                voyage(run)
            ));
        }
    }
    assert!(
        failures.is_empty(),
        "{} runs fail:\n{}",
        failures.len(),
        failures.join("\n")
    );
}

#[test]
fn the_course_holds_for_a_passenger() {
    sail_the_course(Frame::Plain);
}

#[test]
fn the_course_holds_for_a_passenger_in_2d() {
    sail_the_course(Frame::Side);
}

fn crowded_junkyard(run: u64, count: usize, seconds: f64) -> Scenario {
    let (mut scenario, crowd) = (
        surefoot_testing::junkyard(run),
        RandomCrowd::new(count, run),
    );
    (scenario.seconds, scenario.rate) = (seconds, [60.0, 10.0][run as usize % 2]);
    crowd.add_to(&mut scenario).unwrap();
    crowd.pen_in(&mut scenario).unwrap();
    scenario
}

#[test]
fn a_short_stretch_in_a_sailing_junkyard_goes_as_it_does_at_rest() {
    let mut failures = Vec::new();
    for run in (seed() << 16..).take(VOYAGES.len()) {
        let mut scenario = crowded_junkyard(run, 100, STRETCH);
        let mut still = Runner::<Vec3>::new(scenario.clone()).unwrap();
        scenario.set_sail(voyage(run), LANDED);
        let mut sailing = Runner::<Vec3>::new(scenario.clone()).unwrap();
        let mut aboard: Vec<_> = (0..scenario.characters.len()).collect();
        while !still.is_finished() {
            if still.tick() == scenario.tick_at(LANDED) {
                aboard.retain(|&index| still.is_grounded(index));
                assert!(aboard.len() >= 90, "only {} have landed", aboard.len());
            }
            still.step().unwrap();
            sailing.step().unwrap();
            let (tick, origin) = (still.tick(), sailing.platform_pose(0).position());
            aboard.retain(|&index| {
                let [a, b] = [&still, &sailing].map(|runner| runner.characters()[index].position());
                let apart = a.distance(b - origin);
                if apart > SAME_PLACE {
                    failures.push(format!(
                        "run {run}: {index} is {apart} off {a:?} on tick {tick}"
                    ));
                }
                apart <= SAME_PLACE
            });
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn a_crowd_in_a_sailing_junkyard_shows_no_glitch() {
    for run in (seed() << 16..).take(VOYAGES.len()) {
        let mut scenario = crowded_junkyard(run, 25, 6.0);
        scenario.set_sail(voyage(run), LANDED);
        let mut runner = Runner::<Vec3>::new(scenario).unwrap();
        let mut counter = GlitchCounter::new(&runner);
        while !runner.is_finished() {
            runner.step().unwrap();
            counter.watch(&runner);
        }
        assert_eq!(counter.glitches(), [], "in run {run}");
    }
}
