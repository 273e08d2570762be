//! How each kind of value is read from TOML, held to a range, and written back.

use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

use surefoot::Vec3;
use toml::Spanned;
use toml::de::DeValue;
use toml_writer::ToTomlValue;

use crate::Error;

/// The numbers that a key allows; for a vector or a list, in each place.
pub(super) type Allowed = RangeInclusive<f64>;

/// The keys that may name a point of the level.
const PLACES: [&str; 4] = ["position", "ends_near", "to", "waypoints"];

/// A value in a file that is being read.
#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub value: &'a Spanned<DeValue<'a>>,
    /// The key that it stands under.
    pub key: &'static str,
    pub dimensions: usize,
    /// Finds a point of the level by its name.
    pub point: &'a dyn Fn(&str) -> Result<Vec3, Error>,
}

impl<'a> Node<'a> {
    pub fn child(self, value: &'a Spanned<DeValue<'a>>) -> Self {
        Self { value, ..self }
    }

    pub fn span(self) -> Range<usize> {
        self.value.span()
    }

    pub fn expected(self, wanted: &str) -> Error {
        let found = match self.value.get_ref() {
            DeValue::String(_) => "text".into(),
            DeValue::Integer(_) | DeValue::Float(_) => "a number".into(),
            DeValue::Boolean(value) => value.to_string(),
            DeValue::Datetime(_) => "a date or time".into(),
            DeValue::Array(items) => format!("a list of {}", items.len()),
            DeValue::Table(_) => "a table".into(),
        };
        Error::new(format!("expected {wanted}, found {found}")).at(self.span())
    }
}

pub(super) trait Value: Sized {
    /// Whether a list of these is written one to a line.
    const WIDE: bool = false;

    fn read(node: Node) -> Result<Self, Error>;

    fn write(&self, dimensions: usize) -> String;

    fn check(&self, _allowed: &Allowed, _dimensions: usize) -> Result<(), Error> {
        Ok(())
    }
}

macro_rules! numbers {
    ($($Number:ty),+) => {$(
        impl Value for $Number {
            fn read(node: Node) -> Result<Self, Error> {
                let number = match node.value.get_ref() {
                    DeValue::Float(digits) => digits.as_str().parse().ok(),
                    DeValue::Integer(digits) => i128::from_str_radix(digits.as_str(), digits.radix())
                        .map(|whole| whole as Self)
                        .ok(),
                    _ => return Err(node.expected("a number")),
                };
                number.ok_or_else(|| Error::new("the number is too large").at(node.span()))
            }

            fn write(&self, _: usize) -> String {
                let digits = format!("{self:?}");
                // An integer has no negative zero.
                let whole = digits.strip_suffix(".0").filter(|whole| *whole != "-0");
                whole.unwrap_or(&digits).into()
            }

            fn check(&self, allowed: &Allowed, _: usize) -> Result<(), Error> {
                let (low, high) = (*allowed.start() as Self, *allowed.end() as Self);
                if (low..=high).contains(self) {
                    return Ok(());
                }
                let [low, high, found] = [low, high, *self].map(|number| number.write(0));
                Err(Error::new(format!("must be from {low} to {high}, but is {found}")))
            }
        }
    )+};
}

numbers!(f32, f64);

macro_rules! whole_numbers {
    ($($Number:ty),+) => {$(
        impl Value for $Number {
            fn read(node: Node) -> Result<Self, Error> {
                let number = f64::read(node)?;
                let message = format!("must be a whole number from {} to {}", Self::MIN, Self::MAX);
                let whole = Some(number as Self).filter(|&whole| f64::from(whole) == number);
                whole.ok_or_else(|| Error::new(message).at(node.span()))
            }

            fn write(&self, _: usize) -> String {
                self.to_string()
            }
        }
    )+};
}

whole_numbers!(u32, i16);

/// The number of dimensions.
impl Value for usize {
    fn read(node: Node) -> Result<Self, Error> {
        let count = f64::read(node)?;
        let known = [2, 3].into_iter().find(|&known| known as f64 == count);
        known.ok_or_else(|| Error::new("must be 2 or 3").at(node.span()))
    }

    fn write(&self, _: usize) -> String {
        self.to_string()
    }

    fn check(&self, allowed: &Allowed, dimensions: usize) -> Result<(), Error> {
        (*self as f64).check(allowed, dimensions)
    }
}

impl Value for bool {
    fn read(node: Node) -> Result<Self, Error> {
        let value = node.value.get_ref().as_bool();
        value.ok_or_else(|| node.expected("true or false"))
    }

    fn write(&self, _: usize) -> String {
        self.to_string()
    }
}

impl Value for String {
    fn read(node: Node) -> Result<Self, Error> {
        let text = node.value.get_ref().as_str();
        let text = text.ok_or_else(|| node.expected("text in quotes"))?;
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(Error::new("this is not Unicode: save the file as UTF-8").at(node.span()));
        }
        Ok(text.into())
    }

    fn write(&self, _: usize) -> String {
        self.to_toml_value()
    }
}

impl Value for PathBuf {
    fn read(node: Node) -> Result<Self, Error> {
        Ok(String::read(node)?.replace('\\', "/").into())
    }

    fn write(&self, _: usize) -> String {
        self.to_string_lossy().replace('\\', "/").to_toml_value()
    }
}

impl Value for Vec3 {
    fn read(node: Node) -> Result<Self, Error> {
        if let Some(name) = node
            .value
            .get_ref()
            .as_str()
            .filter(|_| PLACES.contains(&node.key))
        {
            return (node.point)(name).map_err(|error| error.at(node.span()));
        }
        let items = node.value.get_ref().as_array();
        let Some(items) = items.filter(|items| items.len() == node.dimensions) else {
            return Err(node.expected(match node.dimensions {
                2 => "[x, y], since `dimensions` is 2",
                _ => "[x, y, z], since `dimensions` is 3",
            }));
        };
        let mut coordinates = [0.0; 3];
        for (coordinate, item) in coordinates.iter_mut().zip(items.iter()) {
            *coordinate = f32::read(node.child(item))?;
        }
        Ok(coordinates.into())
    }

    fn write(&self, dimensions: usize) -> String {
        write_list(&self.to_array()[..dimensions], dimensions)
    }

    fn check(&self, allowed: &Allowed, dimensions: usize) -> Result<(), Error> {
        if dimensions == 2 && self.z != 0.0 {
            return Err(Error::new("z must be 0 in 2D"));
        }
        check_list(&self.to_array(), allowed, dimensions)
    }
}

impl Value for [Vec3; 3] {
    const WIDE: bool = true;

    fn read(node: Node) -> Result<Self, Error> {
        let corners = Vec::read(node)?.try_into();
        corners.map_err(|_| node.expected("three corners"))
    }

    fn write(&self, dimensions: usize) -> String {
        write_list(self, dimensions)
    }

    fn check(&self, allowed: &Allowed, dimensions: usize) -> Result<(), Error> {
        check_list(self, allowed, dimensions)
    }
}

/// A key that may be left out, and is then not written.
impl<T: Value> Value for Option<T> {
    fn read(node: Node) -> Result<Self, Error> {
        T::read(node).map(Some)
    }

    fn write(&self, dimensions: usize) -> String {
        self.iter().map(|value| value.write(dimensions)).collect()
    }

    fn check(&self, allowed: &Allowed, dimensions: usize) -> Result<(), Error> {
        self.iter()
            .try_for_each(|value| value.check(allowed, dimensions))
    }
}

impl<T: Value> Value for Vec<T> {
    fn read(node: Node) -> Result<Self, Error> {
        match node.value.get_ref() {
            DeValue::Array(items) => (items.iter().enumerate())
                .map(|(index, item)| T::read(node.child(item)).map_err(|error| error.item(index)))
                .collect(),
            // `[character]` for `[[character]]`, or one name for a list of names.
            DeValue::Table(_) | DeValue::String(_) => Ok(vec![T::read(node)?]),
            _ => Err(node.expected("a list in square brackets")),
        }
    }

    fn write(&self, dimensions: usize) -> String {
        if !T::WIDE || self.len() < 2 {
            return write_list(self, dimensions);
        }
        let line = |item: &T| format!("    {},\n", item.write(dimensions));
        format!("[\n{}]", self.iter().map(line).collect::<String>())
    }

    fn check(&self, allowed: &Allowed, dimensions: usize) -> Result<(), Error> {
        check_list(self, allowed, dimensions)
    }
}

fn write_list<T: Value>(items: &[T], dimensions: usize) -> String {
    let items: Vec<String> = items.iter().map(|item| item.write(dimensions)).collect();
    format!("[{}]", items.join(", "))
}

fn check_list<T: Value>(items: &[T], allowed: &Allowed, dimensions: usize) -> Result<(), Error> {
    items.iter().enumerate().try_for_each(|(index, item)| {
        item.check(allowed, dimensions)
            .map_err(|error| error.item(index))
    })
}
