//! Solid travellers all get there, under the referee's eye. `SUREFOOT_SEED` gives other placements and crowds.

use surefoot::{Vec2, Vec3};
use surefoot_scene::Space;
use surefoot_testing::throng::{SETTINGS, Throng, cases, soak};

use crate::course::seed;

#[track_caller]
fn all_pass<V: Space>(throngs: impl IntoIterator<Item = Throng>, is_refereed: bool) {
    let faults = throngs.into_iter().filter_map(|throng| {
        let verdict = throng.judge::<V>(is_refereed).unwrap();
        Some(format!("{}: {}", throng.name, verdict.faults.first()?))
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
}

/// N6 is `blocked_door`.
#[test]
fn the_set_pieces_pass_with_every_symmetry_exact() {
    all_pass::<Vec3>(cases(0, false), true);
}

#[test]
fn the_set_pieces_pass_from_above() {
    all_pass::<Vec2>(cases(seed(), true), false);
}

#[test]
fn the_set_pieces_pass_at_other_tick_rates() {
    for rate in [20.0, 144.0] {
        let at_rate = |mut throng: Throng| {
            throng.scenario.rate = rate;
            throng
        };
        all_pass::<Vec3>(cases(seed(), false).into_iter().map(at_rate), false);
    }
}

#[test]
fn random_crowds_arrive_and_never_overlap() {
    all_pass::<Vec3>(SETTINGS.map(|setting| soak(setting, seed()).unwrap()), true);
}
