//! Where an entity is in the world, at this very moment.
//!
//! `GlobalTransform` will not do: it is a frame old, holds interpolated places, and is rounded
//! differently on different processors.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use surefoot::{Quat, Vec3};

use crate::family::{All, climb};

/// Scale factors that differ by less than this share count as one, as exporters' rounding makes them.
const EVEN_WITHIN: f32 = 1e-5;

pub(crate) type Hierarchy<'w, 's> = All<'w, 's, (&'static Transform, Option<&'static ChildOf>)>;

/// A linear map, as the images of the three axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stretch([Vec3; 3]);

impl Stretch {
    fn scaling(Vec3 { x, y, z }: Vec3) -> Self {
        Self([Vec3::X * x, Vec3::Y * y, Vec3::Z * z])
    }

    pub fn apply(&self, point: Vec3) -> Vec3 {
        let [x, y, z] = self.0;
        x * point.x + y * point.y + z * point.z
    }

    fn undo(&self, point: Vec3) -> Vec3 {
        let [x, y, z] = self.0;
        let rows = [y.cross(z), z.cross(x), x.cross(y)];
        Vec3::from(rows.map(|row| row.dot(point))) / x.dot(rows[0])
    }

    /// `None` if it does more than scale along the axes.
    pub fn as_scale(&self) -> Option<Vec3> {
        let [x, y, z] = self.0;
        let scale = Vec3::new(x.x, y.y, z.z);
        (*self == Self::scaling(scale)).then_some(scale)
    }

    fn is_even(&self) -> bool {
        self.as_scale()
            .is_some_and(|Vec3 { x, y, z }| (y - x).abs() + (z - x).abs() <= EVEN_WITHIN * x.abs())
    }

    fn turned(self, rotation: Quat) -> Self {
        Self(self.0.map(|axis| turn(rotation, axis)))
    }
}

fn turn(rotation: Quat, vector: Vec3) -> Vec3 {
    if rotation == Quat::IDENTITY {
        return vector;
    }
    let unit = rotation.try_normalize();
    unit.map_or(Vec3::splat(f32::NAN), |unit| unit * vector)
}

/// Points are stretched, then turned, then moved.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub position: Vec3,
    pub rotation: Quat,
    pub stretch: Stretch,
}

impl Placement {
    /// `None` if the entity has no `Transform`.
    pub fn of(entity: Entity, hierarchy: &Hierarchy) -> Option<Self> {
        let line = climb(hierarchy.get(entity).ok(), |&(_, child_of)| {
            hierarchy.get(child_of?.parent()).ok()
        });
        Self::of_line(line.map(|(transform, _)| transform))
    }

    /// From an entity's transform and those of its ancestors, nearest first.
    fn of_line<'a>(mut line: impl Iterator<Item = &'a Transform>) -> Option<Self> {
        let transform = line.next()?;
        let own = Self {
            position: transform.translation.into(),
            rotation: transform.rotation.into(),
            stretch: Stretch::scaling(transform.scale.into()),
        };
        Some(Self::of_line(line).map_or(own, |parent| parent.with_child(own)))
    }

    fn with_child(&self, child: Self) -> Self {
        // Only an even scale can change places with a rotation.
        let (rotation, inner) = if self.stretch.is_even() {
            (self.rotation * child.rotation, child.stretch)
        } else {
            (self.rotation, child.stretch.turned(child.rotation))
        };
        Self {
            position: self.point(child.position),
            rotation,
            stretch: Stretch(inner.0.map(|axis| self.stretch.apply(axis))),
        }
    }

    /// The same placement, with its rotation as a part of the stretch.
    pub fn unturned(self) -> Self {
        Self {
            rotation: Quat::IDENTITY,
            stretch: self.stretch.turned(self.rotation),
            ..self
        }
    }

    pub fn vector(&self, local: Vec3) -> Vec3 {
        turn(self.rotation, self.stretch.apply(local))
    }

    pub fn point(&self, local: Vec3) -> Vec3 {
        self.vector(local) + self.position
    }

    pub fn to_local(self, point: Vec3) -> Vec3 {
        let unturned = turn(self.rotation.inverse(), point - self.position);
        self.stretch.undo(unturned)
    }

    pub fn check(self) -> Result<Self, &'static str> {
        let finite = self.position.is_finite() && self.vector(Vec3::splat(1.0)).is_finite();
        let cause = "its Transform, or an ancestor's, is not finite or has a rotation of zero";
        finite.then_some(self).ok_or(cause)
    }
}
