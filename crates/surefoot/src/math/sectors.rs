//! A direction as one of a few ways, without flicker on the borders.

use super::{angle, scalar};
use crate::Error;

/// A named direction, as the one who faces forward sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Way {
    /// 0 degrees.
    #[default]
    Forward,
    /// 45 degrees.
    ForwardRight,
    /// 90 degrees.
    Right,
    /// 135 degrees.
    BackRight,
    /// 180 degrees.
    Back,
    /// -135 degrees.
    BackLeft,
    /// -90 degrees.
    Left,
    /// -45 degrees.
    ForwardLeft,
}

impl Way {
    /// All eight, from forward round to the right.
    pub const ALL: [Self; 8] = [
        Self::Forward,
        Self::ForwardRight,
        Self::Right,
        Self::BackRight,
        Self::Back,
        Self::BackLeft,
        Self::Left,
        Self::ForwardLeft,
    ];

    /// The direction in degrees, positive to the right.
    pub fn degrees(self) -> f32 {
        Sectors::EIGHT.centre(self as u32)
    }
}

/// The circle cut into equal sectors. Sector 0 is centred on forward; they count to the right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sectors {
    count: u32,
    margin: f32,
}

impl Sectors {
    /// Forward, right, back and left, with no margin.
    pub const FOUR: Self = Self {
        count: 4,
        margin: 0.0,
    };
    /// The four and their diagonals, with no margin.
    pub const EIGHT: Self = Self {
        count: 8,
        margin: 0.0,
    };

    /// `count` sectors with no margin.
    ///
    /// # Errors
    /// If `count` is 0.
    pub fn new(count: u32) -> Result<Self, Error> {
        if count == 0 {
            return Err(Error::invalid(
                "the count of sectors must be at least 1, but is 0",
            ));
        }
        Ok(Self { count, margin: 0.0 })
    }

    /// How many degrees past a border the last sector still holds; held within 0 to 180.
    #[must_use]
    pub fn margin(self, degrees: f32) -> Self {
        Self {
            margin: scalar::clamp(degrees, 0.0, 180.0),
            ..self
        }
    }

    /// The sector of `direction` (degrees), given the `last` answer if there was one.
    /// A direction on a border goes to the sector farther from forward, on both sides alike.
    pub fn pick(&self, direction: f32, last: Option<u32>) -> u32 {
        let reach = 180.0 / self.count as f32 + self.margin;
        let holds = |&last: &u32| {
            last < self.count && angle::shortest_turn(self.centre(last), direction).abs() <= reach
        };
        last.filter(holds).unwrap_or_else(|| {
            let sector = f64::from(angle::wrap(direction)) * f64::from(self.count) / 360.0;
            (libm::round(sector) as i64).rem_euclid(self.count.into()) as u32
        })
    }

    /// [`Self::pick`] by name, for [`Self::FOUR`] and [`Self::EIGHT`].
    /// With another count, the name that is nearest to the sector's centre.
    pub fn way(&self, direction: f32, last: Option<Way>) -> Way {
        let last = last.map(|way| self.pick(way.degrees(), None));
        let centre = self.centre(self.pick(direction, last));
        Way::ALL[Self::EIGHT.pick(centre, None) as usize]
    }

    /// The direction of a sector's middle, over -180 and up to 180 degrees.
    pub fn centre(&self, sector: u32) -> f32 {
        angle::wrap((f64::from(sector % self.count) * 360.0 / f64::from(self.count)) as f32)
    }
}
