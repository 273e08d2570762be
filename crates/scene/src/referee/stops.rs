//! Whether anything is in a body's way. Lengths are for a body of radius 0.4, and scale with the radius.
//!
//! An edge is a step if, at its point nearest to the body's axis on the ground plan, it is at most
//! `step_height` above the plane that the body stands on, or above the feet less the skin.

use super::gauge::Gauge;
use super::glitches::NEAR;
use super::measure::{Segment, nearest_on_plan};
use super::{Build, Point, Triangle};
use crate::faces::edges;
use crate::scenario::Actor;

/// The gap that a body keeps from everything.
const SKIN: f64 = 0.01;
/// A body that is stopped by something is no further from it than this.
const TOUCH: f64 = 2.0 * SKIN;
/// An edge this near to the step height may be taken either way.
const DOUBT: f64 = 0.001;
/// What is lower than this, a body should get over without slowing.
const KNEE: f64 = 0.3;
/// A face this many degrees short of the slope limit may be taken as too steep.
const SLOPE_DOUBT: f32 = 1.0;

/// Whether a body that came from `before` to `feet` had no reason not to go on to `ahead`.
pub(super) fn is_open(
    gauge: &Gauge,
    actor: &Actor,
    build: Build,
    [before, feet, ahead]: [Point; 3],
) -> bool {
    let touched = gauge.faces_near(build.at(feet), TOUCH * build.metre);
    let stance = Stance::new(actor, build, feet, &touched);
    // What was a wall for most of the tick may have become a step at its very end.
    let touched_before = gauge.faces_near(build.at(before), TOUCH * build.metre);
    let earlier = Stance::new(actor, build, before, &touched_before);
    let mut earlier_rims = touched_before
        .iter()
        .flat_map(|(face, _)| earlier.rims(face));
    if earlier_rims.any(|(rim, _)| !earlier.is_within_step(rim)) {
        return false;
    }
    let is_within_step =
        |point: Point| stance.is_within_step(point) && earlier.is_within_step(point);
    let rims: Vec<_> = touched
        .iter()
        .flat_map(|(face, _)| stance.rims(face))
        .collect();
    // Such an edge may have no steep face, as the open side of a ramp has none.
    if rims.iter().any(|&(rim, _)| !is_within_step(rim)) {
        return false;
    }
    // A body that is part of the way up an edge must have a floor within a step below, all the way.
    let is_borne = |place: Point| {
        let top = rims
            .iter()
            .map(|&(rim, _)| (rim - feet).dot(build.up))
            .fold(0.0, f64::max);
        let lowered = place + build.up * (top - stance.step_height + TOUCH * build.metre);
        // Further from the axis, the foot would touch the edge of a floor steeply.
        let mut sole = build;
        sole.rounding *= (1.0 - stance.least_up * stance.least_up).sqrt();
        sole.radius -= build.rounding - sole.rounding;
        let below = gauge.faces_near(sole.at(lowered), SKIN * build.metre);
        below
            .iter()
            .any(|(face, _)| stance.is_gentle(face) && !stance.cuts_foot(face))
    };
    if stance.floors.is_empty() && !rims.is_empty() && !(is_borne(feet) && is_borne(ahead)) {
        return false;
    }
    let near = gauge.faces_near(build.at(ahead), NEAR * build.metre);
    let mut steep = near
        .iter()
        .map(|(face, _)| face)
        .filter(|face| !stance.is_gentle(face))
        .peekable();
    if steep.peek().is_none() && has_room(gauge, build, ahead) {
        return true;
    }
    // What is steep must end below a tread. One that goes on above is a slope, however small its faces.
    let is_tread = |face: &&Triangle| stance.is_gentle(face) && stance.cuts_foot(face);
    let tops: Vec<_> = touched
        .iter()
        .map(|(face, _)| face)
        .filter(is_tread)
        .collect();
    let is_covered = |corner| {
        tops.iter()
            .all(|top| stance.height_over(top, corner) <= DOUBT * build.metre)
    };
    let is_riser = |face: &Triangle| {
        face.corners
            .iter()
            .all(|&corner| is_within_step(corner) && is_covered(corner))
    };
    let can_mount = |rim: Point| {
        let rise = build.up * (rim - feet).dot(build.up).max(0.0);
        [rim, feet + rise, ahead + rise]
            .into_iter()
            .all(|place| has_room(gauge, build, place))
    };
    let is_ahead = |rim: Point| (rim - feet).dot(ahead - feet) > 0.0;
    let mut treads = rims
        .iter()
        .filter(|&&(rim, gentle)| gentle && is_ahead(rim))
        .peekable();
    steep.all(is_riser) && treads.peek().is_some() && treads.all(|&(rim, _)| can_mount(rim))
}

/// Whether a body at `feet` would be near nothing at all above its knees.
pub(super) fn has_room(gauge: &Gauge, mut build: Build, feet: Point) -> bool {
    let (near, knee) = (NEAR * build.metre, KNEE * build.metre);
    // The head must have some room too, since it rises with the ground.
    build.height -= knee / 3.0;
    gauge.gaps(build.at(feet + build.up * knee), near).solid >= near
}

/// A standing body, and what it measures steps from.
struct Stance {
    build: Build,
    feet: Point,
    step_height: f64,
    /// The cosine of the steepest slope that is surely ground.
    least_up: f64,
    /// The faces that it stands on; none if it is perched on an edge.
    floors: Vec<Triangle>,
}

impl Stance {
    fn new(actor: &Actor, build: Build, feet: Point, touched: &[(Triangle, f64)]) -> Self {
        let mut stance = Self {
            build,
            feet,
            step_height: actor.step_height.into(),
            least_up: libm::cos(f64::from(actor.max_slope - SLOPE_DOUBT).to_radians()),
            floors: Vec::new(),
        };
        let is_floor = |&&(face, gap): &&(Triangle, f64)| {
            gap < (SKIN + DOUBT) * build.metre
                && stance.is_gentle(&face)
                && !stance.cuts_foot(&face)
                && stance.height_over(&face, feet + build.up * build.radius) > 0.0
        };
        stance.floors = touched
            .iter()
            .filter(is_floor)
            .map(|&(face, _)| face)
            .collect();
        stance
    }

    fn is_gentle(&self, face: &Triangle) -> bool {
        face.normal.dot(self.build.up).abs() >= self.least_up
    }

    /// Whether the face's plane goes through the round foot, as that of the ground does not.
    fn cuts_foot(&self, face: &Triangle) -> bool {
        let Build {
            up, radius, metre, ..
        } = self.build;
        let distance = face.normal.dot(self.feet + up * radius - face.corners[0]);
        distance.abs() < radius + (SKIN - DOUBT) * metre
    }

    fn height_over(&self, floor: &Triangle, point: Point) -> f64 {
        (point - floor.corners[0]).dot(floor.normal) / floor.normal.dot(self.build.up)
    }

    /// For each edge of the face that the body runs against: its point that is nearest on the ground plan,
    /// and whether the face is gentle. A seam of the ground itself is no such edge.
    fn rims(&self, face: &Triangle) -> Vec<(Point, bool)> {
        let body = self.build.at(self.feet);
        let is_touched = |&[a, b]: &Segment| body.gap([a, b, b]) < TOUCH * self.build.metre;
        let sides = edges(&face.corners, true).map(|(a, b)| [a, b]);
        sides
            .filter(|side| self.cuts_foot(face) && is_touched(side))
            .map(|side| {
                (
                    nearest_on_plan(self.feet, side, self.build.up),
                    self.is_gentle(face),
                )
            })
            .collect()
    }

    /// Whether a point is surely no higher than a step. In a crease, it must be so from either floor.
    fn is_within_step(&self, point: Point) -> bool {
        let over_feet = (point - self.feet).dot(self.build.up) + SKIN * self.build.metre;
        let over_floors = self
            .floors
            .iter()
            .map(|floor| self.height_over(floor, point));
        let height = over_floors
            .reduce(f64::max)
            .map_or(over_feet, |over| over.min(over_feet));
        height <= self.step_height - DOUBT * self.build.metre
    }
}

#[cfg(test)]
mod tests {
    use surefoot::Vec3;

    use super::*;
    use crate::modelling::{WHOLE, block, floor, profile, tan};
    use crate::{Face, Scenario, Stage};

    /// Whether a default body should go on along +x from `feet`.
    fn should_go_on(feet: [f64; 3], level: &[Vec<Face>]) -> bool {
        let (mut scenario, actor) = (Scenario::default(), Actor::default());
        scenario.level.triangles = level.concat();
        let gauge = Gauge::new(&scenario, &Stage::load(&scenario).unwrap(), 0);
        let (build, feet) = (Build::new(&scenario, &actor, actor.height), Point(feet));
        is_open(
            &gauge,
            &actor,
            build,
            [feet, feet, feet + Point([0.08, 0.0, 0.0])],
        )
    }

    const STANDING: [f64; 3] = [0.0, 0.01, 0.0];

    fn ground() -> Vec<Face> {
        floor(-4.0..4.0, 0.0, -4.0..4.0, WHOLE)
    }

    /// How far ahead an edge of this height stops a standing body.
    fn reach(height: f32) -> f32 {
        (height * (0.82 - height)).sqrt()
    }

    #[test]
    fn an_edge_is_a_step_up_to_a_millimetre_short_of_the_limit() {
        let heights = [0.1, 0.348, 0.3495, 0.36];
        let open = |y| vec![floor(reach(y)..3.0, y, -2.0..2.0, WHOLE), ground()];
        let kerb = |y| vec![block(reach(y)..3.0, 0.0..y, -2.0..2.0), ground()];
        for level in [open, kerb] {
            assert_eq!(
                heights.map(|y| should_go_on(STANDING, &level(y))),
                [true, true, false, false]
            );
        }
    }

    #[test]
    fn a_step_without_room_on_top_is_a_reason_to_stop() {
        let kerb = block(reach(0.3)..3.0, 0.0..0.3, -2.0..2.0);
        let under = |y| {
            should_go_on(
                STANDING,
                &[
                    ground(),
                    kerb.clone(),
                    floor(-4.0..4.0, y, -4.0..4.0, WHOLE),
                ],
            )
        };
        assert_eq!([2.0, 2.5].map(under), [false, true]);
        let wall = block(0.6..1.0, 0.0..3.0, -2.0..2.0);
        assert!(!should_go_on(STANDING, &[ground(), kerb, wall]));
    }

    #[test]
    fn a_sloping_edge_is_measured_abreast_of_the_axis_and_not_where_it_is_touched() {
        // It rises by 40 degrees along z, so the foot touches it some 3 cm higher.
        let side = |abreast: f32| {
            let (x, rise) = (0.408, tan(40.0));
            let corners = [
                [x, abreast - rise, -1.0],
                [x, abreast + rise, 1.0],
                [3.0, abreast, 0.0],
            ];
            should_go_on(STANDING, &[ground(), vec![corners.map(Vec3::from)]])
        };
        assert_eq!([0.345, 0.355].map(side), [true, false]);
    }

    #[test]
    fn a_sloping_plank_at_the_hip_is_no_ground_to_measure_from() {
        let corners = [[0.41, -0.12, -2.0], [0.41, 1.88, 2.0], [1.0, 0.88, 0.0]];
        let kerb = block(reach(0.2)..3.0, 0.0..0.2, -2.0..2.0);
        let side = [[0.41, -0.12, -2.0], [0.41, 1.88, 2.0], [0.41, 1.8, 2.0]];
        let plank = [corners, side].map(|face| face.map(Vec3::from)).to_vec();
        let (mut scenario, actor) = (Scenario::default(), Actor::default());
        scenario.level.triangles = [ground(), kerb, plank].concat();
        let gauge = Gauge::new(&scenario, &Stage::load(&scenario).unwrap(), 0);
        let (build, feet) = (Build::new(&scenario, &actor, actor.height), Point(STANDING));
        let touched = gauge.faces_near(build.at(feet), TOUCH);
        let floors = Stance::new(&actor, build, feet, &touched).floors;
        assert!(!floors.is_empty() && floors.iter().all(|floor| floor.normal.0[1].abs() > 0.99));
    }

    #[test]
    fn uphill_a_step_is_measured_from_the_slope() {
        let slope = profile(
            &[(-4.0, -4.0 * tan(30.0)), (4.0, 4.0 * tan(30.0))],
            -4.0..4.0,
            WHOLE,
        );
        let feet = [0.0, 0.41 / 0.75_f64.sqrt() - 0.4, 0.0];
        let ledge = |above: f32| {
            let tread = floor(0.41..3.0, 0.41 * tan(30.0) + above, -2.0..2.0, WHOLE);
            should_go_on(feet, &[slope.clone(), tread])
        };
        assert_eq!([0.34, 0.36].map(ledge), [true, false]);
    }
}
