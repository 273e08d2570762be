//! `surefoot run` and `surefoot demo`, as a user calls them.

use std::fs;
use std::process::Command;

use serde_json::Value;
use surefoot::Vec3;
use surefoot_scene::{Runner, ScenarioFile};

const WALK: &str = r#"
seconds = 1
boxes = [{ min = [2000, -1, -9], max = [2020, 0, 9] }]
marker = [{ name = "flag", keys = [{ position = [1, 2, 0.1] }] }]

[[character]]
name = "=SUM(1), \"hero\""
position = [2001, 0, 0]
facing = [1, 0, 0]
moves = [{ velocity = [0.7, 0, 0.7] }]
clips = [{ name = "walk", direction = 0, speed = 1 }]

[[character]]
name = "guard"
position = [2001, 0, 5]
sight = {}
"#;

/// A folder with `test.toml` in it.
struct Desk(tempfile::TempDir);

impl Desk {
    fn with(scenario: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("test.toml"), scenario).unwrap();
        Self(folder)
    }

    /// Asserts the exit status, and gives stdout followed by stderr.
    #[track_caller]
    fn call(&self, arguments: &str, status: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot"));
        let output = command
            .args(arguments.split(' '))
            .current_dir(&self.0)
            .output()
            .unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(status), "{said}");
        said
    }

    fn summary(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.call(&format!("run --json {arguments}"), 0)).unwrap()
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn the_trace_has_every_tick_with_exact_positions_and_names_as_text() {
    let desk = Desk::with(WALK);
    assert!(
        desk.call("run test.toml --trace out.csv", 0)
            .contains("guard ends at [2001.000")
    );
    let text = desk.read("out.csv");
    assert!(text.starts_with("tick,name,x,y,z,grounded,crushed,direction,sees,clips\n0,"));
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes())
        .records()
        .map(Result::unwrap)
        .collect();
    assert_eq!(rows.len(), 3 * 61);

    let mut runner = Runner::<Vec3>::new(ScenarioFile::parse(WALK, "").unwrap().scenario).unwrap();
    runner.finish().unwrap();
    let [hero, guard, flag] = [180, 181, 182].map(|row| rows[row].iter().collect::<Vec<_>>());
    let feet = [2, 3, 4].map(|column| hero[column].parse::<f64>().unwrap());
    assert_eq!(feet, runner.characters()[0].position_f64());
    assert_eq!(hero[..2], ["60", "'=SUM(1), \"hero\""]);
    assert_eq!(hero[5..], ["1", "0", "45", "", "walk:1"]);
    assert_eq!(guard[7..], ["", hero[1], ""]);
    assert_eq!(flag, ["60", "flag", "1", "2", "0.1", "0", "0", "", "", ""]);
}

#[test]
fn a_2d_trace_has_no_z() {
    let desk = Desk::with(
        "dimensions = 2\ngravity = 0\nseconds = 0\ncharacter = { name = 'a', position = [1, 2] }",
    );
    desk.call("run test.toml --trace out.csv", 0);
    assert_eq!(
        desk.read("out.csv"),
        "tick,name,x,y,grounded,crushed,direction,sees,clips\n0,a,1,2,1,0,,,\n"
    );
}

#[test]
fn the_summary_counts_and_times() {
    let summary = Desk::with(WALK).summary("test.toml");
    assert_eq!(
        [
            &summary["characters"],
            &summary["ticks"],
            &summary["triangles"]
        ],
        [2, 60, 12]
    );
    assert!(summary["build_seconds"].is_f64() && summary["step_seconds"].is_f64());
    assert_ne!(
        summary["hash"],
        Desk::with(&WALK.replace("0.7]", "0.7001]")).summary("test.toml")["hash"]
    );
    assert_eq!(Desk::with("").summary("test.toml")["characters"], 0);
}

#[test]
fn a_failed_expectation_shows_its_line_and_exits_with_1() {
    let expect = |x| {
        Desk::with(&format!(
            "{WALK}[[expect]]\ncharacter = 'guard'\nends_near = [{x}, 0, 5]"
        ))
    };
    assert!(
        expect(2001)
            .call("run test.toml", 0)
            .contains("1 of 1 expectation met")
    );
    let desk = expect(2002);
    let said = desk.call("run test.toml --trace out.csv", 1);
    assert!(
        said.contains("guard ends at") && said.contains("test.toml:17:"),
        "{said}"
    );
    assert_eq!(desk.read("out.csv").lines().count(), 1 + 3 * 61);
}

#[test]
fn bad_input_exits_with_2() {
    let desk = Desk::with("\nlevel = 'nowhere.obj'");
    assert!(desk.call("run test.toml", 2).contains("test.toml:2:"));
    assert!(
        desk.call("run other.toml", 2)
            .contains("cannot read other.toml")
    );
    assert!(
        Desk::with(WALK)
            .call("run test.toml --trace no/out.csv", 2)
            .contains("cannot write no/out.csv")
    );
    desk.call("run test.toml --threads many", 2);
}

#[test]
fn a_run_that_fails_halfway_leaves_the_old_trace_and_nothing_else() {
    let desk = Desk::with(&format!("{WALK}moves = [{{ at = 0.5, height = 5000 }}]"));
    fs::write(desk.0.path().join("out.csv"), "old").unwrap();
    assert!(
        desk.call("run test.toml --trace out.csv", 2)
            .contains("test.toml:17:")
    );
    assert_eq!(desk.read("out.csv"), "old");
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 2);
}

#[test]
fn no_output_replaces_the_scenario() {
    let desk = Desk::with(WALK);
    desk.call("run test.toml --trace ./test.toml", 2);
    desk.call("demo test.toml --characters 1 --save ./test.toml", 2);
    assert_eq!(desk.read("test.toml"), WALK);
}

#[test]
fn the_demo_replays_to_its_hash_on_any_number_of_threads() {
    let desk = Desk::with("");
    let said = desk.call("demo --characters 40 --seconds 2 --save crowd.toml", 0);
    assert!(said.contains("Glitches  0 in 4800 steps"), "{said}");
    for threads in [1, 3] {
        let summary = desk.summary(&format!("crowd.toml --threads {threads}"));
        assert!(said.contains(summary["hash"].as_str().unwrap()), "{said}");
    }
}

#[test]
fn the_demo_takes_a_scenarios_level() {
    let desk = Desk::with("dimensions = 2\nwalls = [{ points = [[0, 0], [9, 0]] }]");
    assert!(
        desk.call("demo test.toml --characters 3 --seconds 2", 0)
            .contains("3 characters, 120 ticks at 60 Hz, 5 segments")
    );
}
