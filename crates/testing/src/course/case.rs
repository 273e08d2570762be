//! One obstacle: how it is written down, placed and judged.

use surefoot::{Vec2, Vec3};

use super::checks::{Check, Walk};
use super::{Frame, Placement};
use surefoot_scene::Face;
use surefoot_scene::modelling::heading;
use surefoot_scene::referee::{GlitchCounter, Place, Point};
use surefoot_scene::scenario::{Actor, Key, Move, Platform};
use surefoot_scene::{Error, Runner, Scenario, Space};

/// When a case's character sets off, in seconds, having come to rest.
pub(super) const GO: f64 = 0.5;
/// Seconds that a character who starts inside the level has to get out.
const ESCAPE: f64 = 0.3;

/// One character at one obstacle, and what must come of it.
pub struct Case {
    name: String,
    /// As drawn, with all geometry as loose triangles.
    scenario: Scenario,
    pub(super) checks: Vec<Check>,
    pub(super) expects_crush: bool,
    starts_inside: bool,
    /// Whether its checks see the walk from its first platform.
    is_aboard: bool,
    has_side_view: bool,
    has_top_view: bool,
}

impl Case {
    /// Unique in the course.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether the case makes sense in a frame. All do in 3D.
    pub fn fits(&self, frame: Frame) -> bool {
        match frame {
            Frame::Side | Frame::Screen => self.has_side_view,
            Frame::Above => self.has_top_view,
            _ => true,
        }
    }

    /// The case as a scenario that needs no file.
    pub fn scenario(&self, placement: &Placement) -> Scenario {
        placement.place(&self.scenario)
    }

    /// Runs the case, and says what went wrong: its own checks, any glitch, and any crush that it does not expect.
    pub fn faults(&self, placement: &Placement) -> Result<Vec<String>, Error> {
        self.faults_sailing(placement, Vec3::ZERO)
    }

    /// As [`faults`](Self::faults), with the whole scene moving at `velocity` from when the body has landed,
    /// and judged as a passenger sees it. The velocity is in metres a second, as the case is drawn.
    ///
    /// # Errors
    /// Also if it is to move and the body never stands on anything, as in a view from above.
    pub fn faults_sailing(
        &self,
        placement: &Placement,
        velocity: Vec3,
    ) -> Result<Vec<String>, Error> {
        match self.scenario(placement) {
            scenario if scenario.dimensions == 2 => {
                self.judge::<Vec2>(scenario, placement, velocity)
            }
            scenario => self.judge::<Vec3>(scenario, placement, velocity),
        }
    }

    fn judge<V: Space>(
        &self,
        mut scenario: Scenario,
        placement: &Placement,
        velocity: Vec3,
    ) -> Result<Vec<String>, Error> {
        let first = if self.starts_inside {
            scenario.tick_at(ESCAPE)
        } else {
            0
        };
        let is_sailing = velocity != Vec3::ZERO;
        if is_sailing {
            let start = landing::<V>(&scenario, first)?;
            scenario.set_sail(placement.map().vector(velocity.into()).narrow(), start);
        }
        let (mut walk, map) = (Walk::new(scenario.rate), placement.map());
        let (mut runner, mut counter) = (Runner::<V>::new(scenario)?, None);
        loop {
            let (feet, platforms) = (
                Point(runner.characters()[0].position_f64()),
                &runner.scenario().platforms,
            );
            walk.feet.push(map.back(match &platforms[..] {
                [deck, ..] if self.is_aboard => seen_from(deck, &runner, feet) + map.origin,
                [.., level] if is_sailing => seen_from(level, &runner, feet),
                _ => feet,
            }));
            walk.grounded.push(runner.is_grounded(0));
            walk.crushed
                .push(runner.is_crushed(0) && runner.tick() >= first);
            if runner.tick() == first {
                counter = Some(GlitchCounter::new(&runner));
            }
            if runner.is_finished() {
                break;
            }
            runner.step()?;
            counter
                .iter_mut()
                .for_each(|counter| counter.watch(&runner));
        }
        let glitch = counter.and_then(|counter| Some(counter.glitches().first()?.to_string()));
        let crush =
            (!self.expects_crush && walk.crushed.contains(&true)).then(|| "reports a crush".into());
        let own = self.checks.iter().filter_map(|check| check(&walk));
        Ok(glitch.into_iter().chain(crush).chain(own).collect())
    }
}

/// The first time, from tick `first` on, that the body stands on something and stays there for a tick.
fn landing<V: Space>(scenario: &Scenario, first: u32) -> Result<f64, Error> {
    let mut runner = Runner::<V>::new(scenario.clone())?;
    while !runner.is_finished() && !scenario.is_top_down() {
        let (tick, stood) = (runner.tick(), runner.is_grounded(0));
        runner.step()?;
        if tick >= first && stood && runner.is_grounded(0) {
            return Ok(scenario.time_of(tick));
        }
    }
    Err(Error::new("the body stands on nothing that could carry it"))
}

/// A point in a platform's own coordinates, now.
fn seen_from<V: Space>(platform: &Platform, runner: &Runner<V>, point: Point) -> Point {
    let scenario = runner.scenario();
    let key = platform.place_at(scenario.time_of(runner.tick()));
    Place::new(&key, scenario.turning_axes()).local(point)
}

/// How cases are written down.
impl Case {
    /// A default body that starts just above the origin.
    pub(super) fn new(name: impl Into<String>, seconds: f64, level: &[Vec<Face>]) -> Self {
        let mut scenario = Scenario::default();
        scenario.seconds = seconds;
        scenario.level.triangles = level.concat();
        scenario
            .characters
            .push(Actor::new("walker", [0.0, 0.03, 0.0]));
        Self {
            name: name.into(),
            scenario,
            checks: Vec::new(),
            expects_crush: false,
            starts_inside: false,
            is_aboard: false,
            has_side_view: false,
            has_top_view: false,
        }
    }

    pub(super) fn body(mut self, change: impl FnOnce(&mut Actor)) -> Self {
        change(&mut self.scenario.characters[0]);
        self
    }

    pub(super) fn start(self, x: f32, y: f32, z: f32) -> Self {
        self.body(|body| body.position = Vec3::new(x, y, z))
    }

    pub(super) fn inside(self) -> Self {
        Self {
            starts_inside: true,
            ..self
        }
    }

    /// Its checks are as a passenger of its first platform sees them.
    pub(super) fn aboard(self) -> Self {
        Self {
            is_aboard: true,
            ..self
        }
    }

    pub(super) fn gravity(mut self, gravity: f32) -> Self {
        self.scenario.gravity = gravity;
        self
    }

    pub(super) fn then(self, next: Move) -> Self {
        self.body(|body| body.moves.push(next))
    }

    /// Sets off at the usual time, turned by `degrees` from +x toward +z.
    pub(super) fn go(self, speed: f32, degrees: f32) -> Self {
        self.walk(GO, speed, degrees)
    }

    pub(super) fn walk(self, at: f64, speed: f32, degrees: f32) -> Self {
        self.then(Move::new(at, heading(speed, degrees)))
    }

    /// Jumps 0.9 high at each of these times, keeping the last velocity.
    pub(super) fn jump(self, times: impl IntoIterator<Item = f64>) -> Self {
        let last = self.scenario.characters[0]
            .moves
            .last()
            .cloned()
            .unwrap_or_default();
        times.into_iter().fold(self, |case, at| {
            case.then(Move::new(at, last.velocity).jumping(6.0))
        })
    }

    /// Adds a platform with keys of time, position and yaw.
    pub(super) fn platform(mut self, faces: Vec<Face>, keys: &[(f64, [f32; 3], f32)]) -> Self {
        let mut platform = Platform::default();
        platform.mesh.triangles = faces;
        platform
            .keys
            .extend(keys.iter().map(|&(at, position, yaw)| Key {
                yaw,
                ..Key::new(at, position)
            }));
        self.scenario.platforms.push(platform);
        self
    }

    pub(super) fn one_way(mut self, faces: Vec<Face>) -> Self {
        let mut platform = Platform::default();
        platform.one_way = true;
        platform.mesh.triangles = faces;
        self.scenario.platforms.push(platform);
        self
    }

    /// Makes its platforms so far one-way.
    pub(super) fn all_one_way(mut self) -> Self {
        for platform in &mut self.scenario.platforms {
            platform.one_way = true;
        }
        self
    }

    /// It holds in 2D from the side too.
    pub(super) fn side(self) -> Self {
        Self {
            has_side_view: true,
            ..self
        }
    }

    /// It holds in 2D from above too.
    pub(super) fn above(self) -> Self {
        Self {
            has_top_view: true,
            ..self
        }
    }
}
