//! A stealth game seen from above: reach the gold without being caught.

mod game;
mod guard;
mod level;
#[cfg(test)]
mod tests;

use macroquad::prelude::*;
use surefoot::FixedStep;

use game::{Game, Outcome, RADIUS, TICKS_A_SECOND};
use guard::Task;
use level::{LOOT, MAP, TILE};

fn window() -> Conf {
    let (window_width, window_height) = (
        MAP[0].len() as i32 * TILE as i32,
        MAP.len() as i32 * TILE as i32,
    );
    Conf {
        window_title: "Stealth".into(),
        window_width,
        window_height,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() -> Result<(), surefoot::Error> {
    let (mut game, mut clock) = (Game::new()?, FixedStep::new(TICKS_A_SECOND)?);
    while !is_key_pressed(KeyCode::Escape) {
        if is_key_pressed(KeyCode::R) {
            game = Game::new()?;
        }
        let axis = |less, more| f32::from(is_key_down(more)) - f32::from(is_key_down(less));
        let stick = [
            axis(KeyCode::Left, KeyCode::Right),
            axis(KeyCode::Up, KeyCode::Down),
        ];
        for _ in 0..clock.advance(get_frame_time()) {
            game.tick(stick.into(), is_key_down(KeyCode::LeftShift))?;
        }
        draw(&game);
        next_frame().await;
    }
    Ok(())
}

fn draw(game: &Game) {
    clear_background(Color::from_hex(0x15181f));
    for [x, y] in level::walls() {
        draw_rectangle(x as f32 * TILE, y as f32 * TILE, TILE, TILE, DARKGRAY);
    }
    for guard in 0..game.guards.len() {
        draw_guard(game, guard);
    }
    let (loot, thief) = (level::centre(LOOT), game.thief().position());
    draw_poly(loot.x, loot.y, 4, TILE / 3.0, 0.0, GOLD);
    draw_circle(thief.x, thief.y, RADIUS, SKYBLUE);
    draw_poly_lines(thief.x, thief.y, 64, game.noise, 0.0, 1.0, SKYBLUE);
    let message = match game.outcome {
        None => "Get the gold. Arrows sneak; shift runs, but is heard.",
        Some(Outcome::Won) => "You have the gold. R plays again.",
        Some(Outcome::Caught) => "Caught. R plays again.",
    };
    draw_text(message, TILE, 0.7 * TILE, 24.0, WHITE);
}

fn draw_guard(game: &Game, guard: usize) {
    let (at, awareness) = (game.bodies[guard].position(), game.awareness(guard));
    let colour = match game.guards[guard].task {
        Task::Patrol | Task::Return => BEIGE,
        Task::Search => ORANGE,
        Task::Chase => RED,
    };
    let cone = game.sight.outline(&game.world, game.eye(guard));
    for edge in cone.windows(2) {
        draw_triangle(
            at.into(),
            edge[0].into(),
            edge[1].into(),
            colour.with_alpha(0.25),
        );
    }
    draw_circle(at.x, at.y, RADIUS, colour);
    draw_rectangle(
        at.x - RADIUS,
        at.y - 2.0 * RADIUS,
        2.0 * RADIUS * awareness.level(),
        4.0,
        RED,
    );
    if let Some(clue) = awareness.last_known() {
        draw_circle_lines(clue.x, clue.y, RADIUS, 2.0, colour);
    }
}
