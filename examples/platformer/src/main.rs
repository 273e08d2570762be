//! Left and right run, space jumps, and down drops through a plank.

use macroquad::prelude::*;
use surefoot::{Axes2, Character2, Config, Error, FixedStep, Tile, TileGrid, World2};
use surefoot::{Motor2, MotorConfig, MotorInput2};

const TILE: f32 = 40.0;
const LEVEL: [&str; 9] = [
    "#                  #",
    "#                  #",
    "#        ---       #",
    "#                  #",
    "#                  #",
    "#  ----      ---   #",
    "#        /#L       #",
    "#       /###L      #",
    "####################",
];

#[macroquad::main("Platformer")]
async fn main() -> Result<(), Error> {
    let mut tiles = TileGrid::new([0.0, 6.0 * TILE], [TILE, TILE], Axes2::SCREEN)?;
    for (y, row) in (0..).zip(LEVEL) {
        for (x, letter) in (0..).zip(row.chars()) {
            let tile = match letter {
                '#' => Tile::SOLID,
                '-' => Tile::ONE_WAY,
                '/' => Tile::slope(0.0, 1.0),
                'L' => Tile::slope(1.0, 0.0),
                _ => Tile::EMPTY,
            };
            tiles.set([x, y], tile)?;
        }
    }
    let mut world = World2::new();
    tiles.apply(&mut world);
    let walls: Vec<_> = world.parts().flat_map(|id| world.segments(id)).collect();

    let body = Config::platformer(TILE).gravity(45.0 * TILE);
    let mut hero = Character2::new(body, [2.0 * TILE, 13.0 * TILE])?;
    hero.set_up(Axes2::SCREEN.up())?;
    let mut motor = Motor2::new(MotorConfig::in_units(TILE).jump_height(3.3 * TILE))?;
    let (mut clock, mut before) = (FixedStep::default(), hero.position());

    loop {
        let stick = f32::from(is_key_down(KeyCode::Right)) - f32::from(is_key_down(KeyCode::Left));
        let input = MotorInput2::new([stick, 0.0])
            .jump(is_key_down(KeyCode::Space))
            .drop_through(is_key_down(KeyCode::Down));
        for _ in 0..clock.advance(get_frame_time()) {
            before = hero.position();
            motor.step(&mut hero, &world, input, clock.dt());
        }

        clear_background(DARKBLUE);
        for [a, b] in &walls {
            draw_line(a.x, a.y, b.x, b.y, 3.0, WHITE);
        }
        let feet = clock.blend(before, hero.position());
        let (half, top) = (hero.radius(), feet.y - hero.height());
        draw_rectangle(feet.x - half, top, 2.0 * half, hero.height(), ORANGE);
        draw_circle(feet.x + 8.0 * motor.facing().x, top + 14.0, 4.0, BLACK);
        next_frame().await;
    }
}
