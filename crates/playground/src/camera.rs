//! A camera that follows the hero, stays out of walls and glides over stairs.

use kiss3d::egui::Vec2 as Size;
use surefoot::blend::smooth_toward;
use surefoot::{Capsule, Filter, Vec2, Vec3};
use surefoot_scene::{Runner, Scenario, Space};

use crate::lens::Lens;
use crate::view::HERO;

/// The rates, a second, at which it makes up for a step, backs out of a tight spot, and scrolls in 2D.
const STAIR_RATE: f32 = 8.0;
const BOOM_RATE: f32 = 4.0;
const SCROLL_RATE: f32 = 6.0;
/// The room that it keeps from walls, and its near plane, which must fit in that: in radii of the hero.
const CLEARANCE: f32 = 0.5;
const NEAR: f32 = 0.2;
/// What it looks at from close by and from far off, as shares of the hero's height.
const CHEST: f32 = 0.75;
const KNEES: f32 = 0.3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Rig {
    /// Looks at one place.
    Fixed,
    /// Keeps the hero in view from far off.
    Tracking,
    /// The third person: close behind the hero, and never in or behind a wall.
    Chase,
}

#[derive(Clone, Copy)]
pub struct Camera {
    rig: Rig,
    /// Degrees right of forward, and below the level.
    heading: f32,
    pitch: f32,
    /// From the focus; in 2D, the height of what is shown.
    distance: f32,
    /// At the last tick and at this one.
    focus: [Vec3; 2],
    /// The height of the steps that it has not made up for yet.
    lag: f32,
    /// The share of the distance that walls leave it.
    boom: f32,
}

impl Camera {
    pub fn new(rig: Rig, distance: f32) -> Self {
        Self {
            rig,
            heading: 0.0,
            pitch: 18.0,
            distance,
            focus: [Vec3::ZERO; 2],
            lag: 0.0,
            boom: 1.0,
        }
    }

    pub fn fixed(focus: impl Into<Vec3>, distance: f32) -> Self {
        Self {
            focus: [focus.into(); 2],
            ..Self::new(Rig::Fixed, distance)
        }
    }

    pub fn facing(self, heading: f32, pitch: f32) -> Self {
        Self {
            heading,
            pitch,
            ..self
        }
    }

    /// Turned to where the hero sees the farthest wall, with room behind.
    pub fn facing_the_open(self, runner: &Runner) -> Self {
        let (axes, chest) = (runner.scenario().axes3(), self.focus[1]);
        let score = |heading: f32| {
            let ahead =
                runner
                    .world()
                    .cast_ray(chest, axes.facing(heading), f32::INFINITY, Filter::ALL);
            ahead.map_or(self.distance, |hit| hit.distance)
                * room(runner, chest, -axes.facing(heading), self.distance)
        };
        let headings = (0..16).rev().map(|turn: u8| 22.5 * f32::from(turn));
        let best = headings.max_by(|&a, &b| score(a).total_cmp(&score(b)));
        self.facing(best.unwrap_or_default(), self.pitch)
    }

    pub fn orbit(&mut self, right: f32, down: f32) {
        self.heading += right;
        self.pitch = (self.pitch + down).clamp(-60.0, 85.0);
    }

    pub fn zoom(&mut self, factor: f32, metre: f32) {
        self.distance = (self.distance * factor).clamp(metre, 5000.0 * metre);
    }

    /// The level direction that the keys mean: y is away from the camera, or up the screen.
    pub fn walk(&self, scenario: &Scenario, stick: Vec2) -> Vec3 {
        let (right, ahead) = match scenario.dimensions {
            2 if scenario.is_top_down() => (scenario.forward(), scenario.up_direction()),
            2 => (scenario.forward(), Vec3::ZERO),
            _ => {
                let axes = scenario.axes3();
                (axes.facing(self.heading + 90.0), axes.facing(self.heading))
            }
        };
        (right * stick.x + ahead * stick.y).normalize_or_zero()
    }

    /// Goes straight to the hero.
    pub fn snap<V: Space>(&mut self, runner: &Runner<V>) {
        if self.rig != Rig::Fixed {
            (self.lag, self.focus) = (0.0, [self.target(runner, 0.0); 2]);
        }
    }

    /// Follows the hero through one tick.
    pub fn follow<V: Space>(&mut self, runner: &Runner<V>) {
        let (hero, dt) = (&runner.characters()[HERO], runner.scenario().dt());
        let climbed = runner
            .reports()
            .get(HERO)
            .map_or(0.0, |report| report.climbed);
        let most = hero.height() / 2.0;
        self.lag = smooth_toward((self.lag + climbed).clamp(-most, most), 0.0, STAIR_RATE, dt);
        let (last, wanted) = (self.focus[1], self.target(runner, self.lag));
        self.focus = match self.rig {
            Rig::Fixed => self.focus,
            Rig::Tracking => [last, last.smooth_toward(wanted, SCROLL_RATE, dt)],
            Rig::Chase => [last, wanted],
        };
    }

    /// The view a share `between` of the way from the last tick to this one, `dt` seconds after the last view.
    pub fn lens<V: Space>(
        &mut self,
        runner: &Runner<V>,
        between: f32,
        dt: f32,
        screen: Size,
    ) -> Lens {
        let (scenario, focus) = (
            runner.scenario(),
            self.focus[0].lerp(self.focus[1], between),
        );
        if V::DIMENSIONS == 2 {
            let (right, up, forward) = (scenario.forward(), scenario.up_direction(), Vec3::ZERO);
            // A window narrower than 16 by 9 shows as much across.
            let zoom = screen.y.min(screen.x * 9.0 / 16.0) / self.distance;
            return Lens {
                eye: focus,
                right,
                up,
                forward,
                zoom,
                near: 0.0,
                screen,
            };
        }
        let (axes, (sin, cos)) = (scenario.axes3(), self.pitch.to_radians().sin_cos());
        let ahead = axes.facing(self.heading);
        let (forward, up) = (ahead * cos - axes.up() * sin, axes.up() * cos + ahead * sin);
        let (radius, mut field) = (runner.characters()[HERO].radius(), 30_f32);
        let mut near = self.distance / 50.0;
        if self.rig == Rig::Chase {
            let free = room(runner, focus, -forward, self.distance) / self.distance;
            self.boom = smooth_toward(self.boom, free, BOOM_RATE, dt).min(free);
            (field, near) = (52.0, NEAR * radius);
        }
        Lens {
            eye: focus - forward * (self.distance * self.boom),
            right: axes.right_of(ahead),
            up,
            forward,
            zoom: screen.y / 2.0 / (field / 2.0).to_radians().tan(),
            near,
            screen,
        }
    }

    /// The point to look at, `lag` lower than usual as far as floors and ceilings allow.
    fn target<V: Space>(&self, runner: &Runner<V>, lag: f32) -> Vec3 {
        let (hero, up) = (&runner.characters()[HERO], runner.scenario().up_direction());
        if runner.scenario().is_top_down() {
            return hero.position().to_vec3();
        }
        let middle = hero.position().to_vec3() + up * (hero.height() / 2.0);
        let share = if self.rig == Rig::Chase || V::DIMENSIONS == 2 {
            CHEST
        } else {
            KNEES
        };
        let rise = (share - 0.5) * hero.height() - lag;
        let way = up * rise.signum();
        middle + way * room(runner, middle, way, rise.abs())
    }
}

/// How far the camera can go from a point, up to `most`.
fn room<V: Space>(runner: &Runner<V>, from: Vec3, direction: Vec3, most: f32) -> f32 {
    let ball = Capsule::ball(
        V::from_vec3(from),
        CLEARANCE * runner.characters()[HERO].radius(),
    );
    let hit = runner
        .world()
        .cast_capsule(ball, V::from_vec3(direction), most, Filter::ALL);
    hit.map_or(most, |hit| hit.distance)
}
