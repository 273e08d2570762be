//! A platformer's tile map against `rapier2d`.

use std::ops::Range;

use anyhow::Result;
use fastrand::Rng;
use surefoot::{Axes2, Config, Tile, TileGrid, Vec2, Vec3, World2};
use surefoot_scene::scenario::Wall;
use surefoot_scene::{Face, RandomCrowd, Scenario};

use crate::race::{self, Rival};
use crate::table::{self, beside, figure};
use crate::{Bench, SEED, walkers::Walkers};

const CHARACTERS: usize = 200;
const SECONDS: f64 = 5.0;
/// In tiles, which are a metre wide.
const WIDTH: i32 = 500;
const GROUND: Range<i32> = 2..12;
const WALL_HEIGHT: i32 = 24;
/// Jumps are this much faster than a random crowd's, to clear two tiles.
const LEAP: f32 = 1.6;

/// What Rapier is given: a name, the scenario and the kind of colliders.
const LAYOUTS: [(&str, &str, &str); 3] = [
    ("Rapier, one polyline", "outline.toml", "polyline"),
    ("Rapier, segments", "outline.toml", "segments"),
    ("Rapier, merged blocks", "blocks.toml", "blocks"),
];

pub fn run(bench: &Bench) -> Result<()> {
    let (mut map, mut world) = (Map::generate()?, World2::new());
    map.tiles.apply(&mut world);
    let segments = map
        .tiles
        .parts(&world)
        .flat_map(|part| world.segments(part));
    let outline: Vec<Face> = segments.map(|[a, b]| [a, b, b].map(lift)).collect();
    let scenario = crowd_on(&outline)?;
    // No step of this map is low enough to walk up, so Rapier is spared its search for one.
    let mut stepless = scenario.clone();
    for actor in &mut stepless.characters {
        actor.step_height = 0.0;
    }
    bench.peers.write_scenario("outline", &stepless, &outline)?;
    bench
        .peers
        .write_scenario("blocks", &stepless, &map.blocks)?;

    let columns = [&["body", "surefoot"], &LAYOUTS.map(|layout| layout.0)[..]].concat();
    let (characters, segments) = (scenario.characters.len(), outline.len());
    table::start(
        &format!(
            "Nanoseconds a step for {characters} characters over {SECONDS} s on a tile map of {segments} segments, \
             and in brackets the ratio to surefoot."
        ),
        &columns,
    );
    let mut races = Vec::new();
    for (body, config) in [
        ("capsule", Config::default()),
        ("box", Config::default().corner_radius(0.0)),
    ] {
        let rivals = LAYOUTS.map(|(_, file, colliders)| Rival {
            rounds: race::ROUNDS,
            command: vec!["rapier-flat", "--lean", "run", file],
            variables: vec![("COLLIDERS", colliders), ("BODY", body)],
        });
        let walkers = Walkers::new(&scenario, config)?;
        let race = race::run(&bench.peers, &scenario, (&world, &walkers), &rivals)?;
        let ours = race.ours.nanoseconds;
        let theirs = race
            .rivals
            .iter()
            .map(|rival| beside(rival.nanoseconds, ours));
        table::row(body, [figure(ours)].into_iter().chain(theirs));
        races.push((body, race));
    }
    race::compare_conduct(&columns, races);
    Ok(())
}

fn lift(point: Vec2) -> Vec3 {
    Vec3::new(point.x, point.y, 0.0)
}

fn crowd_on(outline: &[Face]) -> Result<Scenario> {
    let mut scenario = Scenario::default();
    (scenario.dimensions, scenario.seconds) = (2, SECONDS);
    for face in outline {
        let mut wall = Wall::default();
        wall.points.extend(&face[..2]);
        scenario.level.walls.push(wall);
    }
    RandomCrowd::new(2 * CHARACTERS, SEED).add_to(&mut scenario)?;
    // Those on top of the walls at the ends could leave the map.
    scenario
        .characters
        .retain(|actor| actor.position.y < WALL_HEIGHT as f32);
    scenario.characters.truncate(CHARACTERS);
    for next in scenario
        .characters
        .iter_mut()
        .flat_map(|actor| &mut actor.moves)
    {
        next.jump *= LEAP;
    }
    Ok(scenario)
}

/// One map in two forms.
struct Map {
    tiles: TileGrid,
    /// Triangles, and boxes by their diagonals: as few colliders as cover the tiles.
    blocks: Vec<Face>,
}

impl Map {
    /// Level stretches joined by steps and ramps, with ledges above them and a wall at each end.
    fn generate() -> Result<Self> {
        let tiles = TileGrid::new([0.0, 0.0], [1.0, 1.0], Axes2::Y_UP)?;
        let (mut map, mut random) = (
            Self {
                tiles,
                blocks: Vec::new(),
            },
            Rng::with_seed(SEED),
        );
        let (mut x, mut height) = (0, GROUND.start);
        map.fill(-1..0, 0..WALL_HEIGHT)?;
        while x < WIDTH {
            let length = random.i32(4..14);
            map.fill(x..x + length, 0..height)?;
            if length > 7 {
                map.fill(x + 2..x + length - 2, height + 2..height + 3)?;
            }
            x += length;
            let rise = if random.bool() { 1 } else { -1 };
            let next = if GROUND.contains(&(height + rise)) {
                height + rise
            } else {
                height - rise
            };
            if random.bool() {
                map.ramp(x, height.min(next), next > height)?;
                x += 2;
            }
            height = next;
        }
        map.fill(x..x + 1, 0..WALL_HEIGHT)?;
        Ok(map)
    }

    fn fill(&mut self, x: Range<i32>, y: Range<i32>) -> Result<()> {
        self.add_block([[x.start, y.start], [x.end, y.end], [x.end, y.end]]);
        for cell in x.flat_map(|x| y.clone().map(move |y| [x, y])) {
            self.tiles.set(cell, Tile::SOLID)?;
        }
        Ok(())
    }

    /// One tile high and two long, from `x` on.
    fn ramp(&mut self, x: i32, foot: i32, climbs: bool) -> Result<()> {
        self.fill(x..x + 2, 0..foot)?;
        let (left, top) = if climbs { (0.0, x + 2) } else { (1.0, x) };
        self.tiles.set([x, foot], Tile::slope(left, 0.5))?;
        self.tiles
            .set([x + 1, foot], Tile::slope(0.5, 1.0 - left))?;
        self.add_block([[x, foot], [x + 2, foot], [top, foot + 1]]);
        Ok(())
    }

    fn add_block(&mut self, corners: [[i32; 2]; 3]) {
        self.blocks
            .push(corners.map(|[x, y]| Vec3::new(x as f32, y as f32, 0.0)));
    }
}
