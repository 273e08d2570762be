//! `surefoot run`: plays a scenario file.

use std::collections::BTreeSet;
use std::fmt::Display;
use std::path::{self, PathBuf};
use std::process::ExitCode;

use serde_json::json;
use surefoot::{Vec2, Vec3};
use surefoot_scene::plot::Paths;
use surefoot_scene::{ScenarioFile, Space, Stage};

use crate::falls::Falls;
use crate::play::{Fault, Played, Threads, count, locate, play, refuse_to_overwrite};
use crate::plot::PlotFile;
use crate::trace::Trace;
use crate::{CHECK_FAILED, Outcome, misfit};

/// The most characters and markers, warnings or failures that are spelled out. The trace and the JSON have them all.
const LISTED: usize = 12;

#[derive(clap::Args)]
pub struct Arguments {
    /// A TOML file that says who moves where in which level
    scenario: PathBuf,
    /// Write each character and marker at each tick to a CSV file
    #[arg(long, value_name = "OUT.csv")]
    trace: Option<PathBuf>,
    /// Draw the level and the paths from above
    #[arg(long, value_name = "OUT.svg")]
    plot: Option<PathBuf>,
    /// Print the summary as one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(arguments: &Arguments) -> Outcome {
    let file = ScenarioFile::load(&arguments.scenario)?;
    let outcome = match file.scenario.dimensions {
        2 => run_in::<Vec2>(&file, arguments),
        _ => run_in::<Vec3>(&file, arguments),
    };
    outcome.map_err(|fault| locate(fault, Some(&file)))
}

fn run_in<V: Space>(file: &ScenarioFile, arguments: &Arguments) -> Result<ExitCode, Fault> {
    if let (Some(trace), Some(plot)) = (&arguments.trace, &arguments.plot)
        && path::absolute(trace)? == path::absolute(plot)?
    {
        return Err("--trace and --plot name the same file".into());
    }
    let stage = Stage::load(&file.scenario)?;
    let misfits = misfit::warnings(&file.scenario, &stage, misfit::SCALE_KEYS);
    let unmarked = misfit::unmarked(&stage, misfit::MARKS_KEY);
    let mut falls = Falls::new(stage.bottom(&file.scenario), file.scenario.characters.len());
    let mut trace = None;
    if let Some(path) = &arguments.trace {
        refuse_to_overwrite(path, file.scenario.files().chain([&arguments.scenario]))?;
        trace = Some(Trace::create(path, V::DIMENSIONS)?);
    }
    let inputs = file.scenario.files().chain([&arguments.scenario]);
    let plot = PlotFile::create(arguments.plot.as_deref(), inputs)?;
    let mut paths = Paths::default();
    let played = play::<V>(file.scenario.clone(), stage, &arguments.threads, |runner| {
        falls.watch(runner);
        if plot.is_some() {
            paths.record(runner);
        }
        Ok(trace
            .as_mut()
            .map_or(Ok(()), |trace| trace.record(runner))?)
    })?;
    trace.map_or(Ok(()), Trace::finish)?;
    plot.map_or(Ok(()), |plot| plot.finish(&paths.to_svg(&played.runner)))?;

    let late: Vec<_> = file.scenario.late_moves().collect();
    // The format allows it, but it is also what a failed save leaves.
    let is_empty = file.scenario.characters.is_empty() && file.scenario.markers.is_empty();
    let empty = is_empty.then(|| {
        format!(
            "{}: the scenario has no characters",
            arguments.scenario.display()
        )
    });
    let unmarked = unmarked.filter(|_| !falls.warnings.is_empty());
    let general = Vec::from_iter(empty.into_iter().chain(misfits).chain(unmarked));
    let summary = if arguments.json {
        let warnings = late.iter().map(ToString::to_string).chain(general.clone());
        as_json(&played, warnings.chain(falls.warnings.clone()).collect())
    } else {
        in_words(&played)
    };
    crate::print(&summary)?;
    let failures = played.runner.failures();
    tell_each("warning", &general, String::clone);
    tell_each("warning", &late, |warning| file.locate(warning.clone()));
    tell_each("warning", &falls.warnings, String::clone);
    tell_each("failed", failures, |failure| {
        file.locate(failure.to_error())
    });
    Ok(if failures.is_empty() {
        ExitCode::SUCCESS
    } else {
        CHECK_FAILED.into()
    })
}

fn tell_each<T, M: Display>(heading: &str, items: &[T], describe: impl Fn(&T) -> M) {
    for item in items.iter().take(LISTED) {
        crate::tell(heading, describe(item));
    }
    if let more @ 1.. = items.len().saturating_sub(LISTED) {
        crate::tell(heading, format_args!("{more} more, which --json lists"));
    }
}

fn as_json<V: Space>(played: &Played<V>, warnings: Vec<String>) -> String {
    let runner = &played.runner;
    let failures = runner.failures().iter().map(|failure| {
        json!({
            "expectation": failure.expectation,
            "key": failure.key,
            "tick": failure.tick,
            "message": failure.message,
        })
    });
    let summary = json!({
        "characters": runner.characters().len(),
        "ticks": runner.tick(),
        "triangles": runner.stage().face_count(),
        "build_seconds": played.building.as_secs_f64(),
        "step_seconds": played.stepping.as_secs_f64(),
        "bake_seconds": played.baking.as_secs_f64(),
        "map_bytes": runner.maps().iter().map(|map| map.memory_used()).sum::<usize>(),
        "routes": runner.searches().0,
        "route_seconds": runner.searches().1.as_secs_f64(),
        "hash": format!("{:016x}", runner.hash()),
        "failures": failures.collect::<Vec<_>>(),
        "warnings": warnings,
    });
    summary.to_string()
}

fn in_words<V: Space>(played: &Played<V>) -> String {
    let (runner, scenario) = (&played.runner, played.runner.scenario());
    let place = |position: V| format!("{:.3?}", &position.to_vec3().to_array()[..V::DIMENSIONS]);
    let characters = scenario
        .characters
        .iter()
        .zip(runner.characters())
        .enumerate();
    let characters = characters.map(|(index, (actor, character))| {
        let state = match (runner.is_crushed(index), runner.is_grounded(index)) {
            (true, _) => "crushed",
            (_, true) => "grounded",
            _ => "off the ground",
        };
        let enclosure = runner.enclosure(index);
        let enclosure = enclosure.map_or(String::new(), |it| format!(", enclosed in {it}"));
        let trip = runner.trip(index).map(crate::trace::trip_word);
        let trip = trip.map_or(String::new(), |word| {
            format!(", {}", word.replace('_', " "))
        });
        format!(
            "  {} ends at {}, {state}{enclosure}{trip}",
            actor.name,
            place(character.position())
        )
    });
    let markers = scenario.markers.iter().zip(runner.markers());
    let markers = markers.map(|(marker, at)| format!("  {} ends at {}", marker.name, place(*at)));

    let mut lines = vec![played.size()];
    lines.extend(characters.chain(markers).take(LISTED));
    let all = scenario.characters.len() + scenario.markers.len();
    if all > LISTED {
        lines.push(format!("  and {} more", all - LISTED));
    }
    lines.extend([played.speed(), format!("hash {:016x}", runner.hash())]);
    if let expected @ 1.. = scenario.expectations.len() {
        let failed = runner.failures().iter().map(|failure| failure.expectation);
        let met = expected - failed.collect::<BTreeSet<_>>().len();
        lines.push(format!("{met} of {} met", count(expected, "expectation")));
    }
    lines.join("\n")
}
