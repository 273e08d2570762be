//! The follow camera, and what else is asked only to draw a character.

use surefoot::{FollowCamera, Wish};

use super::{Game, Input, Space};
use crate::sound;

impl<V: Space> Game<V> {
    pub fn view(&mut self, input: &mut Input) {
        let (wish, dt, part): (Wish<V>, _, _) = (self.wish(input), input.dt(), self.part(input));
        let (world, character) = (&self.world, &mut self.characters[0]);
        let camera = self
            .camera
            .get_or_insert_with(|| FollowCamera::new(world, character, input.number()));
        if input.flag() {
            [camera.distance, camera.height, camera.recovery] = [(); 3].map(|()| input.number());
            camera.offset = input.vector();
        }
        let report = character.step(world, wish, dt);
        camera.follow(world, character, &report, dt);

        let [a, b] = [(); 2].map(|()| input.vector::<V>());
        let share = input.number() / 6.0;
        sound(camera.view(world, character, a, share, input.dt()));
        let between = camera.interpolator();
        sound((
            between.position(share),
            between.smooth_position(share),
            between.pose(world, part, share),
        ));
        sound((
            report.level_velocity(character),
            character.place_foot(world, a, b),
        ));
    }
}
