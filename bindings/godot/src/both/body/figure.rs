//! A body's size, from its collision shape.

use surefoot::Mesh;

use super::*;
use crate::complaints::Fault;
use crate::watch::{Edition, Watch};

/// The library's body is smaller than the shape by this share of its size. With its skin of a fortieth, the shape then
/// keeps about Godot's own margin from the level, and what touches the shape does not push the body.
const INSET: f32 = 1.0 / 45.0;

/// A shape as a body, in its own axes.
#[derive(Clone, Copy)]
pub struct Outline {
    pub centre: Vector,
    /// Half its size along each axis.
    pub half: Vector,
    pub is_box: bool,
    /// Whether the body has the very form of the shape.
    pub is_exact: bool,
}

impl Outline {
    pub fn round(half: Vector) -> Self {
        Self {
            centre: Vector::ZERO,
            half,
            is_box: false,
            is_exact: true,
        }
    }

    /// In 2D the box around a mesh, and in 3D a capsule as wide and as tall.
    pub fn around(mesh: &Mesh<V>) -> Option<Self> {
        let [low, high] = mesh.bounds()?.map(gd);
        let is_box = axes().count() == 2;
        Some(Self {
            centre: (low + high) / 2.0,
            half: (high - low) / 2.0,
            is_box,
            is_exact: false,
        })
    }

    fn transformed(self, transform: &Transform) -> Self {
        let is_ball = !self.is_box && self.half == Vector::splat(self.half.x);
        let lean = turn(transform, UP).normalized_or_zero().dot(UP).abs();
        let half = if is_ball || !self.is_box && self.is_exact && lean > 1.0 - ROUNDING {
            // The box around a turned box would be wider than the round shape in it.
            self.half * scale_of(transform)
        } else {
            turned_half(transform, self.half)
        };
        let is_exact = self.is_exact && (is_ball || lean > 1.0 - ROUNDING);
        Self {
            centre: *transform * self.centre,
            half,
            is_exact,
            ..self
        }
    }
}

/// The lengths of a transform's axes.
pub fn scale_of(transform: &Transform) -> Vector {
    snapped_to_one(
        axes()
            .map(|axis| axis * turn(transform, axis).length())
            .sum(),
    )
}

/// The size of an outline in the world.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Size {
    pub radius: f32,
    pub height: f32,
    pub is_box: bool,
}

impl Size {
    pub fn of(outline: &Outline, scale: Vector) -> Self {
        let half = outline.half * scale;
        let widest = level(half, UP).to_array().into_iter().fold(0.0, f32::max);
        let radius = if outline.is_box {
            widest
        } else {
            widest.min(half.y)
        };
        Self {
            radius,
            height: 2.0 * half.y,
            is_box: outline.is_box,
        }
    }

    pub fn inset(&self) -> f32 {
        INSET * self.radius.min(self.height / 2.0)
    }
}

/// The first shape that is not disabled.
pub struct Figure {
    pub outline: Outline,
    pub shape: Gd<Shape>,
    pub owner: u32,
    pub local: Transform,
    edition: Edition,
}

impl Figure {
    pub fn of(body: &mut Gd<PhysicsBody>, watch: &Watch) -> Result<Option<Self>> {
        let Some((owner, shape, outline)) = outlines(body)?.into_iter().next() else {
            return Ok(None);
        };
        let (local, edition) = (body.shape_owner_get_transform(owner), watch.edition(&shape));
        Ok(Some(Self {
            outline,
            shape,
            owner,
            local,
            edition,
        }))
    }

    /// Whether the node still has this shape in this place. Its children must not have changed.
    pub fn holds(&self, body: &Live<PhysicsBody>) -> bool {
        body.has_shape(self.owner, &self.local, &self.shape)
    }

    pub fn is_resized(&self, watch: &Watch) -> bool {
        watch.edition(&self.shape) != self.edition
    }
}

/// Of each shape that is not disabled, in the body's axes. Rays are passed over: games add them to climb stairs.
fn outlines(body: &mut Gd<PhysicsBody>) -> Result<Vec<(u32, Gd<Shape>, Outline)>> {
    let mut found = Vec::new();
    for &owner in body.get_shape_owners().as_slice() {
        let owner = owner as u32;
        let count = if body.is_shape_owner_disabled(owner) {
            0
        } else {
            body.shape_owner_get_shape_count(owner)
        };
        let local = body.shape_owner_get_transform(owner);
        let mut whole: Option<(Gd<Shape>, Outline)> = None;
        // A polygon that is not convex comes as several shapes.
        for shape in (0..count).filter_map(|k| body.shape_owner_get_shape(owner, k)) {
            let Some(next) = outline_of(&shape)? else {
                continue;
            };
            let outline = &mut whole.get_or_insert((shape, next)).1;
            if count > 1 {
                let low = (outline.centre - outline.half).coord_min(next.centre - next.half);
                let high = (outline.centre + outline.half).coord_max(next.centre + next.half);
                (outline.centre, outline.half) = ((low + high) / 2.0, (high - low) / 2.0);
            }
        }
        found.extend(whole.map(|(shape, outline)| (owner, shape, outline.transformed(&local))));
    }
    Ok(found)
}

/// Says what is used in place of shapes that a body cannot have.
pub fn check_shapes(body: &mut Gd<PhysicsBody>) -> Result {
    let found = outlines(body)?;
    let Some((_, shape, outline)) = found.first() else {
        return Ok(());
    };
    let Size {
        radius,
        height,
        is_box,
    } = Size::of(outline, Vector::ONE);
    let (form, width) = (if is_box { "box" } else { "capsule" }, 2.0 * radius);
    let used = format!("It moves as an upright {form} {width:.2} wide and {height:.2} tall");
    if !outline.is_exact {
        let class = shape.get_class();
        Err(Fault(format!(
            "{used}, in place of its {class}. Only an upright {BODY_SHAPES} is used as it is."
        )))
    } else if found.len() > 1 {
        Err(Fault(format!(
            "{used}: only the first of its shapes that is not disabled counts."
        )))
    } else {
        Ok(())
    }
}
