//! Godot's `move_and_slide`: a velocity in, and what is left of it out.

use surefoot::Wish;

use super::outcome::flattest_wall;
use super::*;

/// What the script asks for, beyond its velocity.
#[derive(Clone, Copy)]
pub struct Asked {
    pub drops_through: bool,
    pub on_leave: i32,
}

impl Walker {
    /// Gives the velocity that is left.
    pub fn slide(
        &mut self,
        mirror: &Mirror,
        velocity: Vector,
        asked: Asked,
        dt: f32,
    ) -> Result<Vector> {
        if !velocity.is_finite() {
            return Err(format!("velocity must be finite, but is {velocity}").into());
        }
        if dt <= 0.0 {
            // Time stands still, or no frame has run yet.
            return Ok(velocity);
        }
        let (free, up) = (self.freedom, self.up());
        let velocity = velocity * free;
        let (rise, speed) = (velocity.dot(up), velocity.length());
        let was_on_floor = self.character.is_grounded();
        // A level velocity rises by its rounding where up is not along an axis.
        let mut wish = if self.settings.is_floating {
            Wish::free(sf(velocity))
        } else if was_on_floor && rise <= ROUNDING * speed {
            Wish::walk(sf(velocity))
        } else {
            Wish::launch(sf(velocity))
        };
        if asked.drops_through {
            wish = wish.drop_through();
        }
        self.step(mirror, wish, speed, dt);

        let normals = self.outcome.touches.iter().map(|touch| touch.normal);
        if self.settings.is_floating {
            return Ok(clipped(velocity, normals));
        }
        let limit = if self.outcome.touches.is_empty() {
            0.0
        } else {
            flattest_wall(&self.character)
        };
        let walls = normals.filter(|normal| normal.dot(up) < limit);
        let across = clipped(
            level(velocity, up),
            walls
                .filter(|normal| normal.dot(up) > -limit)
                .filter_map(|normal| level(normal, up).try_normalized()),
        );
        let mut left = across + up * self.character.vertical_speed();
        if let Some(floor) = self
            .outcome
            .report
            .ground
            .contact()
            .filter(|_| was_on_floor && rise < 0.0)
        {
            // Scripts that press down find their floor among the collisions.
            let touch = mirror.level.borrow().touch(floor, -rise, dt);
            self.outcome.touches.push(touch);
        }
        if was_on_floor && !self.character.is_grounded() {
            left += self.leave_platform(asked.on_leave)?;
        }
        Ok(left * free)
    }

    /// Gives what is added to the velocity. The library's own rule is that it keeps all of the platform's, apart from that.
    fn leave_platform(&mut self, rule: i32) -> Result<Vector> {
        let (carried, up) = (gd(self.outcome.report.carried), self.up());
        let kept = match rule {
            Body::PLATFORM_ON_LEAVE_ADD_UPWARD_VELOCITY if carried.dot(up) < 0.0 => {
                level(carried, up)
            }
            Body::PLATFORM_ON_LEAVE_DO_NOTHING if carried != Vector::ZERO => Vector::ZERO,
            _ => return Ok(Vector::ZERO),
        };
        self.character.teleport(self.character.position())?;
        Ok(kept)
    }

    /// Puts it on a floor that is at most a step below.
    pub fn snap(&mut self, mirror: &Mirror, dt: f32) {
        if self.character.is_grounded() || self.settings.is_floating || dt <= 0.0 {
            return;
        }
        let before = (
            self.character.state(),
            std::mem::take(&mut self.outcome),
            self.transform,
        );
        let depth = self.character.config().step_height;
        self.step(
            mirror,
            Wish::launch(sf(self.up() * (-depth / dt))),
            depth / dt,
            dt,
        );
        let stepped = std::mem::replace(&mut self.outcome, before.1);
        if self.character.is_grounded() {
            (self.outcome.floor, self.outcome.report.ground) =
                (stepped.floor, stepped.report.ground);
        } else {
            self.character.restore(before.0);
            self.transform = before.2;
        }
    }

    /// Pushes the rigid bodies that it has walked into, each at most up to its own speed.
    pub fn push(&self) {
        for touch in &self.outcome.touches {
            let node = touch
                .obstacle
                .map(|obstacle| Gd::<RigidBody>::try_from_instance_id(obstacle.node));
            let Some(Ok(body)) = node else { continue };
            let is_wall = self.settings.is_floating
                || touch.normal.dot(self.up()).abs() < flattest_wall(&self.character);
            let way = if self.settings.is_floating {
                -touch.normal
            } else {
                level(-touch.normal, self.up()).normalized_or_zero()
            };
            let closing = touch.speed - body.get_linear_velocity().dot(way);
            if is_wall && closing > 0.0 {
                let impulse =
                    (self.settings.push_force * self.outcome.dt).min(body.get_mass() * closing);
                PhysicsServer::singleton()
                    .body_apply_central_impulse(body.get_rid(), way * impulse);
            }
        }
    }
}

/// The nearest velocity that goes into none of the surfaces.
fn clipped(velocity: Vector, normals: impl Iterator<Item = Vector> + Clone) -> Vector {
    let slack = -ROUNDING * velocity.length();
    let is_allowed =
        |velocity: &Vector| normals.clone().all(|normal| velocity.dot(normal) >= slack);
    let along = normals
        .clone()
        .filter(|&normal| velocity.dot(normal) < 0.0)
        .map(|normal| level(velocity, normal));
    let creases = normals.clone().flat_map(|a| {
        let along = move |b| level(level(velocity, a), level(b, a).normalized_or_zero());
        normals.clone().map(along)
    });
    [velocity]
        .into_iter()
        .chain(along)
        .chain(creases)
        .find(is_allowed)
        .unwrap_or_default()
}
