//! Reading saved states, which are dictionaries that may have come over a network.

use godot::prelude::*;

use crate::complaints::Result;

/// One entry of a state.
pub fn entry<T: FromGodot>(state: &VarDictionary, key: &str) -> Result<T> {
    let value = state.get(key).and_then(|value| value.try_to().ok());
    value.ok_or_else(|| format!("the state's \"{key}\" is missing or of the wrong type").into())
}

/// One that holds the library's bytes.
pub fn decode<T>(
    state: &VarDictionary,
    key: &str,
    from_bytes: impl FnOnce(&[u8]) -> std::result::Result<T, surefoot::Error>,
) -> Result<T> {
    let bytes: PackedByteArray = entry(state, key)?;
    from_bytes(bytes.as_slice()).map_err(|error| format!("the state's \"{key}\": {error}").into())
}

pub fn bytes(bytes: Vec<u8>) -> Variant {
    PackedByteArray::from(bytes).to_variant()
}

pub fn state<const N: usize>(entries: [(&str, Variant); N]) -> VarDictionary {
    let mut state = VarDictionary::new();
    for (key, value) in entries {
        state.set(key, &value);
    }
    state
}
