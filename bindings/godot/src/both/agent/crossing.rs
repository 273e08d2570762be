//! An agent's way along a link.

use surefoot::{Character, Wish};

use super::maps::Maps;
use super::ways::Course;
use super::*;

#[derive(Clone, Copy)]
pub struct Crossing {
    pub exit: Vector,
    /// At 0 the game's script takes the body along.
    pub speed: f32,
}

impl Agent {
    /// Before a step, takes the body along the link that it is on. A new goal does not leave it halfway, perhaps in a wall.
    pub(super) fn cross(
        &mut self,
        character: &mut Character<V>,
        mind: &mut steer::Agent<V>,
        dt: f32,
    ) {
        let Some(Crossing { exit, speed }) = self.crossing else {
            return;
        };
        let is_over = if speed > 0.0 {
            let next = gd(character.position()).move_toward(exit, speed * dt);
            character.teleport(sf(next)).is_err() || next == exit
        } else {
            mind.journey().and_then(Journey::link).is_none()
        };
        if is_over {
            self.crossing = None;
            mind.journey_mut().map(Journey::finish_link);
        } else {
            mind.set_wish(Wish::placed());
        }
    }

    /// After a step that has ended at `place`, sets out on the link that it has reached.
    pub(super) fn enter_link(&mut self, maps: &Maps, ticket: &Ticket, place: Vector) {
        let link = self.mind.journey().and_then(Journey::link);
        let Some(link) = link.filter(|_| self.crossing.is_none()) else {
            return;
        };
        match maps.way(ticket, link).map(|way| (way, &way.course)) {
            Some((way, &Course::Link { ends: [a, b], .. })) => {
                let is_at_start = place.distance_to(a) <= place.distance_to(b);
                let (exit, speed) = (if is_at_start { b } else { a }, way.speed);
                self.crossing = Some(Crossing { exit, speed });
                child::tell(&self.to_gd(), "link_reached", vslice![way.node, exit]);
            }
            _ => self.finish_link(),
        }
    }
}
