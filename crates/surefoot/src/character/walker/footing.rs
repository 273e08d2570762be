//! Which of the rests under a place is the ground.

use super::slide::Blocker;
use super::{Walker, level};
use crate::character::body::{ALONG, EQUATOR, FLANK};
use crate::character::kernel::{Among, Rest, Shape};
use crate::character::state::{Base, Stance, Support, slope_of};
use crate::math::Vec3;
use crate::math::scalar::{max, min};

/// The radius of the ball that feels whether something steep levels out, as a share of the body's size.
const FEELER: f32 = 1.0 / 8.0;

/// How far a round foot may be from the one-way edge that holds it, as a share of the body's size.
/// That is at a little more than the ledge guard's overhang.
const ONE_WAY_HOVER: f32 = 0.09;

/// A move that a wall has turned, and that meets an edge at less than this sine, glances off it.
const GLANCE: f32 = 0.25;

/// Two sides whose normals have less than this cosine form a gap, of under 60 degrees.
const OPPOSITE: f32 = -0.5;

/// Where ground is looked for.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub low: f32,
    pub high: f32,
    /// What a step is measured from; `None` in the air.
    pub base: Option<Base>,
    pub flat_foot: bool,
    /// Whether something has turned the move aside.
    pub by_wall: bool,
}

/// A rest that can be stood on, around the place where it was looked for.
#[derive(Clone, Copy)]
pub(super) struct Stand {
    pub rest: Rest,
    pub base: Base,
}

pub(super) struct Footing {
    pub best: Option<Stand>,
    /// Above the best, and ground only if it is something steep that [levels out](Walker::levels_out),
    /// or a sloping edge that is [met low](Walker::is_met_low).
    pub doubtful: Option<Stand>,
    /// No solid piece is above the best, so nothing can be in the way.
    pub clear: bool,
}

impl Walker<'_> {
    /// The highest acceptable rest in the window, across by `at`.
    #[inline(always)]
    pub(super) fn footing(&mut self, at: Vec3, window: &Window) -> Footing {
        // What lies a step under the window can still vouch for an edge within it.
        let lowest = window.low - self.body.step - self.body.size / 2.0;
        // Steps are rare, so a ceiling that only a step would reach is left for the gaps to find.
        let headroom = max(window.high - self.body.step, self.body.slop);
        self.find_rests_under(
            self.shape,
            at,
            [lowest, window.high, headroom],
            Among::All,
            window.flat_foot,
        );
        let rests = &self.scratch.rests;
        match &rests.floor {
            Some(floor)
                if rests.others.is_empty()
                    && floor.height >= window.low
                    && floor.height <= min(headroom, self.body.step) =>
            {
                let best = Some(Stand {
                    rest: *floor,
                    base: Base::through(floor.point, floor.face),
                });
                Footing {
                    best,
                    doubtful: None,
                    clear: !rests.obstructed,
                }
            }
            _ => self.weigh_rests(at, window, headroom),
        }
    }

    fn weigh_rests(&self, at: Vec3, window: &Window, headroom: f32) -> Footing {
        let (rests, body) = (&self.scratch.rests, self.body);
        let all = || {
            rests
                .floor
                .iter()
                .chain(&rests.others)
                .filter(|rest| !rest.one_way || self.comes_down_on(rest, at))
        };
        let (mut highest, mut highest_steep) = (f32::MIN, f32::MIN);
        for rest in all() {
            if !rest.one_way {
                highest = max(highest, rest.height);
            }
            if rest.face.y < body.gentle && rest.normal.y >= FLANK {
                highest_steep = max(highest_steep, rest.height);
            }
        }
        // An edge that is buried in a steep face can have a gentle normal.
        let is_buried =
            |rest: &Rest| rest.face.y < body.gentle && rest.height < highest_steep - body.epsilon;
        // A body that brushes along trim must not hop onto it. One that is on it already may stay, or it would bob.
        let glance = if window.by_wall { GLANCE } else { ALONG };
        let is_brushed = |rest: &Rest| {
            rest.normal.y < FLANK
                && rest.height > body.slop
                && -rest.normal.dot(at) < glance * at.length()
        };
        // An edge belongs to the top and to the side. Rounding must not choose the side, which has no slope to go on from.
        let rank = |rest: &Rest| {
            rest.height
                + if rest.face.y >= body.gentle {
                    body.epsilon
                } else {
                    0.0
                }
        };
        let gentle_rests = all().filter(|rest| rest.normal.y >= body.gentle && !is_buried(rest));
        let support = gentle_rests.reduce(|best, rest| {
            if rest.height > best.height {
                rest
            } else {
                best
            }
        });

        let (mut best, mut doubtful) = (None::<Stand>, None::<Stand>);
        for rest in all() {
            let (gentle_piece, gentle_touch) =
                (rest.face.y >= body.gentle, rest.normal.y >= body.gentle);

            let slot = if gentle_piece || gentle_touch {
                &mut best
            } else {
                &mut doubtful
            };
            if is_buried(rest)
                || is_brushed(rest)
                || rest.height < window.low
                || slot.is_some_and(|stand| rank(&stand.rest) >= rank(rest))
            {
                continue;
            }
            let support = support.filter(|support| rest.height - support.height <= body.step);
            let below = support.map(|support| self.base_on(support));
            let acceptable = if gentle_touch {
                gentle_piece && is_crest(rest) || self.is_within_step(rest, at, window.base)
            } else if rest.normal.y < EQUATOR {
                false
            } else if let Some(below) = below {
                self.is_within_step(rest, at, window.base.or(Some(below.shifted(-at))))
            } else {
                // With no ground below, an edge at the level that it came from holds it while it sinks no faster
                // than that ground, or across a gap from a wall. So it gets out of a gap between two ledges.
                let level_again = |base: Base| {
                    rest.point.y <= base.height_at(rest.point + at) + body.slop
                        && (rest.height >= min(base.slope.dot(at), 0.0) - body.epsilon
                            || window.by_wall && self.faces_a_block(rest))
                };
                gentle_piece && window.base.is_some_and(level_again)
            };
            if acceptable {
                // Up something steep, the step is still measured from the ground at its foot.
                let base = below
                    .filter(|_| !gentle_piece && !gentle_touch)
                    .unwrap_or(self.base_on(rest));
                *slot = Some(Stand { rest: *rest, base });
            } else if gentle_piece
                && support.is_some()
                && doubtful.is_none_or(|stand| stand.rest.height < rest.height)
                && self.may_be_met_low(rest, at, window)
            {
                let base = self.base_on(rest);
                doubtful = Some(Stand { rest: *rest, base });
            }
        }
        let ground = best.map_or(f32::MIN, |stand| stand.rest.height);
        let doubtful = doubtful.filter(|stand| stand.rest.height > ground);
        Footing {
            best,
            doubtful,
            clear: !rests.obstructed && highest <= ground + body.epsilon && ground <= headroom,
        }
    }

    /// Whether something that turned the move is across a gap from this edge. A body that rolled off would lodge there.
    fn faces_a_block(&self, rest: &Rest) -> bool {
        let out = level(rest.normal).normalize_or_zero();
        self.scratch.blocks.iter().any(|block| {
            matches!(block.source, Blocker::Piece(_)) && block.plane.normal.dot(out) < OPPOSITE
        })
    }

    fn base_on(&self, rest: &Rest) -> Base {
        Base::through(
            rest.point,
            if rest.face.y >= self.body.gentle {
                rest.face
            } else {
                Vec3::Y
            },
        )
    }

    /// A step is judged by the point touched, not by how far the body rises: a round foot rises a little at a time.
    fn is_within_step(&self, rest: &Rest, at: Vec3, base: Option<Base>) -> bool {
        let Some(base) = base else { return true };
        if min(rest.face.y, rest.normal.y) >= self.body.gentle {
            // Just off the side of a ramp, the foot meets it much as it would the face.
            let off_face = if rest.on_face {
                0.0
            } else {
                1.0 - rest.normal.dot(rest.face)
            };
            let on_plane = rest.height + self.shape.reach * off_face / rest.face.y;
            let slopes = max(slope_of(rest.face).dot(at), 0.0) + max(base.slope.dot(at), 0.0);
            if on_plane <= max(self.highest_lip(rest.face), self.body.slop) + slopes {
                return true;
            }
        }
        self.is_low(rest.point + at, base)
    }

    /// How far the body would have to rise to rest on the plane of a ramp whose foot is a full step high,
    /// from where it touches that foot. A long move can go right past that touch.
    fn highest_lip(&self, face: Vec3) -> f32 {
        let (reach, step) = (self.shape.reach, self.body.step);
        // A lower lip is never touched: the round foot meets the face first.
        let lip = max(step, reach * (1.0 - face.y));
        let below = max(reach - lip, 0.0);
        let apart = max(reach * reach - below * below, 0.0).sqrt();
        lip - reach + (reach - apart * level(face).length()) / face.y
    }

    fn is_low(&self, point: Vec3, base: Base) -> bool {
        // Going downhill, the plane of the ground dives below the feet.
        point.y <= max(base.height_at(point), -self.body.skin) + self.body.step
    }

    /// As a round foot rises on a sloping edge, its touch slips up along that edge, by at most this much.
    fn may_be_met_low(&self, rest: &Rest, at: Vec3, window: &Window) -> bool {
        let slipped = max(rest.height, 0.0) * (1.0 - rest.face.y * rest.face.y);
        rest.normal.y >= EQUATOR
            && window
                .base
                .is_some_and(|base| self.is_low(rest.point + at - Vec3::Y * slipped, base))
    }

    /// Whether `touch`, where the body meets something before it rises, is on the face of `stand` and
    /// within a step. So the side of a ramp is a step, or is not, at every speed and tick rate alike.
    pub(super) fn is_met_low(&self, stand: &Stand, touch: Vec3, at: Vec3, window: &Window) -> bool {
        let rest = &stand.rest;
        rest.face.y >= self.body.gentle
            && rest.face.dot(touch - at - rest.point).abs() <= self.body.slop
            && window.base.is_some_and(|base| self.is_low(touch, base))
    }

    /// Whether the body was above a one-way piece before it moved across by `at`.
    fn comes_down_on(&self, rest: &Rest, at: Vec3) -> bool {
        let (body, shape, face) = (self.body, self.shape, rest.face);
        if face.y < body.gentle {
            return false;
        }
        let reach = shape.reach + shape.half_width * face.x.abs();
        let on_plane_before = (reach + face.dot(rest.point + at)) / face.y - shape.bottom;
        let key = self
            .world
            .in_slot(rest.piece.slot as usize)
            .map(|part| part.key);
        let allowance = if key == self.state.beneath {
            body.size
        } else if self.state.is_grounded() && self.state.support.one_way {
            // From one piece of a one-way ramp to the next.
            body.slop + at.length() * body.gradient
        } else {
            body.slop
        };
        min(on_plane_before, rest.height) <= allowance + self.sunk
            && (rest.on_face || self.reaches(rest))
    }

    /// Whether a foot that stays level over a one-way edge is still near enough to seem to stand on it.
    fn reaches(&self, rest: &Rest) -> bool {
        let shape = self.shape;
        let beside = max(level(rest.point).length() - shape.half_width, 0.0);
        // Over the crest of a ramp, the foot is furthest off where its path turns level.
        let crest = shape.reach * (2.0 / (1.0 + rest.face.y)).sqrt();
        let apart = Vec3::new(beside, rest.height + shape.bottom - rest.point.y, 0.0).length();
        self.body.config.flat_foot || apart <= crest + ONE_WAY_HOVER * self.body.size
    }

    /// Whether the steep thing touched at `stand` flattens within a step: a log, a bevel or a sill does, a steep slope does not.
    pub(super) fn levels_out(&mut self, stand: &Stand, at: Vec3) -> bool {
        let onward = level(-stand.rest.normal).try_normalize();
        let Some(onward) = onward.filter(|_| stand.rest.face.y < self.body.gentle) else {
            return false;
        };
        let (touched, reach) = (stand.rest.point, FEELER * self.body.size);
        let feeler = Shape {
            reach,
            half_width: 0.0,
            bottom: reach,
            top: reach,
        };
        let limit = stand.base.height_at(touched) + self.body.step;
        if touched.y > limit {
            return false;
        }
        let longest_run = min(
            (limit - touched.y) / self.body.gradient,
            2.0 * self.body.size,
        ) + 2.0 * reach;
        // Right beside a point on a face there is only more of that face.
        let distances = [reach / 2.0, longest_run / 2.0, longest_run];
        for &distance in &distances[usize::from(stand.rest.on_face)..] {
            self.find_rests(
                feeler,
                at + level(touched) + onward * distance,
                [touched.y - reach, limit + reach],
                Among::All,
                false,
            );
            let rests = &self.scratch.rests;
            let solid = rests
                .floor
                .iter()
                .chain(&rests.others)
                .filter(|rest| !rest.one_way);
            match solid.max_by(|a, b| a.height.total_cmp(&b.height)) {
                _ if rests.obstructed => return false,
                Some(top) if top.point.y > limit => return false,
                Some(top) if top.normal.y < self.body.gentle && top.normal.dot(onward) < 0.0 => {}
                _ => return true,
            }
        }
        false
    }

    /// Moves across by `at`, and onto the ground found there.
    #[inline(always)]
    pub(super) fn stand_on(&mut self, stand: &Stand, at: Vec3) {
        let Stand { rest, base } = stand;
        self.advance(Vec3::new(at.x, rest.height, at.z));
        let part = self.world.in_slot(rest.piece.slot as usize);
        self.log.ground = part.map(|part| part.id);
        // The next step is likely to look the piece up, for a stroll.
        if let Some(place) = part.and_then(|part| part.mesh.places.get(rest.piece.index as usize)) {
            self.cache.fetcher.fetch(place);
        }
        self.state.stance = Stance::Walkable;
        self.state.support = Support {
            point: rest.point - Vec3::Y * rest.height,
            normal: if rest.face.y >= self.body.gentle {
                rest.face
            } else {
                Vec3::Y
            },
            base: Base {
                height: base.height - rest.height,
                slope: base.slope,
            },
            tag: part.map_or(0, |part| part.tags.get(rest.piece.index)),
            one_way: rest.one_way,
            part: part.map(|part| part.key),
            face: rest.on_face.then_some(rest.piece.index),
        };
    }
}

/// Whether an edge is touched at the top of its own face, which rises from the body's side. That is
/// no step: on ground finer than the foot, a body goes from crest to crest and never touches a face.
fn is_crest(rest: &Rest) -> bool {
    let (face, touch) = (slope_of(rest.face), slope_of(rest.normal));
    !rest.on_face && !rest.one_way && face.dot(touch) > touch.dot(touch)
}
