use kiss3d::egui::vec2;
use surefoot::{Filter, Vec3};
use surefoot_scene::{Runner, Scenario, ScenarioFile, Space};

use super::Session;
use crate::camera::{Camera, Rig};
use crate::controls::Intent;
use crate::hud::Settings;
use crate::name::Name;
use crate::scene::Scene;
use crate::scenes;
use crate::session::Opened;
use crate::sketch::Sketch;
use crate::view::HERO;

fn solid(name: Name) -> Session<Vec3> {
    match scenes::open(name).unwrap() {
        Opened::Solid(session) => *session,
        Opened::Flat(_) => panic!("{name:?} is 2D"),
    }
}

fn play<V: Space>(session: &mut Session<V>, ticks: u32, intent: Intent) {
    (0..ticks).for_each(|_| session.tick(&intent).unwrap());
}

fn hero<V: Space>(session: &Session<V>) -> Vec3 {
    session.runner().characters()[HERO].position().to_vec3()
}

/// Saves a replay, and plays the file as `surefoot run` does.
fn replayed<V: Space>(session: &Session<V>) -> Runner<V> {
    let (replay, folder) = (session.replay().unwrap(), tempfile::tempdir().unwrap());
    let file = ScenarioFile::load(replay.save(folder.path()).unwrap()).unwrap();
    let mut runner = Runner::new(file.scenario).unwrap();
    runner.finish().unwrap();
    assert_eq!(runner.hash(), replay.hash);
    runner
}

#[test]
fn a_short_run_of_any_scene_replays_to_the_hash_on_the_screen() {
    fn check<V: Space>(mut session: Session<V>) {
        session.rehearse(None).unwrap();
        play(
            &mut session,
            20,
            Intent {
                jump: true,
                crouch: true,
                ..Intent::walking(Vec3::X)
            },
        );
        assert_eq!(replayed(&session).hash(), session.runner().hash());
    }
    for name in Name::ALL.into_iter().filter(|&name| name != Name::Crowd) {
        match scenes::open(name).unwrap() {
            Opened::Flat(session) => check(*session),
            Opened::Solid(session) => check(*session),
        }
    }
}

#[test]
fn a_long_run_is_cut_to_its_last_seconds_and_ends_at_the_same_place() {
    let mut session = solid(Name::Course);
    // Onto the lift, where a replay is only true if the platforms' clocks are set back too.
    session.teleport([-5.5, 0.0, -17.0].into()).unwrap();
    play(&mut session, 1452, Intent::default());
    play(&mut session, 30, Intent::walking(-Vec3::Z));
    play(&mut session, 240, Intent::default());
    assert!(hero(&session).y > 2.0);
    let again = replayed(&session);
    assert_eq!(again.tick(), 600);
    assert!(again.characters()[HERO].position().distance(hero(&session)) < 0.01);
}

#[test]
fn a_replay_starts_earlier_rather_than_take_a_held_button_for_a_new_jump() {
    let mut session = solid(Name::Direction);
    play(&mut session, 100, Intent::default());
    play(
        &mut session,
        670,
        Intent {
            jump: true,
            ..Intent::default()
        },
    );
    assert!((660..=720).contains(&replayed(&session).tick()));
}

#[test]
fn rewinding_brings_back_every_number_and_what_follows_still_replays() {
    let mut session = solid(Name::Sight);
    let numbers = |session: &mut Session<Vec3>| {
        let lens = session.lens(0.0, vec2(800.0, 600.0));
        session.numbers(&session.sketch(&lens, false))
    };
    session.rehearse(None).unwrap();
    let then = numbers(&mut session);
    play(&mut session, 40, Intent::walking(Vec3::X));
    assert_ne!(numbers(&mut session), then);
    (0..40).for_each(|_| session.rewind().unwrap());
    assert_eq!(numbers(&mut session), then);
    play(&mut session, 30, Intent::walking(Vec3::Z));
    assert_eq!(replayed(&session).hash(), session.runner().hash());
}

#[test]
fn a_setting_acts_from_where_the_hero_stands_and_outlives_a_restart() {
    let mut session = solid(Name::Slope);
    play(&mut session, 10, Intent::walking(Vec3::X));
    let place = hero(&session);
    let mut gentler = session.scene.scenario.clone();
    gentler.characters[HERO].max_slope = 20.0;
    session
        .adjust(|scenario| Settings::of(&gentler).apply(scenario))
        .unwrap();
    assert_eq!(hero(&session), place);
    for _ in 0..2 {
        play(&mut session, 90, Intent::walking(Vec3::X));
        assert!(hero(&session).y < 0.4, "it climbed 28 degrees");
        session.restart().unwrap();
    }
}

#[test]
fn a_refused_setting_changes_nothing() {
    let mut session = solid(Name::Slope);
    session.rehearse(None).unwrap();
    let (hash, scenario) = (session.runner().hash(), session.scene.scenario.clone());
    let too_wide = |scenario: &mut Scenario| scenario.characters[HERO].radius = 5.0;
    assert!(session.adjust(too_wide).is_err());
    assert_eq!(
        (session.runner().hash(), &session.scene.scenario),
        (hash, &scenario)
    );
}

#[test]
fn copied_settings_are_a_scenario_with_those_settings() {
    let mut scenario = solid(Name::Sight).scene.scenario;
    (scenario.gravity, scenario.characters[HERO].step_height) = (9.5, 0.125);
    let settings = Settings::of(&scenario);
    let copy = ScenarioFile::parse(settings.to_toml(5.0), "copy.toml")
        .unwrap()
        .scenario;
    assert!(Settings::of(&copy) == settings);
    assert_eq!(
        (copy.gravity, copy.characters[HERO].step_height),
        (9.5, 0.125)
    );
    assert_eq!(copy.characters[1].sight, scenario.characters[1].sight);
}

#[test]
fn the_chase_camera_is_never_in_or_behind_a_wall() {
    let (mut session, mut nearest) = (solid(Name::Course), f32::MAX);
    session.teleport([-24.0, 0.0, -23.0].into()).unwrap();
    for tick in (0..900).map(|tick: u16| f32::from(tick)) {
        let (sin, cos) = (tick / 50.0).sin_cos();
        session
            .tick(&Intent {
                jump: sin > 0.9,
                ..Intent::walking([sin, 0.0, cos])
            })
            .unwrap();
        session.camera.orbit(2.3, 2.0 * (tick / 40.0).cos());
        let lens = session.lens(1.0 / 60.0, vec2(800.0, 600.0));
        let (world, chest) = (session.runner().world(), hero(&session) + Vec3::Y * 1.35);
        assert!(world.is_clear(chest, lens.eye, Filter::ALL), "tick {tick}");
        assert_eq!(
            world.nearest_point(lens.eye, 2.0 * lens.near, Filter::ALL),
            None
        );
        nearest = nearest.min(lens.eye.distance(chest));
    }
    assert!(nearest < 1.0, "no wall ever came near");
}

#[test]
fn the_chase_camera_climbs_stairs_more_evenly_than_the_hero() {
    let mut session = solid(Name::Course);
    session.teleport([0.0, 0.0, 10.5].into()).unwrap();
    let climb = |_| {
        session
            .tick(&Intent {
                slowly: true,
                ..Intent::walking(-Vec3::Z)
            })
            .unwrap();
        [
            hero(&session).y,
            session.lens(1.0, vec2(800.0, 600.0)).eye.y,
        ]
    };
    let heights: Vec<[f32; 2]> = (0..135).map(climb).collect();
    let [feet, eye] = [0, 1].map(|which| {
        let jolts = heights
            .windows(3)
            .map(|run| (run[0][which] - 2.0 * run[1][which] + run[2][which]).abs());
        jolts.fold(0.0, f32::max)
    });
    assert!(
        hero(&session).y > 1.5 && eye < feet / 4.0,
        "{eye} against {feet}"
    );
}

/// A wall between the hero and `BEHIND`, and a tower too high to jump on.
fn yard() -> Session<Vec3> {
    let text = "seconds = 1000
        boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }, { min = [2, 0, -4], max = [3, 3, 4] },
            { min = [-9, 0, -9], max = [-6, 5, -6] }]
        character = [{ name = 'hero', position = [0, 0, 0], motor = {} }]";
    let scenario = ScenarioFile::parse(text, "yard.toml").unwrap().scenario;
    Session::new(Scene::new(scenario, Camera::new(Rig::Chase, 5.0))).unwrap()
}

const BEHIND: Vec3 = Vec3::new(6.0, 0.0, 0.0);

fn sketch<V: Space>(session: &mut Session<V>) -> Sketch {
    let lens = session.lens(0.0, vec2(640.0, 360.0));
    session.sketch(&lens, false)
}

#[test]
fn a_hero_that_is_sent_goes_round_a_wall_and_rewinds_and_replays() {
    let mut session = yard();
    let unsent = sketch(&mut session).marks.len();
    session.send(BEHIND + Vec3::Y * 4.0).unwrap();
    assert!(sketch(&mut session).marks.len() >= unsent + 3);
    play(&mut session, 300, Intent::default());
    assert!(hero(&session).distance(BEHIND) < 0.1);
    let (hash, shown) = (session.runner().hash(), sketch(&mut session));
    assert!(session.numbers(&shown).contains("trip=arrived"));
    (0..250).for_each(|_| session.rewind().unwrap());
    play(&mut session, 250, Intent::default());
    assert_eq!(
        [session.runner().hash(), replayed(&session).hash()],
        [hash; 2]
    );
}

#[test]
fn a_key_takes_the_hero_back_and_a_place_out_of_reach_changes_nothing() {
    let mut session = yard();
    session.send(BEHIND).unwrap();
    play(&mut session, 10, Intent::default());
    let refusal = session.send([-7.5, 5.0, -7.5].into()).unwrap_err();
    assert!(refusal.to_string().contains("cannot get from"), "{refusal}");
    assert_eq!(session.runner().tick(), 10);
    play(&mut session, 40, Intent::walking(-Vec3::X));
    play(&mut session, 200, Intent::default());
    assert!(hero(&session).x < -1.0 && session.runner().trip(HERO).is_none());
}

#[test]
fn the_map_is_drawn_on_request_and_follows_the_settings() {
    let mut session = yard();
    session.toggle_map().unwrap();
    let slim = sketch(&mut session).traces;
    session
        .adjust(|scenario| scenario.characters[HERO].radius = 0.8)
        .unwrap();
    let stout = sketch(&mut session).traces;
    assert!(!slim.is_empty() && !stout.is_empty() && slim.len() != stout.len());
    session.toggle_map().unwrap();
    assert!(sketch(&mut session).traces.is_empty());
}

#[test]
fn a_hero_can_be_sent_ahead_in_every_scene_that_shows_one() {
    fn check<V: Space>(mut session: Session<V>) {
        play(&mut session, 30, Intent::default());
        let (start, metre) = (hero(&session), session.scene.metre);
        session
            .send(start + Vec3::X * metre + session.runner().up(HERO).to_vec3() * metre)
            .unwrap();
        play(&mut session, 120, Intent::default());
        let expected = if session.scene.shows_hero { metre } else { 0.0 };
        let gone = hero(&session).x - start.x;
        assert!(
            (gone - expected).abs() < 0.2 * metre,
            "{}: {gone}",
            session.scene.title
        );
    }
    for name in Name::ALL.into_iter().filter(|&name| name != Name::Crowd) {
        match scenes::open(name).unwrap() {
            Opened::Flat(session) => check(*session),
            Opened::Solid(session) => check(*session),
        }
    }
}
