//! Eight numbers at a time, with only those operations that round alike on every processor.
//!
//! Functions that take a `Simd` token must be `#[inline(always)]` and be reached through
//! `dispatch!`, or they are compiled without the token's instructions.

use std::ops::{Add, Mul, Sub};

use fearless_simd::{f32x4, f32x8, mask32x8, prelude::*};

#[cfg(test)]
pub(crate) use super::level::all_levels;
use super::level::{Baseline, baseline};
pub(crate) use super::level::{Level, best_level, dispatch};
use crate::math::Vec3;
use crate::math::wide::Wide;

/// The width of every packet. It is fixed, so that no result can depend on the processor.
pub(crate) const LANES: usize = 8;

pub(crate) type Floats<S> = f32x8<S>;
pub(crate) type Mask<S> = mask32x8<S>;

/// Eight vectors in memory, as x, y and z rows.
pub(crate) type Rows = [[f32; LANES]; 3];

/// Makes `$body` a function of its own, with the token's instructions. The optimiser may still
/// inline it. Forcing every kernel into one huge function takes minutes to compile.
macro_rules! apart {
    ($simd:expr, $body:block) => {
        $simd.vectorize(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use apart;

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, value: f32) -> Floats<S> {
    Floats::splat(simd, value)
}

#[inline(always)]
pub(crate) fn load<S: Simd>(simd: S, row: &[f32; LANES]) -> Floats<S> {
    Floats::load_array_ref(simd, row)
}

/// `b` on a tie or NaN, which the hardware's own minimum does not promise everywhere.
#[inline(always)]
pub(crate) fn min<S: Simd>(a: Floats<S>, b: Floats<S>) -> Floats<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = a.simd.level().as_avx2() {
        return avx::min(token, a.into(), b.into()).simd_into(a.simd);
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    if let Some(token) = a.simd.level().as_wasm_simd128() {
        return wasm::by_halves(token, b, a, |b, a| std::arch::wasm32::f32x4_pmin(b, a));
    }
    a.simd_lt(b).select(a, b)
}

/// `b` on a tie or NaN.
#[inline(always)]
pub(crate) fn max<S: Simd>(a: Floats<S>, b: Floats<S>) -> Floats<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = a.simd.level().as_avx2() {
        return avx::max(token, a.into(), b.into()).simd_into(a.simd);
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    if let Some(token) = a.simd.level().as_wasm_simd128() {
        return wasm::by_halves(token, b, a, |b, a| std::arch::wasm32::f32x4_pmax(b, a));
    }
    a.simd_gt(b).select(a, b)
}

/// These instructions are defined as exactly those comparisons. The portable forms are not.
#[cfg(target_arch = "x86_64")]
mod avx {
    use std::arch::x86_64::*;

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn permute(_simd: Avx2, values: __m256i, lanes: u64) -> __m256i {
            let lanes = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(lanes as i64));
            _mm256_permutevar8x32_epi32(values, lanes)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn min(_simd: Avx2, a: __m256, b: __m256) -> __m256 {
            _mm256_min_ps(a, b)
        }
    );

    fearless_simd::kernel!(
        #[inline(always)]
        pub fn max(_simd: Avx2, a: __m256, b: __m256) -> __m256 {
            _mm256_max_ps(a, b)
        }
    );
}

/// Its "pseudo" minimum and maximum are those comparisons too, and engines make one instruction of each.
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm {
    use std::arch::wasm32::v128;

    use fearless_simd::{WasmSimd128, f32x4, f32x8, prelude::*};

    #[inline(always)]
    pub fn by_halves<S: Simd>(
        token: WasmSimd128,
        a: f32x8<S>,
        b: f32x8<S>,
        each: impl Fn(v128, v128) -> v128,
    ) -> f32x8<S> {
        let halves = |whole: f32x8<S>| f32x8::load_array_ref(token, &whole.to_array()).split();
        let ((a_low, a_high), (b_low, b_high)) = (halves(a), halves(b));
        let low: f32x4<_> = each(a_low.into(), b_low.into()).simd_into(token);
        let high: f32x4<_> = each(a_high.into(), b_high.into()).simd_into(token);
        f32x8::load_array_ref(a.simd, &low.combine(high).to_array())
    }
}

/// `low` for NaN.
#[inline(always)]
pub(crate) fn clamp<S: Simd>(value: Floats<S>, low: Floats<S>, high: Floats<S>) -> Floats<S> {
    min(max(value, low), high)
}

/// One bit for each lane, lane 0 lowest.
#[inline(always)]
pub(crate) fn bits<S: Simd>(mask: Mask<S>) -> u8 {
    mask.to_bitmask() as u8
}

/// The values whose bits are set, moved to the front. What follows them differs between processors.
#[inline(always)]
pub(crate) fn pack<S: Simd>(_simd: S, values: &[u32; LANES], bits: u8) -> [u32; LANES] {
    let order = &PACKED_LANES[usize::from(bits)];
    #[cfg(target_arch = "x86_64")]
    if let Some(token) = _simd.level().as_avx2() {
        use fearless_simd::u32x8;
        let values = u32x8::load_array_ref(token, values).into();
        let packed = avx::permute(token, values, u64::from_le_bytes(*order));
        return u32x8::simd_from(token, packed).to_array();
    }
    let mut packed = [0; LANES];
    for k in 0..LANES {
        packed[k] = values[usize::from(order[k]) % LANES];
    }
    packed
}

/// For each set of bits, their lanes.
static PACKED_LANES: [[u8; LANES]; 1 << LANES] = {
    let (mut all, mut bits) = ([[0; LANES]; 1 << LANES], 0);
    while bits < all.len() {
        let (mut rest, mut count) = (bits, 0);
        while rest != 0 {
            all[bits][count] = rest.trailing_zeros() as u8;
            (rest, count) = (rest & (rest - 1), count + 1);
        }
        bits += 1;
    }
    all
};

/// The lanes whose bits are set, lowest first.
#[inline(always)]
pub(crate) fn set_lanes(mut bits: u8) -> impl Iterator<Item = usize> {
    std::iter::from_fn(
        #[inline(always)]
        move || {
            (bits != 0).then(|| {
                let lane = bits.trailing_zeros() as usize % LANES;
                bits &= bits - 1;
                lane
            })
        },
    )
}

#[inline(always)]
pub(crate) fn get_lane(rows: &Rows, lane: usize) -> Vec3 {
    Vec3::new(rows[0][lane], rows[1][lane], rows[2][lane])
}

#[inline(always)]
pub(crate) fn set_lane(rows: &mut Rows, lane: usize, vector: Vec3) {
    (rows[0][lane], rows[1][lane], rows[2][lane]) = vector.into();
}

/// A point on its way into a kernel. It is stored in one piece: a `Vec3` may be stored in other
/// pieces than it is read in, and the processor then waits for the stores to finish.
#[derive(Clone, Copy)]
pub(crate) struct Parcel(f32x4<Baseline>);

impl Parcel {
    #[inline(always)]
    pub fn new(Vec3 { x, y, z }: Vec3) -> Self {
        Self(f32x4::load_array_ref(baseline(), &[x, y, z, 0.0]))
    }

    #[inline(always)]
    pub fn get(self) -> Vec3 {
        let [x, y, z, _] = self.0.to_array();
        Vec3::new(x, y, z)
    }

    #[inline(always)]
    pub fn widen(self) -> Wide {
        let (low, high) = self.0.widen();
        let ([x, y], [z, _]) = (low.to_array(), high.to_array());
        Wide::new(x, y, z)
    }
}

/// Eight vectors in registers.
#[derive(Clone, Copy)]
pub(crate) struct Vectors<S: Simd> {
    pub x: Floats<S>,
    pub y: Floats<S>,
    pub z: Floats<S>,
}

impl<S: Simd> Vectors<S> {
    #[inline(always)]
    pub fn new(x: Floats<S>, y: Floats<S>, z: Floats<S>) -> Self {
        Self { x, y, z }
    }

    #[inline(always)]
    pub fn splat(simd: S, v: Vec3) -> Self {
        Self::new(splat(simd, v.x), splat(simd, v.y), splat(simd, v.z))
    }

    #[inline(always)]
    pub fn load(simd: S, rows: &Rows) -> Self {
        Self::new(
            load(simd, &rows[0]),
            load(simd, &rows[1]),
            load(simd, &rows[2]),
        )
    }

    #[inline(always)]
    pub fn to_rows(self) -> Rows {
        [self.x.to_array(), self.y.to_array(), self.z.to_array()]
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Floats<S> {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self::new(
            self.y * other.z - self.z * other.y,
            self.z * other.x - self.x * other.z,
            self.x * other.y - self.y * other.x,
        )
    }

    #[inline(always)]
    pub fn min(self, other: Self) -> Self {
        Self::new(
            min(self.x, other.x),
            min(self.y, other.y),
            min(self.z, other.z),
        )
    }

    #[inline(always)]
    pub fn max(self, other: Self) -> Self {
        Self::new(
            max(self.x, other.x),
            max(self.y, other.y),
            max(self.z, other.z),
        )
    }

    #[inline(always)]
    pub fn abs(self) -> Self {
        Self::new(self.x.abs(), self.y.abs(), self.z.abs())
    }

    /// The largest size of any coordinate. With a NaN, it differs between processors.
    #[inline(always)]
    pub fn max_abs(self) -> Floats<S> {
        self.x.abs().max(self.y.abs()).max(self.z.abs())
    }

    /// The sum of three columns, weighted by x, y and z.
    #[inline(always)]
    pub fn combine(self, simd: S, [x, y, z]: [Vec3; 3]) -> Self {
        Self::splat(simd, x) * self.x
            + Self::splat(simd, y) * self.y
            + Self::splat(simd, z) * self.z
    }

    /// The lanes in which no coordinate is above `other`'s.
    #[inline(always)]
    pub fn all_le(self, other: Self) -> Mask<S> {
        self.x.simd_le(other.x) & self.y.simd_le(other.y) & self.z.simd_le(other.z)
    }

    /// `yes` in the mask's lanes, `no` in the others.
    #[inline(always)]
    pub fn select(mask: Mask<S>, yes: Self, no: Self) -> Self {
        Self::new(
            mask.select(yes.x, no.x),
            mask.select(yes.y, no.y),
            mask.select(yes.z, no.z),
        )
    }
}

impl<S: Simd> Add for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y, self.z + other.z)
    }
}

impl<S: Simd> Sub for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y, self.z - other.z)
    }
}

impl<S: Simd> Mul<Floats<S>> for Vectors<S> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, factor: Floats<S>) -> Self {
        Self::new(self.x * factor, self.y * factor, self.z * factor)
    }
}
