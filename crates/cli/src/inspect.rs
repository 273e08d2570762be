//! `surefoot inspect`: what a level or a map holds.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};
use surefoot_scene::level::{self, Level, Map, Selection};

use crate::Outcome;

/// A level that is smaller than this every way has no room for a person, if it is in metres.
const SMALL_LEVEL: f32 = 2.0;
/// A level in metres is rarely larger than this and also has triangles with sides over `COARSE_SIDE`.
const LARGE_LEVEL: f32 = 500.0;
const COARSE_SIDE: f32 = 10.0;
/// Nor is it often larger than this every way, height included.
const TALL_LEVEL: f32 = 500.0;
/// A level seems to lie on its side when this many times more of it faces along z than along y.
const SIDEWAYS_RATIO: f64 = 1.5;

#[derive(clap::Args)]
pub struct Args {
    /// An OBJ, glTF or GLB level, or a Tiled, LDtk or OBJ map
    file: PathBuf,
    /// What is solid in a map: LAYER, LAYER:CLASS or LAYER:VALUE; may be repeated
    #[arg(long = "layer", value_name = "NAME")]
    layers: Vec<String>,
    /// What is one-way in a map, named as for --layer; may be repeated
    #[arg(long, value_name = "NAME")]
    one_way: Vec<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// Named figures in the order that people read them.
type Facts = Vec<(&'static str, Value)>;

pub fn run(args: &Args) -> Outcome {
    let selection = Selection::default()
        .solid(&args.layers)
        .one_way(&args.one_way);
    let (facts, warnings) = if selection != Selection::default() || level::is_map(&args.file)? {
        (
            map_facts(&level::load_map(&args.file, &selection)?),
            Vec::new(),
        )
    } else {
        let level = level::load(&args.file)?;
        (level_facts(&level), warnings(&level))
    };
    if args.json {
        let object: Value = facts
            .into_iter()
            .chain([("warnings", json!(warnings))])
            .collect();
        crate::print(&object.to_string())?;
    } else {
        for (name, value) in facts {
            crate::print(&format!(
                "{name:<10}{}",
                value.to_string().replace(',', ", ")
            ))?;
        }
    }
    for warning in warnings {
        crate::tell("warning", warning);
    }
    Ok(ExitCode::SUCCESS)
}

fn level_facts(level: &Level) -> Facts {
    let (min, max) = level.bounds().unwrap_or_default();
    vec![
        ("triangles", json!(level.triangles.len())),
        (
            "area",
            json!(format!("{:.6e}", level.area()).parse::<f64>().ok()),
        ),
        ("min", point(&min.to_array())),
        ("max", point(&max.to_array())),
    ]
}

fn map_facts(map: &Map) -> Facts {
    let (min, max) = map.bounds().unwrap_or_default();
    vec![
        ("segments", json!(map.solid.len() + map.one_way.len())),
        ("one_way", json!(map.one_way.len())),
        ("min", point(&min.to_array())),
        ("max", point(&max.to_array())),
    ]
}

/// With the digits of an f32: 0.1, not 0.10000000149.
fn point(values: &[f32]) -> Value {
    values
        .iter()
        .map(|value| (value + 0.0).to_string().parse::<f64>().ok())
        .collect()
}

fn warnings(level: &Level) -> Vec<String> {
    let (min, max) = level.bounds().unwrap_or_default();
    let size = max - min;
    let across = size
        .to_array()
        .into_iter()
        .max_by(f32::total_cmp)
        .unwrap_or_default();
    let mut sides = Vec::with_capacity(level.triangles.len());
    let (mut facing_y, mut facing_z) = (0.0, 0.0);
    for triangle in &level.triangles {
        let [a, b, c] = triangle.map(|index| level.vertices[index as usize]);
        let normal = (b - a).cross(c - a);
        sides.push(normal.length().sqrt());
        facing_y += f64::from(normal.y.abs());
        facing_z += f64::from(normal.z.abs());
    }
    let mostly_coarse = 2 * sides.iter().filter(|&&side| side > COARSE_SIDE).count() > sides.len();

    let mut warnings = Vec::new();
    if across < SMALL_LEVEL {
        warnings.push(format!(
            "the level is only {across} across, too small for a person if that is metres; see `level_scale`"
        ));
    } else if across > LARGE_LEVEL && mostly_coarse
        || size.to_array().iter().all(|&side| side > TALL_LEVEL)
    {
        warnings.push(format!(
            "the level is {across} across, so it may not be in metres; \
             for centimetres set `level_scale = 0.01`"
        ));
    }
    if facing_z > SIDEWAYS_RATIO * facing_y && size.z < size.y {
        let advice = "its floors seem to face along z, not y; if z is up, set `level_axes` to \"blender\" or \"unreal\"";
        warnings.push(advice.to_owned());
    }
    warnings
}
