//! The solid bodies of a crowd as a step begins, and the room between them.

use crate::character::Wish;
use crate::character::mover::Limit;
use crate::character::planes::Plane;
use crate::character::state::Stance;
use crate::character::step::Core;
use crate::hash::Hasher;
use crate::math::Vec3;
use crate::math::scalar::{self, clamp, max, min};
use crate::math::wide::Wide;
use crate::spatial::Grid;
use crate::world::query::Gap;

/// Bodies whose ups agree to this cosine (a quarter of a degree) count as parallel.
const SAME_UP: f32 = 0.99999;
/// Overlapping bodies part by at most this share of their size in a step, so that it looks like a move.
const PARTING: f32 = 0.25;
/// Bodies this many skins apart touch. One that runs at another halves the gap at each step until then.
const TOUCH: f32 = 2.0;
/// Cells are this many of the largest body's half heights wide, so that a query meets few rows: each is a wait for memory.
const CELL: f32 = 6.0;

/// A body as its neighbours see it: all within `rounding` of an upright core.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Solid {
    /// Not finite for a character that is not solid, which keeps it out of the grid.
    pub centre: Wide,
    pub up: Vec3,
    /// The velocity that it has from a platform.
    pub inherited: Vec3,
    /// Half the core's height, and in 2D half its width.
    pub half_height: f32,
    pub half_width: f32,
    /// With half the skin, so that two bodies keep one skin between them.
    pub rounding: f32,
}

impl Solid {
    #[inline]
    pub fn of(core: &Core) -> Self {
        if !core.body.config.solid {
            return Self {
                centre: Wide::new(f64::NAN, f64::NAN, f64::NAN),
                ..Self::default()
            };
        }
        let (state, shape) = (&core.state, core.body.shape(core.state.height));
        let [x, y, z] = state.feet;
        Self {
            centre: Wide::new(x, y, z) + Wide::of(state.up * ((shape.bottom + shape.top) / 2.0)),
            up: state.up,
            inherited: state.inherited,
            half_height: (shape.top - shape.bottom) / 2.0,
            half_width: shape.half_width,
            rounding: core.body.rounding + core.body.skin / 2.0,
        }
    }

    /// No point of it is further from its centre.
    #[inline]
    pub fn reach(&self) -> f32 {
        self.half_height + self.half_width + self.rounding
    }

    #[inline]
    fn point(&self) -> Vec3 {
        Vec3::new(
            self.centre.x as f32,
            self.centre.y as f32,
            self.centre.z as f32,
        )
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Solids {
    /// One for each character, or none if no character is solid.
    pub bodies: Vec<Solid>,
    pub grid: Grid,
    /// The largest reach of any body.
    pub reach: f32,
    /// The largest distance of any body from its axis.
    width: f32,
    /// Whether all have the same up.
    all_upright: bool,
}

impl Solids {
    pub fn index(&mut self) {
        (self.reach, self.width, self.all_upright) = (0.0, 0.0, true);
        let mut first_up = None;
        for body in self.bodies.iter().filter(|body| !body.centre.x.is_nan()) {
            self.reach = max(self.reach, body.reach());
            self.width = max(self.width, body.half_width + body.rounding);
            self.all_upright &= *first_up.get_or_insert(body.up) == body.up;
        }
        self.grid
            .rebuild(CELL * self.reach, self.bodies.iter().map(Solid::point));
    }

    /// Lists how far a body may go toward each neighbour that its wish could bring it near, and
    /// adds to the wish a move out of those that it overlaps.
    pub fn limit(
        &self,
        index: usize,
        core: &Core,
        wish: &mut Wish,
        dt: f32,
        limits: &mut Vec<Limit>,
    ) {
        let (own, body, state) = (&self.bodies[index], &core.body, &core.state);
        let falls = state.stance != Stance::Walkable || wish.jump > 0.0;
        let vertical = if falls {
            state.rise.abs() + wish.jump.abs() + body.config.gravity * dt
        } else {
            0.0
        };
        let speed = wish.velocity.length() + state.inherited.length() + vertical;
        let growth = max(state.wanted_height - state.height, 0.0);
        let travel = speed * dt + wish.displacement.length() + growth + PARTING * body.size;
        let centre = own.point();
        let radius =
            own.reach() + self.reach + 2.0 * travel + centre.max_abs() * 4.0 * f32::EPSILON;

        // Among upright bodies, most that are that near are still too far off to the side to be worth fetching.
        let side = own.half_width + own.rounding + self.width + (radius - own.reach() - self.reach);
        let mut parting = Vec3::ZERO;
        self.grid.within(centre, radius, |other, point| {
            let (other, offset) = (other as usize, point - centre);
            if other == index
                || self.all_upright && offset.cross(own.up).length_squared() > side * side
            {
                return;
            }
            let Some((gap, normal, point)) = self.gap(core, index, other, 2.0 * travel) else {
                return;
            };
            // A body in the air still flies along with its platform, and so does a neighbour on it.
            let mut offset = min(-gap / 2.0, 0.0);
            if !state.is_grounded() {
                let [mine, theirs] = [own, &self.bodies[other]]
                    .map(|solid| normal.dot(core.frame.to_local(solid.inherited)));
                offset += min(max(mine, theirs), 0.0) * dt;
            }
            let touching = gap <= TOUCH * body.skin;
            limits.push(Limit {
                plane: Plane { normal, offset },
                touching,
                point,
                character: other,
            });
            if gap < -body.slop {
                let sideways = if body.config.top_down {
                    normal
                } else {
                    Vec3::new(normal.x, 0.0, normal.z)
                };
                parting += sideways.normalize_or_zero() * (-gap / 2.0);
            }
        });
        if parting != Vec3::ZERO {
            wish.displacement += core
                .frame
                .to_world(parting * min(PARTING * body.size / parting.length(), 1.0));
        }
    }

    /// The gap to another body if it is under `widest`, the way from it, and its nearest point; in `core`'s frame.
    #[inline]
    fn gap(
        &self,
        core: &Core,
        index: usize,
        other_index: usize,
        widest: f32,
    ) -> Option<(f32, Vec3, Vec3)> {
        let (own, other) = (&self.bodies[index], &self.bodies[other_index]);
        let offset = own.centre - other.centre;
        let offset =
            core.frame
                .to_local(Vec3::new(offset.x as f32, offset.y as f32, offset.z as f32));
        let (width, height) = (
            own.half_width + other.half_width,
            own.half_height + other.half_height,
        );
        let (apart, roundings) = if own.up.dot(other.up).abs() > SAME_UP {
            let within = Vec3::new(
                clamp(offset.x, -width, width),
                clamp(offset.y, -height, height),
                0.0,
            );
            (offset - within, own.rounding + other.rounding)
        } else {
            // Boxes that lean differently are taken as the capsules around them.
            let (own_axis, other_axis) = (
                Vec3::Y * own.half_height,
                core.frame.to_local(other.up) * other.half_height,
            );
            let gap = Gap::of_segments(
                [offset - own_axis, offset + own_axis].map(Wide::of),
                [-other_axis, other_axis].map(Wide::of),
            );
            (gap.offset().narrow(), own.rounding + other.rounding + width)
        };
        let squared = apart.length_squared();
        if squared > (roundings + widest) * (roundings + widest) {
            return None;
        }
        let (distance, normal) = match apart.try_normalize() {
            Some(normal) => (squared.sqrt(), normal),
            None if offset.x != 0.0 && width > 0.0 => {
                (offset.x.abs() - width, Vec3::X * offset.x.signum())
            }
            None => (-width, any_way_apart(core, index, other_index)),
        };
        let shape = core.body.shape(core.state.height);
        let middle = (shape.bottom + shape.top) / 2.0;
        let nearest = Vec3::new(
            clamp(-offset.x, -shape.half_width, shape.half_width),
            clamp(middle - offset.y, shape.bottom, shape.top),
            0.0,
        );
        Some((
            distance - roundings,
            normal,
            nearest - normal * max(distance - other.rounding, 0.0),
        ))
    }
}

/// For two bodies on one spot: opposite ways, which differ from pair to pair so that a heap spreads out.
fn any_way_apart(core: &Core, index: usize, other: usize) -> Vec3 {
    let pair = Hasher::new()
        .word(index.min(other) as u64)
        .word(index.max(other) as u64)
        .finish();
    let (sin, cos) = scalar::sin_cos((pair % 360) as f32);
    let way = match (core.body.flat, core.body.config.top_down) {
        (false, _) => Vec3::new(cos, 0.0, sin),
        (true, true) => Vec3::new(cos, sin, 0.0),
        (true, false) => Vec3::X,
    };
    if index < other { -way } else { way }
}
