//! Levels and maps as the library's worlds.

use surefoot::{Error, Mesh, Mesh2, Part, Vector, World, World2};

use crate::{Level, Map};

impl Level {
    /// A world with the solid triangles as a part of key 0, and the one-way ones as a part of key 1.
    /// A part with no triangles is left out.
    ///
    /// # Errors
    /// If a corner is beyond [`surefoot::MAX_COORDINATE`].
    pub fn to_world(&self) -> Result<World, Error> {
        let mesh = |triangles, tags: &[u32]| {
            let mesh = Mesh::from_triangles(&self.vertices, triangles)?;
            if tags.is_empty() {
                Ok(mesh)
            } else {
                mesh.with_tags(tags)
            }
        };
        world(
            mesh(&self.triangles, &self.tags)?,
            mesh(&self.one_way, &self.one_way_tags)?,
        )
    }
}

impl Map {
    /// As [`Level::to_world`], in the map's own pixels and axes.
    ///
    /// # Errors
    /// If an end is beyond [`surefoot::MAX_COORDINATE`].
    pub fn to_world(&self) -> Result<World2, Error> {
        world(
            Mesh2::from_segments(&self.solid)?,
            Mesh2::from_segments(&self.one_way)?,
        )
    }
}

fn world<V: Vector>(solid: Mesh<V>, one_way: Mesh<V>) -> Result<World<V>, Error> {
    let mut world = World::new();
    if !solid.is_empty() {
        world.add(Part::new(solid).key(0))?;
    }
    if !one_way.is_empty() {
        world.add(Part::new(one_way).one_way().key(1))?;
    }
    Ok(world)
}
