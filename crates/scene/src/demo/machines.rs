//! What moves: a lift up to a pier, a ferry to the next, and a turntable. None can trap anybody.

use crate::faces::Face;
use crate::modelling::{block, floor, lathe};
use crate::scenario::{Key, Platform};

/// Seconds that the machines run for.
const RUNNING: u16 = 3600;
/// The height of the piers: the ferry passes over the head of anyone who jumps beneath it.
const DECK: f32 = 3.6;

pub(super) fn piers() -> Vec<Face> {
    [-7.0, 8.0]
        .into_iter()
        .flat_map(|x| block(x..x + 3.0, 0.0..DECK, -24.0..-21.0))
        .collect()
}

pub(super) fn platforms() -> Vec<Platform> {
    let key = |at: u16, position: [f32; 3], yaw| Key {
        yaw,
        ..Key::new(at.into(), position)
    };
    // Two seconds at each end, and four between them.
    let to_and_fro = |from, to| {
        let cycle = |at| {
            [
                key(at, from, 0.0),
                key(at + 2, from, 0.0),
                key(at + 6, to, 0.0),
                key(at + 8, to, 0.0),
            ]
        };
        (0..RUNNING).step_by(12).flat_map(cycle).collect()
    };
    let platform = |name: &str, triangles, keys| {
        let mut platform = Platform {
            name: name.into(),
            keys,
            ..Platform::default()
        };
        platform.mesh.triangles = triangles;
        platform
    };
    let (middle, disc) = (
        [1.0, 0.0, -14.5],
        lathe(&[(0.0, 0.0), (3.2, 0.0), (3.0, 0.2), (0.0, 0.2)], 16),
    );
    let shelves =
        [(0.8, 10.5), (1.6, 12.5), (2.4, 14.5)].map(|(y, z)| floor(9.0..12.0, y, z..z + 3.0, 3.0));
    vec![
        platform(
            "lift",
            block(-1.5..1.5, -DECK - 0.2..0.0, -1.5..1.5),
            to_and_fro([-5.5, 0.1, -19.5], [-5.5, DECK, -19.5]),
        ),
        platform(
            "ferry",
            block(-1.5..1.5, -0.3..0.0, -1.5..1.5),
            to_and_fro([-1.5, DECK, -22.5], [5.5, DECK, -22.5]),
        ),
        platform(
            "turntable",
            disc,
            vec![
                key(0, middle, 0.0),
                key(RUNNING, middle, 30.0 * f32::from(RUNNING)),
            ],
        ),
        Platform {
            one_way: true,
            ..platform("shelves", shelves.concat(), Vec::new())
        },
    ]
}
