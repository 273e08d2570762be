//! Choosing, tagging and finding by name, and the world that comes of it.

#[cfg(feature = "gltf")]
use surefoot::Vec3;
use surefoot::{Axes, Filter, Vec2};
use surefoot_levels::{self as level, Reason};

use crate::support::*;

/// Each face is a triangle whose height is its number.
fn yard() -> String {
    let heads = [
        "o Ground\nusemtl Soil",
        "usemtl Ice",
        "o Shed\ng Wall\nusemtl Wood",
        "g Shelf",
        "o Tree\nusemtl Leaf",
    ];
    let face = |(y, head)| format!("{head}\nv 0 {y} 0\nv 9 {y} 0\nv 0 {y} 9\nf -3 -2 -1\n");
    heads.iter().enumerate().map(face).collect()
}

#[track_caller]
fn assert_faces(text: &str, names: [&[&str]; 2], expected: [&[u32]; 2]) {
    let level = read_with("a.obj", text, &choose(names[0], names[1])).unwrap();
    let faces = [level.triangles, level.one_way]
        .map(|list| Vec::from_iter(list.iter().map(|it| it[0] / 3)));
    assert_eq!(faces, expected);
}

#[test]
fn objects_groups_and_materials_are_chosen_and_left_out() {
    assert_faces(&yard(), [&["Shed"], &[]], [&[2, 3], &[]]);
    assert_faces(&yard(), [&["Shed/Wall", "Ground:Ice"], &[]], [&[1, 2], &[]]);
    assert_faces(&yard(), [&["!*:Leaf"], &["Shelf"]], [&[0, 1, 2], &[3]]);
    let refusal = |name| read_with("a.obj", yard(), &choose(&[name], &[]));
    assert_refused(
        refusal("Barn"),
        "there is no node \"Barn\"; its nodes are \"Ground\", \"Shed\"",
    );
    assert_refused(
        refusal("Ground:Mud"),
        "after the colon are \"Ice\", \"Soil\"",
    );
}

#[test]
fn a_named_node_gives_its_colliders_or_else_its_meshes() {
    let marked = yard().replace("g Wall", "g Wall-col");
    assert_faces(&marked, [&["Shed"], &[]], [&[2], &[]]);
    assert_faces(&marked, [&["*", "Ground"], &["Shelf"]], [&[0, 1, 2], &[3]]);
    assert_faces(&marked, [&[], &["*:Wood"]], [&[], &[2]]);
    let level = read_with("a.obj", marked, &choose(&["Tree"], &[])).unwrap();
    let reasons = Vec::from_iter(level.contents.iter().map(|item| item.reason));
    assert_eq!(
        reasons,
        [
            Reason::Unmarked,
            Reason::NotChosen,
            Reason::Unmarked,
            Reason::Named
        ]
    );
}

#[test]
fn one_call_gives_a_world_with_tags_and_a_one_way_part() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("yard.obj");
    std::fs::write(&path, yard()).unwrap();
    let selection = choose(&[], &["Shelf"])
        .tag("Ground", 7)
        .tag("*:Ice", 8)
        .tag("Shed", 9);
    let world = level::load_world(&path, &selection, Axes::Y_UP).unwrap();
    let hit = |y: f32, way: f32| {
        world
            .cast_ray([1., y, 1.], [0., way, 0.], 9.0, Filter::ALL)
            .unwrap()
    };
    assert_eq!(
        [0.5, 1.5, 2.5, 3.5, 4.5].map(|y| hit(y, -1.).tag),
        [7, 8, 9, 9, 0]
    );
    assert_eq!(
        [2.5, 3.5].map(|y| world.key(hit(y, -1.).part)),
        [Some(0), Some(1)]
    );

    let path = folder.path().join("rooms.ldtk");
    std::fs::write(&path, fixture("rooms.ldtk")).unwrap();
    let walls = choose(&["Walls"], &["Walls:plank"]);
    assert_eq!(
        level::load_world2(&path, &walls).unwrap().parts().count(),
        2
    );
    assert_refused(
        level::load_map(&path, &walls.tag("Walls", 1)),
        "only be given to a 3D level",
    );
}

#[test]
#[cfg(feature = "gltf")]
fn a_gltf_mesh_is_parted_by_its_materials() {
    use serde_json::json;

    let part = |material: i32, mode| json!({ "attributes": { "POSITION": 0 }, "mode": mode, "material": material });
    let file = crate::gltf::glb(&[
        (
            "/meshes/0/primitives",
            json!([part(0, 4), part(1, 6), part(2, 6), part(-1, 4)]),
        ),
        (
            "/materials",
            json!([{ "name": "Ice" }, { "name": "Grate" }, { "name": "Leaf" }]),
        ),
    ]);
    let level = read_with(
        "a.glb",
        file,
        &choose(&["!*:Leaf"], &["node 0:Grate"]).tag("*:Ice", 4),
    )
    .unwrap();
    assert_eq!((level.triangles.len(), level.one_way.len()), (2, 2));
    assert_eq!((level.tags, level.one_way_tags), (vec![0, 4], vec![]));
}

#[test]
#[cfg(feature = "gltf")]
fn empty_nodes_are_points_that_turn_with_the_level() {
    let nodes = serde_json::json!([
        { "name": "Hall", "mesh": 0, "translation": [1, 0, 0], "children": [1, 2, 3] },
        { "name": "Spawn", "translation": [0, 2, 3] },
        { "name": "Door" },
        { "name": "Attic", "translation": [0, 9, 0], "children": [4] },
        { "name": "Door" },
    ]);
    let mut level = crate::gltf::changed(&[("/nodes", nodes)]).unwrap();
    level.convert(100.0, level.axes_in(Axes::UNREAL), Axes::UNREAL);
    assert_eq!(level.point("Spawn"), Ok(Vec3::new(100., 300., 200.)));
    assert_eq!(level.point("Attic/Door"), Ok(Vec3::new(100., 0., 900.)));
    let refusal = |name| level.point(name).unwrap_err().to_string();
    assert!(
        refusal("Door").starts_with("2 points are called \"Door\", within \"Attic\", \"Hall\"")
    );
    assert!(refusal("Hall").ends_with("the points are \"Attic\", \"Door\", \"Spawn\""));
}

#[test]
#[cfg(feature = "tiled")]
fn tiled_points_come_from_any_layer_and_from_templates() {
    let text = "<map tilewidth='16' tileheight='8'><objectgroup name='Rock'><object width='4' height='4'/></objectgroup>
        <objectgroup name='Things' offsetx='10'><object name='Spawn' x='1' y='2'><point/></object>
        <object type='Coin' x='3' y='4'><point/></object><object template='flag.tx' x='5' y='6'/>
        <object template='lost.tx'/><object name='Area' width='2' height='2'/></objectgroup></map>";
    let files = [(
        "flag.tx",
        "<template><object name='Flag'><point/></object></template>",
    )];
    let map = level::map_from_bytes(
        "a.tmx",
        text.as_bytes(),
        &choose(&["Rock"], &[]),
        table(&files),
    )
    .unwrap();
    let points = Vec::from_iter(
        map.points
            .iter()
            .map(|it| (&*it.name, it.position.to_array())),
    );
    assert_eq!(
        points,
        [
            ("Spawn", [11., 2.]),
            ("Coin", [13., 4.]),
            ("Flag", [15., 6.])
        ]
    );
    assert_eq!(map.tile_size, Some(8.0));
}

#[test]
fn ldtk_entities_are_points() {
    let map = read_map("a.ldtk", fixture("rooms.ldtk"), &["Walls"], &[]).unwrap();
    assert_eq!(
        (map.point("Hall/Crate"), map.tile_size),
        (Ok(Vec2::new(12., -8.)), Some(8.0))
    );
}

#[test]
#[cfg(feature = "gltf")]
fn a_long_name_above_many_points_is_refused() {
    use serde_json::json;

    let parent =
        json!({ "name": "x".repeat(1 << 20), "mesh": 0, "children": Vec::from_iter(1..=200) });
    let nodes = [parent]
        .into_iter()
        .chain(vec![json!({ "name": "a" }); 200])
        .collect();
    assert_refused(
        crate::gltf::changed(&[("/nodes", nodes)]),
        "names of points and their parents are over",
    );
}

#[test]
#[cfg(feature = "gltf")]
fn a_point_at_the_top_is_told_from_a_namesake_by_a_slash() {
    let nodes = serde_json::json!([
        { "name": "Floor", "mesh": 0, "children": [1] },
        { "name": "Spawn" },
        { "name": "Spawn", "translation": [1, 2, 3] },
    ]);
    let level = crate::gltf::changed(&[
        ("/nodes", nodes),
        ("/scenes/0/nodes", serde_json::json!([0, 2])),
    ]);
    assert_eq!(
        level.unwrap().point("/Spawn").unwrap().to_array(),
        [1., 2., 3.]
    );
}
