//! Walls, a temple, a house and a tower.

use surefoot::Vec3;

use super::grounds::{HALF_WIDTH, solid};
use super::{all_round, moved, turned};
use crate::faces::Face;
use crate::modelling::{Span, block, flight, lathe};

/// Higher than a jump from anything near the ramparts.
pub(super) const RAMPART_HEIGHT: f32 = 7.0;

pub(super) fn ramparts() -> Vec<Face> {
    const TOP: f32 = RAMPART_HEIGHT;
    let across = HALF_WIDTH..HALF_WIDTH + 1.0;
    let mut side = block(across.clone(), -1.0..TOP, -HALF_WIDTH..HALF_WIDTH);
    for z in (0..20).map(|k: u8| 3.0 * f32::from(k) - 29.25) {
        side.extend(block(across.clone(), TOP..TOP + 0.9, z..z + 1.5));
    }
    let turret = lathe(
        &[
            (0.0, -1.0),
            (2.2, -1.0),
            (2.0, 8.5),
            (2.5, 9.0),
            (2.5, 9.5),
            (0.0, 12.5),
        ],
        16,
    );
    side.extend(moved(turret, [HALF_WIDTH, 0.0, HALF_WIDTH]));
    all_round(&side, 4)
}

/// Stairs that go up along +x from the origin, and a landing.
fn stairs(rise: f32, run: f32, steps: u16, landing: f32, z: Span) -> Vec<Face> {
    let mut top = flight(0.0, rise, run, steps);
    top.extend(top.last().map(|&(x, y)| (x + landing, y)));
    solid(&top, z)
}

/// A ring of columns under a dome, on a podium with a flight of steps on each side.
pub(super) fn temple() -> Vec<Face> {
    const FLOOR: f32 = 1.8;
    let steps = moved(stairs(0.18, 0.3, 10, 0.3, -2.0..2.0), [-9.0, 0.0, 0.0]);
    let shaft = [
        (0.0, 0.0),
        (0.5, 0.0),
        (0.5, 0.2),
        (0.34, 0.3),
        (0.28, 3.7),
        (0.45, 3.85),
        (0.45, 4.0),
        (0.0, 4.0),
    ];
    let column = turned(moved(lathe(&shaft, 12), [4.2, FLOOR, 0.0]), Vec3::Y, 15.0);
    let dome = [
        (0.0, 4.0),
        (4.9, 4.0),
        (4.9, 4.5),
        (4.3, 4.5),
        (3.9, 5.7),
        (2.9, 6.7),
        (1.5, 7.3),
        (0.0, 7.5),
    ];
    let altar = [
        (0.0, 0.0),
        (1.6, 0.0),
        (1.6, 0.3),
        (1.0, 0.3),
        (1.0, 0.6),
        (0.0, 0.6),
    ];
    [
        block(-7.2..7.2, 0.0..0.3, -7.2..7.2),
        block(-6.0..6.0, 0.3..FLOOR, -6.0..6.0),
        all_round(&steps, 4),
        all_round(&column, 12),
        moved(
            [lathe(&dome, 24), lathe(&altar, 24)].concat(),
            Vec3::Y * FLOOR,
        ),
    ]
    .concat()
}

/// Four rooms with doors between them, half under a roof that stairs lead up to.
pub(super) fn house() -> Vec<Face> {
    const TOP: f32 = 3.0;
    let thick = || -0.15..0.15;
    let wall_with_door = [
        block(0.15..2.8, 0.0..TOP, thick()),
        block(2.8..4.2, 2.2..TOP, thick()),
        block(4.2..6.85, 0.0..TOP, thick()),
    ]
    .concat();
    let post = |x, z| moved(block(-0.25..0.25, 0.0..TOP, -0.25..0.25), [x, 0.0, z]);
    let quarter = [
        moved(wall_with_door.clone(), [0.0, 0.0, 7.0]),
        moved(block(-6.85..-0.15, 0.0..TOP, thick()), [0.0, 0.0, 7.0]),
        wall_with_door,
        post(7.0, 7.0),
        post(0.0, 7.0),
    ];
    let house = [
        all_round(&quarter.concat(), 4),
        post(0.0, 0.0),
        block(-7.4..7.4, TOP..TOP + 0.2, -7.4..0.4),
        turned(
            moved(stairs(0.2, 0.3, 16, 2.0, 7.4..9.4), [-4.6, 0.0, 0.0]),
            Vec3::Y,
            90.0,
        ),
    ];
    moved(house.concat(), [-21.0, 0.0, -20.0])
}

/// Open treads that wind one and a half times round a pillar, up to its top.
pub(super) fn tower() -> Vec<Face> {
    const RISE: f32 = 0.2;
    let mut faces = lathe(
        &[
            (0.0, 0.0),
            (1.5, 0.0),
            (1.5, 30.0 * RISE),
            (0.0, 30.0 * RISE),
        ],
        20,
    );
    for k in (1..=30).map(|k: u8| f32::from(k)) {
        let tread = block(1.3..3.6, (k - 0.6) * RISE..k * RISE, -0.62..0.62);
        faces.extend(turned(tread, Vec3::Y, 18.0 * k));
    }
    moved(faces, [-22.0, 0.0, 2.0])
}
