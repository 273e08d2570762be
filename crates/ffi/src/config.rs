//! A character's settings.

use surefoot::Config;

use crate::*;

/// A character's size and abilities, in 3D or 2D.
#[export(settings, begins_as = Filter)]
struct Config {
    size: u32,
    /// The layers that it collides with, one bit each; all by default.
    layers: Bits,
    /// A part that it passes through.
    ignoring: Option<PartId>,
    /// Half the body's width, from 0.0001 to 1,000,000.
    radius: f32,
    /// The whole body's height, from twice its (corner) radius to 1,000 times its radius.
    height: f32,
    /// 2D only: from 0 (a box) to the radius (a capsule).
    corner_radius: f32,
    /// The steepest ground that it walks on, in degrees from 0 to 85.
    max_slope: f32,
    /// The highest step that it walks up or down, 0 or more.
    step_height: f32,
    /// Lengths per second squared, 0 or more.
    gravity: f32,
    /// It does not walk off a drop higher than this, 0 or more.
    max_drop: f32,
    /// How far it is shifted so that a jump clears a ceiling's corner, from 0 to the radius.
    corner_nudge: f32,
    /// `corner_radius` counts. Otherwise the body is a capsule.
    has_corner_radius: bool,
    /// `max_drop` counts.
    has_max_drop: bool,
    /// It stays level up to the very edge of a ledge.
    flat_foot: bool,
    /// Walking speed is measured along the surface, not on the ground plan.
    speed_along_slope: bool,
    /// It is a wall to the other solid characters of its crowd.
    solid: bool,
    /// It is a ball placed by its centre, with no ground.
    top_down: bool,
    /// A change of height in the air keeps its head in place and moves its feet, for a crouch jump.
    keep_head: bool,
    /// How hard it shoves the weaker solid bodies of its crowd, and stands against shoves: 0 (the default) or more, in any unit.
    strength: f32,
    /// The layers that it is in, for other solid bodies, one bit each; 1 by default.
    body_layers: Bits,
    /// The layers of the solid bodies that it meets; all by default. Two pass through each other unless each meets the other.
    body_mask: Bits,
}

impl From<Config> for SurefootConfig {
    fn from(config: Config) -> Self {
        let (layers, ignoring) = config.filter.fields();
        Self {
            size: 0,
            layers,
            ignoring: id_or_zero(ignoring),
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
            keep_head: config.keep_head.into(),
            strength: config.strength,
            body_layers: config.body_layers,
            body_mask: config.body_mask,
        }
    }
}

impl Default for SurefootConfig {
    fn default() -> Self {
        Config::default().into()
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
            .strength(self.strength)
            .body_layers(self.body_layers)
            .body_mask(self.body_mask)
            .keep_head(self.keep_head != 0)
            .solid(self.solid != 0);
        config.corner_radius = (self.has_corner_radius != 0).then_some(self.corner_radius);
        config.max_drop = (self.has_max_drop != 0).then_some(self.max_drop);
        config.top_down = self.top_down != 0;
        Ok(config)
    }
}

#[export]
impl Config {
    /// A person, in any unit of length: 1 for metres, 100 for centimetres.
    fn in_units(per_metre: f32) -> Config;

    /// A box for a 2D platformer whose tiles are `tile_size` wide.
    fn platformer(tile_size: f32) -> Config;

    /// A circle or ball for a game seen from above. It goes wherever it wishes, and every wall blocks it.
    fn top_down(radius: f32) -> Config;
}
