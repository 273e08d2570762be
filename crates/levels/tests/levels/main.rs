//! The level and map loaders, through the public API.

mod compressed;
mod damage;
mod files;
mod gltf;
mod hulls;
mod ldtk;
mod marks;
mod names;
mod obj;
mod outlines;
mod physics;
mod skins;
mod support;
mod tiled;
