//! 2D: the names that `both` goes by, and what only this dimension has.

/// Of a class or an `impl` that is written once for both dimensions, makes the 2D one.
macro_rules! twin {
    (#[derive $derive:tt] #[twin($name:ident($base:ident), $_name:ident($_base:ident) $(, $key:ident)*)] $($item:tt)*) => {
        #[derive $derive]
        #[class(rename = $name, base = $base $(, $key)*)]
        $($item)*
    };
    (impl Twin<$flat:ident, $_solid:ident> $($item:tt)*) => {
        #[godot_api]
        impl godot::classes::$flat $($item)*
    };
    (flat { $($item:tt)* } solid $_solid:tt) => { $($item)* };
}

#[path = "../both/mod.rs"]
mod both;
mod paint;
mod shapes;
mod tile_map;
mod transform;

use godot::classes::notify::CanvasItemNotification as Notification;
use godot::classes::physics_server_2d::BodyMode;
use godot::classes::{
    AnimatableBody2D as AnimatableBody, CollisionObject2D as CollisionObject,
    CollisionPolygon2D as CollisionPolygon, CollisionShape2D as CollisionShape, Node2D as Spatial,
    PhysicsBody2D as PhysicsBody, PhysicsServer2D as PhysicsServer, RigidBody2D as RigidBody,
    Shape2D as Shape, StaticBody2D as StaticBody,
};
use godot::prelude::*;
use godot::prelude::{Transform2D as Transform, Vector2 as Vector, Vector2i as Cell};
use godot::register::info::PropertyHint;
use surefoot::Vec2 as V;

use self::both::mirror::{Grid, Source};
use self::paint::Canvas;
use self::shapes::{baked, crouched, mesh_of, outline_of};
use self::transform::{angular_velocity, decompose, faced, forward, turn};

type Points = PackedVector2Array;
/// An angular velocity.
type Spin = f32;

const UP: Vector = Vector::UP;
/// The unit of the defaults, in pixels. It gives the speed and about the gravity of Godot's own template.
const METRE: f32 = 50.0;
/// Less than half of a small tile, so that no wall of a pixel-art game counts as a step.
const STEP_HEIGHT: f32 = 4.0;
/// Godot's defaults for a character body.
const SNAP_LENGTH: f32 = 1.0;
const MAX_SLIDES: i32 = 4;
const SAFE_MARGIN: f32 = 0.08;
/// The classes of a query for what is in a shape, and of a ball.
const BALL_QUERY: [&str; 2] = ["PhysicsShapeQueryParameters2D", "CircleShape2D"];
const AREA: &str = "Area2D";
/// The shapes that a body can have.
const BODY_SHAPES: &str = "CapsuleShape2D, CircleShape2D or RectangleShape2D";
const LAYERS_HINT: PropertyHint = PropertyHint::LAYERS_2D_PHYSICS;
/// What tells left from right.
const AXES: surefoot::Axes2 = surefoot::Axes2::SCREEN;

fn sf(vector: Vector) -> V {
    vector.to_array().into()
}

fn gd(vector: V) -> Vector {
    Vector::from_array(vector.to_array())
}

fn space_of(node: &Spatial) -> Option<Rid> {
    Some(node.get_world_2d()?.get_space())
}

/// Whether a node has colliders although it is no physics body.
fn is_scenery(node: &Gd<Node>) -> bool {
    node.is_class("TileMapLayer")
}

fn scenery(node: Gd<Spatial>) -> Box<dyn Source> {
    Box::new(Grid::new(tile_map::TileMap::new(node.cast())))
}

fn is_one_way(body: &CollisionObject, owner: u32) -> bool {
    body.is_shape_owner_one_way_collision_enabled(owner)
}

fn with_axes(follower: surefoot::steer::WallFollower) -> surefoot::steer::WallFollower {
    follower.axes2(AXES)
}
