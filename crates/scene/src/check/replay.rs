//! The way to a finding, as a scenario's moves and keys.

use surefoot::Vec3;
use surefoot::steer::{Journey, Status, Traveller};

use super::explore::{Arrival, Search};
use super::moves::{End, Plan, Trial};
use crate::scenario::{Key, Move};
use crate::{Scenario, Space};
use surefoot::route::Map;

/// A replay goes on for this many seconds after its last move.
const AFTERMATH: f64 = 0.5;
/// A fault is dropped if the body does not get into it by any of this many ways.
pub(super) const REHEARSALS: usize = 16;
/// A body keeps its velocity until its route asks for this share of the speed more or less, which keeps replays short.
const STEADY: f32 = 1e-3;
/// A route is given up after this many times as long as its length takes, and a fall for each of its points.
const LEEWAY: f32 = 3.0;

/// A replay, and what the body did in it.
pub(super) struct Rehearsal<'a, V: Space> {
    pub replay: Replay,
    /// Where it was after each tick, up to the end of its last move, and how that ended.
    pub path: Vec<Vec3>,
    pub end: End,
    /// The body and the world as the replay ends.
    pub trial: Trial<'a, V>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Replay {
    moves: Vec<Move>,
    /// Each machine's index among the platforms, and keys that run it when the body waits for it.
    keys: Vec<(usize, Vec<Key>)>,
    seconds: f64,
}

impl Replay {
    /// `scene` is the one that was searched.
    pub fn in_scene(&self, scene: &Scenario) -> Scenario {
        let mut scene = scene.clone();
        scene.characters[0].moves.clone_from(&self.moves);
        for (index, keys) in &self.keys {
            if let Some(platform) = scene.platforms.get_mut(*index) {
                platform.keys.clone_from(keys);
            }
        }
        scene.seconds = self.seconds;
        scene
    }
}

impl<'a, V: Space> Search<'a, V> {
    /// Takes the body from the start to a place, and on by one more move.
    pub fn rehearse(&mut self, place: Option<u32>, last: Option<Plan>) -> Rehearsal<'a, V> {
        let setting = self.setting;
        let (scene, machines) = (&setting.scene, &setting.machines);
        let before = |&place: &u32| match self.places[place as usize].came_by {
            Arrival::Move((from, _)) => from,
            Arrival::Route(from) => Some(from),
        };
        let way_back =
            std::iter::successors(place, before).map(|place| &self.places[place as usize]);
        let legs = way_back.map(|place| match place.came_by {
            Arrival::Move((_, plan)) => Leg::Move(plan),
            Arrival::Route(_) => Leg::Route(place.position),
        });
        let legs: Vec<_> = last.map(Leg::Move).into_iter().chain(legs).collect();

        let (mut trial, mut path, mut end) = (Trial::new(setting), Vec::new(), End::Stands);
        let (mut inputs, mut runs) = (Vec::new(), vec![Vec::new(); machines.len()]);
        for leg in legs.into_iter().rev() {
            end = match leg {
                Leg::Move(plan) => trial.go_on(plan),
                Leg::Route(goal) => {
                    let map = self.ground.maps.known(&trial.arrangement);
                    map.map_or(End::Adrift, |map| trial.travel(map, goal))
                }
            };
            if let Leg::Move(Plan::Call { machine, leg }) = leg {
                let (keys, machine) = (&mut runs[machine], &machines[machine]);
                let leg = machine.legs[leg];
                // With a key on every tick, no rounding depends on when the leg starts.
                let start = [machine.stops[usize::from(leg.from)]].into_iter();
                let ticks = (inputs.len() as u32..).zip(start.chain(machine.run(scene, leg)));
                keys.extend(ticks.map(|(tick, key)| Key {
                    at: scene.time_of(tick),
                    ..key
                }));
            }
            inputs.append(&mut trial.inputs);
            path.append(&mut trial.path);
        }
        inputs.push(Move::default());

        let (mut moves, mut velocity) = (Vec::new(), Vec3::ZERO);
        let seconds = scene.time_of(inputs.len() as u32 + scene.tick_at(AFTERMATH));
        for _ in 0..=scene.tick_at(AFTERMATH) {
            trial.step(Move::default());
        }
        for (tick, input) in (0..).zip(inputs) {
            if input != Move::new(0.0, std::mem::replace(&mut velocity, input.velocity)) {
                moves.push(Move {
                    at: scene.time_of(tick),
                    ..input
                });
            }
        }
        let keys = machines.iter().zip(runs).map(|(machine, mut keys)| {
            if keys.is_empty() {
                keys = machine.idle_keys(seconds);
            }
            (machine.index, keys)
        });
        let replay = Replay {
            moves,
            keys: keys.collect(),
            seconds,
        };
        Rehearsal {
            replay,
            path,
            end,
            trial,
        }
    }
}

#[derive(Clone, Copy)]
enum Leg {
    Move(Plan),
    /// By the map, to here.
    Route(Vec3),
}

impl<V: Space> Trial<'_, V> {
    /// Follows the map's route to a place.
    fn travel(&mut self, map: &mut Map<V>, goal: Vec3) -> End {
        self.begin();
        let (setting, dt) = (self.setting, self.setting.scene.dt());
        let Ok(route) = map.route(self.body.position(), V::from_vec3(goal)) else {
            return End::Adrift;
        };
        let walking = (LEEWAY * route.length() / (setting.speed * dt)) as u32;
        let ticks = walking.saturating_add(
            setting
                .patience
                .max(1)
                .saturating_mul(route.points().len() as u32),
        );
        let traveller = Traveller::new(setting.speed).braking_time(0.0);
        let (mut journey, mut velocity) = (Journey::along(&route), Vec3::ZERO);
        for _ in 0..ticks {
            let wish = traveller.by_route(&mut journey, map, &self.body, dt);
            if journey.status() != Status::Walking || setting.is_out(self.position()) {
                break;
            }
            let (_, wanted, _, jump, drop, _) = wish.fields();
            if wanted.to_vec3().distance(velocity) > STEADY * setting.speed {
                velocity = wanted.to_vec3();
            }
            let jump = if self.stands() { jump } else { 0.0 };
            self.step(Move {
                drop,
                ..Move::new(0.0, velocity).jumping(jump)
            });
        }
        // The next move was tried from just there.
        let rest = setting.grid.level(goal - self.position());
        if rest.length() < setting.grid.width {
            let (input, ticks) = self.pace(rest);
            (0..ticks).for_each(|_| _ = self.step(input.clone()));
        }
        self.come_down(Vec3::ZERO)
    }
}
