//! The programs of `bench/peers`, and the files that they read.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use surefoot::Vec3;
use surefoot_scene::{Face, Scenario};
use tempfile::TempDir;

pub struct Peers {
    programs: PathBuf,
    /// The peers' working directory.
    scratch: TempDir,
}

/// A line of a peer's output.
pub struct Reading {
    pub name: String,
    pub seconds: f64,
    /// What the answers add up to, to compare with ours.
    pub total: f64,
}

impl Reading {
    /// Each library's reading with its least time. Every round must list the same libraries.
    pub fn best_of(
        rounds: usize,
        mut round: impl FnMut() -> Result<Vec<Self>>,
    ) -> Result<Vec<Self>> {
        let mut best = round()?;
        for _ in 1..rounds {
            for (best, next) in best.iter_mut().zip(round()?) {
                best.seconds = best.seconds.min(next.seconds);
            }
        }
        Ok(best)
    }
}

impl Peers {
    pub fn new() -> Result<Self> {
        let programs = std::env::var_os("SUREFOOT_PEERS").context("start this with bench/run")?;
        Ok(Self {
            programs: std::path::absolute(programs)?,
            scratch: TempDir::new()?,
        })
    }

    /// Whether `bench/run` could build this program.
    pub fn has(&self, program: &str) -> bool {
        self.programs.join(program).is_file()
    }

    /// Runs a program with its arguments, and gives what it prints.
    pub fn call(&self, words: &[&str], variables: &[(&str, &str)]) -> Result<String> {
        let program = self.programs.join(words[0]);
        let mut command = Command::new(&program);
        command
            .args(&words[1..])
            .envs(variables.iter().copied())
            .current_dir(&self.scratch);
        let output = command
            .output()
            .with_context(|| format!("cannot start {}", program.display()))?;
        let complaint = String::from_utf8_lossy(&output.stderr);
        ensure!(
            output.status.success(),
            "`{}` failed ({}): {complaint}",
            words.join(" "),
            output.status
        );
        Ok(String::from_utf8(output.stdout)?)
    }

    /// Runs a program that prints a name, its seconds and its total on each line.
    pub fn readings(&self, words: &[&str]) -> Result<Vec<Reading>> {
        let reading = |line: &str| {
            let mut words = line.rsplitn(3, ' ');
            let (total, seconds) = (words.next()?.parse().ok()?, words.next()?.parse().ok()?);
            Some(Reading {
                name: words.next()?.into(),
                seconds,
                total,
            })
        };
        let output = self.call(words, &[])?;
        let readings: Option<_> = output.lines().map(reading).collect();
        readings.with_context(|| format!("cannot read the output of {}: {output}", words[0]))
    }

    pub fn read(&self, name: &str) -> Result<String> {
        Ok(fs::read_to_string(self.scratch.path().join(name))?)
    }

    /// An OBJ file. Equal corners are welded, since Jolt finds inner edges by their indices.
    pub fn write_level(&self, name: &str, faces: &[Face]) -> Result<()> {
        let (mut file, mut indices) = (self.create(name)?, HashMap::new());
        for face in faces {
            let mut corners = [0; 3];
            for (index, corner) in corners.iter_mut().zip(face) {
                let (next, bits) = (
                    indices.len() + 1,
                    corner.to_array().map(|c| (c + 0.0).to_bits()),
                );
                *index = *indices.entry(bits).or_insert(next);
                if *index == next {
                    writeln!(file, "v {} {} {}", corner.x, corner.y, corner.z)?;
                }
            }
            writeln!(file, "f {} {} {}", corners[0], corners[1], corners[2])?;
        }
        Ok(file.flush()?)
    }

    /// Little-endian `f32`, three for each point.
    pub fn write_points(&self, name: &str, points: impl IntoIterator<Item = Vec3>) -> Result<()> {
        let numbers = points.into_iter().flat_map(Vec3::to_array);
        let bytes: Vec<u8> = numbers.flat_map(f32::to_le_bytes).collect();
        Ok(fs::write(self.scratch.path().join(name), bytes)?)
    }

    /// `NAME.toml` and its level. Unlike `Scenario::save`, this spells out every default.
    pub fn write_scenario(&self, name: &str, scenario: &Scenario, level: &[Face]) -> Result<()> {
        self.write_level(&format!("{name}.obj"), level)?;
        let mut file = self.create(&format!("{name}.toml"))?;
        let Scenario {
            rate,
            seconds,
            gravity,
            ..
        } = scenario;
        writeln!(
            file,
            "level = '{name}.obj'\nrate = {rate:?}\nseconds = {seconds:?}\ngravity = {gravity:?}"
        )?;
        for actor in &scenario.characters {
            writeln!(file, "[[character]]\nname = '{}'", actor.name)?;
            writeln!(file, "position = {:?}", actor.position.to_array())?;
            writeln!(
                file,
                "radius = {:?}\nheight = {:?}",
                actor.radius, actor.height
            )?;
            writeln!(file, "max_slope = {:?}", actor.max_slope)?;
            writeln!(file, "step_height = {:?}", actor.step_height)?;
            for next in &actor.moves {
                writeln!(
                    file,
                    "[[character.moves]]\nat = {:?}\njump = {:?}",
                    next.at, next.jump
                )?;
                writeln!(file, "velocity = {:?}", next.velocity.to_array())?;
            }
        }
        Ok(file.flush()?)
    }

    fn create(&self, name: &str) -> Result<BufWriter<File>> {
        Ok(BufWriter::new(File::create(
            self.scratch.path().join(name),
        )?))
    }
}
