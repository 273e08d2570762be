//! The command line.

use std::path::PathBuf;

use clap::Parser;

use crate::name::Name;
use crate::render::Quality;
use crate::scenes::LevelOptions;

/// Walk around in surefoot, and see its vectors. The keys are shown on the screen.
#[derive(Parser)]
#[command(version)]
pub struct Options {
    /// A level (OBJ, glTF, GLB), a map (Tiled, LDtk) or a scenario (TOML)
    #[arg(value_name = "LEVEL | SCENARIO", conflicts_with_all = ["scene", "case"])]
    pub file: Option<PathBuf>,
    /// A built-in scene
    #[arg(long, value_name = "NAME", default_value = "course")]
    pub scene: Name,
    /// A case of the tests' obstacle course; `--case list` names them
    #[arg(long, value_name = "NAME", conflicts_with = "scene")]
    pub case: Option<String>,
    #[command(flatten)]
    pub level: LevelOptions,
    /// Draw one picture and stop. It needs no display
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
    /// How long to play before the screenshot [default: the scene's own choice]
    #[arg(long, requires = "screenshot", value_parser = seconds)]
    pub seconds: Option<f64>,
    /// Of the window or the picture
    #[arg(long, value_name = "WIDTHxHEIGHT", default_value = "1280x720", value_parser = size)]
    pub size: [u32; 2],
    /// Leave out shadows and smooth edges, for a slow graphics driver
    #[arg(long)]
    pub plain: bool,
    /// Leave out the panels
    #[arg(long)]
    pub bare: bool,
    /// Start with the settings open
    #[arg(long, conflicts_with = "bare")]
    pub settings: bool,
    /// Start with the hero's shape and contacts drawn
    #[arg(long)]
    pub contacts: bool,
    /// Start with the map of the hero's routes drawn
    #[arg(long)]
    pub map: bool,
    /// Print the numbers of every frame
    #[arg(long)]
    pub print: bool,
}

impl Options {
    pub fn quality(&self) -> Quality {
        if self.plain {
            Quality::Plain
        } else {
            Quality::Full
        }
    }
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |text: &str| text.parse().ok().filter(|side| (64..=8192).contains(side));
    let sides = text
        .split_once('x')
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("expected two numbers from 64 to 8192, such as 1280x720")
}

fn seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (0.0..=3600.0).contains(seconds));
    seconds.ok_or("expected a number from 0 to 3600")
}
