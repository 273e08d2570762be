//! Drawing the rim in toward walls and drops, where the lattice has left a notch in it.

use super::mesh::{Mesh, turn};
use super::places::Places;
use crate::math::Vec3;
use crate::route::plan::{apart, nearest_on_edge};
use crate::route::stride::{Stride, Walker};

/// A notch shallower than this share of the spacing is not worth the walks.
const SHALLOW: f32 = 0.15;
/// The shares of a notch's depth that are tried.
const SHARES: [f32; 3] = [1.0, 0.65, 0.35];

/// Moves the place at the bottom of each notch as far up it as the body can walk straight to both sides.
pub(super) fn tighten(walker: &mut Walker, mesh: &Mesh, places: &mut Places) {
    mesh.visit_rim(|place, ring| {
        let [a, b] = [ring[0], ring[ring.len() - 1]];
        let at = places[place].at;
        let mouth = nearest_on_edge(places[a].at, places[b].at, at);
        if places[place].sides(places.rows) == 0
            && turn(places, [b, place, a]) < 0
            && apart(at, mouth) > SHALLOW * places.spacing
        {
            let mut aims = SHARES.into_iter().map(|share| at.lerp(mouth, share));
            aims.any(|aim| try_move(walker, places, place, ring, aim));
        }
    });
}

fn try_move(walker: &mut Walker, places: &mut Places, place: u32, ring: &[u32], aim: Vec3) -> bool {
    let old = places[place];
    walker.probe.resume(walker.world, &old.state);
    // Out over a drop, a line along the rim would have nothing to spare.
    if walker.walk(aim) < Stride::Straight
        || walker.probe.state().support.on_step
        || walker.probe.state().support.tag != old.state.support.tag
    {
        return false;
    }
    places.all[place as usize] = old.moved_to(walker);
    let is_unfolded = |ends: &[u32]| turn(places, [place, ends[0], ends[1]]) > 0;
    let holds = ring.windows(2).all(is_unfolded)
        && [ring[0], ring[ring.len() - 1]].into_iter().all(|end| {
            let ways = places.walk_both_ways(walker, [place, end], Walker::walk);
            ways.into_iter().all(|way| way >= Some(Stride::Straight))
        });
    if !holds {
        places.all[place as usize] = old;
    }
    holds
}
