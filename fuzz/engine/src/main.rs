//! libFuzzer, on the target that `SUREFOOT_FUZZ_TARGET` names.

#![no_main]

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> = LazyLock::new(|| {
    let name = std::env::var("SUREFOOT_FUZZ_TARGET").unwrap_or_default();
    surefoot_fuzz::target(&name).unwrap_or_else(|error| panic!("{error}"))
});

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&TARGET); }, |data: &[u8]| TARGET(data));
