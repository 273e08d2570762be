//! No numbers make the maths, blend spaces or rails panic, hang, or answer NaN or infinity.

use std::fmt::Debug;

use surefoot::blend::{self, Cycle, Cycles, DirectionalBlend, LineBlend, Motion, PlaneBlend};
use surefoot::math::{Sectors, angle};
use surefoot::rail::{Ends, Follower, Progress, Rail, Rail2};
use surefoot::{Axes, Axes2, Fov, Quat, Vec2, Vec3, Vector};

use crate::blend::assert_shares;
use crate::dice::Dice;
use crate::near::near;

const SIZES: [f32; 14] = [
    0.0,
    0.0,
    1e-45,
    1e-30,
    1e-8,
    0.5,
    1.0,
    3.0,
    180.0,
    1e8,
    1e30,
    f32::MAX,
    f32::INFINITY,
    f32::NAN,
];

struct Hostile {
    dice: Dice,
    /// Only the first so many sizes are drawn, so that constructors accept some of the input.
    sizes: usize,
}

impl Hostile {
    fn rounds(mut round: impl FnMut(&mut Self)) {
        for seed in 0..3000 {
            round(&mut Self {
                dice: Dice::new(seed),
                sizes: SIZES.len(),
            });
        }
    }

    fn number(&mut self) -> f32 {
        SIZES[self.dice.below(self.sizes)] * [1.0, -1.0][self.dice.below(2)]
    }

    fn numbers<const N: usize>(&mut self) -> [f32; N] {
        [(); N].map(|()| self.number())
    }

    fn vectors<V: Vector, const N: usize>(&mut self) -> [V; N] {
        [(); N].map(|()| V::from_vec3(self.numbers().into()))
    }

    fn list<T>(&mut self, item: impl Fn(&mut Self) -> T) -> Vec<T> {
        self.sizes = 3 + self.dice.below(SIZES.len() - 2);
        let list = (0..self.dice.below(8)).map(|_| item(self)).collect();
        self.sizes = SIZES.len();
        list
    }
}

/// Every number in each result is finite.
macro_rules! finite {
    ($($result:expr),+ $(,)?) => { $(assert_finite(stringify!($result), &$result);)+ };
}

#[track_caller]
fn assert_finite(call: &str, result: &dyn Debug) {
    let text = format!("{result:?}");
    assert!(
        !text.contains("NaN") && !text.contains("inf"),
        "{call} gave {text}"
    );
}

#[track_caller]
fn assert_rotation(Quat { x, y, z, w }: Quat) {
    near(x * x + y * y + z * z + w * w, 1.0, 1e-5);
}

macro_rules! both_dimensions {
    ($h:ident, $V:ty, $axes:expr) => {{
        let (axes, [a, b, c], [x, y]) = ($axes, $h.vectors::<$V, 3>(), $h.numbers());
        assert!(a.length() >= 0.0 && a.distance(b) >= 0.0);
        finite!(
            a.try_normalize(),
            a.normalize_or_zero(),
            a.angle_to(b),
            a.smooth_toward(b, x, y)
        );
        finite!(
            a.project_onto(b),
            a.length_along(b),
            a.split(b),
            a.slide(b),
            a.reflect(b)
        );
        finite!(
            a.slide_direction(b),
            a.along_slope(b, c),
            a.nearest_on_plane(b, c)
        );
        finite!(a.nearest_on_line(b, c), a.nearest_on_segment(b, c));
        finite!(
            axes,
            axes.direction(a, b),
            axes.heading(a),
            axes.locate(a, b, c),
            axes.winding(a, b)
        );
        finite!(axes.turn(a, x), axes.look_rotation(a));
        for unit in [
            axes.facing(x),
            axes.right_of(a),
            axes.turn_toward(a, b, x, y),
            axes.smooth_toward(a, b, x, y),
        ] {
            near(unit.length(), 1.0, 1e-5);
        }
        for fov in [Fov::round(x), Fov::new(x, y)].into_iter().flatten() {
            finite!(axes.view_cone(fov, a));
            assert!(a == <$V>::ZERO || axes.view_cone(fov, a).contains(a) == a.is_finite());
        }
        assert_eq!(axes.view_cone(Fov::ALL_ROUND, a).contains(b), b.is_finite());
    }};
}

#[test]
fn vectors_and_facing() {
    Hostile::rounds(|h| {
        let ([a, b, c], [p, q]) = (h.vectors::<Vec3, 3>(), h.vectors::<Vec2, 2>());
        let axes = Axes::UNITY
            .with_up(h.vectors::<Vec3, 1>()[0])
            .unwrap_or_default();
        let flat = Axes2::SCREEN
            .with_up(h.vectors::<Vec2, 1>()[0])
            .unwrap_or_default();
        both_dimensions!(h, Vec3, axes);
        both_dimensions!(h, Vec2, flat);
        finite!(
            Axes::new(a, b, c).ok(),
            Vec3::plane_normal(a, b, c),
            a.signed_angle_to(b, c),
            axes.elevation(a)
        );
        finite!(
            p.perpendicular(),
            p.rotate(h.number()),
            p.signed_angle_to(q)
        );
        finite!(flat.side_view_direction(p, q), flat.slope_rotation(p));
        assert_rotation(axes.look_rotation(a));
        assert_rotation(axes.slope_rotation(a, b));
    });
}

#[test]
fn angles_and_rotations() {
    Hostile::rounds(|h| {
        let ([w, x, y, z], [a, b]) = (h.numbers(), h.vectors::<Vec3, 2>());
        for degrees in [
            angle::wrap(x),
            angle::shortest_turn(x, y),
            angle::turn_toward(w, x, y, z),
            angle::smooth_toward(w, x, y, z),
        ] {
            assert!(degrees > -180.0 && degrees <= 180.0);
        }
        for count in [1, 7, u32::MAX] {
            let sectors = Sectors::new(count).unwrap().margin(x);
            assert!(sectors.pick(y, Some(z as u32)) < count);
            finite!(sectors.centre(z as u32), sectors.way(y, None));
        }
        let [p, q] = [(); 2].map(|()| Quat::from(h.numbers()));
        finite!(p.angle_to(q), p.try_normalize());
        for rotation in [
            Quat::from_axis_angle(a, x),
            Quat::between(a, b),
            p.slerp(q, x),
            p.turn_toward(q, x, y),
            p.smooth_toward(q, x, y),
        ] {
            assert_rotation(rotation);
        }
    });
}

#[test]
fn blend_spaces() {
    let mut answers = [0; 4];
    Hostile::rounds(|h| {
        let (values, pairs) = (
            h.list(Hostile::number),
            h.list(|h| (h.number(), h.number().abs())),
        );
        let cycles = Cycles::new(
            h.list(|h| Cycle::new(h.number().abs(), h.number().abs()).direction(h.number())),
        );
        let [w, x, y, z] = h.numbers();
        let all = [
            LineBlend::new(values.clone()).map(|space| space.weights(x)),
            LineBlend::angles(values).map(|space| space.weights(x)),
            PlaneBlend::new(pairs.clone()).map(|space| space.weights([x, y])),
            DirectionalBlend::new(pairs).map(|space| space.weights(x, y)),
        ];
        for (weights, count) in all.into_iter().zip(&mut answers) {
            let Ok(weights) = weights else { continue };
            *count += 1;
            assert_shares(weights);
            if let Ok(cycles) = &cycles {
                finite!(cycles.seconds(&weights), cycles.playback_rate(&weights, z));
                assert!((0.0..1.0).contains(&cycles.advance(w, &weights, y, z)));
            }
        }
        let mut motion = Motion::default();
        (motion.direction, motion.speed) = (h.number(), h.number());
        motion.follow(w, x, y, z);
        finite!(motion, blend::smooth_toward(w, x, y, z));
    });
    assert!(
        answers.iter().all(|&count| count > 300),
        "too few spaces were built: {answers:?}"
    );
}

fn ride<V: Vector>(h: &mut Hostile, rail: &Rail<V>) {
    let ([a], [w, x, y, z]) = (h.vectors::<V, 1>(), h.numbers());
    let follower = Follower::default()
        .speed(z)
        .keep_branch(x > 0.0)
        .hold_past_ends(w > 0.0);
    let mut progress = Progress::at(w);
    finite!(progress.along(), rail.shortest_way(x, y));
    for point in [
        rail.at(x),
        rail.nearest(a),
        rail.nearest_on_branch(x, a),
        follower.step(rail, &mut progress, a, y),
        rail.advance(&mut progress, x),
    ] {
        finite!(point);
        assert!((0.0..=rail.length()).contains(&point.along) && (0.0..=1.0).contains(&point.share));
    }
}

#[test]
fn rails() {
    let mut built = 0;
    Hostile::rounds(|h| {
        let (points, ends) = (
            h.list(|h| Vec3::from(h.numbers())),
            [Ends::Open, Ends::Closed][h.dice.below(2)],
        );
        for make in [Rail::<Vec3>::polyline, Rail::smooth, Rail::bezier] {
            let Ok(rail) = make(points.clone(), ends) else {
                continue;
            };
            built += 1;
            ride(h, &rail);
            assert_rotation(rail.rotation(h.number()));
        }
        if let Ok(rail) = Rail2::smooth(points.into_iter().map(Vec2::from_vec3), ends) {
            ride(h, &rail);
            finite!(rail.rotation(h.number()));
        }
    });
    assert!(built > 3000, "only {built} rails were built");
}
