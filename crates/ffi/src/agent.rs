//! The errands of a crowd's characters, and the step in which they avoid each other.

use std::mem::{swap, take};
use std::ops::{Deref, DerefMut};

use surefoot::route::LinkId;
use surefoot::steer::{AgentState, Traffic, Traveller};
use surefoot::{Config, Error, MotorInput, Save, SaveVisitor, Wish};

use crate::*;

/// What a character of a crowd is to do when that travels. With an errand it steers itself, and if it is solid it keeps out of
/// the way of others. With none it does as it is told, and never makes way, as a player does.
#[export(own_access, part_of = Character)]
type Agent<V> = surefoot::steer::Agent<V>;

/// An agent walks this many of its radii a second until it is given a traveller: 4 m/s for the default body.
const RADII_A_SECOND: f32 = 10.0;

/// A crowd's agents, at their characters' indices.
#[derive(Default)]
pub(crate) struct Errands<V: Vector> {
    agents: Vec<Agent<V>>,
    orders: Vec<Orders<V>>,
    traffic: Traffic<V>,
    /// A traffic takes a slice, so for a step the maps change places with these empty ones.
    maps: Vec<Map<V>>,
}

/// What the game has told one character for the next step only.
#[derive(Clone, Copy, Default)]
struct Orders<V: Vector> {
    wish: Option<Wish<V>>,
    input: Option<MotorInput<V>>,
}

impl<V: Vector> Errands<V> {
    pub(crate) fn add(&mut self, character: &Character<V>) {
        self.agents.push(Agent::new(Traveller::new(
            RADII_A_SECOND * character.radius(),
        )));
        self.orders.push(Orders::default());
    }

    pub(crate) fn swap_remove(&mut self, index: usize) {
        self.agents.swap_remove(index);
        self.orders.swap_remove(index);
    }
}

impl<V: Vector> Stateful for Members<V> {
    fn visit(&mut self, visitor: &mut SaveVisitor) -> Result<(), Error> {
        self.index.forget();
        // As slices, which keep their length: each character has a handle.
        let agents = &mut self.errands.agents[..];
        (&mut self.characters[..], &mut self.motors[..], agents).visit_state(visitor)
    }

    fn forget_tick(&mut self) {
        self.errands.orders.fill(Orders::default());
    }
}

/// A character has one motor. An agent that uses it borrows it by this, and gives it back by this again.
fn pass_motor<V: Vector>(agent: &mut Agent<V>, motor: &mut Motor<V>) {
    if let Some(own) = agent.motor_mut() {
        swap(own, motor);
    }
}

fn has_errand<V: Vector>(agent: &Agent<V>) -> bool {
    agent.journey().is_some() || agent.waypoint().is_some()
}

/// Tells a motor of a step, and gives the facing for the report.
fn finish_step<V: Vector>(
    (character, motor, agent): (&Character<V>, &mut Motor<V>, &mut Agent<V>),
    Orders { wish, input }: Orders<V>,
    report: &surefoot::Report<V>,
    dt: f32,
) -> V {
    let has_stepped = dt > 0.0 && dt.is_finite();
    if has_errand(agent) {
        if has_stepped && agent.motor_mut().is_none() {
            motor.rest(input.unwrap_or_default());
            // That is zero until it has set off.
            let _ = motor.set_facing(agent.facing());
        }
    } else if input.is_some() {
        motor.take_report(character, report);
        return motor.facing();
    } else if has_stepped && wish.is_none_or(|wish| wish.fields().0 != SUREFOOT_WISH_PLACED) {
        // One that is placed may be stepped by its motor elsewhere.
        motor.rest(MotorInput::default());
    }
    agent.facing()
}

/// A locked crowd, and an index there.
struct Member<C>(C, usize);

impl<V: Vector, C: Deref<Target = Crowd<V>>> Member<C> {
    fn new(handle: u64, lock: impl FnOnce(u64) -> Outcome<C>) -> Outcome<Self> {
        let Home::<V>::In(crowd) = *read(handle)? else {
            return Err(Failure::invalid(
                "only a character of a crowd has an agent".into(),
            ));
        };
        let crowd = lock(crowd)?;
        let index = crowd.index_of(handle)?;
        Ok(Self(crowd, index))
    }
}

impl<V: Vector, C: Deref<Target = Crowd<V>>> Deref for Member<C> {
    type Target = Agent<V>;

    fn deref(&self) -> &Agent<V> {
        &self.0.errands.agents[self.1]
    }
}

impl<V: Vector, C: DerefMut<Target = Crowd<V>>> DerefMut for Member<C> {
    fn deref_mut(&mut self) -> &mut Agent<V> {
        &mut self.0.errands.agents[self.1]
    }
}

impl<V: Vector> Access for Agent<V> {
    fn get(handle: u64) -> Outcome<impl Deref<Target = Self>> {
        Member::new(handle, Crowd::<V>::get)
    }

    fn get_mut(handle: u64) -> Outcome<impl DerefMut<Target = Self>> {
        Member::new(handle, Crowd::<V>::get_mut)
    }

    fn insert(self) -> Outcome<u64> {
        unreachable!("an agent comes with its character")
    }
}

/// Works on an agent that has its motor.
fn whole<V: Vector, T>(handle: u64, work: impl FnOnce(&mut Agent<V>) -> T) -> Outcome<T> {
    let Member(mut crowd, index) = Member::new(handle, Crowd::<V>::get_mut)?;
    let Members {
        errands, motors, ..
    } = &mut *crowd;
    let (agent, motor) = (&mut errands.agents[index], &mut motors[index]);
    pass_motor(agent, motor);
    let result = work(agent);
    pass_motor(agent, motor);
    Ok(result)
}

/// Works on `all`, with the maps of `handles` in its last places.
fn with_maps<V: Vector>(
    handles: &[u64],
    all: &mut [Map<V>],
    work: impl FnOnce(&mut [Map<V>]),
) -> Outcome {
    let Some((&handle, rest)) = handles.split_first() else {
        work(all);
        return Ok(());
    };
    let (map, place) = (&mut *Map::<V>::get_mut(handle)?, all.len() - handles.len());
    swap(map, &mut all[place]);
    let result = with_maps(rest, all, work);
    swap(map, &mut all[place]);
    result
}

/// Each map takes a frame of the stack, and a game needs one for each size of body.
const MOST_MAPS: usize = 64;

fn travel<V: Vector>(
    crowd: &mut Crowd<V>,
    world: &World<V>,
    handles: &[u64],
    dt: f32,
    places: Outputs<impl Layout + From<Stepped<V>>>,
) -> Outcome {
    if handles.len() > MOST_MAPS
        || (1..handles.len()).any(|end| handles[..end].contains(&handles[end]))
    {
        return Err(Failure::invalid(format!(
            "maps must be at most {MOST_MAPS}, and none may be there twice"
        )));
    }
    let Members {
        characters,
        motors,
        errands,
        is_parallel,
        ..
    } = crowd;
    let Errands {
        agents,
        orders,
        traffic,
        maps,
    } = errands;
    while maps.len() < handles.len() {
        maps.push(Map::bake(&World::new(), Config::default())?);
    }
    with_maps(handles, &mut maps[..handles.len()], |maps| {
        for (index, agent) in agents.iter_mut().enumerate() {
            let Orders { wish, input } = orders[index];
            let driven = input
                .filter(|_| !has_errand(agent))
                .map(|input| motors[index].wish_in(&characters[index], world, input, dt));
            if let Some(wish) = wish.or(driven) {
                agent.set_wish(wish);
            }
            // With no errand it would rest a motor that an input drives.
            if has_errand(agent) {
                pass_motor(agent, &mut motors[index]);
            }
        }
        let reports = match *is_parallel {
            #[cfg(not(target_family = "wasm"))]
            true => traffic.par_step(world, maps, characters, agents, dt),
            _ => traffic.step(world, maps, characters, agents, dt),
        };
        places.fill(reports.iter().enumerate().map(|(index, report)| {
            let (character, motor, agent) =
                (&characters[index], &mut motors[index], &mut agents[index]);
            if has_errand(agent) {
                pass_motor(agent, motor);
            }
            let orders = take(&mut orders[index]);
            let facing = finish_step((character, motor, agent), orders, report, dt);
            Stepped {
                report: *report,
                position: character.position(),
                facing,
            }
        }));
    })
}

#[export]
impl Crowd<V> {
    /// Steps each character as its agent wants, and writes its report at its index: routes, avoidance and bodies in one call.
    /// Agents that follow waypoints need no map. `report_count` is the crowd's length.
    fn travel(
        &mut self,
        world: &World<V>,
        maps: &[Handle<Map<V>>],
        dt: f32,
        reports: *mut Report<V>,
        report_count: usize,
    ) {
        let places = Outputs::new(reports, self.len_as(report_count)?, "reports")?;
        travel(self, world, maps, dt, places)?;
    }
}

#[export]
impl Agent<V> {
    /// How fast it walks, and how it arrives. Until this is set, it walks 10 of its radii a second.
    fn set_traveller(&mut self, traveller: Traveller);

    /// Which of the maps that the crowd travels with it finds routes on; the first by default.
    fn set_map(&mut self, index: usize);

    /// Those with a lower priority make way for it; 0 by default, and from -32,768 to 32,767.
    fn set_priority(&mut self, priority: i32) {
        let beyond = |_| {
            Failure::invalid(format!(
                "priority must be from -32768 to 32767, but is {priority}"
            ))
        };
        self.set_priority(priority.try_into().map_err(beyond)?);
    }

    /// Whether it speeds up, brakes and jumps by its character's motor on its errands; not by default. Its map must be baked for that motor.
    /// If so, the motor's velocity and stun carry on into an errand and out of it, and a knock-back acts during one.
    /// If not, each step of an errand brings the motor to rest, facing as the agent does, and drops any knock-back.
    fn set_uses_motor(&mut self, uses: bool) {
        self.set_motor(uses.then(Motor::default));
    }

    /// Sends it to a place by a route. For a chase, call this at every tick.
    fn go_to(&mut self, goal: V);

    /// Sends it on a copy of a journey, which may have costs or a route of its own.
    fn set_journey(&mut self, journey: &Journey<V>) {
        self.set_journey(journey.clone());
    }

    /// Sends it straight to each of these points in turn. It needs no map.
    fn follow(&mut self, waypoints: &[V], ends: Enum<Ends>) {
        self.follow(waypoints.iter().copied(), ends);
    }

    /// Ends its errand. It stands where it is, and no longer makes way.
    fn stop(&mut self);

    /// Its wish for the next step of travel only, which wins over a motor's input. With an errand, that gives the velocity,
    /// and the rest, such as a jump, is added unless it uses its motor.
    fn set_wish(self: Handle<Agent<V>>, wish: Wish<V>) {
        let Member(mut crowd, index) = Member::new(self, Crowd::<V>::get_mut)?;
        crowd.errands.orders[index].wish = Some(wish);
    }

    /// The input of its character's motor for the next step of travel only, if it has no errand: for a player.
    /// A step with neither brings the motor to rest, unless its wish is to stay placed.
    fn set_input(self: Handle<Agent<V>>, input: MotorInput<V>) {
        let Member(mut crowd, index) = Member::new(self, Crowd::<V>::get_mut)?;
        crowd.errands.orders[index].input = input;
    }

    /// How its errand is going. It has also arrived if it has none, or is as near to its goal as the bodies there allow.
    fn status(&self) -> Enum<Status>;

    /// A copy of its journey, if it goes by a route.
    fn journey(&self) -> Option<New<Journey<V>>> {
        self.journey().cloned()
    }

    /// Why it has no way, if it has none.
    fn no_way(&self) -> Option<Enum<NoWay>> {
        self.journey().and_then(Journey::no_way)
    }

    /// The number of the link that it has reached, if any. It stands still until the game calls `finish_link`.
    fn link(&self) -> Option<usize> {
        self.journey().and_then(Journey::link).map(LinkId::to_bits)
    }

    /// Says that the body has climbed the ladder or has been teleported, or that the door is open.
    fn finish_link(&mut self) {
        if let Some(journey) = self.journey_mut() {
            journey.finish_link();
        }
    }

    /// The index of the waypoint that it heads for, if it follows some.
    fn waypoint(&self) -> Option<usize>;

    /// A level unit vector that turns toward where it walks; zero until it has set off.
    fn facing(&self) -> V;

    /// All that it carries from one step to the next, without its settings and its character.
    fn save(self: Handle<Agent<V>>) -> Vec<u8> {
        whole::<V, _>(self, |agent| agent.state().to_bytes())?
    }

    /// Goes back to a saved state, and forgets any wish or input for the next step.
    fn restore(self: Handle<Agent<V>>, bytes: &[u8]) {
        let state = AgentState::<V>::from_bytes(bytes)?;
        whole(self, |agent| agent.restore(&state))?;
        let Member(mut crowd, index) = Member::new(self, Crowd::<V>::get_mut)?;
        crowd.errands.orders[index] = Orders::default();
    }
}
