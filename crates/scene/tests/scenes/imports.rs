//! What a scenario takes from the files of its level and its platforms.

use surefoot::Vec3;
use surefoot_scene::{Error, Scenario, ScenarioFile, Stage};

const SHIP: &str =
    "v 0 0 0\nv 1 0 0\nv 0 0 1\nv 1 0 1\no Deck\nf 1 2 4 3\no Shelf\nf 1 2 3\no Flag\nf 2 3 4\n";

fn staged(text: &str, change: impl Fn(&mut Scenario)) -> Result<Stage, Error> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("ship.obj"), SHIP).unwrap();
    let map = "<map tilewidth='8' tileheight='8'><objectgroup name='A'><object width='8' height='8'/></objectgroup></map>";
    std::fs::write(folder.path().join("raft.tmx"), map).unwrap();
    let mut scenario = ScenarioFile::parse(text, folder.path().join("a.toml"))?.scenario;
    change(&mut scenario);
    Stage::load(&scenario)
}

/// How many solid and one-way faces a platform with these keys has.
fn platform(head: &str, keys: &str) -> Result<[usize; 2], Error> {
    let stage = staged(&format!("{head}\n[[platform]]\n{keys}"), |_| {})?;
    Ok([&stage.platforms[0].solid, &stage.platforms[0].one_way].map(Vec::len))
}

#[test]
fn a_platforms_layers_count_only_in_2d() {
    for name in ["Shelf", "Gone"] {
        let keys = format!("mesh = 'ship.obj'\nlayers = ['{name}']");
        assert_eq!(platform("", &keys).unwrap(), [4, 0]);
    }
    #[cfg(feature = "tiled")]
    for key in ["layers", "solid_layers"] {
        let keys = format!("mesh = 'raft.tmx'\n{key} = ['A']");
        assert_eq!(platform("dimensions = 2", &keys).unwrap(), [4, 0]);
    }
}

#[test]
fn a_platform_chooses_its_nodes_as_the_level_does() {
    let names = "solid_layers = ['Deck']\none_way_layers = ['Shelf']";
    assert_eq!(
        platform("", &format!("mesh = 'ship.obj'\n{names}")).unwrap(),
        [2, 1]
    );
    for (keys, words) in [
        (
            "boxes = [{ min = [0, 0, 0], max = [1, 1, 1] }]",
            "solid_layers: needs a file for `mesh`",
        ),
        (
            "mesh = 'ship.obj'\ncarrier = true",
            "one_way_layers: a carrier blocks nothing",
        ),
    ] {
        let said = platform("", &format!("{keys}\n{names}"))
            .unwrap_err()
            .to_string();
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_level_that_sets_sail_keeps_its_solid_and_one_way_parts() {
    let text = "level = 'ship.obj'\nsolid_layers = ['Deck']\none_way_layers = ['Shelf']";
    let moored = staged(text, |_| {}).unwrap();
    let sailing = staged(text, |scenario| scenario.set_sail(Vec3::X, 0.0)).unwrap();
    assert_eq!(moored.level.one_way.len(), 1);
    assert_eq!(sailing.platforms, [moored.level]);
}
