//! Characters, alone or in a crowd.

use surefoot::CharacterState;

use crate::*;

/// An upright capsule (in 2D, also a box) that walks, placed by its feet. Each has a motor, which rests until it is used.
#[export(own_access)]
type Character<V> = surefoot::Character<V>;

/// The edge of a drop, as seen from a character.
#[export(from = surefoot::Ledge<V>)]
#[derive(Default)]
struct Ledge<V> {
    size: u32,
    /// From the body's axis to the edge, on the ground plan. 0 if the axis is past it.
    distance: f32,
    /// The level unit direction toward the drop.
    direction: V,
}

/// A ledge that a character can pull itself on to.
#[export(from = surefoot::Mantle<V>)]
#[derive(Default)]
struct Mantle<V> {
    size: u32,
    /// The top's tag.
    tag: u32,
    /// The part that the top belongs to.
    part: PartId,
    /// Where its feet would end, just above the top.
    landing: V,
    /// The top's unit normal.
    normal: V,
    /// From its feet up to the top, as a length.
    height: f32,
    reserved: u32,
}

/// Where a sole rests.
#[export(from = surefoot::Foot<V>)]
#[derive(Default)]
struct Foot<V> {
    size: u32,
    /// The surface's tag, for the sound of a footstep.
    tag: u32,
    /// The part that bears it.
    part: PartId,
    /// The unit normal to tilt the foot to.
    normal: V,
    /// How far above the character's position the middle of the sole rests, as a length; negative below it.
    lift: f32,
    #[export(only_2d)]
    reserved: u32,
}

#[export]
impl Character<V> {
    /// A character of no crowd, at rest, with +y as up. If it overlaps something, its first step gets it out.
    fn new(config: Config, position: V) -> Result<Self>;

    /// Moves it on by `dt` seconds. If `dt` is zero, negative or not finite, nothing changes.
    fn step(&mut self, world: &World<V>, wish: Wish<V>, dt: f32) -> Report<V> {
        Stepped {
            report: self.step(world, wish, dt),
            position: self.position(),
            facing: V::ZERO,
        }
    }

    /// What it ran into or landed on in its last step.
    fn bumps(&self) -> Vec<Bump<V>>;

    /// Where its feet are; for a top-down body, its centre.
    fn position(&self) -> V;

    /// Its position with all its digits, as three doubles. In 2D the third is 0.
    fn position_f64(&self, position: *mut f64) {
        let position = position.cast::<[f64; 3]>();
        out!(position).put(self.position_f64());
    }

    /// Puts it somewhere else, at rest.
    fn teleport(&mut self, position: V) -> Result<()>;

    /// Moves it a little without a step. It keeps its speed, its ground and its platform.
    fn shift(&mut self, offset: V) -> Result<()>;

    /// Its unit direction against gravity.
    fn up(&self) -> V;

    /// Sets its direction against gravity, of any length. It may change at every step.
    fn set_up(&mut self, up: V) -> Result<()>;

    /// Whether it stood on something, or was wedged, at the end of its last step.
    fn is_grounded(&self) -> bool;

    /// Its speed along up, in lengths per second; 0 on the ground.
    fn vertical_speed(&self) -> f32;

    /// Its height now, which is not yet the one last asked for while there is no room.
    fn height(&self) -> f32;

    /// Asks for another height, to crouch or stand. It is taken at the first step at which there is room.
    fn set_height(&mut self, height: f32) -> Result<()>;

    /// Half its width, as a length.
    fn radius(&self) -> f32;

    /// A copy of its settings.
    fn config(&self) -> Config;

    /// Changes its settings at once, its size included.
    fn set_config(&mut self, config: Config) -> Result<()>;

    /// The nearest edge of a drop higher than `drop`, if it is grounded and one is within `reach`: to teeter, or to turn a patrol round.
    fn ledge(&self, world: &World<V>, reach: f32, drop: f32) -> Option<Ledge<V>>;

    /// The lowest ledge toward `direction` that is higher than a step, at most `highest` above its feet, and has room for its way up and over.
    fn find_mantle(&self, world: &World<V>, direction: V, highest: f32) -> Option<Mantle<V>>;

    /// Where to put a foot whose sole is animated to these offsets from its position. None off the ground, over a drop or in a wall.
    fn place_foot(&self, world: &World<V>, heel: V, toe: V) -> Option<Foot<V>>;

    /// A report's velocity without its part along up, to blend a walk cycle by. For a top-down body it is the whole velocity.
    fn level_velocity(&self, velocity: V) -> V {
        report_of(velocity, V::default(), 0.0).level_velocity(self)
    }

    /// What would happen if it moved by `offset`: it takes slopes and steps and slides along walls, but does not fall. Nothing changes.
    fn try_move(&self, world: &World<V>, offset: V) -> Move<V>;

    /// The bytes of memory that it takes, its cache included.
    fn memory_used(&self) -> u64;

    /// A hash of a character's state that is the same on every machine, to compare runs by.
    fn hash(&self) -> Key {
        self.state().hash()
    }

    /// All that it carries from one step to the next, without its settings and its motor.
    fn save(&self) -> Vec<u8> {
        self.state().to_bytes()
    }

    /// Goes back to a saved state. With the same settings, world and wishes, it then takes the same steps to the bit.
    fn restore(&mut self, bytes: &[u8]) {
        self.restore(CharacterState::from_bytes(bytes)?)
    }
}
