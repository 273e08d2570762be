//! Facing.

use std::borrow::Cow;
use std::ops::{Deref, DerefMut};

use crate::*;

/// Up +Y, forward -Z, right +X: Godot, Bevy and three.js.
#[export]
pub(crate) const SUREFOOT_AXES_Y_UP: u64 = 1;
/// Up +Y, forward +Z, right +X.
#[export]
pub(crate) const SUREFOOT_AXES_UNITY: u64 = 2;
/// Up +Z, forward +X, right +Y.
#[export]
pub(crate) const SUREFOOT_AXES_UNREAL: u64 = 3;
/// Up +Y, forward +Z, right -X.
#[export]
pub(crate) const SUREFOOT_AXES_GLTF: u64 = 4;
/// Up +Z, forward +Y, right +X.
#[export]
pub(crate) const SUREFOOT_AXES_BLENDER: u64 = 5;
/// x to the right and y up the screen. An unturned character faces +x.
#[export]
pub(crate) const SUREFOOT_AXES2_Y_UP: u64 = 101;
/// x to the right and y down the screen: Godot, and most tile maps.
#[export]
pub(crate) const SUREFOOT_AXES2_SCREEN: u64 = 102;

/// An engine's names for its directions. Angles are degrees, positive to the right whatever the handedness, and directions
/// may have any length. They are level in 3D, and on the screen in 2D.
/// In C it is a `SUREFOOT_AXES_...`, a `SUREFOOT_AXES2_...`, or a handle to axes of your own.
#[export(own_access)]
type Axes<V> = <V as Space>::Axes;

pub(crate) trait Space {
    type Axes;
}

macro_rules! axes {
    ($V:ty: $Axes:ty, $dimensions:literal; $($name:pat => $axes:ident),+; $others:pat => $mistake:literal) => {
        impl Space for $V {
            type Axes = $Axes;
        }

        impl Object for $Axes {
            fn kind() -> Kind {
                Kind("set of axes", $dimensions)
            }
        }

        impl Access for $Axes {
            fn get(handle: u64) -> Outcome<impl Deref<Target = Self>> {
                Ok(Cow::<Self>::Owned(match handle {
                    $($name => Self::$axes,)+
                    $others => return Err(Failure::new(SUREFOOT_ERROR_WRONG_KIND, $mistake.into())),
                    _ => *read(handle)?,
                }))
            }

            fn get_mut(handle: u64) -> Outcome<impl DerefMut<Target = Self>> {
                write(handle)
            }

            fn insert(self) -> Outcome<u64> {
                insert(self)
            }
        }
    };
}

axes! { Vec3: surefoot::Axes, 3;
    SUREFOOT_AXES_Y_UP => Y_UP, SUREFOOT_AXES_UNITY => UNITY, SUREFOOT_AXES_UNREAL => UNREAL,
    SUREFOOT_AXES_GLTF => GLTF, SUREFOOT_AXES_BLENDER => BLENDER;
    SUREFOOT_AXES2_Y_UP | SUREFOOT_AXES2_SCREEN => "the axes must be 3D, but are 2D"
}
axes! { Vec2: surefoot::Axes2, 2;
    SUREFOOT_AXES2_Y_UP => Y_UP, SUREFOOT_AXES2_SCREEN => SCREEN;
    SUREFOOT_AXES_Y_UP..=SUREFOOT_AXES_BLENDER => "the axes must be 2D, but are 3D"
}

/// The way along a wall.
#[export]
#[derive(Default)]
struct AlongWall<V> {
    /// A level unit vector.
    direction: V,
    /// The hand that the wall is on. Pass it again at the next tick.
    side: Enum<Side>,
}

in_both! { SurefootAlongWall, SurefootAlongWall2;
    impl From<(V, Side)> for C {
        fn from((direction, side): (V, Side)) -> Self {
            Self { direction: direction.into(), side: side.to_c() }
        }
    }
}

#[export]
impl Axes<V> {
    /// New axes: these, tilted the shortest way to another up.
    fn with_up(&self, up: V) -> Result<Self>;

    /// The direction against gravity.
    fn up(&self) -> V;

    /// The direction that an unturned character faces.
    fn forward(&self) -> V;

    /// The direction of `velocity` against `facing`, seen from above: forward 0, right 90, left -90, backward 180. None for standing still.
    fn direction(&self, velocity: V, facing: V) -> Angle;

    /// The direction of `vector` against forward. None if it has no level part.
    fn heading(&self, vector: V) -> Angle;

    /// The level unit vector with this heading.
    fn facing(&self, heading: f32) -> V;

    /// The level unit vector to the right of `facing`.
    fn right_of(&self, facing: V) -> V;

    /// Where `target` is for a character at `position`.
    fn locate(&self, position: V, facing: V, target: V) -> Placement;

    /// Which way the shorter turn between two directions goes, seen from above: 1 clockwise, -1 counter-clockwise, 0 in line.
    fn winding(&self, from: V, to: V) -> i32 {
        sign_of(self.winding(from, to))
    }

    /// `vector` turned about up by `degrees` to the right.
    fn turn(&self, vector: V, degrees: f32) -> V;

    /// The level unit facing after turning toward `wanted` for `dt` seconds at `speed` degrees a second.
    fn turn_toward(&self, facing: V, wanted: V, speed: f32, dt: f32) -> V;

    /// The level unit facing after easing toward `wanted` for `dt` seconds at `rate` a second.
    fn smooth_toward(&self, facing: V, wanted: V, rate: f32, dt: f32) -> V;

    /// The rotation that takes forward to `direction`, without roll. In 2D it is degrees from +x toward +y.
    fn look_rotation(&self, direction: V) -> Rotation<V>;

    /// Whether a target at `offset` from the eye is in a field of view that points along `facing`, at any distance.
    fn view_cone_contains(&self, fov: Fov, facing: V, offset: V) -> bool {
        self.view_cone(fov, facing).contains(offset)
    }

    /// The way along a wall whose `normal` points out of it, with the wall on `side`. A surface within 45 degrees of level is no wall.
    fn along_wall(&self, facing: V, normal: V, side: Enum<Side>) -> AlongWall<V> {
        let mut side = side;
        (self.along_wall(facing, normal, &mut side), side)
    }
}

#[export]
impl Axes<Vec3> {
    /// Axes of either handedness, from three directions that are square to each other.
    fn new(up: Vec3, forward: Vec3, right: Vec3) -> Result<Self>;

    /// The direction of an unturned character's right hand.
    fn right(&self) -> Vec3;

    /// Whether forward × up is right, as in Godot and Blender; in Unity and Unreal it is left.
    fn is_right_handed(&self) -> bool;

    /// How far `vector` points above the level, -90 to 90. None if it is zero.
    fn elevation(&self, vector: Vec3) -> Angle;

    /// The unit vector with this heading that points `elevation` degrees above the level: where a camera or a gun aims.
    fn aim(&self, heading: f32, elevation: f32) -> Vec3;

    /// The rotation that takes up to the ground's `normal`, and forward to `facing` along the slope.
    fn slope_rotation(&self, facing: Vec3, normal: Vec3) -> Quat;
}

#[export]
impl Axes<Vec2> {
    /// The direction of `velocity` against `facing` in a side view: forward 0 or backward 180. None if either has no level part.
    fn side_view_direction(&self, velocity: Vec2, facing: Vec2) -> Angle;

    /// The rotation that takes up to the ground's `normal`, in degrees from +x toward +y.
    fn slope_rotation(&self, normal: Vec2) -> f32;
}
