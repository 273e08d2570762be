//! Which parts of a map are walls.

/// The parts of a Tiled or LDtk map that are walls. An OBJ file takes the empty selection.
///
/// | name | means |
/// |---|---|
/// | `Ground` | all of that layer, or of every layer in that group |
/// | `Cave/Ground` | the layer within one Tiled group or LDtk level |
/// | `Ground:ice` | the objects, tiles and tile shapes of that class, or the IntGrid value of that name |
/// | `Ground:3` | the IntGrid value of that number |
/// | `Ground:wet=true` | what has that custom property in Tiled |
/// | `Ground:body.solid=true`, `Ground:tags=ice` | what has that member in a class property, or that item in a list property |
/// | `*:ice` | the same in any layer |
/// | `!Ground:ice` | leaves that out of the list that it stands in |
///
/// Where both lists take the same thing, a name with a `:` beats one without, and otherwise one-way wins.
/// A name that matches nothing is an error that lists the choices.
///
/// ```
/// use surefoot_levels::Selection;
///
/// let walls = Selection::default().solid(["Collision"]).one_way(["Collision:platform"]);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// What blocks from every side.
    pub solid: Vec<String>,
    /// What only stops a body that comes down on it.
    pub one_way: Vec<String>,
}

impl Selection {
    /// Adds names of what is solid.
    #[must_use]
    pub fn solid(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.solid.extend(names.into_iter().map(Into::into));
        self
    }

    /// Adds names of what is one-way.
    #[must_use]
    pub fn one_way(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.one_way.extend(names.into_iter().map(Into::into));
        self
    }

    pub(super) fn is_empty(&self) -> bool {
        self.solid.is_empty() && self.one_way.is_empty()
    }
}
