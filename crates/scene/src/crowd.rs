//! A seeded crowd that runs and jumps at random in any level, in 3D or 2D.

use surefoot::Vec3;

use crate::modelling::sin_cos;
use crate::random::Random;
use crate::referee::{Build, Point, Surface, Triangle};
use crate::scenario::{Actor, Block, Move};
use crate::{Error, Scenario, Stage, bounds};

/// Metres a second, as often as each is picked. These and all lengths here scale with the body.
const SPEEDS: [f32; 10] = [0.0, 1.5, 1.5, 5.0, 5.0, 5.0, 5.0, 5.0, 8.0, 8.0];
const JUMP_HEIGHT: f32 = 0.9;
const JUMP_CHANCE: f64 = 0.15;
/// The cosine of the steepest ground to start on: 30 degrees.
const GENTLE: f64 = 0.87;
/// Bodies start this far above the ground, where a slope cannot touch them, and this clear of everything.
const DROP: f64 = 0.12;
const ROOM: f64 = 0.03;
/// The places tried for each body before giving up.
const TRIES: usize = 200;

/// Fills a level with characters. The same seed gives the same crowd on every machine.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RandomCrowd {
    /// How many characters to add.
    pub count: usize,
    /// Decides where they start and what they do.
    pub seed: u64,
    /// What each is like, but for its name, position and moves. Speeds and jumps scale with its radius.
    pub body: Actor,
    /// A box that they start in, if not anywhere.
    pub within: Option<Block>,
}

impl RandomCrowd {
    /// A crowd of default bodies.
    pub fn new(count: usize, seed: u64) -> Self {
        let body = Actor::default();
        Self {
            count,
            seed,
            body,
            within: None,
        }
    }

    /// Adds the characters, with moves for the scenario's whole length.
    ///
    /// # Errors
    /// If the level does not load, or has no room for such a body.
    pub fn add_to(&self, scenario: &mut Scenario) -> Result<(), Error> {
        let (stage, mut random) = (Stage::load(scenario)?, Random::new(self.seed));
        for position in self.places(scenario, &stage, &mut random)? {
            let actor = Actor {
                name: format!("c{}", scenario.characters.len()),
                position,
                moves: self.wander(scenario, &mut random),
                ..self.body.clone()
            };
            scenario.characters.push(actor);
        }
        Ok(())
    }

    /// Puts a box around the level, with room for these bodies, so that nobody falls for ever.
    /// Do it after adding them, or they may start on top of it.
    pub fn pen_in(&self, scenario: &mut Scenario) -> Result<(), Error> {
        if let Some((low, high)) = bounds(Stage::load(scenario)?.level.faces()) {
            let depth = if scenario.dimensions == 2 { 0.0 } else { 1.0 };
            let margin =
                Vec3::new(1.0, 1.0, depth) * (2.0 * self.body.height.max(2.0 * self.body.radius));
            let (min, max) = (low - margin, high + margin);
            scenario.level.boxes.push(Block { min, max });
        }
        Ok(())
    }

    fn places(
        &self,
        scenario: &Scenario,
        stage: &Stage,
        random: &mut Random,
    ) -> Result<Vec<Vec3>, Error> {
        let (flat, build) = (
            scenario.dimensions == 2,
            Build::new(scenario, &self.body, self.body.height),
        );
        let mut sorted = scenario.clone();
        sorted.sort_by_time();
        let faces = stage.faces_at_start(&sorted);
        let solid: Vec<_> = faces
            .filter_map(|(face, one_way)| (!one_way).then_some(face))
            .collect();
        let (surface, ground) = (Surface::new(&solid, flat), Ground::new(scenario, stage));
        let sky = Point::from(scenario.up_direction()) * (ground.high - ground.low).length();
        let is_indoors = |point: Point| {
            let crossings = surface.crossings([point, point + sky]);
            // In 3D a roof need not be closed, so only a face seen from behind tells of a solid.
            let left = crossings
                .iter()
                .map(|normal| normal.dot(sky).signum())
                .sum::<f64>();
            if flat {
                crossings.len() % 2 == 1
            } else {
                left > 0.0
            }
        };
        let (mut places, mut misses) = (Vec::new(), 0);
        while places.len() < self.count {
            let no_room =
                || Error::new("the level has no room for the crowd's body").under("level");
            let spot = ground
                .pick(random)
                .filter(|_| misses < 2 * TRIES)
                .ok_or_else(no_room)?;
            let (feet, room) = (spot + build.up * (DROP * build.metre), ROOM * build.metre);
            let fits = self
                .within
                .is_none_or(|block| block.contains(feet.narrow()))
                && surface.clearance(build.at(feet), room, |_| true) >= room;
            // A level that is wound inside out, or is one closed room, is all indoors.
            if fits && (misses >= TRIES || !is_indoors(build.centre(feet))) {
                places.push(feet.narrow());
                misses = 0;
            } else {
                misses += 1;
            }
        }
        Ok(places)
    }

    fn wander(&self, scenario: &Scenario, random: &mut Random) -> Vec<Move> {
        let metre = Build::new(scenario, &self.body, self.body.height).metre as f32;
        let jump = (2.0 * scenario.gravity * JUMP_HEIGHT * metre).sqrt();
        let forward = scenario.forward();
        let sideways = scenario.yaw_axis().cross(forward);
        let (mut moves, mut time) = (Vec::new(), 0.3);
        while time < scenario.seconds {
            let (sin, cos) = sin_cos(random.between(0.0, 360.0));
            let direction = match scenario.dimensions == 2 && !scenario.is_top_down() {
                true => forward * cos.signum(),
                false => forward * cos + sideways * sin,
            };
            let at = scenario.time_of(scenario.tick_at(time));
            let speed = random.pick(&SPEEDS) * metre;
            let next = Move::new(
                at,
                if self.body.follow_wall.is_some() {
                    Vec3::ZERO
                } else {
                    direction * speed
                },
            );
            moves.push(match (random.share() < JUMP_CHANCE, self.body.motor) {
                (true, Some(_)) => Move {
                    hold_jump: true,
                    ..next
                },
                (true, None) => next.jumping(jump),
                (false, _) => next,
            });
            time += 0.5 + 2.0 * random.share();
        }
        // The last may have been rounded to the end of the run, where it would never start.
        moves.retain(|next| scenario.tick_at(next.at) < scenario.ticks());
        moves
    }
}

/// Where a body may be put: on gentle faces, or in a view from above anywhere within the level's bounds.
struct Ground {
    /// Each with the size of it and all before it.
    gentle: Option<Vec<(Triangle, f64)>>,
    low: Point,
    high: Point,
}

impl Ground {
    fn new(scenario: &Scenario, stage: &Stage) -> Self {
        let (low, high) = bounds(stage.level.faces()).unwrap_or_default();
        let up = Point::from(scenario.up_direction());
        let triangles = stage
            .level
            .faces()
            .map(|face| Triangle::new(face, scenario.dimensions == 2));
        let gentle = triangles.filter(|triangle| triangle.normal.dot(up).abs() > GENTLE);
        let gentle = gentle.scan(0.0, |total, triangle| {
            *total += triangle.size;
            Some((triangle, *total))
        });
        Self {
            gentle: (!scenario.is_top_down()).then(|| gentle.collect()),
            low: low.into(),
            high: high.into(),
        }
    }

    fn pick(&self, random: &mut Random) -> Option<Point> {
        let shares @ [s, t, which] = [(); 3].map(|()| random.share());
        let Some(gentle) = &self.gentle else {
            return Some(
                self.low + (self.high - self.low).zip(Point(shares), |size, share| size * share),
            );
        };
        let wanted = which * gentle.last()?.1;
        let [a, b, c] = gentle
            .get(gentle.partition_point(|&(_, total)| total < wanted))?
            .0
            .corners;
        // The root spreads points evenly over a triangle; a segment needs none.
        let out = if b == c { s } else { s.sqrt() };
        Some(a + (b + (c - b) * t - a) * out)
    }
}
