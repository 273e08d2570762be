//! Who looks, who is looked at, and what comes of it.

use std::ops::Range;
use std::sync::Arc;

use surefoot::sight::{Awareness, Change, Event};
use surefoot::{Eye, Sight, Vector};

use crate::call::{Outcome, SurefootResult};
use crate::handles::read;
use crate::memory::{Input, Padded};
use crate::sight::{SurefootEye, SurefootEye2, SurefootSight};
use crate::vectors::{SurefootVec2, SurefootVec3};

/// One who looks, as it is at this tick. Start from `surefoot_viewer_default`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootViewer {
    pub size: u32,
    /// The teams that it looks for, one bit each; all by default.
    pub watching: u32,
    /// The game's own name for it. It never looks at the target with that id.
    pub id: u64,
    pub sight: SurefootSight,
    pub eye: SurefootEye,
}

/// A `SurefootViewer` in 2D.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootViewer2 {
    pub size: u32,
    pub watching: u32,
    pub id: u64,
    pub sight: SurefootSight,
    pub eye: SurefootEye2,
}

/// One who may be seen, as it is at this tick. Start from `surefoot_target_default`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootTarget {
    pub size: u32,
    /// The teams that it is in, one bit each; 1 by default.
    pub teams: u32,
    /// The game's own name for it.
    pub id: u64,
    /// What viewers remember.
    pub position: SurefootVec3,
    /// On how fast awareness of it grows, for light or crouching; 1 by default. At 0 it cannot be seen.
    pub factor: f32,
    /// Where its points begin in the update's `offsets`, which many targets may share...
    pub first_point: u32,
    /// ...and how many they are. With none, its position is looked at.
    pub point_count: u32,
}

/// A `SurefootTarget` in 2D.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootTarget2 {
    pub size: u32,
    pub teams: u32,
    pub id: u64,
    pub position: SurefootVec2,
    pub factor: f32,
    pub first_point: u32,
    pub point_count: u32,
    /// Padding, which must be 0.
    pub reserved: u32,
}

/// The target is in sight, and awareness has reached 1.
pub const SUREFOOT_CHANGE_NOTICED: u32 = 1;
/// A target that was noticed has gone out of sight.
pub const SUREFOOT_CHANGE_LOST: u32 = 2;
/// The memory of where the target was has run out.
pub const SUREFOOT_CHANGE_FORGOTTEN: u32 = 3;

/// A turn in what a viewer knows of a target.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootSightEvent {
    pub size: u32,
    /// A `SUREFOOT_CHANGE_...`.
    pub change: u32,
    pub viewer: u64,
    pub target: u64,
}

/// What one viewer knows of one target.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootAwareness {
    pub size: u32,
    /// From 0 for unaware to 1 for sure.
    pub level: f32,
    /// Flag: the last look showed it.
    pub is_in_sight: u32,
    /// Flag: it has been noticed, and not lost since.
    pub is_noticed: u32,
    /// Flag: it is remembered...
    pub has_last_known: u32,
    /// ...as last seen or heard here...
    pub last_known: SurefootVec3,
    /// ...so many seconds ago.
    pub age: f32,
}

/// A `SurefootAwareness` in 2D.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootAwareness2 {
    pub size: u32,
    pub level: f32,
    pub is_in_sight: u32,
    pub is_noticed: u32,
    pub has_last_known: u32,
    pub last_known: SurefootVec2,
    pub age: f32,
}

layouts!(growing SurefootViewer, SurefootViewer2, SurefootTarget, SurefootTarget2, SurefootSightEvent, SurefootAwareness, SurefootAwareness2);

impl Padded for SurefootTarget {}

impl Padded for SurefootTarget2 {
    fn reserved(&self) -> u32 {
        self.reserved
    }
}

/// A viewer that owns what `sight::Viewer` borrows.
pub(crate) struct Watcher<V: Vector> {
    pub(crate) id: u64,
    pub(crate) sight: Arc<Sight>,
    pub(crate) eye: Eye<V>,
    pub(crate) watching: u32,
}

/// A target whose points are not looked up yet.
pub(crate) struct Watched<V> {
    pub(crate) id: u64,
    pub(crate) position: V,
    pub(crate) points: Range<usize>,
    pub(crate) teams: u32,
    pub(crate) factor: f32,
}

in_both! { SurefootViewer, SurefootViewer2;
    impl Default for C {
        fn default() -> Self {
            Self { size: 0, watching: u32::MAX, id: 0, sight: 0, eye: Default::default() }
        }
    }

    impl Input for C {
        type Rust = Watcher<V>;

        fn check(self) -> Outcome<Watcher<V>> {
            Ok(Watcher {
                id: self.id,
                sight: read::<Arc<Sight>>(self.sight)?.clone(),
                eye: self.eye.check()?,
                watching: self.watching,
            })
        }
    }
}

in_both! { SurefootTarget, SurefootTarget2;
    impl Default for C {
        fn default() -> Self {
            // SAFETY: any bits are a value of a `Layout`.
            Self { teams: 1, factor: 1.0, ..unsafe { std::mem::zeroed() } }
        }
    }

    impl Input for C {
        type Rust = Watched<V>;

        fn check(self) -> Outcome<Watched<V>> {
            self.check_reserved()?;
            let first = if self.point_count == 0 { 0 } else { self.first_point as usize };
            Ok(Watched {
                id: self.id,
                position: self.position.into(),
                points: first..first.saturating_add(self.point_count as usize),
                teams: self.teams,
                factor: self.factor,
            })
        }
    }
}

in_both! { SurefootAwareness, SurefootAwareness2;
    impl From<Awareness<V>> for C {
        fn from(awareness: Awareness<V>) -> Self {
            Self {
                size: 0,
                level: awareness.level(),
                is_in_sight: awareness.is_in_sight().into(),
                is_noticed: awareness.is_noticed().into(),
                has_last_known: awareness.last_known().is_some().into(),
                last_known: awareness.last_known().unwrap_or_default().into(),
                age: awareness.age().unwrap_or_default(),
            }
        }
    }
}

impl From<&Event> for SurefootSightEvent {
    fn from(event: &Event) -> Self {
        let change = match event.change {
            Change::Noticed => SUREFOOT_CHANGE_NOTICED,
            Change::Lost => SUREFOOT_CHANGE_LOST,
            Change::Forgotten => SUREFOOT_CHANGE_FORGOTTEN,
            _ => 0,
        };
        Self {
            size: 0,
            change,
            viewer: event.viewer,
            target: event.target,
        }
    }
}

/// A viewer that watches all teams. It still needs an id, a sight and an eye.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_viewer_default(viewer: *mut SurefootViewer) -> SurefootResult {
    give!(viewer, SurefootViewer::default())
}

/// `surefoot_viewer_default` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_viewer2_default(viewer: *mut SurefootViewer2) -> SurefootResult {
    give!(viewer, SurefootViewer2::default())
}

/// A target of team 1 that is plain to see. It still needs an id and a position.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_target_default(target: *mut SurefootTarget) -> SurefootResult {
    give!(target, SurefootTarget::default())
}

/// `surefoot_target_default` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_target2_default(target: *mut SurefootTarget2) -> SurefootResult {
    give!(target, SurefootTarget2::default())
}
