//! The motor node.

use godot::classes::notify::NodeNotification;
use surefoot::{MotorConfig, MotorInput, MotorMode, MotorState};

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
    /// It can also mantle, climb, swim, dash, bounce and jump from walls.
    ///
    /// Set `stick` and `jump` from your script, which then applies no gravity and does not call `move_and_slide()`.
    /// Whenever something else steps the body, the motor comes to rest.
    pub struct Motor {
        /// Where to go, in global axes. Its length is the share of full speed, and counts as 1 at most.
        /// Its part along up climbs in an area that is a ladder, and dives or rises in water.
        #[var]
        stick: Vector,
        /// Whether the jump button is down. The motor notices the press and the release.
        #[var]
        jump: bool,
        /// Whether the dash button is down. The motor notices the press.
        #[var]
        dash: bool,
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
        /// How fast a jump from a wall leaves that, in units a second. At 0 it has no such jump.
        #[export]
        #[init(val = defaults().wall_jump_speed)]
        wall_jump_speed: f32,
        /// For how many seconds it then cannot steer.
        #[export]
        #[init(val = defaults().wall_jump_time)]
        wall_jump_time: f32,

        /// In units a second, along the stick or its facing. At 0 it has no dash.
        #[export_group(name = "Dashing")]
        #[export]
        #[init(val = defaults().dash_speed)]
        dash_speed: f32,
        /// How many seconds a dash lasts.
        #[export]
        #[init(val = defaults().dash_time)]
        dash_time: f32,
        /// How many seconds more the next must wait. It also waits for the ground.
        #[export]
        #[init(val = defaults().dash_cooldown)]
        dash_cooldown: f32,

        /// How far above its feet a ledge may be for it to pull itself up, when it pushes into the wall in the air. At 0 it never does.
        #[export_group(name = "Climbing and Swimming")]
        #[export]
        #[init(val = defaults().mantle_height)]
        mantle_height: f32,
        /// How fast it goes up and over, in units a second.
        #[export]
        #[init(val = defaults().mantle_speed)]
        mantle_speed: f32,
        /// It climbs the colliders and areas that have this number as their metadata `surefoot_tag`. At 0 it climbs none.
        #[export]
        ladder_tag: u32,
        /// In units a second.
        #[export]
        #[init(val = defaults().climb_speed)]
        climb_speed: f32,
        /// It swims in the areas that have this number as their metadata `surefoot_tag`. At 0 it swims in none.
        #[export]
        water_tag: u32,
        /// In units a second.
        #[export]
        #[init(val = defaults().swim_speed)]
        swim_speed: f32,

        /// From a floor's `surefoot_tag` to a factor for acceleration and braking on it: about 0.1 for ice.
        #[export_group(name = "Surfaces")]
        #[export]
        frictions: VarDictionary,
        /// From a floor's `surefoot_tag` to the height that it throws the body up by.
        #[export]
        bounces: VarDictionary,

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
    /// It stands, runs, jumps or falls.
    #[constant]
    const MODE_NORMAL: i32 = 0;
    /// It dashes.
    #[constant]
    const MODE_DASHING: i32 = 1;
    /// It pulls itself on to a ledge.
    #[constant]
    const MODE_MANTLING: i32 = 2;
    /// It is on a ladder.
    #[constant]
    const MODE_CLIMBING: i32 = 3;
    /// It swims or floats.
    #[constant]
    const MODE_SWIMMING: i32 = 4;

    /// The body has jumped: from the ground, a wall, a ladder or water.
    #[signal]
    fn jumped();

    /// A floor that is among its `bounces` has thrown the body up.
    #[signal]
    fn bounced();

    /// `get_mode()` has changed, other than by a restore.
    #[signal]
    fn mode_changed(mode: i32);

    /// Moves the body on by `delta` seconds.
    #[func]
    fn step(&mut self, delta: f32) {
        let result = self.drive(delta);
        let node = self.to_gd();
        let Some(Some((mut body, take_off))) = self.complaints.review(&node, result) else {
            return;
        };
        let facing = self.turn_body.then(|| gd(self.motor.facing()));
        self.faced = Some(forward(&body.bind_mut().finish(facing)));
        if let Some(signal) = take_off {
            child::tell(&node, signal, &[]);
        }
    }

    /// Replaces the velocity, its upward part too. For `stun` seconds the body neither steers, brakes nor jumps.
    /// With no stun this is a spring, a dash or a double jump.
    #[func]
    fn knock_back(&mut self, velocity: Vector, #[opt(default = 0.0)] stun: f32) {
        match check_finite("the velocity", velocity) {
            Ok(velocity) => {
                self.catch_up();
                self.change(|motor| motor.knock_back(velocity, stun));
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

    /// What it is doing, to pick an animation by: one of the `MODE_` constants.
    #[func]
    fn get_mode(&self) -> i32 {
        number_of(self.current().mode())
    }

    /// The velocity that it is trying for, whatever is in the way. It is level, unless it climbs or swims.
    #[func]
    fn get_wanted_velocity(&self) -> Vector {
        gd(self.current().velocity())
    }

    /// A hash of its state, to find where two machines part.
    #[func]
    fn get_state_hash(&self) -> i64 {
        self.current().state().hash() as i64
    }

    /// All that it carries from one tick to the next, as plain values. Its input is no part of that.
    #[func]
    fn save_state(&self) -> VarDictionary {
        state([
            ("motor", bytes(self.current().state().to_bytes())),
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

fn number_of(mode: MotorMode) -> i32 {
    match mode {
        MotorMode::Dashing => Motor::MODE_DASHING,
        MotorMode::Mantling => Motor::MODE_MANTLING,
        MotorMode::Climbing => Motor::MODE_CLIMBING,
        MotorMode::Swimming => Motor::MODE_SWIMMING,
        _ => Motor::MODE_NORMAL,
    }
}

fn by_tag(name: &str, table: &VarDictionary) -> Result<Vec<(u32, f32)>> {
    let read = |(tag, number): (Variant, Variant)| {
        let entry = tag.try_to().ok().zip(number.try_to_relaxed().ok());
        let fault = || format!("{name} must map tags to numbers, but has {tag}: {number}");
        entry.ok_or_else(|| fault().into())
    };
    table.iter_shared().map(read).collect()
}

impl Motor {
    /// Whether something else has stepped the body since this did. A node that is switched off is not told, so it asks.
    fn is_overruled(&self) -> bool {
        body_of(&self.base()).is_ok_and(|body| body.bind().walker.borrow().has_stepped)
    }

    fn take_note(&self) {
        if let Ok(body) = body_of(&self.base()) {
            body.bind().walker.borrow_mut().has_stepped = false;
        }
    }

    /// The library's motor as it will be once it has caught up.
    fn current(&self) -> surefoot::Motor<V> {
        let mut motor = self.motor.clone();
        if self.is_overruled() {
            motor.rest(MotorInput::default());
        }
        motor
    }

    fn catch_up(&mut self) {
        if self.is_overruled() {
            self.change(|motor| motor.rest(MotorInput::default()));
            self.is_knocked = false;
            self.take_note();
        }
    }

    /// Tells the game if that changes the mode.
    fn change<T>(&mut self, action: impl FnOnce(&mut surefoot::Motor<V>) -> T) -> T {
        let before = self.motor.mode();
        let result = action(&mut self.motor);
        if self.motor.mode() != before {
            let mode = number_of(self.motor.mode());
            child::tell(&self.to_gd(), "mode_changed", vslice![mode]);
        }
        result
    }

    fn config(&self) -> Result<MotorConfig> {
        let mut config = MotorConfig::default()
            .speed(self.speed)
            .acceleration(self.acceleration)
            .braking(self.braking)
            .air_control(self.air_control)
            .jump_height(self.jump_height)
            .short_jump_height(self.short_jump_height)
            .grace_time(self.grace_time)
            .buffer_time(self.buffer_time)
            .turn_speed(self.turn_speed)
            .wall_jump(self.wall_jump_speed, self.wall_jump_time)
            .dash(self.dash_speed, self.dash_time, self.dash_cooldown)
            .mantle_height(self.mantle_height)
            .mantle_speed(self.mantle_speed)
            .climb_speed(self.climb_speed)
            .swim_speed(self.swim_speed);
        config.ladder_tag = (self.ladder_tag != 0).then_some(self.ladder_tag);
        config.water_tag = (self.water_tag != 0).then_some(self.water_tag);
        for (tag, friction) in by_tag("frictions", &self.frictions)? {
            config = config.friction(tag, friction);
        }
        for (tag, height) in by_tag("bounces", &self.bounces)? {
            config = config.bounce(tag, height);
        }
        check("gravity", self.gravity, 0.0..=child::LARGEST)?;
        surefoot::Motor::<V>::new(config.clone())?;
        Ok(config)
    }

    /// Gives the body and the signal for a take-off, unless the fault is the body's, which tells of it itself.
    fn drive(&mut self, dt: f32) -> Result<Option<(Gd<Body>, Option<&'static str>)>> {
        check_delta(dt)?;
        let body = body_of(&self.base())?;
        self.motor.set_config(self.config()?)?;
        let input = MotorInput::new(check_finite("stick", self.stick)?)
            .jump(self.jump)
            .dash(self.dash)
            .drop_through(self.drop_through);
        self.catch_up();
        let gravity = self.gravity;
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
            let floor = walker
                .outcome
                .report
                .ground
                .contact()
                .map(|floor| floor.tag);
            let is_on_pad = walker.character.is_grounded()
                && floor.is_some_and(|tag| self.bounces.contains_key(tag));
            let was_normal = self.motor.mode() == MotorMode::Normal;
            let wish = self.change(|motor| {
                motor.wish_in(&walker.character, mirror.level.borrow().world(), input, dt)
            });
            walker.step(
                mirror,
                wish,
                self.motor.velocity().length() + self.speed,
                dt,
            );
            self.motor
                .take_report(&walker.character, &walker.outcome.report);
            let has_risen = walker.character.vertical_speed() > rise.max(0.0);
            // Letting go of a ladder or leaving water may rise too.
            let is_meant = self.motor.mode() == MotorMode::Normal && (was_normal || self.jump);
            let signal = if is_on_pad { "bounced" } else { "jumped" };
            Ok((has_risen && is_meant && !self.is_knocked).then_some(signal))
        };
        let take_off = body.bind().act(Some(gravity), step);
        self.take_note();
        self.is_knocked = false;
        Ok(take_off.map(|take_off| (body, take_off)))
    }

    fn restore(&mut self, state: &VarDictionary) -> Result {
        let faced: Vector = crate::states::entry(state, "faced")?;
        self.motor
            .restore(decode(state, "motor", MotorState::from_bytes)?);
        self.faced = (faced != Vector::ZERO).then_some(faced);
        self.take_note();
        Ok(())
    }
}
