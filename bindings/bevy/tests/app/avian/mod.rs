#![allow(
    clippy::duplicate_mod,
    reason = "the same tests run in both dimensions"
)]

#[cfg(feature = "avian2d")]
mod flat;
#[cfg(feature = "avian3d")]
mod solid;
