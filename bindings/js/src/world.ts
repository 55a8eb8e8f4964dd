import { Shape } from './shape.js';
import { meshOf, type ThreeObject } from './three.js';
import type { Bounds, Hit, Hull, Pose, Quat, Vec3 } from './types.js';
import {
  type Argument,
  box,
  call,
  check,
  get,
  Handle,
  lend,
  make,
  room,
  run,
  times,
  only,
} from './wasm/call.js';
import { u32 } from './wasm/codec.js';
import { invoke } from './wasm/runtime.js';
import * as c from './wasm/structs.js';

/** Everything about a collider but its shape. */
export interface Collider {
  /** By default the world picks an id. Ties are broken by id, so use the same ids on every machine. */
  readonly id?: number;
  readonly position?: Vec3;
  readonly rotation?: Quat;
  readonly layer?: string;
  readonly tags?: readonly string[];
  /**
   * A trigger is never solid, and is reported when a hull is inside it. A collider with a `zone` is a trigger
   * by default.
   */
  readonly trigger?: boolean;
  /** `water`, `climb`, `kill`, `jump_pad`, `gravity`, or a name of the game's own. */
  readonly zone?: string;
  /** Such as a jump pad's target. */
  readonly zoneVector?: Vec3;
  /** False: solid, but never ground. */
  readonly standable?: boolean;
  /** Solid only from above. */
  readonly oneWay?: boolean;
  /** Its triangles are solid only from the front. */
  readonly oneSided?: boolean;
  /** 1 is ordinary ground, and 0 is ice. */
  readonly friction?: number;
  /** The surface's velocity, in the collider's own space. */
  readonly conveyor?: Vec3;
}

/** Which colliders count in a query. */
export interface Filter {
  /** The layers to test. By default, all layers are tested. */
  readonly layers?: readonly string[];
  /** Ids to pass through: 8 at most. */
  readonly ignored?: readonly number[];
  /** Turns +Y to the hull's up. */
  readonly frame?: Quat;
}

const [trigger, notStandable, oneWay, oneSided] = [1, 2, 4, 32];

const boxCollider = (given: Collider): Argument =>
  box(c.collider, {
    ...given,
    id: given.id ?? c.noCollider,
    layer: given.layer ?? 'default',
    friction: given.friction ?? 1,
    flags:
      ((given.trigger ?? given.zone) ? trigger : 0) |
      (given.standable === false ? notStandable : 0) |
      (given.oneWay ? oneWay : 0) |
      (given.oneSided ? oneSided : 0),
  });

const boxFilter = (given: Filter): Argument =>
  box(c.filter, { ...given, ignoredCount: given.ignored?.length ?? 0 });

function query(name: string, ...args: Argument[]): Hit | undefined {
  const { found, ...hit } = get(c.hit, name, ...args);
  return found ? hit : undefined;
}

const idsAt = (at: number, count: number): number[] => times(count, (i) => u32.read(at + 4 * i));

/** Shapes with poses. Every `add` returns the collider's id. */
export class World extends Handle {
  constructor();
  /** @internal */
  constructor(address: number); // eslint-disable-line @typescript-eslint/unified-signatures
  constructor(address = make('sf_world_create')) {
    super('sf_world_destroy', address);
    c.nameOf('default');
  }

  /** Returns a copy that shares the shapes, and has its own poses. */
  copy(): World {
    return new World(make('sf_world_copy', this));
  }

  add(shape: Shape, collider: Collider = {}): number {
    return get(u32, 'sf_world_add', this, only(Shape, shape), boxCollider(collider));
  }

  /** x, y, z for each vertex. Without `indices`, each three vertices are a triangle. */
  addMesh(vertices: ArrayLike<number>, indices?: ArrayLike<number>, collider: Collider = {}): number {
    const shape = Shape.mesh(vertices, indices);
    try {
      return this.add(shape, collider);
    } finally {
      shape.dispose();
    }
  }

  /** The collider's stored pose is at the centre of the box. */
  addBox(min: Vec3, max: Vec3, collider: Collider = {}): number {
    return get(u32, 'sf_world_add_box', this, box(c.vec3, min), box(c.vec3, max), boxCollider(collider));
  }

  /** One collider for all the meshes in and under a three.js object, hidden ones too, with its pose. */
  addObject(object: ThreeObject, collider: Collider = {}): number {
    const { pose, vertices, indices } = meshOf(object);
    return this.addMesh(vertices, indices, { ...pose, ...collider });
  }

  remove(id: number): void {
    run('sf_world_remove', this, id);
  }

  /** Brings every mover to rest. Call it at the start of a tick, before the moves. */
  beginTick(): void {
    run('sf_world_begin_tick', this);
  }

  /** Moves a collider in this tick, with its riders. Give `from` too after a rewind. */
  move(id: number, to: Pose, from?: Pose): void {
    run('sf_world_move', this, id, box(c.pose, from), box(c.pose, to));
  }

  /** Teleports a collider. Its riders go with it, and gain no velocity. */
  teleport(id: number, to: Pose): void {
    run('sf_world_teleport', this, id, box(c.pose, to));
  }

  collider(id: number): Required<Collider> {
    const { flags, ...rest } = get(c.collider, 'sf_world_collider', this, id);
    const has = (flag: number): boolean => (flags & flag) !== 0;
    return {
      ...rest,
      trigger: has(trigger),
      standable: !has(notStandable),
      oneWay: has(oneWay),
      oneSided: has(oneSided),
    };
  }

  /** The ids of all colliders, in rising order. */
  ids(): number[] {
    const count = call('sf_world_ids', this, undefined, 0);
    return lend([room(4 * count)], (at) => idsAt(at, call('sf_world_ids', this, at, count)));
  }

  /** The bounds of all solid geometry. It throws if there is none. */
  bounds(): Bounds {
    return get(c.bounds, 'sf_world_bounds', this);
  }

  /** The first surface between `from` and `from + move`. */
  ray(from: Vec3, move: Vec3, filter: Filter = {}): Hit | undefined {
    return query('sf_world_ray', this, box(c.vec3, from), box(c.vec3, move), boxFilter(filter));
  }

  /** The first thing in a hull's way. */
  sweep(hull: Hull, feet: Vec3, move: Vec3, filter: Filter = {}): Hit | undefined {
    const args = [box(c.hull, hull), box(c.vec3, feet), box(c.vec3, move), boxFilter(filter)];
    return query('sf_world_sweep', this, ...args);
  }

  /** The deepest overlap with a solid. */
  overlap(hull: Hull, feet: Vec3, filter: Filter = {}): Hit | undefined {
    return query('sf_world_overlap', this, box(c.hull, hull), box(c.vec3, feet), boxFilter(filter));
  }

  /** The ids of the triggers that a hull is in, lowest first: 16 at most. */
  triggers(hull: Hull, feet: Vec3, filter: Filter = {}): number[] {
    const most = 16;
    const args = [box(c.hull, hull), box(c.vec3, feet), boxFilter(filter), room(4 * most), room(4)];
    return lend(args, (hullAt, feetAt, filterAt, ids, count) => {
      check(invoke('sf_world_triggers', this.address, hullAt, feetAt, filterAt, ids, most, count));
      return idsAt(ids, u32.read(count));
    });
  }
}
