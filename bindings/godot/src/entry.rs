//! The function by which the engine loads the addon.

#![expect(unsafe_code, reason = "it is a foreign interface")]

use godot::prelude::*;

struct Surefoot;

// SAFETY: the engine is the only caller, and the `godot` crate's safeguards are on.
#[gdextension(entry_symbol = surefoot_init)]
unsafe impl ExtensionLibrary for Surefoot {}
