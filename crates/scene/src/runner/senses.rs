//! What characters see, and how their legs would move. All of it is worked out when asked for.

use surefoot::Fov;
use surefoot::blend::DirectionalBlend;
use surefoot::sight::{Eye, Look, Sight};

use super::nearby::Nearby;
use super::{Runner, Space};
use crate::Error;
use crate::scenario::Actor;

/// Where the eyes are unless a scenario says, as a share of the height.
const EYE_LEVEL: f32 = 0.9;

pub(super) struct Senses {
    blend: Option<DirectionalBlend>,
    sight: Option<Sight>,
}

/// Where the characters are at one tick, for those who look for them.
pub(super) struct Surroundings {
    nearby: Nearby,
    /// For each character, how far from its eye the position of one that it sees can be.
    reaches: Vec<Option<f32>>,
}

impl Senses {
    pub fn new(actor: &Actor) -> Result<Self, Error> {
        let samples = actor
            .clips
            .iter()
            .map(|clip| (clip.direction.unwrap_or(0.0), clip.speed));
        let blend = (!actor.clips.is_empty()).then(|| DirectionalBlend::new(samples));
        let sight = actor
            .sight
            .as_ref()
            .map(|sight| Sight::new(Fov::round(sight.fov)?, sight.range));
        Ok(Self {
            blend: blend
                .transpose()
                .map_err(|error| Error::from(error).under("clips"))?,
            sight: sight
                .transpose()
                .map_err(|error| Error::from(error).under("sight"))?,
        })
    }
}

impl<V: Space> Runner<V> {
    /// The last step's movement against the facing: -180 to 180, right positive; `None` if there was none.
    pub fn direction(&self, character: usize) -> Option<f32> {
        let velocity = self.now.reports.get(character)?.velocity.to_vec3();
        let script = &self.now.scripts[character];
        self.scenario.direction(velocity, script.facing, script.up)
    }

    /// The index and weight of each of a character's clips that plays, from the last step's real velocity.
    pub fn clips(&self, character: usize) -> impl Iterator<Item = (usize, f32)> {
        let weights = self.senses[character].blend.as_ref().map(|blend| {
            let report = self.now.reports.get(character).copied().unwrap_or_default();
            let (velocity, up) = (report.velocity.to_vec3(), self.now.scripts[character].up);
            blend.weights(
                self.direction(character),
                (velocity - up * velocity.dot(up)).length(),
            )
        });
        weights.into_iter().flat_map(|weights| weights.iter())
    }

    /// A character's sight and its eye as it is now, if it has any.
    pub fn view(&self, character: usize) -> Option<(&Sight, Eye<V>)> {
        let position = self.eye_position(character)?;
        let sight = self.senses[character].sight.as_ref()?;
        Some((sight, Eye::new(position, self.facing(character))))
    }

    /// What one character's look at another shows; `None` if it has no sight, or is that other.
    pub fn look(&self, viewer: usize, target: usize) -> Option<Look> {
        let (sight, eye) = self.view(viewer).filter(|_| viewer != target)?;
        let shares = &self.scenario.characters[viewer].sight.as_ref()?.points;
        let height = self.characters[target].height();
        let points: Vec<V> = shares
            .iter()
            .map(|share| self.on_axis(target, share * height))
            .collect();
        Some(sight.look(&self.set.world, eye, &points))
    }

    /// Whether one character sees any of another.
    pub(crate) fn sees(&self, viewer: usize, target: usize) -> bool {
        self.look(viewer, target)
            .is_some_and(|look| look.is_visible())
    }

    /// The characters that one sees, in order.
    pub fn seen_by(&self, viewer: usize) -> impl Iterator<Item = usize> {
        let near = self.eye_position(viewer).and_then(|eye| {
            let Surroundings { nearby, reaches } = self.surroundings.get_or_init(|| self.survey());
            Some(nearby.within(eye.to_vec3(), reaches[viewer]?))
        });
        let near = near.into_iter().flatten();
        near.filter(move |&target| self.sees(viewer, target))
    }

    fn survey(&self) -> Surroundings {
        let heights = self.characters.iter().map(|character| character.height());
        let tallest = heights.fold(0.0, f32::max);
        let reach = |actor: &Actor| Some(actor.sight.as_ref()?.range + tallest);
        let reaches: Vec<_> = self.scenario.characters.iter().map(reach).collect();
        let mut sorted: Vec<_> = reaches.iter().flatten().copied().collect();
        sorted.sort_unstable_by(f32::total_cmp);
        let usual = sorted.get(sorted.len() / 2).copied().unwrap_or_default();
        let positions = self
            .characters
            .iter()
            .map(|character| character.position().to_vec3());
        Surroundings {
            nearby: Nearby::new(usual, positions),
            reaches,
        }
    }

    fn eye_position(&self, character: usize) -> Option<V> {
        let keys = self.scenario.characters[character].sight.as_ref()?;
        let usual = EYE_LEVEL * self.characters[character].height();
        Some(self.on_axis(character, keys.eye_height.unwrap_or(usual)))
    }

    /// The point this far above a character's feet; seen from above, its centre.
    fn on_axis(&self, character: usize, height: f32) -> V {
        self.characters[character].position()
            + V::from_vec3(self.now.scripts[character].up * height)
    }
}
