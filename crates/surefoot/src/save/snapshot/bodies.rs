//! Characters and what steers them, with their settings: a game may change those as it runs.
//!
//! Structs are taken apart whole, so that a new field cannot be forgotten here.

use super::{Save, SaveVisitor};
use crate::math::Vector;
use crate::motor::config::ByTag;
use crate::rail::Progress;
use crate::save::Saved;
use crate::save::agents::{avoidance, errand_fields};
use crate::save::pass::{Done, Pass};
use crate::sight::{Awareness, Senses, SensesState};
use crate::steer::{Agent, AgentState, Journey, Traffic, Traveller, Trip, WallState};
use crate::{
    Character, CharacterState, Config, Crowd, Filter, FixedStep, MAX_COORDINATE, Motor,
    MotorConfig, MotorState, PartId, Poses, Scout, Triggers, TriggersState, Wish,
};

/// Each has its name in the bytes, a blank value, and a pass over its fields.
macro_rules! leaves {
    ($($(#[$doc:meta])* $Type:ident $(<$V:ident>)?: $blank:expr, $fields:expr;)+) => {$(
        $(#[$doc])*
        impl<$($V: Vector)?> Save for $Type<$($V)?> {
            fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
                let label = (stringify!($Type), 0 $(+ $V::DIMENSIONS)?);
                visitor.leaf(label, self, Self::blank_state, $fields)
            }

            fn blank_state() -> Option<Self> {
                Some($blank)
            }
        }
    )+};
}

leaves! {
    CharacterState<V>: Self::blank(), Self::fields;
    MotorState<V>: Self::blank(), Self::fields;
    AgentState<V>: Self::blank(), Self::fields;
    Poses<V>: Self::blank(), Self::fields;
    TriggersState: Self::blank(), Self::fields;
    SensesState: Self::blank(), Self::fields;
    Progress: Self::blank(), Self::fields;
    Awareness<V>: Self::blank(), Self::fields;
    WallState<V>: Self::blank(), Self::fields;
    Trip: Self::blank(), Self::fields;
    Journey<V>: Self::blank(), Self::fields;
    Motor<V>: Self::default(), motor;
    Traveller: Self::new(0.0), traveller;
    Triggers<V>: Self::new(), |own, pass| own.state_mut().fields(pass);
    Senses<V>: Self::new(), senses;
    /// Only its rate. The time left over belongs to this machine's frames: peers differ in it, and a rollback must not repeat it.
    FixedStep: Self::default(), |own, pass| pass.f32("length of a step", &mut own.dt, 1.0 / 10_000.0..=1.0);
    /// It has nothing to save.
    Crowd<V>: Self::new(), |_, _| Ok(());
    /// It has nothing to save.
    Traffic<V>: Self::new(), |_, _| Ok(());
    /// It has nothing to save.
    Scout<V>: Self::new(), |_, _| Ok(());
}

/// The part that its filter ignores is not in the [bytes](crate::Snapshot::to_bytes).
impl<V: Vector> Save for Character<V> {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        let own = self.filter().fields().1;
        let ignored = visitor.handle(own).unwrap_or(own);
        let fields = |own: &mut Self, pass: &mut Pass| {
            let (mut config, mut state) = (own.config(), own.state());
            settings(&mut config, ignored, pass)?;
            state.fields(pass)?;
            if pass.is_reading() {
                own.set_config(config)?;
                own.restore(state);
            }
            Ok(())
        };
        visitor.leaf(
            ("Character", V::DIMENSIONS),
            self,
            Self::blank_state,
            fields,
        )
    }

    fn blank_state() -> Option<Self> {
        Self::new(Config::default(), V::default()).ok()
    }
}

fn settings(config: &mut Config, ignored: Option<PartId>, pass: &mut Pass) -> Done {
    let Config {
        radius,
        height,
        corner_radius,
        max_slope,
        step_height,
        gravity,
        max_drop,
        corner_nudge,
        flat_foot,
        keep_head,
        speed_along_slope,
        solid,
        strength,
        body_layers,
        body_mask,
        top_down,
        filter,
    } = config;
    for number in [
        radius,
        height,
        max_slope,
        step_height,
        gravity,
        corner_nudge,
        strength,
    ] {
        pass.any_f32(number)?;
    }
    for number in [corner_radius, max_drop] {
        pass.option(number, Pass::any_f32)?;
    }
    for flag in [flat_foot, keep_head, speed_along_slope, solid, top_down] {
        pass.flag("setting", flag)?;
    }
    let mut layers = filter.fields().0;
    for bits in [body_layers, body_mask, &mut layers] {
        pass.u32(bits)?;
    }
    let all = Filter::layers(layers);
    *filter = ignored.map_or(all, |part| all.ignoring(part));
    Ok(())
}

fn motor<V: Vector>(motor: &mut Motor<V>, pass: &mut Pass) -> Done {
    let Motor { config, state } = motor;
    let MotorConfig {
        speed,
        acceleration,
        braking,
        air_control,
        jump_height,
        short_jump_height,
        grace_time,
        buffer_time,
        turn_speed,
        mantle_height,
        mantle_speed,
        ladder_tag,
        climb_speed,
        water_tag,
        swim_speed,
        wall_jump_speed,
        wall_jump_time,
        dash_speed,
        dash_time,
        dash_cooldown,
        frictions,
        bounces,
    } = config;
    let numbers = [
        speed,
        acceleration,
        braking,
        air_control,
        jump_height,
        short_jump_height,
        grace_time,
        buffer_time,
        turn_speed,
        mantle_height,
        mantle_speed,
        climb_speed,
        swim_speed,
        wall_jump_speed,
        wall_jump_time,
        dash_speed,
        dash_time,
        dash_cooldown,
    ];
    for number in numbers {
        pass.any_f32(number)?;
    }
    for tag in [ladder_tag, water_tag] {
        pass.option(tag, Pass::u32)?;
    }
    for ByTag(list) in [frictions, bounces] {
        pass.sorted_list(
            list,
            |entry| entry.0,
            |pass, (tag, number)| {
                pass.u32(tag)?;
                pass.any_f32(number)
            },
        )?;
    }
    if matches!(pass, Pass::Read(..)) {
        config.check()?;
    }
    state.fields(pass)
}

fn traveller(traveller: &mut Traveller, pass: &mut Pass) -> Done {
    let Traveller {
        speed,
        braking_time,
        tolerance,
        patience,
    } = traveller;
    let amount =
        |pass: &mut Pass, amount: &mut f32| pass.f32("traveller", amount, 0.0..=MAX_COORDINATE);
    for number in [speed, braking_time, patience] {
        amount(pass, number)?;
    }
    pass.option(tolerance, amount)
}

/// An index or a count, of which the largest all mean the same.
fn size(pass: &mut Pass, size: &mut usize) -> Done {
    let mut saved = u32::try_from(*size).unwrap_or(u32::MAX);
    pass.u32(&mut saved)?;
    if pass.is_reading() {
        *size = saved as usize;
    }
    Ok(())
}

fn senses<V: Vector>(senses: &mut Senses<V>, pass: &mut Pass) -> Done {
    pass.option(&mut senses.budget, size)?;
    senses.state.fields(pass)
}

impl<V: Vector> Save for Agent<V> {
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Done {
        let held = visitor.handle(self.wish.fields().5).flatten();
        let fields = |own: &mut Self, pass: &mut Pass| {
            let Self {
                traveller: pace,
                map,
                priority,
                motor: own_motor,
                wish,
                errand,
                manoeuvre,
            } = own;
            traveller(pace, pass)?;
            size(pass, map)?;
            *priority = i16::from_le_bytes(pass.bytes(priority.to_le_bytes())?);
            pass.option(own_motor, |pass, own| motor(own, pass))?;
            next_wish(wish, held, pass)?;
            errand_fields(errand, pass)?;
            avoidance(manoeuvre, pass)
        };
        visitor.leaf(("Agent", V::DIMENSIONS), self, Self::blank_state, fields)
    }

    fn blank_state() -> Option<Self> {
        Some(Self::default())
    }
}

/// A step makes any numbers in a wish safe.
fn next_wish<V: Vector>(wish: &mut Wish<V>, held: Option<PartId>, pass: &mut Pass) -> Done {
    let (mut manner, velocity, displacement, mut jump, mut drops, _) = wish.fields();
    let mut vectors = [velocity, displacement].map(|vector| vector.to_vec3().to_array());
    pass.choice("wish", &mut manner, &[0, 1, 2, 3])?;
    for number in vectors.as_flattened_mut().iter_mut().chain([&mut jump]) {
        pass.any_f32(number)?;
    }
    pass.flag("wish", &mut drops)?;
    if pass.is_reading() {
        let [velocity, displacement] = vectors.map(|vector| V::from_vec3(vector.into()));
        let all = [
            Wish::walk(velocity),
            Wish::launch(velocity),
            Wish::free(velocity),
            Wish::placed(),
        ];
        let new = all[manner as usize].displace(displacement).jump(jump);
        let new = if drops { new.drop_through() } else { new };
        *wish = held.map_or(new, |part| new.hold(part));
    }
    Ok(())
}
