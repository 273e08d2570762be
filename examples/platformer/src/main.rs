//! Collect the coins. Left and right run, space jumps, and down drops through a plank.

mod game;

use macroquad::prelude::*;
use surefoot::{Error, FixedStep, MotorInput2};

#[macroquad::main("Platformer")]
async fn main() -> Result<(), Error> {
    let mut game = game::Game::new()?;
    let (mut clock, mut before) = (FixedStep::default(), game.hero.position());
    loop {
        let stick = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));
        let input = MotorInput2::new([stick, 0.0])
            .jump(is_key_down(KeyCode::Space))
            .drop_through(is_key_down(KeyCode::Down));
        for _ in 0..clock.advance(get_frame_time()) {
            before = game.hero.position();
            game.tick(input, clock.dt())?;
        }

        let (world, hero) = (&game.world, &game.hero);
        clear_background(DARKBLUE);
        for [a, b] in world.parts().flat_map(|part| world.segments(part)) {
            draw_line(a.x, a.y, b.x, b.y, 3.0, WHITE);
        }
        let feet = clock.blend(before, hero.position());
        let (half, top) = (hero.radius(), feet.y - hero.height());
        draw_rectangle(feet.x - half, top, 2.0 * half, hero.height(), ORANGE);
        draw_circle(feet.x + 8.0 * game.motor.facing().x, top + 14.0, 4.0, BLACK);
        let score = format!("Coins left: {}", game.coins_left);
        draw_text(&score, 20.0, 40.0, 30.0, WHITE);
        next_frame().await;
    }
}
