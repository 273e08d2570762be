import * as check from "./check.js";
import * as c from "./generated/calls.js";
import { MeshOf } from "./generated/classes.js";
import type { Vec2, Vec3 } from "./generated/types.js";
import * as m from "./memory.js";
import { made } from "./resource.js";

/** What is used of a three.js `BufferAttribute`, interleaved or not. */
export interface Attribute {
  count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** What is used of a three.js `BufferGeometry`. */
export interface Geometry {
  attributes: Partial<Record<string, Attribute>>;
  index: { array: ArrayLike<number> } | null;
}

/** A new array of x, y, z, x, y, z... */
export function verticesOf(geometry: Geometry): Float32Array {
  const position = (geometry as Partial<Geometry> | undefined)?.attributes?.position;
  if (!position) check.refuse(geometry, "geometry", "a BufferGeometry with positions");
  const floats = new Float32Array(position.count * 3);
  for (let i = 0; i < position.count; i++) {
    floats[3 * i] = position.getX(i);
    floats[3 * i + 1] = position.getY(i);
    floats[3 * i + 2] = position.getZ(i);
  }
  return floats;
}

/** A copy of some triangles. Every surface is two-sided. It may be freed once its parts are added. */
export class Mesh extends MeshOf<Vec3> {
  private constructor(handle: bigint) {
    super(made(handle, "Mesh", "Mesh.fromTriangles, Mesh.fromGeometry or a shape such as Mesh.cuboid"), c.solid);
  }

  /**
   * From x, y, z, x, y, z..., where `stride` counts the numbers from one vertex to the next.
   * Without indices, every three vertices are a triangle.
   */
  static fromTriangles(positions: ArrayLike<number>, indices?: ArrayLike<number> | null, stride = 3): Mesh {
    const length = check.length(positions, "positions");
    if (check.word(stride, "stride") < 3) throw new RangeError(`stride must be 3 or more, but is ${stride}`);
    // An interleaved array that was cut to begin at a position may end in a short vertex.
    const count = Math.ceil(length / stride);
    if (count > 0 && (count - 1) * stride + 3 > length) {
      throw new RangeError(`${length} numbers do not make whole vertices of ${stride}`);
    }
    const floats =
      positions instanceof Float32Array
        ? positions
        : Float32Array.from(positions, (x) => check.number(x, "positions[i]"));
    const isReady = !indices || indices instanceof Uint16Array || indices instanceof Uint32Array;
    const words = isReady ? indices : Uint32Array.from(indices, (index) => check.word(index, "indices[i]"));
    const mark = m.mark();
    try {
      const [vertices, corners, mesh] = [m.stage(floats), words ? m.stage(words) : 0, m.reserve(8)];
      const [cornerCount, cornerSize] = [words?.length ?? 0, words?.BYTES_PER_ELEMENT ?? 0];
      m.ok(m.wasm.surefoot_mesh_from_triangles(vertices, count, stride * 4, corners, cornerCount, cornerSize, mesh));
      return new Mesh(m.longAt(mesh));
    } finally {
      m.release(mark);
    }
  }

  /** From a three.js geometry, whose positions may be interleaved, normalized or half floats. */
  static fromGeometry(geometry: Geometry): Mesh {
    return Mesh.fromTriangles(verticesOf(geometry), geometry.index?.array);
  }

  /** A box about the origin, with these whole lengths. */
  static cuboid(size: Vec3): Mesh {
    return new Mesh(c.meshCuboid(size));
  }

  /** A ball about the origin, with 3 to 1,024 sides around. */
  static sphere(radius: number, sides: number): Mesh {
    return new Mesh(c.meshSphere(radius, sides));
  }

  /** A capsule about the origin, along y. `height` is from tip to tip. */
  static capsule(radius: number, height: number, sides: number): Mesh {
    return new Mesh(c.meshCapsule(radius, height, sides));
  }

  /** A cylinder about the origin, along y. */
  static cylinder(radius: number, height: number, sides: number): Mesh {
    return new Mesh(c.meshCylinder(radius, height, sides));
  }

  /** The smallest convex shape around the points. */
  static convexHull(points: ArrayLike<Vec3>): Mesh {
    return new Mesh(c.meshConvexHull(points));
  }

  /** Terrain in rows of `columns`. Column i of row j is at x = i * spacing.x, z = j * spacing.y. */
  static heightfield(heights: ArrayLike<number>, columns: number, spacing: Vec2): Mesh {
    return new Mesh(c.meshHeightfield(heights, columns, spacing));
  }
}
