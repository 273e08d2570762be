//! Play-tests a level: finds holes, traps and markers that cannot be reached.
//!
//! The library's route map says which ground there is and what leads where. The real walker tries what
//! no map holds: falls out of the level, waits for machines, and a closer look before a fault is reported.
//!
//! | file | job |
//! |---|---|
//! | `ground`, `tread` | a map for each way that the machines stand, and from its cells to places |
//! | `explore`, `moves`, `calls` | the moves beyond the map |
//! | `holes`, `traps`, `markers`, `replay` | from places and links to findings |

mod calls;
mod explore;
mod graph;
mod grid;
mod ground;
mod holes;
mod machines;
mod markers;
mod moves;
mod replay;
mod setting;
mod traps;
mod tread;

use surefoot::{Vec2, Vec3};

use crate::{Error, Scenario, Space, Stage};
use explore::Search;
use replay::Replay;
use setting::Setting;

/// How the body moves in a search. The defaults grow with its height.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Options {
    /// Lengths a second, on the ground and in the air; 5 for a body 1.8 tall.
    pub speed: Option<f32>,
    /// The upward speed of a jump, or 0 for none; by default, enough to reach its motor's
    /// `jump_height`, or without a motor half its own height.
    pub jump: Option<f32>,
}

/// The kinds of fault.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A place where the body falls, or in a view from above walks, out of the level.
    Hole,
    /// A place that it can stand in and not get back from.
    Trap,
    /// A marker that it cannot touch.
    Unreachable,
}

impl Kind {
    /// The word for it in reports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hole => "hole",
            Self::Trap => "trap",
            Self::Unreachable => "unreachable",
        }
    }
}

/// One fault.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub kind: Kind,
    /// In the hole, on the trap's floor, or at the marker.
    pub position: Vec3,
    /// The name of the marker that is unreachable.
    pub marker: Option<String>,
    /// One point for each cell of a hole's rim or a trap's floor.
    pub places: Vec<Vec3>,
    /// The way into a hole or a trap, if the body has gone all of it in one run.
    replay: Option<Replay>,
}

impl Finding {
    /// Whether [`Survey::replay`] has one for it.
    pub fn has_replay(&self) -> bool {
        self.replay.is_some()
    }
}

/// What a search found, and how closely it looked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// Holes, then traps, each with the largest first; then markers in their order.
    pub findings: Vec<Finding>,
    /// Where the body stood, once for each cell.
    pub places: Vec<Vec3>,
    /// The width of a cell.
    pub resolution: f32,
    /// The speed that it moved at.
    pub speed: f32,
    /// The upward speed of its jumps.
    pub jump: f32,
    /// The steps that the walker took, besides those that baked the map.
    pub steps: u64,
    /// How many moving platforms it sent from stop to stop, as doors and lifts.
    pub called_platforms: usize,
    /// How many moving platforms were held still, at least in the search for ways back: those that
    /// do not return to where they start, belts, and those that are past a limit.
    pub frozen_platforms: usize,
    /// The body alone in the level, with everything held still.
    scene: Scenario,
}

impl Survey {
    /// A scenario that walks into one of this survey's holes or traps. There is none for a marker, nor
    /// for a fault whose way the body has made move by move but could not repeat in one run.
    pub fn replay(&self, finding: &Finding) -> Option<Scenario> {
        Some(finding.replay.as_ref()?.in_scene(&self.scene))
    }

    /// The level as the search starts in it: the body alone, with platforms and markers held still.
    pub fn scene(&self) -> &Scenario {
        &self.scene
    }
}

/// Explores all that the scenario's first character can reach. With the `rayon` feature it uses
/// every core; the result is the same on any number.
///
/// `progress` is told the work done and the work known of, which grows.
///
/// # Errors
/// If there is no character, level or (in 3D) gravity, an option is out of range, or the ground
/// is too large for the body.
pub fn check(
    scenario: &Scenario,
    stage: &Stage,
    options: Options,
    progress: &mut dyn FnMut(u64, u64),
) -> Result<Survey, Error> {
    match scenario.dimensions {
        2 => check_in::<Vec2>(&Setting::new(scenario, stage, options)?, progress),
        _ => check_in::<Vec3>(&Setting::new(scenario, stage, options)?, progress),
    }
}

fn check_in<V: Space>(
    setting: &Setting<V>,
    progress: &mut dyn FnMut(u64, u64),
) -> Result<Survey, Error> {
    let mut search = Search::new(setting, progress)?;
    search.spread()?;
    search.reach_for_markers()?;
    let traps = search.traps()?;
    let mut findings = search.holes();
    findings.extend(traps);
    findings.extend(search.unreached());
    Ok(Survey {
        findings,
        places: search
            .one_for_each_cell(0..search.places.len() as u32)
            .map(|place| search.places[place as usize].position)
            .collect(),
        resolution: setting.grid.width,
        speed: setting.speed,
        jump: setting.jump,
        steps: search.steps,
        called_platforms: setting.machines.len(),
        frozen_platforms: setting.frozen_platforms,
        scene: setting.scene.clone(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ScenarioFile;

    #[test]
    fn faults_are_reported_even_if_no_replay_gets_there() {
        let text = "dimensions = 2\n\
            boxes = [{ min = [-4, -4], max = [4, 0] }, { min = [4, -4], max = [6, -3] },\
                     { min = [6, -4], max = [7, 5] }]\n\
            [[character]]\nname = 'player'\nposition = [0, 0]";
        let scenario = ScenarioFile::parse(text, "test.toml").unwrap().scenario;
        let stage = Stage::load(&scenario).unwrap();
        let setting = Setting::<Vec2>::new(&scenario, &stage, Options::default()).unwrap();
        let mut progress = |_, _| ();
        let mut search = Search::new(&setting, &mut progress).unwrap();
        search.spread().unwrap();
        for has_replay in [true, false] {
            let found = [search.traps().unwrap(), search.holes()].concat();
            let kinds: Vec<_> = found
                .iter()
                .map(|one| (one.kind, one.has_replay()))
                .collect();
            assert_eq!(kinds, [(Kind::Trap, has_replay), (Kind::Hole, has_replay)]);
            assert!(found[0].position.distance(Vec3::new(5.0, -3.0, 0.0)) < 0.5);
            assert!(found[1].position.distance(Vec3::new(-4.5, 0.0, 0.0)) < 1.0);
            // Without a map, the body follows no route.
            search.ground.maps.clear();
        }
    }
}
