//! Which parts of a map are walls.

/// The parts of a Tiled or LDtk map that are walls. An OBJ file takes the empty selection.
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
