//! What holds for every format.

use surefoot_levels as level;

use crate::support::*;

#[test]
fn a_file_that_is_no_level_says_what_it_is() {
    let pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n";
    for (name, content, message) in [
        ("a.glb", pointer, "a.glb: this is a Git LFS pointer"),
        ("a.obj", "", "empty"),
        ("a.fbx", "Kaydara", ".fbx files are not read"),
        ("a.tsx", "<tileset/>", "a Tiled tileset"),
        ("a.json", "{}", "unknown format"),
        (
            "a.json",
            &fixture("rooms.ldtk"),
            "an LDtk project, which is a 2D map",
        ),
        (
            "a.xml",
            &fixture("yard.tmx"),
            "a Tiled map, which is a 2D map",
        ),
    ] {
        assert_refused(read(name, content), message);
    }
}

#[test]
fn what_cannot_be_read_from_disk_is_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    let huge = folder.path().join("huge.obj");
    std::fs::File::create(&huge)
        .unwrap()
        .set_len((1 << 30) + 1)
        .unwrap();
    assert_refused(level::load(huge), "over the limit");
    assert_refused(level::load(folder.path()), "folder");
    assert_refused(
        level::load(folder.path().join("gone.obj")),
        "gone.obj: cannot read it",
    );
}

#[test]
#[cfg(all(feature = "gltf", feature = "tiled"))]
fn without_its_extension_a_file_is_told_by_its_content() {
    let obj = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 2 3\n";
    for name in ["level", "level.bytes"] {
        for (proper, bytes) in [
            ("a.obj", obj.into()),
            ("a.glb", crate::gltf::glb(&[])),
            ("a.gltf", fixture("hill_meshopt_0.gltf").into()),
        ] {
            assert_eq!(read(name, &bytes), Ok(read(proper, &bytes).unwrap()));
        }
        for proper in ["yard.tmx", "yard.tmj", "rooms.ldtk"] {
            let map = |name| read_map(name, fixture(proper), &["*"], &[]);
            assert_eq!(map(name), Ok(map(proper).unwrap()));
        }
        assert_refused(read(name, "very plain words"), "unknown format");
    }
}
