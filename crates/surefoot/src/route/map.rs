//! The public face of a map: baking, changing and saving it.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use super::atlas::{self, Atlas};
use super::graph::around;
use super::links::Crossing;
use super::{Bake, Link, LinkId, lift};
use crate::error::check_range;
use crate::math::{Vec2, Vec3, Vector};
use crate::{Config, Error, MAX_COORDINATE, PartId, Pose, World};

/// A lift with more stops would add too many rides between them.
const MOST_STOPS: usize = 32;

/// Where one kind of body can go in a level. Every way in it is one that the body has made.
///
/// Queries take it mutably only for their scratch space. A clone shares the baked tiles, so give each thread its own.
#[doc(alias("navmesh", "navigation mesh", "pathfinding"))]
#[derive(Clone, Debug)]
pub struct Map<V: Vector = Vec3> {
    pub(crate) atlas: Atlas,
    dimension: PhantomData<V>,
}

/// A [`Map`] in 2D.
pub type Map2 = Map<Vec2>;

/// The work that a map may do between two [updates](Map::update). It counts work and not time, so it is the same on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Once the body has taken this many steps to bake tiles again, the rest waits for the next tick; 10,000 by default, or about a plain tile.
    /// A step that meets something counts as several. A tile has six stages, and one that is begun is finished.
    pub steps: u32,
    /// Once travellers' searches have looked at this many cells, further travellers wait for the next tick; 20,000 by default.
    /// A search in strides for a goal on a perch counts as up to about 1,000.
    pub cells: u32,
}

impl Budget {
    /// A change is baked in the update that notices it, and no traveller waits.
    pub const UNLIMITED: Self = Self {
        steps: u32::MAX,
        cells: u32::MAX,
    };
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            steps: 10_000,
            cells: 20_000,
        }
    }
}

impl<V: Vector> Map<V> {
    /// The most tiles in a map. A tile is 40 radii wide, so for the default body they cover 2 km by 2 km.
    pub const MAX_TILES: usize = atlas::MAX_TILES;

    pub(super) fn of(atlas: Atlas) -> Self {
        Self {
            atlas,
            dimension: PhantomData,
        }
    }

    /// Bakes the whole level for a body that keeps to the ground, with +y up. [`Bake`] has the other choices.
    ///
    /// # Errors
    /// As for [`Bake::bake`].
    pub fn bake(world: &World<V>, config: Config) -> Result<Self, Error> {
        Bake::new(config).bake(world)
    }

    /// Call this at every tick or at none, after moving the parts: it also renews the [`Budget`]. It bakes again, within the budget, where parts were added or
    /// removed, set off or came to rest. A part in motion is no part of the map.
    ///
    /// # Errors
    /// If the level has grown beyond [`MAX_TILES`](Self::MAX_TILES). The new ground is then left out, and the rest goes on working.
    pub fn update(&mut self, world: &World<V>) -> Result<(), Error> {
        self.atlas.update(&world.geometry)
    }

    /// For a map of what is [`reachable_from`](Bake::reachable_from) some places: bakes at once all that can now be reached from one more,
    /// such as the far end of a teleport.
    ///
    /// # Errors
    /// If a coordinate is out of range, or there would be more than [`MAX_TILES`](Self::MAX_TILES).
    pub fn reach_from(&mut self, place: impl Into<V>) -> Result<(), Error> {
        let place = place.into().to_vec3();
        for coordinate in place.to_array() {
            check_range(
                "each coordinate of the place",
                coordinate,
                -MAX_COORDINATE..=MAX_COORDINATE,
            )?;
        }
        self.atlas.reach_from(place)
    }

    /// Whether no tile is waiting to be baked again.
    pub fn is_up_to_date(&self) -> bool {
        self.atlas.is_up_to_date()
    }

    /// Sets the work that it may do in a tick, from the next update on.
    pub fn set_budget(&mut self, budget: Budget) {
        self.atlas.budget = budget;
    }

    /// Adds a ladder, a teleport, or a door that opens on request. It is switched on.
    ///
    /// # Errors
    /// If a coordinate or the length is out of range.
    pub fn add_link(&mut self, link: Link<V>) -> Result<LinkId, Error> {
        for coordinate in link
            .ends
            .into_iter()
            .flat_map(|end| end.to_vec3().to_array())
        {
            check_range(
                "each coordinate of a link's end",
                coordinate,
                -MAX_COORDINATE..=MAX_COORDINATE,
            )?;
        }
        let ([from, to], id) = (
            link.ends.map(|end| self.on_plan(end)),
            self.atlas.links.next_id(),
        );
        check_range(
            "a link's length",
            link.length.unwrap_or(0.0),
            0.0..=MAX_COORDINATE,
        )?;
        let length = link.length.unwrap_or(from.distance(to));
        let both = [[from, to], [to, from]].map(|ends| Crossing {
            id,
            ends,
            length,
            ride: None,
        });
        self.add_crossings(&both[..if link.is_one_way { 1 } else { 2 }]);
        Ok(id)
    }

    /// Makes a part a lift or a ferry that waits at these poses, from 2 to 32 of them. The map finds where to wait for it and where to
    /// stand on it, and travellers ride it by themselves. The part is no ground while it is a lift.
    ///
    /// # Errors
    /// If the part has been removed, the body is top-down, or at some stop it cannot walk off from the part's middle.
    pub fn add_lift(
        &mut self,
        world: &World<V>,
        part: PartId,
        stops: &[Pose<V>],
    ) -> Result<LinkId, Error> {
        let part = world
            .geometry
            .get(part)
            .ok_or_else(|| Error::stale("part"))?;
        check_range(
            "the number of a lift's stops",
            stops.len() as f32,
            2.0..=MOST_STOPS as f32,
        )?;
        if self.atlas.settings.config.top_down {
            return Err(Error::invalid("a top-down body cannot ride a lift"));
        }
        let (stops, id): (Vec<Pose>, _) = (
            stops.iter().map(|stop| stop.cast()).collect(),
            self.atlas.links.next_id(),
        );
        let rides = lift::rides(&mut self.atlas.walker(), part, &stops, id)?;
        self.atlas.scenery.add_lift(part);
        // Running out of tiles is for the next update to report.
        let _ = self.atlas.finish();
        self.atlas.scenery.look(&world.geometry);
        let _ = self
            .atlas
            .catch_up(&world.geometry)
            .and_then(|()| self.atlas.finish());
        self.add_crossings(&rides);
        Ok(id)
    }

    fn add_crossings(&mut self, crossings: &[Crossing]) {
        let (plan, atlas) = (self.atlas.plan, &mut self.atlas);
        atlas.links.add(crossings.iter().copied());
        atlas.connect(
            crossings
                .iter()
                .flat_map(|crossing| around(plan.tile_at(crossing.ends[0])))
                .collect::<BTreeSet<_>>(),
        );
        let _ = atlas.finish();
    }

    /// Switches a link or a lift on or off. Travellers who have not set out on it yet find another way.
    ///
    /// # Errors
    /// If it has been removed.
    pub fn switch_link(&mut self, link: LinkId, on: bool) -> Result<(), Error> {
        if std::mem::replace(self.switch(link)?, on) != on {
            self.atlas.connect([]);
            let _ = self.atlas.finish();
        }
        Ok(())
    }

    /// Takes a link or a lift out of the map.
    ///
    /// # Errors
    /// If it has been removed already.
    pub fn remove_link(&mut self, link: LinkId) -> Result<(), Error> {
        self.switch(link)?;
        let (atlas, mut starts) = (&mut self.atlas, Vec::new());
        atlas.links.switches[link.0 as usize] = None;
        atlas.links.all.retain(|_, crossing| {
            starts.extend((crossing.id == link).then(|| atlas.plan.tile_at(crossing.ends[0])));
            if let Some(ride) = crossing.ride.filter(|_| crossing.id == link) {
                atlas.scenery.remove_lift(ride.key);
            }
            crossing.id != link
        });
        atlas.connect(starts.into_iter().flat_map(around).collect::<BTreeSet<_>>());
        Ok(())
    }

    fn switch(&mut self, link: LinkId) -> Result<&mut bool, Error> {
        let switch = self.atlas.links.switches.get_mut(link.0 as usize);
        switch
            .and_then(Option::as_mut)
            .ok_or_else(|| Error::stale("link"))
    }

    /// Its tiles as bytes, for [`Bake::load`]. Links and lifts are not among them: add those again.
    pub fn to_bytes(&self) -> Vec<u8> {
        crate::save::write_map::<V>(self.atlas.store())
    }

    /// A hash of its tiles and open links that is the same on every machine.
    pub fn hash(&self) -> u64 {
        self.atlas.stamp
    }

    /// How many searches it has made.
    pub fn searches(&self) -> u64 {
        self.atlas.searches
    }

    /// Starts or stops adding up the time that its searches for routes take. No result depends on that.
    /// In a browser there is no clock to read, and this does nothing.
    pub fn time_searches(&mut self, on: bool) {
        self.atlas.is_timed = on && cfg!(not(all(target_family = "wasm", target_os = "unknown")));
    }

    /// The seconds that its searches for routes have taken while they were [timed](Self::time_searches).
    pub fn search_seconds(&self) -> f64 {
        self.atlas.search_seconds
    }

    /// The bytes that its tiles and links take, without the scratch space of searches and the meshes that it shares with the world.
    pub fn memory_used(&self) -> usize {
        self.atlas.heap_size()
    }

    pub(crate) fn on_plan(&self, point: impl Into<V>) -> Vec3 {
        self.atlas.plan.of(point.into().to_vec3())
    }

    pub(crate) fn in_world(&self, point: Vec3) -> V {
        V::from_vec3(self.atlas.plan.in_world(point))
    }
}
