//! Convex colliders.

use std::collections::BTreeSet;

use fastrand::Rng;
use surefoot::Vec3;
use surefoot_levels::{Level, LevelError};

use crate::support::*;

fn hull(points: &[[f32; 3]]) -> Result<Level, LevelError> {
    let corner = |[x, y, z]: &[f32; 3]| format!("v {x} {y} {z}\nf -1 -1 -1\n");
    read(
        "a.obj",
        "o UCX_Rock\n".to_owned() + &points.iter().map(corner).collect::<String>(),
    )
}

/// On a small grid many points coincide or share a line or a plane, and all sums are exact.
#[test]
fn a_hull_is_closed_and_has_every_point_behind_every_face() {
    let mut random = Rng::with_seed(1);
    for round in 0..300 {
        let side = 1 << (1 + round % 5);
        let points = (0..random.usize(4..120)).map(|_| [(); 3].map(|()| random.u8(..=side).into()));
        let corners = [[0., 0., 0.], [1., 0., 0.], [0., 1., 0.], [0., 0., 1.]];
        let points =
            Vec::from_iter(points.chain(corners.map(|it| it.map(|x: f32| x * f32::from(side)))));
        let level = hull(&points).unwrap();
        for [a, b, c] in level.corners() {
            let normal = (b - a).cross(c - a);
            assert_ne!(normal, Vec3::ZERO);
            assert!(
                points
                    .iter()
                    .all(|&point| normal.dot(Vec3::from(point) - a) <= 0.0)
            );
        }
        let edges = level
            .triangles
            .iter()
            .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let edges = BTreeSet::from_iter(edges);
        assert_eq!(edges.len(), 3 * level.triangles.len());
        assert!(edges.iter().all(|&[a, b]| edges.contains(&[b, a])));
    }
}

#[test]
fn a_flat_hull_is_a_polygon_and_a_straight_one_nothing() {
    let dented = [[0., 0.], [4., 0.], [2., 1.], [4., 4.], [0., 4.]];
    assert_eq!(hull(&dented.map(|[x, z]| [x, 7., z])).unwrap().area(), 16.0);
    let sloping = hull(&dented.map(|[x, z]| [x, 0.75 * x, z])).unwrap();
    assert_eq!(sloping.area(), 20.0);
    assert_refused(hull(&[[0.; 3], [1.; 3], [2.; 3]]), "no triangles");
}

#[test]
fn an_objects_groups_share_one_hull() {
    let text = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 6\no A-convcol\ng a\nf 1 2 3\ng b\nf 1 2 4\n";
    assert_eq!(volume(&read("a.obj", text).unwrap()), 1.0);
}
