//! Crowds of 50 to 200 with random starts and goals.

use surefoot::route::Bake;
use surefoot::{Config, Vec3};
use surefoot_scene::modelling::{WHOLE, block, fence, floor};
use surefoot_scene::random::Random;
use surefoot_scene::{Error, Face, Runner, Scenario, demo};

use super::{Throng, person};

/// The kinds of level that [`soak`] knows.
pub const SETTINGS: [&str; 3] = ["rooms", "corridors", "demo"];

/// The rooms or blocks along each side, and their pitch in metres.
const CELLS: u8 = 4;
const PITCH: f32 = 10.0;
const WIDTH: f32 = CELLS as f32 * PITCH;
/// No two start, or have goals, nearer than this in metres.
const APART: f32 = 0.9;
/// Several times as long as most take.
const SECONDS: f64 = 240.0;

/// A crowd in a level of one of the [`SETTINGS`]. The seed decides the level, the size and the speeds.
///
/// # Errors
/// If the level cannot be built.
pub fn soak(setting: &str, seed: u64) -> Result<Throng, Error> {
    let (mut random, mut scenario) = (Random::new(seed), Scenario::default());
    let (faces, from) = match setting {
        "rooms" => (rooms(&mut random), Vec3::new(1.0, 0.0, 1.0)),
        "corridors" => (corridors(&mut random), Vec3::new(0.6, 0.0, 0.6)),
        _ => (demo::level(seed).level.triangles, demo::START),
    };
    (scenario.level.triangles, scenario.seconds) = (faces, SECONDS);
    let runner = Runner::<Vec3>::new(scenario.clone())?;
    let mut map = Bake::new(Config::default())
        .reachable_from([from])
        .bake(runner.world())?;
    let count = 50 + random.below(151);
    let [starts, goals] = [(); 2].map(|()| {
        let mut places = Vec::<Vec3>::new();
        while places.len() < count {
            let place = map.random_place(from, f32::INFINITY, random.below(1 << 30) as u64);
            let is_free = |place: &Vec3| places.iter().all(|other| other.distance(*place) >= APART);
            places.extend(place.filter(|&place| is_free(&place) && map.can_reach(place, from)));
        }
        places
    });
    for (index, (start, goal)) in starts.into_iter().zip(goals).enumerate() {
        let mut actor = person(index, start, Some(goal));
        actor
            .go
            .iter_mut()
            .for_each(|go| go.speed = random.between(2.0, 4.5));
        scenario.characters.push(actor);
    }
    Ok(Throng {
        name: format!("{setting}-{seed}"),
        scenario,
        near: 2.0,
    })
}

fn yard() -> Vec<Face> {
    let corners = [
        (0.0, 0.0),
        (WIDTH, 0.0),
        (WIDTH, WIDTH),
        (0.0, WIDTH),
        (0.0, 0.0),
    ];
    [
        floor(0.0..WIDTH, 0.0, 0.0..WIDTH, PITCH),
        fence(&corners, 0.0..3.0, WHOLE),
    ]
    .concat()
}

fn cells() -> impl Iterator<Item = [f32; 2]> {
    (0..CELLS).flat_map(|i| (0..CELLS).map(move |j| [i, j].map(|k| f32::from(k) * PITCH)))
}

/// Each wall between two rooms has a door of 1 to 1.6 m.
fn rooms(random: &mut Random) -> Vec<Face> {
    let mut faces = yard();
    for [across, along] in cells().filter(|&[across, _]| across > 0.0) {
        for is_along_x in [false, true] {
            let door = along + random.between(1.0, PITCH - 2.6);
            for span in [along..door, door + random.between(1.0, 1.6)..along + PITCH] {
                let thickness = across - 0.1..across + 0.1;
                let (x, z) = if is_along_x {
                    (span, thickness)
                } else {
                    (thickness, span)
                };
                faces.extend(block(x, 0.0..3.0, z));
            }
        }
    }
    faces
}

/// Blocks with corridors of 2 to 4 m between them.
fn corridors(random: &mut Random) -> Vec<Face> {
    let mut faces = yard();
    for corner in cells() {
        let [x, z] = corner.map(|low| {
            let mut margin = |is_outer| random.between(1.0, 2.0) * if is_outer { 2.0 } else { 1.0 };
            low + margin(low == 0.0)..low + PITCH - margin(low + PITCH == WIDTH)
        });
        faces.extend(block(x, 0.0..3.0, z));
    }
    faces
}
