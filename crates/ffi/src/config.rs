//! A character's settings.

use surefoot::Config;

use crate::call::{Outcome, SurefootResult};
use crate::memory::Input;
use crate::part::{SurefootPartId, filter_of};

/// A character's size and abilities, in 3D or 2D. Start from `surefoot_config_in_units`, `_platformer` or `_top_down`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootConfig {
    pub size: u32,
    /// The layers that it collides with, one bit each; all by default.
    pub layers: u32,
    /// A part that it passes through, or 0.
    pub ignoring: SurefootPartId,
    /// Half the body's width, from 0.0001 to 1,000,000.
    pub radius: f32,
    /// The whole body's height, from twice its (corner) radius to 1,000 times its radius.
    pub height: f32,
    /// 2D only: from 0 (a box) to the radius (a capsule).
    pub corner_radius: f32,
    /// The steepest ground that it walks on, in degrees from 0 to 85.
    pub max_slope: f32,
    /// The highest step that it walks up or down, 0 or more.
    pub step_height: f32,
    /// Lengths per second squared, 0 or more.
    pub gravity: f32,
    /// It does not walk off a drop higher than this, 0 or more.
    pub max_drop: f32,
    /// How far it is shifted so that a jump clears a ceiling's corner, from 0 to the radius.
    pub corner_nudge: f32,
    /// Flag: `corner_radius` counts. Otherwise the body is a capsule.
    pub has_corner_radius: u32,
    /// Flag: `max_drop` counts.
    pub has_max_drop: u32,
    /// Flag: it stays level up to the very edge of a ledge.
    pub flat_foot: u32,
    /// Flag: walking speed is measured along the surface, not on the ground plan.
    pub speed_along_slope: u32,
    /// Flag: it is a wall to the other solid characters of its crowd.
    pub solid: u32,
    /// Flag: it is a ball placed by its centre, with no ground.
    pub top_down: u32,
}

layouts!(growing SurefootConfig);

impl SurefootConfig {
    /// For a preset, which collides with everything.
    fn preset(config: Config) -> Self {
        Self {
            size: 0,
            layers: u32::MAX,
            ignoring: 0,
            radius: config.radius,
            height: config.height,
            corner_radius: config.corner_radius.unwrap_or_default(),
            max_slope: config.max_slope,
            step_height: config.step_height,
            gravity: config.gravity,
            max_drop: config.max_drop.unwrap_or_default(),
            corner_nudge: config.corner_nudge,
            has_corner_radius: config.corner_radius.is_some().into(),
            has_max_drop: config.max_drop.is_some().into(),
            flat_foot: config.flat_foot.into(),
            speed_along_slope: config.speed_along_slope.into(),
            solid: config.solid.into(),
            top_down: config.top_down.into(),
        }
    }
}

impl Default for SurefootConfig {
    fn default() -> Self {
        Self::preset(Config::default())
    }
}

impl Input for SurefootConfig {
    type Rust = Config;

    fn check(self) -> Outcome<Config> {
        let mut config = Config::default()
            .filter(filter_of(self.layers, self.ignoring))
            .radius(self.radius)
            .height(self.height)
            .max_slope(self.max_slope)
            .step_height(self.step_height)
            .gravity(self.gravity)
            .corner_nudge(self.corner_nudge)
            .flat_foot(self.flat_foot != 0)
            .speed_along_slope(self.speed_along_slope != 0)
            .solid(self.solid != 0);
        config.corner_radius = (self.has_corner_radius != 0).then_some(self.corner_radius);
        config.max_drop = (self.has_max_drop != 0).then_some(self.max_drop);
        config.top_down = self.top_down != 0;
        Ok(config)
    }
}

/// A person, in any unit of length: 1 for metres, 100 for centimetres.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_config_in_units(
    per_metre: f32,
    config: *mut SurefootConfig,
) -> SurefootResult {
    give!(config, SurefootConfig::preset(Config::in_units(per_metre)))
}

/// A box for a 2D platformer whose tiles are `tile_size` wide.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_config_platformer(
    tile_size: f32,
    config: *mut SurefootConfig,
) -> SurefootResult {
    give!(
        config,
        SurefootConfig::preset(Config::platformer(tile_size))
    )
}

/// A circle or ball for a game seen from above. It goes wherever it wishes, and every wall blocks it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_config_top_down(
    radius: f32,
    config: *mut SurefootConfig,
) -> SurefootResult {
    give!(config, SurefootConfig::preset(Config::top_down(radius)))
}
