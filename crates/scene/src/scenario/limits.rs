//! The most that a scenario may ask for. Each is far above real use, and past it comes a quick refusal.

/// Bytes of a scenario file.
pub(crate) const FILE_BYTES: u64 = 32 << 20;
/// Words, signs and gaps in the text, each of which takes up to 100 bytes while it is read.
pub(crate) const TOKENS: usize = 8_000_000;
/// Tables and lists in the text, each of which takes up to a kilobyte.
pub(crate) const CONTAINERS: usize = 600_000;
/// Steps in a run: two days at 60 ticks a second.
pub(crate) const TICKS: u32 = 10_500_000;
/// Characters in a run.
pub const CHARACTERS: u32 = 100_000;
/// Characters, markers and platforms, times ticks.
pub(crate) const STEPS: u64 = 10_000_000_000;
/// Ticks a second.
pub(crate) const RATE: f64 = 10_000.0;
/// The size of any coordinate or length.
pub const LENGTH: f64 = surefoot::MAX_COORDINATE as f64;
/// The least radius or height of a body.
pub(crate) const SMALLEST_BODY: f64 = 1e-4;
/// The size of any coordinate of a velocity, in lengths a second.
pub const SPEED: f64 = 1e6;
/// Gravity, in lengths a second squared.
pub(crate) const ACCELERATION: f64 = 1e7;
/// The names of points in a scenario, times the points of its level.
pub const POINT_SEARCHES: usize = 100_000_000;
