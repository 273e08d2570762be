//! Cases whose outcome must not depend on how fast things go: the body, the ground under it, or the clock.

use surefoot::Vec3;

use super::Case;
use super::case::GO;
use super::checks::{END, X, Y, Z, on};
use super::props::{APEX, ground_at, staircase};
use surefoot_scene::Face;
use surefoot_scene::modelling::{WHOLE, block, fence, floor, profile, sheet, tan};

/// Keys that set off at the usual time, and keep to a velocity.
fn steadily(x: f32, y: f32) -> [(f64, [f32; 3], f32); 2] {
    [(GO, [0.0; 3], 0.0), (GO + 4.0, [4.0 * x, 4.0 * y, 0.0], 0.0)]
}

/// On ground that moves steadily, all goes as on ground that stands still.
pub(super) fn passengers() -> Vec<Case> {
    let jumps_on = |name: String, extra: Vec<Face>, x, y| {
        let deck = [block(-3.0..3.0, -0.3..0.0, -3.0..3.0), extra].concat();
        Case::new(name, 2.5, &[ground_at(-400.0)]).side().platform(deck, &steadily(x, y)).aboard()
            .jump([1.0]).grounded_during(1.8..END).ends(Y, on(0.0))
    };
    let hops = |case: Case| case.rises(1.0, APEX).airtime(GO..END, 0.5..0.7);
    let lift = |name, speed| hops(jumps_on(format!("lift_jump_{name}"), Vec::new(), 0.0, speed));
    let train = |speed: f32| {
        let wall = block(-0.55..-0.45, 0.0..3.0, -3.0..3.0);
        hops(jumps_on(format!("train_jump_by_the_wall_{speed}"), wall, speed, 0.0)).stays(GO..END, X, -0.02..0.02)
    };
    vec![
        lift("8", 8.0), lift("25", 25.0), lift("70", 70.0), lift("down_25", -25.0), lift("one_way", 12.0).all_one_way(),
        train(10.0), train(45.0),
        jumps_on("lift_jump_under_a_roof".into(), block(-3.0..3.0, 2.2..2.3, -3.0..3.0), 0.0, -15.0).rises(1.0, 0.3..0.42),
    ]
}

pub(super) fn collisions() -> Vec<Case> {
    let hit = |speed: f32| {
        Case::new(format!("hit_by_a_wall_{speed}"), 2.0, &[floor(-4.0..200.0, 0.0, -8.0..8.0, 12.0)]).side().above()
            .platform(block(-2.2..-2.0, 0.0..3.0, -3.0..3.0), &steadily(speed, 0.0)).aboard().stays(GO..END, X, -1.62..0.02)
    };
    let swing = [(GO, [-9.0, 0.0, 0.0], -30.0), (1.0, [-9.0, 0.0, 0.0], 60.0)];
    let slope = profile(&[(-8.0, -8.0 * tan(4.0)), (8.0, 8.0 * tan(4.0))], -8.0..8.0, 2.0);
    let stroke = [(1.0, [0.0, 2.4, 0.0], 0.0), (1.5, [0.0, 0.9, 0.0], 0.0)];
    vec![
        hit(5.0), hit(30.0), hit(90.0),
        Case::new("hit_by_an_arm", 1.5, &[floor(-24.0..24.0, 0.0, -24.0..24.0, 8.0)])
            .platform(block(0.0..14.0, 0.0..3.0, -0.1..0.1), &swing).aboard().stays(GO..END, Z, -9.0..-0.48),
        Case::new("crush_on_a_slope", 2.5, &[slope]).side()
            .platform(block(-6.0..6.0, 0.0..1.0, -6.0..6.0), &stroke).crushed(1.5..2.5).stays(GO..END, X, -0.5..0.1),
    ]
}

pub(super) fn fixed_ground() -> Vec<Case> {
    let ditch = |degrees: f32| {
        let [foot, head] = [-4.0, 20.0].map(|x| Vec3::new(x, x * tan(degrees), 0.0));
        let banks = [-2.0, 2.0].map(|z| sheet(foot, head, Vec3::new(0.0, 2.0 * tan(60.0), z), 3.0));
        Case::new(format!("up_a_ditch_{degrees}"), 3.0, &banks)
            .start(0.0, 0.55, 0.0).go(4.0, 0.0).grounded().pace(0.6..END, Vec3::X * 4.0)
    };
    let ledge = |x, y| profile(&[(-4.0, 0.0), (x, 0.0), (x, y), (60.0, y)], -8.0..8.0, 8.0);
    // The body gets there at the top of its jump.
    let out_of_reach = |speed: f32| {
        Case::new(format!("ledge_out_of_reach_{speed}"), 2.0, &[ledge(0.3 * speed + 0.3, 1.06)]).side()
            .go(speed, 0.0).jump([GO]).ends(Y, on(0.0))
    };
    let beside_a_crate = |height: f32| {
        Case::new(format!("jump_beside_a_crate_{height}"), 2.0, &[ledge(0.45, height)]).side()
            .walk(0.0, 5.0, 0.0).jump([GO]).rises(GO, 0.78..0.92)
    };
    let thin_treads = |speed: f32| {
        Case::new(format!("treads_too_thin_{speed}"), 4.0, &[staircase(0.3, 0.08, 20)]).side()
            .go(speed, 0.0).stays(GO..END, Y, -0.01..0.65).still(3.3..END)
    };
    let window = [(-4.0, 0.0), (0.47, 0.0), (0.47, 0.64), (0.79, 0.64), (0.79, 1.92), (0.47, 1.92), (0.47, 4.0)];
    let mut cases = vec![
        ditch(2.0), ditch(20.0),
        Case::new("pressed_on_a_window_sill", 3.0, &[profile(&window, -8.0..8.0, 2.0)]).side()
            .go(1.5, 17.0).jump([GO]).takes_off_at_most(0.6..END, 1).grounded_during(2.0..END),
    ];
    cases.extend([3.0, 8.0, 20.0].map(out_of_reach));
    cases.extend([0.5, 0.7, 0.85].map(beside_a_crate));
    cases.extend([1.0, 3.0, 4.0, 5.0, 8.0].map(thin_treads));
    cases
}

/// A drop that the guard allows must not carry the body on over one that it does not.
pub(super) fn guards() -> Vec<Case> {
    let careful = |name: String, level: &[Vec<Face>]| {
        Case::new(name, 4.0, level).body(|body| body.max_drop = Some(0.6)).start(0.0, 5.03, 0.0).stays(GO..END, Y, 4.3..5.5)
    };
    let terrace = |foot, edge| {
        profile(&[(-4.0, 5.0), (1.0, 5.0), (foot, 4.5), (edge, 4.5), (edge, 0.0), (20.0, 0.0)], -8.0..20.0, 2.0)
    };
    let sill = |degrees: f32| {
        careful(format!("guard_above_a_sill_{degrees}"), &[terrace(1.0, 1.3)]).go(4.0, degrees).stays(GO..END, Y, 4.3..5.05)
    };
    // A wall with a skirt that can be walked on, but for the facet where it turns a corner above a narrow terrace.
    let point = |x, y: f32, z| Vec3::new(x, 5.0 + y, z);
    let (toe, knee) = (point(1.6, 0.0, 0.5), point(2.0, 0.35, 0.5));
    let buttress = [
        floor(-4.0..2.0, 5.0, -4.0..-1.0, WHOLE),
        floor(-4.0..2.5, 4.7, -1.0..0.9, WHOLE),
        fence(&[(2.0, -4.0), (2.0, 0.5), (2.3, 0.8)], 5.0..9.0, WHOLE),
        sheet(toe, knee, Vec3::Z * -4.5, WHOLE),
        vec![[toe, point(2.0, 0.0, 0.8), knee], [knee, point(2.0, 0.0, 0.8), point(2.3, 0.35, 0.8)]],
        ground_at(0.0),
    ];
    vec![
        sill(0.0).side(), sill(45.0), sill(70.0),
        careful("guard_above_a_steep_bank".into(), &[terrace(1.35, 1.6)]).side().go(4.0, 0.0),
        careful("guard_aslant_above_a_steep_bank".into(), &[terrace(1.35, 1.6)]).go(4.0, 45.0),
        careful("guard_rounds_a_buttress".into(), &buttress).start(0.0, 5.03, -2.5).go(4.0, 35.0),
    ]
}
