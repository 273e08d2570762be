//! A slide collision, for scripts.

use super::outcome::Touch;
use super::*;

twin!(
    #[derive(GodotClass)]
    #[twin(
        SurefootCollision2D(RefCounted),
        SurefootCollision3D(RefCounted),
        no_init
    )]
    /// Something that a body ran into or landed on in its last move. It has the methods of a kinematic collision.
    pub struct Collision {
        pub touch: Touch,
        pub local_shape: Option<InstanceId>,
        pub travel: Vector,
        pub remainder: Vector,
    }
);

pub fn object(id: InstanceId) -> Option<Gd<Object>> {
    Gd::try_from_instance_id(id).ok()
}

impl Collision {
    fn body(&self) -> Option<Gd<PhysicsBody>> {
        Gd::try_from_instance_id(self.touch.obstacle?.node).ok()
    }
}

#[godot_api]
impl Collision {
    /// The point touched, in global coordinates.
    #[func]
    fn get_position(&self, #[opt(default = 0)] _collision_index: i32) -> Vector {
        self.touch.point
    }

    /// The surface's normal, toward the body.
    #[func]
    fn get_normal(&self, #[opt(default = 0)] _collision_index: i32) -> Vector {
        self.touch.normal
    }

    /// Always 1: each surface has a collision of its own, so `collision_index` changes nothing.
    #[func]
    fn get_collision_count(&self) -> i32 {
        1
    }

    /// Always 0: the body does not sink into what it meets.
    #[func]
    fn get_depth(&self) -> f32 {
        0.0
    }

    /// How hard it was hit: the speed at which the body wanted to go into the surface.
    #[func]
    fn get_speed(&self) -> f32 {
        self.touch.speed
    }

    /// How far the body went in the whole move.
    #[func]
    fn get_travel(&self) -> Vector {
        self.travel
    }

    /// The part of the move that this surface stopped.
    #[func]
    fn get_remainder(&self) -> Vector {
        self.remainder
    }

    /// The node that was hit, or `null` if it has been freed.
    #[func]
    fn get_collider(&self, #[opt(default = 0)] _collision_index: i32) -> Option<Gd<Object>> {
        object(self.touch.obstacle?.node)
    }

    /// That node's instance id.
    #[func]
    fn get_collider_id(&self, #[opt(default = 0)] _collision_index: i32) -> i64 {
        self.touch
            .obstacle
            .map_or(0, |obstacle| obstacle.node.to_i64())
    }

    /// That node's RID, if it is a physics body. For a map of tiles or cells, use `get_cell()`.
    #[func]
    fn get_collider_rid(&self, #[opt(default = 0)] _collision_index: i32) -> Rid {
        self.body().map_or(Rid::Invalid, |body| body.get_rid())
    }

    /// The index in that body of the shape that was hit.
    #[func]
    fn get_collider_shape_index(&self, #[opt(default = 0)] _collision_index: i32) -> i32 {
        match self.touch.obstacle.map(|obstacle| obstacle.slot) {
            Some(Slot::Shape(index)) => index,
            _ => 0,
        }
    }

    /// The node of the shape that was hit, if the collider is a physics body.
    #[func]
    fn get_collider_shape(&self, #[opt(default = 0)] _collision_index: i32) -> Option<Gd<Object>> {
        let (body, index) = (self.body()?, self.get_collider_shape_index(0));
        let is_there = index < PhysicsServer::singleton().body_get_shape_count(body.get_rid());
        is_there.then(|| body.shape_owner_get_owner(body.shape_find_owner(index)))?
    }

    /// The coordinates of the cell that was hit, if the collider is a `TileMapLayer` or a `GridMap`.
    #[func]
    fn get_cell(&self) -> Cell {
        match self.touch.obstacle.map(|obstacle| obstacle.slot) {
            Some(Slot::Cell(cell)) => cell,
            _ => Cell::ZERO,
        }
    }

    /// The collider's velocity at the point touched.
    #[func]
    fn get_collider_velocity(&self, #[opt(default = 0)] _collision_index: i32) -> Vector {
        self.touch
            .obstacle
            .map_or(Vector::ZERO, |obstacle| obstacle.velocity)
    }

    /// The node of the body's own shape.
    #[func]
    fn get_local_shape(&self, #[opt(default = 0)] _collision_index: i32) -> Option<Gd<Object>> {
        object(self.local_shape?)
    }
}

twin!(
    flat {
        #[godot_api(secondary)]
        impl Collision {
            /// The angle between the normal and `up_direction`, in radians.
            #[func]
            fn get_angle(&self, #[opt(default = UP)] up_direction: Vector) -> f32 {
                self.touch.normal.angle_to(up_direction).abs()
            }
        }
    }
    solid {
        #[godot_api(secondary)]
        impl Collision {
            /// The angle between the normal and `up_direction`, in radians.
            #[func]
            fn get_angle(
                &self,
                #[opt(default = 0)] _collision_index: i32,
                #[opt(default = UP)] up_direction: Vector,
            ) -> f32 {
                self.touch.normal.angle_to(up_direction)
            }
        }
    }
);
