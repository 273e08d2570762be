// surefoot: how game characters walk, face and see. MIT or Apache 2.0.
// Generated from crates/ffi: do not edit. The manual is docs/c.md.
//
// Results     A call returns SUREFOOT_OK or an error, and surefoot_last_error() says why. A refused
//             call changes nothing. Outputs come last, by pointer. The flag `found` says whether the one
//             before it exists.
// Pointers    None is kept after a call. None may be null, except an empty array, and a filter to mean all.
// Handles     are numbers, and never 0. Free each with surefoot_free. One that is stale, or of the
//             wrong kind, is refused.
// 2D          has a 2 in its names. A function with no such twin serves both dimensions, unless it
//             takes a SurefootVec3.
// Sizes       A struct that begins with `size` may grow. Set that to its sizeof, for outputs too,
//             or use SUREFOOT_INIT. In an array, the first one's size counts for all. Fields that a
//             caller's older struct lacks have their defaults. Those that an older library lacks
//             must be 0, and come back as 0. No struct has hidden padding, or holds a pointer.
// Flags       are uint32_t: 0 is no, and anything else yes. The library writes 0 or 1.
// Lists       A function that lists takes (buffer, capacity, count). It sets the count, and fills
//             the buffer if there is room; otherwise it returns SUREFOOT_ERROR_TOO_SMALL.
// Threads     Any thread may make any call. Many may read one object at once, as steps, looks and
//             queries read a world. A call that changes an object needs it alone, and a character
//             in a crowd counts as that crowd. In a clash, the later call gets SUREFOOT_ERROR_BUSY.
// Units       Angles are degrees and times are seconds. Lengths are in any one unit.

#ifndef SUREFOOT_H
#define SUREFOOT_H

#include <stdint.h>

// A struct that is all 0 but for its size: SurefootWish wish = SUREFOOT_INIT(SurefootWish);
#ifdef __cplusplus
#define SUREFOOT_INIT(Type) ([] { Type value{}; value.size = sizeof(Type); return value; }())
#else
#define SUREFOOT_INIT(Type) ((Type){.size = sizeof(Type)})
#endif

// `SUREFOOT_OK`, or a `SUREFOOT_ERROR_...`. Later versions may add errors.
typedef int32_t SurefootResult;

// Names a part of one world; 0 is none. It is no handle: remove the part, and do not free it.
typedef uint64_t SurefootPartId;

// Up +Y, forward -Z, right +X: Godot, Bevy and three.js.
#define SUREFOOT_AXES_Y_UP 1

// Up +Y, forward +Z, right +X.
#define SUREFOOT_AXES_UNITY 2

// Up +Z, forward +X, right +Y.
#define SUREFOOT_AXES_UNREAL 3

// Up +Y, forward +Z, right -X.
#define SUREFOOT_AXES_GLTF 4

// Up +Z, forward +Y, right +X.
#define SUREFOOT_AXES_BLENDER 5

// x to the right and y up the screen. An unturned character faces +x.
#define SUREFOOT_AXES2_Y_UP 101

// x to the right and y down the screen: Godot, and most tile maps.
#define SUREFOOT_AXES2_SCREEN 102

// The call did its work.
#define SUREFOOT_OK 0

// A pointer is null, or a handle is 0.
#define SUREFOOT_ERROR_NULL 1

// A handle has been freed or never was one, or a part has been removed.
#define SUREFOOT_ERROR_STALE 2

// A handle names another kind of thing, or one of the other dimension.
#define SUREFOOT_ERROR_WRONG_KIND 3

// An argument is out of range, or at odds with another.
#define SUREFOOT_ERROR_INVALID 4

// Another thread is using the object.
#define SUREFOOT_ERROR_BUSY 5

// A buffer is too small. The count says what is needed.
#define SUREFOOT_ERROR_TOO_SMALL 6

// A bug in surefoot. The objects that the call was changing can now only be freed. For a character in a crowd that is
// the whole crowd, which is freed by its own handle.
#define SUREFOOT_ERROR_PANIC 7

// Stands for no index, or no sector.
#define SUREFOOT_NO_INDEX 4294967295

// Rises when functions or fields are added. None is ever changed or taken away.
#define SUREFOOT_ABI_VERSION 2

// The most tiles in a map. A tile is 40 radii wide.
#define SUREFOOT_MAX_TILES 16384

// No coordinate in a world may be larger than this.
#define SUREFOOT_MAX_COORDINATE 100000000

// SUREFOOT_INK_...: What a line or a point stands for.
// A character's outline.
#define SUREFOOT_INK_BODY 0
// Ground that it stands on.
#define SUREFOOT_INK_WALKABLE 1
// A steep face that it slides down or is wedged by.
#define SUREFOOT_INK_STEEP 2
// What it ran into or landed on.
#define SUREFOOT_INK_BUMP 3
// An eye and what it sees.
#define SUREFOOT_INK_SIGHT 4
// A rail.
#define SUREFOOT_INK_RAIL 5
// The cells of a map.
#define SUREFOOT_INK_MAP 6
// A map's jumps, drops and links.
#define SUREFOOT_INK_HOP 7
// A route.
#define SUREFOOT_INK_ROUTE 8

// SUREFOOT_WAY_...: A named direction, as the one who faces forward sees it.
// 0 degrees.
#define SUREFOOT_WAY_FORWARD 1
// 45 degrees.
#define SUREFOOT_WAY_FORWARD_RIGHT 2
// 90 degrees.
#define SUREFOOT_WAY_RIGHT 3
// 135 degrees.
#define SUREFOOT_WAY_BACK_RIGHT 4
// 180 degrees.
#define SUREFOOT_WAY_BACK 5
// -135 degrees.
#define SUREFOOT_WAY_BACK_LEFT 6
// -90 degrees.
#define SUREFOOT_WAY_LEFT 7
// -45 degrees.
#define SUREFOOT_WAY_FORWARD_LEFT 8

// SUREFOOT_MOTOR_MODE_...: What a motor is doing: to pick an animation by.
// It stands, runs, jumps or falls.
#define SUREFOOT_MOTOR_MODE_NORMAL 0
// It dashes.
#define SUREFOOT_MOTOR_MODE_DASHING 1
// It pulls itself on to a ledge.
#define SUREFOOT_MOTOR_MODE_MANTLING 2
// It is on a ladder.
#define SUREFOOT_MOTOR_MODE_CLIMBING 3
// It is in water.
#define SUREFOOT_MOTOR_MODE_SWIMMING 4

// SUREFOOT_RAIL_...: The shape of a rail.
// Straight pieces from point to point.
#define SUREFOOT_RAIL_POLYLINE 0
// A smooth curve through the points.
#define SUREFOOT_RAIL_SMOOTH 1
// Cubic Bezier curves: a start, then two handles and an end for each curve.
#define SUREFOOT_RAIL_BEZIER 2

// SUREFOOT_ENDS_...: Whether a rail or a path is a loop.
// Two ends; distances past them stop there.
#define SUREFOOT_ENDS_OPEN 0
// A loop; distances wrap round.
#define SUREFOOT_ENDS_CLOSED 1

// SUREFOOT_GROUND_...: What holds a character up.
// Nothing holds it up. A free or top-down move always ends so.
#define SUREFOOT_GROUND_AIR 0
// It stands on ground within its slope limit, or on the edge of a step.
#define SUREFOOT_GROUND_WALKABLE 1
// It is held up between steep faces, or by another character.
#define SUREFOOT_GROUND_WEDGED 2
// It slides down a face that is too steep.
#define SUREFOOT_GROUND_STEEP 3

// SUREFOOT_CHANGE_...: What happened to a viewer's knowledge of a target.
// The target is in sight, and awareness has reached 1.
#define SUREFOOT_CHANGE_NOTICED 1
// A target that was noticed has gone out of sight.
#define SUREFOOT_CHANGE_LOST 2
// The memory of where the target was has run out.
#define SUREFOOT_CHANGE_FORGOTTEN 3

// SUREFOOT_NO_WAY_...: Why there is no route.
// The start is not on or just above ground that the map has.
#define SUREFOOT_NO_WAY_START_OFF_MAP 1
// The goal is in a wall, high in the air, outside the map or not finite.
#define SUREFOOT_NO_WAY_GOAL_OFF_MAP 2
// The body could stand at both, but cannot get from one to the other.
#define SUREFOOT_NO_WAY_UNREACHABLE 3

// SUREFOOT_GAIT_...: How a body gets to a point of a route from the one before.
// Straight, on the ground.
#define SUREFOOT_GAIT_WALK 0
// Off an edge, or through a one-way floor.
#define SUREFOOT_GAIT_DROP 1
// By a jump.
#define SUREFOOT_GAIT_JUMP 2
// By a link or a lift.
#define SUREFOOT_GAIT_LINK 3

// SUREFOOT_LOOK_...: What a look shows.
// The target is beyond the range of every zone that faces it.
#define SUREFOOT_LOOK_TOO_FAR 0
// It is within some zone's range, but outside every zone's angle.
#define SUREFOOT_LOOK_OUT_OF_VIEW 1
// It is in range and in view, but something is in the way.
#define SUREFOOT_LOOK_HIDDEN 2
// At least one of its points is seen.
#define SUREFOOT_LOOK_SEEN 3

// SUREFOOT_SIDE_...: The hand that is kept to a wall.
// Whichever hand takes the smaller turn at the first wall.
#define SUREFOOT_SIDE_NEARER 0
// The wall is kept on the left.
#define SUREFOOT_SIDE_LEFT 1
// The wall is kept on the right.
#define SUREFOOT_SIDE_RIGHT 2

// SUREFOOT_TILE_...: The shape of a tile.
// Nothing.
#define SUREFOOT_TILE_EMPTY 0
// A block that fills the cell.
#define SUREFOOT_TILE_SOLID 1
// Ground that fills the cell up to `left` and `right`.
#define SUREFOOT_TILE_SLOPE 2

// SUREFOOT_STATUS_...: How a trip or a journey is going.
// On its way.
#define SUREFOOT_STATUS_WALKING 0
// At the end, and standing still.
#define SUREFOOT_STATUS_ARRIVED 1
// It has got nowhere for a while. It keeps trying, and walks on if the way opens.
#define SUREFOOT_STATUS_BLOCKED 2
// Its journey has no route. It stands still, and sets off if one opens.
#define SUREFOOT_STATUS_NO_WAY 3

// SUREFOOT_WISH_...: How a character wants to move.
// Walk, or steer in the air. The velocity's part along up is ignored.
#define SUREFOOT_WISH_WALK 0
// As walking, but the part along up replaces the speed of rising or falling: a spring, a dash, a double jump.
#define SUREFOOT_WISH_LAUNCH 1
// Move in any direction with no gravity: ladders, swimming, flying.
#define SUREFOOT_WISH_FREE 2
// Stay exactly where it was put: a remote player in a crowd.
#define SUREFOOT_WISH_PLACED 3

// An engine's names for its directions. Angles are degrees, positive to the right whatever the handedness, and
// directions may have any length. They are level in 3D, and on the screen in 2D. In C it is a `SUREFOOT_AXES_...`, a
// `SUREFOOT_AXES2_...`, or a handle to axes of your own.
typedef uint64_t SurefootAxes;

// Clips along one axis, or round a circle of angles.
typedef uint64_t SurefootLineBlend;

// Clips anywhere on two free axes.
typedef uint64_t SurefootPlaneBlend;

// Clips by direction and speed: idle in the middle, and rings or any scatter around it.
typedef uint64_t SurefootDirectionalBlend;

// The loops of a blend space's clips. The game keeps one phase from 0 to under 1, and plays every clip at that share of
// its length.
typedef uint64_t SurefootCycles;

// An upright capsule (in 2D, also a box) that walks, placed by its feet. Each has a motor, which rests until it is
// used.
typedef uint64_t SurefootCharacter;

// Owns characters, steps them all in one call, and keeps the solid ones apart.
typedef uint64_t SurefootCrowd;

// A list of lines and points to draw. Each call adds to it: clear it for the next frame.
typedef uint64_t SurefootDrawing;

// Where one kind of body can go in a level. Its queries use scratch space in it, so give each thread a clone.
typedef uint64_t SurefootMap;

// The settings for baking a map, where the defaults are too plain.
typedef uint64_t SurefootBake;

// A shape made of triangles, or in 2D of segments. Every surface is two-sided; seams, slivers and any winding are fine.
// It holds a copy of the arrays that it was made from, and many parts can share it.
typedef uint64_t SurefootMesh;

// Turns frames of any length into steps of one length, and says where to draw between two of them.
typedef uint64_t SurefootFixedStep;

// A path of straight or curved pieces, measured and indexed once.
typedef uint64_t SurefootRail;

// Where something is on a rail, in 3D or 2D: all that a game must save or roll back.
typedef uint64_t SurefootProgress;

// The answer to a search: a way in straight legs, or why there is none.
typedef uint64_t SurefootRoute;

// The way to one goal from everywhere on a map.
typedef uint64_t SurefootField;

// Which ground a route avoids, and how far it keeps from walls and drops.
typedef uint64_t SurefootCosts;

// Tries many moves, for any characters and from any states. It allocates nothing once its cache has grown.
typedef uint64_t SurefootScout;

// Keeps the awareness of many viewers of many targets.
typedef uint64_t SurefootSenses;

// One viewer's awareness of one target, for a game that makes its own looks.
typedef uint64_t SurefootAttention;

// The settings of a kind of viewer, in 3D or 2D. Many viewers can share one.
typedef uint64_t SurefootSight;

// Names all that a snapshot is to hold. It does not own its members.
typedef uint64_t SurefootSimulation;

// A whole simulation at one moment: for rollback, saved games, and finding out whether peers agree.
typedef uint64_t SurefootSnapshot;

// An unbounded grid of tiles that keeps their outline in a 2D world.
typedef uint64_t SurefootTileGrid;

// All that a traveller carries from one tick to the next, on its way to a point or along a path.
typedef uint64_t SurefootTrip;

// A goal, and the way to it over a map.
typedef uint64_t SurefootJourney;

// Tells when characters enter and leave triggers, at any speed. Keep one for each crowd, and one for each lone
// character.
typedef uint64_t SurefootTriggers;

// Says where to draw one character, and the world's moving parts, between the last two fixed steps.
typedef uint64_t SurefootInterpolator;

// A third-person camera on a spring arm. It is never in or behind a wall, and is smooth on stairs and on platforms.
typedef uint64_t SurefootFollowCamera;

// Everything that characters walk on and that blocks sight. Steps and queries only read it.
typedef uint64_t SurefootWorld;

// A point or direction, in any one unit of length.
typedef struct SurefootVec3 {
    float x;
    float y;
    float z;
} SurefootVec3;

// A `SurefootVec3` in 2D.
typedef struct SurefootVec2 {
    float x;
    float y;
} SurefootVec2;

// How much of each clip to play: one to three positive weights that sum to 1, in the order of the samples.
typedef struct SurefootWeights {
    // How many clips play. The entries past it are 0.
    uint32_t count;
    // Their places among the samples.
    uint32_t clips[3];
    // Their weights.
    float weights[3];
} SurefootWeights;

// A direction and a speed: a sample of a directional blend, or its smoothed input.
typedef struct SurefootMotion {
    // Degrees, positive to the right.
    float direction;
    // Lengths a second, 0 or more.
    float speed;
} SurefootMotion;

// One loop of a clip, as it was authored.
typedef struct SurefootCycle {
    // How long it lasts, over 0.
    float seconds;
    // Lengths a second, 0 or more.
    float speed;
    // The degrees that it moves in; 0 is forward.
    float direction;
} SurefootCycle;

// A character's size and abilities, in 3D or 2D. Start from `surefoot_config_in_units`.
typedef struct SurefootConfig {
    uint32_t size;
    // The layers that it collides with, one bit each; all by default.
    uint32_t layers;
    // A part that it passes through. It is 0 for none.
    SurefootPartId ignoring;
    // Half the body's width, from 0.0001 to 1,000,000.
    float radius;
    // The whole body's height, from twice its (corner) radius to 1,000 times its radius.
    float height;
    // 2D only: from 0 (a box) to the radius (a capsule).
    float corner_radius;
    // The steepest ground that it walks on, in degrees from 0 to 85.
    float max_slope;
    // The highest step that it walks up or down, 0 or more.
    float step_height;
    // Lengths per second squared, 0 or more.
    float gravity;
    // It does not walk off a drop higher than this, 0 or more.
    float max_drop;
    // How far it is shifted so that a jump clears a ceiling's corner, from 0 to the radius.
    float corner_nudge;
    // Flag: `corner_radius` counts. Otherwise the body is a capsule.
    uint32_t has_corner_radius;
    // Flag: `max_drop` counts.
    uint32_t has_max_drop;
    // Flag: it stays level up to the very edge of a ledge.
    uint32_t flat_foot;
    // Flag: walking speed is measured along the surface, not on the ground plan.
    uint32_t speed_along_slope;
    // Flag: it is a wall to the other solid characters of its crowd.
    uint32_t solid;
    // Flag: it is a ball placed by its centre, with no ground.
    uint32_t top_down;
    // Flag: a change of height in the air keeps its head in place and moves its feet, for a crouch jump.
    uint32_t keep_head;
    // How hard it shoves the weaker solid bodies of its crowd, and stands against shoves: 0 (the default) or more, in
    // any unit.
    float strength;
    // The layers that it is in, for other solid bodies, one bit each; 1 by default.
    uint32_t body_layers;
    // The layers of the solid bodies that it meets; all by default. Two pass through each other unless each meets the
    // other.
    uint32_t body_mask;
} SurefootConfig;

// An angle that may not exist, such as the direction of standing still.
typedef struct SurefootAngle {
    // Over -180 and up to 180, positive to the right; 0 if there is none.
    float degrees;
    // Flag: there is one.
    uint32_t is_defined;
} SurefootAngle;

// Where a target is, as a character sees it. A distance that is only rounding is exactly 0.
typedef struct SurefootPlacement {
    // Negative behind.
    float ahead;
    // Negative to the left.
    float right;
    // Negative below.
    float above;
} SurefootPlacement;

// The shape of a field of view, as full angles in degrees.
typedef struct SurefootFov {
    // From side to side, 0 to 360.
    float width;
    // From top to bottom, 0 to 180. It does not count in 2D.
    float height;
    // Flag: `height` counts. Otherwise the view is a round cone.
    uint32_t has_height;
} SurefootFov;

// The work that a map may do between two updates. It counts work and not time, so it is the same on every machine.
// Start from `surefoot_budget_default`.
typedef struct SurefootBudget {
    uint32_t size;
    // Once the body has taken this many steps to bake tiles again, the rest waits; 10,000 by default.
    uint32_t steps;
    // Once travellers' searches have looked at this many cells, further travellers wait for the next tick; 20,000 by
    // default.
    uint32_t cells;
} SurefootBudget;

// How a motor feels. Every number is 0 or more. Start from `surefoot_motor_config_in_units`.
typedef struct SurefootMotorConfig {
    uint32_t size;
    // At full stick, in lengths per second.
    float speed;
    // Lengths per second squared. Infinity is at once.
    float acceleration;
    // Lengths per second squared. Infinity is at once.
    float braking;
    // The share of those two that it has off the ground, up to 1.
    float air_control;
    // How high the feet get while the button is held.
    float jump_height;
    // How much higher a jump gets, at most, once the button is let go.
    float short_jump_height;
    // For how many seconds after walking off a ledge it can still jump.
    float grace_time;
    // For how many seconds a press in the air waits for the ground.
    float buffer_time;
    // Degrees per second. Infinity is at once.
    float turn_speed;
    // How far above its feet a ledge may be for it to pull itself up. At 0 it does not.
    float mantle_height;
    // Up and over a ledge, off the top of a ladder and out of a pool, in lengths per second.
    float mantle_speed;
    // The tag of the faces and closed triggers that it can climb.
    uint32_t ladder_tag;
    // Flag: `ladder_tag` counts. Otherwise it climbs nothing.
    uint32_t has_ladder_tag;
    // On a ladder, in lengths per second.
    float climb_speed;
    // The tag of the closed triggers that it swims in.
    uint32_t water_tag;
    // Flag: `water_tag` counts. Otherwise nothing is water.
    uint32_t has_water_tag;
    // In water, in lengths per second.
    float swim_speed;
    // How fast it leaves a wall that it jumps from, in lengths per second. At 0 it has no wall jump.
    float wall_jump_speed;
    // For how many seconds it then cannot steer.
    float wall_jump_time;
    // Lengths per second. At 0 it has no dash.
    float dash_speed;
    // How many seconds a dash lasts.
    float dash_time;
    // How many seconds the next must wait after that.
    float dash_cooldown;
} SurefootMotorConfig;

// Which parts to take notice of. Start from `surefoot_filter_default`.
typedef struct SurefootFilter {
    uint32_t size;
    // The parts in any of these layers, one bit each.
    uint32_t layers;
    // A part to leave out. It is 0 for none.
    SurefootPartId ignoring;
} SurefootFilter;

// How to follow a target along a rail.
typedef struct SurefootFollower {
    uint32_t size;
    // The top speed along the rail, in lengths a second.
    float speed;
    // Flag: `speed` counts.
    uint32_t has_speed;
    // Flag: keep to its branch at hairpins and crossings.
    uint32_t keep_branch;
    // Flag: hold the last position while the target is past an end.
    uint32_t hold_past_ends;
} SurefootFollower;

// A turn in what a viewer knows of a target.
typedef struct SurefootSightEvent {
    uint32_t size;
    // What happened. It is a `SUREFOOT_CHANGE_...`.
    uint32_t change;
    // The viewer's id.
    uint64_t viewer;
    // The target's id.
    uint64_t target;
} SurefootSightEvent;

// What one look at a target shows, or why it shows nothing. Fields that do not apply are 0.
typedef struct SurefootLook {
    uint32_t size;
    // Seen, or why not. It is a `SUREFOOT_LOOK_...`.
    uint32_t kind;
    // The part that hides it. It is 0 for none.
    SurefootPartId by;
    // Flag: any of it is seen.
    uint32_t is_visible;
    // The share of its points that are seen, up to 1.
    float share;
    // That share, with each point weighted by its zone's gain.
    float strength;
    // From the eye to the nearest point that is seen.
    float distance;
} SurefootLook;

// A target that is seen.
typedef struct SurefootSeen {
    uint32_t size;
    // The share of its points that are seen, up to 1.
    float share;
    // The target's id.
    uint64_t target;
    // That share, with each point weighted by its zone's gain.
    float strength;
    // From the eye to the nearest point that is seen.
    float distance;
} SurefootSeen;

// Walks ahead until it meets a wall, then runs along it. In 2D from the side, it turns back at walls.
typedef struct SurefootWallFollower {
    uint32_t size;
    // Lengths a second.
    float speed;
    // The axes that tell left from right, of the character's dimension; Y up by default. It is 0 for none.
    SurefootAxes axes;
    // The gap between the wall and the body, up to 12 radii.
    float distance;
    // How quickly it turns, per second.
    float turn_rate;
    // Flag: `distance` counts. Otherwise it is three quarters of the radius.
    uint32_t has_distance;
    // Flag: `turn_rate` counts. Otherwise it grows with the speed.
    uint32_t has_turn_rate;
} SurefootWallFollower;

// What fills one cell.
typedef struct SurefootTile {
    uint32_t size;
    // Its shape. It is a `SUREFOOT_TILE_...`.
    uint32_t kind;
    // A slope's height on the left, as a share of the cell's from 0 to 1.
    float left;
    // The same on the right.
    float right;
    // Flag: only its top counts, as a one-way platform.
    uint32_t one_way;
    // Its surface's tag.
    uint32_t tag;
} SurefootTile;

// Walks a character to a point, along a path or by a route, and slows to arrive.
typedef struct SurefootTraveller {
    uint32_t size;
    // Lengths a second.
    float speed;
    // The seconds in which it slows from its full speed to rest at the end.
    float braking_time;
    // Flag: `braking_time` counts. Otherwise it is 0.4.
    uint32_t has_braking_time;
    // How near to the end counts as there, on the level.
    float tolerance;
    // Flag: `tolerance` counts. Otherwise it is an eighth of the radius.
    uint32_t has_tolerance;
    // The seconds for which it gets nowhere before it is blocked.
    float patience;
    // Flag: `patience` counts. Otherwise it is 1.
    uint32_t has_patience;
} SurefootTraveller;

// A character has entered or left a trigger.
typedef struct SurefootTriggerEvent {
    uint32_t size;
    // Flag: it entered.
    uint32_t entered;
    // The id that it was given in the update.
    uint64_t character;
    // The trigger's key.
    uint64_t key;
    // The trigger; none if it was left by being removed. It is 0 for none.
    SurefootPartId part;
} SurefootTriggerEvent;

// A rotation. No rotation is (0, 0, 0, 1).
typedef struct SurefootQuat {
    float x;
    float y;
    float z;
    float w;
} SurefootQuat;

// The way along a wall.
typedef struct SurefootAlongWall {
    // A level unit vector.
    SurefootVec3 direction;
    // The hand that the wall is on. Pass it again at the next tick. It is a `SUREFOOT_SIDE_...`.
    uint32_t side;
} SurefootAlongWall;

// A `SurefootAlongWall` in 2D.
typedef struct SurefootAlongWall2 {
    SurefootVec2 direction;
    uint32_t side;
} SurefootAlongWall2;

// Where a ray or a capsule met a character.
typedef struct SurefootBodyHit {
    uint32_t size;
    // The character's index in its crowd.
    uint32_t character;
    // How far the ray or capsule went.
    float distance;
    // The point of the body that was touched.
    SurefootVec3 point;
    // A unit vector out of the body there.
    SurefootVec3 normal;
} SurefootBodyHit;

// A `SurefootBodyHit` in 2D.
typedef struct SurefootBodyHit2 {
    uint32_t size;
    uint32_t character;
    float distance;
    SurefootVec2 point;
    SurefootVec2 normal;
} SurefootBodyHit2;

// The edge of a drop, as seen from a character.
typedef struct SurefootLedge {
    uint32_t size;
    // From the body's axis to the edge, on the ground plan. 0 if the axis is past it.
    float distance;
    // The level unit direction toward the drop.
    SurefootVec3 direction;
} SurefootLedge;

// A `SurefootLedge` in 2D.
typedef struct SurefootLedge2 {
    uint32_t size;
    float distance;
    SurefootVec2 direction;
} SurefootLedge2;

// A ledge that a character can pull itself on to.
typedef struct SurefootMantle {
    uint32_t size;
    // The top's tag.
    uint32_t tag;
    // The part that the top belongs to.
    SurefootPartId part;
    // Where its feet would end, just above the top.
    SurefootVec3 landing;
    // The top's unit normal.
    SurefootVec3 normal;
    // From its feet up to the top, as a length.
    float height;
    // Padding, which must be 0.
    uint32_t reserved;
} SurefootMantle;

// A `SurefootMantle` in 2D.
typedef struct SurefootMantle2 {
    uint32_t size;
    uint32_t tag;
    SurefootPartId part;
    SurefootVec2 landing;
    SurefootVec2 normal;
    float height;
    // Padding, which must be 0.
    uint32_t reserved;
} SurefootMantle2;

// Where a sole rests.
typedef struct SurefootFoot {
    uint32_t size;
    // The surface's tag, for the sound of a footstep.
    uint32_t tag;
    // The part that bears it.
    SurefootPartId part;
    // The unit normal to tilt the foot to.
    SurefootVec3 normal;
    // How far above the character's position the middle of the sole rests, as a length; negative below it.
    float lift;
} SurefootFoot;

// A `SurefootFoot` in 2D.
typedef struct SurefootFoot2 {
    uint32_t size;
    uint32_t tag;
    SurefootPartId part;
    SurefootVec2 normal;
    float lift;
    // Padding, which must be 0.
    uint32_t reserved;
} SurefootFoot2;

// A straight line to draw.
typedef struct SurefootDebugLine {
    // One end.
    SurefootVec3 from;
    // The other end.
    SurefootVec3 to;
    // What it stands for. It is a `SUREFOOT_INK_...`.
    uint32_t ink;
    // An sRGB colour for that, as 0xRRGGBB.
    uint32_t color;
} SurefootDebugLine;

// A `SurefootDebugLine` in 2D.
typedef struct SurefootDebugLine2 {
    SurefootVec2 from;
    SurefootVec2 to;
    uint32_t ink;
    uint32_t color;
} SurefootDebugLine2;

// A point to draw, at a size of the engine's choosing.
typedef struct SurefootDebugPoint {
    // Where it is.
    SurefootVec3 position;
    // What it stands for. It is a `SUREFOOT_INK_...`.
    uint32_t ink;
    // An sRGB colour for that, as 0xRRGGBB.
    uint32_t color;
} SurefootDebugPoint;

// A `SurefootDebugPoint` in 2D.
typedef struct SurefootDebugPoint2 {
    SurefootVec2 position;
    uint32_t ink;
    uint32_t color;
} SurefootDebugPoint2;

// A way between two places that the game takes a body along itself: a ladder, a teleport, or a door that opens on
// request.
typedef struct SurefootLink {
    uint32_t size;
    // A place for the feet, within about four radii of the map's ground.
    SurefootVec3 from;
    // Another.
    SurefootVec3 to;
    // Flag: it leads only from the first place to the second.
    uint32_t one_way;
    // The length of a walk that is as good, 0 or more.
    float length;
    // Flag: `length` counts. Otherwise it is the distance between the places.
    uint32_t has_length;
} SurefootLink;

// A `SurefootLink` in 2D.
typedef struct SurefootLink2 {
    uint32_t size;
    SurefootVec2 from;
    SurefootVec2 to;
    uint32_t one_way;
    float length;
    uint32_t has_length;
} SurefootLink2;

// A box along the axes.
typedef struct SurefootBounds {
    // Its lowest corner.
    SurefootVec3 min;
    // Its highest corner.
    SurefootVec3 max;
} SurefootBounds;

// A `SurefootBounds` in 2D.
typedef struct SurefootBounds2 {
    SurefootVec2 min;
    SurefootVec2 max;
} SurefootBounds2;

// A position and a rotation, which may have any length but zero.
typedef struct SurefootPose {
    // Where it is.
    SurefootVec3 position;
    // How it is turned; in 2D, degrees from +x toward +y.
    SurefootQuat rotation;
} SurefootPose;

// A `SurefootPose` in 2D.
typedef struct SurefootPose2 {
    SurefootVec2 position;
    float rotation;
} SurefootPose2;

// All points within `radius` of the segment from `a` to `b`. With equal ends it is a ball.
typedef struct SurefootCapsule {
    // The centre of one end.
    SurefootVec3 a;
    // The centre of the other.
    SurefootVec3 b;
    // A length, 0 or more.
    float radius;
} SurefootCapsule;

// A `SurefootCapsule` in 2D.
typedef struct SurefootCapsule2 {
    SurefootVec2 a;
    SurefootVec2 b;
    float radius;
} SurefootCapsule2;

// Where a query met the world.
typedef struct SurefootHit {
    uint32_t size;
    // How far the ray or shape went, or how far away the nearest point is.
    float distance;
    // The part that was met.
    SurefootPartId part;
    // The point on its surface.
    SurefootVec3 point;
    // A unit vector from the surface toward the ray, shape or point.
    SurefootVec3 normal;
    // The triangle's or segment's place in its mesh.
    uint32_t piece;
    // The surface's tag.
    uint32_t tag;
} SurefootHit;

// A `SurefootHit` in 2D.
typedef struct SurefootHit2 {
    uint32_t size;
    float distance;
    SurefootPartId part;
    SurefootVec2 point;
    SurefootVec2 normal;
    uint32_t piece;
    uint32_t tag;
} SurefootHit2;

// Where a moving circle meets a segment, and what is left of its move.
typedef struct SurefootImpact {
    uint32_t size;
    // The share of the move that is made before they touch, from 0 to 1.
    float share;
    // The circle's centre then.
    SurefootVec2 centre;
    // The point of the segment that it touches.
    SurefootVec2 point;
    // A unit vector from that point toward the circle.
    SurefootVec2 normal;
    // The rest of the move, without its part into the segment.
    SurefootVec2 slide;
    // The rest of the move, mirrored in the segment.
    SurefootVec2 bounce;
} SurefootImpact;

// A point on a rail.
typedef struct SurefootRailPoint {
    uint32_t size;
    // Where it is.
    SurefootVec3 position;
    // The unit direction of the rail there; zero if the rail has no length.
    SurefootVec3 tangent;
    // The distance from the start, measured on the rail.
    float along;
    // `along` as a share of the rail's length, 0 to 1.
    float share;
} SurefootRailPoint;

// A `SurefootRailPoint` in 2D.
typedef struct SurefootRailPoint2 {
    uint32_t size;
    SurefootVec2 position;
    SurefootVec2 tangent;
    float along;
    float share;
} SurefootRailPoint2;

// What happened in one step. Speeds are in lengths per second.
typedef struct SurefootReport {
    uint32_t size;
    // What holds it up. In the air, the other fields about the ground are 0. It is a `SUREFOOT_GROUND_...`.
    uint32_t ground;
    // The part under it; none on another character. It is 0 for none.
    SurefootPartId ground_part;
    // The moving part that squeezes it with no way out. It is 0 for none.
    SurefootPartId crushed;
    // Where its feet now are.
    SurefootVec3 position;
    // How it really moved, without being carried or pushed, rise and fall included.
    SurefootVec3 velocity;
    // The velocity that it has from a platform.
    SurefootVec3 carried;
    // The unit direction that its motor or its agent faces; zero if neither drove this step.
    SurefootVec3 facing;
    // Where it touches the ground.
    SurefootVec3 ground_point;
    // The ground's unit normal.
    SurefootVec3 ground_normal;
    // The normal of the last wall that stopped or turned it. It is 0 for none.
    SurefootVec3 wall;
    // The ground's tag.
    uint32_t ground_tag;
    // Flag: it is held up and may jump.
    uint32_t is_grounded;
    // Flag: it landed in this step.
    uint32_t landed;
    // The speed at which it landed in this step, 0 or more.
    float landed_speed;
    // How far its platform turned it about up, in degrees by the right-hand rule.
    float spin;
    // The height gained on steps and edges, for a camera to smooth away.
    float climbed;
    // Flag: a ceiling ended its rise.
    uint32_t hit_ceiling;
    // The closed part that it is wholly inside, and cannot walk out of. It is 0 for none.
    SurefootPartId enclosed;
} SurefootReport;

// A `SurefootReport` in 2D.
typedef struct SurefootReport2 {
    uint32_t size;
    uint32_t ground;
    SurefootPartId ground_part;
    SurefootPartId crushed;
    SurefootVec2 position;
    SurefootVec2 velocity;
    SurefootVec2 carried;
    SurefootVec2 facing;
    SurefootVec2 ground_point;
    SurefootVec2 ground_normal;
    SurefootVec2 wall;
    uint32_t ground_tag;
    uint32_t is_grounded;
    uint32_t landed;
    float landed_speed;
    float spin;
    float climbed;
    uint32_t hit_ceiling;
    // Padding, which must be 0.
    uint32_t reserved;
    SurefootPartId enclosed;
} SurefootReport2;

// Something that a character ran into, or landed on.
typedef struct SurefootBump {
    uint32_t size;
    // The other character's index in the crowd. It is `SUREFOOT_NO_INDEX` for none.
    uint32_t character;
    // The part touched; none for another character. It is 0 for none.
    SurefootPartId part;
    // Where they touched.
    SurefootVec3 point;
    // The surface's unit normal, toward the character.
    SurefootVec3 normal;
    // The surface's tag.
    uint32_t tag;
    // The speed at which it wanted to go into the surface, 0 or more.
    float speed;
} SurefootBump;

// A `SurefootBump` in 2D.
typedef struct SurefootBump2 {
    uint32_t size;
    uint32_t character;
    SurefootPartId part;
    SurefootVec2 point;
    SurefootVec2 normal;
    uint32_t tag;
    float speed;
} SurefootBump2;

// One who may be seen, as it is at this tick. Start from `surefoot_target_default`.
typedef struct SurefootTarget {
    uint32_t size;
    // The teams that it is in, one bit each; 1 by default.
    uint32_t teams;
    // The game's own name for it.
    uint64_t id;
    // What viewers remember.
    SurefootVec3 position;
    // On how fast awareness of it grows, for light or crouching; 1 by default. At 0 it cannot be seen.
    float factor;
    // Where its points begin in the call's `offsets`, which many targets may share.
    uint32_t first_point;
    // How many points it has. With none, its position is looked at.
    uint32_t point_count;
} SurefootTarget;

// A `SurefootTarget` in 2D.
typedef struct SurefootTarget2 {
    uint32_t size;
    uint32_t teams;
    uint64_t id;
    SurefootVec2 position;
    float factor;
    uint32_t first_point;
    uint32_t point_count;
    // Padding, which must be 0.
    uint32_t reserved;
} SurefootTarget2;

// What one viewer knows of one target.
typedef struct SurefootAwareness {
    uint32_t size;
    // From 0 for unaware to 1 for sure.
    float level;
    // Flag: the last look showed it.
    uint32_t is_in_sight;
    // Flag: it has been noticed, and not lost since.
    uint32_t is_noticed;
    // Flag: it is remembered.
    uint32_t has_last_known;
    // Where it was last seen or heard, while that is remembered.
    SurefootVec3 last_known;
    // How many seconds ago that was.
    float age;
} SurefootAwareness;

// A `SurefootAwareness` in 2D.
typedef struct SurefootAwareness2 {
    uint32_t size;
    float level;
    uint32_t is_in_sight;
    uint32_t is_noticed;
    uint32_t has_last_known;
    SurefootVec2 last_known;
    float age;
} SurefootAwareness2;

// A point of a route.
typedef struct SurefootRoutePoint {
    uint32_t size;
    // A place for the feet. Between the ends, its height can be off by up to 0.4 of the body's.
    SurefootVec3 position;
    // How the body gets here from the point before. It is a `SUREFOOT_GAIT_...`.
    uint32_t gait;
    // The number of that link or lift. It is `SUREFOOT_NO_INDEX` for none.
    uint32_t link;
} SurefootRoutePoint;

// A `SurefootRoutePoint` in 2D.
typedef struct SurefootRoutePoint2 {
    uint32_t size;
    SurefootVec2 position;
    uint32_t gait;
    uint32_t link;
} SurefootRoutePoint2;

// A jump, a drop, a one-way step or a link of a map.
typedef struct SurefootHop {
    uint32_t size;
    // Where it starts.
    SurefootVec3 from;
    // Where it ends.
    SurefootVec3 to;
    // How the body takes it. It is a `SUREFOOT_GAIT_...`.
    uint32_t gait;
    // The number of that link or lift. It is `SUREFOOT_NO_INDEX` for none.
    uint32_t link;
} SurefootHop;

// A `SurefootHop` in 2D.
typedef struct SurefootHop2 {
    uint32_t size;
    SurefootVec2 from;
    SurefootVec2 to;
    uint32_t gait;
    uint32_t link;
} SurefootHop2;

// A corner of one of a map's cells.
typedef struct SurefootCellCorner {
    // Which cell. The corners of each come together, in order round it.
    uint32_t cell;
    // Where it is.
    SurefootVec3 position;
} SurefootCellCorner;

// A `SurefootCellCorner` in 2D.
typedef struct SurefootCellCorner2 {
    uint32_t cell;
    SurefootVec2 position;
} SurefootCellCorner2;

// A way from one of a map's cells into another.
typedef struct SurefootExit {
    uint32_t size;
    // Flag: it is a jump, a drop, a one-way step or a link. Otherwise it is an edge that the cells share.
    uint32_t is_hop;
    // The cell that it leads into.
    uint64_t to;
    // One end of the edge, or the start of the hop.
    SurefootVec3 start;
    // The other end.
    SurefootVec3 end;
    // How the body takes it. It is a `SUREFOOT_GAIT_...`.
    uint32_t gait;
    // The number of that link or lift. It is `SUREFOOT_NO_INDEX` for none.
    uint32_t link;
} SurefootExit;

// A `SurefootExit` in 2D.
typedef struct SurefootExit2 {
    uint32_t size;
    uint32_t is_hop;
    uint64_t to;
    SurefootVec2 start;
    SurefootVec2 end;
    uint32_t gait;
    uint32_t link;
} SurefootExit2;

// What would happen if a character moved.
typedef struct SurefootMove {
    uint32_t size;
    // What would be under it. In the air, the other fields about the ground are 0. It is a `SUREFOOT_GROUND_...`.
    uint32_t ground;
    // The part under it. It is 0 for none.
    SurefootPartId ground_part;
    // Where its feet would be.
    SurefootVec3 position;
    // How far it would get, without being carried or pushed by a part.
    SurefootVec3 moved;
    // Where it would touch the ground.
    SurefootVec3 ground_point;
    // The ground's unit normal.
    SurefootVec3 ground_normal;
    // The normal of the last wall that would stop or turn it. It is 0 for none.
    SurefootVec3 wall;
    // The ground's tag.
    uint32_t ground_tag;
    // Flag: it would be held up.
    uint32_t is_grounded;
    // Padding, which must be 0.
    uint32_t reserved;
} SurefootMove;

// A `SurefootMove` in 2D.
typedef struct SurefootMove2 {
    uint32_t size;
    uint32_t ground;
    SurefootPartId ground_part;
    SurefootVec2 position;
    SurefootVec2 moved;
    SurefootVec2 ground_point;
    SurefootVec2 ground_normal;
    SurefootVec2 wall;
    uint32_t ground_tag;
    uint32_t is_grounded;
} SurefootMove2;

// A place where a body touches something.
typedef struct SurefootContact {
    uint32_t size;
    // The surface's tag.
    uint32_t tag;
    // The part touched. It is 0 for none.
    SurefootPartId part;
    // The point touched.
    SurefootVec3 point;
    // The surface's unit normal, toward the body.
    SurefootVec3 normal;
} SurefootContact;

// A `SurefootContact` in 2D.
typedef struct SurefootContact2 {
    uint32_t size;
    uint32_t tag;
    SurefootPartId part;
    SurefootVec2 point;
    SurefootVec2 normal;
} SurefootContact2;

// One part of a view: the focus, the corner of the eye, or a close sense all round. Start from `surefoot_zone_default`.
typedef struct SurefootZone {
    uint32_t size;
    // Round and 120 degrees by default.
    SurefootFov fov;
    // A length, 0 or more; 20 by default.
    float range;
    // The range for a target that is in sight already, at least `range`.
    float lose_range;
    // A factor, 0 or more, on how fast awareness grows here; 1 by default.
    float gain;
    // The gain at the full range.
    float far_gain;
    // Flag: `lose_range` counts. Otherwise it is `range`.
    uint32_t has_lose_range;
    // Flag: `far_gain` counts. Otherwise it is `gain`.
    uint32_t has_far_gain;
} SurefootZone;

// Where a viewer looks from, and which way.
typedef struct SurefootEye {
    // Where it is.
    SurefootVec3 position;
    // Of any length. It may pitch.
    SurefootVec3 facing;
    // Which way is up, for views with a height; Y up by default. It is 0 for none.
    SurefootAxes axes;
} SurefootEye;

// A `SurefootEye` in 2D.
typedef struct SurefootEye2 {
    SurefootVec2 position;
    SurefootVec2 facing;
} SurefootEye2;

// All that a wall follower carries from one tick to the next. Any field may be changed at any time.
typedef struct SurefootWallState {
    uint32_t size;
    // The hand that it keeps to the wall. It is a `SUREFOOT_SIDE_...`.
    uint32_t side;
    // Where it faces and walks.
    SurefootVec3 facing;
    // The level unit normal of the wall that it follows; none while it looks for one. It is 0 for none.
    SurefootVec3 wall;
} SurefootWallState;

// A `SurefootWallState` in 2D.
typedef struct SurefootWallState2 {
    uint32_t size;
    uint32_t side;
    SurefootVec2 facing;
    SurefootVec2 wall;
} SurefootWallState2;

// Where a camera is in one frame.
typedef struct SurefootCameraView {
    uint32_t size;
    // Where to put the camera. Point it along the look.
    SurefootVec3 eye;
    // The point at the start of the arm, in the middle of the picture.
    SurefootVec3 focus;
    // No surface is nearer to the eye than this length. Keep the corners of the near plane within it.
    float clearance;
} SurefootCameraView;

// A `SurefootCameraView` in 2D.
typedef struct SurefootCameraView2 {
    uint32_t size;
    SurefootVec2 eye;
    SurefootVec2 focus;
    float clearance;
} SurefootCameraView2;

// What a character wants to do in one step.
typedef struct SurefootWish {
    uint32_t size;
    // How it moves. It is a `SUREFOOT_WISH_...`.
    uint32_t kind;
    // Lengths per second.
    SurefootVec3 velocity;
    // Also move by this much, however long the step is: root motion.
    SurefootVec3 displacement;
    // Also jump at this speed along up, if it is grounded.
    float jump;
    // Flag: fall through the one-way surface that it stands on.
    uint32_t drop_through;
    // In a free or top-down move, also stay with this part, as a climber does with a ladder on a ship. It is 0 for
    // none.
    SurefootPartId hold;
} SurefootWish;

// A `SurefootWish` in 2D.
typedef struct SurefootWish2 {
    uint32_t size;
    uint32_t kind;
    SurefootVec2 velocity;
    SurefootVec2 displacement;
    float jump;
    uint32_t drop_through;
    SurefootPartId hold;
} SurefootWish2;

// The stick and the buttons in one step.
typedef struct SurefootMotorInput {
    uint32_t size;
    // Where to go, in the world's axes. Length 1 or more is full speed.
    SurefootVec3 stick;
    // Flag: the jump button is down. The motor notices the press and the release.
    uint32_t jump;
    // Flag: fall through the one-way surface that it stands on.
    uint32_t drop_through;
    // Another full speed for this step, in lengths per second: to sprint or to creep.
    float speed;
    // Flag: `speed` counts.
    uint32_t has_speed;
    // Flag: only in a crowd: the motor rests, and the character steps by its wish.
    uint32_t bypass;
    // Flag: the dash button is down. The motor notices the press.
    uint32_t dash;
} SurefootMotorInput;

// A `SurefootMotorInput` in 2D.
typedef struct SurefootMotorInput2 {
    uint32_t size;
    SurefootVec2 stick;
    uint32_t jump;
    uint32_t drop_through;
    float speed;
    uint32_t has_speed;
    uint32_t bypass;
    uint32_t dash;
} SurefootMotorInput2;

// How to place a mesh: it is scaled, then turned, then moved. Start from `surefoot_part_default`.
typedef struct SurefootPart {
    uint32_t size;
    // The layers that it is in, one bit each; 1 by default.
    uint32_t layers;
    // Its name, unique in its world and the same on every machine. Saved states refer to parts by key.
    uint64_t key;
    // Flag: `key` counts. Otherwise the key comes from the mesh and the first pose.
    uint32_t has_key;
    // Flag: it stops only those who come down on it.
    uint32_t one_way;
    // Flag: it will move. Only moving parts carry and crush.
    uint32_t moving;
    // Flag: it blocks nothing, and only tells who enters and leaves.
    uint32_t trigger;
    // Where it is, and how it is turned.
    SurefootPose pose;
    // Factors along the mesh's own axes; 1 by default. A negative one mirrors.
    SurefootVec3 scale;
    // Its surface moves at this velocity while it stays put, as a belt's does. That turns with the part.
    SurefootVec3 surface_velocity;
    // Flag: it is a closed trigger that takes along the top-down and free bodies inside it: a raft or a current.
    uint32_t carrier;
} SurefootPart;

// A `SurefootPart` in 2D.
typedef struct SurefootPart2 {
    uint32_t size;
    uint32_t layers;
    uint64_t key;
    uint32_t has_key;
    uint32_t one_way;
    uint32_t moving;
    uint32_t trigger;
    SurefootPose2 pose;
    SurefootVec2 scale;
    // Padding, which must be 0.
    uint32_t reserved;
    SurefootVec2 surface_velocity;
    uint32_t carrier;
    // Padding, which must be 0.
    uint32_t reserved2;
} SurefootPart2;

// One who looks, as it is at this tick. Start from `surefoot_viewer_default`.
typedef struct SurefootViewer {
    uint32_t size;
    // The teams that it looks for, one bit each; all by default.
    uint32_t watching;
    // The game's own name for it. It never looks at the target with that id.
    uint64_t id;
    // How it sees.
    SurefootSight sight;
    // Where it looks from, and which way.
    SurefootEye eye;
} SurefootViewer;

// A `SurefootViewer` in 2D.
typedef struct SurefootViewer2 {
    uint32_t size;
    uint32_t watching;
    uint64_t id;
    SurefootSight sight;
    SurefootEye2 eye;
} SurefootViewer2;

#ifdef __cplusplus
extern "C" {
#endif

// Why this thread's last failed call failed, in UTF-8 that ends with a zero; empty if none has.
// The text is the library's, and stays until this thread's next failure or its end.
const char *surefoot_last_error(void);

// The library's version, such as "0.2.0". The text is the library's, and stays.
const char *surefoot_version(void);

// The `SUREFOOT_ABI_VERSION` of the library that is loaded. It serves any header up to that one.
uint32_t surefoot_abi_version(void);

// Counts the changes that alter the bits of any result. Peers that must agree need the same.
uint32_t surefoot_simulation_version(void);

// The version of the format of saved states.
uint32_t surefoot_save_version(void);

// Frees any object. Its handle is stale from then on. Freeing 0 does nothing.
//
// A mesh may be freed once its parts are added. Freeing a crowd frees its characters. Freeing
// one of those takes it out of its crowd, whose last character then takes its index.
SurefootResult surefoot_free(uint64_t handle);

// Steps each character as its agent wants, and writes its report at its index: routes, avoidance and bodies in one
// call. Agents that follow waypoints need no map. `report_count` is the crowd's length.
SurefootResult surefoot_crowd_travel(SurefootCrowd crowd,
                                     SurefootWorld world,
                                     const SurefootMap *maps,
                                     uint32_t count,
                                     float dt,
                                     SurefootReport *reports,
                                     uint32_t report_count);

// `surefoot_crowd_travel` in 2D.
SurefootResult surefoot_crowd2_travel(SurefootCrowd crowd,
                                      SurefootWorld world,
                                      const SurefootMap *maps,
                                      uint32_t count,
                                      float dt,
                                      SurefootReport2 *reports,
                                      uint32_t report_count);

// How fast it walks, and how it arrives. Until this is set, it walks 10 of its radii a second.
SurefootResult surefoot_agent_set_traveller(SurefootCharacter agent, const SurefootTraveller *traveller);

// Which of the maps that the crowd travels with it finds routes on; the first by default.
SurefootResult surefoot_agent_set_map(SurefootCharacter agent, uint32_t index);

// Those with a lower priority make way for it; 0 by default, and from -32,768 to 32,767.
SurefootResult surefoot_agent_set_priority(SurefootCharacter agent, int32_t priority);

// Whether it speeds up, brakes and jumps by its character's motor on its errands; not by default. Its map must be baked
// for that motor. If so, the motor's velocity and stun carry on into an errand and out of it, and a knock-back acts
// during one. If not, each step of an errand brings the motor to rest, facing as the agent does, and drops any
// knock-back. `uses` is a flag.
SurefootResult surefoot_agent_set_uses_motor(SurefootCharacter agent, uint32_t uses);

// Sends it to a place by a route. For a chase, call this at every tick.
SurefootResult surefoot_agent_go_to(SurefootCharacter agent, const SurefootVec3 *goal);

// `surefoot_agent_go_to` in 2D.
SurefootResult surefoot_agent2_go_to(SurefootCharacter agent, const SurefootVec2 *goal);

// Sends it on a copy of a journey, which may have costs or a route of its own.
SurefootResult surefoot_agent_set_journey(SurefootCharacter agent, SurefootJourney journey);

// Sends it straight to each of these points in turn. It needs no map. `ends` is a `SUREFOOT_ENDS_...`.
SurefootResult surefoot_agent_follow(SurefootCharacter agent,
                                     const SurefootVec3 *waypoints,
                                     uint32_t count,
                                     uint32_t ends);

// `surefoot_agent_follow` in 2D.
SurefootResult surefoot_agent2_follow(SurefootCharacter agent,
                                      const SurefootVec2 *waypoints,
                                      uint32_t count,
                                      uint32_t ends);

// Ends its errand. It stands where it is, and no longer makes way.
SurefootResult surefoot_agent_stop(SurefootCharacter agent);

// Its wish for the next step of travel only, which wins over a motor's input. With an errand, that gives the velocity,
// and the rest, such as a jump, is added unless it uses its motor.
SurefootResult surefoot_agent_set_wish(SurefootCharacter agent, const SurefootWish *wish);

// `surefoot_agent_set_wish` in 2D.
SurefootResult surefoot_agent2_set_wish(SurefootCharacter agent, const SurefootWish2 *wish);

// The input of its character's motor for the next step of travel only, if it has no errand: for a player. A step with
// neither brings the motor to rest, unless its wish is to stay placed.
SurefootResult surefoot_agent_set_input(SurefootCharacter agent, const SurefootMotorInput *input);

// `surefoot_agent_set_input` in 2D.
SurefootResult surefoot_agent2_set_input(SurefootCharacter agent, const SurefootMotorInput2 *input);

// How its errand is going. It has also arrived if it has none, or is as near to its goal as the bodies there allow.
// `result` is a `SUREFOOT_STATUS_...`.
SurefootResult surefoot_agent_status(SurefootCharacter agent, uint32_t *result);

// A copy of its journey, if it goes by a route. `journey` is 0 for none.
SurefootResult surefoot_agent_journey(SurefootCharacter agent, SurefootJourney *journey);

// Why it has no way, if it has none. `result` is a `SUREFOOT_NO_WAY_...`, or 0 for none.
SurefootResult surefoot_agent_no_way(SurefootCharacter agent, uint32_t *result);

// The number of the link that it has reached, if any. It stands still until the game calls `finish_link`. `result` is
// `SUREFOOT_NO_INDEX` for none.
SurefootResult surefoot_agent_link(SurefootCharacter agent, uint32_t *result);

// Says that the body has climbed the ladder or has been teleported, or that the door is open.
SurefootResult surefoot_agent_finish_link(SurefootCharacter agent);

// The index of the waypoint that it heads for, if it follows some. `result` is `SUREFOOT_NO_INDEX` for none.
SurefootResult surefoot_agent_waypoint(SurefootCharacter agent, uint32_t *result);

// A level unit vector that turns toward where it walks; zero until it has set off.
SurefootResult surefoot_agent_facing(SurefootCharacter agent, SurefootVec3 *result);

// `surefoot_agent_facing` in 2D.
SurefootResult surefoot_agent2_facing(SurefootCharacter agent, SurefootVec2 *result);

// All that it carries from one step to the next, without its settings and its character.
SurefootResult surefoot_agent_save(SurefootCharacter agent, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Goes back to a saved state, and forgets any wish or input for the next step.
SurefootResult surefoot_agent_restore(SurefootCharacter agent, const uint8_t *bytes, uint32_t count);

// New axes: these, tilted the shortest way to another up.
SurefootResult surefoot_axes_with_up(SurefootAxes axes, const SurefootVec3 *up, SurefootAxes *result);

// `surefoot_axes_with_up` in 2D.
SurefootResult surefoot_axes2_with_up(SurefootAxes axes, const SurefootVec2 *up, SurefootAxes *result);

// The direction against gravity.
SurefootResult surefoot_axes_up(SurefootAxes axes, SurefootVec3 *result);

// `surefoot_axes_up` in 2D.
SurefootResult surefoot_axes2_up(SurefootAxes axes, SurefootVec2 *result);

// The direction that an unturned character faces.
SurefootResult surefoot_axes_forward(SurefootAxes axes, SurefootVec3 *result);

// `surefoot_axes_forward` in 2D.
SurefootResult surefoot_axes2_forward(SurefootAxes axes, SurefootVec2 *result);

// The direction of `velocity` against `facing`, seen from above: forward 0, right 90, left -90, backward 180. None for
// standing still.
SurefootResult surefoot_axes_direction(SurefootAxes axes,
                                       const SurefootVec3 *velocity,
                                       const SurefootVec3 *facing,
                                       SurefootAngle *result);

// `surefoot_axes_direction` in 2D.
SurefootResult surefoot_axes2_direction(SurefootAxes axes,
                                        const SurefootVec2 *velocity,
                                        const SurefootVec2 *facing,
                                        SurefootAngle *result);

// The direction of `vector` against forward. None if it has no level part.
SurefootResult surefoot_axes_heading(SurefootAxes axes, const SurefootVec3 *vector, SurefootAngle *result);

// `surefoot_axes_heading` in 2D.
SurefootResult surefoot_axes2_heading(SurefootAxes axes, const SurefootVec2 *vector, SurefootAngle *result);

// The level unit vector with this heading.
SurefootResult surefoot_axes_facing(SurefootAxes axes, float heading, SurefootVec3 *result);

// `surefoot_axes_facing` in 2D.
SurefootResult surefoot_axes2_facing(SurefootAxes axes, float heading, SurefootVec2 *result);

// The level unit vector to the right of `facing`.
SurefootResult surefoot_axes_right_of(SurefootAxes axes, const SurefootVec3 *facing, SurefootVec3 *result);

// `surefoot_axes_right_of` in 2D.
SurefootResult surefoot_axes2_right_of(SurefootAxes axes, const SurefootVec2 *facing, SurefootVec2 *result);

// Where `target` is for a character at `position`.
SurefootResult surefoot_axes_locate(SurefootAxes axes,
                                    const SurefootVec3 *position,
                                    const SurefootVec3 *facing,
                                    const SurefootVec3 *target,
                                    SurefootPlacement *placement);

// `surefoot_axes_locate` in 2D.
SurefootResult surefoot_axes2_locate(SurefootAxes axes,
                                     const SurefootVec2 *position,
                                     const SurefootVec2 *facing,
                                     const SurefootVec2 *target,
                                     SurefootPlacement *placement);

// Which way the shorter turn between two directions goes, seen from above: 1 clockwise, -1 counter-clockwise, 0 in
// line.
SurefootResult surefoot_axes_winding(SurefootAxes axes,
                                     const SurefootVec3 *from,
                                     const SurefootVec3 *to,
                                     int32_t *result);

// `surefoot_axes_winding` in 2D.
SurefootResult surefoot_axes2_winding(SurefootAxes axes,
                                      const SurefootVec2 *from,
                                      const SurefootVec2 *to,
                                      int32_t *result);

// `vector` turned about up by `degrees` to the right.
SurefootResult surefoot_axes_turn(SurefootAxes axes, const SurefootVec3 *vector, float degrees, SurefootVec3 *result);

// `surefoot_axes_turn` in 2D.
SurefootResult surefoot_axes2_turn(SurefootAxes axes, const SurefootVec2 *vector, float degrees, SurefootVec2 *result);

// The level unit facing after turning toward `wanted` for `dt` seconds at `speed` degrees a second.
SurefootResult surefoot_axes_turn_toward(SurefootAxes axes,
                                         const SurefootVec3 *facing,
                                         const SurefootVec3 *wanted,
                                         float speed,
                                         float dt,
                                         SurefootVec3 *result);

// `surefoot_axes_turn_toward` in 2D.
SurefootResult surefoot_axes2_turn_toward(SurefootAxes axes,
                                          const SurefootVec2 *facing,
                                          const SurefootVec2 *wanted,
                                          float speed,
                                          float dt,
                                          SurefootVec2 *result);

// The level unit facing after easing toward `wanted` for `dt` seconds at `rate` a second.
SurefootResult surefoot_axes_smooth_toward(SurefootAxes axes,
                                           const SurefootVec3 *facing,
                                           const SurefootVec3 *wanted,
                                           float rate,
                                           float dt,
                                           SurefootVec3 *result);

// `surefoot_axes_smooth_toward` in 2D.
SurefootResult surefoot_axes2_smooth_toward(SurefootAxes axes,
                                            const SurefootVec2 *facing,
                                            const SurefootVec2 *wanted,
                                            float rate,
                                            float dt,
                                            SurefootVec2 *result);

// The rotation that takes forward to `direction`, without roll. In 2D it is degrees from +x toward +y.
SurefootResult surefoot_axes_look_rotation(SurefootAxes axes, const SurefootVec3 *direction, SurefootQuat *result);

// `surefoot_axes_look_rotation` in 2D.
SurefootResult surefoot_axes2_look_rotation(SurefootAxes axes, const SurefootVec2 *direction, float *result);

// Whether a target at `offset` from the eye is in a field of view that points along `facing`, at any distance. `result`
// is a flag.
SurefootResult surefoot_axes_view_cone_contains(SurefootAxes axes,
                                                const SurefootFov *fov,
                                                const SurefootVec3 *facing,
                                                const SurefootVec3 *offset,
                                                uint32_t *result);

// `surefoot_axes_view_cone_contains` in 2D.
SurefootResult surefoot_axes2_view_cone_contains(SurefootAxes axes,
                                                 const SurefootFov *fov,
                                                 const SurefootVec2 *facing,
                                                 const SurefootVec2 *offset,
                                                 uint32_t *result);

// The way along a wall whose `normal` points out of it, with the wall on `side`. A surface within 45 degrees of level
// is no wall. `side` is a `SUREFOOT_SIDE_...`.
SurefootResult surefoot_axes_along_wall(SurefootAxes axes,
                                        const SurefootVec3 *facing,
                                        const SurefootVec3 *normal,
                                        uint32_t side,
                                        SurefootAlongWall *along_wall);

// `surefoot_axes_along_wall` in 2D.
SurefootResult surefoot_axes2_along_wall(SurefootAxes axes,
                                         const SurefootVec2 *facing,
                                         const SurefootVec2 *normal,
                                         uint32_t side,
                                         SurefootAlongWall2 *along_wall);

// Axes of either handedness, from three directions that are square to each other.
SurefootResult surefoot_axes_new(const SurefootVec3 *up,
                                 const SurefootVec3 *forward,
                                 const SurefootVec3 *right,
                                 SurefootAxes *axes);

// The direction of an unturned character's right hand.
SurefootResult surefoot_axes_right(SurefootAxes axes, SurefootVec3 *result);

// Whether forward × up is right, as in Godot and Blender; in Unity and Unreal it is left. `result` is a flag.
SurefootResult surefoot_axes_is_right_handed(SurefootAxes axes, uint32_t *result);

// How far `vector` points above the level, -90 to 90. None if it is zero.
SurefootResult surefoot_axes_elevation(SurefootAxes axes, const SurefootVec3 *vector, SurefootAngle *result);

// The unit vector with this heading that points `elevation` degrees above the level: where a camera or a gun aims.
SurefootResult surefoot_axes_aim(SurefootAxes axes, float heading, float elevation, SurefootVec3 *result);

// The rotation that takes up to the ground's `normal`, and forward to `facing` along the slope.
SurefootResult surefoot_axes_slope_rotation(SurefootAxes axes,
                                            const SurefootVec3 *facing,
                                            const SurefootVec3 *normal,
                                            SurefootQuat *quat);

// The direction of `velocity` against `facing` in a side view: forward 0 or backward 180. None if either has no level
// part.
SurefootResult surefoot_axes2_side_view_direction(SurefootAxes axes,
                                                  const SurefootVec2 *velocity,
                                                  const SurefootVec2 *facing,
                                                  SurefootAngle *result);

// The rotation that takes up to the ground's `normal`, in degrees from +x toward +y.
SurefootResult surefoot_axes2_slope_rotation(SurefootAxes axes, const SurefootVec2 *normal, float *result);

// Clips at these values, in any order. Past an end, that end's clip plays alone.
SurefootResult surefoot_line_blend_new(const float *samples, uint32_t count, SurefootLineBlend *line_blend);

// Clips at these angles in degrees, in any order, blended across 180 too.
SurefootResult surefoot_line_blend_angles(const float *samples, uint32_t count, SurefootLineBlend *line_blend);

// The weights at `value`.
SurefootResult surefoot_line_blend_weights(SurefootLineBlend line_blend, float value, SurefootWeights *weights);

// Clips at these points. Give both axes a like scale.
SurefootResult surefoot_plane_blend_new(const SurefootVec2 *samples, uint32_t count, SurefootPlaneBlend *plane_blend);

// The weights at `point`.
SurefootResult surefoot_plane_blend_weights(SurefootPlaneBlend plane_blend,
                                            const SurefootVec2 *point,
                                            SurefootWeights *weights);

// Clips that move so. The idle clip has speed 0 and any direction.
SurefootResult surefoot_directional_blend_new(const SurefootMotion *samples,
                                              uint32_t count,
                                              SurefootDirectionalBlend *directional_blend);

// The weights for moving at `speed` in `direction`. No direction is standing still.
SurefootResult surefoot_directional_blend_weights(SurefootDirectionalBlend directional_blend,
                                                  const SurefootAngle *direction,
                                                  float speed,
                                                  SurefootWeights *weights);

// Eases it toward the real movement for `dt` seconds at `rate` a second, turning the short way.
SurefootResult surefoot_motion_follow(SurefootMotion *motion,
                                      const SurefootAngle *direction,
                                      float speed,
                                      float rate,
                                      float dt);

// `current` after easing toward `target` for `dt` seconds at `rate` a second, the same at every frame rate.
SurefootResult surefoot_easing_smooth_toward(float current, float target, float rate, float dt, float *result);

// One cycle for each clip, in the order of the blend's samples.
SurefootResult surefoot_cycles_new(const SurefootCycle *cycles, uint32_t count, SurefootCycles *result);

// How long one loop of the blend lasts at rate 1: the weighted mean, in seconds.
SurefootResult surefoot_cycles_seconds(SurefootCycles cycles, const SurefootWeights *weights, float *result);

// The playback rate at which the blend's feet keep pace with a real `speed`. 1 if the blend goes nowhere. It has no
// upper limit: clamp it to taste.
SurefootResult surefoot_cycles_playback_rate(SurefootCycles cycles,
                                             const SurefootWeights *weights,
                                             float speed,
                                             float *result);

// The `phase` after playing the blend for `dt` seconds at `rate`, which may be negative.
SurefootResult surefoot_cycles_advance(SurefootCycles cycles,
                                       float phase,
                                       const SurefootWeights *weights,
                                       float rate,
                                       float dt,
                                       float *result);

// The first solid body along a ray, without the one at the index `ignoring`. It knows nothing of the level: cast at the
// world first, and pass that hit's distance. The first query after a step indexes all the bodies, so each needs the
// crowd alone, as a step does. `ignoring` is `SUREFOOT_NO_INDEX` for none.
SurefootResult surefoot_crowd_cast_ray(SurefootCrowd crowd,
                                       const SurefootVec3 *origin,
                                       const SurefootVec3 *direction,
                                       float max_distance,
                                       uint32_t ignoring,
                                       SurefootBodyHit *body_hit,
                                       uint32_t *found);

// `surefoot_crowd_cast_ray` in 2D.
SurefootResult surefoot_crowd2_cast_ray(SurefootCrowd crowd,
                                        const SurefootVec2 *origin,
                                        const SurefootVec2 *direction,
                                        float max_distance,
                                        uint32_t ignoring,
                                        SurefootBodyHit2 *body_hit,
                                        uint32_t *found);

// The first solid body that a moving capsule meets. `ignoring` is `SUREFOOT_NO_INDEX` for none.
SurefootResult surefoot_crowd_cast_capsule(SurefootCrowd crowd,
                                           const SurefootCapsule *capsule,
                                           const SurefootVec3 *direction,
                                           float max_distance,
                                           uint32_t ignoring,
                                           SurefootBodyHit *body_hit,
                                           uint32_t *found);

// `surefoot_crowd_cast_capsule` in 2D.
SurefootResult surefoot_crowd2_cast_capsule(SurefootCrowd crowd,
                                            const SurefootCapsule2 *capsule,
                                            const SurefootVec2 *direction,
                                            float max_distance,
                                            uint32_t ignoring,
                                            SurefootBodyHit2 *body_hit,
                                            uint32_t *found);

// The indices of the solid bodies that touch a capsule, in rising order. `ignoring` is `SUREFOOT_NO_INDEX` for none.
SurefootResult surefoot_crowd_overlapping(SurefootCrowd crowd,
                                          const SurefootCapsule *capsule,
                                          uint32_t ignoring,
                                          uint32_t *buffer,
                                          uint32_t capacity,
                                          uint32_t *count);

// `surefoot_crowd_overlapping` in 2D.
SurefootResult surefoot_crowd2_overlapping(SurefootCrowd crowd,
                                           const SurefootCapsule2 *capsule,
                                           uint32_t ignoring,
                                           uint32_t *buffer,
                                           uint32_t capacity,
                                           uint32_t *count);

// A character of no crowd, at rest, with +y as up. If it overlaps something, its first step gets it out.
SurefootResult surefoot_character_new(const SurefootConfig *config,
                                      const SurefootVec3 *position,
                                      SurefootCharacter *character);

// `surefoot_character_new` in 2D.
SurefootResult surefoot_character2_new(const SurefootConfig *config,
                                       const SurefootVec2 *position,
                                       SurefootCharacter *character);

// Moves it on by `dt` seconds. If `dt` is zero, negative or not finite, nothing changes.
SurefootResult surefoot_character_step(SurefootCharacter character,
                                       SurefootWorld world,
                                       const SurefootWish *wish,
                                       float dt,
                                       SurefootReport *report);

// `surefoot_character_step` in 2D.
SurefootResult surefoot_character2_step(SurefootCharacter character,
                                        SurefootWorld world,
                                        const SurefootWish2 *wish,
                                        float dt,
                                        SurefootReport2 *report);

// What it ran into or landed on in its last step.
SurefootResult surefoot_character_bumps(SurefootCharacter character,
                                        SurefootBump *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// `surefoot_character_bumps` in 2D.
SurefootResult surefoot_character2_bumps(SurefootCharacter character,
                                         SurefootBump2 *buffer,
                                         uint32_t capacity,
                                         uint32_t *count);

// Where its feet are; for a top-down body, its centre.
SurefootResult surefoot_character_position(SurefootCharacter character, SurefootVec3 *result);

// `surefoot_character_position` in 2D.
SurefootResult surefoot_character2_position(SurefootCharacter character, SurefootVec2 *result);

// Its position with all its digits, as three doubles. In 2D the third is 0.
SurefootResult surefoot_character_position_f64(SurefootCharacter character, double *position);

// Puts it somewhere else, at rest.
SurefootResult surefoot_character_teleport(SurefootCharacter character, const SurefootVec3 *position);

// `surefoot_character_teleport` in 2D.
SurefootResult surefoot_character2_teleport(SurefootCharacter character, const SurefootVec2 *position);

// Moves it a little without a step. It keeps its speed, its ground and its platform.
SurefootResult surefoot_character_shift(SurefootCharacter character, const SurefootVec3 *offset);

// `surefoot_character_shift` in 2D.
SurefootResult surefoot_character2_shift(SurefootCharacter character, const SurefootVec2 *offset);

// Its unit direction against gravity.
SurefootResult surefoot_character_up(SurefootCharacter character, SurefootVec3 *result);

// `surefoot_character_up` in 2D.
SurefootResult surefoot_character2_up(SurefootCharacter character, SurefootVec2 *result);

// Sets its direction against gravity, of any length. It may change at every step.
SurefootResult surefoot_character_set_up(SurefootCharacter character, const SurefootVec3 *up);

// `surefoot_character_set_up` in 2D.
SurefootResult surefoot_character2_set_up(SurefootCharacter character, const SurefootVec2 *up);

// Whether it stood on something, or was wedged, at the end of its last step. `result` is a flag.
SurefootResult surefoot_character_is_grounded(SurefootCharacter character, uint32_t *result);

// Its speed along up, in lengths per second; 0 on the ground.
SurefootResult surefoot_character_vertical_speed(SurefootCharacter character, float *result);

// Its height now, which is not yet the one last asked for while there is no room.
SurefootResult surefoot_character_height(SurefootCharacter character, float *result);

// Asks for another height, to crouch or stand. It is taken at the first step at which there is room.
SurefootResult surefoot_character_set_height(SurefootCharacter character, float height);

// Half its width, as a length.
SurefootResult surefoot_character_radius(SurefootCharacter character, float *result);

// A copy of its settings.
SurefootResult surefoot_character_config(SurefootCharacter character, SurefootConfig *config);

// Changes its settings at once, its size included.
SurefootResult surefoot_character_set_config(SurefootCharacter character, const SurefootConfig *config);

// The nearest edge of a drop higher than `drop`, if it is grounded and one is within `reach`: to teeter, or to turn a
// patrol round.
SurefootResult surefoot_character_ledge(SurefootCharacter character,
                                        SurefootWorld world,
                                        float reach,
                                        float drop,
                                        SurefootLedge *ledge,
                                        uint32_t *found);

// `surefoot_character_ledge` in 2D.
SurefootResult surefoot_character2_ledge(SurefootCharacter character,
                                         SurefootWorld world,
                                         float reach,
                                         float drop,
                                         SurefootLedge2 *ledge,
                                         uint32_t *found);

// The lowest ledge toward `direction` that is higher than a step, at most `highest` above its feet, and has room for
// its way up and over.
SurefootResult surefoot_character_find_mantle(SurefootCharacter character,
                                              SurefootWorld world,
                                              const SurefootVec3 *direction,
                                              float highest,
                                              SurefootMantle *mantle,
                                              uint32_t *found);

// `surefoot_character_find_mantle` in 2D.
SurefootResult surefoot_character2_find_mantle(SurefootCharacter character,
                                               SurefootWorld world,
                                               const SurefootVec2 *direction,
                                               float highest,
                                               SurefootMantle2 *mantle,
                                               uint32_t *found);

// Where to put a foot whose sole is animated to these offsets from its position. None off the ground, over a drop or in
// a wall.
SurefootResult surefoot_character_place_foot(SurefootCharacter character,
                                             SurefootWorld world,
                                             const SurefootVec3 *heel,
                                             const SurefootVec3 *toe,
                                             SurefootFoot *foot,
                                             uint32_t *found);

// `surefoot_character_place_foot` in 2D.
SurefootResult surefoot_character2_place_foot(SurefootCharacter character,
                                              SurefootWorld world,
                                              const SurefootVec2 *heel,
                                              const SurefootVec2 *toe,
                                              SurefootFoot2 *foot,
                                              uint32_t *found);

// A report's velocity without its part along up, to blend a walk cycle by. For a top-down body it is the whole
// velocity.
SurefootResult surefoot_character_level_velocity(SurefootCharacter character,
                                                 const SurefootVec3 *velocity,
                                                 SurefootVec3 *result);

// `surefoot_character_level_velocity` in 2D.
SurefootResult surefoot_character2_level_velocity(SurefootCharacter character,
                                                  const SurefootVec2 *velocity,
                                                  SurefootVec2 *result);

// What would happen if it moved by `offset`: it takes slopes and steps and slides along walls, but does not fall.
// Nothing changes.
SurefootResult surefoot_character_try_move(SurefootCharacter character,
                                           SurefootWorld world,
                                           const SurefootVec3 *offset,
                                           SurefootMove *result);

// `surefoot_character_try_move` in 2D.
SurefootResult surefoot_character2_try_move(SurefootCharacter character,
                                            SurefootWorld world,
                                            const SurefootVec2 *offset,
                                            SurefootMove2 *result);

// The bytes of memory that it takes, its cache included.
SurefootResult surefoot_character_memory_used(SurefootCharacter character, uint64_t *result);

// A hash of a character's state that is the same on every machine, to compare runs by.
SurefootResult surefoot_character_hash(SurefootCharacter character, uint64_t *result);

// All that it carries from one step to the next, without its settings and its motor.
SurefootResult surefoot_character_save(SurefootCharacter character,
                                       uint8_t *buffer,
                                       uint32_t capacity,
                                       uint32_t *count);

// Goes back to a saved state. With the same settings, world and wishes, it then takes the same steps to the bit.
SurefootResult surefoot_character_restore(SurefootCharacter character, const uint8_t *bytes, uint32_t count);

// A person, in any unit of length: 1 for metres, 100 for centimetres.
SurefootResult surefoot_config_in_units(float per_metre, SurefootConfig *config);

// A box for a 2D platformer whose tiles are `tile_size` wide.
SurefootResult surefoot_config_platformer(float tile_size, SurefootConfig *config);

// A circle or ball for a game seen from above. It goes wherever it wishes, and every wall blocks it.
SurefootResult surefoot_config_top_down(float radius, SurefootConfig *config);

// An empty crowd.
SurefootResult surefoot_crowd_new(SurefootCrowd *crowd);

// `surefoot_crowd_new` in 2D.
SurefootResult surefoot_crowd2_new(SurefootCrowd *crowd);

// Makes a character at the end of the crowd. Freeing that takes it out again.
SurefootResult surefoot_crowd_add(SurefootCrowd crowd,
                                  const SurefootConfig *config,
                                  const SurefootVec3 *position,
                                  SurefootCharacter *character);

// `surefoot_crowd_add` in 2D.
SurefootResult surefoot_crowd2_add(SurefootCrowd crowd,
                                   const SurefootConfig *config,
                                   const SurefootVec2 *position,
                                   SurefootCharacter *character);

// The number of its characters.
SurefootResult surefoot_crowd_len(SurefootCrowd crowd, uint32_t *result);

// A character's index in its crowd.
SurefootResult surefoot_crowd_index_of(SurefootCrowd crowd, SurefootCharacter character, uint32_t *result);

// The character at an index.
SurefootResult surefoot_crowd_character(SurefootCrowd crowd, uint32_t index, SurefootCharacter *character);

// Whether its steps use all cores, with the same bits. The threads start at the first such step, and stay until the
// process ends. `parallel` is a flag.
SurefootResult surefoot_crowd_set_parallel(SurefootCrowd crowd, uint32_t parallel);

// Steps each character by the wish at its index, and writes its report there. `count` is the crowd's length.
SurefootResult surefoot_crowd_step(SurefootCrowd crowd,
                                   SurefootWorld world,
                                   const SurefootWish *wishes,
                                   uint32_t count,
                                   float dt,
                                   SurefootReport *reports);

// `surefoot_crowd_step` in 2D.
SurefootResult surefoot_crowd2_step(SurefootCrowd crowd,
                                    SurefootWorld world,
                                    const SurefootWish2 *wishes,
                                    uint32_t count,
                                    float dt,
                                    SurefootReport2 *reports);

// Steps each character by its motor and the input at its index. Those whose input has `bypass` step by the wish at
// their index instead; if none has, `wishes` may be null. `count` is the crowd's length.
SurefootResult surefoot_crowd_step_motors(SurefootCrowd crowd,
                                          SurefootWorld world,
                                          const SurefootMotorInput *inputs,
                                          const SurefootWish *wishes,
                                          uint32_t count,
                                          float dt,
                                          SurefootReport *reports);

// `surefoot_crowd_step_motors` in 2D.
SurefootResult surefoot_crowd2_step_motors(SurefootCrowd crowd,
                                           SurefootWorld world,
                                           const SurefootMotorInput2 *inputs,
                                           const SurefootWish2 *wishes,
                                           uint32_t count,
                                           float dt,
                                           SurefootReport2 *reports);

// An empty drawing.
SurefootResult surefoot_drawing_new(SurefootDrawing *drawing);

// `surefoot_drawing_new` in 2D.
SurefootResult surefoot_drawing2_new(SurefootDrawing *drawing);

// Empties it, and keeps its memory.
SurefootResult surefoot_drawing_clear(SurefootDrawing drawing);

// The lines, in the order in which they were added.
SurefootResult surefoot_drawing_lines(SurefootDrawing drawing,
                                      SurefootDebugLine *buffer,
                                      uint32_t capacity,
                                      uint32_t *count);

// `surefoot_drawing_lines` in 2D.
SurefootResult surefoot_drawing2_lines(SurefootDrawing drawing,
                                       SurefootDebugLine2 *buffer,
                                       uint32_t capacity,
                                       uint32_t *count);

// The points, in the order in which they were added.
SurefootResult surefoot_drawing_points(SurefootDrawing drawing,
                                       SurefootDebugPoint *buffer,
                                       uint32_t capacity,
                                       uint32_t *count);

// `surefoot_drawing_points` in 2D.
SurefootResult surefoot_drawing2_points(SurefootDrawing drawing,
                                        SurefootDebugPoint2 *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// Adds the outline of the shape that a character collides with, at its present height.
SurefootResult surefoot_drawing_body(SurefootDrawing drawing, SurefootCharacter character);

// Adds a point and its normal for the ground under a character, and for each of its bumps.
SurefootResult surefoot_drawing_contacts(SurefootDrawing drawing, SurefootWorld world, SurefootCharacter character);

// Adds the eye, and the outline of what it sees, cut by walls.
SurefootResult surefoot_drawing_cone(SurefootDrawing drawing,
                                     SurefootSight sight,
                                     SurefootWorld world,
                                     const SurefootEye *eye);

// `surefoot_drawing_cone` in 2D.
SurefootResult surefoot_drawing2_cone(SurefootDrawing drawing,
                                      SurefootSight sight,
                                      SurefootWorld world,
                                      const SurefootEye2 *eye);

// Adds a rail, with a point at each end that it has. Corners are exact, and curves are cut into chords that turn by a
// few degrees each.
SurefootResult surefoot_drawing_rail(SurefootDrawing drawing, SurefootRail rail);

// Adds the outlines of a map's cells, and a line for each jump, drop and link with a point at its end.
SurefootResult surefoot_drawing_map(SurefootDrawing drawing, SurefootMap map);

// Adds a route's legs, and a point at its end; nothing if there is no way.
SurefootResult surefoot_drawing_route(SurefootDrawing drawing, SurefootRoute route);

// The same angle, over -180 and up to 180.
SurefootResult surefoot_angle_wrap(float degrees, float *result);

// The degrees of a named direction. `way` is a `SUREFOOT_WAY_...`.
SurefootResult surefoot_angle_of_way(uint32_t way, float *result);

// The turn from one angle to another the short way round; +180 if they are opposite.
SurefootResult surefoot_angle_shortest_turn(float from, float to, float *result);

// `current` after turning toward `target` for `dt` seconds at `speed` degrees a second.
SurefootResult surefoot_angle_turn_toward(float current, float target, float speed, float dt, float *result);

// `current` after easing toward `target` for `dt` seconds at `rate` a second, the same at every frame rate.
SurefootResult surefoot_angle_smooth_toward(float current, float target, float rate, float dt, float *result);

// Which of `count` equal sectors holds a direction. Sector 0 is centred on forward, and they count to the right. The
// `last` answer, if any, still holds `margin` degrees past its border. `last` is `SUREFOOT_NO_INDEX` for none.
SurefootResult surefoot_sectors_pick(uint32_t count, float margin, float direction, uint32_t last, uint32_t *result);

// The same by name, for 4 or 8 sectors. `last` is a `SUREFOOT_WAY_...`, or 0 for none. `result` is a
// `SUREFOOT_WAY_...`.
SurefootResult surefoot_sectors_way(uint32_t count, float margin, float direction, uint32_t last, uint32_t *result);

// The direction of the middle of one of `count` sectors.
SurefootResult surefoot_sectors_centre(uint32_t count, uint32_t sector, float *result);

// 2 tiles and 20,000 cells.
SurefootResult surefoot_budget_default(SurefootBudget *budget);

// A change is baked in the update that notices it, and no traveller waits.
SurefootResult surefoot_budget_unlimited(SurefootBudget *budget);

// For a body with these settings that keeps to the ground, over the whole level, with +y up.
SurefootResult surefoot_bake_new(const SurefootConfig *config, SurefootBake *bake);

// `surefoot_bake_new` in 2D.
SurefootResult surefoot_bake2_new(const SurefootConfig *config, SurefootBake *bake);

// Which way is up for the body: any finite vector but zero.
SurefootResult surefoot_bake_set_up(SurefootBake bake, const SurefootVec3 *up);

// `surefoot_bake_set_up` in 2D.
SurefootResult surefoot_bake2_set_up(SurefootBake bake, const SurefootVec2 *up);

// Lets routes leave the ground. The body crosses the air at `speed`, takes off upward at `jump` (at 0 it only walks off
// edges), and lands at most `drop` below its take-off.
SurefootResult surefoot_bake_set_leaps(SurefootBake bake, float speed, float jump, float drop);

// Lets routes leave the ground, for a body that a motor with these settings drives. Its jumps get a run-up.
SurefootResult surefoot_bake_set_motor(SurefootBake bake, const SurefootMotorConfig *motor, float drop);

// Bakes only the tiles that can be reached from these places, now or after any later change.
SurefootResult surefoot_bake_set_reachable_from(SurefootBake bake, const SurefootVec3 *starts, uint32_t count);

// `surefoot_bake_set_reachable_from` in 2D.
SurefootResult surefoot_bake2_set_reachable_from(SurefootBake bake, const SurefootVec2 *starts, uint32_t count);

// Bakes only the tiles over and under the box between two corners.
SurefootResult surefoot_bake_set_within(SurefootBake bake, const SurefootVec3 *corner, const SurefootVec3 *opposite);

// `surefoot_bake_set_within` in 2D.
SurefootResult surefoot_bake2_set_within(SurefootBake bake, const SurefootVec2 *corner, const SurefootVec2 *opposite);

// Bakes on all cores, now and at each update. The map is the same.
SurefootResult surefoot_bake_set_parallel(SurefootBake bake);

// Bakes the map.
SurefootResult surefoot_bake_build(SurefootBake bake, SurefootWorld world, SurefootMap *map);

// The map that saved these bytes. One of another level or other settings is refused.
SurefootResult surefoot_bake_load(SurefootBake bake,
                                  SurefootWorld world,
                                  const uint8_t *bytes,
                                  uint32_t count,
                                  SurefootMap *map);

// Bakes the whole level for a body that keeps to the ground, with +y up. A `Bake` has the other choices.
SurefootResult surefoot_map_bake(SurefootWorld world, const SurefootConfig *config, SurefootMap *map);

// A copy, which shares the baked tiles: for another thread, or to roll back to.
SurefootResult surefoot_map_clone(SurefootMap map, SurefootMap *result);

// Call it at every tick or at none, after moving the parts. It renews the budget, and bakes again where parts were
// added or removed, set off or came to rest.
SurefootResult surefoot_map_update(SurefootMap map, SurefootWorld world);

// Whether no tile is waiting to be baked again. `result` is a flag.
SurefootResult surefoot_map_is_up_to_date(SurefootMap map, uint32_t *result);

// Sets the work that it may do in a tick, from the next update on.
SurefootResult surefoot_map_set_budget(SurefootMap map, const SurefootBudget *budget);

// Adds a link, switched on, and gives its number.
SurefootResult surefoot_map_add_link(SurefootMap map, const SurefootLink *link, uint32_t *result);

// `surefoot_map_add_link` in 2D.
SurefootResult surefoot_map2_add_link(SurefootMap map, const SurefootLink2 *link, uint32_t *result);

// Makes a part a lift or a ferry that waits at these poses, from 2 to 32 of them, and gives its number as a link.
// Travellers ride it by themselves.
SurefootResult surefoot_map_add_lift(SurefootMap map,
                                     SurefootWorld world,
                                     SurefootPartId part,
                                     const SurefootPose *stops,
                                     uint32_t count,
                                     uint32_t *result);

// `surefoot_map_add_lift` in 2D.
SurefootResult surefoot_map2_add_lift(SurefootMap map,
                                      SurefootWorld world,
                                      SurefootPartId part,
                                      const SurefootPose2 *stops,
                                      uint32_t count,
                                      uint32_t *result);

// Switches a link or a lift on or off. Travellers who have not set out on it yet find another way. `on` is a flag.
SurefootResult surefoot_map_switch_link(SurefootMap map, uint32_t link, uint32_t on);

// Takes a link or a lift out of the map.
SurefootResult surefoot_map_remove_link(SurefootMap map, uint32_t link);

// Its tiles, for a `Bake` to load. Links and lifts are not among them: add those again.
SurefootResult surefoot_map_save(SurefootMap map, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// A hash of its tiles and open links that is the same on every machine.
SurefootResult surefoot_map_hash(SurefootMap map, uint64_t *result);

// Starts or stops adding up the time that its searches take. No result depends on that. WebAssembly has no clock, and
// gives 0. `on` is a flag.
SurefootResult surefoot_map_time_searches(SurefootMap map, uint32_t on);

// The seconds that its searches have taken while they were timed.
SurefootResult surefoot_map_search_seconds(SurefootMap map, float *result);

// How many searches it has made.
SurefootResult surefoot_map_searches(SurefootMap map, uint64_t *result);

// The bytes that its tiles and links take, without the scratch space of searches and the meshes that it shares with the
// world.
SurefootResult surefoot_map_memory_used(SurefootMap map, uint64_t *result);

// A mesh from an engine's buffers. Each vertex begins with three floats, and `vertex_stride` is the bytes from one to
// the next: 12 or more, or 0 for 12. There are three indices to a triangle, each of `index_size` bytes: 2 or 4. If
// `index_size` and `index_count` are 0, every three vertices are a triangle.
SurefootResult surefoot_mesh_from_triangles(const void *vertices,
                                            uint32_t vertex_count,
                                            uint32_t vertex_stride,
                                            const void *indices,
                                            uint32_t index_count,
                                            uint32_t index_size,
                                            SurefootMesh *mesh);

// A mesh that is built on all cores, with the same bits. `corners` has three indices of points for each triangle. The
// threads start at the first such call, and stay until the process ends.
SurefootResult surefoot_mesh_par_from_triangles(const SurefootVec3 *points,
                                                uint32_t point_count,
                                                const uint32_t *corners,
                                                uint32_t corner_count,
                                                SurefootMesh *mesh);

// A box about the origin, with these whole lengths.
SurefootResult surefoot_mesh_cuboid(const SurefootVec3 *size, SurefootMesh *mesh);

// A ball about the origin, with 3 to 1,024 sides around.
SurefootResult surefoot_mesh_sphere(float radius, uint32_t sides, SurefootMesh *mesh);

// A capsule about the origin, along y. `height` is from tip to tip.
SurefootResult surefoot_mesh_capsule(float radius, float height, uint32_t sides, SurefootMesh *mesh);

// A cylinder about the origin, along y.
SurefootResult surefoot_mesh_cylinder(float radius, float height, uint32_t sides, SurefootMesh *mesh);

// The smallest convex shape around the points.
SurefootResult surefoot_mesh_convex_hull(const SurefootVec3 *points, uint32_t count, SurefootMesh *mesh);

// Terrain from heights along y, in rows of `columns`. Column i of row j is at x = i * spacing.x, z = j * spacing.y.
SurefootResult surefoot_mesh_heightfield(const float *heights,
                                         uint32_t count,
                                         uint32_t columns,
                                         const SurefootVec2 *spacing,
                                         SurefootMesh *mesh);

// From two points for each segment.
SurefootResult surefoot_mesh2_from_segments(const SurefootVec2 *ends, uint32_t count, SurefootMesh *mesh);

// An open chain of segments through two or more points.
SurefootResult surefoot_mesh2_polyline(const SurefootVec2 *points, uint32_t count, SurefootMesh *mesh);

// The closed outline through three or more corners.
SurefootResult surefoot_mesh2_polygon(const SurefootVec2 *corners, uint32_t count, SurefootMesh *mesh);

// A box about the origin, with this whole width and height.
SurefootResult surefoot_mesh2_rectangle(const SurefootVec2 *size, SurefootMesh *mesh);

// A circle about the origin, with 3 to 1,024 sides.
SurefootResult surefoot_mesh2_circle(float radius, uint32_t sides, SurefootMesh *mesh);

// The number of its triangles or segments.
SurefootResult surefoot_mesh_len(SurefootMesh mesh, uint32_t *result);

// The box around it; none if it is empty.
SurefootResult surefoot_mesh_bounds(SurefootMesh mesh, SurefootBounds *bounds, uint32_t *found);

// `surefoot_mesh_bounds` in 2D.
SurefootResult surefoot_mesh2_bounds(SurefootMesh mesh, SurefootBounds2 *bounds, uint32_t *found);

// One tag for its whole surface, in the parts that are added from now on. Reports and hits give it back.
SurefootResult surefoot_mesh_set_tag(SurefootMesh mesh, uint32_t tag);

// A tag for each of its triangles or segments, in the parts that are added from now on.
SurefootResult surefoot_mesh_set_tags(SurefootMesh mesh, const uint32_t *tags, uint32_t count);

// A brisk person, in any unit of length: 1 for metres, which is what a new character's motor has, or 100 for
// centimetres.
SurefootResult surefoot_motor_config_in_units(float per_metre, SurefootMotorConfig *motor_config);

// A copy of its settings, but for the frictions and bounces.
SurefootResult surefoot_motor_config(SurefootCharacter motor, SurefootMotorConfig *motor_config);

// Changes its settings. Its frictions and bounces stay.
SurefootResult surefoot_motor_set_config(SurefootCharacter motor, const SurefootMotorConfig *config);

// Multiplies its acceleration and braking on ground with this tag: about 0.1 for ice. Every other tag has 1.
SurefootResult surefoot_motor_set_friction(SurefootCharacter motor, uint32_t tag, float friction);

// Makes ground with this tag a bounce pad, which throws it up by `height` whatever the button does.
SurefootResult surefoot_motor_set_bounce(SurefootCharacter motor, uint32_t tag, float height);

// What it is doing, as of its last step. `result` is a `SUREFOOT_MOTOR_MODE_...`.
SurefootResult surefoot_motor_mode(SurefootCharacter motor, uint32_t *result);

// Steps its character by `dt` seconds.
SurefootResult surefoot_motor_step(SurefootCharacter motor,
                                   SurefootWorld world,
                                   const SurefootMotorInput *input,
                                   float dt,
                                   SurefootReport *report);

// `surefoot_motor_step` in 2D.
SurefootResult surefoot_motor2_step(SurefootCharacter motor,
                                    SurefootWorld world,
                                    const SurefootMotorInput2 *input,
                                    float dt,
                                    SurefootReport2 *report);

// Replaces the motor's velocity, and for `stun` seconds lets it neither steer, brake nor jump.
SurefootResult surefoot_motor_knock_back(SurefootCharacter motor, const SurefootVec3 *velocity, float stun);

// `surefoot_motor_knock_back` in 2D.
SurefootResult surefoot_motor2_knock_back(SurefootCharacter motor, const SurefootVec2 *velocity, float stun);

// Call it for each step that its character takes without it, so that no old velocity, launch, stun or move acts when it
// drives again. The buttons that are down in `input` will not count as pressed. A crowd's `travel` does this by itself.
SurefootResult surefoot_motor_rest(SurefootCharacter motor, const SurefootMotorInput *input);

// `surefoot_motor_rest` in 2D.
SurefootResult surefoot_motor2_rest(SurefootCharacter motor, const SurefootMotorInput2 *input);

// The velocity that the motor is trying to move at.
SurefootResult surefoot_motor_velocity(SurefootCharacter motor, SurefootVec3 *result);

// `surefoot_motor_velocity` in 2D.
SurefootResult surefoot_motor2_velocity(SurefootCharacter motor, SurefootVec2 *result);

// The unit direction that the motor faces. At first it is -z, or in 2D +x.
SurefootResult surefoot_motor_facing(SurefootCharacter motor, SurefootVec3 *result);

// `surefoot_motor_facing` in 2D.
SurefootResult surefoot_motor2_facing(SurefootCharacter motor, SurefootVec2 *result);

// Turns the motor at once. The direction may have any length but zero.
SurefootResult surefoot_motor_set_facing(SurefootCharacter motor, const SurefootVec3 *facing);

// `surefoot_motor_set_facing` in 2D.
SurefootResult surefoot_motor2_set_facing(SurefootCharacter motor, const SurefootVec2 *facing);

// A hash of its state that is the same on every machine, to compare runs by.
SurefootResult surefoot_motor_hash(SurefootCharacter motor, uint64_t *result);

// All that it carries from one step to the next, without its settings.
SurefootResult surefoot_motor_save(SurefootCharacter motor, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Goes back to a saved state.
SurefootResult surefoot_motor_restore(SurefootCharacter motor, const uint8_t *bytes, uint32_t count);

// A clock with `rate` steps a second, from 1 to 10,000.
SurefootResult surefoot_fixed_step_new(float rate, SurefootFixedStep *fixed_step);

// The length of a step in seconds.
SurefootResult surefoot_fixed_step_dt(SurefootFixedStep fixed_step, float *result);

// Lets a frame of this many seconds pass, and says how many steps are due. A frame counts as at most a quarter of a
// second.
SurefootResult surefoot_fixed_step_advance(SurefootFixedStep fixed_step, float seconds, uint32_t *result);

// How far the frame is into the next step, from 0 to 1.
SurefootResult surefoot_fixed_step_share(SurefootFixedStep fixed_step, float *result);

// Where to draw something that was at `before` ahead of the last step, and is at `now` after it. The picture is smooth
// at any frame rate, and one step behind.
SurefootResult surefoot_fixed_step_blend(SurefootFixedStep fixed_step,
                                         const SurefootVec3 *before,
                                         const SurefootVec3 *now,
                                         SurefootVec3 *result);

// `surefoot_fixed_step_blend` in 2D.
SurefootResult surefoot_fixed_step_blend2(SurefootFixedStep fixed_step,
                                          const SurefootVec2 *before,
                                          const SurefootVec2 *now,
                                          SurefootVec2 *result);

// A solid, fixed part in layer 1, where the mesh's own coordinates put it.
SurefootResult surefoot_part_default(SurefootPart *part);

// `surefoot_part_default` in 2D.
SurefootResult surefoot_part2_default(SurefootPart2 *part);

// A filter that takes notice of all parts. One whose `layers` are left at 0 matches none.
SurefootResult surefoot_filter_default(SurefootFilter *filter);

// Where a point of the mesh, already scaled, is in the world.
SurefootResult surefoot_pose_transform_point(const SurefootPose *pose, const SurefootVec3 *point, SurefootVec3 *result);

// `surefoot_pose_transform_point` in 2D.
SurefootResult surefoot_pose2_transform_point(const SurefootPose2 *pose,
                                              const SurefootVec2 *point,
                                              SurefootVec2 *result);

// The pose of something that has the pose `child` on this one, such as a door on a lift.
SurefootResult surefoot_pose_with_child(const SurefootPose *pose, const SurefootPose *child, SurefootPose *result);

// `surefoot_pose_with_child` in 2D.
SurefootResult surefoot_pose2_with_child(const SurefootPose2 *pose, const SurefootPose2 *child, SurefootPose2 *result);

// Moves a circle by `travel` against the segment from `a` to `b`, and tells where they meet. It cannot pass through at
// any speed.
SurefootResult surefoot_circle_sweep(const SurefootVec2 *centre,
                                     float radius,
                                     const SurefootVec2 *travel,
                                     const SurefootVec2 *a,
                                     const SurefootVec2 *b,
                                     SurefootImpact *impact,
                                     uint32_t *found);

// A sphere, or in 2D a circle.
SurefootResult surefoot_capsule_ball(const SurefootVec3 *centre, float radius, SurefootCapsule *capsule);

// `surefoot_capsule_ball` in 2D.
SurefootResult surefoot_capsule2_ball(const SurefootVec2 *centre, float radius, SurefootCapsule2 *capsule);

// A body with its lowest point at `feet` and its highest `height` along `up`. It is a ball if it is lower than it is
// wide.
SurefootResult surefoot_capsule_standing(const SurefootVec3 *feet,
                                         const SurefootVec3 *up,
                                         float height,
                                         float radius,
                                         SurefootCapsule *capsule);

// `surefoot_capsule_standing` in 2D.
SurefootResult surefoot_capsule2_standing(const SurefootVec2 *feet,
                                          const SurefootVec2 *up,
                                          float height,
                                          float radius,
                                          SurefootCapsule2 *capsule);

// Whether no surface lies between two points. `result` is a flag.
SurefootResult surefoot_world_is_clear(SurefootWorld world,
                                       const SurefootVec3 *from,
                                       const SurefootVec3 *to,
                                       const SurefootFilter *filter,
                                       uint32_t *result);

// `surefoot_world_is_clear` in 2D.
SurefootResult surefoot_world2_is_clear(SurefootWorld world,
                                        const SurefootVec2 *from,
                                        const SurefootVec2 *to,
                                        const SurefootFilter *filter,
                                        uint32_t *result);

// For each point, whether no surface lies between it and the eye. It is faster than asking for each. `buffer` is a
// flag.
SurefootResult surefoot_world_are_clear(SurefootWorld world,
                                        const SurefootVec3 *eye,
                                        const SurefootVec3 *points,
                                        uint32_t point_count,
                                        const SurefootFilter *filter,
                                        uint32_t *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// `surefoot_world_are_clear` in 2D.
SurefootResult surefoot_world2_are_clear(SurefootWorld world,
                                         const SurefootVec2 *eye,
                                         const SurefootVec2 *points,
                                         uint32_t point_count,
                                         const SurefootFilter *filter,
                                         uint32_t *buffer,
                                         uint32_t capacity,
                                         uint32_t *count);

// The first surface along a ray. `direction` may have any length, and `max_distance` may be infinite. `hit` is all 0 if
// there is none.
SurefootResult surefoot_world_cast_ray(SurefootWorld world,
                                       const SurefootVec3 *origin,
                                       const SurefootVec3 *direction,
                                       float max_distance,
                                       const SurefootFilter *filter,
                                       SurefootHit *hit);

// `surefoot_world_cast_ray` in 2D.
SurefootResult surefoot_world2_cast_ray(SurefootWorld world,
                                        const SurefootVec2 *origin,
                                        const SurefootVec2 *direction,
                                        float max_distance,
                                        const SurefootFilter *filter,
                                        SurefootHit2 *hit);

// The first surface that a moving capsule meets. One that starts in a surface hits it at distance 0. `hit` is all 0 if
// there is none.
SurefootResult surefoot_world_cast_capsule(SurefootWorld world,
                                           const SurefootCapsule *capsule,
                                           const SurefootVec3 *direction,
                                           float max_distance,
                                           const SurefootFilter *filter,
                                           SurefootHit *hit);

// `surefoot_world_cast_capsule` in 2D.
SurefootResult surefoot_world2_cast_capsule(SurefootWorld world,
                                            const SurefootCapsule2 *capsule,
                                            const SurefootVec2 *direction,
                                            float max_distance,
                                            const SurefootFilter *filter,
                                            SurefootHit2 *hit);

// The nearest point of any surface, at most `max_distance` away. `hit` is all 0 if there is none.
SurefootResult surefoot_world_nearest_point(SurefootWorld world,
                                            const SurefootVec3 *point,
                                            float max_distance,
                                            const SurefootFilter *filter,
                                            SurefootHit *hit);

// `surefoot_world_nearest_point` in 2D.
SurefootResult surefoot_world2_nearest_point(SurefootWorld world,
                                             const SurefootVec2 *point,
                                             float max_distance,
                                             const SurefootFilter *filter,
                                             SurefootHit2 *hit);

// Whether no surface cuts into a capsule; touching is fine. Parts are hollow. `result` is a flag.
SurefootResult surefoot_world_fits(SurefootWorld world,
                                   const SurefootCapsule *capsule,
                                   const SurefootFilter *filter,
                                   uint32_t *result);

// `surefoot_world_fits` in 2D.
SurefootResult surefoot_world2_fits(SurefootWorld world,
                                    const SurefootCapsule2 *capsule,
                                    const SurefootFilter *filter,
                                    uint32_t *result);

// Whether a point is in or on a closed part, which may be a trigger. `result` is a flag.
SurefootResult surefoot_world_is_inside(SurefootWorld world,
                                        const SurefootVec3 *point,
                                        SurefootPartId part,
                                        uint32_t *result);

// `surefoot_world_is_inside` in 2D.
SurefootResult surefoot_world2_is_inside(SurefootWorld world,
                                         const SurefootVec2 *point,
                                         SurefootPartId part,
                                         uint32_t *result);

// Whether a part would run into a character on its way to `pose`: to hold a door back instead of pushing. `result` is a
// flag.
SurefootResult surefoot_world_would_hit(SurefootWorld world,
                                        SurefootPartId part,
                                        const SurefootPose *pose,
                                        SurefootCharacter character,
                                        uint32_t *result);

// `surefoot_world_would_hit` in 2D.
SurefootResult surefoot_world2_would_hit(SurefootWorld world,
                                         SurefootPartId part,
                                         const SurefootPose2 *pose,
                                         SurefootCharacter character,
                                         uint32_t *result);

// The index of the first of a crowd that a part would run into on its way to `pose`. `result` is `SUREFOOT_NO_INDEX`
// for none.
SurefootResult surefoot_world_would_hit_crowd(SurefootWorld world,
                                              SurefootPartId part,
                                              const SurefootPose *pose,
                                              SurefootCrowd crowd,
                                              uint32_t *result);

// `surefoot_world_would_hit_crowd` in 2D.
SurefootResult surefoot_world2_would_hit_crowd(SurefootWorld world,
                                               SurefootPartId part,
                                               const SurefootPose2 *pose,
                                               SurefootCrowd crowd,
                                               uint32_t *result);

// A rail of a `SUREFOOT_RAIL_...` kind, which with the flag `closed` is a loop. Its rotations are for these `axes`.
// `closed` is a flag.
SurefootResult surefoot_rail_new(uint32_t kind,
                                 const SurefootVec3 *points,
                                 uint32_t count,
                                 uint32_t closed,
                                 SurefootAxes axes,
                                 SurefootRail *rail);

// A rail of a `SUREFOOT_RAIL_...` kind, which with the flag `closed` is a loop. `closed` is a flag.
SurefootResult surefoot_rail2_new(uint32_t kind,
                                  const SurefootVec2 *points,
                                  uint32_t count,
                                  uint32_t closed,
                                  SurefootRail *rail);

// Its whole length; of a loop, once round.
SurefootResult surefoot_rail_length(SurefootRail rail, float *result);

// Whether it is a loop. `result` is a flag.
SurefootResult surefoot_rail_is_closed(SurefootRail rail, uint32_t *result);

// How far to travel from one place to another: negative for backward, and on a loop the short way round.
SurefootResult surefoot_rail_shortest_way(SurefootRail rail, float from, float to, float *result);

// The point at a distance from the start.
SurefootResult surefoot_rail_at(SurefootRail rail, float along, SurefootRailPoint *rail_point);

// `surefoot_rail_at` in 2D.
SurefootResult surefoot_rail2_at(SurefootRail rail, float along, SurefootRailPoint2 *rail_point);

// The point of the whole rail that is nearest to `target`.
SurefootResult surefoot_rail_nearest(SurefootRail rail, const SurefootVec3 *target, SurefootRailPoint *rail_point);

// `surefoot_rail_nearest` in 2D.
SurefootResult surefoot_rail2_nearest(SurefootRail rail, const SurefootVec2 *target, SurefootRailPoint2 *rail_point);

// The point nearest to `target` on the same branch as `along`: it does not leap across a hairpin or a crossing.
SurefootResult surefoot_rail_nearest_on_branch(SurefootRail rail,
                                               float along,
                                               const SurefootVec3 *target,
                                               SurefootRailPoint *rail_point);

// `surefoot_rail_nearest_on_branch` in 2D.
SurefootResult surefoot_rail2_nearest_on_branch(SurefootRail rail,
                                                float along,
                                                const SurefootVec2 *target,
                                                SurefootRailPoint2 *rail_point);

// The rotation that takes forward along the rail at this distance. In 2D it is degrees from +x toward +y.
SurefootResult surefoot_rail_rotation(SurefootRail rail, float along, SurefootQuat *result);

// `surefoot_rail_rotation` in 2D.
SurefootResult surefoot_rail2_rotation(SurefootRail rail, float along, float *result);

// Moves `progress` by `distance`, backward if that is negative, and tells where it then is.
SurefootResult surefoot_rail_advance(SurefootRail rail,
                                     SurefootProgress progress,
                                     float distance,
                                     SurefootRailPoint *rail_point);

// `surefoot_rail_advance` in 2D.
SurefootResult surefoot_rail2_advance(SurefootRail rail,
                                      SurefootProgress progress,
                                      float distance,
                                      SurefootRailPoint2 *rail_point);

// Progress at this distance from the start.
SurefootResult surefoot_progress_new(float along, SurefootProgress *progress);

// Its distance from the start.
SurefootResult surefoot_progress_along(SurefootProgress progress, float *result);

// Its state.
SurefootResult surefoot_progress_save(SurefootProgress progress, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Goes back to a saved state.
SurefootResult surefoot_progress_restore(SurefootProgress progress, const uint8_t *bytes, uint32_t count);

// Moves `progress` for `dt` seconds toward the point nearest to `target`, and tells where it then is.
SurefootResult surefoot_follower_step(const SurefootFollower *follower,
                                      SurefootRail rail,
                                      SurefootProgress progress,
                                      const SurefootVec3 *target,
                                      float dt,
                                      SurefootRailPoint *rail_point);

// `surefoot_follower_step` in 2D.
SurefootResult surefoot_follower_step2(const SurefootFollower *follower,
                                       SurefootRail rail,
                                       SurefootProgress progress,
                                       const SurefootVec2 *target,
                                       float dt,
                                       SurefootRailPoint2 *rail_point);

// A viewer that watches all teams. It still needs an id, a sight and an eye.
SurefootResult surefoot_viewer_default(SurefootViewer *viewer);

// `surefoot_viewer_default` in 2D.
SurefootResult surefoot_viewer2_default(SurefootViewer2 *viewer);

// A target of team 1 that is plain to see. It still needs an id and a position.
SurefootResult surefoot_target_default(SurefootTarget *target);

// `surefoot_target_default` in 2D.
SurefootResult surefoot_target2_default(SurefootTarget2 *target);

// All ground is alike, and the margin is half the body's radius.
SurefootResult surefoot_costs_new(SurefootCosts *costs);

// Makes a length of ground with this tag count `factor` times, from 1 to 10,000.
SurefootResult surefoot_costs_set_tag(SurefootCosts costs, uint32_t tag, float factor);

// Keeps routes off ground with this tag, unless they start on it.
SurefootResult surefoot_costs_set_barred(SurefootCosts costs, uint32_t tag);

// The gap to keep from walls and drops where there is room.
SurefootResult surefoot_costs_set_margin(SurefootCosts costs, float margin);

// Why there is no way, if there is none. It then has no points. `result` is a `SUREFOOT_NO_WAY_...`, or 0 for none.
SurefootResult surefoot_route_no_way(SurefootRoute route, uint32_t *result);

// Its points, from the start to the goal.
SurefootResult surefoot_route_points(SurefootRoute route,
                                     SurefootRoutePoint *buffer,
                                     uint32_t capacity,
                                     uint32_t *count);

// `surefoot_route_points` in 2D.
SurefootResult surefoot_route2_points(SurefootRoute route,
                                      SurefootRoutePoint2 *buffer,
                                      uint32_t capacity,
                                      uint32_t *count);

// Where it ends, if there is a way.
SurefootResult surefoot_route_end(SurefootRoute route, SurefootVec3 *result, uint32_t *found);

// `surefoot_route_end` in 2D.
SurefootResult surefoot_route2_end(SurefootRoute route, SurefootVec2 *result, uint32_t *found);

// The sum of its legs' lengths; infinite if there is no way.
SurefootResult surefoot_route_length(SurefootRoute route, float *result);

// The way between two places for the feet. Each may be up to the body's height above its ground. `costs` is 0 for none.
SurefootResult surefoot_map_route(SurefootMap map,
                                  const SurefootVec3 *from,
                                  const SurefootVec3 *to,
                                  SurefootCosts costs,
                                  SurefootRoute *route);

// `surefoot_map_route` in 2D.
SurefootResult surefoot_map2_route(SurefootMap map,
                                   const SurefootVec2 *from,
                                   const SurefootVec2 *to,
                                   SurefootCosts costs,
                                   SurefootRoute *route);

// The way to `to`, or else to the nearest place to it that can be reached. `costs` is 0 for none.
SurefootResult surefoot_map_route_toward(SurefootMap map,
                                         const SurefootVec3 *from,
                                         const SurefootVec3 *to,
                                         SurefootCosts costs,
                                         SurefootRoute *route);

// `surefoot_map_route_toward` in 2D.
SurefootResult surefoot_map2_route_toward(SurefootMap map,
                                          const SurefootVec2 *from,
                                          const SurefootVec2 *to,
                                          SurefootCosts costs,
                                          SurefootRoute *route);

// Searches once from a goal over the whole map, for the routes of many. None if the goal is off the map. `costs` is 0
// for none. `field` is 0 for none.
SurefootResult surefoot_map_field(SurefootMap map, const SurefootVec3 *goal, SurefootCosts costs, SurefootField *field);

// `surefoot_map_field` in 2D.
SurefootResult surefoot_map2_field(SurefootMap map,
                                   const SurefootVec2 *goal,
                                   SurefootCosts costs,
                                   SurefootField *field);

// The route from a place to a field's goal, with no search. If the map has changed, the field is made again first.
SurefootResult surefoot_map_route_in(SurefootMap map,
                                     SurefootField field,
                                     const SurefootVec3 *from,
                                     SurefootRoute *route);

// `surefoot_map_route_in` in 2D.
SurefootResult surefoot_map2_route_in(SurefootMap map,
                                      SurefootField field,
                                      const SurefootVec2 *from,
                                      SurefootRoute *route);

// For a map of what is reachable from some places: bakes at once all that can now be reached from one more.
SurefootResult surefoot_map_reach_from(SurefootMap map, const SurefootVec3 *place);

// `surefoot_map_reach_from` in 2D.
SurefootResult surefoot_map2_reach_from(SurefootMap map, const SurefootVec2 *place);

// Whether there is a way, over any ground. This needs no search. `result` is a flag.
SurefootResult surefoot_map_can_reach(SurefootMap map,
                                      const SurefootVec3 *from,
                                      const SurefootVec3 *to,
                                      uint32_t *result);

// `surefoot_map_can_reach` in 2D.
SurefootResult surefoot_map2_can_reach(SurefootMap map,
                                       const SurefootVec2 *from,
                                       const SurefootVec2 *to,
                                       uint32_t *result);

// Whether a noise carries to an ear along a way of no more than `range`. It goes where the body could, and not through
// walls. Places that are off the map hear nothing. `result` is a flag.
SurefootResult surefoot_map_is_heard(SurefootMap map,
                                     const SurefootVec3 *noise,
                                     const SurefootVec3 *ear,
                                     float range,
                                     uint32_t *result);

// `surefoot_map_is_heard` in 2D.
SurefootResult surefoot_map2_is_heard(SurefootMap map,
                                      const SurefootVec2 *noise,
                                      const SurefootVec2 *ear,
                                      float range,
                                      uint32_t *result);

// A place that can be reached by a way of about `within` or less, the same for the same `seed`. All ground is about as
// likely. None if the start is off the map.
SurefootResult surefoot_map_random_place(SurefootMap map,
                                         const SurefootVec3 *from,
                                         float within,
                                         uint64_t seed,
                                         SurefootVec3 *result,
                                         uint32_t *found);

// `surefoot_map_random_place` in 2D.
SurefootResult surefoot_map2_random_place(SurefootMap map,
                                          const SurefootVec2 *from,
                                          float within,
                                          uint64_t seed,
                                          SurefootVec2 *result,
                                          uint32_t *found);

// Places for the feet, about a radius apart, that can be reached by a way of about `within` or less.
SurefootResult surefoot_map_places(SurefootMap map,
                                   const SurefootVec3 *from,
                                   float within,
                                   SurefootVec3 *buffer,
                                   uint32_t capacity,
                                   uint32_t *count);

// `surefoot_map_places` in 2D.
SurefootResult surefoot_map2_places(SurefootMap map,
                                    const SurefootVec2 *from,
                                    float within,
                                    SurefootVec2 *buffer,
                                    uint32_t capacity,
                                    uint32_t *count);

// Of those `places` that the game finds `suitable`, the nearest by the length of the way. `from` and `within` are as
// they were there.
SurefootResult surefoot_map_nearest_place(SurefootMap map,
                                          const SurefootVec3 *from,
                                          float within,
                                          const SurefootVec3 *suitable,
                                          uint32_t count,
                                          SurefootVec3 *result,
                                          uint32_t *found);

// `surefoot_map_nearest_place` in 2D.
SurefootResult surefoot_map2_nearest_place(SurefootMap map,
                                           const SurefootVec2 *from,
                                           float within,
                                           const SurefootVec2 *suitable,
                                           uint32_t count,
                                           SurefootVec2 *result,
                                           uint32_t *found);

// The nearest place, by a way of about `within` or less, at which this sight cannot see the body from `eye`.
SurefootResult surefoot_map_hiding_place(SurefootMap map,
                                         const SurefootVec3 *from,
                                         float within,
                                         SurefootWorld world,
                                         SurefootSight sight,
                                         const SurefootEye *eye,
                                         SurefootVec3 *result,
                                         uint32_t *found);

// `surefoot_map_hiding_place` in 2D.
SurefootResult surefoot_map2_hiding_place(SurefootMap map,
                                          const SurefootVec2 *from,
                                          float within,
                                          SurefootWorld world,
                                          SurefootSight sight,
                                          const SurefootEye2 *eye,
                                          SurefootVec2 *result,
                                          uint32_t *found);

// The cell in which a route from this place would start, if any. Its id holds until the map bakes its tile again.
// `result` is 0 for none.
SurefootResult surefoot_map_cell_at(SurefootMap map, const SurefootVec3 *place, uint64_t *result);

// `surefoot_map_cell_at` in 2D.
SurefootResult surefoot_map2_cell_at(SurefootMap map, const SurefootVec2 *place, uint64_t *result);

// A cell's corners, in turn. There are none if the map has no such cell.
SurefootResult surefoot_map_outline(SurefootMap map,
                                    uint64_t cell,
                                    SurefootVec3 *buffer,
                                    uint32_t capacity,
                                    uint32_t *count);

// `surefoot_map_outline` in 2D.
SurefootResult surefoot_map2_outline(SurefootMap map,
                                     uint64_t cell,
                                     SurefootVec2 *buffer,
                                     uint32_t capacity,
                                     uint32_t *count);

// The ways out of a cell, with links whether they are on or off.
SurefootResult surefoot_map_exits(SurefootMap map,
                                  uint64_t cell,
                                  SurefootExit *buffer,
                                  uint32_t capacity,
                                  uint32_t *count);

// `surefoot_map_exits` in 2D.
SurefootResult surefoot_map2_exits(SurefootMap map,
                                   uint64_t cell,
                                   SurefootExit2 *buffer,
                                   uint32_t capacity,
                                   uint32_t *count);

// The corners of its cells: convex pieces of ground, in which any straight line can be walked.
SurefootResult surefoot_map_cells(SurefootMap map, SurefootCellCorner *buffer, uint32_t capacity, uint32_t *count);

// `surefoot_map_cells` in 2D.
SurefootResult surefoot_map2_cells(SurefootMap map, SurefootCellCorner2 *buffer, uint32_t capacity, uint32_t *count);

// Its jumps, drops, one-way steps and links.
SurefootResult surefoot_map_hops(SurefootMap map, SurefootHop *buffer, uint32_t capacity, uint32_t *count);

// `surefoot_map_hops` in 2D.
SurefootResult surefoot_map2_hops(SurefootMap map, SurefootHop2 *buffer, uint32_t capacity, uint32_t *count);

// A scout with an empty cache.
SurefootResult surefoot_scout_new(SurefootScout *scout);

// `surefoot_scout_new` in 2D.
SurefootResult surefoot_scout2_new(SurefootScout *scout);

// What would happen if the character moved by `offset` from where it is. It does not change.
SurefootResult surefoot_scout_try_move(SurefootScout scout,
                                       SurefootWorld world,
                                       SurefootCharacter character,
                                       const SurefootVec3 *offset,
                                       SurefootMove *result);

// `surefoot_scout_try_move` in 2D.
SurefootResult surefoot_scout2_try_move(SurefootScout scout,
                                        SurefootWorld world,
                                        SurefootCharacter character,
                                        const SurefootVec2 *offset,
                                        SurefootMove2 *result);

// The same, going on from the end of the scout's last move.
SurefootResult surefoot_scout_try_next(SurefootScout scout,
                                       SurefootWorld world,
                                       SurefootCharacter character,
                                       const SurefootVec3 *offset,
                                       SurefootMove *result);

// `surefoot_scout_try_next` in 2D.
SurefootResult surefoot_scout2_try_next(SurefootScout scout,
                                        SurefootWorld world,
                                        SurefootCharacter character,
                                        const SurefootVec2 *offset,
                                        SurefootMove2 *result);

// The state at the end of its last move. Restore the character to it to make that move.
SurefootResult surefoot_scout_save(SurefootScout scout, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Makes any saved state of a character the one to go on from.
SurefootResult surefoot_scout_restore(SurefootScout scout, const uint8_t *bytes, uint32_t count);

// All that the last move ran into or landed on.
SurefootResult surefoot_scout_contacts(SurefootScout scout,
                                       SurefootContact *buffer,
                                       uint32_t capacity,
                                       uint32_t *count);

// `surefoot_scout_contacts` in 2D.
SurefootResult surefoot_scout2_contacts(SurefootScout scout,
                                        SurefootContact2 *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// The bytes of memory that it takes, its cache included.
SurefootResult surefoot_scout_memory_used(SurefootScout scout, uint64_t *result);

// Senses that know nothing yet.
SurefootResult surefoot_senses_new(SurefootSenses *senses);

// `surefoot_senses_new` in 2D.
SurefootResult surefoot_senses2_new(SurefootSenses *senses);

// Tests at most this many lines a tick, but always one pair's; `UINT32_MAX`, the default, is no limit. `lines` is
// `SUREFOOT_NO_INDEX` for none.
SurefootResult surefoot_senses_set_budget(SurefootSenses senses, uint32_t lines);

// Lets `dt` seconds pass, and counts the events. `offsets` are the targets' points, from their positions. A target that
// is no longer listed is out of sight; a viewer that is no longer listed forgets everything.
SurefootResult surefoot_senses_update(SurefootSenses senses,
                                      SurefootWorld world,
                                      const SurefootViewer *viewers,
                                      uint32_t viewer_count,
                                      const SurefootTarget *targets,
                                      uint32_t target_count,
                                      const SurefootVec3 *offsets,
                                      uint32_t offset_count,
                                      float dt,
                                      uint32_t *result);

// `surefoot_senses_update` in 2D.
SurefootResult surefoot_senses2_update(SurefootSenses senses,
                                       SurefootWorld world,
                                       const SurefootViewer2 *viewers,
                                       uint32_t viewer_count,
                                       const SurefootTarget2 *targets,
                                       uint32_t target_count,
                                       const SurefootVec2 *offsets,
                                       uint32_t offset_count,
                                       float dt,
                                       uint32_t *result);

// The events of the last update, in the order of the ids.
SurefootResult surefoot_senses_events(SurefootSenses senses,
                                      SurefootSightEvent *buffer,
                                      uint32_t capacity,
                                      uint32_t *count);

// Tells a viewer of a noise that a target made. It is remembered, and awareness rises by `amount`, from 0 to 1.
SurefootResult surefoot_senses_hear(SurefootSenses senses,
                                    uint64_t viewer,
                                    uint64_t target,
                                    const SurefootVec3 *position,
                                    float amount);

// `surefoot_senses_hear` in 2D.
SurefootResult surefoot_senses2_hear(SurefootSenses senses,
                                     uint64_t viewer,
                                     uint64_t target,
                                     const SurefootVec2 *position,
                                     float amount);

// What a viewer knows of a target, which may be nothing.
SurefootResult surefoot_senses_awareness(SurefootSenses senses,
                                         uint64_t viewer,
                                         uint64_t target,
                                         SurefootAwareness *awareness);

// `surefoot_senses_awareness` in 2D.
SurefootResult surefoot_senses2_awareness(SurefootSenses senses,
                                          uint64_t viewer,
                                          uint64_t target,
                                          SurefootAwareness2 *awareness);

// The ids of the targets that a viewer knows anything of, in rising order.
SurefootResult surefoot_senses_known_to(SurefootSenses senses,
                                        uint64_t viewer,
                                        uint64_t *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// How many lines the last update tested.
SurefootResult surefoot_senses_lines_tested(SurefootSenses senses, uint32_t *result);

// All that the senses carry from tick to tick.
SurefootResult surefoot_senses_save(SurefootSenses senses, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Goes back to a saved state.
SurefootResult surefoot_senses_restore(SurefootSenses senses, const uint8_t *bytes, uint32_t count);

// It knows nothing yet.
SurefootResult surefoot_attention_new(SurefootAttention *attention);

// `surefoot_attention_new` in 2D.
SurefootResult surefoot_attention2_new(SurefootAttention *attention);

// Looks at the points of a target that is at `position`, `dt` seconds after the last look, and tells what that changed.
// `factor` is the game's own, for light or crouching: 1 is plain to see, and 0 cannot be seen. `result` is a
// `SUREFOOT_CHANGE_...`, or 0 for none.
SurefootResult surefoot_attention_update(SurefootAttention attention,
                                         SurefootSight sight,
                                         SurefootWorld world,
                                         const SurefootEye *eye,
                                         const SurefootVec3 *position,
                                         const SurefootVec3 *points,
                                         uint32_t count,
                                         float factor,
                                         float dt,
                                         uint32_t *result);

// `surefoot_attention_update` in 2D.
SurefootResult surefoot_attention2_update(SurefootAttention attention,
                                          SurefootSight sight,
                                          SurefootWorld world,
                                          const SurefootEye2 *eye,
                                          const SurefootVec2 *position,
                                          const SurefootVec2 *points,
                                          uint32_t count,
                                          float factor,
                                          float dt,
                                          uint32_t *result);

// Takes in a noise: it is remembered, and awareness rises by `amount`, from 0 to 1.
SurefootResult surefoot_attention_hear(SurefootAttention attention, const SurefootVec3 *position, float amount);

// `surefoot_attention_hear` in 2D.
SurefootResult surefoot_attention2_hear(SurefootAttention attention, const SurefootVec2 *position, float amount);

// What it knows.
SurefootResult surefoot_attention_awareness(SurefootAttention attention, SurefootAwareness *awareness);

// `surefoot_attention_awareness` in 2D.
SurefootResult surefoot_attention2_awareness(SurefootAttention attention, SurefootAwareness2 *awareness);

// Its state.
SurefootResult surefoot_attention_save(SurefootAttention attention,
                                       uint8_t *buffer,
                                       uint32_t capacity,
                                       uint32_t *count);

// Goes back to a saved state.
SurefootResult surefoot_attention_restore(SurefootAttention attention, const uint8_t *bytes, uint32_t count);

// A round view of 120 degrees and 20 lengths, with a gain of 1.
SurefootResult surefoot_zone_default(SurefootZone *zone);

// A round view of 120 degrees and 20 metres, kept to 24. It notices in 1 second from close by, and in 4 at the full
// range.
SurefootResult surefoot_sight_new(SurefootSight *sight);

// Sight with one or more zones. A point counts in the first that holds it.
SurefootResult surefoot_sight_from_zones(const SurefootZone *zones, uint32_t count, SurefootSight *sight);

// The parts that block it; all by default.
SurefootResult surefoot_sight_set_filter(SurefootSight sight, const SurefootFilter *filter);

// How much awareness rises in a second of full view, and fades in a second of none; 1 and 0.25 by default.
SurefootResult surefoot_sight_set_rates(SurefootSight sight, float rise, float fade);

// For how many seconds it remembers where it last saw or heard a target; 10 by default.
SurefootResult surefoot_sight_set_memory(SurefootSight sight, float seconds);

// Looks at a target's points, such as its head, chest and knees. With the flag `in_sight`, the longer ranges for losing
// sight count. `in_sight` is a flag.
SurefootResult surefoot_sight_look(SurefootSight sight,
                                   SurefootWorld world,
                                   const SurefootEye *eye,
                                   const SurefootVec3 *points,
                                   uint32_t count,
                                   uint32_t in_sight,
                                   SurefootLook *look);

// `surefoot_sight_look` in 2D.
SurefootResult surefoot_sight_look2(SurefootSight sight,
                                    SurefootWorld world,
                                    const SurefootEye2 *eye,
                                    const SurefootVec2 *points,
                                    uint32_t count,
                                    uint32_t in_sight,
                                    SurefootLook *look);

// Every target that is seen, in the order given. `offsets` are the targets' points, from their positions.
SurefootResult surefoot_sight_all_seen(SurefootSight sight,
                                       SurefootWorld world,
                                       const SurefootEye *eye,
                                       const SurefootTarget *targets,
                                       uint32_t target_count,
                                       const SurefootVec3 *offsets,
                                       uint32_t offset_count,
                                       SurefootSeen *buffer,
                                       uint32_t capacity,
                                       uint32_t *count);

// `surefoot_sight_all_seen` in 2D.
SurefootResult surefoot_sight_all_seen2(SurefootSight sight,
                                        SurefootWorld world,
                                        const SurefootEye2 *eye,
                                        const SurefootTarget2 *targets,
                                        uint32_t target_count,
                                        const SurefootVec2 *offsets,
                                        uint32_t offset_count,
                                        SurefootSeen *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// The index of the target to lock on to. `nearness` runs from 0, for the least angle from the facing, to 1, for the
// nearest. `result` is `SUREFOOT_NO_INDEX` for none.
SurefootResult surefoot_sight_best_seen(SurefootSight sight,
                                        SurefootWorld world,
                                        const SurefootEye *eye,
                                        const SurefootTarget *targets,
                                        uint32_t target_count,
                                        const SurefootVec3 *offsets,
                                        uint32_t offset_count,
                                        float nearness,
                                        uint32_t *result);

// `surefoot_sight_best_seen` in 2D.
SurefootResult surefoot_sight_best_seen2(SurefootSight sight,
                                         SurefootWorld world,
                                         const SurefootEye2 *eye,
                                         const SurefootTarget2 *targets,
                                         uint32_t target_count,
                                         const SurefootVec2 *offsets,
                                         uint32_t offset_count,
                                         float nearness,
                                         uint32_t *result);

// The polygon of what is seen, cut by walls, for drawing. Fill it as a fan about the eye.
SurefootResult surefoot_sight_outline(SurefootSight sight,
                                      SurefootWorld world,
                                      const SurefootEye *eye,
                                      SurefootVec3 *buffer,
                                      uint32_t capacity,
                                      uint32_t *count);

// `surefoot_sight_outline` in 2D.
SurefootResult surefoot_sight_outline2(SurefootSight sight,
                                       SurefootWorld world,
                                       const SurefootEye2 *eye,
                                       SurefootVec2 *buffer,
                                       uint32_t capacity,
                                       uint32_t *count);

// With no members.
SurefootResult surefoot_simulation_new(SurefootSimulation *simulation);

// Adds an object by its handle: a world, a tile grid, a crowd with its characters, motors and agents, a lone character
// with its motor, a map, triggers, senses, an attention, a journey, a trip, a progress or a fixed step. Peers must add
// theirs in the same order. Once one is freed, saving and restoring are refused.
SurefootResult surefoot_simulation_add(SurefootSimulation simulation, uint64_t member);

// The game's own bytes, as they were last saved or restored.
SurefootResult surefoot_simulation_data(SurefootSimulation simulation,
                                        uint8_t *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// An empty one, to save into.
SurefootResult surefoot_snapshot_new(SurefootSnapshot *snapshot);

// Replaces what it holds by the states and settings of all members, between two ticks, and by `data`: the game's own
// state, as any bytes. It changes no member, but needs each alone.
SurefootResult surefoot_snapshot_save(SurefootSnapshot snapshot,
                                      SurefootSimulation simulation,
                                      const uint8_t *data,
                                      uint32_t count);

// Puts all members and the simulation's data back as they were saved, and forgets the last events and any wish or input
// for the next step. It is refused if they are other kinds, if a crowd has another length, or if it came from bytes of
// another level.
SurefootResult surefoot_snapshot_restore(SurefootSnapshot snapshot, SurefootSimulation simulation);

// One hash of all that it holds, which is the same on every machine: peers whose hashes differ have parted.
SurefootResult surefoot_snapshot_hash(SurefootSnapshot snapshot, uint64_t *result);

// Its bytes, for a file or another machine. They name the level's parts and do not hold them.
SurefootResult surefoot_snapshot_to_bytes(SurefootSnapshot snapshot,
                                          uint8_t *buffer,
                                          uint32_t capacity,
                                          uint32_t *count);

// The snapshot that gave these bytes.
SurefootResult surefoot_snapshot_from_bytes(const uint8_t *bytes, uint32_t count, SurefootSnapshot *snapshot);

// Updates `state`, and gives the wish for the character's next step of `dt` seconds, alone or in a crowd.
SurefootResult surefoot_wall_follower_wish(const SurefootWallFollower *wall_follower,
                                           SurefootWallState *state,
                                           SurefootWorld world,
                                           SurefootCharacter character,
                                           float dt,
                                           SurefootWish *wish);

// `surefoot_wall_follower_wish` in 2D.
SurefootResult surefoot_wall_follower_wish2(const SurefootWallFollower *wall_follower,
                                            SurefootWallState2 *state,
                                            SurefootWorld world,
                                            SurefootCharacter character,
                                            float dt,
                                            SurefootWish2 *wish);

// The state as bytes.
SurefootResult surefoot_wall_state_save(const SurefootWallState *wall_state,
                                        uint8_t *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// `surefoot_wall_state_save` in 2D.
SurefootResult surefoot_wall_state2_save(const SurefootWallState2 *wall_state,
                                         uint8_t *buffer,
                                         uint32_t capacity,
                                         uint32_t *count);

// The state that gave these bytes.
SurefootResult surefoot_wall_state_restore(SurefootWallState *wall_state, const uint8_t *bytes, uint32_t count);

// `surefoot_wall_state_restore` in 2D.
SurefootResult surefoot_wall_state2_restore(SurefootWallState2 *wall_state, const uint8_t *bytes, uint32_t count);

// An empty grid, whose cell (x, y) begins at origin + (x, y) * size. The 2D `axes` tell which side of a tile is its
// top. Its parts are in these `layers`, usually 1.
SurefootResult surefoot_tile_grid_new(const SurefootVec2 *origin,
                                      const SurefootVec2 *size,
                                      SurefootAxes axes,
                                      uint32_t layers,
                                      SurefootTileGrid *tile_grid);

// The tile in a cell.
SurefootResult surefoot_tile_grid_get(SurefootTileGrid tile_grid, int32_t x, int32_t y, SurefootTile *tile);

// Changes a cell. The world follows at the next `apply`.
SurefootResult surefoot_tile_grid_set(SurefootTileGrid tile_grid, int32_t x, int32_t y, const SurefootTile *tile);

// Rebuilds the parts of the chunks that have changed. Always give it the same world.
SurefootResult surefoot_tile_grid_apply(SurefootTileGrid tile_grid, SurefootWorld world);

// The cell that holds a point.
SurefootResult surefoot_tile_grid_cell_at(SurefootTileGrid tile_grid,
                                          const SurefootVec2 *point,
                                          int32_t *x,
                                          int32_t *y);

// The parts that stand for it in `world`.
SurefootResult surefoot_tile_grid_parts(SurefootTileGrid tile_grid,
                                        SurefootWorld world,
                                        SurefootPartId *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// A copy, to roll back to with a copy of its world.
SurefootResult surefoot_tile_grid_clone(SurefootTileGrid tile_grid, SurefootTileGrid *result);

// The wish for the next step toward `target`, which may move from tick to tick.
SurefootResult surefoot_traveller_to_point(const SurefootTraveller *traveller,
                                           SurefootTrip trip,
                                           SurefootCharacter character,
                                           const SurefootVec3 *target,
                                           float dt,
                                           SurefootWish *wish);

// `surefoot_traveller_to_point` in 2D.
SurefootResult surefoot_traveller_to_point2(const SurefootTraveller *traveller,
                                            SurefootTrip trip,
                                            SurefootCharacter character,
                                            const SurefootVec2 *target,
                                            float dt,
                                            SurefootWish2 *wish);

// The wish for the next step along waypoints, such as a path from a navmesh. It heads for the next one when it is
// within its radius of a waypoint. A closed path is a patrol that never arrives, and an empty one has arrived. `ends`
// is a `SUREFOOT_ENDS_...`.
SurefootResult surefoot_traveller_along_waypoints(const SurefootTraveller *traveller,
                                                  SurefootTrip trip,
                                                  SurefootCharacter character,
                                                  const SurefootVec3 *waypoints,
                                                  uint32_t count,
                                                  uint32_t ends,
                                                  float dt,
                                                  SurefootWish *wish);

// `surefoot_traveller_along_waypoints` in 2D.
SurefootResult surefoot_traveller_along_waypoints2(const SurefootTraveller *traveller,
                                                   SurefootTrip trip,
                                                   SurefootCharacter character,
                                                   const SurefootVec2 *waypoints,
                                                   uint32_t count,
                                                   uint32_t ends,
                                                   float dt,
                                                   SurefootWish2 *wish);

// The wish for the next step along a rail. It heads for a point of the rail that keeps about a radius ahead, so it
// takes crossings and hairpins in order. On a closed rail it never arrives.
SurefootResult surefoot_traveller_along_rail(const SurefootTraveller *traveller,
                                             SurefootTrip trip,
                                             SurefootCharacter character,
                                             SurefootRail rail,
                                             float dt,
                                             SurefootWish *wish);

// `surefoot_traveller_along_rail` in 2D.
SurefootResult surefoot_traveller_along_rail2(const SurefootTraveller *traveller,
                                              SurefootTrip trip,
                                              SurefootCharacter character,
                                              SurefootRail rail,
                                              float dt,
                                              SurefootWish2 *wish);

// The wish for the next step of a journey. The character must be like the body that the map was baked for.
SurefootResult surefoot_traveller_by_route(const SurefootTraveller *traveller,
                                           SurefootJourney journey,
                                           SurefootMap map,
                                           SurefootCharacter character,
                                           float dt,
                                           SurefootWish *wish);

// `surefoot_traveller_by_route` in 2D.
SurefootResult surefoot_traveller_by_route2(const SurefootTraveller *traveller,
                                            SurefootJourney journey,
                                            SurefootMap map,
                                            SurefootCharacter character,
                                            float dt,
                                            SurefootWish2 *wish);

// The next step of a journey as input for the character's motor, on a map that was baked for that.
SurefootResult surefoot_traveller_input_by_route(const SurefootTraveller *traveller,
                                                 SurefootJourney journey,
                                                 SurefootMap map,
                                                 SurefootCharacter character,
                                                 float dt,
                                                 SurefootMotorInput *motor_input);

// `surefoot_traveller_input_by_route` in 2D.
SurefootResult surefoot_traveller_input_by_route2(const SurefootTraveller *traveller,
                                                  SurefootJourney journey,
                                                  SurefootMap map,
                                                  SurefootCharacter character,
                                                  float dt,
                                                  SurefootMotorInput2 *motor_input);

// The start of any path.
SurefootResult surefoot_trip_new(SurefootTrip *trip);

// A trip that heads first for the waypoint with this index.
SurefootResult surefoot_trip_from_waypoint(uint32_t waypoint, SurefootTrip *trip);

// A trip that joins its rail at this distance from the start.
SurefootResult surefoot_trip_from_along(float along, SurefootTrip *trip);

// How it was going when the last wish was made. `result` is a `SUREFOOT_STATUS_...`.
SurefootResult surefoot_trip_status(SurefootTrip trip, uint32_t *result);

// The index of the waypoint that it heads for.
SurefootResult surefoot_trip_waypoint(SurefootTrip trip, uint32_t *result);

// The distance from the rail's start of the point that it heads for, a little ahead of the body.
SurefootResult surefoot_trip_along(SurefootTrip trip, float *result);

// Its state.
SurefootResult surefoot_trip_save(SurefootTrip trip, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Goes back to a saved state.
SurefootResult surefoot_trip_restore(SurefootTrip trip, const uint8_t *bytes, uint32_t count);

// To a place for the feet.
SurefootResult surefoot_journey_to(const SurefootVec3 *goal, SurefootJourney *journey);

// `surefoot_journey_to` in 2D.
SurefootResult surefoot_journey2_to(const SurefootVec2 *goal, SurefootJourney *journey);

// Along a route that has been found already on the same map.
SurefootResult surefoot_journey_along(SurefootRoute route, SurefootJourney *journey);

// Takes a copy of these costs.
SurefootResult surefoot_journey_set_costs(SurefootJourney journey, SurefootCosts costs);

// Where there is no way, it goes to the nearest place that it can reach, and has then arrived.
SurefootResult surefoot_journey_set_or_nearest(SurefootJourney journey);

// Moves the goal. For a chase, call this at every tick: it searches again only when the goal has moved far enough to
// matter.
SurefootResult surefoot_journey_set_goal(SurefootJourney journey, const SurefootVec3 *goal);

// `surefoot_journey_set_goal` in 2D.
SurefootResult surefoot_journey2_set_goal(SurefootJourney journey, const SurefootVec2 *goal);

// How it was going when the last wish was made. `result` is a `SUREFOOT_STATUS_...`.
SurefootResult surefoot_journey_status(SurefootJourney journey, uint32_t *result);

// Why it has no way, if it has none. `result` is a `SUREFOOT_NO_WAY_...`, or 0 for none.
SurefootResult surefoot_journey_no_way(SurefootJourney journey, uint32_t *result);

// A level unit vector that turns toward where it goes, at 720 degrees a second; zero until it has set off.
SurefootResult surefoot_journey_facing(SurefootJourney journey, SurefootVec3 *result);

// `surefoot_journey_facing` in 2D.
SurefootResult surefoot_journey2_facing(SurefootJourney journey, SurefootVec2 *result);

// The number of the link that it has reached, if any. It stands still until the game calls `finish_link`. `result` is
// `SUREFOOT_NO_INDEX` for none.
SurefootResult surefoot_journey_link(SurefootJourney journey, uint32_t *result);

// Says that the body has climbed the ladder or has been teleported, or that the door is open. It walks straight to the
// link's end from wherever it is, and goes on from there.
SurefootResult surefoot_journey_finish_link(SurefootJourney journey);

// Its goal, its route and how far it has come.
SurefootResult surefoot_journey_save(SurefootJourney journey, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Goes back to a saved state.
SurefootResult surefoot_journey_restore(SurefootJourney journey, const uint8_t *bytes, uint32_t count);

// With nobody in any trigger.
SurefootResult surefoot_triggers_new(SurefootTriggers *triggers);

// `surefoot_triggers_new` in 2D.
SurefootResult surefoot_triggers2_new(SurefootTriggers *triggers);

// Call it after each step of one character, under an id of the game's choosing. It counts the events.
SurefootResult surefoot_triggers_update(SurefootTriggers triggers,
                                        SurefootWorld world,
                                        SurefootCharacter character,
                                        uint64_t id,
                                        uint32_t *result);

// The same for a crowd, with an id for each index. `count` is the crowd's length. Whoever is no longer listed leaves
// all triggers.
SurefootResult surefoot_triggers_update_crowd(SurefootTriggers triggers,
                                              SurefootWorld world,
                                              SurefootCrowd crowd,
                                              const uint64_t *ids,
                                              uint32_t count,
                                              uint32_t *result);

// The events of the last update, by id and then by key.
SurefootResult surefoot_triggers_events(SurefootTriggers triggers,
                                        SurefootTriggerEvent *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// The keys of the triggers that a character was in at the last update, in rising order.
SurefootResult surefoot_triggers_around(SurefootTriggers triggers,
                                        uint64_t character,
                                        uint64_t *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// Who is in which trigger.
SurefootResult surefoot_triggers_save(SurefootTriggers triggers, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Goes back to a saved state.
SurefootResult surefoot_triggers_restore(SurefootTriggers triggers, const uint8_t *bytes, uint32_t count);

// The part of this vector along `axis`: (v·u / u·u) u. Zero if `axis` is zero.
SurefootResult surefoot_vec3_project_onto(const SurefootVec3 *vector, const SurefootVec3 *axis, SurefootVec3 *result);

// `surefoot_vec3_project_onto` in 2D.
SurefootResult surefoot_vec2_project_onto(const SurefootVec2 *vector, const SurefootVec2 *axis, SurefootVec2 *result);

// The length of the part along `axis`, negative if it points against it. 0 if `axis` is zero.
SurefootResult surefoot_vec3_length_along(const SurefootVec3 *vector, const SurefootVec3 *axis, float *result);

// `surefoot_vec3_length_along` in 2D.
SurefootResult surefoot_vec2_length_along(const SurefootVec2 *vector, const SurefootVec2 *axis, float *result);

// What is left of this motion along a surface: v - n (v·n), its projection on the plane. Unchanged if `normal` is
// zero.
SurefootResult surefoot_vec3_slide(const SurefootVec3 *vector, const SurefootVec3 *normal, SurefootVec3 *result);

// `surefoot_vec3_slide` in 2D.
SurefootResult surefoot_vec2_slide(const SurefootVec2 *vector, const SurefootVec2 *normal, SurefootVec2 *result);

// This motion after bouncing off a surface: v - 2n (v·n). Unchanged if `normal` is zero.
SurefootResult surefoot_vec3_reflect(const SurefootVec3 *vector, const SurefootVec3 *normal, SurefootVec3 *result);

// `surefoot_vec3_reflect` in 2D.
SurefootResult surefoot_vec2_reflect(const SurefootVec2 *vector, const SurefootVec2 *normal, SurefootVec2 *result);

// The unit direction of this motion's projection on a slope; zero if it goes straight into it. Seen from above it bends
// across the slope; `along_slope` does not.
SurefootResult surefoot_vec3_slide_direction(const SurefootVec3 *vector,
                                             const SurefootVec3 *normal,
                                             SurefootVec3 *result);

// `surefoot_vec3_slide_direction` in 2D.
SurefootResult surefoot_vec2_slide_direction(const SurefootVec2 *vector,
                                             const SurefootVec2 *normal,
                                             SurefootVec2 *result);

// The level part of this motion, tilted to lie on a slope with its length and its heading kept. Zero if the slope is
// upright.
SurefootResult surefoot_vec3_along_slope(const SurefootVec3 *vector,
                                         const SurefootVec3 *normal,
                                         const SurefootVec3 *up,
                                         SurefootVec3 *result);

// `surefoot_vec3_along_slope` in 2D.
SurefootResult surefoot_vec2_along_slope(const SurefootVec2 *vector,
                                         const SurefootVec2 *normal,
                                         const SurefootVec2 *up,
                                         SurefootVec2 *result);

// The nearest point of the plane (in 2D, the line) through `origin` that faces `normal`. This point itself if `normal`
// is zero.
SurefootResult surefoot_vec3_nearest_on_plane(const SurefootVec3 *vector,
                                              const SurefootVec3 *origin,
                                              const SurefootVec3 *normal,
                                              SurefootVec3 *result);

// `surefoot_vec3_nearest_on_plane` in 2D.
SurefootResult surefoot_vec2_nearest_on_plane(const SurefootVec2 *vector,
                                              const SurefootVec2 *origin,
                                              const SurefootVec2 *normal,
                                              SurefootVec2 *result);

// The nearest point of the endless line through `a` and `b`; `a` if they are the same.
SurefootResult surefoot_vec3_nearest_on_line(const SurefootVec3 *vector,
                                             const SurefootVec3 *a,
                                             const SurefootVec3 *b,
                                             SurefootVec3 *result);

// `surefoot_vec3_nearest_on_line` in 2D.
SurefootResult surefoot_vec2_nearest_on_line(const SurefootVec2 *vector,
                                             const SurefootVec2 *a,
                                             const SurefootVec2 *b,
                                             SurefootVec2 *result);

// The nearest point of the segment from `a` to `b`; `a` if they are the same.
SurefootResult surefoot_vec3_nearest_on_segment(const SurefootVec3 *vector,
                                                const SurefootVec3 *a,
                                                const SurefootVec3 *b,
                                                SurefootVec3 *result);

// `surefoot_vec3_nearest_on_segment` in 2D.
SurefootResult surefoot_vec2_nearest_on_segment(const SurefootVec2 *vector,
                                                const SurefootVec2 *a,
                                                const SurefootVec2 *b,
                                                SurefootVec2 *result);

// This point after easing toward `target` for `dt` seconds at `rate` a second, the same at every frame rate.
SurefootResult surefoot_vec3_smooth_toward(const SurefootVec3 *vector,
                                           const SurefootVec3 *target,
                                           float rate,
                                           float dt,
                                           SurefootVec3 *result);

// `surefoot_vec3_smooth_toward` in 2D.
SurefootResult surefoot_vec2_smooth_toward(const SurefootVec2 *vector,
                                           const SurefootVec2 *target,
                                           float rate,
                                           float dt,
                                           SurefootVec2 *result);

// The angle between two directions, 0 to 180 degrees; 0 if either is zero.
SurefootResult surefoot_vec3_angle_to(const SurefootVec3 *vector, const SurefootVec3 *other, float *result);

// `surefoot_vec3_angle_to` in 2D.
SurefootResult surefoot_vec2_angle_to(const SurefootVec2 *vector, const SurefootVec2 *other, float *result);

// Whether no coordinate is NaN or infinite. `result` is a flag.
SurefootResult surefoot_vec3_is_finite(const SurefootVec3 *vector, uint32_t *result);

// `surefoot_vec3_is_finite` in 2D.
SurefootResult surefoot_vec2_is_finite(const SurefootVec2 *vector, uint32_t *result);

// The squared length, which is cheaper than the length.
SurefootResult surefoot_vec3_length_squared(const SurefootVec3 *vector, float *result);

// `surefoot_vec3_length_squared` in 2D.
SurefootResult surefoot_vec2_length_squared(const SurefootVec2 *vector, float *result);

// The length, right for tiny and huge vectors too; 0 if a coordinate is NaN.
SurefootResult surefoot_vec3_length(const SurefootVec3 *vector, float *result);

// `surefoot_vec3_length` in 2D.
SurefootResult surefoot_vec2_length(const SurefootVec2 *vector, float *result);

// The distance to another point.
SurefootResult surefoot_vec3_distance(const SurefootVec3 *vector, const SurefootVec3 *other, float *result);

// `surefoot_vec3_distance` in 2D.
SurefootResult surefoot_vec2_distance(const SurefootVec2 *vector, const SurefootVec2 *other, float *result);

// The same direction at length 1; `fallback` if the vector is zero or not finite.
SurefootResult surefoot_vec3_normalize_or(const SurefootVec3 *vector,
                                          const SurefootVec3 *fallback,
                                          SurefootVec3 *result);

// `surefoot_vec3_normalize_or` in 2D.
SurefootResult surefoot_vec2_normalize_or(const SurefootVec2 *vector,
                                          const SurefootVec2 *fallback,
                                          SurefootVec2 *result);

// The same direction at length 1; zero if the vector is zero or not finite.
SurefootResult surefoot_vec3_normalize_or_zero(const SurefootVec3 *vector, SurefootVec3 *result);

// `surefoot_vec3_normalize_or_zero` in 2D.
SurefootResult surefoot_vec2_normalize_or_zero(const SurefootVec2 *vector, SurefootVec2 *result);

// The point a share `t` of the way to `other`.
SurefootResult surefoot_vec3_lerp(const SurefootVec3 *vector, const SurefootVec3 *other, float t, SurefootVec3 *result);

// `surefoot_vec3_lerp` in 2D.
SurefootResult surefoot_vec2_lerp(const SurefootVec2 *vector, const SurefootVec2 *other, float t, SurefootVec2 *result);

// The lesser of each coordinate.
SurefootResult surefoot_vec3_min(const SurefootVec3 *vector, const SurefootVec3 *other, SurefootVec3 *result);

// `surefoot_vec3_min` in 2D.
SurefootResult surefoot_vec2_min(const SurefootVec2 *vector, const SurefootVec2 *other, SurefootVec2 *result);

// The greater of each coordinate.
SurefootResult surefoot_vec3_max(const SurefootVec3 *vector, const SurefootVec3 *other, SurefootVec3 *result);

// `surefoot_vec3_max` in 2D.
SurefootResult surefoot_vec2_max(const SurefootVec2 *vector, const SurefootVec2 *other, SurefootVec2 *result);

// The size of each coordinate.
SurefootResult surefoot_vec3_abs(const SurefootVec3 *vector, SurefootVec3 *result);

// `surefoot_vec3_abs` in 2D.
SurefootResult surefoot_vec2_abs(const SurefootVec2 *vector, SurefootVec2 *result);

// The dot product: the two lengths times the cosine of the angle between.
SurefootResult surefoot_vec3_dot(const SurefootVec3 *vector, const SurefootVec3 *other, float *result);

// `surefoot_vec3_dot` in 2D.
SurefootResult surefoot_vec2_dot(const SurefootVec2 *vector, const SurefootVec2 *other, float *result);

// The cross product: square to both, and as long as the area that they span. x × y = z.
SurefootResult surefoot_vec3_cross(const SurefootVec3 *vector, const SurefootVec3 *other, SurefootVec3 *result);

// The unit normal of the plane through three points, along (second - first) × (third - first). None if they lie on one
// line or are not finite.
SurefootResult surefoot_vec3_plane_normal(const SurefootVec3 *first,
                                          const SurefootVec3 *second,
                                          const SurefootVec3 *third,
                                          SurefootVec3 *result,
                                          uint32_t *found);

// The turn about `axis` that leads to `other`, over -180 and up to 180 degrees; about +z, a positive one takes +x
// toward +y. Parts along the axis do not count. 0 if either lies along the axis, or any of the three is zero.
SurefootResult surefoot_vec3_signed_angle_to(const SurefootVec3 *vector,
                                             const SurefootVec3 *other,
                                             const SurefootVec3 *axis,
                                             float *result);

// The cross product: the two lengths times the sine of the turn to `other`, positive from +x toward +y.
SurefootResult surefoot_vec2_cross(const SurefootVec2 *vector, const SurefootVec2 *other, float *result);

// This vector after a quarter turn from +x toward +y: a normal of a line along it.
SurefootResult surefoot_vec2_perpendicular(const SurefootVec2 *vector, SurefootVec2 *result);

// This vector turned by `degrees`, positive from +x toward +y.
SurefootResult surefoot_vec2_rotate(const SurefootVec2 *vector, float degrees, SurefootVec2 *result);

// The turn to `other`, over -180 and up to 180 degrees, positive from +x toward +y. 0 if either is zero.
SurefootResult surefoot_vec2_signed_angle_to(const SurefootVec2 *vector, const SurefootVec2 *other, float *result);

// A turn by `degrees` about `axis`; about +z, a positive one takes +x toward +y. No rotation if the axis is zero or
// either is not finite.
SurefootResult surefoot_quat_from_axis_angle(const SurefootVec3 *axis, float degrees, SurefootQuat *quat);

// The least rotation that takes one direction to another; none if either is zero.
SurefootResult surefoot_quat_between(const SurefootVec3 *from, const SurefootVec3 *to, SurefootQuat *quat);

// The same rotation at length 1; none if the quaternion is zero or not finite.
SurefootResult surefoot_quat_try_normalize(const SurefootQuat *quat, SurefootQuat *result, uint32_t *found);

// The rotation that undoes this one.
SurefootResult surefoot_quat_inverse(const SurefootQuat *quat, SurefootQuat *result);

// The angle of the turn to `other`, 0 to 180 degrees.
SurefootResult surefoot_quat_angle_to(const SurefootQuat *quat, const SurefootQuat *other, float *result);

// The rotation a `share` (held within 0 to 1) of the way to `other`, the short way round and at an even speed.
SurefootResult surefoot_quat_slerp(const SurefootQuat *quat,
                                   const SurefootQuat *other,
                                   float share,
                                   SurefootQuat *result);

// This rotation after turning toward `target` for `dt` seconds at `speed` degrees a second.
SurefootResult surefoot_quat_turn_toward(const SurefootQuat *quat,
                                         const SurefootQuat *target,
                                         float speed,
                                         float dt,
                                         SurefootQuat *result);

// This rotation after easing toward `target` for `dt` seconds at `rate` a second.
SurefootResult surefoot_quat_smooth_toward(const SurefootQuat *quat,
                                           const SurefootQuat *target,
                                           float rate,
                                           float dt,
                                           SurefootQuat *result);

// A vector, turned by it.
SurefootResult surefoot_quat_rotate(const SurefootQuat *quat, const SurefootVec3 *vector, SurefootVec3 *result);

// The rotation that turns by `first`, and then by this one.
SurefootResult surefoot_quat_after(const SurefootQuat *quat, const SurefootQuat *first, SurefootQuat *result);

// With everything at rest where it is. Make a new one for a cut.
SurefootResult surefoot_interpolator_new(SurefootWorld world,
                                         SurefootCharacter character,
                                         SurefootInterpolator *interpolator);

// Call it after each step of `dt` seconds, with the `velocity`, `carried` and `climbed` of that step's report.
SurefootResult surefoot_interpolator_follow(SurefootInterpolator interpolator,
                                            SurefootWorld world,
                                            SurefootCharacter character,
                                            const SurefootVec3 *velocity,
                                            const SurefootVec3 *carried,
                                            float climbed,
                                            float dt);

// `surefoot_interpolator_follow` in 2D.
SurefootResult surefoot_interpolator2_follow(SurefootInterpolator interpolator,
                                             SurefootWorld world,
                                             SurefootCharacter character,
                                             const SurefootVec2 *velocity,
                                             const SurefootVec2 *carried,
                                             float climbed,
                                             float dt);

// Where to draw the character, a `share` from 0 to 1 of the way through the last step.
SurefootResult surefoot_interpolator_position(SurefootInterpolator interpolator, float share, SurefootVec3 *result);

// `surefoot_interpolator_position` in 2D.
SurefootResult surefoot_interpolator2_position(SurefootInterpolator interpolator, float share, SurefootVec2 *result);

// The same with the jolts of stairs eased out, as if on a ramp.
SurefootResult surefoot_interpolator_smooth_position(SurefootInterpolator interpolator,
                                                     float share,
                                                     SurefootVec3 *result);

// `surefoot_interpolator_smooth_position` in 2D.
SurefootResult surefoot_interpolator2_smooth_position(SurefootInterpolator interpolator,
                                                      float share,
                                                      SurefootVec2 *result);

// Where to draw any part at that share of the last step.
SurefootResult surefoot_interpolator_pose(SurefootInterpolator interpolator,
                                          SurefootWorld world,
                                          SurefootPartId part,
                                          float share,
                                          SurefootPose *pose);

// `surefoot_interpolator_pose` in 2D.
SurefootResult surefoot_interpolator2_pose(SurefootInterpolator interpolator,
                                           SurefootWorld world,
                                           SurefootPartId part,
                                           float share,
                                           SurefootPose2 *pose);

// A camera at most `distance` from a character.
SurefootResult surefoot_follow_camera_new(SurefootWorld world,
                                          SurefootCharacter character,
                                          float distance,
                                          SurefootFollowCamera *follow_camera);

// Call it after each step of `dt` seconds, with the `velocity`, `carried` and `climbed` of that step's report.
SurefootResult surefoot_follow_camera_follow(SurefootFollowCamera follow_camera,
                                             SurefootWorld world,
                                             SurefootCharacter character,
                                             const SurefootVec3 *velocity,
                                             const SurefootVec3 *carried,
                                             float climbed,
                                             float dt);

// `surefoot_follow_camera_follow` in 2D.
SurefootResult surefoot_follow_camera2_follow(SurefootFollowCamera follow_camera,
                                              SurefootWorld world,
                                              SurefootCharacter character,
                                              const SurefootVec2 *velocity,
                                              const SurefootVec2 *carried,
                                              float climbed,
                                              float dt);

// The view along `look`, which may have any length, at a `share` of the last step and `dt` seconds after the last view.
SurefootResult surefoot_follow_camera_view(SurefootFollowCamera follow_camera,
                                           SurefootWorld world,
                                           SurefootCharacter character,
                                           const SurefootVec3 *look,
                                           float share,
                                           float dt,
                                           SurefootCameraView *camera_view);

// `surefoot_follow_camera_view` in 2D.
SurefootResult surefoot_follow_camera2_view(SurefootFollowCamera follow_camera,
                                            SurefootWorld world,
                                            SurefootCharacter character,
                                            const SurefootVec2 *look,
                                            float share,
                                            float dt,
                                            SurefootCameraView2 *camera_view);

// A copy of its interpolator as of the last step, which draws the character and the parts so that they agree with it.
SurefootResult surefoot_follow_camera_interpolator(SurefootFollowCamera follow_camera,
                                                   SurefootInterpolator *interpolator);

// The arm's length where nothing is in the way.
SurefootResult surefoot_follow_camera_distance(SurefootFollowCamera follow_camera, float *result);

// Sets the arm's length, 0 or more.
SurefootResult surefoot_follow_camera_set_distance(SurefootFollowCamera follow_camera, float distance);

// How high it looks at the character, as a share of its height; 0.75 by default.
SurefootResult surefoot_follow_camera_height(SurefootFollowCamera follow_camera, float *result);

// Sets that share, from 0 to 10.
SurefootResult surefoot_follow_camera_set_height(SurefootFollowCamera follow_camera, float height);

// How far it moves what it looks at, in the world's axes; zero by default.
SurefootResult surefoot_follow_camera_offset(SurefootFollowCamera follow_camera, SurefootVec3 *result);

// `surefoot_follow_camera_offset` in 2D.
SurefootResult surefoot_follow_camera2_offset(SurefootFollowCamera follow_camera, SurefootVec2 *result);

// Moves what it looks at, as far as walls allow: over a shoulder, or in 2D ahead.
SurefootResult surefoot_follow_camera_set_offset(SurefootFollowCamera follow_camera, const SurefootVec3 *offset);

// `surefoot_follow_camera_set_offset` in 2D.
SurefootResult surefoot_follow_camera2_set_offset(SurefootFollowCamera follow_camera, const SurefootVec2 *offset);

// How quickly it eases back out, as a rate a second; 4 by default.
SurefootResult surefoot_follow_camera_recovery(SurefootFollowCamera follow_camera, float *result);

// Sets that rate, 0 or more.
SurefootResult surefoot_follow_camera_set_recovery(SurefootFollowCamera follow_camera, float recovery);

// The parts that it keeps out of; by default the character's.
SurefootResult surefoot_follow_camera_filter(SurefootFollowCamera follow_camera, SurefootFilter *filter);

// Sets the parts that it keeps out of.
SurefootResult surefoot_follow_camera_set_filter(SurefootFollowCamera follow_camera, const SurefootFilter *filter);

// An empty world.
SurefootResult surefoot_world_new(SurefootWorld *world);

// `surefoot_world_new` in 2D.
SurefootResult surefoot_world2_new(SurefootWorld *world);

// A copy, which shares the meshes.
SurefootResult surefoot_world_clone(SurefootWorld world, SurefootWorld *result);

// Adds a part, in a time that does not depend on the size of its mesh.
SurefootResult surefoot_world_add(SurefootWorld world,
                                  SurefootMesh mesh,
                                  const SurefootPart *part,
                                  SurefootPartId *result);

// `surefoot_world_add` in 2D.
SurefootResult surefoot_world2_add(SurefootWorld world,
                                   SurefootMesh mesh,
                                   const SurefootPart2 *part,
                                   SurefootPartId *result);

// Removes a part. Whoever stood on it falls.
SurefootResult surefoot_world_remove(SurefootWorld world, SurefootPartId part);

// Moves a part to a new pose. At their next step, characters on it are carried and those anywhere in its way are
// pushed.
SurefootResult surefoot_world_move_part(SurefootWorld world, SurefootPartId part, const SurefootPose *pose);

// `surefoot_world_move_part` in 2D.
SurefootResult surefoot_world2_move_part(SurefootWorld world, SurefootPartId part, const SurefootPose2 *pose);

// Makes a part jump to a new pose. It leaves its riders behind and meets nobody on the way.
SurefootResult surefoot_world_teleport_part(SurefootWorld world, SurefootPartId part, const SurefootPose *pose);

// `surefoot_world_teleport_part` in 2D.
SurefootResult surefoot_world2_teleport_part(SurefootWorld world, SurefootPartId part, const SurefootPose2 *pose);

// Changes how fast a part's surface moves while it stays put, as a belt's does. It becomes a moving part.
SurefootResult surefoot_world_set_surface_velocity(SurefootWorld world,
                                                   SurefootPartId part,
                                                   const SurefootVec3 *velocity);

// `surefoot_world_set_surface_velocity` in 2D.
SurefootResult surefoot_world2_set_surface_velocity(SurefootWorld world,
                                                    SurefootPartId part,
                                                    const SurefootVec2 *velocity);

// Switches a part off, or on again. While it is off, nothing meets it. Unlike a removal, this is saved with the poses.
// `enabled` is a flag.
SurefootResult surefoot_world_set_enabled(SurefootWorld world, SurefootPartId part, uint32_t enabled);

// Whether the part is in the world and not switched off. `result` is a flag.
SurefootResult surefoot_world_is_enabled(SurefootWorld world, SurefootPartId part, uint32_t *result);

// Moves a part unless that would crush the character, and says whether it did: for a door that pushes but never
// squeezes. `result` is a flag.
SurefootResult surefoot_world_try_move_part(SurefootWorld world,
                                            SurefootPartId part,
                                            const SurefootPose *pose,
                                            SurefootCharacter character,
                                            uint32_t *result);

// `surefoot_world_try_move_part` in 2D.
SurefootResult surefoot_world2_try_move_part(SurefootWorld world,
                                             SurefootPartId part,
                                             const SurefootPose2 *pose,
                                             SurefootCharacter character,
                                             uint32_t *result);

// Moves a part unless that would crush one of a crowd. Then nothing moves, and it gives that one's index. `result` is
// `SUREFOOT_NO_INDEX` for none.
SurefootResult surefoot_world_try_move_part_crowd(SurefootWorld world,
                                                  SurefootPartId part,
                                                  const SurefootPose *pose,
                                                  SurefootCrowd crowd,
                                                  uint32_t *result);

// `surefoot_world_try_move_part_crowd` in 2D.
SurefootResult surefoot_world2_try_move_part_crowd(SurefootWorld world,
                                                   SurefootPartId part,
                                                   const SurefootPose2 *pose,
                                                   SurefootCrowd crowd,
                                                   uint32_t *result);

// Whether the part is still in the world. `result` is a flag.
SurefootResult surefoot_world_contains(SurefootWorld world, SurefootPartId part, uint32_t *result);

// Where a part is.
SurefootResult surefoot_world_pose(SurefootWorld world, SurefootPartId part, SurefootPose *pose);

// `surefoot_world_pose` in 2D.
SurefootResult surefoot_world2_pose(SurefootWorld world, SurefootPartId part, SurefootPose2 *pose);

// A part's key.
SurefootResult surefoot_world_key(SurefootWorld world, SurefootPartId part, uint64_t *result);

// The part with this key, if there is one. `result` is 0 for none.
SurefootResult surefoot_world_find(SurefootWorld world, uint64_t key, SurefootPartId *result);

// All parts, in the order of their keys.
SurefootResult surefoot_world_parts(SurefootWorld world, SurefootPartId *buffer, uint32_t capacity, uint32_t *count);

// A hash of every part as it is now, and of the simulation's version. Peers whose hashes are equal get the same bits
// from the same steps, if they use the same release.
SurefootResult surefoot_world_hash(SurefootWorld world, uint64_t *result);

// The poses of the moving parts.
SurefootResult surefoot_world_save_poses(SurefootWorld world, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Puts the moving parts back where they were, by their keys. Adding and removing are not undone.
SurefootResult surefoot_world_restore_poses(SurefootWorld world, const uint8_t *bytes, uint32_t count);

// The three corners of each of a part's triangles, where they are now, for drawing. Empty if it has been removed.
SurefootResult surefoot_world_triangles(SurefootWorld world,
                                        SurefootPartId part,
                                        SurefootVec3 *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// The two ends of each of a part's segments, where they are now, for drawing. Empty if it has been removed.
SurefootResult surefoot_world2_segments(SurefootWorld world,
                                        SurefootPartId part,
                                        SurefootVec2 *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

#ifdef __cplusplus
}
#endif

#endif
