//! All that stays the same during a search.

use std::sync::Arc;

use surefoot::route::Map;
use surefoot::{Character, Vec3, World};

use super::Options;
use super::calls::Arrangement;
use super::grid::Grid;
use super::machines::Machine;
use crate::error::require;
use crate::scenario::{Marker, Platform, Waypoint, limits};
use crate::{Error, Runner, Scenario, Space, Stage, bounds};

/// The default speed is this many lengths a second for a body of this height, or from above of this radius.
const USUAL: (f32, f32, f32) = (5.0, 1.8, 0.4);
/// The ticks a second that a search runs at: fewer would leap over cells, and more only cost time.
const RATES: (f64, f64) = (20.0, 144.0);
/// A flight is given up after this many times as long as a free fall through the whole level takes.
const FLIGHT_MARGIN: f32 = 8.0;
/// The most ticks that crossing a cell, or a jump on level ground, may take.
const SLOWEST: f32 = 2000.0;
/// Further moving platforms are held still, since every move looks through all the machines.
const MOST_MACHINES: usize = 256;
/// A machine matters this many cells beyond a level jump from it: a run-up, and the body's own width.
const BEYOND_A_JUMP: u32 = 4;

pub(super) struct Setting<V: Space> {
    /// The body alone, with everything held still.
    pub scene: Scenario,
    /// As it is at the start.
    pub world: World<V>,
    pub arrangement: Arc<Arrangement<V>>,
    pub machines: Vec<Machine>,
    /// The cells across within which it matters where a machine stands.
    pub reach: u32,
    /// The body before its first step.
    pub body: Character<V>,
    pub grid: Grid,
    pub speed: f32,
    pub jump: f32,
    pub has_one_way: bool,
    pub frozen_platforms: usize,
    /// Each marker's place and index, in the order of x.
    pub markers: Vec<(Vec3, usize)>,
    /// The most ticks that a move takes.
    pub patience: u32,
    bounds: (Vec3, Vec3),
    /// The height below which a body has fallen out.
    bottom: f32,
    /// No fall within the level is deeper.
    depth: f32,
}

impl<V: Space> Setting<V> {
    pub fn new(scenario: &Scenario, stage: &Stage, options: Options) -> Result<Self, Error> {
        let message = "is missing: the search starts from the first one's position";
        require(!scenario.characters.is_empty(), "character", message)?;
        let has_gravity = scenario.gravity > 0.0 || scenario.is_top_down();
        require(
            has_gravity,
            "gravity",
            "must be more than 0 to play-test in 3D",
        )?;
        let given = Runner::<V>::on_stage(scenario.clone(), stage.clone())?;
        let scene = held_still(&given);
        let actor = &scene.characters[0];
        let grid = Grid::new(&scene, actor.position, actor.radius);
        let platforms = given.scenario().platforms.iter().zip(&stage.platforms);
        let machines: Vec<_> = platforms
            .enumerate()
            .filter_map(|(index, (platform, piece))| {
                Machine::new(&scene, &grid, index, platform, piece)
            })
            .take(MOST_MACHINES)
            .collect();
        let mut idle = scene.clone();
        for machine in &machines {
            idle.platforms[machine.index].keys = machine.idle_keys(0.0);
        }
        let runner = Runner::<V>::on_stage(idle, stage.clone())?;
        let body = runner.characters()[0].clone();

        let faces = stage
            .faces_at_start(&scene)
            .map(|(face, _)| face)
            .collect::<Vec<_>>();
        let empty =
            || Error::new("is missing or empty, so there is nothing to walk on").under("level");
        let bounds = bounds(&faces).ok_or_else(empty)?;
        let heights = faces
            .iter()
            .flatten()
            .chain([&actor.position])
            .map(|point| point.dot(grid.up))
            .chain(machines.iter().flat_map(|machine| machine.heights));
        let (low, high) = heights.fold((f32::MAX, f32::MIN), |(low, high), at| {
            (low.min(at), high.max(at))
        });

        let motor = scenario.characters[0].motor;
        let jump_height = motor.map_or(actor.height / 2.0, |motor| motor.jump_height);
        let (speed, jump) = speeds(&scene, options, grid.width, jump_height)?;
        let fall = match scene.is_top_down() {
            true => 0.0,
            false => {
                (jump + (2.0 * scene.gravity * (high - low + actor.height)).sqrt()) / scene.gravity
            }
        };
        let mut markers: Vec<_> = runner
            .markers()
            .iter()
            .map(|at| at.to_vec3())
            .zip(0..)
            .collect();
        markers.sort_by(|a, b| a.0.x.total_cmp(&b.0.x));
        let leap = if jump > 0.0 {
            speed * 2.0 * jump / scene.gravity
        } else {
            0.0
        };
        let is_frozen = |(index, platform): &(usize, &Platform)| {
            let machine = machines.iter().find(|machine| machine.index == *index);
            let returns = machine.is_some_and(|machine| machine.legs.iter().all(|leg| leg.repeats));
            platform.moves() && !returns || platform.surface_velocity != Vec3::ZERO
        };
        Ok(Self {
            arrangement: Arc::new(Arrangement {
                stops: vec![0; machines.len()],
                poses: runner.world().poses(),
            }),
            reach: BEYOND_A_JUMP.saturating_add((leap / grid.width) as u32),
            world: runner.world().clone(),
            has_one_way: stage
                .platforms
                .iter()
                .chain([&stage.level])
                .any(|piece| !piece.one_way.is_empty()),
            frozen_platforms: scenario
                .platforms
                .iter()
                .enumerate()
                .filter(is_frozen)
                .count(),
            patience: scene
                .tick_at((FLIGHT_MARGIN * fall).into())
                .min(100 * SLOWEST as u32),
            bottom: low - body.height(),
            depth: (high - low + body.height()).min(surefoot::MAX_COORDINATE),
            scene,
            body,
            grid,
            speed,
            jump,
            markers,
            machines,
            bounds,
        })
    }

    /// A map of all that the body can reach, with drops of any depth.
    pub fn bake(&self) -> Result<Map<V>, surefoot::Error> {
        let bake = self.scene.bake(self.body.config(), true);
        bake.leaps(self.speed, self.jump, self.depth)
            .reachable_from([self.body.position()])
            .bake(&self.world)
    }

    /// Seen from above, how far a point is outside the level's bounds; in other views, 0.
    pub fn beyond_bounds(&self, point: Vec3) -> f32 {
        match self.scene.is_top_down() {
            true => point.max(self.bounds.0).min(self.bounds.1).distance(point),
            false => 0.0,
        }
    }

    /// Whether a body here has left the level.
    pub fn is_out(&self, position: Vec3) -> bool {
        if self.scene.is_top_down() {
            self.beyond_bounds(position) > 0.0
        } else {
            position.dot(self.grid.up) < self.bottom
        }
    }

    /// Whether a point lies where the scenario says that drops are meant.
    pub fn is_intended(&self, point: Vec3) -> bool {
        let mut boxes = self.scene.intended_drops.iter();
        boxes.any(|block| block.contains(point))
    }

    /// The seconds from taking off to the top of a jump.
    pub fn rise_time(&self) -> f32 {
        if self.jump > 0.0 {
            self.jump / self.scene.gravity
        } else {
            0.0
        }
    }
}

fn speeds(
    scene: &Scenario,
    options: Options,
    cell: f32,
    jump_height: f32,
) -> Result<(f32, f32), Error> {
    let (actor, most) = (&scene.characters[0], limits::SPEED as f32);
    let size = match scene.is_top_down() {
        true => actor.radius / USUAL.2,
        false => actor.height / USUAL.1,
    };
    let within =
        |name: &str, value: f32, least: f32, most: f32| match (least..=most).contains(&value) {
            true => Ok(value),
            false => Err(Error::new(format_args!(
                "the {name} must be from {least} to {most} for this body, but is {value}"
            ))),
        };
    let longest = SLOWEST * scene.dt();
    let speed = within(
        "speed",
        options.speed.unwrap_or(USUAL.0 * size),
        cell / longest,
        most,
    )?;
    let jump = options
        .jump
        .unwrap_or((2.0 * scene.gravity * jump_height).sqrt());
    let highest = if scene.is_top_down() {
        most
    } else {
        most.min(scene.gravity * longest / 2.0)
    };
    let jump = within("jump", jump, 0.0, highest)?;
    Ok((speed, if scene.is_top_down() { 0.0 } else { jump }))
}

/// The first character alone and without moves, with platforms and markers where they are at tick 0.
fn held_still<V: Space>(runner: &Runner<V>) -> Scenario {
    let mut scene = runner.scenario().clone();
    scene.characters.truncate(1);
    let actor = &mut scene.characters[0];
    (actor.moves, actor.motor, actor.follow_wall) = (Vec::new(), None, None);
    actor.go = None;
    for platform in scene
        .platforms
        .iter_mut()
        .filter(|platform| platform.moves())
    {
        platform.keys = vec![platform.place_at(0.0)];
    }
    for platform in &mut scene.platforms {
        platform.surface_velocity = Vec3::ZERO;
    }
    for (marker, position) in scene.markers.iter_mut().zip(runner.markers()) {
        *marker = Marker {
            name: std::mem::take(&mut marker.name),
            keys: vec![Waypoint {
                at: 0.0,
                position: position.to_vec3(),
            }],
            ..Marker::default()
        };
    }
    scene.expectations.clear();
    (scene.rate, scene.seconds) = (scene.rate.clamp(RATES.0, RATES.1), 0.0);
    scene
}
