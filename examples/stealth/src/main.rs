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
use std::io::Write;

use macroquad::prelude::*;
use surefoot::{Axes, Error, FixedStep, MotorInput, Snapshot};

use demo::Demo;
use game::{DT, Game, RATE, SNEAK};
use view::View;

/// How many ticks can be taken back.
const PAST: usize = 600;
const TICKS_A_PICTURE: u32 = 5;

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
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [] => play(None).await,
        ["--demo"] => play(Some(Demo::default())).await,
        ["--film"] => film().await,
        _ => {
            eprintln!("usage: stealth [--demo | --film]");
            std::process::exit(2)
        }
    }
}

async fn play(mut demo: Option<Demo>) -> Result<(), Error> {
    let (mut game, mut clock) = (Game::new()?, FixedStep::new(RATE)?);
    let (mut view, mut past) = (View::new(&game), VecDeque::<Snapshot>::new());
    while !is_key_pressed(KeyCode::Escape) {
        for _ in 0..clock.advance(get_frame_time()) {
            if let Some(demo) = &mut demo {
                game.tick(demo.input(&game))?;
                view.turn_toward(demo.look());
            } else if is_key_down(KeyCode::R) {
                past.pop_back()
                    .map_or(Ok(()), |then| then.restore(&mut game))?;
                view.cut(&game);
                continue;
            } else {
                let mut oldest = if past.len() == PAST {
                    past.pop_front()
                } else {
                    None
                }
                .unwrap_or_default();
                oldest.save(&mut game);
                past.push_back(oldest);
                game.tick(input(view.heading))?;
            }
            view.follow(&game);
        }
        let drag = mouse_delta_position() * f32::from(is_mouse_button_down(MouseButton::Left));
        view.heading += 150.0 * (axis(KeyCode::Left, KeyCode::Right) * get_frame_time() - drag.x);
        view.pitch = (view.pitch + 90.0 * drag.y).clamp(-80.0, 50.0);
        view.draw(&game, clock.share(), get_frame_time());
        let keys = "WASD run, Shift sneak, Space jump, E dash, drag to look, hold R to rewind";
        draw_text(keys, 16.0, screen_height() - 16.0, 24.0, WHITE);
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
    let input = MotorInput::new(ahead + right)
        .jump(is_key_down(KeyCode::Space))
        .dash(is_key_down(KeyCode::E));
    if is_key_down(KeyCode::LeftShift) {
        input.speed(SNEAK)
    } else {
        input
    }
}

async fn film() -> Result<(), Error> {
    let (mut game, mut demo) = (Game::new()?, Demo::default());
    let mut view = View::new(&game);
    while game.outcome().is_none() {
        for _ in 0..TICKS_A_PICTURE {
            game.tick(demo.input(&game))?;
            view.turn_toward(demo.look());
            view.follow(&game);
        }
        view.draw(&game, 1.0, TICKS_A_PICTURE as f32 * DT);
        if std::io::stdout()
            .write_all(&get_screen_data().bytes)
            .is_err()
        {
            break;
        }
        next_frame().await;
    }
    Ok(())
}
