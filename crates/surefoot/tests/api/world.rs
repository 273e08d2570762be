//! Adding, moving and removing parts.

use surefoot::{ErrorKind, Filter, Hit, Mesh, Part, PartId, Pose, Vec3, World};

use crate::dice::Dice;
use crate::near::near;

fn cube() -> Part {
    Part::new(Mesh::cuboid([2.0; 3]).unwrap())
}

fn ground(world: &World, x: f32, z: f32) -> Option<Hit> {
    world.cast_ray([x, 50.0, z], -Vec3::Y, f32::INFINITY, Filter::ALL)
}

#[test]
fn a_stale_handle_names_nothing_even_when_its_place_is_taken() {
    let mut world = World::new();
    let old = world.add(cube()).unwrap();
    world.remove(old).unwrap();
    let new = world.add(cube()).unwrap();
    for stale in [old, PartId::from_bits(0), PartId::from_bits(u64::MAX)] {
        assert!(
            !world.contains(stale)
                && world.pose(stale).is_none()
                && world.triangles(stale).is_empty()
        );
        assert_eq!(world.remove(stale).unwrap_err().kind(), ErrorKind::Stale);
        assert_eq!(
            world.move_part(stale, Pose::default()).unwrap_err().kind(),
            ErrorKind::Stale
        );
    }
    assert_eq!(
        ground(&world, 0.0, 0.0).unwrap().part,
        PartId::from_bits(new.to_bits())
    );
}

#[test]
fn a_refused_part_or_move_changes_nothing() {
    let mut world = World::new();
    let part = world.add(cube().key(7)).unwrap();
    let hash = world.hash();
    for (bad, cause) in [
        (cube().key(7), "key 7"),
        (cube().at([f32::NAN; 3]), "position"),
        (cube().scale([1.0, 0.0, 1.0]), "scale"),
        (cube().pose(Pose::new(Vec3::ZERO, [0.0; 4])), "rotation"),
        (cube().scale([1e8; 3]).at([1e8; 3]), "largest coordinate"),
    ] {
        let message = world.add(bad).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert!(world.move_part(part, Pose::at([f32::INFINITY; 3])).is_err());
    assert_eq!((world.hash(), world.parts().count()), (hash, 1));
}

#[test]
fn the_hash_tells_apart_whatever_can_change_a_result() {
    let tagged = Part::new(Mesh::cuboid([2.0; 3]).unwrap().with_tag(1));
    let other = Part::new(Mesh::cuboid([2.0, 2.0, 2.1]).unwrap());
    let parts = [
        cube(),
        cube().at(Vec3::X),
        cube().scale([2.0; 3]),
        cube().layers(2),
        cube().one_way(),
        cube().moving(),
        cube().trigger(),
        tagged,
        other,
    ];
    let hashes = parts.map(|part| {
        let mut world = World::new();
        world.add(part.key(1)).unwrap();
        world.hash()
    });
    assert_eq!(std::collections::BTreeSet::from(hashes).len(), hashes.len());
}

#[test]
fn a_streamed_world_answers_like_one_that_was_loaded_at_once() {
    let mut dice = Dice::new(1);
    let mesh = std::thread::spawn(|| Mesh::cuboid([3.0, 1.0, 3.0]).unwrap())
        .join()
        .unwrap();
    // They overlap at equal heights, so that many rays meet a tie.
    let part = |k: usize| {
        Part::new(mesh.clone().with_tag(k as u32))
            .at([k % 15 * 2, k % 2, k / 15 * 2].map(|at| at as f32))
    };
    let (mut streamed, mut handles, mut hits) = (World::new(), [None; 225], 0);
    for _ in 0..20 {
        for _ in 0..200 {
            let k = dice.below(handles.len());
            match handles[k].take() {
                Some(handle) => streamed.remove(handle).unwrap(),
                None => handles[k] = Some(streamed.add(part(k)).unwrap()),
            }
        }
        let mut fresh = World::new();
        for k in (0..handles.len()).filter(|&k| handles[k].is_some()) {
            fresh.add(part(k)).unwrap();
        }
        assert_eq!(streamed.hash(), fresh.hash());
        for at in (0..50).map(|_| dice.point(30.0).abs()) {
            let answer = |world: &World| {
                let swept = world.cast_sphere([at.x, 9.0, at.z], 1.0, -Vec3::Y, 20.0, Filter::ALL);
                let hits = [
                    ground(world, at.x, at.z),
                    swept,
                    world.nearest_point(at, 99.0, Filter::ALL),
                ];
                hits.map(|hit| {
                    hit.map(|hit| (hit.distance, hit.point, hit.normal, hit.piece, hit.tag))
                })
            };
            assert_eq!(answer(&streamed), answer(&fresh));
            hits += usize::from(answer(&fresh)[0].is_some());
        }
    }
    assert!(hits > 400, "{hits}");
}

#[test]
fn restoring_poses_undoes_moves_even_of_a_part_that_was_fixed() {
    let mut world = World::new();
    let lift = world.add(cube().moving()).unwrap();
    let statue = world.add(cube().at([9.0, 0.0, 0.0])).unwrap();
    let (poses, hash) = (world.poses(), world.hash());
    world.move_part(lift, Pose::at([0.0, 5.0, 0.0])).unwrap();
    world.move_part(statue, Pose::at([20.0, 0.0, 0.0])).unwrap();
    near(ground(&world, 0.0, 0.0).unwrap().point.y, 6.0, 1e-5);
    assert!(ground(&world, 9.0, 0.0).is_none() && world.hash() != hash);
    world.restore_poses(&poses).unwrap();
    assert_eq!(
        (world.hash(), ground(&world, 9.0, 0.0).unwrap().part),
        (hash, statue)
    );
}

#[test]
fn an_empty_world_or_mesh_holds_nothing() {
    let none: [Vec3; 0] = [];
    for world in [World::new(), World::from_triangles(&none, &[]).unwrap()] {
        assert!(
            ground(&world, 0.0, 0.0).is_none() && world.is_clear(-Vec3::Y, Vec3::Y, Filter::ALL)
        );
        assert_eq!(
            world.nearest_point(Vec3::ZERO, f32::INFINITY, Filter::ALL),
            None
        );
        assert!(world.parts().all(|part| !world.is_inside(Vec3::ZERO, part)));
    }
}
