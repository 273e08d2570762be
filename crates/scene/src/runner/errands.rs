//! The agents of characters with `go`, and the maps that they find their routes on.

use surefoot::rail::Ends;
use surefoot::route::{Bake, LinkId, Map};
use surefoot::steer::{Agent, Traveller};
use surefoot::{Config, Motor, MotorConfig, Vec3};

use super::set::Set;
use super::{Runner, Space};
use crate::error::each;
use crate::scenario::{Actor, Go};
use crate::{Error, Scenario};

/// One map for each kind of body and way of leaping.
#[derive(Clone, Debug)]
pub(super) struct Maps<V: Space> {
    pub all: Vec<Map<V>>,
    /// Each lift's map and link, and the time from which it stands still for good.
    lifts: Vec<(usize, LinkId, f64)>,
}

/// A motor's settings with the speed and the jump that `go` asks for.
fn motor_for(scenario: &Scenario, actor: &Actor, go: &Go) -> Option<MotorConfig> {
    let height = if go.jump > 0.0 && scenario.gravity > 0.0 {
        go.jump * go.jump / (2.0 * scenario.gravity)
    } else {
        0.0
    };
    Some(actor.motor?.config().speed(go.speed).jump_height(height))
}

/// One for each character, or none if no character has `go`.
pub(super) fn agents<V: Space>(scenario: &Scenario) -> Result<Vec<Agent<V>>, Error> {
    let actors = &scenario.characters;
    let has_errands = actors.iter().any(|actor| actor.go.is_some());
    each(
        "character",
        if has_errands { actors } else { &[] },
        |actor| {
            let Some(go) = &actor.go else {
                return Ok(Agent::default());
            };
            let mut agent = Agent::new(Traveller::new(go.speed));
            agent.set_priority(go.priority);
            if let Some(goal) = go.to {
                agent.set_motor(motor_for(scenario, actor, go).map(Motor::new).transpose()?);
                agent.go_to(V::from_vec3(goal));
            } else {
                agent.follow(go.waypoints.iter().copied().map(V::from_vec3), Ends::Open);
            }
            Ok(agent)
        },
    )
}

/// All about a character that its map depends on.
#[derive(Clone, PartialEq)]
struct Kind {
    config: Config,
    leaps: Option<[f32; 3]>,
    motor: Option<MotorConfig>,
}

impl Kind {
    fn of(scenario: &Scenario, actor: &Actor, go: &Go) -> Self {
        Self {
            config: scenario
                .config(actor)
                .solid(false)
                .strength(0.0)
                .body_layers(1)
                .body_mask(1),
            leaps: (go.jump > 0.0 || go.drop > 0.0).then_some([go.speed, go.jump, go.drop]),
            motor: motor_for(scenario, actor, go),
        }
    }

    fn bake<V: Space>(&self, scenario: &Scenario, parallel: bool) -> Bake<V> {
        let [speed, jump, drop] = self.leaps.unwrap_or_default();
        let bake = scenario.bake(self.config, parallel);
        match &self.motor {
            Some(motor) => bake.motor(motor, drop),
            None => bake.leaps(speed, jump, drop),
        }
    }
}

/// Gives each lift's link, and the time from which it stands still for good.
fn add_lifts<V: Space>(map: &mut Map<V>, scenario: &Scenario, set: &Set<V>) -> Vec<(LinkId, f64)> {
    let platforms = scenario.platforms.iter().zip(&set.parts);
    let lifts = platforms.filter_map(|(platform, &part)| {
        let stops: Vec<_> = platform
            .stops()
            .iter()
            .map(|key| set.pose_of(key))
            .collect();
        // What the body cannot walk on to and off at every stop, such as a door, is no lift.
        let link = map.add_lift(&set.world, part?, &stops).ok()?;
        Some((link, platform.keys.last()?.at))
    });
    lifts.collect()
}

impl<V: Space> Runner<V> {
    /// The map that a character would have with this `go`, of the level as it is now and with its lifts.
    /// It covers the whole level, unless `narrow` chooses a part.
    ///
    /// # Errors
    /// As for [`Bake::bake`].
    pub fn map_for(
        &self,
        character: usize,
        go: &Go,
        narrow: impl FnOnce(Bake<V>) -> Bake<V>,
    ) -> Result<Map<V>, surefoot::Error> {
        let scenario = &self.scenario;
        let kind = Kind::of(scenario, &scenario.characters[character], go);
        let mut map = narrow(kind.bake(scenario, self.parallel)).bake(&self.set.world)?;
        add_lifts(&mut map, scenario, &self.set);
        Ok(map)
    }
}

impl<V: Space> Maps<V> {
    /// Also tells each agent which map is its own.
    pub fn bake(
        scenario: &Scenario,
        set: &Set<V>,
        agents: &mut [Agent<V>],
        parallel: bool,
    ) -> Result<Self, Error> {
        let mut kinds = Vec::<(_, Vec<Vec3>)>::new();
        for (actor, agent) in scenario.characters.iter().zip(agents) {
            let Some((go, goal)) = actor.go.as_ref().and_then(|go| Some((go, go.to?))) else {
                continue;
            };
            let kind = Kind::of(scenario, actor, go);
            let index = kinds
                .iter()
                .position(|(other, _)| *other == kind)
                .unwrap_or(kinds.len());
            kinds.resize(kinds.len().max(index + 1), (kind, Vec::new()));
            agent.set_map(index);
            // Seen from above there is ground everywhere, and the map must reach as far as the goal.
            kinds[index].1.extend(
                [actor.position]
                    .into_iter()
                    .chain(scenario.is_top_down().then_some(goal)),
            );
        }
        let mut maps = Self {
            all: Vec::new(),
            lifts: Vec::new(),
        };
        for (kind, starts) in kinds {
            let bake = kind
                .bake(scenario, parallel)
                .reachable_from(starts.into_iter().map(V::from_vec3));
            let mut map = bake.bake(&set.world)?;
            for (link, end) in add_lifts(&mut map, scenario, set) {
                maps.lifts.push((maps.all.len(), link, end));
            }
            maps.all.push(map);
        }
        Ok(maps)
    }

    /// For after the platforms have moved to where they are at `time`.
    pub fn update(&mut self, set: &Set<V>, time: f64) -> Result<(), Error> {
        for (map, link, _) in self.lifts.extract_if(.., |&mut (.., end)| time > end) {
            self.all[map].remove_link(link)?;
        }
        Ok(self
            .all
            .iter_mut()
            .try_for_each(|map| map.update(&set.world))?)
    }

    pub fn searches(&self) -> u64 {
        self.all.iter().map(Map::searches).sum()
    }
}
