// Vectors, rotations and poses, in each of the forms that callers have them.
import { poseOf, type ThreeObject } from '../three.js';
import type { Euler, Placement, Quat, Vec3 } from '../types.js';
import { multiply } from '../vectors.js';
import { api, heap } from './runtime.js';
import { check, describe, temporary } from './scratch.js';

const [vec3Size, quatSize] = [24, 32];

const isVec3 = (value: Partial<Vec3> | null | undefined): value is Vec3 =>
  typeof value?.x === 'number' && typeof value.y === 'number' && typeof value.z === 'number';

export function writeVec3(at: number, value: Vec3, what: string): number {
  if (!isVec3(value)) throw new TypeError(`${what} must be a vector { x, y, z }, not ${describe(value)}`);
  const { f64 } = heap;
  f64[at >> 3] = value.x;
  f64[(at >> 3) + 1] = value.y;
  f64[(at >> 3) + 2] = value.z;
  return at;
}

export const vec3 = (value: Vec3, what: string): number => writeVec3(temporary(vec3Size), value, what);

/** A rotation in degrees, anticlockwise when the axis points at the viewer. It has the same bits everywhere. */
export function rotationAbout(axis: Vec3, degrees: number): Quat {
  const out = temporary(quatSize);
  check(api.sf_rotation_about(vec3(axis, 'the axis'), degrees, out));
  const [x = 0, y = 0, z = 0, w = 1] = heap.f64.subarray(out >> 3, (out + quatSize) >> 3);
  return { x, y, z, w };
}

function fromEuler(euler: Euler): Quat {
  return Array.from(euler.order.toLowerCase() as Iterable<keyof Vec3>)
    .map((axis) => rotationAbout({ x: 0, y: 0, z: 0, [axis]: 1 }, (euler[axis] * 180) / Math.PI))
    .reduce(multiply);
}

export function writeQuat(at: number, value: Quat | Euler, what: string): number {
  if (isVec3(value) && typeof (value as Quat).w === 'number') {
    heap.f64[(at + vec3Size) >> 3] = (value as Quat).w;
    return writeVec3(at, value, what);
  }
  if (isVec3(value) && /^[XYZ]{3}$/.test((value as Euler).order)) {
    return writeQuat(at, fromEuler(value as Euler), what);
  }
  throw new TypeError(
    `${what} must be a quaternion { x, y, z, w } or an Euler { x, y, z, order }, not ${describe(value)}`,
  );
}

interface AnyPlacement extends Partial<Vec3> {
  readonly isObject3D?: boolean;
  readonly position?: Vec3;
  readonly quaternion?: Quat;
  readonly rotation?: Quat | Euler | null;
}

const upright = { x: 0, y: 0, z: 0, w: 1 };

/** A bare vector leaves the rotation that is at that address. */
export function writePose(at: number, value: Placement, what: string): number {
  const given = value as AnyPlacement | null | undefined;
  if (given?.isObject3D) return writePose(at, poseOf(value as unknown as ThreeObject), what);
  if (given?.position) {
    writeQuat(at + vec3Size, given.quaternion ?? given.rotation ?? upright, 'the rotation');
    return writeVec3(at, given.position, 'the position');
  }
  if (isVec3(given) && !('w' in given) && !('order' in given)) return writeVec3(at, given, what);
  throw new TypeError(`${what} must be { position, rotation } or a vector, not ${describe(value)}`);
}
