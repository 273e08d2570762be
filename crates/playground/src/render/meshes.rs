//! Meshes for the graphics card, in metres with y up.

use std::cell::RefCell;
use std::f32::consts::{PI, TAU};
use std::rc::Rc;
use std::sync::Arc;

use kiss3d::glamx::{Vec2, Vec3, Vec3Swizzles};
use kiss3d::resource::{GpuMesh3d, Texture};
use kiss3d::scene::SceneNode3d;

use crate::sketch::Shape;

fn node(
    corners: Vec<Vec3>,
    faces: Vec<[u32; 3]>,
    normals: Vec<Vec3>,
    uvs: Option<Vec<Vec2>>,
) -> SceneNode3d {
    let mesh = GpuMesh3d::new(corners, faces, Some(normals), uvs, false);
    let mut node = SceneNode3d::mesh(Rc::new(RefCell::new(mesh)), Vec3::ONE);
    node.set_roughness(0.9)
        .set_metallic(0.0)
        .enable_backface_culling(true)
}

/// Flat faces that show from both sides, as they block from both, with a tile to the metre.
pub fn faceted(triangles: &[[Vec3; 3]]) -> SceneNode3d {
    let (mut corners, mut normals, mut uvs) = (Vec::new(), Vec::new(), Vec::new());
    for &[a, b, c] in triangles {
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        let plan = |corner: Vec3| match normal.abs() {
            Vec3 { y, .. } if y > 0.5 => corner.xz() / 2.0,
            Vec3 { x, z, .. } if x > z => corner.zy() / 2.0,
            _ => corner.xy() / 2.0,
        };
        corners.extend([a, b, c, c, b, a]);
        uvs.extend([a, b, c, c, b, a].map(plan));
        normals.extend([[normal; 3], [-normal; 3]].as_flattened());
    }
    let faces =
        (0..2 * triangles.len() as u32).map(|face| [0, 1, 2].map(|corner| 3 * face + corner));
    node(corners, faces.collect(), normals, Some(uvs))
}

/// Two by two tiles, a shade apart, to judge size and speed by.
pub fn tiles() -> Arc<Texture> {
    const SIDE: u32 = 128;
    let pixel = |index: u32| {
        let odd = (index % SIDE < SIDE / 2) != (index / SIDE < SIDE / 2);
        let shade = if odd { 247 } else { 255 };
        [shade, shade, shade, 255]
    };
    let pixels: Vec<u8> = (0..SIDE * SIDE).flat_map(pixel).collect();
    let (format, repeat) = (
        wgpu::TextureFormat::Rgba8UnormSrgb,
        wgpu::AddressMode::Repeat,
    );
    Texture::new(
        SIDE,
        SIDE,
        &pixels,
        format,
        repeat,
        wgpu::FilterMode::Linear,
        true,
        1,
    )
}

pub fn unit(shape: Shape) -> SceneNode3d {
    let round = |ring: u8| {
        let (sin, cos) = (PI * f32::from(ring) / 10.0).sin_cos();
        [sin, -cos, sin, -cos]
    };
    match shape {
        Shape::Ball => spun(&(0..=10).map(round).collect::<Vec<_>>(), 20),
        Shape::Rod => spun(&[[1.0, 0.0, 1.0, 0.0], [1.0, 1.0, 1.0, 0.0]], 20),
        Shape::Pawn => spun(
            &[
                [0.4, 0.0, 0.6, -0.2],
                [1.0, 0.2, 1.0, 0.0],
                [1.0, 0.8, 1.0, 0.05],
                [0.65, 0.95, 0.65, 0.17],
                [0.0, 1.0, 0.0, 1.0],
            ],
            7,
        ),
        Shape::Patch => {
            let corners = vec![Vec3::ZERO, Vec3::Z, Vec3::X];
            node(corners, vec![[0, 1, 2]], vec![Vec3::Y; 3], None)
        }
    }
}

/// Rings about the y axis from the bottom up: each a radius and a height, and those of its normal.
fn spun(rings: &[[f32; 4]], sides: u32) -> SceneNode3d {
    let (mut corners, mut normals, mut faces) = (Vec::new(), Vec::new(), Vec::new());
    for (ring, &[radius, height, out, up]) in (0..).zip(rings) {
        for side in 0..sides {
            let (x, z) = (TAU * side as f32 / sides as f32).sin_cos();
            corners.push(Vec3::new(x * radius, height, z * radius));
            normals.push(Vec3::new(x * out, up, z * out).normalize());
            if ring > 0 {
                let [a, b] = [side, (side + 1) % sides].map(|side| ring * sides + side);
                faces.extend([[a - sides, b - sides, b], [a - sides, b, a]]);
            }
        }
    }
    node(corners, faces, normals, None)
}
