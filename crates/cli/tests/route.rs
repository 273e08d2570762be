//! `surefoot route`, and `go` in `surefoot run`, as a user calls them.

mod desk;

use std::fs;

use serde_json::{Value, json};

use desk::Desk;

const MANUAL: &str = include_str!("routes.toml");

fn answer(desk: &Desk, arguments: &str, status: i32) -> Value {
    serde_json::from_str(&desk.call(&format!("route --json {arguments}"), status)).unwrap()
}

fn with_file(name: &str, text: &str) -> Desk {
    let desk = Desk::with("");
    fs::write(desk.0.path().join(name), text).unwrap();
    desk
}

/// A square floor with a corner at the origin.
fn floor(side: f32) -> Desk {
    with_file(
        "floor.obj",
        &format!("v 0 0 0\nv 0 0 {side}\nv {side} 0 {side}\nv {side} 0 0\nf 1 2 3 4\n"),
    )
}

#[test]
fn a_route_takes_the_door_that_fits_and_jumps_the_gap_on_any_number_of_threads() {
    let desk = Desk::with(MANUAL);
    let found = answer(&desk, "test.toml --plot way.svg", 0);
    let points = found["points"].as_array().unwrap();
    let at = |point: &Value, axis: usize| point["position"][axis].as_f64().unwrap();
    let crossing = points.windows(2).find(|leg| at(&leg[1], 0) >= 7.0).unwrap();
    assert!(at(&crossing[1], 2) < 7.0, "{found}");
    assert_eq!(
        points.iter().filter(|point| point["by"] == "jump").count(),
        1
    );
    assert!((at(points.last().unwrap(), 0) - 24.0).abs() < 0.05);
    assert!((35.0..50.0).contains(&found["length"].as_f64().unwrap()));
    assert_eq!(found, answer(&desk, "test.toml --threads 1", 0));
    let plot = desk.read("way.svg");
    for words in [
        "cells",
        "its jumps",
        "the route",
        "where it jumps",
        ">goal<",
    ] {
        assert!(plot.contains(words), "{words}");
    }
    assert!(desk.call("route test.toml", 0).contains("\n  jump  ["));
}

#[test]
fn no_way_says_why_and_is_still_drawn() {
    let desk = Desk::with(MANUAL);
    for (options, why) in [
        ("--jump 0", "unreachable"),
        ("--speed 1", "unreachable"),
        ("--to 10,30,10", "goal_off_map"),
        ("--from -40,0,0", "start_off_map"),
    ] {
        let found = answer(&desk, &format!("test.toml {options}"), 1);
        assert_eq!(
            (&found["no_way"], &found["points"]),
            (&json!(why), &json!([])),
            "{options}"
        );
    }
    let said = desk.call("route test.toml --jump 0 --drop 0 --plot way.svg", 1);
    assert!(
        said.contains("cannot get from") && said.contains("--jump"),
        "{said}"
    );
    assert!(desk.read("way.svg").contains("no way: "));
}

#[test]
fn a_map_from_above_has_named_points_and_layers() {
    let map = r#"<map orientation="orthogonal" width="20" height="20" tilewidth="16" tileheight="16">
        <objectgroup name="walls"><object id="1" x="150" y="60" width="20" height="200"/></objectgroup>
        <objectgroup name="places">
        <object id="2" name="Spawn" x="100" y="160"><point/></object>
        <object id="3" name="Exit" x="220" y="160"><point/></object>
        </objectgroup></map>"#;
    let (desk, call) = (
        with_file("map.tmx", map),
        "map.tmx --top-down --layer walls --from Spawn",
    );
    let found = answer(&desk, &format!("{call} --to Exit"), 0);
    assert_eq!(found["metre"], 16.0);
    assert_eq!(found["points"][0]["position"], json!([100.0, 160.0]));
    assert!(
        (235.0..280.0).contains(&found["length"].as_f64().unwrap()),
        "{found}"
    );
    assert_eq!(
        answer(&desk, &format!("{call} --to 900,-700"), 0)["no_way"],
        Value::Null
    );
    let said = desk.call(&format!("route {call} --to Exot"), 2);
    assert!(
        said.contains("map.tmx: --to: ") && said.contains("Exit"),
        "{said}"
    );
    assert!(
        desk.call(&format!("route {call} --to Exit --jump 3"), 2)
            .contains("from above")
    );
}

#[test]
fn a_level_too_large_is_refused_with_the_options_that_help() {
    let (desk, call) = (
        floor(5000.0),
        "route floor.obj --from 100,0,100 --to 130,0,140",
    );
    let said = desk.call(&format!("{call} --plot way.svg"), 2);
    let refusal = said.lines().last().unwrap();
    for words in ["floor.obj: ", "too large", "--metre", "--around"] {
        assert!(
            refusal.contains(words) && !said.contains("Bake::"),
            "{said}"
        );
    }
    assert!(!desk.0.path().join("way.svg").exists());
    let walls = "dimensions = 2\ngravity = 0\nwalls = [{ points = [[0, 0], [9000, 9000]] }]";
    assert!(
        Desk::with(walls)
            .call("route test.toml --from 5,0 --to 0,5", 2)
            .contains("`level_scale`; else")
    );
    for remedy in ["--metre 100", "--around 5"] {
        assert!(
            desk.call(&format!("{call} {remedy}"), 0)
                .contains("50.00 long, in 1 leg")
        );
    }
}

#[test]
fn bad_input_is_named() {
    let desk = floor(10.0);
    for (arguments, words) in [
        ("floor.obj --to 1,0,1", "needs --from"),
        ("floor.obj --from 1,0,1", "--to must say"),
        ("floor.obj --from 1,0,1 --to 2,2", "--to needs 3 numbers"),
        (
            "floor.obj --from 1,0,1 --to nan,0,1",
            "must be 2 or 3 numbers",
        ),
        ("floor.obj --from 1,0,1 --to 2,0,2 --drop -1", "from 0 to"),
        (
            "floor.obj --from 1,0,1 --to 2,0,2 --plot floor.obj",
            "will not overwrite",
        ),
        ("test.toml --to 1,0,1", "test.toml: it has no character"),
        ("test.toml --metre 100", "are for a level"),
        ("none.obj --from 1,0,1 --to 2,0,2", "none.obj"),
    ] {
        let said = desk.call(&format!("route {arguments}"), 2);
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_run_tells_of_trips_and_maps() {
    let lost =
        "[[character]]\nname = 'lost'\nposition = [2, 0, 9]\ngo = { to = [24, 1.5, 2], speed = 5 }";
    let desk = Desk::with(&format!("{MANUAL}{lost}"));
    let summary = desk.summary("test.toml --trace out.csv");
    for key in ["bake_seconds", "map_bytes", "routes", "route_seconds"] {
        assert!(summary[key].as_f64().unwrap() > 0.0, "{key}");
    }
    let trace = desk.read("out.csv");
    let trips: Vec<_> = trace
        .lines()
        .filter_map(|row| row.rsplit(',').next())
        .collect();
    assert_eq!(trips[..2], ["trip", "walking"]);
    assert_eq!(trips[trips.len() - 2..], ["arrived", "no_way"]);
}
