//! Simple solids for the teaching scenes, in metres with y up.

use std::ops::Range;

use surefoot::{Vec2, Vec3};
use surefoot_scene::scenario::{Actor, Motor};
use surefoot_scene::{Face, Scenario};

/// The corners of a convex ground plan: x and z.
pub type Plan = Vec<Vec2>;

pub fn rectangle(x: Range<f32>, z: Range<f32>) -> Plan {
    [
        [x.start, z.start],
        [x.end, z.start],
        [x.end, z.end],
        [x.start, z.end],
    ]
    .map(Vec2::from)
    .into()
}

pub fn circle(centre: [f32; 2], radius: f32) -> Plan {
    let corner = |k: u8| Vec2::from(centre) + (Vec2::X * radius).rotate(11.25 * f32::from(k));
    (0..32).map(corner).collect()
}

/// A wall's plan, half a metre thick.
pub fn strip(from: [f32; 2], to: [f32; 2]) -> Plan {
    let (from, to) = (Vec2::from(from), Vec2::from(to));
    let side = (to - from).normalize_or_zero().perpendicular() * 0.25;
    vec![from - side, to - side, to + side, from + side]
}

/// The sides and the top of a solid that rises from the floor, from one plan to another.
pub fn mound(foot: &Plan, top: &Plan, height: f32) -> Vec<Face> {
    let at = |plan: &Plan, corner: usize, y| Vec3::new(plan[corner].x, y, plan[corner].y);
    let (low, high) = (
        |corner| at(foot, corner, 0.0),
        |corner| at(top, corner, height),
    );
    let sides = (0..foot.len()).zip((0..foot.len()).cycle().skip(1));
    let sides = sides.flat_map(|(a, b)| [[low(a), high(b), low(b)], [low(a), high(a), high(b)]]);
    sides
        .chain((2..top.len()).map(|corner| [high(0), high(corner), high(corner - 1)]))
        .collect()
}

pub fn prism(plan: &Plan, height: f32) -> Vec<Face> {
    mound(plan, plan, height)
}

/// The faces of the wide floor that every teaching scene starts with.
pub const FLOOR_FACES: usize = 2;

/// `faces` on a wide floor, and the hero.
pub fn on_floor(faces: Vec<Face>, hero: [f32; 3]) -> Scenario {
    let mut scenario = Scenario::default();
    let floor = prism(&rectangle(-100.0..100.0, -100.0..100.0), 0.0);
    scenario.level.triangles = [&floor[floor.len() - FLOOR_FACES..], &faces].concat();
    scenario.characters.push(player(hero));
    scenario
}

pub fn player(position: impl Into<Vec3>) -> Actor {
    let mut hero = Actor::new("hero", position);
    hero.motor = Some(Motor::default());
    hero
}
