//! `surefoot inspect`: what a level or a map holds.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};
use surefoot::Vector;
use surefoot_scene::level::{self, Item, Level, Map, NamedPoint, Reason, Role};

use crate::Outcome;
use crate::misfit::{Proportions, Y};
use crate::names::Names;

/// A level that is smaller than this every way has no room for a person, if it is in metres.
const SMALL_LEVEL: f32 = 2.0;
/// The most names or points that are spelled out in a row. The JSON has them all.
const LISTED: usize = 12;

#[derive(clap::Args)]
pub struct Args {
    /// An OBJ, glTF or GLB level, or a Tiled, LDtk or OBJ map
    file: PathBuf,
    #[command(flatten)]
    names: Names,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

struct Report {
    /// Named figures in the order that people read them.
    facts: Vec<(&'static str, Value)>,
    contents: Vec<Item>,
    points: Vec<NamedPoint<Value>>,
    warnings: Vec<String>,
}

pub fn run(args: &Args) -> Outcome {
    let selection = args.names.selection();
    let report = match level::is_map(&args.file)? {
        true => of_map(level::load_map(&args.file, &selection)?),
        false => of_level(level::load_with(&args.file, &selection)?),
    };
    crate::print(&if args.json {
        report.as_json()
    } else {
        report.in_words()
    })?;
    for warning in report.warnings {
        crate::tell("warning", warning);
    }
    Ok(ExitCode::SUCCESS)
}

fn of_level(level: Level) -> Report {
    let (min, max) = level.bounds().unwrap_or_default();
    Report {
        facts: vec![
            ("triangles", json!(level.triangle_count())),
            (
                "area",
                json!(format!("{:.6e}", level.area()).parse::<f64>().ok()),
            ),
            ("one_way", json!(level.one_way.len())),
            ("min", point(min)),
            ("max", point(max)),
        ],
        warnings: warnings(&level),
        contents: level.contents,
        points: level.points.into_iter().map(|it| it.map(point)).collect(),
    }
}

fn of_map(map: Map) -> Report {
    let (min, max) = map.bounds().unwrap_or_default();
    Report {
        facts: vec![
            ("segments", json!(map.solid.len() + map.one_way.len())),
            ("one_way", json!(map.one_way.len())),
            ("min", point(min)),
            ("max", point(max)),
            ("tile_size", json!(map.tile_size.and_then(number))),
        ],
        warnings: Vec::new(),
        contents: map.contents,
        points: map.points.into_iter().map(|it| it.map(point)).collect(),
    }
}

impl Report {
    fn as_json(&self) -> String {
        let item = |item: &Item| json!({ "name": item.name, "as": outcome(item.role), "why": item.reason.to_string() });
        let point = |it: &NamedPoint<Value>| json!({ "name": it.name, "parent": it.parent, "position": it.position });
        let lists = [
            ("contents", self.contents.iter().map(item).collect()),
            ("points", self.points.iter().map(point).collect()),
            ("warnings", json!(self.warnings)),
        ];
        Value::from_iter(self.facts.iter().cloned().chain(lists)).to_string()
    }

    fn in_words(&self) -> String {
        let spaced = |value: &Value| value.to_string().replace(',', ", ");
        let facts = self.facts.iter().filter(|(_, value)| !value.is_null());
        let mut lines = Vec::from_iter(facts.map(|(name, value)| (*name, spaced(value))));
        let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for item in &self.contents {
            let key = (item.role.is_none(), item.role, item.reason);
            groups.entry(key).or_default().push(&item.name);
        }
        for ((_, role, reason), names) in groups {
            let names = some(names.iter().map(|name| format!("{name:?}")));
            lines.push((outcome(role), format!("{reason}: {names}")));
        }
        if !self.points.is_empty() {
            let points = self
                .points
                .iter()
                .map(|it| format!("{:?} at {}", it.name, spaced(&it.position)));
            lines.push(("points", some(points)));
        }
        let lines = lines.iter().map(|(name, text)| format!("{name:<10}{text}"));
        Vec::from_iter(lines).join("\n")
    }
}

fn some(items: impl ExactSizeIterator<Item = String>) -> String {
    let more = items
        .len()
        .checked_sub(LISTED + 1)
        .map(|more| format!("and {} more", more + 1));
    Vec::from_iter(items.take(LISTED).chain(more)).join(", ")
}

fn outcome(role: Option<Role>) -> &'static str {
    match role {
        Some(Role::OneWay) => "one-way",
        Some(_) => "solid",
        None => "left",
    }
}

/// With the digits of an f32: 0.1, not 0.10000000149.
pub fn number(value: f32) -> Option<f64> {
    (value + 0.0).to_string().parse().ok()
}

fn point<V: Vector>(point: V) -> Value {
    json!(point.to_vec3().to_array().map(number)[..V::DIMENSIONS])
}

fn warnings(level: &Level) -> Vec<String> {
    let proportions = Proportions::of(level.corners());
    let across = proportions.across();
    let mut warnings = Vec::new();
    if across < SMALL_LEVEL {
        warnings.push(format!(
            "the level is only {across} across, too small for a person if that is metres; see `level_scale`"
        ));
    } else if proportions.is_oversize(1.0) {
        warnings.push(format!(
            "the level is {across} across, so it may not be in metres; \
             for centimetres set `level_scale = 0.01`"
        ));
    }
    if proportions.is_sideways(Y) {
        let advice = "its floors seem to face along z, not y; if z is up, set `level_axes` to \"blender\" or \"unreal\"";
        warnings.push(advice.to_owned());
    }
    let unread = level
        .contents
        .iter()
        .filter(|item| item.reason == Reason::UnreadExtension);
    warnings.extend(
        unread
            .take(LISTED)
            .map(|item| format!("{:?} is {}", item.name, item.reason)),
    );
    warnings
}
