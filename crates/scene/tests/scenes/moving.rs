//! The keys of a world that moves, and of bodies that turn over, climb and tuck in.

use surefoot::{Vec2, Vec3};
use surefoot_scene::referee::GlitchCounter;
use surefoot_scene::{Runner, Space, Stage};

use crate::format::{parse, refused};
use crate::runner::{FLOOR, HERO, assert_near, finished};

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

/// The text of a scenario in 3D or from the side, from one whose vectors are written `[x, y | z]`.
fn in_dimensions<V: Space>(text: &str) -> String {
    let mut pieces = text.split(" | ");
    let first = format!("dimensions = {}\n{}", V::DIMENSIONS, pieces.next().unwrap());
    pieces.fold(first, |text, piece| match V::DIMENSIONS {
        2 => text + &piece[piece.find(']').unwrap()..],
        _ => text + ", " + piece,
    })
}

/// Where the first character ends, which must be the same in 3D and from the side.
#[track_caller]
fn ends_in_3d_and_2d(text: &str, wanted: [f32; 2]) {
    let solid = refereed::<Vec3>(&in_dimensions::<Vec3>(text));
    assert_near(
        solid.characters()[0].position(),
        [wanted[0], wanted[1], 0.0],
    );
    let flat = refereed::<Vec2>(&in_dimensions::<Vec2>(text));
    assert_near(flat.characters()[0].position(), wanted);
}

const GROUND: &str = "boxes = [{ min = [-50, -1 | -50], max = [50, 0 | 50] }]\n";
const BODY: &str = "[[character]]\nname = 'hero'\nposition = [0, 0 | 0]\n";

#[test]
fn a_belt_carries_its_rider_through_a_jump_and_as_far_as_fixed_ground() {
    let belt = |seconds, moves| {
        format!(
            "seconds = {seconds}\nboxes = [{{ min = [10, -1 | -2], max = [30, 0 | 2] }}]\n{BODY}moves = [{moves}]\n\
             [[platform]]\nboxes = [{{ min = [-2, -1 | -2], max = [10, 0 | 2] }}]\nsurface_velocity = [2, 0 | 0]"
        )
    };
    // The first step finds the ground.
    let lag = 2.0 / 60.0;
    ends_in_3d_and_2d(&belt(3.0, ""), [6.0 - lag, 0.0]);
    ends_in_3d_and_2d(&belt(3.0, "{ at = 2.7, jump = 6 }"), [6.0 - lag, 0.9]);
    // It is in the air for 36 ticks, and lands beyond the belt.
    ends_in_3d_and_2d(&belt(8.0, "{ at = 4.8, jump = 5.9 }"), [10.8 - lag, 0.0]);
}

#[test]
fn a_belt_runs_along_its_own_axes() {
    let runner = refereed::<Vec3>(&format!(
        "seconds = 1\n{HERO}[[platform]]\nboxes = [{{ min = [-9, -1, -9], max = [9, 0, 9] }}]\n\
         surface_velocity = [0.5, 0, 0]\nkeys = [{{ yaw = 90 }}]"
    ));
    assert_near(runner.characters()[0].position(), [0.0, 0.0, -0.5]);
}

#[test]
fn seen_from_above_a_raft_carries_whoever_is_on_it_and_blocks_nobody() {
    let runner = refereed::<Vec2>(&format!(
        "dimensions = 2\ngravity = 0\nseconds = 2\n{FLAT_HERO}\
         [[character]]\nname = 'ashore'\nposition = [0, 1.2]\n\
         [[character]]\nname = 'towed'\nposition = [0, 5]\nmoves = [{{ hold = 'raft' }}]\n\
         [[platform]]\nname = 'raft'\ncarrier = true\nboxes = [{{ min = [-1, -1], max = [1, 1] }}]\n\
         keys = [{{ at = 0.5 }}, {{ at = 1.5, position = [2, 0] }}]"
    ));
    for (body, end) in runner
        .characters()
        .iter()
        .zip([[2.0, 0.0], [0.0, 1.2], [2.0, 5.0]])
    {
        assert_near(body.position(), end);
    }
}

#[test]
fn a_current_takes_a_swimmer_and_not_a_walker() {
    let river = |moves| {
        format!(
            "seconds = 2\n{GROUND}{BODY}moves = [{moves}]\n[[platform]]\ncarrier = true\n\
             boxes = [{{ min = [-9, 0 | -9], max = [9, 9 | 9] }}]\nsurface_velocity = [1.5, 0 | 0]"
        )
    };
    ends_in_3d_and_2d(&river(""), [0.0, 0.0]);
    ends_in_3d_and_2d(&river("{ free = true, velocity = [0, 1 | 0] }"), [3.0, 2.0]);
}

#[test]
fn a_carrier_must_be_closed_and_not_one_way() {
    let carrier = "[[platform]]\ncarrier = true\n";
    let open = parse(&format!(
        "{carrier}walls = [{{ points = [[0, 0, 0], [1, 0, 0]], height = 1 }}]"
    ));
    let said = Stage::load(&open).unwrap_err().to_string();
    assert!(
        said.contains("platform[0].carrier") && said.contains("closed"),
        "{said}"
    );
    refused(
        &format!("{carrier}one_way = true\n{FLOOR}"),
        2,
        "blocks nothing",
    );
}

#[test]
fn a_climber_stays_with_the_ship_only_if_it_holds_it() {
    let ship = |hold| {
        format!(
            "seconds = 2\n{BODY}moves = [{{ at = 0.5, free = true, velocity = [0, 2 | 0] }}, \
             {{ at = 1, free = true, velocity = [0, 1 | 0]{hold} }}]\n\
             [[platform]]\nname = 'ship'\n{GROUND}keys = [{{ at = 1 }}, {{ at = 2, position = [3, 0 | 0] }}]"
        )
    };
    ends_in_3d_and_2d(&ship(", hold = 'ship'"), [3.0, 2.0]);
    ends_in_3d_and_2d(&ship(""), [0.0, 2.0]);
}

#[test]
fn a_free_move_and_a_hold_must_make_sense() {
    let ship = format!("[[platform]]\nname = 'ship'\n{FLOOR}");
    let text = |keys: &str| format!("{HERO}moves = [{{ {keys} }}]\n{ship}");
    refused(&text("hold = 'ship'"), 4, "needs `free = true`");
    refused(
        &text("free = true, hold = 'shp'"),
        4,
        "the nearest is `ship`",
    );
    refused(
        &(text("free = true, hold = 'ship'") + &ship),
        4,
        "more than one",
    );
    refused(
        &text("free = true, jump = 6"),
        4,
        "cannot be used with `free`",
    );
    refused(
        &format!("{HERO}motor = {{}}\nmoves = [{{ free = true }}]"),
        5,
        "`motor`",
    );
}

#[test]
fn a_crouch_jump_gains_a_higher_ledge_only_with_the_head_kept() {
    let tuck = |keep_head| {
        format!(
            "seconds = 2\nboxes = [{{ min = [-9, -1 | -9], max = [9, 0 | 9] }}, {{ min = [0.41, 0 | -9], max = [9, 1.4 | 9] }}]\n\
             {BODY}keep_head = {keep_head}\nmoves = [{{ at = 0.5, jump = 6 }}, \
             {{ at = 0.7, height = 1, velocity = [5, 0 | 0] }}, {{ at = 0.9 }}, {{ at = 1.5, height = 1.8 }}]"
        )
    };
    ends_in_3d_and_2d(&tuck(true), [1.0, 1.4]);
    ends_in_3d_and_2d(&tuck(false), [0.0, 0.0]);
}

#[test]
fn a_platform_that_teleports_waits_and_then_neither_carries_nor_sweeps() {
    let scene = |seconds, shape: &str, teleport| {
        format!(
            "seconds = {seconds}\n{GROUND}{BODY}[[platform]]\nboxes = [{shape}]\n\
             keys = [{{ at = 0.5 }}, {{ at = 1, position = [6, 0 | 0], teleport = {teleport} }}]"
        )
    };
    let slab = "{ min = [-1, -0.5 | -1], max = [1, 0.005 | 1] }";
    ends_in_3d_and_2d(&scene(2.0, slab, false), [6.0, 0.005]);
    ends_in_3d_and_2d(&scene(2.0, slab, true), [0.0, 0.0]);
    let wall = "{ min = [-3, 0 | -3], max = [-2, 3 | 3] }";
    ends_in_3d_and_2d(&scene(2.0, wall, false), [4.41, 0.0]);
    ends_in_3d_and_2d(&scene(2.0, wall, true), [0.0, 0.0]);
    let place = |seconds| {
        let runner = finished::<Vec3>(&in_dimensions::<Vec3>(&scene(seconds, wall, true)));
        runner.platform_pose(0).position().x
    };
    assert_eq!([0.98, 1.0].map(place), [0.0, 6.0]);
}

/// A wall that passes the origin in the very first step, and again on its way back.
const SWEEP: &str = "[[platform]]\nboxes = [{ min = [-3, 0 | -3], max = [-2, 3 | 3] }]\n\
    keys = [{ at = 0 }, { at = 0.1, position = [6, 0 | 0] }, { at = 0.3, position = [20, 0 | 0], teleport = true }, { at = 0.5 }]";

#[test]
fn a_wall_sweeps_a_body_in_the_very_first_step() {
    ends_in_3d_and_2d(
        &format!("rate = 10\nseconds = 0.1\n{GROUND}{BODY}{SWEEP}"),
        [4.41, 0.0],
    );
}

#[test]
fn a_rewind_to_any_tick_sweeps_nobody_and_plays_on_the_same() {
    let text = in_dimensions::<Vec3>(&format!("rate = 10\nseconds = 1\n{GROUND}{BODY}{SWEEP}"));
    let (mut runner, mut snapshots) = (Runner::<Vec3>::new(parse(&text)).unwrap(), Vec::new());
    while !runner.is_finished() {
        snapshots.push(runner.snapshot());
        runner.step().unwrap();
    }
    assert_near(runner.characters()[0].position(), [-3.41, 0.0, 0.0]);
    let hash = runner.hash();
    for snapshot in &snapshots {
        let mut fresh = Runner::<Vec3>::new(parse(&text)).unwrap();
        for again in [&mut runner, &mut fresh] {
            again.restore(snapshot).unwrap();
            again.finish().unwrap();
            assert_eq!(again.hash(), hash, "from tick {}", snapshot.tick());
        }
    }
}

#[test]
fn a_body_that_starts_in_a_closed_platform_fails_never_enclosed() {
    fn messages<V: Space>(x: f32) -> Vec<String> {
        let runner = finished::<V>(&in_dimensions::<V>(&format!(
            "seconds = 1\n{GROUND}{BODY}[[platform]]\nname = 'rock'\n\
             boxes = [{{ min = [{x}, -5 | -5], max = [15, 5 | 5] }}]\n\
             [[expect]]\ncharacter = 'hero'\nnever_enclosed = true"
        )));
        runner
            .failures()
            .iter()
            .map(|failure| failure.message.clone())
            .collect()
    }
    for messages in [messages::<Vec3>, messages::<Vec2>] {
        assert_eq!(messages(5.0), [""; 0]);
        assert!(messages(-5.0)[0].contains("enclosed in the platform `rock`"));
    }
}
