//! Climbing: on a solid face by pushing into it, and in a trigger by the stick's part along up.

use super::moves::{MEANT, Scene, Stroke};
use super::state::Drive;
use super::{MotorMode, drive};
use crate::character::surroundings::Surroundings;
use crate::math::Vec3;
use crate::math::scalar::{clamp, max, min};
use crate::{Hit, PartId};

/// It takes hold of a face across a gap of this many radii, and keeps hold across the second.
const TAKES: f32 = 0.1;
const KEEPS: f32 = 0.5;
/// A face is looked for this many radii from the axis, which finds one that is slanted or met at an angle.
const SIGHT: f32 = 3.0;
/// A face that overhangs by more than this sine cannot be climbed.
const OVERHANG: f32 = 0.2;
/// The feet go this many skins over the top of a trigger, and so clear a floor that is flush with it.
const OVER: f32 = 2.0;
/// A jump off a face goes away from it at this share of the full speed.
const PUSH_OFF: f32 = 0.5;

impl Drive {
    /// `stood` says that it was on the ground a step ago.
    pub(super) fn climb(&mut self, scene: &Scene, stood: bool) -> Option<Stroke> {
        let was_climbing = self.moves.mode == MotorMode::Climbing;
        let stroke = scene.config.ladder_tag.and_then(|tag| {
            let ladder = Ladder { scene, tag };
            if was_climbing {
                let away = self.moves.way * (-PUSH_OFF * scene.config.speed);
                if self.leaps(scene, away) {
                    return None;
                }
                return self.climb_on(&ladder, self.moves.way, 0.0);
            }
            let stride = self.velocity.length() * scene.dt;
            let walked_off = stood && !scene.rider.grounded && scene.rider.rise <= 0.0;
            let way = self.can_grip().then(|| ladder.meet(walked_off, stride))??;
            self.climb_on(&ladder, way, stride)
        });
        if was_climbing && stroke.is_none() {
            self.drop_off();
        }
        stroke
    }

    /// `way` leads to a face, which may be `further` than usual, or is zero in a trigger.
    fn climb_on(&mut self, ladder: &Ladder, way: Vec3, further: f32) -> Option<Stroke> {
        let Scene {
            config,
            around,
            input,
            dt,
            ..
        } = ladder.scene;
        let (mut way, length) = (way, config.climb_speed * dt);
        let (moved, held) = if way == Vec3::ZERO {
            ladder.in_trigger(length)?
        } else {
            let face = ladder.hold(around, way, further)?;
            way = (-face.normal).slide(around.up).normalize_or(way);
            let rises = clamp(input.stick.dot(way + around.up), -1.0, 1.0);
            let waist = around.height / 2.0;
            if rises > MEANT && ladder.face(around, way, waist, further).is_none() {
                let over = self.begin_mantle(ladder.scene, way, -around.step, waist + around.step);
                if over.is_some() {
                    return over;
                }
            }
            (ladder.on_face(&face, way, rises * length)?, face.part)
        };
        let ahead = if way == Vec3::ZERO { input.stick } else { way };
        self.face(ladder.scene.rider, ahead, config.turn_speed, *dt);
        (self.moves.mode, self.moves.way) = (MotorMode::Climbing, way);
        self.velocity = drive::tamed(moved / *dt);
        Some(Stroke {
            velocity: self.velocity,
            held: Some(held),
        })
    }
}

struct Ladder<'a> {
    scene: &'a Scene<'a>,
    tag: u32,
}

impl Ladder<'_> {
    /// The way to a ladder that it means to get on, after a `stride` in the last step.
    fn meet(&self, walked_off: bool, stride: f32) -> Option<Vec3> {
        let Scene {
            around,
            rider,
            input,
            ..
        } = self.scene;
        let rises = input.stick.dot(around.up);
        let is_taken = if rises > MEANT {
            self.trigger().is_some_and(|(_, top)| top > around.step)
        } else if rises < -MEANT && rider.grounded {
            rider.on_one_way && self.goes_on_below(0.0)
        } else {
            rises < -MEANT && self.trigger().is_some()
        };
        if is_taken {
            return Some(Vec3::ZERO);
        }
        let stick = rider.level(input.stick).try_normalize()?;
        let square_to = |look: Vec3, height: f32, further: f32| {
            let wall = around.ray(around.axis(height), look, SIGHT * around.radius + further)?;
            let way = (-wall.normal).slide(around.up).try_normalize()?;
            let face = self.face(around, way, height, further)?;
            (around.gap(face.point, face.normal) <= TAKES * around.radius + further).then_some(way)
        };
        let ahead = square_to(stick, around.radius, 0.0).filter(|&way| self.scene.pushes(way));
        ahead.or_else(|| walked_off.then(|| square_to(-stick, -around.step, stride))?)
    }

    /// The ladder's face in front of the axis at this height, if it is near enough to keep hold of.
    fn face(&self, around: &Surroundings, way: Vec3, height: f32, further: f32) -> Option<Hit> {
        let hit = around.ray(around.axis(height), way, SIGHT * around.radius + further)?;
        let is_upright = (-OVERHANG..around.gentle).contains(&hit.normal.dot(around.up));
        let is_near = around.gap(hit.point, hit.normal) <= KEEPS * around.radius + further;
        (hit.tag == self.tag && is_upright && is_near).then_some(hit)
    }

    /// The same by its knees or, just after it has stepped off the top, under its feet.
    fn hold(&self, around: &Surroundings, way: Vec3, further: f32) -> Option<Hit> {
        let at = |height| self.face(around, way, height, further);
        at(around.radius).or_else(|| at(-around.step))
    }

    /// The move along a face, which stops at its top and its sides. `None` once it is down.
    fn on_face(&self, face: &Hit, way: Vec3, length: f32) -> Option<Vec3> {
        let Scene {
            config,
            around,
            input,
            dt,
            ..
        } = self.scene;
        if length < 0.0 && self.floor_within(-length).is_some() {
            return None;
        }
        let gap = around.gap(face.point, face.normal);
        let mut moved = face.normal * -if gap > around.skin { gap } else { 0.0 };
        let along = around.up.slide(face.normal).normalize_or_zero() * length;
        let next = around.shifted(moved + along);
        if length < 0.0 || self.face(&next, way, around.radius, 0.0).is_some() {
            moved += along;
        }
        let aside = input.stick.slide(around.up).slide(way) * (config.climb_speed * dt);
        if self
            .hold(&around.shifted(moved + aside), way, 0.0)
            .is_some()
        {
            moved += aside;
        }
        Some(moved)
    }

    /// The trigger around its waist or just under its feet, and the height of its top.
    fn trigger(&self) -> Option<(PartId, f32)> {
        let around = &self.scene.around;
        let heights = [around.height / 2.0, -2.0 * OVER * around.skin];
        let (part, top) = heights
            .into_iter()
            .find_map(|height| around.volume(self.tag, height))?;
        Some((part.id, top))
    }

    /// Whether a trigger reaches under a floor that is this far below the feet.
    fn goes_on_below(&self, depth: f32) -> bool {
        let around = &self.scene.around;
        let height = -depth - 2.0 * OVER * around.skin;
        around.volume(self.tag, height).is_some()
    }

    /// The move in a trigger, which stops at its top. `None` once it is out, or on the floor at either end.
    fn in_trigger(&self, length: f32) -> Option<(Vec3, PartId)> {
        let Scene { around, input, .. } = self.scene;
        let (part, top) = self.trigger()?;
        let (rise, room) = (
            input.stick.dot(around.up) * length,
            top + OVER * around.skin,
        );
        let has_arrived = if rise < 0.0 {
            self.floor_within(-rise).is_some_and(|floor| {
                let is_one_way = around
                    .world
                    .get(floor.part)
                    .is_some_and(|part| part.one_way);
                !(is_one_way && self.goes_on_below((around.feet - floor.point).dot(around.up)))
            })
        } else {
            rise > 0.0 && room < around.skin / 2.0 && self.floor_within(around.step).is_some()
        };
        let moved = input.stick.slide(around.up) * length + around.up * min(rise, max(room, 0.0));
        (!has_arrived).then_some((moved, part))
    }

    /// The ground that it would touch if it came down by this much.
    fn floor_within(&self, fall: f32) -> Option<Hit> {
        let around = &self.scene.around;
        let reach = fall + around.step + around.radius * around.gradient;
        let floor = around.ray(around.axis(around.skin), -around.up, reach)?;
        let is_near = around.gap(floor.point, floor.normal) <= fall + around.skin;
        (is_near && floor.normal.dot(around.up) >= around.gentle).then_some(floor)
    }
}
