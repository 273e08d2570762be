//! Faults planted in generated levels are each found once, and their sound twins have none.

use std::fmt::Write;

use surefoot::{Vec2, Vec3};
use surefoot_scene::check::{Kind, Options, Survey, check};
use surefoot_scene::plot::Paths;
use surefoot_scene::scenario::Motor;
use surefoot_scene::{Runner, Scenario, Space, Stage};

use crate::format::parse;

const PLAYER: &str = "[[character]]\nname = 'player'\n";

/// Boxes for a row of tiles 2 wide: `.` is ground, `#` a wall, a space nothing, `o` a pit too deep
/// to jump out of, `u` one that is not, `_` half as deep as `O`, and `T` a tower.
fn tiles(row: &str, corner: impl Fn(usize, f32, f32) -> String) -> String {
    let mut boxes = String::new();
    for (x, tile) in row.chars().enumerate().filter(|(_, tile)| *tile != ' ') {
        let top = match tile {
            '.' => 0.0,
            'u' => -0.7,
            'o' | '_' => -2.0,
            'O' => -4.0,
            'T' => 2.5,
            _ => 6.0,
        };
        let (min, max) = (corner(2 * x, -5.0, 0.0), corner(2 * x + 2, top, 2.0));
        write!(boxes, "{{ min = {min}, max = {max} }},").unwrap();
    }
    boxes
}

/// Rows of tiles along z inside a wall, with the player on the first. Tile (x, z) has its middle at 2x + 3, 2z + 3.
fn yard(rows: &[&str], keys: &str) -> Scenario {
    let wall = "#".repeat(rows[0].len());
    let rows = [&*wall]
        .into_iter()
        .chain(rows.iter().copied())
        .chain([&*wall]);
    let row = |(z, row)| {
        tiles(&format!("#{row}#"), |x, y, far| {
            format!("[{x}, {y}, {}]", 2.0 * z as f32 + far)
        })
    };
    let boxes: String = rows.enumerate().map(row).collect();
    parse(&format!(
        "boxes = [{boxes}]\n{keys}\n{PLAYER}position = [2.9, 0, 3.2]"
    ))
}

/// One row, from the side.
fn strip(row: &str, keys: &str) -> Scenario {
    let boxes = tiles(&format!("#{row}#"), |x, y, _| format!("[{x}, {y}]"));
    parse(&format!(
        "dimensions = 2\nboxes = [{boxes}]\n{keys}\n{PLAYER}position = [2.9, 0]"
    ))
}

fn survey(scenario: &Scenario, jump: Option<f32>) -> Survey {
    let mut options = Options::default();
    options.jump = jump;
    check(
        scenario,
        &Stage::load(scenario).unwrap(),
        options,
        &mut |_, _| (),
    )
    .unwrap()
}

fn end_of<V: Space>(replay: &Scenario) -> Vec3 {
    let mut runner = Runner::<V>::new(parse(&replay.to_toml())).unwrap();
    runner.finish().unwrap();
    runner.characters()[0].position().to_vec3()
}

/// Asserts the findings and their places, and that each replay shows its fault.
#[track_caller]
fn assert_finds(scenario: &Scenario, jump: Option<f32>, wanted: &[(Kind, [f32; 3])]) {
    let survey = survey(scenario, jump);
    let found: Vec<_> = survey
        .findings
        .iter()
        .map(|found| (found.kind, found.position))
        .collect();
    assert_eq!(found.len(), wanted.len(), "{found:?}");
    for &(kind, place) in wanted {
        let is_it = |found: &(Kind, Vec3)| found.0 == kind && found.1.distance(place.into()) < 0.8;
        assert!(
            found.iter().any(is_it),
            "no {kind:?} at {place:?} in {found:?}"
        );
    }
    for finding in &survey.findings {
        let end = survey
            .replay(finding)
            .map(|replay| match replay.dimensions {
                2 => end_of::<Vec2>(&replay),
                _ => end_of::<Vec3>(&replay),
            });
        let shows_it = match (finding.kind, end) {
            (Kind::Hole, Some(end)) if scenario.is_top_down() => end.abs().x.max(end.y.abs()) > 6.0,
            (Kind::Hole, Some(end)) => end.dot(scenario.up_direction()) < -6.0,
            (Kind::Trap, Some(end)) => end == finding.position,
            (kind, end) => kind == Kind::Unreachable && end.is_none(),
        };
        assert!(shows_it, "the replay of {:?} ends at {end:?}", finding.kind);
    }
}

fn marker(place: &str) -> String {
    format!("marker = [{{ name = 'key', keys = [{{ position = {place} }}] }}]")
}

#[test]
fn each_hole_is_found_once_and_is_no_trap() {
    assert_finds(&yard(&["......", "......", "......"], ""), None, &[]);
    let holes = [
        (Kind::Hole, [5.0, 0.0, 5.0]),
        (Kind::Hole, [11.0, 0.0, 5.0]),
    ];
    assert_finds(&yard(&["......", ". .. .", "......"], ""), None, &holes);
    assert_finds(
        &yard(&["...", "...", ".. "], ""),
        None,
        &[(Kind::Hole, [7.0, 0.0, 7.0])],
    );
}

#[test]
fn a_balcony_over_a_hole_is_no_second_hole() {
    let balcony = "triangles = [[[2, 2.6, 2], [6.5, 2.6, 6.5], [2, 2.6, 6]]]";
    let level = yard(&["....", ".  .", ".  .", "...."], balcony);
    assert_finds(&level, Some(10.5), &[(Kind::Hole, [6.0, 0.0, 6.0])]);
}

#[test]
fn a_motor_gives_the_jump_and_is_left_out_of_replays() {
    let mut level = yard(&["...", ".u.", "..."], "");
    let mut motor = Motor::default();
    motor.jump_height = 0.1;
    level.characters[0].motor = Some(motor);
    assert_finds(&level, None, &[(Kind::Trap, [5.0, -0.7, 5.0])]);
}

#[test]
fn a_pit_is_a_trap_only_if_it_cannot_be_jumped_out_of() {
    let (deep, shallow) = (
        yard(&["...", ".o.", "..."], ""),
        yard(&["...", ".u.", "..."], ""),
    );
    assert_finds(&deep, None, &[(Kind::Trap, [5.0, -2.0, 5.0])]);
    assert_finds(&deep, Some(9.5), &[]);
    assert_finds(&shallow, None, &[]);
    assert_finds(&shallow, Some(0.0), &[(Kind::Trap, [5.0, -0.7, 5.0])]);
}

#[test]
fn a_ledge_on_the_way_down_is_no_second_trap() {
    assert_finds(
        &yard(&["....", "._O.", "...."], ""),
        None,
        &[(Kind::Trap, [7.0, -4.0, 5.0])],
    );
}

#[test]
fn a_marker_is_reached_on_the_floor_by_a_jump_and_over_a_gap_but_not_on_a_tower() {
    let rows = ["..T..", "....."];
    assert_finds(&yard(&rows, &marker("[10.13, 0, 4.37]")), None, &[]);
    assert_finds(&yard(&rows, &marker("[10.13, 2.6, 4.37]")), None, &[]);
    let on_tower = yard(&["..TT.", "..TT."], &marker("[8, 2.6, 4]"));
    assert_finds(&on_tower, None, &[(Kind::Unreachable, [8.0, 2.6, 4.0])]);
    assert_finds(&on_tower, Some(10.5), &[]);
    let drop = "intended_drops = [{ min = [0, -4, 0], max = [20, -3, 9] }]\n";
    let beyond = format!("{drop}{}", marker("[11, 0, 3]"));
    assert_finds(&yard(&[".. .."], &beyond), None, &[]);
    assert_finds(
        &yard(&[".   ."], &beyond),
        None,
        &[(Kind::Unreachable, [11.0, 0.0, 3.0])],
    );
}

#[test]
fn a_door_that_the_body_just_fits_is_found_wherever_it_is() {
    for (from, width) in [(4.0, 0.86), (4.13, 0.86), (4.31, 0.86), (4.13, 0.7)] {
        let wall =
            |a: f32, b: f32| format!("{{ points = [[6, 0, {a}], [6, 0, {b}]], height = 5 }}");
        let walls = format!(
            "walls = [{}, {}]\n",
            wall(0.0, from),
            wall(from + width, 9.0)
        );
        let level = yard(&["....", "....", "...."], &(walls + &marker("[9, 1, 7]")));
        let shut = [(Kind::Unreachable, [9.0, 1.0, 7.0])];
        assert_finds(&level, Some(0.0), if width > 0.8 { &[] } else { &shut });
    }
}

#[test]
fn an_intended_drop_is_no_fault_and_hides_no_other() {
    let rows = [".......", ".o.o. .", "......."];
    let first_pit = "{ min = [4, -1.5, 4], max = [6, -0.5, 6] }";
    let hole = "{ min = [12, -3, 4], max = [14, -1, 6] }";
    let level = yard(&rows, &format!("intended_drops = [{first_pit}, {hole}]"));
    assert_finds(&level, None, &[(Kind::Trap, [9.0, -2.0, 5.0])]);
}

#[test]
fn a_start_over_nothing_is_a_hole() {
    assert_finds(
        &yard(&[" .", ".."], ""),
        None,
        &[(Kind::Hole, [2.9, 0.0, 3.2])],
    );
}

#[test]
fn from_the_side_the_same_faults_are_found() {
    assert_finds(&strip("..u..", &marker("[11, 1]")), None, &[]);
    let faults = [
        (Kind::Hole, [7.0, 0.0, 0.0]),
        (Kind::Trap, [13.0, -2.0, 0.0]),
        (Kind::Unreachable, [21.0, 1.0, 0.0]),
    ];
    assert_finds(&strip(".. ..o..#.", &marker("[21, 1]")), None, &faults);
}

#[test]
fn a_one_way_platform_is_climbed_and_dropped_through_and_a_moving_one_is_held_still() {
    let shelf = |keys: &str| {
        let walls =
            "walls = [{ points = [[6, -1.35], [8, -1.35]] }, { points = [[6, -0.7], [8, -0.7]] }]";
        strip(
            "..o..",
            &format!(
                "platform = [{{ name = 'p', one_way = true, {walls}, keys = [{keys}] }}]\n{}",
                marker("[7, -2]")
            ),
        )
    };
    assert_finds(&shelf(""), None, &[]);
    let lift = shelf("{ position = [0, -3] }, { at = 0.5, position = [0, 0] }");
    assert_finds(&lift, None, &[(Kind::Trap, [7.0, -2.0, 0.0])]);
    assert_eq!(survey(&lift, None).frozen_platforms, 1);
}

/// A platform of one box, with a key for each time and offset.
fn machine([min, max]: [&str; 2], keys: &[(f32, &str)]) -> String {
    let key = |(at, position): &(f32, &str)| format!("{{ at = {at}, position = {position} }},");
    let keys: String = keys.iter().map(key).collect();
    format!("{{ boxes = [{{ min = {min}, max = {max} }}], keys = [{keys}] }}")
}

/// Ground inside a wall from x = -3 to 13, with the player at the origin.
fn hall(boxes: &str, platforms: &[String], keys: &str) -> Scenario {
    let wall = "[[-3, -6, -3], [13, -6, -3], [13, -6, 3], [-3, -6, 3]]";
    parse(&format!(
        "boxes = [{boxes}]\nwalls = [{{ points = {wall}, height = 12, closed = true }}]\n\
         platform = [{}]\n{keys}\n{PLAYER}position = [0, 0, 0]",
        platforms.join(",")
    ))
}

const HOME: &str = "[0, 0, 0]";
const FLOOR: &str = "{ min = [-3, -1, -3], max = [13, 0, 3] }";
const FLOOR_WITH_GAP: &str =
    "{ min = [-3, -1, -3], max = [8, 0, 3] }, { min = [10, -1, -3], max = [13, 0, 3] }";
const PIT: &str =
    "{ min = [-3, -6, -3], max = [2, 0, 3] }, { min = [2, -6, -3], max = [13, -5, 3] }";
const DECK: [&str; 2] = ["[2, -0.2, -1]", "[4, 0, 1]"];
const DOWN: &str = "[0, -5, 0]";

/// A door across the hall, which rises after a second and stays there.
fn door(x: f32, to: &str) -> String {
    let [min, max] = [format!("[{x}, 0, -3]"), format!("[{}, 4, 3]", x + 0.2)];
    machine([&min, &max], &[(0.0, HOME), (1.0, to)])
}

#[test]
fn a_hole_behind_doors_that_open_is_found() {
    let (open, hole) = ("[0, 4, 0]", [(Kind::Hole, [9.0, 0.0, 0.0])]);
    assert_finds(&hall(FLOOR_WITH_GAP, &[door(4.0, open)], ""), None, &hole);
    let both = [door(4.0, open), door(5.5, open)];
    assert_finds(&hall(FLOOR_WITH_GAP, &both, ""), Some(0.0), &hole);
    let ajar = [door(4.0, "[0, 1, 0]")];
    assert_finds(&hall(FLOOR_WITH_GAP, &ajar, ""), Some(0.0), &[]);
}

#[test]
fn a_door_that_swings_opens_the_way_and_its_cells_count_once() {
    let swinging = "{ boxes = [{ min = [0, 0, 0], max = [0.2, 4, 6] }], keys = [\
        { position = [4, 0, -3] }, { at = 1, position = [4, 0, -3], yaw = 90 }] }";
    let level = hall(FLOOR, &[swinging.into()], &marker("[12, 1, 0]"));
    assert_finds(&level, Some(0.0), &[]);
    let [with, without] =
        [level, hall(FLOOR, &[], "")].map(|level| survey(&level, Some(0.0)).places.len());
    assert!(with <= without, "{with} cells, and {without} with no door");
}

#[test]
fn a_pit_is_no_trap_if_a_lift_runs_out_of_it() {
    let lift = |keys| hall(PIT, &[machine(DECK, keys)], "");
    let waits = lift(&[(0.0, HOME), (3.0, DOWN), (4.0, DOWN), (7.0, HOME)]);
    assert_finds(&waits, None, &[]);
    let found = survey(&waits, Some(0.0));
    assert_eq!((found.called_platforms, found.frozen_platforms), (1, 0));
    let turns_at_once = lift(&[(0.0, HOME), (1.0, DOWN), (2.0, HOME)]);
    assert_finds(&turns_at_once, Some(0.0), &[]);

    let trap = [(Kind::Trap, [7.5, -5.0, 0.0])];
    let stops_short = lift(&[(0.0, HOME), (1.0, "[0, -3, 0]"), (2.0, HOME)]);
    assert_finds(&stops_short, Some(0.0), &trap);
    assert_finds(&lift(&[(0.0, HOME), (1.0, DOWN)]), Some(0.0), &trap);
}

#[test]
fn a_slide_is_followed_further_than_any_of_the_maps_leaps() {
    let chute = |z: i8| {
        format!(
            "[[2, -1, 0], [41, -60, 0], [2, 3, {z}]], [[41, -60, 0], [41, -56, {z}], [2, 3, {z}]]"
        )
    };
    let level = parse(&format!(
        "boxes = [{{ min = [-2, -1, -2], max = [2, 0, 2] }}, {{ min = [40, -61, -3], max = [56, -60, 3] }}]\n\
         triangles = [{}, {}]\n{}\n{PLAYER}position = [0, 0, 0]",
        chute(4),
        chute(-4),
        marker("[55, -59, 2]")
    ));
    let found = survey(&level, Some(0.0)).findings;
    let mut below = found.iter().filter(|found| found.position.y < -59.5);
    assert!(below.any(|found| found.kind == Kind::Trap));
    assert!(found.iter().all(|found| found.marker.is_none()));
}

#[test]
fn a_trap_that_only_a_glancing_step_off_an_edge_leads_to_is_found() {
    let [a, b, c, d] = [
        "[0.6, 0, -3]",
        "[2.7, 0, 1.3]",
        "[-0.6, 0, 3]",
        "[-2.7, 0, -1.3]",
    ];
    let level = parse(&format!(
        "triangles = [[{a}, {b}, {c}], [{a}, {c}, {d}]]\n\
         boxes = [{{ min = [7, -11, 2], max = [11, -10, 6] }}]\n\
         intended_drops = [{{ min = [-30, -12.5, -30], max = [30, -11.5, 30] }}]\n\
         {PLAYER}position = [0, 0, 0]"
    ));
    assert_finds(&level, Some(0.0), &[(Kind::Trap, [9.0, -10.0, 4.0])]);
}

#[test]
fn a_lift_past_the_limits_is_held_still_and_counted() {
    let slow = machine(DECK, &[(0.0, HOME), (500.0, DOWN), (1000.0, HOME)]);
    let found = survey(&hall(PIT, &[slow], ""), Some(0.0));
    assert_eq!((found.called_platforms, found.frozen_platforms), (0, 1));
    assert!(matches!(&found.findings[..], [only] if only.kind == Kind::Trap));
}

#[test]
fn a_replay_rides_the_lift_that_leads_to_its_trap() {
    let keys = [(0.0, "[0, 0]"), (1.37, "[0, 2.6]"), (2.9, "[0, 0]")];
    let lift = format!("platform = [{}]", machine(["[4, -0.2]", "[6, 0]"], &keys));
    assert_finds(&strip("..T.", ""), None, &[]);
    assert_finds(
        &strip("..T.", &lift),
        None,
        &[(Kind::Trap, [9.0, 0.0, 0.0])],
    );
}

#[test]
fn ferries_are_ridden_one_after_the_other() {
    let ferry = |deck| machine(deck, &[(0.0, "[0, 0]"), (2.0, "[6, 0]"), (4.0, "[0, 0]")]);
    let ferries = [
        ferry(["[4, -0.2]", "[6, 0]"]),
        ferry(["[12, -0.2]", "[14, 0]"]),
    ];
    let level = |ferries: &[String]| {
        let drop = "intended_drops = [{ min = [0, -4], max = [30, -3] }]";
        let (ferries, key) = (ferries.join(","), marker("[21, 1]"));
        strip(
            ".        .",
            &format!("{drop}\nplatform = [{ferries}]\n{key}"),
        )
    };
    assert_finds(&level(&ferries), None, &[]);
    let stranded = [(Kind::Unreachable, [21.0, 1.0, 0.0])];
    assert_finds(&level(&ferries[..1]), None, &stranded);
}

#[test]
fn a_trapdoor_is_a_hole_and_a_press_is_no_fault() {
    let lid = machine(
        ["[8, -0.2, -3]", "[10, 0, 3]"],
        &[(0.0, HOME), (1.0, "[2.5, -0.3, 0]")],
    );
    let hole = [(Kind::Hole, [9.0, 0.0, 0.0])];
    assert_finds(&hall(FLOOR_WITH_GAP, &[lid], ""), None, &hole);
    let keys = [(0.0, HOME), (0.5, "[0, -3, 0]"), (1.0, HOME)];
    let press = machine(["[4, 3, -2]", "[8, 6, 2]"], &keys);
    assert_finds(&hall(FLOOR, &[press], ""), Some(0.0), &[]);
}

#[test]
fn from_above_a_door_in_the_outer_wall_is_a_hole() {
    let wall = "[6, -3], [6, -6], [-6, -6], [-6, 6], [6, 6], [6, -1.5]";
    let door = machine(
        ["[5.8, -3]", "[6, -1.5]"],
        &[(0.0, "[0, 0]"), (1.0, "[0, 1.5]")],
    );
    let room = parse(&format!(
        "dimensions = 2\ngravity = 0\nwalls = [{{ points = [{wall}] }}]\nplatform = [{door}]\n\
         {PLAYER}position = [-3, -3]"
    ));
    assert_finds(&room, None, &[(Kind::Hole, [6.0, -2.25, 0.0])]);
}

#[test]
fn from_above_a_hole_is_the_gap_in_the_outer_wall() {
    let room = |points: &str| {
        let walls = format!("walls = [{{ points = [{points}] }}]");
        parse(&format!(
            "dimensions = 2\ngravity = 0\n{walls}\n{PLAYER}position = [-3, -3]"
        ))
    };
    let rest = "[6, -6], [-6, -6], [-6, 6], [0, 6]";
    assert_finds(&room(&format!("[0, 0], [6, 0], {rest}, [0, 0]")), None, &[]);
    let in_the_notch = room(&format!("[0, 1], [0, 0], [6, 0], {rest}, [0, 2.2]"));
    assert_finds(&in_the_notch, None, &[(Kind::Hole, [0.0, 1.6, 0.0])]);
    let at_the_bounds = room(&format!("[6, -3], {rest}, [0, 0], [6, 0], [6, -1.5]"));
    assert_finds(&at_the_bounds, None, &[(Kind::Hole, [6.0, -2.25, 0.0])]);
}

#[test]
fn other_axes_and_centimetres_find_the_same() {
    let mut level = yard(
        &[".....", ".o. .", "....."],
        "axes = 'unreal'\ngravity = 2000",
    );
    let turn = |point: Vec3| Vec3::new(point.x, point.z, point.y) * 100.0;
    for block in &mut level.level.boxes {
        (block.min, block.max) = (turn(block.min), turn(block.max));
    }
    let body = &mut level.characters[0];
    (body.position, body.radius, body.height, body.step_height) =
        (turn(body.position), 40.0, 180.0, 35.0);
    let found = survey(&level, None).findings;
    let wanted = [
        (Kind::Hole, [9.0, 0.0, 5.0]),
        (Kind::Trap, [5.0, -2.0, 5.0]),
    ];
    assert_eq!(found.len(), wanted.len());
    for (found, (kind, place)) in found.iter().zip(wanted) {
        assert!(
            found.kind == kind && found.position.distance(turn(place.into())) < 80.0,
            "{found:?}"
        );
    }
}

#[test]
fn what_cannot_be_searched_is_refused_by_name() {
    let refusal = |scenario: Scenario, speed| {
        let mut options = Options::default();
        options.speed = speed;
        let searched = check(
            &scenario,
            &Stage::load(&scenario).unwrap(),
            options,
            &mut |_, _| (),
        );
        searched.unwrap_err().to_string()
    };
    assert!(refusal(parse(""), None).starts_with("character"));
    assert!(refusal(parse(&format!("{PLAYER}position = [0, 0, 0]")), None).starts_with("level"));
    assert!(refusal(yard(&["."], "gravity = 0"), None).starts_with("gravity"));
    for speed in [0.0, -1.0, 1e-9, f32::NAN, f32::INFINITY] {
        assert!(refusal(yard(&["."], ""), Some(speed)).starts_with("the speed must be"));
    }
}

#[test]
fn plots_number_the_findings_and_keep_names_as_text() {
    let name =
        r#"marker = [{ name = "</text><script>&\uffff", keys = [{ position = [3, 9, 3] }] }]"#;
    let level = yard(&["...", ".o."], name);
    let checked = survey(&level, None).to_svg(&Stage::load(&level).unwrap());
    assert!(checked.contains(">1. trap at [") && checked.contains(">2</text>"));
    let (runner, mut paths) = (Runner::<Vec3>::new(level).unwrap(), Paths::default());
    paths.record(&runner);
    for svg in [checked, paths.to_svg(&runner)] {
        assert!(
            svg.contains("&lt;/text&gt;&lt;script&gt;&amp;\u{fffd}") && !svg.contains("<script")
        );
    }
}

#[test]
fn the_plot_of_a_fine_mesh_is_small() {
    let mut level = Scenario::default();
    let point = |x: u16, z: u16| Vec3::new(x.into(), f32::from(x + z) / 20.0, z.into());
    for (x, z) in (0..160).flat_map(|x| (0..160).map(move |z| (x, z))) {
        let [a, b, c, d] = [
            point(x, z),
            point(x + 1, z),
            point(x + 1, z + 1),
            point(x, z + 1),
        ];
        level.level.triangles.extend([[a, b, c], [a, d, c]]);
    }
    let svg = Paths::default().to_svg(&Runner::<Vec3>::new(level).unwrap());
    assert!((1000..50_000).contains(&svg.len()), "{} bytes", svg.len());
}
