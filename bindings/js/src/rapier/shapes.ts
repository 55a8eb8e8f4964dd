// Rapier's shapes as Surefoot's.
import { Shape } from '../shape.js';
import type { Pose, Quat, Vec3 } from '../types.js';
import { add, frameOf, multiply, rotate } from '../vectors.js';
import { times } from '../wasm/members.js';
import { rotationAbout } from '../wasm/values.js';
import type { RapierModule, RapierShape } from './api.js';

/** Each type of shape has some of these members. */
interface AnyShape
  extends
    RapierShape,
    Readonly<Record<'radius' | 'halfHeight' | 'borderRadius' | 'nrows' | 'ncols', number>>,
    Readonly<Record<'halfExtents' | 'normal' | 'scale' | 'voxelSize' | 'a' | 'b' | 'c', Vec3>> {
  readonly vertices: Float32Array;
  readonly indices: Uint32Array;
  readonly heights: Float32Array;
  readonly data: Float32Array | Int32Array;
  readonly shapes: readonly RapierShape[];
  readonly positions: readonly Vec3[];
  readonly rotations: readonly Quat[];
}

/** A shape, with its pose in its Rapier collider if that is not the identity. */
export interface Piece {
  readonly shape: Shape;
  readonly local?: Pose | undefined;
}

export const compose = (outer: Pose, inner: Pose | undefined): Pose =>
  inner
    ? {
        position: add(outer.position, rotate(outer.rotation, inner.position)),
        rotation: multiply(outer.rotation, inner.rotation),
      }
    : outer;

const flat = (points: readonly Vec3[]): number[] => points.flatMap(({ x, y, z }) => [x, y, z]);
const pointsOf = (xyz: ArrayLike<number>): Vec3[] =>
  times(xyz.length / 3, (i) => ({ x: xyz[3 * i] ?? 0, y: xyz[3 * i + 1] ?? 0, z: xyz[3 * i + 2] ?? 0 }));

const circle = (radius: number, y: number): Vec3[] =>
  times(32, (i) => rotate(rotationAbout({ x: 0, y: 1, z: 0 }, (360 * i) / 32), { x: radius, y, z: 0 }));
const cone = ({ radius, halfHeight }: AnyShape): Vec3[] => [
  { x: 0, y: halfHeight, z: 0 },
  ...circle(radius, -halfHeight),
];
const corners = ({ x, y, z }: Vec3): Vec3[] =>
  times(8, (i) => ({ x: i & 1 ? x : -x, y: i & 2 ? y : -y, z: i & 4 ? z : -z }));

/** The hull of the points, each grown to a ball of 26 points. */
function rounded(points: readonly Vec3[], radius: number): Shape {
  const ball = times(27, (i) => {
    const [x, y, z] = [(i % 3) - 1, (Math.floor(i / 3) % 3) - 1, Math.floor(i / 9) - 1];
    const by = radius / (Math.sqrt(x * x + y * y + z * z) || 1);
    return { x: x * by, y: y * by, z: z * by };
  });
  return Shape.convexHull(flat(points.flatMap((point) => ball.map((offset) => add(point, offset)))));
}

/** Rapier stores the heights by column, centres the field, and cuts each cell from +X to +Z. */
function heightField({ nrows, ncols, heights, scale }: AnyShape): Shape {
  const [vertices, indices] = [[] as number[], [] as number[]];
  for (let column = 0; column <= ncols; column++) {
    for (let row = 0; row <= nrows; row++) {
      const here = column * (nrows + 1) + row;
      const next = here + nrows + 1;
      vertices.push(
        (column / ncols - 0.5) * scale.x,
        (heights[here] ?? 0) * scale.y,
        (row / nrows - 0.5) * scale.z,
      );
      if (column < ncols && row < nrows) indices.push(here, here + 1, next, here + 1, next + 1, next);
    }
  }
  return Shape.mesh(vertices, indices);
}

/** The faces that no neighbour covers. Integers are cells of the grid, and floats are points in them. */
function voxels({ data, voxelSize }: AnyShape): Shape {
  const size = flat([voxelSize]);
  const cells = pointsOf(data).map((point) =>
    flat([point]).map((value, axis) =>
      data instanceof Int32Array ? value : Math.floor(value / (size[axis] ?? 1)),
    ),
  );
  const filled = new Map(cells.map((cell) => [cell.join(), cell]));
  const square = [
    [0, 0],
    [1, 0],
    [1, 1],
    [0, 0],
    [1, 1],
    [0, 1],
  ];
  const vertices: number[] = [];
  for (const cell of filled.values()) {
    for (let face = 0; face < 6; face++) {
      const [axis, side] = [face >> 1, face & 1];
      if (filled.has(cell.map((value, i) => (i === axis ? value + 2 * side - 1 : value)).join())) continue;
      for (const corner of square) {
        const offsets = [side, ...(side ? corner : [...corner].reverse())];
        vertices.push(
          ...cell.map((value, i) => (value + (offsets[(i - axis + 3) % 3] ?? 0)) * (size[i] ?? 1)),
        );
      }
    }
  }
  return Shape.mesh(vertices);
}

/** Rapier allows a size of 0, such as that of the cuboid around a `PlaneGeometry`. It becomes this size (m). */
const thinnest = 1e-3;
const grain = corners({ x: thinnest, y: thinnest, z: thinnest });
const thick = (size: number): number => Math.max(Math.abs(size), thinnest);

/** Points that lie in one plane have no hull until they are grown. */
function hull(points: readonly Vec3[]): Shape {
  try {
    return Shape.convexHull(flat(points));
  } catch {
    return Shape.convexHull(flat(points.flatMap((point) => grain.map((by) => add(point, by)))));
  }
}

const makers: Readonly<Record<string, (shape: AnyShape) => Shape>> = {
  Ball: ({ radius }) => Shape.sphere(thick(radius)),
  Cuboid: ({ halfExtents: { x, y, z } }) => Shape.box({ x: thick(x), y: thick(y), z: thick(z) }),
  Capsule: ({ radius, halfHeight }) => Shape.capsule(thick(radius), 2 * (halfHeight + thick(radius))),
  Cylinder: ({ radius, halfHeight }) => Shape.cylinder(thick(radius), 2 * thick(halfHeight)),
  Cone: (shape) => hull(cone(shape)),
  ConvexPolyhedron: ({ vertices }) => hull(pointsOf(vertices)),
  Triangle: ({ a, b, c }) => Shape.mesh(flat([a, b, c])),
  TriMesh: ({ vertices, indices }) => Shape.mesh(vertices, indices),
  HeightField: heightField,
  Voxels: voxels,
  RoundCuboid: ({ halfExtents, borderRadius }) => rounded(corners(halfExtents), borderRadius),
  RoundTriangle: ({ a, b, c, borderRadius }) => rounded([a, b, c], borderRadius),
  RoundCylinder: ({ radius, halfHeight, borderRadius }) =>
    rounded([...circle(radius, halfHeight), ...circle(radius, -halfHeight)], borderRadius),
  RoundCone: (shape) => rounded(cone(shape), shape.borderRadius),
  RoundConvexPolyhedron: ({ vertices, borderRadius }) => rounded(pointsOf(vertices), borderRadius),
};

/** A segment or a polyline has no surface, and gives no pieces. */
export function piecesOf(rapier: RapierModule, given: RapierShape): Piece[] {
  const [shape, type] = [given as AnyShape, rapier.ShapeType[given.type] ?? ''];
  if (type === 'HalfSpace') {
    return [
      { shape: Shape.plane(), local: { position: { x: 0, y: 0, z: 0 }, rotation: frameOf(shape.normal) } },
    ];
  }
  if (type === 'Compound') {
    return shape.shapes.flatMap((part, i) => {
      const pose = { position: shape.positions[i], rotation: shape.rotations[i] } as Pose;
      return piecesOf(rapier, part).map((piece) => ({
        shape: piece.shape,
        local: compose(pose, piece.local),
      }));
    });
  }
  const make = makers[type];
  return make ? [{ shape: make(shape) }] : [];
}
