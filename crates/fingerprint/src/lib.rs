//! Scenes that use every feature of the library, with their hashes pinned.
//!
//! `.ci/same-bits` runs them on each processor and instruction set. A change that alters a hash
//! alters what users' games compute: raise `SIMULATION_VERSION` with it.

mod crowds;
mod guides;
mod levels;
mod looking;
mod moves;
mod routes;
mod tally;
mod walking;

use surefoot::{Error, Vec2, Vec3};

use tally::Tally;

type Scene = fn(&mut Tally) -> Result<(), Error>;

const PINNED: [(&str, Scene, u64); 15] = [
    (
        "walking in 3D",
        walking::crowd::<Vec3>,
        0x94ad_f819_f797_9aff,
    ),
    (
        "walking in 2D",
        walking::crowd::<Vec2>,
        0x7fd5_6b4d_ab8c_e434,
    ),
    (
        "moves in 3D",
        moves::playground::<Vec3>,
        0xa95c_43d7_3164_e76c,
    ),
    (
        "moves in 2D",
        moves::playground::<Vec2>,
        0xff9c_edee_e6ed_b56a,
    ),
    ("a small planet", walking::planet, 0xf4a2_00c9_5c96_829e),
    ("from above", walking::from_above, 0x3dc4_cacb_bd98_afa5),
    (
        "looking in 3D",
        looking::look_around::<Vec3>,
        0xd738_1e34_ef48_7d80,
    ),
    (
        "looking in 2D",
        looking::look_around::<Vec2>,
        0x3079_7a82_bcb7_d798,
    ),
    (
        "facing and blending",
        guides::facing_and_blending,
        0x178a_2230_88a7_90de,
    ),
    ("rails in 3D", guides::rails::<Vec3>, 0xb76c_2c42_ea01_a01f),
    ("rails in 2D", guides::rails::<Vec2>, 0x9b7e_741f_48c6_ef44),
    (
        "routes in 3D",
        routes::journeys::<Vec3>,
        0x7363_23be_10e9_6511,
    ),
    (
        "routes in 2D",
        routes::journeys::<Vec2>,
        0xa656_5396_0a1d_988c,
    ),
    (
        "crowds in 3D",
        crowds::traffic::<Vec3>,
        0xe92d_a3db_01ef_23d0,
    ),
    (
        "crowds in 2D",
        crowds::traffic::<Vec2>,
        0x6a6c_67e3_62d6_ecc0,
    ),
];

/// The scenes whose hashes here are not the pinned ones, and those hashes.
pub fn differences() -> Result<Vec<String>, Error> {
    let mut differences = Vec::new();
    for (name, scene, pinned) in PINNED {
        let mut tally = Tally::default();
        scene(&mut tally)?;
        if tally.hash() != pinned {
            differences.push(format!("{name}: {:#018x}", tally.hash()));
        }
    }
    Ok(differences)
}

/// For WebAssembly and Wine, which run no test harness: how many scenes ran and gave their pinned hashes.
#[cfg(any(target_arch = "wasm32", windows))]
#[expect(unsafe_code, reason = "nothing else in the module has this name")]
#[unsafe(no_mangle)]
pub extern "C" fn scenes_that_agree() -> usize {
    differences().map_or(0, |differences| PINNED.len() - differences.len())
}

/// How many scenes there are.
#[cfg(any(target_arch = "wasm32", windows))]
#[expect(unsafe_code, reason = "nothing else in the module has this name")]
#[unsafe(no_mangle)]
pub extern "C" fn scenes() -> usize {
    PINNED.len()
}

#[test]
fn every_scene_gives_its_pinned_hash() {
    assert_eq!(differences(), Ok(Vec::new()));
}
