//! Turns a list of keys into the reading, checking and writing of a table, so that each key stands once.

use super::value::{Node, Value};
use crate::Error;
use crate::error::unknown;

/// A struct that is a TOML table.
pub(super) trait Table: Value {
    const KEYS: &[&str];

    /// Its keys and their values as text, without those at their default.
    fn entries(&self, dimensions: usize) -> Vec<(&'static str, String)>;
}

/// Refuses anything but a table that has only `known` keys and all the `required` ones.
pub(super) fn check_keys(node: Node, known: &[&str], required: &[&str]) -> Result<(), Error> {
    let table = node.value.get_ref().as_table();
    let table =
        table.ok_or_else(|| node.expected(&format!("a table of `{}`", known.join("`, `"))))?;
    let strangers = table
        .keys()
        .filter(|key| !known.contains(&&**key.get_ref()));
    if let Some(key) = strangers.min_by_key(|key| key.span().start) {
        return Err(super::keys::unknown_key(key.get_ref(), known).at(key.span()));
    }
    match required.iter().find(|&&key| !table.contains_key(key)) {
        Some(key) => Err(Error::new(format!("the key `{key}` is missing")).at(node.span())),
        None => Ok(()),
    }
}

/// Reads one of a fixed set of words, in any case.
pub(super) fn read_word<T: Copy>(node: Node, words: &[(&str, T)]) -> Result<T, Error> {
    let typed = String::read(node)?;
    let found = words
        .iter()
        .find(|(word, _)| word.eq_ignore_ascii_case(&typed));
    found
        .map(|(_, value)| *value)
        .ok_or_else(|| unknown("name", &typed, words.iter().map(|(word, _)| *word)).at(node.span()))
}

/// `Type [required keys] { "key" => field: allowed numbers, .. }`; other defaults are the type's.
macro_rules! table {
    ($Type:ident [$($required:literal),*] { $($key:literal => $($field:ident).+: $allowed:expr,)+ }) => {
        impl Value for $Type {
            const WIDE: bool = true;

            fn read(node: Node) -> Result<Self, Error> {
                $crate::scenario::table::check_keys(node, Self::KEYS, &[$($required),*])?;
                let mut table = Self::default();
                $(if let Some(value) = node.value.get_ref().get($key) {
                    table.$($field).+ = Value::read(Node { key: $key, ..node.child(value) }).map_err(|error| error.under($key))?;
                })+
                Ok(table)
            }

            fn write(&self, dimensions: usize) -> String {
                let entries = self.entries(dimensions).into_iter();
                let entries: Vec<String> = entries.map(|(key, value)| format!("{key} = {value}")).collect();
                format!("{{ {} }}", entries.join(", "))
            }

            fn check(&self, _: &Allowed, dimensions: usize) -> Result<(), Error> {
                $(self.$($field).+.check(&$allowed, dimensions).map_err(|error| error.under($key))?;)+
                Ok(())
            }
        }

        impl Table for $Type {
            const KEYS: &[&str] = &[$($key),+];

            fn entries(&self, dimensions: usize) -> Vec<(&'static str, String)> {
                let (default, required): (Self, &[&str]) = (Self::default(), &[$($required),*]);
                let mut entries = Vec::new();
                $(
                    // Compared as text, which tells -0.0 from 0.
                    let text = self.$($field).+.write(dimensions);
                    if required.contains(&$key) || text != default.$($field).+.write(dimensions) {
                        entries.push(($key, text));
                    }
                )+
                entries
            }
        }
    };
}

/// `Type { "word" => Variant, .. }`; a variant is written as its first word.
macro_rules! words {
    ($Type:ident { $($word:literal $(| $alias:literal)* => $Variant:ident,)+ }) => {
        impl Value for $Type {
            fn read(node: Node) -> Result<Self, Error> {
                let words = [$(($word, Self::$Variant), $(($alias, Self::$Variant),)*)+];
                $crate::scenario::table::read_word(node, &words)
            }

            fn write(&self, _: usize) -> String {
                format!("\"{}\"", match self { $(Self::$Variant => $word,)+ })
            }
        }
    };
}

pub(super) use {table, words};
