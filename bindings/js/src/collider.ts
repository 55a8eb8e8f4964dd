// The descriptions of colliders and of queries, and their conversion to and from C.
import type { Euler, Hull, Quat, Vec3 } from './types.js';
import * as c from './wasm/api.g.js';
import { checkKeys, id, listOf, nameOf, writeU32 } from './wasm/members.js';
import { api } from './wasm/runtime.js';
import { blank, check, temporary, zeroed } from './wasm/scratch.js';
import { writeQuat, writeVec3 } from './wasm/values.js';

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
  /** The game pushes it when a character runs into it, so the character keeps pace with it. */
  readonly dynamic?: boolean;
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

/** A collider as it is given. Its rotation may also be a three.js `Euler`. */
export type ColliderOptions = Omit<Collider, 'rotation'> & { readonly rotation?: Quat | Euler };

const { trigger, notStandable, oneWay, oneSided, dynamic } = c.colliderFlag;
const keys = [
  'id',
  'position',
  'rotation',
  'layer',
  'tags',
  'trigger',
  'zone',
  'zoneVector',
  'standable',
  'oneWay',
  'oneSided',
  'friction',
  'conveyor',
  'dynamic',
];

/** @internal */
export function colliderAt(given: ColliderOptions, moreFlags = 0): number {
  checkKeys(given, 'a collider', keys);
  const layout = c.colliderLayout;
  const at = temporary(layout.sizeof);
  check(api.sf_collider_init(at, layout.sizeof));
  nameOf('default');
  c.writeCollider(at, given);
  if (given.position) writeVec3(at + layout.pose + c.poseLayout.position, given.position, 'the position');
  if (given.rotation) writeQuat(at + layout.pose + c.poseLayout.rotation, given.rotation, 'the rotation');
  const flags =
    ((given.trigger ?? given.zone) ? trigger : 0) |
    (given.standable === false ? notStandable : 0) |
    (given.oneWay ? oneWay : 0) |
    (given.oneSided ? oneSided : 0) |
    (given.dynamic ? dynamic : 0);
  writeU32(at + layout.flags, flags | moreFlags, 'flags');
  return at;
}

/** @internal */
export function readCollider(at: number): Required<Collider> {
  const { id: own, pose, flags, layer, tags, zone, zoneVector, friction, conveyor } = c.readCollider(at);
  const has = (flag: number): boolean => (flags & flag) !== 0;
  return {
    id: own,
    ...pose,
    layer,
    tags,
    zone,
    zoneVector,
    friction,
    conveyor,
    trigger: has(trigger),
    standable: !has(notStandable),
    oneWay: has(oneWay),
    oneSided: has(oneSided),
    dynamic: has(dynamic),
  };
}

const filterKeys = ['layers', 'ignored', 'frame'];

/** @internal */
export function filterAt(given: Filter | undefined): number {
  if (given == null) return 0;
  checkKeys(given, 'a filter', filterKeys);
  if (given.ignored) listOf(given.ignored, 'ignored').forEach(id);
  return c.writeFilter(blank(c.filterLayout), given);
}

/** @internal */
export const hullAt = (hull: Hull): number => c.writeHull(zeroed(c.hullLayout.sizeof), hull);
