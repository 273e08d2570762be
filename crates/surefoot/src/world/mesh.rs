//! Triangles or segments, sorted into a tree of packets.

use std::fmt;
use std::marker::PhantomData;
use std::sync::Arc;

use fearless_simd::prelude::*;

use super::MAX_COORDINATE;
use super::query::in_bounds;
use crate::Error;
use crate::hash::Hasher;
use crate::math::wide::Wide;
use crate::math::{Vec2, Vec3, Vector};
use crate::spatial::lanes::{self, LANES, Rows};
use crate::spatial::{Aabb, Cores, Tree, build_tree};

/// The most triangles or segments in one mesh.
const MAX_PIECES: usize = 1 << 28;

/// A mesh counts as closed if its faces' area vectors cancel to this share of its area.
const CLOSED_WITHIN: f64 = 1e-4;

/// A shape made of triangles (3D) or segments (2D), ready for queries.
///
/// Every surface is two-sided. Seams, T-junctions, slivers, duplicates and any winding are fine.
/// Build a mesh on any thread; cloning is cheap, and many parts can share one.
#[doc(alias("shape", "trimesh"))]
#[derive(Clone, Debug)]
pub struct Mesh<V: Vector = Vec3> {
    pub(crate) data: Arc<MeshData>,
    pub(crate) tags: Tags,
    dimension: PhantomData<V>,
}

/// A [`Mesh`] of segments.
pub type Mesh2 = Mesh<Vec2>;

impl Mesh {
    /// A mesh from vertices and, for each triangle, the indices of its three corners.
    ///
    /// # Errors
    /// If an index is past the last vertex, or a corner is not finite or beyond [`MAX_COORDINATE`].
    pub fn from_triangles<P: Into<Vec3> + Copy>(
        vertices: &[P],
        triangles: &[[u32; 3]],
    ) -> Result<Self, Error> {
        Self::of_triangles(Cores::One, vertices, triangles)
    }

    /// [`from_triangles`](Self::from_triangles) on the threads of rayon's current pool, with the same result to the bit.
    ///
    /// # Errors
    /// As for [`from_triangles`](Self::from_triangles).
    #[cfg(feature = "rayon")]
    pub fn par_from_triangles<P: Into<Vec3> + Copy>(
        vertices: &[P],
        triangles: &[[u32; 3]],
    ) -> Result<Self, Error> {
        Self::of_triangles(Cores::All, vertices, triangles)
    }

    fn of_triangles<P: Into<Vec3> + Copy>(
        cores: Cores,
        vertices: &[P],
        triangles: &[[u32; 3]],
    ) -> Result<Self, Error> {
        let vertices: Vec<Vec3> = vertices.iter().map(|&vertex| vertex.into()).collect();
        MeshData::new(cores, &vertices, triangles, false).map(Self::new)
    }
}

impl Mesh2 {
    /// A mesh from the two ends of each segment.
    ///
    /// # Errors
    /// If an end is not finite or beyond [`MAX_COORDINATE`].
    pub fn from_segments<P: Into<Vec2> + Copy>(segments: &[[P; 2]]) -> Result<Self, Error> {
        let ends: Vec<Vec3> = segments
            .as_flattened()
            .iter()
            .map(|&end| end.into().to_vec3())
            .collect();
        let pieces: Vec<_> = (0..segments.len() as u32)
            .map(|k| [2 * k, 2 * k + 1, 2 * k + 1])
            .collect();
        MeshData::new(Cores::One, &ends, &pieces, true).map(Self::new)
    }
}

impl<V: Vector> Mesh<V> {
    fn new(data: MeshData) -> Self {
        Self {
            data: Arc::new(data),
            tags: Tags::default(),
            dimension: PhantomData,
        }
    }

    /// The number of triangles or segments.
    pub fn len(&self) -> usize {
        self.data.len
    }

    /// Whether it has no triangles or segments.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The lowest and the highest corner of the box around it; `None` if it is empty.
    pub fn bounds(&self) -> Option<[V; 2]> {
        let bounds = self.data.bounds;
        (!self.is_empty()).then(|| [bounds.min, bounds.max].map(V::from_vec3))
    }

    /// The same shape with one tag for its whole surface. Reports and hits give the tag back;
    /// what it means (ice, gravel, lava) is up to the game. The default is 0.
    pub fn with_tag(self, tag: u32) -> Self {
        Self {
            tags: Tags::new(&[tag]),
            ..self
        }
    }

    /// The same shape with a tag for each triangle or segment, in the order in which they were given.
    ///
    /// # Errors
    /// If there are more or fewer tags than triangles or segments.
    pub fn with_tags(self, tags: &[u32]) -> Result<Self, Error> {
        if tags.len() != self.len() {
            return Err(Error::invalid(format!(
                "the mesh needs {} tags, but got {}",
                self.len(),
                tags.len()
            )));
        }
        Ok(Self {
            tags: Tags::new(tags),
            ..self
        })
    }
}

/// No tags, one for all pieces, or one for each.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tags {
    values: Arc<[u32]>,
    pub hash: u64,
}

impl Tags {
    fn new(values: &[u32]) -> Self {
        let hash = values
            .iter()
            .fold(Hasher::new(), |hasher, &tag| hasher.word(tag.into()))
            .finish();
        Self {
            values: values.into(),
            hash,
        }
    }

    /// Whether all pieces have the same tag for sure.
    pub fn is_uniform(&self) -> bool {
        self.values.len() <= 1
    }

    #[inline]
    pub fn get(&self, piece: u32) -> u32 {
        self.values
            .get(piece as usize)
            .or(self.values.first())
            .map_or(0, |&tag| tag)
    }
}

/// Up to eight triangles. A segment from a to b is held as the triangle a, b, b with z = 0.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(32))]
pub(crate) struct Triangles {
    /// NaN in unused lanes, which therefore fail every comparison.
    pub corners: [Rows; 3],
    /// See [`unit_normal`].
    pub normals: Rows,
    /// Each one's place in the caller's list.
    pub pieces: [u32; LANES],
}

impl Triangles {
    pub const EMPTY: Self = Self {
        corners: [[[f32::NAN; LANES]; 3]; 3],
        normals: [[0.0; LANES]; 3],
        pieces: [u32::MAX; LANES],
    };

    #[inline]
    pub fn get(&self, lane: usize) -> [Vec3; 3] {
        let [a, b, c] = &self.corners;
        [
            lanes::get_lane(a, lane),
            lanes::get_lane(b, lane),
            lanes::get_lane(c, lane),
        ]
    }

    /// A bit for each lane that holds a piece.
    #[inline(always)]
    pub fn used<S: Simd>(&self, simd: S) -> u8 {
        let x = lanes::load(simd, &self.corners[0][0]);
        lanes::bits(x.simd_eq(x))
    }

    #[inline]
    pub fn set(&mut self, lane: usize, corners: [Vec3; 3], normal: Vec3, piece: u32) {
        for (rows, corner) in self.corners.iter_mut().zip(corners) {
            lanes::set_lane(rows, lane, corner);
        }
        lanes::set_lane(&mut self.normals, lane, normal);
        self.pieces[lane] = piece;
    }
}

pub(crate) struct MeshData {
    /// Its leaves are the packets.
    pub tree: Tree,
    pub packets: Vec<Triangles>,
    /// For each piece of the caller's list, its packet times the lanes, plus its lane.
    pub places: Vec<u32>,
    pub bounds: Aabb,
    pub len: usize,
    pub hash: u64,
    /// 1 if the mesh is closed and its normals point out, -1 if they point in, else 0.
    pub outward: f32,
}

impl MeshData {
    fn new(
        cores: Cores,
        vertices: &[Vec3],
        pieces: &[[u32; 3]],
        flat: bool,
    ) -> Result<Self, Error> {
        check(vertices, pieces, if flat { "segment" } else { "triangle" })?;
        let cores = cores.for_count(pieces.len());
        let corners = |piece: usize| {
            let [a, b, c] = pieces[piece];
            [
                vertices[a as usize],
                vertices[b as usize],
                vertices[c as usize],
            ]
        };
        let all = || (0..pieces.len()).map(corners);
        let ((tree, leaves), hash) = cores.join(
            || build_tree(cores, pieces.len(), |piece| Aabb::of(corners(piece))),
            || all().flatten().fold(Hasher::new(), Hasher::vector).finish(),
        );
        let bounds = tree.nodes[0].boxes.union();
        let packet = |leaf: usize| {
            let mut packet = Triangles::EMPTY;
            for (lane, &piece) in leaves[leaf].indices().iter().enumerate() {
                let corners = corners(piece as usize);
                packet.set(lane, corners, unit_normal(corners, flat), piece);
            }
            packet
        };
        let places = || {
            let mut places = vec![0; pieces.len()];
            for (packet, leaf) in leaves.iter().enumerate() {
                for (lane, &piece) in leaf.indices().iter().enumerate() {
                    places[piece as usize] = (packet * LANES + lane) as u32;
                }
            }
            places
        };
        let ((places, outward), packets) = cores.join(
            || (places(), outward(all(), bounds.centre(), flat)),
            || cores.list(leaves.len(), packet),
        );
        Ok(Self {
            tree,
            packets,
            places,
            bounds,
            len: pieces.len(),
            hash,
            outward,
        })
    }
}

impl fmt::Debug for MeshData {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MeshData")
            .field("len", &self.len)
            .field("bounds", &self.bounds)
            .finish_non_exhaustive()
    }
}

fn check(vertices: &[Vec3], pieces: &[[u32; 3]], noun: &str) -> Result<(), Error> {
    if pieces.len() > MAX_PIECES {
        return Err(Error::invalid(format!(
            "a mesh holds at most {MAX_PIECES} {noun}s, but got {}",
            pieces.len()
        )));
    }
    let is_sound = |&index: &u32| {
        vertices
            .get(index as usize)
            .is_some_and(|&at| in_bounds(at))
    };
    for (number, piece) in pieces.iter().enumerate() {
        for &index in piece.iter().filter(|index| !is_sound(index)) {
            let fault = match vertices.get(index as usize).map(|vertex| vertex.to_array()) {
                None => format!(
                    "names vertex {index}, but there are only {}",
                    vertices.len()
                ),
                Some(vertex) => match vertex
                    .iter()
                    .find(|value| !(0.0..=MAX_COORDINATE).contains(&value.abs()))
                {
                    Some(value) => format!(
                        "has the coordinate {value}, but each must be within ±{MAX_COORDINATE}"
                    ),
                    None => continue,
                },
            };
            return Err(Error::invalid(format!("{noun} {number} {fault}")));
        }
    }
    Ok(())
}

/// Square to the piece, and as long as the segment or twice the triangle's area.
/// In f32 a sliver's plane could be off by centimetres at its far end.
#[inline]
fn area_vector([a, b, c]: [Vec3; 3], flat: bool) -> Wide {
    let from_a = |corner: Vec3| Wide::from(corner) - Wide::from(a);
    from_a(b).cross(if flat {
        Wide::new(0.0, 0.0, 1.0)
    } else {
        from_a(c)
    })
}

/// The normal by the right-hand rule (in 2D, to the right of a to b); zero if the piece has no extent.
#[inline]
pub(crate) fn unit_normal(corners: [Vec3; 3], flat: bool) -> Vec3 {
    let area = area_vector(corners, flat);
    let length = area.length();
    if length > 0.0 {
        Wide::new(area.x / length, area.y / length, area.z / length).narrow_finite()
    } else {
        Vec3::ZERO
    }
}

fn outward(pieces: impl Iterator<Item = [Vec3; 3]>, centre: Vec3, flat: bool) -> f32 {
    let (mut sum, mut total, mut volume, mut size) = (Wide::ZERO, 0.0, 0.0, 0.0);
    for corners in pieces {
        let area = area_vector(corners, flat);
        let cone = area.dot((corners[0] - centre).into());
        (sum, total) = (sum + area, total + area.length());
        (volume, size) = (volume + cone, size + cone.abs());
    }
    let closed = sum.length() < CLOSED_WITHIN * total && volume.abs() > CLOSED_WITHIN * size;
    if closed { volume.signum() as f32 } else { 0.0 }
}
