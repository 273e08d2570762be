//! Every key of the format, with its field and the numbers that it allows.

use super::limits::{ACCELERATION, LENGTH, RATE, SMALLEST_BODY, SPEED};
use super::table::{Table, table, words};
use super::value::{Allowed, Node, Value};
use super::{
    Actor, AxesName, Block, Clip, Expectation, FollowWall, Go, Key, Marker, Motor, Move, Platform,
    Rail, Scenario, Side, Sight, Wall, Waypoint,
};
use crate::Error;
use crate::error::unknown;

/// For values that hold no number of their own.
pub(super) const ANY: Allowed = 0.0..=0.0;
const POINT: Allowed = -LENGTH..=LENGTH;
const DIRECTION: Allowed = f32::MIN as f64..=f32::MAX as f64;
const DISTANCE: Allowed = 0.0..=LENGTH;
const BODY: Allowed = SMALLEST_BODY..=LENGTH;
const VELOCITY: Allowed = -SPEED..=SPEED;
const PACE: Allowed = 0.0..=SPEED;
const UP_TO_AT_ONCE: Allowed = 0.0..=f64::INFINITY;
const ANGLE: Allowed = -1e9..=1e9;
const TIME: Allowed = 0.0..=1e8;
/// A key may lie before the start, so that a platform is already under way.
const KEY_TIME: Allowed = -1e8..=1e8;

table!(Scenario [] {
    "dimensions" => dimensions: 2.0..=3.0,
    "axes" => axes: ANY,
    "up" => up: DIRECTION,
    "rate" => rate: 0.1..=RATE,
    "seconds" => seconds: TIME,
    "gravity" => gravity: 0.0..=ACCELERATION,
    "level" => level.file: ANY,
    "level_scale" => level_scale: 1e-6..=1e6,
    "level_axes" => level_axes: ANY,
    "level_marks" => level_marks: ANY,
    "solid_layers" => solid_layers: ANY,
    "one_way_layers" => one_way_layers: ANY,
    "boxes" => level.boxes: ANY,
    "walls" => level.walls: ANY,
    "triangles" => level.triangles: POINT,
    "intended_drops" => intended_drops: ANY,
    "character" => characters: ANY,
    "platform" => platforms: ANY,
    "marker" => markers: ANY,
    "rail" => rails: ANY,
    "expect" => expectations: ANY,
});

table!(Actor ["name", "position"] {
    "name" => name: ANY,
    "position" => position: POINT,
    "radius" => radius: BODY,
    "height" => height: BODY,
    "max_slope" => max_slope: 0.0..=85.0,
    "step_height" => step_height: DISTANCE,
    "max_drop" => max_drop: DISTANCE,
    "solid" => solid: ANY,
    "strength" => strength: 0.0..=1e12,
    "body_layers" => body_layers: ANY,
    "body_mask" => body_mask: ANY,
    "flat_foot" => flat_foot: ANY,
    "keep_head" => keep_head: ANY,
    "corner_radius" => corner_radius: DISTANCE,
    "corner_nudge" => corner_nudge: DISTANCE,
    "speed_along_slope" => speed_along_slope: ANY,
    "facing" => facing: DIRECTION,
    "sight" => sight: ANY,
    "clips" => clips: ANY,
    "motor" => motor: ANY,
    "follow_wall" => follow_wall: ANY,
    "go" => go: ANY,
    "moves" => moves: ANY,
});

table!(Move [] {
    "at" => at: TIME,
    "velocity" => velocity: VELOCITY,
    "free" => free: ANY,
    "hold" => hold: ANY,
    "jump" => jump: PACE,
    "height" => height: BODY,
    "drop" => drop: ANY,
    "facing" => facing: DIRECTION,
    "up" => up: DIRECTION,
    "hold_jump" => hold_jump: ANY,
    "knock_back" => knock_back: VELOCITY,
    "stun" => stun: TIME,
});

table!(Motor [] {
    "acceleration" => acceleration: UP_TO_AT_ONCE,
    "braking" => braking: UP_TO_AT_ONCE,
    "air_control" => air_control: 0.0..=1.0,
    "jump_height" => jump_height: DISTANCE,
    "short_jump_height" => short_jump_height: DISTANCE,
    "grace_time" => grace_time: TIME,
    "buffer_time" => buffer_time: TIME,
    "turn_speed" => turn_speed: UP_TO_AT_ONCE,
});

table!(Sight [] {
    "range" => range: DISTANCE,
    "fov" => fov: 0.0..=360.0,
    "eye_height" => eye_height: DISTANCE,
    "points" => points: 0.0..=1.0,
});

table!(Clip ["name"] {
    "name" => name: ANY,
    "direction" => direction: -360.0..=360.0,
    "speed" => speed: PACE,
});

table!(FollowWall [] {
    "speed" => speed: PACE,
    "distance" => distance: DISTANCE,
    "side" => side: ANY,
});

table!(Go ["speed"] {
    "to" => to: POINT,
    "waypoints" => waypoints: POINT,
    "speed" => speed: PACE,
    "jump" => jump: PACE,
    "drop" => drop: DISTANCE,
    "priority" => priority: ANY,
});

table!(Block ["min", "max"] {
    "min" => min: POINT,
    "max" => max: POINT,
});

table!(Wall ["points"] {
    "points" => points: POINT,
    "height" => height: DISTANCE,
    "closed" => closed: ANY,
});

table!(Platform [] {
    "name" => name: ANY,
    "mesh" => mesh.file: ANY,
    "solid_layers" => solid_layers: ANY,
    "one_way_layers" => one_way_layers: ANY,
    "layers" => layers: ANY,
    "one_way" => one_way: ANY,
    "carrier" => carrier: ANY,
    "surface_velocity" => surface_velocity: VELOCITY,
    "keys" => keys: ANY,
    "boxes" => mesh.boxes: ANY,
    "walls" => mesh.walls: ANY,
    "triangles" => mesh.triangles: POINT,
});

table!(Key [] {
    "at" => at: KEY_TIME,
    "position" => position: POINT,
    "yaw" => yaw: ANGLE,
    "pitch" => pitch: ANGLE,
    "roll" => roll: ANGLE,
    "teleport" => teleport: ANY,
});

table!(Waypoint ["position"] {
    "at" => at: KEY_TIME,
    "position" => position: POINT,
});

table!(Marker ["name"] {
    "name" => name: ANY,
    "keys" => keys: ANY,
    "rail" => rail: ANY,
    "target" => target: ANY,
    "speed" => speed: PACE,
});

table!(Rail ["name", "points"] {
    "name" => name: ANY,
    "points" => points: POINT,
    "closed" => closed: ANY,
    "smooth" => smooth: ANY,
});

table!(Expectation ["character"] {
    "character" => character: ANY,
    "from" => from: TIME,
    "until" => until: TIME,
    "ends_near" => ends_near: POINT,
    "within" => within: DISTANCE,
    "stays_in" => stays_in: ANY,
    "stays_grounded" => stays_grounded: ANY,
    "never_seen" => never_seen: ANY,
    "never_crushed" => never_crushed: ANY,
    "never_enclosed" => never_enclosed: ANY,
});

words!(AxesName {
    "y-up" | "godot" | "bevy" => YUp,
    "unity" => Unity,
    "unreal" => Unreal,
    "gltf" => Gltf,
    "blender" => Blender,
    "screen" => Screen,
});

words!(Side {
    "left" => Left,
    "right" => Right,
    "nearer" => Nearer,
});

/// In TOML a key belongs to the last header above it, which surprises whoever adds one at the end.
pub(super) fn unknown_key(key: &str, known: &[&str]) -> Error {
    match Scenario::KEYS.contains(&key) {
        true => Error::new(format!(
            "unknown key `{key}` in this table; the scenario's own `{key}` goes above the first [[table]]"
        )),
        false => unknown("key", key, known.iter().copied()),
    }
}
