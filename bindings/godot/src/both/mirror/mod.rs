//! A library world that follows the colliders of one physics space.
//!
//! Godot announces nodes that come and go, but not that one has moved, is disabled or has other cells. So the
//! first user of each tick polls: the transform of whatever moves, and in full whatever is near a body. The rest take turns.

mod collider;
mod grid;
mod physics_body;
mod places;
mod roster;
mod source;

use std::cell::{RefCell, RefMut};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::{Rc, Weak};

use surefoot::{Filter, PartId, Poses, World};

pub use self::collider::{Collider, Origin};
pub use self::grid::{Cells, Grid};
pub use self::physics_body::layers_of;
use self::places::{Places, Sonar, Span, span_of};
use self::roster::Reaches;
pub use self::roster::{Roster, Seat};
use self::source::{Ball, ball_around, touch};
pub use self::source::{Edit, Meshes, Piece, Slot, Source};
use super::agent::Traffic;
use super::body::{Body, Company, Walker};
use super::*;
use crate::complaints::{Result, check_thread};
use crate::states::entry;
use crate::watch::Watch;

/// The shapes far from any body that are polled in one tick.
const TURN: usize = 128;
/// Asking the engine what is around one body takes about as long as reading the transforms of so many colliders.
const SONAR: usize = 256;

thread_local! {
    static MIRRORS: RefCell<Vec<(Rid, Weak<Mirror>)>> = RefCell::default();
}

/// It lives as long as some node of the addon is in its space.
pub struct Mirror {
    pub watch: Rc<Watch>,
    pub level: RefCell<Level>,
    pub roster: RefCell<Roster>,
    pub traffic: RefCell<Traffic>,
    pub company: RefCell<Company>,
}

/// The world, and which node each of its parts comes from.
pub struct Level {
    pub parts: Parts,
    space: Rid,
    meshes: Meshes,
    /// By the order of their coming, which unlike their ids is the same on every machine.
    colliders: BTreeMap<u64, Collider>,
    numbers: HashMap<InstanceId, u64>,
    arrivals: u64,
    places: Places,
    sonar: Option<Sonar>,
    /// The collider whose turn is next, and how much of later ticks' turns a large one has used up.
    next_turn: u64,
    overdraft: usize,
    /// Counts the polls.
    pub round: u64,
}

#[derive(Default)]
pub struct Parts {
    pub world: World<V>,
    origins: HashMap<PartId, Origin>,
}

impl Mirror {
    pub fn of(node: &Gd<Spatial>) -> Result<Rc<Self>> {
        check_thread()?;
        let space = node.is_inside_tree().then(|| space_of(node)).flatten();
        let space = space.ok_or("it is not in the scene tree")?;
        let known = MIRRORS.with_borrow_mut(|mirrors| {
            mirrors.retain(|(_, mirror)| mirror.strong_count() > 0);
            mirrors.iter().find(|known| known.0 == space)?.1.upgrade()
        });
        Ok(known.unwrap_or_else(|| {
            let watch = Rc::new(Watch::new(node.get_tree(), |node| {
                is_shape(node) || has_colliders(node)
            }));
            let mirror = Rc::new(Self {
                level: RefCell::new(Level::new(space, watch.clone())),
                roster: RefCell::default(),
                traffic: RefCell::default(),
                company: RefCell::default(),
                watch,
            });
            MIRRORS.with_borrow_mut(|mirrors| mirrors.push((space, Rc::downgrade(&mirror))));
            mirror
        }))
    }

    /// Keeps it until the frame ends, so that the level is not copied again for a body that is reparented or replaced.
    pub fn linger(this: Rc<Self>) {
        if Rc::strong_count(&this) == 1 {
            let mut kept = Some(this);
            Callable::from_fn("surefoot", move |_| drop(kept.take())).call_deferred(&[]);
        }
    }

    /// Catches up with the scene before a step, and gives the round. If the user has had this round already, the game
    /// is taking several steps in a tick, as after a rollback, and may have moved its platforms in between.
    pub fn catch_up(&self, last_round: Option<u64>) -> u64 {
        let mut level = self.admitted();
        if self.watch.take_new_tick() {
            self.follow_idle_bodies(level.round);
            level.poll(&self.roster.borrow());
        } else if last_round == Some(level.round) {
            self.follow_idle_bodies(level.round);
            let everywhere = level.places.everywhere.iter().copied();
            let moving = everywhere.filter(|number| level.colliders[number].is_moving);
            let moving: Vec<_> = moving.collect();
            level.poll_those(&self.roster.borrow(), &moving, |_| None);
        }
        level.round
    }

    /// Reads every collider now.
    pub fn refresh(&self) {
        let mut level = self.admitted();
        self.follow_idle_bodies(u64::MAX);
        let all: Vec<_> = level.colliders.keys().copied().collect();
        level.poll_those(&self.roster.borrow(), &all, |_| None);
    }

    /// Takes a collider to where its node now is, without sweeping or carrying anybody.
    pub fn teleport(&self, node: InstanceId) -> Result {
        let level = &mut *self.admitted();
        let number = level.numbers.get(&node).copied();
        let number = number.ok_or("it has no colliders of its own")?;
        level.visit(number, |collider, parts, _| collider.teleport(parts));
        Ok(())
    }

    /// Where the moving parts were at the last step.
    pub fn poses(&self) -> Poses<V> {
        self.admitted().world().poses()
    }

    /// From there the parts go to wherever their nodes are at the next step.
    pub fn restore(&self, poses: &Poses<V>) -> Result {
        let mut level = self.admitted();
        level.parts.world.restore_poses(poses)?;
        level.colliders.values_mut().for_each(Collider::lose_track);
        self.watch.begin_tick();
        Ok(())
    }

    /// The level, with the nodes that are in the tree now.
    fn admitted(&self) -> RefMut<'_, Level> {
        let mut level = self.level.borrow_mut();
        if let Some(nodes) = self.watch.take_nodes() {
            level.admit(nodes);
        }
        level
    }

    /// A body that the game moves without stepping it is a wall to the others all the same.
    fn follow_idle_bodies(&self, round: u64) {
        let idle = self.roster.borrow().idle(round);
        for walker in idle {
            walker.borrow_mut().follow_node(self);
        }
    }
}

fn is_shape(node: &Gd<Node>) -> bool {
    node.clone().try_cast::<CollisionShape>().is_ok()
        || node.clone().try_cast::<CollisionPolygon>().is_ok()
}

fn has_colliders(node: &Gd<Node>) -> bool {
    match node.clone().try_cast::<PhysicsBody>() {
        Ok(body) => body.upcast::<Node>().try_cast::<Body>().is_err(),
        Err(node) => is_scenery(&node) || node.is_class(AREA),
    }
}

impl Level {
    fn new(space: Rid, watch: Rc<Watch>) -> Self {
        Self {
            parts: Parts::default(),
            space,
            meshes: Meshes::new(watch),
            colliders: BTreeMap::new(),
            numbers: HashMap::new(),
            arrivals: 0,
            places: Places::default(),
            sonar: Sonar::new(space),
            next_turn: 0,
            overdraft: 0,
            round: 0,
        }
    }

    /// For nodes that have entered or left the tree.
    fn admit(&mut self, nodes: Vec<InstanceId>) {
        for id in &nodes {
            let known = self.numbers.remove(id);
            if let Some((number, collider)) =
                known.and_then(|number| self.colliders.remove_entry(&number))
            {
                self.places.remove(number, collider.filed);
                collider.remove(&mut self.parts);
            }
        }
        let mut parents = BTreeSet::new();
        for id in nodes {
            let Ok(node) = Gd::<Spatial>::try_from_instance_id(id) else {
                continue;
            };
            if is_shape(&node.clone().upcast()) {
                let parent = node
                    .get_parent()
                    .and_then(|parent| self.numbers.get(&parent.instance_id()));
                parents.extend(parent.copied());
            } else if !self.numbers.contains_key(&id)
                && node.is_inside_tree()
                && self.is_home_of(&node)
                && (node.has_meta(collider::TAG) || !node.is_class(AREA))
            {
                let mut collider = Collider::new(node, self.round);
                collider.poll(&mut self.parts, &mut self.meshes, None);
                self.arrivals += 1;
                collider.filed = collider.span();
                self.places.insert(self.arrivals, collider.filed);
                self.numbers.insert(id, self.arrivals);
                self.colliders.insert(self.arrivals, collider);
            }
        }
        for number in parents {
            self.visit(number, |collider, parts, meshes| {
                collider.poll(parts, meshes, None)
            });
        }
    }

    /// Does something that may move or resize a collider, and files that where it then is.
    fn visit(&mut self, number: u64, action: impl FnOnce(&mut Collider, &mut Parts, &mut Meshes)) {
        let Some(collider) = self.colliders.get_mut(&number) else {
            return;
        };
        action(collider, &mut self.parts, &mut self.meshes);
        if std::mem::take(&mut collider.has_changed) && collider.span() != collider.filed {
            self.places.remove(number, collider.filed);
            collider.filed = collider.span();
            self.places.insert(number, collider.filed);
        }
    }

    fn poll(&mut self, roster: &Roster) {
        let (reaches, turn) = (roster.reaches(), self.take_turn());
        let due = match self.suspects(&reaches) {
            Some(mut due) => {
                due.extend(&turn);
                due.sort_unstable();
                due.dedup();
                due
            }
            None => self.colliders.keys().copied().collect(),
        };
        self.poll_those(roster, &due, |number| {
            turn.binary_search(&number).is_err().then_some(&reaches)
        });
    }

    /// The numbers, in order, of the colliders that are read in full in this tick.
    fn take_turn(&mut self) -> Vec<u64> {
        let mut budget = TURN.saturating_sub(self.overdraft);
        self.overdraft = self.overdraft.saturating_sub(TURN);
        let (first, mut turn) = (self.next_turn, Vec::new());
        for (&number, collider) in self
            .colliders
            .range(first..)
            .chain(self.colliders.range(..first))
        {
            if budget == 0 {
                break;
            }
            self.overdraft += collider.cost().saturating_sub(budget);
            (budget, self.next_turn) = (budget.saturating_sub(collider.cost()), number + 1);
            turn.push(number);
        }
        turn.sort_unstable();
        turn
    }

    /// Those that move, or that the mirror or the engine has near a body. `None` if it is as quick to look at all.
    fn suspects(&mut self, reaches: &Reaches) -> Option<Vec<u64>> {
        let fixed = self.colliders.len() - self.places.everywhere.len();
        let is_large = fixed > SONAR * (reaches.balls.len() + 1);
        let sonar = self.sonar.as_mut().filter(|_| is_large)?;
        let mut found: Vec<_> = self.places.everywhere.iter().copied().collect();
        for &ball in &reaches.balls {
            found.extend(self.places.around(ball)?);
            let nodes = sonar.nodes_in(ball)?;
            found.extend(nodes.iter().filter_map(|node| self.numbers.get(node)));
        }
        Some(found)
    }

    /// The numbers must rise, whoever's turn it is: the world's clock counts the moves.
    fn poll_those<'a>(
        &mut self,
        roster: &Roster,
        numbers: &[u64],
        near: impl Fn(u64) -> Option<&'a Reaches>,
    ) {
        self.round += 1;
        let round = self.round;
        for &number in numbers {
            self.visit(number, |collider, parts, meshes| {
                collider.follow(parts, roster, round);
                collider.poll(parts, meshes, near(number));
            });
        }
    }

    pub fn is_home_of(&self, node: &Spatial) -> bool {
        space_of(node) == Some(self.space)
    }

    pub fn world(&self) -> &World<V> {
        &self.parts.world
    }

    pub fn origin(&self, part: PartId) -> Option<Origin> {
        self.parts.origins.get(&part).copied()
    }

    pub fn collider(&self, node: InstanceId) -> Option<&Collider> {
        self.colliders.get(self.numbers.get(&node)?)
    }

    pub fn colliders(&self) -> impl Iterator<Item = &Collider> {
        self.colliders.values()
    }

    /// The world and the filter for someone who does not meet these nodes, and perhaps keeps within a ball.
    /// A filter can leave out one part; for more it takes a copy of the world.
    pub fn without(
        &self,
        nodes: &[InstanceId],
        mask: u32,
        ball: Option<Ball>,
    ) -> (Option<Box<World<V>>>, Filter) {
        let filter = Filter::layers(mask);
        let colliders = nodes.iter().filter_map(|&node| self.collider(node));
        let mut parts = colliders.flat_map(|collider| collider.parts_near(mask, ball));
        let Some(first) = parts.next() else {
            return (None, filter);
        };
        let mut copy: Option<Box<World<V>>> = None;
        for part in parts {
            let world = copy.get_or_insert_with(|| Box::new(self.world().clone()));
            world.remove(part).ok();
        }
        (copy, filter.ignoring(first))
    }
}
