//! The pure functions. Plain arithmetic (`+`, `dot`, `cross`, `lerp`) passes NaN on, as on floats.

use surefoot::math::{Sectors, angle};
use surefoot::{Quat, Vec2, Vec3};

use super::Input;
use super::guides::SIDES;
use crate::{accepted, sound};

/// What the vectors and the axes of both dimensions have by the same name.
macro_rules! shared {
    ($input:ident, $axes:ident, $a:ident, $b:ident, $c:ident, $x:ident, $y:ident) => {
        sound((
            $a.length(),
            $a.distance($b),
            $a.try_normalize(),
            $a.angle_to($b),
        ));
        sound((
            $a.project_onto($b),
            $a.length_along($b),
            $a.split($b),
            $a.slide($b),
        ));
        sound((
            $a.reflect($b),
            $a.slide_direction($b),
            $a.along_slope($b, $c),
        ));
        sound(($a.nearest_on_plane($b, $c), $a.nearest_on_line($b, $c)));
        sound(($a.nearest_on_segment($b, $c), $a.smooth_toward($b, $x, $y)));
        sound(($axes.direction($a, $b), $axes.heading($a), $axes.facing($x)));
        sound((
            $axes.right_of($a),
            $axes.locate($a, $b, $c),
            $axes.winding($a, $b),
        ));
        sound(($axes.turn($a, $x), $axes.turn_toward($a, $b, $x, $y)));
        sound(($axes.smooth_toward($a, $b, $x, $y), $axes.look_rotation($a)));
        sound($axes.along_wall($a, $b, &mut $input.pick(&SIDES)));
        $axes.view_cone($input.fov(), $a).contains($b);
    };
}

pub fn any(input: &mut Input) {
    let [x, y] = [(); 2].map(|()| input.number());
    match input.byte() % 4 {
        0 => {
            let (axes, [a, b, c]) = (input.axes(), [(); 3].map(|()| input.vector::<Vec3>()));
            shared!(input, axes, a, b, c, x, y);
            sound((Vec3::plane_normal(a, b, c), a.signed_angle_to(b, c)));
            sound((axes.elevation(a), axes.slope_rotation(a, b)));
            sound((Quat::from_axis_angle(a, x), Quat::between(a, b)));
        }
        1 => {
            let (axes, [a, b, c]) = (input.axes2(), [(); 3].map(|()| input.vector::<Vec2>()));
            shared!(input, axes, a, b, c, x, y);
            sound((a.rotate(x), a.signed_angle_to(b)));
            sound((axes.side_view_direction(a, b), axes.slope_rotation(a)));
        }
        2 => {
            let (a, b) = (input.quat(), input.quat());
            sound((a.try_normalize(), a.angle_to(b), a.slerp(b, x)));
            sound((a.turn_toward(b, x, y), a.smooth_toward(b, x, y)));
        }
        _ => {
            let [rate, dt] = [(); 2].map(|()| input.number());
            sound((angle::wrap(x), angle::shortest_turn(x, y)));
            sound((
                angle::turn_toward(x, y, rate, dt),
                angle::smooth_toward(x, y, rate, dt),
            ));
            let sectors = accepted(Sectors::new(input.word()))
                .unwrap_or(Sectors::FOUR)
                .margin(y);
            sound(sectors.centre(sectors.pick(x, Some(input.word()))));
            sound((sectors.centre(input.word()), sectors.way(x, None)));
        }
    }
}
