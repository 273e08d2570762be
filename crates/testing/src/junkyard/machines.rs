//! Machines that run wild in a junkyard. They go through the junk and each other, and crush whoever is between.

use surefoot::Vec3;

use super::junk::{HALF, junkyard};
use surefoot_scene::modelling::{block, heading, lathe};
use surefoot_scene::random::Random;
use surefoot_scene::scenario::{Key, Platform};
use surefoot_scene::{Face, Scenario};

/// Seconds for one stroke: from a stroll to over 20 m/s.
const STROKES: [f64; 5] = [4.0, 2.5, 1.5, 0.7, 0.3];
/// Seconds of rest between strokes.
const PAUSES: [f64; 3] = [0.0, 0.0, 0.6];
/// Degrees a second.
const SPINS: [f32; 4] = [15.0, -45.0, 90.0, -180.0];

/// A machine's shape, and the two ends of its stroke about the place where it stands.
type Machine = (Vec<Face>, [Key; 2]);
type Maker = fn(&mut Random) -> Machine;

/// The [`junkyard`] of this seed with lifts, sliding slabs and walls, tilting decks, swinging gates and
/// turntables in it, slow and fast. They run for the scenario's ten seconds.
pub fn junkyard_with_machines(seed: u64) -> Scenario {
    let (mut scenario, random) = (junkyard(seed), &mut Random::new(!seed));
    let kinds: [(&str, Maker); 6] = [
        ("lift", lift),
        ("slab", slab),
        ("wall", wall),
        ("deck", deck),
        ("gate", gate),
        ("turntable", turntable),
    ];
    for (name, make) in [kinds, kinds].concat() {
        let (faces, ends) = make(random);
        let [x, z] = [(); 2].map(|()| random.between(-0.6, 0.6) * HALF);
        let yaw = random.between(0.0, 360.0);
        let ends = ends.map(|end| Key {
            position: end.position + Vec3::new(x, 0.0, z),
            yaw: end.yaw + yaw,
            ..end
        });
        let mut platform = Platform::default();
        platform.name = name.into();
        platform.keys = to_and_fro(ends, random.pick(&PAUSES), scenario.seconds);
        platform.mesh.triangles = faces;
        scenario.platforms.push(platform);
    }
    scenario
}

/// The second end's time is that of one stroke.
fn to_and_fro(ends: [Key; 2], pause: f64, seconds: f64) -> Vec<Key> {
    let (mut keys, mut at) = (Vec::new(), 0.0);
    for end in ends.into_iter().cycle() {
        keys.extend([at, at + pause].map(|at| Key { at, ..end }));
        if at >= seconds {
            break;
        }
        at += pause + ends[1].at;
    }
    keys.dedup();
    keys
}

fn stroke(random: &mut Random, from: Vec3, to: Vec3) -> [Key; 2] {
    [Key::new(0.0, from), Key::new(random.pick(&STROKES), to)]
}

/// It starts flush with the floor, or a step above it, and comes down on whoever walks under it.
fn lift(random: &mut Random) -> Machine {
    let (low, high) = (random.pick(&[0.0, 0.1, 0.3]), random.between(1.0, 4.0));
    (
        block(-1.5..1.5, -0.3..0.0, -1.5..1.5),
        stroke(random, Vec3::Y * low, Vec3::Y * high),
    )
}

fn slide(random: &mut Random) -> [Key; 2] {
    let way = heading(random.between(1.0, 3.5), random.between(0.0, 360.0));
    stroke(random, -way, way)
}

fn slab(random: &mut Random) -> Machine {
    let top = random.between(0.05, 0.6);
    (block(-2.0..2.0, -0.1..top, -1.5..1.5), slide(random))
}

fn wall(random: &mut Random) -> Machine {
    let half = random.pick(&[0.01, 0.1, 0.3]);
    (block(-2.0..2.0, 0.0..3.0, -half..half), slide(random))
}

/// Some tip over further than a body can stand on.
fn deck(random: &mut Random) -> Machine {
    let middle = Vec3::Y * random.between(0.0, 0.5);
    let most = random.pick(&[8.0, 20.0, 55.0]);
    let ends = stroke(random, middle, middle).map(|end| Key {
        pitch: random.between(-most, most),
        roll: random.between(-most, most),
        ..end
    });
    (block(-2.0..2.0, -0.2..0.0, -2.0..2.0), ends)
}

fn gate(random: &mut Random) -> Machine {
    let mut ends = stroke(random, Vec3::ZERO, Vec3::ZERO);
    ends[1].yaw = random.between(40.0, 120.0);
    (block(0.0..3.0, 0.0..2.5, -0.05..0.05), ends)
}

/// A disc with a post on it, which turns for five seconds each way.
fn turntable(random: &mut Random) -> Machine {
    let top = random.between(0.05, 0.3);
    let disc = lathe(&[(0.0, -0.1), (2.5, -0.1), (2.5, top), (0.0, top)], 16);
    let turned = Key {
        yaw: 5.0 * random.pick(&SPINS),
        ..Key::new(5.0, Vec3::ZERO)
    };
    let post = block(1.0..1.3, top..2.0, -0.5..0.5);
    ([disc, post].concat(), [Key::default(), turned])
}
