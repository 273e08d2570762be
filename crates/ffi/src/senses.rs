//! Many viewers and many targets.

use surefoot::sight::{Event, SensesState, Target, Viewer};
use surefoot::{Error, Save, SaveVisitor};

use crate::*;

/// Keeps the awareness of many viewers of many targets.
#[export]
type Senses<V> = Sensing<V>;

/// Senses, their last events, and the buffers that keep an update from allocating.
#[derive(Default)]
pub(crate) struct Sensing<V: Vector> {
    pub(crate) senses: surefoot::sight::Senses<V>,
    events: Vec<Event>,
    watchers: Vec<Watcher<V>>,
    watched: Vec<Watched<V>>,
    offsets: Vec<V>,
    viewers: Vec<Viewer<'static, V>>,
    targets: Vec<Target<'static, V>>,
}

impl<V: Vector> Stateful for Sensing<V> {
    fn visit(&mut self, visitor: &mut SaveVisitor) -> Result<(), Error> {
        self.senses.visit_state(visitor)
    }

    fn forget_tick(&mut self) {
        self.events.clear();
    }
}

/// An empty list in the same memory, for elements that differ only in their lifetime.
fn recycled<A, B>(list: Vec<A>) -> Vec<B> {
    list.into_iter().filter_map(|_| None).collect()
}

impl<V: Vector> Sensing<V> {
    /// Once the watchers, the watched and the offsets have been read.
    fn update(&mut self, world: &World<V>, dt: f32) -> Outcome {
        let mut viewers = recycled(std::mem::take(&mut self.viewers));
        viewers.extend(
            self.watchers
                .iter()
                .map(|one| Viewer::new(one.id, &one.sight, one.eye).watching(one.watching)),
        );
        let mut targets = recycled(std::mem::take(&mut self.targets));
        look_up(&self.watched, &self.offsets, &mut targets)?;
        self.senses
            .update(world, &viewers, &targets, dt)?
            .clone_into(&mut self.events);
        (self.viewers, self.targets) = (recycled(viewers), recycled(targets));
        Ok(())
    }
}

/// One viewer's awareness of one target, for a game that makes its own looks.
#[export]
type Attention<V> = surefoot::sight::Awareness<V>;

#[export]
impl Senses<V> {
    /// Senses that know nothing yet.
    fn new() -> Self {
        Sensing::default()
    }

    /// Tests at most this many lines a tick, but always one pair's; `UINT32_MAX`, the default, is no limit.
    fn set_budget(&mut self, lines: Option<usize>) {
        self.senses.set_budget(lines)
    }

    /// Lets `dt` seconds pass, and counts the events. `offsets` are the targets' points, from their positions.
    /// A target that is no longer listed is out of sight; a viewer that is no longer listed forgets everything.
    fn update(
        &mut self,
        world: &World<V>,
        viewers: &[Viewer<V>],
        targets: &[Target<V>],
        offsets: &[V],
        dt: f32,
    ) -> usize {
        viewers.read_into(&mut self.watchers)?;
        targets.read_into(&mut self.watched)?;
        self.offsets.clear();
        self.offsets
            .extend(offsets.iter().map(|&offset| V::from(offset)));
        self.update(world, dt)?;
        self.events.len()
    }

    /// The events of the last update, in the order of the ids.
    fn events(&self) -> Vec<SightEvent> {
        self.events.iter().copied()
    }

    /// Tells a viewer of a noise that a target made. It is remembered, and awareness rises by `amount`, from 0 to 1.
    fn hear(&mut self, viewer: u64, target: u64, position: V, amount: f32) {
        self.senses.hear(viewer, target, position, amount)
    }

    /// What a viewer knows of a target, which may be nothing.
    fn awareness(&self, viewer: u64, target: u64) -> Awareness<V> {
        self.senses.awareness(viewer, target)
    }

    /// The ids of the targets that a viewer knows anything of, in rising order.
    fn known_to(&self, viewer: u64) -> Vec<u64> {
        self.senses
            .known_to(viewer)
            .map(|(id, _)| id)
            .collect::<Vec<_>>()
    }

    /// How many lines the last update tested.
    fn lines_tested(&self) -> usize {
        self.senses.lines_tested()
    }

    /// All that the senses carry from tick to tick.
    fn save(&self) -> Vec<u8> {
        self.senses.state().to_bytes()
    }

    /// Goes back to a saved state.
    fn restore(&mut self, bytes: &[u8]) {
        self.senses.restore(&SensesState::from_bytes(bytes)?)
    }
}

#[export]
impl Attention<V> {
    /// It knows nothing yet.
    fn new() -> Self {
        Attention::default()
    }

    /// Looks at the points of a target that is at `position`, `dt` seconds after the last look, and tells what that changed.
    /// `factor` is the game's own, for light or crouching: 1 is plain to see, and 0 cannot be seen.
    fn update(
        &mut self,
        sight: &Sight,
        world: &World<V>,
        eye: Eye<V>,
        position: V,
        points: &[V],
        factor: f32,
        dt: f32,
    ) -> Option<Enum<Change>> {
        let look = sight.look_again(world, eye, points, self.is_in_sight());
        self.update(sight, look, position, factor, dt)
    }

    /// Takes in a noise: it is remembered, and awareness rises by `amount`, from 0 to 1.
    fn hear(&mut self, position: V, amount: f32);

    /// What it knows.
    fn awareness(&self) -> Awareness<V> {
        *self
    }

    /// Its state.
    fn save(&self) -> Vec<u8> {
        self.to_bytes()
    }

    /// Goes back to a saved state.
    fn restore(&mut self, bytes: &[u8]) {
        *self = Attention::from_bytes(bytes)?;
    }
}
