import type { Bounds, Placement, Pose, Vec3 } from '../types.js';
import * as c from '../wasm/api.g.js';
import { readF64, unsigned, writeF64 } from '../wasm/members.js';
import { api, bytesAt } from '../wasm/runtime.js';
import { check, lend, temporary, text, zeroed } from '../wasm/scratch.js';
import { vec3, writePose } from '../wasm/values.js';

export type Engine = 'unity' | 'unreal' | 'godot' | 'monogame' | 'blender' | 'quake';
type Way = keyof typeof c.way;

/** Another program's coordinates, which may be left-handed, have Z up, or count in other units. */
export class Space {
  readonly #axes: c.Space;

  /** The three directions are unit vectors along different axes. */
  constructor(given: Engine | Readonly<c.Space>) {
    const at = zeroed(c.spaceLayout.sizeof);
    if (typeof given === 'string') check(api.sf_space_named(text(given), at));
    else c.writeSpace(at, given);
    this.#axes = c.readSpace(at);
  }

  #convert(convert: (space: number, way: number, at: number) => number, way: Way, at: number): number {
    if (!Object.hasOwn(c.way, way)) throw new TypeError('the way must be "fromHost" or "toHost"');
    check(convert(c.writeSpace(temporary(c.spaceLayout.sizeof), this.#axes), c.way[way], at));
    return at;
  }

  /** Positions, displacements, velocities and impulses. */
  point(way: Way, point: Vec3): Vec3 {
    return c.readVec3(this.#convert(api.sf_space_point, way, vec3(point, 'the point')));
  }

  /** Normals and other unit vectors, which are not scaled. */
  direction(way: Way, direction: Vec3): Vec3 {
    return c.readVec3(this.#convert(api.sf_space_direction, way, vec3(direction, 'the direction')));
  }

  /** A box's extents, which stay positive. */
  size(way: Way, size: Vec3): Vec3 {
    return c.readVec3(this.#convert(api.sf_space_size, way, vec3(size, 'the size')));
  }

  pose(way: Way, pose: Placement): Pose {
    return c.readPose(
      this.#convert(api.sf_space_pose, way, writePose(zeroed(c.poseLayout.sizeof), pose, 'the pose')),
    );
  }

  bounds(way: Way, bounds: Bounds): Bounds {
    return c.readBounds(
      this.#convert(api.sf_space_bounds, way, c.writeBounds(zeroed(c.boundsLayout.sizeof), bounds)),
    );
  }

  yaw(way: Way, degrees: number): number {
    const at = temporary(8);
    writeF64(at, degrees, 'the yaw');
    return readF64(this.#convert(api.sf_space_yaw, way, at));
  }

  /** x, y, z for each vertex. */
  vertices(way: Way, vertices: ArrayLike<number>): Float32Array {
    const count = unsigned(vertices.length / 3, 'the number of vertices');
    return lend([Float32Array.from(vertices)], (at) => {
      this.#convert((space, direction) => api.sf_space_vertices(space, direction, count, at), way, at);
      return new Float32Array(bytesAt(at, 12 * count).slice().buffer);
    });
  }
}
