//! Tile grids, and a circle against one segment.

use surefoot::{Axes2, Filter, Tile, TileGrid, Vec2, World2, sweep_circle};

use crate::dice::Dice;
use crate::near::{near, near2};

fn build(axes: Axes2, tiles: impl IntoIterator<Item = ([i32; 2], Tile)>) -> (TileGrid, World2) {
    let (mut grid, mut world) = (
        TileGrid::new(Vec2::ZERO, [16.0, 16.0], axes).unwrap(),
        World2::new(),
    );
    for (cell, tile) in tiles {
        grid.set(cell, tile).unwrap();
    }
    grid.apply(&mut world);
    (grid, world)
}

fn segments(world: &World2) -> Vec<[Vec2; 2]> {
    world
        .parts()
        .flat_map(|part| world.segments(part))
        .collect()
}

#[test]
fn a_block_of_tiles_is_four_segments_and_a_ramp_three() {
    for axes in [Axes2::Y_UP, Axes2::SCREEN] {
        let (_, world) = build(axes, (0..50).map(|k| ([k % 10, k / 10], Tile::SOLID)));
        assert_eq!(segments(&world).len(), 4);
        let (_, world) = build(
            axes,
            [
                ([0, 0], Tile::slope(0.0, 0.5)),
                ([1, 0], Tile::slope(0.5, 1.0)),
            ],
        );
        assert_eq!(segments(&world).len(), 3);
    }
}

#[test]
fn tops_face_up_whichever_way_y_points() {
    for (axes, top, quarter) in [(Axes2::Y_UP, 16.0, 4.0), (Axes2::SCREEN, 0.0, 12.0)] {
        let (grid, world) = build(
            axes,
            [
                ([0, 0], Tile::slope(0.0, 1.0)),
                ([3, 0], Tile::ONE_WAY.tag(5)),
            ],
        );
        let drop = |x: f32| {
            world
                .cast_ray(
                    Vec2::X * x + axes.up() * 99.0,
                    -axes.up(),
                    200.0,
                    Filter::ALL,
                )
                .unwrap()
        };
        near(drop(4.0).point.y, quarter, 1e-4);
        assert_eq!((drop(50.0).point.y, drop(50.0).tag), (top, 5));
        assert_eq!(grid.cell_at(drop(50.0).point - drop(50.0).normal), [3, 0]);
        assert_eq!(world.segments(drop(50.0).part).len(), 1);
        assert_eq!(grid.parts(&world).count(), 2);
    }
}

#[test]
fn a_changing_grid_keeps_just_the_outline_of_its_tiles() {
    let (mut dice, (mut grid, mut world)) = (Dice::new(1), build(Axes2::Y_UP, []));
    let cells: Vec<[i32; 2]> = (0..400).map(|k| [k % 20 - 10, k / 20 + 22]).collect();
    let kinds = [
        [0.0, 0.0],
        [1.0, 1.0],
        [1.0, 1.0],
        [0.0, 1.0],
        [1.0, 0.5],
        [0.5, 0.5],
    ];
    let tile = |[left, right]: [f32; 2]| Tile::slope(left, right);
    for changes in [300, 1, 1, 5, 1, 40, 1, 1, 300, 2] {
        for _ in 0..changes {
            grid.set(cells[dice.below(400)], tile(kinds[dice.below(6)]))
                .unwrap();
        }
        grid.apply(&mut world);
        assert_eq!(
            world.hash(),
            build(
                Axes2::Y_UP,
                cells.iter().map(|&cell| (cell, grid.get(cell)))
            )
            .1
            .hash()
        );
        let solid = |point: Vec2| {
            let [left, right] = kinds
                .into_iter()
                .find(|&kind| tile(kind) == grid.get(grid.cell_at(point)))
                .unwrap();
            point.y.rem_euclid(16.0) / 16.0
                < left + (right - left) * point.x.rem_euclid(16.0) / 16.0
        };
        for [a, b] in segments(&world) {
            let (at, out) = (
                a.lerp(b, 0.37),
                Vec2::new(b.y - a.y, a.x - b.x).normalize_or_zero() * 0.01,
            );
            assert!(
                solid(at - out) && !solid(at + out),
                "{a:?} to {b:?} is no border"
            );
        }
        for _ in 0..500 {
            let [from, step] = [170.0, 9.0]
                .map(|size| Vec2::new(dice.between(-size, size), dice.between(-size, size)));
            let from = from + Vec2::Y * 512.0;
            assert!(
                solid(from) == solid(from + step)
                    || !world.is_clear(from, from + step, Filter::ALL)
            );
        }
    }
    cells
        .iter()
        .for_each(|&cell| grid.set(cell, Tile::EMPTY).unwrap());
    grid.apply(&mut world);
    assert_eq!(world.parts().count(), 0);
}

#[test]
fn a_change_leaves_far_chunks_alone_and_bad_numbers_are_refused() {
    let (mut grid, mut world) = build(
        Axes2::SCREEN,
        [([0, 0], Tile::SOLID), ([200, 0], Tile::SOLID)],
    );
    let before: Vec<_> = grid.parts(&world).collect();
    grid.set([1, 0], Tile::slope(f32::NAN, 9.0)).unwrap();
    grid.apply(&mut world);
    assert_eq!(
        [before[0], before[1]].map(|part| world.contains(part)),
        [false, true]
    );
    assert!(
        grid.set([i32::MIN, 0], Tile::SOLID).is_err() && grid.get([i32::MAX; 2]) == Tile::EMPTY
    );
    assert!(TileGrid::new(Vec2::ZERO, [16.0, 0.0], Axes2::SCREEN).is_err());
    assert!(TileGrid::new([f32::NAN; 2], [16.0; 2], Axes2::SCREEN).is_err());
}

#[test]
fn a_swept_circle_meets_ends_never_tunnels_and_may_leave() {
    let wall = [[5.0, 0.6], [5.0, 9.0]];
    let impact = sweep_circle(Vec2::ZERO, 1.0, [8.4, 0.0], wall).unwrap();
    near(impact.share, 0.5, 1e-6);
    near2(impact.normal, [-0.8, -0.6]);
    near2(impact.slide, [1.512, -2.016]);
    near(impact.bounce.length(), 4.2, 1e-5);
    for radius in [0.0, 1e-3] {
        let impact = sweep_circle([0.0, 2.0], radius, [1e30, 0.0], wall).unwrap();
        near2(impact.centre, [5.0 - radius, 2.0]);
        near2(impact.normal, -Vec2::X);
    }
    for travel in [Vec2::Y, -Vec2::X, Vec2::ZERO, Vec2::splat(f32::NAN)] {
        assert_eq!(sweep_circle([4.5, 2.0], 1.0, travel, wall), None);
    }
    assert_eq!(
        sweep_circle([4.5, 2.0], 1.0, Vec2::X, wall).unwrap().share,
        0.0
    );
}
