//! A solid body as its neighbours see it, and the gap between two.

use crate::character::step::Core;
use crate::math::Vec3;
use crate::math::scalar::clamp;
use crate::math::wide::Wide;
use crate::world::query::Gap;

/// Bodies whose ups agree to this cosine (a quarter of a degree) count as parallel.
const SAME_UP: f32 = 0.99999;

/// All within `rounding` of an upright core.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Solid {
    /// Not finite for a character that is not solid, which keeps it out of the grid.
    pub centre: Wide,
    pub up: Vec3,
    /// Half the core's height, and in 2D half its width.
    pub half_height: f32,
    pub half_width: f32,
    /// With half the skin, so that two bodies keep one skin between them.
    pub rounding: f32,
    pub skin: f32,
    pub strength: f32,
    layers: u32,
    mask: u32,
    /// Whether it is held up, and not by a part.
    pub is_perched: bool,
}

/// How two bodies lie to each other.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spacing {
    /// Negative if they overlap.
    pub gap: f32,
    /// The way from the other to this one; zero if their cores meet.
    pub normal: Vec3,
}

impl Solid {
    #[inline]
    pub fn of(core: &Core) -> Self {
        let (state, config) = (&core.state, &core.body.config);
        if !config.solid {
            return Self {
                centre: Wide::new(f64::NAN, f64::NAN, f64::NAN),
                ..Self::default()
            };
        }
        let ([x, y, z], shape) = (state.feet, core.body.shape(state.height));
        Self {
            centre: Wide::new(x, y, z) + Wide::of(state.up * ((shape.bottom + shape.top) / 2.0)),
            up: state.up,
            half_height: (shape.top - shape.bottom) / 2.0,
            half_width: shape.half_width,
            rounding: core.body.rounding + core.body.skin / 2.0,
            skin: core.body.skin,
            strength: config.strength,
            layers: config.body_layers,
            mask: config.body_mask,
            is_perched: state.is_perched(),
        }
    }

    #[inline]
    pub fn exists(&self) -> bool {
        !self.centre.x.is_nan()
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        (self.layers & other.mask != 0) & (other.layers & self.mask != 0)
    }

    /// No point of it is further from its centre.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.half_height + self.width()
    }

    /// No point of it is further from its axis.
    #[inline]
    pub fn width(&self) -> f32 {
        self.half_width + self.rounding
    }

    #[inline]
    pub fn point(&self) -> Vec3 {
        self.centre.narrow_finite()
    }

    /// From the other's centre to its own.
    #[inline]
    pub fn offset_from(&self, other: &Self) -> Vec3 {
        (self.centre - other.centre).narrow_finite()
    }

    /// If its centre were at `offset` from the other's.
    #[inline]
    pub fn spacing(&self, other: &Self, offset: Vec3) -> Spacing {
        let (width, height) = (
            self.half_width + other.half_width,
            self.half_height + other.half_height,
        );
        let (mut roundings, mut side) = (self.rounding + other.rounding, Vec3::ZERO);
        let apart = if self.up.dot(other.up).abs() > SAME_UP {
            let mut within = self.up * clamp(offset.dot(self.up), -height, height);
            if width > 0.0 {
                side = self.up.cross(Vec3::Z);
                within += side * clamp(offset.dot(side), -width, width);
            }
            offset - within
        } else {
            // Boxes that lean differently are taken as the capsules around them.
            roundings += width;
            let (own, theirs) = (self.up * self.half_height, other.up * other.half_height);
            let axes = [[offset - own, offset + own], [-theirs, theirs]];
            let [own, theirs] = axes.map(|ends| ends.map(Wide::of));
            Gap::of_segments(own, theirs).offset().narrow()
        };
        // What rounding leaves of an offset along a tilted core is no direction.
        let (distance, noise) = (apart.length(), 8.0 * f32::EPSILON * offset.max_abs());
        if distance > noise + f32::MIN_POSITIVE {
            return Spacing {
                gap: distance - roundings,
                normal: apart / distance,
            };
        }
        let along = offset.dot(side);
        Spacing {
            gap: along.abs() - width - roundings,
            normal: (side * along).normalize_or_zero(),
        }
    }
}
