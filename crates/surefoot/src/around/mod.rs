//! Questions about characters and what is around them: triggers, ledges and closing doors.

mod door;
mod ledge;
mod moving_triggers;
mod triggers;

pub use ledge::{Ledge, Ledge2};
pub use triggers::{TriggerEvent, Triggers, Triggers2, TriggersState};
