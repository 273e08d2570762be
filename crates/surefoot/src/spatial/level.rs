//! Choosing the instruction set at run time.
//!
//! Kernels are compiled twice at most: for AVX2, and for the target's baseline. Packets are eight
//! wide, so further copies would only cost build time.

/// The instruction set that every processor of the target has, and how to get its token.
macro_rules! baseline {
    ($($target:meta => $Token:ident, $get:ident;)+) => {
        $(
            #[cfg($target)]
            pub(super) type Baseline = fearless_simd::$Token;

            #[cfg($target)]
            #[inline]
            pub(super) fn baseline() -> Baseline {
                fearless_simd::Level::new().$get().expect("the target has it")
            }
        )+

        #[cfg(not(any($($target),+)))]
        pub(super) type Baseline = fearless_simd::Fallback;

        #[cfg(not(any($($target),+)))]
        pub(super) fn baseline() -> Baseline {
            Baseline::new()
        }
    };
}

baseline! {
    any(target_arch = "x86_64", all(target_arch = "x86", target_feature = "sse2")) => Sse2, as_sse2;
    all(target_arch = "aarch64", target_feature = "neon") => Neon, as_neon;
    all(target_arch = "wasm32", target_feature = "simd128") => WasmSimd128, as_wasm_simd128;
}

/// Proof that the processor has an instruction set.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Level {
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    Baseline(Baseline),
    #[cfg(test)]
    Scalar(fearless_simd::Fallback),
}

/// The best instruction set of this processor.
#[inline]
pub(crate) fn best_level() -> Level {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = fearless_simd::Level::new().as_avx2() {
        return Level::Avx2(token);
    }
    Level::Baseline(baseline())
}

/// Every instruction set that this processor can run, plain scalar code first.
#[cfg(test)]
pub(crate) fn all_levels() -> Vec<Level> {
    vec![
        Level::Scalar(fearless_simd::Fallback::new()),
        Level::Baseline(baseline()),
        best_level(),
    ]
}

/// Runs `$work` with `$simd` bound to the level's token, compiled for its instructions.
macro_rules! dispatch {
    (@with $token:ident, $simd:pat => $work:expr) => {{
        let $simd = $token;
        fearless_simd::Simd::vectorize($token, #[inline(always)] || $work)
    }};
    ($level:expr, $simd:pat => $work:expr) => {
        match $level {
            #[cfg(target_arch = "x86_64")]
            $crate::spatial::lanes::Level::Avx2(token) => $crate::spatial::lanes::dispatch!(@with token, $simd => $work),
            $crate::spatial::lanes::Level::Baseline(token) => $crate::spatial::lanes::dispatch!(@with token, $simd => $work),
            #[cfg(test)]
            $crate::spatial::lanes::Level::Scalar(token) => $crate::spatial::lanes::dispatch!(@with token, $simd => $work),
        }
    };
}
pub(crate) use dispatch;
