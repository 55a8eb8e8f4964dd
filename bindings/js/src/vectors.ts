// The few operations on vectors and rotations that the package needs outside WebAssembly.
import type { Quat, Vec3 } from './types.js';

export const add = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x + b.x, y: a.y + b.y, z: a.z + b.z });
export const subtract = (a: Vec3, b: Vec3): Vec3 => ({ x: a.x - b.x, y: a.y - b.y, z: a.z - b.z });
export const scale = (v: Vec3, by: number): Vec3 => ({ x: v.x * by, y: v.y * by, z: v.z * by });
export const dot = (a: Vec3, b: Vec3): number => a.x * b.x + a.y * b.y + a.z * b.z;
export const length = (v: Vec3): number => Math.sqrt(dot(v, v));
export const cross = (a: Vec3, b: Vec3): Vec3 => ({
  x: a.y * b.z - a.z * b.y,
  y: a.z * b.x - a.x * b.z,
  z: a.x * b.y - a.y * b.x,
});
/** What is left of a vector without its part along a unit vector. */
export const without = (v: Vec3, unit: Vec3): Vec3 => subtract(v, scale(unit, dot(v, unit)));

export function rotate(q: Quat, v: Vec3): Vec3 {
  const twice = scale(cross(q, v), 2);
  return add(add(v, scale(twice, q.w)), cross(q, twice));
}

export function multiply(a: Quat, b: Quat): Quat {
  return {
    x: a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
    y: a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
    z: a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
    w: a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
  };
}

/** The least rotation that turns +Y to a direction. */
export function frameOf(up: Vec3): Quat {
  const w = length(up) + up.y;
  const size = Math.sqrt(up.z * up.z + up.x * up.x + w * w);
  return size < 1e-9 ? { x: 1, y: 0, z: 0, w: 0 } : { x: up.z / size, y: 0, z: -up.x / size, w: w / size };
}
