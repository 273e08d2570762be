//! What scripts ask a body about its last move.

use surefoot::PartId;

use super::collision::{Collision, object};
use super::outcome::{Outcome, Touch};
use super::*;

impl Body {
    fn outcome(&self) -> std::cell::Ref<'_, Outcome> {
        std::cell::Ref::map(self.walker.borrow(), |walker| &walker.outcome)
    }

    fn in_level<T>(&self, ask: impl FnOnce(&Level) -> Option<T>) -> Option<T> {
        let mirror = self.walker.borrow().mirror().ok()?;
        ask(&mirror.level.borrow())
    }

    fn node_of(&self, part: Option<PartId>) -> Option<Gd<Object>> {
        object(self.in_level(|level| level.origin(part?))?.node)
    }

    fn collision(&self, touch: Touch) -> Gd<Collision> {
        let Outcome { moved, dt, .. } = *self.outcome();
        let local_shape = self.walker.borrow().shape_node();
        Gd::from_object(Collision {
            touch,
            local_shape,
            travel: moved,
            remainder: touch.normal * (-touch.speed * dt),
        })
    }
}

#[godot_api(secondary)]
impl Body {
    /// Whether it stood on something after its last move, or was wedged between steep faces.
    #[func]
    fn is_on_floor(&self) -> bool {
        self.outcome().floor.is_some()
    }

    /// Whether it ran into a wall, or slides down ground that is too steep.
    #[func]
    fn is_on_wall(&self) -> bool {
        self.outcome().wall.is_some()
    }

    /// Whether it ran into a ceiling.
    #[func]
    fn is_on_ceiling(&self) -> bool {
        self.outcome().is_on_ceiling
    }

    /// Whether it is on a floor, and on no wall or ceiling.
    #[func]
    fn is_on_floor_only(&self) -> bool {
        self.is_on_floor() && !self.is_on_wall() && !self.is_on_ceiling()
    }

    /// Whether it is on a wall, and on no floor or ceiling.
    #[func]
    fn is_on_wall_only(&self) -> bool {
        self.is_on_wall() && !self.is_on_floor() && !self.is_on_ceiling()
    }

    /// Whether it is on a ceiling, and on no floor or wall.
    #[func]
    fn is_on_ceiling_only(&self) -> bool {
        self.is_on_ceiling() && !self.is_on_floor() && !self.is_on_wall()
    }

    /// The floor's normal, or zero in the air. On the edge of a step it is that of the tread.
    #[func]
    fn get_floor_normal(&self) -> Vector {
        self.outcome().floor.unwrap_or_default()
    }

    /// The angle between the floor's normal and `up_direction`, in radians.
    #[func]
    fn get_floor_angle(&self, #[opt(default = UP)] up_direction: Vector) -> f32 {
        let cosine = self
            .get_floor_normal()
            .dot(up_direction.normalized_or_zero());
        cosine.clamp(-1.0, 1.0).acos()
    }

    /// The normal of the last wall that it met in its move, or zero.
    #[func]
    fn get_wall_normal(&self) -> Vector {
        self.outcome().wall.unwrap_or_default()
    }

    /// How far its last move took it, its platform's share included.
    #[func]
    fn get_position_delta(&self) -> Vector {
        self.outcome().moved
    }

    /// That, over the time that it took.
    #[func]
    fn get_real_velocity(&self) -> Vector {
        self.outcome().real_velocity()
    }

    /// How far it went by itself in its last move, without its platform's share.
    #[func]
    fn get_last_motion(&self) -> Vector {
        self.get_own_velocity() * self.outcome().dt
    }

    /// How it really moved, without being carried or pushed: the velocity to animate by.
    #[func]
    pub fn get_own_velocity(&self) -> Vector {
        gd(self.outcome().report.velocity)
    }

    /// The same without its part along `up_direction`, so that a walk cycle does not run fast uphill. While it floats, all of it.
    #[func]
    fn get_level_velocity(&self) -> Vector {
        let walker = self.walker.borrow();
        if walker.settings.is_floating {
            return gd(walker.outcome.report.velocity);
        }
        gd(walker.outcome.report.level_velocity(&walker.character))
    }

    /// Where to put a foot whose sole is animated to these offsets from the body's feet, in global axes: `lift` is how far to raise it,
    /// `normal` what to tilt it to, and `collider` what bears it. Empty in the air, over a drop and in a wall.
    #[func]
    fn place_foot(&self, heel: Vector, toe: Vector) -> VarDictionary {
        let foot = self.in_level(|level| {
            let character = &self.walker.borrow().character;
            character.place_foot(level.world(), sf(heel), sf(toe))
        });
        foot.map_or_else(VarDictionary::new, |foot| {
            crate::states::state([
                ("lift", foot.lift.to_variant()),
                ("normal", gd(foot.normal).to_variant()),
                ("collider", self.node_of(Some(foot.part)).to_variant()),
            ])
        })
    }

    /// The velocity that it has from the platform or belt that it rides, or that it left.
    #[func]
    fn get_platform_velocity(&self) -> Vector {
        gd(self.outcome().report.carried)
    }

    /// How fast its platform turns, in radians a second. It does not turn the body.
    #[func]
    fn get_platform_angular_velocity(&self) -> Spin {
        let Outcome { report, dt, .. } = *self.outcome();
        let spin = self.in_level(|level| {
            let origin = level.origin(report.ground.contact()?.part?)?;
            let [from, to] = level.collider(origin.node)?.passage(level.round);
            Some(angular_velocity(&from, &to, dt))
        });
        spin.unwrap_or_default()
    }

    /// How many surfaces it ran into or landed on in its last move.
    #[func]
    fn get_slide_collision_count(&self) -> i32 {
        self.outcome().touches.len() as i32
    }

    /// One of them, counted from 0.
    #[func]
    fn get_slide_collision(&self, slide_idx: i32) -> Option<Gd<Collision>> {
        let touch = self.outcome().touches.get(slide_idx as usize).copied();
        if touch.is_none() {
            let count = self.get_slide_collision_count();
            complain(
                &self.base(),
                &format!("there is no slide collision {slide_idx}: its last move had {count}")
                    .into(),
            );
        }
        Some(self.collision(touch?))
    }

    /// The last of them, or `null`.
    #[func]
    fn get_last_slide_collision(&self) -> Option<Gd<Collision>> {
        Some(self.collision(*self.outcome().touches.last()?))
    }

    /// What it stands on or slides down, or `null` in the air.
    #[func]
    fn get_floor_collision(&self) -> Option<Gd<Collision>> {
        let Outcome { report, dt, .. } = *self.outcome();
        let touch = self.in_level(|level| {
            Some(level.touch(report.ground.contact()?, report.landed.unwrap_or(0.0), dt))
        });
        Some(self.collision(touch?))
    }

    /// The height gained on steps in its last move, negative going down. A camera that takes this off its own height, and
    /// eases back, is smooth on stairs.
    #[func]
    fn get_climbed(&self) -> f32 {
        self.outcome().report.climbed
    }

    /// The speed at which it came down on a floor in its last move; 0 if it did not land.
    #[func]
    fn get_landing_speed(&self) -> f32 {
        self.outcome().report.landed.unwrap_or(0.0)
    }

    /// Whether it is lower than its shape: it crouches, or has had no room to stand up.
    #[func]
    fn is_crouched(&self) -> bool {
        self.walker.borrow().is_crouched()
    }

    /// The moving collider that squeezes it with no way out, or `null`.
    #[func]
    pub(super) fn get_crusher(&self) -> Option<Gd<Object>> {
        self.node_of(self.outcome().report.crushed)
    }

    /// The collider that it is wholly inside and cannot walk out of, or `null`.
    #[func]
    fn get_enclosure(&self) -> Option<Gd<Object>> {
        self.node_of(self.outcome().report.enclosed)
    }

    /// How far it is from the nearest edge of a drop higher than `drop`, as an offset from its feet; `INF` if there is none within `reach`.
    /// It casts hundreds of rays, so ask for a player or now and then.
    #[func]
    fn find_ledge(&self, reach: f32, drop: f32) -> Vector {
        let ledge = self.in_level(|level| {
            self.walker
                .borrow()
                .character
                .ledge(level.world(), reach, drop)
        });
        ledge.map_or(Vector::splat(f32::INFINITY), |ledge| {
            gd(ledge.direction) * ledge.distance
        })
    }
}
