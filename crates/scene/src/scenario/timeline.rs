//! Where keys put a platform or a marker at any time.

use surefoot::Vec3;

use super::{Key, Marker, Platform, Scenario, Waypoint};

const MOST_STOPS: usize = 32;

impl Scenario {
    /// Puts moves and keys in the order of their times; those at one time keep their order.
    pub(crate) fn sort_by_time(&mut self) {
        for actor in &mut self.characters {
            actor.moves.sort_by(|a, b| a.at.total_cmp(&b.at));
        }
        for platform in &mut self.platforms {
            platform.keys.sort_by(|a, b| a.at.total_cmp(&b.at));
        }
        for marker in &mut self.markers {
            marker.keys.sort_by(|a, b| a.at.total_cmp(&b.at));
        }
    }
}

impl Platform {
    /// Where it is at a time, with angles of less than a turn. The keys must be in order.
    pub fn place_at(&self, time: f64) -> Key {
        // Whole turns go before rounding, so that a wheel is as smooth on its thousandth as on its first.
        self.key_at(time, |degrees| degrees % 360.0)
    }

    /// The key that could be added at a time and change nothing, with its angles put through `wrap`.
    pub(super) fn key_at(&self, time: f64, wrap: fn(f64) -> f64) -> Key {
        let (a, b, share) = between(&self.keys, time, |key: &Key| key.at);
        let share = if b.teleport { 0.0 } else { share };
        let angle = |a, b| wrap(mix(a, b, share)) as f32;
        Key {
            yaw: angle(a.yaw, b.yaw),
            pitch: angle(a.pitch, b.pitch),
            roll: angle(a.roll, b.roll),
            ..Key::new(time, mix_points(a.position, b.position, share))
        }
    }

    /// Whether it jumps after one time and no later than another. The keys must be in order.
    pub(crate) fn teleports(&self, [after, until]: [f64; 2]) -> bool {
        // The first key has nowhere to jump from.
        let keys = self.keys.get(1..).unwrap_or_default();
        let [first, end] = [after, until].map(|time| keys.partition_point(|key| key.at <= time));
        keys[first..end].iter().any(|key| key.teleport)
    }

    /// The different places at which it waits: its first and its last key, and any that the next repeats.
    pub(crate) fn stops(&self) -> Vec<Key> {
        let is_alike = |a: &Key, b: &Key| a.position == b.position && a.angles() == b.angles();
        let waits = self
            .keys
            .windows(2)
            .filter(|pair| is_alike(&pair[0], &pair[1]))
            .map(|pair| &pair[0]);
        let mut stops: Vec<Key> = Vec::new();
        for key in self
            .keys
            .first()
            .into_iter()
            .chain(waits)
            .chain(self.keys.last())
        {
            // More are too many for a lift.
            if stops.len() <= MOST_STOPS && !stops.iter().any(|stop| is_alike(stop, key)) {
                stops.push(*key);
            }
        }
        stops
    }

    /// Whether its keys ever move or turn it.
    pub fn moves(&self) -> bool {
        let differ = |a: &Key, b: &Key| a.position != b.position || a.angles() != b.angles();
        self.keys.windows(2).any(|pair| differ(&pair[0], &pair[1]))
    }
}

impl Marker {
    /// Where its keys, which must be in order, put it at a time.
    pub(crate) fn position_at(&self, time: f64) -> Vec3 {
        let (a, b, share) = between(&self.keys, time, |key: &Waypoint| key.at);
        mix_points(a.position, b.position, share)
    }
}

/// The keys before and after `time`, and the share of the way from one to the other.
fn between<K: Copy + Default>(keys: &[K], time: f64, at: fn(&K) -> f64) -> (K, K, f64) {
    let passed = keys.partition_point(|key| at(key) <= time);
    let before = keys
        .get(passed.saturating_sub(1))
        .copied()
        .unwrap_or_default();
    let after = keys.get(passed).copied().unwrap_or(before);
    let span = at(&after) - at(&before);
    let share = if span > 0.0 {
        (time - at(&before)) / span
    } else {
        0.0
    };
    (before, after, share)
}

fn mix(a: f32, b: f32, share: f64) -> f64 {
    f64::from(a) + (f64::from(b) - f64::from(a)) * share
}

fn mix_points(a: Vec3, b: Vec3, share: f64) -> Vec3 {
    let coordinate = |a, b| mix(a, b, share) as f32;
    Vec3::new(
        coordinate(a.x, b.x),
        coordinate(a.y, b.y),
        coordinate(a.z, b.z),
    )
}
