//! A lagging game server in Unity's axes, for `bindings/csharp/tests/Prediction.cs`.
//!
//! It prints its world's hash. Then for each line `HEADING JUMP` that it reads, it prints an empty
//! line, or `TICK CHARACTER MOTOR`: the states, in hex, after an input of several ticks ago.
//! With a tick as its argument, it shoves the player then, which no client can foresee.

use std::collections::VecDeque;
use std::error::Error;

use surefoot::{Axes, Character, Config, Mesh, Motor, MotorInput, Part, Pose, World};

const DT: f32 = 1.0 / 60.0;
/// It wakes at every `BURST`th input, and leaves the latest `LAG` waiting.
const BURST: usize = 4;
const LAG: usize = 6;

fn main() -> Result<(), Box<dyn Error>> {
    let shove = std::env::args().nth(1);
    let shove: Option<u16> = shove.map(|tick| tick.parse()).transpose()?;
    let block = |size: [f32; 3], key| Mesh::cuboid(size).map(|mesh| Part::new(mesh).key(key));
    let mut world = World::new();
    world.add(block([200.0, 1.0, 200.0], 1)?.at([0.0, -0.5, 0.0]))?;
    world.add(block([200.0, 8.0, 1.0], 2)?.at([0.0, 4.0, 9.0]))?;
    let ramp = Pose::new([0.0, 0.0, 6.0], [-0.125, 0.0, 0.0, 1.0]);
    world.add(block([200.0, 0.5, 6.0], 3)?.pose(ramp))?;
    let turntable = world.add(block([6.0, 0.5, 6.0], 4)?.moving())?;
    println!("{:016x}", world.hash());

    let mut hero = Character::new(Config::default(), [0.0, 1.0, 0.0])?;
    let mut motor = Motor::default();
    motor.set_facing(Axes::UNITY.forward())?;
    let (mut waiting, mut tick) = (VecDeque::new(), 0_u16);
    for (received, line) in std::io::stdin().lines().enumerate() {
        let line = line?;
        let (heading, jump) = line.split_once(' ').ok_or("expected HEADING JUMP")?;
        waiting.push_back(MotorInput::new(Axes::UNITY.facing(heading.parse()?)).jump(jump == "1"));
        if received % BURST != 0 || waiting.len() <= LAG {
            println!();
            continue;
        }
        for input in waiting.drain(..waiting.len() - LAG) {
            let share = f32::from(tick) / 1024.0;
            let turned = [0.0, share, 0.0, 1.0];
            world.move_part(turntable, Pose::new([share, 0.0, 0.0], turned))?;
            if shove == Some(tick) {
                motor.knock_back([3.0, 2.0, 0.0], 0.25);
            }
            motor.step(&mut hero, &world, input, DT);
            tick += 1;
        }
        let states = [hero.state().to_bytes(), motor.state().to_bytes()];
        let [hero, motor] = states.map(|bytes| hex(&bytes));
        println!("{} {hero} {motor}", tick - 1);
    }
    Ok(())
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
