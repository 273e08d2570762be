//! The fields of each state, in the format's order, with the values that each may have.
//!
//! Structs are taken apart whole, so that a new field cannot be forgotten here.

use std::marker::PhantomData;

use super::pass::{Done, Pass};
use super::{Kind, Saved};
use crate::character::state::{Crush, GroundPlane, Ride, Stance, State, Support, WallContact};
use crate::math::wide::Wide;
use crate::math::{Vec3, Vector};
use crate::motor::moves::Moves;
use crate::motor::state::Drive;
use crate::rail::Progress;
use crate::sight::{Awareness, SensesState};
use crate::steer::{Side, Status, Trip, WallState};
use crate::world::{Motion, Pose};
use crate::{CharacterState, MAX_COORDINATE, Motor, MotorMode, MotorState, Poses, TriggersState};

/// The mover keeps feet within this.
pub(super) const FURTHEST: f32 = 2.0 * MAX_COORDINATE;
/// No length within a body's reach is longer.
const LONGEST: f32 = 1e12;
/// Above the speed of the longest move in the shortest step, and its square is still finite.
pub(super) const FASTEST: f32 = 8e18;
/// For numbers that their owners make safe at each use.
const FINITE: f32 = f32::MAX;

impl<V: Vector> Saved for CharacterState<V> {
    const KIND: Kind = Kind::Character;
    const DIMENSIONS: usize = V::DIMENSIONS;

    fn blank() -> Self {
        Self {
            inner: State::default(),
            dimension: PhantomData,
        }
    }

    fn fields(&mut self, pass: &mut Pass) -> Done {
        character(&mut self.inner, pass, V::DIMENSIONS == 2)
    }
}

fn character(state: &mut State, pass: &mut Pass, flat: bool) -> Done {
    let State {
        feet,
        up,
        height,
        wanted_height,
        rise,
        inherited,
        stance,
        support,
        wall,
        ride,
        clock,
        last_slide,
        last_heading,
        fall_left,
        squeeze,
        crush,
        enclosure,
    } = state;
    for coordinate in &mut *feet {
        pass.f64("position", coordinate, FURTHEST)?;
    }
    pass.unit("up", up)?;
    for length in [height, wanted_height, squeeze] {
        pass.f32("height or overlap", length, 0.0..=LONGEST)?;
    }
    pass.f32("vertical speed", rise, -FASTEST..=FASTEST)?;
    pass.vector("platform's velocity", inherited, FASTEST)?;
    let in_plane = feet[2] == 0.0 && up.z == 0.0 && inherited.z == 0.0;
    pass.require("third coordinate", in_plane || !flat)?;
    let stances = [
        Stance::Air,
        Stance::Steep,
        Stance::Wedged,
        Stance::Walkable,
        Stance::Placed,
    ];
    pass.choice("stance", stance, &stances)?;
    ground(support, pass)?;
    pass.option(ride, |pass, Ride { key, pose }| {
        pass.pose(pose, flat)?;
        if pass.since(2) {
            return pass.u64(key);
        }
        *key = support.part.unwrap_or(0);
        Ok(())
    })?;
    pass.vector("last slide", last_slide, LONGEST)?;
    pass.vector("last heading", last_heading, LONGEST)?;
    pass.option(wall, wall_contact)?;
    pass.require("wall", wall.is_none() || !flat)?;
    if pass.since(2) {
        pass.option(fall_left, |pass, left| pass.f32("fall", left, 0.0..=FINITE))?;
        pass.option(clock, Pass::u64)?;
        pass.option(enclosure, Pass::u64)?;
    } else {
        // Two keys that only saved work.
        (0..2).try_for_each(|_| pass.option(&mut None, Pass::u64))?;
    }
    pass.option(crush, |pass, Crush { key, normal }| {
        if pass.since(2) {
            pass.vector("crush's normal", normal, 2.0)?;
        }
        pass.u64(key)
    })
}

fn ground(support: &mut Support, pass: &mut Pass) -> Done {
    let Support {
        point,
        normal,
        base: GroundPlane { height, slope },
        tag,
        one_way,
        part,
        face,
        on_step,
    } = support;
    pass.vector("ground's point", point, LONGEST)?;
    pass.vector("ground's normal", normal, 2.0)?;
    pass.f32("ground's height", height, -LONGEST..=LONGEST)?;
    pass.vector("ground's slope", slope, LONGEST)?;
    pass.u32(tag)?;
    pass.flag("ground's kind", one_way)?;
    pass.option(part, Pass::u64)?;
    pass.option(face, Pass::u32)?;
    if pass.since(2) {
        pass.flag("ground's kind", on_step)?;
    }
    Ok(())
}

fn wall_contact(pass: &mut Pass, wall: &mut WallContact) -> Done {
    let WallContact {
        part,
        piece,
        normal,
    } = wall;
    pass.u64(part)?;
    pass.u32(piece)?;
    pass.vector("wall's normal", normal, 2.0)?;
    if !pass.since(2) {
        pass.f32("wall's trust", &mut 0.0, 0.0..=LONGEST)?;
    }
    Ok(())
}

impl<V: Vector> Saved for MotorState<V> {
    const KIND: Kind = Kind::Motor;
    const DIMENSIONS: usize = V::DIMENSIONS;

    fn blank() -> Self {
        Motor::default().state()
    }

    fn fields(&mut self, pass: &mut Pass) -> Done {
        let Drive {
            velocity,
            facing,
            up,
            blocked,
            slide,
            jump_rise,
            grace_left,
            buffer_left,
            stun_left,
            jump_held,
            launching,
            awaits_report,
            moves,
        } = &mut self.inner;
        pass.vector("velocity", velocity, FASTEST)?;
        pass.unit("facing", facing)?;
        pass.unit_or_zero("up", up)?;
        pass.unit_or_zero("wall", blocked)?;
        pass.option(slide, |pass, slide| pass.vector("slide", slide, FASTEST))?;
        for number in [jump_rise, grace_left, buffer_left, stun_left] {
            pass.f32("jump or timer", number, 0.0..=FASTEST)?;
        }
        [jump_held, launching, awaits_report]
            .into_iter()
            .try_for_each(|flag| pass.flag("flag", flag))?;
        if pass.since(2) {
            motor_moves(moves, pass)?;
        }
        Ok(())
    }
}

fn motor_moves(moves: &mut Moves, pass: &mut Pass) -> Done {
    use MotorMode::*;
    let Moves {
        mode,
        ledge,
        landing,
        way,
        wall,
        time_left,
        wall_left,
        dash_wait,
        grip_wait,
        dash_held,
        dash_spent,
        stood,
    } = moves;
    pass.choice(
        "mode",
        mode,
        &[Normal, Dashing, Mantling, Climbing, Swimming],
    )?;
    pass.u64(ledge)?;
    pass.vector("landing", landing, LONGEST)?;
    pass.unit_or_zero("direction of its move", way)?;
    pass.unit_or_zero("wall", wall)?;
    for seconds in [time_left, wall_left, dash_wait, grip_wait] {
        pass.f32("timer", seconds, 0.0..=FASTEST)?;
    }
    [dash_held, dash_spent, stood]
        .into_iter()
        .try_for_each(|flag| pass.flag("flag", flag))
}

impl<V: Vector> Saved for Poses<V> {
    const KIND: Kind = Kind::Poses;
    const DIMENSIONS: usize = V::DIMENSIONS;

    fn blank() -> Self {
        Self::default()
    }

    fn fields(&mut self, pass: &mut Pass) -> Done {
        let Self {
            by_key,
            disabled,
            clock,
            dimension: _,
        } = self;
        keyed(pass, by_key, |pass, (pose, motion)| {
            part_pose::<V>(pass, pose)?;
            let Motion {
                from,
                moved_at,
                teleported_at,
                surface_velocity,
            } = motion;
            if !pass.since(2) {
                *from = *pose;
                return Ok(());
            }
            part_pose::<V>(pass, from)?;
            pass.u64(moved_at)?;
            pass.u64(teleported_at)?;
            let mut velocity = V::from_vec3(*surface_velocity);
            pass.vector("surface's velocity", &mut velocity, MAX_COORDINATE)?;
            *surface_velocity = velocity.to_vec3();
            Ok(())
        })?;
        if pass.since(2) {
            pass.u64(clock)?;
            pass.sorted_list(disabled, |&key| key, Pass::u64)
        } else {
            Ok(())
        }
    }
}

/// A pose with as many coordinates as `V` has.
fn part_pose<V: Vector>(pass: &mut Pass, pose: &mut Pose) -> Done {
    let mut own = pose.cast::<V>();
    pass.pose(&mut own, V::DIMENSIONS == 2)?;
    *pose = own.cast();
    Ok(())
}

fn keyed<'a, T: Default>(
    pass: &mut Pass<'a>,
    list: &mut Vec<(u64, T)>,
    fields: impl Fn(&mut Pass<'a>, &mut T) -> Done,
) -> Done {
    let entry = |pass: &mut Pass<'a>, (key, value): &mut (u64, T)| {
        pass.u64(key)?;
        fields(pass, value)
    };
    pass.sorted_list(list, |entry| entry.0, entry)
}

fn pair(pass: &mut Pass, (first, second): &mut (u64, u64)) -> Done {
    pass.u64(first)?;
    pass.u64(second)
}

impl Saved for TriggersState {
    const KIND: Kind = Kind::Triggers;

    fn blank() -> Self {
        Self::default()
    }

    fn fields(&mut self, pass: &mut Pass) -> Done {
        let Self {
            inside,
            places,
            poses,
        } = self;
        pass.sorted_list(inside, |&pair| pair, pair)?;
        keyed(pass, places, |pass, place: &mut Vec3| {
            pass.vector("position", place, FURTHEST)
        })?;
        keyed(pass, poses, |pass, pose| pass.pose(pose, false))
    }
}

impl Saved for Progress {
    const KIND: Kind = Kind::Progress;

    fn blank() -> Self {
        Self::default()
    }

    fn fields(&mut self, pass: &mut Pass) -> Done {
        let Self { along, goal } = self;
        pass.f64("distance", along, FINITE)?;
        pass.f64("goal", goal, FINITE)
    }
}

impl<V: Vector> Saved for Awareness<V> {
    const KIND: Kind = Kind::Awareness;
    const DIMENSIONS: usize = V::DIMENSIONS;

    fn blank() -> Self {
        Self::default()
    }

    fn fields(&mut self, pass: &mut Pass) -> Done {
        let Self {
            level,
            strength,
            noticed,
            last_known,
            age,
        } = self;
        pass.f32("level", level, 0.0..=1.0)?;
        pass.f32("strength", strength, 0.0..=FINITE)?;
        pass.flag("flag", noticed)?;
        pass.option(last_known, |pass, at| pass.vector("memory", at, FINITE))?;
        pass.f32("age", age, 0.0..=FINITE)
    }
}

impl Saved for SensesState {
    const KIND: Kind = Kind::Senses;

    fn blank() -> Self {
        Self::default()
    }

    fn fields(&mut self, pass: &mut Pass) -> Done {
        let Self { contacts, turn } = self;
        pair(pass, turn)?;
        pass.sorted_list(
            contacts,
            |contact| contact.0,
            |pass, (ids, awareness)| {
                pair(pass, ids)?;
                awareness.fields(pass)
            },
        )
    }
}

impl<V: Vector> Saved for WallState<V> {
    const KIND: Kind = Kind::Wall;
    const DIMENSIONS: usize = V::DIMENSIONS;

    fn blank() -> Self {
        Self::new(V::default(), Side::Nearer)
    }

    fn fields(&mut self, pass: &mut Pass) -> Done {
        let Self { facing, side, wall } = self;
        // The fields are public. What is not finite counts as zero, and is saved so.
        let direction = |pass: &mut Pass, direction: &mut V| {
            let mut finite = V::from_vec3(Wide::of(*direction).narrow_finite());
            pass.vector("direction", &mut finite, FINITE)?;
            if pass.is_reading() {
                *direction = finite;
            }
            Ok(())
        };
        direction(pass, facing)?;
        pass.choice("side", side, &[Side::Left, Side::Right, Side::Nearer])?;
        pass.option(wall, direction)
    }
}

impl Saved for Trip {
    const KIND: Kind = Kind::Trip;

    fn blank() -> Self {
        Self::default()
    }

    fn fields(&mut self, pass: &mut Pass) -> Done {
        let Self {
            status,
            waypoint,
            along,
            stalled,
            last,
        } = self;
        let statuses = [
            Status::Walking,
            Status::Arrived,
            Status::Blocked,
            Status::NoWay,
        ];
        pass.choice("status", status, &statuses)?;
        pass.u32(waypoint)?;
        pass.f64("distance", along, FINITE)?;
        pass.f32("time stalled", stalled, 0.0..=f32::INFINITY)?;
        pass.option(last, |pass, (feet, wished)| {
            for coordinate in feet {
                pass.f64("position", coordinate, FURTHEST)?;
            }
            pass.vector("last move", wished, FINITE)
        })
    }
}
