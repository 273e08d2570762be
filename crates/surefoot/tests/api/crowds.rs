//! Solid bodies that are put, pushed or carried into each other.

use surefoot::*;

use crate::dice::Dice;
use crate::near::near;
use crate::stage::*;

in_both_dimensions!(
    a_pushed_row_moves_as_one,
    a_row_with_nowhere_to_go_is_crushed_and_does_not_merge,
    a_tower_stands_on_a_lift,
    a_rider_goes_with_its_carrier_and_keeps_the_speed_in_a_jump,
    neighbours_on_a_train_do_as_on_still_ground,
    a_belt_takes_a_row_up_to_a_standing_body_and_no_further,
    the_strong_shove_a_row_until_it_meets_a_wall,
    a_body_that_flies_into_another_stops,
);

pub fn solid() -> Config {
    Config::default().solid(true)
}

pub struct Scene<V: Vector> {
    pub world: World<V>,
    pub bodies: Vec<Character<V>>,
    crowd: Crowd<V>,
}

impl<V: Vector> Scene<V> {
    fn new(world: World<V>, bodies: impl IntoIterator<Item = (Config, V)>) -> Self {
        let bodies = bodies
            .into_iter()
            .map(|(config, at)| Character::new(config, at).unwrap());
        Self {
            world,
            bodies: bodies.collect(),
            crowd: Crowd::new(),
        }
    }

    fn step(&mut self, wishes: &[Wish<V>]) -> Vec<Report<V>> {
        self.crowd
            .step(&self.world, &mut self.bodies, wishes, DT)
            .to_vec()
    }

    /// No two may overlap meanwhile.
    #[track_caller]
    fn play(
        &mut self,
        ticks: u32,
        wishes: &[Wish<V>],
        mut each: impl FnMut(&mut World<V>, f32),
    ) -> Vec<Report<V>> {
        let mut reports = Vec::new();
        for tick in 1..=ticks {
            each(&mut self.world, tick as f32 * DT);
            reports = self.step(wishes);
            assert!(
                overlap(&self.bodies) < SKIN,
                "{} at tick {tick}",
                overlap(&self.bodies)
            );
        }
        reports
    }

    fn feet(&self) -> Vec<Vec3> {
        self.bodies.iter().map(feet).collect()
    }
}

/// The deepest overlap of any two upright capsules, by looking at all pairs.
pub fn overlap<V: Vector>(bodies: &[Character<V>]) -> f32 {
    let of_pair = |a: &Character<V>, b: &Character<V>| {
        let core = |body: &Character<V>| {
            [body.radius(), body.height() - body.radius()].map(|y| feet(body).y + y)
        };
        let ([a_low, a_high], [b_low, b_high]) = (core(a), core(b));
        let y = if a.config().top_down {
            feet(a).y - feet(b).y
        } else {
            (a_low - b_high).max(b_low - a_high).max(0.0)
        };
        a.radius() + b.radius()
            - Vec3 {
                y,
                ..feet(a) - feet(b)
            }
            .length()
    };
    let pairs = bodies
        .iter()
        .enumerate()
        .flat_map(|(k, a)| bodies[..k].iter().map(move |b| of_pair(a, b)));
    pairs.fold(f32::MIN, f32::max)
}

fn row<V: Sideways>(count: u8) -> impl Iterator<Item = (Config, V)> {
    (0..count).map(|k| (solid(), V::xy(0.85 * f32::from(k), 0.0)))
}

fn tower<V: Sideways>(count: u8) -> impl Iterator<Item = (Config, V)> {
    (0..count).map(|k| (solid(), V::xy(0.0, 0.01 + 1.82 * f32::from(k))))
}

/// Adds a part that can move, and gives what moves it at a steady velocity.
fn mover<V: Sideways>(
    world: &mut World<V>,
    part: Part<V>,
    velocity: [f32; 2],
) -> (PartId, impl Fn(&mut World<V>, f32) + use<V>) {
    let id = world.add(part.moving()).unwrap();
    let at = move |time: f32| Pose::at(V::xy(velocity[0] * time, velocity[1] * time));
    (id, move |world: &mut World<V>, time| {
        world.move_part(id, at(time)).unwrap()
    })
}

#[test]
fn a_heap_comes_apart_inside_its_corner_and_rests() {
    let walls = [
        block([-1.0, 0.0, -1.0], [-0.5, 3.0, 30.0]),
        block([-1.0, 0.0, -1.0], [30.0, 3.0, -0.5]),
    ];
    let mut scene = Scene::new(
        world_of(walls.into_iter().chain([floor()])),
        [(solid(), Vec3::ZERO); 60],
    );
    for _ in 0..420 {
        scene.step(&[]);
        assert!(
            scene
                .feet()
                .iter()
                .all(|at| at.x.min(at.z) > -0.1 && at.y < SKIN)
        );
    }
    let parted = scene.feet();
    scene.play(10, &[], |_, _| ());
    assert_eq!(scene.feet(), parted);
}

#[test]
fn bodies_of_any_sizes_part_from_above_and_half_way_up_each_other() {
    let mut dice = Dice::new(1);
    let discs = (0..40).map(|k| {
        (
            Config::top_down(if k == 0 { 6.0 } else { dice.between(0.05, 0.8) }).solid(true),
            Vec2::ZERO,
        )
    });
    let mut flat = Scene::new(World2::new(), discs);
    let low_room = world_of([floor(), block([-9.0, 3.1, -9.0], [9.0, 4.0, 9.0])]);
    let mut stack = Scene::new(low_room, [0.0, 1.2].map(|y| (solid(), Vec3::Y * y)));
    for _ in 0..900 {
        flat.step(&[]);
        stack.step(&[]);
    }
    assert!(overlap(&flat.bodies) < SKIN && overlap(&stack.bodies) < SKIN);
}

fn a_pushed_row_moves_as_one<V: Sideways>() {
    // The second is faster than a body is wide.
    for speed in [2.0, 60.0] {
        let mut world = world_of([V::floor()]);
        let (_, press) = mover(&mut world, V::block([-1.5, 0.0], [-0.5, 3.0]), [speed, 0.0]);
        let mut scene = Scene::new(world, row(10));
        scene.step(&[]);
        let reports = scene.play(60, &[], press);
        for ((at, report), k) in scene.feet().into_iter().zip(reports).zip(0_u8..) {
            close(at, [speed - 0.09 + 0.81 * f32::from(k), 0.01, 0.0], 0.01);
            assert!(report.crushed.is_none() && report.ground.is_grounded());
        }
        let bump = scene.bodies[9].bumps().next().unwrap();
        assert_eq!(bump.character, Some(8));
        near(bump.speed, speed, 0.02 * speed);
    }
}

fn a_row_with_nowhere_to_go_is_crushed_and_does_not_merge<V: Sideways>() {
    for speed in [0.1, 2.0] {
        let mut world = world_of([V::floor(), V::block([4.0, 0.0], [5.0, 3.0])]);
        let (id, press) = mover(&mut world, V::block([-1.5, 0.0], [-0.5, 3.0]), [speed, 0.0]);
        let mut scene = Scene::new(world, row(5));
        scene.step(&[]);
        // The five take 4.06 of the 4.5.
        let ticks = |travel: f32| (travel / speed / DT) as u32;
        let reports = scene.play(ticks(0.42), &[], &press);
        assert!(reports.iter().all(|report| report.crushed.is_none()));
        let reports = scene.play(ticks(0.3), &[], |world, time| {
            press(world, time + 0.42 / speed)
        });
        assert_eq!(reports[0].crushed, Some(id));
        near(scene.feet()[4].x, 3.59, 0.005);
        let reports = scene.play(30, &[], |world, _| press(world, 0.0));
        assert!(reports.iter().all(|report| report.crushed.is_none()));
    }
}

#[test]
fn a_pressed_crowd_with_room_at_the_sides_gets_out_unhurt() {
    let mut world = world_of([floor(), block([3.0, 0.0, -20.0], [4.0, 3.0, 20.0])]);
    let (_, press) = mover(
        &mut world,
        block([-1.5, 0.0, -20.0], [-0.5, 3.0, 20.0]),
        [1.0, 0.0],
    );
    let places = [
        [0.0, 0.0],
        [0.9, 0.4],
        [1.8, -0.1],
        [0.2, 1.2],
        [2.4, 0.7],
        [1.0, -0.9],
    ];
    let mut scene = Scene::new(world, places.map(|[x, z]| (solid(), Vec3::new(x, 0.0, z))));
    for tick in 0..125 {
        let reports = scene.play(1, &[], |world, _| press(world, tick as f32 * DT));
        assert!(
            reports.iter().all(|report| report.crushed.is_none()),
            "at tick {tick}"
        );
    }
}

fn a_tower_stands_on_a_lift<V: Sideways>() {
    for velocity in [[0.0, 3.0], [30.0, -8.0]] {
        let mut world = World::new();
        let (_, lift) = mover(&mut world, V::block([-3.0, -1.0], [3.0, 0.0]), velocity);
        let mut scene = Scene::new(world, tower(4));
        scene.play(20, &[], |_, _| ());
        let before = scene.feet();
        let reports = scene.play(60, &[], lift);
        for ((at, was), report) in scene.feet().into_iter().zip(before).zip(reports) {
            close(at - was, [velocity[0], velocity[1], 0.0], 0.005);
            close(report.carried, V::xy(velocity[0], velocity[1]), 0.01);
            assert!(report.ground.is_grounded());
        }
    }
}

/// Of boxes, since round heads would slip off each other.
#[test]
fn a_lift_crushes_a_tower_under_a_ceiling() {
    let mut world = world_of([rectangle([-3.0, 6.0], [3.0, 7.0])]);
    let (id, lift) = mover(&mut world, rectangle([-3.0, -1.0], [3.0, 0.0]), [0.0, 1.0]);
    let mut scene = Scene::new(
        world,
        tower(3).map(|(config, at)| (config.corner_radius(0.0), at)),
    );
    scene.play(20, &[], |_, _| ());
    assert_eq!(scene.play(40, &[], lift)[0].crushed, Some(id));
}

fn a_rider_goes_with_its_carrier_and_keeps_the_speed_in_a_jump<V: Sideways>() {
    let mut scene = Scene::new(world_of([V::floor()]), tower(2));
    scene.play(20, &[], |_, _| ());
    let walk = Wish::walk(V::xy(2.0, 0.0));
    scene.play(30, &[walk], |_, _| ());
    // The rider jumps, and then its carrier does.
    for wishes in [
        [walk, Wish::default().jump(5.0)],
        [walk.jump(5.0), Wish::default()],
    ] {
        scene.play(1, &wishes, |_, _| ());
        scene.play(14, &[walk], |_, _| ());
        near(scene.feet()[1].y, 1.82 + 0.625, 0.02);
        assert!(scene.play(45, &[walk], |_, _| ())[1].ground.is_grounded());
    }
    close(scene.feet()[0], [5.0, 0.01, 0.0], 0.005);
    close(scene.feet()[1], [5.0, 1.82, 0.0], 0.03);
}

fn neighbours_on_a_train_do_as_on_still_ground<V: Sideways>() {
    let [still, fast] = [0.0, 40.0].map(|speed| {
        let mut world = World::new();
        let (_, train) = mover(&mut world, V::block([-9.0, -1.0], [9.0, 0.0]), [speed, 0.0]);
        let mut scene = Scene::new(world, row(5));
        for tick in 0..120_u8 {
            let wish = |k: u8| {
                Wish::walk(V::xy(2.0 - f32::from(k), 0.0)).jump(if tick == 20 + 7 * k {
                    4.0
                } else {
                    0.0
                })
            };
            scene.play(1, &[0, 1, 2, 3, 4].map(wish), |world, _| {
                train(world, f32::from(tick) * DT)
            });
        }
        scene
            .feet()
            .into_iter()
            .map(move |at| at - Vec3::X * (speed * 119.0 * DT))
    });
    still
        .zip(fast)
        .for_each(|(still, fast)| close(fast, still, 0.002));
}

fn a_belt_takes_a_row_up_to_a_standing_body_and_no_further<V: Sideways>() {
    let mut world = world_of([V::block([4.0, -1.0], [9.0, 0.0])]);
    let (_, deck) = mover(
        &mut world,
        V::block([-20.0, -1.0], [3.0, -0.001]),
        [2.0, 0.0],
    );
    let mut scene = Scene::new(world, row(3).chain([(solid(), V::xy(4.5, 0.0))]));
    scene.step(&[]);
    scene.play(120, &[], deck);
    for (at, x) in scene.feet().into_iter().zip([2.07, 2.88, 3.69, 4.5]) {
        near(at.x, x, 0.01);
    }
}

fn the_strong_shove_a_row_until_it_meets_a_wall<V: Sideways>() {
    let shove = |[own, theirs]: [f32; 2], ticks| {
        let bodies = row(4)
            .enumerate()
            .map(|(k, (config, at))| (config.strength(if k == 0 { own } else { theirs }), at));
        let mut scene = Scene::new(
            world_of([V::floor(), V::block([9.0, 0.0], [10.0, 3.0])]),
            bodies,
        );
        let reports = scene.play(ticks, &[Wish::walk(V::xy(4.0, 0.0))], |_, _| ());
        assert!(reports.iter().all(|report| report.crushed.is_none()));
        (reports[0].velocity.to_vec3().x, scene)
    };
    for (strengths, speed) in [
        ([0.0, 0.0], 0.0),
        ([3.0, 3.0], 0.0),
        ([1.0, 2.0], 0.0),
        ([1.0, 0.0], 4.0),
        ([4.0, 1.0], 3.0),
    ] {
        let (made, scene) = shove(strengths, 60);
        near(made, speed, 0.05);
        let hit = |body: usize| {
            scene.bodies[body]
                .bumps()
                .find(|bump| bump.character == Some(1 - body))
                .map(|bump| bump.speed)
        };
        near(hit(0).unwrap(), 4.0, 0.01);
        near(hit(1).unwrap_or(0.0), speed, 0.05);
    }
    let (made, scene) = shove([1.0, 0.0], 150);
    near(made, 0.0, 0.01);
    near(scene.feet()[0].x, 8.59 - 3.0 * 0.81, 0.01);
}

#[test]
fn an_ogre_wades_through_rats_and_they_do_not_stop_each_other_for_it() {
    let rat = solid()
        .radius(0.15)
        .height(0.9)
        .step_height(0.1)
        .strength(0.1);
    let rats = (0..300_u16).map(|k| {
        (
            rat,
            Vec3::new(
                2.0 + 0.33 * f32::from(k / 20),
                0.0,
                0.33 * (f32::from(k % 20) - 9.3),
            ),
        )
    });
    let ogre = solid().radius(0.8).height(3.0).strength(10.0);
    let mut scene = Scene::new(
        world_of([floor()]),
        [(ogre, Vec3::ZERO)].into_iter().chain(rats),
    );
    scene.play(180, &[Wish::walk([3.0, 0.0, 0.0])], |_, _| ());
    assert!(scene.feet()[0].x > 8.0, "{:?}", scene.feet()[0]);
}

fn a_body_that_flies_into_another_stops<V: Sideways>() {
    let mut world = world_of([V::block([3.0, -1.0], [20.0, 0.0])]);
    let belt = V::block([-9.0, -1.0], [2.0, 0.0]).surface_velocity(V::xy(30.0, 0.0));
    world.add(belt).unwrap();
    let mut scene = Scene::new(world, [-2.0, 6.0].map(|x| (solid(), V::xy(x, 0.0))));
    scene.play(3, &[], |_, _| ());
    scene.play(1, &[Wish::default().jump(4.0)], |_, _| ());
    scene.play(60, &[], |_, _| ());
    near(scene.feet()[0].x, 5.19, 0.02);
    assert_eq!(scene.feet()[1].x, 6.0);
}

#[test]
fn layers_choose_which_bodies_meet() {
    for (layers, mask, is_met) in [
        (1, u32::MAX, true),
        (2, 1, true),
        (2, 2, false),
        (4, 1, false),
    ] {
        let configs = [
            solid().body_mask(3),
            solid().body_layers(layers).body_mask(mask),
        ];
        let mut scene = Scene::new(
            world_of([floor()]),
            configs.into_iter().zip([Vec3::ZERO, Vec3::X]),
        );
        (0..60).for_each(|_| _ = scene.step(&[Wish::walk([2.0, 0.0, 0.0])]));
        near(scene.feet()[0].x, if is_met { 0.19 } else { 2.0 }, 0.01);
        assert_eq!(scene.feet()[1].x, 1.0);
    }
}

/// The index looks at few pairs, in grids of several sizes.
#[test]
fn no_two_of_a_wild_mixed_crowd_overlap() {
    let mut dice = Dice::new(2);
    let mut world = world_of([floor()]);
    let (_, sweep) = mover(
        &mut world,
        block([-12.0, 0.0, -2.0], [-11.0, 9.0, 2.0]),
        [4.0, 0.0],
    );
    let bodies = (0..100_u8).map(|k| {
        let radius = [0.1, 0.4, 0.4, 0.9][dice.below(4)];
        let config = solid()
            .radius(radius)
            .height(4.5 * radius)
            .strength([0.0, 0.0, 1.0, 5.0][dice.below(4)]);
        (
            config,
            Vec3::new(
                2.0 * f32::from(k / 10) - 9.0,
                0.0,
                2.0 * f32::from(k % 10) - 9.0,
            ),
        )
    });
    let mut scene = Scene::new(world, bodies.collect::<Vec<_>>());
    for round in 0..10_u8 {
        let inward =
            |at: Vec3| Wish::walk(dice.point(3.0) - at * 0.7).jump(dice.between(-6.0, 6.0));
        let wishes: Vec<_> = scene.feet().into_iter().map(inward).collect();
        for tick in 0..30_u8 {
            sweep(
                &mut scene.world,
                (30.0 * f32::from(round) + f32::from(tick)) * DT,
            );
            scene.step(&wishes);
            assert!(
                overlap(&scene.bodies) < 0.02,
                "{} in round {round}",
                overlap(&scene.bodies)
            );
        }
    }
}

#[test]
fn a_fast_press_gathers_a_loose_row() {
    let mut world = world_of([floor()]);
    let (_, press) = mover(
        &mut world,
        block([-2.0, 0.0, -3.0], [-1.0, 3.0, 3.0]),
        [40.0, 0.0],
    );
    let mut scene = Scene::new(world, [0.0, 1.3, 2.9, 4.4].map(|x| (solid(), Vec3::X * x)));
    scene.step(&[]);
    scene.play(15, &[], press);
    close(scene.feet()[3], [9.41 + 3.0 * 0.81, 0.01, 0.0], 0.01);
}

#[test]
fn a_ledge_guard_holds_against_a_shove() {
    let careful = solid().max_drop(0.5);
    let bodies = [
        (
            careful.radius(1.0).height(3.0).strength(10.0),
            Vec3::X * 2.0,
        ),
        (careful, Vec3::new(4.0, 0.0, 0.005)),
    ];
    let mut scene = Scene::new(
        world_of([block([-5.0, -1.0, -5.0], [5.0, 0.0, 5.0])]),
        bodies,
    );
    let reports = scene.play(120, &[Wish::walk([8.0, 0.0, 0.0])], |_, _| ());
    assert!(reports.iter().all(|report| report.ground.is_grounded()));
}

#[test]
fn a_body_walks_off_the_heads_that_it_stands_between() {
    let below = [[-0.45, -0.45], [0.45, -0.45], [-0.45, 0.45], [0.45, 0.45]]
        .map(|[x, z]| (solid(), Vec3::new(x, 0.0, z)));
    let mut scene = Scene::new(
        world_of([floor()]),
        [(solid().strength(9.0), Vec3::Y * 2.0)]
            .into_iter()
            .chain(below),
    );
    assert!(scene.play(40, &[], |_, _| ())[0].ground.is_grounded());
    scene.play(60, &[Wish::walk([4.0, 0.0, 0.0])], |_, _| ());
    close(scene.feet()[0], [4.0, 0.01, 0.0], 0.05);
    close(scene.feet()[4], [0.45, 0.01, 0.45], 0.001);
}

#[test]
fn bodies_that_leave_one_spot_each_its_own_way_do_not_lock() {
    for (count, turn) in (3..=12).flat_map(|count| (0..12).map(move |turn| (count, turn))) {
        let mut scene = Scene::new(world_of([floor()]), vec![(solid(), Vec3::Y * 0.01); count]);
        let wish = |k: usize| {
            let degrees = 360.0 * k as f32 / count as f32 + 31.0 * turn as f32;
            Wish::walk(Quat::from_axis_angle(Vec3::Y, degrees) * Vec3::X * 3.0)
        };
        let wishes: Vec<_> = (0..count).map(wish).collect();
        (0..90).for_each(|_| drop(scene.step(&wishes)));
        let is_away = |feet: &Vec3| feet.length() > 3.5;
        assert!(
            scene.feet().iter().all(is_away),
            "{count} bodies, turn {turn}"
        );
    }
}
