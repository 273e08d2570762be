//! Places where a body has tripped, each cut down to a scenario of a few triangles in `scrapes/`.

use std::path::Path;

use surefoot::Vec3;
use surefoot_scene::referee::GlitchCounter;
use surefoot_scene::{Runner, ScenarioFile};

#[test]
fn every_scrape_meets_its_expectations_without_a_glitch() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenes/scrapes");
    let files: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    assert!(files.len() >= 27, "only {} files", files.len());
    let mut faults = Vec::new();
    for file in files {
        let scenario = ScenarioFile::load(&file).unwrap().scenario;
        // A body that fell off its few triangles would show no glitch.
        assert!(
            !scenario.expectations.is_empty(),
            "{file:?} expects nothing"
        );
        let mut runner = Runner::<Vec3>::new(scenario).unwrap();
        let mut counter = GlitchCounter::new(&runner);
        while !runner.is_finished() {
            runner.step().unwrap();
            counter.watch(&runner);
        }
        let glitches = counter.glitches().iter().map(ToString::to_string);
        let failures = runner
            .failures()
            .iter()
            .map(|failure| failure.to_error().to_string());
        faults.extend(
            glitches
                .chain(failures)
                .map(|fault| format!("{}: {fault}", file.display())),
        );
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
