//! What each key does in a run, and steering, rewinding and replaying one.

use std::fs;

use surefoot::{Vec2, Vec3};
use surefoot_scene::scenario::{Move, Sight};
use surefoot_scene::{RandomCrowd, Runner, ScenarioFile, Space, Stage, bounds, demo};

use crate::format::parse;

pub const FLOOR: &str = "boxes = [{ min = [-50, -1, -50], max = [50, 0, 50] }]\n";
pub const HERO: &str = "[[character]]\nname = 'hero'\nposition = [0, 0, 0]\n";

pub fn finished<V: Space>(text: &str) -> Runner<V> {
    let mut runner = Runner::new(parse(text)).unwrap();
    runner.finish().unwrap();
    runner
}

#[track_caller]
pub fn assert_near<V: Space>(found: V, wanted: impl Into<V>) {
    assert!(
        (found - wanted.into()).to_vec3().length() < 0.02,
        "{found:?}"
    );
}

#[test]
fn a_move_starts_with_the_step_that_leaves_its_tick_in_whatever_order_it_is_written() {
    let moves = "moves = [{ at = 0.8 }, { at = 0.26, velocity = [10, 3, 0] }]";
    let runner = finished::<Vec3>(&format!("rate = 10\nseconds = 1\n{FLOOR}{HERO}{moves}"));
    assert_near(runner.characters()[0].position(), [5.0, 0.0, 0.0]);
}

#[test]
fn a_jump_acts_once_and_is_not_buffered() {
    let text = format!(
        "seconds = 3\n{FLOOR}{HERO}moves = [{{ at = 0.5, jump = 6 }}, {{ at = 1, jump = 6 }}]"
    );
    let (mut runner, mut jumps) = (Runner::<Vec3>::new(parse(&text)).unwrap(), 0);
    while !runner.is_finished() {
        let was_grounded = runner.is_grounded(0);
        runner.step().unwrap();
        jumps += u32::from(was_grounded && !runner.is_grounded(0));
    }
    assert_eq!(jumps, 1);
}

#[test]
fn yaw_is_counter_clockwise_from_above_and_turns_the_rider_in_every_axes() {
    for (axes, thickness, right, forward) in [
        ("y-up", "[3, 0, 3]", Vec3::X, -Vec3::Z),
        ("unity", "[3, 0, 3]", Vec3::X, Vec3::Z),
        ("unreal", "[3, 3, 0]", Vec3::Y, Vec3::X),
    ] {
        let runner = finished::<Vec3>(&format!(
            "axes = '{axes}'\nseconds = 2\n[[character]]\nname = 'rider'\nposition = {0:?}\nfacing = {0:?}\n\
             [[platform]]\nboxes = [{{ min = [-3, -3, -3], max = {thickness} }}]\nkeys = [{{ at = 1 }}, {{ at = 2, yaw = 90 }}]",
            right.to_array()
        ));
        assert_near(runner.characters()[0].position(), forward);
        assert_near(runner.facing(0), forward);
    }
}

#[test]
fn yaw_in_2d_is_counter_clockwise_as_drawn() {
    for (axes, y) in [("y-up", 1.0), ("screen", -1.0)] {
        let platform =
            "[[platform]]\nwalls = [{ points = [[0, 0], [1, 0]] }]\nkeys = [{ yaw = 90 }]";
        let runner = finished::<Vec2>(&format!("dimensions = 2\naxes = '{axes}'\n{platform}"));
        assert_near(runner.platform_pose(0).transform_point(Vec2::X), [0.0, y]);
    }
}

#[test]
fn direction_and_clips_follow_the_real_movement() {
    let keys = "facing = [1, 0, 0]\nmoves = [{ velocity = [0, 0, 1] }]\nclips = [{ name = 'idle' }, \
        { name = 'left', direction = -90, speed = 2 }, { name = 'right', direction = 90, speed = 2 }]";
    let runner = finished::<Vec3>(&format!("{FLOOR}{HERO}{keys}"));
    assert_eq!(runner.direction(0), Some(90.0));
    let clips = runner
        .clips(0)
        .map(|(clip, weight)| (clip, (weight * 100.0).round()));
    assert_eq!(clips.collect::<Vec<_>>(), [(0, 50.0), (2, 50.0)]);

    let wall = "walls = [{ points = [[-5, 0, 2], [5, 0, 2]], height = 3 }]\n";
    let stopped = finished::<Vec3>(&format!("{wall}{FLOOR}{HERO}{keys}"));
    assert_eq!(
        (stopped.direction(0), stopped.clips(0).collect()),
        (None, vec![(0, 1.0)])
    );
}

#[test]
fn right_depends_on_which_way_y_points() {
    for (axes, degrees) in [("y-up", -90.0), ("screen", 90.0)] {
        let hero =
            "character = [{ name = 'a', position = [0, 0], moves = [{ velocity = [0, 1] }] }]";
        let runner = finished::<Vec2>(&format!(
            "dimensions = 2\ngravity = 0\naxes = '{axes}'\n{hero}"
        ));
        assert_eq!(runner.direction(0), Some(degrees));
        assert!(runner.is_grounded(0));
    }
}

#[test]
fn a_low_wall_hides_only_who_crouches() {
    let wall = "walls = [{ points = [[-5, 0, -4], [5, 0, -4]], height = 1.3 }]\n";
    let seen = |keys: &str| {
        let thief = format!("[[character]]\nname = 'thief'\n{keys}");
        let runner = finished::<Vec3>(&format!(
            "seconds = 1\n{wall}{FLOOR}{HERO}sight = {{ range = 9, fov = 90 }}\n{thief}"
        ));
        assert_eq!(runner.seen_by(1).count(), 0);
        runner.seen_by(0).collect::<Vec<_>>()
    };
    assert_eq!(seen("position = [0, 0, -5]"), [1]);
    assert_eq!(
        seen("position = [0, 0, -5]\nmoves = [{ height = 1 }]"),
        [0; 0]
    );
    assert_eq!(seen("position = [0, 0, -10]"), [0; 0]);
    assert_eq!(seen("position = [3, 0, -2]"), [0; 0]);
}

#[test]
fn the_seen_are_those_that_a_look_at_each_finds_also_after_going_back() {
    let mut scenario = parse(&format!("seconds = 2\n{FLOOR}"));
    RandomCrowd::new(150, 1).add_to(&mut scenario).unwrap();
    for (index, actor) in scenario.characters.iter_mut().enumerate() {
        let mut sight = Sight::default();
        (sight.range, sight.fov) = ([2.0, 6.0, 9.0, 9.0, 1e6][index % 5], 360.0);
        // A giant's head is nearer to another's eye than its feet are.
        if index % 3 == 0 {
            actor.height = 20.0;
        }
        actor.sight = (index % 7 != 0).then_some(sight);
    }
    let mut runner = Runner::<Vec3>::new(scenario).unwrap();
    let start = runner.snapshot();
    let compare = |runner: &Runner| {
        let mut total = 0;
        for viewer in 0..150 {
            let is_seen = |&target: &usize| {
                runner
                    .look(viewer, target)
                    .is_some_and(|look| look.is_visible())
            };
            let wanted: Vec<_> = (0..150).filter(is_seen).collect();
            assert_eq!(runner.seen_by(viewer).collect::<Vec<_>>(), wanted);
            total += if viewer % 5 == 4 { 0 } else { wanted.len() };
        }
        assert!(total > 100, "{total}");
    };
    compare(&runner);
    runner.finish().unwrap();
    compare(&runner);
    runner.restore(&start).unwrap();
    compare(&runner);
}

#[test]
fn markers_follow_each_other_within_a_tick_and_keep_to_their_speed() {
    let runner = finished::<Vec2>(
        "dimensions = 2\nseconds = 1\n\
         rail = [{ name = 'low', points = [[0, 0], [20, 0]] }, { name = 'high', points = [[0, 5], [20, 5]] }]\n\
         marker = [{ name = 'shadow', rail = 'high', target = 'slow' }, { name = 'slow', rail = 'low', target = 'mouse', speed = 3 },\n\
         { name = 'mouse', keys = [{ position = [2, 1] }, { at = 2, position = [22, 1] }] }]",
    );
    for (found, wanted) in runner
        .markers()
        .iter()
        .zip([[5.0, 5.0], [5.0, 0.0], [12.0, 1.0]])
    {
        assert_near(*found, wanted);
    }
}

#[test]
fn each_expectation_holds_or_fails_once() {
    let guard = "[[character]]\nname = 'guard'\nposition = [8, 0, 0]\nfacing = [-1, 0, 0]\nsight = { range = 5 }\n";
    let moves = "moves = [{ velocity = [2, 0, 0] }, { at = 1, velocity = [2, 0, 0], jump = 6 }]\n";
    let press = "[[platform]]\nboxes = [{ min = [7, 0, -1], max = [9, 1, 1] }]\n\
        keys = [{ at = 1.8, position = [0, 2, 0] }, { at = 2, position = [0, 1, 0] }]\n";
    let failed_at = |who: &str, keys: &str| {
        let expect = format!("[[expect]]\ncharacter = '{who}'\n{keys}");
        let runner = finished::<Vec3>(&format!(
            "seconds = 2\n{FLOOR}{HERO}{moves}{guard}{press}{expect}"
        ));
        assert!(runner.failures().len() < 2);
        runner.failures().first().map(|failure| failure.tick)
    };
    assert_eq!(failed_at("hero", "ends_near = [4, 0, 0]"), None);
    assert_eq!(
        failed_at("hero", "ends_near = [4.2, 0, 0]\nwithin = 0.1"),
        Some(120)
    );
    assert_eq!(failed_at("hero", "ends_near = [2, 0, 0]\nuntil = 1"), None);
    assert_eq!(failed_at("hero", "stays_grounded = true"), Some(61));
    assert_eq!(failed_at("hero", "stays_grounded = true\nfrom = 1.7"), None);
    assert_eq!(
        failed_at(
            "hero",
            "stays_in = { min = [-1, -1, -1], max = [1.01, 1, 1] }"
        ),
        Some(31)
    );
    assert_eq!(failed_at("hero", "never_seen = true\nuntil = 1.4"), None);
    assert!(failed_at("hero", "never_seen = true").is_some());
    assert_eq!(failed_at("hero", "never_crushed = true"), None);
    assert!(failed_at("guard", "never_crushed = true").is_some());
}

#[test]
fn level_files_are_brought_into_the_scenarios_unit_and_axes() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(
        folder.path().join("a.obj"),
        "v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3\n",
    )
    .unwrap();
    fs::write(folder.path().join("b.obj"), "v 0 0 0\nv 1 2 0\nl 1 2\n").unwrap();
    let load = |text: &str| {
        let file = ScenarioFile::parse(text, folder.path().join("s.toml")).unwrap();
        let stage = Stage::load(&file.scenario).map_err(|error| file.locate(error).to_string());
        stage.map(|stage| {
            bounds(stage.level.faces())
                .map(|(low, high)| low + high)
                .unwrap()
                .to_array()
        })
    };
    assert_eq!(
        load("level = 'a.obj'\naxes = 'unreal'"),
        Ok([1.0, 2.0, 3.0])
    );
    assert_eq!(
        load("level = 'a.obj'\nlevel_axes = 'blender'\nlevel_scale = 10"),
        Ok([10.0, 30.0, -20.0])
    );
    assert_eq!(
        load("dimensions = 2\nlevel = 'b.obj'\nlevel_axes = 'screen'"),
        Ok([1.0, -2.0, 0.0])
    );
    let said = load("\nlevel = 'missing.obj'").unwrap_err();
    assert!(
        said.contains("s.toml:2:") && said.contains("cannot read"),
        "{said}"
    );
}

/// A crowd in the built-in level, with one on the turntable, one following walls and one with a motor.
fn busy_run() -> Runner {
    let mut scenario = demo::level(1);
    RandomCrowd::new(12, 1).add_to(&mut scenario).unwrap();
    scenario.characters[0].position = Vec3::new(2.0, 0.25, -14.5);
    scenario.characters[0].moves.clear();
    scenario.characters[2].moves.clear();
    scenario.characters[2].follow_wall = Some(Default::default());
    scenario.characters[3]
        .moves
        .iter_mut()
        .for_each(|next| next.jump = 0.0);
    scenario.characters[3].motor = Some(Default::default());
    Runner::new(scenario).unwrap()
}

fn hash_after(runner: &mut Runner, steps: u32) -> u64 {
    (0..steps).for_each(|_| runner.step().unwrap());
    runner.hash()
}

#[test]
fn a_restored_snapshot_repeats_the_run() {
    let mut runner = busy_run();
    let before = hash_after(&mut runner, 150);
    let snapshot = runner.snapshot();
    let (after, facing) = (hash_after(&mut runner, 100), runner.facing(0));
    runner.restore(&snapshot).unwrap();
    assert_eq!((runner.tick(), runner.hash()), (150, before));
    assert_eq!(
        (hash_after(&mut runner, 100), runner.facing(0)),
        (after, facing)
    );
    assert_ne!(before, after);
    assert!(finished::<Vec3>(HERO).restore(&snapshot).is_err());
}

#[test]
fn a_driven_and_rewound_run_replays_from_text_to_the_same_hash() {
    let mut runner = busy_run();
    let drive = |runner: &mut Runner, speed: f32| {
        for tick in 0..90_u8 {
            let input = Move::new(0.0, [speed, 0.0, f32::from(tick / 30) / 3.0]);
            runner
                .drive(
                    1,
                    if tick == 40 {
                        input.jumping(5.0)
                    } else {
                        input
                    },
                )
                .unwrap();
            runner.step().unwrap();
        }
    };
    drive(&mut runner, 1.0);
    let snapshot = runner.snapshot();
    drive(&mut runner, 7.0);
    runner.restore(&snapshot).unwrap();
    drive(&mut runner, -2.0);
    assert!(runner.drive(1, Move::new(0.0, [f32::NAN; 3])).is_err());

    let replay = runner.replay();
    assert_eq!(replay.characters[1].moves.len(), 8);
    assert_eq!(finished::<Vec3>(&replay.to_toml()).hash(), runner.hash());
    assert_ne!(hash_after(&mut busy_run(), 180), runner.hash());
}

#[test]
fn a_runner_of_the_wrong_dimensions_is_refused() {
    assert!(Runner::<Vec2>::new(parse(HERO)).is_err());
}

#[test]
fn a_motor_speeds_up_turns_and_jumps_by_the_button() {
    let after = |seconds: f32, moves: &str| {
        let motor = "motor = { acceleration = 4, jump_height = 2.5 }";
        finished::<Vec3>(&format!(
            "seconds = {seconds}\n{FLOOR}{HERO}{motor}\nmoves = [{moves}]"
        ))
    };
    let position = |runner: Runner| runner.characters()[0].position();
    let run = after(2.5, "{ at = 0.5, velocity = [4, 0, 0] }");
    assert_near(run.facing(0), Vec3::X);
    assert_near(position(run), [6.0, 0.0, 0.0]);
    assert_near(
        position(after(1.0, "{ at = 0.5, hold_jump = true }")),
        [0.0, 2.51, 0.0],
    );
    assert!(position(after(1.0, "{ at = 0.5, hold_jump = true }, { at = 0.55 }")).y < 1.0);
    assert_near(
        position(after(1.0, "{ at = 0.5, knock_back = [0, 0, 4], stun = 1 }")),
        [0.0, 0.0, 2.0],
    );
}

#[test]
fn a_wall_follower_keeps_its_side_and_distance_in_either_handedness() {
    for (axes, side, way) in [
        ("y-up", "left", 1.0),
        ("y-up", "right", -1.0),
        ("unity", "left", -1.0),
    ] {
        let runner = finished::<Vec3>(&format!(
            "axes = '{axes}'\nwalls = [{{ points = [[4, 0, -40], [4, 0, 40]], height = 3 }}]\n{FLOOR}{HERO}\
             facing = [1, 0, 0]\nfollow_wall = {{ speed = 2, distance = 0.6, side = '{side}' }}"
        ));
        let end = runner.characters()[0].position();
        assert!(
            (end.x - 3.0).abs() < 0.05 && end.z * way > 15.0,
            "{axes} {side}: {end:?}"
        );
        assert_near(runner.facing(0), Vec3::Z * way);
    }
}

#[test]
fn every_key_of_an_expectation_is_reported_with_rounded_numbers() {
    let runner = finished::<Vec3>(&format!(
        "seconds = 0.5\n{HERO}moves = [{{ velocity = [0.7, 0, 0] }}]\n\
         [[expect]]\ncharacter = 'hero'\nstays_grounded = true\nends_near = [0, 0, 0]"
    ));
    let [fall, end] = runner.failures() else {
        panic!("{:?}", runner.failures())
    };
    assert_eq!(
        (fall.key, fall.tick, end.key, end.tick),
        ("stays_grounded", 1, "ends_near", 30)
    );
    assert_eq!(
        end.message,
        "hero ends at [0.350, -2.500, 0.000], 2.524 from [0.000, 0.000, 0.000] and not within 0.4"
    );
}

#[test]
fn the_hash_tells_apart_runs_that_have_not_moved_apart_yet() {
    for [one, other] in [
        ["facing = [1, 0, 0]", "facing = [0, 0, 1]"],
        [
            "follow_wall = { side = 'left' }",
            "follow_wall = { side = 'right' }",
        ],
        [
            "motor = {}\nmoves = [{ knock_back = [0, 0, 0], stun = 1 }]",
            "motor = {}\nmoves = [{ knock_back = [0, 0, 0], stun = 2 }]",
        ],
    ] {
        let [one, other] = [one, other]
            .map(|keys| finished::<Vec3>(&format!("seconds = 0.1\n{FLOOR}{HERO}{keys}")));
        assert_eq!(one.characters()[0].state(), other.characters()[0].state());
        assert_ne!(one.hash(), other.hash());
    }
}
