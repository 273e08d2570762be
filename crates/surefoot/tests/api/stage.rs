//! Small levels, and bodies standing in them.

use surefoot::{
    Character, Character2, Config, Mesh, Mesh2, Part, Part2, Report, Vec2, Vec3, Vector, Wish,
    World, World2,
};

pub const DT: f32 = 1.0 / 60.0;
pub const RATES: [f32; 3] = [30.0, 60.0, 144.0];
/// The default body's skin, and a little for rounding.
pub const SKIN: f32 = 0.0125;

/// A box between two corners, with its origin at the world's.
pub fn block_mesh(low: [f32; 3], high: [f32; 3]) -> Mesh {
    let corner = |k: usize| [0, 1, 2].map(|axis| [low, high][k >> axis & 1][axis]);
    Mesh::convex_hull(&[0, 1, 2, 3, 4, 5, 6, 7].map(corner)).unwrap()
}

pub fn block(low: [f32; 3], high: [f32; 3]) -> Part {
    Part::new(block_mesh(low, high))
}

/// Its top is at y = 0.
pub fn floor() -> Part {
    block([-50.0, -1.0, -50.0], [50.0, 0.0, 50.0])
}

/// A surface along these points of x and y, 40 wide in z.
pub fn profile(points: &[[f32; 2]]) -> Part {
    let both_sides = |&[x, y]: &[f32; 2]| [[x, y, -20.0], [x, y, 20.0]];
    let vertices: Vec<_> = points.iter().flat_map(both_sides).collect();
    let quads = (0..points.len() as u32 - 1).map(|k| 2 * k);
    let triangles: Vec<_> = quads
        .flat_map(|k| [[k, k + 1, k + 2], [k + 1, k + 3, k + 2]])
        .collect();
    Part::new(Mesh::from_triangles(&vertices, &triangles).unwrap())
}

pub fn line(points: &[[f32; 2]]) -> Part2 {
    Part::new(Mesh2::polyline(points).unwrap())
}

pub fn rectangle([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Part2 {
    let corners = [[left, bottom], [right, bottom], [right, top], [left, top]];
    Part::new(Mesh2::polygon(&corners).unwrap())
}

/// Its top is at y = 0.
pub fn floor2() -> Part2 {
    rectangle([-50.0, -1.0], [50.0, 0.0])
}

pub fn world_of<V: Vector>(parts: impl IntoIterator<Item = Part<V>>) -> World<V> {
    let mut world = World::new();
    for part in parts {
        world.add(part).unwrap();
    }
    world
}

/// A body that has found its ground.
#[track_caller]
pub fn stand<V: Vector>(world: &World<V>, config: Config, feet: impl Into<V>) -> Character<V> {
    let mut body = Character::new(config, feet).unwrap();
    run(&mut body, world, Wish::default(), 20);
    assert!(body.is_grounded(), "no ground at {:?}", body.position());
    body
}

#[track_caller]
pub fn person(world: &World, feet: impl Into<Vec3>) -> Character {
    stand(world, Config::default(), feet)
}

/// A box 0.8 wide and 1.8 tall.
#[track_caller]
pub fn boxy(world: &World2, feet: impl Into<Vec2>) -> Character2 {
    stand(world, Config::platformer(1.0), feet)
}

pub fn run<V: Vector>(
    body: &mut Character<V>,
    world: &World<V>,
    wish: Wish<V>,
    ticks: usize,
) -> Vec<Report<V>> {
    (0..ticks).map(|_| body.step(world, wish, DT)).collect()
}

#[track_caller]
pub fn close<V: Vector>(got: V, wanted: impl Into<V>, within: f32) {
    let wanted = wanted.into();
    let off = (got - wanted).to_vec3();
    assert!(
        off.is_finite() && off.length() <= within,
        "got {got:?}, wanted {wanted:?}"
    );
}

/// Levels that are the same from the side in 2D and in 3D.
pub trait Sideways: Vector {
    fn block_mesh(low: [f32; 2], high: [f32; 2]) -> Mesh<Self>;
    fn profile(points: &[[f32; 2]]) -> Part<Self>;

    fn block(low: [f32; 2], high: [f32; 2]) -> Part<Self> {
        Part::new(Self::block_mesh(low, high))
    }

    /// Its top is at y = 0.
    fn floor() -> Part<Self> {
        Self::block([-200.0, -1.0], [200.0, 0.0])
    }

    fn xy(x: f32, y: f32) -> Self {
        Self::from_vec3(Vec3::new(x, y, 0.0))
    }
}

impl Sideways for Vec3 {
    fn block_mesh([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Mesh {
        block_mesh([left, bottom, -3.0], [right, top, 3.0])
    }

    fn profile(points: &[[f32; 2]]) -> Part {
        profile(points)
    }
}

impl Sideways for Vec2 {
    fn block_mesh([left, bottom]: [f32; 2], [right, top]: [f32; 2]) -> Mesh2 {
        Mesh2::polygon(&[[left, bottom], [right, bottom], [right, top], [left, top]]).unwrap()
    }

    fn profile(points: &[[f32; 2]]) -> Part2 {
        line(points)
    }
}

/// Makes two tests of each function that takes the dimension as its parameter.
macro_rules! in_both_dimensions {
    ($($name:ident),+ $(,)?) => {$(
        mod $name {
            #[test]
            fn in_3d() {
                super::$name::<surefoot::Vec3>();
            }

            #[test]
            fn in_2d() {
                super::$name::<surefoot::Vec2>();
            }
        }
    )+};
}
pub(crate) use in_both_dimensions;

/// The feet, in three coordinates.
pub fn feet<V: Vector>(body: &Character<V>) -> Vec3 {
    body.position().to_vec3()
}
