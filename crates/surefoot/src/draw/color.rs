//! The colours, each of which stands for one thing.

/// An opaque sRGB colour. Compare it with the constants to draw in colours of your own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color([u8; 3]);

impl Color {
    /// A character's outline: blue.
    pub const BODY: Self = Self([47, 111, 237]);
    /// Ground that it stands on: green.
    pub const WALKABLE: Self = Self([22, 156, 88]);
    /// A steep face that it slides down or is wedged by: orange.
    pub const STEEP: Self = Self([235, 120, 20]);
    /// What it ran into or landed on: red.
    pub const BUMP: Self = Self([222, 54, 70]);
    /// An eye and what it sees: amber.
    pub const SIGHT: Self = Self([226, 160, 10]);
    /// A rail: violet.
    pub const RAIL: Self = Self([132, 84, 222]);
    /// The cells of a map: teal.
    pub const MAP: Self = Self([20, 160, 170]);
    /// A map's jumps, drops and links: pink.
    pub const HOP: Self = Self([230, 110, 180]);
    /// A route: dark blue.
    pub const ROUTE: Self = Self([20, 50, 150]);

    /// Red, green and blue, each from 0 to 255.
    pub const fn to_array(self) -> [u8; 3] {
        self.0
    }
}
