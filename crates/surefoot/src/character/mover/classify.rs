//! The one rule that tells floor, step and wall apart, and the ground that it picks under a place.
//!
//! It goes by geometry alone: how steep the touch and the piece are, and how high the piece's rim is.

use super::Mover;
use super::carry::Slice;
use super::slide::Blocker;
use crate::character::body::{EQUATOR, FLANK};
use crate::character::kernel::{Rest, Shape};
use crate::character::state::{GroundPlane, beyond, level};
use crate::math::Vec3;
use crate::math::scalar::{clamp, max, min};

/// The radius of the ball that feels whether something steep levels out, as a share of the body's size.
const FEELER: f32 = 1.0 / 8.0;
/// It is put down at most this often, which finds a rim to within a small share of its radius.
const FEELS: u32 = 7;
/// How far a round foot may be from the one-way edge that holds it, as a share of the body's size.
/// That is at a little more than the candidate guard's overhang.
const ONE_WAY_HOVER: f32 = 0.09;

#[derive(Clone, Copy, PartialEq)]
enum Surface {
    /// Touched gently, and reached with no more than a step.
    Floor,
    /// Touched steeply, on the edge of a gentle piece whose rim is within a step.
    Step,
    /// A steep piece touched within a step: a step if it [levels out](Mover::levels_out), else a wall.
    Slope,
    Wall,
}

/// Where ground is looked for.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub low: f32,
    pub high: f32,
    /// What a step is measured from; `None` in the air.
    pub base: Option<GroundPlane>,
    pub flat_foot: bool,
    /// The slice of time in which the parts have just moved, if it is they that meet the body.
    pub slice: Option<Slice>,
}

impl Window {
    /// The slope of the plane that the body follows.
    #[inline]
    pub fn followed(&self) -> Vec3 {
        self.base.map_or(Vec3::ZERO, |base| base.slope)
    }
}

/// A rest that can be stood on, around the place where it was looked for.
#[derive(Clone, Copy)]
pub(super) struct Foothold {
    pub rest: Rest,
    pub base: GroundPlane,
}

/// What is under a place.
#[derive(Default)]
pub(super) struct GroundProbe {
    /// The highest floor, or a step with a floor within a step below it.
    pub ground: Option<Foothold>,
    /// Above that, what may yet prove a step: one with no such floor, or a slope. With it, the floor's plane if there is one.
    pub candidate: Option<(Rest, Option<GroundPlane>)>,
    /// The highest rest on something gentle that is more than a step up.
    pub too_high: Option<f32>,
    /// No solid piece is above the ground, so nothing can be in the way there.
    pub is_clear: bool,
}

impl GroundProbe {
    /// The candidate, if a floor is within a step below it.
    pub fn perch(&self) -> Option<Foothold> {
        let (rest, base) = self.candidate?;
        Some(Foothold { rest, base: base? })
    }
}

impl Mover<'_> {
    /// A step and the steepest slope along `wanted`, up and down. Down, that is the snap to the ground.
    #[inline]
    pub(super) fn window(&self, wanted: Vec3) -> Window {
        let slope_rise = wanted.length_squared().sqrt() * self.body.gradient;
        let is_grounded = self.state.is_grounded();
        Window {
            low: if is_grounded {
                -self.body.step - slope_rise
            } else {
                0.0
            },
            // However low the rim of a ramp is, the round foot stands higher on it.
            high: max(self.body.step, self.body.substep) + slope_rise + self.body.slop,
            base: is_grounded.then_some(self.state.support.base),
            flat_foot: self.body.config.flat_foot,
            slice: None,
        }
    }

    /// What is under the body if it moves across by `at`.
    #[inline(always)]
    pub(super) fn probe_ground(&mut self, at: Vec3, window: &Window) -> GroundProbe {
        // A floor that lies a step under the window can still vouch for a step within it.
        let lowest = window.low - self.body.step - self.body.size / 2.0;
        // Steps are rare, so a ceiling that only a step would reach is left for the penetration query to find.
        let headroom = max(window.high - self.body.step, self.body.slop);
        let heights = [lowest, window.high, headroom];
        self.find_rests_under(self.shape, at, heights, window.flat_foot);
        let rests = &self.scratch.rests;
        match rests.floor {
            // The one candidate, and the commonest case of the rule below.
            Some(rest)
                if rests.others.is_empty()
                    && rest.height >= window.low
                    && rest.height <= headroom
                    && self.was_above(&rest, at) =>
            {
                GroundProbe {
                    ground: Some(self.foothold(&rest)),
                    is_clear: !rests.obstructed,
                    ..GroundProbe::default()
                }
            }
            _ => self.choose_among_rests(at, window, headroom),
        }
    }

    fn choose_among_rests(&self, at: Vec3, window: &Window, headroom: f32) -> GroundProbe {
        let (rests, body) = (&self.scratch.rests, self.body);
        let all = || rests.floor.iter().chain(&rests.others);
        let (mut highest, mut highest_steep) = (f32::MIN, f32::MIN);
        for rest in all().filter(|rest| !rest.one_way) {
            highest = max(highest, rest.height);
            if (FLANK..body.gentle).contains(&rest.face.y) && rest.normal.y >= FLANK {
                highest_steep = max(highest_steep, rest.height);
            }
        }
        // An edge belongs to two pieces. Rounding must not choose the one that tells less.
        let score = |rest: &Rest| {
            let merit = u8::from(rest.face.y >= body.gentle) + u8::from(rest.is_seam);
            rest.height + f32::from(merit) * (body.epsilon / 2.0)
        };
        let beats =
            |rest: &Rest, old: Option<&Rest>| old.is_none_or(|old| score(rest) > score(old));
        // An edge that is buried in a steep face can have a gentle normal, but the body never touches it.
        let is_buried =
            |rest: &Rest| rest.face.y < body.gentle && rest.height < highest_steep - body.epsilon;

        let (mut probe, mut floor) = (GroundProbe::default(), None);
        let mut judge = |rest: &Rest, below| {
            let surface = self.classify(rest, at, window, below);
            if surface == Surface::Wall
                && max(rest.face.y, rest.normal.y) >= body.gentle
                && !rest.one_way
            {
                probe.too_high = Some(max(probe.too_high.unwrap_or(f32::MIN), rest.height));
            }
            surface
        };
        for rest in all().filter(|rest| rest.normal.y >= body.gentle && !is_buried(rest)) {
            if beats(rest, floor) && judge(rest, None) == Surface::Floor {
                floor = Some(rest);
            }
        }
        let (mut ground, mut candidate) = (floor.map(|rest| self.foothold(rest)), None);
        for rest in all().filter(|rest| rest.normal.y < body.gentle && !is_buried(rest)) {
            if rest.height < window.low || !beats(rest, ground.as_ref().map(|ground| &ground.rest))
            {
                continue;
            }
            let below = floor.filter(|floor| rest.height - floor.height <= body.step);
            let below = below.map(|floor| self.foothold(floor).base);
            match (judge(rest, below), below) {
                (Surface::Step, Some(base)) => ground = Some(Foothold { rest: *rest, base }),
                (Surface::Step | Surface::Slope, _)
                    if beats(rest, candidate.as_ref().map(|(rest, _)| rest)) =>
                {
                    candidate = Some((*rest, below));
                }
                _ => {}
            }
        }
        probe.ground = ground.filter(|ground| ground.rest.height >= window.low);
        let height = probe.ground.map_or(f32::MIN, |ground| ground.rest.height);
        probe.candidate = candidate.filter(|(rest, _)| rest.height > height);
        probe.is_clear =
            !rests.obstructed && highest <= height + body.epsilon && height <= headroom;
        probe
    }

    /// What a rest is to a body that comes from its place, across by `at`. `below` is the plane of the floor under the rest.
    fn classify(
        &self,
        rest: &Rest,
        at: Vec3,
        window: &Window,
        below: Option<GroundPlane>,
    ) -> Surface {
        let body = self.body;
        let (gentle_piece, gentle_touch) =
            (rest.face.y >= body.gentle, rest.normal.y >= body.gentle);
        let is_low = |point: Vec3| point.y <= self.highest_step(point, at, window, below);

        if rest.one_way {
            let is_floor = self.comes_down_on(rest, at, window.slice);
            if is_floor {
                Surface::Floor
            } else {
                Surface::Wall
            }
        } else if gentle_piece && gentle_touch && (rest.is_seam || self.was_above(rest, at)) {
            Surface::Floor
        } else if rest.normal.y < EQUATOR
            || !(is_low(rest.point)
                || gentle_piece && self.rim(rest, at, is_low).is_some_and(is_low))
        {
            Surface::Wall
        } else if gentle_touch {
            Surface::Floor
        } else if gentle_piece {
            Surface::Step
        } else {
            Surface::Slope
        }
    }

    /// How high a step may be at a point, which is around `at`.
    pub(super) fn highest_step(
        &self,
        point: Vec3,
        at: Vec3,
        window: &Window,
        below: Option<GroundPlane>,
    ) -> f32 {
        let body = self.body;
        match (window.base, below) {
            // Going downhill, the plane of the ground dives below the feet.
            (Some(base), _) => max(base.height_at(point + at), -body.skin) + body.step,
            (None, Some(below)) => below.height_at(point) + body.step,
            // High in the air, only what the round foot first touches gently.
            (None, None) => self.shape.bottom - self.shape.reach * body.gentle,
        }
    }

    /// Whether the body was above the plane of a gentle piece before it moved across by `at`, and so has met no lip.
    #[inline(always)]
    fn was_above(&self, rest: &Rest, at: Vec3) -> bool {
        let off_face = if rest.on_face {
            0.0
        } else {
            1.0 - rest.normal.dot(rest.face)
        };
        // How deep the foot was in that plane: it rests `height` higher now, and an edge holds it `off_face` lower than the face would.
        let under = rest.height * rest.face.y + self.shape.reach * off_face + rest.face.dot(at);
        under <= self.body.slop * rest.face.y
    }

    /// The point of a gentle piece that is nearest to the body's axis on the ground plan, as the body
    /// comes within reach of it; `None` if that cannot be low, or while parts are on their way and only the touch counts. The touch itself slips uphill as the foot
    /// rises, by more the further a substep goes.
    fn rim(&self, rest: &Rest, at: Vec3, is_low: impl Fn(Vec3) -> bool) -> Option<Vec3> {
        let (face, across) = (
            GroundPlane::through(rest.point, rest.face),
            level(rest.point).length(),
        );
        let lowest = rest.point - Vec3::Y * (face.slope.length() * (2.0 * across + at.length()));
        let part = self.part_of(Blocker::Piece(rest.piece));
        let part = part.filter(|_| is_low(lowest) && self.moment.time == 1.0)?;
        let around = |corner| level(-self.frame.to_local(beyond(corner, self.place.feet))) - at;
        let corners = part.piece(rest.piece.index)?.0.map(around);
        let [before, after] =
            [-at, Vec3::ZERO].map(|axis| nearest_on_plan(corners, axis).distance(axis));
        let reach = self.shape.reach + self.shape.half_width;
        let share = clamp(
            (before - reach) / max(before - after, f32::MIN_POSITIVE),
            0.0,
            1.0,
        );
        let nearest = nearest_on_plan(corners, at * (share - 1.0));
        Some(nearest + Vec3::Y * face.height_at(nearest))
    }

    /// A floor as ground.
    #[inline(always)]
    pub(super) fn foothold(&self, rest: &Rest) -> Foothold {
        // A seam has two faces, and the touch's own plane lies between theirs.
        let normal = if rest.is_seam {
            rest.normal
        } else {
            self.tread(rest)
        };
        Foothold {
            rest: *rest,
            base: GroundPlane::through(rest.point, normal),
        }
    }

    /// The normal of the ground that a rest is on or at the edge of.
    #[inline(always)]
    pub(super) fn tread(&self, rest: &Rest) -> Vec3 {
        if rest.face.y >= self.body.gentle {
            rest.face
        } else {
            Vec3::Y
        }
    }

    /// Whether the body was above a one-way piece before it moved across by `at`, or before that moved.
    pub(super) fn comes_down_on(&self, rest: &Rest, at: Vec3, slice: Option<Slice>) -> bool {
        let (body, shape, face) = (self.body, self.shape, rest.face);
        if face.y < body.gentle {
            return false;
        }
        let reach = shape.reach + shape.half_width * face.x.abs();
        // How far the feet were below the height at which they would rest on the piece's plane.
        let on_plane_before = (reach + face.dot(rest.point + at)) / face.y - shape.bottom;
        let allowance = if let Some(slice) = slice {
            let part = self.part_of(Blocker::Piece(rest.piece));
            let way =
                part.and_then(|part| self.moment.passage(part))
                    .map_or(Vec3::ZERO, |passage| {
                        let point = self.point_in_world(rest.point);
                        passage.velocity(point, self.moment.time) * (self.moment.time - slice.start)
                    });
            let nearer = self.frame.to_local(way) - slice.carried;
            max(face.dot(nearer) / face.y, 0.0)
        } else if self.state.is_grounded() && self.state.support.one_way {
            // From one piece of a one-way ramp to the next.
            at.length() * body.gradient
        } else {
            0.0
        };
        // Over an edge the foot stays level, and is furthest off where its path turns level at the top of a ramp.
        let beside = max(level(rest.point).length() - shape.half_width, 0.0);
        let apart = Vec3::new(beside, rest.height + shape.bottom - rest.point.y, 0.0).length();
        let furthest = shape.reach * (2.0 / (1.0 + face.y)).sqrt() + ONE_WAY_HOVER * body.size;
        min(on_plane_before, rest.height) <= allowance + body.slop
            && (rest.on_face || body.config.flat_foot || apart <= furthest)
    }

    /// Whether the [candidate](GroundProbe::candidate) across by `at` is a step.
    /// A log, a bevel or a sill flattens within a step's height; a steep slope does not.
    pub(super) fn levels_out(&mut self, probe: &GroundProbe, at: Vec3, window: &Window) -> bool {
        let Some((rest, below)) = &probe.candidate else {
            return false;
        };
        // The face that ends at the rim of a step is that step's riser.
        let is_riser_of = |ground: Foothold| {
            let onward = ground.rest.point - rest.point;
            ground.rest.face.y >= self.body.gentle
                && onward.y >= 0.0
                && rest.face.dot(onward).abs() <= self.body.slop
        };
        if rest.face.y >= self.body.gentle || probe.ground.is_some_and(is_riser_of) {
            return true;
        }
        let felt = self.felt.filter(|&(piece, _)| piece == rest.piece);
        let limit = self.highest_step(rest.point, at, window, *below);
        let answer = felt.map_or_else(|| self.feel_for_top(rest, at, limit), |(_, answer)| answer);
        self.felt = Some((rest.piece, answer));
        answer
    }

    fn feel_for_top(&mut self, rest: &Rest, at: Vec3, limit: f32) -> bool {
        let (touched, reach) = (rest.point, FEELER * self.body.size);
        let Some(onward) = level(-rest.normal)
            .try_normalize()
            .filter(|_| touched.y <= limit)
        else {
            return false;
        };
        let longest_run = min(
            (limit - touched.y) / self.body.gradient,
            2.0 * self.body.size,
        ) + 2.0 * reach;
        // Right beside a point on a face there is only more of that face.
        let mut distance = if rest.on_face {
            longest_run / 2.0
        } else {
            reach / 2.0
        };
        // The rim is between the last place that is steep and the first that is too high.
        let (mut steep, mut too_high) = (0.0, None);
        for _ in 0..FEELS {
            let highest = limit + 2.0 * reach + distance * self.body.gradient;
            let at = at + level(touched) + onward * distance;
            self.find_rests(Shape::ball(reach), at, [touched.y - reach, highest], false);
            let rests = &self.scratch.rests;
            let solid = rests
                .floor
                .iter()
                .chain(&rests.others)
                .filter(|rest| !rest.one_way);
            let is_gentle = |top: &Rest| top.normal.y >= self.body.gentle;
            match solid.max_by(|a, b| a.height.total_cmp(&b.height)) {
                _ if rests.obstructed => return false,
                Some(top) if top.point.y > limit && is_gentle(top) => too_high = Some(distance),
                Some(top) if top.point.y > limit => return false,
                Some(top) if !is_gentle(top) && top.normal.dot(onward) < 0.0 => steep = distance,
                _ => return true,
            }
            distance = match too_high {
                Some(too_high) => (steep + too_high) / 2.0,
                None if steep < longest_run / 2.0 => longest_run / 2.0,
                None if steep < longest_run => longest_run,
                None => return false,
            };
        }
        false
    }
}

/// The point of a level triangle that is nearest to `point`.
fn nearest_on_plan(corners: [Vec3; 3], point: Vec3) -> Vec3 {
    let [a, b, c] = corners.map(|corner| corner - point);
    let edges = [(a, b), (b, c), (c, a)];
    let turns = edges.map(|(from, to)| from.cross(to).y);
    if turns.iter().all(|&turn| turn > 0.0) || turns.iter().all(|&turn| turn < 0.0) {
        return point;
    }
    let on_edges = edges.map(|(from, to)| {
        let share = -from.dot(to - from) / max((to - from).length_squared(), f32::MIN_POSITIVE);
        from.lerp(to, clamp(share, 0.0, 1.0))
    });
    let nearer = |a: Vec3, b: Vec3| {
        if b.length_squared() < a.length_squared() {
            b
        } else {
            a
        }
    };
    point + on_edges.into_iter().fold(a, nearer)
}
