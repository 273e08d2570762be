//! The keys of a world that moves, and of bodies that turn over, climb and tuck in.

use surefoot::{Vec2, Vec3};
use surefoot_scene::referee::GlitchCounter;
use surefoot_scene::{Runner, Space};

use crate::format::{parse, refused};
use crate::runner::{HERO, assert_near, finished};

const FLAT_HERO: &str = "[[character]]\nname = 'hero'\nposition = [0, 0]\n";

/// The run at its end, having shown no glitch and met its expectations.
#[track_caller]
fn refereed<V: Space>(text: &str) -> Runner<V> {
    let mut runner = Runner::new(parse(text)).unwrap();
    let mut counter = GlitchCounter::new(&runner);
    while !runner.is_finished() {
        runner.step().unwrap();
        counter.watch(&runner);
    }
    assert_eq!(counter.glitches(), []);
    assert_eq!(runner.failures(), []);
    runner
}

#[test]
fn pitch_raises_the_front_and_roll_lowers_the_right_before_yaw_in_every_axes() {
    for (axes, up, forward, right) in [
        ("y-up", Vec3::Y, -Vec3::Z, Vec3::X),
        ("unity", Vec3::Y, Vec3::Z, Vec3::X),
        ("unreal", Vec3::Z, Vec3::X, Vec3::Y),
        ("gltf", Vec3::Y, Vec3::Z, -Vec3::X),
    ] {
        let turned = |angles: &str, point: Vec3| {
            let platform = "[[platform]]\nboxes = [{ min = [0, 0, 0], max = [1, 1, 1] }]";
            let text = format!("axes = '{axes}'\nseconds = 0\n{platform}\nkeys = [{{ {angles} }}]");
            finished::<Vec3>(&text)
                .platform_pose(0)
                .transform_point(point)
        };
        assert_near(turned("pitch = 90", forward), up);
        assert_near(turned("roll = 90", right), -up);
        assert_near(turned("yaw = 90, pitch = 90, roll = 90", right), -right);
    }
    let flat = "dimensions = 2\n[[platform]]\nboxes = [{ min = [0, 0], max = [1, 1] }]\n";
    refused(
        &format!("{flat}keys = [{{ roll = 5 }}]"),
        4,
        "in 2D use `yaw`",
    );
}

#[test]
fn a_rider_keeps_its_spot_on_a_deck_that_tilts_until_it_is_too_steep() {
    let tilted = |roll| {
        refereed::<Vec3>(&format!(
            "seconds = 3\n[[character]]\nname = 'rider'\nposition = [-2, 0, 0]\n\
             [[platform]]\nboxes = [{{ min = [-30, -1, -3], max = [30, 0, 3] }}]\n\
             keys = [{{ at = 0.5 }}, {{ at = 2, roll = {roll} }}]"
        ))
    };
    // The round foot touches the spot that was 2 from the middle, and is 0.41 from its centre.
    let (sin, cos) = 30_f32.to_radians().sin_cos();
    let feet = Vec3::new(-2.0 * cos + 0.41 * sin, 2.0 * sin + 0.41 * cos - 0.4, 0.0);
    assert_near(tilted(30).characters()[0].position(), feet);
    let steep = tilted(60);
    assert!(!steep.is_grounded(0) && steep.characters()[0].position().y < -3.0);
}

#[test]
fn a_new_up_makes_a_wall_the_floor_and_tips_the_facing_over() {
    let runner = refereed::<Vec3>(&format!(
        "seconds = 3\nboxes = [{{ min = [-9, -1, -9], max = [9, 0, 9] }}, {{ min = [3, 0, -9], max = [4, 9, 9] }}]\n\
         {HERO}facing = [1, 0, 0]\nmoves = [{{ at = 0.5, up = [-2, 0, 0] }}, {{ at = 2, velocity = [0, 0, 2] }}]"
    ));
    assert_near(runner.characters()[0].position(), [3.0, 0.41, 2.0]);
    assert_near(runner.facing(0), Vec3::Y);
    assert!(runner.is_grounded(0) && (runner.direction(0).unwrap() - 90.0).abs() < 0.1);
    refused(
        &format!("{HERO}moves = [{{ up = [0, 0, 0] }}]"),
        4,
        "must not be zero",
    );
}

#[test]
fn in_2d_a_body_that_is_turned_upside_down_walks_on_the_ceiling() {
    let moves = "moves = [{ at = 0.5, up = [0, -1] }, { at = 2, velocity = [-2, 0] }]";
    let runner = refereed::<Vec2>(&format!(
        "dimensions = 2\nseconds = 3\nboxes = [{{ min = [-9, -0.01], max = [9, 5] }}]\n{FLAT_HERO}{moves}"
    ));
    assert_near(runner.characters()[0].position(), [-2.0, 5.0]);
    assert_eq!(runner.direction(0).map(f32::abs), Some(180.0));
    refused(
        &format!("dimensions = 2\ngravity = 0\n{FLAT_HERO}{moves}"),
        6,
        "view from above",
    );
}
