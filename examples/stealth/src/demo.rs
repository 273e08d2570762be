//! A thief who plays by a script: for `--demo`, for the tests, and for the picture in the README.

use surefoot::{MotorInput, Vec3};

use crate::game::{DT, Game, SNEAK, THIEF};

#[derive(Clone, Copy, PartialEq)]
enum Act {
    Sneak,
    Run,
    Jump,
    Dash,
    /// For this many seconds.
    Wait(f32),
}

/// What to do on the way to each x and z, and the camera's heading and pitch meanwhile.
const SCRIPT: [(Act, [f32; 2], [f32; 2]); 19] = [
    (Act::Run, [0.0, 7.2], [-35.0, -18.0]), // across the moat, out of it, and up the ladder
    (Act::Run, [0.0, 6.0], [-10.0, -30.0]),
    (Act::Jump, [0.0, 3.6], [-10.0, -30.0]),
    (Act::Dash, [0.0, -2.8], [10.0, -30.0]),
    (Act::Sneak, [6.8, -3.0], [50.0, -28.0]), // down the stairs
    (Act::Run, [3.0, -6.5], [-50.0, -28.0]),
    (Act::Wait(1.55), [3.0, -6.5], [-60.0, -32.0]), // to be seen, and struck
    (Act::Run, [0.0, -11.0], [-30.0, -28.0]),
    (Act::Run, [0.0, -13.5], [0.0, -12.0]),
    (Act::Run, [0.0, -20.4], [130.0, -25.0]), // over the pad
    (Act::Run, [0.5, -20.0], [160.0, -32.0]),
    (Act::Wait(0.6), [0.5, -20.0], [160.0, -45.0]),
    (Act::Run, [4.6, -20.6], [0.0, -20.0]),
    (Act::Run, [4.2, -22.6], [-12.0, -10.0]),
    (Act::Jump, [6.0, -22.6], [-8.0, -10.0]), // from wall to wall
    (Act::Jump, [3.8, -22.6], [-8.0, -10.0]),
    (Act::Jump, [7.7, -22.6], [-10.0, -20.0]),
    (Act::Run, [7.6, -19.8], [-120.0, -38.0]),
    (Act::Wait(f32::INFINITY), [7.6, -19.8], [-130.0, -40.0]),
];

#[derive(Default)]
pub struct Demo {
    line: usize,
    seconds: f32,
}

impl Demo {
    pub fn input(&mut self, game: &Game) -> MotorInput {
        let ((act, [x, z], _), feet) = (SCRIPT[self.line], game.bodies[THIEF].position());
        let way = Vec3::new(x - feet.x, 0.0, z - feet.z);
        self.seconds += DT;
        let (stick, is_done) = match act {
            Act::Wait(seconds) => (Vec3::ZERO, self.seconds > seconds),
            _ => (way.normalize_or_zero(), way.length() < 0.25),
        };
        let input = MotorInput::new(stick);
        if is_done {
            (self.line, self.seconds) = (self.line + 1, 0.0);
            return input;
        }
        match act {
            Act::Sneak => input.speed(SNEAK),
            _ => input.jump(act == Act::Jump).dash(act == Act::Dash),
        }
    }

    /// The heading and the pitch that the camera should turn to.
    pub fn look(&self) -> [f32; 2] {
        SCRIPT[self.line].2
    }
}
