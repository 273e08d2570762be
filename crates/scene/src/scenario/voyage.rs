//! Sets a whole level moving, which must change nothing for those aboard.

use surefoot::Vec3;

use super::{Platform, Scenario, Shapes};

impl Scenario {
    /// Makes the level one more platform, and moves it and all the others by `velocity`, in lengths a
    /// second, from the tick nearest to `start` seconds to the end of the run.
    ///
    /// Characters start at rest in the world, so let them land first. A platform that waits to teleport is left behind.
    pub fn set_sail(&mut self, velocity: Vec3, start: f64) {
        self.sort_by_time();
        if self.level != Shapes::default() {
            self.platforms.push(Platform {
                name: "level".into(),
                mesh: std::mem::take(&mut self.level),
                solid_layers: std::mem::take(&mut self.solid_layers),
                one_way_layers: std::mem::take(&mut self.one_way_layers),
                ..Platform::default()
            });
        }
        let [start, end] = [start, self.seconds].map(|time| self.time_of(self.tick_at(time)));
        for platform in &mut self.platforms {
            let ends = [start, end].map(|time| platform.key_at(time, |degrees| degrees));
            platform.keys.retain(|key| key.at < end);
            platform.keys.extend(ends);
            for key in &mut platform.keys {
                key.position += velocity * (key.at - start).max(0.0) as f32;
            }
        }
        self.sort_by_time();
    }
}
