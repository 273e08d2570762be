//! The senses of many viewers at once.

use std::marker::PhantomData;

use super::survey::Survey;
use super::{Awareness, Change, Target, Viewer};
use crate::{Error, Vec2, Vec3, Vector, World};

/// A [`Change`] between a viewer and a target.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Event {
    /// The viewer's id.
    pub viewer: u64,
    /// The target's id.
    pub target: u64,
    /// What happened.
    pub change: Change,
}

/// The ids of a viewer and a target.
pub(crate) type Ids = (u64, u64);

/// All that [`Senses`] carries from tick to tick: its share of a rollback or a saved game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SensesState {
    /// Sorted. Only pairs in which the viewer knows something.
    pub(crate) contacts: Vec<(Ids, Awareness)>,
    /// The budget's next turn starts at this pair.
    pub(crate) turn: Ids,
}

/// Keeps the [`Awareness`] of many viewers of many targets.
///
/// The cost follows the pairs that are in range, not all pairs. The order in which viewers and
/// targets are listed changes nothing, and a tick allocates nothing once the buffers have grown.
#[doc(alias = "perception")]
#[derive(Clone, Debug, Default)]
pub struct Senses<V: Vector = Vec3> {
    pub(crate) budget: Option<usize>,
    pub(crate) state: SensesState,
    survey: Survey,
    dimension: PhantomData<V>,
}

/// [`Senses`] in 2D.
pub type Senses2 = Senses<Vec2>;

impl<V: Vector> Senses<V> {
    /// Senses that know nothing yet and have no budget.
    pub fn new() -> Self {
        Self::default()
    }

    /// Tests at most this many lines a tick, but always one pair's; `None` for no limit.
    ///
    /// Pairs take turns, and only points in range and in view cost a line. Between its turns a
    /// pair's last look holds, so awareness grows at the same pace whatever the budget.
    pub fn set_budget(&mut self, lines: Option<usize>) {
        self.budget = lines;
    }

    /// Lets `dt` seconds pass, and tells what changed, in the order of the ids.
    ///
    /// A target that is no longer listed is out of sight. A viewer that is no longer listed forgets everything.
    ///
    /// # Errors
    /// If two viewers, or two targets, have the same id.
    pub fn update(
        &mut self,
        world: &World<V>,
        viewers: &[Viewer<V>],
        targets: &[Target<V>],
        dt: f32,
    ) -> Result<&[Event], Error> {
        self.survey.list(viewers, targets)?;
        let viewer = |index: usize| viewers[index].lift();
        self.survey.pair_up(&self.state, &viewer);
        self.survey
            .take_turns(&mut self.state, self.budget.unwrap_or(usize::MAX));
        self.survey.test_lines(&world.geometry, &viewer);
        Ok(self.survey.advance(&mut self.state, &viewer, dt))
    }

    /// Tells a viewer of a noise that a target made. See [`Awareness::hear`].
    ///
    /// Who hears what is up to the game. For a thrown stone, use an id that no target has.
    pub fn hear(&mut self, viewer: u64, target: u64, position: impl Into<V>, amount: f32) {
        let (contacts, ids) = (&mut self.state.contacts, (viewer, target));
        let index = contacts
            .binary_search_by_key(&ids, |contact| contact.0)
            .unwrap_or_else(|index| {
                contacts.insert(index, (ids, Awareness::default()));
                index
            });
        contacts[index].1.hear(position.into().to_vec3(), amount);
    }

    /// What a viewer knows of a target, which may be nothing.
    pub fn awareness(&self, viewer: u64, target: u64) -> Awareness<V> {
        let contacts = &self.state.contacts;
        let found = contacts.binary_search_by_key(&(viewer, target), |contact| contact.0);
        found.map_or_else(|_| Awareness::default(), |index| contacts[index].1.cast())
    }

    /// The targets that a viewer knows anything of, in the order of their ids.
    pub fn known_to(&self, viewer: u64) -> impl Iterator<Item = (u64, Awareness<V>)> {
        let contacts = &self.state.contacts;
        contacts[contacts.partition_point(|(ids, _)| ids.0 < viewer)..]
            .iter()
            .take_while(move |(ids, _)| ids.0 == viewer)
            .map(|(ids, awareness)| (ids.1, awareness.cast()))
    }

    /// How many lines the last update tested.
    pub fn lines_tested(&self) -> usize {
        self.survey.lines_tested
    }

    /// The state, to clone or serialise.
    pub fn state(&self) -> &SensesState {
        &self.state
    }

    /// Goes back to an earlier state. The same updates then give the same bits.
    pub fn restore(&mut self, state: &SensesState) {
        self.state.contacts.clone_from(&state.contacts);
        self.state.turn = state.turn;
    }
}
