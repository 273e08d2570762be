//! One crowd, walked in turn by surefoot and by other controllers.

use anyhow::{Context, Result};
use surefoot::{Vector, World};
use surefoot_scene::Scenario;

use crate::peers::Peers;
use crate::table;
use crate::timing::Fastest;
use crate::walkers::Walkers;

pub const ROUNDS: usize = 3;

/// Another controller, whose scenario has been written.
pub struct Rival {
    /// From 1 to [`ROUNDS`].
    pub rounds: usize,
    pub command: Vec<&'static str>,
    pub variables: Vec<(&'static str, &'static str)>,
}

/// How a controller did.
pub struct Finish {
    /// Of a character's step, in the best round.
    pub nanoseconds: f64,
    /// The mean way over the ground plan and the share of steps on the ground, to show that all did the same job.
    conduct: String,
}

pub struct Race {
    pub ours: Finish,
    pub our_ticks: Fastest,
    pub rivals: Vec<Finish>,
}

pub fn run<V: Vector>(
    peers: &Peers,
    scenario: &Scenario,
    (world, start): (&World<V>, &Walkers<V>),
    rivals: &[Rival],
) -> Result<Race> {
    let (mut best, mut our_ticks) = (Fastest::default(), Fastest::default());
    let mut conducts = vec![our_conduct(scenario, world, start.clone())];
    for round in 0..ROUNDS {
        let (mut walkers, mut total) = (start.clone(), 0.0);
        for tick in 0..scenario.ticks() {
            let seconds = walkers.step(world);
            our_ticks.record(tick as usize, seconds);
            total += seconds;
        }
        best.record(0, total);
        for (index, rival) in rivals
            .iter()
            .enumerate()
            .filter(|(_, rival)| round < rival.rounds)
        {
            let trace: &[&str] = if round == 0 {
                &["--trace", "trace.csv"]
            } else {
                &[]
            };
            let output = peers.call(&[&rival.command, trace].concat(), &rival.variables)?;
            let summary: serde_json::Value = serde_json::from_str(&output)?;
            best.record(
                1 + index,
                summary["step_seconds"]
                    .as_f64()
                    .context("no `step_seconds`")?,
            );
            if round == 0 {
                let rows: Option<Vec<_>> = peers
                    .read("trace.csv")?
                    .lines()
                    .skip(1)
                    .map(trace_row)
                    .collect();
                conducts.push(conduct(&rows.context("the trace is damaged")?, scenario));
            }
        }
    }
    let steps = scenario.characters.len() as f64 * f64::from(scenario.ticks());
    let finish = |(index, conduct)| Finish {
        nanoseconds: best.of(index) * 1e9 / steps,
        conduct,
    };
    let mut rivals: Vec<_> = conducts.into_iter().enumerate().map(finish).collect();
    Ok(Race {
        ours: rivals.remove(0),
        our_ticks,
        rivals,
    })
}

pub fn compare_conduct<'a>(columns: &[&str], races: impl IntoIterator<Item = (&'a str, Race)>) {
    table::start(
        "The same job: the mean way walked, and the share of steps on the ground.",
        columns,
    );
    for (label, race) in races {
        let finishes = [race.ours].into_iter().chain(race.rivals);
        table::row(label, finishes.map(|finish| finish.conduct));
    }
}

/// A character at a tick.
struct Row {
    plan: [f64; 2],
    grounded: bool,
}

fn trace_row(line: &str) -> Option<Row> {
    let [_tick, _name, x, _y, z, grounded] = line.split(',').collect::<Vec<_>>()[..] else {
        return None;
    };
    Some(Row {
        plan: [x.parse().ok()?, z.parse().ok()?],
        grounded: grounded == "1",
    })
}

fn our_conduct<V: Vector>(
    scenario: &Scenario,
    world: &World<V>,
    mut walkers: Walkers<V>,
) -> String {
    let mut rows = Vec::new();
    for tick in 0..=scenario.ticks() {
        if tick > 0 {
            walkers.step(world);
        }
        rows.extend(walkers.characters.iter().map(|character| {
            let [x, _, z] = character.position_f64();
            Row {
                plan: [x, z],
                grounded: character.is_grounded(),
            }
        }));
    }
    conduct(&rows, scenario)
}

/// The rows are those of every character, tick after tick from 0.
fn conduct(rows: &[Row], scenario: &Scenario) -> String {
    let characters = scenario.characters.len();
    let later = &rows[characters..];
    let stride =
        |(from, to): (&Row, &Row)| (to.plan[0] - from.plan[0]).hypot(to.plan[1] - from.plan[1]);
    let way = rows.iter().zip(later).map(stride).sum::<f64>() / characters as f64;
    let grounded = later.iter().filter(|row| row.grounded).count() as f64 / later.len() as f64;
    format!("{way:.1} m, {:.0}%", 100.0 * grounded)
}
