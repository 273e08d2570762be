//! Reading, refusing and writing scenario files.

use std::fs;
use std::path::Path;

use surefoot::{Config, MotorConfig, Vec3};
use surefoot_scene::scenario::{Actor, AxesName, Motor, Move, Side};
use surefoot_scene::{Scenario, ScenarioFile};

const EVERY_KEY: &str = include_str!("every_key.toml");
const HERO: &str = "[[character]]\nname = 'hero'\nposition = [0, 0, 0]\n";

pub fn parse(text: &str) -> Scenario {
    let file = ScenarioFile::parse(text, "test.toml");
    file.unwrap_or_else(|error| panic!("{error}")).scenario
}

#[track_caller]
pub fn refused(text: &str, line: usize, words: &str) {
    let said = ScenarioFile::parse(text, "test.toml")
        .unwrap_err()
        .to_string();
    let place = format!("test.toml:{line}:");
    assert!(said.contains(&place) && said.contains(words), "{said}");
}

#[test]
fn an_empty_file_has_the_documented_defaults() {
    let scenario = parse(HERO);
    assert_eq!(
        (scenario.rate, scenario.ticks(), scenario.gravity),
        (60.0, 600, 20.0)
    );
    let hero = &scenario.characters[0];
    assert_eq!(
        [hero.radius, hero.height, hero.max_slope, hero.step_height],
        [0.4, 1.8, 45.0, 0.35]
    );
    assert_eq!(parse(""), Scenario::default());
    assert_eq!(scenario.config(hero), Config::default());
    assert_eq!(Motor::default().config(), MotorConfig::default());
}

#[test]
fn keys_reach_their_fields() {
    let scenario = parse(EVERY_KEY);
    assert_eq!(
        (scenario.axes, scenario.level_axes),
        (AxesName::Unity, Some(AxesName::Blender))
    );
    assert_eq!((scenario.ticks(), scenario.up_direction()), (125, Vec3::Y));
    let [hero, guard, _] = &scenario.characters[..] else {
        panic!("three characters")
    };
    assert_eq!(hero.moves[0], Move::new(0.5, [5.0, 0.0, 1e-7]).jumping(6.0));
    assert_eq!(guard.follow_wall.unwrap().side, Side::Left);
    assert_eq!(scenario.platforms[0].keys[1].yaw, 90.0);
}

#[test]
fn written_text_reads_back_the_same() {
    let scenario = parse(EVERY_KEY);
    let again = parse(&scenario.to_toml());
    assert_eq!(format!("{again:?}"), format!("{scenario:?}"));
}

#[test]
fn any_number_is_written_with_its_exact_bits() {
    let mut scenario = Scenario::default();
    let mut hero = Actor::new("hero", Vec3::ZERO);
    let speeds = (0..2000).map(|k| f32::from_bits(k * 615_553));
    let moves = speeds
        .zip(0..)
        .map(|(speed, tick)| Move::new(scenario.time_of(tick), [speed, -speed, -0.0]));
    hero.moves = moves.collect();
    scenario.characters.push(hero);
    assert_eq!(
        format!("{:?}", parse(&scenario.to_toml())),
        format!("{scenario:?}")
    );
}

#[test]
fn vectors_have_two_numbers_in_2d() {
    let text = "dimensions = 2\naxes = 'screen'\n[[character]]\nname = 'a'\nposition = [1, 2]\n";
    let scenario = parse(text);
    assert_eq!(scenario.characters[0].position, Vec3::new(1.0, 2.0, 0.0));
    assert_eq!(scenario.up_direction(), -Vec3::Y);
    assert_eq!(parse(&scenario.to_toml()), scenario);
    refused(&text.replace("2]", "2, 3]"), 5, "expected [x, y]");
    refused(&text.replace("screen", "unreal"), 2, "in 2D");
    refused("axes = 'screen'", 1, "dimensions = 2");
}

#[test]
fn an_unknown_key_names_the_nearest() {
    refused(
        "\nsecnds = 3",
        2,
        "unknown key `secnds`; the nearest is `seconds`",
    );
    refused(
        &format!("{HERO}moves = [\n{{ velocty = [1, 0, 0] }}]"),
        5,
        "`velocity`",
    );
    refused("colour = 3", 1, "unknown key `colour`; the choices are `");
    refused(
        &format!("{HERO}pos = 3"),
        4,
        "the choices are `position`, `",
    );
    refused("[[characters]]", 1, "the nearest is `character`");
    refused(
        &format!("{HERO}seconds = 3"),
        4,
        "above the first [[table]]",
    );
    refused("axes = 'unrael'", 1, "the nearest is `unreal`");
}

#[test]
fn a_bad_value_points_at_its_line() {
    for (line, words) in [
        ("radius = -1", "character[0].radius: must be from"),
        ("radius =\u{a0}1", "U+00A0"),
        ("motor =\u{a0}'a b'", "U+00A0"),
        ("clips = [{ name =\u{a0}\"walk\" }]", "U+00A0"),
        ("radius = 1\u{a0}# wide", "U+00A0"),
        ("motor = “a b”", "U+201C"),
        ("motor = '\u{a0}' 1 # “", "expected newline"),
        ("radius = nan", "but is NaN"),
        ("radius = '1'", "found text"),
        ("radius = 1,5", "test.toml"),
        ("height = 0.5", "twice the radius"),
        ("facing = [0, 0, 0]", "must not be zero"),
        (
            "moves = [{ velocity = [1e9, 0, 0] }]",
            "moves[0].velocity[0]",
        ),
        ("moves = [{ hold_jump = true }]", "needs a `motor`"),
        ("moves = [{ jump = 6 }]\nmotor = {}", "use `hold_jump"),
        ("sight = { fov = 400 }", "from 0 to 360"),
        ("clips = [{ name = 'a:b' }]", "must not contain ':'"),
    ] {
        refused(&format!("{HERO}{line}\n"), 4, words);
    }
    refused("\n[[character]]\nname = 'a'", 2, "`position` is missing");
    refused(&HERO.repeat(2), 5, "used twice");
    refused("rate = 10000\nseconds = 1e7", 2, "ticks, and the most is");
    refused(
        &format!("a = {}", "[".repeat(100_000)),
        1,
        "at most 80 deep",
    );
}

#[test]
fn names_must_lead_somewhere() {
    let rail = "[[rail]]\nname = 'track'\npoints = [[0, 0, 0]]\n";
    let marker = |name, target| {
        format!("[[marker]]\nname = '{name}'\nrail = 'track'\ntarget = '{target}'\n")
    };
    refused(
        &format!("{HERO}{rail}{}", marker("a", "her")),
        10,
        "the nearest is `hero`",
    );
    refused(
        &format!("{rail}{}{}", marker("a", "b"), marker("b", "a")),
        7,
        "circle",
    );
    refused(&marker("a", "a"), 3, "unknown rail `track`");
}

#[test]
fn an_expectation_that_cannot_fail_is_refused() {
    let expect = format!("{HERO}[[expect]]\ncharacter = 'hero'\n");
    refused(&expect, 4, "expects nothing");
    refused(
        &format!("{expect}never_seen = true"),
        6,
        "no other character has `sight`",
    );
    refused(
        &format!("{expect}from = 11\nstays_grounded = true"),
        6,
        "no step",
    );
    refused(
        &format!("{expect}until = 11\nstays_grounded = true"),
        6,
        "after the end",
    );
}

#[test]
fn a_scenario_built_in_code_meets_the_same_rules() {
    let mut scenario = Scenario::default();
    scenario
        .characters
        .push(Actor::new("a", [0.0, f32::INFINITY, 0.0]));
    let said = scenario.validate().unwrap_err().to_string();
    assert!(
        said.starts_with("character[0].position[1]: must be from"),
        "{said}"
    );
}

#[test]
fn windows_paths_work_however_they_are_quoted() {
    for (typed, meant) in [
        (r#""maps\dungeon.obj""#, "maps/dungeon.obj"),
        (r#""maps\town\new.obj""#, "maps/town/new.obj"),
        (r#""..\Users\x.obj""#, "../Users/x.obj"),
        (r#""maps\\town.obj""#, "maps/town.obj"),
        (r"'maps\town.obj'", "maps/town.obj"),
        (r#""caf\u00e9.obj""#, "café.obj"),
    ] {
        let scenario = parse(&format!("level = {typed}\n[[platform]]\nmesh = {typed}"));
        assert_eq!(scenario.files().collect::<Vec<_>>(), [Path::new(meant); 2]);
    }
    refused("level = \"a\\town.obj\"\nrate = 0", 2, "must be from");
    refused(&HERO.replace("'hero'", r#""he\ro\q""#), 2, "");
}

#[test]
fn files_as_windows_saves_them_read_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scenario.toml");
    let load = |bytes: Vec<u8>| {
        fs::write(&path, bytes).unwrap();
        ScenarioFile::load(&path).map(|file| file.scenario)
    };
    let plain = load(EVERY_KEY.into()).unwrap();
    let text = format!("\u{feff}{}", EVERY_KEY.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    for bytes in [
        text.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(load(bytes).unwrap(), plain);
    }
    assert!(load(b"# caf\xe9\n".into()).is_ok());
    assert!(
        load(b"level = 'caf\xe9'".into())
            .unwrap_err()
            .to_string()
            .contains("UTF-8")
    );
}

#[test]
fn a_saved_scenario_finds_its_level_from_the_new_place() {
    let folder = tempfile::tempdir().unwrap();
    let file = ScenarioFile::parse("level = 'yard.obj'", folder.path().join("old.toml")).unwrap();
    fs::create_dir(folder.path().join("replays")).unwrap();
    let path = folder.path().join("replays/new.toml");
    file.scenario.save(&path).unwrap();
    assert_eq!(
        fs::read_to_string(path).unwrap(),
        "level = \"../yard.obj\"\n"
    );
}

#[test]
fn too_many_characters_are_refused() {
    let mut scenario = Scenario::default();
    scenario.characters = vec![Actor::default(); 100_001];
    let said = scenario.validate().unwrap_err().to_string();
    assert!(
        said.contains("100001 characters, and the most is 100000"),
        "{said}"
    );
}

#[test]
fn a_text_that_would_fill_the_memory_is_refused_unparsed() {
    let dotted = format!("{}b = 1\n", "a.".repeat(60));
    for (text, words) in [
        (
            ",".repeat(8_000_001),
            "at most 8000000 words, signs and gaps",
        ),
        (
            format!("a = [{}]", "{},".repeat(600_000)),
            "at most 600000 tables and lists",
        ),
        (dotted.repeat(10_001), "at most 600000 tables and lists"),
    ] {
        let said = ScenarioFile::parse(text, "test.toml")
            .unwrap_err()
            .to_string();
        assert!(
            said.starts_with("test.toml: ") && said.contains(words),
            "{said}"
        );
    }
}

#[test]
fn of_very_many_faults_one_is_told() {
    refused(&format!("\n# {}", "\u{1}".repeat(2 << 20)), 2, "comment");
    refused("rate = 60\n= = =", 2, "");
}

#[test]
fn a_fault_in_a_huge_line_is_told_by_line_and_column() {
    let text = format!("\nrate = 'fast' # {}", "x".repeat(100_000));
    assert_eq!(
        ScenarioFile::parse(text, "test.toml")
            .unwrap_err()
            .to_string(),
        "test.toml:2:8: rate: expected a number, found text"
    );
}

#[test]
fn a_scenario_too_large_to_read_back_is_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("large.toml");
    let mut scenario = Scenario::default();
    scenario.solid_layers = vec![String::new(); 2_700_000];
    let said = scenario.save(&path).unwrap_err().to_string();
    assert!(said.contains("at most 8000000") && !path.exists(), "{said}");
}
