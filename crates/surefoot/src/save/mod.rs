//! States as bytes: for files, networks and other languages.
//!
//! A state is `SF`, its kind, its dimensions (0 if it serves both), [`SAVE_VERSION`] in two bytes,
//! its fields, and an eight-byte checksum. Numbers are little-endian.
//!
//! To change a format, raise the version, mark the fields that come with `pass.since(version)`, and
//! read those that go under `!pass.since(version)`. A snapshot reads into values that are in use, so
//! reset there what older bytes lack. Then add the last release's bytes to the tests.

mod agents;
mod outline;
mod pass;
mod routes;
#[cfg(feature = "serde")]
mod serde_bytes;
mod snapshot;
mod states;

use self::pass::{Done, Pass};
pub(crate) use self::routes::{read_map, write_map};
pub use self::snapshot::{Save, SaveVisitor, Snapshot};
use crate::Error;
use crate::hash::Hasher;
use crate::math::Vector;

/// The version of the format of saved states. States of every earlier one are read, and those of a later one refused.
pub const SAVE_VERSION: u16 = 2;

const MAGIC: [u8; 2] = *b"SF";

/// A state that can be saved. One list of its fields serves for writing and for reading.
trait Saved: Clone {
    const KIND: Kind;
    const DIMENSIONS: usize = 0;

    /// Any value, to read into. Its lists are empty and its options `None`.
    fn blank() -> Self;

    fn fields(&mut self, pass: &mut Pass) -> Done;
}

/// The numbers are part of the format.
#[derive(Clone, Copy)]
enum Kind {
    Character = 1,
    Motor = 2,
    Poses = 3,
    Triggers = 4,
    Progress = 5,
    Awareness = 6,
    Senses = 7,
    Wall = 8,
    Trip = 9,
    Journey = 10,
    Map = 11,
    Agent = 12,
    Snapshot = 13,
}

fn describe(kind: u8, dimensions: u8) -> String {
    let names = [
        "CharacterState",
        "MotorState",
        "Poses",
        "TriggersState",
        "Progress",
        "Awareness",
        "SensesState",
        "WallState",
        "Trip",
        "Journey",
        "Map",
        "AgentState",
        "Snapshot",
    ];
    let name = names.get(usize::from(kind.wrapping_sub(1)));
    let name = name.unwrap_or(&"state of an unknown kind");
    match dimensions {
        0 => (*name).to_owned(),
        _ => format!("{dimensions}D {name}"),
    }
}

fn checksum(bytes: &[u8]) -> [u8; 8] {
    let add = |hasher: Hasher, &byte: &u8| hasher.word(byte.into());
    bytes.iter().fold(Hasher::new(), add).finish().to_le_bytes()
}

fn header(label: [u8; 2], version: u16) -> Vec<u8> {
    [MAGIC, label, version.to_le_bytes()].concat()
}

fn write<T: Saved>(state: &T) -> Vec<u8> {
    let label = [T::KIND as u8, T::DIMENSIONS as u8];
    let mut bytes = header(label, SAVE_VERSION);
    // Only reading can fail.
    let _ = state.clone().fields(&mut Pass::Write(&mut bytes));
    bytes.extend(checksum(&bytes));
    bytes
}

fn read<T: Saved>(bytes: &[u8]) -> Result<T, Error> {
    let (kind, dimensions) = (T::KIND as u8, T::DIMENSIONS as u8);
    let read = || {
        let (fields, version) = unwrap(bytes, [kind, dimensions])?;
        let (mut state, mut pass) = (T::blank(), Pass::Read(fields, version));
        state.fields(&mut pass)?;
        pass.require("length", pass.is_spent())?;
        Ok(state)
    };
    read().map_err(|cause: Error| {
        let name = describe(kind, dimensions);
        Error::invalid(format!("cannot read a saved {name}: {cause}"))
    })
}

/// The fields and their version, if the header and the checksum are right.
fn unwrap(bytes: &[u8], label: [u8; 2]) -> Result<(&[u8], u16), Error> {
    let parts = bytes.split_last_chunk();
    let Some((content @ [b'S', b'F', kind, dimensions, low, high, fields @ ..], sum)) = parts
    else {
        return Err(Error::invalid("the bytes are not a saved state"));
    };
    let version = u16::from_le_bytes([*low, *high]);
    Err(Error::invalid(if !(1..=SAVE_VERSION).contains(&version) {
        format!("it has version {version}, but this library reads versions 1 to {SAVE_VERSION}")
    } else if checksum(content) != *sum {
        "it is damaged or cut short".to_owned()
    } else if [*kind, *dimensions] != label {
        format!("it is a {}", describe(*kind, *dimensions))
    } else {
        return Ok((fields, version));
    }))
}

macro_rules! public {
    ($($State:ty $(where $V:ident)?),+ $(,)?) => {$(
        impl<$($V: Vector)?> $State {
            /// Its bytes, which are the same on every machine. With the `serde` feature, it is
            /// serialized as these bytes too.
            pub fn to_bytes(&self) -> Vec<u8> {
                write(self)
            }

            /// The state that gave these bytes, to the bit.
            ///
            /// # Errors
            /// If they are damaged, hold impossible numbers, or are of another kind of state,
            /// another dimension or a later [version](crate::SAVE_VERSION).
            pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
                read(bytes)
            }
        }

        #[cfg(feature = "serde")]
        impl<$($V: Vector)?> serde::Serialize for $State {
            fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
                serde_bytes::serialize(&write(self), to)
            }
        }

        #[cfg(feature = "serde")]
        impl<'de, $($V: Vector)?> serde::Deserialize<'de> for $State {
            fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
                read(&serde_bytes::deserialize(from)?).map_err(serde::de::Error::custom)
            }
        }
    )+};
}

public!(
    crate::CharacterState<V> where V,
    crate::MotorState<V> where V,
    crate::Poses<V> where V,
    crate::TriggersState,
    crate::rail::Progress,
    crate::sight::Awareness<V> where V,
    crate::sight::SensesState,
    crate::steer::WallState<V> where V,
    crate::steer::Trip,
    crate::steer::Journey<V> where V,
    crate::steer::AgentState<V> where V,
);
