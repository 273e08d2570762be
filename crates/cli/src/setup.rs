//! A body in a level, from a scenario or from options: what `check` and `route` share.

use std::path::Path;
use std::process::ExitCode;

use surefoot::Vec3;
use surefoot_scene::level::{self, NamedPoint};
use surefoot_scene::scenario::{Actor, AxesName, limits};
use surefoot_scene::{Scenario, ScenarioFile, Stage};

use crate::Outcome;
use crate::names::Names;
use crate::play::{Fault, locate};

/// What a scenario would say.
#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For a level without a scenario")]
pub struct BareLevel {
    /// How many of the level's units make a metre; it scales the body and gravity [default: a map's tile size, or 1]
    #[arg(long, value_name = "N", value_parser = scale)]
    metre: Option<f32>,
    #[command(flatten)]
    names: Names,
    /// The map is seen from above, not from the side
    #[arg(long)]
    top_down: bool,
}

/// A place on the command line.
#[derive(Clone)]
pub enum Place {
    Coordinates(Vec<f32>),
    Point(String),
}

pub fn place(text: &str) -> Result<Place, String> {
    if !text.contains(',') && text.contains(char::is_alphabetic) {
        return Ok(Place::Point(text.into()));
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
    numbers.map(Place::Coordinates).ok_or(format!(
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

pub struct Setup<'a> {
    pub scenario: Scenario,
    pub stage: Stage,
    /// For a level without a scenario: the length that the body was sized by.
    pub metre: Option<f32>,
    file: &'a Path,
    bare: &'a BareLevel,
}

impl<'a> Setup<'a> {
    /// Loads the file, puts the first character at `from`, and does the work. A fault of a scenario shows its line.
    pub fn with(
        file: &'a Path,
        bare: &'a BareLevel,
        from: Option<&Place>,
        work: impl FnOnce(Self) -> Result<ExitCode, Fault>,
    ) -> Outcome {
        let extension = file.extension();
        let is_toml = extension.is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
        let written = is_toml.then(|| ScenarioFile::load(file)).transpose()?;
        let outcome = Self::new(file, written.as_ref(), bare, from).and_then(work);
        outcome.map_err(|fault| locate(fault, written.as_ref()))
    }

    fn new(
        file: &'a Path,
        written: Option<&ScenarioFile>,
        bare: &'a BareLevel,
        from: Option<&Place>,
    ) -> Result<Self, Fault> {
        let mut setup = match written {
            Some(_) if *bare != BareLevel::default() => {
                return Err("--metre, --layer, --one-way, --ignore-marks and --top-down are for a level; a scenario has keys for them".into());
            }
            Some(written) => Self {
                stage: Stage::load(&written.scenario)?,
                scenario: written.scenario.clone(),
                metre: None,
                file,
                bare,
            },
            None => around_level(file, bare, from.is_some())?,
        };
        if let Some(from) = from {
            let (position, characters) = (
                setup.position("--from", from)?,
                &mut setup.scenario.characters,
            );
            if characters.is_empty() {
                characters.push(Actor::new("player", Vec3::ZERO));
            }
            characters[0].position = position;
        }
        Ok(setup)
    }

    /// The point of the level that `option` names.
    pub fn point(&self, option: &str, name: &str) -> Result<Vec3, String> {
        NamedPoint::find(&self.stage.notes.points, name)
            .map_err(|error| format!("{}: {option}: {error}", self.file.display()))
    }

    pub fn position(&self, option: &str, place: &Place) -> Result<Vec3, String> {
        let count = self.scenario.dimensions;
        match place {
            Place::Point(name) => self.point(option, name),
            Place::Coordinates(at) if at.len() == count => {
                Ok(Vec3::new(at[0], at[1], *at.get(2).unwrap_or(&0.0)))
            }
            Place::Coordinates(_) => Err(format!(
                "{option} needs {count} numbers, since the level is {count}D"
            )),
        }
    }

    /// A line for a body that was sized from a map's tiles; else nothing.
    pub fn sizing(&self) -> String {
        let is_chosen = self.metre.is_some() && self.bare.metre.is_none();
        let Some(tile) = self.stage.notes.tile_size.filter(|_| is_chosen) else {
            return String::new();
        };
        let body = &self.scenario.characters[0];
        let height = match self.scenario.is_top_down() {
            true => String::new(),
            false => format!(" and {:.1} tall", body.height),
        };
        format!(
            "A tile of {tile} is taken as a metre, so the body is {:.1} wide{height}; --metre changes that.\n",
            2.0 * body.radius
        )
    }
}

/// The default body in a level or a map, in the file's own coordinates.
fn around_level<'a>(
    file: &'a Path,
    bare: &'a BareLevel,
    has_start: bool,
) -> Result<Setup<'a>, Fault> {
    let is_map = level::is_map(file)?;
    if !has_start {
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
    scenario.level.file = Some(file.into());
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
        file,
        bare,
    })
}
