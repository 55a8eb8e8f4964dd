// Reads three.js objects by duck typing, so that the package does not depend on three.js.
import type { Pose, Quat, Vec3 } from './types.js';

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

interface ThreeMesh extends ThreeObject {
  readonly isMesh?: boolean;
  readonly geometry: { readonly index: Attribute | null; readonly attributes: { position?: Attribute } };
  readonly instanceMatrix?: { readonly array: ArrayLike<number> };
  readonly count?: number;
}

function transform({ x, y, z }: Vec3, matrix: ArrayLike<number>, start = 0): Vec3 {
  const at = (index: number): number => matrix[start + index] ?? 0;
  const row = (r: number): number => at(r) * x + at(4 + r) * y + at(8 + r) * z + at(12 + r);
  return { x: row(0), y: row(1), z: row(2) };
}

function toLocal({ position, rotation: q }: Pose, point: Vec3): [number, number, number] {
  const [x, y, z] = [point.x - position.x, point.y - position.y, point.z - position.z];
  const [a, b, c] = [2 * (q.z * y - q.y * z), 2 * (q.x * z - q.z * x), 2 * (q.y * x - q.x * y)];
  return [x + q.w * a + q.z * b - q.y * c, y + q.w * b + q.x * c - q.z * a, z + q.w * c + q.y * a - q.x * b];
}

/** Where an object is in the world, as `World.move` takes it. */
export function poseOf(object: ThreeObject): Pose {
  return {
    position: object.getWorldPosition(object.position.clone()),
    rotation: object.getWorldQuaternion(object.quaternion.clone()),
  };
}

/** The triangles of every mesh in and under an object, with their scale, in the space of its pose. */
export function meshOf(root: ThreeObject): { pose: Pose; vertices: number[]; indices: number[] } {
  root.updateWorldMatrix(true, true);
  const [pose, vertices, indices] = [poseOf(root), [] as number[], [] as number[]];
  const add = (mesh: ThreeMesh, position: Attribute, instance: number): void => {
    const first = vertices.length / 3;
    for (let i = 0; i < position.count; i++) {
      const own = { x: position.getX(i), y: position.getY(i), z: position.getZ(i) };
      const placed = mesh.instanceMatrix ? transform(own, mesh.instanceMatrix.array, 16 * instance) : own;
      vertices.push(...toLocal(pose, transform(placed, mesh.matrixWorld.elements)));
    }
    const { index } = mesh.geometry;
    const corners = (index ?? position).count;
    for (let i = 0; i < corners - (corners % 3); i++) indices.push(first + (index ? index.getX(i) : i));
  };
  const visit = (object: ThreeObject): void => {
    const mesh = object as ThreeMesh;
    if (mesh.isMesh && mesh.geometry.attributes.position) {
      const copies = mesh.instanceMatrix ? (mesh.count ?? 0) : 1;
      for (let copy = 0; copy < copies; copy++) add(mesh, mesh.geometry.attributes.position, copy);
    }
    object.children.forEach(visit);
  };
  visit(root);
  return { pose, vertices, indices };
}
