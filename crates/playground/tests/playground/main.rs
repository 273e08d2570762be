//! Runs the real program. It needs a graphics driver, Xvfb and xdotool: `.ci/playground` installs them.
#![cfg(target_os = "linux")]

mod desktop;
mod pictures;
mod window;

use std::process::Command;

/// The program, with no display.
fn playground() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot-playground"));
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(variable);
    }
    command
}
