// Followers, which drive characters to a goal through their input alone.
import { Character } from '../character.js';
import { InputMemory } from '../input-memory.js';
import { PackedInput } from '../input.js';
import type { Vec3 } from '../types.js';
import * as c from '../wasm/api.g.js';
import { addressOf, created, Handle } from '../wasm/handle.js';
import * as m from '../wasm/members.js';
import { api } from '../wasm/runtime.js';
import { blank, check, outsideCallbacks, result } from '../wasm/scratch.js';
import { vec3 } from '../wasm/values.js';
import { World } from '../world.js';
import { Navigator, type NavLink, type NavReason, type Waypoint } from './navigator.js';

export type FollowOptions = Readonly<Partial<c.FollowOptions>>;
export type FollowStatus = c.FollowStatus;

/** The characters that followers avoid. Fill it before the followers' updates on each tick. */
export class Traffic extends Handle {
  constructor() {
    super('sf_traffic_destroy', created(api.sf_traffic_create));
  }

  clear(): void {
    outsideCallbacks();
    check(api.sf_traffic_clear(this.address));
  }

  /** `follower` is the one that drives the character. With none, as for the player, all give way to it. */
  add(character: Character, follower?: Follower): void {
    outsideCallbacks();
    const driver = follower ? addressOf(Follower, follower) : 0;
    check(api.sf_traffic_add(this.address, addressOf(Character, character), driver));
  }
}

export class Follower extends Handle {
  readonly #memory = new InputMemory();
  readonly #input = new PackedInput(() => this.#memory.address);

  constructor() {
    super('sf_follower_destroy', created(api.sf_follower_create));
  }

  /** Sets the goal. To chase something, call it on every tick. */
  goTo(goal: Vec3, options: FollowOptions = {}): void {
    outsideCallbacks();
    m.checkKeys(options, "a follower's options", c.followOptionsKeys);
    const given = c.writeFollowOptions(blank(c.followOptionsLayout), options);
    check(api.sf_follower_go_to(this.address, vec3(goal, 'the goal'), given));
  }

  /** Drops the goal. A link that is being crossed is finished first. */
  stop(): void {
    outsideCallbacks();
    check(api.sf_follower_stop(this.address));
  }

  /** The input for the character's next tick. The next call overwrites it. */
  update(
    navigator: Navigator,
    world: World,
    character: Character,
    dt: number,
    traffic?: Traffic,
  ): PackedInput {
    outsideCallbacks();
    check(
      api.sf_follower_update(
        this.address,
        addressOf(Navigator, navigator),
        addressOf(World, world),
        addressOf(Character, character),
        m.number(dt, 'dt'),
        traffic ? addressOf(Traffic, traffic) : 0,
        this.#memory.address,
      ),
    );
    return this.#input;
  }

  /** Copies the whole of another's memory, to save it for a rewind or to restore it. */
  assign(from: Follower): this {
    outsideCallbacks();
    check(api.sf_follower_assign(this.address, addressOf(Follower, from)));
    return this;
  }

  #state(): c.FollowState {
    const at = result(c.followStateLayout.sizeof);
    check(api.sf_follower_state(this.address, at));
    return c.readFollowState(at);
  }

  get status(): FollowStatus {
    return this.#state().status;
  }

  /** Why the latest search found no path, or "none". */
  get reason(): NavReason {
    return this.#state().reason;
  }

  /** The waypoints ahead, as far as the next link. */
  ahead(): Waypoint[] {
    return m.times(this.#state().waypointCount, (i) => {
      const at = result(c.waypointLayout.sizeof);
      check(api.sf_follower_waypoint(this.address, i, at));
      return c.readWaypoint(at);
    });
  }

  /** The link that is being crossed, or that the waypoints ahead lead to. */
  link(): NavLink | undefined {
    if (!this.#state().hasLink) return undefined;
    const at = result(c.navLinkLayout.sizeof);
    check(api.sf_follower_link(this.address, at));
    return c.readNavLink(at);
  }

  /** The planned time to the end of the path. */
  secondsLeft(character: Character): number {
    return api.sf_follower_seconds_left(this.address, addressOf(Character, character));
  }

  override dispose(): void {
    super.dispose();
    this.#memory.dispose();
  }
}
