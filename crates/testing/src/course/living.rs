//! Cases in a world that moves and reacts: platforms, crushers, low roofs, ledges and crowds.

use surefoot::Vec3;

use super::Case;
use super::case::GO;
use super::checks::{END, Walk, X, Y, Z, on};
use super::props::{APEX, along_z, cliff, ground, ground_at, staircase, units, wall, wall_across};
use surefoot_scene::Scenario;
use surefoot_scene::modelling::{block, floor, heading, ring};
use surefoot_scene::random::Random;
use surefoot_scene::scenario::{Actor, Move};

pub(super) fn platforms() -> Vec<Case> {
    let slab = || block(-3.0..3.0, -0.4..0.0, -3.0..3.0);
    let wait = (1.0, [0.0; 3], 0.0);
    let ride = |name, seconds, keys: &[_]| {
        Case::new(name, seconds, &[ground_at(-40.0)]).platform(slab(), &[&[wait], keys].concat())
    };
    let keeps_its_spot = |walk: &Walk| {
        let drifts = walk.feet.iter().map(|feet| (feet.across(Vec3::Y.into()).length() - 2.0).abs());
        let drift = drifts.fold(0.0, f64::max);
        (drift > 0.02).then(|| format!("drifts {drift:.3} off its spot"))
    };
    let pusher = [(1.0, [-2.0, 0.0, 0.0], 0.0), (3.0, [4.0, 0.0, 0.0], 0.0)];
    vec![
        ride("platform_shuttle", 3.5, &[(2.0, [4.0, 0.0, 0.0], 0.0), (3.0, [-1.0, 0.0, 0.0], 0.0)]).side()
            .level().ends(X, -1.03..-0.97),
        ride("platform_up", 3.0, &[(4.0, [0.0, 12.0, 0.0], 0.0)]).side()
            .grounded().ends(X, -0.02..0.02).ends(Y, on(8.0)),
        ride("platform_down", 3.0, &[(4.0, [0.0, -18.0, 0.0], 0.0)]).side()
            .grounded().ends(X, -0.02..0.02).ends(Y, on(-12.0)),
        ride("platform_spin", 6.0, &[(6.0, [0.0; 3], 450.0)])
            .start(2.0, 0.03, 0.0).grounded().check(keeps_its_spot).ends(X, -0.1..0.1).ends(Z, -2.1..-1.9),
        ride("platform_walk_on", 3.0, &[(4.0, [9.0, 3.0, 0.0], 0.0)])
            .walk(1.5, 2.0, 90.0).walk(2.5, 0.0, 0.0).grounded().ends(X, 5.9..6.1).ends(Y, on(2.0)).ends(Z, 1.9..2.1),
        ride("platform_jump_on_the_spot", 3.0, &[(4.0, [15.0, 0.0, 0.0], 0.0)]).side()
            .jump([2.0]).airtime(GO..END, 0.5..0.7).ends(X, 9.8..10.2).ends(Y, on(0.0)),
        Case::new("platform_pushes", 3.5, &[ground()]).side().platform(block(-0.5..0.5, 0.0..3.0, -3.0..3.0), &pusher)
            .grounded().ends(X, 4.89..5.05).ends(Y, on(0.0)),
        Case::new("platform_to_landing", 4.5, &[floor(3.02..24.0, 3.0, -8.0..8.0, 2.0)]).side()
            .platform(slab(), &[wait, (2.0, [0.0, 3.0, 0.0], 0.0)])
            .walk(2.5, 4.0, 0.0).grounded().pace(2.6..END, Vec3::X * 4.0).ends(Y, on(3.0)),
        Case::new("platform_rises_from_the_floor", 3.0, &[ground()]).side()
            .platform(slab(), &[(1.0, [0.0, -1.0, 0.0], 0.0), (2.5, [0.0, 2.0, 0.0], 0.0)])
            .grounded().ends(X, -0.02..0.02).ends(Y, on(2.0)),
    ]
}

pub(super) fn one_way() -> Vec<Case> {
    let shelf = |y| floor(-3.0..3.0, y, -3.0..3.0, 1.0);
    let with = |name, seconds, shelf| Case::new(name, seconds, &[ground()]).side().one_way(shelf);
    vec![
        with("one_way_jump_through", 2.0, shelf(0.6)).jump([GO]).rises(GO, APEX).ends(Y, on(0.6)).still(1.3..END),
        with("one_way_jump_short", 2.0, shelf(1.1)).jump([GO]).rises(GO, APEX).ends(Y, on(0.0)).airtime(GO..END, 0.5..0.7),
        with("one_way_walk_through", 2.5, floor(2.0..5.0, 0.8, -3.0..3.0, 1.0))
            .go(4.0, 0.0).level().pace(0.6..END, Vec3::X * 4.0),
        with("one_way_walk_on", 1.5, shelf(2.0)).start(0.0, 2.03, 0.0).go(2.0, 0.0).level().pace(0.6..END, Vec3::X * 2.0),
        with("one_way_fast_fall", 1.5, shelf(3.0))
            .start(0.0, 100.0, 0.0).gravity(2000.0).ends(Y, on(3.0)).grounded_during(1.0..END),
        with("one_way_drop", 2.5, shelf(3.0)).one_way(shelf(2.0))
            .start(0.0, 3.03, 0.0).then(drop_at(1.0))
            .stays(GO..1.0, Y, on(3.0)).ends(Y, on(2.0)).still(1.8..END),
    ]
}

fn drop_at(at: f64) -> Move {
    let mut next = Move::new(at, Vec3::ZERO);
    next.drop = true;
    next
}

pub(super) fn squeezes() -> Vec<Case> {
    let resize = |at, height| {
        let mut next = Move::new(at, Vec3::X * 4.0);
        next.height = Some(height);
        next
    };
    let stroke = |from, to| [(1.0, from, 0.0), (2.0, to, 0.0), (3.0, from, 0.0)];
    vec![
        // It asks to stand while still in the tunnel, and can only once out: the way back is then barred.
        Case::new("crouch_tunnel", 4.0, &[ground(), block(2.0..6.0, 1.2..3.0, -8.0..8.0)]).side()
            .then(resize(GO, 1.0)).then(resize(1.5, 1.8)).walk(2.5, -4.0, 0.0)
            .level().pace(0.6..2.5, Vec3::X * 4.0).ends(X, 6.3..6.45),
        Case::new("crush_from_above", 3.5, &[ground()]).side()
            .platform(block(-2.0..2.0, 0.0..1.0, -2.0..2.0), &stroke([0.0, 2.5, 0.0], [0.0, 1.0, 0.0]))
            .crushed(1.7..2.3).stays(GO..END, Y, on(0.0)).grounded_during(3.0..END),
        Case::new("crush_against_wall", 3.5, &[ground(), wall_across(2.0)]).side()
            .platform(block(-1.0..0.0, 0.0..3.0, -3.0..3.0), &stroke([-1.0, 0.0, 0.0], [1.45, 0.0, 0.0]))
            .crushed(1.95..2.05).ends(X, 1.5..1.61).ends(Y, on(0.0)),
    ]
}

pub(super) fn ledges() -> Vec<Case> {
    let careful = |name, seconds, level| Case::new(name, seconds, &[level]).body(|body| body.max_drop = Some(0.5)).grounded();
    let on_top = |name, seconds| {
        careful(name, seconds, cliff()).start(0.0, 3.03, 0.0).stays(GO..END, X, -0.1..2.3).stays(GO..END, Y, 2.85..3.05)
    };
    vec![
        on_top("guard_head_on", 2.5).side().go(6.0, 0.0).ends(X, 1.55..2.3).still(1.3..END),
        on_top("guard_slides_along", 3.0).go(5.0, 45.0).pace(1.4..END, along_z(5.0, 45.0)),
        careful("guard_takes_stairs", 2.3, staircase(0.18, 0.28, 10)).side()
            .start(6.0, 1.83, 0.0).go(-4.0, 0.0).ends(Y, on(0.0)),
    ]
}

/// Sixty solid bodies press toward +x in a round room for six seconds, rest for one, and walk away for two.
pub fn jam(seed: u64) -> Scenario {
    let (mut scenario, mut random) = (Scenario::default(), Random::new(seed));
    scenario.seconds = 9.0;
    scenario.level.triangles = [floor(-9.0..9.0, 0.0, -9.0..9.0, 2.0), wall(&ring((0.0, 0.0), 8.0, 32))].concat();
    for (x, z) in units(0, 10).flat_map(|x| units(0, 6).map(move |z| (x, z))) {
        let position = [x - random.between(4.45, 4.55), 0.03, z - random.between(2.45, 2.55)];
        let press = heading(random.between(2.0, 6.0), random.between(-25.0, 25.0));
        let mut actor = Actor::new(format!("c{}", scenario.characters.len()), position);
        actor.solid = true;
        actor.moves = vec![Move::new(GO, press), Move::new(6.0, Vec3::ZERO), Move::new(7.0, Vec3::X * -4.0)];
        scenario.characters.push(actor);
    }
    scenario
}
