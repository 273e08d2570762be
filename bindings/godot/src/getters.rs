//! The engine's getters that are called for every body at every step, by their bare pointers.
//!
//! The `godot` crate checks the thread and the object at each call, which costs ten times what these getters do,
//! and in all as much as the rest of a step. Here that is checked once for a run of calls.

#![expect(unsafe_code, reason = "it is a foreign interface")]

use std::marker::PhantomData;
use std::ptr;
use std::sync::LazyLock;

use godot::classes::{Engine, Node2D, Node3D, PhysicsBody2D, PhysicsBody3D, Shape2D, Shape3D};
use godot::prelude::*;
use godot::sys;

struct Method {
    bind: sys::GDExtensionMethodBindPtr,
    call: unsafe extern "C" fn(
        sys::GDExtensionMethodBindPtr,
        sys::GDExtensionObjectPtr,
        *const sys::GDExtensionConstTypePtr,
        sys::GDExtensionTypePtr,
    ),
}

// SAFETY: the engine never changes or frees a method's bind while an extension is loaded.
unsafe impl Send for Method {}
// SAFETY: as above.
unsafe impl Sync for Method {}

impl Method {
    /// The hash is that of the signature, from `extension_api.json`. The engine finds no method that has another.
    fn new(class: &str, name: &str, hash: i64) -> Self {
        let (class, name) = (StringName::from(class), StringName::from(name));
        let find = sys::interface_fn!(classdb_get_method_bind);
        // SAFETY: both names outlive the call.
        let bind = unsafe { find(class.string_sys(), name.string_sys(), hash) };
        assert!(
            !bind.is_null(),
            "this version of Godot has no {class}.{name}"
        );
        Self {
            bind,
            call: sys::interface_fn!(object_method_bind_ptrcall),
        }
    }

    /// # Safety
    /// The object must be alive and of the method's class. The method must take `N` integers, and give what has `T`'s layout.
    unsafe fn get<T, const N: usize>(
        &self,
        object: sys::GDExtensionObjectPtr,
        arguments: [i64; N],
        mut result: T,
    ) -> T {
        let pointers = arguments
            .each_ref()
            .map(|argument| ptr::from_ref(argument).cast());
        // SAFETY: by this function's terms.
        unsafe {
            (self.call)(
                self.bind,
                object,
                pointers.as_ptr(),
                ptr::from_mut(&mut result).cast(),
            )
        };
        result
    }
}

macro_rules! call {
    ($object:expr, $class:expr, $name:literal, $hash:literal, $arguments:expr, $blank:expr) => {{
        static METHOD: LazyLock<Method> = LazyLock::new(|| Method::new($class, $name, $hash));
        // SAFETY: `Live` vouches for the object and its class, and each use has the types of the signature that its hash names.
        unsafe { METHOD.get($object, $arguments, $blank) }
    }};
}

/// A node that is alive, on the main thread. Keep it only for a run of getters, none of which can free anything.
pub struct Live<'a, T: GodotClass>(sys::GDExtensionObjectPtr, PhantomData<&'a Gd<T>>);

impl<'a, T: GodotClass> Live<'a, T> {
    pub fn new(node: &'a Gd<T>) -> Option<Self> {
        type Find = unsafe extern "C" fn(sys::GDObjectInstanceID) -> sys::GDExtensionObjectPtr;
        thread_local! {
            static FIND: Option<Find> = sys::is_main_thread().then(|| sys::interface_fn!(object_get_instance_from_id));
        }
        let id = node.instance_id_unchecked().to_i64() as u64;
        // SAFETY: any number may be looked up. The engine never gives an id to a second object.
        let object = unsafe { FIND.with(|find| *find)?(id) };
        (!object.is_null()).then_some(Self(object, PhantomData))
    }
}

macro_rules! getters {
    ($spatial:ty, $body:ty, $shape:ty, $transform:ty, $collision_object:literal, $placed:literal, $global_hash:literal, $local_hash:literal, $shape_hash:literal) => {
        impl Live<'_, $spatial> {
            pub fn global_transform(&self) -> $transform {
                call!(
                    self.0,
                    $placed,
                    "get_global_transform",
                    $global_hash,
                    [],
                    <$transform>::IDENTITY
                )
            }
        }

        impl Live<'_, $body> {
            pub fn global_transform(&self) -> $transform {
                Live::<$spatial>(self.0, PhantomData).global_transform()
            }

            /// The length of the tick or the frame that is running.
            pub fn delta(&self, engine: &Gd<Engine>) -> f32 {
                // The engine's singleton outlives every node.
                let seconds = if call!(
                    engine.obj_sys(),
                    "Engine",
                    "is_in_physics_frame",
                    36873697,
                    [],
                    0_u8
                ) != 0
                {
                    call!(
                        self.0,
                        "Node",
                        "get_physics_process_delta_time",
                        1740695150,
                        [],
                        0_f64
                    )
                } else {
                    call!(
                        self.0,
                        "Node",
                        "get_process_delta_time",
                        1740695150,
                        [],
                        0_f64
                    )
                };
                seconds as f32
            }

            /// Whether moving it runs its scripts' `_notification` at once.
            pub fn notifies_at_once(&self) -> bool {
                call!(
                    self.0,
                    $placed,
                    "is_local_transform_notification_enabled",
                    36873697,
                    [],
                    0_u8
                ) != 0
            }

            pub fn collision_layer(&self) -> u32 {
                call!(
                    self.0,
                    $collision_object,
                    "get_collision_layer",
                    3905245786,
                    [],
                    0_i64
                ) as u32
            }

            pub fn collision_mask(&self) -> u32 {
                call!(
                    self.0,
                    $collision_object,
                    "get_collision_mask",
                    3905245786,
                    [],
                    0_i64
                ) as u32
            }

            /// Whether a shape owner is enabled, at this transform, and begins with this shape.
            pub fn has_shape(&self, owner: u32, local: &$transform, shape: &Gd<$shape>) -> bool {
                let (object, owner) = (self.0, i64::from(owner));
                if call!(
                    object,
                    $collision_object,
                    "is_shape_owner_disabled",
                    1116898809,
                    [owner],
                    0_u8
                ) != 0
                    || call!(
                        object,
                        $collision_object,
                        "shape_owner_get_shape_count",
                        923996154,
                        [owner],
                        0_i64
                    ) == 0
                    || call!(
                        object,
                        $collision_object,
                        "shape_owner_get_transform",
                        $local_hash,
                        [owner],
                        *local
                    ) != *local
                {
                    return false;
                }
                let none: sys::GDExtensionObjectPtr = ptr::null_mut();
                let first = call!(
                    object,
                    $collision_object,
                    "shape_owner_get_shape",
                    $shape_hash,
                    [owner, 0],
                    none
                );
                if !first.is_null() {
                    // The engine has counted a reference for us. It is not the last, since the owner has one.
                    call!(first, "RefCounted", "unreference", 2240911060, [], 0_u8);
                }
                first == shape.obj_sys()
            }
        }
    };
}

getters!(
    Node2D,
    PhysicsBody2D,
    Shape2D,
    Transform2D,
    "CollisionObject2D",
    "CanvasItem",
    3814499831,
    3836996910,
    3106725749
);
getters!(
    Node3D,
    PhysicsBody3D,
    Shape3D,
    Transform3D,
    "CollisionObject3D",
    "Node3D",
    3229777777,
    1965739696,
    4015519174
);

impl Live<'_, PhysicsBody3D> {
    /// 1 for each axis along which it may move, and 0 for each locked one.
    pub fn freedom(&self) -> Vector3 {
        let is_locked = |axis| {
            call!(
                self.0,
                "PhysicsBody3D",
                "get_axis_lock",
                2264617709,
                [axis],
                0_u8
            ) != 0
        };
        Vector3::from_array([1, 2, 4].map(|axis| f32::from(!is_locked(axis))))
    }
}

impl Live<'_, PhysicsBody2D> {
    /// No axis can be locked in 2D.
    pub fn freedom(&self) -> Vector2 {
        Vector2::ONE
    }
}
