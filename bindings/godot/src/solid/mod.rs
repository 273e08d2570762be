//! 3D: the names that `both` goes by, and what only this dimension has.

/// Of a class or an `impl` that is written once for both dimensions, makes the 3D one.
macro_rules! twin {
    (#[derive $derive:tt] #[twin($_name:ident($_base:ident), $name:ident($base:ident) $(, $key:ident)*)] $($item:tt)*) => {
        #[derive $derive]
        #[class(rename = $name, base = $base $(, $key)*)]
        $($item)*
    };
    (impl Twin<$_flat:ident, $solid:ident> $($item:tt)*) => {
        #[godot_api]
        impl godot::classes::$solid $($item)*
    };
    (flat $_flat:tt solid { $($item:tt)* }) => { $($item)* };
}

#[path = "../both/mod.rs"]
mod both;
mod csg;
mod grid_map;
mod paint;
mod shapes;
mod transform;

use godot::classes::notify::Node3DNotification as Notification;
use godot::classes::physics_server_3d::BodyMode;
use godot::classes::{
    AnimatableBody3D as AnimatableBody, CapsuleShape3D as CapsuleShape,
    CollisionObject3D as CollisionObject, CollisionPolygon3D as CollisionPolygon,
    CollisionShape3D as CollisionShape, Node3D as Spatial, PhysicsBody3D as PhysicsBody,
    PhysicsServer3D as PhysicsServer, RigidBody3D as RigidBody, Shape3D as Shape,
    StaticBody3D as StaticBody,
};
use godot::prelude::*;
use godot::prelude::{Transform3D as Transform, Vector3 as Vector, Vector3i as Cell};
use godot::register::info::PropertyHint;
use surefoot::Vec3 as V;

use self::both::mirror::{Grid, Source};
use self::paint::Canvas;
use self::shapes::{baked, crouched, mesh_of, outline_of};
use self::transform::{angular_velocity, decompose, faced, forward, turn};

type Points = PackedVector3Array;
/// An angular velocity.
type Spin = Vector;

const UP: Vector = Vector::UP;
/// The unit of the defaults.
const METRE: f32 = 1.0;
const STEP_HEIGHT: f32 = 0.35;
/// Godot's defaults for a character body.
const SNAP_LENGTH: f32 = 0.1;
const MAX_SLIDES: i32 = 6;
const SAFE_MARGIN: f32 = 0.001;
/// The classes of a query for what is in a shape, and of a ball.
const BALL_QUERY: [&str; 2] = ["PhysicsShapeQueryParameters3D", "SphereShape3D"];
const AREA: &str = "Area3D";
/// The shapes that a body can have.
const BODY_SHAPES: &str = "CapsuleShape3D or SphereShape3D";
const LAYERS_HINT: PropertyHint = PropertyHint::LAYERS_3D_PHYSICS;
/// What tells left from right.
const AXES: surefoot::Axes = surefoot::Axes::Y_UP;

fn sf(vector: Vector) -> V {
    vector.to_array().into()
}

fn gd(vector: V) -> Vector {
    Vector::from_array(vector.to_array())
}

fn space_of(node: &Spatial) -> Option<Rid> {
    Some(node.get_world_3d()?.get_space())
}

/// Whether a node has colliders although it is no physics body. These classes are in optional modules of the engine.
fn is_scenery(node: &Gd<Node>) -> bool {
    let is_csg = |node: &Gd<Node>| node.is_class("CSGShape3D");
    node.is_class("GridMap")
        || is_csg(node) && !node.get_parent().is_some_and(|parent| is_csg(&parent))
}

fn scenery(node: Gd<Spatial>) -> Box<dyn Source> {
    if node.is_class("GridMap") {
        Box::new(Grid::new(grid_map::GridMap::new(node)))
    } else {
        Box::new(csg::Csg::new(node))
    }
}

fn is_one_way(_: &CollisionObject, _owner: u32) -> bool {
    false
}

fn with_axes(follower: surefoot::steer::WallFollower) -> surefoot::steer::WallFollower {
    follower.axes(AXES)
}
