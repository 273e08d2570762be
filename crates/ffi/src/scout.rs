//! Trial moves.

use surefoot::{CharacterState, Contact, Move};

use crate::*;

/// Tries many moves, for any characters and from any states. It allocates nothing once its cache has grown.
#[export]
type Scout<V> = Scouting<V>;

/// A scout, and the end of its last move.
#[derive(Default)]
pub(crate) struct Scouting<V: Vector>(surefoot::Scout<V>, Option<CharacterState<V>>);

impl<V: Vector> Scouting<V> {
    fn go(
        &mut self,
        world: &World<V>,
        character: &Character<V>,
        from: CharacterState<V>,
        offset: V,
    ) -> Move<V> {
        let tried = self.0.try_move(world, character, from, offset);
        self.1 = Some(tried.end);
        tried
    }

    fn end(&self) -> Outcome<CharacterState<V>> {
        self.1
            .ok_or_else(|| Failure::invalid("the scout has tried no move yet".into()))
    }
}

/// What would happen if a character moved.
#[export]
#[derive(Default)]
struct Move<V> {
    size: u32,
    /// What would be under it. In the air, the other fields about the ground are 0.
    ground: Enum<Ground>,
    /// The part under it.
    ground_part: Option<PartId>,
    /// Where its feet would be.
    position: V,
    /// How far it would get, without being carried or pushed by a part.
    moved: V,
    /// Where it would touch the ground.
    ground_point: V,
    /// The ground's unit normal.
    ground_normal: V,
    /// The normal of the last wall that would stop or turn it.
    wall: Option<V>,
    /// The ground's tag.
    ground_tag: u32,
    /// It would be held up.
    is_grounded: bool,
    #[export(only_3d)]
    reserved: u32,
}

/// A place where a body touches something.
#[export(from = Contact<V>)]
#[derive(Default)]
struct Contact<V> {
    size: u32,
    /// The surface's tag.
    tag: u32,
    /// The part touched.
    part: Option<PartId>,
    /// The point touched.
    point: V,
    /// The surface's unit normal, toward the body.
    normal: V,
}

in_both! { SurefootMove, SurefootMove2;
    impl From<Move<V>> for C {
        fn from(tried: Move<V>) -> Self {
            let contact = tried.ground.contact();
            Self {
                ground: ground_of(&tried.ground),
                ground_part: id_or_zero(contact.and_then(|contact| contact.part)),
                position: tried.end.position().into(),
                moved: tried.moved.into(),
                ground_point: contact.map_or(V::ZERO, |contact| contact.point).into(),
                ground_normal: contact.map_or(V::ZERO, |contact| contact.normal).into(),
                wall: tried.wall.unwrap_or_default().into(),
                ground_tag: contact.map_or(0, |contact| contact.tag),
                is_grounded: tried.ground.is_grounded().into(),
                ..Self::default()
            }
        }
    }
}

#[export]
impl Scout<V> {
    /// A scout with an empty cache.
    fn new() -> Self {
        Scouting::default()
    }

    /// What would happen if the character moved by `offset` from where it is. It does not change.
    fn try_move(&mut self, world: &World<V>, character: &Character<V>, offset: V) -> Move<V> {
        self.go(world, character, character.state(), offset)
    }

    /// The same, going on from the end of the scout's last move.
    fn try_next(&mut self, world: &World<V>, character: &Character<V>, offset: V) -> Move<V> {
        self.go(world, character, self.end()?, offset)
    }

    /// The state at the end of its last move. Restore the character to it to make that move.
    fn save(&self) -> Vec<u8> {
        self.end()?.to_bytes()
    }

    /// Makes any saved state of a character the one to go on from.
    fn restore(&mut self, bytes: &[u8]) {
        self.1 = Some(CharacterState::from_bytes(bytes)?);
    }

    /// All that the last move ran into or landed on.
    fn contacts(&self) -> Vec<Contact<V>> {
        self.0.contacts().collect::<Vec<_>>()
    }

    /// The bytes of memory that it takes, its cache included.
    fn memory_used(&self) -> u64 {
        self.0.memory_used()
    }
}
