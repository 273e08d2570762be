//! Levels and maps. An input is one file, or several with [`SEPARATOR`] between them.

use std::io;
use std::path::Path;

use surefoot_scene::level::{self, Level, Map, Selection};

use crate::accepted;

const SEPARATOR: &[u8] = b"\n--next--\n";

/// An OBJ file, as a level and as a map.
pub fn obj(data: &[u8]) {
    read_level("a.obj", data, &[]);
    let all = Selection::default();
    accepted(level::map_from_bytes("a.obj", data, &all, serve(&[]))).inspect(check_map);
}

/// A glTF or GLB file, then its buffers.
pub fn gltf(data: &[u8]) {
    let parts = split(data);
    read_level("a.gltf", parts[0], &parts[1..]);
}

/// As it is marked, and then with names.
fn read_level(name: &str, data: &[u8], side_files: &[&[u8]]) {
    let named = Selection::default().one_way(["*:A"]).tag("*", 1);
    for selection in [Selection::default(), named] {
        accepted(level::from_bytes_with(
            name,
            data,
            &selection,
            serve(side_files),
        ))
        .inspect(check_level);
    }
}

/// A Tiled or LDtk map; the names of what is one-way, a line each; then its side files.
pub fn maps(data: &[u8]) {
    let parts = split(data);
    let names = String::from_utf8_lossy(parts.get(1).copied().unwrap_or_default());
    let selection = Selection::default().solid(["*"]).one_way(names.lines());
    let side_files = serve(parts.get(2..).unwrap_or_default());
    let name = if data.starts_with(b"<") {
        "a.tmx"
    } else {
        "a.json"
    };
    accepted(level::map_from_bytes(
        name, parts[0], &selection, side_files,
    ))
    .inspect(check_map);
}

fn split(mut data: &[u8]) -> Vec<&[u8]> {
    let mut parts = Vec::new();
    // Most bytes fail on the first test, which the fuzzer does not trace as it does `memcmp`.
    let is_separator = |bytes: &[u8]| bytes[3] == SEPARATOR[3] && bytes == SEPARATOR;
    while let Some(at) = data.windows(SEPARATOR.len()).position(is_separator) {
        parts.push(&data[..at]);
        data = &data[at + SEPARATOR.len()..];
    }
    parts.push(data);
    parts
}

/// Hands out the files in turn, whatever is asked for.
fn serve(files: &[&[u8]]) -> impl FnMut(&Path) -> io::Result<Vec<u8>> {
    let mut files = files.iter().cycle();
    move |_| Ok(files.next().ok_or(io::ErrorKind::NotFound)?.to_vec())
}

fn check_level(level: &Level) {
    assert!(level.vertices.iter().all(|vertex| vertex.is_finite()));
    // This also looks up every corner.
    assert!(level.area().is_finite());
    assert!(level.points.iter().all(|point| point.position.is_finite()));
    assert!([0, level.triangles.len()].contains(&level.tags.len()));
}

fn check_map(map: &Map) {
    assert!(map.points.iter().all(|point| point.position.is_finite()));
    for [a, b] in map.solid.iter().chain(&map.one_way) {
        assert!(a.is_finite() && b.is_finite());
    }
}
