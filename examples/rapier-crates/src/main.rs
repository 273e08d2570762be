//! A surefoot character among Rapier's crates: it pushes them, and stands on them.
//!
//! Rapier owns the crates. Each has a twin in surefoot's world, a moving part that takes its pose
//! at every tick. What the character bumps into goes back to Rapier as an impulse.

use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, Vector};
use surefoot::{Character, Config, Error, Mesh, Motor, MotorConfig, MotorInput};
use surefoot::{Part, PartId, Pose, Vec3, World};

const DT: f32 = 1.0 / 60.0;
/// The hardest that the character pushes, in newtons.
const STRENGTH: f32 = 400.0;
const CRATE_SIZE: Vec3 = Vec3::new(1.6, 1.0, 1.6);

struct Yard {
    physics: PhysicsWorld,
    world: World,
    crates: Vec<(PartId, RigidBodyHandle)>,
    hero: Character,
    motor: Motor,
}

fn to_rapier(vector: Vec3) -> Vector {
    vector.to_array().into()
}

impl Yard {
    fn new() -> Result<Self, Error> {
        let (mut physics, mut world) = (PhysicsWorld::new(), World::new());
        physics.integration_parameters.dt = DT;
        let centre = Vec3::new(0.0, -0.5, 0.0);
        let floor = RigidBodyBuilder::fixed().translation(to_rapier(centre));
        physics.insert(floor, ColliderBuilder::cuboid(30.0, 0.5, 30.0));
        world.add(Part::new(Mesh::cuboid([60.0, 1.0, 60.0])?).at(centre))?;
        Ok(Self {
            physics,
            world,
            crates: Vec::new(),
            hero: Character::new(Config::default(), Vec3::ZERO)?,
            motor: Motor::new(MotorConfig::default().speed(2.0))?,
        })
    }

    fn add_crate(&mut self, x: f32, kilograms: f32) -> Result<RigidBodyHandle, Error> {
        let half = CRATE_SIZE / 2.0;
        let centre = Vec3::new(x, half.y, 0.0);
        let body = RigidBodyBuilder::dynamic().translation(to_rapier(centre));
        let shape = ColliderBuilder::cuboid(half.x, half.y, half.z).mass(kilograms);
        let (handle, _) = self.physics.insert(body, shape);
        let twin = Part::new(Mesh::cuboid(CRATE_SIZE)?).at(centre).moving();
        self.crates.push((self.world.add(twin)?, handle));
        Ok(handle)
    }

    fn tick(&mut self, input: MotorInput) -> Result<(), Error> {
        self.physics.step();
        for &(part, handle) in &self.crates {
            let pose = self.physics.bodies[handle].position();
            let pose = Pose::new(pose.translation.to_array(), pose.rotation.to_array());
            self.world.move_part(part, pose)?;
        }

        self.motor.step(&mut self.hero, &self.world, input, DT);

        for bump in self.hero.bumps() {
            let hit = |&&(part, _): &&(PartId, _)| bump.contact.part == Some(part);
            let Some(&(_, handle)) = self.crates.iter().find(hit) else {
                continue;
            };
            // Enough to bring the crate up to the character's speed, if it has the strength.
            let body = &mut self.physics.bodies[handle];
            let (point, way) = (bump.contact.point, -bump.contact.normal);
            let (point, way) = (to_rapier(point), to_rapier(way));
            let lacking = bump.speed - body.velocity_at_point(point).dot(way);
            let impulse = (lacking * body.mass()).clamp(0.0, STRENGTH * DT);
            body.apply_impulse_at_point(way * impulse, point, true);
        }
        Ok(())
    }

    fn hold(&mut self, input: MotorInput, seconds: f32) -> Result<(), Error> {
        (0..(seconds / DT).round() as u32).try_for_each(|_| self.tick(input))
    }

    fn place_of(&self, handle: RigidBodyHandle) -> Vec3 {
        self.physics.bodies[handle].translation().to_array().into()
    }
}

fn main() -> Result<(), Error> {
    let mut yard = Yard::new()?;
    let light = yard.add_crate(2.0, 20.0)?;
    let ahead = MotorInput::new(Vec3::X);
    for (deed, input, seconds) in [
        ("pushes", ahead, 3.0),
        ("jumps", ahead.jump(true), 0.7),
        ("stands", MotorInput::default(), 1.0),
    ] {
        yard.hold(input, seconds)?;
        let (Vec3 { x, y, .. }, crate_x) = (yard.hero.position(), yard.place_of(light).x);
        println!("{deed}: the hero is at x = {x:.2}, y = {y:.2}; the crate at x = {crate_x:.2}");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pushes_a_light_crate_but_not_a_heavy_one() -> Result<(), Error> {
        for (kilograms, goes) in [(20.0, 3.0..6.0), (500.0, -0.01..0.01)] {
            let mut yard = Yard::new()?;
            let handle = yard.add_crate(2.0, kilograms)?;
            for _ in 0..180 {
                yard.tick(MotorInput::new(Vec3::X))?;
                assert!(yard.place_of(handle).x - yard.hero.position().x > 1.19);
            }
            let gone = yard.place_of(handle).x - 2.0;
            assert!(goes.contains(&gone), "{kilograms} kg went {gone}");
        }
        Ok(())
    }

    #[test]
    fn jumps_onto_a_crate_and_rides_it_when_it_is_kicked() -> Result<(), Error> {
        let mut yard = Yard::new()?;
        let handle = yard.add_crate(2.0, 500.0)?;
        yard.hold(MotorInput::new(Vec3::X), 1.0)?;
        yard.hold(MotorInput::new(Vec3::X).jump(true), 0.7)?;
        yard.hold(MotorInput::default(), 0.5)?;
        assert!((yard.hero.position().y - 1.0).abs() < 0.02);

        let seat = yard.hero.position() - yard.place_of(handle);
        yard.physics.bodies[handle].set_linvel(Vector::Z * 4.0, true);
        for _ in 0..60 {
            yard.tick(MotorInput::default())?;
            assert!(yard.hero.is_grounded());
        }
        assert!(yard.hero.position().z > 1.0);
        assert!(seat.distance(yard.hero.position() - yard.place_of(handle)) < 0.02);
        Ok(())
    }
}
