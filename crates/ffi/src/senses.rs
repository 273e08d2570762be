//! Many viewers and many targets.

use surefoot::sight::{Event, Senses, Target, Viewer};
use surefoot::{Vec2, Vec3, Vector, World};

use crate::call::{Failure, Outcome, SurefootResult};
use crate::handles::{insert, read, write};
use crate::memory::{Input, Inputs, give_list};
use crate::roles::*;
use crate::vectors::{Point, SurefootVec2, SurefootVec3};
use crate::world::SurefootWorld;

/// Keeps the awareness of many viewers of many targets.
pub type SurefootSenses = u64;

/// Senses, their last events, and the buffers that keep an update from allocating.
#[derive(Default)]
pub(crate) struct Sensing<V: Vector> {
    pub(crate) senses: Senses<V>,
    events: Vec<Event>,
    watchers: Vec<Watcher<V>>,
    watched: Vec<Watched<V>>,
    offsets: Vec<V>,
    viewers: Vec<Viewer<'static, V>>,
    targets: Vec<Target<'static, V>>,
}

objects!(Sensing<V> where V => "set of senses");

/// An empty list in the same memory, for elements that differ only in their lifetime.
fn recycled<A, B>(list: Vec<A>) -> Vec<B> {
    list.into_iter().filter_map(|_| None).collect()
}

unsafe fn update<V: Vector>(
    senses: SurefootSenses,
    world: SurefootWorld,
    viewers: Inputs<impl Input<Rust = Watcher<V>>>,
    targets: Inputs<impl Input<Rust = Watched<V>>>,
    offsets: &[impl Point<V>],
    dt: f32,
) -> Outcome<u32> {
    let world = read::<World<V>>(world)?;
    let own = &mut *write::<Sensing<V>>(senses)?;
    viewers.read_into(&mut own.watchers)?;
    targets.read_into(&mut own.watched)?;
    own.offsets.clear();
    own.offsets
        .extend(offsets.iter().map(|&offset| offset.into()));

    let mut viewers = recycled(std::mem::take(&mut own.viewers));
    viewers.extend(
        own.watchers
            .iter()
            .map(|one| Viewer::new(one.id, &one.sight, one.eye).watching(one.watching)),
    );
    let mut targets = recycled(std::mem::take(&mut own.targets));
    for (index, one) in own.watched.iter().enumerate() {
        let points = own.offsets.get(one.points.clone()).ok_or_else(|| {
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
    own.senses
        .update(&world, &viewers, &targets, dt)?
        .clone_into(&mut own.events);
    (own.viewers, own.targets) = (recycled(viewers), recycled(targets));
    Ok(own.events.len() as u32)
}

/// Senses that know nothing yet.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_senses_new(senses: *mut SurefootSenses) -> SurefootResult {
    give!(senses, insert(Sensing::<Vec3>::default())?)
}

/// `surefoot_senses_new` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_senses2_new(senses: *mut SurefootSenses) -> SurefootResult {
    give!(senses, insert(Sensing::<Vec2>::default())?)
}

/// Tests at most this many lines a tick, but always one pair's; `UINT32_MAX`, the default, is no limit.
#[unsafe(no_mangle)]
pub extern "C" fn surefoot_senses_set_budget(senses: SurefootSenses, lines: u32) -> SurefootResult {
    fn set<V: Vector>(senses: SurefootSenses, lines: Option<usize>) -> Outcome {
        write::<Sensing<V>>(senses)?.senses.set_budget(lines);
        Ok(())
    }
    run!(either!(set(
        senses,
        (lines != u32::MAX).then_some(lines as usize)
    )))
}

/// Lets `dt` seconds pass, and counts the events. `offsets` are the targets' points, from their positions.
/// A target that is no longer listed is out of sight; a viewer that is no longer listed forgets everything.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_senses_update(
    senses: SurefootSenses,
    world: SurefootWorld,
    viewers: *const SurefootViewer,
    viewer_count: u32,
    targets: *const SurefootTarget,
    target_count: u32,
    offsets: *const SurefootVec3,
    offset_count: u32,
    dt: f32,
    event_count: *mut u32,
) -> SurefootResult {
    give!(event_count, {
        let viewers = Inputs::new(viewers, viewer_count as usize, "viewers")?;
        let targets = Inputs::new(targets, target_count as usize, "targets")?;
        update(
            senses,
            world,
            viewers,
            targets,
            slice!(offsets, offset_count),
            dt,
        )?
    })
}

/// `surefoot_senses_update` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_senses2_update(
    senses: SurefootSenses,
    world: SurefootWorld,
    viewers: *const SurefootViewer2,
    viewer_count: u32,
    targets: *const SurefootTarget2,
    target_count: u32,
    offsets: *const SurefootVec2,
    offset_count: u32,
    dt: f32,
    event_count: *mut u32,
) -> SurefootResult {
    give!(event_count, {
        let viewers = Inputs::new(viewers, viewer_count as usize, "viewers")?;
        let targets = Inputs::new(targets, target_count as usize, "targets")?;
        update(
            senses,
            world,
            viewers,
            targets,
            slice!(offsets, offset_count),
            dt,
        )?
    })
}

/// Lists the events of the last update, in the order of the ids.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_senses_events(
    senses: SurefootSenses,
    buffer: *mut SurefootSightEvent,
    capacity: u32,
    count: *mut u32,
) -> SurefootResult {
    unsafe fn list<V: Vector>(
        senses: SurefootSenses,
        buffer: *mut SurefootSightEvent,
        capacity: u32,
        count: *mut u32,
    ) -> Outcome {
        give_list(
            read::<Sensing<V>>(senses)?.events.iter(),
            buffer,
            capacity,
            count,
        )
    }
    run!(either!(list(senses, buffer, capacity, count)))
}

/// Tells a viewer of a noise that a target made. It is remembered, and awareness rises by `amount`, from 0 to 1.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_senses_hear(
    senses: SurefootSenses,
    viewer: u64,
    target: u64,
    position: *const SurefootVec3,
    amount: f32,
) -> SurefootResult {
    run!(
        write::<Sensing<Vec3>>(senses)?
            .senses
            .hear(viewer, target, get!(position), amount)
    )
}

/// `surefoot_senses_hear` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_senses2_hear(
    senses: SurefootSenses,
    viewer: u64,
    target: u64,
    position: *const SurefootVec2,
    amount: f32,
) -> SurefootResult {
    run!(
        write::<Sensing<Vec2>>(senses)?
            .senses
            .hear(viewer, target, get!(position), amount)
    )
}

/// What a viewer knows of a target, which may be nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_senses_awareness(
    senses: SurefootSenses,
    viewer: u64,
    target: u64,
    awareness: *mut SurefootAwareness,
) -> SurefootResult {
    give!(
        awareness,
        read::<Sensing<Vec3>>(senses)?
            .senses
            .awareness(viewer, target)
    )
}

/// `surefoot_senses_awareness` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_senses2_awareness(
    senses: SurefootSenses,
    viewer: u64,
    target: u64,
    awareness: *mut SurefootAwareness2,
) -> SurefootResult {
    give!(
        awareness,
        read::<Sensing<Vec2>>(senses)?
            .senses
            .awareness(viewer, target)
    )
}
