//! A 3D scene under the sun. kiss3d gets it in metres with y up, whatever the scenario's unit and axes.

use kiss3d::camera::Camera3d;
use kiss3d::egui::Rgba;
use kiss3d::event::WindowEvent;
use kiss3d::glamx::glam::camera::rh::proj::opengl;
use kiss3d::glamx::{Mat3, Mat4, Pose3, Quat, Vec3 as Seen};
use kiss3d::light::{Fog, Light};
use kiss3d::scene::{InstanceData3d, SceneNode3d};
use kiss3d::window::{Canvas, Window};
use surefoot::Vec3;
use surefoot_scene::{Face, Space};

use super::meshes;
use crate::lens::Lens;
use crate::palette::{self, Color};
use crate::session::Session;
use crate::sketch::{Shape, Sketch, Solid};
use crate::view::HERO;

/// Metres at which the haze begins, and hides everything, beyond the hero.
const HAZE: [f32; 2] = [25.0, 400.0];
/// Metres beyond the hero to which shadows are drawn.
const SHADOW_REACH: f32 = 55.0;

pub struct Lit {
    frame: Frame,
    root: SceneNode3d,
    platforms: Vec<SceneNode3d>,
    shapes: [(Shape, SceneNode3d); 4],
}

/// From the scenario's coordinates to kiss3d's.
#[derive(Clone, Copy)]
struct Frame {
    /// Right, up and back.
    axes: [Vec3; 3],
    metre: f32,
}

impl Frame {
    fn direction(&self, vector: Vec3) -> Seen {
        self.axes.map(|axis| axis.dot(vector)).into()
    }

    fn vector(&self, vector: Vec3) -> Seen {
        self.direction(vector) / self.metre
    }

    fn rotation(&self, columns: [Vec3; 3]) -> Quat {
        let [x, y, z] = columns.map(|column| self.direction(column).normalize());
        Quat::from_mat3(&Mat3::from_cols(x, y, z)).normalize()
    }

    fn instance(&self, solid: &Solid) -> InstanceData3d {
        let [x, y, z] = solid.axes.map(|axis| self.vector(axis));
        // A mirrored shape would be inside out. Each is the same with x and z swapped.
        let [x, z] = if x.cross(y).dot(z) < 0.0 {
            [z, x]
        } else {
            [x, z]
        };
        InstanceData3d {
            position: self.vector(solid.origin),
            deformation: Mat3::from_cols(x, y, z),
            color: linear(solid.color),
            ..InstanceData3d::default()
        }
    }
}

impl Lit {
    pub fn new<V: Space>(window: &mut Window, session: &Session<V>) -> Self {
        let (scenario, stage) = (session.runner().scenario(), session.runner().stage());
        let (axes, hero) = (scenario.axes3(), &scenario.characters[HERO]);
        let frame = Frame {
            axes: [axes.right(), axes.up(), -axes.forward()],
            metre: session.scene.metre,
        };
        window.set_background_color(linear(palette::SKY));
        window.set_ambient(0.4);
        window.set_ambient_color(kiss3d::color::Color::new(0.86, 0.93, 1.1, 1.0));
        window.set_shadow_resolution(2048);
        window.set_shadow_atlas_layers(4);
        let mut root = SceneNode3d::empty();
        let sun = Light::directional(Seen::new(0.8, -1.0, -0.38)).with_intensity(2.25);
        root.add_light(sun.with_color(kiss3d::color::Color::new(1.0, 0.93, 0.8, 1.0)));
        // Gives shape to what is in the shade.
        let sky = Light::directional(Seen::new(-0.6, -0.5, -0.6)).with_intensity(0.6);
        root.add_light(sky.with_casts_shadows(false));

        let tiles = meshes::tiles();
        let add = |parent: &mut SceneNode3d, faces: &[Face], color: Color| {
            let triangles: Vec<_> = faces
                .iter()
                .map(|face| face.map(|at| frame.vector(at)))
                .collect();
            if !triangles.is_empty() {
                let mut node = meshes::faceted(&triangles);
                parent.add_child(node.set_color(linear(color)).set_texture(tiles.clone()));
            }
        };
        let mut rest = &stage.level.solid[..];
        for &(count, color) in &session.scene.tints {
            add(
                &mut root,
                rest.split_off(..count.min(rest.len())).unwrap_or_default(),
                color,
            );
        }
        for color in [
            palette::LEVEL,
            palette::RAMP,
            palette::TOO_STEEP,
            palette::WALL,
        ] {
            let tinted = rest
                .iter()
                .filter(|face| by_slope(face, axes.up(), hero.max_slope) == color);
            add(&mut root, &tinted.copied().collect::<Vec<_>>(), color);
        }
        let platforms = stage.platforms.iter().map(|piece| {
            let mut group = root.add_group();
            add(&mut group, &piece.solid, palette::MOVING);
            add(&mut group, &piece.one_way, palette::ONE_WAY);
            group
        });
        let platforms = platforms.collect();
        let shapes = [Shape::Ball, Shape::Rod, Shape::Pawn, Shape::Patch].map(|shape| {
            let mut node = meshes::unit(shape).set_roughness(0.55);
            if shape == Shape::Patch {
                node.set_color(kiss3d::color::Color::new(1.0, 1.0, 1.0, 0.42))
                    .set_casts_shadows(false);
            }
            root.add_child(node.clone());
            (shape, node)
        });
        Self {
            frame,
            root,
            platforms,
            shapes,
        }
    }

    pub fn present<V: Space>(
        &mut self,
        window: &mut Window,
        session: &Session<V>,
        lens: &Lens,
        sketch: &Sketch,
    ) -> bool {
        let frame = self.frame;
        for (index, node) in self.platforms.iter_mut().enumerate() {
            let placing = session.platform(index);
            let rotation = frame.rotation(frame.axes.map(|axis| placing.vector(axis)));
            node.set_pose(Pose3::from_parts(frame.vector(placing.origin), rotation));
        }
        for (shape, node) in &mut self.shapes {
            let solids = sketch.solids.iter().filter(|solid| solid.shape == *shape);
            let instances: Vec<_> = solids.map(|solid| frame.instance(solid)).collect();
            node.set_visible(!instances.is_empty());
            if !instances.is_empty() {
                node.set_instances(&instances);
            }
        }
        for &([from, to], color) in &sketch.traces {
            let width = 2.5 * window.scale_factor() as f32;
            window.draw_line(
                frame.vector(from),
                frame.vector(to),
                linear(color),
                width,
                false,
            );
        }

        let hero = session.runner().characters()[HERO].position().to_vec3();
        let away = hero.distance(lens.eye) / frame.metre;
        window.set_fog(Fog::linear(
            linear(palette::SKY),
            away + HAZE[0],
            away + HAZE[1],
        ));
        window.set_first_cascade_far_bound(away + 6.0);
        window.set_shadow_distance(away + SHADOW_REACH);
        let planes = (lens.near / frame.metre, away + HAZE[1]);
        let field = 2.0 * (lens.screen.y / 2.0 / lens.zoom).atan();
        let rotation = frame.rotation([lens.right, lens.up, -lens.forward]);
        let mut eye = Eye {
            pose: Pose3::from_parts(frame.vector(lens.eye), rotation),
            projection: opengl::perspective(
                field,
                lens.screen.x / lens.screen.y,
                planes.0,
                planes.1,
            ),
            planes,
        };
        pollster::block_on(window.render_3d(&mut self.root, &mut eye))
    }
}

/// Shows a designer what the hero can walk up.
fn by_slope(&[a, b, c]: &Face, up: Vec3, max_slope: f32) -> Color {
    let tilt = (b - a).cross(c - a).angle_to(up);
    match tilt.min(180.0 - tilt) {
        ..3.0 => palette::LEVEL,
        slope if slope <= max_slope + 0.05 => palette::RAMP,
        ..80.0 => palette::TOO_STEEP,
        _ => palette::WALL,
    }
}

fn linear(color: Color) -> kiss3d::color::Color {
    Rgba::from(color).to_array().into()
}

/// A [`Lens`] for kiss3d.
struct Eye {
    pose: Pose3,
    projection: Mat4,
    planes: (f32, f32),
}

impl Camera3d for Eye {
    fn handle_event(&mut self, _: &Canvas, _: &WindowEvent) {}

    fn update(&mut self, _: &Canvas) {}

    fn eye(&self) -> Seen {
        self.pose.translation
    }

    fn view_transform(&self) -> Pose3 {
        self.pose.inverse()
    }

    fn transformation(&self) -> Mat4 {
        self.projection * self.view_transform().to_mat4()
    }

    fn inverse_transformation(&self) -> Mat4 {
        self.transformation().inverse()
    }

    fn clip_planes(&self) -> (f32, f32) {
        self.planes
    }

    fn view_transform_pair(&self, _: usize) -> (Pose3, Mat4) {
        (self.view_transform(), self.projection)
    }
}
