//! Each library's bake and routes, timed.

use anyhow::{Context, Result, bail, ensure};
use surefoot::route::Map;
use surefoot::{Config, Vec3, World};

use super::trips::Ends;
use crate::levels::Level;
use crate::peers::Peers;
use crate::timing::{Fastest, timed};

const ROUNDS: usize = 3;
/// The width of Recast's voxels, in metres.
const CELL: f32 = 0.1;

#[derive(Clone, Copy)]
pub enum Finder {
    Surefoot,
    Recast,
}

impl Finder {
    /// Those that are here, ours first.
    pub fn all(peers: &Peers) -> impl Iterator<Item = Self> {
        [Self::Surefoot]
            .into_iter()
            .chain(peers.has("recast").then_some(Self::Recast))
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Surefoot => "surefoot",
            Self::Recast => "Recast",
        }
    }
}

/// One library's answers, with the least times of all rounds in seconds.
pub struct Found {
    pub finder: Finder,
    pub baking: f64,
    pub bytes: f64,
    /// Of each trip's search.
    pub times: Fastest,
    /// Each trip's corners; none if it has no route.
    pub routes: Vec<Vec<Vec3>>,
}

impl Found {
    /// The trips that have a route.
    pub fn count(&self) -> usize {
        self.routes.iter().filter(|route| !route.is_empty()).count()
    }

    fn run_ours(&mut self, world: &World, trips: &[Ends]) -> Result<()> {
        let (seconds, map) = timed(|| Map::bake(world, Config::default()));
        let mut map = map?;
        (self.baking, self.bytes) = (self.baking.min(seconds), map.memory_used() as f64);
        for (trip, &[from, to]) in trips.iter().enumerate() {
            let (seconds, route) = timed(|| map.route(from, to));
            self.times.record(trip, seconds);
            let points = route.iter().flat_map(|route| route.points());
            self.routes[trip] = points.map(|point| point.0).collect();
        }
        Ok(())
    }

    fn run_recast(&mut self, peers: &Peers) -> Result<()> {
        let words = recast_words("routes.obj", "ends.f32");
        let output = peers.call(&words.iter().map(String::as_str).collect::<Vec<_>>(), &[])?;
        let numbers = |line: &str| line.split(' ').map(str::parse).collect();
        let lines: Result<Vec<Vec<f32>>, _> = output.lines().map(numbers).collect();
        let lines = lines.context("cannot read the output of recast")?;
        ensure!(
            lines.len() == 1 + self.routes.len(),
            "recast left out trips"
        );
        let [seconds, bytes] = lines[0][..] else {
            bail!("recast did not tell of its bake");
        };
        (self.baking, self.bytes) = (self.baking.min(seconds.into()), bytes.into());
        for (trip, line) in lines[1..].iter().enumerate() {
            self.times.record(trip, line[0].into());
            self.routes[trip] = line[1..]
                .as_chunks::<3>()
                .0
                .iter()
                .map(|&corner| corner.into())
                .collect();
        }
        Ok(())
    }
}

/// The command that has Recast bake a level for the default body.
pub fn recast_words(level: &str, ends: &str) -> Vec<String> {
    let body = Config::default();
    let sizes = [
        body.radius,
        body.height,
        body.step_height,
        body.max_slope,
        CELL,
    ];
    let files = ["recast", level, ends].map(String::from);
    files
        .into_iter()
        .chain(sizes.map(|size| size.to_string()))
        .collect()
}

/// The libraries take turns at the same level and trips.
pub fn race(peers: &Peers, level: &Level, world: &World, trips: &[Ends]) -> Result<Vec<Found>> {
    peers.write_level("routes.obj", &level.faces)?;
    peers.write_points("ends.f32", trips.as_flattened().iter().copied())?;
    let untried = |finder| Found {
        finder,
        baking: f64::INFINITY,
        bytes: 0.0,
        times: Fastest::default(),
        routes: vec![Vec::new(); trips.len()],
    };
    let mut all: Vec<_> = Finder::all(peers).map(untried).collect();
    for _ in 0..ROUNDS {
        for found in &mut all {
            match found.finder {
                Finder::Surefoot => found.run_ours(world, trips)?,
                Finder::Recast => found.run_recast(peers)?,
            }
        }
    }
    Ok(all)
}
