//! The keep, as a list of boxes. It is in metres with y up, and the thief comes from +z.

use surefoot::{Error, Mesh, Part, PartId, Vec3, World};

/// What a box is. The number is its tag.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Grass,
    Yard,
    Stone,
    Wood,
    Ladder,
    Pad,
    Door,
    Ferry,
    Gold,
    Water,
}

/// The layer of all that stays put. The guards' map sees only this, so their routes lead through the door.
pub const FIXED: u32 = 1;
const MOVING: u32 = 2;

pub const START: [f32; 3] = [0.0, 0.0, 19.5];
pub const HINGE: Vec3 = Vec3::new(-0.75, 0.0, -12.0);
/// Where each guard walks, as x and z.
pub const BEATS: [[[f32; 2]; 2]; 4] = [
    [[-7.0, 3.0], [7.0, 3.0]],
    [[-5.0, -9.0], [-5.0, 0.0]],
    [[6.0, -6.0], [-6.0, -6.0]],
    [[7.0, 1.0], [-7.0, 1.0]],
];

/// Each with its lowest and its highest corner. The door's are measured from its hinge.
const BOXES: [(Kind, [f32; 3], [f32; 3]); 20] = [
    (Kind::Grass, [-30.0, -3.0, 17.0], [30.0, 0.0, 30.0]),
    (Kind::Stone, [-30.0, -4.0, 10.0], [30.0, -3.0, 17.0]),
    (Kind::Grass, [-30.0, -3.0, -40.0], [30.0, -0.02, 10.0]),
    (Kind::Yard, [-10.5, -3.0, -24.5], [10.5, 0.0, 10.05]),
    // The outer walls, with a ladder.
    (Kind::Stone, [-10.0, 0.0, 6.0], [10.0, 4.0, 8.0]),
    (Kind::Ladder, [-0.4, 0.0, 8.0], [0.4, 4.0, 8.06]),
    (Kind::Stone, [-10.0, 0.0, -24.0], [-9.0, 3.2, 6.0]),
    (Kind::Stone, [9.0, 0.0, -24.0], [10.0, 3.2, 6.0]),
    // A store in the yard, a jump and a dash away from the wall.
    (Kind::Wood, [-2.0, 0.0, -4.0], [2.0, 3.0, -1.0]),
    // The inner wall, and its door.
    (Kind::Stone, [-9.0, 0.0, -12.4], [-0.75, 3.2, -12.0]),
    (Kind::Stone, [0.75, 0.0, -12.4], [9.0, 3.2, -12.0]),
    (Kind::Stone, [-0.75, 2.6, -12.4], [0.75, 3.2, -12.0]),
    (Kind::Door, [0.0, 0.02, 0.0], [1.5, 2.58, 0.1]),
    // A pad throws the thief on to the terrace, and wall jumps lead up the tower.
    (Kind::Pad, [-0.8, 0.0, -18.4], [0.8, 0.1, -16.8]),
    (Kind::Stone, [-9.0, 0.0, -24.0], [9.0, 3.5, -19.5]),
    (Kind::Stone, [3.0, 3.5, -24.0], [3.6, 8.5, -21.5]),
    (Kind::Stone, [6.2, 3.5, -24.0], [9.0, 7.5, -21.0]),
    (Kind::Gold, [7.5, 8.0, -22.8], [8.1, 8.4, -22.4]),
    (Kind::Ferry, [6.4, 7.3, -21.0], [8.8, 7.5, -18.6]),
    (Kind::Water, [-30.0, -3.0, 10.0], [30.0, -0.3, 17.0]),
];

/// A box, its part, and its lowest and its highest corner.
pub struct Block(pub Kind, pub PartId, pub [Vec3; 2]);

pub struct Level(pub Vec<Block>);

impl Level {
    pub fn build(world: &mut World) -> Result<Self, Error> {
        let stairs = (1..15).map(|step| {
            let (x, height) = (2.0 + 0.3 * step as f32, 3.0 - 0.2 * step as f32);
            (Kind::Wood, [x - 0.3, 0.0, -4.0], [x, height, -2.0])
        });
        let add = |(kind, low, high): (Kind, [f32; 3], [f32; 3])| {
            let corner = |k: usize| [0, 1, 2].map(|axis| [low, high][k >> axis & 1][axis]);
            let mesh = Mesh::convex_hull(&[0, 1, 2, 3, 4, 5, 6, 7].map(corner))?;
            let part = Part::new(mesh.with_tag(kind as u32));
            let part = world.add(match kind {
                Kind::Door => part.at(HINGE).moving().layers(MOVING),
                Kind::Ferry => part.moving().layers(MOVING),
                Kind::Gold | Kind::Water => part.trigger(),
                _ => part.layers(FIXED),
            })?;
            Ok(Block(kind, part, [low.into(), high.into()]))
        };
        let blocks = stairs.chain(BOXES).map(add);
        Ok(Self(blocks.collect::<Result<_, Error>>()?))
    }

    /// The door, the ferry or the gold.
    pub fn part(&self, kind: Kind) -> PartId {
        let block = self.0.iter().find(|block| block.0 == kind);
        block.expect("the level has every kind").1
    }
}
