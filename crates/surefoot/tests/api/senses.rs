//! Awareness over time, for one viewer and for many.

use surefoot::sight::{Awareness, Change, Senses, Senses2, Target, Viewer};
use surefoot::{Eye, Eye2, Look, Sight, Vec2, Vec3, World, World2};

use crate::dice::Dice;
use crate::near::near;
use crate::sight::{cone, eye, wall, zone};
use crate::twin::clutter;

const AHEAD: Vec3 = Vec3::new(5.0, 0.0, 0.0);

#[test]
fn awareness_rises_and_fades_alike_at_every_tick_rate() {
    let sight = cone(90.0, 10.0).rates(0.5, 0.25).unwrap();
    let seen = sight.look(&World::new(), eye(), &[AHEAD]);
    for rate in [30, 60, 144] {
        let (mut awareness, mut changes, dt) =
            (Awareness::<Vec3>::default(), Vec::new(), 1.0 / rate as f32);
        for tick in 1..=7 * rate {
            let look = if tick <= 5 * rate { seen } else { Look::TooFar };
            changes.extend(
                awareness
                    .update(&sight, look, AHEAD, 1.0, dt)
                    .map(|change| (change, tick)),
            );
        }
        let [(Change::Noticed, noticed), (Change::Lost, lost)] = changes[..] else {
            panic!("{changes:?}")
        };
        assert!((2 * rate..=2 * rate + 1).contains(&noticed) && lost == 5 * rate + 1);
        near(awareness.level(), 0.5, 0.25 * dt);
    }
}

#[test]
fn the_memory_stays_where_the_target_was_seen_and_runs_out_once() {
    let (sight, mut world, mut senses) = (
        cone(90.0, 10.0)
            .rates(0.5, 0.25)
            .unwrap()
            .memory(3.0)
            .unwrap(),
        World::new(),
        Senses::new(),
    );
    world.add(wall(6.0, 3.0)).unwrap();
    let mut forgotten = Vec::new();
    for tick in 1..=6 * 64 {
        let at = if tick <= 64 {
            AHEAD
        } else {
            Vec3::new(7.0 + tick as f32 / 500.0, 0.0, 0.0)
        };
        let events = senses.update(
            &world,
            &[Viewer::new(1, &sight, eye())],
            &[Target::new(2, at)],
            1.0 / 64.0,
        );
        forgotten.extend(events.unwrap().iter().map(|event| (event.change, tick)));
        assert_eq!(
            senses.awareness(1, 2).last_known(),
            (tick < 4 * 64).then_some(AHEAD)
        );
    }
    assert_eq!(forgotten, [(Change::Forgotten, 4 * 64)]);
    assert_eq!(senses.known_to(1).count(), 0);
}

#[test]
fn a_budget_is_shared_fairly_and_does_not_slow_awareness() {
    let (sight, mut senses, dt) = (
        cone(90.0, 10.0).rates(0.5, 0.25).unwrap(),
        Senses::new(),
        1.0 / 60.0,
    );
    let viewers = [100, 101].map(|id| Viewer::new(id, &sight, eye()));
    let targets = [0, 1, 2, 3, 4].map(|id| Target::new(id, AHEAD));
    senses.set_budget(Some(3));
    for tick in 1..=60 {
        senses
            .update(&World::new(), &viewers, &targets, dt)
            .unwrap();
        assert_eq!(senses.lines_tested(), 3);
        for pair in (0..10).filter(|_| tick >= 4) {
            let awareness = senses.awareness(100 + pair / 5, pair % 5);
            assert!(
                awareness.age().unwrap() < 3.5 * dt,
                "not looked at in four ticks"
            );
            near(awareness.level(), 0.5 * tick as f32 * dt, 0.5 * 3.5 * dt);
        }
    }
}

#[test]
fn a_noise_is_remembered_and_teams_and_darkness_hide() {
    let (sight, mut senses) = (cone(360.0, 10.0), Senses2::new());
    let viewer = Viewer::new(1, &sight, Eye2::new(Vec2::ZERO, Vec2::X)).watching(2);
    let target = |id| Target::new(id, Vec2::X).teams(2);
    senses.hear(1, 9, [3.0, 4.0], 0.5);
    let targets = [
        target(1),
        target(2).teams(1),
        target(3).factor(0.0),
        target(4).factor(0.5),
    ];
    senses
        .update(&World2::new(), &[viewer], &targets, 1.0)
        .unwrap();
    let known: Vec<_> = senses
        .known_to(1)
        .map(|(id, known)| (id, known.level(), known.last_known()))
        .collect();
    assert_eq!(
        known,
        [
            (4, 0.5, Some(Vec2::X)),
            (9, 0.25, Some(Vec2::new(3.0, 4.0)))
        ]
    );
    let before = senses.state().clone();
    let refusal = senses
        .update(&World2::new(), &[viewer], &[target(4), target(4)], 1.0)
        .unwrap_err();
    assert_eq!(
        (refusal.to_string().as_str(), senses.state()),
        ("two targets have the id 4", &before)
    );
}

const POINTS: [Vec3; 2] = [Vec3::new(0.0, 1.5, 0.0), Vec3::new(0.0, 0.5, 0.0)];

fn crowd<'a>(sight: &'a Sight, tick: u64) -> (Vec<Viewer<'a>>, Vec<Target<'a>>, Vec<(Eye, Vec3)>) {
    let mut dice = Dice::new(5);
    let mut body = |_| {
        let (start, velocity) = (dice.point(9.0), dice.point(0.3));
        let at = start + velocity * tick as f32;
        (Eye::new(at + Vec3::Y, velocity), at)
    };
    let bodies: Vec<_> = (0..80).map(&mut body).collect();
    let roles = (0..).zip(&bodies).map(|(id, &(eye, at))| {
        (
            Viewer::new(id, sight, eye),
            Target::new(id, at).points(&POINTS),
        )
    });
    let (viewers, targets) = roles.unzip();
    (viewers, targets, bodies)
}

fn keen() -> Sight {
    let zones = [
        zone(90.0, 9.0).lose_range(11.0).far_gain(0.3),
        zone(360.0, 3.0).gain(0.5),
    ];
    Sight::from_zones(&zones)
        .unwrap()
        .rates(4.0, 2.0)
        .unwrap()
        .memory(0.5)
        .unwrap()
}

#[test]
fn a_crowd_knows_what_looking_at_every_pair_would_tell() {
    let (world, sight, mut senses) = (clutter(&mut Dice::new(1)).world, keen(), Senses::new());
    let (mut plain, mut changes) = (vec![Awareness::<Vec3>::default(); 80 * 80], Vec::new());
    for tick in 0..20 {
        let (viewers, targets, bodies) = crowd(&sight, tick);
        let events = senses.update(&world, &viewers, &targets, 0.125).unwrap();
        let events: Vec<_> = events
            .iter()
            .map(|event| (event.viewer, event.target, event.change))
            .collect();
        let mut wanted = Vec::new();
        for (pair, awareness) in plain
            .iter_mut()
            .enumerate()
            .filter(|(pair, _)| pair / 80 != pair % 80)
        {
            let ((eye, _), (_, at), viewer, target) = (
                bodies[pair / 80],
                bodies[pair % 80],
                pair as u64 / 80,
                pair as u64 % 80,
            );
            let look = sight.look_again(
                &world,
                eye,
                &POINTS.map(|point| at + point),
                awareness.is_in_sight(),
            );
            wanted.extend(
                awareness
                    .update(&sight, look, at, 1.0, 0.125)
                    .map(|change| (viewer, target, change)),
            );
            let got = senses.awareness(viewer, target);
            assert_eq!(
                (got.level(), got.last_known()),
                (awareness.level(), awareness.last_known())
            );
        }
        assert_eq!(events, wanted);
        changes.extend(events.iter().map(|event| event.2));
    }
    assert!(
        [Change::Noticed, Change::Lost, Change::Forgotten]
            .iter()
            .all(|change| changes.contains(change))
    );
}

#[test]
fn a_rollback_replays_the_same_whatever_the_order_of_the_lists() {
    let (world, sight) = (clutter(&mut Dice::new(1)).world, keen());
    let play = |senses: &mut Senses, ticks: std::ops::Range<u64>, reversed: bool| {
        senses.set_budget(Some(100));
        for tick in ticks {
            let (mut viewers, mut targets, _) = crowd(&sight, tick);
            if reversed {
                viewers.reverse();
                targets.reverse();
            }
            senses.update(&world, &viewers, &targets, 0.1).unwrap();
            assert!((99..=100).contains(&senses.lines_tested()));
        }
        senses.state().clone()
    };
    let (mut first, mut second) = (Senses::new(), Senses::new());
    let saved = play(&mut first, 0..7, false);
    second.restore(&saved);
    assert_eq!(
        play(&mut first, 7..15, false),
        play(&mut second, 7..15, true)
    );
    assert_ne!(first.state(), &saved);
}

#[test]
fn a_tick_allocates_nothing_once_the_buffers_have_grown() {
    let (world, sight, mut senses) = (clutter(&mut Dice::new(1)).world, keen(), Senses::new());
    let (viewers, targets, _) = crowd(&sight, 0);
    let mut tick = || assert!(senses.update(&world, &viewers, &targets, 0.5).is_ok());
    (0..20).for_each(|_| tick());
    assert_eq!(allocation_counter::measure(tick).count_total, 0);
}

#[test]
fn hostile_numbers_leave_awareness_finite() {
    let (sight, mut senses, mut dice) = (keen(), Senses::new(), Dice::new(3));
    let numbers = [
        f32::NAN,
        f32::INFINITY,
        -f32::INFINITY,
        f32::MAX,
        1e-42,
        0.0,
        -1.0,
        1.0,
        0.1,
    ];
    for _ in 0..3000 {
        let [a, b, c, factor, amount, dt] = [(); 6].map(|()| numbers[dice.below(numbers.len())]);
        let offsets = [Vec3::splat(c), Vec3::X];
        let viewers = [Viewer::new(0, &sight, Eye::new([a; 3], [b; 3]))];
        senses.hear(0, 1, [c; 3], amount);
        senses
            .update(
                &World::new(),
                &viewers,
                &[Target::new(1, [b; 3]).points(&offsets).factor(factor)],
                dt,
            )
            .unwrap();
        let known = senses.awareness(0, 1);
        assert!((0.0..=1.0).contains(&known.level()));
        assert!(
            known.last_known().is_none_or(Vec3::is_finite)
                && known.age().is_none_or(f32::is_finite)
        );
    }
}
