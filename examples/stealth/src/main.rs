//! A third-person stealth game: get into the keep, take the gold from its tower, and leave on the ferry.
//!
//! `--demo` plays it by itself, and `--film` writes that to standard output as raw RGBA pictures, bottom row first.

mod demo;
mod figure;
mod game;
mod guard;
mod level;
#[cfg(test)]
mod tests;
mod view;

use std::collections::VecDeque;
use std::io::{Write, stdout};

use macroquad::prelude::*;
use surefoot::{Axes, Error, FixedStep, MotorInput, Snapshot};

use demo::Demo;
use game::{DT, Game, RATE, RUN, SNEAK};
use view::View;

/// How many ticks can be taken back.
const PAST: usize = 600;
const TICKS_A_PICTURE: u32 = 5;
const KEYS: &str = "WASD run, Shift sneak, Space jump, E dash, drag to look, hold R to rewind";

fn window() -> Conf {
    Conf {
        window_title: "Stealth".into(),
        window_width: 1280,
        window_height: 720,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() -> Result<(), Error> {
    let flags = std::env::args().skip(1).collect::<Vec<_>>().join(" ");
    if !["", "--demo", "--film"].contains(&flags.as_str()) {
        eprintln!("usage: stealth [--demo | --film]");
        std::process::exit(2)
    }
    let (mut game, mut clock) = (Game::new()?, FixedStep::new(RATE)?);
    let (mut view, mut past) = (View::new(&game), VecDeque::<Snapshot>::new());
    let mut demo = (!flags.is_empty()).then(Demo::default);
    while !is_key_pressed(KeyCode::Escape) {
        let (dt, ticks, share) = match get_frame_time() {
            _ if flags == "--film" => (TICKS_A_PICTURE as f32 * DT, TICKS_A_PICTURE, 1.0),
            dt => (dt, clock.advance(dt), clock.share()),
        };
        for _ in 0..ticks {
            if let Some(demo) = &mut demo {
                game.tick(demo.input(&game))?;
                view.turn_toward(demo.look());
            } else if !is_key_down(KeyCode::R) {
                // The oldest snapshot is saved into, so a full ring allocates nothing.
                let is_full = past.len() == PAST;
                let mut oldest = past.pop_front_if(|_| is_full).unwrap_or_default();
                oldest.save(&mut game);
                past.push_back(oldest);
                game.tick(input(view.heading))?;
            } else {
                if let Some(then) = past.pop_back() {
                    then.restore(&mut game)?;
                }
                view.cut(&game);
                continue;
            }
            view.follow(&game);
        }
        let drag = mouse_delta_position() * f32::from(is_mouse_button_down(MouseButton::Left));
        view.heading += 150.0 * (axis(KeyCode::Left, KeyCode::Right) * dt - drag.x);
        view.pitch = (view.pitch + 90.0 * drag.y).clamp(-80.0, 50.0);
        view.draw(&game, share, dt);
        if flags != "--film" {
            draw_text(KEYS, 16.0, screen_height() - 16.0, 24.0, WHITE);
        } else if stdout().write_all(&get_screen_data().bytes).is_err() || game.outcome().is_some()
        {
            break;
        }
        next_frame().await;
    }
    Ok(())
}

fn axis(less: KeyCode, more: KeyCode) -> f32 {
    f32::from(is_key_down(more)) - f32::from(is_key_down(less))
}

/// The keys, as seen from a camera with this heading.
fn input(heading: f32) -> MotorInput {
    let ahead = Axes::Y_UP.facing(heading) * axis(KeyCode::S, KeyCode::W);
    let right = Axes::Y_UP.facing(heading + 90.0) * axis(KeyCode::A, KeyCode::D);
    let sneaks = is_key_down(KeyCode::LeftShift);
    MotorInput::new(ahead + right)
        .speed(if sneaks { SNEAK } else { RUN })
        .jump(is_key_down(KeyCode::Space))
        .dash(is_key_down(KeyCode::E))
}
