//! The calls that differ between 2D and 3D.

use surefoot::{Error, Filter, Mesh, Pose, Tile, TileGrid, Vec2, Vec3, Vector, sweep_circle};

use super::{Game, Input};
use crate::{accepted, sound};

pub(super) trait Space: Vector {
    fn block(size: Self) -> Result<Mesh<Self>, Error>;
    fn mesh(input: &mut Input) -> Result<Mesh<Self>, Error>;
    fn pose(input: &mut Input) -> Pose<Self>;
    fn own_calls(game: &mut Game<Self>, input: &mut Input);
}

/// A round shape may have any number of sides that is refused, but only few that are built.
fn sides(input: &mut Input) -> u32 {
    input.pick(&[0, 2, 3, 4, 7, 12, u32::MAX])
}

impl Space for Vec3 {
    fn block(size: Self) -> Result<Mesh, Error> {
        Mesh::cuboid(size)
    }

    fn mesh(input: &mut Input) -> Result<Mesh, Error> {
        match input.byte() % 8 {
            0 => Mesh::cuboid(input.vector::<Self>()),
            1 => Mesh::sphere(input.number(), sides(input)),
            2 => Mesh::capsule(input.number(), input.number(), sides(input)),
            3 => Mesh::cylinder(input.number(), input.number(), sides(input)),
            4 => Mesh::convex_hull(&input.list(Input::vector::<Self>)),
            5 => {
                let heights = input.list(Input::number);
                Mesh::heightfield(&heights, input.word() as usize, input.vector::<Vec2>())
            }
            _ => Mesh::from_triangles(
                &input.list(Input::vector::<Self>),
                &input.list(|input| [(); 3].map(|()| input.word())),
            ),
        }
    }

    fn pose(input: &mut Input) -> Pose {
        Pose::new(input.vector::<Self>(), input.quat())
    }

    fn own_calls(game: &mut Game<Self>, input: &mut Input) {
        let [a, b] = [(); 2].map(|()| input.vector::<Self>());
        let [radius, reach] = [(); 2].map(|()| input.number());
        sound(game.world.cast_sphere(a, radius, b, reach, Filter::ALL));
        sound(game.world.triangles(game.part(input)));
        sound(game.rail.clone().axes(input.axes()).rotation(reach));
    }
}

impl Space for Vec2 {
    fn block(size: Self) -> Result<Mesh<Self>, Error> {
        Mesh::rectangle(size)
    }

    fn mesh(input: &mut Input) -> Result<Mesh<Self>, Error> {
        match input.byte() % 5 {
            0 => Mesh::rectangle(input.vector::<Self>()),
            1 => Mesh::circle(input.number(), sides(input)),
            2 => Mesh::polygon(&input.list(Input::vector::<Self>)),
            3 => Mesh::polyline(&input.list(Input::vector::<Self>)),
            _ => Mesh::from_segments(&input.list(|input| [(); 2].map(|()| input.vector::<Self>()))),
        }
    }

    fn pose(input: &mut Input) -> Pose<Self> {
        Pose::at(input.vector::<Self>()).turned(input.number() * 30.0)
    }

    fn own_calls(game: &mut Game<Self>, input: &mut Input) {
        let [a, b, c, d] = [(); 4].map(|()| input.vector::<Self>());
        let [radius, reach] = [(); 2].map(|()| input.number());
        sound(game.world.cast_circle(a, radius, b, reach, Filter::ALL));
        sound(game.world.segments(game.part(input)));
        sound(game.rail.rotation(reach));
        sound(sweep_circle(a, radius, b, [c, d]));
        let Some(mut grid) = accepted(TileGrid::new(a, b, input.axes2())) else {
            return;
        };
        for _ in 0..input.byte() % 8 {
            let slope = Tile::slope(input.number(), input.number());
            let tile = input.pick(&[
                Tile::SOLID,
                Tile::ONE_WAY,
                Tile::EMPTY,
                slope,
                slope.one_way(),
            ]);
            let cell = match input.flag() {
                true => grid.cell_at(input.vector::<Self>()),
                false => [(); 2].map(|()| input.word().cast_signed()),
            };
            accepted(grid.set(cell, tile));
            if input.flag() {
                grid.apply(&mut game.world);
            }
        }
    }
}
