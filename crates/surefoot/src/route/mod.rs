//! Routes that a body can really walk, from any level and with nothing to tune.
//!
//! A [`Map`] is baked by walking the real body over the level. A [`Traveller`](crate::steer::Traveller) follows its routes.
//!
//! ```
//! use surefoot::route::Map;
//! use surefoot::steer::{Journey, Status, Traveller};
//! use surefoot::{Character, Config, Mesh, Part, World};
//!
//! let mut world = World::new();
//! world.add(Part::new(Mesh::cuboid([20.0, 1.0, 20.0])?).at([0.0, -0.5, 0.0]))?;
//! world.add(Part::new(Mesh::cuboid([1.0, 3.0, 12.0])?).at([0.0, 1.5, 0.0]))?;
//! let mut guard: Character = Character::new(Config::default(), [-5.0, 0.0, 0.0])?;
//!
//! let mut map = Map::bake(&world, guard.config())?;
//! let mut journey = Journey::to([5.0, 0.0, 0.0]);
//! while journey.status() == Status::Walking {
//!     let wish = Traveller::new(4.0).by_route(&mut journey, &mut map, &guard, 1.0 / 60.0);
//!     guard.step(&world, wish, 1.0 / 60.0);
//! }
//! assert_eq!(journey.status(), Status::Arrived);
//! # Ok::<(), surefoot::Error>(())
//! ```

// Below the public types, all points are on the plan (`plan`): x and z are level, and y is the height.
//
// | file | job |
// |---|---|
// | `scenery` | the parts that stand still, which is all that a bake sees |
// | `bake` | from the scenery to one `tile` of convex cells |
// | `graph`, `groups` | the gates between cells, and which cells are joined at all |
// | `atlas` | all of those, kept up to date |
// | `locate`, `search`, `straighten` | from two points to a `way` |
// | `approach`, `scramble` | the walks to an end that lies outside the cells |
// | `queries`, `field`, `cells` | what a game or a tool can ask |

mod approach;
pub(crate) mod atlas;
mod bake;
mod cells;
pub(crate) mod costs;
mod field;
pub(crate) mod graph;
mod groups;
pub(crate) mod leap;
mod lift;
pub(crate) mod links;
mod locate;
mod map;
pub(crate) mod memory;
pub(crate) mod outline;
pub(crate) mod plan;
mod queries;
mod scenery;
mod scramble;
mod search;
pub(crate) mod settings;
mod straighten;
mod stride;
pub(crate) mod tile;
pub(crate) mod way;

pub use cells::{CellId, Exit};
pub use costs::Costs;
pub use field::{Field, Field2};
pub use links::{Link, Link2, LinkId};
pub use map::{Budget, Map, Map2};
pub use settings::{Bake, Bake2};
pub use way::{Gait, NoWay, Route, Route2};
