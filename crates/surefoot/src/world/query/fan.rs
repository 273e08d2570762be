//! Many lines from one eye.

use crate::math::Vec3;
use crate::spatial::lanes::Level;
use crate::world::{Filter, Geometry};

pub(super) const MOST_LINES: usize = 256;

pub(crate) fn are_clear(
    level: Level,
    geometry: &Geometry,
    eye: Vec3,
    ends: &[Vec3],
    filter: Filter,
    clear: &mut [bool],
) {
    for (clear, &end) in clear.iter_mut().zip(ends) {
        *clear = super::is_clear(level, geometry, eye, end, filter);
    }
}
