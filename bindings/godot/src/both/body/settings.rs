//! A body's properties, as the library's settings.

use surefoot::Config;

use super::figure::Size;
use super::*;

/// The library's steepest `max_slope`, in degrees.
const STEEPEST: f32 = 85.0;

/// The properties of a body, and of the node that drives it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Settings {
    pub is_floating: bool,
    pub up: Vector,
    pub floor_max_angle: f32,
    pub floor_constant_speed: bool,
    pub step_height: f32,
    pub max_drop: f32,
    pub flat_foot: bool,
    pub corner_nudge: f32,
    pub keep_head: bool,
    /// `None` while it wants to stand.
    pub crouch_height: Option<f32>,
    pub push_force: f32,
    pub platform_floor_layers: u32,
    /// That of the motor or the agent that drives it. A script applies its own.
    pub gravity: Option<f32>,
}

impl Settings {
    /// Seen from above, motors and routes need a round body.
    fn is_top_down(&self) -> bool {
        self.is_floating && self.gravity.is_some()
    }

    pub fn check(&self) -> Result {
        const ANY: std::ops::RangeInclusive<f32> = 0.0..=f32::INFINITY;
        if sf(self.up).try_normalize().is_none() {
            return Err(format!(
                "up_direction must be finite and not zero, but is {}",
                self.up
            )
            .into());
        }
        check("floor_max_angle", self.floor_max_angle, ANY)?;
        check("step_height", self.step_height, ANY)?;
        check("max_drop", self.max_drop, ANY)?;
        check("corner_nudge", self.corner_nudge, ANY)?;
        check("crouch_height", self.crouch_height.unwrap_or(0.0), ANY)?;
        check("push_force", self.push_force, ANY)?;
        Ok(())
    }

    pub fn config(&self, size: Size) -> Config {
        let (radius, height) = (size.radius - size.inset(), size.height - 2.0 * size.inset());
        if self.is_top_down() {
            return Config::top_down(radius.max(height / 2.0)).solid(true);
        }
        let mut config = Config::default()
            .radius(radius)
            .height(if size.is_box {
                height
            } else {
                height.max(2.0 * radius)
            })
            .max_slope((f64::from(self.floor_max_angle).to_degrees() as f32).min(STEEPEST))
            .speed_along_slope(self.floor_constant_speed)
            .step_height(self.step_height.min(height))
            .gravity(self.gravity.unwrap_or(0.0))
            .flat_foot(self.flat_foot)
            .corner_nudge(self.corner_nudge.min(radius))
            .keep_head(self.keep_head)
            .solid(true);
        config.corner_radius = size.is_box.then_some(0.0);
        config.max_drop = self.max_drop.is_finite().then_some(self.max_drop);
        config
    }
}
