//! Who enters and leaves the parts that block nothing.

mod sweeps;

use std::marker::PhantomData;

use self::sweeps::Sweeps;
use crate::character::figure::Figure;
use crate::math::{Vec2, Vec3, Vector};
use crate::spatial::Aabb;
use crate::spatial::lanes::best_level;
use crate::world::{Geometry, Pose};
use crate::{Character, Filter, PartId, World};

/// A body keeps one skin from floors and walls, and must still touch a trigger that lies flat on one.
const SKINS: f32 = 1.5;

/// A character has entered or left a [trigger](crate::Part::trigger).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct TriggerEvent {
    /// The id that the character was given in [`Triggers::update`].
    pub character: u64,
    /// The trigger's [key](crate::Part::key).
    pub key: u64,
    /// The trigger; `None` if it was left by being removed.
    pub part: Option<PartId>,
    /// True for entering, false for leaving.
    pub entered: bool,
}

/// All that [`Triggers`] carries from step to step: its share of a rollback or a saved game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TriggersState {
    /// A character's id and a trigger's key. All three lists are sorted.
    pub(crate) inside: Vec<(u64, u64)>,
    /// Where each character was, so that the path of a step counts once.
    pub(crate) places: Vec<(u64, Vec3)>,
    /// Where each moving trigger was.
    pub(crate) poses: Vec<(u64, Pose)>,
}

/// Tells when characters enter and leave [triggers](crate::Part::trigger): buttons, coins, spikes.
///
/// A character is in a trigger while its body touches the surface, or is inside a closed one. The
/// whole way of both counts, so nothing is missed at any speed. A teleport has no way.
/// A character's [filter](crate::Config::filter()) picks its triggers too.
#[derive(Clone, Debug, Default)]
pub struct Triggers<V: Vector = Vec3> {
    watch: Watch,
    dimension: PhantomData<V>,
}

/// [`Triggers`] in 2D.
pub type Triggers2 = Triggers<Vec2>;

impl<V: Vector> Triggers<V> {
    /// With nobody in any trigger.
    pub fn new() -> Self {
        Self::default()
    }

    /// Call it after each step with the characters that can set triggers off, each under an id of
    /// the game's choosing. Whoever is no longer listed leaves all triggers.
    ///
    /// Events are sorted by id and then by key. Passing right through gives an entry, then an exit.
    pub fn update<'a>(
        &mut self,
        world: &World<V>,
        characters: impl IntoIterator<Item = (u64, &'a Character<V>)>,
    ) -> &[TriggerEvent] {
        let (watch, world) = (&mut self.watch, &world.geometry);
        watch.sweeps.update(world, &mut watch.state.poses);
        watch.places.clear();
        watch.met.clear();
        for (id, character) in characters {
            let visitor = Visitor {
                id,
                position: character.core.state.position(),
                path: character.last_path(),
                figure: Figure::of(character, SKINS),
                filter: character.filter(),
            };
            watch.visit(world, &visitor);
        }
        watch.conclude(world);
        &watch.events
    }

    /// The keys of the triggers that a character was in at the last update, in rising order.
    pub fn around(&self, character: u64) -> impl Iterator<Item = u64> {
        let inside = &self.watch.state.inside;
        let from_first = &inside[inside.partition_point(|&(id, _)| id < character)..];
        let own = from_first
            .iter()
            .take_while(move |pair| pair.0 == character);
        own.map(|&(_, key)| key)
    }

    /// All that it carries from step to step. Clone it to save.
    pub fn state(&self) -> &TriggersState {
        &self.watch.state
    }

    pub(crate) fn state_mut(&mut self) -> &mut TriggersState {
        &mut self.watch.state
    }

    /// Goes back to a saved state.
    pub fn restore(&mut self, state: &TriggersState) {
        let own = &mut self.watch.state;
        own.inside.clone_from(&state.inside);
        own.places.clone_from(&state.places);
        own.poses.clone_from(&state.poses);
    }
}

struct Visitor<'a> {
    id: u64,
    position: Vec3,
    path: &'a [Vec3],
    figure: Figure,
    filter: Filter,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Meeting {
    WasIn,
    Passed,
    IsIn,
}

#[derive(Clone, Debug, Default)]
struct Watch {
    state: TriggersState,
    sweeps: Sweeps,
    places: Vec<(u64, Vec3)>,
    near: Vec<(usize, Option<Pose>)>,
    met: Vec<((u64, u64), Meeting)>,
    events: Vec<TriggerEvent>,
}

impl Watch {
    fn visit(&mut self, world: &Geometry, visitor: &Visitor) {
        let Visitor {
            id,
            position,
            figure,
            ..
        } = *visitor;
        self.places.push((id, position));
        let places = &self.state.places;
        let known = places.binary_search_by_key(&id, |&(id, _)| id);
        let stayed = known.is_ok_and(|index| places[index].1 == position);
        let standing = [position];
        let path = if stayed || visitor.path.is_empty() {
            &standing
        } else {
            visitor.path
        };
        let along = |point: &Vec3| figure.shifted(*point - position).bounds();
        let region = path.iter().map(along).fold(Aabb::EMPTY, Aabb::union);

        self.near.clear();
        self.sweeps
            .near(world, region, |slot, before| self.near.push((slot, before)));
        self.near
            .sort_unstable_by_key(|&(slot, before)| (slot, before.is_none()));
        self.near.dedup_by_key(|&mut (slot, _)| slot);
        for &(slot, before) in &self.near {
            let part = world.in_slot(slot);
            let Some(part) = part.filter(|part| visitor.filter.admits(part)) else {
                continue;
            };
            let is_in =
                |figure: Figure| figure.touches(part) || part.encloses(best_level(), figure.centre);
            if is_in(figure) {
                self.met.push(((id, part.key), Meeting::IsIn));
            } else if figure.passes(path, part, before.unwrap_or(part.pose)) {
                self.met.push(((id, part.key), Meeting::Passed));
            }
        }
    }

    fn conclude(&mut self, world: &Geometry) {
        self.places.sort_unstable_by_key(|&(id, _)| id);
        self.places.dedup_by_key(|&mut (id, _)| id);
        std::mem::swap(&mut self.state.places, &mut self.places);
        let inside = &mut self.state.inside;
        self.met
            .extend(inside.drain(..).map(|pair| (pair, Meeting::WasIn)));
        self.met.sort_unstable();
        self.events.clear();
        for meetings in self.met.chunk_by(|a, b| a.0 == b.0) {
            let ((character, key), first) = meetings[0];
            let event = |entered| TriggerEvent {
                character,
                key,
                part: world.find(key).map(|part| part.id),
                entered,
            };
            if first != Meeting::WasIn {
                self.events.push(event(true));
            }
            if meetings[meetings.len() - 1].1 == Meeting::IsIn {
                inside.push((character, key));
            } else {
                self.events.push(event(false));
            }
        }
    }
}
