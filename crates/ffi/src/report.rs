//! What comes out of a step.

use surefoot::{Bump, Ground, Report, Vector};

use crate::call::SUREFOOT_NO_INDEX;
use crate::part::{SurefootPartId, id_or_zero};
use crate::vectors::{SurefootVec2, SurefootVec3};

/// Nothing holds it up. A free or top-down move always ends so.
pub const SUREFOOT_GROUND_AIR: u32 = 0;
/// It stands on ground within its slope limit, or on the edge of a step.
pub const SUREFOOT_GROUND_WALKABLE: u32 = 1;
/// It is held up between steep faces, or by another character.
pub const SUREFOOT_GROUND_WEDGED: u32 = 2;
/// It slides down a face that is too steep.
pub const SUREFOOT_GROUND_STEEP: u32 = 3;

/// What happened in one step. Speeds are in lengths per second.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootReport {
    pub size: u32,
    /// A `SUREFOOT_GROUND_...`. In the air, the other fields about the ground are 0.
    pub ground: u32,
    /// The part under it; 0 on another character.
    pub ground_part: SurefootPartId,
    /// The moving part that squeezes it with no way out, or 0.
    pub crushed: SurefootPartId,
    /// Where its feet now are.
    pub position: SurefootVec3,
    /// How it really moved, without being carried or pushed: the velocity to animate by.
    pub velocity: SurefootVec3,
    /// The velocity that it has from a platform.
    pub carried: SurefootVec3,
    /// The unit direction that its motor faces; zero if no motor drove this step.
    pub facing: SurefootVec3,
    pub ground_point: SurefootVec3,
    pub ground_normal: SurefootVec3,
    /// The normal of the last wall that stopped or turned it; zero if none did.
    pub wall: SurefootVec3,
    pub ground_tag: u32,
    /// Flag: it is held up and may jump.
    pub is_grounded: u32,
    /// Flag: it landed in this step...
    pub landed: u32,
    /// ...at this speed, 0 or more.
    pub landed_speed: f32,
    /// How far its platform turned it about up, in degrees by the right-hand rule.
    pub spin: f32,
    /// The height gained on steps and edges, for a camera to smooth away.
    pub climbed: f32,
    /// Flag: a ceiling ended its rise.
    pub hit_ceiling: u32,
}

/// A `SurefootReport` in 2D.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootReport2 {
    pub size: u32,
    pub ground: u32,
    pub ground_part: SurefootPartId,
    pub crushed: SurefootPartId,
    pub position: SurefootVec2,
    pub velocity: SurefootVec2,
    pub carried: SurefootVec2,
    pub facing: SurefootVec2,
    pub ground_point: SurefootVec2,
    pub ground_normal: SurefootVec2,
    pub wall: SurefootVec2,
    pub ground_tag: u32,
    pub is_grounded: u32,
    pub landed: u32,
    pub landed_speed: f32,
    pub spin: f32,
    pub climbed: f32,
    pub hit_ceiling: u32,
    /// Padding; 0.
    pub reserved: u32,
}

/// Something that a character ran into, or landed on.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootBump {
    pub size: u32,
    /// The other character's index in the crowd, or `SUREFOOT_NO_INDEX`.
    pub character: u32,
    /// The part touched; 0 for another character.
    pub part: SurefootPartId,
    pub point: SurefootVec3,
    /// The surface's unit normal, toward the character.
    pub normal: SurefootVec3,
    pub tag: u32,
    /// The speed at which it wanted to go into the surface, 0 or more.
    pub speed: f32,
}

/// A `SurefootBump` in 2D.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootBump2 {
    pub size: u32,
    pub character: u32,
    pub part: SurefootPartId,
    pub point: SurefootVec2,
    pub normal: SurefootVec2,
    pub tag: u32,
    pub speed: f32,
}

layouts!(growing SurefootReport, SurefootReport2, SurefootBump, SurefootBump2);

/// A report, with what saves C a call for each character.
pub(crate) struct Stepped<V: Vector> {
    pub(crate) report: Report<V>,
    pub(crate) position: V,
    pub(crate) facing: V,
}

in_both! { SurefootReport, SurefootReport2;
    impl From<Stepped<V>> for C {
        #[inline]
        #[allow(clippy::needless_update, reason = "only the 2D form has padding")]
        fn from(Stepped { report, position, facing }: Stepped<V>) -> Self {
            let contact = report.ground.contact();
            Self {
                size: 0,
                ground: match report.ground {
                    Ground::Walkable(_) => SUREFOOT_GROUND_WALKABLE,
                    Ground::Wedged(_) => SUREFOOT_GROUND_WEDGED,
                    Ground::Steep(_) => SUREFOOT_GROUND_STEEP,
                    _ => SUREFOOT_GROUND_AIR,
                },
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
