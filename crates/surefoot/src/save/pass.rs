//! One pass over the fields of a state, which either writes them or reads and checks them.

use std::ops::RangeInclusive;

use crate::math::{Quat, Vec3, Vector};
use crate::world::Pose;
use crate::{Error, MAX_COORDINATE};

pub(super) type Done = Result<(), Error>;

/// How far the square of a unit vector's length may be from 1.
const UNIT_WITHIN: f32 = 1e-4;

pub(super) enum Pass<'a> {
    Write(&'a mut Vec<u8>),
    /// The bytes that are left, and their version.
    Read(&'a [u8], u16),
    /// The same for bytes that are known to be sound, which are read into a value that is in use.
    Recall(&'a [u8], u16),
}

impl Pass<'_> {
    /// Whether the bytes are of this version or a later one.
    pub fn since(&self, version: u16) -> bool {
        !matches!(self, Self::Read(_, own) | Self::Recall(_, own) if *own < version)
    }

    pub fn is_reading(&self) -> bool {
        !matches!(self, Self::Write(_))
    }

    /// Whether all has been read.
    pub fn is_spent(&self) -> bool {
        matches!(self, Self::Read([], _) | Self::Recall([], _))
    }

    /// When reading, refuses the field unless it is `sound`.
    pub fn require(&self, name: &str, sound: bool) -> Done {
        if sound || !matches!(self, Self::Read(..)) {
            return Ok(());
        }
        Err(Error::invalid(format!("its {name} cannot be right")))
    }

    pub fn bytes<const N: usize>(&mut self, value: [u8; N]) -> Result<[u8; N], Error> {
        match self {
            Self::Write(bytes) => {
                bytes.extend(value);
                Ok(value)
            }
            Self::Read(bytes, _) | Self::Recall(bytes, _) => {
                let split = bytes.split_first_chunk();
                let (first, rest) = split.ok_or_else(|| Error::invalid("it ends too soon"))?;
                *bytes = rest;
                Ok(*first)
            }
        }
    }

    pub fn u32(&mut self, value: &mut u32) -> Done {
        *value = u32::from_le_bytes(self.bytes(value.to_le_bytes())?);
        Ok(())
    }

    pub fn u64(&mut self, value: &mut u64) -> Done {
        *value = u64::from_le_bytes(self.bytes(value.to_le_bytes())?);
        Ok(())
    }

    pub fn f32(&mut self, name: &str, value: &mut f32, range: RangeInclusive<f32>) -> Done {
        self.any_f32(value)?;
        self.require(name, range.contains(value))
    }

    pub fn any_f32(&mut self, value: &mut f32) -> Done {
        *value = f32::from_le_bytes(self.bytes(value.to_le_bytes())?);
        Ok(())
    }

    pub fn f64(&mut self, name: &str, value: &mut f64, largest: f32) -> Done {
        *value = f64::from_le_bytes(self.bytes(value.to_le_bytes())?);
        self.require(name, value.abs() <= largest.into())
    }

    /// One of a few values, as its index.
    pub fn choice<T: Copy + PartialEq>(&mut self, name: &str, value: &mut T, all: &[T]) -> Done {
        let index = all.iter().position(|one| one == value);
        let [index] = self.bytes([index.map_or(u8::MAX, |index| index as u8)])?;
        let chosen = all.get(usize::from(index));
        *value = *chosen.unwrap_or(value);
        self.require(name, chosen.is_some())
    }

    pub fn flag(&mut self, name: &str, value: &mut bool) -> Done {
        self.choice(name, value, &[false, true])
    }

    pub fn vector<V: Vector>(&mut self, name: &str, value: &mut V, largest: f32) -> Done {
        let mut coordinates = value.to_vec3().to_array();
        for coordinate in &mut coordinates[..V::DIMENSIONS] {
            self.f32(name, coordinate, -largest..=largest)?;
        }
        *value = V::from_vec3(coordinates.into());
        Ok(())
    }

    pub fn unit_or_zero(&mut self, name: &str, value: &mut Vec3) -> Done {
        self.vector(name, value, 2.0)?;
        let is_unit = (value.length_squared() - 1.0).abs() <= UNIT_WITHIN;
        self.require(name, is_unit || *value == Vec3::ZERO)
    }

    pub fn unit(&mut self, name: &str, value: &mut Vec3) -> Done {
        self.unit_or_zero(name, value)?;
        self.require(name, *value != Vec3::ZERO)
    }

    /// `flat` poses turn only about z.
    pub fn pose<V: Vector>(&mut self, pose: &mut Pose<V>, flat: bool) -> Done {
        self.vector("part's position", &mut pose.position, MAX_COORDINATE)?;
        let Quat { x, y, z, w } = &mut pose.rotation;
        for part in [x, y, z, w] {
            self.f32("part's rotation", part, f32::MIN..=f32::MAX)?;
        }
        let (rotation, z) = (pose.rotation, pose.position.to_vec3().z);
        self.require("part's rotation", rotation.try_normalize().is_some())?;
        self.require("2D pose", !flat || [rotation.x, rotation.y, z] == [0.0; 3])
    }

    pub fn option<T: Default>(
        &mut self,
        value: &mut Option<T>,
        fields: impl FnOnce(&mut Self, &mut T) -> Done,
    ) -> Done {
        let mut present = value.is_some();
        self.flag("mark of an optional field", &mut present)?;
        if present {
            fields(self, value.get_or_insert_default())?;
        } else {
            *value = None;
        }
        Ok(())
    }

    /// A list in strictly rising order of `key`.
    pub fn sorted_list<T: Default, K: PartialOrd>(
        &mut self,
        list: &mut Vec<T>,
        key: impl Fn(&T) -> K,
        fields: impl FnMut(&mut Self, &mut T) -> Done,
    ) -> Done {
        self.list(list, fields)?;
        self.require("order", list.is_sorted_by(|a, b| key(a) < key(b)))
    }

    /// It grows as it is read, so a false count costs no memory.
    pub fn list<T: Default>(
        &mut self,
        list: &mut Vec<T>,
        mut fields: impl FnMut(&mut Self, &mut T) -> Done,
    ) -> Done {
        let mut count = list.len() as u32;
        self.u32(&mut count)?;
        list.truncate(count as usize);
        for index in 0..count as usize {
            if index == list.len() {
                list.push(T::default());
            }
            fields(self, &mut list[index])?;
        }
        Ok(())
    }
}
