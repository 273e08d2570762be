//! Which parts of a file are walls.

/// The parts of a level or a map that collide, by name.
///
/// A 3D level needs no names: by default it gives the colliders that it marks, or if it marks none all its
/// meshes. A Tiled or LDtk map needs at least one, and an OBJ map takes none.
///
/// | name | in a 3D level | in a map |
/// |---|---|---|
/// | `Ground` | that node and all under it; in OBJ, that object or group | all of that layer, or of every layer in that group |
/// | `Cave/Ground` | the node within that parent | the layer within one Tiled group or LDtk level |
/// | `Ground:ice` | its faces of that material | what has that class in Tiled; the IntGrid value or group, enum tag, entity or entity tag in LDtk |
/// | `Ground:collider` | what in it is marked as a collider | |
/// | `Ground:3` | | the IntGrid value of that number |
/// | `Ground:wet=true` | | what has that custom property in Tiled |
/// | `Ground:body.solid=true`, `Ground:tags=ice` | | what has that member in a class property, or that item in a list property |
/// | `*`, `*:ice` | the same in the whole level | the same in any layer |
/// | `!Ground:ice` | leaves that out of the list that it stands in | the same |
///
/// A named node gives what it would as a file of its own: its colliders, or if it has none its meshes.
/// Where both lists take the same thing, a name with a `:` beats one without, and otherwise one-way wins.
/// A name that matches nothing is an error that lists the choices.
///
/// ```
/// use surefoot_levels::Selection;
///
/// let walls = Selection::default().solid(["Collision"]).one_way(["Collision:platform"]);
/// let town = Selection::default().solid(["!Trees"]).tag("*:Ice", 1);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Selection {
    /// What blocks from every side. In a 3D level, a list that only leaves things out starts from `*`.
    pub solid: Vec<String>,
    /// What only stops a body that comes down on it.
    pub one_way: Vec<String>,
    /// Names, each with the tag that its triangles get. The last that fits holds, and with none the tag is 0.
    /// Only for 3D levels.
    pub tags: Vec<(String, u32)>,
    /// Whether a 3D level's marks are passed over, so that every mesh counts as it is drawn.
    pub ignores_marks: bool,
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

    /// Gives what has this name a [tag](surefoot::Mesh::with_tag). It makes nothing solid.
    #[must_use]
    pub fn tag(mut self, name: impl Into<String>, tag: u32) -> Self {
        self.tags.push((name.into(), tag));
        self
    }

    /// Sets [`ignores_marks`](Self::ignores_marks).
    #[must_use]
    pub fn ignore_marks(mut self, ignores_marks: bool) -> Self {
        self.ignores_marks = ignores_marks;
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.solid.is_empty() && self.one_way.is_empty()
    }
}
