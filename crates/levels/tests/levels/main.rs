//! The level and map loaders, through the public API.

mod compressed;
mod damage;
mod files;
mod gltf;
mod ldtk;
mod obj;
mod outlines;
mod skins;
mod support;
mod tiled;
