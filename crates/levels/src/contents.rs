//! What was taken from a file, what was left, and why.

use std::fmt;

/// How a surface collides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Role {
    /// It blocks from every side.
    Solid,
    /// It only stops what comes down on it.
    OneWay,
}

/// What became of a node or a layer. One whose parts fared differently has an item for each outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// As a [`Selection`](crate::Selection) names it.
    pub name: String,
    /// `None` if it was left out.
    pub role: Option<Role>,
    /// Why.
    pub reason: Reason,
}

/// Why something was taken or left. A mark is given as the manual writes it, such as `-col` or `UCX_`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Reason {
    /// Taken: it is a mesh, and no other mesh is marked as a collider.
    Drawn,
    /// Taken: it has this mark of a collider.
    Collider(&'static str),
    /// Taken: the selection names it.
    Named,
    /// Left: the selection does not name it, or leaves it out.
    NotChosen,
    /// Left: the file marks its colliders, and this is not one.
    Unmarked,
    /// Left: it, or for `-noimp` a node above it, has this mark of something that never collides.
    Helper(&'static str),
    /// Left: it is a trigger.
    Trigger,
    /// Left: the item is not a node but a glTF extension for physics that is not read.
    UnreadExtension,
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Drawn => f.write_str("as drawn"),
            Self::Collider(mark) => write!(f, "a collider, by {mark}"),
            Self::Named => f.write_str("chosen by name"),
            Self::NotChosen => f.write_str("not chosen by name"),
            Self::Unmarked => f.write_str("not among the colliders that the file marks"),
            Self::Helper(mark) => write!(f, "a helper, by {mark}"),
            Self::Trigger => f.write_str("a trigger"),
            Self::UnreadExtension => f.write_str("an extension for physics that is not read"),
        }
    }
}
