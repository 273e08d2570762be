//! Measures surefoot beside its peers, and prints Markdown. `bench/run` builds and starts it.

mod aboard;
mod bindings;
mod crowd;
mod flat;
mod game;
mod heap;
mod large;
mod levels;
mod peers;
mod platforms;
mod race;
mod rails;
mod rays;
mod rollback;
mod routes;
mod scan;
mod sight;
mod table;
mod timing;
mod traffic;
mod walk;
mod walkers;

use std::path::Path;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, bail};

use levels::Level;
use peers::Peers;

/// Decides every level, crowd and query.
const SEED: u64 = 1;
const USAGE: &str = "\
usage: bench/run [NAME...] [--level FILE]...

NAME is walk, rays, sight, rails, crowd, moving, scan, flat, routes, traffic, game, large or bindings;
without one, all but the last two run.
FILE is an OBJ, glTF or GLB level in metres with y up, for walk, rays, moving, routes, bindings and crowd's memory.";

type Benchmark = fn(&Bench) -> Result<()>;

const BY_DEFAULT: [(&str, Benchmark); 11] = [
    ("walk", walk::run),
    ("rays", rays::run),
    ("sight", sight::run),
    ("rails", rails::run),
    ("crowd", crowd::run),
    ("moving", platforms::run),
    ("scan", scan::run),
    ("flat", flat::run),
    ("routes", routes::run),
    ("traffic", traffic::run),
    ("game", game::run),
];
const WHEN_NAMED: [(&str, Benchmark); 2] = [("large", large::run), ("bindings", bindings::run)];

/// What every benchmark is given.
struct Bench {
    /// Those that were named, or else the demo level.
    levels: Vec<Level>,
    peers: Peers,
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<()> {
    let (mut chosen, mut levels) = (Vec::new(), Vec::new());
    let mut dry_run = false;
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match &*argument.to_string_lossy() {
            "-h" | "--help" => {
                println!("{USAGE}");
                return Ok(());
            }
            // For `bench/run`, to refuse a mistake before the peers' long build.
            "--dry-run" => dry_run = true,
            "--level" => {
                let path = arguments.next().context("--level needs a file")?;
                levels.push(Level::load(Path::new(&path))?);
            }
            name => match BY_DEFAULT
                .iter()
                .chain(&WHEN_NAMED)
                .find(|known| known.0 == name)
            {
                Some(&benchmark) => chosen.push(benchmark),
                None => bail!("there is no benchmark `{name}`\n{USAGE}"),
            },
        }
    }
    if dry_run {
        return Ok(());
    }
    if chosen.is_empty() {
        chosen.extend(BY_DEFAULT);
    }
    if levels.is_empty() {
        levels.push(Level::demo());
    }
    let bench = Bench {
        levels,
        peers: Peers::new()?,
    };
    let cores = std::thread::available_parallelism()?;
    println!(
        "Processor: {}, {cores} cores. One thread unless a table says otherwise.",
        processor()
    );
    for (name, benchmark) in chosen {
        println!("\n### {name}");
        let start = Instant::now();
        benchmark(&bench).with_context(|| format!("in `{name}`"))?;
        eprintln!("({name} took {:.0} s)", start.elapsed().as_secs_f64());
    }
    Ok(())
}

fn processor() -> String {
    let info = std::fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |wanted: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields
            .find(|(key, _)| key.trim() == wanted)
            .map(|(_, value)| value.trim())
    };
    // A virtual machine's name may not tell the generation, but these numbers do.
    match ["model name", "cpu family", "model"].map(field) {
        [Some(name), Some(family), Some(model)] => {
            format!("{name} (family {family}, model {model})")
        }
        _ => std::env::consts::ARCH.into(),
    }
}
