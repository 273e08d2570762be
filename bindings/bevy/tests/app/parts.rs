use std::f32::consts::{FRAC_PI_2, PI};

use bevy::ecs::entity_disabling::Disabled;
use bevy::mesh::{Indices, PrimitiveTopology};
use bevy::prelude::*;
use bevy_surefoot::*;

use crate::game::*;

fn cube(size: f32) -> Mesh {
    Cuboid::from_length(size).into()
}

#[test]
fn a_part_waits_for_its_asset_and_changes_with_it() {
    let mut game = Game::new();
    let handle = game.resource::<Assets<Mesh>>().reserve_handle();
    let named = game.add(Part::from(handle.clone()));
    let drawn = game.add((Part::drawn(), Mesh3d(handle.clone()), at(10.0, 0.0, 0.0)));
    game.run(3);
    assert!(game.resource::<Level>().is_loading() && game.top_at(0.0, 0.0).is_none());
    for size in [2.0, 4.0] {
        game.resource_mut::<Assets<Mesh>>()
            .insert(&handle, cube(size))
            .unwrap();
        game.run(2);
        assert_eq!(game.top_at(0.0, 0.0), Some((named, size / 2.0)));
        assert_eq!(game.top_at(10.0, 0.0), Some((drawn, size / 2.0)));
        assert!(!game.resource::<Level>().is_loading());
    }
    *game.edit(drawn) = Mesh3d(game.resource_mut::<Assets<Mesh>>().add(cube(6.0)));
    game.run(1);
    assert_eq!(game.top_at(10.0, 0.0), Some((drawn, 3.0)));
    assert_eq!(warnings(), [""; 0]);
}

#[test]
fn a_scenes_meshes_get_parts_unless_they_are_a_characters() {
    let mut game = Game::new();
    let mesh = Mesh3d(game.resource_mut::<Assets<Mesh>>().add(cube(2.0)));
    let scene = game.add((MeshParts::new(Part::drawn().with_tag(7)), at(0.0, 1.0, 0.0)));
    game.run(1);
    let node = game.add((at(5.0, 0.0, 0.0), ChildOf(scene)));
    let rock = game.add((mesh.clone(), ChildOf(node)));
    game.add((
        Character::default(),
        ChildOf(scene),
        children![mesh.clone()],
    ));
    game.add(mesh);
    game.run(1);
    assert_eq!(
        (game.top_at(5.0, 0.0), game.top_at(0.0, 0.0)),
        (Some((rock, 2.0)), None)
    );
    let hit = game
        .resource::<Level>()
        .nearest_point(Vec3::Y, 9.0, Filter::ALL)
        .unwrap();
    assert_eq!((hit.tag, hit.distance, hit.normal), (7, 4.0, Vec3::NEG_X));
}

#[test]
fn a_scene_is_loading_until_its_first_mesh_comes_or_it_goes() {
    let mut game = Game::new();
    let is_loading = |game: &mut Game| {
        game.run(1);
        game.resource::<Level>().is_loading()
    };
    let mesh = Mesh3d(game.resource_mut::<Assets<Mesh>>().add(cube(2.0)));
    let scene = game.add(MeshParts::default());
    let node = game.add((at(0.0, 0.0, 0.0), ChildOf(scene)));
    assert!(is_loading(&mut game) && is_loading(&mut game));
    let rock = game.add((mesh, ChildOf(node)));
    assert!(!is_loading(&mut game) && game.top_at(0.0, 0.0).is_some());
    game.despawn(rock);
    assert!(!is_loading(&mut game));

    let failed = game.add(MeshParts::default());
    assert!(is_loading(&mut game));
    game.despawn(failed);
    assert!(!is_loading(&mut game));

    let disabled = game.add((MeshParts::default(), bevy::ecs::entity_disabling::Disabled));
    assert!(is_loading(&mut game));
    let mesh = Mesh3d(game.resource_mut::<Assets<Mesh>>().add(cube(2.0)));
    game.add((mesh, ChildOf(disabled)));
    assert!(!is_loading(&mut game));
}

#[test]
fn parts_lie_where_bevy_draws_them_in_any_hierarchy() {
    let turned =
        |angle| at(1.0, 2.0, 3.0).with_rotation(Quat::from_scaled_axis(Vec3::new(angle, 0.4, 0.2)));
    let transforms = [
        at(1.0, 0.0, -2.0),
        turned(0.5).with_scale(Vec3::splat(2.0)),
        turned(2.0).with_scale(Vec3::new(1.0, 3.0, 0.5)),
        at(0.0, 1.0, 0.0).with_scale(Vec3::new(-1.0, 2.0, 1.0)),
    ];
    let corners = [Vec3::X, Vec3::Y, Vec3::new(1.0, 2.0, 3.0)];
    let mesh = surefoot::Mesh::from_triangles(&corners, &[[0, 1, 2]]).unwrap();
    let mut game = Game::new();
    let top = game.add(Transform::IDENTITY);
    let middle = game.add((Transform::IDENTITY, ChildOf(top)));
    let leaf = game.add((Part::from(mesh.with_tag(5)), ChildOf(middle)));
    for choice in 0..64 {
        for (entity, shift) in [(top, 0), (middle, 2), (leaf, 4)] {
            game.edit::<Transform>(entity)
                .set_if_neq(transforms[choice >> shift & 3]);
        }
        game.run(1);
        let (level, drawn) = (
            game.resource::<Level>(),
            game.get::<GlobalTransform>(leaf).unwrap(),
        );
        let placed = level.world().triangles(level.part(leaf).unwrap())[0];
        for (placed, corner) in placed.into_iter().zip(corners) {
            assert_near(placed.into(), drawn.transform_point(corner), 1e-3);
        }
        assert_eq!(
            level
                .nearest_point(Vec3::ZERO, 1e3, Filter::ALL)
                .unwrap()
                .tag,
            5
        );
    }
}

#[test]
fn a_2d_part_is_its_meshs_outline_however_it_is_turned_or_flipped() {
    let triangle = [Vec2::ZERO, Vec2::new(3.0, 0.0), Vec2::new(0.0, 1.0)];
    let mut game = Game::new();
    let mesh = game
        .resource_mut::<Assets<Mesh>>()
        .add(Rectangle::new(2.0, 1.0));
    let square = game.add((Part2::drawn(), Mesh2d(mesh)));
    let wedge = game.add(Part2::from(Triangle2d { vertices: triangle }));
    for rotation in [
        Quat::from_rotation_z(FRAC_PI_2),
        Quat::from_rotation_z(-2.5),
        Quat::from_rotation_y(PI),
    ] {
        let transform = at(1.0, 2.0, 9.0)
            .with_rotation(rotation)
            .with_scale(Vec3::new(2.0, 1.0, 0.0));
        *game.edit(wedge) = transform;
        game.run(1);
        let level = game.resource::<Level2>();
        let segments = |entity| level.world().segments(level.part(entity).unwrap());
        assert_eq!(segments(square).len(), 4);
        for ([start, _], corner) in segments(wedge).into_iter().zip(triangle) {
            let wanted = transform.transform_point(corner.extend(0.0)).with_z(0.0);
            assert_near(Vec2::from(start).extend(0.0), wanted, 1e-4);
        }
    }
}

#[test]
fn primitives_have_the_size_that_bevy_gives_them() {
    let mut game = Game::new();
    let solids: [Part; 3] = [
        Sphere::new(2.0).into(),
        Capsule3d::new(1.0, 2.0).into(),
        Cylinder::new(1.0, 4.0).into(),
    ];
    for part in solids {
        let entity = game.add(part);
        game.run(1);
        assert_eq!(game.top_at(0.0, 0.0), Some((entity, 2.0)));
        game.despawn(entity);
    }
    for part in [
        Part2::from(Circle::new(2.0)),
        Capsule2d::new(1.0, 2.0).into(),
    ] {
        let entity = game.add(part);
        game.run(1);
        for way in [Vec2::Y, Vec2::NEG_Y] {
            let hit = game
                .resource::<Level2>()
                .cast_ray(Vec2::ZERO, way, 9.0, Filter::ALL);
            assert!(hit.unwrap().point.distance(way * 2.0) < 1e-4);
        }
        game.despawn(entity);
    }
}

#[test]
fn a_strip_ends_at_a_restart() {
    let corners: Vec<_> = (0..8)
        .map(|k| [(k / 2) as f32, 0.0, (k % 2) as f32])
        .collect();
    let strips = Mesh::new(PrimitiveTopology::TriangleStrip, default())
        .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, corners)
        .with_inserted_indices(Indices::U16(vec![0, 1, 2, 3, u16::MAX, 4, 5, 6, 7]));
    let mut game = Game::new();
    game.add(Part::from(&strips));
    game.run(1);
    assert_eq!(
        [0.9, 1.5, 2.9].map(|x| game.top_at(x, 0.5).is_some()),
        [true, false, true]
    );
}

#[test]
fn changes_in_frames_without_a_tick_are_not_missed() {
    let mut game = Game::new();
    game.set_frames_per_tick(8);
    let parent = game.add(at(0.0, 5.0, 0.0));
    let mesh = game.resource_mut::<Assets<Mesh>>().add(cube(2.0));
    let [gone, bared, disabled, orphan, kept] = [0.0, 10.0, 20.0, 30.0, 40.0]
        .map(|x| game.add((Part::from(mesh.clone()), at(x, 0.0, 0.0), ChildOf(parent))));
    game.run(8);
    assert_eq!(game.resource::<Level>().world().parts().count(), 5);
    game.despawn(gone);
    game.entity_mut(bared).remove::<Part>();
    game.entity_mut(disabled).insert(Disabled);
    game.entity_mut(orphan).remove::<ChildOf>();
    game.run(8);
    let tops = [0.0, 10.0, 20.0, 30.0, 40.0].map(|x| game.top_at(x, 0.0));
    assert_eq!(
        tops,
        [None, None, None, Some((orphan, 1.0)), Some((kept, 6.0))]
    );
    game.entity_mut(disabled).remove::<Disabled>();
    game.resource_mut::<Assets<Mesh>>()
        .insert(&mesh, cube(4.0))
        .unwrap();
    game.run(8);
    assert_eq!(
        [20.0, 40.0].map(|x| game.top_at(x, 0.0)),
        [Some((disabled, 7.0)), Some((kept, 7.0))]
    );
}

#[test]
fn an_id_passes_to_a_new_entity_within_one_tick() {
    let mut game = Game::new();
    let old = game.add((cuboid(1.0, 1.0, 1.0), StableId(9)));
    game.run(1);
    let new = game.add((cuboid(2.0, 2.0, 2.0), StableId(9)));
    game.despawn(old);
    game.run(1);
    let level = game.resource::<Level>();
    assert_eq!(level.entity(level.world().find(9).unwrap()), Some(new));
    assert_eq!(warnings(), [""; 0]);
}

#[test]
fn a_platform_that_grows_as_it_moves_still_carries() {
    let mut game = Game::with(slide);
    let raft = game.add((
        cuboid(2.0, 1.0, 2.0).moving(),
        at(0.0, -0.5, 0.0),
        Slides(Vec3::X),
    ));
    let hero = game.add(Character::default());
    for _ in 0..65 {
        game.edit::<Transform>(raft).scale.z += 0.01;
        game.run(1);
    }
    assert_near(game.feet(hero), Vec3::new(1.0, SKIN, 0.0), 1e-3);
}

#[test]
fn a_part_may_be_despawned_while_the_level_is_borrowed() {
    let mut game = Game::new();
    game.add_floor();
    game.run(1);
    game.resource_scope(|world, level: Mut<Level>| {
        let hit = level.cast_ray(Vec3::Y, Vec3::NEG_Y, 9.0, Filter::ALL);
        world.despawn(hit.unwrap().entity.unwrap());
    });
    game.run(1);
    assert_eq!(game.top_at(0.0, 0.0), None);
}
