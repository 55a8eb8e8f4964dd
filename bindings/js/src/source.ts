// Collision geometry that the game supplies on demand, such as a voxel world.
import { colliderAt, type ColliderOptions } from './collider.js';
import { Shape } from './shape.js';
import type { Bounds, Placement, Vec3 } from './types.js';
import * as c from './wasm/api.g.js';
import { functionPointer, Users } from './wasm/callbacks.js';
import { addressOf } from './wasm/handle.js';
import { id, number, readBool, unsigned, writeU32 } from './wasm/members.js';
import { api, SurefootError } from './wasm/runtime.js';
import { blank, check, lend, temporary, zeroed } from './wasm/scratch.js';
import { vec3, writePose } from './wasm/values.js';

/** A game's own geometry, which is used in addition to a world's colliders. Their ids must differ. */
export interface Source {
  /** Gives at least everything that touches the box, in any order. */
  gather(box: Bounds, out: Gatherer): void;
  /** Around all of it. The default kill height comes from these bounds. */
  readonly bounds?: Bounds;
  /** Set these to false if it has none, which saves calls of `gather`. */
  readonly triggers?: boolean;
  readonly movers?: boolean;
}

/** Receives geometry from a `Source`. It is valid only during that call. */
export class Gatherer {
  /** @internal */
  at = 0;

  get #address(): number {
    if (this.at === 0) throw new SurefootError('a Gatherer is valid only during `gather`');
    return this.at;
  }

  /** These three say what the query wants. `begin` applies the same filter, so they only save work. */
  get wantsTriggers(): boolean {
    return api.sf_gatherer_wants_triggers(this.#address) !== 0;
  }
  get wantsMovers(): boolean {
    return api.sf_gatherer_wants_movers(this.#address) !== 0;
  }
  get wantedCollider(): number | undefined {
    const wanted = api.sf_gatherer_wanted_collider(this.#address) >>> 0;
    return wanted === c.noCollider ? undefined : wanted;
  }

  /**
   * Call it for each collider. If it returns true, give the geometry next, in the collider's own space. For a
   * collider that moved in this tick, `from` is where it was.
   */
  begin(collider: ColliderOptions & { readonly id: number }, from?: Placement, teleported = false): boolean {
    id(collider.id);
    const flags = from ? c.colliderFlag.moved | (teleported ? c.colliderFlag.teleported : 0) : 0;
    const [at, wanted] = [colliderAt(collider, flags), temporary(4)];
    if (from) writePose(at + c.colliderLayout.previousPose, from, 'from');
    check(api.sf_gatherer_begin(this.#address, at, wanted));
    return readBool(wanted);
  }

  shape(shape: Shape): void {
    check(api.sf_gatherer_shape(this.#address, addressOf(Shape, shape)));
  }

  /** Nine numbers a triangle. They are numbered from `firstIndex`. */
  triangles(corners: ArrayLike<number>, firstIndex = 0, material = 0): void {
    const count = unsigned(corners.length / 9, 'the number of triangles');
    lend([Float32Array.from(corners)], (at) =>
      check(api.sf_gatherer_triangles(this.#address, at, count, firstIndex, material)),
    );
  }

  box(halfExtents: Vec3, pose?: Placement): void {
    const at = pose ? writePose(zeroed(c.poseLayout.sizeof), pose, 'the pose') : 0;
    check(api.sf_gatherer_box(this.#address, at, vec3(halfExtents, 'halfExtents')));
  }

  /** A sphere when the two ends are one point. */
  capsule(endA: Vec3, endB: Vec3, radius: number): void {
    check(
      api.sf_gatherer_capsule(
        this.#address,
        vec3(endA, 'endA'),
        vec3(endB, 'endB'),
        number(radius, 'radius'),
      ),
    );
  }

  /** The ends are the centres of its two flat faces. */
  cylinder(endA: Vec3, endB: Vec3, radius: number): void {
    check(
      api.sf_gatherer_cylinder(
        this.#address,
        vec3(endA, 'endA'),
        vec3(endB, 'endB'),
        number(radius, 'radius'),
      ),
    );
  }

  /** Marks the space behind all the planes as solid. Give its faces as triangles too. */
  solid(planes: readonly { readonly normal: Vec3; readonly offset: number }[]): void {
    const numbers = Float64Array.from(
      planes.flatMap(({ normal, offset }) => [normal.x, normal.y, normal.z, offset]),
    );
    lend([numbers], (at) => check(api.sf_gatherer_solid(this.#address, at, planes.length)));
  }
}

const sources = new Users<Source>();

const gather = functionPointer(c.sourceCallbacks.gather, (user, box, at) => {
  const out = new Gatherer();
  out.at = at;
  try {
    sources.get(user)?.gather(c.readBounds(box), out);
  } finally {
    out.at = 0;
  }
  return 0;
});

/** @internal The caller must keep the source alive. */
export function sourceAt(source: Source): number {
  if (typeof source.gather !== 'function') throw new TypeError('a source needs a function `gather`');
  const { noTriggers, noMovers, hasBounds } = c.sourceFlag;
  const flags =
    (source.triggers === false ? noTriggers : 0) |
    (source.movers === false ? noMovers : 0) |
    (source.bounds ? hasBounds : 0);
  const at = c.writeSource(blank(c.sourceLayout), {
    flags,
    bounds: source.bounds,
    user: sources.numberOf(source),
  });
  writeU32(at + c.sourceLayout.gather, gather(), 'gather');
  return at;
}
