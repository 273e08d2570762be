//! Scenarios as TOML text and as files.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use surefoot::Vec3;
use toml::Spanned;
use toml::de::DeValue;

use super::table::Table;
use super::value::{Node, Value};
use super::{Scenario, limits, syntax};
use crate::error::Step;
use crate::level::{self, NamedPoint};
use crate::{Error, OutputFile};

const LEVEL_EXTENSIONS: [&str; 6] = ["obj", "gltf", "glb", "tmx", "tmj", "ldtk"];

/// A scenario with the text that it came from, so that later faults can point at a line too.
#[derive(Clone, Debug)]
pub struct ScenarioFile {
    /// What the file says. Its paths lead from the working directory.
    pub scenario: Scenario,
    path: PathBuf,
    text: String,
}

impl ScenarioFile {
    /// Reads and validates a file in UTF-8, or in UTF-16 with a byte order mark.
    /// If it names points of its level, that is read too, and they become numbers.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let refusal = |why: String| Error::new(format!("cannot read {}: {why}", path.display()));
        let extension = path.extension().unwrap_or_default();
        if LEVEL_EXTENSIONS
            .iter()
            .any(|level| extension.eq_ignore_ascii_case(level))
        {
            return Err(refusal(
                "it is a level; name it as `level` in a scenario".into(),
            ));
        }
        File::open(path)
            .and_then(|file| file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes))
            .map_err(|error| refusal(error.to_string()))?;
        check_bytes(bytes.len()).map_err(refusal)?;
        if level::is_lfs_pointer(&bytes) {
            return Err(refusal(level::LFS_ADVICE.into()));
        }
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if text.contains('\0') {
            return Err(refusal("a scenario is TOML text, and this is not".into()));
        }
        Self::new(text.into(), path.into(), true)
    }

    /// Reads and validates `text` as if it were the file at `path`. It opens no file, so it refuses names of points.
    pub fn parse(text: impl Into<String>, path: impl Into<PathBuf>) -> Result<Self, Error> {
        Self::new(text.into(), path.into(), false)
    }

    fn new(text: String, path: PathBuf, opens_level: bool) -> Result<Self, Error> {
        let mut file = Self {
            scenario: Scenario::default(),
            path,
            text,
        };
        let folder = file.path.parent().unwrap_or(Path::new(""));
        file.scenario =
            read(&file.text, folder, opens_level).map_err(|error| file.locate(error))?;
        Ok(file)
    }

    /// Makes a fault of this scenario, such as a level that does not load, show its line.
    pub fn locate(&self, mut error: Error) -> Error {
        // A fault of the text as a whole has no place, and that text is not parsed again.
        if error.span.is_none() && !error.place.is_empty() {
            let text = syntax::mend_paths(&self.text);
            let root = syntax::document(&text).ok();
            error.span = root.and_then(|root| span_of(&root, &error.place));
        }
        error.with_excerpt(&self.path, &self.text)
    }
}

impl Scenario {
    /// The scenario as TOML that reads back to the same bits. Defaults are left out.
    pub fn to_toml(&self) -> String {
        let dimensions = self.dimensions.clamp(2, 3);
        let mut head = self.clone();
        let tables = [
            sections(
                "character",
                std::mem::take(&mut head.characters),
                dimensions,
            ),
            sections("platform", std::mem::take(&mut head.platforms), dimensions),
            sections("marker", std::mem::take(&mut head.markers), dimensions),
            sections("rail", std::mem::take(&mut head.rails), dimensions),
            sections("expect", std::mem::take(&mut head.expectations), dimensions),
        ];
        lines(&head, dimensions) + &tables.concat()
    }

    /// Writes the scenario whole or not at all, with its paths leading from the new file.
    /// One that would be too large to read back is refused.
    pub fn save(&self, path: impl AsRef<Path>) -> io::Result<()> {
        let path = std::path::absolute(path)?;
        let folder = path.parent().unwrap_or(&path).canonicalize()?;
        let mut moved = self.clone();
        for file in moved.files_mut() {
            let whole = std::path::absolute(&file)?;
            // Only the folder is resolved: a linked file keeps the name that tells its format.
            let whole = match (whole.parent().map(Path::canonicalize), whole.file_name()) {
                (Some(Ok(parent)), Some(name)) => parent.join(name),
                _ => whole,
            };
            *file = pathdiff::diff_paths(&whole, &folder).unwrap_or(whole);
        }
        let text = moved.to_toml();
        check_bytes(text.len()).map_err(io::Error::other)?;
        syntax::check_size(&text).map_err(io::Error::other)?;
        let mut output = OutputFile::create(&path)?;
        output.write_all(text.as_bytes())?;
        output.commit()
    }
}

fn lines(table: &impl Table, dimensions: usize) -> String {
    let entries = table.entries(dimensions).into_iter();
    entries
        .map(|(key, value)| format!("{key} = {value}\n"))
        .collect()
}

fn sections(header: &str, tables: Vec<impl Table>, dimensions: usize) -> String {
    let section = |table| format!("\n[[{header}]]\n{}", lines(table, dimensions));
    tables.iter().map(section).collect()
}

fn check_bytes(count: usize) -> Result<(), String> {
    if count as u64 > limits::FILE_BYTES {
        return Err(format!(
            "a scenario may be at most {} MiB",
            limits::FILE_BYTES >> 20
        ));
    }
    Ok(())
}

fn read(text: &str, folder: &Path, opens_level: bool) -> Result<Scenario, Error> {
    let text = syntax::mend_paths(text);
    syntax::check_size(&text)?;
    let root = syntax::document(&text)?;
    // The level's points can only be had once the keys that place the level are read.
    let names = Cell::new(0_usize);
    let mut scenario = read_keys(&root, folder, &|_| {
        names.set(names.get() + 1);
        let refusal = || Error::new("a point's name needs a scenario that is loaded from a file");
        opens_level.then_some(Vec3::ZERO).ok_or_else(refusal)
    })?;
    if names.get() > 0 {
        let points = scenario.import_level()?.notes.points;
        if names.get().saturating_mul(points.len()) > limits::POINT_SEARCHES {
            let most = limits::POINT_SEARCHES;
            return Err(Error::new(format_args!(
                "the names of points, times the level's points, may be at most {most}"
            )));
        }
        scenario = read_keys(&root, folder, &|name| match scenario.level.file {
            Some(_) => NamedPoint::find(&points, name).map_err(Error::new),
            None => Err(Error::new(
                "expected numbers in square brackets; a point's name needs a `level`",
            )),
        })?;
    }
    scenario.validate()?;
    Ok(scenario)
}

fn read_keys<'a>(
    root: &'a Spanned<DeValue<'a>>,
    folder: &Path,
    point: &'a dyn Fn(&str) -> Result<Vec3, Error>,
) -> Result<Scenario, Error> {
    let mut node = Node {
        value: root,
        key: "",
        dimensions: 3,
        point,
    };
    if let Some(count) = root.get_ref().get("dimensions") {
        node.dimensions =
            usize::read(node.child(count)).map_err(|error| error.under("dimensions"))?;
    }
    let mut scenario = Scenario::read(node)?;
    for path in scenario.files_mut() {
        *path = folder.join(&path);
    }
    Ok(scenario)
}

/// The span of the value at `place`, or of the last thing on the way to it that the text has.
fn span_of(root: &Spanned<DeValue>, place: &[Step]) -> Option<Range<usize>> {
    let (mut value, mut span) = (root, None);
    for step in place {
        let inner = match (*step, value.get_ref()) {
            (Step::Key(key), outer) => outer.get(key),
            (Step::Index(index), DeValue::Array(items)) => items.get(index),
            (Step::Index(_), _) => Some(value),
        };
        let Some(inner) = inner else { break };
        (value, span) = (inner, Some(inner.span()));
    }
    span
}
