//! The names of the built-in scenes.

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Name {
    /// Projection on a plane: walk over ramps
    Slope,
    /// The signed angle, sectors and a blend space: strafe while facing the mouse
    Direction,
    /// Sliding and reflection: meet walls and follow them
    Wall,
    /// The dot product as a view cone: sneak past guards
    Sight,
    /// Projection on a line: lead a monster along a rail
    Rail,
    /// The obstacle course, in the third person
    Course,
    /// A 2D platformer
    Platformer,
    /// 10,000 characters, with the step time
    Crowd,
    /// Agents that take turns at a door
    Door,
}

impl Name {
    pub const ALL: [Self; 9] = [
        Self::Slope,
        Self::Direction,
        Self::Wall,
        Self::Sight,
        Self::Rail,
        Self::Course,
        Self::Platformer,
        Self::Crowd,
        Self::Door,
    ];
}
