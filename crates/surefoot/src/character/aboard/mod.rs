//! A body that is near one moving part and nothing else takes its step in that part's coordinates.
//!
//! There the part stands still, so a ship or a train is walked as a fixed level is, with the same cache and
//! shortcuts. Whether this rule applies depends on the state and the world alone. The vectors of the state
//! are in the body's frame, and stay as they are: it is the frame that is turned into the part's axes.

mod coordinates;

use self::coordinates::{Coordinates, widen};
use super::cache::Source;
use super::moment::Moment;
use super::mover::Scratch;
use super::report::{Bump, Report};
use super::state::{Ride, Stance, narrow, shifted};
use super::step::{Core, Step};
use super::wish::Manner;
use crate::math::{Quat, Vec3};
use crate::spatial::Aabb;
use crate::world::{Geometry, MAX_COORDINATE, Passage, Placed};

/// Places aboard are rounded as the sum with this many sizes of the body is: to about a nanometre.
/// That is coarser than the error of the way to the world and back, which therefore changes no bit.
const GRID: f64 = (1 << 24) as f64;

/// How the last step aboard left the body, in the part's coordinates.
#[derive(Clone, Debug, Default)]
pub(super) struct Berth {
    pivot: [f64; 3],
    inherited: Vec3,
    /// Those of its frame, if the part is turned.
    axes: Option<[Vec3; 3]>,
    /// The log of a standstill, which the next step may repeat.
    bumps: Vec<Bump>,
    path: Vec<Vec3>,
}

impl Berth {
    pub fn heap_size(&self) -> usize {
        self.bumps.capacity() * size_of::<Bump>() + self.path.capacity() * size_of::<Vec3>()
    }
}

impl Core {
    #[inline(always)]
    pub(super) fn may_be_aboard(&self) -> bool {
        self.state.ride.is_some() | (self.state.inherited != Vec3::ZERO)
    }

    /// Takes the step if the rule applies; if not, nothing changes but what is cached.
    #[inline(never)]
    pub(super) fn step_aboard(
        &mut self,
        scratch: &mut Scratch,
        step: &Step,
        report: &mut Report,
    ) -> Option<()> {
        let dt = step.seconds.filter(|&dt| dt > 0.0)?;
        let part = self.find_vessel(step, dt)?;
        let moment = Moment {
            clock: self.state.clock,
            ride: self.state.ride,
            time: 1.0,
        };
        let passage = moment.passage(part)?;
        if part.one_way
            || part.is_belt()
            || moment.has_teleported(part)
            || !self.body.config.filter.admits(part)
        {
            None
        } else if [passage.from.rotation, passage.to.rotation] == [Quat::IDENTITY; 2] {
            self.step_on::<false>(part, passage, scratch, step, report)
        } else {
            self.step_on::<true>(part, passage, scratch, step, report)
        }
    }

    /// Only if `TURNED` does the part have a rotation.
    #[inline(always)]
    fn step_on<const TURNED: bool>(
        &mut self,
        part: &Placed,
        passage @ Passage { from, to }: Passage,
        scratch: &mut Scratch,
        step: &Step,
        report: &mut Report,
    ) -> Option<()> {
        let (dt, deck) = (step.seconds?, step.world.deck(part)?);
        let is_turning = TURNED && from.rotation != to.rotation;
        let end = Coordinates::new(to, TURNED);
        let start = if is_turning {
            Coordinates::new(from, TURNED)
        } else {
            Coordinates {
                origin: widen(from.position),
                ..end
            }
        };
        // The round foot keeps its distance from a surface that tilts, so that is what stays put.
        let state = &self.state;
        let (feet, up, inherited) = (state.feet, state.up, state.inherited);
        let bottom = self.body.shape(state.height).bottom;
        let in_world = shifted(feet, up * bottom);
        let pivot = start.point_in(in_world);
        let way = if is_turning {
            let [x, y, z] = end.point_out(pivot);
            narrow([x - in_world[0], y - in_world[1], z - in_world[2]])
        } else {
            to.position - from.position
        };
        if !self.is_alone_with(part, step, dt, way, is_turning) {
            return None;
        }

        let (was_grounded, velocity, pivot) = (state.is_grounded(), way / dt, self.on_grid(pivot));
        let relative = if was_grounded {
            Vec3::ZERO
        } else {
            end.vector_in(inherited - velocity)
        };
        let own_frame = TURNED.then(|| self.frame.clone());
        if pivot != self.berth.pivot || TURNED != self.berth.axes.is_some() {
            self.invalidate();
        }
        if relative != self.berth.inherited {
            self.end_standstill();
        }
        if TURNED {
            self.turn_into(deck, [&start, &end], pivot, scratch)?;
        }
        let local_up = if TURNED { self.frame.axes[1] } else { up };
        let state = &mut self.state;
        (state.feet, state.up) = (shifted(pivot, local_up * -bottom), local_up);
        (state.ride, state.inherited) = (None, relative);

        let mut spare = None;
        let on_deck = Step {
            world: deck,
            wish: match &own_frame {
                Some(frame) => spare.insert(end.wish_in(step.wish, frame, was_grounded)),
                None => step.wish,
            },
            ..*step
        };
        self.log.forced = Vec3::ZERO;
        if self.stands_still() {
            self.log.bumps.clone_from(&self.berth.bumps);
            self.log.path.clone_from(&self.berth.path);
        }
        self.step(scratch, &on_deck, report);
        if self.stands_still() {
            self.berth.bumps.clone_from(&self.log.bumps);
            self.berth.path.clone_from(&self.log.path);
        }

        let pivot = self.on_grid(shifted(self.state.feet, local_up * bottom));
        (self.berth.pivot, self.berth.axes) = (pivot, None);
        self.berth.inherited = self.state.inherited;
        if let Some(frame) = own_frame {
            self.berth.axes = Some(std::mem::replace(&mut self.frame, frame).axes);
        }
        let (state, log) = (&mut self.state, &mut self.log);
        state.feet = shifted(end.point_out(pivot), up * -bottom);
        (state.up, state.clock) = (up, Some(step.world.clock));
        state.inherited = if was_grounded || state.inherited != relative {
            end.vector_out(state.inherited) + velocity
        } else {
            inherited
        };
        let stands = state.is_grounded() && state.support.part.is_some();
        state.ride = stands.then_some(Ride {
            key: part.key,
            pose: to,
        });

        log.ground = Some(part.id);
        log.forced = match (was_grounded, step.limits) {
            (false, []) => inherited * dt,
            _ => way + end.vector_out(log.forced),
        };
        for bump in &mut log.bumps {
            end.contact_out(&mut bump.contact, part);
        }
        if step.world.wants_paths() {
            // In flight, only its last point is where the part's whole move has put it.
            let unmade = if was_grounded {
                Vec3::ZERO
            } else {
                way - inherited * dt
            };
            let last = log.path.len().max(2) as f32 - 1.0;
            for (index, point) in log.path.iter_mut().enumerate() {
                *point =
                    narrow(end.point_out(widen(*point))) - unmade * (1.0 - index as f32 / last);
            }
            log.path.insert(0, narrow(feet));
        } else {
            log.path.clear();
        }
        end.report_out(report, part);
        report.carried = if was_grounded {
            velocity
        } else {
            state.inherited
        };
        if was_grounded && is_turning {
            report.spin = passage.twist(up);
        }
        Some(())
    }

    /// Turns the frame into the part's axes, unless the part has tilted into the body.
    /// Then it pushes or crushes, which one that stands still cannot.
    #[inline(always)]
    fn turn_into(
        &mut self,
        deck: &Geometry,
        [start, end]: [&Coordinates; 2],
        pivot: [f64; 3],
        scratch: &mut Scratch,
    ) -> Option<()> {
        let (earlier, turned) = (start.frame_in(&self.frame), end.frame_in(&self.frame));
        let (up, is_turning) = (turned.axes[1], earlier.axes != turned.axes);
        if self.berth.axes != Some(earlier.axes) {
            self.invalidate();
        }
        let own = std::mem::replace(&mut self.frame, turned);
        if !is_turning {
            return Some(());
        }
        self.turn(up == earlier.axes[1]);
        if up != earlier.axes[1] {
            let (body, state) = (&self.body, &mut self.state);
            let swing = earlier.axes[1].distance(up) * (state.height + body.config.radius);
            let (before, touch) = ((state.feet, state.up), body.touch);
            let is_slight = swing <= body.substep;
            (state.feet, state.up) = (shifted(pivot, up * -body.shape(state.height).bottom), up);
            self.begin(deck);
            if !(is_slight && self.is_open(scratch, deck, Vec3::ZERO, touch)) {
                ((self.state.feet, self.state.up), self.frame) = (before, own);
                self.invalidate();
                return None;
            }
        }
        if let Some(wall) = &mut self.state.wall {
            let normal = self.frame.to_local(earlier.to_world(wall.normal));
            wall.normal = normal.normalize_or_zero();
        }
        Some(())
    }

    /// The part that the body stands on, or the only one near its flight.
    #[inline(always)]
    fn find_vessel<'a>(&self, step: &Step<'a>, dt: f32) -> Option<&'a Placed> {
        let (world, state, body, wish) = (step.world, &self.state, &self.body, step.wish);
        let is_plain = !world.moving.is_empty()
            & matches!(wish.manner, Manner::Walk | Manner::Launch)
            & !body.config.top_down
            & (state.stance != Stance::Placed)
            & (state.squeeze == 0.0)
            & state.crush.is_none();
        if !is_plain {
            None
        } else if state.is_grounded() {
            self.log.find(world, state.support.part?)
        } else {
            self.only_part_in(world, &self.room_for(step, dt, state.inherited * dt))
        }
    }

    /// Whether the body keeps up with a part that would carry it by `way`, and no other can matter in this step.
    #[inline(always)]
    fn is_alone_with(
        &self,
        part: &Placed,
        step: &Step,
        dt: f32,
        way: Vec3,
        is_turning: bool,
    ) -> bool {
        let (world, state, body) = (step.world, &self.state, &self.body);
        let mut room = self.room_for(step, dt, way);
        if is_turning {
            // No arc of up to half a turn strays further from its chord.
            room = room.grown(way.max_abs());
        }
        let is_only = || {
            self.only_part_in(world, &room)
                .is_some_and(|only| only.key == part.key)
        };
        state.enclosure.is_none_or(|key| key == part.key)
            && (state.is_grounded() || (state.inherited * dt - way).max_abs() <= body.substep)
            && room.min.abs().max(room.max.abs()).max_abs() <= MAX_COORDINATE
            && (world.moving.len() == 1 || is_only())
            && !self.has_fixed_in(world, &room)
    }

    /// Holds all that can matter to a body that is carried by `way` and then makes its move.
    #[inline(always)]
    fn room_for(&self, step: &Step, dt: f32, way: Vec3) -> Aabb {
        let (body, state, wish) = (&self.body, &self.state, step.wish);
        let speed = wish.velocity.max_abs() + state.rise.abs() + wish.jump.abs();
        let longest = (speed + body.config.gravity * dt) * dt + wish.displacement.max_abs();
        // Up or down the steepest slope, and along a diagonal.
        let margin = longest * (2.0 + 2.0 * body.gradient);
        let around = body.surroundings(state);
        let along = Aabb {
            min: around.min + way.min(Vec3::ZERO),
            max: around.max + way.max(Vec3::ZERO),
        };
        let growth = (state.wanted_height - state.height).abs();
        along.grown(margin + growth + body.step + wish.max_drop(body).unwrap_or(0.0))
    }

    #[inline(always)]
    fn only_part_in<'a>(&self, world: &'a Geometry, region: &Aabb) -> Option<&'a Placed> {
        let (mut found, mut count) = (None, 0);
        world.visit(&world.moving, region, &self.body.config.filter, |part| {
            (found, count) = (Some(part), count + 1);
        });
        found.filter(|_| count == 1)
    }

    #[inline(always)]
    fn has_fixed_in(&self, world: &Geometry, region: &Aabb) -> bool {
        let config = &self.body.config;
        let source = Source {
            world,
            filter: &config.filter,
            radius: config.radius,
            travel: Vec3::ZERO,
            moment: &Moment::END,
        };
        !world.fixed.is_empty() && self.cache.has_pieces_in(&source, &world.fixed.tree, region)
    }

    #[inline(always)]
    fn on_grid(&self, point: [f64; 3]) -> [f64; 3] {
        let large = GRID * f64::from(self.body.size);
        point.map(|coordinate| (coordinate + large) - large)
    }
}
