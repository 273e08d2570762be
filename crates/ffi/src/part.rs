//! How a mesh is placed in a world, and which parts count.

use surefoot::{Filter, Part, PartId, Pose, Pose2, Quat};

use crate::*;

/// A position and a rotation, which may have any length but zero.
#[export]
#[derive(Default)]
struct Pose<V> {
    /// Where it is.
    #[export(spare)]
    position: V,
    /// How it is turned; in 2D, degrees from +x toward +y.
    #[export(spare)]
    rotation: Rotation<V>,
}

/// How to place a mesh: it is scaled, then turned, then moved.
#[export(settings)]
struct Part<V> {
    size: u32,
    /// The layers that it is in, one bit each; 1 by default.
    layers: Bits,
    /// Its name, unique in its world and the same on every machine. Saved states refer to parts by key.
    key: Key,
    /// `key` counts. Otherwise the key comes from the mesh and the first pose.
    has_key: bool,
    /// It stops only those who come down on it.
    one_way: bool,
    /// It will move. Only moving parts carry and crush.
    moving: bool,
    /// It blocks nothing, and only tells who enters and leaves.
    trigger: bool,
    /// Where it is, and how it is turned.
    pose: Pose<V>,
    /// Factors along the mesh's own axes; 1 by default. A negative one mirrors.
    scale: V,
    #[export(only_2d)]
    reserved: u32,
    /// Its surface moves at this velocity while it stays put, as a belt's does. That turns with the part.
    surface_velocity: V,
    /// It is a closed trigger that takes along the top-down and free bodies inside it: a raft or a current.
    carrier: bool,
    #[export(only_2d)]
    reserved2: u32,
}

/// Which parts to take notice of.
#[export(settings)]
struct Filter {
    size: u32,
    /// The parts in any of these layers, one bit each.
    layers: Bits,
    /// A part to leave out.
    ignoring: Option<PartId>,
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
            return Err(Failure::invalid(message));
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
            let pose = self.pose.check()?;
            Ok(Box::new(move |mesh| {
                Part::new(mesh)
                    .pose(pose)
                    .scale(self.scale)
                    .layers(self.layers)
                    .surface_velocity(self.surface_velocity)
                    .with_if(self.has_key, |part| part.key(self.key))
                    .with_if(self.one_way, Part::one_way)
                    .with_if(self.moving, Part::moving)
                    .with_if(self.trigger, Part::trigger)
                    .with_if(self.carrier, Part::carrier)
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

impl From<Filter> for SurefootFilter {
    fn from(filter: Filter) -> Self {
        let (layers, ignoring) = filter.fields();
        Self {
            size: 0,
            layers,
            ignoring: id_or_zero(ignoring),
        }
    }
}

impl Input for SurefootFilter {
    type Rust = Filter;

    fn check(self) -> Outcome<Filter> {
        Ok(filter_of(self.layers, self.ignoring))
    }
}

pub(crate) fn filter_of(layers: u32, ignoring: u64) -> Filter {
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

pub(crate) fn id_or_zero(part: Option<PartId>) -> u64 {
    part.map_or(0, PartId::to_bits)
}

#[export]
impl Part<V> {
    /// A solid, fixed part in layer 1, where the mesh's own coordinates put it.
    fn default() -> Part<V>;
}

#[export]
impl Filter {
    /// A filter that takes notice of all parts. One whose `layers` are left at 0 matches none.
    fn default() -> Filter;
}

#[export]
impl Pose<V> {
    /// Where a point of the mesh, already scaled, is in the world.
    fn transform_point(self, point: V) -> V;

    /// The pose of something that has the pose `child` on this one, such as a door on a lift.
    fn with_child(self, child: Pose<V>) -> Pose<V>;
}
