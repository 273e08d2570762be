//! What a step met, in Godot's terms.

use surefoot::{Character, Contact, Ground, PartId, Report};

use super::platform::Hold;
use super::*;
use crate::states::entry;

/// Something that a body touches.
#[derive(Clone, Copy)]
pub struct Obstacle {
    pub node: InstanceId,
    pub slot: Slot,
    /// At the point touched.
    pub velocity: Vector,
}

#[derive(Clone, Copy)]
pub struct Touch {
    pub point: Vector,
    pub normal: Vector,
    /// At which the body wanted to go into the surface.
    pub speed: f32,
    pub obstacle: Option<Obstacle>,
}

#[derive(Default)]
pub struct Outcome {
    pub report: Report<V>,
    /// The normals of what it stands on and of what turned it aside.
    pub floor: Option<Vector>,
    pub wall: Option<Vector>,
    pub is_on_ceiling: bool,
    pub touches: Vec<Touch>,
    pub moved: Vector,
    pub dt: f32,
    /// Whether it was not crushed in the step before.
    pub is_newly_crushed: bool,
    pub hold: Option<Hold>,
}

impl Level {
    pub fn obstacle(&self, part: PartId, point: Vector, dt: f32) -> Option<Obstacle> {
        let Origin { node, slot, .. } = self.origin(part)?;
        let collider = self.collider(node)?;
        let [from, to] = collider.passage(self.round);
        let moved = if from == to {
            Vector::ZERO
        } else {
            point - from * (to.affine_inverse() * point)
        };
        Some(Obstacle {
            node,
            slot,
            velocity: moved / dt + collider.belt(slot),
        })
    }

    pub fn touch(&self, contact: Contact<V>, speed: f32, dt: f32) -> Touch {
        let (point, normal) = (gd(contact.point), gd(contact.normal));
        Touch {
            point,
            normal,
            speed,
            obstacle: contact.part.and_then(|part| self.obstacle(part, point, dt)),
        }
    }
}

impl Outcome {
    pub fn begin(&mut self, report: Report<V>, moved: Vector, dt: f32) {
        self.is_newly_crushed = self.report.crushed.is_none() && report.crushed.is_some();
        (self.report, self.moved, self.dt) = (report, moved, dt);
        let normal = report.ground.contact().map(|contact| gd(contact.normal));
        (self.floor, self.wall) = if matches!(report.ground, Ground::Steep(_)) {
            (None, normal)
        } else {
            (normal, None)
        };
        self.is_on_ceiling = report.hit_ceiling;
        self.touches.clear();
        self.hold = None;
    }

    /// `other` tells who has an index in the crowd.
    pub fn add_bumps(
        &mut self,
        character: &Character<V>,
        is_floating: bool,
        level: &Level,
        other: impl Fn(usize) -> Option<Obstacle>,
    ) {
        for bump in character.bumps() {
            let mut touch = level.touch(bump.contact, bump.speed, self.dt);
            touch.obstacle = touch.obstacle.or_else(|| other(bump.character?));
            let rise = bump.contact.normal.dot(character.up());
            if is_floating || rise.abs() < flattest_wall(character) {
                self.wall = Some(touch.normal);
            } else if rise < 0.0 {
                self.is_on_ceiling = true;
            }
            self.touches.push(touch);
        }
    }

    pub fn real_velocity(&self) -> Vector {
        if self.dt > 0.0 {
            self.moved / self.dt
        } else {
            Vector::ZERO
        }
    }

    pub fn save(&self, state: &mut VarDictionary) {
        state.set("floor", self.floor.unwrap_or_default());
        state.set("wall", self.wall.unwrap_or_default());
        state.set("ceiling", self.is_on_ceiling);
        state.set("carried", gd(self.report.carried));
        state.set("own_velocity", gd(self.report.velocity));
        state.set("climbed", self.report.climbed);
        Hold::save(self.hold, state);
        state.set("moved", self.moved);
        state.set("delta", self.dt);
    }

    pub fn restored(state: &VarDictionary) -> Result<Self> {
        let normal = |key| {
            entry(state, key).map(|normal: Vector| (normal != Vector::ZERO).then_some(normal))
        };
        let mut report = Report::default();
        report.carried = sf(entry(state, "carried")?);
        report.velocity = sf(entry(state, "own_velocity")?);
        report.climbed = entry(state, "climbed")?;
        Ok(Self {
            report,
            floor: normal("floor")?,
            wall: normal("wall")?,
            is_on_ceiling: entry(state, "ceiling")?,
            moved: entry(state, "moved")?,
            dt: entry(state, "delta")?,
            hold: Hold::restored(state)?,
            ..Self::default()
        })
    }
}

/// The part along up of the normal of a face at the slope limit, less the library's margin.
pub fn flattest_wall(character: &Character<V>) -> f32 {
    character.config().max_slope.to_radians().cos() - 1e-3
}
