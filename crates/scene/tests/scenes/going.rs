//! Characters with `go`.

use surefoot::Vec3;
use surefoot::steer::Status;
use surefoot_scene::Runner;
use surefoot_scene::scenario::Go;

use crate::format::{parse, refused};
use crate::runner::{HERO, finished};

const ROOMS: &str = include_str!("routes.toml");
const WAYPOINTS: &str = "go = { waypoints = [[3, 0, 0], [3, 0, 4]], speed = 4 }";

/// Two floors, and a lift between them that comes down and goes up again.
const LIFT: &str = "seconds = 14
boxes = [{ min = [-4, -1, -2], max = [3, 0, 2] }, { min = [6, 3, -2], max = [12, 4, 2] }]
[[platform]]
boxes = [{ min = [3, -0.3, -2], max = [6, 0, 2] }]
keys = [
    { at = 0, position = [0, 4, 0] }, { at = 2, position = [0, 0, 0] }, { at = 5, position = [0, 0, 0] },
    { at = 8, position = [0, 4, 0] }, { at = 14, position = [0, 4, 0] },
]
[[character]]
name = 'hero'
position = [0, 0, 0]
go = { to = [10, 4, 0], speed = 4 }";

#[track_caller]
fn assert_arrived(runner: &Runner, goal: [f32; 3]) {
    let feet = runner.characters()[0].position();
    assert_eq!(runner.trip(0), Some(Status::Arrived), "{feet:?}");
    assert!(feet.distance(goal.into()) < 0.1, "{feet:?}");
}

#[test]
fn go_is_read_and_written_back() {
    let (routed, straight) = (parse(ROOMS), parse(&format!("{HERO}{WAYPOINTS}")));
    let mut go = Go::to([24.0, 1.5, 2.0], 5.0);
    (go.jump, go.drop) = (6.0, 0.5);
    assert_eq!(routed.characters[0].go, Some(go));
    let go = straight.characters[0].go.as_ref().unwrap();
    assert_eq!((go.to, go.jump, go.drop), (None, 0.0, 0.0));
    assert_eq!(
        go.waypoints,
        [[3.0, 0.0, 0.0].into(), [3.0, 0.0, 4.0].into()]
    );
    for scenario in [routed, straight] {
        assert_eq!(parse(&scenario.to_toml()), scenario);
    }
}

#[test]
fn go_refuses_what_does_not_fit_it() {
    let (to, points) = (
        "to = [1, 0, 0], speed = 1",
        "waypoints = [[1, 0, 0]], speed = 1",
    );
    for (keys, more, line, words) in [
        ("to = [1, 0, 0]", "", 4, "`speed` is missing"),
        (
            "to = [1, 0, 0], speed = -1",
            "",
            4,
            "go.speed: must be from",
        ),
        ("speed = 1", "", 4, "is needed, or else `waypoints`"),
        (
            to,
            "follow_wall = {}",
            5,
            "follow_wall: cannot be used with `go`",
        ),
        (
            &format!("{points}, to = [1, 0, 0]"),
            "",
            4,
            "go.waypoints: cannot be used with `to`",
        ),
        (
            points,
            "motor = {}",
            4,
            "go.waypoints: cannot be used with a `motor`",
        ),
        (&format!("{points}, jump = 1"), "", 4, "go.jump: needs `to`"),
        (&format!("{points}, drop = 1"), "", 4, "go.drop: needs `to`"),
        (
            to,
            "moves = [{ velocity = [1, 0, 0] }]",
            5,
            "velocity: cannot be used with `go`",
        ),
        (
            to,
            "moves = [{ free = true }]",
            5,
            "free: cannot be used with a `motor`, `follow_wall` or `go`",
        ),
    ] {
        refused(&format!("{HERO}go = {{ {keys} }}\n{more}"), line, words);
    }
}

#[test]
fn a_route_is_walked_with_a_motor_or_without() {
    for text in [ROOMS, &ROOMS.replace("\ngo =", "\nmotor = {}\ngo =")] {
        assert_arrived(&finished(text), [24.0, 1.5, 2.0]);
    }
}

#[test]
fn waypoints_need_no_map() {
    let runner = finished(&format!("{}{HERO}{WAYPOINTS}", crate::runner::FLOOR));
    assert_arrived(&runner, [3.0, 0.0, 4.0]);
    assert!(runner.maps().is_empty());
}

#[test]
fn a_platform_that_waits_at_both_floors_is_a_lift() {
    assert_arrived(&finished(LIFT), [10.0, 4.0, 0.0]);
    let hurried = finished::<Vec3>(&LIFT.replace("{ at = 5, position = [0, 0, 0] },", ""));
    assert_eq!(hurried.trip(0), Some(Status::NoWay));
    assert!(hurried.characters()[0].position().length() < 0.1);
}

#[test]
fn a_snapshot_from_anywhere_on_a_route_plays_on_to_the_same_hash() {
    for text in [ROOMS, LIFT] {
        let (mut runner, mut snapshots) = (Runner::<Vec3>::new(parse(text)).unwrap(), Vec::new());
        while !runner.is_finished() {
            snapshots.extend(runner.tick().is_multiple_of(70).then(|| runner.snapshot()));
            runner.step().unwrap();
        }
        let hash = runner.hash();
        for snapshot in &snapshots {
            runner.restore(snapshot).unwrap();
            runner.finish().unwrap();
            assert_eq!(runner.hash(), hash, "from tick {}", snapshot.tick());
        }
    }
}
