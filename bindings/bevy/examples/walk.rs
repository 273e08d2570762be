//! A character walks up a step. There is no window: add `DefaultPlugins` and a camera to see it.

use bevy::prelude::*;
use bevy_surefoot::{Character, Motor, MotorInput, Part, SurefootPlugin};

fn main() {
    App::new()
        .add_plugins((MinimalPlugins, SurefootPlugin::default()))
        .add_systems(Startup, spawn)
        .add_systems(FixedUpdate, steer)
        .run();
}

fn spawn(mut commands: Commands) {
    let slab = Part::from(Cuboid::new(8.0, 1.0, 8.0));
    commands.spawn((slab.clone(), Transform::from_xyz(0.0, -0.5, 0.0)));
    commands.spawn((slab, Transform::from_xyz(6.0, -0.2, 0.0)));
    commands.spawn((Character::default(), Motor::default()));
}

fn steer(mut hero: Single<(&mut Motor, &Transform)>, mut exit: MessageWriter<AppExit>) {
    hero.0.input = MotorInput::new(Vec3::X);
    if hero.1.translation.x > 4.0 {
        println!("on the step, at a height of {:.1}", hero.1.translation.y);
        exit.write(AppExit::Success);
    }
}
