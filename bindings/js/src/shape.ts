import type { Vec3 } from './types.js';
import { created, Handle } from './wasm/handle.js';
import { number } from './wasm/members.js';
import { api, bytesAt, SurefootError } from './wasm/runtime.js';
import { check, describe, lend, lendRoom } from './wasm/scratch.js';
import { vec3 } from './wasm/values.js';

/** `Float32Array.from` would turn a `BufferAttribute` into nothing, and a list of vectors into NaNs. */
function flat(numbers: ArrayLike<number>, what: string): ArrayLike<number> {
  const given = numbers as ArrayLike<unknown> | null | undefined;
  if (typeof given?.length === 'number' && typeof given[0] !== 'object') return numbers;
  const found = typeof given?.[0] === 'object' ? 'a list of objects' : describe(given);
  throw new TypeError(
    `${what} must be a flat list of numbers, such as the \`array\` of a BufferAttribute, not ${found}`,
  );
}

function points(numbers: ArrayLike<number>): [Float32Array, number] {
  if (flat(numbers, 'vertices').length % 3 !== 0) {
    throw new SurefootError(`there are ${String(numbers.length)} coordinates, and each point needs three`);
  }
  return [Float32Array.from(numbers), numbers.length / 3];
}

const make = (create: (out: number) => number): Shape => new Shape(created(create));

/** Geometry in its own space, which can be placed many times. */
export class Shape extends Handle {
  /** @internal */
  constructor(address: number) {
    super('sf_shape_destroy', address);
  }

  /** x, y, z for each vertex. Without `indices`, each three vertices are a triangle. */
  static mesh(
    vertices: ArrayLike<number>,
    indices?: ArrayLike<number>,
    materials?: ArrayLike<number>,
  ): Shape {
    const [coordinates, count] = points(vertices);
    const corners = indices
      ? Uint32Array.from(flat(indices, 'indices'))
      : new Uint32Array(count).map((_, i) => i);
    if (materials && flat(materials, 'materials').length * 3 !== corners.length) {
      throw new SurefootError('there must be one material for each triangle');
    }
    const perTriangle = materials && Uint32Array.from(materials);
    return lend([coordinates, corners, perTriangle], (xyz, order, each) =>
      make((out) => api.sf_shape_create_mesh(xyz, count, order, corners.length, each, out)),
    );
  }

  static box(halfExtents: Vec3): Shape {
    return make((out) => api.sf_shape_create_box(vec3(halfExtents, 'halfExtents'), out));
  }

  static sphere(radius: number): Shape {
    return make((out) => api.sf_shape_create_sphere(number(radius, 'radius'), out));
  }

  /** The capsule's axis is Y. Its height includes both caps. */
  static capsule(radius: number, height: number): Shape {
    return make((out) =>
      api.sf_shape_create_capsule(number(radius, 'radius'), number(height, 'height'), out),
    );
  }

  /** The cylinder's axis is Y, and it is exactly round. */
  static cylinder(radius: number, height: number): Shape {
    return make((out) =>
      api.sf_shape_create_cylinder(number(radius, 'radius'), number(height, 'height'), out),
    );
  }

  /** All that is below y = 0. */
  static plane(): Shape {
    return make(api.sf_shape_create_plane);
  }

  static convexHull(vertices: ArrayLike<number>): Shape {
    const [coordinates, count] = points(vertices);
    return lend([coordinates], (xyz) => make((out) => api.sf_shape_create_convex_hull(xyz, count, out)));
  }

  /**
   * Rows of `columns` samples. Sample (column, row) stands at x = column * cellSize, z = row * cellSize. For
   * oblong cells, give a size along X and one along Z. `holes` has a number for each cell, in rows of
   * `columns - 1`, and a cell whose number is not 0 is left out.
   */
  static heightField(
    heights: ArrayLike<number>,
    columns: number,
    cellSize: number | readonly [x: number, z: number],
    holes?: ArrayLike<number>,
  ): Shape {
    const rows = flat(heights, 'heights').length / columns;
    if (!Number.isInteger(rows) || !Number.isInteger(columns) || columns < 0) {
      throw new SurefootError(`${String(heights.length)} heights do not make rows of ${String(columns)}`);
    }
    const cells = (columns - 1) * (rows - 1);
    if (holes && holes.length !== cells) {
      throw new SurefootError(`there are ${String(holes.length)} hole flags for ${String(cells)} cells`);
    }
    const [x, z] = typeof cellSize === 'number' ? [cellSize, cellSize] : cellSize;
    const flags = holes && Uint8Array.from(holes, (hole) => (hole ? 1 : 0));
    return lend([Float32Array.from(heights), flags], (samples, gaps) =>
      make((out) => api.sf_shape_create_height_grid(samples, columns, rows, x, z, gaps, out)),
    );
  }

  get triangleCount(): number {
    return api.sf_shape_triangle_count(this.address);
  }

  /** The number of triangles that were dropped because they had no area. */
  get droppedTriangles(): number {
    return api.sf_shape_dropped_triangles(this.address);
  }

  /** Nine numbers for each triangle, for drawing. */
  triangles(): Float32Array {
    const count = this.triangleCount;
    return lendRoom(36 * count, (at) => {
      check(api.sf_shape_triangles(this.address, at, count));
      return new Float32Array(bytesAt(at, 36 * count).slice().buffer);
    });
  }
}
