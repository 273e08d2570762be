//! Finding where to wait for a lift, where to stand on it, and where to step off.

use super::links::{Crossing, LinkId, Ride};
use super::plan::{View, apart};
use super::stride::{Stride, Walker};
use crate::Error;
use crate::math::Vec3;
use crate::world::{Geometry, Placed, Pose};

/// A body waits this many spacings from the lift's edge, if there is room.
const STAND_OFF: u32 = 2;
/// A landing is looked for up to this many spacings from the middle of the deck.
const FURTHEST: u32 = 64;
/// At most this many of the lift's surfaces are tried as its deck, from the lowest up.
const DECKS: u32 = 8;
/// A ride counts as this many times its height, for the wait.
const WAIT: f32 = 2.0;

/// Every ride between two of the stops. The walker's world must not have the lift.
pub(super) fn rides(
    walker: &mut Walker,
    lift: &Placed,
    stops: &[Pose],
    id: LinkId,
) -> Result<Vec<Crossing>, Error> {
    let (mut world, mut found) = (walker.world.clone(), Vec::new());
    for (index, &stop) in stops.iter().enumerate() {
        let part = lift.with_pose(stop)?.held_still();
        world.put(lift.key, Some(part.clone()));
        let mut walker = Walker {
            probe: walker.probe,
            world: &world,
            plan: walker.plan,
        };
        let landings = find_landings(&mut walker, &part).ok_or_else(|| {
            Error::invalid(format!(
                "at stops[{index}] the body cannot walk between the lift's middle and other ground"
            ))
        })?;
        found.push((stop, landings));
    }
    let mut rides = Vec::new();
    for (here, (deck, starts)) in &found {
        let arm = walker.plan.in_world(*deck) - here.position;
        let deck = here.rotation.try_normalize().unwrap_or_default().inverse() * arm;
        for (there, (_, ends)) in found.iter().filter(|(there, _)| there != here) {
            let ride = Some(Ride {
                key: lift.key,
                stops: [*here, *there],
                deck,
            });
            for (&from, &to) in starts
                .iter()
                .flat_map(|from| ends.iter().map(move |to| (from, to)))
            {
                let length = apart(from, to) + WAIT * here.position.distance(there.position);
                rides.push(Crossing {
                    id,
                    ends: [from, to],
                    length,
                    ride,
                });
            }
        }
    }
    Ok(rides)
}

/// The middle of the deck, and a place to wait on each side that has one.
fn find_landings(walker: &mut Walker, lift: &Placed) -> Option<(Vec3, Vec<Vec3>)> {
    let (plan, mut alone) = (*walker.plan, Geometry::new(lift.flat));
    alone.put(lift.key, Some(lift.clone()));
    let (bounds, gap) = (plan.box_of(lift.bounds), walker.probe.core().body.skin);
    let mut point = Vec3 {
        y: bounds.min.y - gap,
        ..bounds.centre()
    };
    for _ in 0..DECKS {
        let [from, up] = [point, Vec3::Y].map(|vector| plan.in_world(vector));
        point.y += alone.ray_length(from, up, f32::INFINITY)?;
        if walker.put_down(point, Vec3::Y) && walker.probe.state().support.part == Some(lift.key) {
            let (deck, state) = (walker.position(), *walker.probe.state());
            // The lift's own axes, since its doors are square to it.
            let rotation = lift.pose.rotation.try_normalize().unwrap_or_default();
            let sides = [Vec3::X, Vec3::Y, Vec3::Z, -Vec3::X, -Vec3::Y, -Vec3::Z]
                .map(|axis| plan.of(rotation * axis));
            let sides = sides
                .into_iter()
                .filter(|side| side.y.abs() < 0.7 && (plan.view != View::Side || side.z == 0.0));
            let landing = |side: Vec3| {
                walker.probe.resume(walker.world, &state);
                step_off(
                    walker,
                    lift.key,
                    super::plan::level(side).normalize_or_zero(),
                )
            };
            let landings: Vec<_> = sides.filter_map(landing).collect();
            if !landings.is_empty() {
                return Some((deck, landings));
            }
        }
        point.y += gap;
    }
    None
}

fn step_off(walker: &mut Walker, key: u64, side: Vec3) -> Option<Vec3> {
    let (deck, mut off, mut last) = (walker.position(), 0, None);
    for _ in 0..FURTHEST {
        let next = walker.position() + side * walker.plan.spacing;
        if off > STAND_OFF || walker.walk(next) < Stride::Bent {
            break;
        }
        if walker.probe.state().support.part != Some(key) {
            (off, last) = (off + 1, Some(*walker.probe.state()));
        }
    }
    walker.probe.resume(walker.world, &last?);
    let landing = walker.position();
    let boards =
        walker.walk(deck) >= Stride::Bent && walker.probe.state().support.part == Some(key);
    boards.then_some(landing)
}
