//! Rays, casts, nearest points and fitting.

use surefoot::{Capsule, Filter, Mesh, Mesh2, Part, Vec2, Vec3, Vector, World, World2};

use crate::dice::Dice;
use crate::near::{near, near2, near3};
use crate::twin::{Twin, clutter, clutter2};

const ALL: Filter = Filter::ALL;
const CLOSE: f32 = 1e-4;

fn point<V: Vector>(dice: &mut Dice, size: f32) -> V {
    V::from_vec3(dice.point(size))
}

fn unit<V: Vector>(dice: &mut Dice) -> V {
    V::from_vec3(point::<V>(dice, 1.0).to_vec3().normalize_or(Vec3::X))
}

fn rays_agree<V: Vector>(twin: &Twin<V>, dice: &mut Dice) {
    let mut hits = 0;
    for _ in 0..150 {
        let (from, way) = (point::<V>(dice, 7.0), unit::<V>(dice));
        let to = from + way * 4.0;
        let (hit, apart) = (
            twin.world.cast_ray(from, way * 3.0, 4.0, ALL),
            twin.distance(from, to),
        );
        assert_eq!(hit.is_some(), apart < 1e-6);
        assert_eq!(twin.world.is_clear(from, to, ALL), hit.is_none());
        if let Some(hit) = hit {
            hits += 1;
            near3(hit.point.to_vec3(), (from + way * hit.distance).to_vec3());
            assert!(twin.distance(hit.point, hit.point) < CLOSE);
            assert!(twin.distance(from, from + way * (hit.distance * 0.99)) > 1e-6);
            assert!(hit.normal.to_vec3().dot(way.to_vec3()) < 0.0);
            assert!(twin.world.is_clear(from, hit.point, ALL));
            assert_eq!(
                twin.world
                    .cast_ray(from, way * 3.0, f32::INFINITY, ALL)
                    .unwrap()
                    .piece,
                hit.piece
            );
        }
    }
    assert!((15..135).contains(&hits), "{hits}");
}

fn capsules_agree<V: Vector>(twin: &Twin<V>, dice: &mut Dice) {
    let mut outcomes = [0; 3];
    for round in 0..80 {
        let (a, way, radius) = (
            point::<V>(dice, 7.0),
            unit::<V>(dice),
            dice.between(0.1, 0.5),
        );
        let b = a + point::<V>(dice, 0.7) * (round % 2) as f32;
        let at = |gone: f32| Capsule::new(a + way * gone, b + way * gone, radius);
        let gap = |gone: f32| twin.distance(a + way * gone, b + way * gone) - radius;
        let hit = twin.world.cast_capsule(at(0.0), way, 3.0, ALL);
        assert_eq!(twin.world.fits(at(0.0), ALL), gap(0.0) > 0.0);
        if gap(0.0) < 0.0 {
            assert_eq!(hit.unwrap().distance, 0.0);
            outcomes[0] += 1;
            continue;
        }
        let gone = hit.map_or(3.0, |hit| hit.distance);
        assert!((0..16).all(|step| gap(gone * step as f32 / 16.0) > -CLOSE));
        assert!(twin.world.fits(at(gone), ALL));
        if let Some(hit) = hit {
            near(gap(gone), 0.0, CLOSE);
            let centre = (hit.point + hit.normal * radius).to_vec3();
            let [a, b] = at(gone).ends.map(V::to_vec3);
            near3(centre.nearest_on_segment(a, b), centre);
        }
        outcomes[1 + usize::from(hit.is_some())] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 3), "{outcomes:?}");
}

fn nearest_points_agree<V: Vector>(twin: &Twin<V>, dice: &mut Dice) {
    for _ in 0..200 {
        let from = point::<V>(dice, 9.0);
        let (hit, wanted) = (
            twin.world.nearest_point(from, f32::INFINITY, ALL).unwrap(),
            twin.distance(from, from),
        );
        near(hit.distance.min(2.0), wanted, CLOSE);
        near3(
            (hit.point + hit.normal * hit.distance).to_vec3(),
            from.to_vec3(),
        );
        assert_eq!(
            twin.world.nearest_point(from, 1.0, ALL),
            Some(hit).filter(|_| wanted <= 1.0)
        );
    }
}

#[test]
fn every_query_agrees_with_its_slow_twin() {
    for seed in 0..3 {
        let dice = &mut Dice::new(seed);
        let (solid, flat) = (clutter(dice), clutter2(dice));
        rays_agree(&solid, dice);
        rays_agree(&flat, dice);
        capsules_agree(&solid, dice);
        capsules_agree(&flat, dice);
        nearest_points_agree(&solid, dice);
        nearest_points_agree(&flat, dice);
    }
}

fn slab(tag: u32) -> Part {
    Part::new(Mesh::cuboid([10.0, 1.0, 10.0]).unwrap().with_tag(tag)).at([0.0, -0.5, 0.0])
}

#[test]
fn ties_go_to_the_lower_key_and_filters_pass_over_parts() {
    for keys in [[1, 2], [2, 1]] {
        let mut world = World::new();
        for key in keys {
            world.add(slab(key).key(key.into()).layers(key)).unwrap();
        }
        let tag = |filter| {
            world
                .cast_ray([1.0, 2.0, 3.0], -Vec3::Y, 9.0, filter)
                .map(|hit| hit.tag)
        };
        assert_eq!(tag(ALL), Some(1));
        assert_eq!(tag(Filter::layers(2)), Some(2));
        assert_eq!(tag(ALL.ignoring(world.find(1).unwrap())), Some(2));
        assert_eq!(tag(Filter::layers(4)), None);
    }
}

#[test]
fn a_shape_that_rests_on_a_floor_fits_and_may_slide_or_leave() {
    let mut world = World::new();
    world.add(slab(0)).unwrap();
    let body = Capsule::standing([1.0, 0.0, 2.0], Vec3::Y, 1.8, 0.3);
    assert!(world.fits(body, ALL));
    assert_eq!(world.cast_capsule(body, Vec3::X, 3.0, ALL), None);
    assert_eq!(world.cast_capsule(body, Vec3::Y, 3.0, ALL), None);
    let hit = world.cast_capsule(body, -Vec3::Y, 3.0, ALL).unwrap();
    near(hit.distance, 0.0, 1e-6);
    near3(hit.normal, Vec3::Y);
    assert_eq!(
        world
            .cast_ray([1.0, 0.0, 2.0], -Vec3::Y, 1.0, ALL)
            .unwrap()
            .distance,
        0.0
    );
    near(
        world
            .cast_sphere([0.0, 5.0, 0.0], 1.0, -Vec3::Y, 9.0, ALL)
            .unwrap()
            .distance,
        4.0,
        1e-6,
    );
}

#[test]
fn a_circle_meets_the_end_of_a_segment() {
    let world = World2::from_segments(&[[[5.0, 0.6], [5.0, 9.0]]]).unwrap();
    let hit = world
        .cast_circle([0.0, 0.0], 1.0, Vec2::X, 9.0, ALL)
        .unwrap();
    near(hit.distance, 4.2, 1e-5);
    near2(hit.normal, [-0.8, -0.6]);
}

#[test]
fn points_are_inside_closed_parts_however_those_are_wound_or_mirrored() {
    let (mut world, mut flat, mut dice) = (World::new(), World2::new(), Dice::new(4));
    let cube = world
        .add(
            Part::new(Mesh::cuboid([2.0; 3]).unwrap())
                .scale([1.0, -1.0, 1.0])
                .trigger(),
        )
        .unwrap();
    let mut corners = world.triangles(cube);
    corners[3].reverse();
    let indices: Vec<_> = (0..12).map(|k| [3 * k, 3 * k + 1, 3 * k + 2]).collect();
    let muddled = world
        .add(Part::new(
            Mesh::from_triangles(corners.as_flattened(), &indices).unwrap(),
        ))
        .unwrap();
    let notched = [
        [0.0, 0.0],
        [0.0, 2.0],
        [1.0, 2.0],
        [1.0, 1.0],
        [2.0, 1.0],
        [2.0, 0.0],
    ];
    let notched = flat
        .add(Part::new(Mesh2::polygon(&notched).unwrap()))
        .unwrap();
    for at in (0..500)
        .map(|_| dice.point(1.3))
        .chain([Vec3::ZERO, Vec3::X, Vec3::splat(1.0)])
    {
        let inside = at.abs().max(Vec3::splat(1.0)) == Vec3::splat(1.0);
        assert_eq!(
            [cube, muddled].map(|part| world.is_inside(at, part)),
            [inside; 2],
            "{at:?}"
        );
        let in_notch = at.x > 0.0 && at.y > 0.0;
        let inside = at.x.abs() <= 1.0 && at.y.abs() <= 1.0 && !in_notch;
        assert_eq!(
            flat.is_inside([at.x + 1.0, at.y + 1.0], notched),
            inside,
            "{at:?}"
        );
    }
}

#[test]
fn hostile_numbers_give_no_hit_or_a_finite_one() {
    let dice = &mut Dice::new(9);
    let world = clutter(dice).world;
    let numbers = [
        f32::NAN,
        f32::INFINITY,
        -f32::INFINITY,
        f32::MAX,
        -1e8,
        1e-42,
        0.0,
        0.0,
        1.0,
        -2.0,
        3.0,
        0.5,
    ];
    let mut hits = 0;
    for _ in 0..20_000 {
        let mut number = || numbers[dice.below(numbers.len())];
        let [a, b, way] = [(); 3].map(|()| Vec3::new(number(), number(), number()));
        let (radius, reach) = (number(), number());
        let answers = [
            world.cast_ray(a, way, reach, ALL),
            world.cast_capsule(Capsule::new(a, b, radius), way, reach, ALL),
            world.nearest_point(a, reach, ALL),
        ];
        for hit in answers.into_iter().flatten() {
            assert!(
                a.is_finite() && hit.distance <= reach && hit.point.is_finite(),
                "{hit:?}"
            );
            near(hit.normal.length(), 1.0, 1e-5);
            hits += 1;
        }
        let clear = world.is_clear(a, b, ALL);
        assert_eq!(clear, world.is_clear(b, a, ALL));
        assert!(a.is_finite() || !(clear || world.fits(Capsule::ball(a, radius), ALL)));
    }
    assert!(hits > 500, "{hits}");
}
