//! The kernels against a slow twin in f64, on every instruction set.

use super::*;
use crate::character::cache::Source;
use crate::dice::Dice;
use crate::math::wide::Wide;
use crate::spatial::lanes::all_levels;
use crate::world::query;
use crate::{Filter, Mesh, Part, Pose, Quat, World, World2};

const CASES: usize = 1500;
const AGREE: f64 = 2e-4;
const EVERYWHERE: Aabb = Aabb {
    min: Vec3::splat(-1e4),
    max: Vec3::splat(1e4),
};

/// One piece near one shape, at some place and with some up.
struct Case {
    flat: bool,
    shape: Shape,
    frame: Frame,
    position: Vec3,
    /// Around the position, in the frame.
    corners: [Wide; 3],
    world: Geometry,
    cache: Cache,
}

fn cache_of(world: &Geometry) -> Cache {
    let mut cache = Cache::new();
    cache.catch_up(world, || EVERYWHERE);
    let source = Source {
        moment: &crate::character::moment::Moment::END,
        world,
        filter: &Filter::ALL,
        radius: 0.4,
        travel: Vec3::ZERO,
    };
    cache.refill(&source, &EVERYWHERE, &EVERYWHERE);
    cache
}

impl Case {
    fn new(dice: &mut Dice, number: usize) -> Self {
        let flat = number % 3 == 2;
        let keep = Vec3::new(1.0, 1.0, if flat { 0.0 } else { 1.0 });
        let half_width = if flat {
            [0.0, 0.2, 0.4][dice.below(3)]
        } else {
            0.0
        };
        let shape = Shape {
            reach: 0.41 - half_width,
            half_width,
            bottom: 0.4 - half_width,
            top: 1.4 + half_width,
        };
        let frame = Frame::new(if number.is_multiple_of(2) {
            Vec3::Y
        } else {
            (dice.point(1.0) * keep).normalize_or(Vec3::X)
        });
        let position = dice.point(if number.is_multiple_of(5) {
            2000.0
        } else {
            5.0
        }) * keep;
        let [a, mut b, mut c] = [(); 3].map(|()| (dice.point(1.3) + Vec3::Y * 0.7) * keep);
        match dice.below(6) {
            0 => (b.x, b.z) = (a.x, a.z),
            1 => (b.y, c.y) = (a.y, a.y),
            2 => c = a.lerp(b, 0.5),
            _ => {}
        }
        let placed =
            [a, b, if flat { b } else { c }].map(|corner| frame.to_world(corner) + position);
        let geometry = if flat {
            World2::from_segments(&[[0, 1].map(|k| [placed[k].x, placed[k].y])])
                .unwrap()
                .geometry
        } else {
            World::from_triangles(&placed, &[[0, 1, 2]])
                .unwrap()
                .geometry
        };
        let cache = cache_of(&geometry);
        let corners = placed.map(|corner| {
            let [x, y, z] = frame
                .axes
                .map(|axis| Wide::of(axis).dot(Wide::of(corner) - Wide::of(position)));
            Wide::new(x, y, z)
        });
        Self {
            flat,
            shape,
            frame,
            position,
            corners,
            world: geometry,
            cache,
        }
    }

    fn scope(&self) -> Scope<'_> {
        Scope {
            world: &self.world,
            cache: &self.cache,
            among: Among::All,
        }
    }

    fn placement(&self) -> Placement<'_> {
        Placement {
            coarse: self.position,
            fine: Vec3::ZERO,
            frame: &self.frame,
            shape: self.shape,
            flat: self.flat,
        }
    }

    /// From the piece to the core, with the shape moved by `by`; 0 if they cross.
    fn distance(&self, by: Wide) -> f64 {
        let Shape {
            half_width: w,
            bottom,
            top,
            ..
        } = self.shape;
        let core = [(-w, bottom), (-w, top), (w, top), (w, bottom)]
            .map(|(x, y)| Wide::of(Vec3::new(x, y, 0.0)) + by);
        let end = self.corners[0];
        if self.flat
            && (core[0].x..core[2].x).contains(&end.x)
            && (core[0].y..core[2].y).contains(&end.y)
        {
            return 0.0;
        }
        let sides = (0..4).map(|k| {
            query::Gap::new([core[k], core[(k + 1) % 4]], self.corners)
                .offset()
                .length()
        });
        sides.fold(f64::INFINITY, f64::min)
    }

    /// Where the shape first touches when lowered by ever smaller safe steps; `None` if it passes.
    fn rest(&self, reach: f32) -> Option<f64> {
        let mut height = 4.0;
        for _ in 0..100_000 {
            let room = self.distance(Wide::new(0.0, height, 0.0)) - f64::from(reach);
            if room < 1e-8 || height < -5.0 {
                break;
            }
            height -= room;
        }
        (height >= -5.0).then_some(height)
    }

    /// What `ask` says, which must be the same to the bit on every instruction set.
    fn on_every_level<T: std::fmt::Debug>(&mut self, ask: impl Fn(&Self) -> T) -> T {
        let expected = ask(self);
        for level in all_levels() {
            self.cache.level = level;
            assert_eq!(
                format!("{:?}", ask(self)),
                format!("{expected:?}"),
                "{level:?}"
            );
        }
        expected
    }
}

#[test]
fn gaps_agree_with_the_twin() {
    let (mut dice, mut overlaps, mut crossings) = (Dice::new(1), 0, 0);
    for number in 0..CASES {
        let mut case = Case::new(&mut dice, number);
        let gap = case.on_every_level(|case| {
            let (placement, motion) = (case.placement(), Vec3::ZERO);
            let bounds = placement.bounds(0.0, 0.0);
            deepest_penetration(
                case.scope(),
                &PenetrationQuery {
                    placement,
                    bounds,
                    least_depth: 0.0,
                    tolerated_depth: 0.0,
                    motion,
                },
                &mut Shortlist::default(),
            )
            .0
        });
        let reach = f64::from(case.shape.reach);
        let depth = reach - case.distance(Wide::default());
        let Some(gap) = gap else {
            assert!(depth < AGREE, "case {number} misses an overlap of {depth}");
            continue;
        };
        if depth < reach - AGREE {
            overlaps += 1;
            assert!(
                (f64::from(gap.depth) - depth).abs() < AGREE,
                "case {number}: {gap:?}, but the depth is {depth}"
            );
        } else {
            crossings += 1;
        }
        let freed = case.distance(Wide::of(gap.normal * gap.depth));
        assert!(
            freed > reach - 10.0 * AGREE || depth > reach - AGREE && !case.flat,
            "case {number}: {gap:?} is no way out"
        );
    }
    assert!(
        overlaps > CASES / 10 && crossings > CASES / 20,
        "{overlaps} overlaps, {crossings} crossings"
    );
}

#[test]
fn rests_agree_with_the_twin() {
    let (mut dice, mut faces, mut edges) = (Dice::new(2), 0, 0);
    for number in 0..CASES {
        let mut case = Case::new(&mut dice, number);
        let rest = case.on_every_level(|case| {
            let (placement, low, high, mut found) = (case.placement(), -5.0, 4.0, Rests::default());
            let bounds = placement.bounds(low, high);
            let query = RestQuery {
                placement,
                bounds,
                low,
                high,
                headroom: high,
                gentle: 0.7,
                epsilon: 1e-5,
                flat_foot: false,
            };
            rests(case.scope(), &query, &mut Shortlist::default(), &mut found);
            found.floor.or(found.others.first().copied())
        });
        // At the body's side the height is very sensitive, so the twin brackets it with a thinner and a fatter body.
        let [thin, fat] = [-AGREE, AGREE].map(|change| case.rest(case.shape.reach + change as f32));
        let Some(rest) = rest else {
            assert_eq!(thin, None, "case {number} misses a rest");
            continue;
        };
        let height = f64::from(rest.height);
        assert!(
            thin.is_none_or(|low| low <= height) && fat.is_some_and(|high| height <= high),
            "case {number}: {rest:?}, {thin:?}, {fat:?}"
        );
        let off_piece = query::Gap::new([Wide::of(rest.point); 2], case.corners)
            .offset()
            .length();
        assert!(
            off_piece < AGREE && (rest.normal.length() - 1.0).abs() < 1e-3,
            "case {number}: {rest:?}"
        );
        *if rest.on_face { &mut faces } else { &mut edges } += 1;
    }
    assert!(
        faces > CASES / 10 && edges > CASES / 10,
        "{faces} faces, {edges} edges"
    );
}

#[test]
fn on_dense_ground_passing_packets_over_changes_no_answer() {
    let (mut dice, mut floors, mut seams, mut overlaps) = (Dice::new(3), 0, 0, 0);
    for round in 0..12 {
        let turn = [Quat::IDENTITY, dice.rotation()][round % 2];
        let (noise, shift) = (
            [0.0, 0.002, 0.03][round % 3],
            dice.point([1.0, 900.0][round / 6]),
        );
        // Waves, and a wall at one end.
        let height = |k: usize| {
            let [x, z] = [k % 64, k / 64].map(|k| k as f32);
            0.05 * libm::sinf(x / 9.0) + dice.between(0.0, noise) + f32::from(z > 55.0)
        };
        let heights: Vec<_> = (0..64 * 64).map(height).collect();
        let ground = Part::new(Mesh::heightfield(&heights, 64, [0.025, 0.025]).unwrap());
        let mut world = World::new();
        world.add(ground.pose(Pose::new(shift, turn))).unwrap();
        let (world, frame) = (&world.geometry, &Frame::new(turn * Vec3::Y));
        let [dense, mut plain] = [(); 2].map(|()| cache_of(world));
        plain.has_one_way = true;
        assert!(dense.is_dense() && !plain.is_dense());
        for number in 0..25 {
            let at = Vec3::new(
                dice.between(0.2, 1.4),
                dice.between(0.0, 0.1),
                dice.between(0.2, 1.1),
            );
            let placement = Placement {
                coarse: turn * at + shift,
                fine: dice.point(0.01),
                frame,
                shape: Shape {
                    top: 1.4,
                    ..Shape::ball(0.4)
                },
                flat: false,
            };
            let rest = RestQuery {
                placement,
                bounds: placement.bounds(-0.9, 0.1),
                low: -0.9,
                high: 0.4,
                headroom: 0.1,
                gentle: 0.7,
                epsilon: 1e-4,
                flat_foot: number % 5 == 0,
            };
            let penetration = PenetrationQuery {
                placement,
                bounds: placement.bounds(0.0, 0.0),
                least_depth: 1e-4,
                tolerated_depth: 1e-4,
                motion: Vec3::ZERO,
            };
            let [found, expected] = [&dense, &plain].map(|cache| {
                let (among, mut found) = (Among::All, Rests::default());
                let (scope, list) = (
                    Scope {
                        world,
                        cache,
                        among,
                    },
                    &mut Shortlist::default(),
                );
                rests(scope, &rest, list, &mut found);
                (found, deepest_penetration(scope, &penetration, list).0)
            });
            assert_eq!(
                format!("{found:?}"),
                format!("{expected:?}"),
                "round {round}, {number}"
            );
            floors += u32::from(found.0.floor.is_some());
            seams += u32::from(found.0.others.iter().any(|rest| rest.is_seam));
            overlaps += u32::from(found.1.is_some());
        }
    }
    assert!(
        floors > 30 && seams > 30 && overlaps > 30,
        "{floors} {seams} {overlaps}"
    );
}
