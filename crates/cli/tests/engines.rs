//! The command reads a level as its engine does, and says when level and body do not fit.

use std::fs;
use std::process::Command;

use serde_json::{Value, json};

/// Runs the command among the files of `engines/` and `more`. Asserts the exit status, and gives stdout and stderr.
#[track_caller]
fn call(more: &[(&str, &str)], arguments: &str, status: i32) -> [String; 2] {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/engines")).unwrap() {
        let file = file.unwrap();
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    for (name, text) in more {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot"));
    let output = command
        .args(arguments.split(' '))
        .current_dir(&folder)
        .output()
        .unwrap();
    let said = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(status), "{said:?}");
    said
}

/// A walled room of 40 by 30 tiles of 32 pixels, with a point inside it and one outside.
fn pixel_room() -> String {
    let is_wall = |cell: u32| [0, 39].contains(&(cell % 40)) || [0, 29].contains(&(cell / 40));
    let cells = Vec::from_iter((0..1200).map(|cell| u8::from(is_wall(cell)).to_string())).join(",");
    format!(
        "<map tilewidth='32' tileheight='32'><tileset firstgid='1'/>
        <layer name='Walls' width='40' height='30'><data encoding='csv'>{cells}</data></layer>
        <objectgroup name='Things'><object name='Spawn' x='100' y='100'><point/></object>
        <object name='Key' x='900' y='700'><point/></object><object name='Sun' x='-99' y='0'><point/></object></objectgroup></map>"
    )
}

const HERO: &str = "[[character]]\nname = 'hero'\n";

#[test]
fn a_gltf_level_lands_where_unreal_imports_it() {
    assert_eq!(call(&[], "run unreal.toml", 0)[1], "");
    let turned = format!(
        "level_axes = 'y-up'\n{}",
        include_str!("engines/unreal.toml")
    );
    call(
        &[("a.toml", &turned.replace("[10, 20, 0]", "[-20, 10, 0]"))],
        "run a.toml",
        0,
    );
}

#[test]
fn only_the_marked_collider_is_solid_unless_marks_are_ignored() {
    assert_eq!(call(&[], "run noimp.toml", 0)[1], "");
    let drawn = format!(
        "level_marks = false\n{}",
        include_str!("engines/noimp.toml")
    );
    call(
        &[("a.toml", &drawn.replace("[6, 0, 0]", "[2.6, 0, 0]"))],
        "run a.toml",
        0,
    );
    let [said, _] = call(&[], "inspect noimp.gltf", 0);
    let lists = "solid     a collider, by -col: \"Floor-col\"\nleft      a helper, by -noimp: \"Reference-noimp\"\n";
    assert!(said.ends_with(lists), "{said}");
    assert!(call(&[], "inspect noimp.gltf --ignore-marks", 0)[0].starts_with("triangles 4"));
}

#[test]
fn an_implicit_box_is_solid_and_a_trigger_is_not() {
    assert_eq!(call(&[], "run physics.toml", 0)[1], "");
    let trigger = include_str!("engines/physics.gltf").replace("\"collider\"", "\"trigger\"");
    let passes = include_str!("engines/physics.toml").replace("2.6", "6");
    call(
        &[("physics.gltf", &trigger), ("a.toml", &passes)],
        "run a.toml",
        0,
    );
}

#[test]
fn a_fall_through_a_floor_that_is_not_marked_names_the_marks() {
    let level = include_str!("engines/noimp.gltf")
        .replace("Floor-col", "Floor")
        .replace("-noimp", "-col");
    let files = [("noimp.gltf", level.as_str())];
    assert!(call(&files, "run noimp.toml", 1)[1].contains("`level_marks = false`"));
    assert!(call(&files, "check noimp.gltf --from 0,0,0", 1)[1].contains("--ignore-marks"));
    let named = format!(
        "solid_layers = ['Floor']\n{}",
        include_str!("engines/noimp.toml")
    );
    call(&[files[0], ("a.toml", &named)], "run a.toml", 0);
}

#[test]
fn a_pixel_map_gets_a_body_sized_from_its_tiles() {
    let room = pixel_room();
    let check = |more: &str| {
        call(
            &[("a.tmx", &room)],
            &format!("check a.tmx --layer Walls --top-down --from 100,100{more}"),
            0,
        )
    };
    let [said, warnings] = check("");
    assert!(
        said.starts_with("A tile of 32 is taken as a metre, so the body is 25.6 wide;"),
        "{said}"
    );
    assert_eq!(warnings, "");
    for (options, metre) in [(" --json", 32.0), (" --json --metre 64", 64.0)] {
        let report: Value = serde_json::from_str(&check(options)[0]).unwrap();
        assert_eq!(
            [&report["metre"], &report["resolution"]],
            [metre, metre / 2.0]
        );
    }
}

#[test]
fn a_levels_points_serve_as_starts_and_goals() {
    let room = pixel_room();
    let check = "check a.tmx --layer Walls --top-down --json --from Spawn --goal Key --goal";
    let report: Value =
        serde_json::from_str(&call(&[("a.tmx", &room)], &format!("{check} Sun"), 1)[0]).unwrap();
    let missed = report["findings"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| &it["marker"]);
    assert_eq!(Vec::from_iter(missed), [&json!("Sun")]);
    assert!(
        call(&[("a.tmx", &room)], &format!("{check} Moon"), 2)[1]
            .contains("the points are \"Key\"")
    );

    let scenario = format!(
        "level = 'a.tmx'\nsolid_layers = ['Walls']\nlevel_scale = 0.03125\ndimensions = 2\ngravity = 0\nseconds = 5\n\
        {HERO}position = 'Spawn'\nmoves = [{{ velocity = [5, -3.75] }}]\n[[expect]]\ncharacter = 'hero'\nends_near = 'Key'"
    );
    let run =
        |text: &str, status| call(&[("a.tmx", &room), ("a.toml", text)], "run a.toml", status);
    assert!(run(&scenario, 0)[0].contains("ends at [28.125, -21.875]"));
    let [_, said] = run(&scenario.replace("'Key'", "'Kay'"), 2);
    assert!(
        said.contains("a.toml:13:") && said.contains("there is no point \"Kay\""),
        "{said}"
    );
    assert!(run(&scenario.replace("[5, -3.75]", "'Key'"), 2)[1].contains("expected [x, y]"));
}

#[test]
fn run_and_check_warn_of_a_level_on_its_side_or_a_body_in_another_unit() {
    let floor = "v -4 0 -4\nv 4 0 -4\nv 4 0 4\nv -4 0 4\nv 0 1 4\nf 1 2 3 4\nf 3 4 5\n";
    let cell = "<map tilewidth='16' tileheight='16'><objectgroup name='A'><object width='16' height='16'/></objectgroup></map>";
    let solid =
        |keys: &str| format!("level = 'a.obj'\nseconds = 0.1\n{keys}\n{HERO}position = [0, 0, 0]");
    let flat = |body: &str| {
        format!(
            "level = 'a.tmx'\nsolid_layers = 'A'\ndimensions = 2\ngravity = 0\n{HERO}position = [8, -8]\n{body}"
        )
    };
    for (scenario, check_status, warning) in [
        (solid("axes = 'blender'"), 1, "set `level_axes` to \"y-up\""),
        (solid("axes = 'blender'\nlevel_axes = 'y-up'"), 1, ""),
        (solid("level_axes = 'blender'"), 1, "lie on its side"),
        (
            solid("level_scale = 0.1"),
            1,
            "the whole level is only 0.8 across",
        ),
        (
            flat(""),
            0,
            "the body's size may be in another unit: it is 0.8 wide",
        ),
        (flat("radius = 2\nheight = 4"), 0, ""),
    ] {
        let files = [("a.obj", floor), ("a.tmx", cell), ("a.toml", &scenario)];
        for (command, status) in [("run", 0), ("check", check_status)] {
            let [report, said] = call(&files, &format!("{command} a.toml --json"), status);
            let report: Value = serde_json::from_str(&report).unwrap();
            assert_eq!(
                report["warnings"].as_array().unwrap().len(),
                usize::from(!warning.is_empty()),
                "{said}"
            );
            assert!(said.contains(warning), "{said}");
        }
    }
    let hall = "v 0 0 0\nv 8 0 0\nv 8 0 8\nv 0 0 8\nv 0 4 0\nv 8 4 0\nv 0 4 8\nv 8 4 8\nf 1 2 3 4\nf 1 2 6 5\nf 4 3 8 7";
    for (axes, is_sideways) in [("axes = 'y-up'", false), ("axes = 'blender'", true)] {
        let [_, said] = call(
            &[("a.obj", hall), ("a.toml", &solid(axes))],
            "run a.toml",
            0,
        );
        assert_eq!(said.contains("on its side"), is_sideways, "{said}");
    }
    let centimetres = [("a.obj", floor), ("a.toml", &solid("level_scale = 100"))];
    assert!(call(&centimetres, "run a.toml", 0)[1].contains("the level is 800 across"));
}
