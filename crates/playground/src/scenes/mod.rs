//! The built-in scenes, and the user's own.

mod course;
mod direction;
mod door;
mod models;
mod own;
mod rail;
mod sight;
mod slope;
mod wall;

pub use own::{LevelOptions, from_case, from_file, list_cases};

use crate::error::Result;
use crate::name::Name;
use crate::session::{Opened, Session};

pub fn open(name: Name) -> Result<Opened> {
    Ok(match name {
        Name::Slope => Session::new(slope::scene())?.into(),
        Name::Direction => Session::new(direction::scene())?.into(),
        Name::Wall => Session::new(wall::scene())?.into(),
        Name::Sight => Session::new(sight::scene())?.into(),
        Name::Rail => Session::new(rail::scene()?)?.into(),
        Name::Course => Session::new(course::court())?.into(),
        Name::Platformer => Session::new(course::platformer()?)?.into(),
        Name::Crowd => Session::new(course::crowd()?)?.into(),
        Name::Door => Session::new(door::scene())?.into(),
    })
}
