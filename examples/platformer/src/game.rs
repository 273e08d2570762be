//! The level and the rules, in pixels with y down. They need no window.

use surefoot::{Axes2, Character2, Config, Error, Mesh2, Part, Tile, TileGrid, Triggers2, World2};
use surefoot::{Motor2, MotorConfig, MotorInput2};

pub const TILE: f32 = 40.0;
const LEVEL: [&str; 9] = [
    "#                  #",
    "#         o        #",
    "#        ---       #",
    "#                  #",
    "#   o          o   #",
    "#  ----      ---   #",
    "#        /#L       #",
    "#       /###L    o #",
    "####################",
];

pub struct Game {
    pub world: World2,
    pub hero: Character2,
    pub motor: Motor2,
    pub coins_left: u32,
    triggers: Triggers2,
}

impl Game {
    pub fn new() -> Result<Self, Error> {
        let (mut world, mut coins_left) = (World2::new(), 0);
        let mut tiles = TileGrid::new([0.0, 0.0], [TILE, TILE], Axes2::SCREEN)?;
        let coin = Part::new(Mesh2::circle(TILE / 4.0, 12)?).trigger();
        for (y, row) in (6..).zip(LEVEL) {
            for (x, letter) in (0..).zip(row.chars()) {
                match letter {
                    '#' => tiles.set([x, y], Tile::SOLID)?,
                    '-' => tiles.set([x, y], Tile::ONE_WAY)?,
                    '/' => tiles.set([x, y], Tile::slope(0.0, 1.0))?,
                    'L' => tiles.set([x, y], Tile::slope(1.0, 0.0))?,
                    'o' => {
                        let centre = [x, y].map(|cell| (cell as f32 + 0.5) * TILE);
                        world.add(coin.clone().at(centre))?;
                        coins_left += 1;
                    }
                    _ => {}
                }
            }
        }
        tiles.apply(&mut world);

        let body = Config::platformer(TILE).gravity(45.0 * TILE);
        let mut hero = Character2::new(body, [2.0 * TILE, 14.0 * TILE])?;
        hero.set_up(Axes2::SCREEN.up())?;
        let motor = Motor2::new(MotorConfig::in_units(TILE).jump_height(3.3 * TILE))?;
        Ok(Self {
            world,
            hero,
            motor,
            coins_left,
            triggers: Triggers2::new(),
        })
    }

    pub fn tick(&mut self, input: MotorInput2, dt: f32) -> Result<(), Error> {
        self.motor.step(&mut self.hero, &self.world, input, dt);
        for event in self.triggers.update(&self.world, [(0, &self.hero)]) {
            if let (true, Some(coin)) = (event.entered, event.part) {
                self.world.remove(coin)?;
                self.coins_left -= 1;
            }
        }
        Ok(())
    }
}

#[test]
fn running_over_the_hill_takes_the_low_coin_and_a_jump_takes_one_on_a_plank() {
    let mut game = Game::new().unwrap();
    let mut play = |ticks, stick, jump| {
        let input = MotorInput2::new([stick, 0.0]).jump(jump);
        (0..ticks).for_each(|_| game.tick(input, 1.0 / 60.0).unwrap());
        (game.coins_left, (game.hero.position().y / TILE).round())
    };
    assert_eq!(play(240, 1.0, false), (3, 14.0));
    play(34, -1.0, false);
    assert_eq!(play(60, 0.0, true), (2, 11.0));
}
