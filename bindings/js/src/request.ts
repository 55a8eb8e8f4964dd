// Requests: starting and stopping abilities, modifiers, and layered moves.
import type { Vec3 } from './types.js';
import * as c from './wasm/api.g.js';
import { checkKeys, writeBool } from './wasm/members.js';
import { zeroed } from './wasm/scratch.js';

/** What a request carries. */
export interface RequestDetails {
  readonly point?: Vec3 | undefined;
  readonly direction?: Vec3 | undefined;
  readonly number?: number | undefined;
  readonly collider?: number | undefined;
  readonly stat?: c.Stat | undefined;
  readonly blend?: c.Blend | undefined;
  /** How long a modifier or a layered move lasts. With 0, it lasts until it is removed. */
  readonly seconds?: number | undefined;
  readonly radius?: number | undefined;
}

export interface Request extends RequestDetails {
  readonly action: c.Action;
  /** An ability, overlay, reaction, modifier or layered move. */
  readonly target: string;
}

const keys = [
  'action',
  'target',
  'point',
  'direction',
  'number',
  'collider',
  'stat',
  'blend',
  'seconds',
  'radius',
];

/** @internal The memory must be all zeros. */
export function writeDetails(at: number, request: Request): number {
  checkKeys(request, 'a request', keys);
  writeBool(at + c.requestDetailsLayout.hasCollider, request.collider != null, 'collider');
  return c.writeRequestDetails(at, request);
}

/** @internal */
export const detailsOf = (request: Request): number =>
  writeDetails(zeroed(c.requestDetailsLayout.sizeof), request);

/** @internal */
export function readDetails(at: number): Omit<c.RequestDetails, 'hasCollider'> {
  const { hasCollider, collider, ...rest } = c.readRequestDetails(at);
  return { ...rest, collider: hasCollider ? collider : undefined };
}

/** Makes the requests for modifiers and layered moves. `name` is the game's own choice. */
export const requests = {
  /** Multiplies a stat. With no `seconds`, it lasts until it is removed. */
  multiply(name: string, stat: c.Stat, factor: number, seconds = 0): Request {
    return { action: 'multiply', target: name, stat, number: factor, seconds };
  },
  /** Adds to a stat, in the unit of its setting. */
  add(name: string, stat: c.Stat, amount: number, seconds = 0): Request {
    return { action: 'add', target: name, stat, number: amount, seconds };
  },
  /** Ends every modifier and layered move with that name. */
  remove(name: string): Request {
    return { action: 'remove', target: name };
  },
  /** Takes the feet to a mark. If the mark is on a mover, name that as `collider`. */
  moveTo(name: string, point: Vec3, seconds: number, facing?: Vec3, collider?: number): Request {
    return { action: 'move_to', target: name, point, seconds, direction: facing, collider };
  },
  /** Jumps to a point. The apex is `height` above the start or the point, whichever is higher. */
  jumpTo(name: string, point: Vec3, height: number, collider?: number): Request {
    return { action: 'jump_to', target: name, point, number: height, collider };
  },
  moveAt(name: string, velocity: Vec3, seconds: number, blend: c.Blend = 'add'): Request {
    return { action: 'move_at', target: name, direction: velocity, seconds, blend };
  },
  /** Pushes away from a centre, at a speed that falls to zero at `radius`. A negative speed pulls. */
  radialPush(
    name: string,
    centre: Vec3,
    speed: number,
    radius: number,
    seconds: number,
    blend: c.Blend = 'add',
  ): Request {
    return { action: 'radial_push', target: name, point: centre, number: speed, radius, seconds, blend };
  },
};
