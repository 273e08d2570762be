//! Runs the scenes of `bindings/README.md` through the Rust API, and prints their hashes.

mod crowd;

use surefoot::blend::DirectionalBlend;
use surefoot::rail::{Ends, Rail};
use surefoot::steer::{Side, WallFollower, WallState};
use surefoot::{
    Axes, Axes2, Character, CharacterState, Config, Error, Eye, Mesh, Motor, MotorInput,
    MotorState, Part, Pose, Sight, Vec2, Vec3, Vector, World,
};

const DT: f32 = 1.0 / 64.0;
/// From the side: a wall, a floor, a ramp, a landing, a step and a wall.
#[rustfmt::skip]
const PROFILE: [[f32; 2]; 8] = [
    [-8.0, 5.0], [-8.0, 0.0], [2.0, 0.0], [6.0, 1.0], [8.0, 1.0], [8.0, 1.25], [12.0, 1.25], [12.0, 5.0],
];

fn main() -> Result<(), Error> {
    let vertices = PROFILE.map(|[x, y]| [[x, y, -4.0], [x, y, 4.0]]).concat();
    let triangles: Vec<_> = (0..14).map(|i| [i, i + 1, i + 2]).collect();
    let mut world = World::new();
    world.add(Part::new(Mesh::from_triangles(&vertices, &triangles)?).key(1))?;
    let side = Part::new(Mesh::cuboid([20.0, 8.0, 1.0])?);
    world.add(side.clone().at([2.0, 2.0, -4.5]).key(3))?;
    world.add(side.at([2.0, 2.0, 4.5]).key(4))?;
    let direction = |velocity: Vec3, facing| Axes::Y_UP.direction(velocity, facing);
    let hash = run(world, Mesh::cuboid([2.0, 0.25, 2.0])?, direction)?;
    println!("3d {hash:016x}");

    let mut world = World::new();
    world.add(Part::new(Mesh::polyline(&PROFILE)?).key(1))?;
    let direction = |velocity: Vec2, facing| Axes2::Y_UP.direction(velocity, facing);
    let hash = run(world, Mesh::rectangle([2.0, 0.25])?, direction)?;
    println!("2d {hash:016x}");

    println!("crowd-3d {:016x}", crowd::in_3d()?);
    println!("crowd-2d {:016x}", crowd::in_2d()?);
    Ok(())
}

fn run<V: Vector>(
    mut world: World<V>,
    slab: Mesh<V>,
    direction_of: impl Fn(V, V) -> Option<f32>,
) -> Result<u64, Error> {
    let v = |x, y, z| V::from_vec3(Vec3::new(x, y, z));
    let platform = world.add(Part::new(slab).at(v(-6.0, 0.5, 0.0)).moving().key(2))?;
    let mut hero = Character::new(Config::default(), v(-6.0, 1.0, 0.0))?;
    let mut motor = Motor::default();
    let mut patrol = Character::new(Config::default(), v(4.0, 1.0, 2.0))?;
    let mut wall = WallState::new(v(1.0, 0.0, 0.5), Side::Nearer);
    let (sight, eye) = (
        Sight::default(),
        Eye::new(v(-7.0, 1.5, 3.0), v(1.0, 0.0, 0.0)),
    );
    let clips = [
        (0.0, 0.0),
        (0.0, 6.0),
        (90.0, 6.0),
        (180.0, 6.0),
        (-90.0, 6.0),
    ];
    let blend = DirectionalBlend::new(clips)?;
    let points = [v(-8.0, 2.0, 0.0), v(0.0, 3.0, 2.0), v(12.0, 2.0, -2.0)];
    let rail = Rail::<V>::smooth(points, Ends::Open)?;

    let (mut fold, mut saved) = (Fold::START, [Vec::new(), Vec::new()]);
    for tick in 0..512_u16 {
        if tick == 104 {
            saved = [hero.state().to_bytes(), motor.state().to_bytes()];
            saved.concat().iter().for_each(|&b| fold.word(b.into()));
        } else if tick == 160 {
            hero.restore(CharacterState::from_bytes(&saved[0])?);
            motor.restore(MotorState::from_bytes(&saved[1])?);
        }
        let x = -6.0 + f32::from(tick) / 256.0;
        world.move_part(platform, Pose::at(v(x, 0.5, 0.0)))?;
        let stick = match tick {
            ..32 => v(0.0, 0.0, 0.0),
            32..384 => v(1.0, 0.0, 0.25),
            _ => v(-0.5, 0.0, -0.5),
        };
        let input = MotorInput::new(stick).jump((96..112).contains(&tick));
        let report = motor.step(&mut hero, &world, input, DT);
        let wish = WallFollower::new(3.0).wish(&mut wall, &world, &mut patrol, DT);
        patrol.step(&world, wish, DT);

        fold.long(hero.state().hash());
        fold.long(motor.state().hash());
        fold.long(patrol.state().hash());
        fold.vector(hero.position());
        fold.vector(report.velocity);
        fold.word(report.ground.is_grounded().into());
        let direction = direction_of(report.velocity, motor.facing());
        fold.float(direction.unwrap_or(1000.0));
        let weights = blend.weights(direction, 4.0);
        (0..5).for_each(|clip| fold.float(weights.get(clip)));
        let look = sight.look::<V, V>(&world, eye, &[hero.position(), patrol.position()]);
        fold.float(look.strength());
        fold.float(rail.nearest(hero.position()).along);
    }
    fold.long(world.hash());
    Ok(fold.0)
}

/// FNV-1a of 64 bits, over 32-bit words.
struct Fold(u64);

impl Fold {
    const START: Self = Self(0xcbf2_9ce4_8422_2325);

    fn word(&mut self, word: u32) {
        self.0 = (self.0 ^ u64::from(word)).wrapping_mul(0x100_0000_01b3);
    }

    fn long(&mut self, long: u64) {
        self.word(long as u32);
        self.word((long >> 32) as u32);
    }

    fn float(&mut self, float: f32) {
        self.word(float.to_bits());
    }

    fn vector<V: Vector>(&mut self, vector: V) {
        let Vec3 { x, y, z } = vector.to_vec3();
        for &float in &[x, y, z][..V::DIMENSIONS] {
            self.float(float);
        }
    }
}
