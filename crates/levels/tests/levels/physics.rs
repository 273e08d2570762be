//! `KHR_physics_rigid_bodies` and `KHR_implicit_shapes`.
#![cfg(feature = "gltf")]

use std::f64::consts::PI;

use serde_json::{Value, json};
use surefoot::Vec3;
use surefoot_levels::{Level, LevelError, Reason, Selection};

use crate::gltf::{changed, glb};
use crate::support::*;

fn physics(kind: &str, geometry: Value) -> Value {
    json!({ "KHR_physics_rigid_bodies": { kind: { "geometry": geometry } } })
}

/// Mesh 0 is a square of side 1 in the plane z = 0.
fn scene(nodes: Value, roots: &[u32], shape: Value) -> Vec<u8> {
    glb(&[
        ("/nodes", nodes),
        ("/scenes/0/nodes", json!(roots)),
        (
            "/extensions",
            json!({ "KHR_implicit_shapes": { "shapes": [shape] } }),
        ),
    ])
}

fn with_box(nodes: Value, roots: &[u32]) -> Result<Level, LevelError> {
    read("a.glb", scene(nodes, roots, json!({ "type": "box" })))
}

fn shape(kind: &str, sizes: Value) -> Result<Level, LevelError> {
    let nodes = json!([{ "extensions": physics("collider", json!({ "shape": 0 })) }]);
    read(
        "a.glb",
        scene(nodes, &[0], json!({ "type": kind, kind: sizes })),
    )
}

#[test]
fn each_shape_has_its_size_and_volume() {
    let ball = |radius: f64| 4.0 / 3.0 * PI * radius.powi(3);
    for (kind, sizes, half, exact) in [
        ("box", json!({ "size": [1, 2, 3] }), [0.5, 1., 1.5], 6.0),
        ("sphere", json!({}), [0.5; 3], ball(0.5)),
        (
            "capsule",
            json!({}),
            [0.25, 0.5, 0.25],
            ball(0.25) + PI / 32.0,
        ),
        (
            "cylinder",
            json!({ "height": 4, "radiusBottom": 1, "radiusTop": 1 }),
            [1., 2., 1.],
            4.0 * PI,
        ),
        (
            "cylinder",
            json!({ "height": 3, "radiusBottom": 1, "radiusTop": 0 }),
            [1., 1.5, 1.],
            PI,
        ),
        (
            "plane",
            json!({ "sizeX": 4, "sizeZ": 6 }),
            [2., 0., 3.],
            0.0,
        ),
        ("plane", json!({}), [1000., 0., 1000.], 0.0),
    ] {
        let level = shape(kind, sizes).unwrap();
        assert_eq!(bounds(&level), [half.map(|x: f32| -x), half], "{kind}");
        assert!((0.98 * exact..=exact).contains(&volume(&level)), "{kind}");
    }
    assert_refused(
        shape("torus", json!({})),
        "shape 0: a shape of type \"torus\"",
    );
    assert_refused(
        shape("sphere", json!({ "radius": -1 })),
        "shape 0: a size of -1",
    );
}

#[test]
fn a_tapered_capsule_is_the_hull_of_its_two_balls() {
    for (height, bottom, top) in [
        (2.0, 1.0, 0.25),
        (2.0, 0.0, 1.0),
        (0.5, 2.0, 0.5),
        (0.0, 1.0, 2.0),
    ] {
        let sizes = json!({ "height": height, "radiusBottom": bottom, "radiusTop": top });
        for [a, b, c] in shape("capsule", sizes).unwrap().corners() {
            let normal = (b - a).cross(c - a).normalize_or_zero();
            let along = normal.y * height / 2.0;
            let inset = f32::max(bottom - along, top + along) - normal.dot(a);
            assert!(
                (-1e-5..0.01 * f32::max(bottom, top)).contains(&inset),
                "{inset}"
            );
        }
    }
}

#[test]
fn a_collider_stands_in_for_its_mesh_and_rules_out_the_others() {
    let collider = physics("collider", json!({ "shape": 0 }));
    let on_the_mesh = json!([{ "mesh": 0, "scale": [2, -4, 6], "extensions": collider }, { "mesh": 0, "translation": [9, 0, 0] }]);
    let under_it = json!([{ "mesh": 0, "scale": [2, -4, 6], "children": [2] }, on_the_mesh[1], { "extensions": collider }]);
    for nodes in [on_the_mesh, under_it] {
        let level = with_box(nodes, &[0, 1]).unwrap();
        assert_eq!(
            (level.triangles.len(), bounds(&level)),
            (12, [[-1., -2., -3.], [1., 2., 3.]])
        );
    }
}

#[test]
fn a_shape_by_itself_is_an_invisible_wall_and_a_trigger_is_none() {
    let nodes = json!([
        { "name": "Floor", "mesh": 0 },
        { "name": "Wall", "extensions": physics("collider", json!({ "shape": 0 })) },
        { "name": "Exit", "mesh": 0, "translation": [5, 0, 0], "extensions": physics("trigger", json!({ "node": 3 })) },
        { "name": "Zone", "mesh": 0 },
        { "name": "Off", "scale": [0, 0, 0], "extensions": physics("collider", json!({ "shape": 0 })) },
    ]);
    let file = scene(nodes, &[0, 1, 2, 3, 4], json!({ "type": "box" }));
    let level = read("a.glb", &file).unwrap();
    assert_eq!(
        (level.triangles.len(), level.contents[2].reason),
        (2 + 12, Reason::Trigger)
    );
    assert_eq!(level.point("Exit"), Ok(Vec3::new(5., 0., 0.)));
    let count = |selection| {
        read_with("a.glb", &file, &selection)
            .unwrap()
            .triangles
            .len()
    };
    assert_eq!(count(choose(&["*:collider"], &[])), 12);
    assert_eq!(count(Selection::default().ignore_marks(true)), 3 * 2);
}

#[test]
fn a_collider_may_be_a_mesh_or_the_meshes_under_another_node_or_their_hull() {
    let of = |geometry| {
        let nodes = json!([
            { "translation": [0, 5, 0], "extensions": physics("collider", geometry) },
            { "mesh": 0, "translation": [100, 0, 0], "children": [2] },
            { "mesh": 0, "translation": [0, 0, 3] },
        ]);
        with_box(nodes, &[0])
    };
    assert_eq!(
        bounds(&of(json!({ "mesh": 0 })).unwrap()),
        [[0., 5., 0.], [1., 6., 0.]]
    );
    let both = of(json!({ "node": 1 })).unwrap();
    assert_eq!(
        (both.area(), bounds(&both)),
        (2.0, [[0., 5., 0.], [1., 6., 3.]])
    );
    let hull = of(json!({ "node": 1, "convexHull": true })).unwrap();
    assert_eq!((hull.area(), bounds(&hull)), (14.0, bounds(&both)));
    assert_refused(of(json!({})), "node 0: its collider's `geometry` has no");
    assert_refused(of(json!({ "shape": 1 })), "node 0: there is no shape 1");
    assert_refused(of(json!({ "node": 3 })), "node 0: there is no node 3");
}

#[test]
fn colliders_that_all_borrow_a_large_tree_are_refused() {
    let link = |next| json!({ "children": [next], "extensions": physics("collider", json!({ "node": 0 })) });
    let nodes = (1..=1100).map(link).chain([json!({})]).collect();
    assert_refused(
        with_box(nodes, &[0]),
        "uses of other nodes as colliders are over the limit",
    );
}

#[test]
fn physics_that_is_not_read_is_listed() {
    let level = changed(&[(
        "/extensionsUsed",
        json!(["OMI_physics_body", "KHR_physics_rigid_bodies"]),
    )])
    .unwrap();
    let left = Vec::from_iter(
        level.contents[1..]
            .iter()
            .map(|item| (&*item.name, item.reason)),
    );
    assert_eq!(left, [("OMI_physics_body", Reason::UnreadExtension)]);
}

#[test]
fn a_collider_of_the_first_drafts_leaves_the_meshes_as_drawn_and_is_listed() {
    let draft = json!({ "KHR_physics_rigid_bodies": { "collider": { "shape": 0 } } });
    let level = with_box(
        json!([{ "mesh": 0, "extensions": draft }, { "mesh": 0 }]),
        &[0, 1],
    )
    .unwrap();
    assert_eq!(
        (level.triangles.len(), level.contents[2].reason),
        (4, Reason::UnreadExtension)
    );
}

#[test]
fn the_meshes_under_a_triggers_node_are_no_walls() {
    let nodes = json!([
        { "name": "Floor", "mesh": 0 },
        { "name": "Exit", "extensions": physics("trigger", json!({ "node": 2 })) },
        { "name": "Zone", "children": [3] },
        { "name": "Half", "mesh": 0 },
    ]);
    assert_eq!(taken(&with_box(nodes, &[0, 1, 2]).unwrap()), ["Floor"]);
}

#[test]
fn a_negative_scale_does_not_turn_a_shape_over() {
    let cone = |scale: [i32; 3]| {
        let nodes =
            json!([{ "scale": scale, "extensions": physics("collider", json!({ "shape": 0 })) }]);
        let shape = json!({ "type": "cylinder", "cylinder": { "radiusTop": 0 } });
        read("a.glb", scene(nodes, &[0], shape)).unwrap()
    };
    assert_eq!(cone([1, -2, 3]), cone([1, 2, 3]));
}
