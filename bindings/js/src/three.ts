// Reads three.js objects by duck typing, so that the package does not depend on three.js.
import type { Pose, Quat, Vec3 } from './types.js';
import { SurefootError } from './wasm/runtime.js';

interface Attribute {
  readonly count: number;
  getX(index: number): number;
  getY(index: number): number;
  getZ(index: number): number;
}

/** A three.js `Object3D`: a mesh, a group or a whole scene. */
export interface ThreeObject {
  readonly matrixWorld: { readonly elements: ArrayLike<number> };
  readonly children: readonly ThreeObject[];
  readonly position: Vec3 & { clone(): Vec3 };
  readonly quaternion: Quat & { clone(): Quat };
  updateWorldMatrix(parents: boolean, children: boolean): void;
  getWorldPosition(target: Vec3): Vec3;
  getWorldQuaternion(target: Quat): Quat;
}

interface Range {
  readonly start: number;
  readonly count: number;
}

interface Material {
  readonly side?: number;
  readonly depthWrite?: boolean;
}

interface Node extends ThreeObject {
  readonly isMesh?: boolean;
  readonly isSky?: boolean;
  readonly isSkyMesh?: boolean;
  readonly isLineSegments2?: boolean;
  readonly isWireframe?: boolean;
  readonly userData?: { readonly collide?: unknown };
  /** An LOD's levels, with the most detailed first. */
  readonly levels?: readonly { readonly object: ThreeObject }[];
  readonly material?: Material | readonly Material[];
  readonly geometry: {
    readonly index: Attribute | null;
    readonly attributes: { position?: Attribute };
    readonly drawRange?: Range;
  };
  readonly instanceMatrix?: { readonly array: ArrayLike<number> };
  readonly count?: number;
}

interface BatchedMesh extends Node {
  readonly isBatchedMesh?: boolean;
  readonly maxInstanceCount: number;
  readonly instanceCount: number;
  getGeometryIdAt(instance: number): number;
  getGeometryRangeAt(geometry: number): Range;
  getMatrixAt(instance: number, target: object): { readonly elements: ArrayLike<number> };
}

/** A run of a mesh's corners, and the matrix of that instance. */
interface Piece extends Range {
  readonly matrix?: ArrayLike<number>;
}

function transform({ x, y, z }: Vec3, matrix: ArrayLike<number>): Vec3 {
  const at = (index: number): number => matrix[index] ?? 0;
  const row = (r: number): number => at(r) * x + at(4 + r) * y + at(8 + r) * z + at(12 + r);
  return { x: row(0), y: row(1), z: row(2) };
}

function isMirrored(matrix: ArrayLike<number> | undefined): boolean {
  const at = (index: number): number => matrix?.[index] ?? 0;
  const term = (a: number, b: number, c: number): number =>
    at(a) * (at(4 + b) * at(8 + c) - at(4 + c) * at(8 + b));
  return term(0, 1, 2) + term(1, 2, 0) + term(2, 0, 1) < 0;
}

function toLocal({ position, rotation: q }: Pose, point: Vec3): [number, number, number] {
  const [x, y, z] = [point.x - position.x, point.y - position.y, point.z - position.z];
  const [a, b, c] = [2 * (q.z * y - q.y * z), 2 * (q.x * z - q.z * x), 2 * (q.y * x - q.x * y)];
  return [x + q.w * a + q.z * b - q.y * c, y + q.w * b + q.x * c - q.z * a, z + q.w * c + q.y * a - q.x * b];
}

/** Where an object is in the world, as `World.move` takes it. */
export function poseOf(object: ThreeObject): Pose {
  const rotation = object.getWorldQuaternion(object.quaternion.clone());
  // Under a parent with a non-uniform scale, the matrix is sheared and three.js gives a quaternion that is no unit.
  const { x, y, z, w } = rotation;
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  if (Math.abs(size - 1) > 1e-14)
    Object.assign(rotation, { x: x / size, y: y / size, z: z / size, w: w / size });
  return { position: object.getWorldPosition(object.position.clone()), rotation };
}

function batchedPieces(mesh: BatchedMesh): Piece[] {
  const pieces = [];
  for (let id = 0; id < mesh.maxInstanceCount && pieces.length < mesh.instanceCount; id++) {
    let geometry;
    try {
      geometry = mesh.getGeometryIdAt(id);
    } catch {
      continue; // three.js has no other way to ask whether an instance was deleted.
    }
    const target = (mesh.matrixWorld as unknown as { clone(): object }).clone();
    pieces.push({ ...mesh.getGeometryRangeAt(geometry), matrix: mesh.getMatrixAt(id, target).elements });
  }
  return pieces;
}

function piecesOf(mesh: Node): Piece[] {
  if ((mesh as BatchedMesh).isBatchedMesh) return batchedPieces(mesh as BatchedMesh);
  const range = mesh.geometry.drawRange ?? { start: 0, count: Infinity };
  const matrices = mesh.instanceMatrix?.array;
  if (!matrices) return [range];
  return Array.from({ length: mesh.count ?? 0 }, (_, i) => ({
    ...range,
    matrix: Array.from({ length: 16 }, (_, j) => matrices[16 * i + j] ?? 0),
  }));
}

/** A sky is drawn from the inside, behind everything else. A wide line is a mesh only to the renderer. */
function isScenery(mesh: Node): boolean {
  const backSide = 1;
  const material = mesh.material as Material | undefined;
  const isBackdrop = material?.side === backSide && material.depthWrite === false;
  return isBackdrop || [mesh.isSky, mesh.isSkyMesh, mesh.isLineSegments2, mesh.isWireframe].includes(true);
}

/** The triangles of every mesh in and under an object, with their scale, in the space of its pose. */
export function meshOf(
  root: ThreeObject,
  filter?: (object: ThreeObject) => boolean,
): { pose: Pose; vertices: number[]; indices: number[] } {
  if (typeof (root as Partial<ThreeObject> | undefined)?.updateWorldMatrix !== 'function') {
    throw new TypeError('a three.js Object3D is needed here, such as the `scene` of a glTF');
  }
  root.updateWorldMatrix(true, true);
  const [pose, vertices, indices] = [poseOf(root), [] as number[], [] as number[]];
  const add = (mesh: Node, position: Attribute, { start, count, matrix }: Piece): void => {
    const { index } = mesh.geometry;
    const places = new Map<number, number>();
    const corner = (at: number): number => {
      const i = index ? index.getX(at) : at;
      let place = places.get(i);
      if (place === undefined) {
        const own = { x: position.getX(i), y: position.getY(i), z: position.getZ(i) };
        places.set(i, (place = vertices.length / 3));
        vertices.push(
          ...toLocal(pose, transform(matrix ? transform(own, matrix) : own, mesh.matrixWorld.elements)),
        );
      }
      return place;
    };
    // A mirror reverses the winding, which says which side of a one-sided triangle is solid.
    const [second, third] = isMirrored(matrix) === isMirrored(mesh.matrixWorld.elements) ? [1, 2] : [2, 1];
    const end = Math.min(start + count, (index ?? position).count);
    for (let at = start; at + 3 <= end; at += 3)
      indices.push(corner(at), corner(at + second), corner(at + third));
  };
  const visit = (object: ThreeObject): void => {
    const node = object as Node;
    if (object !== root && (node.userData?.collide === false || (filter && !filter(object)))) return;
    if (node.isMesh && node.geometry.attributes.position && !isScenery(node)) {
      for (const piece of piecesOf(node)) add(node, node.geometry.attributes.position, piece);
    }
    const coarser = node.levels?.slice(1).map((level) => level.object) ?? [];
    for (const child of object.children) if (!coarser.includes(child)) visit(child);
  };
  visit(root);
  if (indices.length === 0)
    throw new SurefootError('the object has no triangles to collide with, in it or under it');
  return { pose, vertices, indices };
}
