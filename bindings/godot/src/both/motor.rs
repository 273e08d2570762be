//! The motor node.

use godot::classes::notify::NodeNotification;
use surefoot::{MotorConfig, MotorInput, MotorState};

use super::body::{Body, Walker};
use super::child::{self, body_of, check_delta, check_finite};
use super::mirror::Mirror;
use super::*;
use crate::complaints::{Complaints, Result, check, complain, warnings};
use crate::states::{bytes, decode, state};

fn defaults() -> MotorConfig {
    MotorConfig::in_units(METRE)
}

twin!(
    #[derive(GodotClass)]
    #[twin(SurefootMotor2D(Node), SurefootMotor3D(Node), tool, init)]
    /// Drives its parent body from a stick and a jump button: it speeds up, brakes, jumps and turns.
    ///
    /// Set `stick` and `jump` from your script, which then applies no gravity and does not call `move_and_slide()`.
    pub struct Motor {
        /// Where to go, in global axes. Its length is the share of full speed, and counts as 1 at most.
        #[var]
        stick: Vector,
        /// Whether the jump button is down. The motor notices the press and the release.
        #[var]
        jump: bool,
        /// Whether to fall through the one-way surface underfoot.
        #[var]
        drop_through: bool,

        /// Whether it steps at each physics tick. If not, call `step()`.
        #[export]
        #[init(val = true)]
        automatic: bool,
        /// At full stick, in units a second.
        #[export]
        #[init(val = defaults().speed)]
        speed: f32,
        /// While it gains speed, in units a second squared. `INF` is at once.
        #[export]
        #[init(val = defaults().acceleration)]
        acceleration: f32,
        /// While it loses speed, to stop or to turn round.
        #[export]
        #[init(val = defaults().braking)]
        braking: f32,
        /// The share of both that it has off the ground.
        #[export(range = (0.0, 1.0, 0.01))]
        #[init(val = defaults().air_control)]
        air_control: f32,
        /// In units a second squared. More of it makes a jump quicker, not lower.
        #[export]
        #[init(val = 20.0 * METRE)]
        gravity: f32,

        /// How high it jumps with the button held.
        #[export_group(name = "Jumping")]
        #[export]
        #[init(val = defaults().jump_height)]
        jump_height: f32,
        /// How much higher a jump gets, at most, once the button is let go.
        #[export]
        #[init(val = defaults().short_jump_height)]
        short_jump_height: f32,
        /// For how many seconds after walking off a ledge it can still jump.
        #[export]
        #[init(val = defaults().grace_time)]
        grace_time: f32,
        /// For how many seconds a press in the air waits for the ground.
        #[export]
        #[init(val = defaults().buffer_time)]
        buffer_time: f32,

        /// Whether it turns the body toward the stick. In 2D from the side, it mirrors it.
        #[export_group(name = "Turning")]
        #[export]
        #[init(val = true)]
        turn_body: bool,
        /// In degrees a second.
        #[export]
        #[init(val = defaults().turn_speed)]
        turn_speed: f32,

        motor: surefoot::Motor<V>,
        /// The way that the body faced after the last step. If it faces another now, the game has turned it.
        faced: Option<Vector>,
        /// Whether it has been knocked back since the last step, which is no jump.
        is_knocked: bool,
        complaints: Complaints,
        base: Base<Node>,
    }
);

#[godot_api]
impl INode for Motor {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => child::start(&mut self.base_mut()),
            NodeNotification::INTERNAL_PHYSICS_PROCESS if self.automatic => {
                let delta = child::tick_length(&self.base());
                self.step(delta);
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings([body_of(&self.base()).map(drop), self.config().map(drop)])
    }
}

#[godot_api]
impl Motor {
    /// The body has taken off.
    #[signal]
    fn jumped();

    /// Moves the body on by `delta` seconds.
    #[func]
    fn step(&mut self, delta: f32) {
        let result = self.drive(delta);
        let node = self.to_gd();
        let Some(Some((mut body, has_jumped))) = self.complaints.review(&node, result) else {
            return;
        };
        let facing = self.turn_body.then(|| gd(self.motor.facing()));
        self.faced = Some(forward(&body.bind_mut().finish(facing)));
        if has_jumped {
            child::tell(&node, "jumped", &[]);
        }
    }

    /// Replaces the velocity, its upward part too. For `stun` seconds the body neither steers, brakes nor jumps.
    /// With no stun this is a spring, a dash or a double jump.
    #[func]
    fn knock_back(&mut self, velocity: Vector, #[opt(default = 0.0)] stun: f32) {
        match check_finite("the velocity", velocity) {
            Ok(velocity) => {
                self.motor.knock_back(velocity, stun);
                self.is_knocked = true;
            }
            Err(fault) => complain(&self.base(), &fault),
        }
    }

    /// The unit direction that it faces.
    #[func]
    fn get_facing(&self) -> Vector {
        gd(self.motor.facing())
    }

    /// The level velocity that it is trying for, whatever is in the way.
    #[func]
    fn get_wanted_velocity(&self) -> Vector {
        gd(self.motor.velocity())
    }

    /// A hash of its state, to find where two machines part.
    #[func]
    fn get_state_hash(&self) -> i64 {
        self.motor.state().hash() as i64
    }

    /// All that it carries from one tick to the next, as plain values. Its input is no part of that.
    #[func]
    fn save_state(&self) -> VarDictionary {
        state([
            ("motor", bytes(self.motor.state().to_bytes())),
            ("faced", self.faced.unwrap_or_default().to_variant()),
        ])
    }

    /// Goes back to a state from `save_state()`. Returns whether it could be read; if not, nothing changes.
    #[func]
    fn restore_state(&mut self, state: VarDictionary) -> bool {
        self.restore(&state)
            .inspect_err(|fault| complain(&self.base(), fault))
            .is_ok()
    }
}

impl Motor {
    fn config(&self) -> Result<MotorConfig> {
        let config = MotorConfig::default()
            .speed(self.speed)
            .acceleration(self.acceleration)
            .braking(self.braking)
            .air_control(self.air_control)
            .jump_height(self.jump_height)
            .short_jump_height(self.short_jump_height)
            .grace_time(self.grace_time)
            .buffer_time(self.buffer_time)
            .turn_speed(self.turn_speed);
        check("gravity", self.gravity, 0.0..=child::LARGEST)?;
        surefoot::Motor::<V>::new(config.clone())?;
        Ok(config)
    }

    /// Gives the body and whether it has jumped, unless the fault is the body's, which tells of it itself.
    fn drive(&mut self, dt: f32) -> Result<Option<(Gd<Body>, bool)>> {
        check_delta(dt)?;
        let body = body_of(&self.base())?;
        self.motor.set_config(self.config()?)?;
        let input = MotorInput::new(check_finite("stick", self.stick)?)
            .jump(self.jump)
            .drop_through(self.drop_through);
        let step = |walker: &mut Walker, mirror: &Mirror| {
            let facing = forward(&walker.transform);
            if self.turn_body
                && self
                    .faced
                    .is_none_or(|faced| faced.distance_to(facing) > ROUNDING)
            {
                self.motor.set_facing(sf(facing)).ok();
            }
            let rise = walker.character.vertical_speed();
            let wish = self.motor.wish(&walker.character, input, dt);
            walker.step(
                mirror,
                wish,
                self.motor.velocity().length() + self.speed,
                dt,
            );
            self.motor
                .take_report(&walker.character, &walker.outcome.report);
            let has_risen = walker.character.vertical_speed() > rise.max(0.0);
            Ok(has_risen && !self.is_knocked)
        };
        let has_jumped = body.bind().act(Some(self.gravity), step);
        self.is_knocked = false;
        Ok(has_jumped.map(|has_jumped| (body, has_jumped)))
    }

    fn restore(&mut self, state: &VarDictionary) -> Result {
        let faced: Vector = crate::states::entry(state, "faced")?;
        self.motor
            .restore(decode(state, "motor", MotorState::from_bytes)?);
        self.faced = (faced != Vector::ZERO).then_some(faced);
        Ok(())
    }
}
