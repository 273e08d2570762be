export { Axes, Axes2, Sectors, angle } from "./axes.js";
export { DirectionalBlend, LineBlend, Motion, PlaneBlend } from "./blend.js";
export { Character, Character2, Config } from "./character.js";
export { Crowd, Crowd2, type MotorInputArrays, type ReportArrays, type WishArrays } from "./crowd.js";
export { SurefootError } from "./error.js";
export { type WasmSource, init, versions } from "./load.js";
export { type Attribute, type Geometry, Mesh, Mesh2 } from "./mesh.js";
export { type Motor, MotorConfig } from "./motor.js";
export { type Ends, Follower, Progress, Rail, Rail2 } from "./rail.js";
export { Senses, Senses2, Sight, type Target } from "./sight.js";
export { WallFollower, WallFollower2, type WallFollowerOptions } from "./steer.js";
export { TileGrid, type TileGridOptions } from "./tiles.js";
export { Triggers, Triggers2 } from "./triggers.js";
export { type Part, World, World2 } from "./world.js";
export type {
  Awareness,
  Bump,
  Capsule,
  Eye,
  Filter,
  Fov,
  Hit,
  Look,
  MotorInput,
  PartId,
  Placement,
  Pose,
  Quat,
  RailPoint,
  Report,
  Rotation,
  SightEvent,
  Tile,
  TriggerEvent,
  Vec2,
  Vec3,
  Viewer,
  WallState,
  Wish,
  Zone,
} from "./generated/types.js";
