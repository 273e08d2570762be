//! Notices characters that fall out of the level, which is rarely what a scenario means.

use surefoot::Vec3;
use surefoot_scene::{Runner, Space};

pub struct Falls {
    bottom: Option<f32>,
    /// For each character, where it last stood; `None` once it has fallen out.
    last_stood: Vec<Option<Stood>>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Copy)]
enum Stood {
    Never,
    At(Vec3),
}

impl Falls {
    /// `bottom` is the height below everything, if anything can fall.
    pub fn new(bottom: Option<f32>, characters: usize) -> Self {
        Self {
            bottom,
            last_stood: vec![Some(Stood::Never); characters],
            warnings: Vec::new(),
        }
    }

    pub fn watch<V: Space>(&mut self, runner: &Runner<V>) {
        let Some(bottom) = self.bottom else { return };
        let (scenario, tick) = (runner.scenario(), runner.tick());
        let up = scenario.up_direction();
        for (index, character) in runner.characters().iter().enumerate() {
            let Some(stood) = &mut self.last_stood[index] else {
                continue;
            };
            let feet = character.position().to_vec3();
            // A move may have given it an up of its own.
            let is_sinking =
                character.vertical_speed() < 0.0 && runner.up(index).to_vec3().dot(up) > 0.0;
            if runner.is_grounded(index) {
                *stood = Stood::At(feet);
            } else if feet.dot(up) + character.height() < bottom && is_sinking {
                let before = match *stood {
                    Stood::At(place) => format!(
                        "it last stood at {:.3?}",
                        &place.to_array()[..V::DIMENSIONS]
                    ),
                    Stood::Never => {
                        "it never stood: check its position, and the level's axes and scale".into()
                    }
                };
                let name = &scenario.characters[index].name;
                self.warnings.push(format!(
                    "{name} fell out of the level on tick {tick}; {before}"
                ));
                self.last_stood[index] = None;
            }
        }
    }
}
