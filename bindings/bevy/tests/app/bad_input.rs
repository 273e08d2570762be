use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy_surefoot::*;

use crate::game::*;

#[track_caller]
fn assert_one_warning(entity: Entity, cause: &str) {
    let all = warnings();
    let is_it = |one: &String| one.starts_with(&format!("entity {entity}:")) && one.contains(cause);
    assert!(all.len() == 1 && is_it(&all[0]), "{all:?}");
}

#[test]
fn a_part_that_cannot_be_made_is_logged_once() {
    let empty = |topology| Mesh::new(topology, default());
    let with = |topology, point| {
        empty(topology).with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, vec![point; 3])
    };
    let triangle = |point: Vec3| with(PrimitiveTopology::TriangleList, point);
    let mut uploaded = triangle(Vec3::X);
    uploaded.take_gpu_data().unwrap();
    let mut game = Game::with(slide);
    let mut asset = |mesh: Mesh| Part::from(game.resource_mut::<Assets<Mesh>>().add(mesh));
    let cases = [
        (
            asset(empty(PrimitiveTopology::TriangleList)),
            "no positions",
        ),
        (
            asset(with(PrimitiveTopology::LineList, Vec3::X)),
            "no triangles",
        ),
        (
            asset(triangle(Vec3::X).with_inserted_indices(Indices::U32(vec![0, 1, 3]))),
            "index 3",
        ),
        (asset(triangle(Vec3::NAN)), "NaN"),
        (cuboid(1.0, -1.0, 1.0), "cuboid"),
        (Part::drawn(), "no mesh"),
        (asset(uploaded), "MAIN_WORLD"),
    ];
    for (part, cause) in cases {
        let entity = game.add((part, Slides(Vec3::X)));
        game.run(5);
        assert_one_warning(entity, cause);
    }
    let flattened = game.add((cuboid(1.0, 1.0, 1.0), Transform::from_scale(Vec3::ZERO)));
    game.run(5);
    assert_one_warning(flattened, "scale");
    let level = game.resource::<Level>();
    assert!(level.world().parts().count() == 0 && !level.is_loading());
}

#[test]
fn a_mesh_that_is_mended_gets_its_part() {
    let mut game = Game::new();
    let mesh = game
        .resource_mut::<Assets<Mesh>>()
        .add(Mesh::new(default(), default()));
    let rock = game.add(Part::from(mesh.clone()));
    game.run(2);
    game.resource_mut::<Assets<Mesh>>()
        .insert(&mesh, Cuboid::default().into())
        .unwrap();
    game.run(2);
    assert_eq!(game.top_at(0.0, 0.0), Some((rock, 0.5)));
}

#[test]
fn a_part_with_a_bad_transform_stays_until_it_has_a_good_one() {
    let zero = Quat::from_array([0.0; 4]);
    for bad in [
        at(f32::NAN, 0.0, 0.0),
        at(1e20, 0.0, 0.0),
        Transform::from_rotation(zero),
        Transform::from_scale(Vec3::INFINITY),
    ] {
        let mut game = Game::new();
        let floor = game.add_floor();
        game.entity_mut(floor).insert(Interpolated::default());
        game.run(1);
        for _ in 0..3 {
            *game.edit(floor) = bad;
            game.run(1);
        }
        assert_one_warning(floor, "not moved");
        assert_eq!(game.top_at(0.0, 0.0), Some((floor, 0.0)));
        *game.edit(floor) = at(0.0, 1.0, 0.0);
        game.run(1);
        assert_eq!(game.top_at(0.0, 0.0), Some((floor, 1.5)));
    }
}

#[test]
fn a_character_at_nan_waits_or_goes_on_from_where_it_was() {
    let mut game = Game::new();
    game.add_floor();
    let hero = game.add((walker(Vec3::X), at(f32::NAN, 0.0, 0.0)));
    game.run(5);
    game.edit::<Transform>(hero).translation.x = 3.0;
    game.run(32);
    game.edit::<Transform>(hero).translation = Vec3::NAN;
    game.run(32);
    assert_one_warning(hero, "NaN");
    assert_near(game.translation(hero), Vec3::new(4.0, SKIN, 0.0), 2.0 * DT);
}

#[test]
fn a_viewer_at_nan_does_not_blind_the_others() {
    let mut game = Game::new();
    let lost = game.add((Viewer::default(), at(f32::NAN, 0.0, 0.0)));
    let guard = game.add(Viewer::default());
    game.add((Target::default(), at(0.0, 0.0, -2.0)));
    game.run(128);
    assert_one_warning(lost, "not finite");
    assert_eq!(game.heard::<Sighting>()[0].viewer, guard);
}

#[test]
fn those_who_share_an_id_still_work() {
    let mut game = Game::new();
    let floors =
        [0.0, 9.0].map(|x| game.add((cuboid(4.0, 1.0, 4.0), at(x, -0.5, 0.0), StableId(1))));
    game.run(5);
    assert_eq!(warnings().len(), 1);
    for x in [0.0, 9.0] {
        game.add((
            Character::default(),
            Viewer::default(),
            at(x, 1.0, 0.0),
            StableId(2),
        ));
    }
    game.run(64);
    assert_eq!(warnings().len(), 1);
    let landings = game.heard::<Landed>();
    assert!(
        floors
            .iter()
            .all(|&floor| landings.iter().any(|one| one.on == Some(floor)))
    );
}

#[test]
fn a_mesh_that_fails_to_load_is_not_waited_for() {
    let mut game = Game::new();
    let missing: Handle<Mesh> = game.resource::<AssetServer>().load("missing.mesh");
    let rock = game.add(Part::from(missing));
    // The file is looked for on another thread.
    for _ in 0..10_000 {
        game.run(1);
        if !game.resource::<Level>().is_loading() {
            break;
        }
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    assert_one_warning(rock, "missing.mesh");
    assert!(!game.resource::<Level>().is_loading());
}
