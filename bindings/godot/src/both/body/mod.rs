//! The body: its properties, and the calls that move it.

mod collision;
mod company;
mod crouch;
mod figure;
mod outcome;
mod platform;
mod questions;
mod riding;
mod settings;
mod slide;
mod walker;

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::Engine;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

pub use self::company::Company;
pub use self::figure::Outline;
pub use self::outcome::Obstacle;
use self::settings::Settings;
use self::slide::Asked;
pub use self::walker::{Walker, any_character};
use super::mirror::{Level, Mirror, Origin, Seat, Slot, layers_of};
use super::*;
use crate::complaints::{Result, check, complain, warnings};
use crate::states::entry;

/// What the base class has, and a character must not.
const HIDDEN: [&str; 2] = ["constant_linear_velocity", "constant_angular_velocity"];
const LAYERS: [&str; 2] = ["platform_floor_layers", "platform_wall_layers"];

twin!(
    #[derive(GodotClass)]
    #[twin(SurefootBody2D(StaticBody2D), SurefootBody3D(StaticBody3D), tool)]
    /// A character body that takes stairs, and does not snag, jitter or sink.
    ///
    /// It has the members of Godot's own character body: set `velocity`, gravity included, and call `move_and_slide()`.
    /// It moves as its first collision shape that is not disabled, upright along `up_direction`. The level needs no set-up.
    pub struct Body {
        /// In units a second. Unless it floats, `move_and_slide()` takes out what goes into floors, walls and ceilings.
        #[var]
        pub velocity: Vector,
        /// Grounded has floors, walls and ceilings. Floating has only walls: for flying, swimming and games seen from above.
        #[export(enum = (Grounded, Floating))]
        motion_mode: i32,
        /// The direction against gravity. It may change at every tick.
        #[export]
        up_direction: Vector,
        /// Whether a jump goes on along a sloping ceiling. If not, the ceiling ends its rise.
        #[export]
        #[var(get = is_slide_on_ceiling_enabled, set = set_slide_on_ceiling_enabled)]
        slide_on_ceiling: bool,
        /// While it floats, it stops at a wall that it meets within this many radians of head-on. On the ground it always slides.
        #[export(range = (0.0, 180.0, 0.1, radians_as_degrees))]
        wall_min_slide_angle: f32,
        /// The most force with which it pushes a rigid body that it walks into. At 0 it pushes none.
        #[export(range = (0.0, 2000.0, or_greater))]
        push_force: f32,

        /// The steepest ground that it walks on, in radians. More than 85 degrees counts as 85.
        #[export_group(name = "Floor")]
        #[export(range = (0.0, 85.0, 0.1, radians_as_degrees))]
        floor_max_angle: f32,
        /// Whether its speed is measured along a slope. If not, it is measured on the ground plan.
        #[export]
        #[var(get = is_floor_constant_speed_enabled, set = set_floor_constant_speed_enabled)]
        floor_constant_speed: bool,
        /// If not, a velocity that presses it on to a slope also takes it downhill.
        #[export]
        #[var(get = is_floor_stop_on_slope_enabled, set = set_floor_stop_on_slope_enabled)]
        floor_stop_on_slope: bool,
        /// It keeps to ground that falls away by this much, or by `step_height` if that is more.
        #[export(range = (0.0, 1.0, 0.01, or_greater))]
        floor_snap_length: f32,
        /// The highest step that it walks up or down, 0 or more.
        #[export(range = (0.0, 1.0, 0.01, or_greater))]
        step_height: f32,
        /// It does not walk off a drop higher than this, but can jump off. With `INF` it walks off any.
        #[export]
        max_drop: f32,
        /// Whether it stays level up to the very edge of a ledge, where a round foot sinks.
        #[export]
        flat_foot: bool,
        /// How far it is shifted sideways so that a jump clears a ceiling's corner, from 0 to its radius.
        #[export(range = (0.0, 1.0, 0.01, or_greater))]
        corner_nudge: f32,

        /// What it keeps of a platform's velocity on leaving it. With the first choice it keeps all until it lands or meets
        /// something, and `velocity` does not show that.
        #[export_group(name = "Moving Platform")]
        #[export]
        #[var(hint = ENUM, hint_string = "Add Velocity,Add Upward Velocity,Do Nothing")]
        platform_on_leave: i32,
        /// The layers of the floors that carry it in `move_and_slide()`.
        #[export]
        platform_floor_layers: u32,
        /// The layers of the walls that carry it while it presses against one, off the floor.
        #[export]
        platform_wall_layers: u32,

        /// Whether it wants to crouch. It stands up at the first move with room for that: see `is_crouched()`.
        #[export_group(name = "Crouching")]
        #[export]
        crouching: bool,
        /// Its height while it crouches. A capsule is never lower than it is wide.
        #[export(range = (0.0, 2.0, 0.01, or_greater))]
        crouch_height: f32,
        /// Whether a crouch in the air lifts the feet, and leaves the head where it is.
        #[export]
        keep_head: bool,

        /// For scenes and scripts that set it. It changes nothing: the body never walks up a wall.
        #[var(get = is_floor_block_on_wall_enabled, set = set_floor_block_on_wall_enabled)]
        floor_block_on_wall: bool,
        /// For scenes and scripts that set it. It changes nothing: the body slides as far as there is room.
        #[var]
        max_slides: i32,
        /// For scenes and scripts that set it. It changes nothing: the body keeps about a 450th of its radius from the level.
        #[var]
        safe_margin: f32,

        drops_through: bool,
        shown_warnings: PackedStringArray,
        engine: Gd<Engine>,
        pub walker: Rc<RefCell<Walker>>,
        base: Base<StaticBody>,
    }
);

twin!(
    impl Twin<IStaticBody2D, IStaticBody3D> for Body {
        fn init(base: Base<StaticBody>) -> Self {
            // Of the classes that an extension can inherit, a character body would answer for itself wherever a script
            // names its type, and an animatable one takes back moves. To the physics this one is what they are.
            let node = base.to_init_gd();
            PhysicsServer::singleton().body_set_mode(node.get_rid(), BodyMode::KINEMATIC);
            Self {
                velocity: Vector::ZERO,
                motion_mode: Self::MOTION_MODE_GROUNDED,
                up_direction: UP,
                platform_on_leave: Self::PLATFORM_ON_LEAVE_ADD_VELOCITY,
                platform_floor_layers: u32::MAX,
                platform_wall_layers: 0,
                slide_on_ceiling: true,
                wall_min_slide_angle: 15_f32.to_radians(),
                floor_stop_on_slope: true,
                floor_snap_length: SNAP_LENGTH,
                floor_block_on_wall: true,
                max_slides: MAX_SLIDES,
                safe_margin: SAFE_MARGIN,
                push_force: 0.0,
                floor_max_angle: std::f32::consts::FRAC_PI_4,
                floor_constant_speed: false,
                step_height: STEP_HEIGHT,
                max_drop: f32::INFINITY,
                flat_foot: false,
                corner_nudge: 0.0,
                crouching: false,
                crouch_height: METRE,
                keep_head: false,
                drops_through: false,
                shown_warnings: PackedStringArray::new(),
                engine: Engine::singleton(),
                walker: Rc::new(RefCell::new(Walker::new(node.upcast()))),
                base,
            }
        }

        // A script's `_ready` and its kin would take the place of ours, but all get notifications.
        fn on_notification(&mut self, what: Notification) {
            match what {
                Notification::ENTER_TREE => self.enter(),
                Notification::EXIT_TREE => self.walker.borrow_mut().leave(),
                Notification::CHILD_ORDER_CHANGED => self.walker.borrow_mut().forget_figure(),
                Notification::INTERNAL_PROCESS => self.review_warnings(),
                _ => {}
            }
        }

        fn get_configuration_warnings(&self) -> PackedStringArray {
            self.warnings()
        }

        fn on_validate_property(&self, property: &mut PropertyInfo) {
            if HIDDEN.iter().any(|&name| property.property_name == name) {
                property.usage = PropertyUsageFlags::NONE;
            } else if LAYERS.iter().any(|&name| property.property_name == name) {
                property.hint_info.hint = LAYERS_HINT;
            }
        }
    }
);

#[godot_api]
impl Body {
    /// It has floors, walls and ceilings.
    #[constant]
    const MOTION_MODE_GROUNDED: i32 = 0;
    /// All that it meets is a wall.
    #[constant]
    const MOTION_MODE_FLOATING: i32 = 1;
    /// It keeps all of a platform's velocity on leaving it.
    #[constant]
    const PLATFORM_ON_LEAVE_ADD_VELOCITY: i32 = 0;
    /// It keeps all but a downward part.
    #[constant]
    const PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY: i32 = 1;
    /// It keeps none.
    #[constant]
    const PLATFORM_ON_LEAVE_DO_NOTHING: i32 = 2;

    /// It has come down on a floor, at this speed.
    #[signal]
    fn landed(speed: f32);

    /// A moving collider has begun to squeeze it with no way out.
    #[signal]
    fn crushed(collider: Option<Gd<Object>>);

    #[func]
    fn is_floor_constant_speed_enabled(&self) -> bool {
        self.floor_constant_speed
    }

    #[func]
    fn set_floor_constant_speed_enabled(&mut self, enabled: bool) {
        self.floor_constant_speed = enabled;
    }

    #[func]
    fn is_floor_stop_on_slope_enabled(&self) -> bool {
        self.floor_stop_on_slope
    }

    #[func]
    fn set_floor_stop_on_slope_enabled(&mut self, enabled: bool) {
        self.floor_stop_on_slope = enabled;
    }

    #[func]
    fn is_floor_block_on_wall_enabled(&self) -> bool {
        self.floor_block_on_wall
    }

    #[func]
    fn set_floor_block_on_wall_enabled(&mut self, enabled: bool) {
        self.floor_block_on_wall = enabled;
    }

    #[func]
    fn is_slide_on_ceiling_enabled(&self) -> bool {
        self.slide_on_ceiling
    }

    #[func]
    fn set_slide_on_ceiling_enabled(&mut self, enabled: bool) {
        self.slide_on_ceiling = enabled;
    }

    /// Moves it by `velocity` for one tick: along walls, up and down slopes and steps, and with its platform.
    /// Returns whether it ran into something.
    #[func]
    fn move_and_slide(&mut self) -> bool {
        let asked = Asked {
            drops_through: std::mem::take(&mut self.drops_through),
            on_leave: self.platform_on_leave,
            wall_layers: self.platform_wall_layers,
            snap_length: self.floor_snap_length,
            stops_on_slope: self.floor_stop_on_slope,
            slides_on_ceiling: self.slide_on_ceiling,
            min_slide_angle: self.wall_min_slide_angle,
        };
        let (velocity, dt) = (self.velocity, self.delta());
        let slide = |walker: &mut Walker, mirror: &Mirror| {
            let left = walker.slide(mirror, velocity, asked, dt)?;
            Ok((left, !walker.outcome.touches.is_empty()))
        };
        let Some((left, has_collided)) = self.act(None, slide) else {
            return false;
        };
        self.velocity = left;
        self.finish(None);
        has_collided
    }

    /// Puts it on a floor that is at most `floor_snap_length` or `step_height` below.
    #[func]
    fn apply_floor_snap(&mut self) {
        let snap = |walker: &mut Walker, mirror: &Mirror| {
            let has_snapped = walker.snap(mirror, self.floor_snap_length);
            Ok(has_snapped.then_some(walker.transform.origin))
        };
        // As a step it would be the second in its tick, and have the level read again.
        if let Some(Some(origin)) = self.act_or_ask(None, false, snap) {
            self.base_mut().set_global_position(origin);
        }
    }

    /// Lets the next `move_and_slide()` fall through the one-way surface that it stands on.
    #[func]
    fn drop_through(&mut self) {
        self.drops_through = true;
    }

    /// Lets it pass through another body.
    #[func]
    fn add_collision_exception_with(&mut self, body: Gd<Node>) {
        self.base_mut().add_collision_exception_with(&body);
        let exceptions = &mut self.walker.borrow_mut().exceptions;
        exceptions.retain(|&id| id.lookup_validity() && id != body.instance_id());
        exceptions.push(body.instance_id());
    }

    /// Undoes `add_collision_exception_with()`.
    #[func]
    fn remove_collision_exception_with(&mut self, body: Gd<Node>) {
        self.base_mut().remove_collision_exception_with(&body);
        self.walker
            .borrow_mut()
            .exceptions
            .retain(|&id| id != body.instance_id());
    }

    /// A hash of its state, to find where two machines part.
    #[func]
    fn get_state_hash(&self) -> i64 {
        self.walker.borrow().character.state().hash() as i64
    }

    /// All that it carries from one tick to the next, as plain values that can go to another machine.
    #[func]
    fn save_state(&self) -> VarDictionary {
        let mut state = VarDictionary::new();
        state.set("velocity", self.velocity);
        state.set("crouching", self.crouching);
        state.set("up_direction", self.up_direction);
        let mut walker = self.walker.borrow_mut();
        walker.settings = self.settings(walker.settings.gravity);
        walker
            .save(&mut state)
            .unwrap_or_else(|fault| complain(&self.base(), &fault));
        state
    }

    /// Goes back to a state from `save_state()`. Returns whether it could be read; if not, nothing changes.
    #[func]
    fn restore_state(&mut self, state: VarDictionary) -> bool {
        self.restore(&state)
            .inspect_err(|fault| complain(&self.base(), fault))
            .is_ok()
    }
}

impl Body {
    fn settings(&self, gravity: Option<f32>) -> Settings {
        Settings {
            is_floating: self.motion_mode == Self::MOTION_MODE_FLOATING,
            up: self.up_direction,
            floor_max_angle: self.floor_max_angle,
            floor_constant_speed: self.floor_constant_speed,
            step_height: self.step_height,
            max_drop: self.max_drop,
            flat_foot: self.flat_foot,
            corner_nudge: self.corner_nudge,
            keep_head: self.keep_head,
            crouch_height: self.crouching.then_some(self.crouch_height),
            push_force: self.push_force,
            platform_floor_layers: self.platform_floor_layers,
            gravity,
        }
    }

    fn check_choices(&self) -> Result {
        if !(0..=1).contains(&self.motion_mode) {
            return Err(format!("motion_mode must be 0 or 1, but is {}", self.motion_mode).into());
        }
        if !(0..=2).contains(&self.platform_on_leave) {
            return Err(format!(
                "platform_on_leave must be 0, 1 or 2, but is {}",
                self.platform_on_leave
            )
            .into());
        }
        check(
            "floor_snap_length",
            self.floor_snap_length,
            0.0..=child::LARGEST,
        )?;
        check(
            "wall_min_slide_angle",
            self.wall_min_slide_angle,
            0.0..=f32::INFINITY,
        )?;
        Ok(())
    }

    fn warnings(&self) -> PackedStringArray {
        let mut node = self.walker.borrow().node.clone();
        warnings([
            self.check_choices(),
            self.settings(None).check(),
            figure::check_shapes(&mut node),
        ])
    }

    /// The editor does not say when a child's shape changes.
    fn review_warnings(&mut self) {
        let warnings = self.warnings();
        if std::mem::replace(&mut self.shown_warnings, warnings.clone()) != warnings {
            self.base_mut().update_configuration_warnings();
        }
    }

    fn enter(&mut self) {
        if self.engine.is_editor_hint() {
            return self.base_mut().set_process_internal(true);
        }
        self.base_mut().add_to_group(child::GROUP);
        self.walker.borrow_mut().settings = self.settings(None);
        Walker::enter(&self.walker).unwrap_or_else(|fault| complain(&self.base(), &fault));
    }

    /// That of the frame or the tick that is running.
    fn delta(&self) -> f32 {
        Live::new(&self.walker.borrow().node).map_or(0.0, |node| node.delta(&self.engine))
    }

    /// Does something with a walker that has caught up, unless something is wrong. Only a node that drives it has gravity.
    pub fn act<T>(
        &self,
        gravity: Option<f32>,
        action: impl FnOnce(&mut Walker, &Mirror) -> Result<T>,
    ) -> Option<T> {
        self.act_or_ask(gravity, true, action)
    }

    /// The same, for what may be no step.
    pub fn act_or_ask<T>(
        &self,
        gravity: Option<f32>,
        is_step: bool,
        action: impl FnOnce(&mut Walker, &Mirror) -> Result<T>,
    ) -> Option<T> {
        let mirror = self
            .check_choices()
            .and_then(|()| Walker::prepare(&self.walker, self.settings(gravity), is_step));
        let walker = &mut *self.walker.borrow_mut();
        let result = mirror.and_then(|mirror| action(walker, &mirror));
        walker.complaints.review(&walker.node, result)
    }

    /// After a step, takes the node along and tells the game. Gives the node's new transform.
    pub fn finish(&mut self, facing: Option<Vector>) -> Transform {
        let walker = self.walker.borrow();
        if walker.settings.push_force > 0.0 {
            walker.push();
        }
        let (transform, outcome) = (walker.transform, &walker.outcome);
        let turned = facing
            .map(|facing| faced(&transform, facing, walker.up(), walker.settings.is_floating));
        if walker.settings.gravity.is_some() {
            self.velocity = gd(outcome.report.velocity);
        }
        if let Some(speed) = outcome.report.landed {
            child::tell(&walker.node, "landed", vslice![speed]);
        }
        if outcome.is_newly_crushed {
            child::tell(&walker.node, "crushed", vslice![self.get_crusher()]);
        }
        let is_heard = Live::new(&walker.node).is_some_and(|node| node.notifies_at_once());
        drop(walker);
        match turned {
            Some(turned) => self.base_mut().set_global_transform(turned),
            None if is_heard => self.base_mut().set_global_position(transform.origin),
            // Letting go of `self` is dear, and needless where nothing calls back.
            None => self
                .walker
                .borrow_mut()
                .node
                .set_global_position(transform.origin),
        }
        turned.unwrap_or(transform)
    }

    fn restore(&mut self, state: &VarDictionary) -> Result {
        let own = (
            entry(state, "velocity")?,
            entry(state, "crouching")?,
            entry(state, "up_direction")?,
        );
        self.walker.borrow_mut().restore(state)?;
        (self.velocity, self.crouching, self.up_direction) = own;
        let transform = self.walker.borrow().transform;
        self.base_mut().set_global_transform(transform);
        Ok(())
    }
}
