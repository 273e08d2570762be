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
        0xc1e0_9e47_2883_52d7,
    ),
    (
        "routes in 2D",
        routes::journeys::<Vec2>,
        0xc5f7_1c1f_ee62_4e04,
    ),
    (
        "crowds in 3D",
        crowds::traffic::<Vec3>,
        0x8aac_51b9_3731_2497,
    ),
    (
        "crowds in 2D",
        crowds::traffic::<Vec2>,
        0xb413_fdb7_738d_bfd8,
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
