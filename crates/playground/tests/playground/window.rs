//! Keys and the mouse in the real window.

use std::path::Path;

use surefoot::Vec3;
use surefoot_scene::{Runner, ScenarioFile};

use crate::desktop::{Desktop, Frame};

#[test]
fn keys_walk_the_hero_into_a_wall_and_rewind_and_save_a_replay() {
    let folder = tempfile::tempdir().unwrap();
    let room =
        "boxes = [{ min = [-9, -1, -9], max = [9, 0, 9] }, { min = [-9, 0, -4], max = [9, 3, -3] },
        { min = [2, 0, -9], max = [3, 3, 9] }]
        seconds = 1000
        character = [{ name = 'hero', position = [0, 0, 0] }]";
    std::fs::write(folder.path().join("room.toml"), room).unwrap();
    let desktop = Desktop::open(&["room.toml"], folder.path());
    let files = || {
        folder
            .path()
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
    };
    let is_replay = |path: &Path| {
        path.file_name()
            .unwrap()
            .to_string_lossy()
            .starts_with("replay-")
    };

    desktop.send("keydown w");
    desktop.until("the wall ahead", |frame| {
        frame.is_near("hero", [0.0, 0.0, -2.6], 0.02)
    });
    desktop.send("keydown d");
    let corner = |frame: &Frame| frame.is_near("hero", [1.6, 0.0, -2.6], 0.02);
    desktop.until("the corner on the right", corner);
    desktop.send("keyup w keyup d keydown space");
    desktop.until("a jump", |frame| frame.numbers::<3>("hero")[1] > 0.5);
    desktop.send("keyup space");
    desktop.until("the landing", corner);

    desktop.send("key n");
    let paused = desktop.until("a pause", |frame| frame.text("paused") == "true");
    desktop.send("key n");
    let stepped = desktop.until("a step", |frame| frame.tick() != paused.tick());
    assert_eq!(stepped.tick(), paused.tick() + 1.0);

    desktop.send("key k");
    desktop.until("a second file", |_| files().any(|path| is_replay(&path)));
    desktop.send("keydown z");
    desktop.until("the past", |frame| {
        frame.tick() < paused.tick() && !corner(frame)
    });
    desktop.send("keyup z");
    desktop.quit();

    let path = files().find(|path| is_replay(path)).unwrap();
    let mut runner = Runner::<Vec3>::new(ScenarioFile::load(&path).unwrap().scenario).unwrap();
    runner.finish().unwrap();
    assert!(
        path.ends_with(format!("replay-{:016x}.toml", runner.hash())),
        "{path:?}"
    );
    assert!(
        runner.characters()[0]
            .position()
            .distance([1.6, 0.0, -2.6].into())
            < 0.03
    );
}

#[test]
fn the_mouse_leads_the_monster_and_turns_the_hero() {
    let folder = tempfile::tempdir().unwrap();
    let desktop = Desktop::open(&["--scene", "rail", "--bare"], folder.path());
    // The window shows the scene at half size. The segment is from (520, 140) to (1040, 300).
    let monster = |mouse: [f32; 2], mode: &str| {
        desktop.send(&format!("mousemove {} {}", mouse[0] / 2.0, mouse[1] / 2.0));
        let has_come = |frame: &Frame| {
            frame.is_near("mouse", mouse, 0.0) && frame.text("past the ends") == mode
        };
        desktop.until(mode, has_come).numbers::<2>("monster")
    };
    let (beside, beyond) = ([740.0, 350.0], [1170.0, 340.0]);
    assert_eq!(monster(beside, "clamp"), [780.0, 220.0]);
    assert_eq!(monster(beyond, "clamp"), [1040.0, 300.0]);
    desktop.send("key m");
    assert_eq!(monster(beside, "hold"), [780.0, 220.0]);
    assert_eq!(monster(beyond, "hold"), [780.0, 220.0]);
    desktop.send("key m");
    assert_eq!(monster(beyond, "run on"), [1170.0, 340.0]);

    // Facing the top of the screen, D strafes right; facing the bottom, the same key strafes left.
    desktop.send("key 2 mousemove 320 10 keydown d");
    desktop.until("a strafe to the right", |frame| {
        frame.text("sector") == "right"
    });
    desktop.send("mousemove 400 350");
    desktop.until("a strafe to the left", |frame| {
        frame.text("sector") == "left"
    });
    desktop.send("keyup d");
    let [x, _, z] = desktop.quit().numbers("hero");
    assert!(x > 0.0 && z.abs() < 0.01, "{x} {z}");
}

#[test]
fn a_click_sends_the_hero_and_a_drag_does_not() {
    let folder = tempfile::tempdir().unwrap();
    let desktop = Desktop::open(&["--scene", "direction", "--bare"], folder.path());
    desktop.send("mousemove 200 200 mousedown 1 mousemove 230 200 mouseup 1 key b");
    let dragged = desktop.until("the map", |frame| !frame.text("cells").is_empty());
    assert_eq!(dragged.text("trip"), "");
    desktop.send("mousemove 420 230 click 1");
    let arrived = desktop.until("the goal", |frame| frame.text("trip") == "arrived");
    assert!(!arrived.is_near("hero", dragged.numbers::<3>("hero"), 0.5));
    desktop.quit();
}
