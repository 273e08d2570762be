//! Puts the chosen meshes and shapes into the level.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::affine::Affine;
use super::buffers::Buffers;
use super::item;
use super::nodes::at_node;
use super::primitive::{Material, Primitives, Shape};
use super::schema::{Attributes, Document};
use super::skin::Skins;
use crate::chooser::Choice;
use crate::error::Fault;
use crate::json::Whole;
use crate::limits::{self, Budget};
use crate::mesh::{Level, Soup};

/// What one node adds to the level in one role.
pub struct Piece {
    pub choice: Choice,
    /// Whether only the hull counts: of each instance of a lone placement, or else of all together.
    pub is_convex: bool,
    pub placements: Vec<Placement>,
}

/// One use of a mesh or a shape.
pub struct Placement {
    pub source: Source,
    /// The node whose morph weights, skin and instances apply.
    pub node: usize,
    pub transform: Affine,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Source {
    /// With the materials whose primitives count, in order, if not all do.
    Mesh(Whole, Option<Vec<Material>>),
    Shape(Whole),
}

impl Placement {
    fn instances<'a>(&self, document: &'a Document) -> Option<&'a Attributes> {
        let instancing = document.nodes[self.node].extensions.instancing.as_ref();
        instancing.map(|instancing| &instancing.attributes)
    }

    pub fn copies(&self, document: &Document) -> usize {
        let counted =
            (self.instances(document)).and_then(|a| a.translation.or(a.rotation).or(a.scale));
        let counted = counted.and_then(|accessor| document.accessors.get(accessor.get()));
        counted.map_or(1, |accessor| accessor.count.get())
    }
}

/// All that decides a shape: its source, skin and morph weights, and whether it is a hull.
type Key = (Source, Option<Whole>, Option<Vec<u32>>, bool);

pub struct Placer<'a, 'r> {
    buffers: Buffers<'a, 'r>,
    primitives: Primitives,
    skins: Skins,
    shapes: BTreeMap<Key, Rc<Shape>>,
    hull_work: Budget,
}

impl<'a, 'r> Placer<'a, 'r> {
    pub fn new(buffers: Buffers<'a, 'r>, skins: Skins) -> Self {
        Self {
            buffers,
            primitives: Primitives::default(),
            skins,
            shapes: BTreeMap::new(),
            hull_work: Budget::new(limits::HULL_WORK),
        }
    }

    pub fn add(&mut self, piece: &Piece, level: &mut Level) -> Result<(), Fault> {
        if !piece.is_convex || piece.placements.len() == 1 {
            let mut placements = piece.placements.iter();
            return placements
                .try_for_each(|it| self.place(it, piece.is_convex, piece.choice, level));
        }
        let mut all = Level::default();
        for placement in &piece.placements {
            self.place(placement, false, piece.choice, &mut all)?;
        }
        let triangles = [all.triangles, all.one_way].concat();
        let hull = Soup {
            vertices: all.vertices,
            triangles,
        }
        .hull(&mut self.hull_work)?;
        check_room(level, &hull, 1)?;
        add_copy(&hull, &Affine::IDENTITY, piece.choice, level)
    }

    fn place(
        &mut self,
        placement: &Placement,
        is_convex: bool,
        choice: Choice,
        level: &mut Level,
    ) -> Result<(), Fault> {
        let copies = placement.copies(self.buffers.document);
        if copies == 0 {
            return Ok(());
        }
        let shape = self.shape(placement, is_convex)?;
        let at_node = |fault| at_node(placement.node, fault);
        for (soup, whole) in [
            (&shape.rigid, &placement.transform),
            (&shape.skinned, &Affine::IDENTITY),
        ] {
            if soup.triangles.is_empty() {
                continue;
            }
            check_room(level, soup, copies)?;
            let none = Attributes::default();
            let instances = placement.instances(self.buffers.document).unwrap_or(&none);
            let translations = self
                .per_copy(instances.translation, copies)
                .map_err(at_node)?;
            let rotations = self.per_copy(instances.rotation, copies).map_err(at_node)?;
            let scales = self.per_copy(instances.scale, copies).map_err(at_node)?;
            for copy in 0..copies {
                let instance = Affine::of_parts(
                    translations.get(copy).map(|t| t.map(f64::from)),
                    rotations.get(copy).map(|r| r.map(f64::from)),
                    scales.get(copy).map(|s| s.map(f64::from)),
                );
                add_copy(soup, &whole.after(&instance), choice, level).map_err(at_node)?;
            }
        }
        Ok(())
    }

    fn shape(&mut self, placement: &Placement, is_convex: bool) -> Result<Rc<Shape>, Fault> {
        let document = self.buffers.document;
        let node = &document.nodes[placement.node];
        let weights = (node.weights.as_ref())
            .map(|weights| weights.iter().map(|weight| weight.to_bits()).collect());
        let key = (placement.source.clone(), node.skin, weights, is_convex);
        if let Some(known) = self.shapes.get(&key) {
            return Ok(known.clone());
        }
        let at_node = |fault| at_node(placement.node, fault);
        let mut shape = match &placement.source {
            Source::Mesh(index, materials) => {
                let mesh = item(&document.meshes, *index, "mesh")?;
                let weights = node.weights.as_ref().unwrap_or(&mesh.weights);
                let joints = node
                    .skin
                    .map(|skin| self.skins.joints(&mut self.buffers, skin));
                let joints = joints.transpose().map_err(at_node)?;
                (self.primitives)
                    .read_mesh(
                        &mut self.buffers,
                        mesh,
                        materials.as_deref(),
                        weights,
                        joints,
                    )
                    .map_err(|fault| fault.at(format_args!("mesh {}", index.0)))?
            }
            Source::Shape(index) => {
                let shapes = document
                    .extensions
                    .as_ref()
                    .map_or(&[][..], |all| &all.implicit.shapes);
                let rigid = item(shapes, *index, "shape").map_err(at_node)?.triangles();
                let rigid = rigid.map_err(|fault| fault.at(format_args!("shape {}", index.0)))?;
                Shape {
                    rigid,
                    ..Shape::default()
                }
            }
        };
        if is_convex {
            for soup in [&mut shape.rigid, &mut shape.skinned] {
                *soup = soup.hull(&mut self.hull_work).map_err(at_node)?;
            }
        }
        Ok(self.shapes.entry(key).or_insert(shape.into()).clone())
    }

    /// An attribute's value for each instance; empty where the attribute is absent.
    fn per_copy<const N: usize>(
        &mut self,
        accessor: Option<Whole>,
        copies: usize,
    ) -> Result<Vec<[f32; N]>, Fault> {
        let Some(accessor) = accessor else {
            return Ok(Vec::new());
        };
        if item(&self.buffers.document.accessors, accessor, "accessor")?
            .count
            .get()
            != copies
        {
            return Err("its instance attributes differ in count".into());
        }
        self.buffers.count_unstored(accessor)?;
        self.buffers.vectors(accessor)
    }
}

fn check_room(level: &Level, soup: &Soup, copies: usize) -> Result<(), Fault> {
    let total = |so_far: usize, each: usize| so_far.saturating_add(each.saturating_mul(copies));
    limits::TRIANGLES.check(total(level.triangle_count(), soup.triangles.len()))?;
    limits::VERTICES.check(total(level.vertices.len(), soup.vertices.len()))
}

fn add_copy(
    soup: &Soup,
    transform: &Affine,
    choice: Choice,
    level: &mut Level,
) -> Result<(), Fault> {
    let first = level.vertices.len();
    (level.vertices).extend(soup.vertices.iter().map(|&vertex| transform.apply(vertex)));
    if !level.vertices[first..]
        .iter()
        .all(|vertex| vertex.is_finite())
    {
        return Err("a vertex of its mesh is not finite".into());
    }
    let order = if transform.mirrors() {
        [0, 2, 1]
    } else {
        [0, 1, 2]
    };
    let renumber = |triangle: &[u32; 3]| order.map(|corner| triangle[corner] + first as u32);
    level.extend(choice, soup.triangles.iter().map(renumber));
    Ok(())
}
