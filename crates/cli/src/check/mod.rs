//! `surefoot check`: play-tests a level.

mod report;

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use indicatif::{ProgressBar, ProgressStyle};
use surefoot_scene::check::{Kind, Options, check};
use surefoot_scene::scenario::{Marker, Waypoint};

use crate::play::{Fault, LONG_RUN, Threads, refuse_to_overwrite};
use crate::plot::{PlotFile, cannot_write};
use crate::setup::{BareLevel, Place, Setup, place};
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
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = place)]
    from: Option<Place>,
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

pub fn run(arguments: &Arguments) -> Outcome {
    Setup::with(
        &arguments.file,
        &arguments.bare,
        arguments.from.as_ref(),
        |mut setup| {
            for name in &arguments.goals {
                let mut marker = Marker::default();
                marker.name.clone_from(name);
                marker.keys.push(Waypoint {
                    at: 0.0,
                    position: setup.point("--goal", name)?,
                });
                setup.scenario.markers.push(marker);
            }
            search(&setup, arguments)
        },
    )
}

fn search(setup: &Setup, arguments: &Arguments) -> Result<ExitCode, Fault> {
    let Setup {
        scenario,
        stage,
        metre,
        ..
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
        false => setup.sizing() + &in_words(&survey, arguments.replays.as_deref()),
    })?;
    Ok(if survey.findings.is_empty() {
        ExitCode::SUCCESS
    } else {
        CHECK_FAILED.into()
    })
}
