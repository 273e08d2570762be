//! Merged outlines against a cell-by-cell twin.

use serde_json::json;

use fastrand::Rng;

use crate::support::*;

const SIDE: i32 = 7;

/// Splits a segment along an axis into edges of length 1.
fn unit_edges([x0, y0, x1, y1]: [f32; 4]) -> Vec<[i32; 4]> {
    let [x0, y0, x1, y1] = [x0, y0, x1, y1].map(|value| value as i32);
    let across = (x0..x1).map(|x| [x, y0, x + 1, y1]);
    across.chain((y0..y1).map(|y| [x0, y, x1, y + 1])).collect()
}

#[test]
fn an_outline_is_exactly_the_edges_between_full_and_empty_cells() {
    let mut random = Rng::with_seed(1);
    for _ in 0..200 {
        let cells: Vec<usize> = (0..SIDE * SIDE).map(|_| random.usize(..3)).collect();
        let is = |value, x: i32, y: i32| {
            (0..SIDE).contains(&x)
                && (0..SIDE).contains(&y)
                && cells[(y * SIDE + x) as usize] == value
        };
        let (mut solid, mut one_way) = (Vec::new(), Vec::new());
        for (x, y) in (0..=SIDE).flat_map(|x| (0..=SIDE).map(move |y| (x, y))) {
            solid.extend((is(1, x, y) != is(1, x - 1, y)).then_some([x, y, x, y + 1]));
            solid.extend((is(1, x, y) != is(1, x, y - 1)).then_some([x, y, x + 1, y]));
            one_way.extend((is(2, x, y) && !is(2, x, y - 1)).then_some([x, y, x + 1, y]));
        }

        // The layer stands twice, since shapes that lie on each other must not cancel out.
        let layer = json!({ "__identifier": "A", "__type": "IntGrid", "__cWid": SIDE, "__cHei": SIDE, "__gridSize": 1, "intGridCsv": cells });
        let project = json!({ "defs": { "layers": [{ "identifier": "A" }] }, "levels": [{ "layerInstances": [layer, layer] }] });
        let map = read_map("a.ldtk", project.to_string(), &["A:1"], &["A:2"]).unwrap();
        for (segments, expected) in [(map.solid, solid), (map.one_way, one_way)] {
            let mut edges: Vec<_> = sorted(&segments).into_iter().flat_map(unit_edges).collect();
            edges.sort();
            assert_eq!(edges, expected);
            for [a, b] in &segments {
                let runs_on = segments
                    .iter()
                    .any(|[c, d]| c == b && (*b - *a).cross(*d - *c) == 0.0);
                assert!(!runs_on, "{a:?} to {b:?} is not merged with the next");
            }
        }
    }
}
