//! What comes out of a step.

use surefoot::{Bump, Ground, Report};

use crate::*;

/// What holds a character up.
#[export]
enum Ground {
    /// Nothing holds it up. A free or top-down move always ends so.
    Air = 0,
    /// It stands on ground within its slope limit, or on the edge of a step.
    Walkable = 1,
    /// It is held up between steep faces, or by another character.
    Wedged = 2,
    /// It slides down a face that is too steep.
    Steep = 3,
}

/// What happened in one step. Speeds are in lengths per second.
#[export]
#[derive(Default)]
struct Report<V> {
    size: u32,
    /// What holds it up. In the air, the other fields about the ground are 0.
    ground: Enum<Ground>,
    /// The part under it; none on another character.
    ground_part: Option<PartId>,
    /// The moving part that squeezes it with no way out.
    crushed: Option<PartId>,
    /// Where its feet now are.
    position: V,
    /// How it really moved, without being carried or pushed, rise and fall included.
    velocity: V,
    /// The velocity that it has from a platform.
    carried: V,
    /// The unit direction that its motor or its agent faces; zero if neither drove this step.
    facing: V,
    /// Where it touches the ground.
    ground_point: V,
    /// The ground's unit normal.
    ground_normal: V,
    /// The normal of the last wall that stopped or turned it.
    wall: Option<V>,
    /// The ground's tag.
    ground_tag: u32,
    /// It is held up and may jump.
    is_grounded: bool,
    /// It landed in this step.
    landed: bool,
    /// The speed at which it landed in this step, 0 or more.
    #[export(flag = landed)]
    landed_speed: f32,
    /// How far its platform turned it about up, in degrees by the right-hand rule.
    spin: f32,
    /// The height gained on steps and edges, for a camera to smooth away.
    climbed: f32,
    /// A ceiling ended its rise.
    hit_ceiling: bool,
    #[export(only_2d)]
    reserved: u32,
    /// The closed part that it is wholly inside, and cannot walk out of.
    enclosed: Option<PartId>,
}

/// Something that a character ran into, or landed on.
#[export]
#[derive(Default)]
struct Bump<V> {
    size: u32,
    /// The other character's index in the crowd.
    character: Option<usize>,
    /// The part touched; none for another character.
    part: Option<PartId>,
    /// Where they touched.
    point: V,
    /// The surface's unit normal, toward the character.
    normal: V,
    /// The surface's tag.
    tag: u32,
    /// The speed at which it wanted to go into the surface, 0 or more.
    speed: f32,
}

/// A report, with what saves C a call for each character.
pub(crate) struct Stepped<V: Vector> {
    pub(crate) report: Report<V>,
    pub(crate) position: V,
    pub(crate) facing: V,
}

in_both! { SurefootReport, SurefootReport2;
    impl From<Stepped<V>> for C {
        #[inline]
        fn from(Stepped { report, position, facing }: Stepped<V>) -> Self {
            let contact = report.ground.contact();
            Self {
                ground: ground_of(&report.ground),
                enclosed: id_or_zero(report.enclosed),
                ground_part: id_or_zero(contact.and_then(|contact| contact.part)),
                crushed: id_or_zero(report.crushed),
                position: position.into(),
                velocity: report.velocity.into(),
                carried: report.carried.into(),
                facing: facing.into(),
                ground_point: contact.map_or(V::ZERO, |contact| contact.point).into(),
                ground_normal: contact.map_or(V::ZERO, |contact| contact.normal).into(),
                wall: report.wall.unwrap_or_default().into(),
                ground_tag: contact.map_or(0, |contact| contact.tag),
                is_grounded: report.ground.is_grounded().into(),
                landed: report.landed.is_some().into(),
                landed_speed: report.landed.unwrap_or_default(),
                spin: report.spin,
                climbed: report.climbed,
                hit_ceiling: report.hit_ceiling.into(),
                ..Self::default()
            }
        }
    }
}

in_both! { SurefootBump, SurefootBump2;
    impl From<Bump<V>> for C {
        fn from(bump: Bump<V>) -> Self {
            Self {
                size: 0,
                character: bump.character.map_or(SUREFOOT_NO_INDEX, |index| index as u32),
                part: id_or_zero(bump.contact.part),
                point: bump.contact.point.into(),
                normal: bump.contact.normal.into(),
                tag: bump.contact.tag,
                speed: bump.speed,
            }
        }
    }
}

/// For the calls that read only this much of a report. C's reports are never inputs.
pub(crate) fn report_of<V: Vector>(velocity: V, carried: V, climbed: f32) -> Report<V> {
    let mut report = Report::default();
    (report.velocity, report.carried, report.climbed) = (velocity, carried, climbed);
    report
}

pub(crate) fn ground_of<V: Vector>(ground: &Ground<V>) -> u32 {
    match ground {
        Ground::Walkable(_) => SUREFOOT_GROUND_WALKABLE,
        Ground::Wedged(_) => SUREFOOT_GROUND_WEDGED,
        Ground::Steep(_) => SUREFOOT_GROUND_STEEP,
        _ => SUREFOOT_GROUND_AIR,
    }
}
