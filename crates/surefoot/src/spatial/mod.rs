//! Indexes over boxes, and the SIMD lanes that they and the kernels are written in.

mod aabb;
mod build;
pub(crate) mod bundle;
mod cores;
mod dynamic;
mod fetch;
mod grid;
pub(crate) mod lanes;
mod level;
pub(crate) mod line;
mod nearest_first;
mod slabs;
mod split;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use aabb::{Aabb, Boxes};
pub(crate) use build::build_tree;
pub(crate) use cores::Cores;
pub(crate) use dynamic::DynamicTree;
pub(crate) use fetch::Fetcher;
pub(crate) use grid::Grid;
pub(crate) use nearest_first::Ranking;
pub(crate) use slabs::Slabs;
pub(crate) use tree::{Node, Tree};
