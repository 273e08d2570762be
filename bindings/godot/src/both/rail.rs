//! Rails, for scripts.

use surefoot::rail::{self, Ends};

use super::*;

twin!(
    #[derive(GodotClass)]
    #[twin(SurefootRail2D(RefCounted), SurefootRail3D(RefCounted), no_init)]
    /// A path whose nearest point is exact and the same on every machine: for grinding, zip lines and cameras.
    pub struct Rail {
        rail: rail::Rail<V>,
    }
);

#[godot_api]
impl Rail {
    /// A rail through two or more points: a curve, or else straight pieces. `null` if the points make none.
    #[func]
    fn through(
        points: Points,
        #[opt(default = true)] smooth: bool,
        #[opt(default = false)] closed: bool,
    ) -> Option<Gd<Self>> {
        let points = points.as_slice().iter().copied().map(sf);
        let ends = if closed { Ends::Closed } else { Ends::Open };
        let rail = if smooth {
            rail::Rail::smooth(points, ends)
        } else {
            rail::Rail::polyline(points, ends)
        };
        let rail =
            rail.inspect_err(|error| godot_error!("surefoot: {}: {error}", Self::class_id()));
        Some(Gd::from_object(Self { rail: rail.ok()? }))
    }

    /// From its start to its end.
    #[func]
    fn get_length(&self) -> f32 {
        self.rail.length()
    }

    /// How far from its start it comes nearest to a point.
    #[func]
    fn get_closest_offset(&self, to_point: Vector) -> f32 {
        self.rail.nearest(sf(to_point)).along
    }

    /// Its point at this length from the start.
    #[func]
    fn get_position(&self, offset: f32) -> Vector {
        gd(self.rail.at(offset).position)
    }

    /// Its unit direction at this length from the start.
    #[func]
    fn get_tangent(&self, offset: f32) -> Vector {
        gd(self.rail.at(offset).tangent)
    }
}
