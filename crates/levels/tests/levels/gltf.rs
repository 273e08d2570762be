#![cfg(feature = "gltf")]

use serde_json::{Value, json};
use surefoot::Axes;
use surefoot_levels::{self as level, Level, LevelError};

use crate::support::*;

/// A square of side 1 as four f32 vertices, then the u8 values 0, 1, 2, 3, then i16 values.
fn buffer() -> Vec<u8> {
    let floats = [0f32, 0., 0., 1., 0., 0., 1., 1., 0., 0., 1., 0.].map(f32::to_le_bytes);
    let shorts = [0i16, 0, 0, 9, 32767, 0, 0, 9, 0, -32768, 0, 9].map(i16::to_le_bytes);
    [floats.as_flattened(), &[0, 1, 2, 3], shorts.as_flattened()].concat()
}

/// The square as a fan, with each of `changes` put in at its JSON pointer.
fn document(changes: &[(&str, Value)]) -> Value {
    let mut document = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "mode": 6, "material": 7 }] }],
        "accessors": [
            { "bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3" },
            { "bufferView": 1, "componentType": 5121, "count": 4.0, "type": "SCALAR" },
            { "bufferView": 2, "componentType": 5122, "count": 3, "type": "VEC3", "normalized": true },
        ],
        "bufferViews": [
            { "buffer": 0, "byteLength": 48 },
            { "buffer": 0, "byteOffset": 48, "byteLength": 4 },
            { "buffer": 0, "byteOffset": 52, "byteLength": 22, "byteStride": 8 },
        ],
        "buffers": [{}, { "uri": "missing texture.bin" }],
    });
    change(&mut document, changes);
    document
}

pub fn change(document: &mut Value, changes: &[(&str, Value)]) {
    for (pointer, value) in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        document.pointer_mut(parent).unwrap()[key] = value.clone();
    }
}

pub fn glb(changes: &[(&str, Value)]) -> Vec<u8> {
    let chunk =
        |kind: &[u8], data: &[u8]| [&(data.len() as u32).to_le_bytes(), kind, data].concat();
    let body = [
        chunk(b"JSON", document(changes).to_string().as_bytes()),
        chunk(b"BIN\0", &buffer()),
    ]
    .concat();
    [
        b"glTF\x02\0\0\0".as_slice(),
        &(body.len() as u32 + 12).to_le_bytes(),
        &body,
    ]
    .concat()
}

pub fn changed(changes: &[(&str, Value)]) -> Result<Level, LevelError> {
    read("a.glb", glb(changes))
}

#[track_caller]
fn assert_gives(changes: &[(&str, Value)], triangles: usize, min: [f32; 3], max: [f32; 3]) {
    let level = changed(changes).unwrap();
    assert_eq!(
        (level.triangles.len(), bounds(&level)),
        (triangles, [min, max])
    );
}

#[test]
fn lists_strips_and_fans_are_triangles_and_lines_are_not() {
    let with_mode = |mode: u32| changed(&[("/meshes/0/primitives/0/mode", json!(mode))]);
    let corners = |mode| {
        let level = with_mode(mode).unwrap();
        level
            .triangles
            .last()
            .unwrap()
            .map(|i| level.vertices[i as usize].to_array())
    };
    assert_eq!(corners(4), [[0., 0., 0.], [1., 0., 0.], [1., 1., 0.]]);
    assert_eq!(corners(5), [[1., 0., 0.], [1., 1., 0.], [0., 1., 0.]]);
    assert_eq!(corners(6), [[0., 0., 0.], [1., 1., 0.], [0., 1., 0.]]);
    assert_refused(with_mode(1), "no triangles");
}

#[test]
fn transforms_nest_and_only_the_default_scene_counts() {
    let nodes = json!([
        { "mesh": 0 },
        { "matrix": [-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 10, 0, 0, 1], "children": [2] },
        { "mesh": 0, "translation": [0, 0, 5], "rotation": [0, 0, 0.5, 0.5], "scale": [3, 1, 1] },
    ]);
    let scenes = json!([{ "nodes": [0] }, { "nodes": [1] }]);
    assert_gives(
        &[
            ("/nodes", nodes.clone()),
            ("/scenes", scenes),
            ("/scene", json!(1)),
        ],
        2,
        [10., 0., 5.],
        [12., 3., 5.],
    );
    assert_gives(
        &[("/nodes", nodes), ("/scenes", json!([]))],
        4,
        [0.; 3],
        [12., 3., 5.],
    );
}

#[test]
fn a_chain_of_nodes_may_be_longer_than_the_stack_is_deep() {
    let link = |i: u32| json!({ "children": [i], "translation": [1, 0, 0] });
    let nodes = (1..=20_000)
        .map(link)
        .chain([json!({ "mesh": 0 })])
        .collect();
    assert_gives(
        &[("/nodes", nodes)],
        2,
        [20_000., 0., 0.],
        [20_001., 1., 0.],
    );
}

#[test]
fn positions_may_be_quantised_and_interleaved() {
    let primitives = (
        "/meshes/0/primitives",
        json!([{ "attributes": { "POSITION": 2 } }]),
    );
    assert_gives(
        std::slice::from_ref(&primitives),
        1,
        [0., -1., 0.],
        [1., 0., 0.],
    );
    assert_gives(
        &[primitives, ("/accessors/2/normalized", json!(false))],
        1,
        [0., -32768., 0.],
        [32767., 0., 0.],
    );
}

#[test]
fn a_sparse_accessor_replaces_values_or_zeros() {
    let indices = json!({ "bufferView": 1, "byteOffset": 2, "componentType": 5121 });
    let sparse = (
        "/accessors/0/sparse",
        json!({ "count": 2, "indices": indices, "values": { "bufferView": 0 } }),
    );
    assert_gives(std::slice::from_ref(&sparse), 2, [0.; 3], [1., 0., 0.]);
    let level = changed(&[sparse, ("/accessors/0/bufferView", Value::Null)]).unwrap();
    assert_eq!(
        level
            .vertices
            .iter()
            .map(|vertex| vertex.x)
            .collect::<Vec<_>>(),
        [0., 0., 0., 1.]
    );
}

#[test]
fn instances_are_placed_within_their_node() {
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "TRANSLATION": 2 } } });
    assert_gives(
        &[
            ("/nodes/0/extensions", instancing),
            ("/nodes/0/scale", json!([2, 2, 2])),
        ],
        6,
        [0., -2., 0.],
        [4., 2., 0.],
    );
}

#[test]
fn morph_targets_apply_at_their_default_weights() {
    let morph = [
        ("/meshes/0/primitives/0/targets", json!([{ "POSITION": 0 }])),
        ("/meshes/0/weights", json!([0.5])),
    ];
    assert_gives(&morph, 2, [0.; 3], [1.5, 1.5, 0.]);
    let nodes = (
        "/nodes",
        json!([{ "mesh": 0, "children": [1] }, { "mesh": 0, "weights": [2] }]),
    );
    assert_gives(
        &[morph.as_slice(), &[nodes]].concat(),
        4,
        [0.; 3],
        [3., 3., 0.],
    );
}

#[test]
fn a_buffer_is_found_however_its_uri_is_written() {
    for (uri, path) in [
        ("a b♥.bin", "maps/a b♥.bin"),
        ("./a%20b%E2%99%A5.bin", "maps/a b♥.bin"),
        ("100%25.bin", "maps/100%.bin"),
        (" a.bin\r\n", "maps/a.bin"),
        ("\u{1}a.\r\n\tbin", "maps/a.bin"),
        ("a%20b.bin", "maps/a%20b.bin"),
        ("100%.bin", "maps/100%.bin"),
        ("..\\data\\a.bin", "data/a.bin"),
        ("C:\\Users\\artist\\a.bin", "maps/a.bin"),
        ("file:///C:/Users/artist/a.bin", "maps/a.bin"),
    ] {
        let text = document(&[("/buffers/0/uri", json!(uri))]).to_string();
        let level = level::from_bytes("maps/a.gltf", text.as_bytes(), table(&[(path, buffer())]));
        assert_eq!(level, changed(&[]), "{uri}");
    }
}

#[test]
fn a_level_lands_where_each_engine_imports_it() {
    for (game, expected) in [
        (Axes::Y_UP, [1., 2., 3.]),
        (Axes::GLTF, [1., 2., 3.]),
        (Axes::UNITY, [-1., 2., 3.]),
        (Axes::BLENDER, [1., -3., 2.]),
        (Axes::UNREAL, [1., 3., 2.]),
    ] {
        let mut level = changed(&[("/nodes/0/translation", json!([1, 2, 3]))]).unwrap();
        level.convert(1.0, level.axes_in(game), game);
        assert_eq!(level.vertices[0].to_array(), expected);
    }
}

#[test]
fn a_fault_names_its_place_and_cause() {
    for (pointer, value, message) in [
        (
            "/nodes/0/children",
            json!([0]),
            "a.glb: node 0: its parents form a cycle",
        ),
        (
            "/nodes",
            json!([{ "children": [1] }, { "children": [2] }, { "children": [1] }]),
            "node 1: it has two parents",
        ),
        (
            "/nodes/0/mesh",
            json!(3),
            "node 0: there is no mesh 3: the file has 1",
        ),
        (
            "/nodes/0/scale",
            json!([1e300, 1, 1]),
            "node 0: a vertex of its mesh is not finite",
        ),
        (
            "/accessors/0/count",
            json!(5),
            "mesh 0, primitive 0, accessor 0: it reaches to byte 60",
        ),
        ("/accessors/0/count", json!(3), "there is no vertex 3"),
        (
            "/accessors/0/count",
            json!(4e9),
            "4000000000 vertices are over the limit",
        ),
        (
            "/accessors/1/count",
            json!(4e9),
            "triangles are over the limit",
        ),
        ("/accessors/1/count", json!(-1), "is not a whole number"),
        (
            "/accessors/1/componentType",
            json!(5126),
            "unsigned integers",
        ),
        ("/accessors/0/type", json!("VEC2"), "where VEC3 is needed"),
        (
            "/buffers/0/uri",
            json!("gone.bin"),
            "buffer 0: cannot read \"gone.bin\"",
        ),
        (
            "/buffers/0/uri",
            json!("https://example.com/a.bin"),
            "not a local file",
        ),
        (
            "/asset/version",
            json!("1.0"),
            "version \"1.0\" is not read",
        ),
        (
            "/extensionsRequired",
            json!(["KHR_texture_basisu", "ACME_mesh_zip"]),
            "\"ACME_mesh_zip\"",
        ),
    ] {
        assert_refused(changed(&[(pointer, value)]), message);
    }
    assert_refused(read("a.glb", &glb(&[])[..100]), "cut short");
    assert_refused(
        read("a.gltf", "{\n\"asset\": {,"),
        "a.gltf: line 2 column 11: bad JSON",
    );
}

#[test]
fn a_huge_count_of_instances_is_refused_unread() {
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 2 } } });
    let changes = [
        ("/nodes/0/extensions", instancing),
        ("/accessors/2/count", json!(15e6)),
        ("/accessors/2/bufferView", Value::Null),
    ];
    assert_refused(
        changed(&changes),
        "30000000 triangles are over the limit of 20000000",
    );
}

#[test]
fn what_the_specification_rules_out_is_not_misread() {
    assert_refused(
        changed(&[("/asset/minVersion", json!("2.1"))]),
        "a reader of glTF \"2.1\"",
    );
    assert_eq!(
        changed(&[("/asset/minVersion", json!("2.0"))]),
        changed(&[])
    );
    assert_refused(
        changed(&[
            ("/buffers", json!([{}, {}])),
            ("/bufferViews/0/buffer", json!(1)),
        ]),
        "buffer 1: it has no `uri`",
    );
    assert_refused(
        changed(&[
            ("/meshes/0/primitives/0/targets", json!([{ "POSITION": 2 }])),
            ("/meshes/0/weights", json!([1])),
        ]),
        "a morph target has another number of vertices",
    );
}

#[test]
fn of_two_equal_keys_the_last_holds_unless_the_text_is_huge() {
    let text = document(&[("/buffers/0/uri", json!("a.bin"))]).to_string();
    let text = text.replace("\"mesh\":0", "\"mesh\":7,\"mesh\":0");
    let load =
        |text: &str| level::from_bytes("a.gltf", text.as_bytes(), table(&[("a.bin", buffer())]));
    assert_eq!(load(&text), changed(&[]));
    let extras = format!("{{\"extras\":[{}0],", "0,".repeat(2_000_000));
    assert_refused(
        load(&text.replacen('{', &extras, 1)),
        "duplicate field `mesh`",
    );
}

#[test]
fn too_many_nodes_meshes_or_lists_that_pass_for_objects_are_refused() {
    for (key, item, count, words) in [
        (
            "nodes",
            "{},",
            1_000_000,
            "1000001 nodes, meshes or shapes are over",
        ),
        (
            "meshes",
            "{},",
            1_000_000,
            "1000001 nodes, meshes or shapes are over",
        ),
        (
            "scenes",
            "[], ",
            5_000_000,
            "JSON objects or XML elements are over",
        ),
    ] {
        let items = item.repeat(count);
        let text = format!(r#"{{"asset":{{"version":"2.0"}},"{key}":[{items}{{}}]}}"#);
        assert_refused(read("a.gltf", text), words);
    }
}

#[test]
#[cfg(unix)]
fn a_buffer_is_found_past_a_linked_folder() {
    let folder = tempfile::tempdir().unwrap();
    let at = |path| folder.path().join(path);
    std::fs::create_dir_all(at("game/tests")).unwrap();
    std::os::unix::fs::symlink(at("game/tests"), at("link")).unwrap();
    std::fs::write(at("game/a.bin"), buffer()).unwrap();
    for (file, name, uri) in [
        ("game/a.gltf", "link/../a.gltf", "a.bin"),
        ("game/tests/a.gltf", "link/a.gltf", "../a.bin"),
        ("game/tests/a.gltf", "link/a.gltf", "../game/a.bin"),
    ] {
        let text = document(&[("/buffers/0/uri", json!(uri))]).to_string();
        std::fs::write(at(file), text).unwrap();
        assert_eq!(level::load(at(name)), changed(&[]), "{name}, {uri}");
    }
}

#[test]
fn a_mesh_without_instances_is_not_decoded() {
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 2 } } });
    let changes = [
        ("/nodes/0/extensions", instancing),
        ("/accessors/2/count", json!(0)),
        ("/accessors/0/count", json!(4e9)),
    ];
    assert_refused(changed(&changes), "no triangles");
}

#[test]
fn empty_primitives_cannot_be_read_over_and_over() {
    let node = |weight| json!({ "mesh": 0, "weights": [weight] });
    let changes = [
        ("/scenes", json!([])),
        ("/nodes", (0..4000).map(node).collect()),
        ("/meshes/0/primitives", json!(vec![json!({}); 4000])),
    ];
    assert_refused(changed(&changes), "over the limit");
}

#[test]
fn accessors_cannot_claim_much_that_they_do_not_store() {
    let instancing = json!({ "EXT_mesh_gpu_instancing": { "attributes": { "SCALE": 2 } } });
    let part = json!({ "bufferView": 1, "componentType": 5121 });
    let sparse = json!({ "count": 3e6, "indices": part, "values": part });
    for (accessor, sparse) in [
        (0, Value::Null),
        (1, Value::Null),
        (2, Value::Null),
        (0, sparse),
    ] {
        let [count, view, patch] =
            ["count", "bufferView", "sparse"].map(|key| format!("/accessors/{accessor}/{key}"));
        let changes = [
            ("/nodes/0/extensions", instancing.clone()),
            (&count, json!(3e6)),
            (&view, Value::Null),
            (&patch, sparse),
        ];
        assert_refused(
            changed(&changes),
            "without data are over the limit of 100000",
        );
    }
}

#[test]
fn primitives_that_share_positions_each_get_their_own_vertices() {
    let fan = json!({ "attributes": { "POSITION": 0 }, "mode": 6 });
    let other = json!({ "attributes": { "POSITION": 2 } });
    let level = changed(&[("/meshes/0/primitives", json!([fan, other, fan]))]).unwrap();
    assert_eq!(level.triangles[2..], [[4, 5, 6], [7, 8, 9], [7, 9, 10]]);
}

#[test]
fn a_child_that_the_scene_lists_too_stays_under_its_parent() {
    let nodes = json!([{ "mesh": 0 }, { "children": [0], "translation": [0, 0, 5] }]);
    let changes = [("/nodes", nodes), ("/scenes", json!([{ "nodes": [0, 1] }]))];
    assert_gives(&changes, 2, [0., 0., 5.], [1., 1., 5.]);
}

#[test]
fn a_mirrored_node_keeps_its_faces_outward() {
    let first = |scale: [i32; 3]| {
        changed(&[("/nodes/0/scale", json!(scale))])
            .unwrap()
            .triangles[0]
    };
    assert_eq!(first([-1, 1, 1]), [0, 2, 1]);
    assert_eq!(first([-1, -1, 1]), [0, 1, 2]);
}
