//! Screenshots, and what is said when there can be none.

use std::collections::BTreeSet;
use std::io::BufReader;
use std::process::Command;

use crate::playground;

/// Takes a small screenshot, and gives the number of its pixels that are strongly blue, as the hero is.
fn hero_pixels(arguments: &[&str]) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    let mut command = playground();
    command
        .args(["--size", "480x270", "--bare", "--screenshot"])
        .arg(&path)
        .args(arguments);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{arguments:?}: {output:?}");

    let file = BufReader::new(std::fs::File::open(path).unwrap());
    let mut pixels = vec![[0; 3]; 480 * 270];
    let picture = png::Decoder::new(file)
        .read_info()
        .unwrap()
        .next_frame(pixels.as_flattened_mut());
    assert_eq!(
        picture.map(|info| [info.width, info.height]).unwrap(),
        [480, 270]
    );
    assert!(
        pixels.iter().collect::<BTreeSet<_>>().len() > 20,
        "{arguments:?} is blank"
    );
    pixels
        .iter()
        .filter(|[red, green, blue]| *blue > 150 && *red < 80 && *green < 130)
        .count()
}

fn refusal(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let text = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(2) && !text.contains("panicked"),
        "{text}"
    );
    text
}

#[test]
fn every_scene_is_drawn_without_a_display() {
    assert!(hero_pixels(&["--scene", "slope"]) > 100);
    for scene in [
        "direction",
        "wall",
        "sight",
        "rail",
        "course",
        "platformer",
        "crowd",
        "door",
    ] {
        let pixels = hero_pixels(&["--plain", "--seconds", "0.1", "--scene", scene]);
        assert!((5..5000).contains(&pixels), "{scene}: {pixels}");
    }
}

#[test]
fn a_level_in_centimetres_and_a_tile_map_get_a_hero() {
    let folder = tempfile::tempdir().unwrap();
    let level = folder.path().join("floor.obj");
    std::fs::write(
        &level,
        "v 0 0 0\nv 0 0 900\nv 900 0 900\nv 900 0 0\nf 1 2 3 4\n",
    )
    .unwrap();
    assert!(hero_pixels(&[level.to_str().unwrap(), "--metre", "100", "--plain"]) > 100);
    let map = folder.path().join("ledge.tmx");
    let text = r#"<map orientation="orthogonal" width="9" height="9" tilewidth="16" tileheight="16">
        <objectgroup name="rock"><object id="1" x="16" y="80" width="112" height="16"/></objectgroup></map>"#;
    std::fs::write(&map, text).unwrap();
    assert!(hero_pixels(&[map.to_str().unwrap(), "--layer", "rock"]) > 50);
}

#[test]
fn a_missing_display_is_named() {
    assert!(refusal(&mut playground()).contains("no display"));
}

#[test]
fn a_missing_driver_is_named_and_nothing_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = playground();
    for drivers in [
        "VK_ICD_FILENAMES",
        "VK_DRIVER_FILES",
        "__EGL_VENDOR_LIBRARY_FILENAMES",
    ] {
        command.env(drivers, folder.path().join("none.json"));
    }
    command
        .args(["--scene", "rail", "--screenshot"])
        .arg(folder.path().join("out.png"));
    assert!(refusal(&mut command).contains("no graphics driver"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_faulty_file_is_named_before_any_window_opens() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, fault) in [
        ("typo.toml", "gravty = 3", "gravity"),
        ("lost.toml", "level = 'gone.obj'", "gone.obj"),
        (
            "wall.obj",
            "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n",
            "no ground",
        ),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
        let said = refusal(playground().arg(folder.path().join(name)));
        assert!(said.contains(name) && said.contains(fault), "{said}");
    }
}
