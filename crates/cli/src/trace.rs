//! The trace: a CSV row for each character and marker at each tick.

use std::fmt::{Display, Write};
use std::io;
use std::path::{Path, PathBuf};

use surefoot::steer::Status;
use surefoot_scene::{OutputFile, Runner, Space};

/// The columns after the position, which a marker leaves at their rest.
const STATE_COLUMNS: [&str; 7] = [
    "grounded",
    "crushed",
    "direction",
    "sees",
    "clips",
    "enclosed",
    "trip",
];
const MARKER_STATE: [&str; 7] = ["0", "0", "", "", "", "0", ""];

pub struct Trace {
    rows: csv::Writer<OutputFile>,
    path: PathBuf,
    cell: String,
}

impl Trace {
    pub fn create(path: &Path, dimensions: usize) -> Result<Self, String> {
        let file = OutputFile::create(path).map_err(|error| cannot_write(path, error))?;
        let mut rows = csv::Writer::from_writer(file);
        let header = [
            &["tick", "name"],
            &["x", "y", "z"][..dimensions],
            &STATE_COLUMNS,
        ]
        .concat();
        rows.write_record(header)
            .map_err(|error| cannot_write(path, error))?;
        Ok(Self {
            rows,
            path: path.into(),
            cell: String::new(),
        })
    }

    pub fn record<V: Space>(&mut self, runner: &Runner<V>) -> Result<(), String> {
        self.write_rows(runner)
            .map_err(|error| cannot_write(&self.path, error))
    }

    /// Puts the file in place. Without this, an older one stays as it was.
    pub fn finish(self) -> Result<(), String> {
        let file = self.rows.into_inner().map_err(|error| error.into_error());
        file.and_then(OutputFile::commit)
            .map_err(|error| cannot_write(&self.path, error))
    }

    fn write_rows<V: Space>(&mut self, runner: &Runner<V>) -> io::Result<()> {
        let actors = &runner.scenario().characters;
        for (index, (actor, character)) in actors.iter().zip(runner.characters()).enumerate() {
            self.start_row(
                runner.tick(),
                &actor.name,
                &character.position_f64()[..V::DIMENSIONS],
            )?;
            self.number(u8::from(runner.is_grounded(index)))?;
            self.number(u8::from(runner.is_crushed(index)))?;
            match runner.direction(index) {
                Some(degrees) => self.number(degrees)?,
                None => self.text("")?,
            }
            let seen = runner.seen_by(index).map(|other| &*actors[other].name);
            self.text(&seen.collect::<Vec<_>>().join("|"))?;
            let clips = runner
                .clips(index)
                .map(|(clip, weight)| format!("{}:{weight}", actor.clips[clip].name));
            self.text(&clips.collect::<Vec<_>>().join("|"))?;
            self.number(u8::from(runner.enclosure(index).is_some()))?;
            self.text(runner.trip(index).map_or("", trip_word))?;
            self.rows.write_record(None::<&str>)?;
        }
        for (marker, position) in runner.scenario().markers.iter().zip(runner.markers()) {
            let position = position.to_vec3().to_array();
            self.start_row(runner.tick(), &marker.name, &position[..V::DIMENSIONS])?;
            self.rows.write_record(MARKER_STATE)?;
        }
        Ok(())
    }

    fn start_row(&mut self, tick: u32, name: &str, position: &[impl Display]) -> io::Result<()> {
        self.number(tick)?;
        self.text(name)?;
        position
            .iter()
            .try_for_each(|coordinate| self.number(coordinate))
    }

    /// Rust prints the fewest digits that read back as the same number.
    fn number(&mut self, number: impl Display) -> io::Result<()> {
        self.cell.clear();
        write!(self.cell, "{number}").map_err(io::Error::other)?;
        Ok(self.rows.write_field(&self.cell)?)
    }

    /// What a spreadsheet would run as a formula gets an apostrophe in front. So does an
    /// apostrophe, so that a reader gets any name back by taking one off.
    fn text(&mut self, text: &str) -> io::Result<()> {
        Ok(
            match text.trim_start().starts_with(['=', '+', '-', '@', '\'']) {
                true => self.rows.write_field(format!("'{text}")),
                false => self.rows.write_field(text),
            }?,
        )
    }
}

pub fn trip_word(status: Status) -> &'static str {
    match status {
        Status::Arrived => "arrived",
        Status::Blocked => "blocked",
        Status::NoWay => "no_way",
        _ => "walking",
    }
}

fn cannot_write(path: &Path, error: impl Display) -> String {
    format!("cannot write {}: {error}", path.display())
}
