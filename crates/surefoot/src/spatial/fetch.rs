//! Asking for memory before it is needed. On a large level, waiting for it would be half of a step.

/// The bytes that the processor fetches at a time.
#[cfg(target_arch = "x86_64")]
const LINE: usize = 64;

/// Gives hints, which change no result. Only x86-64 takes them: stable Rust has no others.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fetcher(#[cfg(target_arch = "x86_64")] fearless_simd::Sse2);

impl Fetcher {
    pub fn new() -> Self {
        Self(
            #[cfg(target_arch = "x86_64")]
            super::level::baseline(),
        )
    }

    #[inline(always)]
    pub fn fetch<T: ?Sized>(self, _value: &T) {
        #[cfg(target_arch = "x86_64")]
        for offset in (0..size_of_val(_value)).step_by(LINE) {
            fetch_line(
                self.0,
                std::ptr::from_ref(_value).cast::<i8>().wrapping_add(offset),
            );
        }
    }
}

#[cfg(target_arch = "x86_64")]
fearless_simd::kernel!(
    #[inline]
    fn fetch_line(_simd: Sse2, address: *const i8) {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T1 }>(address);
    }
);
