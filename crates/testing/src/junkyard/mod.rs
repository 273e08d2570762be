//! Seeded yards of junk, still or with machines.

mod junk;
mod machines;

pub use junk::junkyard;
pub use machines::junkyard_with_machines;
