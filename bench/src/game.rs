//! A whole game's tick: solid guards with routes, avoidance and sight, and a door that opens and shuts.

use anyhow::{Context, Result};
use fastrand::Rng;
use surefoot::route::Map;
use surefoot::sight::{Senses, Target, Viewer};
use surefoot::steer::{Agent, Status, Traffic, Traveller};
use surefoot::{Character, Config, Eye, Mesh, Part, PartId, Pose, Sight, Vec3, World};
use surefoot_scene::demo;

use crate::levels::{Level, world_of};
use crate::table::{self, count, figure, times};
use crate::timing::{Fastest, timed};
use crate::{Bench, SEED};

const GUARDS: usize = 1_000;
/// So many of the guards are watched by all the others.
const WATCHED: usize = 8;
const DT: f32 = 1.0 / 60.0;
const TICKS: usize = 1_200;
const ROUNDS: usize = 3;
/// Metres a second.
const SPEED: f32 = 3.0;
/// The places that guards start at and go to are this far apart, in metres.
const SPACING: f32 = 1.2;
const EYE: Vec3 = Vec3::new(0.0, 1.6, 0.0);
const BODY: [Vec3; 3] = [Vec3::new(0.0, 0.3, 0.0), Vec3::new(0.0, 1.0, 0.0), EYE];
/// A doorway of the demo level's house, whose door slides this far into the wall.
const DOORWAY: Vec3 = Vec3::new(-17.5, 1.1, -13.0);
const SLIDE: Vec3 = Vec3::new(1.5, 0.0, 0.0);
/// The ticks in which the door moves, and from one move to the next.
const SLIDING: usize = 30;
const PERIOD: usize = 180;
const PARTS: [&str; 4] = [
    "the door and the map",
    "routes, avoidance and steps",
    "sight",
    "all",
];

pub fn run(_: &Bench) -> Result<()> {
    let mut world = world_of(&Level::demo().faces)?;
    let mut map = Map::bake(&world, Config::default())?;
    let places = places(&mut map)?;
    let door = world.add(
        Part::new(Mesh::cuboid([1.4, 2.2, 0.1])?)
            .at(DOORWAY)
            .moving(),
    )?;
    let map = Map::bake(&world, Config::default())?;
    let (mut fastest, mut arrivals) = (PARTS.map(|_| Fastest::default()), 0);
    for _ in 0..ROUNDS {
        let mut game = Game::new(world.clone(), map.clone(), door, &places)?;
        for tick in 0..TICKS {
            let parts = game.tick(tick)?;
            let all = parts.into_iter().chain([parts.iter().sum()]);
            for (fastest, seconds) in fastest.iter_mut().zip(all) {
                fastest.record(tick, seconds);
            }
        }
        arrivals = game.arrivals;
    }
    table::start(
        &format!(
            "Milliseconds a tick for {} guards over {} s, in which {arrivals} reach a goal.",
            count(GUARDS),
            TICKS / 60
        ),
        &["part", "mean", "first", "slowest later", "against the mean"],
    );
    for (name, ticks) in PARTS.into_iter().zip(fastest) {
        let (mean, slowest) = (ticks.mean(), ticks.slowest_from(1));
        let cells = [mean, ticks.of(0), slowest].map(|seconds| figure(seconds * 1e3));
        table::row(name, cells.into_iter().chain([times(slowest / mean)]));
    }
    Ok(())
}

/// Places all over the court that can be walked to, in no order.
fn places(map: &mut Map) -> Result<Vec<Vec3>> {
    let (mut places, mut seeds) = (Vec::<Vec3>::new(), 0..);
    while places.len() < GUARDS + GUARDS / 4 {
        let seed = seeds.next().unwrap_or_default();
        let place = map.random_place(demo::START, 100.0, seed);
        let place = place.context("the demo level's start is off the map")?;
        if places.iter().all(|other| other.distance(place) > SPACING) {
            places.push(place);
        }
    }
    Ok(places)
}

struct Game<'a> {
    world: World,
    maps: [Map; 1],
    door: PartId,
    places: &'a [Vec3],
    bodies: Vec<Character>,
    agents: Vec<Agent>,
    traffic: Traffic,
    senses: Senses,
    random: Rng,
    arrivals: usize,
}

impl<'a> Game<'a> {
    fn new(world: World, map: Map, door: PartId, places: &'a [Vec3]) -> Result<Self> {
        let body = |&place| Character::new(Config::default().solid(true), place);
        Ok(Self {
            bodies: places[..GUARDS]
                .iter()
                .map(body)
                .collect::<Result<_, _>>()?,
            agents: vec![Agent::new(Traveller::new(SPEED)); GUARDS],
            maps: [map],
            traffic: Traffic::new(),
            senses: Senses::new(),
            random: Rng::with_seed(SEED),
            arrivals: 0,
            world,
            door,
            places,
        })
    }

    /// Gives the seconds of each part.
    fn tick(&mut self, tick: usize) -> Result<[f64; 3]> {
        for agent in &mut self.agents {
            let has_arrived = tick > 0 && agent.status() == Status::Arrived;
            self.arrivals += usize::from(has_arrived);
            if tick == 0 || has_arrived {
                agent.go_to(self.places[self.random.usize(..self.places.len())]);
            }
        }
        let moved = ((tick % PERIOD + SLIDING).saturating_sub(PERIOD - 1)) as f32 / SLIDING as f32;
        let opens = (tick / PERIOD).is_multiple_of(2);
        let pose = Pose::at(DOORWAY + SLIDE * if opens { moved } else { 1.0 - moved });
        let (map, updated) = timed(|| {
            self.world.move_part(self.door, pose)?;
            self.maps[0].update(&self.world)
        });
        updated?;

        let (world, bodies, agents) = (&self.world, &mut self.bodies, &mut self.agents);
        let (traffic, _) = timed(|| self.traffic.step(world, &mut self.maps, bodies, agents, DT));

        let sight = Sight::default();
        let guards = (0..).zip(self.bodies.iter().zip(&self.agents));
        let viewers = guards.clone().skip(WATCHED).map(|(id, (body, agent))| {
            Viewer::new(id, &sight, Eye::new(body.position() + EYE, agent.facing()))
        });
        let targets = guards.take(WATCHED);
        let targets = targets.map(|(id, (body, _))| Target::new(id, body.position()).points(&BODY));
        let (viewers, targets): (Vec<_>, Vec<_>) = (viewers.collect(), targets.collect());
        let (sight, events) = timed(|| self.senses.update(world, &viewers, &targets, DT));
        events?;
        Ok([map, traffic, sight])
    }
}
