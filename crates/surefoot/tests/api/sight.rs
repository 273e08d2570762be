//! Single looks, picking targets, and outlines. The eye is at the origin and faces +x, unless a test says otherwise.

use surefoot::sight::{Target, Zone};
use surefoot::{
    Eye, Eye2, Filter, Fov, Look, Mesh, Mesh2, Part, Pose, Sight, Vec2, Vec3, Vector, World, World2,
};

use crate::dice::Dice;
use crate::near::near;
use crate::twin::{clutter, clutter2};

pub fn eye() -> Eye {
    Eye::new(Vec3::ZERO, Vec3::X)
}

pub fn zone(degrees: f32, range: f32) -> Zone {
    Zone::new(Fov::round(degrees).unwrap(), range)
}

pub fn cone(degrees: f32, range: f32) -> Sight {
    Sight::from_zones(&[zone(degrees, range)]).unwrap()
}

/// Thin, across the x axis, and from y = -1 up to `top`.
pub fn wall(x: f32, top: f32) -> Part {
    Part::new(Mesh::cuboid([0.01, top + 1.0, 4.0]).unwrap()).at([x, (top - 1.0) / 2.0, 0.0])
}

const BODY: [[f32; 3]; 3] = [[5.0, 0.2, 0.0], [5.0, 0.9, 0.0], [5.0, 1.7, 0.0]];

#[test]
fn a_target_in_sight_is_kept_to_the_longer_range() {
    let sight = Sight::from_zones(&[zone(90.0, 10.0).lose_range(12.0)]).unwrap();
    let mut seen = false;
    let answers = [11.0, 10.0, 11.0, 12.0, 12.1, 11.0].map(|x| {
        seen = sight
            .look_again(&World::new(), eye(), &[[x, 0.0, 0.0]], seen)
            .is_visible();
        seen
    });
    assert_eq!(answers, [false, true, true, true, false, false]);
}

#[test]
fn a_head_above_a_low_wall_is_a_third_of_the_target() {
    let mut world = World::new();
    world.add(wall(4.0, 1.2)).unwrap();
    let look = cone(90.0, 10.0).look(&world, Eye::new([0.0, 1.6, 0.0], Vec3::X), &BODY);
    assert_eq!(look.share(), 1.0 / 3.0);
}

#[test]
fn a_bump_below_the_lines_and_a_wall_behind_the_target_hide_nothing() {
    let mut world = World::new();
    world.add(wall(2.5, 0.1)).unwrap();
    world.add(wall(6.0, 3.0)).unwrap();
    let look = cone(90.0, 10.0).look(&world, Eye::new([0.0, 1.6, 0.0], Vec3::X), &BODY);
    assert_eq!(look.share(), 1.0);
}

#[test]
fn sight_does_not_pass_between_squares_that_share_a_corner() {
    let mut world = World2::new();
    for centre in [[1.5, 0.5], [0.5, 1.5]] {
        world
            .add(Part::new(Mesh2::rectangle([1.0, 1.0]).unwrap()).at(centre))
            .unwrap();
    }
    assert!(!world.is_clear([0.5, 0.5], [1.5, 1.5], Filter::ALL));
    assert!(!world.is_clear([1.5, 1.5], [0.5, 0.5], Filter::ALL));
    let outline = cone(40.0, 10.0).outline(&world, Eye2::new([0.5, 0.5], [1.0, 1.0]));
    assert!(
        outline.iter().all(|corner| corner.x.max(corner.y) < 1.001),
        "{outline:?}"
    );
}

#[test]
fn the_first_zone_that_holds_a_point_gives_its_gain() {
    let sight = Sight::from_zones(&[zone(60.0, 20.0), zone(180.0, 8.0).gain(0.3)]).unwrap();
    let gains = [[5.0, 0.0, 0.0], [1.0, 0.0, 5.0], [1.0, 0.0, 9.0]]
        .map(|point| sight.look(&World::new(), eye(), &[point]).strength());
    assert_eq!(gains, [1.0, 0.3, 0.0]);
    let dimming = Sight::from_zones(&[zone(60.0, 20.0).far_gain(0.2)]).unwrap();
    near(
        dimming
            .look(&World::new(), eye(), &[[10.0, 0.0, 0.0]])
            .strength(),
        0.6,
        1e-6,
    );
}

#[test]
fn a_look_says_why_it_shows_nothing() {
    let mut world = World::new();
    let far = world.add(wall(4.0, 3.0).key(1)).unwrap();
    let door = world.add(wall(3.0, 3.0).key(2).moving()).unwrap();
    world.add(wall(2.0, 3.0).layers(2)).unwrap();
    let sight = cone(90.0, 10.0).filter(Filter::layers(1));
    assert_eq!(sight.look(&world, eye(), &[[11.0, 0.0, 0.0]]), Look::TooFar);
    assert_eq!(
        sight.look(&world, eye(), &[[-5.0, 0.0, 0.0]]),
        Look::OutOfView
    );
    assert_eq!(sight.look(&world, eye(), &[[f32::NAN; 3]]), Look::TooFar);
    assert!(matches!(sight.look(&world, eye(), &BODY), Look::Hidden { by, .. } if by == door));
    world.move_part(door, Pose::at([3.0, 9.0, 0.0])).unwrap();
    assert!(matches!(sight.look(&world, eye(), &BODY), Look::Hidden { by, .. } if by == far));
    assert!(matches!(
        sight.look(&world, eye(), &[Vec3::ZERO]),
        Look::Seen { distance: 0.0, .. }
    ));
}

#[test]
fn a_swing_hits_all_in_its_arc_and_a_lock_takes_the_best() {
    let mut world = World::new();
    world.add(wall(6.0, 3.0)).unwrap();
    let places = [
        [7.0, 0.0, 0.0],
        [5.0, 0.0, 0.5],
        [1.0, 0.0, -0.8],
        [-1.0, 0.0, 0.0],
        [5.0, 0.0, -0.5],
    ];
    let targets: Vec<_> = (0..)
        .zip(places)
        .map(|(id, at)| Target::new(id, at))
        .collect();
    let sight = cone(90.0, 10.0);
    let hit: Vec<_> = sight
        .all_seen(&world, eye(), &targets)
        .iter()
        .map(|seen| seen.0)
        .collect();
    assert_eq!(hit, [1, 2, 4]);
    assert_eq!(sight.best_seen(&world, eye(), &targets, 0.0), Some(1));
    assert_eq!(sight.best_seen(&world, eye(), &targets, 1.0), Some(2));
    assert_eq!(sight.best_seen(&world, eye(), &targets[..1], 0.0), None);
}

fn holds(polygon: &[Vec2], point: Vec2) -> bool {
    let sides = polygon.iter().zip(polygon.iter().cycle().skip(1));
    let crossed = sides.filter(|&(&a, &b)| {
        (a.y > point.y) != (b.y > point.y) && ((b - a).cross(point - a) > 0.0) == (b.y > a.y)
    });
    crossed.count() % 2 == 1
}

/// `place` puts a point of the view's plane into the world, and `plan` takes it back.
fn outline_agrees<V: Vector>(
    world: &World<V>,
    dice: &mut Dice,
    place: fn(Vec2) -> V,
    plan: fn(V) -> Vec2,
) {
    let zones = [zone(70.0, 9.0), zone(200.0, 5.0), zone(360.0, 2.0)];
    let mut seen = 0;
    for round in 0..12 {
        let sight = Sight::from_zones(&zones[..=round % 3]).unwrap();
        let [at, facing] = [6.0, 1.0].map(|size| Vec2::from_vec3(dice.point(size)));
        let eye = Eye::new(place(at), place(facing));
        let outline: Vec<_> = sight.outline(world, eye).into_iter().map(plan).collect();
        for _ in 0..1000 {
            let point = at + Vec2::from_vec3(dice.point(8.0));
            let visible = sight.look(world, eye, &[place(point)]).is_visible();
            let by_an_arc = [9.0, 5.0, 2.0]
                .iter()
                .any(|range| (point.distance(at) - range).abs() < 0.01);
            assert!(
                by_an_arc || holds(&outline, point) == visible,
                "{point:?} from {at:?}"
            );
            seen += usize::from(visible);
        }
    }
    assert!(seen > 300, "{seen}");
}

#[test]
fn an_outline_holds_just_the_points_that_are_seen() {
    for seed in 0..3 {
        let dice = &mut Dice::new(seed);
        outline_agrees(&clutter2(dice).world, dice, |at| at, |at| at);
        outline_agrees(
            &clutter(dice).world,
            dice,
            |at| Vec3::new(at.x, 0.0, at.y),
            |at| Vec2::new(at.x, at.z),
        );
    }
}

#[test]
fn the_visibility_polygon_of_a_room_with_a_screen_is_exact() {
    let mut world = World2::from_segments(&[[[2.0, -1.0], [2.0, 1.0]]]).unwrap();
    world
        .add(Part::new(Mesh2::rectangle([8.0, 8.0]).unwrap()))
        .unwrap();
    let outline = cone(360.0, 100.0).outline(&world, Eye2::new(Vec2::ZERO, Vec2::X));
    let corners = [
        [-4.0, 4.0],
        [4.0, 4.0],
        [4.0, 2.0],
        [2.0, 1.0],
        [2.0, -1.0],
        [4.0, -2.0],
        [4.0, -4.0],
        [-4.0, -4.0],
    ];
    assert_eq!(outline.len(), corners.len(), "{outline:?}");
    for (got, wanted) in outline.into_iter().zip(corners) {
        crate::near::near2(got, wanted);
    }
}

#[test]
fn bad_settings_are_refused_and_bad_eyes_give_finite_answers() {
    let message = Sight::from_zones(&[zone(9.0, 9.0), zone(9.0, 9.0).lose_range(8.0)])
        .unwrap_err()
        .to_string();
    assert!(message.contains("zone 1: lose_range"), "{message}");
    assert!(Sight::from_zones(&[]).is_err() && Sight::new(Fov::ALL_ROUND, f32::NAN).is_err());
    assert!(
        Sight::default().rates(-1.0, 1.0).is_err() && Sight::default().memory(f32::NAN).is_err()
    );
    let world = clutter(&mut Dice::new(0)).world;
    let numbers = [f32::NAN, f32::INFINITY, f32::MAX, 1e-42, 0.0, 1.0];
    for sight in [
        cone(0.0, 5.0),
        cone(90.0, 0.0),
        cone(360.0, 1e8),
        cone(1e-30, 1e-42),
        Sight::default(),
    ] {
        for (at, facing) in numbers
            .into_iter()
            .flat_map(|at| numbers.map(|facing| (at, facing)))
        {
            let eye = Eye::new([at; 3], [facing; 3]);
            assert!(
                sight
                    .outline(&world, eye)
                    .iter()
                    .all(|corner| corner.is_finite())
            );
            assert!(
                (0.0..=1.0).contains(&sight.look(&world, eye, &[[at; 3], [facing; 3]]).strength())
            );
        }
    }
}
