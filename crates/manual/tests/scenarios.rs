//! The scenarios that the manual shows do what it says.

use surefoot::Vec2;
use surefoot_scene::{Runner, ScenarioFile, Space};

fn finished<V: Space>(text: &str) -> Runner<V> {
    let file = ScenarioFile::parse(text, "manual.toml").unwrap();
    let mut runner = Runner::new(file.scenario).unwrap();
    runner.finish().unwrap();
    runner
}

#[test]
fn the_manuals_scenarios_meet_their_expectations() {
    let blocks = include_str!("../../../docs/scenarios.md")
        .split("```toml")
        .skip(1);
    let texts: Vec<&str> = blocks
        .filter_map(|block| block.split("```").next())
        .collect();
    assert_eq!(texts.len(), 3);
    for text in &texts[..2] {
        assert_eq!(finished::<surefoot::Vec3>(text).failures(), []);
    }
    let monster = finished::<Vec2>(texts[2]).markers()[1];
    assert!(
        monster.distance(Vec2::new(600.0, 250.0)) < 0.02,
        "{monster:?}"
    );
}
