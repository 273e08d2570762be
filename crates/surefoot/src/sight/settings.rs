//! How far and wide a viewer sees, and how quickly it takes notice.

use crate::error::check_range;
use crate::math::scalar;
use crate::{Error, Filter, Fov, MAX_COORDINATE};

/// The largest gain or rate. Their products stay finite.
const MAX_RATE: f32 = 1e9;

/// One part of a view: the focus, the corner of the eye, or a close sense all round.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Zone {
    pub(super) fov: Fov,
    pub(super) range: f32,
    pub(super) lose_range: f32,
    gain: f32,
    far_gain: Option<f32>,
}

impl Zone {
    /// Everything within `fov` and at most `range` from the eye, a length from 0 to [`MAX_COORDINATE`].
    pub fn new(fov: Fov, range: f32) -> Self {
        Self {
            fov,
            range,
            lose_range: range,
            gain: 1.0,
            far_gain: None,
        }
    }

    /// The range for a target that is in sight already, so that one at the limit does not flicker.
    /// At least the range, which is the default.
    pub fn lose_range(self, lose_range: f32) -> Self {
        Self { lose_range, ..self }
    }

    /// A factor, 0 or more, on how fast awareness grows here. The default is 1.
    pub fn gain(self, gain: f32) -> Self {
        Self { gain, ..self }
    }

    /// The gain at the full range, reached evenly from the gain at the eye. By default they are equal.
    pub fn far_gain(self, far_gain: f32) -> Self {
        Self {
            far_gain: Some(far_gain),
            ..self
        }
    }

    pub(super) fn gain_at(&self, distance: f32) -> f32 {
        let way = scalar::clamp(distance / self.range, 0.0, 1.0);
        self.far_gain
            .map_or(self.gain, |far| self.gain + (far - self.gain) * way)
    }

    fn check(&self) -> Result<(), Error> {
        check_range("range", self.range, 0.0..=MAX_COORDINATE)?;
        check_range("lose_range", self.lose_range, self.range..=MAX_COORDINATE)?;
        check_range("gain", self.gain, 0.0..=MAX_RATE)?;
        check_range("far_gain", self.far_gain.unwrap_or(0.0), 0.0..=MAX_RATE)
    }
}

/// The settings of a kind of viewer, in 2D or 3D. Many viewers can share one.
///
/// The default is a round view of 120 degrees and 20 metres, kept to 24. It notices in
/// 1 second from close by and in 4 at the full range. In another unit, use [`Sight::new`].
#[doc(alias("vision cone", "view cone"))]
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Sight {
    pub(super) zones: Vec<Zone>,
    pub(super) filter: Filter,
    pub(super) rise: f32,
    pub(super) fade: f32,
    pub(super) memory: f32,
}

impl Default for Sight {
    fn default() -> Self {
        let fov = Fov::round(120.0).unwrap_or(Fov::ALL_ROUND);
        Self {
            zones: vec![Zone::new(fov, 20.0).lose_range(24.0).far_gain(0.25)],
            filter: Filter::ALL,
            rise: 1.0,
            fade: 0.25,
            memory: 10.0,
        }
    }
}

impl Sight {
    /// Sight with one [`Zone`].
    ///
    /// # Errors
    /// If `range` is not from 0 to [`MAX_COORDINATE`].
    pub fn new(fov: Fov, range: f32) -> Result<Self, Error> {
        Self::from_zones(&[Zone::new(fov, range)])
    }

    /// Sight with several zones. A point counts in the first that holds it.
    ///
    /// # Errors
    /// If there is none, or a number of one is out of range.
    pub fn from_zones(zones: &[Zone]) -> Result<Self, Error> {
        if zones.is_empty() {
            return Err(Error::invalid("sight needs at least one zone"));
        }
        for (index, zone) in zones.iter().enumerate() {
            zone.check()
                .map_err(|error| Error::invalid(format!("sight zone {index}: {error}")))?;
        }
        Ok(Self {
            zones: zones.to_vec(),
            ..Self::default()
        })
    }

    /// The parts that block it. Leave out the layers of glass, for one. The default is all.
    pub fn filter(self, filter: Filter) -> Self {
        Self { filter, ..self }
    }

    /// How much [awareness](super::Awareness), which runs from 0 to 1, rises in a second of full
    /// view and fades in a second of none. The defaults are 1 and 0.25.
    ///
    /// # Errors
    /// If either is not from 0 to 1e9.
    pub fn rates(self, rise: f32, fade: f32) -> Result<Self, Error> {
        check_range("the rise of awareness", rise, 0.0..=MAX_RATE)?;
        check_range("the fade of awareness", fade, 0.0..=MAX_RATE)?;
        Ok(Self { rise, fade, ..self })
    }

    /// For how many seconds it remembers where it last saw or heard a target. The default is 10.
    ///
    /// # Errors
    /// If it is negative or NaN. Infinity never forgets.
    pub fn memory(self, seconds: f32) -> Result<Self, Error> {
        check_range("the memory", seconds, 0.0..=f32::INFINITY)?;
        Ok(Self {
            memory: seconds,
            ..self
        })
    }

    /// Nothing further away is seen.
    pub(super) fn reach(&self) -> f32 {
        self.zones
            .iter()
            .map(|zone| zone.lose_range)
            .fold(0.0, scalar::max)
    }
}
