//! `surefoot route`: the way between two places, or why there is none.

mod report;

use std::path::PathBuf;
use std::process::ExitCode;

use surefoot::route::{Bake, Map};
use surefoot::{ErrorKind, MAX_COORDINATE, Vec2, Vec3};
use surefoot_scene::plot::route_to_svg;
use surefoot_scene::scenario::{Go, limits};
use surefoot_scene::{Runner, Space, bounds};

use crate::play::{Fault, Threads};
use crate::plot::PlotFile;
use crate::setup::{BareLevel, Place, Setup, place};
use crate::{CHECK_FAILED, Outcome, misfit};
use report::Answer;

/// The default speed, in radii a second.
const USUAL_SPEED: f32 = 12.5;
/// The room to walk round the outermost walls, in radii.
const ROOM: f32 = 4.0;

#[derive(clap::Args)]
#[command(mut_arg("threads", |threads| threads
    .default_value("0")
    .help("Bake on this many threads, or with 0 on every core. No result depends on it")))]
pub struct Arguments {
    /// A scenario (.toml), whose first character goes and gives the defaults; or a level or a map
    file: PathBuf,
    /// Where the feet start: X,Y,Z, in 2D X,Y, or the name of a point of the level
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = place)]
    from: Option<Place>,
    /// Where they are to go, written as for --from
    #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = place)]
    to: Option<Place>,
    /// The speed across the air, for jumps and drops [default: 5 for a radius of 0.4]
    #[arg(long, value_name = "V", allow_negative_numbers = true, value_parser = up_to(limits::SPEED))]
    speed: Option<f32>,
    /// The upward speed of a jump [default: 0, for none]
    #[arg(long, value_name = "V", allow_negative_numbers = true, value_parser = up_to(limits::SPEED))]
    jump: Option<f32>,
    /// How far below its take-off the body may land [default: 0]
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true, value_parser = up_to(limits::LENGTH))]
    drop: Option<f32>,
    /// Bake only the ground within about this distance of the box between the start and the goal
    #[arg(long, value_name = "LENGTH", allow_negative_numbers = true, value_parser = up_to(limits::LENGTH))]
    around: Option<f32>,
    /// Draw the level, the map and the route
    #[arg(long, value_name = "OUT.svg")]
    plot: Option<PathBuf>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    bare: BareLevel,
}

fn up_to(most: f64) -> impl Fn(&str) -> Result<f32, String> + Clone {
    move |text| {
        let number = text
            .parse()
            .ok()
            .filter(|value| (0.0..=most as f32).contains(value));
        number.ok_or(format!("must be a number from 0 to {most}"))
    }
}

pub fn run(arguments: &Arguments) -> Outcome {
    let Arguments {
        file, bare, from, ..
    } = arguments;
    Setup::with(file, bare, from.as_ref(), |setup| {
        match setup.scenario.dimensions {
            2 => find::<Vec2>(&setup, arguments),
            _ => find::<Vec3>(&setup, arguments),
        }
    })
}

/// The start, the goal and the leaps: from the options, or else from the first character.
fn errand(setup: &Setup, arguments: &Arguments) -> Result<([Vec3; 2], Go), String> {
    let lacks = |what| format!("{}: {what}", arguments.file.display());
    let first = setup.scenario.characters.first();
    let actor = first
        .ok_or_else(|| lacks("it has no character, so --from must say where the feet start"))?;
    let own = actor.go.as_ref();
    let goal = match &arguments.to {
        Some(to) => setup.position("--to", to)?,
        None => own
            .and_then(|go| go.to)
            .ok_or_else(|| lacks("--to must say where to go"))?,
    };
    let speed = arguments.speed.or(own.map(|go| go.speed));
    let mut go = Go::to(goal, speed.unwrap_or(USUAL_SPEED * actor.radius));
    if !setup.scenario.is_top_down() {
        go.jump = arguments.jump.or(own.map(|go| go.jump)).unwrap_or(0.0);
        go.drop = arguments.drop.or(own.map(|go| go.drop)).unwrap_or(0.0);
    } else if arguments.jump.or(arguments.drop).is_some() {
        return Err(lacks("seen from above there is no --jump or --drop"));
    }
    Ok(([actor.position, goal], go))
}

fn find<V: Space>(setup: &Setup, arguments: &Arguments) -> Result<ExitCode, Fault> {
    let Setup {
        scenario, stage, ..
    } = setup;
    let (ends, go) = errand(setup, arguments)?;
    let scale_options = setup.metre.map_or(misfit::SCALE_KEYS, |_| "--metre");
    let warnings = misfit::warnings(scenario, stage, scale_options);
    for warning in &warnings {
        crate::tell("warning", warning);
    }
    let plot = PlotFile::create(
        arguments.plot.as_deref(),
        scenario.files().chain([&arguments.file]),
    )?;

    arguments.threads.pool().build_global()?;
    let mut runner = Runner::<V>::on_stage(scenario.clone(), stage.clone())?;
    runner.set_parallel(true);
    let narrow = |bake: Bake<V>| match region(&runner, ends, arguments.around) {
        Some([low, high]) => bake.within(V::from_vec3(low), V::from_vec3(high)),
        None => bake,
    };
    let mut map = runner.map_for(0, &go, narrow).map_err(|error| {
        let cause = in_own_words(&error, scale_options, arguments.around);
        format!("{}: {cause}", arguments.file.display())
    })?;
    let [from, to] = ends.map(V::from_vec3);
    let route = map.route(from, to);

    if let Some(plot) = plot {
        plot.finish(&route_to_svg(&runner, &map, [from, to], &route))?;
    }
    let status = if route.is_ok() { 0 } else { CHECK_FAILED };
    let answer = Answer {
        ends: [from, to],
        go,
        map,
        route,
    };
    crate::print(&match arguments.json {
        true => answer.as_json(setup.metre, &warnings),
        false => {
            setup.sizing() + &answer.in_words(scenario.is_top_down(), arguments.around.is_some())
        }
    })?;
    Ok(status.into())
}

/// The corners of what to bake, unless that is just the level.
fn region<V: Space>(
    runner: &Runner<V>,
    [from, to]: [Vec3; 2],
    around: Option<f32>,
) -> Option<[Vec3; 2]> {
    let (scenario, stage) = (runner.scenario(), runner.stage());
    let mut corners = vec![[from, to, to]];
    let room = match around {
        Some(around) => around,
        // Seen from above there is ground beyond the walls too, where an end may be.
        None if scenario.is_top_down() => {
            corners.extend(stage.faces_at_start(scenario).map(|(face, _)| face));
            ROOM * scenario.characters[0].radius
        }
        None => return None,
    };
    let ((low, high), [room, most]) = (bounds(&corners)?, [room, MAX_COORDINATE].map(Vec3::splat));
    Some([(low - room).max(-most), (high + room).min(most)])
}

/// The library refuses a large level with advice for Rust.
fn in_own_words(error: &surefoot::Error, scale_options: &str, around: Option<f32>) -> String {
    if error.kind() != ErrorKind::TooLarge {
        return error.to_string();
    }
    let remedy = match around {
        Some(_) => "give a smaller --around, or ends that are nearer to each other",
        None => "bake only a part of it with --around LENGTH",
    };
    format!(
        "the level is too large for this body: a map has at most {} tiles, each 40 radii wide. \
         If they are in different units, set {scale_options}; else {remedy}",
        Map::<Vec3>::MAX_TILES
    )
}
