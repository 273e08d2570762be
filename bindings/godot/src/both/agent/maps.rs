//! One map for each kind of body that has an agent.

use std::collections::BTreeMap;
use std::rc::Rc;

use surefoot::route::{Bake, Budget, LinkId, Map};
use surefoot::{Config, Filter};

use super::ways::{Way, ways_in};
use super::*;

/// Where ground has no end, a map reaches this many radii past the level and those in it: one tile.
const MARGIN: f32 = 40.0;

/// So many maps are kept that no agent needs, so that the next wave of enemies does not wait for a bake.
const SPARE: usize = 3;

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
    ticket: Ticket,
    /// The corners of what it covers, if not all.
    region: Option<[Vector; 2]>,
    /// Around the last place that was too far off, which is not tried again.
    refused: Option<[Vector; 2]>,
    /// By the nodes of its links and lifts.
    joins: BTreeMap<InstanceId, Join>,
}

/// A link or a lift in one map.
struct Join {
    way: Way,
    /// If the map has refused it, the map's hash then. It is tried again once that has changed.
    id: std::result::Result<LinkId, Option<u64>>,
    complaints: Complaints,
}

impl Label {
    fn is_used(&self) -> bool {
        Rc::strong_count(&self.ticket) > 1
    }

    fn connect(&mut self, map: &mut Map<V>, ways: &[Way], level: &Level) {
        let id_of = |way: &Way| way.node.instance_id_unchecked();
        let courses: BTreeMap<_, _> = ways.iter().map(|way| (id_of(way), &way.course)).collect();
        self.joins.retain(|node, join| {
            let stays = courses.get(node) == Some(&&join.way.course);
            if let (false, Ok(id)) = (stays, join.id) {
                map.remove_link(id).ok();
            }
            stays
        });
        for way in ways {
            let join = self.joins.entry(id_of(way)).or_insert_with(|| Join {
                way: way.clone(),
                id: Err(None),
                complaints: Complaints::default(),
            });
            join.way.speed = way.speed;
            if join.id.is_err_and(|hash| hash != Some(map.hash())) && map.is_up_to_date() {
                let added = way.course.add_to(map, level);
                join.id = join
                    .complaints
                    .review(&way.node, added)
                    .ok_or(Some(map.hash()));
            }
            if let Ok(id) = join.id {
                map.switch_link(id, way.is_on).ok();
            }
        }
    }
}

impl Maps {
    pub fn index(&self, ticket: &Ticket) -> Option<usize> {
        self.labels
            .iter()
            .position(|label| Rc::ptr_eq(&label.ticket, ticket))
    }

    pub fn get(&mut self, ticket: &Ticket) -> Option<&mut Map<V>> {
        let index = self.index(ticket)?;
        self.maps.get_mut(index)
    }

    pub fn way(&self, ticket: &Ticket, link: LinkId) -> Option<&Way> {
        let mut joins = self.labels[self.index(ticket)?].joins.values();
        Some(&joins.find(|join| join.id == Ok(link))?.way)
    }

    /// Finds or bakes the map for a kind of body.
    pub fn ticket(&mut self, kind: Kind, place: Vector, level: &Level) -> Result<Ticket> {
        let known = self.labels.iter().position(|label| *label.ticket == kind);
        if let Some(index) = known.filter(|&index| self.labels[index].is_used()) {
            return Ok(self.labels[index].ticket.clone());
        }
        let is_boundless = level.colliders().any(Collider::is_boundless);
        let mut corners = level.colliders().flat_map(Collider::bounds).flatten();
        let bounds = corners
            .next()
            .map(|first| corners.fold([first; 2], including));
        // Seen from above, the library's own map has all within the level's bounds.
        let (region, within) = match bounds {
            _ if !is_boundless && !kind.config.top_down => (None, None),
            Some(bounds) if !is_boundless && holds(bounds, place) => (Some(bounds), None),
            _ => {
                let region = grown(including(bounds.unwrap_or([place; 2]), place), &kind);
                (Some(region), Some(region))
            }
        };
        if let Some(index) = known {
            let (map, label) = (&mut self.maps[index], &self.labels[index]);
            let covers = match (label.region, region) {
                (Some(old), Some(new)) => new.iter().all(|&corner| holds(old, corner)),
                (old, new) => old == new,
            };
            map.set_budget(Budget::UNLIMITED);
            let is_fit = covers && map.update(level.world()).is_ok();
            map.set_budget(Budget::default());
            if is_fit {
                return Ok(label.ticket.clone());
            }
            self.remove(index);
        }
        self.maps.push(bake(&kind, within, level)?);
        let ticket = Rc::new(kind);
        self.labels.push(Label {
            ticket: ticket.clone(),
            region,
            refused: None,
            joins: BTreeMap::new(),
        });
        Ok(ticket)
    }

    fn remove(&mut self, index: usize) {
        self.maps.remove(index);
        self.labels.remove(index);
    }

    /// Bakes a map of endless ground again if it lacks this place.
    pub fn cover(&mut self, ticket: &Ticket, place: Vector, level: &Level) -> Result {
        let index = self.index(ticket).ok_or("its map is gone")?;
        let label = &mut self.labels[index];
        let Some(region) = label.region.filter(|&region| !holds(region, place)) else {
            return Ok(());
        };
        if label.refused.is_some_and(|refused| holds(refused, place)) {
            return Err(TOO_FAR.into());
        }
        let region = Some(grown(including(region, place), ticket));
        label.refused = Some(grown([place; 2], ticket));
        self.maps[index] = bake(ticket, region, level).map_err(|_| TOO_FAR)?;
        (label.region, label.refused) = (region, None);
        label.joins.clear();
        Ok(())
    }

    /// Drops the oldest map that nobody needs if there are many, and brings those in use up to date.
    pub fn update(&mut self, level: &Level) -> Result {
        let mut spare = (0..self.labels.len()).filter(|&index| !self.labels[index].is_used());
        if let (Some(oldest), Some(_)) = (spare.next(), spare.nth(SPARE - 1)) {
            self.remove(oldest);
        }
        let mut result = Ok(());
        for (map, _) in self.in_use() {
            result = result.and(map.update(level.world()));
        }
        Ok(result?)
    }

    /// Gives the maps the links and lifts that the scene has now.
    pub fn connect(&mut self, tree: &SceneTree, level: &Level) {
        let ways = ways_in(tree, level);
        for (map, label) in self.in_use() {
            label.connect(map, &ways, level);
        }
    }

    fn in_use(&mut self) -> impl Iterator<Item = (&mut Map<V>, &mut Label)> {
        let all = self.maps.iter_mut().zip(&mut self.labels);
        all.filter(|(_, label)| label.is_used())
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

fn holds(region: [Vector; 2], point: Vector) -> bool {
    including(region, point) == region
}

fn grown([low, high]: [Vector; 2], kind: &Kind) -> [Vector; 2] {
    let margin = Vector::splat(MARGIN * kind.config.radius);
    [low - margin, high + margin]
}
