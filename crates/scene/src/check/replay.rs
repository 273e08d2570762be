//! The way to a finding, as a scenario's moves and keys.

use surefoot::Vec3;
use surefoot::route::Map;
use surefoot::steer::{Journey, Status, Traveller};

use super::explore::{Arrival, Search, start_of};
use super::moves::{End, Plan, Trial};
use crate::scenario::{Key, Move};
use crate::{Scenario, Space};

/// A replay goes on for this many seconds after its last move.
const AFTERMATH: f64 = 0.5;
/// A fault has no replay if the body does not get into it by any of this many ways.
const REHEARSALS: usize = 16;
/// A body keeps its velocity until its route asks for this share of the speed more or less, which keeps replays short.
const STEADY: f32 = 1e-3;
/// A route is given up after this many times as long as its length takes, and the longest flight.
const LEEWAY: f32 = 3.0;

/// A replay, and what the body did in it.
pub(super) struct Rehearsal {
    pub replay: Replay,
    /// Where it was after each tick, up to the end of its last move, and how that ended.
    pub path: Vec<Vec3>,
    pub end: End,
    /// Where it stands as the replay ends, if it does.
    pub rest: Option<Vec3>,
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

/// The ways to rehearse: the first, and others from all through the list.
pub(super) fn some_of<T>(ways: &[T]) -> impl Iterator<Item = &T> {
    ways.iter().step_by(ways.len().div_ceil(REHEARSALS).max(1))
}

impl<V: Space> Search<'_, V> {
    /// Takes the body from the start to a place, and on by one more move; `None` if it strays on the way.
    pub fn rehearse(&mut self, place: Option<u32>, last: Option<Plan>) -> Option<Rehearsal> {
        let (setting, places) = (self.setting, &self.places);
        let (scene, machines) = (&setting.scene, &setting.machines);
        let before = |&place: &u32| match places[place as usize].came_by {
            Arrival::Move((from, _)) => from,
            Arrival::Route(from) => Some(from),
        };
        let way_back = std::iter::successors(place, before).map(|place| &places[place as usize]);
        let last = last.map(|plan| (Arrival::Move((place, plan)), Vec3::ZERO));
        let legs = last
            .into_iter()
            .chain(way_back.map(|place| (place.came_by, place.position)));

        let (mut trial, mut path, mut end) = (Trial::new(setting), Vec::new(), End::Stands);
        let (mut inputs, mut runs) = (Vec::new(), vec![Vec::new(); machines.len()]);
        for (leg, goal) in legs.collect::<Vec<_>>().into_iter().rev() {
            end = match leg {
                _ if end != End::Stands => return None,
                Arrival::Move((from, plan)) => {
                    let start = start_of(setting, places, from).0.position().to_vec3();
                    (start.distance(trial.position()) < setting.grid.width)
                        .then(|| trial.go_on(plan))?
                }
                Arrival::Route(_) => {
                    let map = self.ground.maps.get_mut(&trial.arrangement.stops)?;
                    trial.travel(map, goal)?
                }
            };
            if let Arrival::Move((_, Plan::Call { machine, leg })) = leg {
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
        Some(Rehearsal {
            replay,
            path,
            end,
            rest: trial.stands().then(|| trial.position()),
        })
    }
}

impl<V: Space> Trial<'_, V> {
    /// Follows the map's route to a place, if it has one.
    fn travel(&mut self, map: &mut Map<V>, goal: Vec3) -> Option<End> {
        self.begin();
        let (setting, dt) = (self.setting, self.setting.scene.dt());
        let route = map.route(self.body.position(), V::from_vec3(goal)).ok()?;
        let ticks = (LEEWAY * route.length() / (setting.speed * dt)) as u32;
        let traveller = Traveller::new(setting.speed).braking_time(0.0);
        let (mut journey, mut velocity) = (Journey::along(&route), Vec3::ZERO);
        for _ in 0..=ticks.saturating_add(setting.patience) {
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
        if setting.grid.level(goal - self.position()).length() < setting.grid.width {
            self.make_for(goal);
        }
        Some(self.come_down(Vec3::ZERO))
    }
}
