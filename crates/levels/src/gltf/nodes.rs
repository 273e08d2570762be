//! The default scene's nodes, in order, and where each is.

use super::affine::Affine;
use super::item;
use super::schema::{Document, Node};
use crate::error::Fault;
use crate::json::Whole;

pub struct Tree {
    /// The default scene, parents first.
    pub visits: Vec<Visit>,
    /// Into the world, for every node of the file.
    pub transforms: Vec<Affine>,
}

pub struct Visit {
    pub node: usize,
    /// Counts the visits.
    pub parent: Option<usize>,
}

pub fn tree(document: &Document) -> Result<Tree, Fault> {
    let nodes = &document.nodes;
    let (mut roots, transforms) = trees(nodes)?;
    if document.scene.is_some() || !document.scenes.is_empty() {
        roots.clone_from(
            &item(
                &document.scenes,
                document.scene.unwrap_or_default(),
                "scene",
            )?
            .nodes,
        );
    }
    let mut visits = Vec::new();
    let mut is_visited = vec![false; nodes.len()];
    let mut stack: Vec<_> = roots.into_iter().rev().map(|root| (root, None)).collect();
    while let Some((index, parent)) = stack.pop() {
        let children = item(nodes, index, "node")?.children.iter().rev();
        if !std::mem::replace(&mut is_visited[index.get()], true) {
            stack.extend(children.map(|&child| (child, Some(visits.len()))));
            visits.push(Visit {
                node: index.get(),
                parent,
            });
        }
    }
    Ok(Tree { visits, transforms })
}

pub fn at_node(index: usize, fault: Fault) -> Fault {
    fault.at(format_args!("node {index}"))
}

/// The nodes without a parent, and each node's transform into the world, once it is sure that the nodes form trees.
fn trees(nodes: &[Node]) -> Result<(Vec<Whole>, Vec<Affine>), Fault> {
    let mut has_parent = vec![false; nodes.len()];
    for (index, node) in nodes.iter().enumerate() {
        for &child in &node.children {
            item(nodes, child, "node").map_err(|fault| at_node(index, fault))?;
            if std::mem::replace(&mut has_parent[child.get()], true) {
                return Err(at_node(
                    child.get(),
                    "it has two parents, or the nodes form a cycle".into(),
                ));
            }
        }
    }
    let roots: Vec<Whole> = (0..nodes.len() as u32)
        .map(Whole)
        .filter(|i| !has_parent[i.get()])
        .collect();
    let mut is_reached = vec![false; nodes.len()];
    let mut transforms: Vec<_> = nodes.iter().map(Affine::of_node).collect();
    let mut stack = roots.clone();
    while let Some(index) = stack.pop() {
        is_reached[index.get()] = true;
        for &child in &nodes[index.get()].children {
            transforms[child.get()] = transforms[index.get()].after(&transforms[child.get()]);
            stack.push(child);
        }
    }
    match is_reached.iter().position(|reached| !reached) {
        Some(index) => Err(at_node(index, "its parents form a cycle".into())),
        None => Ok((roots, transforms)),
    }
}
