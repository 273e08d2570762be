//! Godot's rules for platforms, where they are not the library's: that every floor carries a body, and no wall does.

use surefoot::Contact;

use super::outcome::flattest_wall;
use super::*;

/// A floor that must not carry the body, or a wall that must.
#[derive(Clone, Copy, Default)]
pub struct Hold {
    key: u64,
    point: Vector,
    normal: Vector,
}

impl Hold {
    pub fn save(hold: Option<Self>, state: &mut VarDictionary) {
        let Self { key, point, normal } = hold.unwrap_or_default();
        state.set("hold_key", key as i64);
        state.set("hold_point", point);
        state.set("hold_normal", normal);
    }

    pub fn restored(state: &VarDictionary) -> Result<Option<Self>> {
        let hold = Self {
            key: entry::<i64>(state, "hold_key")? as u64,
            point: entry(state, "hold_point")?,
            normal: entry(state, "hold_normal")?,
        };
        Ok((hold.normal != Vector::ZERO).then_some(hold))
    }
}

impl Walker {
    /// The velocity that undoes the carrying by such a floor, or does that of such a wall.
    pub(super) fn drift(&self, mirror: &Mirror, dt: f32) -> Vector {
        let drift = self.outcome.hold.and_then(|Hold { key, point, normal }| {
            let scene = mirror.level.borrow();
            let velocity = scene
                .obstacle(scene.world().find(key)?, point, dt)?
                .velocity;
            Some(if self.character.is_grounded() {
                -level(velocity, self.up())
            } else {
                // A wall that comes nearer pushes it anyway.
                velocity - normal * velocity.dot(normal).max(0.0)
            })
        });
        drift.unwrap_or_default()
    }

    /// After a step with this drift, counts it as the platform's share, and notes the hold for the next.
    pub(super) fn note_hold(&mut self, mirror: &Mirror, drift: Vector, wall_layers: u32) {
        let floor_layers = self.settings.platform_floor_layers;
        if (floor_layers, wall_layers, drift) == (u32::MAX, 0, Vector::ZERO) {
            return;
        }
        let report = &mut self.outcome.report;
        (report.velocity, report.carried) =
            (report.velocity - sf(drift), report.carried + sf(drift));
        let (scene, character) = (mirror.level.borrow(), &self.character);
        let layers = |contact: &Contact<V>| Some(scene.origin(contact.part?)?.layers);
        let contact = if character.is_grounded() {
            let floor = report.ground.contact();
            floor.filter(|floor| layers(floor).is_some_and(|layers| layers & floor_layers == 0))
        } else {
            let is_wall = |contact: &Contact<V>| {
                self.settings.is_floating
                    || contact.normal.dot(character.up()).abs() < flattest_wall(character)
            };
            let mut walls = character.bumps().map(|bump| bump.contact).filter(is_wall);
            walls.find(|wall| layers(wall).is_some_and(|layers| layers & wall_layers != 0))
        };
        self.outcome.hold = contact.and_then(|contact| {
            Some(Hold {
                key: scene.world().key(contact.part?)?,
                point: gd(contact.point),
                normal: gd(contact.normal),
            })
        });
    }

    /// Gives what is added to the velocity. By itself the library keeps all of a part's, apart from that, and none of a body's.
    pub(super) fn leave_platform(&mut self, rule: i32, was_body: bool) -> Result<Vector> {
        let (carried, up) = (gd(self.outcome.report.carried), self.up());
        let kept = match rule {
            Body::PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY if carried.dot(up) < 0.0 => {
                level(carried, up)
            }
            Body::PLATFORM_ON_LEAVE_DO_NOTHING if carried != Vector::ZERO => Vector::ZERO,
            _ if was_body => return Ok(carried),
            _ => return Ok(Vector::ZERO),
        };
        self.character.teleport(self.character.position())?;
        Ok(kept)
    }
}
