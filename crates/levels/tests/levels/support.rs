use std::io;
use std::path::Path;

use surefoot::Vec2;
use surefoot_levels::{self as level, Level, LevelError, Map, Selection};

pub fn fixture(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/levels/fixtures")
        .join(name);
    std::fs::read_to_string(path).unwrap()
}

pub fn read(name: &str, content: impl AsRef<[u8]>) -> Result<Level, LevelError> {
    level::from_bytes(name, content.as_ref(), level::no_side_files)
}

pub fn read_map(
    name: &str,
    content: impl AsRef<[u8]>,
    solid: &[&str],
    one_way: &[&str],
) -> Result<Map, LevelError> {
    level::map_from_bytes(
        name,
        content.as_ref(),
        &choose(solid, one_way),
        level::no_side_files,
    )
}

pub fn choose(solid: &[&str], one_way: &[&str]) -> Selection {
    Selection::default()
        .solid(solid.to_vec())
        .one_way(one_way.to_vec())
}

/// A resolver that knows only `files`.
pub fn table(files: &[(&str, impl AsRef<[u8]>)]) -> impl FnMut(&Path) -> io::Result<Vec<u8>> {
    |path| {
        let found = files.iter().find(|(name, _)| Path::new(name) == path);
        Ok(found.ok_or(io::ErrorKind::NotFound)?.1.as_ref().to_vec())
    }
}

pub fn bounds(level: &Level) -> [[f32; 3]; 2] {
    let (min, max) = level.bounds().unwrap();
    [min.to_array(), max.to_array()]
}

pub fn map_bounds(map: &Map) -> [f32; 4] {
    let (min, max) = map.bounds().unwrap();
    [min.x, min.y, max.x, max.y]
}

pub fn sorted(segments: &[[Vec2; 2]]) -> Vec<[f32; 4]> {
    let mut list: Vec<_> = segments.iter().map(|[a, b]| [a.x, a.y, b.x, b.y]).collect();
    list.sort_by(|a, b| a.partial_cmp(b).unwrap());
    list
}

#[track_caller]
pub fn assert_refused<T: std::fmt::Debug>(result: Result<T, LevelError>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message:?} lacks {words:?}");
}

pub fn read_with(
    name: &str,
    content: impl AsRef<[u8]>,
    selection: &Selection,
) -> Result<Level, LevelError> {
    level::from_bytes_with(name, content.as_ref(), selection, level::no_side_files)
}

/// The names of what was taken.
pub fn taken(level: &Level) -> Vec<&str> {
    let items = level.contents.iter().filter(|item| item.role.is_some());
    items.map(|item| item.name.as_str()).collect()
}

/// Inside a closed surface that is wound outward.
pub fn volume(level: &Level) -> f64 {
    let cone = |[a, b, c]: [surefoot::Vec3; 3]| f64::from(a.dot(b.cross(c))) / 6.0;
    level.corners().map(cone).sum()
}
