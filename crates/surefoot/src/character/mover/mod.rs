//! One step of one character: carry, depenetrate, move, commit.
//!
//! | phase | file | what it does |
//! |---|---|---|
//! | carry | [`carry`] | takes the body along with its platform while the moving parts go to their new poses |
//! | depenetrate | [`depenetrate`] | pushes it out of what it overlaps meanwhile, or finds it crushed |
//! | move | [`ground`], [`air`], [`free`] | makes the wished move in substeps, among parts that now stand still |
//! | commit | here | writes what the next step and the report need |
//!
//! The moves share one loop, [`slide`], and two rules. [`classify`] tells floor, step and wall apart,
//! and [`support`] says whether the body is held up. [`queries`] are their calls to the kernels.
//! In a crowd, [`nudge`] moves a body again after its step.
//!
//! All vectors are in the character's frame (y is up) and relative to its feet at that moment; "around" a place means
//! relative to that place. A vector called `at` is an offset that is being tried.
//!
//! | word | meaning |
//! |---|---|
//! | piece | a triangle, or in 2D a segment. `face` is its normal, turned up |
//! | gentle | within the slope limit: a normal's y is at least `body.gentle` |
//! | rest | where the body, lowered along its axis, first touches one piece. `normal` is that of the touch |
//! | penetration, hit | how the body overlaps one piece. An obstacle is one that a move may not make |
//! | block | the plane that an obstacle or a neighbour puts in the way of a move |
//! | foothold | a rest that can be stood on |
//! | perch | a foothold on an edge, above the floor |
//! | ground plane | the plane that the body follows, and that the height of a step is measured from |
//! | support | what the body stands on: the part of the state that a foothold becomes |
//! | substep | a stretch of a move that is too short to pass through anything |
//! | `body.step` | the step height. Elsewhere in this file, a step is a tick |

mod air;
mod bumps;
mod carry;
mod classify;
mod depenetrate;
mod fall;
mod free;
mod ground;
mod guard;
mod nudge;
mod put_down;
mod queries;
mod resize;
mod slide;
mod support;

pub(super) use self::depenetrate::LEVERAGE;
pub(super) use self::ground::along_slope;
pub(super) use self::nudge::Nudge;
pub(super) use self::slide::{SAME_WAY, is_still, trace};
use super::body::Body;
use super::cache::Cache;
use super::frame::Frame;
use super::kernel::{Piece, Rests, Shape, Shortlist};
use super::moment::Moment;
use super::planar::Track;
use super::planes::Plane;
use super::report::{Contact, Ground, Report};
use super::state::{Ride, Stance, State, beyond, level, narrow, shifted};
use super::step::{Core, Known, Log, Step};
use super::wish::{Manner, Wish};
use crate::math::Vec3;
use crate::world::{Geometry, MAX_COORDINATE, Placed};

/// A longer move is shortened to this many substeps, which bounds the time that a step can take.
const MAX_SUBSTEPS: u32 = 4096;
/// A step ends early once the body has left the ground or landed this often in it.
const MAX_LEGS: u32 = 16;

/// Lists that are kept between steps only so that a step need not allocate. A crowd shares them.
#[derive(Clone, Debug, Default)]
pub(super) struct Scratch {
    rests: Rests,
    pub(super) shortlist: Shortlist,
    planes: Vec<Plane>,
    /// What the last slide touched.
    blocks: Vec<slide::Block>,
    /// Takes their place while a fall is tried.
    spare_blocks: Vec<slide::Block>,
}

impl Scratch {
    pub fn heap_size(&self) -> usize {
        self.rests.heap_size()
            + self.shortlist.heap_size()
            + self.planes.capacity() * size_of::<Plane>()
            + (self.blocks.capacity() + self.spare_blocks.capacity()) * size_of::<slide::Block>()
    }
}

/// How far a body may go toward a neighbour in this step, in the body's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub plane: Plane,
    /// Whether the two are close enough for being stopped to count as a touch.
    pub touching: bool,
    pub point: Vec3,
    pub character: usize,
}

impl Limit {
    /// Whether they are in the way of neither the move wanted nor the one made.
    pub(super) fn all_allow(limits: &[Self], wanted: Vec3, moved: Vec3) -> bool {
        let allows = |limit: &Self| {
            limit.plane.depth(wanted) <= 0.0 && limit.plane.depth(level(moved)) <= 0.0
        };
        limits.iter().all(allows)
    }
}

/// Where the body is during a step.
#[derive(Clone, Copy)]
struct Place {
    feet: [f64; 3],
    /// The feet, split for the kernels.
    coarse: Vec3,
    fine: Vec3,
    /// How far it has come, as the crowd's limits count that.
    moved: Vec3,
}

impl Place {
    #[inline]
    fn new(feet: [f64; 3], moved: Vec3) -> Self {
        let coarse = narrow(feet);
        Self {
            feet,
            coarse,
            fine: beyond(coarse, feet),
            moved,
        }
    }

    #[inline]
    fn shifted(&self, frame: &Frame, by: Vec3) -> Self {
        let (old, new) = (self.feet, shifted(self.feet, frame.to_world(by)));
        let is_within = |k: usize| new[k].abs() <= 2.0 * f64::from(MAX_COORDINATE);
        let feet = [0, 1, 2].map(|k| if is_within(k) { new[k] } else { old[k] });
        Self::new(feet, self.moved + by)
    }
}

struct Mover<'a> {
    world: &'a Geometry,
    body: &'a Body,
    frame: &'a Frame,
    state: &'a mut State,
    log: &'a mut Log,
    report: &'a mut Report,
    cache: &'a mut Cache,
    track: &'a mut Track,
    scratch: &'a mut Scratch,
    known: Known,
    /// Empty while the body is pushed or carried: they bound only its own move.
    limits: &'a [Limit],
    /// The ledge guard's, in this step.
    max_drop: Option<f32>,
    /// How long the step lasts; 0 for a trial move.
    dt: f32,
    /// Whether it has no ground and no gravity in this step.
    is_free: bool,
    moment: Moment,
    shape: Shape,
    /// Leaves the state's feet only while a drop or a fall is tried.
    place: Place,
    /// The velocity that it wants.
    intent: Vec3,
    /// Whether a move in the air must add the inherited velocity, because the carry has not.
    move_adds_inherited: bool,
    /// How much of `place.moved` is not its own doing.
    not_own_move: Vec3,
    /// The speed at which it has met ground from above.
    impact: Option<f32>,
    /// The last steep piece that was felt over in this slide, and whether it levels out.
    felt: Option<(Piece, bool)>,
}

/// Takes a step, and writes its log and its report.
#[inline]
pub(super) fn step(core: &mut Core, scratch: &mut Scratch, step: &Step, report: &mut Report) {
    core.log.bumps.clear();
    core.log.path.clear();
    *report = Report::default();
    let mut mover = new_mover(core, scratch, step, report);
    mover.go_to(mover.place);
    match step.seconds {
        None => {}
        Some(_) if step.wish.manner == Manner::Placed => mover.stay(),
        Some(_) => mover.run(step.wish, step.limits),
    }
    mover.report_contacts();
}

/// See [`Mover::put_down`].
pub(super) fn put_down(
    core: &mut Core,
    scratch: &mut Scratch,
    world: &Geometry,
    reach: f32,
    fall: f32,
) -> bool {
    let step = Step {
        world,
        wish: &Wish::default(),
        seconds: Some(0.0),
        limits: &[],
    };
    new_mover(core, scratch, &step, &mut Report::default()).put_down(reach, fall)
}

/// See [`Core::nudge`].
pub(super) fn nudge(
    core: &mut Core,
    scratch: &mut Scratch,
    world: &Geometry,
    nudge: Nudge,
) -> Report {
    let step = Step {
        world,
        wish: &Wish::default(),
        seconds: Some(0.0),
        limits: &[],
    };
    let mut report = Report::default();
    let mut mover = new_mover(core, scratch, &step, &mut report);
    mover.nudge(nudge);
    mover.report_contacts();
    report
}

#[inline(always)]
fn new_mover<'a>(
    core: &'a mut Core,
    scratch: &'a mut Scratch,
    step: &Step<'a>,
    report: &'a mut Report,
) -> Mover<'a> {
    let state = &mut core.state;
    Mover {
        world: step.world,
        body: &core.body,
        frame: &core.frame,
        log: &mut core.log,
        report,
        cache: &mut core.cache,
        track: &mut core.track,
        scratch,
        known: core.known,
        limits: &[],
        max_drop: step.wish.max_drop(&core.body),
        dt: step.seconds.unwrap_or(0.0),
        is_free: step.wish.manner == Manner::Free || core.body.config.top_down,
        moment: Moment {
            clock: state.clock,
            ride: state.ride,
            time: 1.0,
        },
        shape: core.body.shape(state.height),
        place: Place::new(state.feet, Vec3::ZERO),
        intent: Vec3::ZERO,
        move_adds_inherited: false,
        not_own_move: Vec3::ZERO,
        impact: None,
        felt: None,
        state,
    }
}

impl<'a> Mover<'a> {
    fn stay(&mut self) {
        let state = &mut *self.state;
        (state.height, state.ride) = (state.wanted_height, None);
        state.clock = Some(self.world.clock);
    }

    #[inline]
    fn run(&mut self, wish: &Wish, limits: &'a [Limit]) {
        let (intent, wanted) = wish.in_frame(self.frame, self.dt);
        self.intent = intent;

        let ride = self.find_ride(wish);
        let belt = self.carry_and_depenetrate(ride, !limits.is_empty());
        let carried = self.state.inherited;

        self.limits = limits;
        if self.state.wanted_height != self.state.height {
            self.resize();
        }
        let was_grounded = self.state.is_grounded();
        if self.is_free {
            self.not_own_move += belt;
            self.move_freely(wanted + belt);
        } else {
            let belt = level(belt);
            self.not_own_move += belt + Vec3::Y * self.state.support.base.slope.dot(belt);
            self.take_off(wish);
            let lift = self.frame.to_local(wish.displacement).y;
            self.travel(level(wanted) + belt, lift);
        }
        self.commit(ride.filter(|_| self.is_free), was_grounded, carried);
    }

    /// Leaves the ground if that is wished.
    #[inline]
    fn take_off(&mut self, wish: &Wish) {
        let launch = (wish.manner == Manner::Launch).then(|| self.frame.to_local(wish.velocity).y);
        if wish.jump <= 0.0 && !wish.drop_through && launch.is_none() {
            return;
        }
        // Its ground may have gone since the last step.
        if self.state.is_grounded() {
            self.keep_support();
        }
        let is_grounded = self.state.is_grounded();
        let rise = if wish.drop_through && is_grounded && self.state.support.one_way {
            self.drop_through()
        } else if wish.jump > 0.0 && is_grounded {
            wish.jump
        } else if let Some(rise) = launch.filter(|&rise| rise > 0.0 || !is_grounded) {
            rise
        } else {
            return;
        };
        self.leave_ground();
        self.state.rise = rise;
        if rise > 0.0 {
            self.state.fall_left = None;
        }
    }

    /// Moves by `across`, and while in the air by `lift` too: on the ground and off it in turn.
    #[inline]
    fn travel(&mut self, across: Vec3, lift: f32) {
        let mut left = 1.0;
        for _ in 0..MAX_LEGS {
            left *= if self.state.is_grounded() {
                self.walk(across * left)
            } else {
                self.fly((across + Vec3::Y * lift) * left, self.dt * left)
            };
            if left == 0.0 {
                break;
            }
        }
    }

    /// `held` is what a free body rides, and `carried` the velocity that it had from its ride.
    #[inline]
    fn commit(&mut self, held: Option<&'a Placed>, was_grounded: bool, carried: Vec3) {
        let own = self.place.moved - self.not_own_move;
        // A trial move reports the move itself.
        let own = if self.dt > 0.0 { own / self.dt } else { own };
        self.report.velocity = self.frame.to_world(own);
        self.report.carried = if was_grounded {
            carried
        } else {
            self.state.inherited
        };

        if self.state.is_grounded() {
            (self.state.rise, self.state.fall_left) = (0.0, None);
            self.report.landed = self.impact;
        }
        self.note_ride(held);
        self.state.clock = Some(self.world.clock);
    }

    #[inline]
    fn note_ride(&mut self, held: Option<&'a Placed>) {
        let mut ride = held;
        if self.state.is_grounded() {
            ride = self
                .ground_part()
                .filter(|part| part.moving || part.is_belt());
        }
        self.state.ride = ride.map(|part| Ride {
            key: part.key,
            pose: part.pose,
        });
    }

    /// Equal substeps of a move, each no longer than `longest`, and how many.
    #[inline]
    fn divide(wanted: Vec3, longest: f32) -> (Vec3, u32) {
        if wanted.length_squared() <= longest * longest {
            return (wanted, 1);
        }
        let count = wanted.length() / longest + 1.0;
        if count >= MAX_SUBSTEPS as f32 {
            return (wanted.normalize_or_zero() * longest, MAX_SUBSTEPS);
        }
        (wanted / (count as u32) as f32, count as u32)
    }

    #[inline]
    fn advance(&mut self, by: Vec3) {
        self.go_to(self.place.shifted(self.frame, by));
    }

    #[inline]
    fn go_to(&mut self, place: Place) {
        (self.place, self.state.feet) = (place, place.feet);
        if self.world.wants_paths() {
            self.log.path.push(place.coarse);
        }
    }

    /// Whether it is in the air and under gravity.
    #[inline]
    fn is_flying(&self) -> bool {
        !(self.state.is_grounded() || self.is_free)
    }

    #[inline]
    fn leave_ground(&mut self) {
        (self.state.stance, self.state.wall) = (Stance::Air, None);
    }

    #[inline]
    fn report_contacts(&mut self) {
        self.report.ground = match self.state.stance {
            Stance::Air | Stance::Placed => Ground::Air,
            Stance::Steep => Ground::Steep(self.ground_contact()),
            Stance::Wedged => Ground::Wedged(self.ground_contact()),
            Stance::Walkable => Ground::Walkable(self.ground_contact()),
        };
        let find = |key: Option<u64>| Some(self.world.find(key?)?.id);
        self.report.crushed = find(self.state.crush.map(|crush| crush.key)).or(self.report.crushed);
        self.log.enclosure = find(self.state.enclosure);
        self.report.enclosed = self.log.enclosure;
    }

    #[inline]
    fn ground_contact(&mut self) -> Contact {
        let part = self.ground_part().map(|part| part.id);
        let support = &self.state.support;
        Contact {
            point: self.point_in_world(support.point),
            normal: self.frame.to_world(support.normal),
            part,
            tag: support.tag,
        }
    }

    #[inline]
    fn ground_part(&mut self) -> Option<&'a Placed> {
        let part = self.log.find(self.world, self.state.support.part?)?;
        self.log.ground = Some(part.id);
        Some(part)
    }

    #[inline]
    fn point_in_world(&self, point: Vec3) -> Vec3 {
        narrow(shifted(self.place.feet, self.frame.to_world(point)))
    }
}
