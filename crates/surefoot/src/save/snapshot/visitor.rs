//! One walk over a game's state: to save it, to check bytes against it, or to restore it.

use super::level::Rebuilding;
use super::{Local, Save};
use crate::hash::Hasher;
use crate::save::pass::{Done, Pass};
use crate::{Error, PartId};

/// Values may nest no deeper, so that bytes for a type that holds itself cannot overflow the stack.
const DEEPEST: u32 = 64;

/// A snapshot that was read from bytes has nothing local.
pub(super) enum Stage<'a> {
    Save(&'a mut Local),
    Check(Option<&'a Local>),
    Restore(Option<&'a Local>),
}

/// Saves, checks or restores what a [`Save`] hands to it.
pub struct SaveVisitor<'a> {
    pub(super) pass: Pass<'a>,
    pub(super) stage: Stage<'a>,
    /// How many of the local things it has met.
    pub(super) kept: usize,
    handles: usize,
    pub(super) rebuilding: Rebuilding,
    depth: u32,
}

/// Names stand in the bytes as this, so that values of another type or field are refused.
fn tag_of(name: &str) -> u32 {
    let add = |hasher: Hasher, byte: u8| hasher.word(byte.into());
    name.bytes().fold(Hasher::new(), add).finish() as u32
}

impl<'a> SaveVisitor<'a> {
    pub(super) fn new(pass: Pass<'a>, stage: Stage<'a>) -> Self {
        Self {
            pass,
            stage,
            kept: 0,
            handles: 0,
            rebuilding: Rebuilding::default(),
            depth: 0,
        }
    }

    /// Visits one field. Its name is part of the bytes, and of errors.
    ///
    /// # Errors
    /// If the snapshot has another field here, or a value that cannot be restored to this one.
    pub fn field(&mut self, name: &str, value: &mut (impl Save + ?Sized)) -> Result<(), Error> {
        let mut tag = tag_of(name);
        if self.pass.u32(&mut tag).is_err() || tag != tag_of(name) {
            return Err(Error::invalid(format!("it has no `{name}`")));
        }
        self.depth += 1;
        let done = self
            .pass
            .require("depth", self.depth <= DEEPEST || !self.is_foreign());
        let done = done.and_then(|()| value.visit_state(self));
        self.depth -= 1;
        done.map_err(|cause| Error::invalid(format!("in `{name}`, {cause}")))
    }

    /// For [`save!`](crate::save!): the name of the variant that was saved.
    #[doc(hidden)]
    pub fn variant(&mut self, own: &str, all: &[&'static str]) -> Result<&'static str, Error> {
        let mut tag = tag_of(own);
        self.pass.u32(&mut tag)?;
        let found = all.iter().find(|name| tag_of(name) == tag);
        found
            .copied()
            .ok_or_else(|| Error::invalid(format!("it is none of {all:?}")))
    }

    /// For [`save!`](crate::save!): visits a value that is to take the place of another.
    #[doc(hidden)]
    pub fn replace<T>(
        &mut self,
        value: &mut T,
        blank: Option<T>,
        fields: impl FnOnce(&mut T, &mut Self) -> Done,
    ) -> Result<(), Error> {
        let mut new = blank.ok_or_else(cannot_be_made)?;
        fields(&mut new, self)?;
        if self.is_restoring() {
            *value = new;
        }
        Ok(())
    }

    pub(super) fn is_restoring(&self) -> bool {
        matches!(self.stage, Stage::Restore(_))
    }

    pub(super) fn is_foreign(&self) -> bool {
        matches!(self.stage, Stage::Check(None) | Stage::Restore(None))
    }

    /// One byte that says what follows.
    pub(super) fn tag(&mut self, tag: u8, name: &str) -> Done {
        if self.pass.bytes([tag])? == [tag] {
            return Ok(());
        }
        Err(Error::invalid(format!("it holds no {name}")))
    }

    /// How many follow, which is `own` when saving.
    pub(super) fn count(&mut self, own: usize) -> Result<usize, Error> {
        let mut count = own as u32;
        self.tag(b'[', "list")?;
        self.pass.u32(&mut count)?;
        Ok(count as usize)
    }

    /// A value of the library's. Foreign bytes are checked on a blank one. Others can be trusted, and are read only once, in place.
    pub(super) fn leaf<T>(
        &mut self,
        (name, dimensions): (&str, usize),
        value: &mut T,
        blank: impl FnOnce() -> Option<T>,
        fields: impl FnOnce(&mut T, &mut Pass) -> Done,
    ) -> Done {
        let label = tag_of(name) ^ dimensions as u32;
        let mut saved = label;
        if self.pass.u32(&mut saved).is_err() || saved != label {
            let dimensions = ["", "", "2D ", "3D "][dimensions];
            return Err(Error::invalid(format!("it holds no {dimensions}{name}")));
        }
        let mut length = 0;
        self.pass.u32(&mut length)?;
        match &mut self.pass {
            Pass::Write(bytes) => {
                let start = bytes.len();
                fields(value, &mut Pass::Write(bytes))?;
                let length = (bytes.len() - start) as u32;
                bytes[start - 4..start].copy_from_slice(&length.to_le_bytes());
                Ok(())
            }
            Pass::Read(bytes, version) | Pass::Recall(bytes, version) => {
                let own = bytes.split_off(..length as usize);
                let own = own.ok_or_else(|| Error::invalid("it ends too soon"))?;
                match self.stage {
                    Stage::Restore(_) => fields(value, &mut Pass::Recall(own, *version)),
                    Stage::Check(None) => {
                        let mut pass = Pass::Read(own, *version);
                        fields(&mut blank().ok_or_else(cannot_be_made)?, &mut pass)?;
                        pass.require("length", pass.is_spent())
                    }
                    _ => Ok(()),
                }
            }
        }
    }

    /// The handle to restore, if any. Bytes have none, since handles follow the order in which a level was loaded.
    pub(super) fn handle(&mut self, own: Option<PartId>) -> Option<Option<PartId>> {
        self.handles += 1;
        match &mut self.stage {
            Stage::Save(local) => local.handles.push(own),
            Stage::Restore(Some(local)) => return local.handles.get(self.handles - 1).copied(),
            _ => {}
        }
        None
    }
}

pub(super) fn cannot_be_made() -> Error {
    Error::invalid("some have come or gone, and not all of one is saved")
}
