import {
  type Collider,
  colliderAt,
  type ColliderOptions,
  type Filter,
  filterAt,
  hullAt,
  readCollider,
} from './collider.js';
import { readHit, readMove } from './results.js';
import { Blueprint } from './settings.js';
import { Shape } from './shape.js';
import { type Source, sourceAt } from './source.js';
import { meshOf, type ThreeObject } from './three.js';
import type { Attitude, Bounds, Ground, Hit, Hull, Move, Placement, Vec3 } from './types.js';
import * as c from './wasm/api.g.js';
import { addressOf, created, Handle } from './wasm/handle.js';
import * as m from './wasm/members.js';
import { api } from './wasm/runtime.js';
import { check, lendRoom, outsideCallbacks, result, temporary, zeroed } from './wasm/scratch.js';
import { vec3, writePose } from './wasm/values.js';

const idsAt = (at: number, count: number): number[] => m.times(count, (i) => m.readU32(at + 4 * i));

/** Shapes with poses. Every `add` returns the collider's id. */
export class World extends Handle {
  #source: Source | undefined;

  constructor();
  /** @internal */
  constructor(address: number); // eslint-disable-line @typescript-eslint/unified-signatures
  constructor(address = created(api.sf_world_create)) {
    super('sf_world_destroy', address);
    m.nameOf('default');
  }

  /** @internal Its address, for a call that changes it. */
  get changing(): number {
    outsideCallbacks();
    return this.address;
  }

  /** Returns a copy that shares the shapes, and has its own poses. */
  copy(): World {
    const twin = new World(created((out) => api.sf_world_copy(this.address, out)));
    twin.#source = this.#source;
    return twin;
  }

  add(shape: Shape, collider: ColliderOptions = {}): number {
    return created((out) =>
      api.sf_world_add(this.changing, addressOf(Shape, shape), colliderAt(collider), out),
    );
  }

  /** x, y, z for each vertex. Without `indices`, each three vertices are a triangle. */
  addMesh(vertices: ArrayLike<number>, indices?: ArrayLike<number>, collider: ColliderOptions = {}): number {
    const shape = Shape.mesh(vertices, indices);
    try {
      return this.add(shape, collider);
    } finally {
      shape.dispose();
    }
  }

  /** The collider's stored pose is at the centre of the box. */
  addBox(min: Vec3, max: Vec3, collider: ColliderOptions = {}): number {
    return created((out) =>
      api.sf_world_add_box(this.changing, vec3(min, 'min'), vec3(max, 'max'), colliderAt(collider), out),
    );
  }

  /**
   * One collider for all the meshes in and under a three.js object, hidden ones too, with its pose. Skies,
   * lines, points and sprites are left out. So is any object, with all under it, that has
   * `userData.collide = false` or that `filter` returns false for.
   */
  addObject<Node extends ThreeObject>(
    object: Node,
    {
      filter,
      ...collider
    }: ColliderOptions & { readonly filter?: (object: Node['children'][number]) => boolean } = {},
  ): number {
    const { pose, vertices, indices } = meshOf(object, filter);
    return this.addMesh(vertices, indices, { ...pose, ...collider });
  }

  remove(id: number): void {
    check(api.sf_world_remove(this.changing, m.id(id)));
  }

  /** Adds a game's own geometry to the world's. `undefined` removes it. */
  setSource(source: Source | undefined): void {
    check(api.sf_world_set_source(this.changing, source ? sourceAt(source) : 0));
    this.#source = source;
  }

  /** Brings every mover to rest. Call it at the start of a tick, before the moves. */
  beginTick(): void {
    check(api.sf_world_begin_tick(this.changing));
  }

  #colliderAt(id: number): number {
    const at = result(c.colliderLayout.sizeof);
    check(api.sf_world_collider(this.address, m.id(id), at));
    return at;
  }

  /** A bare vector keeps the collider's rotation. */
  #poseAt(id: number, given: Placement, what: string): number {
    const isBare = (given as Partial<Vec3> | undefined)?.x !== undefined;
    return writePose(
      isBare ? this.#colliderAt(id) + c.colliderLayout.pose : zeroed(c.poseLayout.sizeof),
      given,
      what,
    );
  }

  /** Moves a collider in this tick, with its riders. Give `from` too after a rewind. */
  move(id: number, to: Placement, from?: Placement): void {
    const start = from ? this.#poseAt(id, from, 'from') : 0;
    check(api.sf_world_move(this.changing, m.id(id), start, this.#poseAt(id, to, 'the pose')));
  }

  /** Teleports a collider. Its riders go with it, and gain no velocity. */
  teleport(id: number, to: Placement): void {
    check(api.sf_world_teleport(this.changing, m.id(id), this.#poseAt(id, to, 'the pose')));
  }

  collider(id: number): Required<Collider> {
    return readCollider(this.#colliderAt(id));
  }

  shape(id: number): Shape {
    return new Shape(created((out) => api.sf_world_shape(this.address, m.id(id), out)));
  }

  /** The ids of all colliders, in rising order. */
  ids(): number[] {
    const count = api.sf_world_ids(this.address, 0, 0);
    return lendRoom(4 * count, (at) => idsAt(at, api.sf_world_ids(this.address, at, count)));
  }

  /** The bounds of all solid geometry. It throws if there is none. */
  bounds(): Bounds {
    const at = temporary(c.boundsLayout.sizeof);
    check(api.sf_world_bounds(this.address, at));
    return c.readBounds(at);
  }

  /** The first surface between `from` and `from + move`. A hit is written to `out`, if that is given. */
  ray(from: Vec3, move: Vec3, filter?: Filter, out?: Partial<Hit>): Hit | undefined {
    const at = result(c.hitLayout.sizeof);
    check(api.sf_world_ray(this.address, vec3(from, 'from'), vec3(move, 'move'), filterAt(filter), at));
    return readHit(at, out);
  }

  /** The first thing in a hull's way. */
  sweep(hull: Hull, feet: Vec3, move: Vec3, filter?: Filter, out?: Partial<Hit>): Hit | undefined {
    const at = result(c.hitLayout.sizeof);
    check(
      api.sf_world_sweep(
        this.address,
        hullAt(hull),
        vec3(feet, 'feet'),
        vec3(move, 'move'),
        filterAt(filter),
        at,
      ),
    );
    return readHit(at, out);
  }

  /** The deepest overlap with a solid. */
  overlap(hull: Hull, feet: Vec3, filter?: Filter, out?: Partial<Hit>): Hit | undefined {
    const at = result(c.hitLayout.sizeof);
    check(api.sf_world_overlap(this.address, hullAt(hull), vec3(feet, 'feet'), filterAt(filter), at));
    return readHit(at, out);
  }

  /** The ids of the triggers that a hull is in, lowest first: 16 at most. */
  triggers(hull: Hull, feet: Vec3, filter?: Filter): number[] {
    const most = 16;
    const [ids, count] = [temporary(4 * most), temporary(4)];
    check(
      api.sf_world_triggers(
        this.address,
        hullAt(hull),
        vec3(feet, 'feet'),
        filterAt(filter),
        ids,
        most,
        count,
      ),
    );
    return idsAt(ids, m.readU32(count));
  }

  /**
   * The motor on its own: slides, steps and follows the ground by a blueprint's `hull`, `motor` and `ground`
   * settings. It keeps no state and adds no gravity.
   */
  moveHull(
    blueprint: Blueprint,
    feet: Vec3,
    displacement: Vec3,
    filter?: Filter,
  ): Move & { readonly ground: Ground } {
    const [move, ground] = [result(c.moveLayout.sizeof), result(c.groundLayout.sizeof)];
    const [from, by] = [vec3(feet, 'feet'), vec3(displacement, 'the displacement')];
    check(
      api.sf_motor_move(
        addressOf(Blueprint, blueprint),
        this.address,
        from,
        by,
        filterAt(filter),
        move,
        ground,
      ),
    );
    return { ...readMove(move), ground: c.readGround(ground) };
  }

  /** `moveHull` for a long body. It first turns the body toward `yaw`, as far as there is room. */
  moveLongBody(
    blueprint: Blueprint,
    from: { readonly position: Vec3; readonly attitude: Attitude },
    yaw: number,
    displacement: Vec3,
    filter?: Filter,
  ): Move & { readonly ground: Ground; readonly attitude: Attitude } {
    const [move, ground] = [result(c.moveLayout.sizeof), result(c.groundLayout.sizeof)];
    const attitude = c.writeAttitude(temporary(c.attitudeLayout.sizeof), from.attitude);
    check(
      api.sf_motor_move_long(
        addressOf(Blueprint, blueprint),
        this.address,
        vec3(from.position, 'the position'),
        attitude,
        m.number(yaw, 'yaw'),
        vec3(displacement, 'the displacement'),
        filterAt(filter),
        move,
        ground,
      ),
    );
    return { ...readMove(move), ground: c.readGround(ground), attitude: c.readAttitude(attitude) };
  }
}
