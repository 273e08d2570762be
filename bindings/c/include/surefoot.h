// surefoot: how game characters walk, face and see. MIT or Apache 2.0.
// Generated from crates/ffi: do not edit. The manual is docs/c.md.
//
// Results     A call returns SUREFOOT_OK or an error, and surefoot_last_error() says why. A refused
//             call changes nothing. Outputs come last, by pointer.
// Pointers    None is kept after a call. None may be null, except a filter and an empty array.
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

// A bug in surefoot. The objects that the call was changing can now only be freed.
// For a character in a crowd that is the whole crowd, which is freed by its own handle.
#define SUREFOOT_ERROR_PANIC 7

// Stands for no index, or no sector.
#define SUREFOOT_NO_INDEX 4294967295

// Rises when functions or fields are added. None is ever changed or taken away.
#define SUREFOOT_ABI_VERSION 1

// Straight pieces from point to point.
#define SUREFOOT_RAIL_POLYLINE 0

// A smooth curve through the points.
#define SUREFOOT_RAIL_SMOOTH 1

// Cubic Bezier curves: a start, then two handles and an end for each curve.
#define SUREFOOT_RAIL_BEZIER 2

// Nothing holds it up. A free or top-down move always ends so.
#define SUREFOOT_GROUND_AIR 0

// It stands on ground within its slope limit, or on the edge of a step.
#define SUREFOOT_GROUND_WALKABLE 1

// It is held up between steep faces, or by another character.
#define SUREFOOT_GROUND_WEDGED 2

// It slides down a face that is too steep.
#define SUREFOOT_GROUND_STEEP 3

// The target is in sight, and awareness has reached 1.
#define SUREFOOT_CHANGE_NOTICED 1

// A target that was noticed has gone out of sight.
#define SUREFOOT_CHANGE_LOST 2

// The memory of where the target was has run out.
#define SUREFOOT_CHANGE_FORGOTTEN 3

// The target is beyond the range of every zone that faces it.
#define SUREFOOT_LOOK_TOO_FAR 0

// It is within some zone's range, but outside every zone's angle.
#define SUREFOOT_LOOK_OUT_OF_VIEW 1

// It is in range and in view, but something is in the way.
#define SUREFOOT_LOOK_HIDDEN 2

// At least one of its points is seen.
#define SUREFOOT_LOOK_SEEN 3

// Whichever hand takes the smaller turn at the first wall.
#define SUREFOOT_SIDE_NEARER 0

// The wall is kept on the left.
#define SUREFOOT_SIDE_LEFT 1

// The wall is kept on the right.
#define SUREFOOT_SIDE_RIGHT 2

// Nothing.
#define SUREFOOT_TILE_EMPTY 0

// A block that fills the cell.
#define SUREFOOT_TILE_SOLID 1

// Ground that fills the cell up to `left` and `right`.
#define SUREFOOT_TILE_SLOPE 2

// Walk, or steer in the air. The velocity's part along up is ignored.
#define SUREFOOT_WISH_WALK 0

// As walking, but the part along up replaces the speed of rising or falling: a spring, a dash, a double jump.
#define SUREFOOT_WISH_LAUNCH 1

// Move in any direction with no gravity: ladders, swimming, flying.
#define SUREFOOT_WISH_FREE 2

// Stay exactly where it was put: a remote player in a crowd.
#define SUREFOOT_WISH_PLACED 3

// `SUREFOOT_OK`, or a `SUREFOOT_ERROR_...`. Later versions may add errors.
typedef int32_t SurefootResult;

// A point or direction, in any one unit of length.
typedef struct SurefootVec3 {
    float x;
    float y;
    float z;
} SurefootVec3;

// An engine's names for its directions: a `SUREFOOT_AXES_...`, in 2D a `SUREFOOT_AXES2_...`, or a handle to axes of your own.
// Angles are degrees, positive to the right whatever the handedness. Directions may have any length.
typedef uint64_t SurefootAxes;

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

// A rotation. No rotation is (0, 0, 0, 1).
typedef struct SurefootQuat {
    float x;
    float y;
    float z;
    float w;
} SurefootQuat;

// The shape of a field of view, as full angles in degrees.
typedef struct SurefootFov {
    // From side to side, 0 to 360.
    float width;
    // From top to bottom, 0 to 180. It does not count in 2D.
    float height;
    // Flag: `height` counts. Otherwise the view is a round cone.
    uint32_t has_height;
} SurefootFov;

// A point or direction in 2D.
typedef struct SurefootVec2 {
    float x;
    float y;
} SurefootVec2;

// Clips along one axis, or round a circle of angles.
typedef uint64_t SurefootLineBlend;

// How much of each clip to play: one to three positive weights that sum to 1, in the order of the samples.
typedef struct SurefootWeights {
    // How many clips play. The entries past it are 0.
    uint32_t count;
    // Their places among the samples.
    uint32_t clips[3];
    float weights[3];
} SurefootWeights;

// Clips anywhere on two free axes.
typedef uint64_t SurefootPlaneBlend;

// A direction and a speed: a sample of a directional blend, or its smoothed input.
typedef struct SurefootMotion {
    // Degrees, positive to the right.
    float direction;
    // Lengths a second, 0 or more.
    float speed;
} SurefootMotion;

// Clips by direction and speed: idle in the middle, and rings or any scatter around it.
typedef uint64_t SurefootDirectionalBlend;

// Names a part of one world; 0 is none. It is no handle: remove the part, and do not free it.
typedef uint64_t SurefootPartId;

// A character's size and abilities, in 3D or 2D. Start from `surefoot_config_in_units`, `_platformer` or `_top_down`.
typedef struct SurefootConfig {
    uint32_t size;
    // The layers that it collides with, one bit each; all by default.
    uint32_t layers;
    // A part that it passes through, or 0.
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
} SurefootConfig;

// An upright capsule (in 2D, also a box) that walks, placed by its feet. Each has a motor, which rests until it is used.
typedef uint64_t SurefootCharacter;

// Everything that characters walk on and that blocks sight. Steps and queries only read it.
typedef uint64_t SurefootWorld;

// What a character wants to do in one step. With all but `size` at 0, it stands still.
typedef struct SurefootWish {
    uint32_t size;
    // A `SUREFOOT_WISH_...`.
    uint32_t kind;
    // Lengths per second.
    struct SurefootVec3 velocity;
    // Also move by this much, however long the step is: root motion.
    struct SurefootVec3 displacement;
    // Also jump at this speed along up, if it is grounded.
    float jump;
    // Flag: fall through the one-way surface that it stands on.
    uint32_t drop_through;
} SurefootWish;

// What happened in one step. Speeds are in lengths per second.
typedef struct SurefootReport {
    uint32_t size;
    // A `SUREFOOT_GROUND_...`. In the air, the other fields about the ground are 0.
    uint32_t ground;
    // The part under it; 0 on another character.
    SurefootPartId ground_part;
    // The moving part that squeezes it with no way out, or 0.
    SurefootPartId crushed;
    // Where its feet now are.
    struct SurefootVec3 position;
    // How it really moved, without being carried or pushed: the velocity to animate by.
    struct SurefootVec3 velocity;
    // The velocity that it has from a platform.
    struct SurefootVec3 carried;
    // The unit direction that its motor faces; zero if no motor drove this step.
    struct SurefootVec3 facing;
    struct SurefootVec3 ground_point;
    struct SurefootVec3 ground_normal;
    // The normal of the last wall that stopped or turned it; zero if none did.
    struct SurefootVec3 wall;
    uint32_t ground_tag;
    // Flag: it is held up and may jump.
    uint32_t is_grounded;
    // Flag: it landed in this step...
    uint32_t landed;
    // ...at this speed, 0 or more.
    float landed_speed;
    // How far its platform turned it about up, in degrees by the right-hand rule.
    float spin;
    // The height gained on steps and edges, for a camera to smooth away.
    float climbed;
    // Flag: a ceiling ended its rise.
    uint32_t hit_ceiling;
} SurefootReport;

// A `SurefootWish` in 2D.
typedef struct SurefootWish2 {
    uint32_t size;
    uint32_t kind;
    struct SurefootVec2 velocity;
    struct SurefootVec2 displacement;
    float jump;
    uint32_t drop_through;
} SurefootWish2;

// A `SurefootReport` in 2D.
typedef struct SurefootReport2 {
    uint32_t size;
    uint32_t ground;
    SurefootPartId ground_part;
    SurefootPartId crushed;
    struct SurefootVec2 position;
    struct SurefootVec2 velocity;
    struct SurefootVec2 carried;
    struct SurefootVec2 facing;
    struct SurefootVec2 ground_point;
    struct SurefootVec2 ground_normal;
    struct SurefootVec2 wall;
    uint32_t ground_tag;
    uint32_t is_grounded;
    uint32_t landed;
    float landed_speed;
    float spin;
    float climbed;
    uint32_t hit_ceiling;
    // Padding; 0.
    uint32_t reserved;
} SurefootReport2;

// Something that a character ran into, or landed on.
typedef struct SurefootBump {
    uint32_t size;
    // The other character's index in the crowd, or `SUREFOOT_NO_INDEX`.
    uint32_t character;
    // The part touched; 0 for another character.
    SurefootPartId part;
    struct SurefootVec3 point;
    // The surface's unit normal, toward the character.
    struct SurefootVec3 normal;
    uint32_t tag;
    // The speed at which it wanted to go into the surface, 0 or more.
    float speed;
} SurefootBump;

// A `SurefootBump` in 2D.
typedef struct SurefootBump2 {
    uint32_t size;
    uint32_t character;
    SurefootPartId part;
    struct SurefootVec2 point;
    struct SurefootVec2 normal;
    uint32_t tag;
    float speed;
} SurefootBump2;

// Owns characters, steps them all in one call, and keeps the solid ones apart. It has no state of its own to save.
typedef uint64_t SurefootCrowd;

// The stick and the buttons in one step. With all but `size` at 0, it is hands off.
typedef struct SurefootMotorInput {
    uint32_t size;
    // Where to go, in the world's axes. Length 1 or more is full speed.
    struct SurefootVec3 stick;
    // Flag: the jump button is down. The motor notices the press and the release.
    uint32_t jump;
    // Flag: fall through the one-way surface that it stands on.
    uint32_t drop_through;
    // Another full speed for this step, in lengths per second: to sprint or to creep.
    float speed;
    // Flag: `speed` counts.
    uint32_t has_speed;
    // Flag, only in a crowd: the motor rests, and the character steps by its wish.
    uint32_t bypass;
} SurefootMotorInput;

// A `SurefootMotorInput` in 2D.
typedef struct SurefootMotorInput2 {
    uint32_t size;
    struct SurefootVec2 stick;
    uint32_t jump;
    uint32_t drop_through;
    float speed;
    uint32_t has_speed;
    uint32_t bypass;
} SurefootMotorInput2;

// A shape made of triangles, or in 2D of segments. Every surface is two-sided; seams, slivers and any winding are fine.
// It holds a copy of the arrays that it was made from, and many parts can share it.
typedef uint64_t SurefootMesh;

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
} SurefootMotorConfig;

// A position and a rotation, which may have any length but zero.
typedef struct SurefootPose {
    struct SurefootVec3 position;
    struct SurefootQuat rotation;
} SurefootPose;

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
    struct SurefootPose pose;
    // Factors along the mesh's own axes; 1 by default. A negative one mirrors.
    struct SurefootVec3 scale;
} SurefootPart;

// A position and a rotation in 2D.
typedef struct SurefootPose2 {
    struct SurefootVec2 position;
    // Degrees from +x toward +y.
    float rotation;
} SurefootPose2;

// A `SurefootPart` in 2D.
typedef struct SurefootPart2 {
    uint32_t size;
    uint32_t layers;
    uint64_t key;
    uint32_t has_key;
    uint32_t one_way;
    uint32_t moving;
    uint32_t trigger;
    struct SurefootPose2 pose;
    struct SurefootVec2 scale;
    // Padding, which must be 0.
    uint32_t reserved;
} SurefootPart2;

// Which parts to take notice of. Start from `surefoot_filter_default`. A null pointer to a filter means all.
typedef struct SurefootFilter {
    uint32_t size;
    // The parts in any of these layers, one bit each...
    uint32_t layers;
    // ...without this one, or 0.
    SurefootPartId ignoring;
} SurefootFilter;

// Where a query met the world.
typedef struct SurefootHit {
    uint32_t size;
    // How far the ray or shape went, or how far away the nearest point is.
    float distance;
    // The part that was met. If nothing was, this and all below are 0.
    SurefootPartId part;
    struct SurefootVec3 point;
    // A unit vector from the surface toward the ray, shape or point.
    struct SurefootVec3 normal;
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
    struct SurefootVec2 point;
    struct SurefootVec2 normal;
    uint32_t piece;
    uint32_t tag;
} SurefootHit2;

// All points within `radius` of the segment from `a` to `b`. With equal ends it is a ball.
typedef struct SurefootCapsule {
    struct SurefootVec3 a;
    struct SurefootVec3 b;
    float radius;
} SurefootCapsule;

// A `SurefootCapsule` in 2D.
typedef struct SurefootCapsule2 {
    struct SurefootVec2 a;
    struct SurefootVec2 b;
    float radius;
} SurefootCapsule2;

// A path of straight or curved pieces, measured and indexed once.
typedef uint64_t SurefootRail;

// A point on a rail.
typedef struct SurefootRailPoint {
    uint32_t size;
    struct SurefootVec3 position;
    // The unit direction of the rail there; zero if the rail has no length.
    struct SurefootVec3 tangent;
    // The distance from the start, measured on the rail.
    float along;
    // `along` as a share of the rail's length, 0 to 1.
    float share;
} SurefootRailPoint;

// A `SurefootRailPoint` in 2D.
typedef struct SurefootRailPoint2 {
    uint32_t size;
    struct SurefootVec2 position;
    struct SurefootVec2 tangent;
    float along;
    float share;
} SurefootRailPoint2;

// Where something is on a rail, in 3D or 2D: all that a game must save or roll back.
typedef uint64_t SurefootProgress;

// How to follow a target along a rail. With all but `size` at 0: at once, to the nearest point of the whole rail.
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

// The settings of a kind of viewer, in 3D or 2D. Many viewers can share one.
typedef uint64_t SurefootSight;

// Where a viewer looks from, and which way.
typedef struct SurefootEye {
    struct SurefootVec3 position;
    // Of any length. It may pitch.
    struct SurefootVec3 facing;
    // Which way is up, for views with a height; 0 for `SUREFOOT_AXES_Y_UP`.
    SurefootAxes axes;
} SurefootEye;

// One who looks, as it is at this tick. Start from `surefoot_viewer_default`.
typedef struct SurefootViewer {
    uint32_t size;
    // The teams that it looks for, one bit each; all by default.
    uint32_t watching;
    // The game's own name for it. It never looks at the target with that id.
    uint64_t id;
    SurefootSight sight;
    struct SurefootEye eye;
} SurefootViewer;

// A `SurefootEye` in 2D.
typedef struct SurefootEye2 {
    struct SurefootVec2 position;
    struct SurefootVec2 facing;
} SurefootEye2;

// A `SurefootViewer` in 2D.
typedef struct SurefootViewer2 {
    uint32_t size;
    uint32_t watching;
    uint64_t id;
    SurefootSight sight;
    struct SurefootEye2 eye;
} SurefootViewer2;

// One who may be seen, as it is at this tick. Start from `surefoot_target_default`.
typedef struct SurefootTarget {
    uint32_t size;
    // The teams that it is in, one bit each; 1 by default.
    uint32_t teams;
    // The game's own name for it.
    uint64_t id;
    // What viewers remember.
    struct SurefootVec3 position;
    // On how fast awareness of it grows, for light or crouching; 1 by default. At 0 it cannot be seen.
    float factor;
    // Where its points begin in the update's `offsets`, which many targets may share...
    uint32_t first_point;
    // ...and how many they are. With none, its position is looked at.
    uint32_t point_count;
} SurefootTarget;

// A `SurefootTarget` in 2D.
typedef struct SurefootTarget2 {
    uint32_t size;
    uint32_t teams;
    uint64_t id;
    struct SurefootVec2 position;
    float factor;
    uint32_t first_point;
    uint32_t point_count;
    // Padding, which must be 0.
    uint32_t reserved;
} SurefootTarget2;

// Keeps the awareness of many viewers of many targets.
typedef uint64_t SurefootSenses;

// A turn in what a viewer knows of a target.
typedef struct SurefootSightEvent {
    uint32_t size;
    // A `SUREFOOT_CHANGE_...`.
    uint32_t change;
    uint64_t viewer;
    uint64_t target;
} SurefootSightEvent;

// What one viewer knows of one target.
typedef struct SurefootAwareness {
    uint32_t size;
    // From 0 for unaware to 1 for sure.
    float level;
    // Flag: the last look showed it.
    uint32_t is_in_sight;
    // Flag: it has been noticed, and not lost since.
    uint32_t is_noticed;
    // Flag: it is remembered...
    uint32_t has_last_known;
    // ...as last seen or heard here...
    struct SurefootVec3 last_known;
    // ...so many seconds ago.
    float age;
} SurefootAwareness;

// A `SurefootAwareness` in 2D.
typedef struct SurefootAwareness2 {
    uint32_t size;
    float level;
    uint32_t is_in_sight;
    uint32_t is_noticed;
    uint32_t has_last_known;
    struct SurefootVec2 last_known;
    float age;
} SurefootAwareness2;

// One part of a view: the focus, the corner of the eye, or a close sense all round. Start from `surefoot_zone_default`.
typedef struct SurefootZone {
    uint32_t size;
    // Round and 120 degrees by default.
    struct SurefootFov fov;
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

// What one look at a target shows, or why it shows nothing. Fields that do not apply are 0.
typedef struct SurefootLook {
    uint32_t size;
    // A `SUREFOOT_LOOK_...`.
    uint32_t kind;
    // The part that hides it.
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

// Tells when characters enter and leave triggers, at any speed. Keep one for each crowd, and one for each lone character.
typedef uint64_t SurefootTriggers;

// All that a wall follower carries from one tick to the next. Any field may be changed at any time.
typedef struct SurefootWallState {
    uint32_t size;
    // A `SUREFOOT_SIDE_...`.
    uint32_t side;
    // Where it faces and walks.
    struct SurefootVec3 facing;
    // The level unit normal of the wall that it follows; zero while it looks for one.
    struct SurefootVec3 wall;
} SurefootWallState;

// A `SurefootWallState` in 2D.
typedef struct SurefootWallState2 {
    uint32_t size;
    uint32_t side;
    struct SurefootVec2 facing;
    struct SurefootVec2 wall;
} SurefootWallState2;

// Walks ahead until it meets a wall, then runs along it. In 2D from the side, it turns back at walls.
// All but `size` and `speed` may be left at 0.
typedef struct SurefootWallFollower {
    uint32_t size;
    // Lengths a second.
    float speed;
    // The axes that tell left from right, of the character's dimension; 0 for Y up.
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

// An unbounded grid of tiles that keeps their outline in a 2D world.
typedef uint64_t SurefootTileGrid;

// What fills one cell.
typedef struct SurefootTile {
    uint32_t size;
    // A `SUREFOOT_TILE_...`.
    uint32_t kind;
    // A slope's height on the left, as a share of the cell's from 0 to 1...
    float left;
    // ...and on the right.
    float right;
    // Flag: only its top counts, as a one-way platform.
    uint32_t one_way;
    // Its surface's tag.
    uint32_t tag;
} SurefootTile;

// A character has entered or left a trigger.
typedef struct SurefootTriggerEvent {
    uint32_t size;
    // Flag: it entered.
    uint32_t entered;
    // The id that it was given in the update.
    uint64_t character;
    // The trigger's key.
    uint64_t key;
    // The trigger; 0 if it was left by being removed.
    SurefootPartId part;
} SurefootTriggerEvent;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Axes of either handedness, from three directions that are square to each other. Free them when done.
SurefootResult surefoot_axes_new(const struct SurefootVec3 *up,
                                 const struct SurefootVec3 *forward,
                                 const struct SurefootVec3 *right,
                                 SurefootAxes *axes);

// New axes: these, tilted the shortest way to another up. Free them when done.
SurefootResult surefoot_axes_with_up(SurefootAxes axes, const struct SurefootVec3 *up, SurefootAxes *tilted);

// The direction against gravity.
SurefootResult surefoot_axes_up(SurefootAxes axes, struct SurefootVec3 *up);

// The direction that an unturned character faces.
SurefootResult surefoot_axes_forward(SurefootAxes axes, struct SurefootVec3 *forward);

// The direction of `velocity` against `facing`: forward 0, right 90, left -90, backward 180. None if either has no level part.
SurefootResult surefoot_axes_direction(SurefootAxes axes,
                                       const struct SurefootVec3 *velocity,
                                       const struct SurefootVec3 *facing,
                                       struct SurefootAngle *direction);

// The direction of `vector` against forward. None if it has no level part.
SurefootResult surefoot_axes_heading(SurefootAxes axes,
                                     const struct SurefootVec3 *vector,
                                     struct SurefootAngle *heading);

// The level unit vector with this heading.
SurefootResult surefoot_axes_facing(SurefootAxes axes, float heading, struct SurefootVec3 *facing);

// How far `vector` points above the level, -90 to 90. None if it is zero.
SurefootResult surefoot_axes_elevation(SurefootAxes axes,
                                       const struct SurefootVec3 *vector,
                                       struct SurefootAngle *elevation);

// The level unit vector to the right of `facing`.
SurefootResult surefoot_axes_right_of(SurefootAxes axes, const struct SurefootVec3 *facing, struct SurefootVec3 *right);

// Where `target` is for a character at `position`.
SurefootResult surefoot_axes_locate(SurefootAxes axes,
                                    const struct SurefootVec3 *position,
                                    const struct SurefootVec3 *facing,
                                    const struct SurefootVec3 *target,
                                    struct SurefootPlacement *placement);

// Which way the shorter turn between two directions goes, seen from above: 1 clockwise, -1 counter-clockwise, 0 in line.
SurefootResult surefoot_axes_winding(SurefootAxes axes,
                                     const struct SurefootVec3 *from,
                                     const struct SurefootVec3 *to,
                                     int32_t *winding);

// `vector` turned about up by `degrees` to the right.
SurefootResult surefoot_axes_turn(SurefootAxes axes,
                                  const struct SurefootVec3 *vector,
                                  float degrees,
                                  struct SurefootVec3 *turned);

// The level unit facing after turning toward `wanted` for `dt` seconds at `speed` degrees a second.
SurefootResult surefoot_axes_turn_toward(SurefootAxes axes,
                                         const struct SurefootVec3 *facing,
                                         const struct SurefootVec3 *wanted,
                                         float speed,
                                         float dt,
                                         struct SurefootVec3 *turned);

// The level unit facing after easing toward `wanted` for `dt` seconds at `rate` a second.
SurefootResult surefoot_axes_smooth_toward(SurefootAxes axes,
                                           const struct SurefootVec3 *facing,
                                           const struct SurefootVec3 *wanted,
                                           float rate,
                                           float dt,
                                           struct SurefootVec3 *turned);

// The rotation that takes forward to `direction`, without roll.
SurefootResult surefoot_axes_look_rotation(SurefootAxes axes,
                                           const struct SurefootVec3 *direction,
                                           struct SurefootQuat *rotation);

// The rotation that takes up to the ground's `normal`, and forward to `facing` along the slope.
SurefootResult surefoot_axes_slope_rotation(SurefootAxes axes,
                                            const struct SurefootVec3 *facing,
                                            const struct SurefootVec3 *normal,
                                            struct SurefootQuat *rotation);

// Whether a target at `offset` from the eye is in a field of view that points along `facing`, at any distance.
SurefootResult surefoot_axes_view_cone_contains(SurefootAxes axes,
                                                const struct SurefootFov *fov,
                                                const struct SurefootVec3 *facing,
                                                const struct SurefootVec3 *offset,
                                                uint32_t *inside);

// `surefoot_axes_with_up` in 2D.
SurefootResult surefoot_axes2_with_up(SurefootAxes axes, const struct SurefootVec2 *up, SurefootAxes *turned);

// Up the screen.
SurefootResult surefoot_axes2_up(SurefootAxes axes, struct SurefootVec2 *up);

// `surefoot_axes_forward` in 2D.
SurefootResult surefoot_axes2_forward(SurefootAxes axes, struct SurefootVec2 *forward);

// The direction of `velocity` against `facing` in a view from above, clockwise on the screen. None if either is zero.
SurefootResult surefoot_axes2_direction(SurefootAxes axes,
                                        const struct SurefootVec2 *velocity,
                                        const struct SurefootVec2 *facing,
                                        struct SurefootAngle *direction);

// The same in a side view: forward 0 or backward 180. None if either has no level part.
SurefootResult surefoot_axes2_side_view_direction(SurefootAxes axes,
                                                  const struct SurefootVec2 *velocity,
                                                  const struct SurefootVec2 *facing,
                                                  struct SurefootAngle *direction);

// `surefoot_axes_heading` in 2D.
SurefootResult surefoot_axes2_heading(SurefootAxes axes,
                                      const struct SurefootVec2 *vector,
                                      struct SurefootAngle *heading);

// `surefoot_axes_facing` in 2D.
SurefootResult surefoot_axes2_facing(SurefootAxes axes, float heading, struct SurefootVec2 *facing);

// `surefoot_axes_right_of` in 2D.
SurefootResult surefoot_axes2_right_of(SurefootAxes axes,
                                       const struct SurefootVec2 *facing,
                                       struct SurefootVec2 *right);

// `surefoot_axes_locate` in 2D. Above is higher on the screen.
SurefootResult surefoot_axes2_locate(SurefootAxes axes,
                                     const struct SurefootVec2 *position,
                                     const struct SurefootVec2 *facing,
                                     const struct SurefootVec2 *target,
                                     struct SurefootPlacement *placement);

// `surefoot_axes_winding` on the screen.
SurefootResult surefoot_axes2_winding(SurefootAxes axes,
                                      const struct SurefootVec2 *from,
                                      const struct SurefootVec2 *to,
                                      int32_t *winding);

// `vector` turned clockwise by `degrees`.
SurefootResult surefoot_axes2_turn(SurefootAxes axes,
                                   const struct SurefootVec2 *vector,
                                   float degrees,
                                   struct SurefootVec2 *turned);

// `surefoot_axes_turn_toward` in 2D.
SurefootResult surefoot_axes2_turn_toward(SurefootAxes axes,
                                          const struct SurefootVec2 *facing,
                                          const struct SurefootVec2 *wanted,
                                          float speed,
                                          float dt,
                                          struct SurefootVec2 *turned);

// `surefoot_axes_smooth_toward` in 2D.
SurefootResult surefoot_axes2_smooth_toward(SurefootAxes axes,
                                            const struct SurefootVec2 *facing,
                                            const struct SurefootVec2 *wanted,
                                            float rate,
                                            float dt,
                                            struct SurefootVec2 *turned);

// The rotation that takes forward to `direction`, in degrees from +x toward +y.
SurefootResult surefoot_axes2_look_rotation(SurefootAxes axes, const struct SurefootVec2 *direction, float *degrees);

// The rotation that takes up to the ground's `normal`, in degrees from +x toward +y.
SurefootResult surefoot_axes2_slope_rotation(SurefootAxes axes, const struct SurefootVec2 *normal, float *degrees);

// `surefoot_axes_view_cone_contains` in 2D.
SurefootResult surefoot_axes2_view_cone_contains(SurefootAxes axes,
                                                 const struct SurefootFov *fov,
                                                 const struct SurefootVec2 *facing,
                                                 const struct SurefootVec2 *offset,
                                                 uint32_t *inside);

// Clips at these values, in any order. Past an end, that end's clip plays alone.
SurefootResult surefoot_line_blend_new(const float *samples, uint32_t count, SurefootLineBlend *blend);

// Clips at these angles in degrees, in any order, blended across 180 too.
SurefootResult surefoot_line_blend_angles(const float *samples, uint32_t count, SurefootLineBlend *blend);

// The weights at `value`.
SurefootResult surefoot_line_blend_weights(SurefootLineBlend blend, float value, struct SurefootWeights *weights);

// Clips at these points. Give both axes a like scale.
SurefootResult surefoot_plane_blend_new(const struct SurefootVec2 *samples, uint32_t count, SurefootPlaneBlend *blend);

// The weights at `point`.
SurefootResult surefoot_plane_blend_weights(SurefootPlaneBlend blend,
                                            const struct SurefootVec2 *point,
                                            struct SurefootWeights *weights);

// Clips that move so. The idle clip has speed 0 and any direction.
SurefootResult surefoot_directional_blend_new(const struct SurefootMotion *samples,
                                              uint32_t count,
                                              SurefootDirectionalBlend *blend);

// The weights for moving at `speed` in `direction`. No direction is standing still.
SurefootResult surefoot_directional_blend_weights(SurefootDirectionalBlend blend,
                                                  const struct SurefootAngle *direction,
                                                  float speed,
                                                  struct SurefootWeights *weights);

// Eases `motion` toward the real movement for `dt` seconds at `rate` a second, turning the short way.
SurefootResult surefoot_motion_follow(struct SurefootMotion *motion,
                                      const struct SurefootAngle *direction,
                                      float speed,
                                      float rate,
                                      float dt);

// Why this thread's last failed call failed, in UTF-8 that ends with a zero; empty if none has.
// The text is the library's, and stays until this thread's next failure or its end.
const char *surefoot_last_error(void);

// The library's version, such as "0.1.0". The text is the library's, and stays.
const char *surefoot_version(void);

// The `SUREFOOT_ABI_VERSION` of the library that is loaded. It serves any header up to that one.
uint32_t surefoot_abi_version(void);

// Counts the changes that alter the bits of any result. Peers that must agree need the same.
uint32_t surefoot_simulation_version(void);

// The version of the format of saved states.
uint32_t surefoot_save_version(void);

// A character of no crowd, at rest, with +y as up. If it overlaps something, its first step gets it out.
SurefootResult surefoot_character_new(const struct SurefootConfig *config,
                                      const struct SurefootVec3 *position,
                                      SurefootCharacter *character);

// `surefoot_character_new` in 2D.
SurefootResult surefoot_character2_new(const struct SurefootConfig *config,
                                       const struct SurefootVec2 *position,
                                       SurefootCharacter *character);

// Moves it on by `dt` seconds. If `dt` is zero, negative or not finite, nothing changes.
SurefootResult surefoot_character_step(SurefootCharacter character,
                                       SurefootWorld world,
                                       const struct SurefootWish *wish,
                                       float dt,
                                       struct SurefootReport *report);

// `surefoot_character_step` in 2D.
SurefootResult surefoot_character2_step(SurefootCharacter character,
                                        SurefootWorld world,
                                        const struct SurefootWish2 *wish,
                                        float dt,
                                        struct SurefootReport2 *report);

// Lists what it ran into or landed on in its last step.
SurefootResult surefoot_character_bumps(SurefootCharacter character,
                                        struct SurefootBump *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// `surefoot_character_bumps` in 2D.
SurefootResult surefoot_character2_bumps(SurefootCharacter character,
                                         struct SurefootBump2 *buffer,
                                         uint32_t capacity,
                                         uint32_t *count);

// Where its feet are; for a top-down body, its centre.
SurefootResult surefoot_character_position(SurefootCharacter character, struct SurefootVec3 *position);

// `surefoot_character_position` in 2D.
SurefootResult surefoot_character2_position(SurefootCharacter character, struct SurefootVec2 *position);

// Its position with all its digits, as three doubles. In 2D the third is 0.
SurefootResult surefoot_character_position_f64(SurefootCharacter character, double *position);

// Puts it somewhere else, at rest.
SurefootResult surefoot_character_teleport(SurefootCharacter character, const struct SurefootVec3 *position);

// `surefoot_character_teleport` in 2D.
SurefootResult surefoot_character2_teleport(SurefootCharacter character, const struct SurefootVec2 *position);

// Its unit direction against gravity.
SurefootResult surefoot_character_up(SurefootCharacter character, struct SurefootVec3 *up);

// `surefoot_character_up` in 2D.
SurefootResult surefoot_character2_up(SurefootCharacter character, struct SurefootVec2 *up);

// Sets its direction against gravity, of any length. It may change at every step.
SurefootResult surefoot_character_set_up(SurefootCharacter character, const struct SurefootVec3 *up);

// `surefoot_character_set_up` in 2D.
SurefootResult surefoot_character2_set_up(SurefootCharacter character, const struct SurefootVec2 *up);

// Whether it stood on something, or was wedged, at the end of its last step.
SurefootResult surefoot_character_is_grounded(SurefootCharacter character, uint32_t *grounded);

// Its speed along up, in lengths per second; 0 on the ground.
SurefootResult surefoot_character_vertical_speed(SurefootCharacter character, float *speed);

// Its height now, which is not yet the one last asked for while there is no room.
SurefootResult surefoot_character_height(SurefootCharacter character, float *height);

// Asks for another height, to crouch or stand. It is taken at the first step at which there is room.
SurefootResult surefoot_character_set_height(SurefootCharacter character, float height);

// Changes its settings at once, its size included.
SurefootResult surefoot_character_set_config(SurefootCharacter character, const struct SurefootConfig *config);

// A person, in any unit of length: 1 for metres, 100 for centimetres.
SurefootResult surefoot_config_in_units(float per_metre, struct SurefootConfig *config);

// A box for a 2D platformer whose tiles are `tile_size` wide.
SurefootResult surefoot_config_platformer(float tile_size, struct SurefootConfig *config);

// A circle or ball for a game seen from above. It goes wherever it wishes, and every wall blocks it.
SurefootResult surefoot_config_top_down(float radius, struct SurefootConfig *config);

// An empty crowd.
SurefootResult surefoot_crowd_new(SurefootCrowd *crowd);

// `surefoot_crowd_new` in 2D.
SurefootResult surefoot_crowd2_new(SurefootCrowd *crowd);

// As `surefoot_character_new`, but at the end of a crowd. Its handle works in every function for characters and motors.
// `surefoot_free` takes it out again.
SurefootResult surefoot_crowd_add(SurefootCrowd crowd,
                                  const struct SurefootConfig *config,
                                  const struct SurefootVec3 *position,
                                  SurefootCharacter *character);

// `surefoot_crowd_add` in 2D.
SurefootResult surefoot_crowd2_add(SurefootCrowd crowd,
                                   const struct SurefootConfig *config,
                                   const struct SurefootVec2 *position,
                                   SurefootCharacter *character);

// The number of its characters.
SurefootResult surefoot_crowd_len(SurefootCrowd crowd, uint32_t *count);

// A character's index in its crowd.
SurefootResult surefoot_crowd_index_of(SurefootCrowd crowd, SurefootCharacter character, uint32_t *index);

// The character at an index.
SurefootResult surefoot_crowd_character(SurefootCrowd crowd, uint32_t index, SurefootCharacter *character);

// Steps each character by the wish at its index, and writes its report there. `count` is the crowd's length.
SurefootResult surefoot_crowd_step(SurefootCrowd crowd,
                                   SurefootWorld world,
                                   const struct SurefootWish *wishes,
                                   uint32_t count,
                                   float dt,
                                   struct SurefootReport *reports);

// `surefoot_crowd_step` in 2D.
SurefootResult surefoot_crowd2_step(SurefootCrowd crowd,
                                    SurefootWorld world,
                                    const struct SurefootWish2 *wishes,
                                    uint32_t count,
                                    float dt,
                                    struct SurefootReport2 *reports);

// Steps each character by its motor and the input at its index. Those whose input has `bypass` step by the wish
// at their index instead; if none has, `wishes` may be null. `count` is the crowd's length.
SurefootResult surefoot_crowd_step_motors(SurefootCrowd crowd,
                                          SurefootWorld world,
                                          const struct SurefootMotorInput *inputs,
                                          const struct SurefootWish *wishes,
                                          uint32_t count,
                                          float dt,
                                          struct SurefootReport *reports);

// `surefoot_crowd_step_motors` in 2D.
SurefootResult surefoot_crowd2_step_motors(SurefootCrowd crowd,
                                           SurefootWorld world,
                                           const struct SurefootMotorInput2 *inputs,
                                           const struct SurefootWish2 *wishes,
                                           uint32_t count,
                                           float dt,
                                           struct SurefootReport2 *reports);

// The turn from one angle to another the short way round; +180 if they are opposite.
SurefootResult surefoot_angle_shortest_turn(float from, float to, float *degrees);

// `current` after turning toward `target` for `dt` seconds at `speed` degrees a second.
SurefootResult surefoot_angle_turn_toward(float current, float target, float speed, float dt, float *degrees);

// `current` after easing toward `target` for `dt` seconds at `rate` a second, the same at every frame rate.
SurefootResult surefoot_angle_smooth_toward(float current, float target, float rate, float dt, float *degrees);

// Which of `count` equal sectors holds a direction. Sector 0 is centred on forward, and they count to the right.
// The `last` answer, or `SUREFOOT_NO_INDEX`, still holds `margin` degrees past its border.
SurefootResult surefoot_sectors_pick(uint32_t count, float margin, float direction, uint32_t last, uint32_t *sector);

// The direction of the middle of one of `count` sectors.
SurefootResult surefoot_sectors_centre(uint32_t count, uint32_t sector, float *degrees);

// Frees any object. Its handle is stale from then on. Freeing 0 does nothing.
//
// A mesh may be freed once its parts are added. Freeing a crowd frees its characters. Freeing
// one of those takes it out of its crowd, whose last character then takes its index.
SurefootResult surefoot_free(uint64_t handle);

// A mesh from an engine's buffers. Each vertex begins with three floats, and `vertex_stride` is the bytes
// from one to the next: 12 or more, or 0 for 12. There are three indices to a triangle, each of `index_size` bytes: 2 or 4.
// If `index_size` and `index_count` are 0, every three vertices are a triangle.
SurefootResult surefoot_mesh_from_triangles(const void *vertices,
                                            uint32_t vertex_count,
                                            uint32_t vertex_stride,
                                            const void *indices,
                                            uint32_t index_count,
                                            uint32_t index_size,
                                            SurefootMesh *mesh);

// A box about the origin, with these whole lengths.
SurefootResult surefoot_mesh_cuboid(const struct SurefootVec3 *size, SurefootMesh *mesh);

// A ball about the origin, with 3 to 1,024 sides around.
SurefootResult surefoot_mesh_sphere(float radius, uint32_t sides, SurefootMesh *mesh);

// A capsule about the origin, along y. `height` is from tip to tip.
SurefootResult surefoot_mesh_capsule(float radius, float height, uint32_t sides, SurefootMesh *mesh);

// A cylinder about the origin, along y.
SurefootResult surefoot_mesh_cylinder(float radius, float height, uint32_t sides, SurefootMesh *mesh);

// The smallest convex shape around the points.
SurefootResult surefoot_mesh_convex_hull(const struct SurefootVec3 *points, uint32_t count, SurefootMesh *mesh);

// Terrain from `count` heights along y, in rows of `columns`. Column i of row j is at x = i * spacing.x, z = j * spacing.y.
SurefootResult surefoot_mesh_heightfield(const float *heights,
                                         uint32_t count,
                                         uint32_t columns,
                                         const struct SurefootVec2 *spacing,
                                         SurefootMesh *mesh);

// A mesh from `count` points, two for each segment.
SurefootResult surefoot_mesh2_from_segments(const struct SurefootVec2 *ends, uint32_t count, SurefootMesh *mesh);

// An open chain of segments through two or more points.
SurefootResult surefoot_mesh2_polyline(const struct SurefootVec2 *points, uint32_t count, SurefootMesh *mesh);

// The closed outline through three or more corners.
SurefootResult surefoot_mesh2_polygon(const struct SurefootVec2 *corners, uint32_t count, SurefootMesh *mesh);

// A box about the origin, with this whole width and height.
SurefootResult surefoot_mesh2_rectangle(const struct SurefootVec2 *size, SurefootMesh *mesh);

// A circle about the origin, with 3 to 1,024 sides.
SurefootResult surefoot_mesh2_circle(float radius, uint32_t sides, SurefootMesh *mesh);

// The number of its triangles or segments.
SurefootResult surefoot_mesh_len(SurefootMesh mesh, uint32_t *count);

// One tag for its whole surface, in the parts that are added from now on. Reports and hits give it back.
SurefootResult surefoot_mesh_set_tag(SurefootMesh mesh, uint32_t tag);

// A tag for each of its triangles or segments, in the parts that are added from now on.
SurefootResult surefoot_mesh_set_tags(SurefootMesh mesh, const uint32_t *tags, uint32_t count);

// A brisk person, in any unit of length: 1 for metres, which is what a new character's motor has, or 100 for centimetres.
SurefootResult surefoot_motor_config_in_units(float per_metre,
                                              struct SurefootMotorConfig *config);

// Changes the settings of a character's motor. Its frictions stay.
SurefootResult surefoot_motor_set_config(SurefootCharacter character, const struct SurefootMotorConfig *config);

// Multiplies its acceleration and braking on ground with this tag: about 0.1 for ice. Every other tag has 1.
SurefootResult surefoot_motor_set_friction(SurefootCharacter character, uint32_t tag, float friction);

// Steps a character by `dt` seconds, from a stick and a jump button: it speeds up, brakes, jumps and turns.
SurefootResult surefoot_motor_step(SurefootCharacter character,
                                   SurefootWorld world,
                                   const struct SurefootMotorInput *input,
                                   float dt,
                                   struct SurefootReport *report);

// `surefoot_motor_step` in 2D.
SurefootResult surefoot_motor2_step(SurefootCharacter character,
                                    SurefootWorld world,
                                    const struct SurefootMotorInput2 *input,
                                    float dt,
                                    struct SurefootReport2 *report);

// Replaces the motor's velocity, and for `stun` seconds lets it neither steer, brake nor jump.
SurefootResult surefoot_motor_knock_back(SurefootCharacter character, const struct SurefootVec3 *velocity, float stun);

// `surefoot_motor_knock_back` in 2D.
SurefootResult surefoot_motor2_knock_back(SurefootCharacter character, const struct SurefootVec2 *velocity, float stun);

// The velocity that the motor is trying to move at.
SurefootResult surefoot_motor_velocity(SurefootCharacter character, struct SurefootVec3 *velocity);

// `surefoot_motor_velocity` in 2D.
SurefootResult surefoot_motor2_velocity(SurefootCharacter character, struct SurefootVec2 *velocity);

// The unit direction that the motor faces. At first it is -z, or in 2D +x.
SurefootResult surefoot_motor_facing(SurefootCharacter character, struct SurefootVec3 *facing);

// `surefoot_motor_facing` in 2D.
SurefootResult surefoot_motor2_facing(SurefootCharacter character, struct SurefootVec2 *facing);

// Turns the motor at once. The direction may have any length but zero.
SurefootResult surefoot_motor_set_facing(SurefootCharacter character, const struct SurefootVec3 *facing);

// `surefoot_motor_set_facing` in 2D.
SurefootResult surefoot_motor2_set_facing(SurefootCharacter character, const struct SurefootVec2 *facing);

// A solid, fixed part in layer 1, where the mesh's own coordinates put it.
SurefootResult surefoot_part_default(struct SurefootPart *part);

// `surefoot_part_default` in 2D.
SurefootResult surefoot_part2_default(struct SurefootPart2 *part);

// A filter that takes notice of all parts. One whose `layers` are left at 0 matches none.
SurefootResult surefoot_filter_default(struct SurefootFilter *filter);

// Whether no surface lies between two points.
SurefootResult surefoot_world_is_clear(SurefootWorld world,
                                       const struct SurefootVec3 *from,
                                       const struct SurefootVec3 *to,
                                       const struct SurefootFilter *filter,
                                       uint32_t *clear);

// `surefoot_world_is_clear` in 2D.
SurefootResult surefoot_world2_is_clear(SurefootWorld world,
                                        const struct SurefootVec2 *from,
                                        const struct SurefootVec2 *to,
                                        const struct SurefootFilter *filter,
                                        uint32_t *clear);

// The first surface along a ray. `direction` may have any length, and `max_distance` may be infinite.
SurefootResult surefoot_world_cast_ray(SurefootWorld world,
                                       const struct SurefootVec3 *origin,
                                       const struct SurefootVec3 *direction,
                                       float max_distance,
                                       const struct SurefootFilter *filter,
                                       struct SurefootHit *hit);

// `surefoot_world_cast_ray` in 2D.
SurefootResult surefoot_world2_cast_ray(SurefootWorld world,
                                        const struct SurefootVec2 *origin,
                                        const struct SurefootVec2 *direction,
                                        float max_distance,
                                        const struct SurefootFilter *filter,
                                        struct SurefootHit2 *hit);

// The first surface that a moving capsule meets. One that starts in a surface hits it at distance 0.
SurefootResult surefoot_world_cast_capsule(SurefootWorld world,
                                           const struct SurefootCapsule *capsule,
                                           const struct SurefootVec3 *direction,
                                           float max_distance,
                                           const struct SurefootFilter *filter,
                                           struct SurefootHit *hit);

// `surefoot_world_cast_capsule` in 2D.
SurefootResult surefoot_world2_cast_capsule(SurefootWorld world,
                                            const struct SurefootCapsule2 *capsule,
                                            const struct SurefootVec2 *direction,
                                            float max_distance,
                                            const struct SurefootFilter *filter,
                                            struct SurefootHit2 *hit);

// The nearest point of any surface, at most `max_distance` away.
SurefootResult surefoot_world_nearest_point(SurefootWorld world,
                                            const struct SurefootVec3 *point,
                                            float max_distance,
                                            const struct SurefootFilter *filter,
                                            struct SurefootHit *hit);

// `surefoot_world_nearest_point` in 2D.
SurefootResult surefoot_world2_nearest_point(SurefootWorld world,
                                             const struct SurefootVec2 *point,
                                             float max_distance,
                                             const struct SurefootFilter *filter,
                                             struct SurefootHit2 *hit);

// Whether no surface cuts into a capsule; touching is fine. Parts are hollow.
SurefootResult surefoot_world_fits(SurefootWorld world,
                                   const struct SurefootCapsule *capsule,
                                   const struct SurefootFilter *filter,
                                   uint32_t *fits);

// `surefoot_world_fits` in 2D.
SurefootResult surefoot_world2_fits(SurefootWorld world,
                                    const struct SurefootCapsule2 *capsule,
                                    const struct SurefootFilter *filter,
                                    uint32_t *fits);

// Whether a point is in or on a closed part, which may be a trigger.
SurefootResult surefoot_world_is_inside(SurefootWorld world,
                                        const struct SurefootVec3 *point,
                                        SurefootPartId part,
                                        uint32_t *inside);

// `surefoot_world_is_inside` in 2D.
SurefootResult surefoot_world2_is_inside(SurefootWorld world,
                                         const struct SurefootVec2 *point,
                                         SurefootPartId part,
                                         uint32_t *inside);

// A rail of a `SUREFOOT_RAIL_...` kind, which with the flag `closed` is a loop. Its rotations are for these `axes`.
SurefootResult surefoot_rail_new(uint32_t kind,
                                 const struct SurefootVec3 *points,
                                 uint32_t count,
                                 uint32_t closed,
                                 SurefootAxes axes,
                                 SurefootRail *rail);

// `surefoot_rail_new` in 2D.
SurefootResult surefoot_rail2_new(uint32_t kind,
                                  const struct SurefootVec2 *points,
                                  uint32_t count,
                                  uint32_t closed,
                                  SurefootRail *rail);

// Its whole length; of a loop, once round.
SurefootResult surefoot_rail_length(SurefootRail rail, float *length);

// How far to travel from one place to another: negative for backward, and on a loop the short way round.
SurefootResult surefoot_rail_shortest_way(SurefootRail rail, float from, float to, float *distance);

// The point at a distance from the start.
SurefootResult surefoot_rail_at(SurefootRail rail, float along, struct SurefootRailPoint *point);

// `surefoot_rail_at` in 2D.
SurefootResult surefoot_rail2_at(SurefootRail rail, float along, struct SurefootRailPoint2 *point);

// The point of the whole rail that is nearest to `target`.
SurefootResult surefoot_rail_nearest(SurefootRail rail,
                                     const struct SurefootVec3 *target,
                                     struct SurefootRailPoint *point);

// `surefoot_rail_nearest` in 2D.
SurefootResult surefoot_rail2_nearest(SurefootRail rail,
                                      const struct SurefootVec2 *target,
                                      struct SurefootRailPoint2 *point);

// The point nearest to `target` on the same branch as `along`: it does not leap across a hairpin or a crossing.
SurefootResult surefoot_rail_nearest_on_branch(SurefootRail rail,
                                               float along,
                                               const struct SurefootVec3 *target,
                                               struct SurefootRailPoint *point);

// `surefoot_rail_nearest_on_branch` in 2D.
SurefootResult surefoot_rail2_nearest_on_branch(SurefootRail rail,
                                                float along,
                                                const struct SurefootVec2 *target,
                                                struct SurefootRailPoint2 *point);

// The rotation that takes forward along the rail at this distance.
SurefootResult surefoot_rail_rotation(SurefootRail rail, float along, struct SurefootQuat *rotation);

// The rotation that takes +x along the rail at this distance, in degrees from +x toward +y.
SurefootResult surefoot_rail2_rotation(SurefootRail rail, float along, float *degrees);

// Progress at this distance from the start.
SurefootResult surefoot_progress_new(float along, SurefootProgress *progress);

// Its distance from the start.
SurefootResult surefoot_progress_along(SurefootProgress progress, float *along);

// Moves `progress` by `distance`, backward if that is negative, and tells where it then is.
SurefootResult surefoot_rail_advance(SurefootRail rail,
                                     SurefootProgress progress,
                                     float distance,
                                     struct SurefootRailPoint *point);

// `surefoot_rail_advance` in 2D.
SurefootResult surefoot_rail2_advance(SurefootRail rail,
                                      SurefootProgress progress,
                                      float distance,
                                      struct SurefootRailPoint2 *point);

// Moves `progress` for `dt` seconds toward the point nearest to `target`, and tells where it then is.
SurefootResult surefoot_follower_step(const struct SurefootFollower *follower,
                                      SurefootRail rail,
                                      SurefootProgress progress,
                                      const struct SurefootVec3 *target,
                                      float dt,
                                      struct SurefootRailPoint *point);

// `surefoot_follower_step` in 2D.
SurefootResult surefoot_follower_step2(const struct SurefootFollower *follower,
                                       SurefootRail rail,
                                       SurefootProgress progress,
                                       const struct SurefootVec2 *target,
                                       float dt,
                                       struct SurefootRailPoint2 *point);

// A viewer that watches all teams. It still needs an id, a sight and an eye.
SurefootResult surefoot_viewer_default(struct SurefootViewer *viewer);

// `surefoot_viewer_default` in 2D.
SurefootResult surefoot_viewer2_default(struct SurefootViewer2 *viewer);

// A target of team 1 that is plain to see. It still needs an id and a position.
SurefootResult surefoot_target_default(struct SurefootTarget *target);

// `surefoot_target_default` in 2D.
SurefootResult surefoot_target2_default(struct SurefootTarget2 *target);

// Senses that know nothing yet.
SurefootResult surefoot_senses_new(SurefootSenses *senses);

// `surefoot_senses_new` in 2D.
SurefootResult surefoot_senses2_new(SurefootSenses *senses);

// Tests at most this many lines a tick, but always one pair's; `UINT32_MAX`, the default, is no limit.
SurefootResult surefoot_senses_set_budget(SurefootSenses senses, uint32_t lines);

// Lets `dt` seconds pass, and counts the events. `offsets` are the targets' points, from their positions.
// A target that is no longer listed is out of sight; a viewer that is no longer listed forgets everything.
SurefootResult surefoot_senses_update(SurefootSenses senses,
                                      SurefootWorld world,
                                      const struct SurefootViewer *viewers,
                                      uint32_t viewer_count,
                                      const struct SurefootTarget *targets,
                                      uint32_t target_count,
                                      const struct SurefootVec3 *offsets,
                                      uint32_t offset_count,
                                      float dt,
                                      uint32_t *event_count);

// `surefoot_senses_update` in 2D.
SurefootResult surefoot_senses2_update(SurefootSenses senses,
                                       SurefootWorld world,
                                       const struct SurefootViewer2 *viewers,
                                       uint32_t viewer_count,
                                       const struct SurefootTarget2 *targets,
                                       uint32_t target_count,
                                       const struct SurefootVec2 *offsets,
                                       uint32_t offset_count,
                                       float dt,
                                       uint32_t *event_count);

// Lists the events of the last update, in the order of the ids.
SurefootResult surefoot_senses_events(SurefootSenses senses,
                                      struct SurefootSightEvent *buffer,
                                      uint32_t capacity,
                                      uint32_t *count);

// Tells a viewer of a noise that a target made. It is remembered, and awareness rises by `amount`, from 0 to 1.
SurefootResult surefoot_senses_hear(SurefootSenses senses,
                                    uint64_t viewer,
                                    uint64_t target,
                                    const struct SurefootVec3 *position,
                                    float amount);

// `surefoot_senses_hear` in 2D.
SurefootResult surefoot_senses2_hear(SurefootSenses senses,
                                     uint64_t viewer,
                                     uint64_t target,
                                     const struct SurefootVec2 *position,
                                     float amount);

// What a viewer knows of a target, which may be nothing.
SurefootResult surefoot_senses_awareness(SurefootSenses senses,
                                         uint64_t viewer,
                                         uint64_t target,
                                         struct SurefootAwareness *awareness);

// `surefoot_senses_awareness` in 2D.
SurefootResult surefoot_senses2_awareness(SurefootSenses senses,
                                          uint64_t viewer,
                                          uint64_t target,
                                          struct SurefootAwareness2 *awareness);

// A round view of 120 degrees and 20 lengths, with a gain of 1.
SurefootResult surefoot_zone_default(struct SurefootZone *zone);

// A round view of 120 degrees and 20 metres, kept to 24. It notices in 1 second from close by, and in 4 at the full range.
SurefootResult surefoot_sight_new(SurefootSight *sight);

// Sight with one or more zones. A point counts in the first that holds it.
SurefootResult surefoot_sight_from_zones(const struct SurefootZone *zones, uint32_t count, SurefootSight *sight);

// The parts that block it; all by default.
SurefootResult surefoot_sight_set_filter(SurefootSight sight, const struct SurefootFilter *filter);

// How much awareness rises in a second of full view, and fades in a second of none; 1 and 0.25 by default.
SurefootResult surefoot_sight_set_rates(SurefootSight sight, float rise, float fade);

// For how many seconds it remembers where it last saw or heard a target; 10 by default.
SurefootResult surefoot_sight_set_memory(SurefootSight sight, float seconds);

// Looks at a target's points, such as its head, chest and knees. With the flag `in_sight`, the longer ranges for losing sight count.
SurefootResult surefoot_sight_look(SurefootSight sight,
                                   SurefootWorld world,
                                   const struct SurefootEye *eye,
                                   const struct SurefootVec3 *points,
                                   uint32_t count,
                                   uint32_t in_sight,
                                   struct SurefootLook *look);

// `surefoot_sight_look` in 2D.
SurefootResult surefoot_sight_look2(SurefootSight sight,
                                    SurefootWorld world,
                                    const struct SurefootEye2 *eye,
                                    const struct SurefootVec2 *points,
                                    uint32_t count,
                                    uint32_t in_sight,
                                    struct SurefootLook *look);

// A hash of a character's state that is the same on every machine, to compare runs by.
SurefootResult surefoot_character_hash(SurefootCharacter character, uint64_t *hash);

// The same for the state of its motor.
SurefootResult surefoot_motor_hash(SurefootCharacter character, uint64_t *hash);

// Lists the bytes of all that a character carries from one step to the next, without its settings and its motor.
SurefootResult surefoot_character_save(SurefootCharacter character,
                                       uint8_t *buffer,
                                       uint32_t capacity,
                                       uint32_t *count);

// Goes back to a saved state. With the same settings, world and wishes, it then takes the same steps to the bit.
SurefootResult surefoot_character_restore(SurefootCharacter character, const uint8_t *bytes, uint32_t count);

// Lists the bytes of all that a character's motor carries from one step to the next.
SurefootResult surefoot_motor_save(SurefootCharacter character, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Takes a character's motor back to a saved state.
SurefootResult surefoot_motor_restore(SurefootCharacter character, const uint8_t *bytes, uint32_t count);

// Lists the bytes of the poses of a world's moving parts.
SurefootResult surefoot_world_save_poses(SurefootWorld world, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Puts the moving parts back where they were, by their keys. Adding and removing are not undone.
SurefootResult surefoot_world_restore_poses(SurefootWorld world, const uint8_t *bytes, uint32_t count);

// Lists the bytes of all that the senses carry from tick to tick.
SurefootResult surefoot_senses_save(SurefootSenses senses, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Takes the senses back to a saved state.
SurefootResult surefoot_senses_restore(SurefootSenses senses, const uint8_t *bytes, uint32_t count);

// Lists the bytes of who is in which trigger.
SurefootResult surefoot_triggers_save(SurefootTriggers triggers, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Takes the triggers back to a saved state.
SurefootResult surefoot_triggers_restore(SurefootTriggers triggers, const uint8_t *bytes, uint32_t count);

// Lists the bytes of a progress.
SurefootResult surefoot_progress_save(SurefootProgress progress, uint8_t *buffer, uint32_t capacity, uint32_t *count);

// Takes a progress back to a saved one.
SurefootResult surefoot_progress_restore(SurefootProgress progress, const uint8_t *bytes, uint32_t count);

// Lists the bytes of a wall follower's state.
SurefootResult surefoot_wall_state_save(const struct SurefootWallState *state,
                                        uint8_t *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// `surefoot_wall_state_save` in 2D.
SurefootResult surefoot_wall_state2_save(const struct SurefootWallState2 *state,
                                         uint8_t *buffer,
                                         uint32_t capacity,
                                         uint32_t *count);

// Fills a wall follower's state from saved bytes.
SurefootResult surefoot_wall_state_restore(struct SurefootWallState *state, const uint8_t *bytes, uint32_t count);

// `surefoot_wall_state_restore` in 2D.
SurefootResult surefoot_wall_state2_restore(struct SurefootWallState2 *state, const uint8_t *bytes, uint32_t count);

// Updates `state`, and gives the wish for the character's next step of `dt` seconds, alone or in a crowd.
// It feels for walls with trial steps, which leave the character as it was but clear its bumps.
SurefootResult surefoot_wall_follower_wish(const struct SurefootWallFollower *follower,
                                           struct SurefootWallState *state,
                                           SurefootWorld world,
                                           SurefootCharacter character,
                                           float dt,
                                           struct SurefootWish *wish);

// `surefoot_wall_follower_wish` in 2D.
SurefootResult surefoot_wall_follower_wish2(const struct SurefootWallFollower *follower,
                                            struct SurefootWallState2 *state,
                                            SurefootWorld world,
                                            SurefootCharacter character,
                                            float dt,
                                            struct SurefootWish2 *wish);

// An empty grid, whose cell (x, y) begins at origin + (x, y) * size. The 2D `axes` tell which side of a tile is its top.
// Its parts are in these `layers`, usually 1.
SurefootResult surefoot_tile_grid_new(const struct SurefootVec2 *origin,
                                      const struct SurefootVec2 *size,
                                      SurefootAxes axes,
                                      uint32_t layers,
                                      SurefootTileGrid *grid);

// Changes a cell. The world follows at the next `surefoot_tile_grid_apply`.
SurefootResult surefoot_tile_grid_set(SurefootTileGrid grid, int32_t x, int32_t y, const struct SurefootTile *tile);

// Rebuilds the parts of the chunks that have changed. Always give it the same world.
SurefootResult surefoot_tile_grid_apply(SurefootTileGrid grid, SurefootWorld world);

// The cell that holds a point.
SurefootResult surefoot_tile_grid_cell_at(SurefootTileGrid grid,
                                          const struct SurefootVec2 *point,
                                          int32_t *x,
                                          int32_t *y);

// With nobody in any trigger.
SurefootResult surefoot_triggers_new(SurefootTriggers *triggers);

// `surefoot_triggers_new` in 2D.
SurefootResult surefoot_triggers2_new(SurefootTriggers *triggers);

// Call it after each step of one character, under an id of the game's choosing. It counts the events.
SurefootResult surefoot_triggers_update(SurefootTriggers triggers,
                                        SurefootWorld world,
                                        SurefootCharacter character,
                                        uint64_t id,
                                        uint32_t *event_count);

// The same for a crowd, with an id for each index. `count` is the crowd's length. Whoever is no longer listed leaves all triggers.
SurefootResult surefoot_triggers_update_crowd(SurefootTriggers triggers,
                                              SurefootWorld world,
                                              SurefootCrowd crowd,
                                              const uint64_t *ids,
                                              uint32_t count,
                                              uint32_t *event_count);

// Lists the events of the last update, by id and then by key.
SurefootResult surefoot_triggers_events(SurefootTriggers triggers,
                                        struct SurefootTriggerEvent *buffer,
                                        uint32_t capacity,
                                        uint32_t *count);

// An empty world.
SurefootResult surefoot_world_new(SurefootWorld *world);

// `surefoot_world_new` in 2D.
SurefootResult surefoot_world2_new(SurefootWorld *world);

// Adds a part, in a time that does not depend on the size of its mesh.
SurefootResult surefoot_world_add(SurefootWorld world,
                                  SurefootMesh mesh,
                                  const struct SurefootPart *part,
                                  SurefootPartId *id);

// `surefoot_world_add` in 2D.
SurefootResult surefoot_world2_add(SurefootWorld world,
                                   SurefootMesh mesh,
                                   const struct SurefootPart2 *part,
                                   SurefootPartId *id);

// Removes a part. Whoever stood on it falls.
SurefootResult surefoot_world_remove(SurefootWorld world, SurefootPartId part);

// Moves a part to a new pose. At their next step, characters on it are carried and those anywhere in its way are pushed.
SurefootResult surefoot_world_move_part(SurefootWorld world,
                                        SurefootPartId part,
                                        const struct SurefootPose *pose);

// `surefoot_world_move_part` in 2D.
SurefootResult surefoot_world2_move_part(SurefootWorld world, SurefootPartId part, const struct SurefootPose2 *pose);

// Makes a part jump to a new pose. It leaves its riders behind and meets nobody on the way.
SurefootResult surefoot_world_teleport_part(SurefootWorld world, SurefootPartId part, const struct SurefootPose *pose);

// `surefoot_world_teleport_part` in 2D.
SurefootResult surefoot_world2_teleport_part(SurefootWorld world,
                                             SurefootPartId part,
                                             const struct SurefootPose2 *pose);

// Where a part is.
SurefootResult surefoot_world_pose(SurefootWorld world, SurefootPartId part, struct SurefootPose *pose);

// `surefoot_world_pose` in 2D.
SurefootResult surefoot_world2_pose(SurefootWorld world, SurefootPartId part, struct SurefootPose2 *pose);

// A part's key.
SurefootResult surefoot_world_key(SurefootWorld world, SurefootPartId part, uint64_t *key);

// The part with this key, or 0.
SurefootResult surefoot_world_find(SurefootWorld world, uint64_t key, SurefootPartId *part);

// A hash of every part as it is now, and of the simulation's version.
// Peers whose hashes are equal get the same bits from the same steps, if they use the same release.
SurefootResult surefoot_world_hash(SurefootWorld world, uint64_t *hash);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* SUREFOOT_H */
