//! An app whose clock the test turns.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use bevy::ecs::component::Mutable;
use bevy::mesh::MeshPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_surefoot::*;

/// Bevy's default.
pub const DT: f32 = 1.0 / 64.0;
/// How far above the floor the default body's feet rest.
pub const SKIN: f32 = 0.01;

pub struct Game(App);

#[derive(Resource)]
struct Heard<M>(Vec<M>);

fn listen<M: Message + Copy>(app: &mut App) {
    let keep = |mut reader: MessageReader<M>, mut heard: ResMut<Heard<M>>| {
        heard.0.extend(reader.read().copied());
    };
    app.insert_resource(Heard::<M>(Vec::new()))
        .add_systems(Update, keep);
}

impl Game {
    /// With the plugins of both dimensions, and one tick in each frame.
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(prepare: impl FnOnce(&mut App)) -> Self {
        Self::without_propagation(|app| prepare(app.add_plugins(TransformPlugin)))
    }

    /// Bevy's `TransformPlugin` hangs on a hierarchy that is a loop.
    pub fn without_propagation(prepare: impl FnOnce(&mut App)) -> Self {
        if log::set_logger(&Logger).is_ok() {
            log::set_max_level(log::LevelFilter::Warn);
        }
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, AssetPlugin::default(), MeshPlugin))
            .add_plugins((SurefootPlugin::default(), SurefootPlugin2::default()))
            .insert_resource(TimeUpdateStrategy::FixedTimesteps(1));
        listen::<Landed>(&mut app);
        listen::<Crushed>(&mut app);
        listen::<Triggered>(&mut app);
        listen::<Sighting>(&mut app);
        prepare(&mut app);
        app.finish();
        // The first frame only starts the clock.
        app.update();
        Self(app)
    }

    pub fn run(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.0.update());
    }

    pub fn set_frames_per_tick(&mut self, frames: u32) {
        let frame = Time::<Fixed>::default().timestep() / frames;
        self.insert_resource(TimeUpdateStrategy::ManualDuration(frame));
    }

    pub fn add(&mut self, bundle: impl Bundle) -> Entity {
        self.0.world_mut().spawn(bundle).id()
    }

    /// 100 wide, with its top at y = 0.
    pub fn add_floor(&mut self) -> Entity {
        self.add((cuboid(100.0, 1.0, 100.0), at(0.0, -0.5, 0.0)))
    }

    /// Two entities, each the other's parent.
    pub fn add_loop(&mut self) -> [Entity; 2] {
        let first = self.add(Transform::IDENTITY);
        let second = self.add((Transform::IDENTITY, ChildOf(first)));
        self.entity_mut(first).insert(ChildOf(second));
        [first, second]
    }

    pub fn edit<C: Component<Mutability = Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.0.world_mut().get_mut(entity).unwrap()
    }

    pub fn feet(&self, character: Entity) -> Vec3 {
        self.get::<Character>(character).unwrap().position().into()
    }

    pub fn translation(&self, entity: Entity) -> Vec3 {
        self.get::<Transform>(entity).unwrap().translation
    }

    /// What a ray from high above meets, and at what height.
    pub fn top_at(&self, x: f32, z: f32) -> Option<(Entity, f32)> {
        let level = self.resource::<Level>();
        let hit = level.cast_ray([x, 50.0, z], Vec3::NEG_Y, 100.0, Filter::ALL)?;
        Some((hit.entity?, (hit.point.y * 100.0).round() / 100.0))
    }

    /// The messages since the last call.
    pub fn heard<M: Message>(&mut self) -> Vec<M> {
        std::mem::take(&mut self.resource_mut::<Heard<M>>().0)
    }
}

impl Deref for Game {
    type Target = World;

    fn deref(&self) -> &World {
        self.0.world()
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut World {
        self.0.world_mut()
    }
}

pub fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

pub fn cuboid(x: f32, y: f32, z: f32) -> Part {
    Part::from(Cuboid::new(x, y, z))
}

pub fn walker(velocity: Vec3) -> Character {
    let mut character = Character::default();
    character.wish = Wish::walk(velocity);
    character
}

/// The velocity at which [`slide`] moves an entity.
#[derive(Component)]
pub struct Slides(pub Vec3);

pub fn slide(app: &mut App) {
    app.add_systems(FixedUpdate, |mut all: Query<(&mut Transform, &Slides)>| {
        for (mut transform, slides) in &mut all {
            transform.translation += slides.0 * DT;
        }
    });
}

#[track_caller]
pub fn assert_near(got: Vec3, wanted: Vec3, within: f32) {
    assert!(got.distance(wanted) <= within, "{got} is not {wanted}");
}

thread_local! {
    /// Without Bevy's `multi_threaded`, systems run on their test's thread.
    static WARNINGS: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// The plugin's warnings since the last call.
pub fn warnings() -> Vec<String> {
    WARNINGS.take()
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("bevy_surefoot")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            WARNINGS.with_borrow_mut(|all| all.push(record.args().to_string()));
        }
    }

    fn flush(&self) {}
}
