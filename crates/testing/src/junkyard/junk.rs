//! A level made to trip a character up.

use surefoot::Vec3;

use surefoot_scene::modelling::{
    WHOLE, block, fence, floor, lathe, moved, profile, ring, terrain, turned,
};
use surefoot_scene::random::Random;
use surefoot_scene::{Face, Scenario};

/// Half the yard's width, in metres.
pub(super) const HALF: f32 = 14.0;

type Maker = fn(&mut Random) -> Vec<Face>;

/// A small walled yard of rubble, pipes, logs, bevels, planks, trim, a fine mesh and spiral
/// stairs, all thrown through each other as the seed decides.
pub fn junkyard(seed: u64) -> Scenario {
    let random = &mut Random::new(seed);
    let mut faces = floor(-HALF..HALF, 0.0, -HALF..HALF, 4.0);
    faces.extend(fence(&ring((0.0, 0.0), HALF, 9), 0.0..8.0, WHOLE));
    let kinds: [(usize, Maker); 7] = [
        (25, rock),
        (10, pipe),
        (8, bevel),
        (10, plank),
        (4, trimmed_wall),
        (2, fine_mound),
        (1, spiral_stairs),
    ];
    for (count, make) in kinds {
        for _ in 0..count {
            let thing = turned(make(random), Vec3::Y, random.between(0.0, 360.0));
            let [x, z] = [(); 2].map(|()| random.between(-0.7, 0.7) * HALF);
            faces.extend(moved(thing, [x, 0.0, z]));
        }
    }
    let mut scenario = Scenario::default();
    scenario.level.triangles = faces;
    scenario
}

fn rock(random: &mut Random) -> Vec<Face> {
    let [x, y, z] = [(); 3].map(|()| random.between(0.05, 0.7));
    let axis = Vec3::new(1.0, 0.0, random.between(-1.0, 1.0));
    turned(block(-x..x, -y..y, -z..z), axis, random.between(0.0, 90.0))
}

/// Or a log: lying, half sunk, or leaning.
fn pipe(random: &mut Random) -> Vec<Face> {
    let (radius, sides) = (random.between(0.04, 0.5), random.pick(&[5, 8, 24]));
    let upright = lathe(
        &[(0.0, -2.5), (radius, -2.5), (radius, 2.5), (0.0, 2.5)],
        sides,
    );
    let lying = turned(upright, Vec3::X, random.pick(&[90.0, 90.0, 86.0, 70.0]));
    moved(lying, [0.0, radius * random.between(0.0, 1.0), 0.0])
}

/// A bank whose sides are around the slope limit, or well over it.
fn bevel(random: &mut Random) -> Vec<Face> {
    let height = random.between(0.1, 1.0);
    let run = height * random.pick(&[0.1, 0.5, 0.95, 1.05, 2.0]);
    let top = random.pick(&[0.001, 0.1, 0.8]);
    profile(
        &[
            (-top - run, 0.0),
            (-top, height),
            (top, height),
            (top + run, 0.0),
        ],
        -2.0..2.0,
        1.0,
    )
}

fn plank(random: &mut Random) -> Vec<Face> {
    let plank = turned(
        block(-2.0..2.0, 0.0..0.04, -0.2..0.2),
        Vec3::Z,
        random.between(0.0, 35.0),
    );
    moved(plank, [0.0, random.between(0.0, 0.6), 0.0])
}

fn trimmed_wall(random: &mut Random) -> Vec<Face> {
    let mut faces = block(-2.5..2.5, 0.0..2.5, -0.1..0.1);
    for height in [0.0, random.between(0.2, 0.6), 1.0] {
        let depth = random.between(0.11, 0.25);
        faces.extend(block(-2.5..2.5, height..height + 0.1, -depth..depth));
    }
    faces
}

fn fine_mound(random: &mut Random) -> Vec<Face> {
    let height = random.between(0.3, 1.2);
    terrain(-1.5..1.5, -1.5..1.5, 0.1, |x, z| {
        height * (1.0 - (x * x + z * z) / 2.25) + random.between(-0.02, 0.02)
    })
}

fn spiral_stairs(_: &mut Random) -> Vec<Face> {
    let mut faces = lathe(&[(0.2, 0.0), (0.2, 4.0), (0.0, 4.0)], 12);
    for tread in (1..=18_u8).map(f32::from) {
        let top = 0.2 * tread;
        faces.extend(turned(
            block(0.0..2.0, top - 0.05..top, -0.3..0.3),
            Vec3::Y,
            22.0 * tread,
        ));
    }
    faces
}
