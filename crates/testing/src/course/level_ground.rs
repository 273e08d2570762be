//! Cases on level ground: seams, walls, tight spots, and speeds and starts that are out of all reason.

use surefoot::Vec3;

use super::faces::flipped;
use super::Case;
use super::case::GO;
use super::checks::{END, X, Y, Z, on};
use super::props::{along_x, corner, ground, units, wall, wall_across, wall_beside};
use surefoot_scene::Face;
use surefoot_scene::modelling::{WHOLE, block, fence, floor, heading, profile, ring, sheet, sin_cos, tan, terrain};
use surefoot_scene::random::Random;

pub(super) fn floors() -> Vec<Case> {
    let cross = |name, level| {
        let case = Case::new(name, 2.5, &[level]);
        case.go(5.0, 12.0).pace(0.6..END, heading(5.0, 12.0))
    };
    let mut random = Random::new(1);
    let planks = units(0, 40).flat_map(|k| block(0.4 * k - 2.15..0.4 * k - 1.85, -0.05..0.0, -3.0..5.0));
    let tiles = units(-2, 24).flat_map(|x| block(x..x + 1.0, -1.0..0.0, -8.0..8.0));
    vec![
        cross("floor_tiles", floor(-4.0..24.0, 0.0, -8.0..8.0, 0.5)).level(),
        cross("floor_boxes", paving(|| 0.0)).level(),
        cross("floor_huge", floor(-2000.0..2000.0, 0.0, -2000.0..2000.0, WHOLE)).level(),
        cross("floor_slivers", slivers()).level(),
        cross("floor_dense", floor(-1.0..11.0, 0.0, -1.0..3.5, 0.06)).level(),
        cross("floor_flipped", flipped(ground())).level(),
        cross("floor_uneven", paving(|| random.between(-0.004, 0.004))).grounded().level_within(0.02),
        cross("floor_planks", planks.collect()).grounded().level_within(0.02),
        Case::new("floor_rubble", 2.5, &[terrain(-2.0..14.0, -3.0..3.0, 0.3, |_, _| random.between(-0.1, 0.0))])
            .go(5.0, 0.0).grounded().ends(X, 8.5..10.2),
        Case::new("floor_creep", 2.5, &[ground()]).side().go(0.15, 0.0).grounded().pace(0.6..END, Vec3::X * 0.15),
        Case::new("tiles_run", 2.5, &[tiles.collect()]).side().go(9.0, 0.0).level().pace(0.6..END, Vec3::X * 9.0),
    ]
}

/// A floor of whole boxes, whose hidden sides meet at every seam.
fn paving(mut top: impl FnMut() -> f32) -> Vec<Face> {
    let cells = units(-2, 14).flat_map(|x| units(-2, 5).map(move |z| (x, z)));
    cells.flat_map(|(x, z)| block(x..x + 1.0, -1.0..top(), z..z + 1.0)).collect()
}

/// A floor that is there twice, under needles and triangles without area.
fn slivers() -> Vec<Face> {
    let (plain, at) = (floor(-2.0..14.0, 0.0, -3.0..5.0, WHOLE), |x, z| Vec3::new(x, 0.0, z));
    let needles = units(0, 200).map(|k| [at(-2.0, -3.0), at(14.0, 0.04 * k - 2.96), at(14.0, 0.04 * k - 3.0)]);
    let flat = vec![[at(3.0, -3.0), at(3.0, 0.0), at(3.0, 5.0)], [at(4.0, 1.0); 3]];
    [plain.clone(), plain, flat, needles.collect()].concat()
}

pub(super) fn walls() -> Vec<Case> {
    let slide = |degrees: f32| {
        Case::new(format!("wall_slide_{degrees}"), 3.0, &[ground(), wall_beside(1.0)]).above()
            .start(0.0, 0.03, 0.55).go(5.0, degrees).level().pace(0.8..END, along_x(5.0, degrees))
    };
    let brush = |name, wall| {
        Case::new(name, 3.0, &[ground(), wall])
            .go(5.0, 45.0).grounded().level_within(0.025).pace(1.0..END, along_x(5.0, 45.0))
    };
    let leaning = |z, degrees| {
        let foot = |x| Vec3::new(x, 0.0, z);
        sheet(foot(24.0), foot(-4.0), Vec3::new(0.0, 4.0, 4.0 * tan(degrees)), 1.0)
    };
    let bricks = units(-2, 16).flat_map(|x| units(0, 3).flat_map(move |y| block(x..x + 1.0, y..y + 1.0, 1.0..2.0)));
    let stack = units(0, 14).flat_map(|y| block(1.0..2.0, y..y + 1.0, -8.0..8.0));
    vec![
        slide(10.0),
        slide(45.0),
        slide(80.0),
        brush("wall_boxes", bricks.collect()).above(),
        brush("wall_overhang", leaning(1.6, -20.0)),
        brush("wall_leaning", leaning(1.0, 10.0)),
        brush("wall_flipped", flipped(wall_beside(1.0))).above(),
        Case::new("wall_head_on", 3.0, &[ground(), wall_across(2.0)]).side().above()
            .go(5.0, 0.0).backs_out_at(2.5).stays(1.2..2.5, X, 1.55..1.61).still(1.2..2.5),
        Case::new("wall_touching_start", 2.0, &[ground(), wall_beside(0.4)]).above()
            .start(0.0, 0.0, 0.0).go(5.0, 0.0).grounded().pace(0.6..END, Vec3::X * 5.0),
        Case::new("round_room", 9.0, &[ground(), wall(&ring((0.0, 0.0), 5.0, 48))]).above()
            .start(0.0, 0.03, 4.3).go(5.0, 0.0).grounded().ends(X, 4.5..4.61).ends(Z, -0.1..0.1).still(8.0..END),
        Case::new("pillar", 3.0, &[ground(), flipped(wall(&ring((3.0, 0.0), 1.0, 24)))]).above()
            .start(0.0, 0.03, 0.4).go(5.0, 0.0).level().ends(X, 7.0..13.0),
        Case::new("tiles_fall_pressing", 1.6, &[ground(), stack.collect()]).side()
            .start(0.55, 10.0, 0.0).walk(0.0, 5.0, 0.0).airtime(0.0..END, 0.93..1.07).ends(Y, on(0.0)),
    ]
}

impl Case {
    /// Never leaves the ground, and turns round at full speed: it was stopped, not stuck.
    fn backs_out_at(self, time: f64) -> Self {
        self.walk(time, -5.0, 0.0).grounded().pace(time + 0.05..END, Vec3::X * -5.0)
    }
}

pub(super) fn tight_spots() -> Vec<Case> {
    let cornered = |degrees: f32| {
        let reach = sin_cos(degrees / 2.0).0.recip();
        Case::new(format!("corner_{degrees}"), 5.0, &[corner(degrees)]).above()
            .go(5.0, 8.0).backs_out_at(4.5).stays(3.5..4.5, X, 6.0 - 0.44 * reach..6.0 - 0.39 * reach).still(3.5..4.5)
    };
    let far_side = fence(&[(-4.0, -0.43), (24.0, -0.43)], 0.0..4.0, 0.5);
    let funnel = [ground(), wall(&[(-1.0, -0.65), (6.0, -0.3)]), wall(&[(6.0, 0.3), (-1.0, 0.65)])];
    let door = [(0.0, -5.0..-0.45), (0.0, 0.45..5.0), (1.9, -0.45..0.45)].map(|(y, z)| block(3.0..3.2, y..3.0, z));
    let mut cases = Vec::from([15.0, 30.0, 60.0, 90.0, 140.0].map(cornered));
    cases.extend([
        Case::new("corridor_tight", 2.5, &[ground(), wall_beside(0.43), far_side]).above()
            .go(5.0, 30.0).walk(1.5, 5.0, -30.0).grounded().pace(0.6..END, along_x(5.0, 30.0)),
        Case::new("corridor_narrowing", 3.5, &funnel).above()
            .go(5.0, 0.0).backs_out_at(3.0).stays(2.0..3.0, X, 3.2..4.2).still(2.0..3.0),
        Case::new("doorway", 2.5, &[ground(), door.concat()]).above()
            .start(0.0, 0.03, 0.2).go(4.0, 0.0).grounded().ends(X, 6.5..8.1),
        Case::new("ceiling_wedge", 3.5, &[ground(), profile(&[(7.0, 1.2), (1.0, 2.4)], -8.0..8.0, 2.0)]).side()
            .go(5.0, 0.0).backs_out_at(3.0).stays(2.0..3.0, X, 3.6..4.05).stays(2.0..3.0, Y, on(0.0)).still(2.0..3.0),
    ]);
    cases
}

pub(super) fn extremes() -> Vec<Case> {
    vec![
        Case::new("fast_wall", 1.0, &[ground(), wall_across(12.0)]).side().above()
            .go(300.0, 0.0).ends(X, 11.5..11.61).ends(Y, on(0.0)),
        Case::new("fast_corner", 1.5, &[corner(50.0)]).above()
            .go(300.0, 10.0).ends(X, 4.9..5.1).ends(Y, on(0.0)).still(1.0..END),
        Case::new("fast_fall", 1.5, &[ground()]).side()
            .start(0.0, 100.0, 0.0).gravity(2000.0).ends(Y, on(0.0)).grounded_during(1.0..END),
        Case::new("embedded_floor", 1.5, &[ground()]).side()
            .start(0.0, -0.25, 0.0).inside().go(4.0, 0.0).grounded().stays(GO..END, Y, on(0.0)).pace(0.6..END, Vec3::X * 4.0),
        Case::new("embedded_wall", 1.5, &[ground(), wall_beside(0.15)]).above()
            .inside().go(4.0, 0.0).grounded().stays(GO..END, Z, -0.35..-0.24).pace(0.6..END, Vec3::X * 4.0),
        Case::new("embedded_corner", 1.5, &[corner(60.0)]).above()
            .start(5.6, -0.1, 0.0).inside().grounded().ends(X, 5.0..5.22).ends(Y, on(0.0)).still(GO..END),
    ]
}
