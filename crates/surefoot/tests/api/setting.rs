//! One level from the side, played in other units, axes and tick rates, and by a box in 2D.

use surefoot::*;

use crate::stage::Sideways;

#[derive(Clone, Copy, Debug)]
pub struct Setting {
    pub unit: f32,
    pub dt: f32,
    turn: Quat,
    origin: Vec3,
    is_box: bool,
}

pub trait Turned: Sideways + Save {
    fn pose(position: Self, turn: Quat) -> Pose<Self>;
}

impl Turned for Vec3 {
    fn pose(position: Self, turn: Quat) -> Pose {
        Pose::new(position, turn)
    }
}

impl Turned for Vec2 {
    fn pose(position: Self, turn: Quat) -> Pose2 {
        Pose::at(position).turned(Vec2::X.signed_angle_to(Vec2::from_vec3(turn * Vec3::X)))
    }
}

pub fn settings<V: Vector>() -> [Setting; 5] {
    let flat = V::DIMENSIONS == 2;
    let axis = if flat {
        Vec3::Z
    } else {
        Vec3::new(1.0, 2.0, 3.0)
    };
    let setting = |unit: f32, rate: f32, degrees, far: f32, is_box: bool| Setting {
        unit,
        dt: 1.0 / rate,
        turn: Quat::from_axis_angle(axis, degrees),
        origin: Vec3::new(far, far / 2.0, 0.0) * unit,
        is_box: is_box && flat,
    };
    [
        setting(1.0, 60.0, 0.0, 0.0, false),
        setting(16.0, 60.0, 180.0, 0.0, true),
        setting(100.0, 144.0, 90.0, 0.0, false),
        setting(1.0, 30.0, 37.0, 500.0, true),
        setting(0.01, 15.0, -120.0, 3.0, false),
    ]
}

impl Setting {
    pub fn way<V: Vector>(&self, x: f32, y: f32) -> V {
        V::from_vec3(self.turn * Vec3::new(x, y, 0.0))
    }

    pub fn place<V: Vector>(&self, x: f32, y: f32) -> V {
        V::from_vec3(self.origin) + self.way::<V>(x, y) * self.unit
    }

    /// In metres, from the side.
    pub fn seen<V: Vector>(&self, place: V) -> Vec3 {
        self.turn.inverse() * (place.to_vec3() - self.origin) / self.unit
    }

    pub fn pose<V: Turned>(&self, x: f32, y: f32) -> Pose<V> {
        V::pose(self.place(x, y), self.turn)
    }

    pub fn part<V: Turned>(&self, part: Part<V>) -> Part<V> {
        part.scale(V::from_vec3(Vec3::splat(self.unit)))
            .pose(self.pose(0.0, 0.0))
    }

    pub fn body<V: Vector>(&self, x: f32, y: f32) -> Character<V> {
        let config = if self.is_box {
            Config::platformer(self.unit)
        } else {
            Config::in_units(self.unit)
        };
        let mut body = Character::new(config, self.place::<V>(x, y)).unwrap();
        body.set_up(self.way::<V>(0.0, 1.0)).unwrap();
        body
    }

    pub fn ticks(&self, seconds: f32) -> u32 {
        (seconds / self.dt).round() as u32
    }
}
