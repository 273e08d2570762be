#[doc = include_str!("../../../docs/maths.md")]
struct Maths;

#[doc = include_str!("../../../docs/facing.md")]
struct Facing;

#[doc = include_str!("../../../docs/blend-spaces.md")]
struct BlendSpaces;

#[doc = include_str!("../../../docs/rails.md")]
struct Rails;

#[doc = include_str!("../../../docs/world.md")]
struct World;

#[doc = include_str!("../../../docs/sight.md")]
struct Sight;

#[doc = include_str!("../../../docs/steering.md")]
struct Steering;

#[doc = include_str!("../../../docs/routes.md")]
struct Routes;

#[doc = include_str!("../../../docs/crowds.md")]
struct Crowds;

#[doc = include_str!("../../../docs/motor.md")]
struct Motor;

#[doc = include_str!("../../../docs/third-person.md")]
struct ThirdPerson;

#[doc = include_str!("../../../docs/moving-world.md")]
struct MovingWorld;

#[doc = include_str!("../../../docs/rollback.md")]
struct Rollback;

#[doc = include_str!("../../../docs/platformer.md")]
struct Platformer;

#[doc = include_str!("../../../docs/top-down.md")]
struct TopDown;

#[doc = include_str!("../../../docs/walker.md")]
struct Walker;

#[doc = include_str!("../../../README.md")]
struct Readme;

#[doc = include_str!("../../../docs/guide.md")]
struct Guide;

#[doc = include_str!("../../../docs/playground.md")]
struct Playground;

#[doc = include_str!("../../../docs/levels.md")]
struct Levels;

#[doc = include_str!("../../surefoot/README.md")]
struct LibraryReadme;
