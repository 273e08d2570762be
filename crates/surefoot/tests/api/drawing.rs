//! What is drawn is where the thing is.

use surefoot::draw::{Color, Drawing, Drawing2};
use surefoot::rail::{Ends, Rail, Rail2};
use surefoot::sight::{Eye, Eye2, Sight};
use surefoot::{
    Character, Character2, Config, Fov, Mesh, Part, Vec2, Vec3, Vector, Wish, World, World2,
};

fn ends<V: Vector>(drawing: &Drawing<V>) -> impl Iterator<Item = V> {
    drawing.lines().iter().flat_map(|line| [line.from, line.to])
}

fn extent(drawing: &Drawing2) -> [Vec2; 2] {
    [Vec2::min, Vec2::max].map(|pick| ends(drawing).reduce(pick).unwrap())
}

#[test]
fn a_capsule_is_drawn_on_its_surface_whatever_its_up() {
    for up in [Vec3::Y, Vec3::Z, -Vec3::X, Vec3::new(1.0, 2.0, -2.0) / 3.0] {
        let feet = Vec3::new(3.0, 4.0, 5.0);
        let mut hero = Character::<Vec3>::new(Config::default(), feet).unwrap();
        hero.set_up(up).unwrap();
        let mut drawing = Drawing::new();
        drawing.body(&hero);
        for end in ends(&drawing) {
            let on_axis = end.nearest_on_segment(feet + up * 0.4, feet + up * 1.4);
            assert!((end.distance(on_axis) - 0.4).abs() < 1e-5, "{end:?}");
        }
        for tip in [feet, feet + up * 1.8] {
            assert!(ends(&drawing).any(|end| end.distance(tip) < 1e-5));
        }
    }
}

#[test]
fn a_box_is_four_lines_and_a_top_down_body_a_circle_about_its_centre() {
    let config = Config::default().radius(6.0).height(20.0);
    let mut hero = Character2::new(config.corner_radius(0.0), [100.0, 50.0]).unwrap();
    hero.set_up([0.0, -1.0]).unwrap();
    let mut drawing = Drawing2::new();
    drawing.body(&hero);
    assert_eq!(drawing.lines().len(), 4);
    assert_eq!(
        extent(&drawing),
        [[94.0, 30.0], [106.0, 50.0]].map(Vec2::from)
    );

    drawing.clear();
    drawing.body(&Character2::new(Config::top_down(2.0), [1.0, 1.0]).unwrap());
    assert_eq!(extent(&drawing), [Vec2::splat(-1.0), Vec2::splat(3.0)]);
    assert!(ends(&drawing).all(|end| (end.distance(Vec2::splat(1.0)) - 2.0).abs() < 1e-5));
}

#[test]
fn the_ground_and_a_wall_each_get_a_point_and_a_normal() {
    let mut world = World::new();
    for centre in [[0.0, -5.0, 0.0], [6.0, 0.0, 0.0]] {
        let cube = Mesh::cuboid([10.0; 3]).unwrap();
        world.add(Part::new(cube).at(centre)).unwrap();
    }
    let mut hero = Character::new(Config::default(), [0.0; 3]).unwrap();
    let steps = (0..30).map(|_| hero.step(&world, Wish::walk([3.0, 0.0, 1.0]), 1.0 / 60.0));
    let report = steps.last().unwrap();
    let mut drawing = Drawing::new();
    drawing.contacts(&hero, &report);
    for (color, normal, plane) in [
        (Color::WALKABLE, Vec3::Y, 0.0),
        (Color::BUMP, -Vec3::X, -1.0),
    ] {
        let mut lines = drawing.lines().iter();
        let line = lines.find(|line| line.color == color).unwrap();
        assert!((line.from.dot(normal) - plane).abs() < 1e-3, "{line:?}");
        assert!((line.to - line.from).distance(normal * 0.8) < 1e-3);
        assert!(drawing.points().iter().any(|at| at.position == line.from));
    }

    hero.teleport([-3.0, 9.0, 0.0]).unwrap();
    let report = hero.step(&world, Wish::default(), 1.0 / 60.0);
    drawing.clear();
    assert_eq!(*drawing.contacts(&hero, &report), Drawing::new());
}

#[test]
fn a_cone_is_a_closed_outline_that_stops_at_a_wall() {
    let world = World2::from_segments(&[[[4.0, -50.0], [4.0, 50.0]]]).unwrap();
    let sight = Sight::new(Fov::round(90.0).unwrap(), 10.0).unwrap();
    let mut drawing = Drawing2::new();
    drawing.cone(&sight, &world, Eye2::new([1.0, 0.0], Vec2::X));
    let ([low, high], lines) = (extent(&drawing), drawing.lines());
    assert!(low.distance([1.0, -3.0].into()) < 1e-3 && high.distance([4.0, 3.0].into()) < 1e-3);
    assert_eq!((lines.len(), lines[0].from), (3, lines[2].to));
    assert_eq!(drawing.points()[0].position, Vec2::X);
}

#[test]
fn an_eye_that_is_nowhere_draws_nothing() {
    let mut drawing = Drawing::<Vec3>::new();
    let eye = Eye::new([f32::NAN; 3], Vec3::X);
    drawing.cone(&Sight::default(), &World::new(), eye);
    assert_eq!(drawing, Drawing::new());
}

#[test]
fn a_polyline_keeps_its_corners_and_only_an_open_one_has_ends() {
    let corners = [[0.0, 0.0], [9.0, 0.0], [9.0, 0.5]].map(Vec2::from);
    for (kind, lines, points) in [(Ends::Open, 2, 2), (Ends::Closed, 3, 0)] {
        let mut drawing = Drawing2::new();
        drawing.rail(&Rail2::polyline(corners, kind).unwrap());
        let starts: Vec<Vec2> = drawing.lines().iter().map(|line| line.from).collect();
        assert_eq!(
            (&starts[..], drawing.points().len()),
            (&corners[..lines], points)
        );
    }
}

#[test]
fn a_curve_is_drawn_whole_and_close_to_the_rail() {
    let points = [[0.0; 3], [4.0, 1.0, 0.0], [4.0, 3.0, 5.0], [0.0, 0.0, 1.0]];
    let rail = Rail::<Vec3>::smooth(points, Ends::Open).unwrap();
    let mut drawing = Drawing::new();
    let lines = drawing.rail(&rail).lines();
    let length: f32 = lines.iter().map(|line| line.from.distance(line.to)).sum();
    assert!((length / rail.length() - 1.0).abs() < 1e-3);
    for middle in lines.iter().map(|line| line.from.lerp(line.to, 0.5)) {
        assert!(rail.nearest(middle).position.distance(middle) < 0.01);
    }
}
