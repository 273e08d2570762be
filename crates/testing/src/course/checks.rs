//! What a case may expect of its walk. Times are seconds, and places are as the case is drawn.

use std::ops::Range;

use surefoot::Vec3;

use super::Case;
use super::case::GO;
use surefoot_scene::modelling::Span;
use surefoot_scene::referee::Point;

/// Says what went wrong, if anything did.
pub(super) type Check = Box<dyn Fn(&Walk) -> Option<String> + Send + Sync>;
type During = Range<f64>;

/// A time after the end of any case.
pub(super) const END: f64 = 1e6;
pub(super) const X: usize = 0;
pub(super) const Y: usize = 1;
pub(super) const Z: usize = 2;

/// The most path that a body at rest may cover.
const REST: f64 = 0.005;
/// How far the mean speed may be off, and how far that of any one tick may fall short, as shares.
const PACE: f64 = 0.05;
const SNAG: f64 = 0.25;

/// The character at each tick.
pub(super) struct Walk {
    pub feet: Vec<Point>,
    pub grounded: Vec<bool>,
    pub crushed: Vec<bool>,
    rate: f64,
}

impl Walk {
    pub fn new(rate: f64) -> Self {
        let (feet, grounded, crushed) = Default::default();
        Self {
            feet,
            grounded,
            crushed,
            rate,
        }
    }

    /// Both ends count, and the last tick stands for any later one.
    fn ticks(&self, during: &During) -> Range<usize> {
        let tick = |time: f64| ((time * self.rate).round() as usize).min(self.feet.len() - 1);
        tick(during.start)..tick(during.end) + 1
    }

    fn steps(&self, during: &During) -> impl Iterator<Item = Point> {
        self.feet[self.ticks(during)]
            .windows(2)
            .map(|pair| pair[1] - pair[0])
    }

    /// The least and the greatest value of one coordinate.
    fn extent(&self, during: &During, axis: usize) -> [f64; 2] {
        let values = self.feet[self.ticks(during)]
            .iter()
            .map(|feet| feet.0[axis]);
        values.fold([f64::INFINITY, f64::NEG_INFINITY], |[low, high], value| {
            [low.min(value), high.max(value)]
        })
    }
}

fn outside(what: impl std::fmt::Display, value: f64, span: &Span) -> Option<String> {
    let allowed = f64::from(span.start)..=f64::from(span.end);
    (!allowed.contains(&value)).then(|| format!("{what} is {value:.4}, not {span:.4?}"))
}

/// The heights of feet that stand on a floor at `y`.
pub(super) fn on(y: f32) -> Span {
    y - 0.01..y + 0.05
}

impl Case {
    pub(super) fn check(
        mut self,
        check: impl Fn(&Walk) -> Option<String> + Send + Sync + 'static,
    ) -> Self {
        self.checks.push(Box::new(check));
        self
    }

    pub(super) fn stays(self, during: During, axis: usize, span: Span) -> Self {
        let when = if during.start == END {
            "at the end".into()
        } else {
            format!("during {during:?}")
        };
        let what = format!("{} {when}", ["x", "y", "z"][axis]);
        self.check(move |walk| {
            walk.extent(&during, axis)
                .into_iter()
                .find_map(|value| outside(&what, value, &span))
        })
    }

    pub(super) fn ends(self, axis: usize, span: Span) -> Self {
        self.stays(END..END, axis, span)
    }

    /// Seconds off the ground.
    pub(super) fn airtime(self, during: During, span: Span) -> Self {
        self.check(move |walk| {
            let ticks = walk.grounded[walk.ticks(&during)]
                .iter()
                .filter(|&&grounded| !grounded)
                .count();
            outside(
                format_args!("the time off the ground during {during:?}"),
                ticks as f64 / walk.rate,
                &span,
            )
        })
    }

    pub(super) fn grounded_during(self, during: During) -> Self {
        self.airtime(during, 0.0..0.0)
    }

    pub(super) fn grounded(self) -> Self {
        self.grounded_during(GO..END)
    }

    /// Leaves the ground at most this many times.
    pub(super) fn takes_off_at_most(self, during: During, most: usize) -> Self {
        self.check(move |walk| {
            let pairs = walk.grounded[walk.ticks(&during)].windows(2);
            let times = pairs.filter(|pair| pair[0] && !pair[1]).count();
            (times > most).then(|| format!("loses the ground {times} times"))
        })
    }

    /// Neither creeps nor jitters.
    pub(super) fn still(self, during: During) -> Self {
        self.check(move |walk| {
            let path: f64 = walk.steps(&during).map(Point::length).sum();
            (path > REST).then(|| format!("covers {path:.4} while it should rest"))
        })
    }

    /// Keeps up a velocity; what it does square to that is not judged.
    pub(super) fn pace(self, during: During, velocity: Vec3) -> Self {
        self.pace_within(during, velocity, velocity.length()..velocity.length())
    }

    pub(super) fn pace_within(self, during: During, direction: Vec3, speeds: Span) -> Self {
        let (direction, least) = (Point::from(direction).unit(), f64::from(speeds.start));
        let mean_speeds = speeds.start * (1.0 - PACE as f32)..speeds.end * (1.0 + PACE as f32);
        self.check(move |walk| {
            let speeds: Vec<f64> = walk
                .steps(&during)
                .map(|step| step.dot(direction) * walk.rate)
                .collect();
            let slow = speeds.iter().find(|&&speed| speed < (1.0 - SNAG) * least);
            outside(
                "the mean speed",
                speeds.iter().sum::<f64>() / speeds.len() as f64,
                &mean_speeds,
            )
            .or_else(|| slow.map(|speed| format!("snags: the speed of one tick is {speed:.2}")))
        })
    }

    pub(super) fn level_within(self, most: f32) -> Self {
        self.check(move |walk| {
            let [low, high] = walk.extent(&(GO..END), Y);
            outside("the change in height", high - low, &(0.0..most))
        })
    }

    /// Grounded, and without a bump, once it has set off.
    pub(super) fn level(self) -> Self {
        self.grounded().level_within(0.003)
    }

    /// How far the highest point is above where it is at `from`.
    pub(super) fn rises(self, from: f64, span: Span) -> Self {
        self.check(move |walk| {
            let rise = walk.extent(&(from..END), Y)[1] - walk.extent(&(from..from), Y)[0];
            outside("the rise", rise, &span)
        })
    }

    /// Reported all this time, and not in the first second.
    pub(super) fn crushed(mut self, during: During) -> Self {
        self.expects_crush = true;
        self.check(move |walk| {
            let said = |during: &During, crushed: bool| {
                walk.crushed[walk.ticks(during)].contains(&crushed)
            };
            (said(&during, false) || said(&(0.0..1.0), true))
                .then(|| "the crush is misreported".into())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::Placement;
    use crate::course::props::ground;

    #[test]
    fn every_check_can_fail() {
        let wrong: [fn(Case) -> Case; 10] = [
            |case| case.ends(X, 0.0..1.0),
            |case| case.stays(GO..END, Y, on(0.0)),
            Case::grounded,
            |case| case.airtime(GO..END, 1.0..2.0),
            |case| case.takes_off_at_most(GO..END, 0),
            |case| case.still(0.6..0.7),
            |case| case.pace(0.6..END, Vec3::X * 5.0),
            |case| case.level_within(0.5),
            |case| case.rises(GO, 0.0..0.5),
            |case| case.crushed(1.2..1.4),
        ];
        let jumper = || {
            Case::new("jumper", 2.0, &[ground()])
                .go(4.0, 0.0)
                .jump([1.0])
        };
        let count = |case: Case| case.faults(&Placement::AS_DRAWN).unwrap().len();
        assert_eq!(count(jumper()), 0);
        assert_eq!(wrong.map(|check| count(check(jumper()))), [1; 10]);
    }
}
