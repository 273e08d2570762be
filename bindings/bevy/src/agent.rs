//! Getting somewhere: agents, and the maps that they find routes on.

use std::ops::{Deref, DerefMut};

use bevy_ecs::prelude::*;
use surefoot::route::{Bake, Map};
use surefoot::steer::{self, AgentState, Traveller};
use surefoot::{Config, Error, Wish, World};

use crate::character::Character;
use crate::complaints::Complaints;
use crate::dimension::Dimension;
use crate::level::Level;

/// Takes its entity's [`Character`] on errands, by routes or waypoints, and out of the way of others if it is
/// [solid](Config::solid()). It has all the methods of a [`steer::Agent`].
///
/// While it has an errand, a [`WallFollower`](crate::generic::WallFollower) waits, and a [`Motor`](crate::generic::Motor) is kept at rest,
/// facing as the agent does. For knock-backs on errands, give the agent [a motor of its own](steer::Agent::set_motor), which is
/// kept at rest between them. To jump or to climb a ladder, call [`set_wish`](Self::set_wish), or set the character's `wish`.
#[derive(Component, Clone, Debug)]
#[require(Character<V>)]
pub struct Agent<V: Dimension> {
    pub(crate) agent: steer::Agent<V>,
    map: Choice,
    pub(crate) wish: Option<Wish<V>>,
}

#[derive(Clone, Copy, Debug)]
enum Choice {
    Open,
    /// The plugin has chosen it, for a body with these settings.
    For(Config),
    ByTheGame,
}

impl<V: Dimension> Agent<V> {
    /// An agent that walks as this traveller does, once it has an errand.
    pub fn new(traveller: Traveller) -> Self {
        Self {
            agent: steer::Agent::new(traveller),
            map: Choice::Open,
            wish: None,
        }
    }

    /// Its [wish](steer::Agent::set_wish) for the next tick only, which wins over the character's own, a motor and a wall follower.
    pub fn set_wish(&mut self, wish: Wish<V>) {
        self.wish = Some(wish);
    }

    /// Goes back to a saved state, and forgets any wish for the next tick. Its settings stay as they are.
    pub fn restore(&mut self, state: &AgentState<V>) {
        self.agent.restore(state);
        self.wish = None;
    }

    /// Has it use one of the [`Maps`]. Otherwise it gets the one [for its body](Maps::for_body).
    pub fn set_map(&mut self, index: usize) {
        self.agent.set_map(index);
        self.map = Choice::ByTheGame;
    }

    pub(crate) fn has_errand(&self) -> bool {
        self.journey().is_some() || self.waypoint().is_some()
    }

    /// Baking is slow, so it waits until a route is wanted and the level has loaded.
    pub(crate) fn choose_map(
        &mut self,
        body: &surefoot::Character<V>,
        maps: &mut Maps<V>,
        level: &Level<V>,
    ) -> Result<(), Error> {
        let is_chosen = match self.map {
            Choice::Open => false,
            Choice::For(config) => config == body.config(),
            Choice::ByTheGame => true,
        };
        if is_chosen || self.journey().is_none() {
            return Ok(());
        }
        let mut index = Ok(usize::MAX);
        if !level.is_loading() {
            self.map = Choice::For(body.config());
            index = maps.for_body(level.world(), body);
        }
        self.agent.set_map(*index.as_ref().unwrap_or(&usize::MAX));
        index.map(drop)
    }
}

impl<V: Dimension> Deref for Agent<V> {
    type Target = steer::Agent<V>;

    fn deref(&self) -> &Self::Target {
        &self.agent
    }
}

impl<V: Dimension> DerefMut for Agent<V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.agent
    }
}

/// The maps that [`Agent`]s find routes on, as a slice. The plugin [updates](Map::update) them at every tick.
///
/// They are not saved with the level. Where that changes, keep a clone for a rollback: it shares the tiles.
#[derive(Resource, Clone, Debug, Default)]
pub struct Maps<V: Dimension> {
    maps: Vec<Map<V>>,
    /// The bodies and their ups that the plugin has baked for, and the index or the error that came of it.
    baked: Vec<((Config, V), Result<usize, Error>)>,
}

impl<V: Dimension> Maps<V> {
    /// Adds a map of your own baking, such as one with leaps, and gives its index for [`Agent::set_map`].
    pub fn add(&mut self, map: Map<V>) -> usize {
        self.maps.push(map);
        self.maps.len() - 1
    }

    /// The index of the map of the whole level on foot, for bodies like this one with its present up. The first call bakes it.
    ///
    /// # Errors
    /// As for [`Bake::bake`].
    pub fn for_body(
        &mut self,
        world: &World<V>,
        body: &surefoot::Character<V>,
    ) -> Result<usize, Error> {
        let config = body
            .config()
            .solid(false)
            .strength(0.0)
            .body_layers(1)
            .body_mask(u32::MAX);
        let kind = (config, body.up());
        if let Some((_, index)) = self.baked.iter().find(|(other, _)| *other == kind) {
            return index.clone();
        }
        let index = Bake::new(config)
            .up(body.up())
            .bake(world)
            .map(|map| self.add(map));
        self.baked.push((kind, index.clone()));
        index
    }
}

impl<V: Dimension> Deref for Maps<V> {
    type Target = [Map<V>];

    fn deref(&self) -> &Self::Target {
        &self.maps
    }
}

impl<V: Dimension> DerefMut for Maps<V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.maps
    }
}

pub(crate) fn update_maps<V: Dimension>(
    mut maps: ResMut<Maps<V>>,
    level: Res<Level<V>>,
    mut complaints: ResMut<Complaints>,
) {
    for map in maps.iter_mut() {
        if let Err(error) = map.update(level.world()) {
            complaints.once(Entity::PLACEHOLDER, "a map leaves out new ground", error);
        }
    }
}
