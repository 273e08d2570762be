//! Maps: baking them, and keeping them up to date.

use surefoot::MotorConfig;
use surefoot::route::{Budget, Link, LinkId};

use crate::*;

/// Where one kind of body can go in a level. Its queries use scratch space in it, so give each thread a clone.
#[export(js = RouteMap)]
type Map<V> = surefoot::route::Map<V>;

/// The settings for baking a map, where the defaults are too plain.
#[export]
type Bake<V> = surefoot::route::Bake<V>;

/// The most tiles in a map. A tile is 40 radii wide.
#[export]
pub(crate) const SUREFOOT_MAX_TILES: u32 = 16_384;
const _: () = assert!(SUREFOOT_MAX_TILES as usize == Map::<Vec3>::MAX_TILES);

/// The work that a map may do between two updates. It counts work and not time, so it is the same on every machine.
#[export(from = Budget, settings)]
struct Budget {
    size: u32,
    /// Once the body has taken this many steps to bake tiles again, the rest waits; 10,000 by default.
    steps: u32,
    /// Once travellers' searches have looked at this many cells, further travellers wait for the next tick; 20,000 by default.
    cells: u32,
}

impl Default for SurefootBudget {
    fn default() -> Self {
        Budget::default().into()
    }
}

impl Input for SurefootBudget {
    type Rust = Budget;

    fn check(self) -> Outcome<Budget> {
        let mut budget = Budget::UNLIMITED;
        (budget.steps, budget.cells) = (self.steps, self.cells);
        Ok(budget)
    }
}

/// A way between two places that the game takes a body along itself: a ladder, a teleport, or a door that opens on request.
#[export(settings)]
#[derive(Default)]
struct Link<V> {
    size: u32,
    /// A place for the feet, within about four radii of the map's ground.
    #[export(needed)]
    from: V,
    /// Another.
    #[export(needed)]
    to: V,
    /// It leads only from the first place to the second.
    one_way: bool,
    /// The length of a walk that is as good, 0 or more.
    length: f32,
    /// `length` counts. Otherwise it is the distance between the places.
    has_length: bool,
}

in_both! { SurefootLink, SurefootLink2;
    impl Input for C {
        type Rust = Link<V>;

        fn check(self) -> Outcome<Link<V>> {
            Ok(Link::new(self.from, self.to)
                .with_if(self.one_way, Link::one_way)
                .with_if(self.has_length, |link| link.length(self.length)))
        }
    }
}

#[export]
impl Budget {
    /// 2 tiles and 20,000 cells.
    fn default() -> Budget;

    /// A change is baked in the update that notices it, and no traveller waits.
    fn unlimited() -> Budget {
        Budget::UNLIMITED
    }
}

#[export]
impl Bake<V> {
    /// For a body with these settings that keeps to the ground, over the whole level, with +y up.
    fn new(config: Config) -> Self;

    /// Which way is up for the body: any finite vector but zero.
    fn set_up(&mut self, up: V) {
        *self = self.clone().up(up);
    }

    /// Lets routes leave the ground. The body crosses the air at `speed`, takes off upward at `jump` (at 0 it only walks off edges),
    /// and lands at most `drop` below its take-off.
    fn set_leaps(&mut self, speed: f32, jump: f32, drop: f32) {
        *self = self.clone().leaps(speed, jump, drop);
    }

    /// Lets routes leave the ground, for a body that a motor with these settings drives. Its jumps get a run-up.
    fn set_motor(&mut self, motor: MotorConfig, drop: f32) {
        *self = self
            .clone()
            .motor(&motor.over(MotorConfig::default()), drop);
    }

    /// Bakes only the tiles that can be reached from these places, now or after any later change.
    fn set_reachable_from(&mut self, starts: &[V]) {
        *self = self.clone().reachable_from(starts.iter().copied());
    }

    /// Bakes only the tiles over and under the box between two corners.
    fn set_within(&mut self, corner: V, opposite: V) {
        *self = self.clone().within(corner, opposite);
    }

    /// Bakes on all cores, now and at each update. The map is the same.
    #[export(threads)]
    fn set_parallel(&mut self) {
        *self = self.clone().parallel();
    }

    /// Bakes the map.
    fn build(&self, world: &World<V>) -> New<Map<V>> {
        self.bake(world)?
    }

    /// The map that saved these bytes. One of another level or other settings is refused.
    fn load(&self, world: &World<V>, bytes: &[u8]) -> Result<New<Map<V>>>;
}

#[export]
impl Map<V> {
    /// Bakes the whole level for a body that keeps to the ground, with +y up. A `Bake` has the other choices.
    fn bake(world: &World<V>, config: Config) -> Result<Self>;

    /// A copy, which shares the baked tiles: for another thread, or to roll back to.
    fn clone(&self) -> Self;

    /// Call it at every tick or at none, after moving the parts. It renews the budget, and bakes again where parts were added or
    /// removed, set off or came to rest.
    fn update(&mut self, world: &World<V>) -> Result<()>;

    /// Whether no tile is waiting to be baked again.
    fn is_up_to_date(&self) -> bool;

    /// Sets the work that it may do in a tick, from the next update on.
    fn set_budget(&mut self, budget: Budget);

    /// Adds a link, switched on, and gives its number.
    fn add_link(&mut self, link: Link<V>) -> usize {
        self.add_link(link)?.to_bits()
    }

    /// Makes a part a lift or a ferry that waits at these poses, from 2 to 32 of them, and gives its number as a link.
    /// Travellers ride it by themselves.
    fn add_lift(&mut self, world: &World<V>, part: PartId, stops: &[Pose<V>]) -> usize {
        self.add_lift(world, part, &stops.all()?)?.to_bits()
    }

    /// Switches a link or a lift on or off. Travellers who have not set out on it yet find another way.
    fn switch_link(&mut self, link: usize, on: bool) {
        self.switch_link(LinkId::from_bits(link as u32), on)?
    }

    /// Takes a link or a lift out of the map.
    fn remove_link(&mut self, link: usize) {
        self.remove_link(LinkId::from_bits(link as u32))?
    }

    /// Its tiles, for a `Bake` to load. Links and lifts are not among them: add those again.
    fn save(&self) -> Vec<u8> {
        self.to_bytes()
    }

    /// A hash of its tiles and open links that is the same on every machine.
    fn hash(&self) -> Key;

    /// Starts or stops adding up the time that its searches take. No result depends on that. WebAssembly has no clock, and gives 0.
    fn time_searches(&mut self, on: bool);

    /// The seconds that its searches have taken while they were timed.
    fn search_seconds(&self) -> f32 {
        self.search_seconds() as f32
    }

    /// How many searches it has made.
    fn searches(&self) -> u64;

    /// The bytes that its tiles and links take, without the scratch space of searches and the meshes that it shares with the world.
    fn memory_used(&self) -> u64;
}
