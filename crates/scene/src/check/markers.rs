//! Which markers the body touches.

use surefoot::Vec3;

use super::explore::Search;
use super::moves::Plan;
use super::setting::Setting;
use super::{Finding, Kind};
use crate::{Error, Space};

/// A marker this near to the body touches it, as a share of the radius: enough for one that lies on a wall or the floor.
const TOUCH: f32 = 0.125;
/// Before a marker is called unreachable, it is aimed at from this many of the nearest cells.
const WITNESSES: usize = 48;

impl<V: Space> Setting<V> {
    /// The markers not yet `touched` that are in the upright cylinder around the body somewhere on a path.
    pub fn touched_by(&self, path: &[Vec3], touched: &[bool]) -> Vec<usize> {
        if self.markers.is_empty() {
            return Vec::new();
        }
        let (radius, height) = (self.body.radius(), self.body.height());
        let (margin, reach) = (TOUCH * radius, height + 2.0 * radius);
        let xs = path.iter().map(|at| at.x);
        let (low, high) = (
            xs.clone().fold(f32::MAX, f32::min),
            xs.fold(f32::MIN, f32::max),
        );
        let first = self.markers.partition_point(|(at, _)| at.x < low - reach);
        let near = self.markers[first..]
            .iter()
            .take_while(|(at, _)| at.x <= high + reach);
        let touches = |offset: Vec3| {
            (-margin..=height + margin).contains(&offset.dot(self.grid.up))
                && self.grid.level(offset).length() <= radius + margin
        };
        near.filter(|&&(at, index)| !touched[index] && path.iter().any(|&feet| touches(at - feet)))
            .map(|&(_, index)| index)
            .collect()
    }
}

impl<V: Space> Search<'_, V> {
    /// Walks and jumps straight at each marker not yet touched, and tries every move around it.
    pub fn reach_for_markers(&mut self) -> Result<(), Error> {
        let setting = self.setting;
        for &(marker, index) in &setting.markers {
            if self.touched[index] {
                continue;
            }
            let distances = self
                .places
                .iter()
                .map(|place| place.position.distance(marker).to_bits());
            let mut nearest: Vec<_> = distances.zip(0..).collect();
            let (_, arrangements) = setting.machines_near(setting.grid.cell(marker));
            let witnesses = WITNESSES * arrangements;
            if nearest.len() > witnesses {
                nearest.select_nth_unstable(witnesses);
                nearest.truncate(witnesses);
            }
            nearest.sort_unstable();
            let aim = |&(_, place): &(u32, u32)| {
                let way = setting
                    .grid
                    .level(marker - self.places[place as usize].position);
                let (direction, length) = (way.normalize_or_zero(), way.length());
                let mut plans = self.every_move();
                let way = direction * length.min(2.0 * setting.grid.width);
                plans.push(Plan::Walk {
                    way,
                    lets_go: false,
                });
                if setting.jump > 0.0 {
                    let to_meet_at_the_top = (length / setting.rise_time()).min(setting.speed);
                    plans.push(Plan::Jump(direction * to_meet_at_the_top));
                    plans.push(Plan::Leap(direction * setting.speed));
                }
                (Some(place), plans)
            };
            self.insist(&nearest.iter().map(aim).collect::<Vec<_>>())?;
        }
        Ok(())
    }

    pub fn unreached(&self) -> impl Iterator<Item = Finding> {
        let markers = self.setting.scene.markers.iter().zip(&self.touched);
        markers
            .filter(|(_, touched)| !**touched)
            .map(|(marker, _)| Finding {
                kind: Kind::Unreachable,
                position: marker.position_at(0.0),
                marker: Some(marker.name.clone()),
                places: Vec::new(),
                replay: None,
            })
    }
}
