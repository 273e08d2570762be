//! Turns what the player wants into the hero's next move.

use surefoot::Vec3;
use surefoot_scene::Scenario;
use surefoot_scene::scenario::{Motor, Move};

use crate::controls::Intent;
use crate::gait::{RUN, WALK};
use crate::view::HERO;

/// A crouch, as a share of the height.
const CROUCH: f32 = 0.6;

#[derive(Clone, Copy, Default)]
pub(super) struct Pilot {
    /// Until the player takes over, the hero makes the scenario's moves.
    pub is_steering: bool,
    last: Intent,
}

impl Pilot {
    /// `speed` is that of a run, in the scenario's unit.
    pub fn steer(
        &mut self,
        scenario: &Scenario,
        intent: &Intent,
        speed: f32,
        metre: f32,
    ) -> Option<Move> {
        self.is_steering |= intent.moves();
        let (hero, last) = (
            &scenario.characters[HERO],
            std::mem::replace(&mut self.last, *intent),
        );
        let pace = if intent.slowly || intent.crouch {
            WALK / RUN
        } else {
            1.0
        };
        let mut next = Move::new(0.0, intent.walk * (speed * pace));
        next.drop = intent.drop;
        if intent.crouch != last.crouch {
            let crouch =
                (CROUCH * hero.height).max(2.0 * hero.corner_radius.unwrap_or(hero.radius));
            next.height = Some(if intent.crouch {
                crouch.max(hero.radius)
            } else {
                hero.height
            });
        }
        if hero.motor.is_some() {
            next.hold_jump = intent.jump;
        } else {
            // A character from the user's scenario: it starts, turns and jumps at once.
            next.facing = intent
                .walk
                .try_normalize()
                .filter(|_| intent.walk != last.walk);
            if intent.jump && !last.jump {
                next.jump = jump_speed(scenario, metre);
            }
        }
        if hero.follow_wall.is_some() {
            next.velocity = Vec3::ZERO;
        }
        self.is_steering.then_some(next)
    }
}

/// The upward speed of the hero's full jump.
pub(super) fn jump_speed(scenario: &Scenario, metre: f32) -> f32 {
    let motor = scenario.characters[HERO].motor;
    let height = motor.map_or(Motor::default().jump_height * metre, |motor| {
        motor.jump_height
    });
    (2.0 * scenario.gravity * height).sqrt()
}
