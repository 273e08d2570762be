//! The wall follower node.

use godot::classes::notify::NodeNotification;
use surefoot::steer::{self, Side, WallState};

use super::body::{Body, Walker};
use super::child::{self, LARGEST, body_of, check_delta, check_finite};
use super::mirror::Mirror;
use super::*;
use crate::complaints::{Complaints, Result, check, complain, warnings};
use crate::states::{bytes, decode, state};

const SIDES: [Side; 3] = [Side::Nearer, Side::Left, Side::Right];

twin!(
    #[derive(GodotClass)]
    #[twin(SurefootWallFollower2D(Node), SurefootWallFollower3D(Node), tool, init)]
    /// Walks its parent body ahead until it meets a wall, and then along it: a patrol that needs no waypoints.
    ///
    /// In 2D from the side it turns back at walls. With the body's `max_drop`, a ledge is a wall.
    pub struct WallFollower {
        /// Whether it steps at each physics tick. If not, call `step()`.
        #[export]
        #[init(val = true)]
        automatic: bool,
        /// In units a second.
        #[export]
        #[init(val = 2.0 * METRE)]
        speed: f32,
        /// The hand on which it keeps walls.
        #[export(enum = (Nearer, Left, Right))]
        side: i32,
        /// The way that it is going, in global axes. While this is zero, it sets off the way that the body faces.
        #[export]
        heading: Vector,
        /// In units a second squared.
        #[export]
        #[init(val = 20.0 * METRE)]
        gravity: f32,
        /// Whether it turns the body toward where it goes. In 2D from the side, it mirrors it.
        #[export]
        #[init(val = true)]
        turn_body: bool,

        /// The wall that it follows, and the hand that it has chosen.
        state: Option<WallState<V>>,
        complaints: Complaints,
        base: Base<Node>,
    }
);

#[godot_api]
impl INode for WallFollower {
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
        warnings([body_of(&self.base()).map(drop), self.state().map(drop)])
    }
}

#[godot_api]
impl WallFollower {
    /// Moves the body on by `delta` seconds.
    #[func]
    fn step(&mut self, delta: f32) {
        let (result, node) = (self.drive(delta), self.to_gd());
        if let Some(Some(mut body)) = self.complaints.review(&node, result) {
            let facing = self.turn_body.then_some(self.heading);
            body.bind_mut().finish(facing);
        }
    }

    /// All that it carries from one tick to the next, as plain values.
    #[func]
    fn save_state(&self) -> VarDictionary {
        let side = self.state.map_or(Side::Nearer, |state| state.side);
        state([(
            "wall",
            bytes(
                self.state()
                    .unwrap_or(WallState::new(V::ZERO, side))
                    .to_bytes(),
            ),
        )])
    }

    /// Goes back to a state from `save_state()`. Returns whether it could be read; if not, nothing changes.
    #[func]
    fn restore_state(&mut self, state: VarDictionary) -> bool {
        match decode(&state, "wall", WallState::<V>::from_bytes) {
            Ok(state) => (self.heading, self.state) = (gd(state.facing), Some(state)),
            Err(fault) => {
                complain(&self.base(), &fault);
                return false;
            }
        }
        true
    }
}

impl WallFollower {
    /// The last state, with what the properties say.
    fn state(&self) -> Result<WallState<V>> {
        check("speed", self.speed, 0.0..=LARGEST)?;
        check("gravity", self.gravity, 0.0..=LARGEST)?;
        let side = *SIDES
            .get(self.side as usize)
            .ok_or(format!("side must be 0, 1 or 2, but is {}", self.side))?;
        let mut state = self.state.unwrap_or(WallState::new(V::ZERO, side));
        state.facing = check_finite("heading", self.heading)?;
        if side != Side::Nearer {
            state.side = side;
        }
        Ok(state)
    }

    /// Gives the body, unless the fault is the body's, which tells of it itself.
    fn drive(&mut self, dt: f32) -> Result<Option<Gd<Body>>> {
        check_delta(dt)?;
        let (body, mut state) = (body_of(&self.base())?, self.state()?);
        let step = |walker: &mut Walker, mirror: &Mirror| {
            if state.facing == V::ZERO {
                state.facing = sf(forward(&walker.transform));
            }
            let follower = with_axes(steer::WallFollower::new(self.speed));
            let wish = follower.wish(
                &mut state,
                mirror.level.borrow().world(),
                &mut walker.character,
                dt,
            );
            walker.step(mirror, wish, self.speed, dt);
            Ok(())
        };
        let stepped = body.bind().act(Some(self.gravity), step);
        (self.heading, self.state) = (gd(state.facing), Some(state));
        Ok(stepped.map(|()| body))
    }
}
