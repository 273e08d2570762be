//! Turns the fuzzer's bytes into arguments: mostly ordinary ones, so that the odd ones reach far.

use std::fmt::Debug;

use surefoot::{Axes, Axes2, Capsule, Fov, MAX_COORDINATE, MotorConfig, Quat, Vec3, Vector};

use crate::hash::Hasher;
use crate::{accepted, sound};

const ODD_NUMBERS: [f32; 16] = [
    f32::NAN,
    f32::INFINITY,
    f32::MAX,
    f32::MIN_POSITIVE,
    MAX_COORDINATE,
    0.0,
    1e-45,
    1e-20,
    1e-7,
    1e-4,
    45.0,
    180.0,
    1e3,
    1e6,
    9e7,
    1e20,
];

/// The bytes that are left. Past their end, all are zero.
pub struct Input<'a>(pub &'a [u8]);

impl Input<'_> {
    pub fn byte(&mut self) -> u8 {
        self.0.split_off_first().copied().unwrap_or(0)
    }

    pub fn flag(&mut self) -> bool {
        self.byte() % 2 == 1
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        *self.choose(choices)
    }

    pub fn choose<'a, T>(&mut self, choices: &'a [T]) -> &'a T {
        &choices[usize::from(self.byte()) % choices.len()]
    }

    pub fn word(&mut self) -> u32 {
        match self.byte() {
            byte @ ..240 => u32::from(byte % 16),
            _ => u32::from_le_bytes([(); 4].map(|()| self.byte())),
        }
    }

    pub fn id(&mut self) -> u64 {
        self.pick(&[0, 1, 2, 3, u64::MAX])
    }

    pub fn number(&mut self) -> f32 {
        match self.byte() {
            byte @ ..128 => f32::from(byte) / 20.0,
            byte @ ..208 => f32::from(byte - 127) / -20.0,
            byte @ ..224 => ODD_NUMBERS[usize::from(byte % 16)],
            byte @ ..240 => -ODD_NUMBERS[usize::from(byte % 16)],
            _ => f32::from_le_bytes([(); 4].map(|()| self.byte())),
        }
    }

    pub fn dt(&mut self) -> f32 {
        match self.byte() {
            ..192 => 1.0 / 60.0,
            _ => self.number(),
        }
    }

    pub fn vector<V: Vector>(&mut self) -> V {
        let (x, y) = (self.number(), self.number());
        let z = if V::DIMENSIONS == 3 {
            self.number()
        } else {
            0.0
        };
        V::from_vec3(Vec3::new(x, y, z))
    }

    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.byte() % 13).map(|_| item(self)).collect()
    }

    pub fn quat(&mut self) -> Quat {
        Quat::new(self.number(), self.number(), self.number(), self.number())
    }

    pub fn capsule<V: Vector>(&mut self) -> Capsule<V> {
        let (a, b, radius) = (self.vector::<V>(), self.vector::<V>(), self.number());
        match self.byte() % 3 {
            0 => Capsule::new(a, b, radius),
            1 => Capsule::ball(a, radius),
            _ => Capsule::standing(a, b, self.number(), radius),
        }
    }

    pub fn axes(&mut self) -> Axes {
        let axes = self.pick(&[Axes::Y_UP, Axes::UNITY, Axes::UNREAL]);
        let made = match self.byte() % 4 {
            0 | 1 => Ok(axes),
            2 => axes.with_up(self.vector::<Vec3>()),
            _ => Axes::new(self.vector::<Vec3>(), self.vector::<Vec3>(), axes.right()),
        };
        sound(accepted(made).unwrap_or(axes))
    }

    pub fn axes2(&mut self) -> Axes2 {
        let axes = self.pick(&[Axes2::Y_UP, Axes2::SCREEN]);
        let turned = self
            .flag()
            .then(|| axes.with_up(self.vector::<surefoot::Vec2>()));
        sound(turned.and_then(accepted).unwrap_or(axes))
    }

    pub fn fov(&mut self) -> Fov {
        let made = match self.flag() {
            true => Fov::round(self.number() * 50.0),
            false => Fov::new(self.number() * 50.0, self.number() * 25.0),
        };
        sound(accepted(made).unwrap_or(Fov::ALL_ROUND))
    }

    /// These settings, with one changed.
    pub fn motor(&mut self, config: MotorConfig) -> MotorConfig {
        let setters: [fn(MotorConfig, f32) -> MotorConfig; 15] = [
            MotorConfig::speed,
            MotorConfig::acceleration,
            MotorConfig::braking,
            MotorConfig::air_control,
            MotorConfig::jump_height,
            MotorConfig::short_jump_height,
            MotorConfig::grace_time,
            MotorConfig::buffer_time,
            MotorConfig::turn_speed,
            MotorConfig::mantle_height,
            MotorConfig::mantle_speed,
            MotorConfig::climb_speed,
            MotorConfig::swim_speed,
            |config, friction| config.friction(0, friction),
            |_, per_metre| MotorConfig::in_units(per_metre),
        ];
        match self.byte() % 8 {
            0 => config.bounce(self.word() % 3, self.number()),
            1 => config
                .ladder_tag(self.word() % 3)
                .water_tag(self.word() % 3),
            2 => config.wall_jump(self.number(), self.number()),
            3 => config.dash(self.number(), self.number(), self.number()),
            _ => self.pick(&setters)(config, self.number()),
        }
    }

    /// A state's bytes must read back. Then they are [tampered](Self::tamper) with.
    #[track_caller]
    pub fn forge<T: Debug>(
        &mut self,
        bytes: Vec<u8>,
        read: fn(&[u8]) -> Result<T, surefoot::Error>,
    ) -> Option<T> {
        sound(read(&bytes).expect("a saved state reads back"));
        sound(accepted(read(&self.tamper(bytes))))
    }

    /// Changes a few of the saved bytes, under a checksum that is right again.
    pub fn tamper(&mut self, mut bytes: Vec<u8>) -> Vec<u8> {
        bytes.truncate(bytes.len() - size_of_val(&checksum(&[])));
        for _ in 0..self.byte() % 4 {
            let at = usize::from(u16::from_le_bytes([self.byte(), self.byte()])) % bytes.len();
            let patch = match self.byte() % 6 {
                0 => vec![self.byte()],
                1 => vec![bytes[at].wrapping_add_signed(self.pick(&[-1, 1]))],
                2 => self.word().to_le_bytes().into(),
                3 | 4 => self.number().to_le_bytes().into(),
                _ => f64::from(self.number()).to_le_bytes().into(),
            };
            bytes.splice(at..bytes.len().min(at + patch.len()), patch);
        }
        bytes.extend(checksum(&bytes));
        bytes
    }
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let hasher = bytes
        .iter()
        .fold(Hasher::new(), |hasher, &byte| hasher.word(byte.into()));
    hasher.finish().to_le_bytes()
}
