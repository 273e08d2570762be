//! Godot's `move_and_slide`: a velocity in, and what is left of it out.

use surefoot::Wish;

use super::outcome::flattest_wall;
use super::*;

/// A snap is a step of so few seconds that nothing else moves the body in it.
const INSTANT: f32 = 1e-5;
/// Walls whose normals have a larger cosine, that of 15 degrees, are one curved wall and no corner.
const ONE_WALL: f32 = 0.966;

/// What the script asks for, beyond its velocity.
#[derive(Clone, Copy)]
pub struct Asked {
    pub drops_through: bool,
    pub on_leave: i32,
    pub wall_layers: u32,
    pub snap_length: f32,
    pub stops_on_slope: bool,
    pub slides_on_ceiling: bool,
    pub min_slide_angle: f32,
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
        let (velocity, drift) = (velocity * self.freedom, self.drift(mirror, dt));
        let left = if self.settings.is_floating {
            self.float(mirror, velocity, drift, asked.min_slide_angle, dt);
            velocity
        } else {
            self.walk(mirror, velocity, drift, asked, dt)?
        };
        self.note_hold(mirror, drift, asked.wall_layers);
        Ok(left * self.freedom)
    }

    fn walk(
        &mut self,
        mirror: &Mirror,
        velocity: Vector,
        drift: Vector,
        asked: Asked,
        dt: f32,
    ) -> Result<Vector> {
        let (up, was_on_floor) = (self.up(), self.character.is_grounded());
        let (rise, speed) = (velocity.dot(up), velocity.length());
        let (was_on_body, was_held) = (self.is_riding(), self.outcome.hold.is_some());
        // A level velocity rises by its rounding where up is not along an axis.
        let keeps_to_floor = was_on_floor && rise <= ROUNDING * speed;
        let mut wish = match self.outcome.floor {
            _ if !keeps_to_floor => Wish::launch(sf(velocity)),
            Some(floor) if !asked.stops_on_slope => {
                Wish::walk(sf(velocity + level(up * rise, floor)))
            }
            _ => Wish::walk(sf(velocity)),
        };
        if asked.drops_through {
            wish = wish.drop_through();
        }
        self.step(
            mirror,
            wish.displace(sf(drift * dt)),
            speed + drift.length(),
            dt,
        );
        if keeps_to_floor && !asked.drops_through && asked.snap_length > self.settings.step_height {
            self.snap(mirror, asked.snap_length);
        }

        let mut left = self.velocity_left(velocity, asked.slides_on_ceiling && rise > 0.0);
        let ground = self.outcome.report.ground.contact();
        if let Some(floor) = ground.filter(|_| was_on_floor && rise < 0.0) {
            // Scripts that press down find their floor among the collisions.
            let touch = mirror.level.borrow().touch(floor, -rise, dt);
            self.outcome.touches.push(touch);
        }
        if was_on_floor && !self.character.is_grounded() {
            let rule = if was_held {
                Body::PLATFORM_ON_LEAVE_DO_NOTHING
            } else {
                asked.on_leave
            };
            left += self.leave_platform(rule, was_on_body)?;
        }
        Ok(left)
    }

    /// What the walls, the floor and the ceiling of the last step leave of a velocity.
    fn velocity_left(&self, velocity: Vector, slides_on_ceiling: bool) -> Vector {
        let up = self.up();
        let rise = up * self.character.vertical_speed();
        if self.outcome.touches.is_empty() {
            return level(velocity, up) + rise;
        }
        let limit = flattest_wall(&self.character);
        let normals = self.outcome.touches.iter().map(|touch| touch.normal);
        let walls = normals
            .clone()
            .filter(|normal| normal.dot(up).abs() < limit)
            .filter_map(|normal| level(normal, up).try_normalized());
        let ceilings = normals.filter(|normal| normal.dot(up) <= -limit);
        if slides_on_ceiling && ceilings.clone().any(|normal| velocity.dot(normal) < 0.0) {
            return clipped(velocity, walls.chain(ceilings));
        }
        clipped(level(velocity, up), walls) + rise
    }

    /// As in Godot, it goes along a wall at its whole speed, or not at all if it meets that nearly head-on.
    fn float(&mut self, mirror: &Mirror, velocity: Vector, drift: Vector, min_angle: f32, dt: f32) {
        let before = (self.character.state(), self.outcome.report, self.transform);
        let go = |walker: &mut Self, velocity: Vector| {
            let wish = Wish::free(sf(velocity)).displace(sf(drift * dt));
            walker.step(mirror, wish, velocity.length() + drift.length(), dt);
        };
        let go_again = |walker: &mut Self, velocity: Vector| {
            walker.character.restore(before.0);
            (walker.outcome.report, walker.transform) = (before.1, before.2);
            go(walker, velocity);
        };
        let is_only = |walker: &Self, wall: Vector| {
            let mut touches = walker.outcome.touches.iter();
            touches.all(|touch| touch.normal.dot(wall) > ONE_WALL)
        };
        go(self, velocity);
        let wall = self.outcome.touches.first().map(|touch| touch.normal);
        let Some(wall) = wall.filter(|&wall| is_only(self, wall)) else {
            return;
        };
        let (speed, into, along) = (
            velocity.length(),
            -velocity.dot(wall),
            level(velocity, wall),
        );
        if into.min(along.length()) <= ROUNDING * speed {
            return;
        }
        // The cosine is the library's, which is the same on every machine.
        let turn = surefoot::Pose2::default().turned(min_angle.to_degrees().min(90.0));
        let is_head_on = into > speed * turn.transform_point([1.0, 0.0]).x;
        let gain = if is_head_on {
            0.0
        } else {
            speed / along.length()
        };
        let approach = -(gd(self.outcome.report.velocity) - drift).dot(wall);
        let share_at_wall = (1.0 - approach / into).clamp(0.0, 1.0);
        go_again(self, velocity + along * (share_at_wall * (gain - 1.0)));
        // At that speed it would overshoot a corner, to and fro.
        if !is_only(self, wall) {
            go_again(self, velocity);
        }
    }

    /// Puts it on a floor that is at most `length` or a step below, and gives whether there was one.
    pub fn snap(&mut self, mirror: &Mirror, length: f32) -> bool {
        if self.character.is_grounded() || self.settings.is_floating {
            return false;
        }
        let (state, transform) = (self.character.state(), self.transform);
        let outcome = std::mem::take(&mut self.outcome);
        let depth = length.max(self.character.config().step_height);
        let wish = Wish::launch(V::ZERO).displace(sf(self.up() * -depth));
        self.step(mirror, wish, depth / INSTANT, INSTANT);
        let stepped = std::mem::replace(&mut self.outcome, outcome);
        let has_landed = self.character.is_grounded();
        if has_landed {
            (self.outcome.floor, self.outcome.report.ground) =
                (stepped.floor, stepped.report.ground);
            self.outcome.moved += stepped.moved;
            self.outcome.hold = None;
        } else {
            self.character.restore(state);
            self.transform = transform;
        }
        self.take_seat(mirror, self.outcome.moved.length());
        has_landed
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
