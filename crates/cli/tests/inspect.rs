//! `surefoot inspect`, run as a user would.

use std::process::{Command, Output};

use serde_json::{Value, json};

const MAP: &str = "<map tilewidth='8' tileheight='8'>
    <objectgroup name='Rock'><object width='16' height='8'/></objectgroup>
    <objectgroup name='Shelf, high'><object x='20' y='-4.1' width='8' height='2'/></objectgroup></map>";

fn inspect(name: &str, content: &str, options: &[&str]) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    std::fs::write(&path, content).unwrap();
    Command::new(env!("CARGO_BIN_EXE_surefoot"))
        .arg("inspect")
        .arg(path)
        .args(options)
        .output()
        .unwrap()
}

fn facts(name: &str, content: &str, options: &[&str]) -> Value {
    let output = inspect(name, content, &[options, &["--json"]].concat());
    assert!(output.status.success(), "{output:?}");
    serde_json::from_slice(&output.stdout).unwrap()
}

fn floor(side: f32) -> String {
    format!("v 0 0.1 0\nv {side} 0.1 0\nv {side} 0.1 {side}\nv 0 0.1 {side}\nf 1 2 3 4\n")
}

#[test]
fn a_level_is_counted_and_measured() {
    let expected = json!({ "triangles": 2, "area": 100.0, "one_way": 0, "min": [0.0, 0.1, 0.0], "max": [10.0, 0.1, 10.0],
        "contents": [{ "name": "(no name)", "as": "solid", "why": "as drawn" }], "points": [], "warnings": [] });
    assert_eq!(facts("a.obj", &floor(10.0), &[]), expected);
    let text = String::from_utf8(inspect("a.obj", &floor(10.0), &[]).stdout).unwrap();
    assert!(text.starts_with("triangles 2\narea      100"), "{text}");
}

#[test]
fn a_likely_wrong_scale_or_up_axis_gets_one_warning() {
    let z_up = "v 0 0 0\nv 10 0 0\nv 10 10 0\nv 0 0 2\nf 1 2 3\nf 1 2 4\n".to_owned();
    for (level, words) in [
        (floor(3000.0), "centimetres"),
        (floor(0.3), "too small"),
        (z_up, "if z is up"),
    ] {
        let output = inspect("a.obj", &level, &[]);
        let warnings = String::from_utf8(output.stderr).unwrap();
        assert!(
            output.status.success() && warnings.lines().count() == 1 && warnings.contains(words),
            "{warnings}"
        );
    }
}

#[test]
fn a_map_gives_the_segments_of_the_named_layers() {
    let both = facts("a.tmx", MAP, &["--layer", "Rock", "--layer", "Shelf, high"]);
    assert_eq!(
        [&both["segments"], &both["min"], &both["max"]],
        [&json!(8), &json!([0.0, -4.1]), &json!([28.0, 8.0])]
    );
    let shelf = facts(
        "a.tmx",
        MAP,
        &["--layer", "Rock", "--one-way", "Shelf, high"],
    );
    assert_eq!([&shelf["segments"], &shelf["one_way"]], [5, 1]);
    assert_eq!(
        facts("a.obj", "v 0 0 0\nv 1 2 0\nl 1 2\n", &[])["max"],
        json!([1.0, 2.0])
    );
}

#[test]
fn bad_input_exits_with_2_and_prints_only_the_error() {
    for (name, content, words) in [
        ("a.tmx", MAP, "its layers are \"Rock\""),
        ("a.obj", "v 0 x 0", "a.obj: line 1"),
    ] {
        let output = inspect(name, content, &["--json"]);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert!(String::from_utf8(output.stderr).unwrap().contains(words));
    }
}
