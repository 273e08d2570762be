//! The playground's three rigs, over the library's follow camera.

use kiss3d::egui::Vec2 as Size;
use surefoot::{Filter, FollowCamera, Vec2, Vec3};
use surefoot_scene::{Runner, Scenario, Space};

use crate::lens::Lens;
use crate::view::HERO;

/// The rate, a second, at which it scrolls after the hero from far off.
const SCROLL_RATE: f32 = 6.0;
/// Its near plane, as a share of the room that it keeps from walls.
const NEAR: f32 = 0.4;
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
pub struct Camera<V: Space> {
    rig: Rig,
    /// Degrees right of forward, and below the level.
    heading: f32,
    pitch: f32,
    /// From the focus; in 2D, the height of what is shown.
    distance: f32,
    /// At the last tick and at this one.
    focus: [Vec3; 2],
    /// From the first time that it snaps to the hero.
    follower: Option<FollowCamera<V>>,
}

impl<V: Space> Camera<V> {
    pub fn new(rig: Rig, distance: f32) -> Self {
        Self {
            rig,
            heading: 0.0,
            pitch: 18.0,
            distance,
            focus: [Vec3::ZERO; 2],
            follower: None,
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
    pub fn facing_the_open(self, runner: &Runner<V>) -> Self {
        let (axes, chest) = (runner.scenario().axes3(), V::from_vec3(self.focus[1]));
        let room = |way: Vec3, most: f32| {
            let hit = runner
                .world()
                .cast_ray(chest, V::from_vec3(way), most, Filter::ALL);
            hit.map_or(self.distance, |hit| hit.distance)
        };
        let score = |heading: f32| {
            let ahead = axes.facing(heading);
            room(ahead, f32::INFINITY) * room(-ahead, self.distance)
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
    pub fn snap(&mut self, runner: &Runner<V>) {
        let hero = &runner.characters()[HERO];
        let follower = FollowCamera::new(runner.world(), hero, self.distance);
        self.follower = Some(follower);
        if self.rig != Rig::Fixed {
            self.focus = [self.target(runner); 2];
        }
    }

    /// Follows the hero through one tick.
    pub fn follow(&mut self, runner: &Runner<V>) {
        let (hero, dt) = (&runner.characters()[HERO], runner.scenario().dt());
        if let (Some(follower), Some(report)) = (&mut self.follower, runner.reports().get(HERO)) {
            follower.follow(runner.world(), hero, report, dt);
        }
        let (last, wanted) = (self.focus[1], self.target(runner));
        self.focus = match self.rig {
            Rig::Fixed => self.focus,
            Rig::Tracking => [last, last.smooth_toward(wanted, SCROLL_RATE, dt)],
            Rig::Chase => [last, wanted],
        };
    }

    /// The view a share `between` of the way from the last tick to this one, `dt` seconds after the last view.
    pub fn lens(&mut self, runner: &Runner<V>, between: f32, dt: f32, screen: Size) -> Lens {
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
        let (mut eye, mut field) = (focus - forward * self.distance, 30_f32);
        let mut near = self.distance / 50.0;
        if let (Rig::Chase, Some(follower)) = (self.rig, &mut self.follower) {
            (follower.distance, follower.height) = (self.distance, CHEST);
            let (hero, look) = (&runner.characters()[HERO], V::from_vec3(forward));
            let view = follower.view(runner.world(), hero, look, between, dt);
            (eye, field, near) = (view.eye.to_vec3(), 52.0, NEAR * view.clearance);
        }
        Lens {
            eye,
            right: axes.right_of(ahead),
            up,
            forward,
            zoom: screen.y / 2.0 / (field / 2.0).to_radians().tan(),
            near,
            screen,
        }
    }

    /// The point to look at from far off.
    fn target(&self, runner: &Runner<V>) -> Vec3 {
        let (hero, up) = (&runner.characters()[HERO], runner.scenario().up_direction());
        let feet = self.follower.map_or(hero.position(), |follower| {
            follower.interpolator().smooth_position(1.0)
        });
        let share = if runner.scenario().is_top_down() {
            0.0
        } else if self.rig == Rig::Chase || V::DIMENSIONS == 2 {
            CHEST
        } else {
            KNEES
        };
        feet.to_vec3() + up * (share * hero.height())
    }
}
