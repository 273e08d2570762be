//! A window to walk around in: teaching scenes, the obstacle course, and the user's own levels.

mod app;
mod camera;
mod controls;
mod figure;
mod gait;
mod hud;
mod lens;
mod palette;
mod render;
mod scenes;
mod session;
mod sketch;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

use render::Quality;
use scenes::{LevelOptions, Name};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Walk around in surefoot, and see its vectors. The keys are shown on the screen.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// A level (OBJ, glTF, GLB), a map (Tiled, LDtk) or a scenario (TOML)
    #[arg(value_name = "LEVEL | SCENARIO", conflicts_with_all = ["scene", "case"])]
    file: Option<PathBuf>,
    /// A built-in scene
    #[arg(long, value_name = "NAME", default_value = "course")]
    scene: Name,
    /// A case of the tests' obstacle course; `--case list` names them
    #[arg(long, value_name = "NAME", conflicts_with = "scene")]
    case: Option<String>,
    #[command(flatten)]
    level: LevelOptions,
    /// Draw one picture and stop. It needs no display
    #[arg(long, value_name = "OUT.png")]
    screenshot: Option<PathBuf>,
    /// How long to play before the screenshot [default: the scene's own choice]
    #[arg(long, requires = "screenshot", value_parser = seconds)]
    seconds: Option<f64>,
    /// Of the window or the picture
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1280x720", value_parser = size)]
    size: [u32; 2],
    /// Leave out shadows and smooth edges, for a slow graphics driver
    #[arg(long)]
    plain: bool,
    /// Leave out the panels
    #[arg(long)]
    bare: bool,
    /// Start with the settings open
    #[arg(long, conflicts_with = "bare")]
    settings: bool,
    /// Start with the hero's shape and contacts drawn
    #[arg(long)]
    contacts: bool,
    /// Print the numbers of every frame
    #[arg(long)]
    print: bool,
}

impl Options {
    fn quality(&self) -> Quality {
        if self.plain {
            Quality::Plain
        } else {
            Quality::Full
        }
    }
}

fn size(text: &str) -> std::result::Result<[u32; 2], &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (64..=8192).contains(side));
    let sides = text
        .split_once('x')
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("expected two numbers from 64 to 8192, such as 1280x720")
}

fn seconds(text: &str) -> std::result::Result<f64, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.ok_or("expected a number from 0 to 3600")
}

fn run(options: &Options) -> Result {
    let first = match (&options.file, options.case.as_deref()) {
        (Some(path), _) => scenes::from_file(path, &options.level)?,
        (_, Some("list")) => return scenes::list_cases(),
        (_, Some(case)) => scenes::from_case(case)?,
        _ => options.scene.open()?,
    };
    app::App::new(options)?.run(first)
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
