//! Damaged files load or are refused, and never panic. `SUREFOOT_DAMAGE_ROUNDS` makes the search longer.
#![cfg(all(feature = "draco", feature = "tiled"))]

use fastrand::Rng;

use crate::support::*;

const ODD_NUMBERS: &[&str] = &[
    "0",
    "-1",
    "1",
    "2",
    "3",
    "17",
    "0.5",
    "65536",
    "2147483649",
    "4294967295",
    "1e38",
    "1e308",
    "1e-320",
    "null",
];

fn damage(bytes: &mut Vec<u8>, random: &mut Rng) {
    let at = random.usize(..bytes.len());
    let other = random.usize(..bytes.len());
    match random.usize(..8) {
        0 => bytes[at] = random.usize(..256) as u8,
        1 => drop(bytes.drain(at..(at + random.usize(..40)).min(bytes.len() - 1))),
        2 => drop(bytes.splice(
            at..at,
            bytes[other..].iter().take(40).copied().collect::<Vec<_>>(),
        )),
        // Letters keep base64 valid, so that the decoders behind it are reached.
        3 | 4 => bytes[at] = b"AABQgw/+fz9"[random.usize(..11)],
        _ => {
            let start = at
                + bytes[at..]
                    .iter()
                    .take_while(|byte| !byte.is_ascii_digit())
                    .count();
            let end = start
                + bytes[start..]
                    .iter()
                    .take_while(|byte| byte.is_ascii_digit())
                    .count();
            bytes.splice(
                start..end,
                ODD_NUMBERS[random.usize(..ODD_NUMBERS.len())].bytes(),
            );
        }
    }
}

/// `load` checks what it gets, and tells whether it got anything.
fn try_damaged(name: &str, good: &[u8], load: impl Fn(&[u8]) -> bool) {
    let rounds =
        std::env::var("SUREFOOT_DAMAGE_ROUNDS").map_or(400, |rounds| rounds.parse().unwrap());
    assert!(load(good), "{name}");
    let mut random = Rng::with_seed(7);
    let is_loaded = |_: &usize| {
        let mut bytes = good.to_vec();
        (0..=random.usize(..3)).for_each(|_| damage(&mut bytes, &mut random));
        load(&bytes)
    };
    let loaded = (0..rounds).filter(is_loaded).count();
    assert!(
        0 < loaded && loaded < rounds,
        "{name}: {loaded} of {rounds} loaded, so the damage tests little"
    );
}

#[test]
fn a_damaged_level_is_refused_or_sound() {
    let obj = "v 0 0 0\nv 3 0 0\nv 3 3 1\nv 2 1 0\nv 1 1 0\nv 0 3 0\nf 1 2 3 4 5 6\nf -1/1 2 \\\n 4 3 1 5 2\n";
    let hills = [
        "hill_draco.gltf",
        "hill_draco_skin.gltf",
        "hill_meshopt_0.gltf",
        "hill_meshopt_1.gltf",
        "hill_meshopt_filters.gltf",
    ];
    let hills = hills.map(|name| (name, fixture(name).into_bytes()));
    for (name, good) in hills
        .into_iter()
        .chain([("a.obj", obj.into()), ("a.glb", crate::gltf::glb(&[]))])
    {
        try_damaged(name, &good, |bytes| {
            let Ok(level) = read(name, bytes) else {
                return false;
            };
            assert!(
                level.area().is_finite() && level.vertices.iter().all(|vertex| vertex.is_finite())
            );
            true
        });
    }
}

#[test]
fn a_damaged_map_is_refused_or_sound() {
    let zstd = "<map tilewidth='8' tileheight='8'><tileset firstgid='1'/><layer name='A' width='2' height='2'>\
        <data encoding='base64' compression='zstd'>KLUv/QRYgQAAAQAAAAEAAAAAAAAAAQAAACZzFII=</data></layer></map>";
    let maps = [
        ("yard.tmx", "*:ramp"),
        ("yard.tmj", "*:ramp"),
        ("rooms.ldtk", "*:2"),
    ]
    .map(|(name, label)| (name, label, fixture(name)));
    for (name, one_way, good) in maps.into_iter().chain([("a.tmx", "A", zstd.into())]) {
        try_damaged(name, good.as_bytes(), |bytes| {
            let Ok(map) = read_map(name, bytes, &["*"], &[one_way]) else {
                return false;
            };
            assert!(
                map.solid
                    .iter()
                    .chain(&map.one_way)
                    .all(|[a, b]| a.is_finite() && b.is_finite() && a != b)
            );
            true
        });
    }
}
