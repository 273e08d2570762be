//! Trying a move without making it.

use std::marker::PhantomData;

use super::body::Body;
use super::mover::Scratch;
use super::step::{Core, Step};
use super::{Character, CharacterState, Contact, Ground, Report, Wish};
use crate::math::{Vec2, Vec3, Vector};
use crate::world::{PartId, World};

/// What would happen if a character moved: see [`Character::try_move`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Move<V: Vector = Vec3> {
    /// Where and how it would end up. Try the next move from here, or [`restore`](Character::restore) this to make the move.
    pub end: CharacterState<V>,
    /// How far it would get, without being carried or pushed by a part.
    pub moved: V,
    /// What would be under it.
    pub ground: Ground<V>,
    /// The normal of the last wall that would stop or turn it.
    pub wall: Option<V>,
}

/// A [`Move`] in 2D.
pub type Move2 = Move<Vec2>;

/// Tries many moves, for any characters and from any states. It keeps a cache, which changes no result,
/// so it allocates nothing once that has grown.
#[doc(alias("trial move", "test_move"))]
#[derive(Clone, Debug, Default)]
pub struct Scout<V: Vector = Vec3> {
    core: Option<Core>,
    scratch: Scratch,
    /// The part that crushed the body at any time in the last move.
    pub(super) crushed: Option<PartId>,
    dimension: PhantomData<V>,
}

/// A [`Scout`] in 2D.
pub type Scout2 = Scout<Vec2>;

impl<V: Vector> Character<V> {
    /// What would happen if it moved by `offset` from where it is. Nothing changes.
    ///
    /// This is the move of a step in which no time passes: it takes slopes and steps, slides along
    /// walls and is held by its ledge guard, but does not fall. Parts that have moved since its last
    /// step first carry and push it. On the ground, the offset's part along up is ignored.
    /// Other characters are not met. For many moves, or moves from elsewhere, keep a [`Scout`].
    pub fn try_move(&self, world: &World<V>, offset: impl Into<V>) -> Move<V> {
        Scout::new().try_move(world, self, self.state(), offset)
    }
}

impl<V: Vector> Scout<V> {
    /// A scout with an empty cache.
    pub fn new() -> Self {
        Self::default()
    }

    /// [`Character::try_move`] for a body with this character's settings, in the state `from`.
    pub fn try_move(
        &mut self,
        world: &World<V>,
        character: &Character<V>,
        from: CharacterState<V>,
        offset: impl Into<V>,
    ) -> Move<V> {
        let core = put(&mut self.core, &character.core.body, from);
        let step = Step {
            world: &world.geometry,
            wish: &Wish::default().displace(offset).cleaned(),
            seconds: Some(0.0),
            limits: &[],
        };
        let mut report = Report::default();
        core.begin(step.world);
        core.run_mover(&mut self.scratch, &step, &mut report);
        self.crushed = report.crushed;
        let report = report.cast();
        Move {
            end: CharacterState {
                inner: core.state,
                dimension: PhantomData,
            },
            moved: report.velocity,
            ground: report.ground,
            wall: report.wall,
        }
    }

    /// All that the last move ran into or landed on.
    pub fn contacts(&self) -> impl Iterator<Item = Contact<V>> {
        let bumps = self.core.iter().flat_map(|core| &core.log.bumps);
        bumps.map(|bump| bump.cast().contact)
    }

    /// The bytes of memory that it takes, its cache included.
    pub fn memory_used(&self) -> usize {
        size_of::<Self>() + self.scratch.heap_size() + self.core.as_ref().map_or(0, Core::heap_size)
    }
}

/// Makes the scout's own body like this one. A move that goes on from the last keeps all that was worked out.
fn put<'a, V: Vector>(
    own: &'a mut Option<Core>,
    body: &Body,
    from: CharacterState<V>,
) -> &'a mut Core {
    let core = own.get_or_insert_with(|| Core::new(*body));
    if core.body.config != body.config {
        core.body = *body;
        core.cache.forget();
        core.restore(from.inner);
    } else if core.state != from.inner {
        core.restore(from.inner);
    }
    core
}
