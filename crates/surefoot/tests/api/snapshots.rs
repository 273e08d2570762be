//! A whole simulation, saved and restored in one call.

use allocation_counter::measure;
use surefoot::route::{Bake, Budget, Link, LinkId, Map};
use surefoot::sight::{Senses, Target, Viewer};
use surefoot::steer::{Agent, Traffic, Traveller};
use surefoot::*;

use crate::dice::Dice;
use crate::rollback::reseal;
use crate::stage::*;

#[derive(Debug, PartialEq)]
enum Alarm {
    Quiet,
    Raised { at: Vec3, ticks: u16 },
}
save!(enum Alarm { Quiet, Raised { at, ticks } });

/// The map comes before its world, which a restore from bytes must cope with.
struct Game {
    maps: [Map; 1],
    world: World,
    bodies: Vec<Character>,
    agents: Vec<Agent>,
    traffic: Traffic,
    motor: Motor,
    triggers: Triggers,
    senses: Senses,
    clock: FixedStep,
    tick: u32,
    alarm: Alarm,
    coins: Vec<u64>,
    link: LinkId,
    sight: Sight,
    builds: bool,
}
save!(Game { maps, world, bodies, agents, traffic, motor, triggers, senses, clock, tick, alarm, coins, link } except { sight, builds });

const DOOR: u64 = 1;
const FAN: u64 = 2;
const CRATE: u64 = 3;

impl Game {
    fn new(is_reversed: bool) -> Self {
        let mut parts = vec![
            block([-7.0, -1.0, -7.0], [7.0, 0.0, 7.0]),
            block([0.0, 0.0, -7.0], [0.2, 3.0, -1.0]),
            block([0.0, 0.0, 1.0], [0.2, 3.0, 5.0]),
            block([0.0, 0.0, -1.0], [0.2, 3.0, 1.0]).key(DOOR),
            block([-1.0, 5.0, -0.1], [1.0, 5.2, 0.1]).moving().key(FAN),
        ];
        parts.extend((0..4).map(|k| {
            block([-5.0, 0.0, k as f32], [-4.0, 1.0, k as f32 + 0.1])
                .trigger()
                .key(10 + k)
        }));
        if is_reversed {
            parts.reverse();
        }
        let (world, config) = (world_of(parts), Config::default().solid(true));
        let mut map = Map::bake(&world, config).unwrap();
        let link = map
            .add_link(Link::new([-6.0, 0.0, -6.0], [6.0, 0.0, -6.0]).length(99.0))
            .unwrap();
        let starts = [[-4.5, 0.0, -2.0], [4.0, 0.0, 0.0], [5.0, 0.0, -3.0]];
        Self {
            bodies: starts
                .map(|feet| Character::new(config, feet).unwrap())
                .into(),
            agents: vec![Agent::new(Traveller::new(3.0)); 3],
            maps: [map],
            world,
            traffic: Traffic::new(),
            motor: Motor::default(),
            triggers: Triggers::new(),
            senses: Senses::new(),
            clock: FixedStep::default(),
            tick: 0,
            alarm: Alarm::Quiet,
            coins: Vec::with_capacity(4),
            link,
            sight: Sight::default(),
            builds: false,
        }
    }

    /// Whatever a game may change at run time is changed at some tick.
    fn tick(&mut self) {
        self.tick += 1;
        let (tick, world) = (self.tick, &mut self.world);
        let [door, fan] = [DOOR, FAN].map(|key| world.find(key).unwrap());
        world
            .move_part(
                fan,
                Pose::new(Vec3::ZERO, Quat::from_axis_angle(Vec3::Y, tick as f32)),
            )
            .unwrap();
        match tick {
            20..30 => world
                .move_part(door, Pose::at([0.0, 0.3 * (tick - 19) as f32, 0.0]))
                .unwrap(),
            35 => self.maps[0].switch_link(self.link, false).unwrap(),
            40 if self.builds => drop(
                world
                    .add(block([2.0, 0.0, -0.5], [3.0, 1.0, 0.5]).key(CRATE))
                    .unwrap(),
            ),
            70 if self.builds => world.remove(world.find(CRATE).unwrap()).unwrap(),
            45 => self.agents[1].set_traveller(Traveller::new(5.0)),
            50 => {
                self.bodies
                    .push(Character::new(Config::default().radius(0.3), [6.0, 0.0, 6.0]).unwrap());
                self.agents.push(Agent::new(Traveller::new(1.0)));
            }
            55 => self
                .motor
                .set_config(MotorConfig::default().speed(3.0).friction(0, 0.5))
                .unwrap(),
            60 => {
                let config = Config::default().gravity(9.0).filter(Filter::layers(1));
                self.bodies[0].set_config(config).unwrap();
            }
            65 => drop((self.bodies.remove(2), self.agents.remove(2))),
            _ => {}
        }
        self.maps[0].update(world).unwrap();
        let hero = self.bodies[0].position();
        self.agents[1..]
            .iter_mut()
            .for_each(|agent| agent.go_to([hero.x, 0.0, hero.z]));
        let report = self.traffic.step(
            world,
            &mut self.maps,
            &mut self.bodies,
            &mut self.agents,
            DT,
        )[0];
        self.motor.take_report(&self.bodies[0], &report);
        // The wish waits in the agent until the next tick.
        let stick = Vec3::Z * if tick % 120 < 60 { 1.0 } else { -1.0 };
        self.agents[0].set_wish(self.motor.wish(
            &self.bodies[0],
            MotorInput::new(stick).jump(tick % 50 > 44),
            DT,
        ));

        for event in self
            .triggers
            .update(world, [(0, &self.bodies[0])])
            .iter()
            .filter(|event| event.entered)
        {
            world.set_enabled(event.part.unwrap(), false).unwrap();
            self.coins.push(event.key);
        }
        let guard = Viewer::new(
            1,
            &self.sight,
            Eye::new(self.bodies[1].position() + Vec3::Y, -Vec3::X),
        );
        self.senses
            .update(world, &[guard], &[Target::new(0, hero + Vec3::Y)], DT)
            .unwrap();
        self.alarm = match (&self.alarm, self.senses.awareness(1, 0).last_known()) {
            (Alarm::Raised { ticks, .. }, Some(at)) => Alarm::Raised {
                at,
                ticks: ticks.wrapping_add(1),
            },
            (_, known) => known.map_or(Alarm::Quiet, |at| Alarm::Raised { at, ticks: 0 }),
        };
    }

    /// The snapshot's hash after each tick, and the hashes that the library has apart from that.
    fn play(&mut self, ticks: u32) -> Vec<[u64; 4]> {
        let mut snapshot = Snapshot::new();
        let tick = |_| {
            self.tick();
            snapshot.save(self);
            let bodies = self
                .bodies
                .iter()
                .fold(0, |all, body| all ^ body.state().hash());
            [
                snapshot.hash(),
                self.world.hash(),
                self.maps[0].hash(),
                bodies,
            ]
        };
        (0..ticks).map(tick).collect()
    }
}

#[test]
fn rollbacks_over_every_kind_of_change_give_the_same_bits() {
    let [mut straight, mut game] = [false; 2].map(Game::new);
    (straight.builds, game.builds) = (true, true);
    let hashes = straight.play(130);
    assert!(straight.coins.len() > 1 && straight.alarm != Alarm::Quiet);
    let mut ring = [(); 8].map(|()| Snapshot::new());
    for tick in 0..120 {
        ring[tick % 8].save(&mut game);
        let back = (tick * 5 % 8).min(tick);
        ring[(tick - back) % 8].restore(&mut game).unwrap();
        assert_eq!(
            game.play(back as u32 + 1),
            hashes[tick - back..=tick],
            "at {tick}"
        );
    }
}

#[test]
fn bytes_restore_a_game_that_was_loaded_in_another_order_and_is_at_another_tick() {
    let (mut game, mut other) = (Game::new(false), Game::new(true));
    let hashes = Game::new(false).play(120);
    let mut behind = 0;
    for tick in (0..90).step_by(3) {
        behind += u32::from(!game.maps[0].is_up_to_date());
        let snapshot = Snapshot::of(&mut game);
        let read = Snapshot::from_bytes(&snapshot.to_bytes()).unwrap();
        read.restore(&mut other).unwrap();
        assert_eq!(
            [read.hash(), Snapshot::of(&mut other).hash()],
            [snapshot.hash(); 2],
            "at {tick}"
        );
        assert_eq!(other.play(25), hashes[tick..tick + 25], "at {tick}");
        game.play(3);
    }
    assert!(behind > 0);
}

/// A yard of several tiles, with a crate, a belt and a gate.
fn yard() -> World {
    world_of(vec![
        block([-6.0, -1.0, -3.0], [40.0, 0.0, 3.0]),
        block([2.0, 0.0, -1.0], [3.0, 1.0, 1.0]).key(CRATE),
        block([8.0, 0.0, -1.0], [9.0, 0.1, 1.0]).surface_velocity(Vec3::X),
        block([-2.0, 0.0, -3.0], [-1.8, 3.0, 3.0])
            .moving()
            .key(DOOR),
    ])
}

fn through_bytes(from: &mut impl Save, to: &mut impl Save) -> Result<(), Error> {
    Snapshot::from_bytes(&Snapshot::of(from).to_bytes())?.restore(to)
}

#[test]
fn bytes_restore_a_map_at_every_stage_of_its_baking() {
    let tick = |(world, map): &mut (World, Map), tick: u32| {
        map.update(world).unwrap();
        let [door, crate_] = [DOOR, CRATE].map(|key| world.find(key).unwrap());
        match tick {
            1..4 => world
                .move_part(door, Pose::at([0.0, tick as f32, 0.0]))
                .unwrap(),
            6 => world.set_enabled(crate_, false).unwrap(),
            20 => world.set_enabled(crate_, true).unwrap(),
            25 => world.move_part(crate_, Pose::at([1.0, 0.0, 0.0])).unwrap(),
            _ => {}
        }
    };
    let whole = Bake::new(Config::default());
    for bake in [whole.clone(), whole.reachable_from([[-4.0, 0.0, 0.0]])] {
        let new = (yard(), bake.bake(&yard()).unwrap());
        let [mut game, mut peer] = [new.clone(), new.clone()];
        game.1.set_budget(Budget {
            steps: 1,
            cells: 50,
        });
        let (mut ticks, mut hashes) = (0, vec![game.1.hash()]);
        while ticks < 30 || !game.1.is_up_to_date() {
            // The peer goes on by itself for a tick or for several.
            if ticks % 10 < 5 {
                if ticks % 2 == 0 {
                    peer = new.clone();
                }
                through_bytes(&mut game, &mut peer).unwrap();
            }
            tick(&mut game, ticks);
            tick(&mut peer, ticks);
            let [one, other] =
                [&mut game, &mut peer].map(|game| (Snapshot::of(game).hash(), game.1.hash()));
            assert_eq!(one, other, "at {ticks}");
            hashes.push(one.1);
            ticks += 1;
        }
        hashes.dedup();
        assert!(hashes.len() > 2);
        through_bytes(&mut new.clone(), &mut peer).unwrap();
        assert_eq!(peer.1.hash(), new.1.hash());
    }
}

#[test]
fn a_map_that_still_had_a_removed_part_needs_a_map_that_has_it() {
    let bake = |world: &World| Map::bake(world, Config::default()).unwrap();
    let (mut world, before) = (yard(), bake(&yard()));
    world.remove(world.find(CRATE).unwrap()).unwrap();
    let after = bake(&world);
    let mut game = (1_u8, world.clone(), before.clone());
    let mut peer = (2_u8, world, after.clone());
    let refusal = through_bytes(&mut game, &mut peer).unwrap_err();
    assert!(refusal.to_string().contains("still had a part"));
    assert_eq!((peer.0, peer.2.hash()), (2, after.hash()));
    peer.2 = before.clone();
    through_bytes(&mut game, &mut peer).unwrap();
    assert_eq!((peer.0, peer.2.hash()), (1, before.hash()));
}

#[test]
fn a_warm_rollback_allocates_nothing() {
    let (mut game, mut snapshot) = (Game::new(false), Snapshot::new());
    game.play(80);
    let mut roll = || {
        snapshot.save(&mut game);
        (0..8).for_each(|_| game.tick());
        snapshot.restore(&mut game).unwrap();
        snapshot.hash();
    };
    (0..300).for_each(|_| roll());
    assert_eq!(measure(roll).count_total, 0);
}

#[test]
fn another_game_or_level_is_refused_by_name_with_nothing_restored() {
    struct Before {
        score: u32,
        body: Character,
    }
    save!(Before { score, body });
    struct After {
        score: u32,
        body: Character2,
    }
    save!(After { score, body });
    let mut before = Before::blank_state().unwrap();
    let mut after = After {
        score: 7,
        ..After::blank_state().unwrap()
    };
    let refusal = Snapshot::of(&mut before).restore(&mut after).unwrap_err();
    assert_eq!(
        refusal.to_string(),
        "cannot restore the snapshot: in `body`, it holds no 2D Character"
    );
    assert_eq!(after.score, 7);
    assert!(Snapshot::new().restore(&mut before).is_err());
    assert!(
        Snapshot::of(&mut (1_u8, 2_u8, 3_u8))
            .restore(&mut (0_u8, 0_u8))
            .is_err()
    );
    assert!(
        Snapshot::of(&mut [1.0_f32; 2])
            .restore(&mut [0.0_f32; 3])
            .is_err()
    );
    assert!(
        Snapshot::from_bytes(&before.body.state().to_bytes())
            .unwrap_err()
            .to_string()
            .contains("CharacterState")
    );

    let mut game = Game::new(false);
    let bytes = Snapshot::of(&mut game).to_bytes();
    game.builds = true;
    let hash = game.play(50)[49][0];
    let refusal = Snapshot::from_bytes(&bytes)
        .unwrap()
        .restore(&mut game)
        .unwrap_err();
    assert!(
        refusal
            .to_string()
            .contains("in `world`, it is of a level with other parts")
    );
    assert_eq!(Snapshot::of(&mut game).hash(), hash);
}

#[test]
fn a_list_of_things_that_are_not_wholly_saved_keeps_its_length() {
    struct Named {
        score: u32,
        name: &'static str,
    }
    save!(Named { score } except { name });
    let mut list = vec![Named {
        score: 1,
        name: "one",
    }];
    let snapshot = Snapshot::of(&mut list);
    list.insert(
        0,
        Named {
            score: 2,
            name: "two",
        },
    );
    assert!(snapshot.restore(&mut list).is_err());
    assert_eq!((list[0].name, list[0].score), ("two", 2));
}

#[test]
fn digging_in_a_tile_grid_and_ignoring_a_part_are_undone() {
    let mut grid = TileGrid::new([0.0, 0.0], [1.0, 1.0], Axes2::Y_UP).unwrap();
    let mut world = World2::new();
    (0..4).for_each(|x| grid.set([x, -1], Tile::SOLID).unwrap());
    grid.apply(&mut world);
    let body = boxy(&world, [1.5, 0.0]);
    let mut game = (grid, world, body);
    let (snapshot, hash) = (Snapshot::of(&mut game), game.1.hash());
    for _ in 0..2 {
        let (grid, world, body) = &mut game;
        body.set_config(
            body.config()
                .filter(Filter::ALL.ignoring(world.parts().next().unwrap())),
        )
        .unwrap();
        grid.set([1, -1], Tile::EMPTY).unwrap();
        grid.apply(world);
        assert!(!run(body, world, Wish::default(), 5)[4].ground.is_grounded());
        snapshot.restore(&mut game).unwrap();
        assert_eq!(
            (game.0.get([1, -1]), game.1.hash(), game.2.config().filter),
            (Tile::SOLID, hash, Filter::ALL)
        );
    }
}

#[test]
fn altered_bytes_with_a_good_checksum_are_refused_whole_or_harmless() {
    let numbers = [
        f32::NAN,
        f32::INFINITY,
        f32::MAX,
        -7e18,
        9e11,
        -9e7,
        1e-40,
        1e-45,
        0.0,
        -1.0,
        0.5,
    ];
    let (mut game, mut dice, mut loaded) = (Game::new(false), Dice::new(9), 0);
    game.play(90);
    let sound = Snapshot::of(&mut game);
    game.play(1);
    let now = Snapshot::of(&mut game);
    for _ in 0..1500 {
        let mut bytes = sound.to_bytes();
        let at = 6 + dice.below(bytes.len() - 17);
        bytes[at..at + 4].copy_from_slice(&numbers[dice.below(numbers.len())].to_le_bytes());
        assert!(bytes == sound.to_bytes() || Snapshot::from_bytes(&bytes).is_err());
        reseal(&mut bytes);
        if Snapshot::from_bytes(&bytes)
            .unwrap()
            .restore(&mut game)
            .is_ok()
        {
            loaded += 1;
            game.traffic.step(
                &game.world,
                &mut game.maps,
                &mut game.bodies,
                &mut game.agents,
                DT,
            );
            assert!(game.bodies.iter().all(|body| body.position().is_finite()));
            now.restore(&mut game).unwrap();
        }
        assert_eq!(Snapshot::of(&mut game).hash(), now.hash());
    }
    assert!((300..1300).contains(&loaded), "{loaded}");
}
