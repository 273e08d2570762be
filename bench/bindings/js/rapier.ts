// Rapier with the settings of bench/peers/rapier, and even less glue than its lean mode: one move
// for each character and tick, with no look at what was hit, and no step of the physics.

import type * as Module from "@dimforge/rapier3d-compat";
import { Config } from "surefoot";
import type { Job, Walkers } from "./job.js";

export type Rapier = typeof Module;

const OFFSET = 0.01;
const NUDGE = 1e-5;
/** In radii. */
const STAIR_DEPTH = 0.5;
/** In heights: Rapier's default in Rust. */
const SNAP = 0.2;

export function rapierWalkers(rapier: Rapier, { dt, corners, feet }: Job): Walkers {
  const { radius, height, maxSlope, stepHeight, gravity } = Config.inUnits(1);
  const world = new rapier.World({ x: 0, y: -gravity, z: 0 });
  world.timestep = dt;
  const indices = Uint32Array.from({ length: corners.length / 3 }, (_, i) => i);
  const flags = rapier.TriMeshFlags.MERGE_DUPLICATE_VERTICES | rapier.TriMeshFlags.DELETE_DEGENERATE_TRIANGLES;
  world.createCollider(rapier.ColliderDesc.trimesh(corners, indices, flags));
  // A step is what brings the query structures up to date.
  world.step();
  // One capsule serves all, so that they do not meet each other.
  const capsule = world.createCollider(rapier.ColliderDesc.capsule(height / 2 - radius, radius));

  const [inAir, onGround] = [false, true].map((snaps) => {
    const controller = world.createCharacterController(OFFSET);
    controller.enableAutostep(stepHeight, STAIR_DEPTH * radius, true);
    controller.setMaxSlopeClimbAngle((maxSlope * Math.PI) / 180);
    controller.setMinSlopeSlideAngle((maxSlope * Math.PI) / 180);
    controller.setNormalNudgeFactor(NUDGE);
    if (snaps) controller.enableSnapToGround(SNAP * height);
    else controller.disableSnapToGround();
    return controller;
  });

  const by = { x: 0, y: 0, z: 0 };
  const shift = (controller: Module.KinematicCharacterController, centre: Module.Vector) => {
    capsule.setTranslation(centre);
    controller.computeColliderMovement(capsule, by);
    const moved = controller.computedMovement();
    centre.x += moved.x;
    centre.y += moved.y;
    centre.z += moved.z;
    return moved.y;
  };
  const walkers = Array.from({ length: feet.length / 3 }, (_, i) => {
    const centre = { x: feet[3 * i], y: feet[3 * i + 1] + height / 2, z: feet[3 * i + 2] };
    // Only a move of zero length pushes a character out of what it overlaps.
    shift(inAir, centre);
    return { centre, rise: 0, grounded: false };
  });

  const step: Walkers["step"] = ({ velocity, jump }, out) => {
    walkers.forEach((walker, i) => {
      if (walker.grounded) walker.rise = jump[i];
      // No gravity on the ground, where pressing into the floor makes the sweep snag.
      const airborne = !walker.grounded || jump[i] > 0;
      if (airborne) walker.rise -= gravity * dt;
      by.x = velocity[3 * i] * dt;
      by.y = walker.rise * dt;
      by.z = velocity[3 * i + 2] * dt;
      const controller = airborne ? inAir : onGround;
      const rose = shift(controller, walker.centre) / dt;
      walker.grounded = controller.computedGrounded() && walker.rise <= 0;
      // A ceiling ends a jump.
      if (walker.rise > 0) walker.rise = Math.min(Math.max(rose, 0), walker.rise);
      out.position[3 * i] = walker.centre.x;
      out.position[3 * i + 1] = walker.centre.y - height / 2;
      out.position[3 * i + 2] = walker.centre.z;
      out.isGrounded[i] = Number(walker.grounded);
    });
  };
  return { step, hash: () => "-" };
}
