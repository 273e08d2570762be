//! The fields of a saved agent.

use super::pass::{Done, Pass};
use super::states::{FASTEST, FURTHEST};
use super::{Kind, Saved};
use crate::math::Vector;
use crate::steer::agent::{Errand, Path};
use crate::steer::traffic::{Manoeuvre, Mode};
use crate::steer::{AgentState, Journey};
use crate::{MAX_COORDINATE, MotorState};

impl<V: Vector> Saved for AgentState<V> {
    const KIND: Kind = Kind::Agent;
    const DIMENSIONS: usize = V::DIMENSIONS;

    fn blank() -> Self {
        Self::default()
    }

    fn fields(&mut self, pass: &mut Pass) -> Done {
        let Self {
            errand,
            manoeuvre,
            motor,
        } = self;
        errand_fields(errand, pass)?;
        let mut has_motor = motor.is_some();
        pass.flag("mark of a motor", &mut has_motor)?;
        if has_motor {
            motor.get_or_insert_with(MotorState::blank).fields(pass)?;
        } else {
            *motor = None;
        }
        avoidance(manoeuvre, pass)
    }
}

pub(super) fn errand_fields<V: Vector>(errand: &mut Errand<V>, pass: &mut Pass) -> Done {
    let mut kind = match errand {
        Errand::None => 0,
        Errand::Route(_) => 1,
        Errand::Path(_) => 2,
    };
    pass.choice("errand", &mut kind, &[0, 1, 2])?;
    match (&errand, kind) {
        (Errand::Route(_), 1) | (Errand::Path(_), 2) => {}
        (_, 1) => *errand = Errand::Route(Journey::default()),
        (_, 2) => *errand = Errand::Path(Path::default()),
        _ => *errand = Errand::None,
    }
    match errand {
        Errand::None => {}
        Errand::Route(journey) => journey.fields(pass)?,
        Errand::Path(Path {
            points,
            is_closed,
            trip,
        }) => {
            pass.list(points, |pass, point| {
                pass.vector("waypoint", point, MAX_COORDINATE)
            })?;
            pass.flag("kind of path", is_closed)?;
            trip.fields(pass)?;
        }
    }
    Ok(())
}

pub(super) fn avoidance(manoeuvre: &mut Manoeuvre, pass: &mut Pass) -> Done {
    let Manoeuvre {
        mode,
        intent,
        target,
        velocity,
        made,
        facing,
        wait,
        leader,
        is_queuing,
        holds_back,
        concessions,
        stalled,
        calm,
        reached,
        aside,
        has_gathered,
        circled,
        detour,
        setbacks,
        ushers_to,
    } = manoeuvre;
    pass.choice("mode", mode, &[Mode::Free, Mode::Avoiding, Mode::Rejoining])?;
    for velocity in [intent, target, velocity, made] {
        pass.vector("velocity", velocity, FASTEST)?;
    }
    pass.vector("facing", facing, 2.0)?;
    pass.option(wait, |pass, wait| {
        pass.f32("time to decide", wait, -f32::MAX..=1.0)
    })?;
    pass.option(leader, |pass, (index, depth)| {
        pass.u32(index).and_then(|()| pass.u32(depth))
    })?;
    pass.flag("mark of queuing", is_queuing)?;
    pass.flag("mark of waiting", holds_back)?;
    pass.u32(concessions)?;
    pass.require("count of concessions", *concessions <= u8::MAX.into())?;
    for seconds in [stalled, calm, aside, circled] {
        pass.f32("timer", seconds, 0.0..=f32::MAX)?;
    }
    for place in [reached, detour, ushers_to] {
        pass.option(place, |pass, place| {
            pass.vector("place", place, 2.0 * FURTHEST)
        })?;
    }
    pass.flag("mark of rest", has_gathered)?;
    pass.u32(setbacks)
}
