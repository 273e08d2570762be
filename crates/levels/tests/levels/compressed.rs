//! One mesh, as the reference encoders wrote it (see `fixtures/make.mjs`).
#![cfg(feature = "gltf")]

use serde_json::json;
use surefoot::Vec3;
use surefoot_levels as level;

use crate::support::*;

const SIDE: usize = 18;

fn hill() -> Vec<[Vec3; 3]> {
    let vertex = |i: usize| {
        Vec3::new(
            ((i % SIDE) as f64 * 0.37) as f32,
            (i * i % 23) as f32 / 8.0,
            (i / SIDE) as f32,
        )
    };
    let cells = (0..SIDE * (SIDE - 1)).filter(|a| a % SIDE != SIDE - 1);
    let triangles = cells.flat_map(|a| [[a, a + 1, a + SIDE], [a + 1, a + SIDE + 1, a + SIDE]]);
    triangles.map(|triangle| triangle.map(vertex)).collect()
}

/// Encoders reorder triangles and their corners.
#[track_caller]
fn assert_holds(name: &str, expected: &[[Vec3; 3]], tolerance: f32) {
    let level = read(name, fixture(name)).unwrap();
    let found: Vec<_> = level
        .triangles
        .iter()
        .map(|t| t.map(|i| level.vertices[i as usize]))
        .collect();
    assert_eq!(found.len(), expected.len());
    for wanted in expected {
        let is_it = |t: &[Vec3; 3]| {
            wanted
                .iter()
                .all(|&a| t.iter().any(|&b| a.distance(b) <= tolerance))
        };
        assert!(found.iter().any(is_it), "{name} lacks {wanted:?}");
    }
}

#[test]
fn both_versions_of_meshopt_decode_exactly() {
    assert_holds("hill_meshopt_0.gltf", &hill(), 0.0);
    assert_holds("hill_meshopt_1.gltf", &hill(), 0.0);
}

#[test]
fn meshopt_filters_give_positions_and_rotations() {
    let turn = |v: Vec3| Vec3::new(v.x, 0.28 * v.y - 0.96 * v.z, 0.96 * v.y + 0.28 * v.z);
    let turned: Vec<_> = hill()
        .into_iter()
        .map(|triangle| triangle.map(turn))
        .collect();
    assert_holds("hill_meshopt_filters.gltf", &turned, 0.002);
}

#[test]
fn a_huge_claimed_view_is_refused() {
    let text = fixture("hill_meshopt_0.gltf").replace(
        "\"count\":324,\"byteStride\"",
        "\"count\":4000000000,\"byteStride\"",
    );
    assert_refused(read("a.gltf", text), "over the limit");
}

#[test]
#[cfg(feature = "draco")]
fn draco_decodes_within_its_quantisation() {
    assert_holds("hill_draco.gltf", &hill(), 0.001);
}

#[test]
#[cfg(feature = "draco")]
fn draco_holds_joints_and_weights() {
    // A joint 10 up has a share of each vertex that grows by a seventeenth with each row.
    let lift = |v: Vec3| Vec3::new(v.x, v.y + 10.0 * v.z / 17.0, v.z);
    let lifted: Vec<_> = hill().iter().map(|corners| corners.map(lift)).collect();
    assert_holds("hill_draco_skin.gltf", &lifted, 0.001);
}

#[test]
#[cfg(feature = "draco")]
fn positions_that_draco_does_not_hold_come_from_their_accessor() {
    let text = fixture("hill_draco.gltf").replace(
        r#""bufferView":0,"attributes":{"POSITION":0}"#,
        r#""bufferView":0,"attributes":{}"#,
    );
    // That accessor has no view, so it is all zeros.
    let level = read("a.gltf", text).unwrap();
    assert_eq!(
        (level.triangles.len(), bounds(&level)),
        (hill().len(), [[0.0; 3]; 2])
    );
}

#[test]
fn a_damaged_meshopt_stream_is_refused() {
    // One triangle, whose positions or indices are the stream.
    let load = |mode: &str, filter: &str, stream: Vec<u8>| {
        let (stride, accessor) = if mode == "ATTRIBUTES" {
            (12, 0)
        } else {
            (4, 1)
        };
        let packed = json!({ "buffer": 0, "byteLength": stream.len(), "byteStride": stride, "count": 3, "mode": mode, "filter": filter });
        let mut document = json!({
            "asset": { "version": "2.0" },
            "nodes": [{ "mesh": 0 }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
            "accessors": [
                { "componentType": 5126, "count": 3, "type": "VEC3" },
                { "componentType": 5125, "count": 3, "type": "SCALAR" },
            ],
            "bufferViews": [{ "buffer": 0, "byteLength": 3 * stride, "extensions": { "KHR_meshopt_compression": packed } }],
            "buffers": [{ "uri": "a.bin" }],
        });
        document["accessors"][accessor]["bufferView"] = json!(0);
        level::from_bytes(
            "a.gltf",
            document.to_string().as_bytes(),
            table(&[("a.bin", stream)]),
        )
    };
    let attributes = [&[0xA1, 0xAA, 0xAA, 0xAA][..], &[0; 24]].concat();
    let triangles = |code: u8| [&[0xE1, code][..], &[0; 16]].concat();
    let indices = vec![0xD1, 0, 4, 4, 0, 0, 0, 0];
    for (mode, good) in [
        ("ATTRIBUTES", attributes),
        ("TRIANGLES", triangles(0xF0)),
        ("INDICES", indices.clone()),
    ] {
        assert_eq!(load(mode, "NONE", good.clone()).unwrap().triangles.len(), 1);
        let unknown_version = [&[good[0] + 1], &good[1..]].concat();
        let (short, long) = (good[..good.len() - 1].into(), [&good[..], &[0]].concat());
        for bad in [unknown_version, short, long] {
            assert_refused(load(mode, "NONE", bad), "meshopt data is damaged");
        }
    }
    // It builds on an edge of an earlier triangle, and there is none.
    assert_refused(
        load("TRIANGLES", "NONE", triangles(0)),
        "there is no vertex",
    );
    assert_refused(load("INDICES", "EXPONENTIAL", indices), "does not suit");
}
