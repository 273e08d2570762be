//! Other ways to write down the same scene.

use surefoot::Vec3;

use super::faces::cross_section;
use surefoot_scene::Scenario;
use surefoot_scene::random::Random;
use surefoot_scene::referee::Point;
use surefoot_scene::scenario::{AxesName, Shapes, Wall};

/// Where 2D views cut a scene: odd numbers, so that no corner lies in the plane.
const SIDE_CUT: f32 = 0.0137;
const TOP_CUT: f32 = 0.9137;

/// The dimensions, axes and unit that a scene is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Frame {
    /// Metres, y up.
    Plain,
    /// Unity's axes, which are left-handed.
    Unity,
    /// Unreal's axes, in centimetres.
    Unreal,
    /// Metres, with up along no axis.
    Tilted,
    /// 2D from the side, in metres.
    Side,
    /// 2D from the side, with y down and 32 pixels to the metre.
    Screen,
    /// 2D from above, in metres.
    Above,
}

/// Where and how a scene that is drawn in metres with y up is run.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// What it is written in.
    pub frame: Frame,
    /// Degrees that it is turned about up; 0 or 180 in a side view.
    pub yaw: f32,
    /// Metres that it is then moved.
    pub offset: Vec3,
    /// Ticks a second.
    pub rate: f64,
}

impl Placement {
    /// In 3D at the origin, at 60 Hz.
    pub const AS_DRAWN: Self = Self::at_origin(Frame::Plain);

    /// Neither turned nor moved, at 60 Hz.
    pub const fn at_origin(frame: Frame) -> Self {
        Self {
            frame,
            yaw: 0.0,
            offset: Vec3::ZERO,
            rate: 60.0,
        }
    }

    /// Turned and moved as the seed decides, up to `distance` metres along each level axis and at least 0.7 of that.
    pub fn random(frame: Frame, rate: f64, distance: f32, seed: u64) -> Self {
        let mut random = Random::new(seed);
        let [x, z] =
            [(); 2].map(|()| random.pick(&[-distance, distance]) * random.between(0.7, 1.0));
        let yaw = match frame {
            Frame::Side | Frame::Screen => random.pick(&[0.0, 180.0]),
            _ => random.between(0.0, 360.0),
        };
        let offset = Vec3::new(x, random.between(-20.0, 20.0), z);
        Self {
            frame,
            yaw,
            offset,
            rate,
        }
    }

    pub(super) fn map(&self) -> Map {
        let [x, y, z] = [Vec3::X, Vec3::Y, Vec3::Z].map(Point::from);
        let (none, tilt) = (Point::default(), Point([1.0, 0.3, -2.0]).unit());
        let (images, scale) = match self.frame {
            Frame::Plain => ([x, y, z], 1.0),
            Frame::Unity => ([x, y, none - z], 1.0),
            Frame::Unreal => ([y, z, none - x], 100.0),
            Frame::Tilted => (
                [x, y, z].map(|axis| axis.turned(tilt, 40.0 + f64::from(self.yaw) / 4.0)),
                1.0,
            ),
            Frame::Side => ([x, y, none], 1.0),
            Frame::Screen => ([x, none - y, none], 32.0),
            Frame::Above => ([x, none, none - y], 1.0),
        };
        let frame = Map {
            images,
            scale,
            origin: none,
        };
        Map {
            images: [x, y, z]
                .map(|axis| frame.vector(axis.turned(y, self.yaw.into())) * scale.recip()),
            scale,
            origin: frame.vector(self.offset.into()),
        }
    }

    /// Places a scene of loose triangles, platforms and characters with moves.
    pub fn place(&self, drawn: &Scenario) -> Scenario {
        let (mut scenario, map) = (drawn.clone(), self.map());
        let vector = |vector: Vec3| map.vector(vector.into()).narrow();
        let point = |point: Vec3| (map.vector(point.into()) + map.origin).narrow();
        let scale = map.scale as f32;
        (scenario.rate, scenario.gravity) = (self.rate, drawn.gravity * scale);
        match self.frame {
            Frame::Plain => {}
            Frame::Unity => scenario.axes = AxesName::Unity,
            Frame::Unreal => scenario.axes = AxesName::Unreal,
            Frame::Tilted => scenario.up = Some(vector(Vec3::Y)),
            Frame::Side => scenario.dimensions = 2,
            Frame::Screen => (scenario.dimensions, scenario.axes) = (2, AxesName::Screen),
            Frame::Above => (scenario.dimensions, scenario.gravity) = (2, 0.0),
        }
        self.place_shapes(&mut scenario.level, point);
        for platform in &mut scenario.platforms {
            self.place_shapes(&mut platform.mesh, vector);
            platform.surface_velocity = vector(platform.surface_velocity);
            if platform.keys.is_empty() {
                platform.keys.push(Default::default());
            }
            for key in &mut platform.keys {
                key.position = point(key.position);
                key.yaw = if scenario.dimensions == 2 {
                    0.0
                } else {
                    key.yaw
                };
            }
        }
        // A 2D view may miss a platform altogether.
        scenario
            .platforms
            .retain(|platform| platform.mesh != Shapes::default());
        for actor in &mut scenario.characters {
            actor.position = point(actor.position);
            let lengths = [&mut actor.radius, &mut actor.height, &mut actor.step_height];
            lengths
                .into_iter()
                .chain(&mut actor.max_drop)
                .for_each(|length| *length *= scale);
            for next in &mut actor.moves {
                (next.velocity, next.jump) = (vector(next.velocity), next.jump * scale);
                next.up = next.up.map(vector);
                next.height = next.height.map(|height| height * scale);
            }
        }
        scenario
    }

    fn place_shapes(&self, shapes: &mut Shapes, place: impl Fn(Vec3) -> Vec3) {
        let drawn = std::mem::take(&mut shapes.triangles);
        let segments = match self.frame {
            Frame::Side | Frame::Screen => cross_section(&drawn, Vec3::Z, SIDE_CUT),
            Frame::Above => cross_section(&drawn, Vec3::Y, TOP_CUT),
            _ => {
                return shapes
                    .triangles
                    .extend(drawn.iter().map(|face| face.map(&place)));
            }
        };
        for [from, to, _] in segments {
            let mut wall = Wall::default();
            wall.points = vec![place(from), place(to)];
            shapes.walls.push(wall);
        }
    }
}

/// From a scene as it is drawn to the scenario's coordinates.
pub(super) struct Map {
    /// Where the three axes go: unit vectors, or zero for the one that 2D drops.
    images: [Point; 3],
    scale: f64,
    pub origin: Point,
}

impl Map {
    pub fn vector(&self, Point([x, y, z]): Point) -> Point {
        (self.images[0] * x + self.images[1] * y + self.images[2] * z) * self.scale
    }

    pub fn back(&self, point: Point) -> Point {
        Point(
            self.images
                .map(|image| (point - self.origin).dot(image) / self.scale),
        )
    }
}
