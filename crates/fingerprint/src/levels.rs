//! The same cluttered yard in either dimension.

use surefoot::{
    Axes2, Error, Mesh, Mesh2, Part, PartId, Pose, Pose2, Quat, Tile, TileGrid, Vec2, Vec3, Vector,
    World,
};

use crate::Tally;

pub trait Dimension: Vector {
    fn ground(world: &mut World<Self>, tally: &mut Tally) -> Result<(), Error>;
    fn block(size: [f32; 3]) -> Result<Mesh<Self>, Error>;
    fn rock(tally: &mut Tally) -> Result<Mesh<Self>, Error>;
    fn pose(position: Self, degrees: f32) -> Pose<Self>;

    fn at(position: [f32; 3]) -> Self {
        Self::from_vec3(position.into())
    }
}

impl Dimension for Vec3 {
    fn ground(world: &mut World, tally: &mut Tally) -> Result<(), Error> {
        let heights: Vec<f32> = (0..41 * 41).map(|_| tally.deal(0.15)).collect();
        let field = Mesh::heightfield(&heights, 41, [1.0, 1.0])?.with_tag(1);
        let [low, high] = field.bounds().unwrap_or_default();
        world.add(Part::new(field).at((low + high) * -0.5))?;
        world
            .add(Part::new(Mesh::cylinder(16.0, 30.0, 12)?))
            .map(drop)
    }

    fn block(size: [f32; 3]) -> Result<Mesh, Error> {
        Mesh::cuboid(size)
    }

    fn rock(tally: &mut Tally) -> Result<Mesh, Error> {
        Mesh::convex_hull(&[(); 12].map(|()| tally.deal_vector::<Vec3>([1.5, 1.0, 1.5])))
    }

    fn pose(position: Vec3, degrees: f32) -> Pose {
        Pose::new(position, Quat::from_axis_angle([0.05, 1.0, 0.0], degrees))
    }
}

impl Dimension for Vec2 {
    fn ground(world: &mut World<Vec2>, _: &mut Tally) -> Result<(), Error> {
        let mut tiles = TileGrid::new([0.0, 0.0], [1.0, 1.0], Axes2::Y_UP)?;
        for x in -16..16 {
            tiles.set([x, -1], Tile::SOLID)?;
        }
        tiles.set([9, 0], Tile::slope(0.0, 1.0))?;
        tiles.set([-9, 0], Tile::ONE_WAY)?;
        tiles.apply(world);
        world.add(Part::new(Mesh2::circle(16.0, 24)?)).map(drop)
    }

    fn block([x, y, _]: [f32; 3]) -> Result<Mesh2, Error> {
        Mesh2::rectangle([x, y])
    }

    fn rock(tally: &mut Tally) -> Result<Mesh2, Error> {
        Mesh2::polygon(&[[-0.6, -0.5], [0.6, -0.5], [tally.deal(0.6), 0.2]])
    }

    fn pose(position: Vec2, degrees: f32) -> Pose2 {
        Pose2::at(position).turned(degrees / 20.0)
    }
}

pub struct Yard<V: Vector> {
    pub world: World<V>,
    machines: Vec<(PartId, V, V)>,
}

impl<V: Dimension> Yard<V> {
    pub fn new(tally: &mut Tally) -> Result<Self, Error> {
        let mut world = World::new();
        V::ground(&mut world, tally)?;
        for _ in 0..4 * V::DIMENSIONS * V::DIMENSIONS {
            let pose = V::pose(tally.deal_vector([12.0, 0.2, 12.0]), tally.deal(180.0));
            world.add(
                Part::new(V::rock(tally)?)
                    .pose(pose)
                    .scale(V::at([1.2, 0.8, -1.0])),
            )?;
        }
        let slab = Part::new(V::block([4.0, 0.3, 4.0])?).moving();
        let mut machines = Vec::new();
        // A ferry, a press and a one-way lift.
        for (part, from, by) in [
            (slab.clone(), [-6.0, 0.1, 0.0], [3.0, 0.0, 1.0]),
            (slab.clone(), [0.0, 3.0, 0.0], [0.0, -2.0, 0.0]),
            (slab.one_way(), [6.0, -0.5, 0.0], [0.0, 2.5, 0.0]),
        ] {
            machines.push((world.add(part.at(V::at(from)))?, V::at(from), V::at(by)));
        }
        world.add(Part::new(V::block([8.0, 2.0, 8.0])?).trigger())?;
        Ok(Self { world, machines })
    }

    pub fn go_to(&mut self, tick: u32) -> Result<(), Error> {
        let share = (tick % 200).min(200 - tick % 200) as f32 / 100.0;
        for &(part, from, by) in &self.machines {
            self.world
                .move_part(part, V::pose(from + by * share, 120.0 * share))?;
        }
        Ok(())
    }
}
