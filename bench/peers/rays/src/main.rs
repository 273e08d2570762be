//! Line-of-sight speed of three ray tracers, and Embree's build time, on one thread.
//!
//! Each line of output is a name, the seconds taken, and how many lines were blocked or triangles built.

#[cfg(feature = "embree")]
mod embree;

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use driver::Mesh;
use obvhs::BvhBuildParams;
use obvhs::cwbvh::builder::build_cwbvh_from_tris;
use obvhs::rt_triangle::RtTriangle;
use parry3d::query::RayCast;

/// The first round warms the processor's caches.
const ROUNDS: usize = 2;

/// The points `from + t * along` for `t` in 0..=1.
struct Segment {
    from: [f32; 3],
    along: [f32; 3],
}

fn main() -> Result<()> {
    let args: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    match &args[..] {
        [level] => time_builds(&Mesh::read(level)?),
        [level, segments] => time_lines(&Mesh::read(level)?, &read_segments(segments)?),
        _ => bail!("usage: rays LEVEL.obj [SEGMENTS.f32]"),
    }
}

fn time_lines(level: &Mesh, segments: &[Segment]) -> Result<()> {
    #[cfg(feature = "embree")]
    measure(
        "Embree",
        segments,
        embree::build(level, embree::Quality::High)?,
    );
    measure("obvhs", segments, obvhs(level));
    measure("parry", segments, parry(level)?);
    Ok(())
}

#[cfg(feature = "embree")]
fn time_builds(level: &Mesh) -> Result<()> {
    use embree::Quality;

    for (name, quality) in [
        ("Embree", Quality::Default),
        ("Embree, high quality", Quality::High),
    ] {
        let start = Instant::now();
        let _scene = embree::build(level, quality)?;
        println!(
            "{name} {} {}",
            start.elapsed().as_secs_f64(),
            level.triangles.len()
        );
    }
    Ok(())
}

#[cfg(not(feature = "embree"))]
fn time_builds(_: &Mesh) -> Result<()> {
    Ok(())
}

/// Reads little-endian `f32`, six per segment: its two ends.
fn read_segments(path: &Path) -> Result<Vec<Segment>> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    let (records, rest) = bytes.as_chunks::<24>();
    ensure!(
        !records.is_empty() && rest.is_empty(),
        "{} does not hold whole segments",
        path.display()
    );
    let segment = |record: &[u8; 24]| {
        let value = |k: usize| f32::from_le_bytes(record.as_chunks().0[k]);
        Segment {
            from: std::array::from_fn(value),
            along: std::array::from_fn(|k| value(k + 3) - value(k)),
        }
    };
    Ok(records.iter().map(segment).collect())
}

/// Prints the fastest round.
fn measure(name: &str, segments: &[Segment], is_blocked: impl Fn(&Segment) -> bool) {
    let (mut best, mut blocked) = (Duration::MAX, 0);
    for _ in 0..ROUNDS {
        let start = Instant::now();
        blocked = black_box(black_box(segments).iter().filter(|s| is_blocked(s)).count());
        best = best.min(start.elapsed());
    }
    println!("{name} {} {blocked}", best.as_secs_f64());
}

fn parry(level: &Mesh) -> Result<impl Fn(&Segment) -> bool> {
    let vertices = level.vertices.iter().map(|&v| v.into()).collect();
    let mesh = parry3d::shape::TriMesh::new(vertices, level.triangles.clone())?;
    Ok(move |s: &Segment| {
        let ray = parry3d::query::Ray::new(s.from.into(), s.along.into());
        // Parry has no any-hit query, but a hit reported at distance zero ends its search.
        let hit = |k, _| {
            mesh.triangle(k)
                .intersects_local_ray(&ray, 1.0)
                .then_some(0.0)
        };
        mesh.bvh().cast_ray(&ray, 1.0, hit).is_some()
    })
}

fn obvhs(level: &Mesh) -> impl Fn(&Segment) -> bool {
    let triangle = |corners: &[u32; 3]| {
        let [v0, v1, v2] = corners.map(|k| level.vertices[k as usize].into());
        obvhs::triangle::Triangle { v0, v1, v2 }
    };
    let triangles: Vec<_> = level.triangles.iter().map(triangle).collect();
    let bvh = build_cwbvh_from_tris(
        &triangles,
        BvhBuildParams::very_slow_build(),
        &mut Duration::default(),
    );
    // Stored in the order of the leaves, which saves a lookup per triangle.
    let leaves: Vec<RtTriangle> = bvh
        .primitive_indices
        .iter()
        .map(|&k| (&triangles[k as usize]).into())
        .collect();
    move |s: &Segment| {
        let ray = obvhs::ray::Ray::new(s.from.into(), s.along.into(), 0.0, 1.0);
        !bvh.ray_traverse_miss(ray, |ray, k| leaves[k].intersect(ray))
    }
}
