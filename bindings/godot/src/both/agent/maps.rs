//! One map for each kind of body that has an agent.

use std::rc::{Rc, Weak};

use surefoot::route::{Bake, Map};
use surefoot::{Config, Filter};

use super::*;

/// Where ground has no end, a map reaches this many radii past the level and those in it: one tile.
const MARGIN: f32 = 40.0;

const TOO_FAR: &str = "it or its target is too far from the rest of the level for one map";

/// All that a map depends on, beyond the level.
#[derive(Clone, Copy, PartialEq)]
pub struct Kind {
    config: Config,
    up: V,
    /// The speed across, the upward speed of a jump, and the highest drop.
    leaps: [f32; 3],
}

impl Kind {
    pub fn new(walker: &Walker, leaps: [f32; 3]) -> Self {
        let config = walker
            .character
            .config()
            .filter(Filter::layers(walker.mask))
            .body_layers(0)
            .body_mask(0);
        Self {
            config,
            up: walker.character.up(),
            leaps,
        }
    }
}

/// Its map is kept as long as some agent holds it.
pub type Ticket = Rc<Kind>;

#[derive(Default)]
pub struct Maps {
    pub maps: Vec<Map<V>>,
    labels: Vec<Label>,
}

struct Label {
    ticket: Weak<Kind>,
    /// The corners of what it covers, if not all.
    region: Option<[Vector; 2]>,
    /// Around the last place that was too far off, which is not tried again.
    refused: Option<[Vector; 2]>,
}

impl Maps {
    pub fn index(&self, ticket: &Ticket) -> Option<usize> {
        self.labels
            .iter()
            .position(|label| label.ticket.as_ptr() == Rc::as_ptr(ticket))
    }

    pub fn get(&mut self, ticket: &Ticket) -> Option<&mut Map<V>> {
        let index = self.index(ticket)?;
        self.maps.get_mut(index)
    }

    /// Finds or bakes the map for a kind of body.
    pub fn ticket(&mut self, kind: Kind, place: Vector, level: &Level) -> Result<Ticket> {
        let mut tickets = self
            .labels
            .iter()
            .filter_map(|label| label.ticket.upgrade());
        if let Some(ticket) = tickets.find(|ticket| **ticket == kind) {
            return Ok(ticket);
        }
        let is_endless = kind.config.top_down || level.colliders().any(Collider::is_boundless);
        let bounds = level.colliders().flat_map(Collider::bounds).flatten();
        let region = is_endless.then(|| grown(bounds.fold([place; 2], including), &kind));
        self.maps.push(bake(&kind, region, level)?);
        let ticket = Rc::new(kind);
        self.labels.push(Label {
            ticket: Rc::downgrade(&ticket),
            region,
            refused: None,
        });
        Ok(ticket)
    }

    /// Bakes a map of endless ground again if it lacks this place.
    pub fn cover(&mut self, ticket: &Ticket, place: Vector, level: &Level) -> Result {
        let index = self.index(ticket).ok_or("its map is gone")?;
        let label = &mut self.labels[index];
        let holds = |region: [Vector; 2]| including(region, place) == region;
        let Some(region) = label.region.filter(|&region| !holds(region)) else {
            return Ok(());
        };
        if label.refused.is_some_and(holds) {
            return Err(TOO_FAR.into());
        }
        let [low, high] = grown([place; 2], ticket);
        let region = Some(including(including(region, low), high));
        label.refused = Some([low, high]);
        self.maps[index] = bake(ticket, region, level).map_err(|_| TOO_FAR)?;
        (label.region, label.refused) = (region, None);
        Ok(())
    }

    /// Drops the maps that nobody needs, and brings the others up to date.
    pub fn update(&mut self, level: &Level) -> Result {
        let mut is_used = self
            .labels
            .iter()
            .map(|label| label.ticket.strong_count() > 0);
        self.maps.retain(|_| is_used.next() == Some(true));
        self.labels.retain(|label| label.ticket.strong_count() > 0);
        let mut result = Ok(());
        for map in &mut self.maps {
            result = result.and(map.update(level.world()));
        }
        Ok(result?)
    }
}

fn bake(kind: &Kind, region: Option<[Vector; 2]>, level: &Level) -> Result<Map<V>> {
    let [speed, jump, drop] = kind.leaps;
    let mut bake = Bake::new(kind.config).up(kind.up);
    if jump > 0.0 || drop > 0.0 {
        bake = bake.leaps(speed, jump, drop);
    }
    if let Some([low, high]) = region {
        bake = bake.within(sf(low), sf(high));
    }
    Ok(bake.bake(level.world())?)
}

fn including([low, high]: [Vector; 2], point: Vector) -> [Vector; 2] {
    [low.coord_min(point), high.coord_max(point)]
}

fn grown([low, high]: [Vector; 2], kind: &Kind) -> [Vector; 2] {
    let margin = Vector::splat(MARGIN * kind.config.radius);
    [low - margin, high + margin]
}
