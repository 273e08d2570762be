//! `KHR_implicit_shapes` as triangles, about the origin and along y.

use std::f64::consts::{FRAC_PI_2, TAU};

use serde::Deserialize;
use surefoot::Vec3;

use crate::error::{Fault, quote};
use crate::mesh::Soup;

/// Of a round shape. With this many it is nowhere more than 1% of its radius inside the true one.
const SIDES: u32 = 32;
/// In metres: the width given to a plane that has no end.
const ENDLESS: f64 = 2000.0;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ImplicitShape {
    #[serde(rename = "type")]
    kind: String,
    #[serde(rename = "box")]
    cuboid: Sizes,
    sphere: Sizes,
    capsule: Sizes,
    cylinder: Sizes,
    plane: Sizes,
}

/// Those of any shape, with the extension's defaults.
#[derive(Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Sizes {
    size: [f64; 3],
    radius: f64,
    height: f64,
    radius_bottom: f64,
    radius_top: f64,
    size_x: f64,
    size_z: f64,
}

impl Default for Sizes {
    fn default() -> Self {
        Self {
            size: [1.0; 3],
            radius: 0.5,
            height: 0.5,
            radius_bottom: 0.25,
            radius_top: 0.25,
            size_x: ENDLESS,
            size_z: ENDLESS,
        }
    }
}

impl ImplicitShape {
    pub fn triangles(&self) -> Result<Soup, Fault> {
        let round = |it: &Sizes| lengths([it.height, it.radius_bottom, it.radius_top]);
        Ok(match self.kind.as_str() {
            "box" => cuboid(lengths(self.cuboid.size)?, 0..6),
            "plane" => cuboid(lengths([self.plane.size_x, 0.0, self.plane.size_z])?, 3..4),
            "sphere" => capsule(lengths([0.0, self.sphere.radius, self.sphere.radius])?),
            "capsule" => capsule(round(&self.capsule)?),
            "cylinder" => {
                let [height, bottom, top] = round(&self.cylinder)?;
                let y = height / 2.0;
                lathe(vec![[0.0, -y], [bottom, -y], [top, y], [0.0, y]])
            }
            other => return Err(format!("a shape of type {} is not read", quote(other)).into()),
        })
    }
}

fn lengths(lengths: [f64; 3]) -> Result<[f64; 3], Fault> {
    match lengths.iter().find(|&&length| length < 0.0) {
        Some(length) => Err(format!("a size of {length} is negative").into()),
        None => Ok(lengths),
    }
}

/// Some of a box's sides, which are in the order -x, +x, -y, +y, -z, +z.
fn cuboid(size: [f64; 3], sides: std::ops::Range<usize>) -> Soup {
    const QUADS: [[u32; 4]; 6] = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];
    let corner = |bits: u32| [0, 1, 2].map(|i| (size[i] * (f64::from(bits >> i & 1) - 0.5)) as f32);
    let halves = |&[a, b, c, d]: &[u32; 4]| [[a, b, c], [a, c, d]];
    Soup {
        vertices: (0..8).map(|bits| corner(bits).into()).collect(),
        triangles: QUADS[sides].iter().flat_map(halves).collect(),
    }
}

/// The hull of two balls whose centres are `height` apart.
fn capsule([height, bottom, top]: [f64; 3]) -> Soup {
    // The latitude at which the side touches both.
    let touch = match bottom == top {
        true => 0.0,
        false => libm::asin(((bottom - top) / height).clamp(-1.0, 1.0)),
    };
    let mut outline = Vec::new();
    for (radius, centre, from, to) in [
        (bottom, -height / 2.0, -FRAC_PI_2, touch),
        (top, height / 2.0, touch, FRAC_PI_2),
    ] {
        let steps = ((to - from) / TAU * f64::from(SIDES)).ceil();
        for step in (0..=steps as u32).filter(|_| steps > 0.0) {
            let (sin, cos) = libm::sincos(from + (to - from) * f64::from(step) / steps);
            let reach = if sin.abs() == 1.0 { 0.0 } else { radius * cos };
            outline.push([reach, centre + radius * sin]);
        }
    }
    lathe(outline)
}

/// Turns an outline of radii and heights, from the bottom up, about the y axis.
fn lathe(mut outline: Vec<[f64; 2]>) -> Soup {
    outline.dedup();
    let mut soup = Soup::default();
    for &[radius, y] in &outline {
        soup.vertices.extend((0..SIDES).map(|side| {
            let (sin, cos) = libm::sincos(TAU * f64::from(side) / f64::from(SIDES));
            Vec3::from([radius * cos, y, radius * sin].map(|value| value as f32))
        }));
    }
    for (ring, ends) in (0..).zip(outline.windows(2)) {
        for side in 0..SIDES {
            let [a, b] = [side, (side + 1) % SIDES].map(|side| ring * SIDES + side);
            soup.triangles
                .extend((ends[0][0] > 0.0).then_some([a, a + SIDES, b]));
            soup.triangles
                .extend((ends[1][0] > 0.0).then_some([b, a + SIDES, b + SIDES]));
        }
    }
    soup
}
