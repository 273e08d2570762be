//! Debug lines.

use surefoot::draw::{Color, Line, Point};

use crate::*;

/// A list of lines and points to draw. Each call adds to it: clear it for the next frame.
#[export]
type Drawing<V> = surefoot::draw::Drawing<V>;

/// What a line or a point stands for.
#[export]
enum Ink {
    /// A character's outline.
    Body = 0,
    /// Ground that it stands on.
    Walkable = 1,
    /// A steep face that it slides down or is wedged by.
    Steep = 2,
    /// What it ran into or landed on.
    Bump = 3,
    /// An eye and what it sees.
    Sight = 4,
    /// A rail.
    Rail = 5,
    /// The cells of a map.
    Map = 6,
    /// A map's jumps, drops and links.
    Hop = 7,
    /// A route.
    Route = 8,
}

/// An `Ink`, and the colour as 0xRRGGBB.
fn paint(color: Color) -> (u32, u32) {
    let ink = match color {
        Color::WALKABLE => SUREFOOT_INK_WALKABLE,
        Color::STEEP => SUREFOOT_INK_STEEP,
        Color::BUMP => SUREFOOT_INK_BUMP,
        Color::SIGHT => SUREFOOT_INK_SIGHT,
        Color::RAIL => SUREFOOT_INK_RAIL,
        Color::MAP => SUREFOOT_INK_MAP,
        Color::HOP => SUREFOOT_INK_HOP,
        Color::ROUTE => SUREFOOT_INK_ROUTE,
        _ => SUREFOOT_INK_BODY,
    };
    let [red, green, blue] = color.to_array();
    (ink, u32::from_be_bytes([0, red, green, blue]))
}

/// A straight line to draw.
#[export]
#[derive(Default)]
struct DebugLine<V> {
    /// One end.
    from: V,
    /// The other end.
    to: V,
    /// What it stands for.
    ink: Enum<Ink>,
    /// An sRGB colour for that, as 0xRRGGBB.
    color: u32,
}

/// A point to draw, at a size of the engine's choosing.
#[export]
#[derive(Default)]
struct DebugPoint<V> {
    /// Where it is.
    position: V,
    /// What it stands for.
    ink: Enum<Ink>,
    /// An sRGB colour for that, as 0xRRGGBB.
    color: u32,
}

in_both! { SurefootDebugLine, SurefootDebugLine2;
    impl From<&Line<V>> for C {
        fn from(line: &Line<V>) -> Self {
            let (ink, color) = paint(line.color);
            Self { from: line.from.into(), to: line.to.into(), ink, color }
        }
    }
}

in_both! { SurefootDebugPoint, SurefootDebugPoint2;
    impl From<&Point<V>> for C {
        fn from(point: &Point<V>) -> Self {
            let (ink, color) = paint(point.color);
            Self { position: point.position.into(), ink, color }
        }
    }
}

#[export]
impl Drawing<V> {
    /// An empty drawing.
    fn new() -> Self;

    /// Empties it, and keeps its memory.
    fn clear(&mut self);

    /// The lines, in the order in which they were added.
    fn lines(&self) -> Vec<DebugLine<V>>;

    /// The points, in the order in which they were added.
    fn points(&self) -> Vec<DebugPoint<V>>;

    /// Adds the outline of the shape that a character collides with, at its present height.
    fn body(&mut self, character: &Character<V>) {
        self.body(character);
    }

    /// Adds a point and its normal for the ground under a character, and for each of its bumps.
    fn contacts(&mut self, world: &World<V>, character: &Character<V>) {
        let mut report = surefoot::Report::default();
        report.ground = character.try_move(world, V::ZERO).ground;
        self.contacts(character, &report);
    }

    /// Adds the eye, and the outline of what it sees, cut by walls.
    fn cone(&mut self, sight: &Sight, world: &World<V>, eye: Eye<V>) {
        self.cone(sight, world, eye);
    }

    /// Adds a rail, with a point at each end that it has. Corners are exact, and curves are cut into
    /// chords that turn by a few degrees each.
    fn rail(&mut self, rail: &Rail<V>) {
        self.rail(rail);
    }

    /// Adds the outlines of a map's cells, and a line for each jump, drop and link with a point at its end.
    fn map(&mut self, map: &Map<V>) {
        self.map(map);
    }

    /// Adds a route's legs, and a point at its end; nothing if there is no way.
    fn route(&mut self, route: &Route<V>) {
        if let Ok(route) = route {
            self.route(route);
        }
    }
}
