//! A whole simulation, saved in one call.
//!
//! A game names its state once, by [`Save`]. One [`SaveVisitor`] walks that to write bytes, another to check them
//! against the game, and a third to put them in place, which then cannot fail. Each value is a tag and its fields.
//! What is too large for bytes, such as meshes and baked tiles, is shared and [kept](level) beside them.

mod bodies;
mod level;
mod macros;
mod plain;
mod visitor;

pub use self::visitor::SaveVisitor;

use self::level::Kept;
use self::visitor::Stage;
use super::pass::Pass;
use super::{Kind, SAVE_VERSION, checksum, header, unwrap};
use crate::hash::Hasher;
use crate::{Error, PartId};

/// What a [`Snapshot`] can hold. [`save!`](crate::save!) implements it for a game's own structs and enums.
///
/// The library has it for all that changes in a simulation: worlds, tile grids, characters, motors, agents, maps, triggers, senses,
/// and every state that a game holds itself. So have numbers, flags, vectors and poses, and lists, options and tuples of any of these.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be saved in a snapshot",
    note = "for a type of your own use `surefoot::save!`; list what never changes under `except`; for a `PartId`, save its key"
)]
pub trait Save {
    /// Hands each field to the visitor. By hand, always hand over the same fields in the same order, whatever their values,
    /// and change none: it is called to save, to check and to restore.
    ///
    /// # Errors
    /// Those of the visitor.
    fn visit_state(&mut self, visitor: &mut SaveVisitor) -> Result<(), Error>;

    /// Any value to restore into, if a snapshot holds all of one. Without it, a `Vec` or an `Option`
    /// of this type can be restored only while it has as many as when it was saved.
    fn blank_state() -> Option<Self>
    where
        Self: Sized,
    {
        None
    }
}

/// A whole simulation at one moment: for rollback, saved games, and finding out whether peers agree.
///
/// ```
/// # use surefoot::*;
/// struct Game { world: World, hero: Character, motor: Motor, score: u32, sight: Sight }
/// // A field that is named in neither list does not compile.
/// surefoot::save!(Game { world, hero, motor, score } except { sight });
///
/// let hero = Character::new(Config::default(), Vec3::ZERO)?;
/// let mut game = Game { world: World::new(), hero, motor: Motor::default(), score: 0, sight: Sight::default() };
/// let saved = Snapshot::of(&mut game);
///
/// game.motor.step(&mut game.hero, &game.world, MotorInput::new(Vec3::X), 1.0 / 60.0);
/// game.score += 1;
///
/// saved.restore(&mut game)?;
/// assert_eq!((Snapshot::of(&mut game).hash(), game.score), (saved.hash(), 0));
/// # Ok::<(), Error>(())
/// ```
///
/// It holds settings too, and undoes the adding and removing of parts and the baking of maps. Meshes and tiles are shared, not copied.
#[doc(alias("rollback", "save game", "checksum", "serialize", "desync"))]
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    bytes: Vec<u8>,
    /// The version of bytes that were read; `None` if it was saved in this process, and can be trusted.
    foreign: Option<u16>,
    local: Local,
}

/// What only means something in this process, in the order in which it is met.
#[derive(Clone, Debug, Default)]
struct Local {
    kept: Vec<Kept>,
    handles: Vec<Option<PartId>>,
}

const LABEL: [u8; 2] = [Kind::Snapshot as u8, 0];

impl Snapshot {
    /// An empty one, to [`save`](Self::save) into.
    pub fn new() -> Self {
        Self::default()
    }

    /// A new snapshot of a game. At every tick, [`save`](Self::save) into an old one instead.
    pub fn of(game: &mut (impl Save + ?Sized)) -> Self {
        let mut snapshot = Self::new();
        snapshot.save(game);
        snapshot
    }

    /// Replaces what it holds by this game as it is now, between two ticks. The game is not changed.
    ///
    /// Once it has held the same game, it allocates nothing unless parts were added or removed, or a map has changed.
    pub fn save(&mut self, game: &mut (impl Save + ?Sized)) {
        self.bytes.clear();
        self.local.handles.clear();
        self.foreign = None;
        let mut visitor =
            SaveVisitor::new(Pass::Write(&mut self.bytes), Stage::Save(&mut self.local));
        // Only reading can fail.
        let _ = game.visit_state(&mut visitor);
        let count = visitor.kept;
        self.local.kept.truncate(count);
    }

    /// Puts a game back as it was saved. The same ticks then give the same bits.
    ///
    /// # Errors
    /// If it is of a game with other fields, or came [from bytes](Self::from_bytes) that hold impossible numbers or
    /// are of another level. The error names the field, and nothing is changed.
    pub fn restore(&self, game: &mut (impl Save + ?Sized)) -> Result<(), Error> {
        let local = self.foreign.is_none().then_some(&self.local);
        let visitor = |stage| {
            let pass = Pass::Read(&self.bytes, self.foreign.unwrap_or(SAVE_VERSION));
            SaveVisitor::new(pass, stage)
        };
        let refused = |cause| Error::invalid(format!("cannot restore the snapshot: {cause}"));
        let mut check = visitor(Stage::Check(local));
        game.visit_state(&mut check).map_err(refused)?;
        if !check.pass.is_spent() {
            return Err(refused(Error::invalid("it holds more than this game has")));
        }
        let mut rebuilding = check.rebuilding;
        if rebuilding.came_late {
            let mut again = visitor(Stage::Check(local));
            again.rebuilding = rebuilding.for_second_check();
            game.visit_state(&mut again).map_err(refused)?;
            rebuilding = again.rebuilding;
        }
        let mut restore = visitor(Stage::Restore(local));
        restore.rebuilding = rebuilding;
        game.visit_state(&mut restore).map_err(refused)
    }

    /// One hash of all that it holds, which is the same on every machine: peers whose hashes differ have parted.
    pub fn hash(&self) -> u64 {
        let (words, rest) = self.bytes.as_chunks();
        let words = words.iter().copied().map(u64::from_le_bytes);
        let all = words.chain(rest.iter().map(|&byte| byte.into()));
        let start = Hasher::new().word(self.bytes.len() as u64);
        all.fold(start, Hasher::word).finish()
    }

    /// Its bytes, for a file or another machine. They name the level's parts and do not hold them.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = header(LABEL, self.foreign.unwrap_or(SAVE_VERSION));
        bytes.extend(&self.bytes);
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// The snapshot that gave these bytes. It can be restored to a game whose world has the same parts, added in any order.
    ///
    /// # Errors
    /// If they are damaged, or are of another kind of state or a later [version](SAVE_VERSION).
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let (fields, version) = unwrap(bytes, LABEL)
            .map_err(|cause| Error::invalid(format!("cannot read a saved Snapshot: {cause}")))?;
        Ok(Self {
            bytes: fields.to_vec(),
            foreign: Some(version),
            local: Local::default(),
        })
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Snapshot {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        super::serde_bytes::serialize(&self.to_bytes(), to)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Snapshot {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::from_bytes(&super::serde_bytes::deserialize(from)?).map_err(serde::de::Error::custom)
    }
}
