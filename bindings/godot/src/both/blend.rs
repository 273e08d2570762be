//! The node that feeds a blend space.

use godot::classes::notify::NodeNotification;
use surefoot::blend::{DirectionalBlend, Motion};

use super::child::{self, LARGEST, body_of};
use super::*;
use crate::complaints::{Complaints, Result, check, warnings};

/// Slower than this share of `full_speed`, a body counts as standing.
const STILL: f32 = 1e-3;

twin!(
    #[derive(GodotClass)]
    #[twin(SurefootBlend2D(Node), SurefootBlend3D(Node), tool, init)]
    /// Says which way its parent body moves against the way that it faces, for the blend space of an `AnimationTree`.
    ///
    /// It goes by how the body really moved, so legs stop at a wall and stand on a platform.
    pub struct Blend {
        /// The `AnimationTree` whose parameter it sets at each physics tick, if any.
        #[export]
        #[var(hint = NODE_PATH_VALID_TYPES, hint_string = "AnimationTree")]
        animation_tree: NodePath,
        /// Such as `parameters/walk/blend_position`. A 2D blend space gets `get_blend_position()`, and a 1D one its y.
        #[export]
        #[init(val = "parameters/blend_position".into())]
        parameter: StringName,
        /// The node whose facing counts, if not the body itself.
        #[export]
        facing_node: NodePath,
        /// The speed that gives a blend position of length 1.
        #[export]
        #[init(val = 6.0 * METRE)]
        full_speed: f32,
        /// How quickly it follows a change, per second. `INF` is at once.
        #[export]
        #[init(val = 12.0)]
        rate: f32,

        motion: Motion,
        complaints: Complaints,
        base: Base<Node>,
    }
);

#[godot_api]
impl INode for Blend {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => child::start(&mut self.base_mut()),
            NodeNotification::INTERNAL_PHYSICS_PROCESS => {
                let (result, node) = (self.follow().and_then(|()| self.feed()), self.to_gd());
                self.complaints.review(&node, result);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings([body_of(&self.base()).map(drop), self.check()])
    }
}

#[godot_api]
impl Blend {
    /// The velocity as the body sees it, over `full_speed`: x is to the right and y forward.
    #[func]
    fn get_blend_position(&self) -> Vector2 {
        let (right, ahead) = self.motion.direction.to_radians().sin_cos();
        Vector2::new(right, ahead) * (self.motion.speed / self.full_speed)
    }

    /// The way that it moves, in degrees: forward 0, right 90, left -90 and backward 180. At rest it is the last one.
    #[func]
    fn get_direction(&self) -> f32 {
        self.motion.direction
    }

    /// Its level speed, in units a second.
    #[func]
    fn get_speed(&self) -> f32 {
        self.motion.speed
    }

    /// The direction of any velocity against any facing, in those degrees; `NAN` if either is zero. In 2D it is seen from above.
    #[func]
    fn direction_of(velocity: Vector, facing: Vector) -> f32 {
        AXES.direction(sf(velocity), sf(facing)).unwrap_or(f32::NAN)
    }

    /// How much of each clip to play, for a game that blends by itself. Each clip is a direction in degrees and a speed.
    /// A direction of `NAN` is standing still.
    #[func]
    fn weights_of(clips: PackedVector2Array, direction: f32, speed: f32) -> PackedFloat32Array {
        match DirectionalBlend::new(clips.as_slice().iter().map(|clip| clip.to_tuple())) {
            Ok(blend) => {
                let weights =
                    blend.weights(Some(direction).filter(|degrees| !degrees.is_nan()), speed);
                (0..clips.len()).map(|clip| weights.get(clip)).collect()
            }
            Err(error) => {
                godot_error!("surefoot: {}: {error}", Self::class_id());
                PackedFloat32Array::new()
            }
        }
    }
}

impl Blend {
    fn check(&self) -> Result {
        check("full_speed", self.full_speed, ROUNDING..=LARGEST)?;
        check("rate", self.rate, 0.0..=f32::INFINITY).map(drop)
    }

    fn node_at<T: Inherits<Node>>(&self, property: &str, path: &NodePath) -> Result<Gd<T>> {
        let node = self.base().try_get_node_as(path);
        node.ok_or_else(|| {
            format!(
                "{property} must lead to a {}, but \"{path}\" does not",
                T::class_id()
            )
            .into()
        })
    }

    fn follow(&mut self) -> Result {
        self.check()?;
        let body = body_of(&self.base())?;
        let facer = if self.facing_node.is_empty() {
            body.clone().upcast()
        } else {
            self.node_at::<Spatial>("facing_node", &self.facing_node)?
        };
        let body = body.bind();
        let walker = body.walker.borrow();
        let (velocity, facing, up) = (
            body.get_own_velocity(),
            forward(&facer.get_global_transform()),
            walker.up(),
        );
        let (direction, speed) = if walker.settings.is_floating && axes().count() == 2 {
            (AXES.direction(sf(velocity), sf(facing)), velocity.length())
        } else {
            (
                direction_about(up, level(velocity, up), level(facing, up)),
                level(velocity, up).length(),
            )
        };
        let direction = direction.filter(|_| speed > STILL * self.full_speed);
        let dt = child::tick_length(&self.base());
        self.motion.follow(direction, speed, self.rate, dt);
        Ok(())
    }

    fn feed(&self) -> Result {
        if self.animation_tree.is_empty() {
            return Ok(());
        }
        let (mut tree, position) = (
            self.node_at::<Node>("animation_tree", &self.animation_tree)?,
            self.get_blend_position(),
        );
        let value = match tree.get(&self.parameter).get_type() {
            VariantType::VECTOR2 => position.to_variant(),
            VariantType::FLOAT => position.y.to_variant(),
            _ => {
                return Err(format!(
                    "its animation tree has no blend position \"{}\"",
                    self.parameter
                )
                .into());
            }
        };
        tree.set(&self.parameter, &value);
        Ok(())
    }
}

/// Of a level velocity against a level facing, for any up. In 2D it is 0 or 180.
fn direction_about(up: Vector, velocity: Vector, facing: Vector) -> Option<f32> {
    use surefoot::Vector as _;
    let [up, velocity, facing] = [up, velocity, facing].map(|vector| sf(vector).to_vec3());
    let facing = facing.try_normalize()?;
    let in_own_axes = [velocity.dot(facing.cross(up)), 0.0, -velocity.dot(facing)];
    surefoot::Axes::Y_UP.direction(in_own_axes, [0.0, 0.0, -1.0])
}
