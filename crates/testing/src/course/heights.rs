//! Cases that go up and down: slopes, stairs, steps and jumps.

use surefoot::Vec3;

use super::faces::flipped;
use super::Case;
use super::case::GO;
use super::checks::{END, X, Y, Z, on};
use super::props::{APEX, along_x, along_z, ceiling, cliff, corner, ground, kerb, over_slope, ramp, staircase, units, wall_across, wall_beside};
use surefoot_scene::Face;
use surefoot_scene::modelling::{block, heading, lathe, profile, sin_cos, tan};

pub(super) fn slopes() -> Vec<Case> {
    let up = |degrees: f32| {
        let (sin, cos) = sin_cos(degrees);
        Case::new(format!("ramp_up_{degrees}"), 5.5, &[ramp(degrees, 8.0)]).side()
            .go(4.0, 0.0).grounded().pace_within(1.3..2.3, Vec3::new(cos, sin, 0.0), 3.4 * cos..4.0 / cos)
            .ends(Y, on(8.0 * tan(degrees)))
    };
    let down = |degrees: f32| {
        Case::new(format!("ramp_down_{degrees}"), 2.3, &[ramp(degrees, 8.0)]).side()
            .start(12.0, 8.0 * tan(degrees) + 0.03, 0.0).go(-8.0, 0.0).grounded().stays(GO..END, Z, -0.05..0.05)
    };
    let stand = |degrees: f32| {
        Case::new(format!("ramp_stand_{degrees}"), 4.0, &[ramp(degrees, 8.0)]).side()
            .start(6.0, over_slope(degrees, 4.0), 0.0).grounded().still(GO..END)
    };
    let top = 4.0 * tan(30.0);
    let hills = [(-4.0, 0.0), (2.0, 0.0), (6.0, top), (10.0, 0.0), (14.0, top), (40.0, top)];
    vec![
        up(10.0), up(30.0), up(44.0), down(30.0), down(44.0), stand(30.0), stand(44.0),
        Case::new("ridge_and_valley", 3.5, &[profile(&hills, -8.0..8.0, 2.0)]).side()
            .go(8.0, 0.0).grounded().ends(X, 18.0..24.2),
        Case::new("ramp_landing", 2.5, &[ramp(35.0, 8.0)]).side()
            .start(6.0, 6.0, 0.0).grounded_during(1.0..END).ends(X, 5.95..6.05).ends(Z, -0.05..0.05),
        Case::new("ramp_traverse", 3.0, &[ramp(35.0, 8.0)])
            .start(6.0, over_slope(35.0, 4.0), 0.0).go(4.0, 90.0).grounded().level_within(0.03).pace(0.6..END, Vec3::Z * 4.0),
    ]
}

pub(super) fn steep_faces() -> Vec<Case> {
    let at_the_foot = |name: &str, degrees: f32| {
        Case::new(name, 3.0, &[ramp(degrees, 4.0)]).grounded().stays(GO..END, Y, -0.01..0.1)
    };
    let depth = 3.0 * tan(55.0);
    let crease = profile(&[(-3.0, depth), (0.0, 0.0), (3.0, depth)], -4.0..20.0, 2.0);
    let pit = flipped(lathe(&[(0.0, 0.0), (3.0 * std::f32::consts::SQRT_2, depth)], 4));
    vec![
        at_the_foot("steep_48", 48.0).side().go(5.0, 0.0).still(1.5..END),
        at_the_foot("steep_70", 70.0).side().go(5.0, 0.0).still(1.5..END),
        at_the_foot("steep_along_foot", 55.0).go(5.0, 45.0).pace(1.3..END, along_z(5.0, 45.0)),
        Case::new("steep_jumping", 4.0, &[ramp(55.0, 8.0)]).side()
            .go(5.0, 0.0).jump((5..20).map(|k| f64::from(k) / 5.0)).rises(GO, 0.75..1.4),
        Case::new("steep_slides_down", 3.0, &[ramp(60.0, 4.0)]).side()
            .start(5.0, over_slope(60.0, 3.0), 0.0).airtime(0.1..0.5, 0.39..0.45).ends(Y, on(0.0)).grounded_during(2.5..END),
        Case::new("crease", 4.0, &[crease])
            .start(0.0, over_slope(55.0, 0.0), 0.0).walk(1.0, 4.0, 90.0).walk(2.5, 0.0, 0.0).jump([3.0])
            .grounded_during(0.8..2.95).pace(1.1..2.5, Vec3::Z * 4.0).rises(2.9, APEX),
        Case::new("pit", 4.0, &[pit])
            .start(0.6, 2.5, 0.2).jump([3.0]).grounded_during(2.0..2.95).still(2.0..2.95).rises(2.9, APEX),
    ]
}

pub(super) fn stairs() -> Vec<Case> {
    let flight = || staircase(0.18, 0.28, 10);
    let climb = |name: &str, seconds, level: &[Vec<Face>]| Case::new(name, seconds, level).grounded().ends(Y, on(1.8));
    let up = |name, speed: f32, degrees| {
        let seconds = GO + f64::from(6.0 / heading(speed, degrees).x);
        climb(name, seconds, &[flight()]).start(1.0, 0.03, 0.0).go(speed, degrees)
    };
    let down = |name, speed: f32| {
        Case::new(name, GO + f64::from(7.0 / speed), &[flight()]).side()
            .start(6.0, 1.83, 0.0).go(-speed, 0.0).grounded().ends(Y, on(0.0))
    };
    let boards = units(0, 9).flat_map(|k| block(2.0 + k * 0.28..2.3 + k * 0.28, 0.14 + k * 0.18..0.18 + k * 0.18, -2.0..2.0));
    let open = [ground(), boards.collect(), block(4.52..20.0, 1.76..1.8, -2.0..2.0)];
    vec![
        up("stairs_up_slow", 0.5, 0.0).side(),
        up("stairs_up_walk", 4.0, 0.0).side(),
        up("stairs_up_sprint", 10.0, 0.0).side(),
        up("stairs_up_oblique", 4.0, 60.0),
        down("stairs_down_walk", 3.0),
        down("stairs_down_sprint", 8.0),
        climb("stairs_steep", 3.0, &[staircase(0.3, 0.26, 6)]).side().go(3.0, 0.0),
        climb("stairs_open", 2.5, &open).side().go(4.0, 0.0),
        climb("stairs_along_wall", 3.0, &[flight(), wall_beside(0.6)]).go(4.0, 35.0),
        Case::new("stairs_stand", 4.0, &[flight()]).side()
            .go(2.0, 0.0).walk(2.1, 0.0, 0.0).grounded().still(2.2..END).ends(Y, 0.4..1.3),
    ]
}

pub(super) fn steps() -> Vec<Case> {
    let climbs = |name, seconds, height, roof| {
        Case::new(name, seconds, &[kerb(height), ceiling(roof)]).grounded().ends(X, 2.2..40.0).ends(Y, on(height))
    };
    let refuses = |name, height| {
        Case::new(name, 3.0, &[kerb(height)]).side()
            .go(4.0, 0.0).grounded().stays(GO..END, X, -1.0..1.8).stays(GO..END, Y, on(0.0)).still(1.5..END)
    };
    let kerbed_ramp = [(-4.0, 0.0), (2.0, 0.0), (2.0, 0.2), (12.0, 0.2 + 10.0 * tan(30.0))];
    vec![
        climbs("step_highest", 1.6, 0.33, 9.0).side().go(4.0, 0.0),
        climbs("step_creeping", 5.5, 0.33, 9.0).side().start(1.4, 0.03, 0.0).go(0.3, 0.0),
        climbs("step_glancing", 3.0, 0.2, 9.0).start(1.0, 0.03, 0.0).go(4.0, 70.0),
        climbs("step_above_radius", 1.6, 0.33, 9.0).side().body(|body| body.radius = 0.2).go(4.0, 0.0),
        climbs("step_snug_headroom", 1.6, 0.15, 2.03).side().go(4.0, 0.0),
        refuses("step_too_high", 0.42),
        refuses("step_too_high_low_limit", 0.2).body(|body| body.step_height = 0.1),
        Case::new("step_no_headroom", 3.0, &[kerb(0.3), ceiling(2.0)]).side()
            .go(4.0, 0.0).grounded().ends(X, 1.5..2.0).still(1.5..END),
        Case::new("step_onto_ramp", 2.5, &[profile(&kerbed_ramp, -8.0..8.0, 2.0)]).side()
            .go(4.0, 0.0).grounded().ends(X, 5.5..8.2),
        Case::new("ledge_fall", 2.5, &[cliff()]).side()
            .start(0.0, 3.03, 0.0).go(4.0, 0.0).airtime(GO..END, 0.4..0.65).ends(X, 7.5..8.6).ends(Y, on(0.0)),
        Case::new("ledge_stand", 3.0, &[cliff()]).side()
            .start(2.15, 3.03, 0.0).grounded().still(GO..END).ends(X, 2.1..2.2),
    ]
}

pub(super) fn jumps() -> Vec<Case> {
    let full_arc = |name, level: &[Vec<Face>], speed, degrees| {
        Case::new(name, 3.2, level)
            .go(speed, degrees).jump([2.0]).rises(2.0, APEX).airtime(2.0..END, 0.5..0.7).grounded_during(2.8..END)
    };
    vec![
        full_arc("jump_flat", &[ground()], 0.0, 0.0).side(),
        full_arc("jump_at_wall", &[ground(), wall_across(2.0)], 5.0, 0.0).side(),
        full_arc("jump_along_wall", &[ground(), wall_beside(1.0)], 5.0, 45.0).pace(1.0..END, along_x(5.0, 45.0)),
        full_arc("jump_in_corner", &[corner(40.0)], 5.0, 0.0),
        Case::new("jump_into_ceiling", 2.0, &[ground(), ceiling(2.2)]).side()
            .go(3.0, 0.0).jump([GO]).rises(GO, 0.33..0.41).airtime(GO..END, 0.15..0.4).pace(0.6..END, Vec3::X * 3.0),
        Case::new("jump_uphill", 2.6, &[ramp(30.0, 8.0)]).side()
            .go(4.0, 0.0).jump([1.5]).airtime(GO..END, 0.25..0.7).grounded_during(2.3..END),
        Case::new("jump_onto_block", 2.0, &[kerb(0.7)]).side()
            .go(4.0, 0.0).jump([0.7]).ends(X, 4.0..6.2).ends(Y, on(0.7)),
        Case::new("jump_short_of_block", 3.5, &[kerb(1.5)]).side()
            .go(4.0, 0.0).jump([0.7, 1.6, 2.5]).rises(GO, APEX).ends(X, 1.5..1.7).ends(Y, on(0.0)),
    ]
}
