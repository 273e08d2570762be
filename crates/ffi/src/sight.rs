//! Kinds of viewer, and single looks.

use std::sync::Arc;

use surefoot::sight::{Target, Zone};
use surefoot::{Eye, Eye2, Look};

use crate::*;

/// The settings of a kind of viewer, in 3D or 2D. Many viewers can share one.
// Shared, so that `Senses` need not hold a lock for each viewer.
#[export]
type Sight = Arc<surefoot::Sight>;

/// One part of a view: the focus, the corner of the eye, or a close sense all round.
#[export(settings)]
struct Zone {
    size: u32,
    /// Round and 120 degrees by default.
    fov: Fov,
    /// A length, 0 or more; 20 by default.
    range: f32,
    /// The range for a target that is in sight already, at least `range`.
    lose_range: f32,
    /// A factor, 0 or more, on how fast awareness grows here; 1 by default.
    gain: f32,
    /// The gain at the full range.
    far_gain: f32,
    /// `lose_range` counts. Otherwise it is `range`.
    has_lose_range: bool,
    /// `far_gain` counts. Otherwise it is `gain`.
    has_far_gain: bool,
}

/// Where a viewer looks from, and which way.
#[export]
#[derive(Default)]
struct Eye<V> {
    /// Where it is.
    position: V,
    /// Of any length. It may pitch.
    facing: V,
    /// Which way is up, for views with a height; Y up by default.
    #[export(spare, only_3d)]
    axes: Option<&Axes<V>>,
}

/// What a look shows.
#[export]
enum LookKind {
    /// The target is beyond the range of every zone that faces it.
    TooFar = 0,
    /// It is within some zone's range, but outside every zone's angle.
    OutOfView = 1,
    /// It is in range and in view, but something is in the way.
    Hidden = 2,
    /// At least one of its points is seen.
    Seen = 3,
}

/// What one look at a target shows, or why it shows nothing. Fields that do not apply are 0.
#[export]
#[derive(Default)]
struct Look {
    size: u32,
    /// Seen, or why not.
    kind: Enum<LookKind>,
    /// The part that hides it.
    by: Option<PartId>,
    /// Any of it is seen.
    is_visible: bool,
    /// The share of its points that are seen, up to 1.
    share: f32,
    /// That share, with each point weighted by its zone's gain.
    strength: f32,
    /// From the eye to the nearest point that is seen.
    distance: f32,
}

impl Default for SurefootZone {
    fn default() -> Self {
        Self {
            size: 0,
            fov: SurefootFov {
                width: 120.0,
                ..SurefootFov::default()
            },
            range: 20.0,
            lose_range: 0.0,
            gain: 1.0,
            far_gain: 0.0,
            has_lose_range: 0,
            has_far_gain: 0,
        }
    }
}

impl Input for SurefootZone {
    type Rust = Zone;

    fn check(self) -> Outcome<Zone> {
        let mut zone = Zone::new(self.fov.check()?, self.range).gain(self.gain);
        if self.has_lose_range != 0 {
            zone = zone.lose_range(self.lose_range);
        }
        if self.has_far_gain != 0 {
            zone = zone.far_gain(self.far_gain);
        }
        Ok(zone)
    }
}

impl Input for SurefootEye {
    type Rust = Eye;

    fn check(self) -> Outcome<Eye> {
        let eye = Eye::new(self.position, self.facing);
        Ok(match self.axes {
            0 => eye,
            axes => eye.axes(*Axes::<Vec3>::get(axes)?),
        })
    }
}

impl Input for SurefootEye2 {
    type Rust = Eye2;

    fn check(self) -> Outcome<Eye2> {
        Ok(Eye2::new(self.position, self.facing))
    }
}

impl From<Look> for SurefootLook {
    fn from(look: Look) -> Self {
        let (kind, by, distance) = match look {
            Look::Seen { distance, .. } => (SUREFOOT_LOOK_SEEN, 0, distance),
            Look::Hidden { by, .. } => (SUREFOOT_LOOK_HIDDEN, by.to_bits(), 0.0),
            Look::OutOfView => (SUREFOOT_LOOK_OUT_OF_VIEW, 0, 0.0),
            _ => (SUREFOOT_LOOK_TOO_FAR, 0, 0.0),
        };
        Self {
            size: 0,
            kind,
            by,
            is_visible: look.is_visible().into(),
            share: look.share(),
            strength: look.strength(),
            distance,
        }
    }
}

/// A target that is seen.
#[export]
#[derive(Default)]
struct Seen {
    size: u32,
    /// The share of its points that are seen, up to 1.
    share: f32,
    /// The target's id.
    target: u64,
    /// That share, with each point weighted by its zone's gain.
    strength: f32,
    /// From the eye to the nearest point that is seen.
    distance: f32,
}

impl From<(u64, Look)> for SurefootSeen {
    fn from((target, look): (u64, Look)) -> Self {
        let SurefootLook {
            share,
            strength,
            distance,
            ..
        } = look.into();
        Self {
            size: 0,
            share,
            target,
            strength,
            distance,
        }
    }
}

fn among<V: Vector, T>(
    targets: &Inputs<impl Input<Rust = Watched<V>>>,
    offsets: &[impl Point<V>],
    ask: impl FnOnce(&[Target<V>]) -> T,
) -> Outcome<T> {
    let offsets: Vec<V> = offsets.iter().map(|&offset| offset.into()).collect();
    let mut all = Vec::new();
    look_up(&targets.all()?, &offsets, &mut all)?;
    Ok(ask(&all))
}

#[export]
impl Zone {
    /// A round view of 120 degrees and 20 lengths, with a gain of 1.
    fn default() -> Zone;
}

#[export]
impl Sight {
    /// A round view of 120 degrees and 20 metres, kept to 24. It notices in 1 second from close by, and in 4 at the full range.
    fn new() -> Self {
        surefoot::Sight::default()
    }

    /// Sight with one or more zones. A point counts in the first that holds it.
    fn from_zones(zones: &[Zone]) -> Self {
        surefoot::Sight::from_zones(&zones.all()?)?
    }

    /// The parts that block it; all by default.
    fn set_filter(&mut self, filter: Filter) {
        *self = (**self).clone().filter(filter).into();
    }

    /// How much awareness rises in a second of full view, and fades in a second of none; 1 and 0.25 by default.
    fn set_rates(&mut self, rise: f32, fade: f32) {
        *self = (**self).clone().rates(rise, fade)?.into();
    }

    /// For how many seconds it remembers where it last saw or heard a target; 10 by default.
    fn set_memory(&mut self, seconds: f32) {
        *self = (**self).clone().memory(seconds)?.into();
    }

    /// Looks at a target's points, such as its head, chest and knees. With the flag `in_sight`, the longer ranges for losing sight count.
    fn look(&self, world: &World<V>, eye: Eye<V>, points: &[V], in_sight: bool) -> Look {
        self.look_again(world, eye, points, in_sight)
    }

    /// Every target that is seen, in the order given. `offsets` are the targets' points, from their positions.
    fn all_seen(
        &self,
        world: &World<V>,
        eye: Eye<V>,
        targets: &[Target<V>],
        offsets: &[V],
    ) -> Vec<Seen> {
        among(&targets, offsets, |targets| {
            self.all_seen(world, eye, targets)
        })?
    }

    /// The index of the target to lock on to. `nearness` runs from 0, for the least angle from the facing, to 1, for the nearest.
    fn best_seen(
        &self,
        world: &World<V>,
        eye: Eye<V>,
        targets: &[Target<V>],
        offsets: &[V],
        nearness: f32,
    ) -> Option<usize> {
        let best = among(&targets, offsets, |targets| {
            self.best_seen(world, eye, targets, nearness)
        })?;
        targets
            .all()?
            .iter()
            .position(|target| Some(target.id) == best)
    }

    /// The polygon of what is seen, cut by walls, for drawing. Fill it as a fan about the eye.
    fn outline(&self, world: &World<V>, eye: Eye<V>) -> Vec<V>;
}
