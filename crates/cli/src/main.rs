//! The `surefoot` command.

mod check;
mod demo;
mod falls;
mod inspect;
mod misfit;
mod names;
mod play;
mod plot;
mod route;
mod run;
mod setup;
mod trace;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// What a command gives back. An error is bad input, and is printed.
type Outcome = Result<ExitCode, Box<dyn std::error::Error>>;

/// The exit status when the input was sound, and something expected of it did not hold.
const CHECK_FAILED: u8 = 1;
/// The exit status for bad input; clap uses the same for bad arguments.
const BAD_INPUT: u8 = 2;

/// Walks game characters through levels.
#[derive(Parser)]
#[command(name = "surefoot", version)]
#[command(after_help = "Exit status: 0 done, 1 a check failed or there is no route, 2 bad input.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Play-test a level: find holes, traps and markers that cannot be reached
    Check(check::Arguments),
    /// Walk a random crowd through the built-in level, or a scenario's
    Demo(demo::Arguments),
    /// Measure a level or a map, and list what collides in it and what does not
    Inspect(inspect::Args),
    /// Find the way between two places of a level, or say why there is none
    Route(route::Arguments),
    /// Play a scenario, and check what it expects
    Run(run::Arguments),
}

fn dispatch(command: Command) -> Outcome {
    match command {
        Command::Check(arguments) => check::run(&arguments),
        Command::Demo(arguments) => demo::run(&arguments),
        Command::Inspect(args) => inspect::run(&args),
        Command::Route(arguments) => route::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
    }
}

/// Prints a line. A reader that has stopped reading, as `head` does, is no error.
fn print(text: &str) -> io::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result,
    }
}

/// Writes a message to stderr, under a heading such as `warning`. With no stderr there is nobody left to tell.
fn tell(heading: &str, message: impl Display) {
    let _ = writeln!(io::stderr(), "{heading}: {message}");
}

fn main() -> ExitCode {
    dispatch(Arguments::parse().command).unwrap_or_else(|error| {
        tell("error", error);
        ExitCode::from(BAD_INPUT)
    })
}
