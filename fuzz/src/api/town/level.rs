//! The town that every input starts from, with its agents under way.

use surefoot::rail::Ends;
use surefoot::route::{Bake, Costs, Link};
use surefoot::steer::{Agent, Journey, Traffic, Traveller};
use surefoot::{Character, Config, Motor, MotorConfig, Part, Pose, Vec3, World};

use super::{Game, Space, Town};

/// What its bodies are.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    /// They take wishes as they are.
    Walking,
    /// They have motors.
    Driving,
    /// They are top-down.
    Above,
}

const DT: f32 = 1.0 / 60.0;

/// From 0 at its lower stop to 1 at its upper.
pub fn lift_at<V: Space>(share: f32) -> Pose<V> {
    Pose::at(V::from_vec3(Vec3::new(3.2, 2.5 * share - 0.1, 0.0)))
}

impl<V: Space> Town<V> {
    /// It lies over the corner of four tiles, and has a step, a door, a shelf with a lift and a ladder, a plank and a belt.
    pub(super) fn new(view: View) -> Self {
        let at = |x, y, z| V::from_vec3(Vec3::new(x, y, z));
        let block = |size, tag| Part::new(V::block(size).unwrap().with_tag(tag));
        let mut world = World::new();
        for part in [
            block(at(12.0, 1.0, 8.0), 0).at(at(0.0, -0.5, 0.0)),
            block(at(1.0, 0.3, 2.0), 1).at(at(-1.5, 0.15, 0.0)),
            block(at(0.2, 0.8, 6.8), 0).at(at(0.5, 0.4, -0.6)),
            block(at(2.0, 2.5, 4.0), 2).at(at(5.0, 1.25, 0.0)),
            block(at(2.0, 0.1, 2.0), 3).at(at(-4.5, 1.0, 2.5)).one_way(),
            block(at(1.0, 0.1, 2.0), 0)
                .at(at(-3.0, 0.0, -3.0))
                .surface_velocity(at(1.0, 0.0, 0.0)),
        ] {
            world.add(part).unwrap();
        }
        let stops = [0.0, 1.0].map(lift_at);
        let lift = block(at(1.6, 0.2, 1.6), 0).pose(stops[0]).moving();
        let lift = world.add(lift).unwrap();

        let (config, y) = match view {
            View::Above => (Config::top_down(0.4).solid(true), 1.6),
            _ => (Config::default().solid(true), 0.0),
        };
        let bake = match view {
            View::Driving => Bake::new(config).motor(&MotorConfig::default(), 3.0),
            _ => Bake::new(config).leaps(4.0, 7.0, 3.0),
        };
        // Else a huge part would make for minutes of honest baking.
        let bake = bake.within(at(-7.0, -7.0, -7.0), at(7.0, 7.0, 7.0));
        let mut map = bake.bake(&world).unwrap();
        let saved_map = map.to_bytes();
        let (foot, top) = (at(1.5, y, 1.5), at(5.0, y + 2.5, 1.5));
        let mut links = vec![map.add_link(Link::new(foot, top).length(20.0)).unwrap()];
        links.extend((view != View::Above).then(|| map.add_lift(&world, lift, &stops).unwrap()));

        let starts = [-5.0, -4.0, -3.0, -0.3, 1.5].map(|x| at(x, y, 0.0));
        let mut agents = starts.map(|_| Agent::new(Traveller::new(4.0)));
        agents[1].go_to(top);
        agents[2].set_journey(
            Journey::to(foot).costs(Costs::default().tag(1, 3.0).barring(3).margin(0.3)),
        );
        agents[3].follow([starts[0], starts[3]], Ends::Closed);
        agents[4].go_to(starts[0]);
        for agent in &mut agents {
            agent.set_motor((view == View::Driving).then(Motor::default));
        }
        let characters = starts
            .map(|start| Character::new(config, start).unwrap())
            .into();
        let mut town = Self {
            game: Game {
                world,
                characters,
                ..Game::new()
            },
            bake,
            map,
            saved_map,
            is_forged: false,
            lift,
            links,
            field: None,
            journey: Journey::to(top),
            agents: agents.into(),
            traffic: Traffic::new(),
        };
        town.walk_alone(Traveller::new(4.0), false, DT);
        (0..30).for_each(|_| town.tick(DT));

        // Were these not so, most inputs would test only refusals.
        assert!(town.map.can_reach(starts[0], top) && town.journey.no_way().is_none());
        town.bake.load(&town.game.world, &town.saved_map).unwrap();
        town
    }
}
