//! How artists say what collides: Godot's suffixes and Unreal's prefixes.

/// What a file says of a node.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Mark {
    None,
    Collider(Collider),
    /// It never collides.
    Helper(&'static str),
    Trigger,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Collider {
    /// The mark, for people.
    pub by: &'static str,
    pub is_convex: bool,
    /// Whether it shows that the artist chose which meshes collide. A loose prop or an invisible wall does not.
    pub is_exclusive: bool,
}

const UNREAL_PREFIXES: [&str; 5] = ["UCX_", "MCDCX_", "UBX_", "USP_", "UCP_"];
const NOT_IMPORTED: &str = "-noimp";

/// In the order in which Godot tries them.
const GODOT_SUFFIXES: [Mark; 8] = [
    Mark::REMOVED,
    collider("-colonly", false, true),
    collider("-convcolonly", true, true),
    collider("-rigid", true, false),
    collider("-col", false, true),
    collider("-convcol", true, true),
    Mark::Helper("-navmesh"),
    Mark::Helper("-occonly"),
];

const fn collider(by: &'static str, is_convex: bool, is_exclusive: bool) -> Mark {
    Mark::Collider(Collider {
        by,
        is_convex,
        is_exclusive,
    })
}

impl Mark {
    /// The one mark that also holds for all under its node.
    pub const REMOVED: Self = Self::Helper(NOT_IMPORTED);

    pub fn of_node(name: &str) -> Self {
        let lowered = name.to_ascii_lowercase();
        let godot = GODOT_SUFFIXES.into_iter().find(|mark| match *mark {
            Self::Collider(Collider { by, .. }) | Self::Helper(by) => has_suffix(&lowered, by),
            _ => false,
        });
        let unreal = UNREAL_PREFIXES
            .into_iter()
            .find(|&prefix| name.starts_with(prefix));
        godot
            .or(unreal.map(|prefix| collider(prefix, true, true)))
            .unwrap_or(Self::None)
    }

    /// A mesh's own name can only make it a collider that is also drawn, or one of Unreal's.
    pub fn of_mesh(name: &str) -> Self {
        match Self::of_node(name) {
            mark @ Self::Collider(Collider { by, .. })
                if matches!(by, "-col" | "-convcol") || UNREAL_PREFIXES.contains(&by) =>
            {
                mark
            }
            _ => Self::None,
        }
    }

    pub fn or(self, other: Self) -> Self {
        if self == Self::None { other } else { self }
    }

    pub fn is_convex(self) -> bool {
        matches!(self, Self::Collider(collider) if collider.is_convex)
    }
}

/// Godot takes `_` for `-`, looks past the number that Blender gives a copy, and finds a `$` anywhere.
fn has_suffix(name: &str, suffix: &str) -> bool {
    let word = &suffix[1..];
    let stem =
        name.trim_end_matches(|c: char| c.is_ascii_digit() || c <= ' ' || c == '.' || c == '_');
    stem.strip_suffix(word)
        .is_some_and(|rest| rest.ends_with(['-', '_']))
        || name.split('$').skip(1).any(|rest| rest.starts_with(word))
}
