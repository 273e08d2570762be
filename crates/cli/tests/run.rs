//! `surefoot run`, `demo` and `check`, as a user calls them.

mod desk;

use std::fs;
use std::process::Command;

use serde_json::Value;
use surefoot::Vec3;
use surefoot_scene::{Runner, ScenarioFile};

use desk::Desk;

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

#[test]
fn the_trace_has_every_tick_with_exact_positions_and_names_as_text() {
    let desk = Desk::with(WALK);
    assert!(
        desk.call("run test.toml --trace out.csv", 0)
            .contains("guard ends at [2001.000")
    );
    let text = desk.read("out.csv");
    assert!(
        text.starts_with("tick,name,x,y,z,grounded,crushed,direction,sees,clips,enclosed,trip\n0,")
    );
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
    assert_eq!(hero[5..], ["1", "0", "45", "", "walk:1", "0", ""]);
    assert_eq!(guard[7..], ["", hero[1], "", "0", ""]);
    assert_eq!(
        flag,
        ["60", "flag", "1", "2", "0.1", "0", "0", "", "", "", "0", ""]
    );
}

#[test]
fn a_2d_trace_has_no_z() {
    let desk = Desk::with(
        "dimensions = 2\ngravity = 0\nseconds = 0\ncharacter = { name = 'a', position = [1, 2] }",
    );
    desk.call("run test.toml --trace out.csv", 0);
    assert_eq!(
        desk.read("out.csv"),
        "tick,name,x,y,grounded,crushed,direction,sees,clips,enclosed,trip\n0,a,1,2,1,0,,,,0,\n"
    );
}

#[test]
fn a_body_inside_a_solid_shows_in_the_summary_and_the_trace() {
    let desk = Desk::with(
        "seconds = 1\nboxes = [{ min = [-9, -9, -9], max = [9, 9, 9] }]\n\
         character = { name = 'a', position = [0, -9, 0] }\nexpect = { character = 'a', never_enclosed = true }",
    );
    let said = desk.call("run test.toml --trace out.csv", 1);
    assert!(said.contains("grounded, enclosed in the level"), "{said}");
    assert!(desk.read("out.csv").ends_with(",1,\n"));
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
}

#[test]
fn an_empty_scenario_runs_with_a_warning() {
    let warning = "test.toml: the scenario has no characters";
    for text in ["", " \n# only this\n", "seconds = 1"] {
        let said = Desk::with(text).call("run test.toml --json", 0);
        let (summary, stderr) = said.split_once('\n').unwrap();
        let summary: Value = serde_json::from_str(summary).unwrap();
        assert_eq!(summary["characters"], 0);
        assert_eq!(summary["warnings"][0], warning);
        assert_eq!(stderr, format!("warning: {warning}\n"));
    }
}

#[test]
#[cfg(unix)]
fn an_output_to_an_open_file_is_added_to_it() {
    let desk = Desk::with(WALK);
    desk.call("run test.toml --trace out.csv", 0);
    for (redirection, old, has_summary) in [
        ("/dev/stdout >> log", "old\n", true),
        ("/dev/stdout > log", "", true),
        ("log >> log", "old\n", true),
        ("/dev/stderr 2>> log", "old\n", false),
        ("/dev/fd/3 3>> log", "old\n", false),
    ] {
        fs::write(desk.0.path().join("log"), "old\n").unwrap();
        let line = format!("\"$0\" run test.toml --trace {redirection}");
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_surefoot")]);
        assert!(
            shell
                .current_dir(&desk.0)
                .output()
                .unwrap()
                .status
                .success()
        );
        let log = desk.read("log");
        let rest = log.strip_prefix(&format!("{old}{}", desk.read("out.csv")));
        assert_eq!(
            rest.map(|rest| rest.contains("hash")),
            Some(has_summary),
            "{line}"
        );
    }
}

#[test]
#[cfg(unix)]
fn an_output_follows_links_to_a_file_that_is_not_there_yet() {
    let desk = Desk::with(WALK);
    let at = |name| desk.0.path().join(name);
    fs::create_dir(at("sub")).unwrap();
    for (link, target) in [
        ("link", "sub/next"),
        ("sub/next", "out.csv"),
        ("loop", "loop"),
    ] {
        std::os::unix::fs::symlink(target, at(link)).unwrap();
    }
    desk.call("run test.toml --trace link", 0);
    assert!(desk.read("sub/out.csv").starts_with("tick,"));
    assert!(
        desk.call("run test.toml --trace loop", 2)
            .contains("cannot write loop")
    );
    assert!(
        ["link", "sub/next", "loop"]
            .iter()
            .all(|link| at(link).is_symlink())
    );
}

#[test]
#[cfg(unix)]
fn a_reader_that_stops_reading_leaves_the_exit_status_to_the_run() {
    for (x, status) in [(2001, 0), (2002, 1)] {
        let desk = Desk::with(&format!(
            "{WALK}[[expect]]\ncharacter = 'guard'\nends_near = [{x}, 0, 5]"
        ));
        for option in ["--trace", "--plot"] {
            let (_, unread) = std::io::pipe().unwrap();
            let mut run = Command::new(env!("CARGO_BIN_EXE_surefoot"));
            run.args(["run", "test.toml", option, "/dev/stdout"]);
            let output = run.current_dir(&desk.0).stdout(unread).output().unwrap();
            assert_eq!(output.status.code(), Some(status), "{output:?}");
        }
    }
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
        said.contains("guard ends at") && said.contains("test.toml:19:"),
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
    assert!(desk.call("run town.GLB", 2).contains("it is a level"));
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

/// A walled strip with a gap at x = 5, and a marker too high to touch.
const FAULTY: &str = r#"
boxes = [{ min = [0, -1, 0], max = [4, 0, 4] }, { min = [6, -1, 0], max = [9, 0, 4] }]
walls = [{ points = [[0, 0, 0], [9, 0, 0], [9, 0, 4], [0, 0, 4]], height = 4, closed = true }]
marker = [{ name = "lamp", keys = [{ position = [1, 3.5, 1] }] }]
character = [{ name = "hero", position = [1, 0, 2] }]
"#;

#[test]
fn check_reports_findings_with_a_plot_and_replays_that_run() {
    let desk = Desk::with(FAULTY);
    let said = desk.call("check test.toml --json --plot map.svg --replays found", 1);
    let report: Value = serde_json::from_str(&said).unwrap();
    let [hole, lamp] = &report["findings"].as_array().unwrap()[..] else {
        panic!("{said}");
    };
    assert_eq!(
        [&hole["kind"], &lamp["kind"], &lamp["marker"]],
        ["hole", "unreachable", "lamp"]
    );
    assert!(
        (hole["position"][0].as_f64().unwrap() - 5.0).abs() < 0.5,
        "{hole}"
    );
    let replay = format!("run {} --plot fall.svg", hole["replay"].as_str().unwrap());
    assert!(desk.call(&replay, 0).contains("off the ground"));
    for plot in ["map.svg", "fall.svg"] {
        assert!(
            fs::read_to_string(desk.0.path().join(plot))
                .unwrap()
                .ends_with("</svg>\n")
        );
    }
    let mended = Desk::with(&FAULTY.replace("[6, -1", "[4, -1"));
    assert!(
        mended
            .call("check test.toml --jump 9", 0)
            .contains("0 findings")
    );
}

#[test]
fn check_gives_the_same_on_any_number_of_cores() {
    let desk = Desk::with(FAULTY);
    let on = |cores: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_surefoot"));
        command
            .args(["check", "test.toml", "--json"])
            .current_dir(&desk.0);
        command.args(["--threads", cores]).output().unwrap().stdout
    };
    let alone = on("1");
    assert!(!alone.is_empty() && alone == on("5"));
}

#[test]
fn check_takes_a_bare_level_and_refuses_bad_arguments_without_writing() {
    let desk = Desk::with(FAULTY);
    let slab = "v -4 0 -4\nv 0 0 -4\nv 0 0 0\nv -4 0 0\nf 1 2 3 4\n";
    fs::write(desk.0.path().join("slab.obj"), slab).unwrap();
    assert!(
        desk.call("check slab.obj --from -2,0,-2", 1)
            .contains("1 finding;")
    );
    for (arguments, cause) in [
        ("slab.obj", "needs --from X,Y,Z"),
        ("slab.obj --from 1,2", "needs 3 numbers"),
        ("slab.obj --from 1,nan,2", "2 or 3 numbers"),
        ("test.toml --jump -1 --plot map.svg", "the jump must be"),
        ("test.toml --metre 16", "a scenario has keys"),
        ("test.toml --plot test.toml", "will not overwrite"),
        ("test.toml --plot nowhere/map.svg", "cannot write nowhere"),
    ] {
        let said = desk.call(&format!("check {arguments}"), 2);
        assert!(said.contains(cause), "{said}");
    }
    assert_eq!(fs::read_dir(&desk.0).unwrap().count(), 2);
}

#[test]
fn a_late_move_and_a_fall_out_of_the_level_get_warnings() {
    let desk = Desk::with(&format!(
        "{WALK}moves = [{{ at = 1 }}, {{ velocity = [-9, 0, 0] }}]"
    ));
    let said = desk.call("run test.toml", 0);
    for words in [
        "character[1].moves[0]: this move never starts",
        "test.toml:17:",
        "warning: guard fell out of the level on tick",
        "it last stood at [1999.",
    ] {
        assert!(said.contains(words), "{said}");
    }
    let said = desk.call("run test.toml --json", 0);
    let summary: Value = serde_json::from_str(said.lines().next().unwrap()).unwrap();
    assert_eq!(summary["warnings"].as_array().unwrap().len(), 2);
    assert!(
        !Desk::with(WALK)
            .call("run test.toml", 0)
            .contains("warning")
    );
}

#[test]
fn a_lift_below_the_level_is_no_fall() {
    let desk = Desk::with(
        "seconds = 2\ncharacter = { name = 'a', position = [0, 0, 0] }\n\
         boxes = [{ min = [5, 0, 5], max = [6, 1, 6] }]\n\
         [[platform]]\nboxes = [{ min = [-1, -1, -1], max = [1, 0, 1] }]\nkeys = [{ position = [0, -9, 0] }]",
    );
    assert!(!desk.call("run test.toml", 0).contains("warning"));
}

#[test]
fn a_git_lfs_pointer_and_two_outputs_in_one_file_are_refused() {
    let desk = Desk::with("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n");
    assert!(desk.call("run test.toml", 2).contains("git lfs pull"));
    let said = Desk::with(WALK).call("run test.toml --trace out --plot ./out", 2);
    assert!(said.contains("the same file"), "{said}");
}

#[test]
fn a_run_that_is_killed_leaves_the_old_trace() {
    let desk = Desk::with(&WALK.replace("seconds = 1", "seconds = 100000"));
    fs::write(desk.0.path().join("out.csv"), "old").unwrap();
    let mut run = Command::new(env!("CARGO_BIN_EXE_surefoot"))
        .args(["run", "test.toml", "--trace", "out.csv"])
        .current_dir(&desk.0)
        .spawn()
        .unwrap();
    let is_rows = |file: fs::DirEntry| file.metadata().unwrap().len() > 4096;
    while !fs::read_dir(&desk.0).unwrap().flatten().any(is_rows) {
        assert_eq!(run.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    run.kill().unwrap();
    run.wait().unwrap();
    assert_eq!(desk.read("out.csv"), "old");
}

/// These files never change: what was released keeps its meaning.
#[test]
fn scenarios_of_the_first_release_still_meet_their_expectations() {
    for (text, met) in [
        (
            include_str!("release_1/yard.toml"),
            "6 of 6 expectations met",
        ),
        (
            include_str!("release_1/side_view.toml"),
            "2 of 2 expectations met",
        ),
    ] {
        let desk = Desk::with(text);
        fs::write(
            desk.0.path().join("floor.obj"),
            include_str!("release_1/floor.obj"),
        )
        .unwrap();
        let said = desk.call("run test.toml", 0);
        assert!(said.contains(met) && !said.contains("warning"), "{said}");
    }
}
