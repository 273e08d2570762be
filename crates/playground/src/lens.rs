//! From the scenario's coordinates to the screen, and back.

use kiss3d::egui::{Pos2, Vec2 as Size, vec2};
use surefoot::Vec3;

/// A camera at one instant. In 2D it has no perspective.
#[derive(Clone, Copy)]
pub struct Lens {
    pub eye: Vec3,
    pub right: Vec3,
    pub up: Vec3,
    /// Zero in 2D.
    pub forward: Vec3,
    /// Points on the screen for one length; in 3D, at a depth of 1.
    pub zoom: f32,
    /// Nothing nearer is shown.
    pub near: f32,
    pub screen: Size,
}

impl Lens {
    fn depth(&self, point: Vec3) -> f32 {
        if self.forward == Vec3::ZERO {
            1.0
        } else {
            (point - self.eye).dot(self.forward)
        }
    }

    /// `None` for a point behind the camera.
    pub fn project(&self, point: Vec3) -> Option<Pos2> {
        let (offset, depth) = (point - self.eye, self.depth(point));
        let across = vec2(offset.dot(self.right), -offset.dot(self.up));
        (depth >= self.near).then(|| (self.screen / 2.0 + across * (self.zoom / depth)).to_pos2())
    }

    /// The part of a segment that is in front of the camera.
    pub fn project_segment(&self, [from, to]: [Vec3; 2]) -> Option<[Pos2; 2]> {
        let end = |end: Vec3, other: Vec3| {
            let share = (2.0 * self.near - self.depth(end)) / (self.depth(other) - self.depth(end));
            self.project(end)
                .or_else(|| self.project(end.lerp(other, share.clamp(0.0, 1.0))))
        };
        Some([end(from, to)?, end(to, from)?])
    }

    /// The origin and direction of what a place on the screen shows. In 2D the direction is zero.
    pub fn ray(&self, place: Pos2) -> (Vec3, Vec3) {
        let across = (place.to_vec2() - self.screen / 2.0) / self.zoom;
        let offset = self.right * across.x - self.up * across.y;
        if self.forward == Vec3::ZERO {
            (self.eye + offset, Vec3::ZERO)
        } else {
            (self.eye, self.forward + offset)
        }
    }

    /// What a place on the screen shows of the plane through `point`; in 2D, of the scene.
    pub fn on_plane(&self, place: Pos2, point: Vec3, normal: Vec3) -> Option<Vec3> {
        let (origin, direction) = self.ray(place);
        if direction == Vec3::ZERO {
            return Some(origin);
        }
        let along = (point - origin).dot(normal) / direction.dot(normal);
        (along > 0.0 && along.is_finite()).then(|| origin + direction * along)
    }
}
