//! Sending the hero somewhere by a scenario's `go`, and showing its map and its route.

use surefoot::draw::Drawing;
use surefoot::route::{NoWay, Route};
use surefoot::steer::Status;
use surefoot::{Filter, Vec3};
use surefoot_scene::scenario::Go;
use surefoot_scene::{Runner, Space};

use super::pilot::jump_speed;
use super::replay::rest_of;
use super::{Session, start};
use crate::error::Result;
use crate::palette;
use crate::sketch::Sketch;
use crate::view::HERO;

/// The deepest drop, in heights of the hero.
const DROP: f32 = 3.0;
/// The map is drawn this many radii above the ground, which would else hide it.
const RAISED: f32 = 0.2;

impl<V: Space> Session<V> {
    /// Sends the hero to the ground at or under `place`. Nothing changes if there is no way.
    pub fn send(&mut self, place: Vec3) -> Result {
        if !self.scene.shows_hero {
            return Ok(());
        }
        let mut rest = rest_of(self.runner.scenario().clone(), &self.runner);
        let hero = &mut rest.characters[HERO];
        hero.go = Some(self.go(self.ground_under(place)));
        (hero.moves, hero.follow_wall) = (Vec::new(), None);
        let mut runner = start(rest, self.runner.stage().clone())?;
        runner.bake()?;
        let route = route_of(&runner).transpose();
        let route = route.map_err(|why| format!("There is no way: {why}."))?;
        self.play(runner);
        (self.extras.route, self.extras.pilot.is_steering) = (route, true);
        Ok(())
    }

    pub(super) fn is_sent(&self) -> bool {
        self.runner.trip(HERO).is_some()
    }

    /// Gives the hero back to the keys.
    pub(super) fn take_back(&mut self) -> Result {
        let mut rest = rest_of(self.runner.scenario().clone(), &self.runner);
        let hero = &mut rest.characters[HERO];
        (hero.go, hero.follow_wall) = (None, self.scene.scenario.characters[HERO].follow_wall);
        self.begin(rest)
    }

    fn go(&self, goal: Vec3) -> Go {
        let (scenario, mut go) = (self.runner.scenario(), Go::to(goal, self.speed));
        if scenario.gravity > 0.0 {
            go.jump = jump_speed(scenario, self.scene.metre);
            go.drop = DROP * scenario.characters[HERO].height;
        }
        go
    }

    fn ground_under(&self, place: Vec3) -> Vec3 {
        let scenario = self.runner.scenario();
        let [origin, down] = [place, -scenario.up_direction()].map(V::from_vec3);
        let hit = self
            .runner
            .world()
            .cast_ray(origin, down, f32::INFINITY, Filter::ALL);
        hit.filter(|_| !scenario.is_top_down())
            .map_or(place, |hit| hit.point.to_vec3())
    }

    /// Shows or hides the map.
    pub fn toggle_map(&mut self) -> Result {
        if self.map.take().is_none() {
            let feet = self.runner.characters()[HERO].position();
            let go = self.go(feet.to_vec3());
            self.map = Some(
                self.runner
                    .map_for(HERO, &go, |bake| bake.reachable_from([feet]))?,
            );
        }
        Ok(())
    }

    /// For another body, if the map is shown.
    pub(super) fn bake_map_again(&mut self) -> Result {
        self.map.take().map_or(Ok(()), |_| self.toggle_map())
    }

    pub(super) fn refresh_map(&mut self) -> Result {
        let world = self.runner.world();
        Ok(self.map.iter_mut().try_for_each(|map| map.update(world))?)
    }

    pub(super) fn refresh_route(&mut self) {
        match route_of(&self.runner) {
            // In the middle of a leap, the old route still holds.
            Some(Err(_)) if self.runner.trip(HERO) != Some(Status::NoWay) => {}
            found => self.extras.route = found.and_then(|found| found.ok()),
        }
    }

    pub(super) fn draw_errand(&self, sketch: &mut Sketch) {
        if let Some(map) = &self.map {
            let mut drawing = Drawing::new();
            drawing.map(map);
            if V::DIMENSIONS == 2 {
                sketch.drawing(&drawing, 2.0);
            } else {
                let radius = self.runner.characters()[HERO].radius();
                let rise = self.runner.scenario().up_direction() * (RAISED * radius);
                sketch.traces.extend(drawing.lines().iter().map(|line| {
                    let ends = [line.from, line.to].map(|end| end.to_vec3() + rise);
                    (ends, palette::of_library(line.color))
                }));
            }
            let mut cells = 0;
            map.visit_cells(|_| cells += 1);
            sketch.number("cells", cells, None);
        }
        if let Some(route) = &self.extras.route {
            sketch.drawing(Drawing::new().route(route), 3.0);
        }
        if let Some(status) = self.runner.trip(HERO) {
            let words = match status {
                Status::NoWay => "no way".into(),
                _ => format!("{status:?}").to_lowercase(),
            };
            sketch.number("trip", words, None);
        }
    }
}

/// From where the hero is, if it goes `to` a place.
fn route_of<V: Space>(runner: &Runner<V>) -> Option<std::result::Result<Route<V>, NoWay>> {
    let goal = runner.scenario().characters[HERO].go.as_ref()?.to?;
    // The hero is the first character, and so has the first map.
    let mut map = runner.maps().first()?.clone();
    Some(map.route(runner.characters()[HERO].position(), V::from_vec3(goal)))
}
