//! Who looks, who is looked at, and what comes of it.

use std::ops::Range;

use surefoot::Eye;
use surefoot::sight::{Awareness, Event, Target};

use crate::*;

/// One who looks, as it is at this tick.
#[export]
struct Viewer<V> {
    size: u32,
    /// The teams that it looks for, one bit each; all by default.
    watching: Bits,
    /// The game's own name for it. It never looks at the target with that id.
    #[export(needed)]
    id: u64,
    /// How it sees.
    #[export(needed)]
    sight: &Sight,
    /// Where it looks from, and which way.
    #[export(needed)]
    eye: Eye<V>,
}

/// One who may be seen, as it is at this tick.
#[export]
struct Target<V> {
    size: u32,
    /// The teams that it is in, one bit each; 1 by default.
    teams: Bits,
    /// The game's own name for it.
    #[export(needed)]
    id: u64,
    /// What viewers remember.
    #[export(needed)]
    position: V,
    /// On how fast awareness of it grows, for light or crouching; 1 by default. At 0 it cannot be seen.
    factor: f32,
    /// Where its points begin in the call's `offsets`, which many targets may share.
    first_point: u32,
    /// How many points it has. With none, its position is looked at.
    point_count: u32,
    #[export(only_2d)]
    reserved: u32,
}

/// What happened to a viewer's knowledge of a target.
#[export(from = surefoot::sight::Change)]
enum Change {
    /// The target is in sight, and awareness has reached 1.
    Noticed = 1,
    /// A target that was noticed has gone out of sight.
    Lost = 2,
    /// The memory of where the target was has run out.
    Forgotten = 3,
}

/// A turn in what a viewer knows of a target.
#[export(from = Event)]
#[derive(Default)]
struct SightEvent {
    size: u32,
    /// What happened.
    change: Enum<Change>,
    /// The viewer's id.
    viewer: u64,
    /// The target's id.
    target: u64,
}

/// What one viewer knows of one target.
#[export]
#[derive(Default)]
struct Awareness<V> {
    size: u32,
    /// From 0 for unaware to 1 for sure.
    level: f32,
    /// The last look showed it.
    is_in_sight: bool,
    /// It has been noticed, and not lost since.
    is_noticed: bool,
    /// It is remembered.
    has_last_known: bool,
    /// Where it was last seen or heard, while that is remembered.
    last_known: V,
    /// How many seconds ago that was.
    age: f32,
}

/// A viewer that owns what `sight::Viewer` borrows.
pub(crate) struct Watcher<V: Vector> {
    pub(crate) id: u64,
    pub(crate) sight: Sight,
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
                sight: read::<Sight>(self.sight)?.clone(),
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

/// The library's targets, into `targets`.
pub(crate) fn look_up<'a, V: Vector>(
    watched: &[Watched<V>],
    offsets: &'a [V],
    targets: &mut Vec<Target<'a, V>>,
) -> Outcome {
    for (index, one) in watched.iter().enumerate() {
        let points = offsets.get(one.points.clone()).ok_or_else(|| {
            let message = format!("its points reach past the {} offsets", offsets.len());
            Failure::invalid(message).at("targets", index)
        })?;
        targets.push(
            Target::new(one.id, one.position)
                .points(points)
                .teams(one.teams)
                .factor(one.factor),
        );
    }
    Ok(())
}

#[export]
impl Viewer<V> {
    /// A viewer that watches all teams. It still needs an id, a sight and an eye.
    fn default() -> Viewer<V>;
}

#[export]
impl Target<V> {
    /// A target of team 1 that is plain to see. It still needs an id and a position.
    fn default() -> Target<V>;
}
