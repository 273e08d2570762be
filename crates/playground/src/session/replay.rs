//! The last seconds as a scenario.

use std::path::{Path, PathBuf};

use surefoot::Vec3;
use surefoot_scene::scenario::Move;
use surefoot_scene::{Runner, Scenario, Space};

use super::{CROWD, Session};
use crate::error::Result;
use crate::view::HERO;

/// A replay starts at least this many seconds back, and is tried from each of so many earlier seconds.
const SECONDS: f64 = 10.0;
const TRIES: u8 = 20;
/// A replay is true if the hero keeps to its real path within this share of its radius.
const TRUE_WITHIN: f32 = 0.01;

pub struct Replay {
    pub scenario: Scenario,
    /// What `surefoot run` will print for it.
    pub hash: u64,
}

impl Replay {
    /// Writes it into `folder`, under a name that holds its hash.
    pub fn save(&self, folder: &Path) -> Result<PathBuf> {
        let path = folder.join(format!("replay-{:016x}.toml", self.hash));
        match self.scenario.save(&path) {
            Ok(()) => Ok(path),
            Err(error) => Err(format!("cannot write {}: {error}", path.display()).into()),
        }
    }
}

impl<V: Space> Session<V> {
    /// A scenario cannot hold a character's whole state, so not every moment can be its start. This is
    /// from the latest one that gives the same path, or else the whole run, which gives the same bits.
    pub fn replay(&self) -> Result<Replay> {
        let whole = self.runner.replay();
        let tries = if whole.characters.len() > CROWD {
            0
        } else {
            TRIES
        };
        for earlier in 0..tries {
            let ticks = whole.tick_at(SECONDS + f64::from(earlier)) as usize;
            if let Some(start) = self.past.len().checked_sub(ticks)
                && let Some(replay) = self.replay_from(start, &whole)?
            {
                return Ok(replay);
            }
        }
        Ok(Replay {
            scenario: whole,
            hash: self.runner.hash(),
        })
    }

    fn replay_from(&self, start: usize, whole: &Scenario) -> Result<Option<Replay>> {
        let stage = || self.runner.stage().clone();
        let mut then = Runner::on_stage(whole.clone(), stage())?;
        then.restore(&self.past[start].snapshot)?;
        let scenario = rest_of(whole.clone(), &then);
        let mut again = Runner::<V>::on_stage(scenario.clone(), stage())?;
        let hero = &self.runner.characters()[HERO];
        let path = self.past.range(start + 1..).map(|moment| moment.hero);
        for real in path.chain([hero.position().to_vec3()]) {
            again.step()?;
            if again.characters()[HERO].position().to_vec3().distance(real)
                > TRUE_WITHIN * hero.radius()
            {
                return Ok(None);
            }
        }
        Ok(Some(Replay {
            scenario,
            hash: again.hash(),
        }))
    }
}

/// What is left of a scenario at the runner's tick, with everybody starting where they then are.
pub(super) fn rest_of<V: Space>(mut scenario: Scenario, runner: &Runner<V>) -> Scenario {
    let (clock, tick) = (runner.scenario(), runner.tick());
    for (index, (actor, body)) in scenario
        .characters
        .iter_mut()
        .zip(runner.characters())
        .enumerate()
    {
        actor.position = body.position().to_vec3();
        actor.facing = Some(runner.facing(index).to_vec3());
        let begun = actor
            .moves
            .partition_point(|next| clock.tick_at(next.at) < tick);
        let past: Vec<_> = actor.moves.drain(..begun).rev().collect();
        let height = past.iter().find_map(|earlier| earlier.height);
        for next in &mut actor.moves {
            next.at = clock.time_of(clock.tick_at(next.at) - tick);
        }
        let mut current = Move::new(0.0, runner.input(index).velocity);
        current.free = runner.input(index).free;
        current.hold.clone_from(&runner.input(index).hold);
        current.up = past.iter().find_map(|earlier| earlier.up);
        // The facing has tipped over with that up already.
        current.facing = current.up.and(actor.facing);
        if actor.motor.is_some() {
            // A motor starts at rest, unless it is given a push.
            let (report, up) = (runner.reports().get(index), body.up().to_vec3());
            let velocity = report.map_or(Vec3::ZERO, |report| report.velocity.to_vec3());
            let velocity = if clock.is_top_down() {
                velocity
            } else {
                velocity.slide(up) + up * body.vertical_speed()
            };
            current.knock_back = Some(velocity).filter(|&velocity| velocity != Vec3::ZERO);
            current.hold_jump = runner.input(index).hold_jump;
        }
        current.height = height.filter(|&height| height != actor.height);
        if current != Default::default() {
            actor.moves.insert(0, current);
        }
    }
    let now = clock.time_of(tick);
    let platforms = scenario
        .platforms
        .iter_mut()
        .flat_map(|platform| &mut platform.keys);
    let markers = scenario
        .markers
        .iter_mut()
        .flat_map(|marker| &mut marker.keys);
    for at in platforms
        .map(|key| &mut key.at)
        .chain(markers.map(|key| &mut key.at))
    {
        *at -= now;
    }
    scenario.seconds = clock.time_of(scenario.ticks().saturating_sub(tick));
    scenario.expectations.clear();
    scenario
}
