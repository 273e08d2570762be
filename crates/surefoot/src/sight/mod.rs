//! Who sees whom: from one look through the world to the senses of a whole stealth game.
//!
//! - [`Sight`] holds a viewer's [`Zone`]s, and answers one [`Look`] from an [`Eye`].
//! - [`Awareness`] turns looks and noises over time into a meter, a memory and events.
//! - [`Senses`] does both for many [`Viewer`]s and [`Target`]s, within a budget.

mod aim;
mod awareness;
mod envelope;
mod look;
mod outline;
mod roles;
mod senses;
mod settings;
mod survey;

pub use awareness::{Awareness, Awareness2, Change};
pub use look::{Eye, Eye2, Look};
pub use roles::{Target, Target2, Viewer, Viewer2};
pub use senses::{Event, Senses, Senses2, SensesState};
pub use settings::{Sight, Zone};
