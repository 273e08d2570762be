//! The little that differs between 3D and 2D.

use std::fmt::Debug;

use bevy_asset::AssetId;
use bevy_ecs::component::Component;
use bevy_mesh::{Mesh2d, Mesh3d};
use surefoot::{Axes, Axes2, Error, Eye, Mesh, PartId, Pose, Quat, Vec2, Vec3, Vector, World};

/// [`surefoot::Vec3`] or [`surefoot::Vec2`]. No other type can implement it.
pub trait Dimension: Space {
    /// Bevy's vector of as many dimensions.
    type Bevy: Copy + Debug + Default + PartialEq + Send + Sync + From<Self> + Into<Self>;
}

impl Dimension for Vec3 {
    type Bevy = bevy_math::Vec3;
}

impl Dimension for Vec2 {
    type Bevy = bevy_math::Vec2;
}

pub trait Space: Vector {
    /// The component that draws a mesh.
    type Drawn: Component;
    /// Where an entity that is not turned looks.
    const FORWARD: Self;

    fn asset(drawn: &Self::Drawn) -> AssetId<bevy_mesh::Mesh>;

    /// `None` for a rotation that leaves the plane.
    fn pose(position: Vec3, rotation: Quat) -> Option<Pose<Self>>;

    fn eye(position: Vec3, facing: Vec3, up: Vec3) -> Eye<Self>;

    /// In 2D, their outline.
    fn mesh_of_triangles(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Mesh<Self>, Error>;

    /// A part's triangles or segments with each corner mapped, and the middle of each as it was.
    fn mapped(
        world: &World<Self>,
        part: PartId,
        map: impl Fn(Self) -> Self,
    ) -> Result<(Mesh<Self>, Vec<Self>), Error>;
}

impl Space for Vec3 {
    type Drawn = Mesh3d;
    const FORWARD: Self = Self::new(0.0, 0.0, -1.0);

    fn asset(drawn: &Mesh3d) -> AssetId<bevy_mesh::Mesh> {
        drawn.id()
    }

    fn pose(position: Vec3, rotation: Quat) -> Option<Pose> {
        Some(Pose::new(position, rotation))
    }

    fn eye(position: Vec3, facing: Vec3, up: Vec3) -> Eye {
        Eye::new(position, facing).axes(Axes::Y_UP.with_up(up).unwrap_or(Axes::Y_UP))
    }

    fn mesh_of_triangles(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Mesh, Error> {
        Mesh::from_triangles(vertices, triangles)
    }

    fn mapped(
        world: &World,
        part: PartId,
        map: impl Fn(Self) -> Self,
    ) -> Result<(Mesh, Vec<Self>), Error> {
        let triangles = world.triangles(part);
        let corners: Vec<_> = triangles.iter().flat_map(|one| one.map(&map)).collect();
        let indices: Vec<_> = (0..corners.len() as u32).collect();
        let middles = triangles.iter().map(|&[a, b, c]| (a + b + c) / 3.0);
        let mesh = Mesh::from_triangles(&corners, indices.as_chunks().0)?;
        Ok((mesh, middles.collect()))
    }
}

impl Space for Vec2 {
    type Drawn = Mesh2d;
    const FORWARD: Self = Self::X;

    fn asset(drawn: &Mesh2d) -> AssetId<bevy_mesh::Mesh> {
        drawn.id()
    }

    fn pose(position: Vec3, rotation: Quat) -> Option<Pose<Self>> {
        let pose = Pose::at(Self::from_vec3(position));
        if rotation == Quat::IDENTITY {
            return Some(pose);
        }
        let [x, y, ..] = <[f32; 4]>::from(rotation);
        let along = Self::from_vec3(rotation.try_normalize()? * Vec3::X);
        (x == 0.0 && y == 0.0).then(|| pose.turned(Axes2::Y_UP.look_rotation(along)))
    }

    fn eye(position: Vec3, facing: Vec3, _up: Vec3) -> Eye<Self> {
        Eye::new(Self::from_vec3(position), Self::from_vec3(facing))
    }

    fn mesh_of_triangles(vertices: &[Vec3], triangles: &[[u32; 3]]) -> Result<Mesh<Self>, Error> {
        Mesh::from_segments(&crate::meshes::outline(vertices, triangles))
    }

    fn mapped(
        world: &World<Self>,
        part: PartId,
        map: impl Fn(Self) -> Self,
    ) -> Result<(Mesh<Self>, Vec<Self>), Error> {
        let segments = world.segments(part);
        let ends: Vec<_> = segments.iter().map(|one| one.map(&map)).collect();
        let middles = segments.iter().map(|&[a, b]| (a + b) / 2.0);
        Ok((Mesh::from_segments(&ends)?, middles.collect()))
    }
}
