//! Godot's suffixes and Unreal's prefixes.

use surefoot_levels::{Reason, Selection};

use crate::support::*;

/// An object of one triangle for each name.
fn objects(names: &[&str]) -> String {
    let object = |(x, name)| format!("o {name}\nv {x} 0 0\nv {x} 1 0\nv {x} 0 1\nf -3 -2 -1\n");
    names.iter().enumerate().map(object).collect()
}

#[test]
fn a_marked_collider_rules_out_what_is_only_drawn() {
    for (name, mark) in [
        ("Floor-col", "-col"),
        ("Floor_COL", "-col"),
        ("Floor-col.001", "-col"),
        ("Floor$col and more", "-col"),
        ("Floor-colonly", "-colonly"),
        ("Floor$colonly", "-colonly"),
        ("Rock-convcol", "-convcol"),
        ("Rock-convcolonly_2", "-convcolonly"),
        ("UCX_Rock_01", "UCX_"),
        ("MCDCX_Rock", "MCDCX_"),
        ("UBX_Rock", "UBX_"),
        ("USP_Rock", "USP_"),
        ("UCP_Rock", "UCP_"),
    ] {
        let level = read("a.obj", objects(&["Leaves", name])).unwrap();
        let reasons = Vec::from_iter(level.contents.iter().map(|item| item.reason));
        assert_eq!(
            reasons,
            [Reason::Unmarked, Reason::Collider(mark)],
            "{name}"
        );
        assert_eq!(bounds(&level), [[1., 0., 0.], [1., 1., 1.]], "{name}");
    }
}

#[test]
fn a_name_that_only_resembles_a_mark_is_none() {
    let names = [
        "Protocol",
        "Old-column",
        "A-col-b",
        "col",
        "My_UCX_Rock",
        "Wall-occ",
        "Car-wheel",
    ];
    assert_eq!(taken(&read("a.obj", objects(&names)).unwrap()), names);
}

#[test]
fn helpers_are_left_and_neither_they_nor_a_loose_prop_rule_out_the_rest() {
    let text = objects(&[
        "Floor",
        "Guide-noimp",
        "Paths-navmesh",
        "Block-occonly",
        "Crate-rigid",
    ]);
    let level = read("a.obj", &text).unwrap();
    assert_eq!(
        (taken(&level), level.triangles.len()),
        (vec!["Floor", "Crate-rigid"], 2)
    );
    assert_refused(
        read("a.obj", objects(&["A-noimp"])),
        "\"A-noimp\" is a helper, by -noimp",
    );
}

#[test]
fn marks_can_be_ignored() {
    let text = objects(&["Leaves", "Guide-noimp", "Floor-col"]);
    let level = read_with("a.obj", text, &Selection::default().ignore_marks(true)).unwrap();
    assert_eq!(level.triangles, [[0, 1, 2], [3, 4, 5], [6, 7, 8]]);
}

#[test]
#[cfg(feature = "gltf")]
fn in_gltf_only_noimp_passes_to_children_and_a_meshs_name_counts_too() {
    use crate::gltf::changed;
    use serde_json::json;

    let nodes = json!([
        { "name": "Floor-col", "mesh": 0, "children": [1, 2] },
        { "name": "Grass", "mesh": 0 },
        { "name": "Drafts-noimp", "children": [3] },
        { "name": "Wall-col", "mesh": 0 },
    ]);
    let level = changed(&[("/nodes", nodes)]).unwrap();
    assert_eq!(
        (taken(&level), level.triangles.len()),
        (vec!["Floor-col"], 2)
    );
    let level = changed(&[("/meshes/0/name", json!("Cube-col"))]).unwrap();
    assert_eq!(level.contents[0].reason, Reason::Collider("-col"));
}
