//! Embree 4, through the few declarations that an occlusion query needs.

use std::ffi::{c_char, c_void};
use std::ptr::null_mut;

use anyhow::{Result, ensure};
use driver::Mesh;

use crate::Segment;

type Handle = *mut c_void;

const GEOMETRY_TRIANGLES: u32 = 0;
const BUFFER_INDEX: u32 = 0;
const BUFFER_VERTEX: u32 = 1;
const FORMAT_UINT3: u32 = 0x5003;
const FORMAT_FLOAT3: u32 = 0x9003;

/// How much time Embree spends on its tree.
#[derive(Clone, Copy)]
pub enum Quality {
    Default = 1,
    High = 2,
}

#[repr(C, align(16))]
#[derive(Default)]
struct Ray {
    origin: [f32; 3],
    near: f32,
    direction: [f32; 3],
    time: f32,
    far: f32,
    mask: u32,
    id: u32,
    flags: u32,
}

#[link(name = "embree4")]
unsafe extern "C" {
    fn rtcNewDevice(config: *const c_char) -> Handle;
    fn rtcGetDeviceError(device: Handle) -> u32;
    fn rtcNewGeometry(device: Handle, kind: u32) -> Handle;
    fn rtcSetNewGeometryBuffer(
        geometry: Handle,
        kind: u32,
        slot: u32,
        format: u32,
        stride: usize,
        count: usize,
    ) -> *mut c_void;
    fn rtcCommitGeometry(geometry: Handle);
    fn rtcNewScene(device: Handle) -> Handle;
    fn rtcSetSceneBuildQuality(scene: Handle, quality: u32);
    fn rtcAttachGeometry(scene: Handle, geometry: Handle) -> u32;
    fn rtcCommitScene(scene: Handle);
    fn rtcOccluded1(scene: Handle, ray: *mut Ray, arguments: *mut c_void);
}

/// Builds a scene that lives until the process ends, and returns its occlusion query.
pub fn build(level: &Mesh, quality: Quality) -> Result<impl Fn(&Segment) -> bool> {
    // SAFETY: the handles come from Embree and are never released, and a `Mesh` has valid indices.
    let scene = unsafe {
        let device = rtcNewDevice(c"threads=1".as_ptr());
        ensure!(!device.is_null(), "Embree does not start");
        let geometry = rtcNewGeometry(device, GEOMETRY_TRIANGLES);
        fill(geometry, BUFFER_VERTEX, FORMAT_FLOAT3, &level.vertices)?;
        fill(geometry, BUFFER_INDEX, FORMAT_UINT3, &level.triangles)?;
        rtcCommitGeometry(geometry);
        let scene = rtcNewScene(device);
        rtcSetSceneBuildQuality(scene, quality as u32);
        rtcAttachGeometry(scene, geometry);
        rtcCommitScene(scene);
        let error = rtcGetDeviceError(device);
        ensure!(error == 0, "Embree reports error {error}");
        scene
    };
    Ok(move |s: &Segment| {
        let mut ray = Ray {
            origin: s.from,
            direction: s.along,
            far: 1.0,
            mask: u32::MAX,
            ..Ray::default()
        };
        // SAFETY: the scene is committed, and `Ray` has the layout of `RTCRay`.
        unsafe { rtcOccluded1(scene, &mut ray, null_mut()) };
        ray.far < 0.0
    })
}

/// Copies `items` into a new buffer of `geometry`, which must be a live handle.
unsafe fn fill<T: Copy>(geometry: Handle, kind: u32, format: u32, items: &[T]) -> Result<()> {
    // SAFETY: Embree allocates room for `items.len()` items of this size.
    unsafe {
        let buffer =
            rtcSetNewGeometryBuffer(geometry, kind, 0, format, size_of::<T>(), items.len());
        ensure!(!buffer.is_null(), "Embree refuses a buffer");
        buffer
            .cast::<T>()
            .copy_from_nonoverlapping(items.as_ptr(), items.len());
    }
    Ok(())
}
