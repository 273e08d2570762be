//! The node that takes a body somewhere.

mod crossing;
mod maps;
mod traffic;
mod ways;

use std::collections::HashSet;
use std::rc::Rc;

use godot::classes::Engine;
use godot::classes::notify::NodeNotification;
use surefoot::route::Map;
use surefoot::steer::{self, AgentState, Journey, Status};

use self::crossing::Crossing;
use self::maps::{Kind, Ticket};
pub use self::traffic::Traffic;
use self::traffic::{Traveller, step_all};
use super::body::{Body, Walker, any_character};
use super::child::{self, LARGEST, body_of, check_delta, check_finite};
use super::mirror::{Collider, Level, Mirror};
use super::senses::place_of;
use super::*;
use crate::complaints::{Complaints, Fault, Result, check, complain, warnings};
use crate::states::{bytes, decode, entry, state};

twin!(
    #[derive(GodotClass)]
    #[twin(SurefootAgent2D(Node), SurefootAgent3D(Node), tool, init)]
    /// Takes its parent body to a place or after a node, round walls and other bodies. There is nothing to bake by hand.
    ///
    /// Its routes have a door, a plank or a stair if this body can take it, and follow changes to the level.
    /// The body's script applies no gravity and does not call `move_and_slide()`.
    pub struct Agent {
        /// The node that it goes to and keeps following, if any.
        #[export]
        #[var(get, set)]
        target: Option<Gd<Spatial>>,
        /// Whether it steps at each physics tick. If not, call `step_all()`.
        #[export]
        #[init(val = true)]
        automatic: bool,
        /// In units a second.
        #[export]
        #[init(val = 4.0 * METRE)]
        speed: f32,
        /// How near to its goal counts as there.
        #[export]
        #[init(val = 0.1 * METRE)]
        arrival_distance: f32,
        /// Whether, with no way to its goal, it goes as near as it can and has then arrived. It counts from the next goal on.
        #[export]
        or_nearest: bool,
        /// Agents with a lower priority make way for it. From -32768 to 32767.
        #[export]
        priority: i32,
        /// Whether it turns the body toward where it goes. In 2D from the side, it mirrors it.
        #[export]
        #[init(val = true)]
        turn_body: bool,
        /// In units a second squared.
        #[export]
        #[init(val = 20.0 * METRE)]
        gravity: f32,

        /// How high it jumps to get somewhere. At 0 it never does.
        #[export_group(name = "Leaps")]
        #[export]
        jump_height: f32,
        /// How far down it drops to get somewhere.
        #[export]
        drop_height: f32,
        /// The speed at which it crosses the air.
        #[export]
        #[init(val = 4.0 * METRE)]
        leap_speed: f32,

        mind: steer::Agent<V>,
        /// Where it is going now.
        goal: Option<Vector>,
        /// What `or_nearest` was when its journey began.
        is_for_nearest: bool,
        /// The status that the last signal told of.
        announced: i32,
        crossing: Option<Crossing>,
        ticket: Option<Ticket>,
        /// A map that could not be baked, which is not tried again.
        refused: Option<(Kind, Fault)>,
        /// While it is in the tree.
        mirror: Option<Rc<Mirror>>,
        complaints: Complaints,
        /// Those that leave it walking: a map that cannot grow with the level, or to its goal.
        map_complaints: Complaints,
        cover_complaints: Complaints,
        base: Base<Node>,
    }
);

#[godot_api]
impl INode for Agent {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => self.enter(),
            NodeNotification::EXIT_TREE => self.leave(),
            NodeNotification::INTERNAL_PHYSICS_PROCESS if self.automatic => self.tick(),
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings([
            body_of(&self.base()).map(drop),
            self.leaps().map(drop),
            self.check().map(drop),
        ])
    }
}

#[godot_api]
impl Agent {
    /// It has no goal.
    #[constant]
    const STATUS_IDLE: i32 = 0;
    /// It is on its way.
    #[constant]
    const STATUS_WALKING: i32 = 1;
    /// It is at its goal, or as near as the bodies there allow.
    #[constant]
    const STATUS_ARRIVED: i32 = 2;
    /// It has got nowhere for a second, and keeps trying.
    #[constant]
    const STATUS_BLOCKED: i32 = 3;
    /// There is no way. It stands still, and sets off if one opens.
    #[constant]
    const STATUS_NO_WAY: i32 = 4;

    /// It has reached its goal.
    #[signal]
    fn arrived();

    /// Something has stopped it for a second.
    #[signal]
    fn blocked();

    /// There is no way to its goal.
    #[signal]
    fn no_way(reason: GString);

    /// It has come to a link, which it will leave at the global position `exit`.
    #[signal]
    fn link_reached(link: Gd<Node>, exit: Vector);

    #[func]
    fn get_target(&self) -> Option<Gd<Spatial>> {
        self.target
            .as_ref()
            .filter(|target| target.is_instance_valid())
            .cloned()
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Spatial>>) {
        if target != self.get_target() {
            self.stop();
            self.target = target;
        }
    }

    /// Sends it to a global position on or just above the ground, in place of its `target`. It may be called at every tick.
    #[func]
    fn go_to(&mut self, position: Vector) {
        match check_finite("its goal", position) {
            Ok(_) => {
                self.target = None;
                // Another place is news, even if it gets there or finds no way at once.
                if self.goal != Some(position) {
                    self.announced = Self::STATUS_WALKING;
                }
                self.head_for(position);
            }
            Err(fault) => complain(&self.base(), &fault),
        }
    }

    /// Ends its journey, and clears its `target`.
    #[func]
    fn stop(&mut self) {
        (self.target, self.goal, self.announced) = (None, None, Self::STATUS_IDLE);
        self.mind.stop();
    }

    /// Whether it is on a link, or waits at one for `finish_link()`.
    #[func]
    fn is_on_link(&self) -> bool {
        self.crossing.is_some()
    }

    /// Says that your script has taken the body along its link, or has opened the door. It walks on to the link's end.
    #[func]
    fn finish_link(&mut self) {
        self.crossing = None;
        self.mind.journey_mut().map(Journey::finish_link);
    }

    /// One of the `STATUS_` constants, as of its last step.
    #[func]
    fn get_status(&self) -> i32 {
        match self.mind.status() {
            _ if self.goal.is_none() => Self::STATUS_IDLE,
            Status::Arrived => Self::STATUS_ARRIVED,
            Status::Blocked => Self::STATUS_BLOCKED,
            Status::NoWay => Self::STATUS_NO_WAY,
            _ => Self::STATUS_WALKING,
        }
    }

    /// Whether there is a way from the body to a global position.
    #[func]
    fn can_reach(&mut self, position: Vector) -> bool {
        self.ask(Some(position), |map, start| {
            map.can_reach(start, sf(position))
        })
        .unwrap_or(false)
    }

    /// The corners of the way from the body to a global position; none if there is no way.
    #[func]
    fn find_route(&mut self, position: Vector) -> Points {
        let route = self
            .ask(Some(position), |map, start| {
                map.route(start, sf(position)).ok()
            })
            .flatten();
        route
            .iter()
            .flat_map(|route| route.points())
            .map(|point| gd(point.0))
            .collect()
    }

    /// The length of that way; `INF` if there is none.
    #[func]
    fn get_route_length(&mut self, position: Vector) -> f32 {
        let route = self.ask(Some(position), |map, start| {
            map.route(start, sf(position)).ok()
        });
        route
            .flatten()
            .map_or(f32::INFINITY, |route| route.length())
    }

    /// A place that the body can reach by a way of about `within` or less, the same for the same `seed`; `INF` if it is off the map.
    #[func]
    fn find_random_place(&mut self, within: f32, seed: i64) -> Vector {
        let place = self
            .ask(None, |map, start| {
                map.random_place(start, within, seed as u64)
            })
            .flatten();
        place.map_or(Vector::splat(f32::INFINITY), gd)
    }

    /// Moves every agent in its physics space on by `delta` seconds, automatic or not.
    #[func]
    fn step_all(&mut self, delta: f32) {
        match check_delta(delta).and_then(|()| self.mirror()) {
            Ok(mirror) => {
                let _guard = self.base_mut();
                step_all(&mirror, false, delta);
            }
            Err(fault) => complain(&self.base(), &fault),
        }
    }

    /// All that it carries from one tick to the next, as plain values. Its `target` is named by its path.
    #[func]
    fn save_state(&self) -> VarDictionary {
        let target = self
            .get_target()
            .filter(|target| target.is_inside_tree() && self.base().is_inside_tree());
        let path = target
            .map(|target| self.base().get_path_to(&target))
            .unwrap_or_default();
        let crossing = self.crossing.unwrap_or(Crossing {
            exit: Vector::splat(f32::INFINITY),
            speed: 0.0,
        });
        state([
            ("link_exit", crossing.exit.to_variant()),
            ("link_speed", crossing.speed.to_variant()),
            ("agent", bytes(self.mind.state().to_bytes())),
            (
                "goal",
                self.goal
                    .unwrap_or(Vector::splat(f32::INFINITY))
                    .to_variant(),
            ),
            ("target", path.to_variant()),
            ("announced", self.announced.to_variant()),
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

impl Agent {
    fn enter(&mut self) {
        child::start(&mut self.base_mut());
        if Engine::singleton().is_editor_hint() {
            return;
        }
        // After the scripts, which set goals and move platforms.
        if self.base().get_physics_process_priority() == 0 {
            self.base_mut().set_physics_process_priority(1);
        }
        let body = body_of(&self.base()).ok();
        self.mirror = body.and_then(|body| Mirror::of(&body.upcast()).ok());
        if let Some(mirror) = &self.mirror {
            mirror
                .traffic
                .borrow_mut()
                .members
                .push(self.base().instance_id());
        }
    }

    fn leave(&mut self) {
        let own = self.base().instance_id();
        if let Some(mirror) = self.mirror.take() {
            mirror.traffic.borrow_mut().members.retain(|&id| id != own);
        }
        (self.ticket, self.refused, self.crossing) = (None, None, None);
    }

    fn mirror(&self) -> Result<Rc<Mirror>> {
        body_of(&self.base())?;
        Ok(self.mirror.clone().ok_or("it is not in the scene tree")?)
    }

    /// The first agent to have its turn steps them all.
    fn tick(&mut self) {
        let Ok(mirror) = self.mirror() else {
            self.complaints.review(&self.to_gd(), self.mirror());
            return;
        };
        let (tick, delta) = (
            Engine::singleton().get_physics_frames(),
            child::tick_length(&self.base()),
        );
        if mirror.traffic.borrow_mut().tick.replace(tick) != Some(tick) && delta > 0.0 {
            let _guard = self.base_mut();
            step_all(&mirror, true, delta);
        }
    }

    /// Gives its priority.
    fn check(&self) -> Result<i16> {
        check("speed", self.speed, 0.0..=LARGEST)?;
        check("arrival_distance", self.arrival_distance, 0.0..=LARGEST)?;
        Ok(check(
            "priority",
            self.priority as f32,
            i16::MIN.into()..=i16::MAX.into(),
        )? as i16)
    }

    fn leaps(&self) -> Result<[f32; 3]> {
        let gravity = check("gravity", self.gravity, 0.0..=LARGEST)?;
        let jump = (2.0 * gravity * check("jump_height", self.jump_height, 0.0..=LARGEST)?).sqrt();
        let drop = check("drop_height", self.drop_height, 0.0..=LARGEST)?;
        Ok([
            check("leap_speed", self.leap_speed, 0.0..=LARGEST)?,
            jump,
            drop,
        ])
    }

    fn head_for(&mut self, goal: Vector) {
        if self.goal.replace(goal).is_none() || self.is_for_nearest != self.or_nearest {
            let journey = Journey::to(sf(goal));
            self.mind.set_journey(if self.or_nearest {
                journey.or_nearest()
            } else {
                journey
            });
            self.is_for_nearest = self.or_nearest;
        } else {
            self.mind.go_to(sf(goal));
        }
    }

    fn follow_target(&mut self) -> Result {
        let Some(target) = &self.target else {
            return Ok(());
        };
        if !target.is_instance_valid() {
            self.stop();
            return Err("its target has been freed".into());
        }
        // One that jumps would seem to have left the map.
        let flies = |body: Gd<Body>| body.bind().walker.borrow().is_in_the_air();
        let is_waiting = self.goal.is_some() && target.clone().try_cast().is_ok_and(flies);
        if target.is_inside_tree() && !is_waiting {
            self.head_for(gd(check_finite("its target's position", place_of(target))?));
        }
        Ok(())
    }

    /// Has its body catch up, and sees to its map. Gives `None` if the fault is the body's, which tells of it itself.
    fn chart(
        &mut self,
        mirror: &Mirror,
        goal: Option<Vector>,
        is_step: bool,
    ) -> Result<Option<(Gd<Body>, Ticket)>> {
        let (body, leaps) = (body_of(&self.base())?, self.leaps()?);
        let read = |walker: &mut Walker, _: &Mirror| {
            Ok((Kind::new(walker, leaps), gd(walker.character.position())))
        };
        let Some((kind, place)) = body.bind().act_or_ask(Some(self.gravity), is_step, read) else {
            return Ok(None);
        };
        let (maps, level) = (&mut mirror.traffic.borrow_mut().maps, mirror.level.borrow());
        if let Some((_, fault)) = self.refused.as_ref().filter(|refused| refused.0 == kind) {
            return Err(fault.clone());
        }
        let ticket = maps
            .ticket(kind, place, &level)
            .inspect_err(|fault| self.refused = Some((kind, fault.clone())))?;
        self.ticket = Some(ticket.clone());
        let covered = [place]
            .into_iter()
            .chain(goal)
            .try_for_each(|place| maps.cover(&ticket, place, &level));
        self.cover_complaints.review(&self.to_gd(), covered);
        Ok(Some((body, ticket)))
    }

    /// `taken` has the bodies of the agents before it.
    fn get_ready(&mut self, mirror: &Mirror, taken: &mut HashSet<InstanceId>) -> Option<Traveller> {
        let node = self.to_gd();
        self.follow_target()
            .unwrap_or_else(|fault| complain(&node, &fault));
        let result = self.check().and_then(|priority| {
            let parent = self.base().get_parent();
            if parent.is_some_and(|body| !taken.insert(body.instance_id_unchecked())) {
                return Err("its body has another agent".into());
            }
            self.mind.set_priority(priority);
            self.mind
                .set_traveller(steer::Traveller::new(self.speed).tolerance(self.arrival_distance));
            self.chart(mirror, self.goal, true)
        });
        let (body, ticket) = self.complaints.review(&node, result)??;
        let walker = body.bind().walker.clone();
        Some(Traveller {
            node,
            body,
            walker,
            ticket,
        })
    }

    fn ask<T>(
        &mut self,
        goal: Option<Vector>,
        question: impl FnOnce(&mut Map<V>, V) -> T,
    ) -> Option<T> {
        let answer = self.mirror().and_then(|mirror| {
            let Some((body, ticket)) =
                self.chart(&mirror, goal.filter(|goal| goal.is_finite()), false)?
            else {
                return Ok(None);
            };
            let start = body.bind().walker.borrow().character.position();
            let maps = &mut mirror.traffic.borrow_mut().maps;
            maps.connect(&self.base().get_tree(), &mirror.level.borrow());
            Ok(maps.get(&ticket).map(|map| question(map, start)))
        });
        answer
            .inspect_err(|fault| complain(&self.base(), fault))
            .ok()?
    }

    /// Asks its map, if it has one by now.
    pub fn with_map<T>(&self, question: impl FnOnce(&mut Map<V>, V, Option<V>) -> T) -> Option<T> {
        let start = sf(place_of(&body_of(&self.base()).ok()?.upcast()));
        let maps = &mut self.mirror.as_ref()?.traffic.borrow_mut().maps;
        Some(question(
            maps.get(self.ticket.as_ref()?)?,
            start,
            self.goal.map(sf),
        ))
    }

    fn facing(&self) -> Option<Vector> {
        Some(gd(self.mind.facing()))
            .filter(|_| self.turn_body && self.get_status() == Self::STATUS_WALKING)
    }

    fn announce(&mut self) {
        let status = self.get_status();
        match status {
            _ if std::mem::replace(&mut self.announced, status) == status => {}
            Self::STATUS_ARRIVED => child::tell(&self.to_gd(), "arrived", &[]),
            Self::STATUS_BLOCKED => child::tell(&self.to_gd(), "blocked", &[]),
            Self::STATUS_NO_WAY => {
                let reason = self.mind.journey().and_then(Journey::no_way);
                let reason = reason.map(|reason| reason.to_string()).unwrap_or_default();
                child::tell(&self.to_gd(), "no_way", vslice![reason]);
            }
            _ => {}
        }
    }

    fn restore(&mut self, state: &VarDictionary) -> Result {
        let mind = decode(state, "agent", AgentState::from_bytes)?;
        let (goal, path, announced): (Vector, NodePath, _) = (
            entry(state, "goal")?,
            entry(state, "target")?,
            entry(state, "announced")?,
        );
        let (exit, speed): (Vector, _) = (entry(state, "link_exit")?, entry(state, "link_speed")?);
        self.crossing = exit.is_finite().then_some(Crossing { exit, speed });
        self.mind.restore(&mind);
        self.is_for_nearest = self.or_nearest;
        (self.goal, self.announced) = (goal.is_finite().then_some(goal), announced);
        self.target = self.base().try_get_node_as(&path);
        Ok(())
    }
}
