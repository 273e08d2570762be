//! Named places, such as spawn points and goals.

use std::collections::BTreeSet;
use std::fmt;

use crate::error::{list, quote};

/// An empty glTF node, a Tiled point object or an LDtk entity.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NamedPoint<V> {
    /// The node's or the object's name, the class of an object that has none, or the entity's identifier.
    pub name: String,
    /// The parent node, the Tiled layer or the LDtk level; empty for a node at the top.
    pub parent: String,
    /// Finite, in the unit and axes of the level or the map. For an entity, its pivot.
    pub position: V,
}

impl<V: Copy> NamedPoint<V> {
    /// The same point in other coordinates.
    pub fn map<W>(self, convert: impl FnOnce(V) -> W) -> NamedPoint<W> {
        NamedPoint {
            position: convert(self.position),
            name: self.name,
            parent: self.parent,
        }
    }

    /// The position of the one among `points` that is called `name`, or `Parent/name`.
    ///
    /// # Errors
    /// If there is none, or more than one.
    pub fn find(points: &[Self], name: &str) -> Result<V, PointError> {
        let is_it = |point: &&Self| {
            let own = name
                .strip_prefix(&point.parent)
                .and_then(|rest| rest.strip_prefix('/'));
            point.name == name || own == Some(&point.name)
        };
        let (found, name) = (Vec::from_iter(points.iter().filter(is_it)), quote(name));
        Err(PointError(match found[..] {
            [point] => return Ok(point.position),
            [] => {
                let names: BTreeSet<_> = points.iter().map(|point| &point.name).collect();
                format!("there is no point {name}; the points are {}", list(names))
            }
            _ => {
                let parents: BTreeSet<_> = found.iter().map(|point| &point.parent).collect();
                format!(
                    "{} points are called {name}, within {}; write `Parent/name`, or rename one",
                    found.len(),
                    list(parents)
                )
            }
        }))
    }
}

/// A name fits no point, or several. Printed, it lists the choices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PointError(String);

impl fmt::Display for PointError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for PointError {}
