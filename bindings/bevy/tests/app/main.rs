//! The plugin in headless apps. All tests are one binary, since linking Bevy is slow.

mod agents;
#[cfg(any(feature = "avian2d", feature = "avian3d"))]
mod avian;
mod bad_input;
mod game;
mod hierarchy;
mod interpolation;
mod parts;
mod queries;
mod reference;
mod rollback;
mod seeing;
mod walking;

#[test]
fn the_manual_shows_the_example_which_is_under_30_lines() {
    let example = include_str!("../../examples/walk.rs");
    let (_title, code) = example.split_once("\n\n").unwrap();
    assert!(include_str!("../../MANUAL.md").contains(code));
    assert!(example.lines().count() < 30);
}

#[test]
fn the_manuals_guard_is_under_40_lines() {
    let (_, section) = include_str!("../../MANUAL.md")
        .split_once("## A guard")
        .unwrap();
    let code = section.split("```").nth(1).unwrap();
    assert!(code.lines().skip(1).count() < 40);
}
