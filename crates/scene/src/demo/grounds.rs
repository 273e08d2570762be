//! The open ground: paving, hills, a ruin and ramps.

use surefoot::Vec3;

use super::{moved, turned};
use crate::faces::{Face, edges};
use crate::modelling::{Plan, Span, WHOLE, block, floor, lathe, profile, tan, terrain};
use crate::random::Random;

/// The court reaches this far from its middle.
pub(super) const HALF_WIDTH: f32 = 32.0;
/// The hills lie beyond this x.
const HILLS_BEGIN: f32 = 14.0;

pub(super) fn paving() -> Vec<Face> {
    floor(-HALF_WIDTH..HILLS_BEGIN, 0.0, -HALF_WIDTH..HALF_WIDTH, 2.0)
}

/// Round hills that run into each other, a few of them too steep to climb.
pub(super) fn hills(random: &mut Random) -> Vec<Face> {
    let hill = |k: u8| {
        let centre = Vec3::new(random.between(19.0, 29.0), 0.0, 4.0 * f32::from(k) - 30.0);
        (centre, random.between(3.5, 7.5), random.between(0.6, 2.2))
    };
    let hills: Vec<_> = (0..16).map(hill).collect();
    let bell = |share: f32| {
        if share < 1.0 {
            (1.0 - share * share) * (1.0 - share * share)
        } else {
            0.0
        }
    };
    terrain(
        HILLS_BEGIN..HALF_WIDTH,
        -HALF_WIDTH..HALF_WIDTH,
        0.5,
        |x, z| {
            let rise = |&(centre, radius, height): &(Vec3, f32, f32)| {
                height * bell(centre.distance(Vec3::new(x, 0.0, z)) / radius)
            };
            hills.iter().map(rise).sum::<f32>() * (1.0 - bell((x - HILLS_BEGIN) / 5.0))
        },
    )
}

/// Half-buried stones, stumps and fallen columns.
pub(super) fn rubble(random: &mut Random) -> Vec<Face> {
    let mut faces = Vec::new();
    for count in 0..90 {
        let [x, y, z] = [(); 3].map(|()| random.between(0.15, 0.6));
        let drum = |radius, length: f32| {
            lathe(
                &[
                    (0.0, -length),
                    (radius, -length),
                    (radius, length),
                    (0.0, length),
                ],
                12,
            )
        };
        let piece = match count % 15 {
            0 => moved(
                turned(drum(0.1 + x / 2.0, 1.0 + 2.0 * y), Vec3::Z, 90.0),
                Vec3::Y * (x / 4.0),
            ),
            1 => drum(0.45, 4.0 * y),
            _ => turned(
                block(-x..x, -y / 2.0..y / 2.0, -z..z),
                Vec3::X,
                random.between(-25.0, 25.0),
            ),
        };
        let place = [
            random.between(-29.0, -13.0),
            0.0,
            random.between(14.0, 29.0),
        ];
        faces.extend(moved(
            turned(piece, Vec3::Y, random.between(0.0, 360.0)),
            place,
        ));
    }
    faces
}

/// Ways up to one terrace: three that can be walked, and one that cannot.
pub(super) fn ramps() -> Vec<Face> {
    const TOP: f32 = 2.5;
    let lanes = [15.0, 30.0, 44.0, 55.0]
        .into_iter()
        .zip([19.0, 22.0, 25.0, 28.0]);
    let ramps = lanes
        .flat_map(|(degrees, z)| solid(&[(6.0 - TOP / tan(degrees), 0.0), (6.0, TOP)], z..z + 2.5));
    ramps
        .chain(block(6.0..10.0, 0.0..TOP, 19.0..30.5))
        .collect()
}

/// A side view, drawn along +x from the floor, as a closed solid that reaches down to the floor.
pub(super) fn solid(top: &[Plan], z: Span) -> Vec<Face> {
    let mut outline = top.to_vec();
    outline.extend(top.last().map(|&(x, _)| (x, 0.0)));
    outline.extend(top.first());
    let mut faces = profile(&outline, z.clone(), WHOLE);
    for (from, to) in edges(top, false).filter(|(from, to)| from.0 < to.0) {
        let side = |z| [(from.0, 0.0), (to.0, 0.0), to, from].map(|(x, y)| Vec3::new(x, y, z));
        let (near, mut far) = (side(z.end), side(z.start));
        far.reverse();
        faces.extend([near, far].into_iter().flat_map(crate::faces::quad));
    }
    faces
}
