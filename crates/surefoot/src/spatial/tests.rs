//! Both trees against a search of all boxes, and lanes against scalars, on every instruction set.

use std::ops::ControlFlow;

use super::lanes::{self, all_levels, dispatch};
use super::{Aabb, DynamicTree, Node, Tree, build_tree};
use crate::dice::Dice;
use crate::math::Vec3;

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

#[test]
fn a_built_tree_finds_every_box_once_and_stays_shallow() {
    let mut dice = Dice::new(1);
    let scattered = (0..3000).map(|_| random_box(&mut dice, 1.0)).collect();
    let alike = vec![random_box(&mut dice, 1.0); 3000];
    let shrinking = std::iter::successors(Some(1e8), |size| Some(size * 0.97)).take(3000);
    let shrinking = shrinking
        .map(|size| Aabb::around(Vec3::splat(size), Vec3::splat(size * 0.01)))
        .collect();
    for boxes in [scattered, alike, shrinking, Vec::new()] {
        let mut leaves = Vec::new();
        let tree = build_tree(boxes.iter().copied(), |leaf| leaves.push(leaf.to_vec()));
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
