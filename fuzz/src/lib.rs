//! What the fuzz targets do with their bytes. Each panics on a fault; a refusal is none.

mod api;
mod files;
/// The library's own, to put a right checksum on forged states.
#[allow(dead_code)]
#[path = "../../crates/surefoot/src/hash.rs"]
mod hash;
mod scenario;

use std::fmt::{self, Debug, Write};

use surefoot::math;

/// The target of this name.
///
/// # Errors
/// If there is none.
pub fn target(name: &str) -> Result<fn(&[u8]), String> {
    Ok(match name {
        "obj" => files::obj,
        "gltf" => files::gltf,
        "maps" => files::maps,
        "scenario" => scenario::run,
        "api" => api::run,
        "routes" => api::town::routes,
        "saves" => api::town::saves,
        _ => {
            return Err(format!(
                "there is no fuzz target {name:?}: see fuzz/README.md"
            ));
        }
    })
}

/// Gives the value back, unless a number anywhere in it is NaN.
#[track_caller]
fn sound<T: Debug>(value: T) -> T {
    struct NoNan;
    impl Write for NoNan {
        fn write_str(&mut self, text: &str) -> fmt::Result {
            if text == "NaN" {
                Err(fmt::Error)
            } else {
                Ok(())
            }
        }
    }
    assert!(write!(NoNan, "{value:?}").is_ok(), "NaN in {value:?}");
    value
}

/// A refusal must be able to say why.
fn accepted<T>(result: Result<T, impl ToString>) -> Option<T> {
    result
        .inspect_err(|error| assert!(!error.to_string().is_empty()))
        .ok()
}
