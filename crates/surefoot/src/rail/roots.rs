//! Roots of polynomials on 0 to 1, given by their Bézier control values.

use std::ops::{Add, Mul};

/// After a Newton step this small, the error is about its square: far below an `f32`'s.
const LAST_STEP: f64 = 1e-5;

/// Roots closer together than 2 to the minus this are one root to an `f32`.
const MOST_HALVINGS: u32 = 26;

/// The control values of the first and the second half.
pub(super) fn halves<T, const N: usize>(mut values: [T; N]) -> [[T; N]; 2]
where
    T: Copy + Add<Output = T> + Mul<f64, Output = T>,
{
    let mut first = values;
    for (round, corner) in first.iter_mut().enumerate().skip(1) {
        for k in 0..N - round {
            values[k] = (values[k] + values[k + 1]) * 0.5;
        }
        *corner = values[0];
    }
    [first, values]
}

/// Visits each t at which a quintic rises through zero, and perhaps others where it touches zero.
#[inline]
pub(super) fn for_each_rise(values: [f64; 6], visit: &mut impl FnMut(f64)) {
    isolate(values, 0.0, 1.0, MOST_HALVINGS, visit);
}

/// There are no more roots than changes of sign in the control values, so halve until one is left.
fn isolate(values: [f64; 6], start: f64, width: f64, halvings: u32, visit: &mut impl FnMut(f64)) {
    let negative = (0..6).fold(0_u32, |bits, k| bits | u32::from(values[k] < 0.0) << k);
    let changes = (negative ^ negative >> 1) & 0b11111;
    if changes & changes.wrapping_sub(1) == 0 {
        if values[0] < 0.0 && changes != 0 {
            visit(start + width * only_root(values));
        }
    } else if halvings == 0 {
        visit(start + width * 0.5);
    } else {
        let ([first, second], width) = (halves(values), width * 0.5);
        isolate(first, start, width, halvings - 1, visit);
        isolate(second, start + width, width, halvings - 1, visit);
    }
}

#[inline]
fn only_root([a, b, c, d, e, f]: [f64; 6]) -> f64 {
    let k1 = 5.0 * (b - a);
    let k2 = 10.0 * ((a + c) - 2.0 * b);
    let k3 = 10.0 * ((d - a) + 3.0 * (b - c));
    let k4 = 5.0 * ((a + e) - 4.0 * (b + d) + 6.0 * c);
    let k5 = (f - a) + 5.0 * (b - e) + 10.0 * (d - c);
    rising_root(0.0, 1.0, a / (a - f), |t| {
        let square = t * t;
        let value = (a + k1 * t) + square * ((k2 + k3 * t) + square * (k4 + k5 * t));
        let slope =
            (k1 + 2.0 * k2 * t) + square * ((3.0 * k3 + 4.0 * k4 * t) + square * (5.0 * k5));
        (value, slope)
    })
}

/// The one root of a function that is negative at `low` and not at `high`, given its value and
/// slope: Newton's method, with bisection wherever that would leave the bracket.
#[inline(always)]
pub(super) fn rising_root(
    mut low: f64,
    mut high: f64,
    mut t: f64,
    function: impl Fn(f64) -> (f64, f64),
) -> f64 {
    for _ in 0..2 * MOST_HALVINGS {
        let (value, slope) = function(t);
        (low, high) = if value < 0.0 { (t, high) } else { (low, t) };
        let next = t - value / slope;
        if !(low..=high).contains(&next) {
            t = 0.5 * (low + high);
        } else if (next - t).abs() < LAST_STEP {
            return next;
        } else {
            t = next;
        }
    }
    t
}
