//! What takes the place of `draco.rs` in a build without that feature.

use super::buffers::Buffers;
use super::schema::Draco;
use crate::error::Fault;
use crate::json::Whole;

/// There never is one.
pub enum Decompressed {}

impl Decompressed {
    pub fn new(_: &mut Buffers, _: &Draco) -> Result<Self, Fault> {
        Err("it is compressed with Draco, and this build lacks the `draco` feature".into())
    }

    pub fn triangles(&self) -> Vec<[u32; 3]> {
        match *self {}
    }

    pub fn vectors<const N: usize>(
        &self,
        _: &mut Buffers,
        _: Whole,
        _: Whole,
    ) -> Result<Vec<[f32; N]>, Fault> {
        match *self {}
    }
}
