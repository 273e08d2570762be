//! A route map for each way that the machines have stood. They share the tiles that no machine is near.

use std::collections::HashMap;

use surefoot::ErrorKind;
use surefoot::route::{Budget, Map};

use super::calls::Arrangement;
use super::explore::too_large;
use super::setting::Setting;
use crate::{Error, Space};

/// By the machines' stops.
pub(super) struct Maps<V: Space>(HashMap<Vec<u8>, Map<V>>);

impl<V: Space> Maps<V> {
    pub fn new(setting: &Setting<V>) -> Result<Self, Error> {
        let map = setting.bake().bake(&setting.world);
        let mut map = map.map_err(|error| refusal(setting, error))?;
        map.set_budget(Budget::UNLIMITED);
        Ok(Self(HashMap::from([(
            setting.arrangement.stops.clone(),
            map,
        )])))
    }

    pub fn known(&mut self, arrangement: &Arrangement<V>) -> Option<&mut Map<V>> {
        self.0.get_mut(&arrangement.stops)
    }

    /// The map for `now`. A new one is made from that for `before`, which must be known.
    pub fn after(
        &mut self,
        setting: &Setting<V>,
        before: &Arrangement<V>,
        now: &Arrangement<V>,
    ) -> Result<&mut Map<V>, Error> {
        let map = match self.0.remove(&now.stops) {
            Some(map) => map,
            None => rearranged(self.0[&before.stops].clone(), setting, now)
                .map_err(|error| refusal(setting, error))?,
        };
        Ok(self.0.entry(now.stops.clone()).or_insert(map))
    }
}

fn rearranged<V: Space>(
    mut map: Map<V>,
    setting: &Setting<V>,
    now: &Arrangement<V>,
) -> Result<Map<V>, surefoot::Error> {
    let mut world = setting.world.clone();
    world.restore_poses(&now.poses)?;
    // A map first sees that a part has set off, and then that it has come to rest.
    for _ in 0..2 {
        map.update(&world)?;
        while !map.is_up_to_date() {
            map.update(&world)?;
        }
    }
    Ok(map)
}

/// A map's error in the check's own words.
pub(super) fn refusal<V: Space>(setting: &Setting<V>, error: surefoot::Error) -> Error {
    match error.kind() {
        ErrorKind::TooLarge => too_large(setting),
        _ => error.into(),
    }
}
