//! A library character that keeps in step with a node.

use std::cell::RefCell;
use std::rc::Rc;

use surefoot::{Character, CharacterState, Config, Filter, Report};

use super::figure::{Figure, Size, scale_of};
use super::outcome::Outcome;
use super::riding::Carrier;
use super::*;
use crate::complaints::{Complaints, check_thread};
use crate::states::{bytes, decode, entry};

pub struct Walker {
    pub node: Gd<PhysicsBody>,
    /// With its seat in the roster, while it is in the tree.
    pub(super) home: Option<(Rc<Mirror>, usize)>,
    /// The mirror's round at its last step.
    round: Option<u64>,
    /// Whether it has stepped since a motor last took note.
    pub has_stepped: bool,
    pub character: Character<V>,
    /// Whether the character has yet to be put into this world.
    is_new: bool,
    pub settings: Settings,
    /// What the character was last set up from.
    applied: Option<(Settings, Size, u32)>,
    pub(super) figure: Option<Figure>,
    /// The watch's count of changes when the figure was last known to hold; `None` once the node's children have changed.
    figure_at: Option<u64>,
    pub(super) scale: Vector,
    pub size: Size,
    pub mask: u32,
    pub layers: u32,
    /// From the node's origin to the character's position.
    offset: Vector,
    pub transform: Transform,
    /// 1 for each axis along which it may move, and 0 for each locked one.
    pub freedom: Vector,
    /// The shape that the physics server has in place of the node's, and the height that it was made for.
    pub(super) stand_in: Option<(Gd<Shape>, f32)>,
    pub exceptions: Vec<InstanceId>,
    pub(super) carrier: Option<Carrier>,
    pub outcome: Outcome,
    pub complaints: Complaints,
}

impl Walker {
    pub fn new(node: Gd<PhysicsBody>) -> Self {
        Self {
            node,
            home: None,
            round: None,
            has_stepped: false,
            character: any_character(),
            is_new: true,
            settings: Settings::default(),
            applied: None,
            figure: None,
            figure_at: None,
            scale: Vector::ONE,
            size: Size {
                radius: 0.4 * METRE,
                height: 1.8 * METRE,
                is_box: false,
            },
            mask: 0,
            layers: 0,
            offset: Vector::ZERO,
            transform: Transform::IDENTITY,
            freedom: Vector::ONE,
            stand_in: None,
            exceptions: Vec::new(),
            carrier: None,
            outcome: Outcome::default(),
            complaints: Complaints::default(),
        }
    }

    pub fn enter(this: &Rc<RefCell<Self>>) -> Result {
        let mut walker = this.borrow_mut();
        let mirror = Mirror::of(&walker.node.clone().upcast())?;
        let seat = mirror.roster.borrow_mut().join(Rc::downgrade(this));
        (walker.home, walker.round, walker.figure_at) = (Some((mirror, seat)), None, None);
        walker.is_new = true;
        Ok(())
    }

    pub fn leave(&mut self) {
        if let Some((mirror, seat)) = self.home.take() {
            mirror.roster.borrow_mut().leave(seat);
            Mirror::linger(mirror);
        }
    }

    pub fn forget_figure(&mut self) {
        self.figure_at = None;
    }

    pub fn mirror(&self) -> Result<Rc<Mirror>> {
        check_thread()?;
        Ok(self
            .home
            .as_ref()
            .ok_or("it is not in the scene tree")?
            .0
            .clone())
    }

    pub fn up(&self) -> Vector {
        gd(self.character.up())
    }

    /// The lowest point of the library's body.
    pub fn feet(&self) -> Vector {
        let below = if self.character.config().top_down {
            self.character.radius()
        } else {
            0.0
        };
        gd(self.character.position()) - self.up() * below
    }

    /// Where the character is, or will be once it has followed its node.
    pub fn place_now(&self) -> Vector {
        self.node.get_global_position() + self.offset
    }

    /// Catches up with the level and with the node. It must come before each step.
    pub fn prepare(this: &RefCell<Self>, settings: Settings, is_step: bool) -> Result<Rc<Mirror>> {
        let (mirror, last_round) = {
            let mut walker = this.borrow_mut();
            walker.settings = settings;
            (walker.mirror()?, walker.round)
        };
        let round = mirror.catch_up(last_round.filter(|_| is_step));
        let mut walker = this.borrow_mut();
        if is_step {
            (walker.round, walker.has_stepped) = (Some(round), true);
        }
        walker.read_node(&mirror)?;
        Ok(mirror)
    }

    /// For a body that is not being stepped. What is wrong with it is told when it is.
    pub fn follow_node(&mut self, mirror: &Mirror) {
        if self.read_node(mirror).is_ok() {
            self.layers &= layers_of(&self.node);
            self.take_seat(mirror, 0.0);
        }
    }

    fn read_node(&mut self, mirror: &Mirror) -> Result {
        self.read_figure(mirror)?;
        let node = Live::new(&self.node).ok_or("it is not on the main thread")?;
        (self.transform, self.freedom) = (node.global_transform(), node.freedom());
        // Without a shape it meets nothing, as in Godot.
        (self.mask, self.layers) = (0, 0);
        let mut centre = UP * (self.size.height / 2.0);
        if let Some(Figure { outline, .. }) = &self.figure {
            let scale = scale_of(&self.transform);
            if (scale - self.scale).length() > ROUNDING * scale.length() {
                self.scale = scale;
            }
            (self.size, centre) = (Size::of(outline, self.scale), outline.centre);
            (self.mask, self.layers) = (node.collision_mask(), node.collision_layer());
        }
        self.configure()?;
        let config = self.character.config();
        let below = if config.top_down {
            0.0
        } else {
            config.height / 2.0
        };
        self.offset = turn(&self.transform, centre) - self.up() * below;
        self.follow_origin()
    }

    fn read_figure(&mut self, mirror: &Mirror) -> Result {
        let (watch, changes) = (&mirror.watch, mirror.watch.changes());
        let holds = |figure: &Figure| {
            self.figure_at
                .is_some_and(|at| at == changes || !figure.is_resized(watch))
                && Live::new(&self.node).is_some_and(|node| figure.holds(&node))
        };
        if !self.figure.as_ref().is_some_and(holds) {
            self.show_shape(None);
            self.figure = None;
            self.figure = Figure::of(&mut self.node, watch)?;
        }
        self.figure_at = Some(changes);
        Ok(())
    }

    fn configure(&mut self) -> Result {
        let now = (self.settings, self.size, self.mask);
        if self.applied == Some(now) {
            return Ok(());
        }
        let Self {
            settings,
            size,
            character,
            ..
        } = self;
        settings.check()?;
        let config = settings.config(*size).filter(Filter::layers(self.mask));
        character.set_config(config)?;
        if sf(settings.up).try_normalize() != Some(character.up()) {
            character.set_up(sf(settings.up))?;
        }
        if !config.top_down {
            let least = if size.is_box {
                config.radius
            } else {
                2.0 * config.radius
            };
            let crouched = settings
                .crouch_height
                .map(|height| (height - 2.0 * size.inset()).max(least));
            character.set_height(crouched.unwrap_or(config.height).min(config.height))?;
        }
        self.applied = Some(now);
        Ok(())
    }

    /// Goes where the game has put the node. After a small shift, such as rounding to pixels, it still stands and rides.
    fn follow_origin(&mut self) -> Result {
        let origin = self.transform.origin;
        if !origin.is_finite() {
            return Err(format!("its position must be finite, but is {origin}").into());
        }
        let wanted = origin + self.offset;
        let shift = wanted - gd(self.character.position());
        let rounding = 4.0 * f32::EPSILON * (origin.length() + self.size.height);
        if std::mem::take(&mut self.is_new) || shift.length() > self.size.radius {
            self.character.teleport(sf(wanted))?;
            (self.carrier, self.outcome.hold) = (None, None);
        } else if shift.length() > rounding {
            self.character.shift(sf(shift))?;
        }
        Ok(())
    }

    pub(super) fn seat(&self, travel: f32) -> Seat {
        let half = self.character.height() / 2.0;
        Seat {
            centre: self.feet() + self.up() * half,
            radius: half + self.size.radius + travel,
            layers: self.layers,
            round: self.round,
        }
    }

    pub(super) fn take_seat(&self, mirror: &Mirror, travel: f32) {
        if let Some((_, index)) = self.home {
            mirror.roster.borrow_mut().set(index, self.seat(travel));
        }
    }

    /// Notes the outcome of a step from `start`. `other` tells who has an index in the crowd.
    pub fn conclude(
        &mut self,
        mirror: &Mirror,
        level: &Level,
        report: Report<V>,
        start: Vector,
        other: impl Fn(usize) -> Option<Obstacle>,
        dt: f32,
    ) {
        let moved = gd(self.character.position()) - start;
        self.outcome.begin(report, moved, dt);
        self.outcome
            .add_bumps(&self.character, self.settings.is_floating, level, other);
        let origin = gd(self.character.position()) - self.offset;
        self.transform.origin =
            origin * self.freedom + self.transform.origin * (Vector::ONE - self.freedom);
        self.take_seat(mirror, moved.length());
        let is_crouched = self.is_crouched();
        self.show_shape(is_crouched.then(|| self.character.height()));
    }

    pub fn is_in_the_air(&self) -> bool {
        self.round.is_some() && !self.settings.is_floating && !self.character.is_grounded()
    }

    pub fn is_crouched(&self) -> bool {
        self.character.height() < self.character.config().height
    }

    pub fn as_obstacle(&self) -> Obstacle {
        let index = self
            .figure
            .as_ref()
            .filter(|_| self.figure_at.is_some())
            .map_or(0, |figure| self.shape_index(figure));
        Obstacle {
            node: self.node.instance_id(),
            slot: Slot::Shape(index),
            velocity: self.outcome.real_velocity(),
        }
    }

    pub(super) fn shape_index(&self, figure: &Figure) -> i32 {
        let has_shape = self.node.shape_owner_get_shape_count(figure.owner) > 0;
        if has_shape {
            self.node.shape_owner_get_shape_index(figure.owner, 0)
        } else {
            0
        }
    }

    /// The node of the shape that it moves as.
    pub fn shape_node(&self) -> Option<InstanceId> {
        let figure = self.figure.as_ref().filter(|_| self.figure_at.is_some())?;
        Some(self.node.shape_owner_get_owner(figure.owner)?.instance_id())
    }

    pub fn save(&mut self, state: &mut VarDictionary) -> Result {
        let mirror = self.mirror()?;
        self.read_node(&mirror)?;
        state.set("character", &bytes(self.character.state().to_bytes()));
        state.set("transform", self.transform);
        self.outcome.save(state);
        self.save_carrier(state);
        Ok(())
    }

    /// The node must then be given its `transform`.
    pub fn restore(&mut self, state: &VarDictionary) -> Result {
        let mirror = self.mirror()?;
        let character = decode(state, "character", CharacterState::from_bytes)?;
        let (transform, outcome): (Transform, _) =
            (entry(state, "transform")?, Outcome::restored(state)?);
        if !transform.is_finite() {
            return Err("the state's transform is not finite".into());
        }
        self.carrier = self.saved_carrier(state)?;
        self.character.restore(character);
        (self.transform, self.outcome) = (transform, outcome);
        // The settings may ask for another height than the state does.
        (self.applied, self.is_new) = (None, false);
        self.take_seat(&mirror, 0.0);
        Ok(())
    }
}

pub fn any_character() -> Character<V> {
    Character::new(Config::default(), V::ZERO).expect("the defaults are in range")
}
