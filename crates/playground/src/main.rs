//! A window to walk around in: teaching scenes, the obstacle course, and the user's own levels.

mod app;
mod camera;
mod controls;
mod error;
mod figure;
mod gait;
mod hud;
mod lens;
mod name;
mod options;
mod palette;
mod render;
mod scene;
mod scenes;
mod session;
mod sketch;
mod view;

use std::process::ExitCode;

use clap::Parser;

use error::Result;
use options::Options;

fn run(options: &Options) -> Result {
    let first = match (&options.file, options.case.as_deref()) {
        (Some(path), _) => scenes::from_file(path, &options.level)?,
        (_, Some("list")) => return scenes::list_cases(),
        (_, Some(case)) => scenes::from_case(case)?,
        _ => scenes::open(options.scene)?,
    };
    app::App::new(options)?.run(first)
}

fn main() -> ExitCode {
    match run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}
