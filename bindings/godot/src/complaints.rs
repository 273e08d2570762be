//! Errors that name their node.

use std::fmt::Display;
use std::ops::RangeInclusive;

use godot::prelude::*;

/// What is wrong, in words for the game's programmer.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault(pub String);

impl<T: Display> From<T> for Fault {
    fn from(reason: T) -> Self {
        Self(reason.to_string())
    }
}

pub type Result<T = ()> = std::result::Result<T, Fault>;

/// Gives the value back if it is in range.
pub fn check(property: &str, value: f32, range: RangeInclusive<f32>) -> Result<f32> {
    let (least, most) = (range.start(), range.end());
    if range.contains(&value) {
        Ok(value)
    } else if most.is_infinite() {
        Err(format!("{property} must be {least} or more, but is {value}").into())
    } else {
        Err(format!("{property} must be from {least} to {most}, but is {value}").into())
    }
}

/// All the nodes of a space share one world, with no lock.
pub fn check_thread() -> Result {
    thread_local! {
        static IS_MAIN: bool = godot::init::is_main_thread();
    }
    if IS_MAIN.with(|is_main| *is_main) {
        return Ok(());
    }
    Err("it can be stepped and asked only on the main thread".into())
}

/// Prints a Godot error.
pub fn complain(node: &Node, Fault(reason): &Fault) {
    let name = if check_thread().is_ok() && node.is_inside_tree() {
        node.get_path().to_string()
    } else {
        node.get_name().to_string()
    };
    godot_error!("surefoot: {} \"{name}\": {reason}", node.get_class());
}

/// Says a lasting fault once, and not at every tick.
#[derive(Default)]
pub struct Complaints(Option<Fault>);

impl Complaints {
    pub fn review<T>(&mut self, node: &Gd<impl Inherits<Node>>, result: Result<T>) -> Option<T> {
        match result {
            Ok(value) => {
                self.0 = None;
                Some(value)
            }
            Err(fault) => {
                if self.0.as_ref() != Some(&fault) {
                    complain(node.upcast_ref(), &fault);
                }
                self.0 = Some(fault);
                None
            }
        }
    }
}

/// For the yellow sign in the editor's scene tree.
pub fn warnings(results: impl IntoIterator<Item = Result>) -> PackedStringArray {
    let faults = results.into_iter().filter_map(Result::err);
    faults.map(|fault| GString::from(&fault.0)).collect()
}
