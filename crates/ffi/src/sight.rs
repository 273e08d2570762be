//! Kinds of viewer, and single looks.

use std::sync::Arc;

use surefoot::sight::Zone;
use surefoot::{Eye, Eye2, Look, Sight, Vec2, Vec3, Vector, World};

use crate::axes::{SurefootAxes, axes_of};
use crate::call::{Outcome, SurefootResult};
use crate::facing::SurefootFov;
use crate::handles::{insert, read, write};
use crate::memory::{Input, Inputs};
use crate::part::{SurefootFilter, SurefootPartId, filter_or_all};
use crate::vectors::{Point, SurefootVec2, SurefootVec3};
use crate::world::SurefootWorld;

/// The settings of a kind of viewer, in 3D or 2D. Many viewers can share one.
pub type SurefootSight = u64;

/// One part of a view: the focus, the corner of the eye, or a close sense all round. Start from `surefoot_zone_default`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootZone {
    pub size: u32,
    /// Round and 120 degrees by default.
    pub fov: SurefootFov,
    /// A length, 0 or more; 20 by default.
    pub range: f32,
    /// The range for a target that is in sight already, at least `range`.
    pub lose_range: f32,
    /// A factor, 0 or more, on how fast awareness grows here; 1 by default.
    pub gain: f32,
    /// The gain at the full range.
    pub far_gain: f32,
    /// Flag: `lose_range` counts. Otherwise it is `range`.
    pub has_lose_range: u32,
    /// Flag: `far_gain` counts. Otherwise it is `gain`.
    pub has_far_gain: u32,
}

/// Where a viewer looks from, and which way.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootEye {
    pub position: SurefootVec3,
    /// Of any length. It may pitch.
    pub facing: SurefootVec3,
    /// Which way is up, for views with a height; 0 for `SUREFOOT_AXES_Y_UP`.
    pub axes: SurefootAxes,
}

/// A `SurefootEye` in 2D.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootEye2 {
    pub position: SurefootVec2,
    pub facing: SurefootVec2,
}

/// The target is beyond the range of every zone that faces it.
pub const SUREFOOT_LOOK_TOO_FAR: u32 = 0;
/// It is within some zone's range, but outside every zone's angle.
pub const SUREFOOT_LOOK_OUT_OF_VIEW: u32 = 1;
/// It is in range and in view, but something is in the way.
pub const SUREFOOT_LOOK_HIDDEN: u32 = 2;
/// At least one of its points is seen.
pub const SUREFOOT_LOOK_SEEN: u32 = 3;

/// What one look at a target shows, or why it shows nothing. Fields that do not apply are 0.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootLook {
    pub size: u32,
    /// A `SUREFOOT_LOOK_...`.
    pub kind: u32,
    /// The part that hides it.
    pub by: SurefootPartId,
    /// Flag: any of it is seen.
    pub is_visible: u32,
    /// The share of its points that are seen, up to 1.
    pub share: f32,
    /// That share, with each point weighted by its zone's gain.
    pub strength: f32,
    /// From the eye to the nearest point that is seen.
    pub distance: f32,
}

// Shared, so that `Senses` need not hold a lock for each viewer.
objects!(Arc<Sight> => "sight");
layouts!(SurefootEye, SurefootEye2);
layouts!(growing SurefootZone, SurefootLook);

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
            axes => eye.axes(axes_of(axes)?),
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

fn edit(sight: SurefootSight, edit: impl FnOnce(Sight) -> Outcome<Sight>) -> Outcome {
    let mut sight = write::<Arc<Sight>>(sight)?;
    *sight = Arc::new(edit(Sight::clone(&sight))?);
    Ok(())
}

fn look_at<V: Vector>(
    sight: SurefootSight,
    world: SurefootWorld,
    eye: Eye<V>,
    points: &[impl Point<V>],
    in_sight: u32,
) -> Outcome<Look> {
    let world = read::<World<V>>(world)?;
    Ok(read::<Arc<Sight>>(sight)?.look_again(&world, eye, points, in_sight != 0))
}

/// A round view of 120 degrees and 20 lengths, with a gain of 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_zone_default(zone: *mut SurefootZone) -> SurefootResult {
    give!(zone, SurefootZone::default())
}

/// A round view of 120 degrees and 20 metres, kept to 24. It notices in 1 second from close by, and in 4 at the full range.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_sight_new(sight: *mut SurefootSight) -> SurefootResult {
    give!(sight, insert(Arc::new(Sight::default()))?)
}

/// Sight with one or more zones. A point counts in the first that holds it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_sight_from_zones(
    zones: *const SurefootZone,
    count: u32,
    sight: *mut SurefootSight,
) -> SurefootResult {
    give!(sight, {
        let mut checked = Vec::new();
        Inputs::new(zones, count as usize, "zones")?.read_into(&mut checked)?;
        insert(Arc::new(Sight::from_zones(&checked)?))?
    })
}

/// The parts that block it; all by default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_sight_set_filter(
    sight: SurefootSight,
    filter: *const SurefootFilter,
) -> SurefootResult {
    run!(edit(sight, |sight| Ok(
        sight.filter(filter_or_all(filter)?)
    ))?)
}

/// How much awareness rises in a second of full view, and fades in a second of none; 1 and 0.25 by default.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_sight_set_rates(
    sight: SurefootSight,
    rise: f32,
    fade: f32,
) -> SurefootResult {
    run!(edit(sight, |sight| Ok(sight.rates(rise, fade)?))?)
}

/// For how many seconds it remembers where it last saw or heard a target; 10 by default.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_sight_set_memory(sight: SurefootSight, seconds: f32) -> SurefootResult {
    run!(edit(sight, |sight| Ok(sight.memory(seconds)?))?)
}

/// Looks at a target's points, such as its head, chest and knees. With the flag `in_sight`, the longer ranges for losing sight count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_sight_look(
    sight: SurefootSight,
    world: SurefootWorld,
    eye: *const SurefootEye,
    points: *const SurefootVec3,
    count: u32,
    in_sight: u32,
    look: *mut SurefootLook,
) -> SurefootResult {
    give!(
        look,
        look_at::<Vec3>(sight, world, get!(eye), slice!(points, count), in_sight)?
    )
}

/// `surefoot_sight_look` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_sight_look2(
    sight: SurefootSight,
    world: SurefootWorld,
    eye: *const SurefootEye2,
    points: *const SurefootVec2,
    count: u32,
    in_sight: u32,
    look: *mut SurefootLook,
) -> SurefootResult {
    give!(
        look,
        look_at::<Vec2>(sight, world, get!(eye), slice!(points, count), in_sight)?
    )
}
