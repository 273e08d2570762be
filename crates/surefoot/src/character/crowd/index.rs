//! The solid bodies of a crowd as a step begins, and which are near each other.

use std::ops::ControlFlow;

use super::solid::Solid;
use crate::math::Vec3;
use crate::math::scalar::{max, min};
use crate::spatial::Grid;

/// Cells are this many of their bodies' half heights wide, so that a query meets few rows: each is a wait for memory.
const CELL: f32 = 6.0;
/// The bits of a length above these count its powers of four. Bodies within one such power share a grid.
const TIER_BITS: u32 = 24;

/// Bodies of about one size, so that one giant does not make all the others look far.
#[derive(Clone, Debug, Default)]
struct Tier {
    grid: Grid,
    /// The largest of any of its bodies; 0 if it has none.
    reach: f32,
    width: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Solids {
    /// One for each character, or none if no character is solid.
    pub bodies: Vec<Solid>,
    tiers: Vec<Tier>,
    /// The largest reach of any body.
    pub(super) reach: f32,
    /// Whether all have the same up.
    all_upright: bool,
}

impl Solids {
    pub(super) fn index(&mut self) {
        let solids = || self.bodies.iter().filter(|body| body.exists());
        let (mut least, mut first_up) = (f32::MAX, None);
        (self.reach, self.all_upright) = (0.0, true);
        for body in solids() {
            (least, self.reach) = (min(least, body.reach()), max(self.reach, body.reach()));
            self.all_upright &= *first_up.get_or_insert(body.up) == body.up;
        }
        let tier_of =
            |reach: f32| (reach.to_bits().saturating_sub(least.to_bits()) >> TIER_BITS) as usize;
        let count = self.tiers.len().max(tier_of(self.reach) + 1);
        self.tiers.resize_with(count, Tier::default);
        for tier in &mut self.tiers {
            (tier.reach, tier.width) = (0.0, 0.0);
        }
        for body in solids() {
            let tier = &mut self.tiers[tier_of(body.reach())];
            (tier.reach, tier.width) =
                (max(tier.reach, body.reach()), max(tier.width, body.width()));
        }
        for (number, tier) in self.tiers.iter_mut().enumerate() {
            let point = |body: &Solid| match tier_of(body.reach()) == number {
                true => body.point(),
                false => Vec3::splat(f32::NAN),
            };
            if tier.reach > 0.0 {
                tier.grid
                    .rebuild(CELL * tier.reach, self.bodies.iter().map(point));
            }
        }
    }

    fn tiers(&self) -> impl Iterator<Item = &Tier> {
        self.tiers.iter().filter(|tier| tier.reach > 0.0)
    }

    /// Visits at least the bodies that come within `radius` of a point.
    pub(super) fn around(&self, centre: Vec3, radius: f32, mut visit: impl FnMut(usize)) {
        for Tier { grid, reach, .. } in self.tiers() {
            grid.within(centre, radius + reach, |index, _| visit(index as usize));
        }
    }

    /// Visits at least the bodies that one meets and that are within `gap` of it, until `visit` breaks.
    #[inline]
    pub fn near(
        &self,
        index: usize,
        gap: f32,
        mut visit: impl FnMut(usize, &Solid) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let own = &self.bodies[index];
        let centre = own.point();
        let gap = gap + centre.max_abs() * 4.0 * f32::EPSILON;
        self.tiers().try_for_each(|tier| {
            // Among upright bodies, most that are that near are still too far off to the side to be worth fetching.
            let (radius, side) = (
                own.reach() + tier.reach + gap,
                own.width() + tier.width + gap,
            );
            tier.grid.try_within(centre, radius, |other, point| {
                let other = other as usize;
                let is_aside = (point - centre).cross(own.up).length_squared() > side * side;
                if other == index || self.all_upright && is_aside || !own.meets(&self.bodies[other])
                {
                    return ControlFlow::Continue(());
                }
                visit(other, &self.bodies[other])
            })
        })
    }
}
