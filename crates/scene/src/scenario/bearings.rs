//! Up, forward and right in a scenario, whatever its dimensions and axes.

use surefoot::{Axes, Axes2, Quat, Vec2, Vec3, Vector};

use super::{AxesName, Key, Scenario};

impl Scenario {
    /// The unit vector against gravity. Seen from above, it points up the screen.
    pub fn up_direction(&self) -> Vec3 {
        match self.dimensions {
            2 => self.axes2().up().to_vec3(),
            _ => self.axes3().up(),
        }
    }

    /// The way from a body's feet to its head; zero in a view from above, where it has neither.
    pub(crate) fn body_up(&self) -> Vec3 {
        if self.is_top_down() {
            Vec3::ZERO
        } else {
            self.up_direction()
        }
    }

    /// The unit vector that a character faces unless told otherwise.
    pub fn forward(&self) -> Vec3 {
        match self.dimensions {
            2 => self.axes2().forward().to_vec3(),
            _ => self.axes3().forward(),
        }
    }

    /// The axes of a 3D scenario, turned to its `up`.
    pub fn axes3(&self) -> Axes {
        let axes = self.axes.axes();
        self.up.and_then(|up| axes.with_up(up).ok()).unwrap_or(axes)
    }

    /// The axes of a 2D scenario, turned to its `up`.
    pub(crate) fn axes2(&self) -> Axes2 {
        let axes = match self.axes {
            AxesName::Screen => Axes2::SCREEN,
            _ => Axes2::Y_UP,
        };
        let turned = self
            .up
            .and_then(|up| axes.with_up(Vec2::from_vec3(up)).ok());
        turned.unwrap_or(axes)
    }

    /// Degrees that `velocity` is right of `facing` for a body with this `up`; `None` if either has no level part.
    pub(crate) fn direction(&self, velocity: Vec3, facing: Vec3, up: Vec3) -> Option<f32> {
        let (flat, is_tipped) = (Vec2::from_vec3, up != self.body_up());
        match (self.dimensions, self.is_top_down()) {
            (2, true) => self.axes2().direction(flat(velocity), flat(facing)),
            (2, false) => {
                let axes = self.axes2();
                let axes = if is_tipped {
                    axes.with_up(flat(up)).ok()?
                } else {
                    axes
                };
                axes.side_view_direction(flat(velocity), flat(facing))
            }
            _ => {
                let axes = self.axes3();
                let axes = if is_tipped {
                    axes.with_up(up).ok()?
                } else {
                    axes
                };
                axes.direction(velocity, facing)
            }
        }
    }

    /// The axis about which a positive turn is counter-clockwise, seen from above or as 2D is drawn.
    pub(crate) fn yaw_axis(&self) -> Vec3 {
        match (self.dimensions, self.axes) {
            (2, AxesName::Screen) => -Vec3::Z,
            (2, _) => Vec3::Z,
            _ if self.axes3().is_right_handed() => self.up_direction(),
            _ => -self.up_direction(),
        }
    }

    /// The axes of yaw, pitch and roll, each turned about by the right-hand rule.
    pub fn turning_axes(&self) -> [Vec3; 3] {
        let axes = self.axes3();
        [
            self.yaw_axis(),
            axes.forward().cross(axes.up()),
            axes.up().cross(axes.right()),
        ]
    }
}

impl Key {
    /// Its roll, then its pitch, then its yaw, about a scenario's [`turning_axes`](Scenario::turning_axes).
    pub(crate) fn rotation(&self, [yaw, pitch, roll]: [Vec3; 3]) -> Quat {
        let turn = Quat::from_axis_angle(yaw, self.yaw);
        if self.pitch == 0.0 && self.roll == 0.0 {
            return turn;
        }
        turn * Quat::from_axis_angle(pitch, self.pitch) * Quat::from_axis_angle(roll, self.roll)
    }
}

impl Scenario {
    /// The settings for a map of this scenario's level. If `parallel`, it is baked on rayon's current pool where there is one.
    pub fn bake<V: surefoot::Vector>(
        &self,
        config: surefoot::Config,
        parallel: bool,
    ) -> surefoot::route::Bake<V> {
        let bake = surefoot::route::Bake::new(config);
        let bake = if self.is_top_down() {
            bake
        } else {
            bake.up(V::from_vec3(self.up_direction()))
        };
        match parallel {
            #[cfg(feature = "rayon")]
            true => bake.parallel(),
            _ => bake,
        }
    }
}
