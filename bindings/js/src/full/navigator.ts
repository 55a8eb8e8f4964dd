// Where one kind of character can go in a level: the bake, its stored form, and the search for paths.
import { Blueprint } from '../settings.js';
import type { DebugShape, Placement, Vec3 } from '../types.js';
import * as c from '../wasm/api.g.js';
import { functionPointer, Users } from '../wasm/callbacks.js';
import { addressOf, created, Handle } from '../wasm/handle.js';
import * as m from '../wasm/members.js';
import { api, type Bytes, textAt } from '../wasm/runtime.js';
import {
  blank,
  type ByteSource,
  check,
  lend,
  outsideCallbacks,
  result,
  temporary,
  text,
  viewOf,
  written,
  zeroed,
} from '../wasm/scratch.js';
import { vec3, writePose } from '../wasm/values.js';
import { World } from '../world.js';

export type NavLink = Readonly<c.NavLink>;
export type NavReason = c.NavReason;
export type Waypoint = Readonly<c.Waypoint>;

export interface NavPath {
  /** It is "none" if there is a path. */
  readonly reason: NavReason;
  /** The planned time. */
  readonly seconds: number;
  /** The first is the start. There are none after a refusal. */
  readonly waypoints: Waypoint[];
}

/** A collider that carries characters between stops. */
export interface NavLift {
  readonly collider: number;
  /** The 2 to 16 poses at which characters can get on and off, in the order of travel. */
  readonly stops: readonly Placement[];
  /** The speed of travel (m/s). */
  readonly speed: number;
  /** How long a character usually waits for it (s). */
  readonly meanWait?: number;
}

export interface NavOptions {
  /** Places where characters start. The graph keeps what can be reached from them, or all ground if there are none. */
  readonly seeds?: readonly Vec3[];
  readonly lifts?: readonly NavLift[];
  /** Colliders to leave out. List each mover that is not a lift. */
  readonly ignored?: readonly number[];
  /** The part of the world to bake. */
  readonly bounds?: { readonly min: Vec3; readonly max: Vec3 };
  /** The tick rate at which links are proved. The default is 60. */
  readonly hz?: number;
  /** A stored graph must match it. It identifies geometry that comes from a `Source`. */
  readonly key?: number;
  /** Called with the fraction completed. */
  readonly progress?: (share: number) => void;
}

const maxStops = 16;
const reporters = new Users<(share: number) => void>();
const progressPointer = functionPointer([2, false], (user, percent) => {
  reporters.get(user)?.(percent / 100);
  return 0;
});

class Baker extends Handle {
  /** The library has only a number for it, so this keeps it alive. */
  readonly progress: NavOptions['progress'];

  constructor(options: NavOptions) {
    m.checkKeys(options, 'a bake', ['seeds', 'lifts', 'ignored', 'bounds', 'hz', 'key', 'progress']);
    const { bounds, hz, key, progress } = options;
    const given = c.writeNavOptions(blank(c.navOptionsLayout), { threads: 1, bounds, hz, key });
    super(
      'sf_nav_baker_destroy',
      created((out) => api.sf_nav_baker_create(given, out)),
    );
    for (const seed of m.listOf(options.seeds ?? [], 'seeds')) {
      check(api.sf_nav_baker_add_seed(this.address, vec3(seed, 'a seed')));
    }
    for (const id of m.listOf(options.ignored ?? [], 'ignored')) {
      check(api.sf_nav_baker_ignore(this.address, m.id(id)));
    }
    for (const lift of m.listOf(options.lifts ?? [], 'lifts')) this.#addLift(lift);
    this.progress = progress;
    if (progress) {
      check(api.sf_nav_baker_set_progress(this.address, progressPointer(), reporters.numberOf(progress)));
    }
  }

  #addLift(lift: NavLift): void {
    m.checkKeys(lift, 'a lift', ['collider', 'stops', 'speed', 'meanWait']);
    const stops = zeroed(maxStops * c.poseLayout.sizeof);
    const count = m.writeList(stops, c.poseLayout.sizeof, maxStops, lift.stops, writePose, 'stops');
    const [speed, wait] = [m.number(lift.speed, 'speed'), m.number(lift.meanWait ?? 0, 'meanWait')];
    check(api.sf_nav_baker_add_lift(this.address, m.id(lift.collider), stops, count, speed, wait));
  }
}

/** The reason as a sentence. */
export const explainNavReason = (reason: NavReason): string =>
  textAt(api.sf_nav_explain(c.navReason.number(reason)));

/** A graph that the real controller proved, with its costs. */
export class Navigator extends Handle {
  readonly #baker: Baker;

  private constructor(baker: Baker, create: (out: number) => number) {
    super('sf_navigator_destroy', created(create));
    this.#baker = baker;
  }

  /** Finds the ground that a character can walk on, and the links that it can cross. It can take seconds. */
  static bake(world: World, blueprint: Blueprint, options: NavOptions = {}): Navigator {
    const baker = new Baker(options);
    return new Navigator(baker, (out) =>
      api.sf_nav_baker_bake(baker.address, addressOf(World, world), addressOf(Blueprint, blueprint), out),
    );
  }

  /** Takes the bytes of `write`, and the options of the bake. It throws for another level or other settings. */
  static read(bytes: ByteSource, world: World, blueprint: Blueprint, options: NavOptions = {}): Navigator {
    const [baker, view] = [new Baker(options), viewOf(bytes)];
    const [level, character] = [addressOf(World, world), addressOf(Blueprint, blueprint)];
    return lend(
      [view],
      (at) =>
        new Navigator(baker, (out) =>
          api.sf_nav_baker_read(baker.address, level, character, at, view.length, out),
        ),
    );
  }

  write(world: World): Bytes {
    return written((...buffer) =>
      api.sf_nav_baker_write(this.#baker.address, addressOf(World, world), this.address, ...buffer),
    );
  }

  /** Bakes again what depends on the geometry inside a box. Followers notice, and plan again. */
  rebake(world: World, changed: { readonly min: Vec3; readonly max: Vec3 }): void {
    outsideCallbacks();
    const box = zeroed(c.boundsLayout.sizeof);
    m.checkKeys(changed, 'the changed region', [...c.boundsKeys, 'isBox3']);
    c.writeBounds(box, changed);
    check(api.sf_nav_baker_rebake(this.#baker.address, addressOf(World, world), box, this.address));
  }

  /** The copy shares the graph, and can have other costs. */
  copy(): Navigator {
    return new Navigator(this.#baker, (out) => api.sf_navigator_copy(this.address, out));
  }

  /** Makes the time on a tag, in a kind of zone or on a kind of link count `factor` times. `Infinity` forbids. */
  setCost(name: string, factor: number): void {
    outsideCallbacks();
    check(api.sf_navigator_set_cost(this.address, text(name), m.number(factor, 'the factor')));
  }

  findPath(from: Vec3, to: Vec3): NavPath {
    outsideCallbacks();
    const out = result(c.navPathLayout.sizeof);
    check(api.sf_navigator_find_path(this.address, vec3(from, 'from'), vec3(to, 'to'), out));
    const { reason, seconds, waypointCount } = c.readNavPath(out);
    const waypoints = m.times(waypointCount, (i) => {
      const at = result(c.waypointLayout.sizeof);
      check(api.sf_navigator_waypoint(this.address, i, at));
      return c.readWaypoint(at);
    });
    return { reason, seconds, waypoints };
  }

  /** It returns nothing if there is a path, and costs less than finding one. */
  whyNotReachable(from: Vec3, to: Vec3): NavReason | undefined {
    outsideCallbacks();
    const out = temporary(4);
    check(api.sf_navigator_why_not(this.address, vec3(from, 'from'), vec3(to, 'to'), out));
    return m.readBool(out) ? c.navReason.word(m.readI32(out)) : undefined;
  }

  canReach(from: Vec3, to: Vec3): boolean {
    return !this.whyNotReachable(from, to);
  }

  /** The place nearest to `to` that can be reached. There is none if there is no ground at `from`. */
  nearestReachable(from: Vec3, to: Vec3): Vec3 | undefined {
    outsideCallbacks();
    const [out, found] = [temporary(c.vec3Layout.sizeof), temporary(4)];
    check(api.sf_navigator_nearest(this.address, vec3(from, 'from'), vec3(to, 'to'), out, found));
    return m.readBool(found) ? c.readVec3(out) : undefined;
  }

  /** A waypoint's `link` is an index in this list. */
  links(): NavLink[] {
    return m.times(api.sf_navigator_link_count(this.address), (i) => {
      const at = result(c.navLinkLayout.sizeof);
      check(api.sf_navigator_link(this.address, i, at));
      return c.readNavLink(at);
    });
  }

  /** The lines that draw the graph: the outline of its ground, and its links. */
  debugShapes(): DebugShape[] {
    return m.times(api.sf_navigator_line_count(this.address), (i) => {
      const at = result(c.debugShapeLayout.sizeof);
      check(api.sf_navigator_line(this.address, i, at));
      return c.readDebugShape(at);
    });
  }

  /** A hash of the graph. It is the same on every platform. */
  hash(): string {
    return m.hashFrom(api.sf_navigator_hash, this.address);
  }
}
