//! The `surefoot` command.

mod inspect;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// What a command gives back. An error is bad input, and is printed.
type Outcome = Result<ExitCode, Box<dyn std::error::Error>>;

/// The exit status for bad input; clap uses the same for bad arguments.
const BAD_INPUT: u8 = 2;

/// Walks game characters through levels.
#[derive(Parser)]
#[command(name = "surefoot", version)]
#[command(after_help = "Exit status: 0 done, 1 a check failed, 2 bad input.")]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Count and measure what a level or a map holds
    Inspect(inspect::Args),
}

fn dispatch(command: Command) -> Outcome {
    match command {
        Command::Inspect(args) => inspect::run(&args),
    }
}

fn main() -> ExitCode {
    dispatch(Arguments::parse().command).unwrap_or_else(|error| {
        // With no stderr there is nobody left to tell.
        let _ = writeln!(io::stderr(), "error: {error}");
        ExitCode::from(BAD_INPUT)
    })
}
