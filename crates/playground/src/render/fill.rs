//! The insides of a 2D level's closed outlines, which the level itself does not know.

use std::collections::BTreeMap;

use surefoot::Vec3;
use surefoot_scene::Face;

/// Level trapezoids that cover what is inside an odd number of outlines. Open chains enclose nothing.
pub fn insides(faces: &[Face]) -> Vec<[Vec3; 4]> {
    let mut edges = closed_only(faces);
    for [low, high] in &mut edges {
        if low.y > high.y {
            std::mem::swap(low, high);
        }
    }
    edges.sort_by(|a, b| a[0].y.total_cmp(&b[0].y));
    let mut levels: Vec<f32> = edges.iter().flatten().map(|end| end.y).collect();
    levels.sort_by(f32::total_cmp);
    levels.dedup();

    let (mut coming, mut crossing, mut pieces) =
        (edges.into_iter().peekable(), Vec::new(), Vec::new());
    let at =
        |[a, b]: [Vec3; 2], y: f32| Vec3::new(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), y, 0.0);
    for (&low, &high) in levels.iter().zip(levels.iter().skip(1)) {
        crossing.extend(std::iter::from_fn(|| {
            coming.next_if(|edge| edge[0].y <= low)
        }));
        crossing.retain(|edge| edge[1].y > low);
        let middle = low.midpoint(high);
        crossing.sort_by(|&a, &b| at(a, middle).x.total_cmp(&at(b, middle).x));
        for &[left, right] in crossing.as_chunks().0 {
            pieces.push([
                at(left, low),
                at(right, low),
                at(right, high),
                at(left, high),
            ]);
        }
    }
    pieces
}

/// The segments that are left when loose ends are cut off again and again.
fn closed_only(faces: &[Face]) -> Vec<[Vec3; 2]> {
    let ends = |index: usize| {
        [0, 1].map(|end| {
            faces[index][end]
                .to_array()
                .map(|part| (part + 0.0).to_bits())
        })
    };
    let mut meeting = BTreeMap::<_, Vec<usize>>::new();
    for index in 0..faces.len() {
        for end in ends(index) {
            meeting.entry(end).or_default().push(index);
        }
    }
    let (mut kept, mut doubtful) = (
        vec![true; faces.len()],
        meeting.keys().copied().collect::<Vec<_>>(),
    );
    while let Some(end) = doubtful.pop() {
        let mut left = meeting[&end].iter().filter(|&&index| kept[index]);
        if let (Some(&loose), None) = (left.next(), left.next()) {
            kept[loose] = false;
            doubtful.extend(ends(loose));
        }
    }
    let faces = faces.iter().zip(kept).filter(|&(_, kept)| kept);
    faces.map(|(&[from, to, _], _)| [from, to]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn chain(points: &[[f32; 2]]) -> Vec<Face> {
        let face =
            |pair: &[[f32; 2]]| [pair[0], pair[1], pair[1]].map(|[x, y]| Vec3::new(x, y, 0.0));
        points.windows(2).map(face).collect()
    }

    #[test]
    fn a_hole_stays_empty_and_an_open_wall_fills_nothing() {
        let faces = [
            chain(&[[0.0, 0.0], [10.0, 0.0], [0.0, 10.0], [0.0, 0.0]]),
            chain(&[[1.0, 1.0], [3.0, 1.0], [3.0, 3.0], [1.0, 3.0], [1.0, 1.0]]),
            chain(&[[-5.0, 0.0], [-4.0, 4.0], [-5.0, 9.0]]),
        ];
        let area = |[a, b, c, d]: [Vec3; 4]| (b.x - a.x + c.x - d.x) * (d.y - a.y) / 2.0;
        assert_eq!(
            insides(&faces.concat()).into_iter().map(area).sum::<f32>(),
            46.0
        );
    }
}
