//! A game with a baked map and agents, for routes, traffic and their saved bytes.

mod agents;
mod level;
mod maps;
mod saves;

use std::sync::LazyLock;

use surefoot::route::{Bake, Field, LinkId, Map};
use surefoot::steer::{Agent, Journey, Traffic};
use surefoot::{PartId, Vec2, Vec3};

use self::level::View;
use super::{Game, Input, Space};

/// Fewer than in a plain game, since these take longer.
const MOST_CALLS: usize = 24;

/// Baked once, since that takes far longer than an input does.
static SOLID: LazyLock<[Town<Vec3>; 2]> =
    LazyLock::new(|| [View::Walking, View::Driving].map(Town::new));
static FLAT: LazyLock<[Town<Vec2>; 3]> =
    LazyLock::new(|| [View::Walking, View::Driving, View::Above].map(Town::new));

#[derive(Clone)]
struct Town<V: Space> {
    game: Game<V>,
    bake: Bake<V>,
    map: Map<V>,
    /// The map as it was first baked. Loading this bakes nothing again, so what is forged in it stays.
    saved_map: Vec<u8>,
    /// A forged map may tell lies, so long as it does no harm.
    is_forged: bool,
    lift: PartId,
    links: Vec<LinkId>,
    field: Option<Field<V>>,
    /// The first character's, when it travels alone.
    journey: Journey<V>,
    agents: Vec<Agent<V>>,
    traffic: Traffic<V>,
}

/// A list of calls on maps, journeys and agents, among changes of the level and the bodies.
pub fn routes(data: &[u8]) {
    run(data, false);
}

/// The same, each after a saved map, journey, agent or snapshot has been forged and loaded.
pub fn saves(data: &[u8]) {
    run(data, true);
}

fn run(data: &[u8], forges: bool) {
    let input = &mut Input(data);
    match input.flag() {
        true => input.choose(&*FLAT).clone().play(input, forges),
        false => input.choose(&*SOLID).clone().play(input, forges),
    }
}

impl<V: Space> Town<V> {
    fn play(mut self, input: &mut Input, forges: bool) {
        for _ in 0..MOST_CALLS {
            if input.0.is_empty() {
                return;
            }
            if forges && self.forge(input).is_none() {
                continue;
            }
            match input.byte() % 16 {
                0 | 1 => self.step(input),
                2..4 => self.travel(input),
                4..7 => _ = self.ask(input),
                7..9 => _ = self.send(input),
                9 if input.flag() => self.roll_back(input),
                9 => self.rewind(input, forges),
                10 => _ = self.draw(input),
                // After these, a forged map would be refused or baked again.
                _ if forges => self.step(input),
                11 => _ = self.run_lift(input),
                12 => _ = self.game.change_character(input),
                13 => _ = self.game.change_world(input),
                _ => _ = self.change_map(input),
            }
        }
    }
}

/// Mostly a place on or just over the town's floor, and now and then anywhere.
fn place<V: Space>(input: &mut Input) -> V {
    if input.byte().is_multiple_of(8) {
        return input.vector();
    }
    let [x, z] = [(); 2].map(|()| f32::from(input.byte().cast_signed()) / 20.0);
    V::from_vec3(Vec3::new(x, input.pick(&[0.0, 0.0, 0.5, 1.0, 2.5]), z))
}
