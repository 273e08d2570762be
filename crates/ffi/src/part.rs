//! How a mesh is placed in a world, and which parts count.

use surefoot::{Filter, Mesh, Part, PartId, Pose, Pose2, Quat, Vec3, Vector};

use crate::call::{Outcome, SurefootResult};
use crate::memory::{Input, Padded};
use crate::vectors::{SurefootQuat, SurefootVec2, SurefootVec3};

/// Names a part of one world; 0 is none. It is no handle: remove the part, and do not free it.
pub type SurefootPartId = u64;

/// A position and a rotation, which may have any length but zero.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootPose {
    pub position: SurefootVec3,
    pub rotation: SurefootQuat,
}

/// A position and a rotation in 2D.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SurefootPose2 {
    pub position: SurefootVec2,
    /// Degrees from +x toward +y.
    pub rotation: f32,
}

/// How to place a mesh: it is scaled, then turned, then moved. Start from `surefoot_part_default`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootPart {
    pub size: u32,
    /// The layers that it is in, one bit each; 1 by default.
    pub layers: u32,
    /// Its name, unique in its world and the same on every machine. Saved states refer to parts by key.
    pub key: u64,
    /// Flag: `key` counts. Otherwise the key comes from the mesh and the first pose.
    pub has_key: u32,
    /// Flag: it stops only those who come down on it.
    pub one_way: u32,
    /// Flag: it will move. Only moving parts carry and crush.
    pub moving: u32,
    /// Flag: it blocks nothing, and only tells who enters and leaves.
    pub trigger: u32,
    pub pose: SurefootPose,
    /// Factors along the mesh's own axes; 1 by default. A negative one mirrors.
    pub scale: SurefootVec3,
}

/// A `SurefootPart` in 2D.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootPart2 {
    pub size: u32,
    pub layers: u32,
    pub key: u64,
    pub has_key: u32,
    pub one_way: u32,
    pub moving: u32,
    pub trigger: u32,
    pub pose: SurefootPose2,
    pub scale: SurefootVec2,
    /// Padding, which must be 0.
    pub reserved: u32,
}

/// Which parts to take notice of. Start from `surefoot_filter_default`. A null pointer to a filter means all.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct SurefootFilter {
    pub size: u32,
    /// The parts in any of these layers, one bit each...
    pub layers: u32,
    /// ...without this one, or 0.
    pub ignoring: SurefootPartId,
}

layouts!(SurefootPose, SurefootPose2);
layouts!(growing SurefootPart, SurefootPart2, SurefootFilter);

impl Padded for SurefootPart {}

impl Padded for SurefootPart2 {
    fn reserved(&self) -> u32 {
        self.reserved
    }
}

impl Input for SurefootPose {
    type Rust = Pose;

    fn check(self) -> Outcome<Pose> {
        Ok(Pose::new(self.position, self.rotation))
    }
}

impl Input for SurefootPose2 {
    type Rust = Pose2;

    fn check(self) -> Outcome<Pose2> {
        if !self.rotation.is_finite() {
            let message = format!("rotation must be finite, but is {}", self.rotation);
            return Err(crate::call::Failure::invalid(message));
        }
        Ok(Pose2::at(self.position).turned(self.rotation))
    }
}

impl From<Pose> for SurefootPose {
    fn from(pose: Pose) -> Self {
        let rotation: Quat = pose.rotation();
        Self {
            position: pose.position().into(),
            rotation: rotation.into(),
        }
    }
}

impl From<Pose2> for SurefootPose2 {
    fn from(pose: Pose2) -> Self {
        Self {
            position: pose.position().into(),
            rotation: pose.rotation(),
        }
    }
}

/// A part that lacks only its mesh.
pub(crate) type Placing<V> = Box<dyn FnOnce(Mesh<V>) -> Part<V>>;

in_both! { SurefootPart, SurefootPart2;
    impl Default for C {
        fn default() -> Self {
            // SAFETY: any bits are a value of a `Layout`.
            let mut part: Self = unsafe { std::mem::zeroed() };
            part.layers = 1;
            part.pose = Pose::<V>::default().into();
            part.scale = V::from_vec3(Vec3::new(1.0, 1.0, 1.0)).into();
            part
        }
    }

    impl Input for C {
        type Rust = Placing<V>;

        fn check(self) -> Outcome<Placing<V>> {
            self.check_reserved()?;
            let pose = self.pose.check()?;
            Ok(Box::new(move |mesh| {
                let mut part = Part::new(mesh).pose(pose).scale(self.scale).layers(self.layers);
                if self.has_key != 0 {
                    part = part.key(self.key);
                }
                if self.one_way != 0 {
                    part = part.one_way();
                }
                if self.moving != 0 {
                    part = part.moving();
                }
                if self.trigger != 0 {
                    part = part.trigger();
                }
                part
            }))
        }
    }
}

impl Default for SurefootFilter {
    fn default() -> Self {
        Self {
            size: 0,
            layers: u32::MAX,
            ignoring: 0,
        }
    }
}

impl Input for SurefootFilter {
    type Rust = Filter;

    fn check(self) -> Outcome<Filter> {
        Ok(filter_of(self.layers, self.ignoring))
    }
}

pub(crate) fn filter_of(layers: u32, ignoring: SurefootPartId) -> Filter {
    match ignoring {
        0 => Filter::layers(layers),
        part => Filter::layers(layers).ignoring(PartId::from_bits(part)),
    }
}

pub(crate) unsafe fn filter_or_all(filter: *const SurefootFilter) -> Outcome<Filter> {
    Ok(if filter.is_null() {
        Filter::ALL
    } else {
        get!(filter)
    })
}

pub(crate) fn id_or_zero(part: Option<PartId>) -> SurefootPartId {
    part.map_or(0, PartId::to_bits)
}

/// A solid, fixed part in layer 1, where the mesh's own coordinates put it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_part_default(part: *mut SurefootPart) -> SurefootResult {
    give!(part, SurefootPart::default())
}

/// `surefoot_part_default` in 2D.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_part2_default(part: *mut SurefootPart2) -> SurefootResult {
    give!(part, SurefootPart2::default())
}

/// A filter that takes notice of all parts. One whose `layers` are left at 0 matches none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn surefoot_filter_default(filter: *mut SurefootFilter) -> SurefootResult {
    give!(filter, SurefootFilter::default())
}
