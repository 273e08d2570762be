//! Takes bytes from serde, also from formats such as JSON that hold them as a list of numbers.

use std::fmt;

use serde::de::{Error, SeqAccess, Visitor};

pub(super) struct Bytes;

impl<'de> Visitor<'de> for Bytes {
    type Value = Vec<u8>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("the bytes of a saved state")
    }

    fn visit_bytes<E: Error>(self, bytes: &[u8]) -> Result<Vec<u8>, E> {
        Ok(bytes.to_vec())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Vec<u8>, A::Error> {
        std::iter::from_fn(|| list.next_element().transpose()).collect()
    }
}
