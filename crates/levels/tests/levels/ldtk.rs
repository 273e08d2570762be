use serde_json::{Value, json};
use surefoot_levels::{self as level, LevelError, Map};

use crate::support::*;

fn project() -> Value {
    serde_json::from_str(&fixture("rooms.ldtk")).unwrap()
}

fn rooms(project: &Value, solid: &[&str], one_way: &[&str]) -> Result<Map, LevelError> {
    read_map("rooms.ldtk", project.to_string(), solid, one_way)
}

#[test]
fn a_floor_runs_on_from_one_level_into_the_next() {
    let map = rooms(&project(), &["Walls:rock"], &["Walls:2"]).unwrap();
    assert_eq!(
        sorted(&map.solid),
        [
            [0., -8., 0., 0.],
            [0., -8., 40., -8.],
            [0., 0., 40., 0.],
            [40., -8., 40., 0.]
        ]
    );
    assert_eq!(sorted(&map.one_way), [[0., -16., 8., -16.]]);
    assert_eq!(
        rooms(&project(), &["Walls"], &["Walls:plank", "Walls:3"]),
        Ok(map)
    );
}

#[test]
fn names_choose_levels_entities_and_tiles() {
    for (name, expected) in [
        ("Walls", [0., -16., 40., 0.]),
        ("Porch/Walls", [24., -8., 40., 0.]),
        ("Things:Crate", [10., -14., 14., -8.]),
        ("Things:wood", [10., -14., 14., -8.]),
        ("Trim", [9., -16., 17., -8.]),
    ] {
        assert_eq!(
            map_bounds(&rooms(&project(), &[name], &[]).unwrap()),
            expected,
            "{name}"
        );
    }
    assert_refused(
        rooms(&project(), &["Walls:0"], &[]),
        r#""1", "2", "3", "plank", "rock""#,
    );
}

#[test]
fn levels_of_a_linear_world_follow_each_other() {
    for (layout, expected) in [
        ("LinearHorizontal", [24., 8., 40., 16.]),
        ("LinearVertical", [0., 24., 16., 32.]),
    ] {
        let mut project = project();
        project["worlds"] =
            json!([{ "identifier": "Main", "worldLayout": layout, "levels": project["levels"] }]);
        project["levels"] = json!([]);
        assert_eq!(
            map_bounds(&rooms(&project, &["Porch/Walls"], &[]).unwrap()),
            expected
        );
    }
}

#[test]
fn a_level_may_be_in_a_file_of_its_own() {
    let mut split = project();
    let porch = split["levels"][1].to_string();
    split["levels"][1]["layerInstances"] = Value::Null;
    split["levels"][1]["externalRelPath"] = json!("rooms/Porch.ldtkl");
    let load = |text: &str| {
        let files = [("rooms/Porch.ldtkl", text)];
        level::map_from_bytes(
            "rooms.ldtk",
            split.to_string().as_bytes(),
            &choose(&["Walls"], &[]),
            table(&files),
        )
    };
    assert_eq!(
        load(&porch).unwrap(),
        rooms(&project(), &["Walls"], &[]).unwrap()
    );
    let error = load("{ oops").unwrap_err();
    assert_eq!(
        (error.file(), error.place()),
        ("rooms/Porch.ldtkl".as_ref(), Some("line 1 column 3"))
    );
}

#[test]
fn a_grid_of_the_wrong_size_is_refused() {
    let mut project = project();
    project["levels"][1]["layerInstances"][0]["__cWid"] = json!(4e9);
    assert_refused(
        rooms(&project, &["Walls"], &[]),
        r#"level "Porch", layer "Walls": it has 6 cells"#,
    );
}

#[test]
fn a_layer_renamed_in_one_level_is_not_silently_lost() {
    let mut project = project();
    project["levels"][1]["layerInstances"][0]["__identifier"] = json!("walls");
    assert_refused(
        rooms(&project, &["Walls"], &[]),
        r#"level "Porch": its layer "walls" is not defined"#,
    );
}

#[test]
fn levels_of_the_same_name_are_told_apart_by_their_world() {
    let mut project = project();
    let world = |name, layout| json!({ "identifier": name, "worldLayout": layout, "levels": project["levels"] });
    project["worlds"] = json!([world("Day", "Free"), world("Night", "LinearVertical")]);
    let map = rooms(&project, &["Night/Porch/Walls"], &[]).unwrap();
    assert_eq!(map_bounds(&map), [0., 24., 16., 32.]);
}

#[test]
fn a_tile_has_the_size_of_its_tileset_and_stands_on_its_pivot() {
    let mut project = project();
    project["defs"]["tilesets"] = json!([{ "uid": 7, "tileGridSize": 16 }]);
    project["defs"]["layers"][2]["tilePivotY"] = json!(1);
    project["levels"][0]["layerInstances"][2]["__tilesetDefUid"] = json!(7);
    for (flips, expected) in [(0, [9., -24., 25., -8.]), (1, [1., -24., 17., -8.])] {
        project["levels"][0]["layerInstances"][2]["gridTiles"][0]["f"] = json!(flips);
        assert_eq!(
            map_bounds(&rooms(&project, &["Trim"], &[]).unwrap()),
            expected
        );
    }
}

#[test]
fn a_group_of_values_is_its_values_together() {
    let mut project = project();
    let walls = &mut project["defs"]["layers"][0];
    walls["intGridValuesGroups"] =
        json!([{ "uid": 1, "identifier": "hard" }, { "uid": 2, "identifier": null }]);
    for (value, group) in [(0, 1), (1, 2), (2, 1)] {
        walls["intGridValues"][value]["groupUid"] = json!(group);
    }
    project["levels"][1]["layerInstances"][0]["intGridCsv"][0] = json!(3);
    let map = rooms(&project, &["Walls:hard"], &[]).unwrap();
    assert_eq!(
        Ok(&map),
        rooms(&project, &["Walls:rock", "Walls:3"], &[]).as_ref()
    );
    assert_ne!(
        map.solid,
        rooms(&project, &["Walls:rock"], &[]).unwrap().solid
    );
}

#[test]
fn an_enum_tag_names_the_tiles_that_have_it() {
    let mut project = project();
    let tags = json!([{ "enumValueId": "Solid", "tileIds": [4, 5] }, { "enumValueId": "Ledge", "tileIds": [5] }]);
    project["defs"]["tilesets"] = json!([{ "uid": 9, "tileGridSize": 8, "enumTags": tags }]);
    let trim = &mut project["levels"][0]["layerInstances"][2];
    trim["__tilesetDefUid"] = json!(9);
    trim["gridTiles"] =
        json!([{ "px": [0, 0], "t": 3 }, { "px": [8, 0], "t": 4 }, { "px": [16, 0], "t": 5 }]);
    let map = rooms(&project, &["Trim:Solid"], &["Trim:Ledge"]).unwrap();
    assert_eq!(map_bounds(&map), [9., -16., 25., -8.]);
    assert_eq!(sorted(&map.one_way), [[17., -16., 25., -16.]]);
}
