// What the hooks of a game's own ability can ask and do.
import type { MemoryLayout } from './ability-memory.js';
import { type Collider, hullAt, readCollider } from './collider.js';
import { type Input, readInput } from './input.js';
import { detailsOf, readDetails, type Request, type RequestDetails } from './request.js';
import { readHit, readRefusal } from './results.js';
import type { Hit, Hull, Pose, Refusal, Vec3 } from './types.js';
import * as c from './wasm/api.g.js';
import * as m from './wasm/members.js';
import { api, SurefootError } from './wasm/runtime.js';
import { check, copyIn, result, temporary, text, zeroed } from './wasm/scratch.js';
import { vec3 } from './wasm/values.js';

const now = c.situationLayout;
/** The library keeps a pointer to the detail of a refusal, so these are never freed. */
const details = new Map<string, number>();
const maxDetails = 1024;

/** Gives a hook access to its character and its ability. It is valid only during that hook. */
export class AbilityContext<Parameters = Record<string, number>, Memory = Record<string, unknown>> {
  #at: number;
  #memory: Record<string, unknown> | undefined;
  readonly #layout: MemoryLayout;
  readonly #keys: readonly string[];
  readonly #mayChange: boolean;

  /** @internal */
  constructor(at: number, layout: MemoryLayout, parameterKeys: readonly string[], mayChange: boolean) {
    this.#at = at;
    this.#layout = layout;
    this.#keys = parameterKeys;
    this.#mayChange = mayChange;
  }

  get #address(): number {
    if (this.#at === 0) throw new SurefootError("an ability's context is valid only during its hook");
    return this.#at;
  }

  #situation(): number {
    const at = result(now.sizeof);
    check(api.sf_context_situation(this.#address, at));
    return at;
  }

  #recall(): Record<string, unknown> {
    const at = temporary(this.#layout.size);
    if (this.#layout.size > 0) check(api.sf_context_recall(this.#address, at, this.#layout.size));
    return this.#layout.read(at);
  }

  /** @internal Stores what the hook has assigned to `memory`. */
  remember(): void {
    if (!this.#memory || !this.#mayChange || this.#layout.size === 0) return;
    const at = this.#layout.write(zeroed(this.#layout.size), this.#memory);
    check(api.sf_context_remember(this.#address, at, this.#layout.size));
  }

  /** @internal */
  close(): void {
    this.#at = 0;
  }

  /** The ability's own values for this character. It is frozen in the hooks that only answer a question. */
  get memory(): Memory {
    this.#memory ??= this.#mayChange ? this.#recall() : Object.freeze(this.#recall());
    return this.#memory as Memory;
  }

  /** The ability's settings, with the active overlays applied. */
  get parameters(): Readonly<Parameters> {
    return Object.fromEntries(
      this.#keys.map((key, i) => [key, api.sf_context_parameter(this.#address, i)]),
    ) as Parameters;
  }

  get dt(): number {
    return m.readF64(this.#situation() + now.dt);
  }
  /** Seconds since the ability last started or stopped, up to 65. */
  get age(): number {
    return m.readF64(this.#situation() + now.age);
  }
  get grounded(): boolean {
    return m.readBool(this.#situation() + now.grounded);
  }
  /** One of the ability's `inputs` is down. */
  get down(): boolean {
    return m.readBool(this.#situation() + now.down);
  }
  /** One of them was pressed in this tick, and no ability has used the press. */
  get pressed(): boolean {
    return m.readBool(this.#situation() + now.pressed);
  }
  get position(): Vec3 {
    return c.readVec3(this.#situation() + now.position);
  }
  get velocity(): Vec3 {
    return c.readVec3(this.#situation() + now.velocity);
  }
  get up(): Vec3 {
    return c.readVec3(this.#situation() + now.up);
  }
  /** The direction that the body faces. */
  get forward(): Vec3 {
    return c.readVec3(this.#situation() + now.forward);
  }
  /** The move input as a horizontal vector in the world. */
  get wish(): Vec3 {
    return c.readVec3(this.#situation() + now.wish);
  }
  get yaw(): number {
    return m.readF64(this.#situation() + now.yaw);
  }
  get viewYaw(): number {
    return m.readF64(this.#situation() + now.viewYaw);
  }
  get pitch(): number {
    return m.readF64(this.#situation() + now.pitch);
  }
  get hull(): Hull {
    return c.readHull(this.#situation() + now.hull);
  }

  /** The direction in which the view looks. Unlike `Math.sin`, it has the same bits in every browser. */
  get viewDirection(): Vec3 {
    const { up, forward, yaw, viewYaw, pitch } = c.readSituation(this.#situation());
    const turned = (from: Vec3, to: Vec3, degrees: number): Vec3 => {
      const at = temporary(c.quatLayout.sizeof);
      check(api.sf_rotation_about(vec3({ x: 1, y: 0, z: 0 }, 'the axis'), 2 * degrees, at));
      const { x: sin, w: cos } = c.readQuat(at);
      return { x: from.x * cos + to.x * sin, y: from.y * cos + to.y * sin, z: from.z * cos + to.z * sin };
    };
    const left = {
      x: up.y * forward.z - up.z * forward.y,
      y: up.z * forward.x - up.x * forward.z,
      z: up.x * forward.y - up.y * forward.x,
    };
    return turned(turned(forward, left, viewYaw - yaw), up, pitch);
  }

  get input(): Input {
    const at = result(c.inputLayout.sizeof);
    check(api.sf_context_input(this.#address, at));
    return readInput(at);
  }

  /** The details of the request that is starting or stopping the ability. They are zero if there is none. */
  get requestDetails(): RequestDetails & {
    readonly point: Vec3;
    readonly direction: Vec3;
    readonly number: number;
  } {
    const at = temporary(c.requestDetailsLayout.sizeof);
    check(api.sf_context_request_details(this.#address, at));
    return readDetails(at);
  }

  isActive(ability: string): boolean {
    return api.sf_context_active(this.#address, text(ability)) !== 0;
  }

  inZone(zone: string): boolean {
    return api.sf_context_in_zone(this.#address, text(zone)) !== 0;
  }

  /** Whether an ability is of a family, such as `stance` or `hit`. */
  isOfFamily(ability: string, family: string): boolean {
    return api.sf_context_family(this.#address, m.nameOf(ability)) === m.nameOf(family);
  }

  /** A value after the character's modifiers of a stat. */
  modified(stat: c.Stat, value: number): number {
    return api.sf_context_modified(this.#address, c.stat.number(stat), m.number(value, 'the value'));
  }

  /** The three queries use the character's own layers and up direction, and by default its hull. */
  ray(from: Vec3, move: Vec3): Hit | undefined {
    const at = result(c.hitLayout.sizeof);
    check(api.sf_context_ray(this.#address, vec3(from, 'from'), vec3(move, 'move'), at));
    return readHit(at);
  }

  sweep(feet: Vec3, move: Vec3, hull?: Hull): Hit | undefined {
    const at = result(c.hitLayout.sizeof);
    check(
      api.sf_context_sweep(
        this.#address,
        hull ? hullAt(hull) : 0,
        vec3(feet, 'feet'),
        vec3(move, 'move'),
        at,
      ),
    );
    return readHit(at);
  }

  overlap(feet: Vec3, hull?: Hull): Hit | undefined {
    const at = result(c.hitLayout.sizeof);
    check(api.sf_context_overlap(this.#address, hull ? hullAt(hull) : 0, vec3(feet, 'feet'), at));
    return readHit(at);
  }

  /** A collider that is within a metre of a point, with its pose before and after this tick. */
  collider(id: number, point: Vec3): (Required<Collider> & { readonly previousPose: Pose }) | undefined {
    const at = result(c.colliderLayout.sizeof);
    const status = api.sf_context_collider(this.#address, m.id(id), vec3(point, 'the point'), at);
    if (status === c.status.notFound) return undefined;
    check(status);
    const { moved } = c.colliderFlag;
    const before = m.readU32(at + c.colliderLayout.flags) & moved ? 'previousPose' : 'pose';
    return { ...readCollider(at), previousPose: c.readPose(at + c.colliderLayout[before]) };
  }

  /** In `canStart` or `canStop`: adds to the refusal that is about to be returned. Use a fixed text. */
  explain(detail: string, collider?: number): void {
    if (!details.has(detail)) {
      text(detail, 'the detail');
      if (details.size === maxDetails) m.tooMany(maxDetails + 1, 'different details of refusals', maxDetails);
      details.set(detail, copyIn(detail));
    }
    check(api.sf_context_explain(this.#address, details.get(detail) ?? 0, m.id(collider ?? c.noCollider)));
  }

  /** This and `addVelocity` leave the ground if they point up and away from it. */
  setVelocity(velocity: Vec3): void {
    check(api.sf_context_set_velocity(this.#address, vec3(velocity, 'the velocity')));
  }

  addVelocity(change: Vec3): void {
    check(api.sf_context_add_velocity(this.#address, vec3(change, 'the change')));
  }

  leaveGround(): void {
    check(api.sf_context_leave_ground(this.#address));
  }

  /** Moves the feet without a collision test, so the position must be free. */
  setPosition(feet: Vec3): void {
    check(api.sf_context_set_position(this.#address, vec3(feet, 'feet')));
  }

  setYaw(yaw: number): void {
    check(api.sf_context_set_yaw(this.#address, m.number(yaw, 'yaw')));
  }

  /** Raises a `custom` event. */
  raise(name: string, value = 0): void {
    m.nameOf(name);
    check(api.sf_context_raise(this.#address, text(name), m.number(value, 'the value')));
  }

  /** Carries out a request at once, from `update`, `afterMove` or `observe` only. Returns any refusal. */
  request(request: Request): Refusal | undefined {
    // The request may run this ability's other hooks, which read and write the same memory.
    this.remember();
    const [given, at] = [detailsOf(request), result(c.refusalLayout.sizeof)];
    m.nameOf(request.target, "a request's target");
    check(
      api.sf_context_request_with(
        this.#address,
        c.action.number(request.action),
        text(request.target),
        given,
        at,
      ),
    );
    const refusal = readRefusal(at);
    if (this.#memory) Object.assign(this.#memory, this.#recall());
    return refusal;
  }
}
