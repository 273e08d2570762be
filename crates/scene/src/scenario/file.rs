//! Scenarios as TOML text and as files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use toml::Spanned;
use toml::de::DeValue;

use super::table::Table;
use super::value::{Node, Value};
use super::{Scenario, limits, syntax};
use crate::error::Step;
use crate::{Error, OutputFile, level};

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
        Self::parse(text, path)
    }

    /// Reads and validates `text` as if it were the file at `path`.
    pub fn parse(text: impl Into<String>, path: impl Into<PathBuf>) -> Result<Self, Error> {
        let mut file = Self {
            scenario: Scenario::default(),
            path: path.into(),
            text: text.into(),
        };
        file.scenario = read(&file.text).map_err(|error| file.locate(error))?;
        let folder = file.path.parent().unwrap_or(Path::new(""));
        for path in file.scenario.files_mut() {
            *path = folder.join(&path);
        }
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

fn read(text: &str) -> Result<Scenario, Error> {
    let text = syntax::mend_paths(text);
    syntax::check_size(&text)?;
    let root = syntax::document(&text)?;
    let mut node = Node {
        value: &root,
        dimensions: 3,
    };
    if let Some(count) = root.get_ref().get("dimensions") {
        node.dimensions =
            usize::read(node.child(count)).map_err(|error| error.under("dimensions"))?;
    }
    let scenario = Scenario::read(node)?;
    scenario.validate()?;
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
