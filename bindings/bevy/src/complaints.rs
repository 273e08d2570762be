//! Logging bad input once, and not at every tick.

use std::collections::BTreeSet;
use std::fmt::Display;

use bevy_ecs::prelude::*;

#[derive(Resource, Default)]
pub(crate) struct Complaints(BTreeSet<(Entity, &'static str)>);

impl Complaints {
    /// Logs the cause, unless the entity has had this problem before.
    pub fn once(&mut self, entity: Entity, problem: &'static str, cause: impl Display) {
        if self.0.insert((entity, problem)) {
            log::warn!("entity {entity}: {problem}: {cause}");
        }
    }
}
