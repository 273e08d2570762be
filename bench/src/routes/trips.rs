//! Seeded trips, and walking them with the real body.

use anyhow::Result;
use surefoot::rail::Ends::Open;
use surefoot::route::Map;
use surefoot::steer::{Journey, Status, Traveller, Trip};
use surefoot::{Character, Config, Vec3, Wish, World};

use crate::levels::Level;

const DT: f32 = 1.0 / 60.0;
/// Metres a second.
const SPEED: f32 = 4.0;
/// The ticks in which a body that is put down comes to rest.
const SETTLING: usize = 60;
/// A trip may take twice as long as its route should, and this many seconds.
const SPARE_SECONDS: f64 = 5.0;

/// A start and a goal.
pub type Ends = [Vec3; 2];

/// Up to `count` trips between places where the body stands.
pub fn in_level(level: &Level, world: &World, count: usize) -> Result<Vec<Ends>> {
    let mut places = Vec::new();
    for actor in level.with_crowd(2 * count, 1.0)?.characters {
        let mut body: Character = Character::new(Config::default(), actor.position)?;
        let mut stands = false;
        for _ in 0..SETTLING {
            stands = body.step(world, Wish::default(), DT).ground.is_grounded();
        }
        places.extend(stands.then(|| body.position()));
    }
    Ok(places.as_chunks().0.to_vec())
}

pub fn length(corners: &[Vec3]) -> f64 {
    corners
        .windows(2)
        .map(|leg| f64::from(leg[0].distance(leg[1])))
        .sum()
}

/// The metres walked as a game would with our map, if the body arrives.
pub fn by_route(world: &World, map: &mut Map, ends: Ends, corners: &[Vec3]) -> Result<Option<f64>> {
    let mut journey = Journey::to(ends[1]);
    walk(world, ends, corners, |body| {
        // This renews the budget for searches.
        map.update(world)?;
        let wish = Traveller::new(SPEED).by_route(&mut journey, map, body, DT);
        Ok((wish, journey.status()))
    })
}

/// The same from corner to corner, and on to the goal.
pub fn by_corners(world: &World, ends: Ends, corners: &[Vec3]) -> Result<Option<f64>> {
    let (mut trip, points) = (Trip::default(), [corners, &ends[1..]].concat());
    walk(world, ends, corners, |body| {
        let wish = Traveller::new(SPEED).along_waypoints(&mut trip, body, &points, Open, DT);
        Ok((wish, trip.status()))
    })
}

fn walk(
    world: &World,
    [from, to]: Ends,
    corners: &[Vec3],
    mut steer: impl FnMut(&Character) -> Result<(Wish, Status)>,
) -> Result<Option<f64>> {
    let (mut body, mut walked) = (Character::new(Config::default(), from)?, 0.0);
    let seconds = 2.0 * length(corners) / f64::from(SPEED) + SPARE_SECONDS;
    for _ in 0..(seconds / f64::from(DT)) as usize {
        let ((wish, status), before) = (steer(&body)?, body.position());
        if status == Status::Arrived {
            return Ok((before.distance(to) <= body.radius()).then_some(walked));
        }
        body.step(world, wish, DT);
        walked += f64::from(before.distance(body.position()));
    }
    Ok(None)
}
