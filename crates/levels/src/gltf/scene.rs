//! Which of the default scene's meshes and shapes collide, and its named points.

use std::collections::{BTreeMap, BTreeSet};

use surefoot::Vec3;

use super::affine::Affine;
use super::item;
use super::nodes::{Tree, Visit, at_node};
use super::placement::{Piece, Placement, Source};
use super::primitive::{self, Material};
use super::schema::{Document, Geometry, Mesh, Node};
use crate::chooser::Choice;
use crate::error::Fault;
use crate::json::Whole;
use crate::limits::{self, Budget};
use crate::marks::{Collider, Mark};
use crate::mesh::Level;
use crate::picker::{self, Picker};
use crate::points::NamedPoint;
use crate::selection::Selection;

pub const PHYSICS: &str = "KHR_physics_rigid_bodies";

/// A mesh's materials, each with its name and the triangles that it claims.
#[derive(Default)]
struct Palette {
    materials: Vec<Material>,
    names: Vec<String>,
    triangles: Vec<usize>,
    total: usize,
}

struct Planner<'a> {
    document: &'a Document,
    tree: &'a Tree,
    picker: Picker<'a>,
    palettes: &'a [Palette],
    pieces: Vec<Piece>,
    /// The triangles of what is taken, so that an oversize scene is refused before anything is decoded.
    claimed: Budget,
    borrowed: Budget,
}

/// What is to be read, and a level that has all but the triangles.
pub fn plan(
    document: &Document,
    tree: &Tree,
    selection: &Selection,
) -> Result<(Vec<Piece>, Level), Fault> {
    let mut copied = Budget::new(limits::LABEL_BYTES);
    let palettes = document
        .meshes
        .iter()
        .map(|mesh| palette(document, mesh, &mut copied));
    let palettes = palettes.collect::<Result<Vec<_>, _>>()?;
    let mut planner = Planner {
        document,
        tree,
        picker: Picker::new(selection, marked_nodes(document, &tree.visits))?,
        palettes: &palettes,
        pieces: Vec::new(),
        claimed: Budget::new(limits::TRIANGLES),
        borrowed: Budget::new(limits::BORROWED_NODES),
    };
    for (index, visit) in tree.visits.iter().enumerate() {
        planner
            .add(index)
            .map_err(|fault| at_node(visit.node, fault))?;
    }
    let points = planner.points()?;
    let level = Level {
        points,
        ..planner.picker.finish()?
    };
    Ok((planner.pieces, level))
}

fn palette(document: &Document, mesh: &Mesh, copied: &mut Budget) -> Result<Palette, Fault> {
    let mut counts = BTreeMap::new();
    for part in &mesh.primitives {
        let count: &mut usize = counts.entry(primitive::material(part)).or_default();
        *count = count.saturating_add(primitive::claimed_triangles(document, part));
    }
    let mut palette = Palette::default();
    for (material, triangles) in counts {
        let known = material.and_then(|index| document.materials.as_ref()?.get(index));
        let name = known
            .and_then(|material| material.name.clone())
            .unwrap_or_default();
        copied.spend(name.len())?;
        palette.materials.push(material);
        palette.names.push(name);
        palette.triangles.push(triangles);
        palette.total = palette.total.saturating_add(triangles);
    }
    Ok(palette)
}

/// The nodes whose meshes are the shape of a trigger: one that it names, and all under that.
fn lent_to_triggers(nodes: &[Node]) -> BTreeSet<usize> {
    let lender = |node: &Node| node.extensions.physics.trigger.as_ref()?.geometry?.node;
    let (mut lent, mut stack) = (
        BTreeSet::new(),
        Vec::from_iter(nodes.iter().filter_map(lender)),
    );
    while let Some(index) = stack.pop() {
        if let Some(node) = nodes.get(index.get()).filter(|_| lent.insert(index.get())) {
            stack.extend(&node.children);
        }
    }
    lent.retain(|&index| nodes[index].mesh.is_some());
    lent
}

fn marked_nodes(document: &Document, visits: &[Visit]) -> Vec<picker::Node> {
    let mesh_marks = Vec::from_iter(
        (document.meshes.iter()).map(|mesh| Mark::of_mesh(mesh.name.as_deref().unwrap_or(""))),
    );
    let lent_to_triggers = lent_to_triggers(&document.nodes);
    let marked = |visit: &Visit| {
        let node = &document.nodes[visit.node];
        let name = node.name.clone().filter(|name| !name.is_empty());
        let name = name.unwrap_or_else(|| format!("node {}", visit.node));
        let by_name = Mark::of_node(&name);
        let parent = visit
            .parent
            .map(|parent| &document.nodes[visits[parent].node]);
        let physics = &node.extensions.physics;
        let mark = match (node.collider(), node.mesh) {
            _ if by_name == Mark::REMOVED => by_name,
            (Some(geometry), _) => {
                let has_mesh = node
                    .mesh
                    .or(parent.and_then(|parent| parent.mesh))
                    .is_some();
                Mark::Collider(Collider {
                    by: PHYSICS,
                    is_convex: geometry.convex_hull,
                    is_exclusive: has_mesh || geometry.shape.is_none(),
                })
            }
            _ if physics.trigger.is_some() || lent_to_triggers.contains(&visit.node) => {
                Mark::Trigger
            }
            (None, Some(mesh)) => by_name.or(*mesh_marks.get(mesh.get()).unwrap_or(&Mark::None)),
            (None, None) => Mark::None,
        };
        picker::Node {
            name,
            parent: visit.parent,
            mark,
        }
    };
    visits.iter().map(marked).collect()
}

impl<'a> Planner<'a> {
    /// `index` counts the visits.
    fn add(&mut self, index: usize) -> Result<(), Fault> {
        let (number, mark) = (self.tree.visits[index].node, self.picker.nodes[index].mark);
        let node = &self.document.nodes[number];
        if let (Mark::Collider(_), Some(geometry)) = (mark, node.collider()) {
            return self.add_collider(index, geometry);
        }
        let Some(mesh) = node.mesh else {
            if mark == Mark::Trigger {
                self.picker.choose(index, &[])?;
            }
            return Ok(());
        };
        let palette = item(self.palettes, mesh, "mesh")?;
        let place = |materials| Placement {
            source: Source::Mesh(mesh, materials),
            node: number,
            transform: self.tree.transforms[number],
        };
        if mark.is_convex() {
            let choice = self.picker.choose(index, &palette.names)?;
            return self.take(choice, true, vec![place(None)], palette.total);
        }
        let mut shares: BTreeMap<Choice, (Vec<Material>, usize)> = BTreeMap::new();
        for (slot, &material) in palette.materials.iter().enumerate() {
            if let Some(choice) = self.picker.choose(index, &palette.names[slot..=slot])? {
                let (materials, triangles) = shares.entry(choice).or_default();
                materials.push(material);
                *triangles = triangles.saturating_add(palette.triangles[slot]);
            }
        }
        for (choice, (materials, triangles)) in shares {
            let some = (materials.len() < palette.materials.len()).then_some(materials);
            let placement = place(some);
            let triangles = triangles.saturating_mul(placement.copies(self.document));
            self.take(Some(choice), false, vec![placement], triangles)?;
        }
        Ok(())
    }

    /// It goes by the materials of the mesh that it stands for.
    fn add_collider(&mut self, index: usize, geometry: Geometry) -> Result<(), Fault> {
        let (number, nodes) = (self.tree.visits[index].node, &self.document.nodes);
        let drawn = nodes[number].mesh.or(geometry.mesh);
        let palette = drawn
            .map(|mesh| item(self.palettes, mesh, "mesh"))
            .transpose()?;
        let choice = self
            .picker
            .choose(index, palette.map_or(&[], |palette| &palette.names))?;
        let transform = self.tree.transforms[number];
        // The extension has a scale of zero switch a collider off.
        if choice.is_none() || transform.is_point() {
            return Ok(());
        }
        let own = |source, transform| {
            vec![Placement {
                source,
                node: number,
                transform,
            }]
        };
        let placements = match (geometry.shape, geometry.mesh, geometry.node) {
            (Some(shape), ..) => {
                // The extension has a shape go by the size of its node's scale, so that a cone is not turned over.
                let signs = nodes[number].scale.map(|scale| scale.map(f64::signum));
                own(
                    Source::Shape(shape),
                    transform.after(&Affine::of_parts(None, None, signs)),
                )
            }
            (_, Some(mesh), _) => own(Source::Mesh(mesh, None), transform),
            (.., Some(lender)) => self.borrow(lender, transform)?,
            _ => {
                return Err("its collider's `geometry` has no `shape`, `mesh` or `node`".into());
            }
        };
        let mut triangles = 0usize;
        for placement in &placements {
            if let Source::Mesh(mesh, _) = placement.source {
                let each = item(self.palettes, mesh, "mesh")?.total;
                triangles =
                    triangles.saturating_add(each.saturating_mul(placement.copies(self.document)));
            }
        }
        self.take(
            choice,
            geometry.convex_hull && geometry.shape.is_none(),
            placements,
            triangles,
        )
    }

    /// The meshes of a node and of all under it, as if that node had `transform`.
    fn borrow(&mut self, lender: Whole, transform: Affine) -> Result<Vec<Placement>, Fault> {
        let (nodes, mut placements) = (&self.document.nodes, Vec::new());
        item(nodes, lender, "node")?;
        let mut stack = vec![(lender.get(), transform)];
        while let Some((node, transform)) = stack.pop() {
            self.borrowed.spend(1)?;
            let source = nodes[node].mesh.map(|mesh| Source::Mesh(mesh, None));
            placements.extend(source.map(|source| Placement {
                source,
                node,
                transform,
            }));
            let children = nodes[node].children.iter().map(|child| child.get());
            stack.extend(
                children.map(|child| (child, transform.after(&Affine::of_node(&nodes[child])))),
            );
        }
        Ok(placements)
    }

    fn take(
        &mut self,
        choice: Option<Choice>,
        is_convex: bool,
        placements: Vec<Placement>,
        triangles: usize,
    ) -> Result<(), Fault> {
        let Some(choice) = choice else { return Ok(()) };
        match is_convex {
            // How many its hull has is not known yet.
            true => limits::TRIANGLES.check(triangles)?,
            false => self.claimed.spend(triangles)?,
        }
        self.pieces.push(Piece {
            choice,
            is_convex,
            placements,
        });
        Ok(())
    }

    /// The named nodes that are no mesh, collider or joint.
    fn points(&self) -> Result<Vec<NamedPoint<Vec3>>, Fault> {
        let joints = self.document.skins.iter().flat_map(|skin| &skin.joints);
        let joints = BTreeSet::from_iter(joints.map(|joint| joint.get()));
        let point = |(visit, marked): (&Visit, &picker::Node)| {
            let node = &self.document.nodes[visit.node];
            let position = self.tree.transforms[visit.node].apply(Vec3::ZERO);
            let is_empty =
                marked.mark == Mark::Trigger || (marked.mark == Mark::None && node.mesh.is_none());
            let is_named = node.name.as_ref() == Some(&marked.name);
            (is_empty && is_named && !joints.contains(&visit.node) && position.is_finite()).then(
                || NamedPoint {
                    name: marked.name.clone(),
                    parent: visit
                        .parent
                        .map(|parent| self.picker.nodes[parent].name.clone())
                        .unwrap_or_default(),
                    position,
                },
            )
        };
        let nodes = self.tree.visits.iter().zip(&self.picker.nodes);
        let mut bytes = Budget::new(limits::POINT_BYTES);
        let counted = |point: NamedPoint<Vec3>| {
            bytes
                .spend(point.name.len() + point.parent.len())
                .map(|()| point)
        };
        nodes.filter_map(point).map(counted).collect()
    }
}
