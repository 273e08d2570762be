//! Saving, restoring, and bytes that cannot be trusted.

use std::fmt::Debug;

use surefoot::rail::Progress;
use surefoot::sight::{Awareness, Awareness2, SensesState};
use surefoot::steer::{Side, Trip, WallState, WallState2};
use surefoot::*;

use crate::dice::Dice;
use crate::stage::*;

/// A player on a lift that rises and turns, with a trigger riding along.
pub struct Game {
    world: World,
    body: Character,
    motor: Motor,
    triggers: Triggers,
}

type Save = [Vec<u8>; 4];

impl Game {
    pub fn new() -> Self {
        let world = world_of([
            floor().at([0.0, -3.0, 0.0]),
            block([-4.0, -0.5, -4.0], [4.0, 0.0, 4.0]).moving().key(1),
            block([0.5, 0.0, -4.0], [0.7, 2.0, 4.0])
                .moving()
                .trigger()
                .key(2),
        ]);
        Self {
            body: person(&world, Vec3::ZERO),
            world,
            motor: Motor::default(),
            triggers: Triggers::new(),
        }
    }

    /// The hashes of the states, and the number of trigger events.
    pub fn tick(&mut self, tick: u32) -> ([u64; 2], usize) {
        let time = tick as f32 * DT;
        let turn = Quat::from_axis_angle(Vec3::Y, 20.0 * time);
        for key in [1, 2] {
            let (part, pose) = (self.world.find(key), Pose::new([0.0, time, 0.0], turn));
            self.world.move_part(part.unwrap(), pose).unwrap();
        }
        let stick = Vec3::new(if tick % 60 < 30 { 1.0 } else { -1.0 }, 0.0, 0.1);
        let input = MotorInput::new(stick).jump(tick % 70 > 55);
        self.motor.step(&mut self.body, &self.world, input, DT);
        let events = self.triggers.update(&self.world, [(0, &self.body)]);
        let hashes = [self.body.state().hash(), self.motor.state().hash()];
        (hashes, events.len())
    }

    fn after(ticks: u32) -> Self {
        let mut game = Self::new();
        game.play(0..ticks);
        game
    }

    fn play(&mut self, ticks: std::ops::Range<u32>) -> Vec<([u64; 2], usize)> {
        ticks.map(|tick| self.tick(tick)).collect()
    }

    fn save(&self) -> Save {
        [
            self.body.state().to_bytes(),
            self.motor.state().to_bytes(),
            self.triggers.state().to_bytes(),
            self.world.poses().to_bytes(),
        ]
    }

    fn load(&mut self, [body, motor, triggers, poses]: &Save) -> Result<(), Error> {
        self.body.restore(CharacterState::from_bytes(body)?);
        self.motor.restore(MotorState::from_bytes(motor)?);
        self.triggers.restore(&TriggersState::from_bytes(triggers)?);
        self.world.restore_poses(&Poses::from_bytes(poses)?)
    }
}

#[test]
fn rolling_back_on_a_lift_gives_the_same_bits_here_and_in_a_fresh_game() {
    for start in [20, 58, 75] {
        let mut game = Game::after(start);
        let (save, hash) = (game.save(), game.world.hash());
        let first = game.play(start..start + 60);
        assert!(first.iter().any(|&(_, events)| events > 0));
        for mut game in [game, Game::new()] {
            game.load(&save).unwrap();
            assert_eq!(game.world.hash(), hash);
            assert_eq!(game.play(start..start + 60), first);
        }
    }
}

#[test]
fn a_step_of_no_time_changes_nothing() {
    let mut game = Game::after(30);
    let before = game.save();
    for dt in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let input = MotorInput::new(Vec3::X).jump(true);
        let report = game.motor.step(&mut game.body, &game.world, input, dt);
        assert!(report.ground.is_grounded() && report.carried.is_finite());
        assert_eq!((report.velocity, &game.save()), (Vec3::ZERO, &before));
    }
}

#[track_caller]
fn survives<T: PartialEq + Debug>(
    state: T,
    write: fn(&T) -> Vec<u8>,
    read: fn(&[u8]) -> Result<T, Error>,
) {
    let bytes = write(&state);
    assert_eq!(read(&bytes), Ok(state));
    for index in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[index] ^= 1 << (index % 8);
        assert!(read(&damaged).is_err() && read(&bytes[..index]).is_err());
    }
}

#[test]
fn every_kind_of_state_comes_back_whole_and_is_refused_when_damaged() {
    let game = Game::after(14);
    let flat = world_of([floor2().moving()]);
    let mut heard = Awareness2::default();
    heard.hear([3.0, 4.0], 0.5);
    let mut senses = sight::Senses::<Vec3>::default();
    senses.hear(1, 2, Vec3::X, 0.5);
    let mut trip = Trip::from_waypoint(1);
    let _ = steer::Traveller::new(3.0).to_point(&mut trip, &game.body, [9.0, 0.0, 0.0], DT);
    macro_rules! check {
        ($($Kind:ty: $state:expr),+) => {$(survives($state, <$Kind>::to_bytes, <$Kind>::from_bytes);)+};
    }
    check!(
        CharacterState: game.body.state(),
        CharacterState2: boxy(&flat, [1.0, 0.0]).state(),
        MotorState: game.motor.state(),
        MotorState2: Motor2::default().state(),
        Poses: game.world.poses(),
        Poses2: flat.poses(),
        TriggersState: game.triggers.state().clone(),
        Progress: Progress::at(2.5),
        Awareness2: heard,
        Awareness: Awareness::default(),
        SensesState: senses.state().clone(),
        WallState2: WallState::new([1.0, 2.0], Side::Right),
        Trip: trip
    );
}

#[test]
fn a_refusal_says_what_the_bytes_are() {
    let mut bytes = Motor2::default().state().to_bytes();
    let refusal = |bytes: &[u8]| {
        CharacterState::<Vec3>::from_bytes(bytes)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        refusal(&bytes),
        "cannot read a saved 3D CharacterState: it is a 2D MotorState"
    );
    bytes[4] = 9;
    assert!(refusal(&bytes).contains("version 9"));
    assert!(refusal(b"a text file of some length").contains("not a saved state"));
}

/// Puts the checksum right, as someone who alters a save on purpose would.
pub fn reseal(bytes: &mut [u8]) {
    const SPREAD: u64 = 0x9E37_79B9_7F4A_7C15;
    let mix = |hash: u64, word: u64| {
        let mixed = (hash ^ word).wrapping_mul(SPREAD);
        mixed ^ (mixed >> 29)
    };
    let (content, sum) = bytes.split_last_chunk_mut::<8>().unwrap();
    let hash = content.iter().fold(SPREAD, |h, &byte| mix(h, byte.into()));
    *sum = mix(hash, hash >> 32).to_le_bytes();
}

#[test]
fn an_altered_save_that_is_accepted_can_be_turned_and_saved_again() {
    let mut body = person(&world_of([floor()]), [0.0; 3]);
    let (bytes, long) = (body.state().to_bytes(), 2.0_f32.to_le_bytes().repeat(3));
    let mut accepted = 0;
    for at in 0..bytes.len() - long.len() {
        let mut altered = bytes.clone();
        altered[at..at + long.len()].copy_from_slice(&long);
        reseal(&mut altered);
        if let Ok(state) = CharacterState::<Vec3>::from_bytes(&altered) {
            body.restore(state);
            body.set_up([0.0, 1.0, 1.0]).unwrap();
            let again = CharacterState::from_bytes(&body.state().to_bytes());
            assert_eq!(again.ok(), Some(body.state()), "at byte {at}");
            accepted += 1;
        }
    }
    assert!(accepted > 0);
}

#[test]
fn an_altered_save_with_a_good_checksum_is_refused_or_harmless() {
    let numbers = [
        f32::NAN,
        f32::INFINITY,
        f32::MAX,
        -7e18,
        9e11,
        -9e7,
        1e-40,
        0.0,
        -1.0,
    ];
    let (mut dice, mut game, mut loaded) = (Dice::new(4), Game::new(), 0);
    let saves = [20, 60].map(|ticks| Game::after(ticks).save());
    for round in 0..600 {
        let mut save = saves[round % 2].clone();
        let bytes = &mut save[[0, 0, 0, 1, 2, 3][dice.below(6)]];
        let at = 6 + dice.below(bytes.len() - 17);
        bytes[at..at + 4].copy_from_slice(&numbers[dice.below(numbers.len())].to_le_bytes());
        reseal(bytes);
        if game.load(&save).is_ok() {
            loaded += 1;
            game.play(60..63);
            assert!(game.body.position().is_finite() && game.motor.facing().is_finite());
            // What it has come to is again a state that can be saved.
            game.load(&game.save()).unwrap();
        }
    }
    assert!((120..560).contains(&loaded), "{loaded}");
}

#[cfg(feature = "serde")]
#[test]
fn serde_reads_the_same_checked_bytes() {
    use serde::Deserialize;
    use serde::de::IntoDeserializer;
    use serde::de::value::Error;
    use serde_test::{Configure, Token, assert_tokens};

    let state = Game::after(9).body.state();
    let mut bytes = state.to_bytes();
    assert_tokens(&state.compact(), &[Token::Bytes(bytes.clone().leak())]);
    let len = Some(bytes.len());
    let numbers = bytes.iter().map(|&byte| Token::U8(byte));
    let list = [
        vec![Token::Seq { len }],
        numbers.collect(),
        vec![Token::SeqEnd],
    ];
    assert_tokens(&state.readable(), &list.concat());
    bytes[6..14].copy_from_slice(&f64::NAN.to_le_bytes());
    reseal(&mut bytes);
    let refused: Result<CharacterState, Error> =
        Deserialize::deserialize(bytes.into_deserializer());
    assert!(refused.unwrap_err().to_string().contains("position"));
}

/// Saved states, a line of hexadecimal each.
fn from_hex<const N: usize>(text: &str) -> [Vec<u8>; N] {
    let hex = |line: &str| {
        let byte = |at| u8::from_str_radix(&line[at..at + 2], 16).unwrap();
        (0..line.len()).step_by(2).map(byte).collect()
    };
    let lines: Vec<_> = text.lines().map(hex).collect();
    lines.try_into().unwrap()
}

/// The four states of `Game::after(20)`, as version 1 saved them.
#[test]
fn a_save_of_version_1_still_loads_and_plays_on() {
    let (save, mut game, twin) = (
        from_hex(include_str!("save_v1.hex")),
        Game::new(),
        Game::after(40),
    );
    game.load(&save).unwrap();
    game.play(20..40);
    close(game.body.position(), twin.body.position(), SKIN);
    close(game.motor.velocity(), twin.motor.velocity(), 1e-3);
}

#[test]
fn every_other_kind_of_state_of_version_1_still_loads_with_its_meaning() {
    let mut lines = from_hex::<10>(include_str!("save_v1_others.hex")).into_iter();
    macro_rules! next {
        ($Kind:ty) => {{
            let bytes = lines.next().unwrap();
            let state = <$Kind>::from_bytes(&bytes).unwrap();
            assert_eq!(<$Kind>::from_bytes(&state.to_bytes()).unwrap(), state);
            state
        }};
    }
    // A 2D hero who runs left on a platform.
    let mut world = World2::new();
    let platform = Part::new(Mesh2::rectangle([40.0, 2.0]).unwrap())
        .moving()
        .key(1);
    let platform = world.add(platform).unwrap();
    let mut hero = Character2::new(Config::default(), Vec2::ZERO).unwrap();
    let mut motor = Motor2::default();
    world.restore_poses(&next!(Poses2)).unwrap();
    hero.restore(next!(CharacterState2));
    motor.restore(next!(MotorState2));
    assert_eq!(
        world.pose(platform).unwrap().position(),
        Vec2::new(2.0, 3.0)
    );
    assert!((world.pose(platform).unwrap().rotation() - 10.0).abs() < 1e-4);
    assert!(hero.is_grounded() && hero.position().x < 0.0);
    let report = motor.step(&mut hero, &world, MotorInput::new(-Vec2::X), DT);
    assert!(report.ground.is_grounded() && (report.velocity.x + 6.0).abs() < 0.01);

    assert_eq!(next!(Progress).along(), 2.5);
    let (heard, seen) = (next!(Awareness2), next!(Awareness));
    assert_eq!(
        (heard.level(), heard.last_known()),
        (0.5, Some(Vec2::new(3.0, 4.0)))
    );
    assert!(seen.is_noticed() && seen.is_in_sight() && !heard.is_in_sight());
    assert_eq!(seen.last_known(), Some(Vec3::new(1.0, 2.0, 3.0)));
    let mut senses = sight::Senses::<Vec3>::new();
    senses.restore(&next!(SensesState));
    assert_eq!(senses.awareness(1, 2).last_known(), Some(Vec3::X));

    assert_eq!(next!(WallState2), WallState::new(Vec2::Y, Side::Right));
    let rat = next!(WallState);
    assert_eq!(
        (rat.facing, rat.side, rat.wall),
        (Vec3::Z, Side::Left, Some(Vec3::X))
    );
    let trip = next!(Trip);
    assert_eq!(
        (trip.waypoint(), trip.status()),
        (1, steer::Status::Blocked)
    );
}

#[test]
fn a_restored_body_takes_to_a_ladder_as_it_did_before() {
    let world = world_of([floor().key(7)]);
    let mut body = person(&world, Vec3::ZERO);
    let mut twin = body.clone();
    twin.restore(body.state());
    for one in [&mut body, &mut twin] {
        one.step(&world, Wish::free(Vec3::Y), DT);
    }
    assert_eq!(body.state(), twin.state());
}
