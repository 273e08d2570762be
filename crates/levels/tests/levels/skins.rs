#![cfg(feature = "gltf")]

use serde_json::{Value, json};
use surefoot::Vec3;
use surefoot_levels::{self as level, Level, LevelError};

use crate::gltf::change;
use crate::support::*;

const BYTE: u32 = 5121;
const SHORT: u32 = 5123;
const FLOAT: u32 = 5126;
const ATTRIBUTES: &str = "/meshes/0/primitives/0/attributes";

/// One triangle on an arm along x, whose elbow at x = 2 is bent a quarter turn about z and whose shoulder is at z = 5.
/// The first corner follows the shoulder, the second the elbow, and the third the elbow by four fifths.
struct Rig {
    joints: (u32, [f32; 12]),
    weights: (u32, [f32; 12]),
}

const ARM: Rig = Rig {
    joints: (BYTE, [0., 0., 0., 0., 0., 0., 0., 1., 0., 1., 0., 0.]),
    weights: (FLOAT, [1., 0., 0., 0., 0., 0., 0., 1., 0.2, 0.8, 0., 0.]),
};
const BENT: [[f32; 3]; 3] = [[0., 0., 5.], [2., 4., 5.], [3., 4., 6.]];

fn encode(component: u32, values: &[f32]) -> Vec<u8> {
    let bytes = |&value: &f32| match component {
        BYTE => vec![value as u8],
        SHORT => (value as u16).to_le_bytes().to_vec(),
        _ => value.to_le_bytes().to_vec(),
    };
    values.iter().flat_map(bytes).collect()
}

impl Rig {
    fn load(&self, changes: &[(&str, Value)]) -> Result<Level, LevelError> {
        let shift = |x| {
            [
                1., 0., 0., 0., 0., 1., 0., 0., 0., 0., 1., 0., x, 0., 0., 1.,
            ]
        };
        let files = [
            ("0", encode(FLOAT, &[0., 0., 0., 6., 0., 0., 7., 0., 1.])),
            ("1", encode(self.joints.0, &self.joints.1)),
            ("2", encode(self.weights.0, &self.weights.1)),
            ("3", encode(FLOAT, [shift(0.), shift(-2.)].as_flattened())),
            ("4", encode(BYTE, &[1.; 12])),
        ];
        let views = (0..)
            .zip(&files)
            .map(|(i, file)| json!({ "buffer": i, "byteLength": file.1.len() }));
        let mut document = json!({
            "asset": { "version": "2.0" },
            "nodes": [
                { "mesh": 0, "skin": 0, "translation": [100, 0, 0] },
                { "children": [2], "translation": [0, 0, 5] },
                { "translation": [2, 0, 0], "rotation": [0, 0, 1, 1] },
            ],
            "skins": [{ "joints": [1, 2], "inverseBindMatrices": 3 }, { "joints": [1, 1] }],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 } }] }],
            "accessors": [
                { "bufferView": 0, "componentType": FLOAT, "count": 3, "type": "VEC3" },
                { "bufferView": 1, "componentType": self.joints.0, "count": 3, "type": "VEC4" },
                { "bufferView": 2, "componentType": self.weights.0, "count": 3, "type": "VEC4", "normalized": self.weights.0 != FLOAT },
                { "bufferView": 3, "componentType": FLOAT, "count": 2, "type": "MAT4" },
                { "bufferView": 4, "componentType": BYTE, "count": 3, "type": "VEC4" },
            ],
            "bufferViews": views.collect::<Value>(),
            "buffers": files.iter().map(|file| json!({ "uri": file.0 })).collect::<Value>(),
        });
        change(&mut document, changes);
        level::from_bytes("a.gltf", document.to_string().as_bytes(), table(&files))
    }
}

#[track_caller]
fn assert_at(level: Result<Level, LevelError>, expected: &[[f32; 3]]) {
    let found = level.unwrap().vertices;
    let is_near = |(a, b): (&Vec3, &[f32; 3])| a.distance((*b).into()) < 1e-5;
    assert!(
        found.len() == expected.len() && found.iter().zip(expected).all(is_near),
        "{found:?}"
    );
}

#[test]
fn joints_place_a_mesh_in_every_component_type_and_its_node_does_not() {
    for joints in [BYTE, SHORT] {
        // The last weights do not add up to 1.
        for (weights, top) in [(FLOAT, 1.), (BYTE, 255.), (SHORT, 65535.), (FLOAT, 0.9)] {
            let rig = Rig {
                joints: (joints, ARM.joints.1),
                weights: (weights, ARM.weights.1.map(|weight| weight * top)),
            };
            assert_at(rig.load(&[]), &BENT);
        }
    }
}

#[test]
fn further_sets_add_their_joints() {
    let sets =
        json!({ "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2, "JOINTS_1": 4, "WEIGHTS_1": 2 });
    assert_at(
        ARM.load(&[(ATTRIBUTES, sets)]),
        &[[1., -1., 5.], BENT[1], [2.5, 4.5, 6.]],
    );
}

#[test]
fn morph_targets_come_before_the_skin() {
    let morph = [
        ("/meshes/0/primitives/0/targets", json!([{ "POSITION": 0 }])),
        ("/meshes/0/weights", json!([1])),
    ];
    assert_at(ARM.load(&morph), &[BENT[0], [2., 10., 5.], [4.4, 9.6, 7.]]);
}

#[test]
fn a_primitive_without_joints_stays_with_its_node() {
    let skinned = json!({ "attributes": { "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 } });
    let both = json!([{ "attributes": { "POSITION": 0 } }, skinned]);
    let rigid = [[100., 0., 0.], [106., 0., 0.], [107., 0., 1.]];
    assert_at(
        ARM.load(&[("/meshes/0/primitives", both)]),
        &[rigid, BENT].concat(),
    );
}

#[test]
fn one_mesh_takes_the_skin_of_each_node_or_none() {
    let others = [
        ("/nodes/1/mesh", json!(0)),
        ("/nodes/2/mesh", json!(0)),
        ("/nodes/1/skin", json!(1)),
    ];
    let straight = [[0., 0., 5.], [6., 0., 5.], [7., 0., 6.]];
    let on_elbow = [[2., 0., 5.], [2., 6., 5.], [2., 7., 6.]];
    assert_at(ARM.load(&others), &[BENT, straight, on_elbow].concat());
}

#[test]
fn mirrored_joints_turn_the_winding_and_a_mirrored_node_does_not() {
    let mirrored = |node| ARM.load(&[(node, json!([1, 1, -1]))]).unwrap().triangles;
    assert_eq!(mirrored("/nodes/1/scale"), [[0, 2, 1]]);
    assert_eq!(mirrored("/nodes/0/scale"), [[0, 1, 2]]);
}

#[test]
fn a_vertex_without_weight_follows_its_first_joint_and_padding_is_ignored() {
    let mut rig = ARM;
    rig.joints.1[4..8].copy_from_slice(&[1., 255., 255., 255.]);
    rig.joints.1[11] = 255.;
    rig.weights.1[7] = 0.;
    assert_at(rig.load(&[]), &BENT);
}

#[test]
fn a_fault_of_a_skin_names_its_place_and_cause() {
    for (pointer, value, message) in [
        ("/nodes/0/skin", json!(2), "node 0: there is no skin 2"),
        (
            "/skins/0/joints",
            json!([1, 9]),
            "node 0, skin 0: there is no node 9",
        ),
        (
            "/skins/0/joints",
            json!([1]),
            "mesh 0, primitive 0, vertex 1: there is no joint 1: the skin has 1",
        ),
        (
            "/skins/0/joints",
            json!([1, 2, 2]),
            "matrices for 2 of its 3 joints",
        ),
        (
            "/accessors/2/count",
            json!(2),
            "WEIGHTS_0: it has 2 vertices, and POSITION has 3",
        ),
        (
            "/accessors/1/type",
            json!("VEC3"),
            "JOINTS_0, accessor 1: its type is",
        ),
        (
            &format!("{ATTRIBUTES}/JOINTS_1"),
            json!(1),
            "WEIGHTS_1: it is missing",
        ),
    ] {
        assert_refused(ARM.load(&[(pointer, value)]), message);
    }
    for odd in [-1., 0.5, f32::NAN] {
        let joints = (FLOAT, [odd; 12]);
        assert_refused(
            Rig { joints, ..ARM }.load(&[]),
            &format!("there is no joint {odd}"),
        );
    }
    for odd in [-1., f32::INFINITY, f32::NAN] {
        let weights = (FLOAT, [odd; 12]);
        assert_refused(
            Rig { weights, ..ARM }.load(&[]),
            &format!("has the weight {odd}"),
        );
    }
}

#[test]
fn a_small_file_cannot_ask_for_much_skinning() {
    for accessor in 1..=3 {
        let [count, view] =
            ["count", "bufferView"].map(|key| format!("/accessors/{accessor}/{key}"));
        assert_refused(
            ARM.load(&[(&count, json!(3e6)), (&view, Value::Null)]),
            "without data are over the limit",
        );
    }
    let mut sets = json!({ "POSITION": 0 });
    for n in 0..2000 {
        sets[format!("JOINTS_{n}")] = json!(1);
        sets[format!("WEIGHTS_{n}")] = json!(1);
    }
    let zeros = |shape| json!({ "componentType": BYTE, "count": 30_000, "type": shape });
    let changes = [
        (ATTRIBUTES, sets),
        ("/nodes/0/skin", json!(1)),
        ("/accessors", json!([zeros("VEC3"), zeros("VEC4")])),
    ];
    assert_refused(ARM.load(&changes), "decoded geometry are over the limit");
}
