//! Draws what moves in ticks between its last two places.

use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time};
use bevy_transform::components::Transform;

use crate::family::All;

/// Makes an entity that moves in the fixed schedule look smooth at any frame rate.
///
/// Every character has one; remove it to do without. Give one to a platform too, or its riders
/// will seem to shake on it.
///
/// Within the fixed schedule the [`Transform`] is the true one. Outside it, translation and
/// rotation are between those of the last two ticks, and whichever the game writes there is kept as it is.
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(Transform)]
pub struct Interpolated {
    /// `None` until the first tick has ended.
    path: Option<Path>,
    skips: bool,
}

#[derive(Clone, Copy, Debug)]
struct Path {
    start: Transform,
    end: Transform,
    /// What the plugin left in the entity.
    shown: Transform,
}

impl Path {
    fn still(transform: Transform) -> Self {
        Self {
            start: transform,
            end: transform,
            shown: transform,
        }
    }

    fn adopt_changes(&mut self, now: &Transform) {
        let (translation, shown) = (now.translation, self.shown);
        for place in [&mut self.start, &mut self.end] {
            if translation.truncate() != shown.translation.truncate() {
                place.translation = translation;
            } else if translation.z != shown.translation.z {
                // A 2D game may sort its sprites by z at every frame.
                place.translation.z = translation.z;
            }
            if now.rotation != shown.rotation {
                place.rotation = now.rotation;
            }
            place.scale = now.scale;
        }
    }
}

impl Interpolated {
    /// Makes this tick's move a jump, as when a platform loops. It does not glide, and the parts on and
    /// below the entity neither carry nor sweep. Characters' teleports need no call.
    pub fn skip(&mut self) {
        self.skips = true;
    }

    pub(crate) fn skips(&self) -> bool {
        self.skips
    }

    /// The true transform, given the one that the entity has.
    pub(crate) fn settled(&self, now: &Transform) -> Transform {
        self.path.map_or(*now, |mut path| {
            path.adopt_changes(now);
            path.end
        })
    }
}

pub(crate) fn begin_tick(mut entities: All<(&mut Interpolated, &mut Transform)>) {
    for (mut interpolated, mut transform) in &mut entities {
        let settled = interpolated.settled(&transform);
        transform.set_if_neq(settled);
        interpolated.path = Some(Path::still(settled));
    }
}

pub(crate) fn end_tick(mut entities: All<(&mut Interpolated, &Transform)>) {
    for (mut interpolated, &transform) in &mut entities {
        let Interpolated { path, skips } = std::mem::take(&mut *interpolated);
        let glide = path.filter(|path| !skips && path.start.is_finite());
        interpolated.path = Some(Path {
            start: glide.map_or(transform, |path| path.start),
            ..Path::still(transform)
        });
    }
}

pub(crate) fn show(time: Res<Time<Fixed>>, mut entities: All<(&mut Interpolated, &mut Transform)>) {
    let share = time.overstep_fraction();
    for (mut interpolated, mut transform) in &mut entities {
        let Some(path) = &mut interpolated.path else {
            continue;
        };
        path.adopt_changes(&transform);
        let Path { start, end, shown } = path;
        *shown = *end;
        shown.translation = start.translation + (end.translation - start.translation) * share;
        if start.rotation != end.rotation {
            let from = surefoot::Quat::from(start.rotation);
            shown.rotation = from.slerp(end.rotation.into(), share).into();
        }
        transform.set_if_neq(*shown);
    }
}
