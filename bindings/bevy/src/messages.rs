//! What the plugin tells the game. Within a tick, each kind comes in the order of the ids.

use bevy_ecs::prelude::*;
use surefoot::sight::Change;

/// A character has come down on something.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Landed {
    /// Who landed.
    pub character: Entity,
    /// The part under it; `None` on another character, or on a part that has no entity.
    pub on: Option<Entity>,
    /// How fast it came down, in lengths per second: 0 or more.
    pub speed: f32,
}

/// A moving part squeezes a character with no way out. It is sent at every tick that this lasts.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Crushed {
    /// Who is squeezed.
    pub character: Entity,
    /// The part; `None` if it has no entity.
    pub by: Option<Entity>,
}

/// A character has entered or left a [trigger](crate::generic::Part::trigger).
/// One way to leave is for either to be despawned.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Triggered {
    /// Who entered or left.
    pub character: Entity,
    /// The trigger.
    pub trigger: Entity,
    /// True for entering, false for leaving.
    pub entered: bool,
}

/// A viewer has noticed, lost or forgotten a target.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sighting {
    /// Who looks.
    pub viewer: Entity,
    /// Whom it looks for, which may have been despawned.
    pub target: Entity,
    /// What happened.
    pub change: Change,
}
