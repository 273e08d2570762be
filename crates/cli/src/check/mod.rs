//! `surefoot check`: play-tests a level.

mod report;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use surefoot::Vec3;
use surefoot_scene::check::{Kind, Options, check};
use surefoot_scene::level::{self, NamedPoint};
use surefoot_scene::scenario::{Actor, AxesName, Marker, Waypoint, limits};
use surefoot_scene::{Scenario, ScenarioFile, Stage};

use crate::names::Names;
use crate::play::{Fault, LONG_RUN, Threads, locate, refuse_to_overwrite};
use crate::plot::{PlotFile, cannot_write};
use crate::{CHECK_FAILED, Outcome, misfit};
use report::{as_json, in_words};

#[derive(clap::Args)]
#[command(mut_arg("threads", |threads| threads
    .default_value("0")
    .help("Search on this many threads, or with 0 on every core. No result depends on it")))]
pub struct Arguments {
    /// A scenario (.toml), whose first character explores; or a level or a map, with --from
    file: PathBuf,
    /// Where the feet start: X,Y,Z, in 2D X,Y, or the name of a point of the level
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = start)]
    from: Option<Start>,
    /// A point of the level that the body must be able to reach; may be repeated
    #[arg(long = "goal", value_name = "NAME")]
    goals: Vec<String>,
    /// The speed, on the ground and in the air [default: 5 for a body 1.8 tall]
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    speed: Option<f32>,
    /// The upward speed of a jump, or 0 for none [default: enough for its motor's jump height, or half the body's]
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    jump: Option<f32>,
    /// Draw the reachable ground and the findings from above
    #[arg(long, value_name = "OUT.svg")]
    plot: Option<PathBuf>,
    /// Write a scenario that walks into each hole and trap to this folder
    #[arg(long, value_name = "FOLDER")]
    replays: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    bare: BareLevel,
}

/// What a scenario would say.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For a level without a scenario")]
struct BareLevel {
    /// How many of the level's units make a metre; it scales the body and gravity [default: a map's tile size, or 1]
    #[arg(long, value_name = "N", value_parser = scale)]
    metre: Option<f32>,
    #[command(flatten)]
    names: Names,
    /// The map is seen from above, not from the side
    #[arg(long)]
    top_down: bool,
}

#[derive(Clone)]
enum Start {
    Coordinates(Vec<f32>),
    Point(String),
}

fn start(text: &str) -> Result<Start, String> {
    if !text.contains(',') && text.contains(char::is_alphabetic) {
        return Ok(Start::Point(text.into()));
    }
    let most = limits::LENGTH as f32;
    let number = |word: &str| {
        word.trim()
            .parse()
            .ok()
            .filter(|value: &f32| value.abs() <= most)
    };
    let numbers: Option<Vec<_>> = text.split(',').map(number).collect();
    let numbers = numbers.filter(|numbers| (2..=3).contains(&numbers.len()));
    numbers.map(Start::Coordinates).ok_or(format!(
        "must be 2 or 3 numbers within ±{most}, with commas between, or the name of a point"
    ))
}

fn scale(text: &str) -> Result<f32, &'static str> {
    let number = text
        .parse()
        .ok()
        .filter(|value| (0.001..=100_000.0).contains(value));
    number.ok_or("must be a number from 0.001 to 100000")
}

pub fn run(arguments: &Arguments) -> Outcome {
    let extension = arguments.file.extension();
    let is_toml = extension.is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let file = is_toml
        .then(|| ScenarioFile::load(&arguments.file))
        .transpose()?;
    let outcome = prepare(file.as_ref(), arguments).and_then(|setup| search(&setup, arguments));
    outcome.map_err(|fault| locate(fault, file.as_ref()))
}

struct Setup {
    scenario: Scenario,
    stage: Stage,
    /// For a level without a scenario: the length that the body was sized by.
    metre: Option<f32>,
}

fn prepare(file: Option<&ScenarioFile>, arguments: &Arguments) -> Result<Setup, Fault> {
    let mut setup = match file {
        Some(_) if arguments.bare != BareLevel::default() => {
            return Err("--metre, --layer, --one-way, --ignore-marks and --top-down are for a level; a scenario has keys for them".into());
        }
        Some(file) => Setup {
            stage: Stage::load(&file.scenario)?,
            scenario: file.scenario.clone(),
            metre: None,
        },
        None => around_level(arguments)?,
    };
    let Setup {
        scenario, stage, ..
    } = &mut setup;
    let point = |option: &str, name: &str| {
        NamedPoint::find(&stage.notes.points, name)
            .map_err(|error| format!("{}: {option}: {error}", arguments.file.display()))
    };
    if let Some(from) = &arguments.from {
        if scenario.characters.is_empty() {
            scenario.characters.push(Actor::new("player", Vec3::ZERO));
        }
        scenario.characters[0].position = match from {
            Start::Point(name) => point("--from", name)?,
            Start::Coordinates(at) if at.len() == scenario.dimensions => {
                Vec3::new(at[0], at[1], *at.get(2).unwrap_or(&0.0))
            }
            Start::Coordinates(_) => {
                let count = scenario.dimensions;
                return Err(
                    format!("--from needs {count} numbers, since the level is {count}D").into(),
                );
            }
        };
    }
    for name in &arguments.goals {
        let mut marker = Marker::default();
        marker.name.clone_from(name);
        marker.keys.push(Waypoint {
            at: 0.0,
            position: point("--goal", name)?,
        });
        scenario.markers.push(marker);
    }
    Ok(setup)
}

/// The default body in a level or a map, in the file's own coordinates.
fn around_level(arguments: &Arguments) -> Result<Setup, Fault> {
    let Arguments { file, bare, .. } = arguments;
    let is_map = level::is_map(file)?;
    if arguments.from.is_none() {
        let example = if is_map { "X,Y" } else { "X,Y,Z" };
        return Err(format!(
            "a level needs --from {example}, or --from NAME: where the player's feet start"
        )
        .into());
    }
    let (mut scenario, mut body) = (Scenario::default(), Actor::new("player", Vec3::ZERO));
    if is_map {
        if level::load_map(file, &bare.names.selection())?.y_down {
            scenario.axes = AxesName::Screen;
        }
        scenario.dimensions = 2;
        scenario.gravity = if bare.top_down { 0.0 } else { scenario.gravity };
    } else if bare.top_down {
        return Err("--top-down is for 2D maps".into());
    } else {
        scenario.level_axes = Some(scenario.axes);
    }
    scenario.level.file = Some(file.clone());
    scenario.solid_layers.clone_from(&bare.names.layers);
    scenario.one_way_layers.clone_from(&bare.names.one_way);
    scenario.level_marks = !bare.names.ignore_marks;
    let stage = Stage::load(&scenario)?;
    let metre = bare.metre.or(stage.notes.tile_size).unwrap_or(1.0);
    for length in [
        &mut body.radius,
        &mut body.height,
        &mut body.step_height,
        &mut scenario.gravity,
    ] {
        *length *= metre;
    }
    scenario.characters.push(body);
    Ok(Setup {
        scenario,
        stage,
        metre: Some(metre),
    })
}

fn search(setup: &Setup, arguments: &Arguments) -> Result<ExitCode, Fault> {
    let Setup {
        scenario,
        stage,
        metre,
    } = setup;
    arguments.threads.pool().build_global()?;
    let (scale_options, marks_option) = match metre {
        Some(_) => ("--metre", "--ignore-marks"),
        None => (misfit::SCALE_KEYS, misfit::MARKS_KEY),
    };
    // Told at once, since a body that is too small makes the search long.
    let mut warnings = misfit::warnings(scenario, stage, scale_options);
    warnings
        .iter()
        .for_each(|warning| crate::tell("warning", warning));
    let inputs = || scenario.files().chain([&arguments.file]);
    if let Some(folder) = &arguments.replays {
        fs::create_dir_all(folder).map_err(cannot_write(folder))?;
    }
    let plot = PlotFile::create(arguments.plot.as_deref(), inputs())?;
    let mut options = Options::default();
    (options.speed, options.jump) = (arguments.speed, arguments.jump);

    let style = ProgressStyle::with_template(
        "{wide_bar} {percent}% of the ground found so far, {elapsed}",
    )?;
    let (bar, start) = (ProgressBar::no_length().with_style(style), Instant::now());
    let survey = check(scenario, stage, options, &mut |done, known| {
        if start.elapsed() > LONG_RUN {
            bar.set_length(known);
            bar.set_position(done);
        }
    });
    bar.finish_and_clear();
    let survey = survey?;
    let has_fallen = survey
        .findings
        .iter()
        .any(|finding| finding.kind == Kind::Hole);
    if let Some(warning) = misfit::unmarked(stage, marks_option).filter(|_| has_fallen) {
        crate::tell("warning", &warning);
        warnings.push(warning);
    }

    plot.map_or(Ok(()), |plot| plot.finish(&survey.to_svg(stage)))?;
    let mut replays = Vec::new();
    for (number, finding) in (1..).zip(&survey.findings) {
        let mut path = None;
        if let Some((folder, replay)) = arguments.replays.as_ref().zip(survey.replay(finding)) {
            let path = path.insert(folder.join(format!("{number}-{}.toml", finding.kind.name())));
            refuse_to_overwrite(path, inputs())?;
            replay.save(&*path).map_err(cannot_write(path))?;
        }
        replays.push(path);
    }
    crate::print(&match arguments.json {
        true => as_json(&survey, &replays, *metre, &warnings),
        false => sizing(setup, arguments) + &in_words(&survey, arguments.replays.as_deref()),
    })?;
    Ok(if survey.findings.is_empty() {
        ExitCode::SUCCESS
    } else {
        CHECK_FAILED.into()
    })
}

/// A line for a body that was sized from a map's tiles; else nothing.
fn sizing(setup: &Setup, arguments: &Arguments) -> String {
    let is_chosen = setup.metre.is_some() && arguments.bare.metre.is_none();
    let Some(tile) = setup.stage.notes.tile_size.filter(|_| is_chosen) else {
        return String::new();
    };
    let body = &setup.scenario.characters[0];
    let height = match setup.scenario.is_top_down() {
        true => String::new(),
        false => format!(" and {:.1} tall", body.height),
    };
    format!(
        "A tile of {tile} is taken as a metre, so the body is {:.1} wide{height}; --metre changes that.\n",
        2.0 * body.radius
    )
}
