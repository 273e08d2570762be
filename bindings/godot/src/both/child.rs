//! What the addon's nodes have in common.

use godot::classes::Engine;

use super::body::Body;
use super::*;
use crate::complaints::{Result, check_thread};

/// Holds each node of the addon while the game runs.
pub const GROUP: &str = "_surefoot";

/// The most that a speed, an acceleration or a length may be.
pub const LARGEST: f32 = surefoot::MAX_COORDINATE;

/// For a node that has entered the tree. Internal processing goes on whatever its script does with the usual kind.
pub fn start(node: &mut Node) {
    if !Engine::singleton().is_editor_hint() {
        node.add_to_group(GROUP);
        node.set_physics_process_internal(true);
    }
}

pub fn tick_length(node: &Node) -> f32 {
    node.get_physics_process_delta_time() as f32
}

pub fn body_of(node: &Node) -> Result<Gd<Body>> {
    check_thread()?;
    let body = node.get_parent().and_then(|parent| parent.try_cast().ok());
    body.ok_or_else(|| format!("its parent must be a {}", Body::class_id()).into())
}

/// The addon's nodes under the parent of this one, and that parent if it is one.
pub fn family(node: &Node) -> Vec<Gd<Node>> {
    let Some(parent) = node.get_parent().filter(|_| node.is_inside_tree()) else {
        return Vec::new();
    };
    let all = node.get_tree().get_nodes_in_group(GROUP);
    all.iter_shared()
        .filter(|member| *member == parent || parent.is_ancestor_of(member))
        .collect()
}

pub fn check_delta(delta: f32) -> Result {
    if delta > 0.0 && delta.is_finite() {
        return Ok(());
    }
    Err(format!("delta must be finite and more than 0, but is {delta}").into())
}

pub fn check_finite(name: &str, vector: Vector) -> Result<V> {
    if vector.is_finite() {
        return Ok(sf(vector));
    }
    Err(format!("{name} must be finite, but is {vector}").into())
}

/// Emits a signal once the nodes have had their turn. A handler that freed a node in the midst of its step would crash the game.
pub fn tell(node: &Gd<impl Inherits<Object>>, signal: &str, arguments: &[Variant]) {
    let arguments = [&[StringName::from(signal).to_variant()], arguments].concat();
    node.clone()
        .upcast::<Object>()
        .call_deferred("emit_signal", &arguments);
}
