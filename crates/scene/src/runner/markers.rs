//! Points without a body, moved by keys or along rails.

use surefoot::rail::{Ends, Follower, Progress, Rail};
use surefoot::{Character, Error as LibraryError};

use super::Space;
use crate::error::each;
use crate::scenario::{self, Marker};
use crate::{Error, Scenario};

/// What is fixed about the markers.
pub(super) struct Guides<V: Space> {
    pub rails: Vec<Rail<V>>,
    /// For each marker, how it follows, if it is on a rail.
    rides: Vec<Option<Ride>>,
    /// Each marker comes after the one that it follows.
    order: Vec<usize>,
}

#[derive(Clone, Copy)]
struct Ride {
    rail: usize,
    /// Counted through the characters, then the markers.
    target: usize,
    follower: Follower,
}

/// Where the markers are.
#[derive(Clone, Debug)]
pub(super) struct Markers<V> {
    pub positions: Vec<V>,
    pub along: Vec<Progress>,
}

impl<V: Space> Markers<V> {
    pub fn new(count: usize) -> Self {
        Self {
            positions: vec![V::default(); count],
            along: vec![Progress::at(0.0); count],
        }
    }
}

impl<V: Space> Guides<V> {
    pub fn new(scenario: &Scenario) -> Result<Self, Error> {
        let (bodies, rails) = (scenario.names(), scenario.rail_names());
        let ride = |marker: &Marker| {
            let Some((rail, target)) = marker.rail.as_ref().zip(marker.target.as_ref()) else {
                return Ok(None);
            };
            let at_once = Follower::default();
            Ok(Some(Ride {
                rail: rails.find("rail", rail)?,
                target: bodies.find("character or marker", target)?,
                follower: marker.speed.map_or(at_once, |speed| at_once.speed(speed)),
            }))
        };
        Ok(Self {
            rails: each("rail", &scenario.rails, |rail| Ok(lay(rail)?))?,
            rides: each("marker", &scenario.markers, ride)?,
            order: scenario.marker_order()?,
        })
    }

    /// Brings the markers to `tick`, at which the characters are already.
    pub fn advance(
        &self,
        scenario: &Scenario,
        tick: u32,
        characters: &[Character<V>],
        markers: &mut Markers<V>,
    ) {
        for &index in &self.order {
            let Some(Ride {
                rail,
                target,
                follower,
            }) = self.rides[index]
            else {
                let position = scenario.markers[index].position_at(scenario.time_of(tick));
                markers.positions[index] = V::from_vec3(position);
                continue;
            };
            let target = match characters.get(target) {
                Some(character) => character.position(),
                None => markers.positions[target - characters.len()],
            };
            let follower = if tick == 0 {
                Follower::default()
            } else {
                follower
            };
            let point = follower.step(
                &self.rails[rail],
                &mut markers.along[index],
                target,
                scenario.dt(),
            );
            markers.positions[index] = point.position;
        }
    }
}

fn lay<V: Space>(rail: &scenario::Rail) -> Result<Rail<V>, LibraryError> {
    let points = rail.points.iter().map(|&point| V::from_vec3(point));
    let ends = if rail.closed {
        Ends::Closed
    } else {
        Ends::Open
    };
    match rail.smooth {
        true => Rail::smooth(points, ends),
        false => Rail::polyline(points, ends),
    }
}
