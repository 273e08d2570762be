//! What must hold between the keys of a scenario.

use std::collections::BTreeMap;

use surefoot::Vec3;

use super::keys::ANY;
use super::value::Value;
use super::{Actor, AxesName, Block, Expectation, Key, Marker, Move, Scenario, Shapes, limits};
use crate::Error;
use crate::error::{each, require, unknown};

/// Names, and the index of each.
pub(crate) struct Names<'a>(BTreeMap<&'a str, usize>);

impl<'a> Names<'a> {
    pub fn new(names: impl IntoIterator<Item = &'a String>) -> Self {
        Self(names.into_iter().map(String::as_str).zip(0..).collect())
    }

    pub fn find(&self, kind: &str, name: &str) -> Result<usize, Error> {
        let index = self.0.get(name).copied();
        index.ok_or_else(|| unknown(kind, name, self.0.keys().copied()))
    }

    /// `separators` are what a trace puts between such names.
    fn add(&mut self, name: &'a str, separators: &[char]) -> Result<(), Error> {
        require(!name.is_empty(), "name", "must not be empty")?;
        let unfit = |letter: &char| letter.is_control() || separators.contains(letter);
        if let Some(letter) = name.chars().find(unfit) {
            let message = format!("must not contain {letter:?}, which would break up the trace");
            return Err(Error::new(message).under("name"));
        }
        let is_new = self.0.insert(name, self.0.len()).is_none();
        require(is_new, "name", format_args!("`{name}` is used twice"))
    }
}

impl Scenario {
    /// Checks every range and rule that needs no level file. Reading and running both do this.
    pub fn validate(&self) -> Result<(), Error> {
        self.check(&ANY, self.dimensions)?;
        self.check_size()?;
        self.check_axes("axes", self.axes)?;
        self.check_axes("level_axes", self.level_axes.unwrap_or_default())?;
        check_direction("up", self.up)?;
        self.check_shapes(&self.level)?;
        each("intended_drops", &self.intended_drops, check_block)?;
        each("platform", &self.platforms, |platform| {
            let has_shape = platform.mesh != Shapes::default();
            require(
                has_shape,
                "mesh",
                "is missing, and there are no `boxes` or `walls`",
            )?;
            let message = "cannot be `one_way`, since it blocks nothing";
            require(!(platform.carrier && platform.one_way), "carrier", message)?;
            each("keys", &platform.keys, |key| self.check_key(key))?;
            self.check_shapes(&platform.mesh)
        })?;

        let (mut bodies, mut rails) = (Names::new([]), Names::new([]));
        each("character", &self.characters, |actor| {
            bodies.add(&actor.name, &['|'])?;
            self.check_actor(actor)
        })?;
        let watchers = self
            .characters
            .iter()
            .filter(|actor| actor.sight.is_some())
            .count();
        each("expect", &self.expectations, |expectation| {
            let found = bodies.find("character", &expectation.character);
            let actor = &self.characters[found.map_err(|error| error.under("character"))?];
            self.check_expectation(expectation, watchers > usize::from(actor.sight.is_some()))
        })?;
        each("rail", &self.rails, |rail| {
            require(!rail.points.is_empty(), "points", "must not be empty")?;
            rails.add(&rail.name, &[])
        })?;
        each("marker", &self.markers, |marker| {
            bodies.add(&marker.name, &[])
        })?;
        each("marker", &self.markers, |marker| {
            check_marker(marker, &rails, &bodies)
        })?;
        self.marker_order().map(drop)
    }

    /// A warning for each character with moves that would start after the last step, about the first of them.
    pub fn late_moves(&self) -> impl Iterator<Item = Error> {
        self.characters
            .iter()
            .enumerate()
            .filter_map(|(index, actor)| {
                let late =
                    (actor.moves.iter()).position(|next| self.tick_at(next.at) >= self.ticks())?;
                let warning = Error::new(format_args!(
                    "this move never starts, since the run ends at {} seconds",
                    self.seconds
                ));
                Some(
                    warning
                        .item(late)
                        .under("moves")
                        .item(index)
                        .under("character"),
                )
            })
    }

    /// The names of the characters, then those of the markers.
    pub(crate) fn names(&self) -> Names<'_> {
        let characters = self.characters.iter().map(|actor| &actor.name);
        Names::new(characters.chain(self.markers.iter().map(|marker| &marker.name)))
    }

    pub(crate) fn rail_names(&self) -> Names<'_> {
        Names::new(self.rails.iter().map(|rail| &rail.name))
    }

    /// The indices of the markers, each after that of the marker that it follows.
    pub(crate) fn marker_order(&self) -> Result<Vec<usize>, Error> {
        let names = Names::new(self.markers.iter().map(|marker| &marker.name));
        let leader = |index: usize| names.0.get(self.markers[index].target.as_deref()?).copied();
        let (mut order, mut reached_from) = (Vec::new(), vec![None; self.markers.len()]);
        for start in 0..self.markers.len() {
            let (first, mut next) = (order.len(), Some(start));
            while let Some(index) = next.filter(|&index| reached_from[index].is_none()) {
                reached_from[index] = Some(start);
                order.push(index);
                next = leader(index);
            }
            if let Some(index) = next.filter(|&index| reached_from[index] == Some(start)) {
                let fault = Error::new("leads round in a circle, back to this marker");
                return Err(fault.under("target").item(index).under("marker"));
            }
            order[first..].reverse();
        }
        Ok(order)
    }

    fn check_size(&self) -> Result<(), Error> {
        let ticks = (self.seconds * self.rate).round() as u64;
        let characters = self.characters.len() as u64;
        let movers = characters + (self.markers.len() + self.platforms.len()) as u64;
        let steps = ticks.saturating_mul(movers);
        let counts = [
            ("seconds", "ticks", ticks, limits::TICKS.into()),
            (
                "character",
                "characters",
                characters,
                limits::CHARACTERS.into(),
            ),
            (
                "seconds",
                "steps of characters, markers and platforms",
                steps,
                limits::STEPS,
            ),
        ];
        counts.into_iter().try_for_each(|(key, what, count, most)| {
            let message = format_args!("the run has {count} {what}, and the most is {most}");
            require(count <= most, key, message)
        })
    }

    fn check_axes(&self, key: &'static str, axes: AxesName) -> Result<(), Error> {
        match (self.dimensions, axes) {
            (2, AxesName::YUp | AxesName::Screen) => Ok(()),
            (2, _) => require(false, key, "must be \"y-up\" or \"screen\" in 2D"),
            (_, axes) => require(axes != AxesName::Screen, key, "needs `dimensions = 2`"),
        }
    }

    fn check_shapes(&self, shapes: &Shapes) -> Result<(), Error> {
        let flat = self.dimensions == 2;
        let fits = !flat || shapes.triangles.is_empty();
        require(fits, "triangles", "are for 3D; in 2D use `walls`")?;
        each("boxes", &shapes.boxes, check_block)?;
        each("walls", &shapes.walls, |wall| {
            require(wall.points.len() > 1, "points", "must be two or more")?;
            require(flat || wall.height.is_some(), "height", "is needed in 3D")
        })
        .map(drop)
    }

    fn check_key(&self, key: &Key) -> Result<(), Error> {
        let (solid, message) = (self.dimensions == 3, "is for 3D; in 2D use `yaw`");
        require(solid || key.pitch == 0.0, "pitch", message)?;
        require(solid || key.roll == 0.0, "roll", message)
    }

    fn check_actor(&self, actor: &Actor) -> Result<(), Error> {
        if let Some(rounding) = actor.corner_radius {
            require(
                self.dimensions == 2,
                "corner_radius",
                "needs `dimensions = 2`",
            )?;
            require(
                rounding <= actor.radius,
                "corner_radius",
                "must be at most the radius",
            )?;
        }
        self.check_height(actor, actor.height)?;
        let one_steers = actor.motor.is_none() || actor.follow_wall.is_none();
        require(one_steers, "follow_wall", "cannot be used with a `motor`")?;
        let one_steers = actor.go.is_none() || actor.follow_wall.is_none();
        require(one_steers, "follow_wall", "cannot be used with `go`")?;
        actor
            .go
            .iter()
            .try_for_each(|go| check_go(actor, go).map_err(|error| error.under("go")))?;
        check_direction("facing", actor.facing)?;
        each("moves", &actor.moves, |next| self.check_move(actor, next))?;
        if let Some(sight) = &actor.sight {
            require(!sight.points.is_empty(), "points", "must not be empty")
                .map_err(|error| error.under("sight"))?;
        }
        let mut clips = Names::new([]);
        each("clips", &actor.clips, |clip| {
            let fits = clip.direction.is_some() || clip.speed == 0.0;
            require(fits, "speed", "must be 0 for a clip without a `direction`")?;
            clips.add(&clip.name, &['|', ':'])
        })
        .map(drop)
    }

    pub(crate) fn check_move(&self, actor: &Actor, next: &Move) -> Result<(), Error> {
        next.check(&ANY, self.dimensions)?;
        check_direction("facing", next.facing)?;
        check_direction("up", next.up)?;
        let message = "has no meaning in a view from above";
        require(next.up.is_none() || !self.is_top_down(), "up", message)?;
        self.check_freedom(actor, next)?;
        let (motor, follows) = (actor.motor.is_some(), actor.follow_wall.is_some());
        require(motor || !next.hold_jump, "hold_jump", "needs a `motor`")?;
        require(
            motor || next.knock_back.is_none(),
            "knock_back",
            "needs a `motor`",
        )?;
        require(
            next.knock_back.is_some() || next.stun == 0.0,
            "stun",
            "needs `knock_back`",
        )?;
        require(
            !motor || next.jump == 0.0,
            "jump",
            "is not for a motor: use `hold_jump = true`",
        )?;
        let free = !follows || next.velocity == Vec3::ZERO;
        require(free, "velocity", "cannot be used with `follow_wall`")?;
        let free = actor.go.is_none() || next.velocity == Vec3::ZERO;
        require(free, "velocity", "cannot be used with `go`")?;
        next.height
            .map_or(Ok(()), |height| self.check_height(actor, height))
    }

    fn check_freedom(&self, actor: &Actor, next: &Move) -> Result<(), Error> {
        if next.free {
            let message = "cannot be used with a `motor`, `follow_wall` or `go`";
            require(!actor.is_steered(), "free", message)?;
            require(
                !self.is_top_down(),
                "free",
                "is not needed in a view from above",
            )?;
            require(next.jump == 0.0, "jump", "cannot be used with `free`")?;
            require(
                !next.drop,
                "drop",
                "is not needed with `free`, which passes one-way platforms",
            )?;
        }
        if let Some(name) = &next.hold {
            require(
                next.free || self.is_top_down(),
                "hold",
                "needs `free = true`",
            )?;
            self.platform_named(name)
                .map_err(|error| error.under("hold"))?;
        }
        Ok(())
    }

    /// The index of the only platform with this name.
    pub(crate) fn platform_named(&self, name: &str) -> Result<usize, Error> {
        let names = self.platforms.iter().map(|platform| platform.name.as_str());
        let named = names.enumerate().filter(|(_, known)| !known.is_empty());
        let mut found = named.clone().filter(|&(_, known)| known == name);
        match (found.next(), found.next()) {
            (Some((index, _)), None) => Ok(index),
            (None, _) => Err(unknown("platform", name, named.map(|(_, known)| known))),
            _ => Err(Error::new(format_args!(
                "more than one platform is called `{name}`"
            ))),
        }
    }

    fn check_height(&self, actor: &Actor, height: f32) -> Result<(), Error> {
        // A 2D body with tighter corners than a capsule's can be wider than it is tall.
        let least = 2.0 * actor.corner_radius.unwrap_or(actor.radius);
        let message = format_args!("must be at least twice the radius, {least}, but is {height}");
        require(self.is_top_down() || height >= least, "height", message)
    }

    /// Refuses, among other things, an expectation that could not fail.
    fn check_expectation(&self, expected: &Expectation, is_watched: bool) -> Result<(), Error> {
        let flags = expected.stays_grounded
            || expected.never_seen
            || expected.never_crushed
            || expected.never_enclosed;
        if !flags && expected.ends_near.is_none() && expected.stays_in.is_none() {
            return Err(Error::new(
                "expects nothing: give `ends_near`, `stays_in`, `stays_grounded`, `never_seen`, `never_crushed` or `never_enclosed`",
            ));
        }
        let ticks = self.ticks_of(expected);
        require(
            *ticks.end() <= self.ticks(),
            "until",
            "is after the end of the run",
        )?;
        require(!ticks.is_empty(), "from", "leaves no step to check")?;
        let paired = expected.ends_near.is_some() || expected.within.is_none();
        require(paired, "within", "needs `ends_near`")?;
        require(
            is_watched || !expected.never_seen,
            "never_seen",
            "cannot fail, since no other character has `sight`",
        )?;
        (expected.stays_in.iter().try_for_each(check_block))
            .map_err(|error| error.under("stays_in"))
    }

    /// The ticks on which an expectation must hold.
    pub(crate) fn ticks_of(&self, expected: &Expectation) -> std::ops::RangeInclusive<u32> {
        self.tick_at(expected.from).max(1)..=self.tick_at(expected.until.unwrap_or(self.seconds))
    }
}

fn check_go(actor: &Actor, go: &super::Go) -> Result<(), Error> {
    require(
        go.to.is_some() || !go.waypoints.is_empty(),
        "to",
        "is needed, or else `waypoints`",
    )?;
    if go.waypoints.is_empty() {
        return Ok(());
    }
    require(go.to.is_none(), "waypoints", "cannot be used with `to`")?;
    require(
        actor.motor.is_none(),
        "waypoints",
        "cannot be used with a `motor`",
    )?;
    require(
        go.jump == 0.0,
        "jump",
        "needs `to`: waypoints are walked to",
    )?;
    require(
        go.drop == 0.0,
        "drop",
        "needs `to`: waypoints are walked to",
    )
}

fn check_direction(key: &'static str, direction: Option<Vec3>) -> Result<(), Error> {
    require(direction != Some(Vec3::ZERO), key, "must not be zero")
}

fn check_block(block: &Block) -> Result<(), Error> {
    let ordered = block.min.max(block.max) == block.max;
    require(ordered, "max", "must be at least `min` in every coordinate")
}

fn check_marker(marker: &Marker, rails: &Names, bodies: &Names) -> Result<(), Error> {
    match (marker.keys.is_empty(), &marker.rail, &marker.target) {
        (false, None, None) => require(marker.speed.is_none(), "speed", "needs a `rail`"),
        (true, Some(rail), Some(target)) => {
            rails
                .find("rail", rail)
                .map_err(|error| error.under("rail"))?;
            let found = bodies.find("character or marker", target);
            found.map(drop).map_err(|error| error.under("target"))
        }
        _ => Err(Error::new(
            "needs either `keys`, or a `rail` and a `target`",
        )),
    }
}
