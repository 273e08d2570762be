//! What a map remembers from tick to tick, for a snapshot.

use super::atlas::Atlas;
use crate::hash::Hasher;
use crate::world::Pose;

/// What changes at every tick while a part moves, with no change of [`Atlas::history`]. The lists are in the order of the scenery's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Sightings {
    hashes: Vec<u64>,
    lifts: Vec<Option<Pose>>,
    work_left: i64,
}

impl Atlas {
    /// A hash of the body, the region and the links, which is the same on every machine.
    pub fn kind(&self) -> u64 {
        let links = self.links.all.iter();
        let add = |hasher: Hasher, (&number, crossing): (&u32, &super::links::Crossing)| {
            let [from, to] = crossing.ends;
            let hasher = hasher.word(number.into()).vector(from).vector(to);
            hasher.pair(crossing.length, 0.0)
        };
        let layers = self.settings.config.filter.fields().0;
        let body = Hasher::new().word(self.settings.hash()).word(layers.into());
        let region = self
            .settings
            .region
            .iter()
            .flat_map(|region| [region.min, region.max]);
        links.fold(region.fold(body, Hasher::vector), add).finish()
    }

    /// A hash of all but its [`Sightings`], to tell whether a clone that was made in this process is still good.
    pub fn history(&self) -> u64 {
        let budget = u64::from(self.budget.steps) << 32 | u64::from(self.budget.cells);
        let counts = [
            self.done.len(),
            self.links.switches.len(),
            self.settings.starts.len(),
        ];
        let progress = self.unfinished.as_ref().map(|tile| tile.progress());
        let ([x, z], stage) = progress.unwrap_or_default();
        let due = self
            .due
            .iter()
            .flatten()
            .copied()
            .chain([x, z, stage.into()]);
        let due = due.map(|number| number as u64);
        [self.kind(), self.stamp, self.scenery.history(), budget]
            .into_iter()
            .chain(counts.map(|count| count as u64))
            .chain(due)
            .fold(Hasher::new(), Hasher::word)
            .finish()
    }

    pub fn note_sightings(&self, sightings: &mut Sightings) {
        sightings.hashes.clear();
        sightings.hashes.extend(self.scenery.moving.values());
        sightings.lifts.clear();
        sightings.lifts.extend(self.scenery.lifts.values());
        sightings.work_left = self.work_left;
    }

    pub fn take_sightings(&mut self, sightings: &Sightings) {
        for (own, saved) in self.scenery.moving.values_mut().zip(&sightings.hashes) {
            *own = *saved;
        }
        for (own, saved) in self.scenery.lifts.values_mut().zip(&sightings.lifts) {
            *own = *saved;
        }
        self.work_left = sightings.work_left;
    }

    /// Its counts of searches go on.
    pub fn go_back_to(&mut self, clone: &Self) {
        let counts = (self.searches, self.is_timed, self.search_seconds);
        self.clone_from(clone);
        (self.searches, self.is_timed, self.search_seconds) = counts;
    }
}
