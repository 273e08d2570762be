//! Every colour. A vector, its label and its number share one.

pub use kiss3d::egui::Color32 as Color;

pub const SKY: Color = Color::from_rgb(196, 219, 240);
pub const PAPER: Color = Color::from_rgb(240, 242, 246);
pub const FLOOR: Color = Color::from_rgb(226, 228, 232);
pub const LEVEL: Color = Color::from_rgb(230, 224, 204);
pub const WALL: Color = Color::from_rgb(150, 166, 192);
pub const RAMP: Color = Color::from_rgb(164, 210, 160);
pub const TOO_STEEP: Color = Color::from_rgb(238, 170, 140);
pub const SAND: Color = Color::from_rgb(232, 208, 166);
pub const GRASS: Color = Color::from_rgb(136, 190, 118);
pub const CLAY: Color = Color::from_rgb(216, 140, 110);
pub const MARBLE: Color = Color::from_rgb(250, 244, 232);
pub const MOVING: Color = Color::from_rgb(246, 190, 70);
pub const ONE_WAY: Color = Color::from_rgb(70, 186, 176);
pub const ROCK: Color = Color::from_rgb(66, 80, 108);

pub const INK: Color = Color::from_rgb(30, 37, 54);
pub const GREY: Color = Color::from_rgb(104, 114, 134);
pub const MIST: Color = Color::from_rgb(184, 193, 210);
pub const BLUE: Color = Color::from_rgb(47, 111, 237);
pub const GREEN: Color = Color::from_rgb(22, 156, 88);
pub const RED: Color = Color::from_rgb(222, 54, 70);
pub const ORANGE: Color = Color::from_rgb(235, 120, 20);
pub const AMBER: Color = Color::from_rgb(250, 190, 30);
pub const VIOLET: Color = Color::from_rgb(132, 84, 222);
pub const TEAL: Color = Color::from_rgb(10, 150, 160);

/// The hero is blue, and the others take turns at the rest.
pub fn of_character(index: usize) -> Color {
    const OTHERS: [Color; 5] = [ORANGE, VIOLET, TEAL, RED, AMBER];
    index
        .checked_sub(1)
        .map_or(BLUE, |other| OTHERS[other % OTHERS.len()])
}

pub fn of_library(color: surefoot::draw::Color) -> Color {
    let [red, green, blue] = color.to_array();
    Color::from_rgb(red, green, blue)
}
