import { type Matrix, multiply, split, stretchAll } from "./affine.js";
import * as check from "./check.js";
import type { PartId } from "./generated/types.js";
import { type Geometry, Mesh, verticesOf } from "./mesh.js";
import { type Part, World } from "./world.js";

/** What is used of a three.js `Object3D`, and of a `Mesh` or an `InstancedMesh`. */
export interface SceneObject {
  name: string;
  parent: SceneObject | null;
  children: SceneObject[];
  matrixWorld: { elements: Matrix };
  updateWorldMatrix(parents: boolean, children: boolean): void;
  isMesh?: boolean;
  isSkinnedMesh?: boolean;
  isBatchedMesh?: boolean;
  geometry?: Geometry;
  instanceMatrix?: { array: Matrix };
  count?: number;
}

/** A part's settings, but for those that its object has. */
export type ScenePart = Omit<Part, "position" | "rotation" | "scale" | "key"> & { tag?: number };

/** Asked of each object, from the top down. `false` leaves it out, and settings hold for it; both with all that is below it. */
export type SceneChooser<O> = (object: O) => ScenePart | false | undefined;

/** One mesh, or one of its instances. */
interface Placed {
  /** 0 while it is scaled to nothing. */
  part: PartId;
  matrix: number[];
  stretch: number[];
}

interface Entry {
  settings: ScenePart;
  geometry: Geometry;
  mesh: Mesh;
  placed: Placed[];
}

/** Stretches that differ by less than this share of their size are the same but for rounding. */
const SAME_WITHIN = 1e-5;

function isLike(a: number[], b: number[]): boolean {
  const size = Math.max(...a.map(Math.abs));
  return a.every((value, i) => Math.abs(value - b[i]) <= SAME_WITHIN * size);
}

function isSame(a: number[], b: Matrix): boolean {
  for (let i = 0; i < 16; i++) if (a[i] !== b[i]) return false;
  return true;
}

function isWithin(object: SceneObject | null, top: SceneObject): boolean {
  while (object && object !== top) object = object.parent;
  return object === top;
}

const countOf = (object: SceneObject) => (object.instanceMatrix ? (object.count ?? 0) : 1);

/** A world with a part for each mesh and each instance in a three.js scene, where it is drawn. Skinned meshes are left out. */
export class SceneWorld<O extends SceneObject = SceneObject> extends World {
  readonly #root: SceneObject;
  readonly #entries = new Map<SceneObject, Entry>();
  readonly #owners = new Map<PartId, { object: O; instance: number }>();
  /** By geometry and tag. */
  readonly #meshes = new Map<Geometry, Map<number, Mesh>>();
  readonly #product: number[] = [];

  constructor(root: O, choose?: SceneChooser<O>) {
    if (typeof root?.updateWorldMatrix !== "function") check.refuse(root, "root", "a three.js Object3D");
    super();
    this.#root = root;
    try {
      this.include(root, choose);
    } catch (error) {
      this.free();
      throw error;
    }
  }

  /** Takes in an object that has come into the scene since, with all that is below it. */
  include(top: O, choose?: SceneChooser<O>): void {
    const visit = (object: SceneObject, inherited: ScenePart) => {
      const own = choose?.(object as O);
      if (own === false) return;
      const settings = { ...inherited, ...own };
      const { geometry, name } = object;
      if (object.isBatchedMesh)
        throw new TypeError(`"${name}" is a BatchedMesh: leave it out, and add its geometries as parts`);
      if (object.isMesh && !object.isSkinnedMesh && geometry?.attributes.position && !this.#entries.has(object)) {
        this.#entries.set(object, { settings, geometry, mesh: this.#meshOf(geometry, settings.tag ?? 0), placed: [] });
      }
      for (const child of object.children) visit(child, settings);
    };
    visit(top, {});
    this.follow();
  }

  /** Moves the parts to where their objects are now, and removes those of objects that have left the scene. Call it before a tick's steps. */
  follow(): void {
    this.#root.updateWorldMatrix(true, true);
    for (const [object, entry] of this.#entries) {
      const isThere = isWithin(object, this.#root);
      const count = isThere ? countOf(object) : 0;
      while (entry.placed.length > count) this.#drop(entry.placed.pop() as Placed);
      if (!isThere) this.#entries.delete(object);
      for (let i = 0; i < count; i++) this.#place(object, i, entry, false);
    }
  }

  /**
   * For an object that has jumped: puts its parts, and those below it, where they are now. They carry nobody along and sweep
   * nothing on the way. Call it before `follow`. With `instance`, only that one of an instanced mesh has jumped.
   */
  teleport(top: O, instance?: number): void {
    if (typeof top?.updateWorldMatrix !== "function") check.refuse(top, "object", "a three.js Object3D");
    if (instance !== undefined) check.word(instance, "instance");
    top.updateWorldMatrix(true, true);
    for (const [object, entry] of this.#entries) {
      if (instance === undefined ? !isWithin(object, top) : object !== top) continue;
      const count = Math.min(countOf(object), entry.placed.length);
      for (let i = 0; i < count; i++) if (i === (instance ?? i)) this.#place(object, i, entry, true);
    }
  }

  /** The part of a mesh, or of one of its instances; 0 if it has none. It gets a new one when its scale changes. */
  partOf(object: O, instance = 0): PartId {
    return this.#entries.get(object)?.placed[instance]?.part ?? 0;
  }

  /** What a part stands for, as in a hit or a report. */
  objectOf(part: PartId): { object: O; instance: number } | undefined {
    return this.#owners.get(part);
  }

  /** A copy of the parts as they are, which follows no scene. */
  override clone(): this {
    return Object.setPrototypeOf(super.clone(), World.prototype) as this;
  }

  override free(): void {
    for (const byTag of this.#meshes.values()) for (const mesh of byTag.values()) mesh.free();
    super.free();
  }

  #meshOf(geometry: Geometry, tag: number): Mesh {
    const byTag = this.#meshes.get(geometry) ?? new Map<number, Mesh>();
    const mesh = byTag.get(tag) ?? Mesh.fromGeometry(geometry).setTag(tag);
    this.#meshes.set(geometry, byTag.set(tag, mesh));
    return mesh;
  }

  #drop(placed: Placed): void {
    if (this.#owners.delete(placed.part) && this.contains(placed.part)) this.remove(placed.part);
    placed.part = 0;
  }

  #place(object: SceneObject, instance: number, entry: Entry, jumps: boolean): void {
    const { instanceMatrix, matrixWorld } = object;
    const matrix = instanceMatrix
      ? multiply(matrixWorld.elements, instanceMatrix.array, 16 * instance, this.#product)
      : matrixWorld.elements;
    const placed = (entry.placed[instance] ??= { part: 0, matrix: [], stretch: [] });
    if (isSame(placed.matrix, matrix)) return;
    const parts = split(matrix);
    if (parts && placed.part && isLike(parts.stretch, placed.stretch)) {
      if (jumps) this.teleportPart(placed.part, parts);
      else this.movePart(placed.part, parts);
    } else {
      // Riders know a part by its key.
      const key = placed.part ? this.key(placed.part) : undefined;
      this.#drop(placed);
      if (parts) {
        const { position, rotation, stretch } = parts;
        const { tag = 0, ...settings } = entry.settings;
        const [x, y, z] = stretch;
        const part = { ...settings, position, rotation, key };
        if (z !== 0 && isLike(stretch, [x, y, z, 0, 0, 0]))
          placed.part = this.add(entry.mesh, { ...part, scale: { x, y, z } });
        else {
          // A part scales only along its own axes, so a shear goes into a copy of the mesh.
          const mesh = Mesh.fromTriangles(stretchAll(verticesOf(entry.geometry), stretch), entry.geometry.index?.array);
          try {
            placed.part = this.add(mesh.setTag(tag), part);
          } finally {
            mesh.free();
          }
        }
        placed.stretch = stretch;
        this.#owners.set(placed.part, { object: object as O, instance });
      }
    }
    placed.matrix = Array.from(matrix);
  }
}
