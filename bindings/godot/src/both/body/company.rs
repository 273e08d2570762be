//! Stepping among other bodies.

use surefoot::{Character, Crowd, Report, Wish, World};

use super::*;

const ALL: u32 = u32::MAX;

/// Room for the step of a body that has neighbours.
#[derive(Default)]
pub struct Company {
    crowd: Crowd<V>,
    characters: Vec<Character<V>>,
    wishes: Vec<Wish<V>>,
}

impl Walker {
    /// Takes a step, in which the wish is for no more than `speed`. [`Body::finish`] must follow.
    pub fn step(&mut self, mirror: &Mirror, wish: Wish<V>, speed: f32, dt: f32) {
        let level = mirror.level.borrow();
        let start = gd(self.character.position());
        let speed =
            speed + self.character.vertical_speed().abs() + self.outcome.report.carried.length();
        // It may use only half of the gap to each neighbour.
        let travel = 2.0 * speed * dt;
        // Its neighbours are chosen by Godot's rule, which is not mutual as a crowd's is.
        let own_world = self.choose_obstacles(&level, travel, ALL, ALL);
        let world = own_world.as_deref().unwrap_or(level.world());
        let carried = self.follow_carrier(mirror, world);
        let neighbours = self.neighbours(mirror, travel);
        let mut report = if neighbours.is_empty() {
            self.character.step(world, wish, dt)
        } else {
            self.step_among(
                &neighbours,
                &mut mirror.company.borrow_mut(),
                world,
                wish,
                dt,
            )
        };
        if let Some(carried) = carried {
            report.carried = sf(carried);
        }
        let other = |index: usize| {
            Some(
                neighbours
                    .get(index.checked_sub(1)?)?
                    .borrow()
                    .as_obstacle(),
            )
        };
        self.conclude(mirror, &level, report, start, other, dt);
        self.find_carrier(&neighbours);
    }

    /// Sets what it meets: of the level, and of a crowd by its own layers and mask there. Gives a world of its own, if it needs one.
    fn choose_obstacles(
        &mut self,
        level: &Level,
        travel: f32,
        layers: u32,
        mask: u32,
    ) -> Option<Box<World<V>>> {
        let near = (!self.exceptions.is_empty()).then(|| self.seat(travel).reach());
        let (own_world, filter) = level.without(&self.exceptions, self.mask, near);
        let config = self.character.config();
        if (config.filter, config.body_layers, config.body_mask) != (filter, layers, mask) {
            self.character
                .set_config(config.filter(filter).body_layers(layers).body_mask(mask))
                .ok();
        }
        own_world
    }

    fn neighbours(&self, mirror: &Mirror, travel: f32) -> Vec<Rc<RefCell<Self>>> {
        let roster = mirror.roster.borrow();
        if !roster.has_any_in(self.mask) {
            return Vec::new();
        }
        let Seat { centre, radius, .. } = self.seat(travel);
        let mut near = roster.near(
            centre,
            radius,
            self.mask,
            self.home.as_ref().map(|home| home.1),
        );
        near.retain(|other| {
            let other = other.borrow();
            !self
                .exceptions
                .contains(&other.node.instance_id_unchecked())
                && !other
                    .exceptions
                    .contains(&self.node.instance_id_unchecked())
                && !other.rides(self)
        });
        near
    }

    /// Godot's bodies move one at a time, so the others stand where they are.
    fn step_among(
        &mut self,
        neighbours: &[Rc<RefCell<Self>>],
        company: &mut Company,
        world: &World<V>,
        wish: Wish<V>,
        dt: f32,
    ) -> Report<V> {
        let Company {
            crowd,
            characters,
            wishes,
        } = company;
        let count = neighbours.len() + 1;
        characters.resize_with(characters.len().max(count), any_character);
        for (copy, other) in characters[1..].iter_mut().zip(neighbours) {
            other.borrow().copy_to(copy, ALL);
        }
        wishes.resize(count, Wish::placed());
        wishes[0] = wish;
        std::mem::swap(&mut characters[0], &mut self.character);
        let report = crowd.step(world, &mut characters[..count], wishes, dt)[0];
        std::mem::swap(&mut characters[0], &mut self.character);
        report
    }

    /// Makes a character stand in for this one, as a wall to others.
    pub fn copy_to(&self, copy: &mut Character<V>, layers: u32) {
        copy.set_config(self.character.config().body_layers(layers).body_mask(ALL))
            .ok();
        copy.restore(self.character.state());
    }

    /// Swaps its character for one of a crowd's. They are swapped back after the step.
    pub fn join_crowd(&mut self, level: &Level, place: &mut Character<V>) {
        self.choose_obstacles(level, self.outcome.moved.length(), self.layers, self.mask);
        self.carrier = None;
        std::mem::swap(&mut self.character, place);
    }
}
