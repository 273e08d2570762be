//! The set pieces. All walls stand upright on one floor, so each can be seen from above too.

use surefoot::{Quat, Vec3};
use surefoot_scene::Scenario;
use surefoot_scene::modelling::{Plan, WHOLE, floor, heading, turned};
use surefoot_scene::random::Random;
use surefoot_scene::scenario::Wall;

use super::{Throng, person};

/// From, and to. A body with no goal stands still.
type Errand = (Plan, Option<Plan>);

struct Case {
    name: &'static str,
    walls: Vec<Vec<Plan>>,
    errands: Vec<Errand>,
    seconds: f64,
    near: f32,
}

fn outline(x: [f32; 2], z: [f32; 2]) -> Vec<Plan> {
    vec![
        (x[0], z[0]),
        (x[1], z[0]),
        (x[1], z[1]),
        (x[0], z[1]),
        (x[0], z[0]),
    ]
}

/// A hall that is divided between two values of x, but for openings between pairs of z.
fn divided(x: [f32; 2], openings: &[[f32; 2]]) -> Vec<Vec<Plan>> {
    let edges = [&[-8.0], openings.as_flattened(), &[8.0]].concat();
    let blocks = edges.chunks(2).map(|z| outline(x, [z[0], z[1]]));
    blocks.chain(hall()).collect()
}

fn hall() -> Vec<Vec<Plan>> {
    vec![outline([-14.0, 24.0], [-8.0, 8.0])]
}

/// Places in columns from `x` on.
fn ranks(x: f32, columns: u8, rows: u8, apart: f32) -> Vec<Plan> {
    let place = move |i: u8, j: u8| {
        (
            x + apart * f32::from(i),
            apart * (f32::from(j) - f32::from(rows - 1) / 2.0),
        )
    };
    (0..columns)
        .flat_map(|i| (0..rows).map(move |j| place(i, j)))
        .collect()
}

fn go(from: &[Plan], to: &[Plan]) -> Vec<Errand> {
    from.iter()
        .zip(to)
        .map(|(&from, &to)| (from, Some(to)))
        .collect()
}

fn swap(a: &[Plan], b: &[Plan]) -> Vec<Errand> {
    [go(a, b), go(b, a)].concat()
}

fn stand(places: &[Plan]) -> Vec<Errand> {
    places.iter().map(|&place| (place, None)).collect()
}

fn all() -> Vec<Case> {
    let case = |name, seconds, walls, errands| Case {
        name,
        walls,
        errands,
        seconds,
        near: 0.5,
    };
    let (left, right) = (ranks(-8.0, 5, 4, 1.5), ranks(12.0, 5, 4, 1.5));
    let (many, beyond) = (ranks(-8.0, 6, 5, 1.5), ranks(12.0, 6, 5, 1.5));
    let door = |width: f32| divided([4.9, 5.1], &[[-width / 2.0, width / 2.0]]);
    let rim = |radius| {
        (0..24_u8)
            .map(|k| heading(radius, 15.0 * f32::from(k)))
            .map(|at| (at.x, at.z))
            .collect::<Vec<_>>()
    };
    let bend = vec![
        vec![(-12.0, -1.5), (3.0, -1.5), (3.0, 12.0)],
        vec![(-12.0, 1.5), (0.0, 1.5), (0.0, 12.0)],
    ];
    let file = ranks(-9.5, 6, 2, 1.5);
    let round_the_bend: Vec<_> = file.iter().map(|&(x, z)| (1.5 - z, 13.0 + x)).collect();
    let alcove = [
        hall(),
        vec![vec![(8.0, -0.55), (14.0, -0.55), (14.0, 0.55), (8.0, 0.55)]],
    ]
    .concat();
    let (one, other) = ([(0.0, 0.0)], [(10.0, 0.0)]);
    vec![
        case("head_on", 5.0, hall(), swap(&one, &other)),
        case("circle", 14.0, Vec::new(), go(&rim(8.0), &rim(-8.0))),
        case(
            "past_bystanders",
            10.0,
            hall(),
            [
                go(&ranks(-4.0, 1, 3, 2.0), &ranks(14.0, 1, 3, 2.0)),
                stand(&ranks(2.0, 4, 5, 2.0)),
            ]
            .concat(),
        ),
        case(
            "round_a_cordon",
            10.0,
            hall(),
            [go(&one, &other), stand(&ranks(5.0, 1, 7, 0.9))].concat(),
        ),
        case("two_groups", 18.0, hall(), swap(&left, &right)),
        case(
            "corridor_both_ways",
            30.0,
            divided([0.0, 10.0], &[[-1.5, 1.5]]),
            swap(&left[8..], &right[..12]),
        ),
        case("door_one_way", 35.0, door(1.2), go(&many, &beyond)),
        case("narrow_door", 40.0, door(0.95), go(&many, &beyond)),
        case("wide_door", 30.0, door(1.6), go(&many, &beyond)),
        case(
            "door_both_ways",
            35.0,
            door(1.2),
            swap(&left[12..], &right[..8]),
        ),
        case(
            "blocked_door",
            11.0,
            divided([4.9, 5.1], &[[-0.6, 0.6], [5.4, 6.6]]),
            [go(&one, &other), stand(&[(5.0, 0.0)])].concat(),
        ),
        case(
            "passage_for_one",
            14.0,
            divided([3.0, 7.0], &[[-0.55, 0.55]]),
            go(&[(0.0, 0.0), (10.0, 0.0)], &[(12.0, 0.0), (-2.0, 0.0)]),
        ),
        case(
            "passage_both_ways",
            50.0,
            divided([3.0, 7.0], &[[-0.55, 0.55]]),
            swap(&left[12..], &right[..8]),
        ),
        case(
            "out_of_a_dead_end",
            18.0,
            alcove,
            go(&[(13.5, 0.0), (6.0, 0.0)], &[(-4.0, 0.0), (13.5, 0.0)]),
        ),
        case(
            "past_one_in_a_door",
            12.0,
            door(1.2),
            go(&[(0.0, 0.0), (5.0, 0.0)], &[(10.0, 0.0), (5.0, 0.0)]),
        ),
        Case {
            near: 4.0,
            ..case("one_goal", 16.0, hall(), go(&many, &[(12.0, 0.0); 30]))
        },
        case("round_a_corner", 14.0, bend, go(&file, &round_the_bend)),
    ]
}

/// With seed 0 every symmetry is exact. Any other turns the level and shifts the bodies a little.
/// If `from_above`, they are 2D scenarios.
pub fn cases(seed: u64, from_above: bool) -> Vec<Throng> {
    let place = |case: Case| {
        let mut random = Random::new(seed);
        let mut vary = |most: f32| {
            if seed == 0 {
                0.0
            } else {
                random.between(-most, most)
            }
        };
        let degrees = vary(180.0);
        let place = |(x, z): Plan, lift: f32| {
            let at = Quat::from_axis_angle(Vec3::Y, degrees) * Vec3::new(x, lift, z);
            if from_above {
                Vec3::new(at.x, at.z, 0.0)
            } else {
                at
            }
        };
        let mut scenario = Scenario::default();
        scenario.seconds = case.seconds;
        if from_above {
            (scenario.dimensions, scenario.gravity) = (2, 0.0);
        } else {
            scenario.level.triangles = turned(
                floor(-14.0..24.0, 0.0, -12.0..12.0, WHOLE),
                Vec3::Y,
                degrees,
            );
        }
        for points in case.walls {
            let mut wall = Wall::default();
            (wall.points, wall.height) = (
                points.into_iter().map(|point| place(point, 0.0)).collect(),
                Some(4.0),
            );
            scenario.level.walls.push(wall);
        }
        for (index, ((x, z), goal)) in case.errands.into_iter().enumerate() {
            let start = place((x + vary(0.05), z + vary(0.05)), 0.01);
            scenario
                .characters
                .push(person(index, start, goal.map(|goal| place(goal, 0.01))));
        }
        Throng {
            name: format!("{}-{seed}", case.name),
            scenario,
            near: case.near,
        }
    };
    all().into_iter().map(place).collect()
}
