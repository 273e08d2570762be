//! The trees, their building and their walks against a search of all boxes, and lanes against scalars, on every instruction set.

use std::ops::ControlFlow;

use super::bundle::{self, Bundle, Lines, Queue};
use super::lanes::{self, LANES, Vectors, all_levels, dispatch};
use super::line::Line;
use super::split::{BINS, Group, Item};
use super::{Aabb, Cores, DynamicTree, Node, Tree, build_tree};
use crate::dice::Dice;
use crate::math::{Vec3, scalar};

fn random_box(dice: &mut Dice, size: f32) -> Aabb {
    Aabb::around(dice.point(20.0), dice.point(size).abs())
}

fn leaves_in(tree: &Tree, region: &Aabb) -> Vec<usize> {
    let search = |level| {
        let mut leaves = Vec::new();
        let visit = |leaf| {
            leaves.push(leaf);
            ControlFlow::Continue(())
        };
        let _ = dispatch!(level, simd => tree.overlapping(simd, region, visit));
        leaves
    };
    let mut answers: Vec<_> = all_levels().into_iter().map(search).collect();
    answers.dedup();
    assert_eq!(answers.len(), 1);
    answers.remove(0)
}

fn depth(tree: &Tree, index: u32) -> usize {
    let inner = tree.nodes[index as usize]
        .children
        .into_iter()
        .filter(|child| child & Node::LEAF == 0);
    1 + inner.map(|child| depth(tree, child)).max().unwrap_or(0)
}

/// Boxes that are scattered, all alike, ever smaller, flat and in rows, and none.
fn kinds_of_boxes(dice: &mut Dice, count: usize) -> [Vec<Aabb>; 5] {
    let scattered = (0..count).map(|_| random_box(dice, 1.0)).collect();
    let alike = vec![random_box(dice, 1.0); count];
    let shrinking = std::iter::successors(Some(1e8), |size| Some(size * 0.96)).take(count);
    let shrinking = shrinking.map(|size| Aabb::around(Vec3::splat(size), Vec3::splat(size * 0.01)));
    let tile = |k: usize| {
        let corner = Vec3::new((k % 50) as f32, [0.0, -0.0][k % 3 % 2], (k / 50) as f32);
        Aabb::of([corner, Vec3::new(corner.x + 1.0, corner.y, corner.z + 1.0)])
    };
    [
        scattered,
        alike,
        shrinking.collect(),
        (0..count).map(tile).collect(),
        Vec::new(),
    ]
}

fn tree_of(cores: Cores, boxes: &[Aabb]) -> (Tree, Vec<Vec<u32>>) {
    let (tree, leaves) = build_tree(cores, boxes.len(), |index| boxes[index]);
    (
        tree,
        leaves.iter().map(|leaf| leaf.indices().to_vec()).collect(),
    )
}

/// Tries each cut on each box, and gives the indices on both sides.
fn split_plainly(boxes: &[Aabb]) -> [Vec<u32>; 2] {
    let centres = Aabb::of(boxes.iter().map(|bounds| bounds.centre()));
    let is_left = |index: u32, (axis, cut): (usize, usize)| {
        let size = centres.size().to_array()[axis];
        let offset = (boxes[index as usize].centre() - centres.min).to_array()[axis];
        ((offset * (BINS as f32 / size)) as usize) < cut
    };
    let mut order: Vec<u32> = (0..boxes.len() as u32).collect();
    let cost = |cut, side: bool| {
        let members = order.iter().filter(|&&index| is_left(index, cut) == side);
        let members: Vec<_> = members.map(|&index| boxes[index as usize]).collect();
        let around = members.iter().copied().reduce(Aabb::union)?;
        Some(around.half_area() * members.len().div_ceil(LANES) as f32)
    };
    let cuts = (0..3).flat_map(|axis| (1..BINS).rev().map(move |bin| (axis, bin)));
    let costs = cuts.filter_map(|cut| Some((cut, cost(cut, true)? + cost(cut, false)?)));
    let mut left = order.len() / 2;
    if let Some((cut, _)) = costs.min_by(|a, b| a.1.total_cmp(&b.1)) {
        left = 0;
        for next in 0..order.len() {
            let moves = is_left(order[next], cut);
            order.swap(left, next);
            left += usize::from(moves);
        }
    }
    [order[..left].to_vec(), order[left..].to_vec()]
}

#[test]
fn every_instruction_set_splits_where_trying_every_cut_does() {
    let mut dice = Dice::new(3);
    for boxes in kinds_of_boxes(&mut dice, 3000)
        .iter()
        .filter(|boxes| !boxes.is_empty())
    {
        for count in (9..60).chain([700]) {
            let boxes = &boxes[dice.below(boxes.len() - count)..][..count];
            let wanted = split_plainly(boxes).map(|indices| {
                let members = indices.iter().map(|&index| boxes[index as usize]);
                (
                    format!("{:?}", members.fold(Aabb::EMPTY, Aabb::union)),
                    indices,
                )
            });
            for level in all_levels() {
                let mut items: Vec<_> = (0..)
                    .zip(boxes)
                    .map(|(index, &bounds)| Item::new(bounds, index))
                    .collect();
                let halves =
                    Group::new(level, Cores::One, &mut items).split(level, Cores::One, false);
                let found = halves.map(|half| {
                    (
                        format!("{:?}", half.bounds),
                        half.items.iter().map(Item::index).collect::<Vec<_>>(),
                    )
                });
                assert_eq!(found, wanted, "{level:?}");
            }
        }
    }
}

#[cfg(feature = "rayon")]
#[test]
fn any_number_of_threads_builds_the_same_tree() {
    for boxes in kinds_of_boxes(&mut Dice::new(4), 40_000) {
        let built = |cores| format!("{:?}", tree_of(cores, &boxes));
        let wanted = built(Cores::One);
        for threads in [1, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
            assert!(pool.unwrap().install(|| built(Cores::All)) == wanted);
        }
    }
}

/// With large boxes a line meets more nodes than either walk has room for at once.
#[test]
fn lines_alone_and_in_bundles_visit_each_leaf_on_their_way_once() {
    let (mut dice, mut queue, mut most) = (Dice::new(5), Queue::EMPTY, 0);
    for size in [0.5, 4.0, 25.0] {
        let boxes: Vec<_> = (0..20_000).map(|_| random_box(&mut dice, size)).collect();
        let (tree, leaves) = tree_of(Cores::One, &boxes);
        let around = |leaf: &Vec<u32>| {
            leaf.iter()
                .map(|&index| boxes[index as usize])
                .fold(Aabb::EMPTY, Aabb::union)
        };
        let leaves: Vec<_> = leaves.iter().map(around).collect();
        let (start, margin) = (dice.point(20.0), 1e-3);
        let travels: [Vec3; 40] = std::array::from_fn(|k| {
            let mut travel = dice.point(30.0).to_array();
            travel[..k % 4].fill(0.0);
            travel.into()
        });
        let meets = |bounds: Aabb, travel: Vec3| {
            let (low, high) = (
                (bounds.min - start).to_array(),
                (bounds.max - start).to_array(),
            );
            let (mut enter, mut leave) = (0.0, 1.0);
            for (axis, travel) in travel.to_array().into_iter().enumerate() {
                let (a, b) = (low[axis] / travel, high[axis] / travel);
                enter = scalar::max(scalar::min(a, b), enter);
                leave = scalar::min(scalar::max(a, b), leave);
            }
            enter <= leave
        };
        for level in all_levels() {
            let (from, mut bundle) = ((start, Vec3::splat(margin)), Bundle::EMPTY);
            let mut visits = vec![[[0; 2]; 40]; leaves.len()];
            dispatch!(level, simd => {
                for (group, travels) in travels.chunks(LANES).enumerate() {
                    let mut rows = lanes::Rows::default();
                    (0..LANES).for_each(|lane| lanes::set_lane(&mut rows, lane, travels[lane]));
                    bundle.aim(simd, group, Vectors::load(simd, &rows));
                }
                let all: Lines = (1 << travels.len()) - 1;
                bundle.walk(simd, (&tree, &mut queue), from, all, |leaf, lines| {
                    bundle::each(lines).for_each(|line| visits[leaf][line][0] += 1);
                    0
                });
                for (line, &travel) in travels.iter().enumerate() {
                    let _ = Line::new(simd, from, travel).walk(simd, &tree, |leaf| {
                        visits[leaf][line][1] += 1;
                        ControlFlow::Continue(())
                    });
                }
            });
            for (line, &travel) in travels.iter().enumerate() {
                for (bounds, visits) in leaves.iter().zip(&visits) {
                    let [least, most] =
                        [0.0, 2.0 * margin].map(|by| u8::from(meets(bounds.grown(by), travel)));
                    assert!(
                        visits[line]
                            .iter()
                            .all(|count| (least..=most).contains(count))
                    );
                }
                most = most.max(visits.iter().filter(|visits| visits[line][0] > 0).count());
            }
        }
    }
    assert!(most > 2000, "{most}");
}

#[test]
fn a_built_tree_finds_every_box_once_and_stays_shallow() {
    let mut dice = Dice::new(1);
    for boxes in kinds_of_boxes(&mut dice, 3000) {
        let (tree, leaves) = tree_of(Cores::One, &boxes);
        assert!(depth(&tree, 0) <= Tree::MAX_DEPTH);
        assert_eq!(leaves.concat().len(), boxes.len());
        for _ in 0..30 {
            let region = random_box(&mut dice, 25.0);
            let meets = |&index: &u32| boxes[index as usize].overlaps(&region);
            let found = leaves_in(&tree, &region)
                .into_iter()
                .flat_map(|leaf| leaves[leaf].clone());
            let mut found: Vec<_> = found.filter(meets).collect();
            found.sort_unstable();
            assert_eq!(
                found,
                (0..boxes.len() as u32).filter(meets).collect::<Vec<_>>()
            );
        }
    }
}

#[test]
fn a_dynamic_tree_keeps_up_with_churn() {
    let (mut dice, mut tree, mut boxes) =
        (Dice::new(2), DynamicTree::default(), [None::<Aabb>; 600]);
    for step in 0..40_000 {
        let (leaf, fresh) = (dice.below(boxes.len()), random_box(&mut dice, 1.0));
        let draining = step / 8000 % 2 == 1;
        boxes[leaf] = match boxes[leaf] {
            None if draining => None,
            None => {
                tree.insert(leaf as u32, fresh);
                Some(fresh)
            }
            Some(_) if draining || step % 3 == 0 => {
                tree.remove(leaf as u32);
                None
            }
            Some(old) => {
                let moved = [
                    fresh,
                    Aabb::around(old.centre() + dice.point(0.2), old.size() * 0.5),
                ][step % 2];
                tree.update(leaf as u32, moved);
                Some(moved)
            }
        };
        if step % 100 == 0 {
            let region = random_box(&mut dice, 15.0);
            let meets = |&leaf: &usize| boxes[leaf].is_some_and(|bounds| bounds.overlaps(&region));
            let mut found = leaves_in(&tree.tree, &region);
            assert!(found.iter().all(|&leaf| boxes[leaf].is_some()));
            found.retain(meets);
            found.sort_unstable();
            assert_eq!(found, (0..boxes.len()).filter(meets).collect::<Vec<_>>());
            assert_eq!(tree.is_empty(), boxes.iter().all(Option::is_none));
            assert!(depth(&tree.tree, 0) <= 7);
        }
    }
}

/// fearless_simd leaves these cases to the implementation, so a new release of it could change them.
#[test]
fn the_lanes_minimum_and_maximum_give_the_second_on_a_tie_or_nan() {
    let first = [0.0, -0.0, f32::NAN, 1.0, 0.0, -0.0, f32::NAN, -1.0];
    let second = [-0.0, 0.0, 1.0, f32::NAN, 0.0, -0.0, -1.0, f32::NAN];
    for level in all_levels() {
        let found: [[f32; 8]; 2] = dispatch!(level, simd => {
            let (a, b) = std::hint::black_box((lanes::load(simd, &first), lanes::load(simd, &second)));
            [lanes::min(a, b).into(), lanes::max(a, b).into()]
        });
        assert_eq!(
            found.map(|row| row.map(f32::to_bits)),
            [second.map(f32::to_bits); 2]
        );
    }
}
